"""The players' window. It is given the player view and can reach nothing else."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from referee_screen.players.view import Heading, PlayerView, ShownMoment
from referee_screen.ui.players.boards import board, cards, fight, flat_bar
from referee_screen.ui.players.boards.moments.card import MomentBoard
from referee_screen.ui.players.boards.rail import Rail, RailContent
from referee_screen.ui.players.boards.room_list import RoomListBoard
from referee_screen.ui.players.boards.town.notices import TownBoard
from referee_screen.ui.players.maps.hex_map import PlayersMap

if TYPE_CHECKING:
    from referee_screen.ui.players.maps.plan import PlayersPlan

_HIGH, _NARROWEST = 1080, 1800  # in units
_BESIDE_A_MOMENT = 400  # what is left of the heading, for a roll


class PlayersWindow(QWidget):
    closed = Signal()
    redrawn = Signal()

    def __init__(self, view: PlayerView, *, blank: bool = False) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.view, self._blank = view, blank
        self.setWindowTitle("Referee Screen: players")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 270)
        self.resize(1280, 720)
        self.map = PlayersMap(view)
        self.map.setParent(self)
        self._floor: PlayersPlan | None = None
        self.rooms = RoomListBoard(self)
        self.town, self.heading, self.rail = TownBoard(self), cards.HeadingBoard(self), Rail(self)
        self.fight, self.picture = fight.FightBoard(self), cards.PictureBoard(self)
        self.passage, self.flat_bar = cards.PassageBoard(self), flat_bar.FlatBar(self)
        self.moment, self.cover = MomentBoard(self, view.moment), cards.BlankBoard(self)
        self.moment.shrunk.connect(self._arrange)

    @property
    def floor(self) -> "PlayersPlan":
        """The floor plan, which is imported and made when first wanted."""
        if self._floor is None:
            from referee_screen.ui.players.maps.plan import PlayersPlan

            self._floor = PlayersPlan(self)
            self._floor.hide()
            self._floor.stackUnder(self.rooms)
        return self._floor

    @property
    def is_still(self) -> bool:
        # A map that is covered is not painted, and so would never finish drawing.
        is_map_still = self.map.isHidden() or self.moment.is_large or self.map.is_still
        is_floor_still = self._floor is None or self._floor.is_still
        return self._blank or (is_floor_still and is_map_still and self.moment.is_still)

    def show_view(self, view: PlayerView) -> None:
        self.view = view
        self._arrange()

    def set_blank(self, blank: bool) -> None:
        self._blank = blank
        self._arrange()
        if blank:
            self.cover.repaint()

    def _arrange(self) -> None:
        """Shares the window among the boards that the view calls for. `stage` is the space not yet given out."""
        view, unit = self.view, min(self.height() / _HIGH, self.width() / _NARROWEST)
        stage = QRectF(0, 0, self.width() / unit, self.height() / unit)
        was_blank = not self.cover.isHidden()
        self.cover.present(self._blank or None, stage, unit)
        self.redrawn.emit()
        if self._blank:
            return
        animated = view.animated and not was_blank
        pictured = view.picture is not None and view.pointed_at is None
        is_flat = view.flat_inches is not None and view.floor is not None and not pictured
        is_busy = bool(view.fight or view.roll or view.pointed_at or view.passage or pictured or is_flat)
        moment = self.moment.follow(view.moment, animated=animated, may_be_large=not is_busy)
        self._arrange_side(stage, unit, is_flat=is_flat)
        self._arrange_top(stage, unit, moment, is_flat=is_flat, pictured=pictured)
        # A long passage takes the map's place, but shares the stage with a picture or a hex that is pointed at.
        most = stage.height() * (0.55 if pictured or view.pointed_at else 1)
        words = cards.passage_height(view.passage, stage.width(), most) if view.passage else 0
        words = stage.height() if words > stage.height() * 0.6 else words
        self.passage.present(view.passage or None, stage.adjusted(0, stage.height() - words, 0, 0), unit)
        stage.setHeight(stage.height() - words)
        self.picture.present(view.picture if pictured else None, stage, unit)
        free = not pictured and stage.height() >= 1
        self.town.present((view.town, stage.top() == 0) if free and view.town else None, stage, unit)
        self.rooms.present(view.rooms if free else None, stage, unit)
        if view.floor or self._floor:
            self.floor.present(view, at_once=was_blank)
            board.set_box(self.floor, stage, unit, shown=free and view.floor is not None)
        was_hidden = self.map.isHidden()
        board.set_box(self.map, stage, unit, shown=free and (view.floor, view.rooms, view.town) == (None, None, None))
        if not self.map.isHidden():
            self.map.present(view, unit, animated=animated and not was_hidden)

    def _arrange_side(self, stage: QRectF, unit: float, *, is_flat: bool) -> None:
        """Takes one column from the stage, for the rail and above it any fight. A plan on a flat screen leaves none."""
        rail_content, fought = (None, None) if is_flat else (RailContent.of(self.view), self.view.fight)
        wide = max(rail_content.width if rail_content else 0, fight.WIDTH if fought else 0)
        side = stage.adjusted(stage.width() - wide, 0, 0, 0)
        high = 0 if rail_content is None else rail_content.height_under_a_fight if fought else side.height()
        self.rail.present(rail_content, side.adjusted(0, side.height() - high, 0, 0), unit)
        self.fight.present(fought, side.adjusted(0, 0, 0, -high), unit)
        stage.setRight(side.left())

    def _arrange_top(
        self, stage: QRectF, unit: float, moment: ShownMoment | None, *, is_flat: bool, pictured: bool
    ) -> None:
        """Takes the heading from the top of the stage. A moment has the heading's place, or at first lies over all."""
        view = self.view
        # Town writes its own title on its sky.
        headed = not is_flat and bool(view.roll or moment or not (pictured or (view.town and not view.passage)))
        top = QRectF(stage.left(), 0, stage.width(), flat_bar.HEIGHT if is_flat else cards.HEADING if headed else 0)
        self.flat_bar.present(flat_bar.FlatBarContent.of(view, moment) if is_flat else None, top, unit)
        strip = top.adjusted(0, 0, -_BESIDE_A_MOMENT if view.roll else 0, 0)
        self.moment.present(None if is_flat else moment, stage if self.moment.is_large else strip, unit)
        heading, left = (Heading(""), strip.width()) if moment else (view.heading, 0)
        is_shown = headed and (view.roll or not moment)
        self.heading.present((heading, view.roll) if is_shown else None, top.adjusted(left, 0, 0, 0), unit)
        stage.setTop(top.bottom())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), board.NIGHT)
