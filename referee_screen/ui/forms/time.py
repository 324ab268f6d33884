"""Forms for time, dice and the campaign itself."""

from PySide6.QtWidgets import QCheckBox, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import DAY, HOUR
from referee_screen.dice.notation import as_shown, is_dice
from referee_screen.dice.units import split_unit
from referee_screen.model.clock import Unit
from referee_screen.model.journal import Entry
from referee_screen.model.rolls import Roll
from referee_screen.rules.referee.rulings import RenameCampaign, RollDice
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.link_completer import LinkCompleter
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.parse_input import read_amount, read_whole
from referee_screen.ui.widgets.popover import PopoverForm, choice_field, prose_field, text_field


def pass_time(controller: CampaignController, anchor: QWidget) -> None:
    count = text_field("1")
    unit = choice_field(
        (("hours of waiting", HOUR), ("turns of work", 0), ("minutes of waiting", 1), ("days of waiting", DAY))
    )

    def submit() -> None:
        if minutes := unit.currentData():
            controller.submit(Wait(minutes=round(read_amount(count.text()) * minutes)))
        else:
            controller.submit(TakeTurns(turns=read_whole(count.text())))

    PopoverForm(anchor, "Let time pass", (("How many", count), ("Of what", unit)), "Go", submit)


def start_countdown(controller: CampaignController, anchor: QWidget, *, is_effect: bool) -> None:
    name = text_field(hint="Bless, spider venom" if is_effect else "The patrol returns")
    count = text_field("3", "A number, or dice such as 2d6")
    units = (Unit.BURNS, Unit.TURNS, Unit.HOURS) if is_effect else tuple(Unit)
    unit = choice_field((one.value, one.value) for one in units)
    on = choice_field(
        (("the whole party", None), *((shortened(one.name, 30), one.id) for one in controller.campaign.living))
    )
    repeats, public = QCheckBox("Repeats"), QCheckBox("The players can see it")

    def submit() -> None:
        dice, typed_unit = split_unit(count.text())
        named = next((one for one in units if typed_unit.lower() in (one, one.removesuffix("s"))), None)
        if typed_unit and not named:
            raise Problem(f"This cannot be counted in {typed_unit}. Use {Unit.TURNS} or {Unit.HOURS}.")
        action = StartTimer(
            name=name.text(),
            count=dice if is_dice(dice) else read_whole(dice),
            unit=named or unit.currentData(),
            repeats=repeats.isChecked(),
            public=public.isChecked(),
            is_effect=is_effect,
            on=on.currentData(),
        )
        controller.submit(action)

    fields = (
        ("Name", name),
        ("Lasts", count),
        ("Counted in", unit),
        ("On", on) if is_effect else ("", repeats),
        ("", public),
    )
    PopoverForm(anchor, "New effect" if is_effect else "New timer", fields, "Start", submit)


def rename_campaign(controller: CampaignController, anchor: QWidget) -> None:
    name = seen_by_players(text_field(controller.campaign.setup.name), "on their exports")
    PopoverForm(
        anchor,
        "Rename the campaign",
        [("Name", name)],
        "Rename",
        lambda: controller.submit(RenameCampaign(name=name.text())),
        is_edit=True,
    )


def roll_dice(controller: CampaignController, anchor: QWidget) -> None:
    dice = text_field("d20", "3d6+1, d%, 2-in-6")
    PopoverForm(
        anchor, "Roll any dice", [("Dice", dice)], "Roll", lambda: controller.submit(RollDice(notation=dice.text()))
    )


def type_roll(controller: CampaignController, anchor: QWidget, entry: Entry, roll: Roll) -> None:
    total = text_field(str(roll.total))

    def submit() -> None:
        controller.engine.overrule(entry, roll, read_whole(total.text()))

    PopoverForm(anchor, shortened(roll.slot.label, 40), [(as_shown(roll.slot.dice), total)], "Use this", submit)


def write_entry(controller: CampaignController, anchor: QWidget) -> None:
    text, public = prose_field("Odo owes the Pumpwrights a favour"), QCheckBox("Put it in the players’ recap too")
    LinkCompleter(controller, text)

    def submit() -> None:
        controller.submit(WriteEntry(text=text.text(), for_players=public.isChecked()))

    PopoverForm(anchor, "Write in the journal", (("Note", text), ("", public)), "Write", submit)
