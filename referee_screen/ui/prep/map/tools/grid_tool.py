"""The tool that fits the grid to a picture, from two clicks on it."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLayout

from referee_screen.drawing.floor.picture import decoded
from referee_screen.floors.plan import Point
from referee_screen.floors.tracing import grid
from referee_screen.ui.fields.number_box import NumberBox
from referee_screen.ui.fields.selection_fields import Dropdown
from referee_screen.ui.prep.map.base.inspector import named
from referee_screen.ui.prep.map.base.structure_state import StructureEditorState
from referee_screen.ui.prep.map.tools.plan_tool import PlanTool
from referee_screen.ui.prep.map.tools.tracing_canvas import Guide, Pointer, Tracer
from referee_screen.ui.widgets.basics import Button, column, row

_LEAST = 4  # pixels between the two clicks, each way


def _printed_lines(image: QImage) -> grid.PrintedLines:
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), grey.bytesPerLine())
    return grid.PrintedLines(rows[:, : grey.width()])


class FitTheGrid(PlanTool, Tracer):
    """Its corners and its grid are in the picture's pixels, which stay put whatever else changes."""

    name, title, glyph, key = "Grid", "Fit the grid", "grid-3x3", "I"
    hint = "Click two opposite corners of a block of the picture’s squares, such as a large room. The wheel zooms."

    def __init__(self, inside: StructureEditorState) -> None:
        super().__init__(inside)
        self.done: Callable[[], object] = lambda: None
        self._picture, self._width = "", 0
        self._lines: grid.PrintedLines | None = None
        self._corners: list[Point] = []
        self._grid: grid.Grid | None = None
        self._is_free = False
        self._across = NumberBox(1, grid.MOST_SQUARES, 1)
        self._across.setAccessibleName("Squares across")
        self._across.valueChanged.connect(self._work_out)
        self._across.lineEdit().returnPressed.connect(self.finish)
        self._feet: Dropdown[int] = Dropdown("A square is")
        self._feet_shown = 0
        self._use = Button("Use this grid", self.finish, look="primary", tip="Use this grid (Enter)")
        inside.turned.connect(self.give_up)

    def options(self) -> QLayout:
        skip = Button("Skip", lambda: self.done(), tip="Leave the grid as it is")
        return column(named(self._across, self._feet), row(self._use, skip), gap=6)

    def refresh(self) -> None:
        digest, feet = self.inside.shown.picture, self.inside.plan.feet
        if digest != self._picture:
            data = self.inside.editor.controller.picture(digest) if digest else None
            image = decoded(data) if data else QImage()
            self._picture, self._width = digest, image.width()
            self._lines = None if image.isNull() else _printed_lines(image)
            self._corners, self._grid = [], None
        if feet != self._feet_shown:
            self._feet_shown = feet
            self._feet.offer((f"{one} feet", one) for one in sorted({5, 10, feet}))
            self._feet.show_value(feet)
        self._across.setEnabled(self._grid is not None)
        self._use.setEnabled(self._lines is not None)

    @property
    def _scale(self) -> float:
        """The picture's pixels to one of the plan's squares, as the grid is now."""
        return self._width / (self.inside.shown.squares or 1)

    def _on_picture(self, at: Point) -> Point:
        left, top = self.inside.shown.corner
        return (at[0] - left) * self._scale, (at[1] - top) * self._scale

    def _on_plan(self, at: Point) -> Point:
        left, top = self.inside.shown.corner
        return at[0] / self._scale + left, at[1] / self._scale + top

    @property
    def is_busy(self) -> bool:
        return bool(self._corners)

    def guide(self, pointer: Pointer | None) -> Guide:
        if self._lines is None:
            return Guide(words="This floor has no picture. Drop one here.")
        corners, trial = self._corners, self._grid
        if pointer and pointer.drag:
            corners, trial = [self._on_picture(pointer.drag[0])], None
        if not corners:
            is_fitted = self.inside.is_fitted
            return Guide(
                grid=(1, (0, 0)) if is_fitted else None, words="Click a corner of one of the picture’s squares."
            )
        words = "If the lines agree, press Enter. If not, correct the count, or click to move a corner."
        if trial is None:
            words = "Now click the opposite corner of the block."
            if pointer and _is_block(corners[0], other := self._on_picture(pointer.at)):
                corners = [corners[0], other]
                trial = grid.between(corners[0], other, self._lines.count(corners[0], other))
        (left, top), (right, bottom) = dots = self._on_plan(corners[0]), self._on_plan(corners[-1])
        box = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        shown = (trial.size / self._scale, self._on_plan(trial.through)) if trial else None
        return Guide(box, dots=dots, grid=shown, words=words)

    def clicked(self, pointer: Pointer) -> None:
        if self._lines is not None:
            at = self._on_picture(pointer.at)
            farther = sorted(self._corners, key=lambda corner: math.dist(corner, at))[-1:]
            self._take([*farther, at], pointer)

    def dragged(self, pointer: Pointer) -> None:
        if math.dist(pointer.drag[0], pointer.at) < 2 * pointer.reach:  # a click that slipped
            self.clicked(pointer)
        elif self._lines is not None:
            self._take([self._on_picture(pointer.drag[0]), self._on_picture(pointer.at)], pointer)

    def _take(self, corners: list[Point], pointer: Pointer) -> None:
        if len(corners) == 2 and not _is_block(*corners):
            self.inside.editor.refuse("Click the corner that is diagonally opposite the first.")
            return
        self.inside.editor.controller.notify(None)
        self._corners, self._is_free = corners, pointer.is_free
        if self._lines and len(corners) == 2:
            self._across.blockSignals(True)
            self._across.setValue(self._lines.count(*corners))
            self._across.blockSignals(False)
            self._work_out()

    def _work_out(self) -> None:
        if self._lines and len(self._corners) == 2:
            clicked = grid.between(self._corners[0], self._corners[1], self._across.value())
            self._grid = clicked if self._is_free else self._lines.trued(clicked, self._across.value())
            self.refresh()
            self.inside.sketched.emit()

    def finish(self) -> None:
        floor = self.inside.shown
        if self._grid and (fault := self._across.fault):
            self.inside.editor.refuse(fault)
        elif not (self._grid or self.inside.is_fitted) or len(self._corners) == 1:
            self.inside.editor.refuse("Click two corners on the picture first, or choose Skip.")
        else:
            corner, squares = self._grid.of_picture(self._width) if self._grid else (floor.corner, floor.squares)
            if self.inside.fit_grid(corner, squares, self._feet.value):
                self.done()

    def give_up(self) -> None:
        self._corners, self._grid = [], None
        self._across.setEnabled(False)


def _is_block(corner: Point, other_corner: Point) -> bool:
    return all(abs(one - other) >= _LEAST for one, other in zip(corner, other_corner, strict=True))
