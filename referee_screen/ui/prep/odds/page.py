"""The odds page of the Prep workspace."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.prep.base.lazy_stack import Building, LazyStack
from referee_screen.ui.prep.odds.careers import careers_tab
from referee_screen.ui.prep.odds.dice import dice_tab
from referee_screen.ui.prep.odds.forecast import forecast_tab
from referee_screen.ui.prep.odds.generator import generator_tab
from referee_screen.ui.widgets.basics import column, framed
from referee_screen.ui.widgets.slices import Work, at_once


class OddsPage(QWidget):
    """The tabs of the Odds page, each of which is built when it is first shown."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._makers: dict[str, Callable[[], Building]] = {
            "Dice": dice_tab,
            "Careers": lambda: careers_tab(controller),
            "Forecast": lambda: forecast_tab(controller),
            "Generator": lambda: generator_tab(controller),
        }
        self.tabs: dict[str, QWidget] = {}
        self.bar = QTabBar()
        self.bar.setExpanding(False)
        self.bar.setAccessibleName("Odds")
        for name in self._makers:
            self.bar.addTab(name)
        self._stack = LazyStack()
        layout = column(self.bar, gap=0)
        layout.addWidget(framed(column(self._stack), "panel"), 1)
        self.setLayout(layout)
        self.bar.currentChanged.connect(self._show)

    @property
    def is_stale(self) -> bool:
        return not self.tabs

    def filling(self) -> Work:
        tab = yield from self._building(self.bar.tabText(self.bar.currentIndex()))
        self._stack.show_now(tab)

    def showEvent(self, event: QShowEvent) -> None:
        if self.is_stale:
            at_once(self.filling())

    def _show(self, index: int) -> None:
        if (name := self.bar.tabText(index)) in self.tabs:
            self._stack.show_now(self.tabs[name])
        else:
            self._stack.show_when_built(self._building(name))

    def _building(self, name: str) -> Building:
        if name not in self.tabs:
            tab = yield from self._makers[name]()
            yield
            self.tabs[name] = tab
            self._stack.add(tab)
        return self.tabs[name]
