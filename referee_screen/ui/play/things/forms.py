"""The forms for adding an item, changing one, and leaving some of the coin or a supply."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.things.item import COIN, Item, Supply
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.items import carrying, stowing
from referee_screen.rules.party import arms
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.forms.shared_widgets import who_field
from referee_screen.ui.widgets.basics import shortened, tooltip
from referee_screen.ui.widgets.parse_input import read_whole
from referee_screen.ui.widgets.parse_money import read_sum
from referee_screen.ui.widgets.popover import PopoverForm, prose_field, text_field


def _kit_hint(campaign: Campaign) -> str:
    pieces = (piece for kind in campaign.rules.complications.kinds for piece in kind.kit)
    return "A complication’s kit: " + "; ".join(dict.fromkeys(pieces))


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in text.split(";") if piece.strip()]


def add_item(controller: CampaignController, anchor: QWidget) -> None:
    name, slots = seen_by_players(text_field(hint="A silver ewer")), text_field("1", "0 is a trifle")
    money = controller.campaign.rules.money
    value, count = text_field(hint=f"What town pays, in {money.field_coin}"), text_field("1")
    bearer = who_field(controller.campaign.living, ("whoever has room", None))

    def submit() -> None:
        thing = replace_or_refuse(
            ItemOutcome(),
            name=name.text(),
            slots=read_whole(slots.text()),
            value=str(read_sum(money, value.text())) if value.text().strip() else "",
            count=str(read_whole(count.text())),
        )
        controller.submit(carrying.AddItem(item=thing, to=bearer.currentData()))

    fields = ("Name", name), ("Slots", slots), ("Value", value), ("How many", count), ("Carried by", bearer)
    PopoverForm(anchor, "A new item", fields, "Add", submit)


def edit_item(controller: CampaignController, anchor: QWidget, thing: Item) -> None:
    if thing.supply:
        _edit_heap(controller, anchor, thing)
        return
    name, slots = seen_by_players(text_field(thing.name)), text_field(str(thing.slots), "0 is a trifle")
    money = controller.campaign.rules.money
    value = text_field(money.to_edit(thing.value) if thing.value else "", f"In {money.field_coin}")
    value.setToolTip(tooltip(money.typing_tip))
    uses = text_field(str(thing.uses or ""), "No limit")
    kit, text = text_field("; ".join(thing.counts_as), "Such as: tools; gear"), prose_field("For you alone")
    kit.setToolTip(tooltip(_kit_hint(controller.campaign)))
    text.setText(thing.text)
    weapon = text_field(thing.weapon, "Not a weapon")
    to_hit, avoidance = (text_field(f"{one:+}" if one else "", "No bonus") for one in (thing.to_hit, thing.avoidance))

    def submit() -> None:
        changes: dict[str, Any] = {
            "name": name.text().strip(),
            "slots": read_whole(slots.text()),
            "value": read_sum(money, value.text()) if value.text().strip() else 0,
            "uses": read_whole(uses.text()) if uses.text().strip() else None,
            "counts_as": _pieces(kit.text()),
            "weapon": weapon.text().strip(),
            "to_hit": read_whole(to_hit.text()) if to_hit.text().strip() else 0,
            "avoidance": read_whole(avoidance.text()) if avoidance.text().strip() else 0,
            "text": text.text().strip(),
        }
        controller.submit(carrying.EditItem(item=thing.id, changes=changes))

    fields = (
        ("Name", name),
        ("Slots", slots),
        ("Value", value),
        ("Uses", uses),
        ("Counts as", kit),
        ("Weapon die", weapon),
        ("To hit", to_hit),
        (capitalised(arms.defence_name(controller.campaign)), avoidance),
        ("What it does", text),
    )
    PopoverForm(anchor, f"Change {shortened(thing.name, 30)}", fields, "Save", submit, is_edit=True)


def edit_choices(controller: CampaignController, anchor: QWidget, thing: Item) -> None:
    from referee_screen.ui.fields.record_forms.choices.editor import edit_item_choices  # kept off the start-up path

    edit_item_choices(controller, anchor, thing.id)


def _amount_field(campaign: Campaign, supply: str, amount: int) -> tuple[QLineEdit, Callable[[int | None], int]]:
    """A field for so much of a supply or of coin, and a function that reads it as a change from a given amount."""
    if supply != COIN:
        field = text_field(str(amount))
        return field, lambda now: read_whole(field.text(), now)
    money = campaign.rules.money
    field = text_field(money.to_edit(amount), f"In {money.field_coin}")
    field.setToolTip(tooltip(money.typing_tip))
    return field, lambda now: read_sum(money, field.text(), now)


def _edit_heap(controller: CampaignController, anchor: QWidget, heap: Item) -> None:
    amount, read = _amount_field(controller.campaign, heap.supply, heap.amount)

    def submit() -> None:
        controller.submit(carrying.EditItem(item=heap.id, changes={"amount": read(heap.amount)}))

    PopoverForm(
        anchor,
        f"Change {stowing.item_words(controller.campaign, heap)}",
        [("How much", amount)],
        "Save",
        submit,
        is_edit=True,
    )


def leave_supply(controller: CampaignController, anchor: QWidget, supply: Supply, *, hidden: bool) -> None:
    campaign = controller.campaign
    amount, read = _amount_field(campaign, supply, carrying.supply_to_leave(campaign, supply))
    verb = "Store" if campaign.party.in_town else "Cache" if hidden else "Drop"

    def submit() -> None:
        controller.submit(carrying.PutDown(supply=supply, amount=read(None), hidden=hidden))

    held = stowing.supply_words(campaign, supply, getattr(campaign.party, supply))
    PopoverForm(anchor, f"{verb} some of {held}", [("How much", amount)], verb, submit)
