"""The referee's notes on a hex or a room: Markdown to read, and plain text once it is clicked."""

from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QStackedLayout, QTextEdit, QWidget

from referee_screen.hexes.grid import Place
from referee_screen.model.encounter import Creature
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.world import Note
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.core.prose import EditorLinks

_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


def _as_markdown(note: str) -> str:
    """Keeps line breaks, and turns each picture into a dead link, since Qt would read its file."""
    return note.replace("\n", "  \n").replace("![", "!\N{WORD JOINER}[")


class NotesEditor(QWidget):
    """Autosaves within half a second of each key. Its own undo leaves the campaign's alone."""

    def __init__(self, controller: CampaignController, *, in_play: bool = False) -> None:
        """In play, a Ctrl+click on dice, a sum of coin or a creature acts on it."""
        super().__init__()
        self._controller, self._unsaved = controller, False
        self._note: Note | None = None
        self._pause = QTimer(self, singleShot=True, interval=500)
        self._pause.timeout.connect(self.save)
        self.text, self.page = QPlainTextEdit(), QTextEdit(readOnly=True)
        self.page.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click is seen to below, as it may be on a link
        self.page.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.text.setPlaceholderText("Your secret notes, in Markdown")
        self.text.setTabChangesFocus(True)
        self._stack = QStackedLayout(self)
        for widget in (self.text, self.page):
            widget.setAccessibleName("Your notes")
            widget.setMinimumHeight(56)
            widget.installEventFilter(self)
            self._stack.addWidget(widget)
        self._page_surface = self.page.viewport()
        self._page_surface.installEventFilter(self)
        # Made last, so that their filters see a click first.
        self._links = [EditorLinks(controller, editor) for editor in (self.text, self.page) if in_play]
        self.text.textChanged.connect(self._typed)
        controller.changed.connect(self._follow)

    def sizeHint(self) -> QSize:
        return QSize(120, 56)

    def show_note(self, level: int, place: Place, site: int = 0, room: int = 0) -> None:
        if self._note is None or self._note.key != (level, place, site, room):
            self.save()
            self._note = Note(level=level, place=place, site=site, room=room)
            self._load()

    def _stored(self) -> str:
        note = self._controller.campaign.get(Note, self._note.key) if self._note else None
        return note.text if note else ""

    def _follow(self, update: ChangeSet) -> None:
        """Shows changes made elsewhere, since the same note can be open in both workspaces."""
        if not self._unsaved and self._stored() != self.text.toPlainText():
            self._load()
        elif update.touches(Note, Ruleset, Creature):
            self._underline()

    def _underline(self) -> None:
        for links in self._links:
            links.refresh()

    def _load(self) -> None:
        self._unsaved = True  # so that this is not taken for typing
        self.text.setPlainText(self._stored())
        self._unsaved = False
        if self.text.hasFocus():
            self._underline()
        else:
            self._read()

    def _read(self) -> None:
        text = self.text.toPlainText()
        if text.strip():
            self.page.document().setMarkdown(_as_markdown(text), _MARKDOWN)
        self._stack.setCurrentWidget(self.page if text.strip() else self.text)
        self._underline()

    def _edit(self) -> None:
        self._stack.setCurrentWidget(self.text)
        self.text.setFocus()
        self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _typed(self) -> None:
        if not self._unsaved:
            self._unsaved = True
            self._pause.start()

    def save(self) -> None:
        if self._unsaved and self._note:
            self._unsaved = False
            self._controller.engine.write_note(self._note.replace(text=self.text.toPlainText()))

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus() and watched is self.page:
            if event.reason() != Qt.FocusReason.OtherFocusReason:
                self._edit()
        elif event.type() == QEvent.Type.MouseButtonPress and watched in (self.page, self._page_surface):
            self._edit()
            return True
        elif isinstance(event, QFocusEvent) and event.lostFocus() and watched is self.text:
            self.save()
            if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
                self._read()
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            self.window().setFocus()
            return True
        return False
