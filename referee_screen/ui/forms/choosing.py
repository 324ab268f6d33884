"""The menu items and the form that take a choice, and ask whom it touches where that is not everybody."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.errors import Problem
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice, HealingOutcome, Trial, Whom
from referee_screen.model.party import Character
from referee_screen.rules.choices import outcomes
from referee_screen.rules.choices.offers import Offer, TakeChoice
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.party.scores import score_for
from referee_screen.rules.sheets import saves
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import Several, scrolled
from referee_screen.ui.widgets.basics import item, literal, shortened
from referee_screen.ui.widgets.popover import PopoverForm


def add_choices(controller: CampaignController, offer: Offer, anchor: QWidget, menu: QMenu) -> None:
    """Adds an item to the menu for each choice, with what it will do."""
    for index, choice in enumerate(offer.choices):
        action, words = TakeChoice(source=offer.source, choice=index), choice_words(controller.campaign, choice)
        text = shortened(f"{choice.label}: {words}" if words else choice.label, 110)
        if not has_to_ask(controller.campaign, choice):
            item(menu, text, partial(controller.do, action), tip=words)
        elif choice.whom is Whom.ONE:
            fill_with_candidates(controller, choice, action, menu.addMenu(literal(text)))
        else:
            item(menu, text, partial(pick_some, controller, anchor, choice, action), tip=words)


def has_to_ask(campaign: Campaign, choice: Choice) -> bool:
    return choice.needs_a_pick and len(outcomes.candidates(campaign, choice)) > 1


def fill_with_candidates(controller: CampaignController, choice: Choice, action: TakeChoice, menu: QMenu) -> None:
    for one in outcomes.candidates(controller.campaign, choice):
        words = f"{shortened(one.name, 30)}{_what_matters(controller.campaign, choice, one)}"
        item(menu, words, partial(controller.do, action.replace(who=(one.id,))))


def _what_matters(campaign: Campaign, choice: Choice, who: Character) -> str:
    if choice.trial is Trial.CHECK:
        score = score_for(campaign, choice.ability)
        return f" ({score} {who.scores.get(score, 'not yet rolled')})"
    if choice.trial is Trial.SAVE:
        return f" (saves on {saves.target_for_choice(campaign, who, choice).needs})"
    is_healing = any(isinstance(one, HealingOutcome) for one in choice.every_outcome)
    return f" ({who.hp} of {who.full_hp} hp)" if is_healing else ""


def pick(controller: CampaignController, anchor: QWidget, choice: Choice, action: TakeChoice) -> None:
    """Asks whom the choice touches: in a menu if that is one character, and otherwise in a form."""
    if choice.whom is Whom.ONE:
        menu = QMenu(anchor)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_with_candidates(controller, choice, action, menu)
        menu.popup(anchor.mapToGlobal(anchor.rect().bottomLeft()))
    else:
        pick_some(controller, anchor, choice, action)


def pick_some(controller: CampaignController, anchor: QWidget, choice: Choice, action: TakeChoice) -> None:
    who = Several(outcomes.candidates(controller.campaign, choice))

    def submit() -> None:
        if not who.chosen:
            raise Problem("Tick at least one character.")
        controller.submit(action.replace(who=who.chosen))

    PopoverForm(anchor, shortened(choice.label, 40), [("Who", scrolled(who))], "Do it", submit)
