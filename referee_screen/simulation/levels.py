"""The generator test: levels rolled ahead by the real rules, and measured."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from referee_screen.dice.notation import parse
from referee_screen.hexes.grid import CENTRE, DIRECTIONS
from referee_screen.hexes.terms import Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.party import Careers
from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.model.world import Faction, Hex, StockPlan
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.new_campaign import create_campaign_records
from referee_screen.simulation.tally import Tally

CONTENT: tuple[type[Record], ...] = (Table, Creature, Faction, Careers, StockPlan)


class GeneratorSetting(NamedTuple):
    """The options of the city's rules that the generator test can vary."""

    exit_dice: str
    radius: int
    secret_door_one_in: int


class Survey(NamedTuple):
    """The measurements of one level. A hex is reachable if open sides, blocked or not, join it to the borehole."""

    setting: int
    reachable: float
    dead_ends: int
    open_sides: float
    terrain: Counter[Terrain]


class GeneratorTrial:
    """A trial for a Job, which rolls and measures one level. The settings take turns, and share their seeds."""

    def __init__(self, campaign: Campaign, settings: list[GeneratorSetting]) -> None:
        rules = campaign.rules.without_story()  # only the map is measured
        for setting in settings:
            parse(setting.exit_dice)
        self._rulesets: list[Ruleset] = [
            rules.replace(city=replace_or_refuse(rules.city, **one._asdict())) for one in settings
        ]
        self._blank = campaign.setup.blank
        self._content = [one for kind in CONTENT for one in campaign.keyed(kind).values()]

    def __call__(self, number: int) -> Survey:
        seed, setting = divmod(number, len(self._rulesets))
        records = create_campaign_records(
            "Trial", (), self._rulesets[setting], self._content, seed=seed, roll_ahead=True, blank=self._blank
        )
        return survey(setting, [record for record in records if isinstance(record, Hex)])


def survey(setting: int, hexes: list[Hex]) -> Survey:
    waiting = {hex_.place: hex_ for hex_ in hexes}
    joined = [waiting.pop(CENTRE)]
    for hex_ in joined:
        beyond = (hex_.place.beyond(direction) for direction in DIRECTIONS if hex_.sides[direction].is_opening)
        joined += [waiting.pop(place) for place in beyond if place in waiting]
    ways = [sum(side.is_opening for side in hex_.sides) for hex_ in joined]
    terrain = Counter[Terrain](hex_.terrain for hex_ in hexes if hex_.terrain is not Terrain.BOREHOLE)
    return Survey(setting, len(joined) / len(hexes), ways.count(1), sum(ways) / len(ways), terrain)


@dataclass
class Findings:
    """The combined surveys of all the levels rolled with one setting."""

    reachable: Tally = field(default_factory=Tally)
    dead_ends: Tally = field(default_factory=Tally)
    open_sides: Tally = field(default_factory=Tally)
    terrain: Counter[Terrain] = field(default_factory=Counter)

    def add(self, level: Survey) -> None:
        self.reachable[level.reachable] += 1
        self.dead_ends[level.dead_ends] += 1
        self.open_sides[level.open_sides] += 1
        self.terrain.update(level.terrain)

    @property
    def levels(self) -> int:
        return self.reachable.total()
