"""Handouts for the players: a passage that is typed, or a picture from a file or the clipboard."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import day_of, time_of
from referee_screen.model.player_screen import HandoutPicture, PlayerScreenState
from referee_screen.rules.core.action import Action
from referee_screen.rules.referee.player_screen import ShowPassage, ShowPicture, passage_shown
from referee_screen.storage.pictures import MAX_BYTES, check_picture
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.waiting.worker import run_slowly
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.popover import PopoverForm

_FILES = "Pictures (*.png *.jpg *.jpeg *.webp);;All files (*)"


class _PassageEdit(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()  # the form takes it


class PassageForm(PopoverForm):
    def __init__(self, controller: CampaignController, referee: QWidget) -> None:
        words = seen_by_players(_PassageEdit(passage_shown(controller.campaign)))
        words.setPlaceholderText("Enter shows it. Shift+Enter starts a new line.")
        words.setTabChangesFocus(True)
        words.setFixedSize(440, 170)
        words.selectAll()
        super().__init__(
            referee.window(),
            "A passage for the players to read",
            [("Words", words)],
            "Show it",
            lambda: controller.submit(ShowPassage(text=words.toPlainText())),
        )


def choose_picture(controller: CampaignController, referee: QWidget) -> None:
    chosen, _ = QFileDialog.getOpenFileName(referee.window(), "Show the players a picture", "", _FILES)
    if chosen:
        controller.build_and_do(lambda: _from_file(controller, Path(chosen)))


def paste_picture(controller: CampaignController) -> None:
    controller.build_and_do(lambda: _from_clipboard(controller))


def _from_file(controller: CampaignController, path: Path) -> Action:
    from referee_screen.ui.players.cards import read_picture

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"{path.name} cannot be read: {error.strerror or error}.") from None
    check_picture(data)
    if run_slowly(lambda _: read_picture(data).isNull(), "Reading the picture…"):
        raise Problem(f"{path.name} is damaged, or has too many pixels to be opened.")
    return _store_picture(controller, data, path.stem)


def _from_clipboard(controller: CampaignController) -> Action:
    from referee_screen.ui.players.cards import LONGEST_SIDE

    clipboard = QGuiApplication.clipboard()
    held = clipboard.mimeData()
    # A file manager offers the file's icon as an image, so a file comes first.
    if files := [url.toLocalFile() for url in (held.urls() if held else ()) if url.isLocalFile()]:
        return _from_file(controller, Path(files[0]))
    image = clipboard.image()
    if image.isNull():
        raise Problem("There is no picture on the clipboard.")
    if max(image.width(), image.height()) > LONGEST_SIDE:
        how = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(LONGEST_SIDE, LONGEST_SIDE, *how)
    data = _encoded(image, "PNG", 80)  # PNG is lossless: a high quality only compresses less, which is quicker
    now, number = controller.campaign.clock.now, len(controller.campaign.one(PlayerScreenState).pictures) + 1
    name = f"Picture {number}, pasted on day {day_of(now):,} at {time_of(now)}"
    return _store_picture(controller, data if len(data) <= MAX_BYTES else _encoded(image, "JPEG", 90), name)


def _encoded(image: QImage, kind: str, quality: int) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _store_picture(controller: CampaignController, data: bytes, name: str) -> Action:
    """Saves the picture in the campaign's file, and returns the action that shows it."""
    name = shortened(name.encode(errors="replace").decode().strip(), 100) or "A picture"
    return ShowPicture(picture=HandoutPicture(digest=controller.engine.add_picture(data), name=name))
