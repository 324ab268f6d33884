"""The fields of one character's sheet. Each is saved as it is left, and always shows what the campaign says."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.ui.core.autosave_text import AutosaveLineEdit, TextAutosaver
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import tick
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.parse_input import read_hit_points, read_whole
from referee_screen.ui.widgets.popover import choice_field


def number_field(
    controller: CampaignController, who: int, field: str, name: str, *, font: QFont | None = None
) -> InlineEdit:
    """For a card, where "-5" takes five away."""

    def set_to(text: str) -> Action:
        one = controller.campaign.one(Character, who)
        value = read_hit_points(text, one.hp, one.full_hp) if field == "hp" else read_whole(text, getattr(one, field))
        return EditCharacter(who=who, field=field, value=value)

    return InlineEdit(name, controller.typed(set_to), font=font)


class Lines(QPlainTextEdit):
    def __init__(self, name: str, hint: str, typed: Callable[[str], None]) -> None:
        super().__init__()
        self.autosaver = TextAutosaver(self, self._typed, typed, afresh=True)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.textChanged.connect(lambda: self.autosaver.soon() if self.hasFocus() else None)
        self.installEventFilter(self)

    def show_value(self, text: str) -> None:
        if not (self.hasFocus() or self.autosaver.is_saving) and text != self.toPlainText():
            self.setPlainText(text)

    def _typed(self) -> str | None:
        return self.toPlainText() if self.document().isModified() else None

    def commit(self) -> None:
        if not self.autosaver.is_saving:
            text = self._typed()
            self.document().setModified(False)
            self.autosaver.finish(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
        return False


class CharacterFields:
    def __init__(self, controller: CampaignController, who: int) -> None:
        self.controller, self.who = controller, who
        self._showing: list[Callable[[Character], object]] = []

    @property
    def character(self) -> Character:
        return self.controller.campaign.one(Character, self.who)

    def showing(self, show: Callable[[Character], object]) -> None:
        self._showing.append(show)

    def refresh(self) -> None:
        if character := self.controller.campaign.get(Character, self.who):
            for show in self._showing:
                show(character)

    def edit(self, field: str, value: Any) -> Action:
        return EditCharacter(who=self.who, field=field, value=value)

    def value(
        self, name: str, make: Callable[[str], Action], shown: Callable[[Character], object], hint: str = ""
    ) -> InlineEdit:
        field = InlineEdit(name, self.controller.typed(make), font=sans(14), snug=False)
        field.setPlaceholderText(hint)
        self.showing(lambda one: field.show_value("" if (value := shown(one)) is None else str(value)))
        return field

    def text(self, field: str, name: str, hint: str = "") -> InlineEdit:
        words = AutosaveLineEdit(name, self.controller.typed(lambda text: self.edit(field, text.strip())), afresh=True)
        words.setPlaceholderText(hint)
        self.showing(lambda one: words.show_value(getattr(one, field)))
        return words

    def dice(self, field: str, name: str, hint: str) -> InlineEdit:
        return self.value(name, lambda text: self.edit(field, text.strip()), lambda one: getattr(one, field), hint)

    def number(
        self, field: str, name: str, usual: Callable[[Character], int] | None = None, *, signed: bool = False
    ) -> InlineEdit:
        """With `usual`, it may be left blank. A signed one reads "-2" as that, and not as two less."""

        def set_to(text: str) -> Action:
            if not text.strip():
                return self.edit(field, None if usual else 0)
            now = getattr(self.character, field)
            return self.edit(
                field, read_whole(text, 0 if signed else usual(self.character) if usual and now is None else now)
            )

        made = self.value(name, set_to, lambda one: getattr(one, field))
        if usual:
            self.showing(lambda one: made.setPlaceholderText(str(usual(one))))
        return made

    def choice(
        self, field: str, options: Iterable[tuple[str, object]], make: Callable[[Any], Action] | None = None
    ) -> QComboBox:
        box = choice_field(options)

        def show(one: Character) -> None:
            value = getattr(one, field)
            if box.findData(value or "") < 0:
                box.addItem(str(value), value)  # from a roster, or from rules since changed
            box.setCurrentIndex(box.findData(value or ""))

        box.activated.connect(
            lambda: self.controller.do(make(box.currentData()) if make else self.edit(field, box.currentData()))
        )
        self.showing(show)
        return box

    def tick(self, field: str, text: str) -> QCheckBox:
        box = tick(text)
        box.clicked.connect(lambda ticked: self.controller.do(self.edit(field, bool(ticked))))
        self.showing(lambda one: box.setChecked(getattr(one, field)))
        return box

    def lines(self, field: str, name: str, hint: str, *, listed: bool) -> Lines:
        def set_to(text: str) -> Action:
            return self.edit(field, [line.strip() for line in text.splitlines() if line.strip()] if listed else text)

        box = Lines(name, hint, self.controller.typed(set_to))
        self.showing(lambda one: box.show_value("\n".join(getattr(one, field)) if listed else getattr(one, field)))
        return box
