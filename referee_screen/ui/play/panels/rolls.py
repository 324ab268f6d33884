"""How an entry's dice are shown, and the menu that rolls one again or overrules it."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.dice.notation import as_shown, taken_for
from referee_screen.dice.rolling import extremes
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.rolls import Roll, RollKind, RollSource
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import CardButton
from referee_screen.ui.widgets.basics import item, literal, shortened

MAX_CHIPS = 4

GLYPHS = {
    Topic.TIME: "timer",
    Topic.HAZARD: "dices",
    Topic.ENCOUNTER: "swords",
    Topic.SIGN: "paw-print",
    Topic.LOCAL: "wind",
    Topic.LIGHT: "flame",
    Topic.HUNGER: "utensils",
    Topic.CAMP: "tent",
    Topic.TRAVEL: "footprints",
    Topic.MAP: "map",
    Topic.PARTY: "users",
    Topic.DEATH: "skull",
    Topic.DICE: "dices",
    Topic.RULING: "gavel",
    Topic.FIGHT: "swords",
    Topic.STRUCTURE: "door-open",
    Topic.TREASURE: "coins",
    Topic.ARTIFACT: "cog",
    Topic.TOWN: "store",
    Topic.SESSION: "book-open",
    Topic.NOTE: "pencil",
    Topic.PERSON: "users",
    Topic.LEAD: "compass",
    Topic.FACTION: "flag",
}


def roll_words(roll: Roll) -> str:
    dice = roll.slot.dice
    return f"{shortened(as_shown(dice), 32 if taken_for(dice) else 16)}: {roll.total}" + {
        RollSource.TYPED: " (yours)",
        RollSource.AGAIN: " (again)",
    }.get(roll.how, "")


def named_roll(roll: Roll) -> str:
    """The dice and total, after a short form of the roll's label: "Terrain of 5248" becomes "Terrain"."""
    gist = re.split(r",| of |’s ", roll.slot.label)[0].removesuffix(" die").removesuffix(" check")
    if roll.kind is RollKind.FACTIONS:
        gist = roll.slot.label
    gist = capitalised(gist.removeprefix("Initiative for "))
    return (
        roll_words(roll)
        if roll.kind in (RollKind.LOOSE, RollKind.CHARACTERS)
        else f"{shortened(gist, 18)} {roll_words(roll)}"
    )


def roll_in_full(roll: Roll) -> str:
    """The label, the dice, the total and each face, for a tooltip or a menu."""
    more = "…" if len(roll.faces) > 20 else ""
    faces = f" [{', '.join(map(str, roll.faces[:20]))}{more}]" if len(roll.faces) > 1 else ""
    return f"{shortened(roll.slot.label, 50)}, {roll_words(roll)}{faces}"


def main_rolls(entry: Entry) -> list[Roll]:
    """The few rolls of an entry that are worth a chip of their own."""
    rolls = [roll for roll in entry.rolls if roll.kind is not RollKind.DETAILS]
    # A score rolled on the way to a check matters less than the check.
    return ([roll for roll in rolls if roll.kind is not RollKind.CHARACTERS] or rolls)[:MAX_CHIPS]


def roll_chip(controller: CampaignController, entry: Entry, roll: Roll, text: str = "") -> CardButton:
    tip = f"{roll_in_full(roll)}\nClick to roll it again or type your own."
    fill = partial(_fill_for_roll, controller, entry, roll, None)
    return CardButton(text or named_roll(roll), menu=fill, look="chip", tip=tip)


def chips(controller: CampaignController, entry: Entry) -> Iterator[CardButton]:
    """A small button for each of the entry's main rolls, and one more for the rest. Each opens a menu."""
    shown = main_rolls(entry)
    yield from (roll_chip(controller, entry, roll) for roll in shown)
    if more := len(entry.rolls) - len(shown):
        yield CardButton(
            f"{more} more", menu=partial(fill_rolls, controller, entry), look="chip", tip="Every roll behind this"
        )


def says_its_rolls(entry: Entry) -> bool:
    """True if its words give the total of every main roll, so that chips would only repeat them."""
    numbers, rolls = set(re.findall(r"\b\d+\b", f"{entry.title} {entry.text}")), main_rolls(entry)
    return bool(rolls) and all(str(roll.total) in numbers for roll in rolls)


def rolls_button(controller: CampaignController, entry: Entry) -> CardButton:
    """One small button for all of an entry's rolls, where its words already give them."""
    tip = "\n".join((*map(roll_in_full, main_rolls(entry)), "Click to roll one again or type your own."))
    fill = partial(fill_rolls, controller, entry)
    return CardButton("", menu=fill, glyph="dices", look="chip", tip=tip, name="Its rolls")


def fill_rolls(controller: CampaignController, entry: Entry, anchor: QWidget, menu: QMenu) -> None:
    """Adds a submenu for each of the entry's rolls. The form for typing a result opens at `anchor`."""
    can_change = bool(entry.rolls) and controller.engine.can_overrule(entry)
    for roll in entry.rolls:
        _fill_for_roll(controller, entry, roll, can_change, anchor, menu.addMenu(literal(roll_in_full(roll))))


def _fill_for_roll(
    controller: CampaignController, entry: Entry, roll: Roll, can_change: bool | None, anchor: QWidget, menu: QMenu
) -> None:
    from referee_screen.ui.forms import time as forms

    if not (controller.engine.can_overrule(entry) if can_change is None else can_change):
        menu.addAction("Undo back to this roll to change it").setEnabled(False)
        return
    item(
        menu,
        f"Roll again: {shortened(roll.slot.label, 40)}",
        lambda: controller.attempt(lambda: controller.engine.overrule(entry, roll, None)),
    )
    item(menu, "Type my own…", lambda: forms.type_roll(controller, anchor, entry, roll))
    if roll.kind is RollKind.FACTIONS:
        least = extremes(roll.slot.dice)[0]
        item(
            menu,
            "Nothing comes of their turn",
            lambda: controller.attempt(lambda: controller.engine.overrule(entry, roll, least)),
        )


MANUAL_HEADINGS = {
    Topic.TIME: "Time",
    Topic.CAMP: "Time",
    Topic.HAZARD: "The hazard die",
    Topic.LOCAL: "The hazard die",
    Topic.LIGHT: "Light",
    Topic.HUNGER: "Hunger",
    Topic.PARTY: "Characters",
    Topic.DEATH: "Characters",
    Topic.DICE: "Characters",
    Topic.MAP: "The undercity",
    Topic.STRUCTURE: "Structures",
    Topic.TRAVEL: "Travel",
    Topic.SIGN: "Encounters",
    Topic.ENCOUNTER: "Encounters",
    Topic.FIGHT: "Fights",
    Topic.ARTIFACT: "Artifacts",
    Topic.TOWN: "Resources and town",
    Topic.TREASURE: "Resources and town",
}
"""The heading of each topic's rule in the manual."""


def fill_entry_menu(
    controller: CampaignController,
    entry: Entry,
    window: QWidget,
    menu: QMenu,
    corrected: Callable[[], object] = lambda: None,
) -> None:
    """Adds the ways to put a journal entry right: its words, what it did, and its rolls."""
    from referee_screen.ui.forms.corrections import fill_corrections

    fill_corrections(controller, entry, window, menu, corrected)
    menu.addSeparator()
    fill_rolls(controller, entry, window, menu)
