"""What the panels ask after every act is remembered. It must be what would be worked out afresh, for less work."""

import random
from contextlib import suppress

import pytest

from referee_screen.common.errors import Problem
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.invariants import faults
from referee_screen.model.party import Character, Light
from referee_screen.model.reference import Mention, to_character
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Structure
from referee_screen.rules.core.links import pieces
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.dealings.loose_ends import loose_ends
from referee_screen.rules.party import load, speeds
from referee_screen.rules.tables.stat_lines import has_hit_dice
from referee_screen.rules.travel import costs, pathfinding
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.travel.way_home import way_home
from tests.support.game import N, S
from tests.support.random_play import play_something

LENGTH = 5


def test_an_answer_is_worked_out_again_only_when_a_record_that_it_read_has_changed(full_game):
    worked_out = []

    @remembered(4)
    def summary(campaign, who):
        worked_out.append(who)
        one = campaign.get(Character, who)
        return one and one.name, len(campaign.keyed(Light)), len(campaign.borne_items)

    campaign, ilse = full_game.campaign, full_game.who("Ilse")
    name, lights, items = summary(campaign, ilse.id)
    draft = Draft(campaign)
    draft.edit(full_game.who("Odo"), name="Otto")
    assert (summary(draft, ilse.id), len(worked_out)) == ((name, lights, items), 1)
    draft.edit(ilse, name="Elsa")
    assert summary(draft, ilse.id) == ("Elsa", lights, items)
    draft.remove(campaign.all(Light)[0])
    assert summary(draft, ilse.id) == ("Elsa", lights - 1, items)
    draft.put(Item(id=draft.new_id(), name="Rope", place=to_character(ilse.id)))
    assert summary(draft, ilse.id) == ("Elsa", lights - 1, items + 1)
    assert summary(campaign, ilse.id) == ("Ilse", lights, items)
    assert summary(draft, 999)[0] is None
    draft.put(ilse.replace(id=999))
    assert summary(draft, 999)[0] == "Ilse"


def answers(campaign):
    shares = [(one.character, one.own, one.pooled) for one in load.load_of(campaign).bearers.values()]
    return way_home(campaign), loose_ends(campaign), speeds.points_a_day(campaign), shares, campaign.present


def afresh(records):
    """A campaign of copies, of which nothing can have been remembered."""
    load._latest.clear()
    return Campaign(one if type(one) in (Table, Creature) else one.model_copy() for one in records)


def test_after_random_play_and_undo_the_answers_are_those_worked_out_afresh(new_game):
    game, rng, seen = new_game(peopled=True, scripted=False), random.Random(3), []
    for _ in range(60):
        with suppress(Problem):
            play_something(game.engine, rng)
        seen.append((game.campaign.records(), answers(game.campaign)))
    assert any(ends for _, (_, ends, *_) in seen) and any(home.route and home.route.legs for _, (home, *_) in seen)
    for records, given in seen:
        assert answers(afresh(records)) == given


@pytest.fixture
def corridor(full_game):
    """The party at the far end of a line of hexes that it has seen, but not explored."""
    draft, sides = Draft(full_game.campaign), [Side.WALL] * 6
    sides[N] = sides[S] = Side.OPEN
    for step in range(1, LENGTH + 1):
        draft.put(Hex(level=1, place=Place(0, -step), terrain=Terrain.PASSAGES, sides=sides, known=Known.SEEN))
    draft.edit(draft.party, place=Place(0, -LENGTH), exit_is_free=False)
    return draft


def test_the_way_home_follows_the_dark_the_leader_the_rules_and_the_map(corridor):
    def minutes():
        return route.price.minutes if (route := pathfinding.route_home(corridor)) else None

    middle, scout = corridor.hex(1, Place(0, -2)), corridor.living[-1]
    ground = costs.ground_of(corridor, middle)
    explore, cross = ground.explore.minutes, ground.cross.minutes
    assert explore > cross and minutes() == LENGTH * explore
    corridor.edit(middle, scouts=[scout.id])
    assert minutes() == LENGTH * explore
    corridor.edit(corridor.party, leader=scout.id)
    assert minutes() == (LENGTH - 1) * explore + cross
    for light in corridor.all(Light):
        corridor.edit(light, lit=False)
    assert minutes() == (LENGTH - 1) * explore * corridor.rules.privation.dark_hours + cross
    travel = corridor.rules.travel.replace(grounds=[], other_ground=ground.replace(explore=ground.cross))
    corridor.edit(corridor.rules, travel=travel)
    assert minutes() == (LENGTH - 1) * cross * corridor.rules.privation.dark_hours + cross
    corridor.edit(corridor.hex(1, Place(0, -3)), sides=[Side.WALL] * 6)
    assert minutes() is None


def test_a_second_search_prices_only_the_partys_hex_and_those_that_have_changed(corridor, monkeypatch):
    assert pathfinding.route_home(corridor).legs[-1].to == (1, CENTRE)
    priced, price_of = [], costs.price_of
    monkeypatch.setattr(costs, "price_of", lambda campaign, hex_: priced.append(hex_.place) or price_of(campaign, hex_))
    corridor.edit(corridor.hex(1, Place(0, -2)), known=Known.EXPLORED)
    assert len(pathfinding.route_to(corridor, 1, Place(0, -1)).legs) == LENGTH - 1
    assert priced == [Place(0, -LENGTH), Place(0, -2)]


def test_a_turn_and_a_move_look_through_none_of_the_large_kinds(peopled_game, monkeypatch):
    game, asked, keyed = peopled_game.go(N), set(), Campaign.keyed
    monkeypatch.setattr(Campaign, "keyed", lambda campaign, kind: asked.add(kind) or keyed(campaign, kind))
    answers(game.do(TakeTurns(), Move(direction=S, anyway=True)).campaign)
    assert game.campaign.party.place == CENTRE
    assert Character in asked and not asked & {Hex, Structure, Lead, Person, Item, Table}


def test_an_act_that_loses_or_names_a_missing_table_is_still_a_fault(game):
    campaign = game.campaign
    level, creature = campaign.levels[0], next(iter(campaign.keyed(Creature).values()))
    for change, table in (
        (Change(campaign.one(Table, level.encounters), None), level.encounters),
        (Change(level, level.replace(encounters="nowhere")), "nowhere"),
        (Change(creature, creature.replace(taint="nowhere")), "nowhere"),
    ):
        draft = Draft(campaign)
        draft.apply([change])
        assert list(faults(draft, [change])) == [f"the table “{table}” is missing"]


def test_of_names_that_overlap_the_first_and_longest_whole_one_is_the_link(game):
    odo, ilse = to_character(game.id("Odo")), to_character(game.id("Ilse"))
    mentions = [Mention(words="Old", to=ilse), Mention(words="Old Tom", to=odo), Mention(words="Tom Cat", to=ilse)]
    found = pieces(game.campaign, "Older Old_ Old Tom Cat, [[Old]], Old", mentions)
    assert [(one.words, one.to) for one in found] == [
        *(("Older Old_ ", None), ("Odo", odo), (" Cat, ", None)),
        *(("Old", None), (", ", None), ("Ilse", ilse)),
    ]


@pytest.mark.parametrize(
    "text",
    ["Rat: HD 1", "Rat: **Hit&nbsp;Dice** 2", "Rat: 3 hp, 1 Armor", "Rat: AC 12, LV 1", "Rat: hit-points 4, ML 6"],
)
def test_a_row_has_hit_dice_however_their_label_is_written(text):
    assert has_hit_dice(text)
