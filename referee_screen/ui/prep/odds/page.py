"""The odds page of the Prep workspace."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedLayout, QTabBar, QWidget

from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.prep.odds.careers import CareersTab
from referee_screen.ui.prep.odds.dice import DiceTab
from referee_screen.ui.prep.odds.forecast import ForecastTab
from referee_screen.ui.prep.odds.generator import GeneratorTab
from referee_screen.ui.widgets.basics import column, framed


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
        self._stack = QStackedLayout()
        layout = column(self.bar, gap=0)
        layout.addWidget(framed(self._stack, "panel"), 1)
        self.setLayout(layout)
        self.bar.currentChanged.connect(self._show)
        self._show(0)

    def _show(self, index: int) -> None:
        name = list(self._makers)[index]
        if name not in self.tabs:
            self.tabs[name] = self._makers[name]()
            self._stack.addWidget(self.tabs[name])
        self._stack.setCurrentWidget(self.tabs[name])
