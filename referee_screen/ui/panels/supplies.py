"""Hunger, light, movement and the purse, each changed where it is shown."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.model.party import Light
from referee_screen.rules import hunger, light, speeds
from referee_screen.rules.rulings import SetPointsLeft, SetSupply
from referee_screen.ui.commands.command import Commands
from referee_screen.ui.commands.play import EAT
from referee_screen.ui.desk import Desk
from referee_screen.ui.panels.lights import fill_light_menu
from referee_screen.ui.typed import read_amount, read_whole
from referee_screen.ui.widgets.basics import (
    Button,
    Glyph,
    bold,
    column,
    framed,
    item,
    label,
    literal,
    row,
    say,
    set_look,
    shortened,
    tooltip,
)
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.gauges import Meter
from referee_screen.ui.widgets.value import Value
from referee_screen.words import HOUR, amount, capitalised, duration

LOW_ON_LIGHT = 4  # hours


class Supplies(QWidget):
    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__()
        self._desk, self._campaign, self._commands = desk, desk.campaign, commands
        self.stage = Button(glyph="utensils", look="flat").opens(self._fill_stages)
        self._fed, self._moves = Meter(), Meter()
        self.hours = Value("Hours left in this stage of hunger", desk.typed(self._with_hours))
        self._hours_words = label(tone="muted")
        self.eat = Button("Eat", tip="Buy, find or pass up a meal").opens(commands.filler(EAT))
        self.lit = Button(glyph="lantern", look="flat").opens(self._fill_lights)
        self.lumens, self.torches = self._supply("lumens", "Lumens of oil"), self._supply("torches", "Torches")
        self.purse = self._supply("purse", "The purse")
        self.points = Value("Movement points left today", desk.typed(self._with_points))
        self._of = label(tone="muted")
        self._reminder = label(tone="danger", wrap=True)
        for button in (self.stage, self.lit):
            button.setFont(bold(16))
        for meter in (self._fed, self._moves):
            meter.setFixedWidth(56)
        muted = partial(label, tone="muted")
        groups = (
            row(self.stage, self._fed, self.hours, self._hours_words, self.eat, gap=3),
            row(self.lit, self.lumens, muted("lumens "), self.torches, muted("torches"), gap=1),
            row(Glyph("footprints"), self._moves, self.points, self._of, gap=4),
            row(Glyph("coins"), self.purse, muted("sp"), gap=1),
        )
        self.setLayout(column(Flow(*map(framed, groups), across=26, down=2), self._reminder, gap=2))

    def _supply(self, supply: Literal["purse", "lumens", "torches"], name: str) -> Value:
        def set_to(text: str) -> SetSupply:
            return SetSupply(supply=supply, value=read_whole(text, getattr(self._campaign.party, supply)))

        return Value(name, self._desk.typed(set_to))

    def _with_points(self, text: str) -> SetPointsLeft:
        return SetPointsLeft(points=read_amount(text, speeds.points_left(self._campaign)))

    def _with_hours(self, text: str) -> hunger.SetHunger:
        hours = read_whole(text, (hunger.minutes_left(self._campaign) or 0) // HOUR)
        return hunger.SetHunger(stage=hunger.stretch_now(self._campaign).number, hours_left=hours)

    def refresh(self) -> None:
        campaign, party = self._campaign, self._campaign.party
        self._show_hunger()
        lit, hours = len(light.lit_lights(campaign)), light.hours_of_light(campaign)
        self.lit.say(f"{lit} lit" if lit else "In the dark")
        self.lit.show_icon("lantern" if lit else "moon", "accent" if lit else "danger")
        self.lit.explain(f"Oil and torches for about {hours:,} h. Click to light, douse or hand on a light.")
        set_look(self.lit, "tone", "" if lit else "danger")
        self.lumens.show_value(f"{party.lumens:,}", "danger" if party.lumens <= LOW_ON_LIGHT else "")
        self.torches.show_value(f"{party.torches:,}")
        self.purse.show_value(f"{party.purse:,}")
        left, most = speeds.points_left(campaign), speeds.points_a_day(campaign)
        self.points.show_value(amount(left), "" if left else "danger")
        self._of.setText(f"of {most} points")
        self._moves.show_share(left / most if most else 0)
        now = hunger.stretch_now(campaign)
        reminders = (
            f"{now.stage.name}: {now.stage.reminder}" * bool(now.number),
            campaign.rules.light.darkness * (not lit),
        )
        say(self._reminder, "  ".join(filter(None, reminders)))

    def _show_hunger(self) -> None:
        now, left = hunger.stretch_now(self._campaign), hunger.minutes_left(self._campaign)
        token = "danger" if now.number else "accent"
        self.stage.say(shortened(now.stage.name, 20))
        self.stage.show_icon("utensils", token)
        self.stage.setToolTip(tooltip(f"{now.stage.reminder}\nClick to set the stage."))
        set_look(self.stage, "tone", "danger" if now.number else "")
        self.hours.setHidden(left is None)
        if left is not None:
            self.hours.show_value(str(left // HOUR))
            self._hours_words.setText("h left ")
            self._fed.show_share(left / max(1, now.stage.hours * HOUR), token)
        else:
            next_pang = hunger.minutes_to_exhaustion(self._campaign)
            self._hours_words.setText(
                f" worse in {duration(next_pang)} " if next_pang and self._campaign.living else ""
            )
            self._fed.show_share(0)

    def _fill_stages(self, menu: QMenu) -> None:
        now = hunger.stretch_now(self._campaign)
        for one in hunger.stretches(self._campaign):
            action = hunger.SetHunger(stage=one.number)
            item(
                menu,
                f"Set to the start of {one.stage.name}",
                partial(self._desk.do, action),
                checked=one.number == now.number,
            )

    def _fill_lights(self, menu: QMenu) -> None:
        for one in self._campaign.all(Light):
            name = (
                f"{capitalised(shortened(light.light_name(self._campaign, one), 40))}: {'lit' if one.lit else 'unlit'}"
            )
            fill_light_menu(self._desk, one.id, menu.addMenu(literal(name)))
        menu.addSeparator()
        menu.addActions([self._commands.action("torch"), self._commands.action("lantern")])
