"""Exports the level on the referee's map as a picture, on a thread of its own."""

import logging
from pathlib import Path

from PySide6.QtCore import Qt, QThread
from PySide6.QtWidgets import QDialog, QFileDialog, QSpinBox, QWidget

from referee_screen.drawing import export
from referee_screen.drawing.style import STYLES, MapStyle
from referee_screen.engine.new import file_stem
from referee_screen.errors import Problem
from referee_screen.hexes.scene import Scene
from referee_screen.model.scenes import referee_scene
from referee_screen.players.projection import players_scene
from referee_screen.storage.folders import campaigns_folder
from referee_screen.ui import theme
from referee_screen.ui.desk import Desk, bug_words
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row, set_look
from referee_screen.ui.widgets.popover import choice_field, form_layout

log = logging.getLogger(__name__)


class _Drawing(QThread):
    def __init__(
        self, parent: QWidget, scene: Scene, path: Path, style: MapStyle, hex_px: int, *, replace: bool
    ) -> None:
        super().__init__(parent)
        self._job = scene, path, style, hex_px
        self._replace = replace
        self.path, self.failure = path, ""

    def run(self) -> None:
        try:
            export.export_png(*self._job, replace=self._replace)
        except Problem as problem:
            self.failure = str(problem)
        except Exception as error:
            log.exception("An export failed")
            self.failure = bug_words(error)


class ExportDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self._drawing: _Drawing | None = None
        self.setWindowTitle("Export a picture")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = choice_field(
            (("The players’: only what they know", "players"), ("The referee’s: everything, secrets too", "referee"))
        )
        self.map_style = choice_field(
            (("Parchment", "parchment"), ("Dark, for screens", "dark"), ("Black ink, for printers", "ink"))
        )
        self.hex_size = QSpinBox(minimum=export.SMALLEST_HEX, maximum=export.LARGEST_HEX, suffix=" pixels across")
        self.hex_size.setValue(export.usual_hex_size(referee_scene(desk.campaign, desk.level)))
        self._title = label(font=bold(16))
        self.report = label(tone="muted", wrap=True)
        self.report.setMinimumSize(400, 44)
        self.report.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.save = Button("Export…", self._choose_file, look="primary")
        self.save.setDefault(True)
        fields = form_layout((("View", self.view), ("Style", self.map_style), ("Hex size", self.hex_size)))
        layout = column(
            self._title, fields, self.report, row(STRETCH, Button("Close", self.close), self.save), gap=theme.MARGIN
        )
        layout.setContentsMargins(18, 14, 18, 16)
        self.setLayout(layout)
        for signal in (self.view.currentIndexChanged, self.hex_size.valueChanged, desk.selected, desk.changed):
            signal.connect(self._measure)
        self._measure()

    def _scene(self) -> Scene:
        scene_of = players_scene if self.view.currentData() == "players" else referee_scene
        scene = scene_of(self._desk.campaign, self._desk.level)
        if not scene.hexes:
            raise Problem("The players have not been to this level, so they have no map of it.")
        return scene

    def _measure(self) -> None:
        if self._drawing is not None:
            return
        self._title.setText(f"Level {self._desk.level} as a PNG picture")
        try:
            size = export.picture_size(self._scene(), self.hex_size.value())
        except Problem as problem:
            self._say(str(problem), "danger", can_export=False)
        else:
            self._say(f"{size.width():,} by {size.height():,} pixels.", "muted", can_export=True)

    def _say(self, text: str, tone: str, *, can_export: bool) -> None:
        self.report.setText(text)
        set_look(self.report, "tone", tone)
        self.save.setEnabled(can_export)

    def _choose_file(self) -> None:
        desk = self._desk
        folder = desk.engine.store.path.parent if desk.engine.store.path else campaigns_folder()
        name = f"{file_stem(desk.campaign.setup.name)}, level {desk.level}, {self.view.currentData()}.png"
        chosen, _ = QFileDialog.getSaveFileName(self, "Export a picture", str(folder / name), "PNG pictures (*.png)")
        if not chosen:
            return
        path = Path(chosen if chosen.lower().endswith(".png") else f"{chosen}.png")
        # The file dialog has asked about replacing only the name that was typed.
        replace = path == Path(chosen)
        if path.exists() and not replace:
            self._say(
                f"{path.name} already exists. Choose it by its whole name to replace it.", "danger", can_export=True
            )
            return
        style = STYLES[self.map_style.currentData()]
        self._drawing = _Drawing(self, self._scene(), path, style, self.hex_size.value(), replace=replace)
        self._drawing.finished.connect(self._drawn)
        self._say("Drawing…", "muted", can_export=False)
        self._drawing.start()

    def _drawn(self) -> None:
        if drawing := self._drawing:
            drawing.wait()
            self._drawing = None
            self._say(
                drawing.failure or f"Saved as {drawing.path}",
                "danger" if drawing.failure else "accent",
                can_export=True,
            )

    def done(self, result: int) -> None:
        if self._drawing is not None:
            self._drawing.wait()
        super().done(result)
