"""The few things that need more than one click: each is a small form that ends in one action."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from referee_screen.dice.notation import is_dice
from referee_screen.model.clock import Unit
from referee_screen.model.journal import Entry
from referee_screen.model.party import Character
from referee_screen.model.rolls import Roll
from referee_screen.rules.action import Action
from referee_screen.rules.characters import AddCharacters, Recruit
from referee_screen.rules.house_rules import ChangeRule
from referee_screen.rules.rulings import RenameCampaign, RollDice
from referee_screen.rules.scores import Check, Save
from referee_screen.rules.time import TakeTurns, Wait
from referee_screen.rules.timers import StartTimer
from referee_screen.ui.desk import Desk
from referee_screen.ui.panels.character_sheet import CharacterSheet
from referee_screen.ui.typed import read_amount, read_whole
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.popover import Form, choice_field, text_field
from referee_screen.words import DAY, HOUR


def _do(desk: Desk, action: Action) -> None:
    """A refusal is raised, so that it shows in the form."""
    desk.engine.do(action)
    desk.notify(None)


def pass_time(desk: Desk, anchor: QWidget) -> None:
    count = text_field("1")
    unit = choice_field(
        (("hours of waiting", HOUR), ("turns of work", 0), ("minutes of waiting", 1), ("days of waiting", DAY))
    )

    def submit() -> None:
        if minutes := unit.currentData():
            _do(desk, Wait(minutes=round(read_amount(count.text()) * minutes)))
        else:
            _do(desk, TakeTurns(turns=read_whole(count.text())))

    Form(anchor, "Let time pass", (("How many", count), ("Of what", unit)), "Go", submit)


def start_countdown(desk: Desk, anchor: QWidget, *, is_effect: bool) -> None:
    name = text_field(hint="Bless, spider venom" if is_effect else "The patrol returns")
    count = text_field("3", "A number, or dice such as 2d6")
    units = (Unit.BURNS, Unit.TURNS, Unit.HOURS) if is_effect else tuple(Unit)
    unit = choice_field((one.value, one.value) for one in units)
    on = choice_field((("the whole party", None), *((shortened(one.name, 30), one.id) for one in desk.campaign.living)))
    repeats, public = QCheckBox("Repeats"), QCheckBox("The players can see it")

    def submit() -> None:
        action = StartTimer(
            name=name.text(),
            count=count.text().strip() if is_dice(count.text()) else read_whole(count.text()),
            unit=unit.currentData(),
            repeats=repeats.isChecked(),
            public=public.isChecked(),
            is_effect=is_effect,
            on=on.currentData(),
        )
        _do(desk, action)

    fields = (
        ("Name", name),
        ("Lasts", count),
        ("Counted in", unit),
        ("On", on) if is_effect else ("", repeats),
        ("", public),
    )
    Form(anchor, "New effect" if is_effect else "New timer", fields, "Start", submit)


def add_character(desk: Desk, anchor: QWidget) -> None:
    name = text_field(hint="A name is enough")
    Form(
        anchor,
        "New character",
        [("Name", name)],
        "Add",
        lambda: _do(desk, AddCharacters(recruits=(Recruit(name=name.text()),))),
    )


def _who_field(desk: Desk) -> QComboBox:
    characters = sorted(desk.campaign.all(Character), key=lambda one: one.dead)
    return choice_field((shortened(one.name, 30), one.id) for one in characters)


def check_or_save(desk: Desk, anchor: QWidget) -> None:
    who = _who_field(desk)
    what = choice_field((*((f"{score} check", score) for score in desk.campaign.rules.characters.scores), ("Save", "")))

    def submit() -> None:
        score = what.currentData()
        _do(desk, Check(who=who.currentData(), score=score) if score else Save(who=who.currentData()))

    Form(anchor, "A check or a save", (("Who", who), ("Rolls", what)), "Roll", submit)


def open_sheet(desk: Desk, anchor: QWidget) -> None:
    who = _who_field(desk)

    def submit() -> None:
        form.close()
        CharacterSheet(desk, who.currentData(), anchor)

    form = Form(anchor, "A character sheet", [("Whose", who)], "Open", submit)


def rename_campaign(desk: Desk, anchor: QWidget) -> None:
    name = text_field(desk.campaign.setup.name)
    Form(anchor, "Rename the campaign", [("Name", name)], "Rename", lambda: _do(desk, RenameCampaign(name=name.text())))


def roll_dice(desk: Desk, anchor: QWidget) -> None:
    dice = text_field("d20", "3d6+1, d%, 2-in-6")
    Form(anchor, "Roll any dice", [("Dice", dice)], "Roll", lambda: _do(desk, RollDice(notation=dice.text())))


def edit_reminders(desk: Desk, anchor: QWidget) -> None:
    rules = desk.campaign.rules
    dark = text_field(rules.light.darkness)
    dark.setMinimumWidth(320)
    texts = (*rules.weariness.reminders, *[""] * rules.weariness.death_at)[: rules.weariness.death_at - 1]
    levels = [text_field(text) for text in texts]

    def submit() -> None:
        _do(desk, ChangeRule(section="weariness", option="reminders", value=[one.text().strip() for one in levels]))
        _do(desk, ChangeRule(section="light", option="darkness", value=dark.text().strip()))

    fields = (*((f"Exhaustion {number}", one) for number, one in enumerate(levels, 1)), ("In the dark", dark))
    Form(anchor, "What these do in your game", fields, "Keep", submit)


def type_roll(desk: Desk, anchor: QWidget, entry: Entry, roll: Roll) -> None:
    total = text_field(str(roll.total))

    def submit() -> None:
        desk.engine.overrule(entry, roll, read_whole(total.text()))

    Form(anchor, shortened(roll.slot.label, 40), [(roll.slot.dice, total)], "Use this", submit)
