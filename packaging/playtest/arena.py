"""Fights to the finish between each depth's creatures and a party of that level, by the real rules of combat."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from statistics import mean
from typing import NamedTuple

from playtest import appraisal, fighting, town
from playtest.details import markdown
from referee_screen.engine.new import new_records
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.table import Table
from referee_screen.rules.core.action import RULES, Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import escapes, initiative
from referee_screen.rules.party import arms
from referee_screen.rules.tables import bestiary

DEPTHS, FIGHTS = (1, 2, 3), 40
HARMLESS, HOPELESS = 0.05, 0.1  # the share of its hit points that the party loses; its chance of winning


class Bout(NamedTuple):
    depth: int
    creature: str
    number: str


class Outcome(NamedTuple):
    bout: Bout
    wins: float
    deaths: float  # the chance of at least one
    wounds: float
    is_faster: bool


@cache
def _campaign(depth: int) -> Campaign:
    """A campaign whose party is of this level, with average hit points and the arms that it would have by then."""
    campaign = Campaign(new_records("Arena", list(town.PARTY), seed=1))
    draft, rules = Draft(campaign), campaign.rules
    rolled = appraisal.mean(rules.characters.hit_point_dice), appraisal.mean(rules.downtime.level_hit_points)
    hp = round(rolled[0] + (depth - 1) * rolled[1])
    for one in draft.living:
        draft.edit(one, character_class=town.PARTY[one.name], level=depth, hp=hp, max_hp=hp)
        for name, character_class in town.FIRST_ARMS if depth == 1 else town.ALL_ARMS:
            if character_class == town.PARTY[one.name] and (armament := arms.armament_named(draft, name)):
                draft.edit(draft.one(Character, one.id), **arms.sheet_fields(armament))
    campaign.apply(draft.changes())
    return campaign


def bouts() -> list[Bout]:
    """Each creature of each depth's tables, in the number that its row gives."""
    campaign, found = _campaign(1), []
    for depth in DEPTHS:
        regions = campaign.get(Table, f"regions-{depth}")
        of_regions = [row.encounters for row in regions.rows] if regions else []
        names = campaign.rules.city.depths[depth - 1].encounters, *of_regions
        for table in (campaign.one(Table, name) for name in names if name):
            for row in table.rows:
                met = bestiary.read_row(campaign, meetings.monster_row(table, row.low))
                if met.is_a_creature and bestiary.creature_named(campaign, met.creature.name):
                    found.append(Bout(depth, met.creature.name, met.number))
    return list(dict.fromkeys(found))


def _fight_once(bout: Bout, seed: int) -> Outcome:
    draft, luck = Draft(_campaign(bout.depth)), Random(seed)
    draft.edit(draft.setup, seed=seed)

    def do(action: Action) -> None:
        RULES[type(action)](draft, action, Dice(draft))

    do(meetings.StartEncounter(name=bout.creature, number=bout.number))
    is_faster = meetings.current_encounter(draft).creatures[0].speed > escapes.party_speed(draft)
    while not fighting.is_decided(draft) and meetings.current_encounter(draft).round <= fighting.MOST_ROUNDS:
        do(initiative.NextGo())
        fighting.play_go(draft, do, luck)
    party, is_lost = draft.living, not initiative.fighters(draft)
    dies = is_lost or any(one.hp <= 0 and not fighting.pulls_through(draft, one, luck) for one in party)
    wounds = 1 - sum(max(0, one.hp) for one in party) / sum(one.max_hp for one in party)
    return Outcome(bout, not meetings.current_encounter(draft).standing, dies, wounds, is_faster)


def fight(bout: Bout, times: int = FIGHTS) -> Outcome:
    _, wins, deaths, wounds, is_faster = zip(*(_fight_once(bout, seed) for seed in range(times)), strict=True)
    return Outcome(bout, sum(wins) / times, sum(deaths) / times, mean(wounds), is_faster[0])


def _verdict(one: Outcome) -> str:
    if one.wins <= HOPELESS and one.is_faster:
        return "hopeless, and too fast to flee"
    return "harmless" if one.wounds < HARMLESS else ""


def _chances(outcomes: Sequence[Outcome]) -> list[str]:
    return [f"{mean(getattr(one, name) for one in outcomes):.0%}" for name in ("wins", "deaths", "wounds")]


def report(outcomes: Sequence[Outcome], *, in_full: bool) -> Iterator[str]:
    heads = "the party wins", "somebody dies", "hit points lost"
    by_depth = {depth: [one for one in outcomes if one.bout.depth == depth] for depth in DEPTHS}
    means = ((depth, len(some), *_chances(some)) for depth, some in by_depth.items() if some)
    yield from markdown(("depth", "creatures", *heads), means)
    ranked = sorted(outcomes, key=lambda one: (one.bout.depth, one.wounds))
    if listed := [(*one.bout, *_chances([one]), _verdict(one)) for one in ranked if in_full or _verdict(one)]:
        yield from markdown(("depth", "creature", "number", *heads, "outlier"), listed)
    else:
        yield "\nThere are no outliers."
