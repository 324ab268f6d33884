"""What every plot has: a title, themed axes, a read-out under the pointer, and a way to save it."""

import html

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from referee_screen.ui.widgets.file_dialogs import where_to_save

# isort: split
import pyqtgraph as pg  # after PySide6, so that it takes that binding and no other

from referee_screen.common.errors import Problem
from referee_screen.drawing.base.fonts import SANS, sans
from referee_screen.engine.new import file_stem
from referee_screen.storage.atomic_write import whole_file
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, ElidedLabel, bold, column, framed, label, row

SAVED_WIDTH = 1_600
_KEYS = Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter


class PlotFrame(QFrame):
    """The base of every plot. A subclass draws it, and answers the pointer and the keys."""

    reported = Signal(str, str)
    """Carries a message for the referee, such as where a picture was saved, and its tone."""

    def __init__(self, title: str, key: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(200, 150)
        self.title, self.key = ElidedLabel(title, font=bold()), key
        self.saver = Button(pressed=self._choose_file, glyph="image-down", look="flat", tip="Save as a picture…")
        self.view = pg.GraphicsView(self, background=None)
        self.view.setAntialiasing(True)
        self.view.setAccessibleName(f"{title}. The arrow keys read out its values.")
        # Not a PlotItem, which builds a menu and a dozen hidden controls for each plot.
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self.across, self.up = (pg.AxisItem(side, linkView=self.box, maxTickLength=0) for side in ("bottom", "left"))
        self._grid = pg.GraphicsLayout()
        self._grid.setContentsMargins(0, 8, 12, 0)
        self._grid.setSpacing(0)
        for part, at in ((self.up, (0, 0)), (self.box, (0, 1)), (self.across, (1, 1))):
            self._grid.addItem(part, *at)
        self.view.setCentralItem(self._grid)
        self.readout = label(font=sans(13))
        self._bubble = framed(column(self.readout), "float", (8, 5))
        self._bubble.setParent(self)
        self._bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._bubble.hide()
        layout = column(row(self.title, self.saver), key, gap=0)
        layout.addWidget(self.view, 1)
        layout.setContentsMargins(theme.MARGIN, 6, 6, 4)
        self.setLayout(layout)
        self._axis_names = "", ""
        self._theme = theme.current()
        self.view.installEventFilter(self)
        self.view.viewport().installEventFilter(self)

    def name_axes(self, across: str, up: str) -> None:
        self._axis_names = across, up
        style = {"color": theme.current().muted, "font-size": "12px", "font-family": f'"{SANS}"'}
        for axis, name in ((self.across, across), (self.up, up)):
            axis.enableAutoSIPrefix(False)
            axis.setPen(theme.colour("line"))
            axis.setTextPen(theme.colour("muted"))
            axis.setStyle(tickFont=sans(12), hideOverlappingLabels=False)
            axis.setLabel(html.escape(name), **style)
        self.view.setBackground(theme.colour("raised"))

    def redraw(self) -> None:
        raise NotImplementedError

    def point_at(self, x: float, y: float) -> None:
        raise NotImplementedError

    def point_away(self) -> None:
        self._bubble.hide()

    def click_at(self, x: float, y: float) -> None:
        self.point_at(x, y)

    def press(self, key: int) -> bool:
        """Handles a key press. Returns True if the plot used the key."""
        raise NotImplementedError

    def pixel(self, x: float, y: float) -> QPoint:
        """The position of a data point in the view."""
        point: QPoint = self.view.mapFromScene(self.box.mapViewToScene(QPointF(x, y)))
        return point

    def read_out(self, text: str, x: float, y: float) -> None:
        """Shows the text in a bubble beside this data point."""
        self.readout.setText(text)
        self.view.setAccessibleDescription(text)
        self._bubble.resize(self._bubble.sizeHint())
        beside, size = self.view.mapTo(self, self.pixel(x, y)), self._bubble.size()
        left = beside.x() + 14 if beside.x() + 14 + size.width() < self.width() else beside.x() - 14 - size.width()
        self._bubble.move(max(0, left), max(0, min(beside.y(), self.height() - size.height())))
        self._bubble.show()
        self._bubble.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent) and kind in (QEvent.Type.MouseMove, QEvent.Type.MouseButtonPress):
            at = self.box.mapSceneToView(self.view.mapToScene(event.position().toPoint()))
            (self.point_at if kind == QEvent.Type.MouseMove else self.click_at)(at.x(), at.y())
            return True
        if kind in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.point_away()
        if isinstance(event, QKeyEvent) and kind == QEvent.Type.ShortcutOverride and event.key() in _KEYS:
            event.accept()
            return True
        return isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress and self.press(event.key())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._theme is not theme.current():
            self._theme = theme.current()
            self.name_axes(*self._axis_names)
            self.redraw()
        super().changeEvent(event)

    def picture(self) -> QImage:
        """An image of the plot as it is on screen, but larger, with its key and without its controls."""
        self.point_away()
        keyless, scale = self.key.isHidden(), max(2, SAVED_WIDTH // self.width())
        image = QImage(self.size() * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        self._show_parts(key=True, saver=False)
        image.fill(theme.colour("raised"))
        self.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
        self._show_parts(key=not keyless, saver=True)
        return image

    def _show_parts(self, *, key: bool, saver: bool) -> None:
        self.key.setVisible(key)
        self.saver.setVisible(saver)
        if layout := self.layout():
            layout.activate()
        self.view.scene().prepareForPaint()

    def _choose_file(self) -> None:
        try:
            path = where_to_save(self, "Save as a picture", file_stem(self.title.text()), "PNG pictures", ".png")
            if path is None:
                return
            with whole_file(path, replace=True) as scratch:
                if not self.picture().save(str(scratch), "PNG"):  # type: ignore[call-overload]
                    raise Problem(f"Cannot write {path}. The disk may be full.")
        except (Problem, OSError) as problem:
            self.reported.emit(str(problem), "danger")
        else:
            self.reported.emit(f"Saved as {path}", "muted")
