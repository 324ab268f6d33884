"""The campaign that the script is playing, and what its players remember."""

from collections import Counter
from collections.abc import Hashable
from random import Random

from playtest.tally import Figures, Watcher
from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY
from referee_screen.engine.engine import Engine
from referee_screen.rules.core.action import Action
from referee_screen.rules.town.spending import coin_in_all


class Delve:
    """Every part of the script acts through this."""

    def __init__(self, engine: Engine, days: int) -> None:
        self.engine, self.campaign = engine, engine.campaign
        self.figures = Figures(self.campaign.setup.seed)
        self.watcher = Watcher(self.campaign, self.figures)
        self.luck = Random(self.figures.seed)  # for what a table settles by talk, such as who is struck at
        self.ends = self.campaign.clock.now + days * DAY
        self.depth = 1
        self.ever: Counter[Hashable] = Counter()  # how often each thing has been tried
        self.this_trip: Counter[Hashable] = Counter()
        self.left_behind: set[int] = set()  # the items worth having for which there has been no room on this trip
        self.minutes_home: dict[Hashable, int] = {}  # by hex
        engine.subscribe(self.watcher)

    def do(self, action: Action, cost: str = "", *, may_fail: bool = False) -> bool:
        """Does it, and answers what that asks. False if it was refused. What it spends is booked as this `cost`."""
        coin = coin_in_all(self.campaign) if cost else 0
        self.watcher.is_buying = bool(cost)
        try:
            self.engine.do(action)
        except Refusal as refusal:
            if not may_fail:
                self.figures.snags[f"{type(action).__name__} was refused: {refusal}"] += 1
            return False
        while question := self.campaign.question:
            is_a_click = question.slot.id.startswith("trap-click")
            self.engine.answer(self.luck.randrange(2) if is_a_click else 0 if question.options else None)
        if cost:
            self.figures.costs[cost] += max(0, coin - coin_in_all(self.campaign))
        return True

    def first_time(self, *what: Hashable, tries: int = 1, ever: bool = False) -> bool:
        """Counts a try at something. True until it has been tried so often, on this trip or `ever`."""
        tried = self.ever if ever else self.this_trip
        tried[what] += 1
        return tried[what] <= tries

    @property
    def is_over(self) -> bool:
        return self.campaign.clock.now >= self.ends
