"""The picture of a character, a person or a creature: choosing it, and showing it to the players."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QBrush, QDragEnterEvent, QDropEvent, QImage, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from referee_screen.drawing.base.images import decode, face_square
from referee_screen.model.player_screen import HandoutPicture, PlayerScreenState
from referee_screen.model.reference import Reference
from referee_screen.rules.core.action import Action
from referee_screen.rules.showing import portraits
from referee_screen.rules.showing.player_screen import PutHandoutAway, ShowPicture
from referee_screen.ui.core import picture_files
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.waiting.worker import run_stoppable
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, item
from referee_screen.ui.widgets.popover import close_popovers

_CORNER = 6

Then = Callable[[], object] | None


class Portrait(Button):
    """A small square that shows the picture. A click opens its menu, and a picture can be dropped on it."""

    def __init__(self, controller: CampaignController, side: int = 64, after_choosing: Then = None) -> None:
        super().__init__(glyph="image", look="flat", tip="Picture: click to choose or show one, or drop one here")
        self._controller, self._digest, self._subjects = controller, "", list[Reference]()
        self.image = QImage()
        self.setAccessibleName("Picture")
        self.setFixedSize(side, side)
        self.setAcceptDrops(True)
        self.opens(lambda menu: _fill_menu(menu, controller, self._subjects, after_choosing))

    def show_for(self, subject: Reference) -> None:
        self._subjects = [subject]
        found = portraits.first_pictured(self._controller.campaign, subject)
        digest = found.picture if found else ""
        if digest != self._digest or self.image.isNull():
            data = self._controller.picture(digest)
            self._digest, self.image = digest, _square(data, 2 * self.width()) if data else QImage()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            super().paintEvent(event)
        frame, scale = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), self.width() / max(1, self.image.width())
        line = Qt.PenStyle.DashLine if self.image.isNull() else Qt.PenStyle.SolidLine
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(QPen(theme.colour("accent" if self.hasFocus() or self.underMouse() else "line"), 1, line))
            if not self.image.isNull():
                brush = QBrush(self.image)
                brush.setTransform(QTransform.fromScale(scale, scale))
                painter.setBrush(brush)
            painter.drawRoundedRect(frame, _CORNER, _CORNER)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(self._subjects) and picture_files.picture_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        take = partial(_take, self._controller, self._subjects[0], picture_files.picture_in(event.mimeData()))
        QTimer.singleShot(0, self, take)  # so that the file manager need not wait


def _square(data: bytes, side: int) -> QImage:
    image = decode(data, picture_files.PORTRAIT_SIDE)
    if image.isNull():
        return image
    return face_square(image).scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)


def fill_picture_menu(menu: QMenu, controller: CampaignController, who: int) -> None:
    """Adds the commands for a fighter's picture. A foe's is that of its person if it has one, or else of its kind."""
    _fill_menu(menu, controller, portraits.subjects_of(controller.campaign, who))


def _fill_menu(menu: QMenu, controller: CampaignController, subjects: list[Reference], then: Then = None) -> None:
    """The first of the subjects is the one that is changed. The others lend a picture if it has none."""
    if not subjects:
        return
    campaign, subject, window = controller.campaign, subjects[0], _main_window(menu)
    if found := portraits.first_pictured(campaign, *subjects):
        if campaign.one(PlayerScreenState).picture == found.picture:
            item(menu, "Put the picture away", partial(controller.do, PutHandoutAway()))
        else:
            item(menu, "Show the players", partial(controller.do, _showing(found.picture, found.name)))
        menu.addSeparator()
    item(menu, "Choose a picture…", partial(_choose, controller, subject, window, then))
    item(menu, "Paste a picture", partial(_paste, controller, subject))
    if portraits.first_pictured(campaign, subject):
        item(menu, "Remove the picture", partial(controller.do, portraits.SetPicture(subject=subject)))


def _showing(picture: str, name: str) -> Action:
    return ShowPicture(picture=HandoutPicture(digest=picture, name=name))  # the name is only for the referee's list


def _main_window(widget: QWidget) -> QWidget | None:
    """The window under any menus and popovers, which are gone by the time that a file has been chosen."""
    window = widget.window()
    while window.windowType() is Qt.WindowType.Popup:
        if (parent := window.parentWidget()) is None:
            return QApplication.activeWindow()
        window = parent.window()
    return window


def _choose(controller: CampaignController, subject: Reference, window: QWidget | None, then: Then) -> None:
    def ask() -> None:
        if window:
            close_popovers(window)
        chosen, _ = QFileDialog.getOpenFileName(window, "Choose a picture", "", picture_files.FILTER)
        if chosen:
            _take(controller, subject, Path(chosen))
        if then:
            then()

    QTimer.singleShot(0, controller, ask)  # once the menu has closed, since it may be deleted with its popover


def _paste(controller: CampaignController, subject: Reference) -> None:
    _take(controller, subject, picture_files.picture_in(QApplication.clipboard().mimeData()))


def _take(controller: CampaignController, subject: Reference, source: Path | QImage | None) -> None:
    store = controller.engine.add_picture
    read = partial(run_stoppable, lambda _: picture_files.portrait_from(source), "Reading the picture…")
    controller.build_and_do(lambda: portraits.SetPicture(subject=subject, picture=store(read())))
