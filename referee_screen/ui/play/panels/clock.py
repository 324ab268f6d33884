"""The Clock panel: the day, the time, and the timers and effects that are counting down."""

from PySide6.QtWidgets import QFrame, QMenu

from referee_screen.common.formatting import DAY, HOUR, day_of, time_of
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.clock import Clock, Timer
from referee_screen.model.party import Character
from referee_screen.rules.referee.rulings import SetClock
from referee_screen.rules.supplies import timers
from referee_screen.rules.travel import waiting
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.panel import LazyPanel
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    discard,
    item,
    label,
    row,
    shortened,
)
from referee_screen.ui.widgets.gauges import Meter
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.parse_input import read_time, read_whole


class ClockPanel(LazyPanel):
    watches = (Clock, Timer, Character)

    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__(controller)
        self.setMinimumWidth(206)
        self.day = InlineEdit("Day", controller.text_slot(self._set_day), font=serif(21))
        self.time = InlineEdit("Time of day", controller.text_slot(self._set_time), font=bold(38))
        self._turn = label(tone="muted")
        self._hour = Meter()
        self._rows: dict[int, TimerRow] = {}
        self._timers = column(gap=2)
        date = row(label("Day", font=serif(21)), self.day, STRETCH, self._turn, gap=0)
        new = row(
            *(commands.button(name, name.title(), glyph="plus", look="flat") for name in ("timer", "effect")),
            STRETCH,
            gap=4,
        )
        self.lay_out(
            column(column(date, row(self.time, STRETCH), gap=0), self._hour, self._timers, new, STRETCH, gap=5)
        )

    def _set_day(self, text: str) -> SetClock:
        now = self.campaign.clock.now
        return SetClock(minute=(read_whole(text, day_of(now)) - 1) * DAY + now % DAY)

    def _set_time(self, text: str) -> SetClock:
        return SetClock(minute=self.campaign.clock.now // DAY * DAY + read_time(text))

    def refresh(self) -> None:
        now = self.campaign.clock.now
        self.day.show_value(str(day_of(now)))
        self.time.show_value(time_of(now))
        self._turn.setText(f"turn {waiting.turn_of_the_day(self.campaign):,}")
        self._turn.setToolTip("Turns since the party last broke camp")
        self._hour.show_share(now % HOUR / HOUR, parts=min(12, max(1, HOUR // self.campaign.rules.time.turn_minutes)))
        running = {timer.id: timer for timer in self.campaign.all(Timer)}
        for gone in self._rows.keys() - running.keys():
            self._timers.removeWidget(self._rows[gone])
            discard(self._rows.pop(gone))
        for index, timer in enumerate(running.values()):
            if timer.id not in self._rows:
                self._rows[timer.id] = TimerRow(self.controller, timer)
                self._timers.insertWidget(index, self._rows[timer.id])
            self._rows[timer.id].show_timer(timer)


class TimerRow(QFrame):
    def __init__(self, controller: CampaignController, timer: Timer) -> None:
        super().__init__()
        self._controller, self._timer = controller, timer
        self._name = ElidedLabel()
        self.left = InlineEdit("Time left", controller.text_slot(self._set_time_left), font=bold(15))
        self._unit = label(tone="muted", font=sans(13))
        self.options = Button(look="flat").opens(self._fill_menu)
        self.setLayout(row(self.options, self._name, self.left, self._unit, gap=0))

    def _set_time_left(self, text: str) -> timers.EditTimer:
        count = read_whole(text, timers.units_left(self._controller.campaign, self._timer))
        return timers.EditTimer(timer=self._timer.id, count=count)

    def show_timer(self, timer: Timer) -> None:
        self._timer, campaign = timer, self._controller.campaign
        count, words = timers.units_left(campaign, timer), timers.left_words(campaign, timer)
        on = campaign.get(Character, timer.on)  # who comes first, since the line may be cut
        self._name.setText(f"{shortened(on.name, 12)} · {timer.name}" if on else timer.name)
        self.left.show_value(str(count))
        self._unit.setText(timers.unit_word(timer.unit, count))
        self.options.show_icon("eye" if timer.public else "eye-off", "accent" if timer.public else "muted")
        kind = "An effect" if timer.is_effect else "A repeating timer" if timer.repeats else "A timer"
        self.options.explain(f"{kind}, {'shown to the players' if timer.public else 'secret'}, with {words} left")

    def _fill_menu(self, menu: QMenu) -> None:
        timer, do = self._timer, self._controller.do
        publish = timers.EditTimer(timer=timer.id, public=not timer.public)
        item(menu, "The players can see it", lambda: do(publish), checked=timer.public)
        item(menu, "End it now", lambda: do(timers.EndTimer(timer=timer.id)))
