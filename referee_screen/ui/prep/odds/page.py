"""The odds page of the Prep workspace."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabBar, QWidget

from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.lazy_stack import Building, LazyStack
from referee_screen.ui.prep.odds.careers import CareersTab
from referee_screen.ui.prep.odds.dice import DiceTab
from referee_screen.ui.prep.odds.forecast import ForecastTab
from referee_screen.ui.prep.odds.generator import GeneratorTab
from referee_screen.ui.widgets.basics import column, framed
from referee_screen.ui.widgets.slices import Work


class OddsPage(QWidget):
    """The tabs of the Odds page, each of which is built when it is first shown."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._makers: dict[str, Callable[[], QWidget]] = {
            "Dice": DiceTab,
            "Careers": lambda: CareersTab(controller),
            "Forecast": lambda: ForecastTab(controller),
            "Generator": lambda: GeneratorTab(controller),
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
        self._stack.show_now((yield from self._building(self.bar.tabText(self.bar.currentIndex()))))

    def _show(self, index: int) -> None:
        if (name := self.bar.tabText(index)) in self.tabs:
            self._stack.show_now(self.tabs[name])
        else:
            self._stack.show_when_built(self._building(name))

    def _building(self, name: str) -> Building:
        if name not in self.tabs:
            self.tabs[name] = self._makers[name]()
            self._stack.add(self.tabs[name])
            yield
        return self.tabs[name]
