"""The shortest forms for the party: an award of XP, and the marching order."""

from PySide6.QtWidgets import QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import listed
from referee_screen.model.party import Character
from referee_screen.rules.party.characters import SetMarchingOrder, sharers
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import Several, number_or_dice, scrolled
from referee_screen.ui.widgets.basics import label, shortened
from referee_screen.ui.widgets.parse_input import read_names
from referee_screen.ui.widgets.popover import PopoverForm, text_field


def award_xp(controller: CampaignController, anchor: QWidget) -> None:
    campaign = controller.campaign
    amount, who = text_field(hint="100"), Several(campaign.people, [one.id for one in sharers(campaign)])

    def submit() -> None:
        controller.submit(ApplyToGroup(who=who.chosen, deed=Deed.XP, amount=number_or_dice(amount.text())))

    PopoverForm(anchor, "Award XP", (("XP for each", amount), ("Who", scrolled(who))), "Award", submit)


def marching_order(controller: CampaignController, anchor: QWidget) -> None:
    party = controller.campaign.living
    order = text_field(hint="Names or first letters. The rest follow as they are")
    now = label(listed((shortened(one.name, 20) for one in party), 20), wrap=True)
    for widget in (order, now):
        widget.setFixedWidth(340)

    def submit() -> None:
        text = order.text()
        is_one_name = any(one.name.casefold().startswith(text.strip().casefold()) for one in party)
        names = read_names(text) if "," in text or is_one_name else text.split()
        if not names:
            raise Problem("Say who goes first.")
        controller.submit(SetMarchingOrder(order=tuple(_named(party, name).id for name in names)))

    PopoverForm(anchor, "Marching order", (("From the front", order), ("It is now", now)), "Set", submit)


def _named(party: list[Character], start: str) -> Character:
    like = [one for one in party if one.name.casefold().startswith(start.casefold())]
    like = [one for one in like if one.name.casefold() == start.casefold()][:1] or like
    if not like:
        raise Problem(f"Nobody’s name begins with “{shortened(start, 30)}”.")
    if len(like) > 1:
        raise Problem(f"“{shortened(start, 30)}” could be {' or '.join(shortened(one.name, 20) for one in like[:3])}.")
    return like[0]
