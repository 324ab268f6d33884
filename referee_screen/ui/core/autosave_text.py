"""Autosave: saving text as you type, so that a crash loses less than a second of it.

The text fields in `ui/fields/text_fields.py` each have a `TextAutosaver`.
"""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from referee_screen.model.history import Act
from referee_screen.ui.core.controller import CampaignController

PAUSE = 600  # milliseconds


class Autosave(Enum):
    """What is done with text that is still being typed."""

    OFF = auto()  # nothing, since half of a number would be a value that nobody meant
    JOIN = auto()  # each save is added to the act of the one before
    REPLACE = auto()  # each save first undoes the one before, so that half a word leaves no mark on anything else


class TextAutosaver(QTimer):
    """Saves a field soon after each key. All that is saved until the field is left is one step to undo."""

    def __init__(
        self,
        controller: CampaignController,
        field: QWidget,
        typed_text: Callable[[], str | None],
        save: Callable[[str], object],
        mode: Autosave = Autosave.JOIN,
    ) -> None:
        """`typed_text` gives None while the field is untouched."""
        super().__init__(field, singleShot=True, interval=PAUSE)
        self._controller, self._typed_text, self._save, self._mode = controller, typed_text, save, mode
        self._act: Act | None = None
        self.is_saving = False
        self.timeout.connect(self._paused)

    def schedule(self) -> None:
        """Starts the wait for a save. A later key does not restart it, or steady typing would never be saved."""
        if self._typed_text() is None and not self.is_saving:
            self.cancel()  # the field's own undo has taken back all the typing
        elif self._mode is not Autosave.OFF and not self.isActive():
            self.start()

    def finish(self, text: str | None = None) -> None:
        """Saves `text`, if there is any. Whatever is typed next is a new step to undo."""
        self.stop()
        if text is not None:
            self._save_now(text)
        self._act = None

    def cancel(self) -> None:
        """Undoes what has been saved since typing began."""
        self._undo()
        self.finish()

    def _paused(self) -> None:
        if self._controller.engine.is_busy:
            self.start()
        # A field that has just been emptied is more likely about to be filled.
        elif (text := self._typed_text()) and text.strip():
            self._save_now(text)

    def _save_now(self, text: str) -> None:
        engine = self._controller.engine
        self.is_saving = True
        try:
            if self._mode is Autosave.REPLACE:
                self._undo()
            before = engine.latest_act
            with engine.joining(self._act if self._mode is Autosave.JOIN else None):
                self._save(text)
        finally:
            self.is_saving = False
        if engine.latest_act != before:
            self._act = engine.latest_act

    def _undo(self) -> None:
        if self._act and self._act == self._controller.engine.latest_act:
            self._controller.attempt(self._controller.engine.undo)
