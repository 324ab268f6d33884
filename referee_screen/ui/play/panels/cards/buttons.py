"""The real buttons on cards. They are kept and given new words, since making and styling one costs far more."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QCursor, QEnterEvent
from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.ui.core.command import key_of, with_key
from referee_screen.ui.play.panels.cards.parts import CardButton
from referee_screen.ui.widgets.basics import Button


def _face(button: CardButton) -> tuple[str, ...]:
    """What tells one button from another, to the referee."""
    return button.look, button.text, button.glyph, button.tip, button.command, button.name


class PooledButton(Button):
    """Stands for one `CardButton` after another. Its look and icon never change, so it is styled only once."""

    def __init__(self, look: str, glyph: str, board: QWidget) -> None:
        super().__init__(look=look, glyph=glyph)
        self.setParent(board)
        self.stands_for = CardButton("", look=look, glyph=glyph)
        self.clicked.connect(self._clicked)

    def stand_for(self, button: CardButton) -> None:
        was, self.stands_for = self.stands_for, button
        self.fill = partial(button.menu, self) if button.menu else None
        if _face(button) != _face(was):
            self.let_go()
            self.say(button.text)
            self._explain(with_its_key=self.underMouse())
            if button.name != self.accessibleName():
                self.setAccessibleName(button.name)
        if button.ticked is not None or was.ticked is not None:
            self.setChecked(False)
            self.setCheckable(button.ticked is not None)
            self.setChecked(bool(button.ticked))

    def belong_to(self, title: str) -> None:
        """Says which card it is on, for the palette and a screen reader. A menu's items need its own name too."""
        own = (self.stands_for.name or self.stands_for.text).removesuffix("…") if self.fill else ""
        self.setAccessibleDescription(f"{title}: {own}" if own else title)

    def let_go(self) -> None:
        """Gives up the keyboard and any half-made click, which were meant for what it has stood for until now."""
        self.setDown(False)
        if self.hasFocus():
            self.window().setFocus()

    def place(self, box: QRect) -> None:
        self.setGeometry(box)
        if self.underMouse() and not self.rect().contains(self.mapFromGlobal(QCursor.pos())):
            self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)  # Qt would notice only when the mouse moved

    def _explain(self, *, with_its_key: bool) -> None:
        button = self.stands_for
        self.explain(with_key(button.tip, key_of(self, button.command) if button.command and with_its_key else ""))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._explain(with_its_key=True)  # the referee may have changed the key

    def _clicked(self) -> None:
        button = self.stands_for
        if button.menu:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.setToolTipsVisible(True)
            button.menu(self, menu)
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        elif button.form:
            button.form(self)
        elif button.pressed:
            button.pressed()


class ButtonPool:
    def __init__(self, board: QWidget) -> None:
        self._board = board
        self.in_use: dict[CardButton, PooledButton] = {}
        self._spare: list[PooledButton] = []

    def lend(self, buttons: Sequence[CardButton]) -> None:
        """Finds a real button for each, and hides the rest. One that already has the right words is used first."""
        before, self.in_use = list(self.in_use.values()), {}
        by_face: dict[tuple[str, ...], list[PooledButton]] = {}
        for one in (*before, *self._spare):
            by_face.setdefault(_face(one.stands_for), []).append(one)
        kept = {button: alike.pop(0) for button in buttons if (alike := by_face.get(_face(button)))}
        self._spare = [one for alike in by_face.values() for one in alike]
        for button in buttons:
            real = self.in_use[button] = kept.get(button) or self._take(button.look, button.glyph)
            real.stand_for(button)
        for one in set(before).intersection(self._spare):
            one.let_go()
            one.hide()

    def _take(self, look: str, glyph: str) -> PooledButton:
        for one in self._spare:
            if one.stands_for.look == look and one.stands_for.glyph == glyph:
                self._spare.remove(one)
                return one
        return PooledButton(look, glyph, self._board)

    def size_of(self, button: CardButton) -> tuple[int, int]:
        size = self.in_use[button].sizeHint()
        return max(size.width(), button.least_width), size.height()
