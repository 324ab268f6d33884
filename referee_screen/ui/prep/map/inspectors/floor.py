"""The controls for a structure's floors: the tabs that turn between them, and one floor's name and pictures."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Progress
from referee_screen.drawing.base.fonts import sans
from referee_screen.drawing.floor.picture import decoded
from referee_screen.rules.dungeons.floor_edits import NameFloor, RemoveFloor, SetFloorPicture, floor_title
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.picture_files import read_file
from referee_screen.ui.core.waiting.worker import run_stoppable
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.record_fields import LONGEST_NAME
from referee_screen.ui.fields.text_fields import InlineField
from referee_screen.ui.prep.map.base.inspector import heading
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.widgets.basics import STRETCH, Button, column, empty, framed, label, row, shortened
from referee_screen.ui.widgets.file_dialogs import local_files
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.parse_input import number_in

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def dropped_picture(dropped: QMimeData) -> Path | None:
    """The file that is being dropped, if it is one picture."""
    paths = local_files(dropped)
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() in _SUFFIXES else None


class PictureTarget(QWidget):
    """A widget on which a picture can be dropped."""

    picture_dropped = Signal(Path)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_picture(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_picture(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.picture_dropped.emit(path)


class FloorTabs(QWidget):
    """A button for each floor. It is hidden while there is only one."""

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__()
        self._inside, self._flow = inside, Flow(across=4, down=4)
        self._titles: dict[int, str] = {}
        self._tabs: dict[int, Button] = {}
        self.setLayout(self._flow)

    def refresh(self) -> None:
        titles = {one.number: floor_title(one) for one in self._inside.floors}
        if titles != self._titles:
            empty(self._flow)
            self._titles, self._tabs = titles, {}
            for number, title in titles.items():
                tab = self._tabs[number] = Button(
                    shortened(title, 24), partial(self._inside.turn_to, number), look="flat"
                )
                tab.setCheckable(True)
                self._flow.addWidget(tab)
        for number, tab in self._tabs.items():
            tab.setChecked(number == self._inside.floor)
        self.setVisible(len(titles) > 1)


class FloorFields(QWidget):
    """The name of the floor on show, if there are several, and its pictures, if it has any."""

    pictured = Signal()  # it has been given the referee's picture

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__()
        self._inside, self._editor = inside, inside.editor
        controller = self._editor.controller
        self._name = InlineField(controller, Binding("Name of the floor", lambda: inside.shown.name, self._rename))
        self._name.setMaxLength(LONGEST_NAME)
        remove = Button(pressed=self._remove, glyph="trash-2", look="flat", tip="Remove this floor")
        self._naming = framed(column(heading("This floor"), row(self._name, remove, gap=4), gap=4))
        width = Binding("Width of the picture in squares", lambda: f"{inside.shown.squares:.5g}", self._set_width)
        self._width = InlineField(controller, width, autosave=Autosave.OFF)
        self._width.setFixedWidth(64)
        self._width.setAlignment(Qt.AlignmentFlag.AlignCenter)
        take = Button(pressed=partial(self._take_away, False), glyph="x", look="flat", tip="Take the picture away")
        self._take_theirs = Button(
            pressed=partial(self._take_away, True), glyph="x", look="flat", tip="Take the players’ picture away"
        )
        choose = Button(
            "Players’ picture…", partial(self.choose_picture, for_players=True), glyph="eye", tip="Or drop one here"
        )
        self._purpose = label(tone="muted", font=sans(13), wrap=True)
        self.theirs = PictureTarget()
        self.theirs.setLayout(column(row(choose, STRETCH, self._take_theirs), self._purpose, gap=4))
        self.theirs.picture_dropped.connect(partial(self.use_picture, for_players=True))
        mine = row(self._width, label("squares wide"), STRETCH, take)
        self._pictures = framed(column(heading("Your picture"), mine, self.theirs, gap=4))
        self.setLayout(column(self._naming, self._pictures))

    def refresh(self) -> None:
        floor, is_one_of_several = self._inside.shown, len(self._inside.floors) > 1
        self._name.hint = floor_title(floor)
        self._name.refresh()
        self._width.refresh()
        self._naming.setVisible(is_one_of_several)
        self._pictures.setVisible(bool(floor.picture))
        self._take_theirs.setVisible(bool(floor.players_picture))
        self._purpose.setText(
            "The players see their own picture, room by room."
            if floor.players_picture
            else "The same map without its numbers and secrets. With none, the players see yours, room by room."
        )
        self.setVisible(is_one_of_several or bool(floor.picture))

    def _rename(self, name: str) -> None:
        self._editor.do(NameFloor(**self._inside.at_floor, name=name))

    def _remove(self) -> None:
        self._editor.do(RemoveFloor(**self._inside.at_floor))

    def _set_width(self, text: str) -> None:
        try:
            number = number_in(text, whole=False)
        except Problem as problem:
            self._editor.refuse(str(problem))
        else:
            self._inside.fit_grid(self._inside.shown.corner, text if number is None else number, self._inside.plan.feet)
        self.refresh()

    def _take_away(self, for_players: bool) -> None:
        self._editor.do(SetFloorPicture(**self._inside.at_floor, picture="", for_players=for_players))

    def choose_picture(self, *, for_players: bool = False) -> None:
        title = "The players’ picture of this floor" if for_players else "Your own picture of this floor"
        dialog = QFileDialog(self.window(), title, "", f"Pictures (*{' *'.join(_SUFFIXES)})")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.use_picture(Path(name), for_players=for_players))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def use_picture(self, path: Path, *, for_players: bool = False) -> None:
        controller, inside = self._editor.controller, self._inside
        engine = controller.engine

        def use() -> None:
            mine = controller.picture(inside.shown.picture) if for_players else None

            def read(progress: Progress) -> bytes:
                data, _ = read_file(path, decoded)
                if mine:
                    _check_proportions(path.name, data, mine)
                return data

            data = run_stoppable(read, "Reading the picture…")
            engine.do(SetFloorPicture(**inside.at_floor, picture=engine.add_picture(data), for_players=for_players))
            if not for_players:
                self.pictured.emit()

        self._editor.finishing.emit()
        controller.attempt(use)


def _check_proportions(name: str, theirs: bytes, mine: bytes) -> None:
    """Both pictures lie on one grid, so one of another shape would show the players the wrong parts."""
    new, old = decoded(theirs).size(), decoded(mine).size()
    if abs(new.width() * old.height() - old.width() * new.height()) > 0.01 * new.width() * old.height():
        raise Problem(
            f"{name} is {new.width()} × {new.height()} pixels, which is not the shape of your picture "
            f"({old.width()} × {old.height()}). The players’ must cover the same area."
        )
