"""The selected hex: what it is, its exits and their price, its line to read aloud, and the referee's notes."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from referee_screen.drawing.fonts import sans, serif
from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.city import Hex, Note
from referee_screen.model.clock import Agenda, Clock
from referee_screen.model.party import Character, Light, Party
from referee_screen.rules import fares, speeds, travel
from referee_screen.rules.action import Action
from referee_screen.rules.city import SIDE_WORDS, SetSide
from referee_screen.ui.desk import Desk
from referee_screen.ui.map.exits import KEYS
from referee_screen.ui.map.hex_menu import fill_hex_menu
from referee_screen.ui.panels.panel import Panel
from referee_screen.ui.widgets.basics import Button, Line, Quotation, column, label, row, say, set_look, tooltip
from referee_screen.words import capitalised, day_of, time_of

_KNOWN = {Known.ROLLED: "unknown to the players", Known.SEEN: "seen, not explored", Known.EXPLORED: "explored"}
_RULINGS = {Side.SECRET: ("Found", Side.DOOR), Side.BLOCKED: ("Cleared", Side.OPEN)}


class HexPanel(Panel):
    watches = (Hex, Party, Clock, Light, Agenda, Character)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title = Line(font=serif(21))
        self._about = label(tone="muted", wrap=True)
        self._line = Quotation()
        self.ways = {direction: Way(desk) for direction in DIRECTIONS}
        self.stairs = (Way(desk), Way(desk))
        self.notes = Notes(desk)
        rulings = Button(glyph="ellipsis", look="flat", tip="Put the party here, or change a side")
        heading = column(row(self.title, rulings.opens(partial(fill_hex_menu, desk=desk))), self._about, gap=0)
        layout = column(heading, column(*self.ways.values(), *self.stairs, gap=2), self._line)
        layout.addWidget(self.notes, 1)
        desk.selected.connect(self.refresh)
        self.lay_out(layout)

    def refresh(self) -> None:
        level, place = self.desk.selection
        hex_ = self.campaign.hex(level, place)
        self.notes.show_selected()
        self.title.setText(f"{place.label}  {hex_.title if hex_ else 'Not rolled yet'}")
        self._about.setText(self._description(hex_) if hex_ else "It is rolled when the party first walks in.")
        say(self._line, hex_.read_aloud if hex_ else "")
        for direction, way in self.ways.items():
            if hex_ and hex_.sides[direction] not in (Side.WALL, Side.UNKNOWN):
                self._show_side(way, hex_, direction)
            else:
                way.hide()
        for step, way in zip((-1, 1), self.stairs, strict=True):
            if hex_ and level + step in fares.levels_in_reach(self.campaign, hex_):
                self._show_stairs(way, hex_, level + step)
            else:
                way.hide()

    def _description(self, hex_: Hex) -> str:
        about = f"{capitalised(hex_.ground)}, {_KNOWN[hex_.known]}."
        if hex_.terrain is Terrain.ROCK or hex_.key == self.campaign.here.key:
            return about
        if hex_.visited is not None:
            about += f" Last entered on day {day_of(hex_.visited)} at {time_of(hex_.visited)}."
        verb = "cross" if hex_.known is Known.EXPLORED else "explore"
        return f"{about} To {verb}: {speeds.price_words(self.campaign, fares.price_of(self.campaign, hex_))}."

    def _show_side(self, way: "Way", hex_: Hex, direction: Direction) -> None:
        side, name = hex_.sides[direction], f"{capitalised(direction.words)} {hex_.place.beyond(direction).label}"
        if side in _RULINGS:
            verb, becomes = _RULINGS[side]
            blockage = hex_.blockage(direction)
            ruling = SetSide(level=hex_.level, place=hex_.place, direction=direction, side=becomes)
            about = f"blocked: {blockage.name.lower()}" if blockage else SIDE_WORDS[side]
            way.show_way(name, about, verb, ruling, tip=blockage.text if blockage else "", warns=True)
        elif side.can_be_walked and hex_.key == self.campaign.here.key:
            fare = fares.fare(self.campaign, direction)
            way.show_way(
                name,
                fare.brief,
                f"Go  {KEYS[direction]}",
                travel.Move(direction=direction),
                tip=fare.words,
                warns=fare.forced,
            )
        else:
            way.show_way(name, SIDE_WORDS[side])

    def _show_stairs(self, way: "Way", hex_: Hex, level: int) -> None:
        name = f"{'Down' if level > hex_.level else 'Up'} to level {level}"
        if hex_.key == self.campaign.here.key:
            fare = fares.fare(self.campaign, None, level)
            way.show_way(
                name, fare.brief, "Go", travel.ChangeLevel(level=level), tip=fare.in_full, warns=bool(fare.risks)
            )
        else:
            way.show_way(name, "stairs" if level in hex_.stairs else "by the borehole")


class Way(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._action: Action | None = None
        self._name, self.about = label(), Line(tone="muted", font=sans(13))
        self._name.setMinimumWidth(104)
        self.button = Button(pressed=lambda: desk.do(self._action) if self._action else None, look="chip")
        self.button.setMinimumWidth(46)
        self.setLayout(row(self._name, self.about, self.button, gap=6))

    def show_way(
        self, name: str, about: str, verb: str = "", action: Action | None = None, *, tip: str = "", warns: bool = False
    ) -> None:
        self._action = action
        self._name.setText(name)
        self.about.setText(about)
        self.about.setToolTip(tooltip(tip or about))
        set_look(self.about, "tone", "danger" if warns else "muted")
        self.button.say(verb)
        self.button.setVisible(action is not None)
        self.show()


class Notes(QPlainTextEdit):
    """Saved within half a second of each key. It has its own undo, which leaves the campaign's alone."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._about = desk, desk.selection
        self._pause = QTimer(self, singleShot=True, interval=500)
        self._pause.timeout.connect(self.save)
        self._unsaved = False
        self.setPlaceholderText("Your notes. The players never see them.")
        self.setAccessibleName("Notes on this hex")
        self.setTabChangesFocus(True)
        self.setMinimumHeight(56)
        self._load()
        self.textChanged.connect(self._typed)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def _typed(self) -> None:
        if not self._unsaved:
            self._unsaved = True
            self._pause.start()

    def _load(self) -> None:
        note = self._desk.campaign.get(Note, (*self._about, 0, 0))
        self.setPlainText(note.text if note else "")
        self._unsaved = False

    def show_selected(self) -> None:
        if self._about != self._desk.selection:
            self.save()
            self._about = self._desk.selection
            self._load()

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._desk.engine.write_note(Note(level=self._about[0], place=self._about[1], text=self.toPlainText()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            self.window().setFocus()
            return True
        return super().event(event)
