"""Handouts for the players: a passage that is typed, or a picture from a file or the clipboard."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import day_of, time_of
from referee_screen.drawing.base.images import SCREEN_SIDE, encode
from referee_screen.model.player_screen import HandoutPicture, PlayerScreenState
from referee_screen.rules.core.action import Action
from referee_screen.rules.showing.player_screen import ShowPassage, ShowPicture, passage_shown
from referee_screen.storage.pictures import MAX_BYTES
from referee_screen.ui.core import picture_files
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.waiting.worker import run_stoppable
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.widgets.basics import shortened
from referee_screen.ui.widgets.popover import PopoverForm
from referee_screen.ui.widgets.typing_keys import ENTER


class _PassageEdit(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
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
    chosen, _ = QFileDialog.getOpenFileName(referee.window(), "Show the players a picture", "", picture_files.FILTER)
    if chosen:
        controller.build_and_do(lambda: _from_file(controller, Path(chosen)))


def paste_picture(controller: CampaignController) -> None:
    controller.build_and_do(lambda: _from_clipboard(controller))


def _from_file(controller: CampaignController, path: Path) -> Action:
    from referee_screen.ui.players.boards.cards import read_picture

    data, _ = run_stoppable(lambda _: picture_files.read_file(path, read_picture), "Reading the picture…")
    return _store_picture(controller, data, path.stem)


def _from_clipboard(controller: CampaignController) -> Action:
    image = picture_files.picture_in(QGuiApplication.clipboard().mimeData())
    if isinstance(image, Path):
        return _from_file(controller, image)
    if image is None:
        raise Problem("There is no picture on the clipboard.")
    if max(image.width(), image.height()) > SCREEN_SIDE:
        how = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(SCREEN_SIDE, SCREEN_SIDE, *how)
    data = encode(image, "PNG", 80)  # PNG is lossless: a high quality only compresses less, which is quicker
    now, number = controller.campaign.clock.now, len(controller.campaign.one(PlayerScreenState).pictures) + 1
    name = f"Picture {number}, pasted on day {day_of(now):,} at {time_of(now)}"
    return _store_picture(controller, data if len(data) <= MAX_BYTES else encode(image, "JPEG", 90), name)


def _store_picture(controller: CampaignController, data: bytes, name: str) -> Action:
    """Saves the picture in the campaign's file, and returns the action that shows it."""
    name = shortened(name.encode(errors="replace").decode().strip(), 100) or "A picture"
    return ShowPicture(picture=HandoutPicture(digest=controller.engine.add_picture(data), name=name))
