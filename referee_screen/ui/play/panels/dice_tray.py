"""The dice tray: any dice the referee likes, typed or clicked together."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import time_of
from referee_screen.dice.notation import LONGEST, as_shown, parse, spelled_out
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import Setup
from referee_screen.model.change import of_kinds
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.rolls import Roll
from referee_screen.rules.referee.rulings import REFEREES_ROLL, RollDice, SetFavouriteDice
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.core.panel import Panel
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    empty,
    label,
    row,
    say,
    shortened,
    tooltip,
)
from referee_screen.ui.widgets.flow import Flow

DICE = ("4", "6", "8", "10", "12", "20", "%")
HISTORY = 12
MAX_FACES = 30


def with_another(notation: str, sides: str) -> str:
    """Adds one die to the notation: a d6 added to 2d6 makes 3d6, and a d8 makes 2d6+d8."""
    notation = spelled_out(notation)
    if last := re.search(rf"(?:^|(?<=\+))\s*([0-9]{{0,4}})d{sides}$", notation, re.IGNORECASE):
        return f"{notation[: last.start()]}{int(last[1] or 1) + 1}d{sides}"
    if not notation or notation[-1] in "+-*x×(":
        return f"{notation}d{sides}"
    return f"{notation}+d{sides}"


class _DiceField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self.clear()
                self.window().setFocus()
            elif event.type() == QEvent.Type.KeyPress:
                self.returnPressed.emit()
            event.accept()  # or the window's shortcuts would take these keys
            return True
        return super().event(event)


class _HistoryRow(QWidget):
    def __init__(self, roll_again: Callable[[str], None], *, latest: bool) -> None:
        super().__init__()
        self.notation = ""
        self.total = label(font=bold(28 if latest else 15), tone="accent" if latest else "")
        self.total.setMinimumWidth(48)
        self.total.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.detail = ElidedLabel(tone="" if latest else "muted")
        self.time = label(tone="muted", font=sans(12))
        self.again = Button(pressed=lambda: roll_again(self.notation), glyph="dices", look="flat")
        self.setLayout(row(self.total, self.detail, self.time, self.again, gap=6))

    def show_roll(self, entry: Entry, roll: Roll) -> None:
        self.notation = roll.slot.dice
        faces = ", ".join(map(str, roll.faces[:MAX_FACES]))
        if len(roll.faces) > MAX_FACES:
            faces += "…"
        self.total.setText(shortened(f"{roll.total:,}", 11))
        self.total.setToolTip(tooltip(f"{roll.total:,}"))
        total_says_all = roll.faces in ((), (roll.total,))
        dice = as_shown(self.notation)
        self.detail.setText(dice if total_says_all else f"{dice}  ·  {faces}")
        self.time.setText(time_of(entry.minute))
        self.again.explain(f"Roll {self.notation} once more")


class DiceTray(Panel):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self._just_rolled = False
        self._favourites: tuple[str, ...] | None = None
        self.field = _DiceField(placeholderText="2d6+1, 4d6kh3, d66, 2-8…", maxLength=LONGEST + 1)
        self.field.setAccessibleName("Dice to roll")
        self.field.returnPressed.connect(self._roll_typed)
        self.field.textChanged.connect(self._text_changed)
        self.star = Button(pressed=self._toggle_favourite, glyph="star", look="flat")
        self.star.setCheckable(True)
        self.in_the_open = QCheckBox("In the open")
        self.in_the_open.setToolTip(tooltip("The players see the roll on their screen."))
        self.in_the_open.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.error = label(tone="danger", wrap=True)
        self.hint = label("Click dice to gather them, or type any. Enter rolls them.", tone="muted", wrap=True)
        self.history = [_HistoryRow(self.roll, latest=not number) for number in range(HISTORY)]
        self._chips = Flow(across=4, down=4)
        dice = [Button(f"d{sides}", partial(self._add, sides), look="face", tip=f"Add a d{sides}") for sides in DICE]
        typing = row(self.field, self.star, Button("Roll", self._roll_clicked, look="primary"), gap=4)
        options = row(self._chips, self.in_the_open)
        options.setStretch(0, 1)
        options.setAlignment(self.in_the_open, Qt.AlignmentFlag.AlignTop)
        history = column(*self.history, gap=0)
        self.lay_out(column(typing, self.error, row(*dice, gap=3), options, self.hint, history, STRETCH, gap=6))
        self.setFocusProxy(self.field)

    @property
    def _typed(self) -> str:
        return " ".join(self.field.text().split())

    def roll(self, notation: str) -> None:
        if self._validate(notation):
            self.controller.do(RollDice(notation=notation, in_the_open=self.in_the_open.isChecked()))

    def _validate(self, notation: str) -> bool:
        """True if the notation can be rolled. If it cannot, the reason is shown."""
        try:
            parse(notation)
        except Problem as problem:
            say(self.error, str(problem))
            return False
        self.error.hide()
        return True

    def _roll_typed(self) -> None:
        self.roll(self._typed)
        if self.error.isHidden():
            # The dice stay, to be rolled again, but the next die clicked or key typed starts afresh.
            self.field.selectAll()
            self._just_rolled = True

    def _roll_clicked(self) -> None:
        self._roll_typed()
        if self._just_rolled:
            self.field.deselect()
            if self.field.hasFocus():
                self.window().setFocus()  # so that the next Space is still the next turn

    def _add(self, sides: str) -> None:
        self.field.setText(with_another("" if self._just_rolled else self.field.text(), sides))
        self._just_rolled = False
        self.field.setFocus()

    def _text_changed(self) -> None:
        self._just_rolled = False
        self.error.hide()
        kept = self._typed in self.campaign.setup.favourite_dice
        self.star.setChecked(kept)
        self.star.show_icon("star", "accent" if kept else "muted")
        self.star.explain("Take these dice off the favourites" if kept else "Keep these dice as a favourite")

    def _toggle_favourite(self) -> None:
        notation, kept = self._typed, self.campaign.setup.favourite_dice
        self.star.setChecked(notation in kept)
        if self._validate(notation):
            others = tuple(one for one in kept if one != notation)
            self.controller.do(SetFavouriteDice(dice=others if notation in kept else (*kept, notation)))

    def _roll_favourite(self, notation: str) -> None:
        self.field.setText(notation)
        self._roll_clicked()

    def _changed(self, update: ChangeSet) -> None:
        records = (change.record for change in of_kinds(update.changes, Setup, Entry))
        if any(isinstance(one, Setup) or (isinstance(one, Entry) and one.topic is Topic.DICE) for one in records):
            self.refresh()

    def refresh(self) -> None:
        if self._favourites != self.campaign.setup.favourite_dice:
            self._favourites = self.campaign.setup.favourite_dice
            empty(self._chips)
            for one in self._favourites:
                self._chips.addWidget(
                    Button(shortened(one, 16), partial(self._roll_favourite, one), look="chip", tip=f"Roll {one}")
                )
            self._text_changed()
        entries = self.controller.engine.search_entries(topics=[Topic.DICE], most=4 * HISTORY)
        # Checks and tables are logged under this topic too.
        rolls = [(entry, roll) for entry in entries for roll in entry.rolls[:1] if roll.slot.id == REFEREES_ROLL]
        self.hint.setHidden(bool(rolls))
        for number, line in enumerate(self.history):
            line.setHidden(number >= len(rolls))
            if number < len(rolls):
                line.show_roll(*rolls[number])
