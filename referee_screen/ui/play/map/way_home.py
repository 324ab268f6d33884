"""The box on the map that compares the way home with the light and food that are left."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from referee_screen.common.formatting import HOUR, capitalised, counted, duration, listed
from referee_screen.drawing.base.fonts import sans
from referee_screen.rules.core import resource_modes
from referee_screen.rules.party import load
from referee_screen.rules.supplies import hunger
from referee_screen.rules.travel import way_home
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, column, label, row, say, set_look

_NO_WAY = "No known way home: explore for one"


class _Backing(QWidget):
    """An opaque ground for labels. Qt sees through a box with round corners, and would repaint the map under it."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("panel"))


class WayHomeOverlay(QFrame):
    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller = controller
        self.setObjectName("float")
        self.way, self.lasts = label(font=bold(13)), label(tone="muted", font=sans(13))
        self.warning = label(tone="danger", font=bold(13))
        self._go, self._town = (
            commands.button("home", "", glyph="house", look="flat"),
            commands.button("town", "Town", glyph="store", look="flat"),
        )
        layout = row(_Backing(column(self.way, self.lasts, self.warning, gap=0)), self._go, self._town, gap=6)
        layout.setContentsMargins(10, 3, 4, 4)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # so that new words do not lay out the window
        self.setLayout(layout)

    def refresh(self) -> None:
        campaign = self._controller.campaign
        self.setHidden(campaign.party.in_town)
        if campaign.party.in_town:
            return
        home = way_home.way_home(campaign)
        at_home = home.route is not None and not home.route.legs
        camps = f", {counted(home.camps, 'camp')}" if home.camps else ""
        if camps and load.counts_load(campaign) and load.load_of(campaign).over:
            camps += " with this load"
        if home.route:
            way = "At the borehole" if at_home else f"Home: {home.route.words(campaign)}{camps}"
        elif home.maze and home.maze.key != campaign.here.key:
            way = f"Home: a new route through {home.maze.place.label} first"
        else:
            way = "Home: a new route first" if campaign.here.unmapped else _NO_WAY
        self.way.setText(way)
        set_look(self.way, "tone", "danger" if way == _NO_WAY else "")
        starving = resource_modes.hunger_has_stages(campaign) and hunger.stretch_now(campaign).number
        lasts = [
            f"{one.what} for {f'{one.minutes // HOUR:,} h' if one.minutes >= 2 * HOUR else duration(one.minutes)}"
            for one in home.margins
            if not (one.is_food and starving)
        ]
        if starving:
            lasts.append("no food")
        say(self.lasts, capitalised(", ".join(lasts)))
        if past := listed(home.past):
            say(self.warning, f"The {past} will not last the way")
        elif last := listed(home.last_chance):
            say(self.warning, f"Point of no return for {last}")
        else:
            say(self.warning, "")
        self._go.setHidden(at_home or not (home.route or home.maze))
        self._town.setHidden(not at_home)
