"""Everything about one character, a page at a time."""

from functools import partial

from pydantic import JsonValue
from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.party import Character
from referee_screen.model.reference import to_character
from referee_screen.rules.core.action import Action
from referee_screen.rules.party import characters
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.text_fields import text_fields_in
from referee_screen.ui.forms.character.pages import pages_for
from referee_screen.ui.forms.character.sheet_fields import words_field
from referee_screen.ui.forms.portrait import Portrait
from referee_screen.ui.widgets.basics import STRETCH, Button, column, label, row, say
from referee_screen.ui.widgets.popover import Popover
from referee_screen.ui.widgets.slices import NEXT_FRAME, Slices, Work
from referee_screen.ui.widgets.tab_order import focus_next, is_field

_TURNS = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class CharacterSheet(Popover):
    def __init__(self, controller: CampaignController, who: int, anchor: QWidget) -> None:
        super().__init__(anchor)
        self.controller, self._who, character = controller, who, controller.campaign.one(Character, who)
        self._fields = RecordFields(controller, Character, self._change)
        self._fields.show(character)  # the pages ask whose they are
        name = seen_by_players(words_field(self._fields, "name", "Name"))
        name.setFont(serif(20))
        self._window = anchor.window()
        # A file dialog cannot open over a popover, so the sheet closes for it and is opened again.
        self.portrait = Portrait(controller, 44, after_choosing=partial(CharacterSheet, controller, who, self._window))
        self.pages = QTabWidget(documentMode=True)
        self._unmade = []
        for title, page in pages_for(controller.campaign, character).items():
            self._unmade.append((frame := QFrame(), page))
            self.pages.addTab(frame, title)
        self.pages.setFixedWidth(640)
        self._error = label(tone="danger", wrap=True)
        self._error.hide()

        def button(text: str, action: Action, look: str = "") -> Button:
            return Button(text, partial(self._leave_with, action), look=look)

        if character.is_gone:
            fates = [
                button("Bring back to life" if character.dead else "Rejoin", characters.SetDead(who=who, dead=False))
            ]
        else:
            fates = [
                button("Mark as dead", characters.SetDead(who=who, dead=True)),
                button("Retire", characters.Retire(who=who)),
            ]
        remove = button("Remove from the party", characters.RemoveCharacter(who=who), "flat")
        turning = label("Page Down: the next character", tone="muted", font=sans(13))
        self._asked = controller.campaign.question
        controller.changed.connect(self._refresh)
        controller.noticed.connect(self._show_notice)
        layout = column(
            row(self.portrait, name), self.pages, self._error, row(*fates, STRETCH, turning, STRETCH, remove), gap=8
        )
        self.setLayout(layout)  # already, or the first page would be styled twice
        self._make_a_page()
        self.open(layout)
        self.setFocus()
        self._making = Slices(self)
        self.pages.currentChanged.connect(self._making.finish)
        self._making.start(self._making_the_rest())

    def _make_a_page(self) -> None:
        frame, page = self._unmade.pop(0)
        layout = page(self._fields, self._leave_with)
        layout.setContentsMargins(2, 10, 2, 10)
        frame.setLayout(layout)
        self._refresh()

    def _making_the_rest(self) -> Work:
        while self._unmade:
            yield NEXT_FRAME
            self._make_a_page()

    def _refresh(self) -> None:
        if character := self.controller.campaign.get(Character, self._who):
            self._fields.show(character)
            self.portrait.show_for(to_character(self._who))
        if self.controller.campaign.question not in (None, self._asked):
            self.close()  # a roll is waiting in Now

    def _change(self, attribute: str, value: JsonValue) -> None:
        self.controller.do(characters.EditCharacter(who=self._who, field=attribute, value=value))

    def _leave_with(self, action: Action) -> None:
        self.close()
        self.controller.do(action)

    def _show_notice(self) -> None:
        say(self._error, self.controller.notice.text if self.controller.notice else "")

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """The first Tab goes to the page's first field, since the picture and the name are seldom changed."""
        if not (forwards and self.focusWidget() is self):
            return super().focusNextPrevChild(forwards)
        page = self.pages.currentWidget()
        focus_next(self, lambda one: is_field(one) and page.isAncestorOf(one), backwards=False)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        everyone = [one.id for one in self.controller.campaign.characters]
        if (by := _TURNS.get(Qt.Key(event.key()))) and self._who in everyone:
            page = self.pages.currentIndex()
            self.close()
            who = everyone[(everyone.index(self._who) + by) % len(everyone)]
            CharacterSheet(self.controller, who, self._window).pages.setCurrentIndex(page)
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        for field in text_fields_in(self):
            field.commit()
        super().closeEvent(event)
