"""The Markdown fields that are saved outside history: the notes on a hex or a room, and the text of a page."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from referee_screen.hexes.grid import Place
from referee_screen.model.story.pages import Page
from referee_screen.model.world import Note
from referee_screen.rules.core.links import for_editing
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.core.links.markdown_field import MarkdownField
from referee_screen.ui.core.links.prose import is_stale

_LEAST_HEIGHT = 56
_ANY_HEIGHT = 16_777_215  # Qt's QWIDGETSIZE_MAX


class NotesEditor(MarkdownField):
    """Autosaves within half a second of each key. Its own undo leaves the campaign's alone."""

    def __init__(self, controller: CampaignController, *, in_play: bool = False, name: str = "Your notes") -> None:
        text = QPlainTextEdit()
        text.setAccessibleName(name)
        text.setPlaceholderText("Your secret notes, in Markdown. [[ makes a link.")
        text.setTabChangesFocus(True)
        super().__init__(controller, text, in_play=in_play)
        self._unsaved = False
        self._record: Note | Page | None = None  # as it was last loaded or saved
        self._pause = QTimer(self, singleShot=True, interval=500)
        self._pause.timeout.connect(self.save)
        text.setMinimumHeight(_LEAST_HEIGHT)
        self.text.textChanged.connect(self._typed)
        controller.changed.connect(self._follow)

    def _page_made(self, page: QTextEdit) -> None:
        page.setMinimumHeight(_LEAST_HEIGHT)

    def sizeHint(self) -> QSize:
        return QSize(120, _LEAST_HEIGHT)

    def show_note(self, level: int, place: Place, site: int = 0, room: int = 0) -> None:
        if self._record is None or self._record.key != (level, place, site, room):
            self._turn_to(Note(level=level, place=place, site=site, room=room))

    def show_page(self, page: Page) -> None:
        if self._record is None or self._record.key != page.key:
            self._turn_to(page)

    def _turn_to(self, record: Note | Page) -> None:
        self.save()
        self._record = record
        self._load()
        if self._page:
            self._page.verticalScrollBar().setValue(0)

    def _stored(self) -> Note | Page | None:
        if self._record is None:
            return None
        stored = self._controller.campaign.get(type(self._record), self._record.key)
        return stored or (self._record.replace(text="", mentions=()) if self._record.text else self._record)

    def _follow(self, update: ChangeSet) -> None:
        """Shows changes made elsewhere, since the same note can be open in both workspaces, and follows renames."""
        stored = self._stored()
        if self._unsaved or not (stored and self._record):
            return
        if stored.text != self._record.text or (not self.is_being_edited and is_stale(self.spans, update)):
            self._load()

    def _load(self) -> None:
        self._record = record = self._stored()
        if record:
            text, self.mentions = for_editing(self._controller.campaign, record.text, record.mentions)
            document = self.text.document()
            if text or not document.isEmpty() or document.isUndoAvailable() or document.isRedoAvailable():
                self._unsaved = True  # so that this is not taken for typing
                self.text.setPlainText(text)
                self._unsaved = False
            self._fit()
            self.refresh()

    def _fit(self) -> None:
        """In play, a blank note takes no more room than it must."""
        is_small = self._in_play and self.text.document().isEmpty()
        self.setMaximumHeight(_LEAST_HEIGHT if is_small else _ANY_HEIGHT)

    def _typed(self) -> None:
        if not self._unsaved:
            self._unsaved = True
            self._pause.start()
            self._fit()

    def save(self) -> None:
        if not (self._unsaved and (stored := self._stored())):
            return
        if self._controller.engine.is_busy:
            self._pause.start()
            return
        self._unsaved = False
        self._record = typed = stored.replace(text=self.text.toPlainText(), mentions=self.mentions)
        if isinstance(typed, Note):
            self._controller.engine.write_note(typed)
        else:
            self._controller.engine.write_pages([typed])
        # Links that were typed by hand have now been looked up.
        saved = self._stored() or typed
        self.mentions = tuple({one.words: one for one in (*self.mentions, *saved.mentions)}.values())
        self.refresh()

    def leave(self) -> None:
        self.save()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            self.window().setFocus()
            return True
        return super().eventFilter(watched, event)
