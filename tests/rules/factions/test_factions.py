import pytest

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import day_of
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Side
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.journal import Topic
from referee_screen.model.reference import to_hex
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex, Structure
from referee_screen.players.projection import player_view
from referee_screen.rules.dealings import edits
from referee_screen.rules.encounters import meetings
from referee_screen.rules.factions import contracts, goal_edits, news, turns
from referee_screen.rules.factions.reports import faction_reports
from referee_screen.rules.fights import combat, initiative
from referee_screen.rules.indoors import rooms
from referee_screen.rules.referee.rulings import ChooseOwnDice, SetSupply
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.town import days, town
from referee_screen.rules.travel import pathfinding
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world import level_generation, reach, sides
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.game import DAY, N
from tests.support.story import end_encounters, faction, go_to, now, only_faction, quiet_city, slay
from tests.support.walled_off import blocked_while_in_town


@pytest.fixture
def city(new_game):
    return only_faction(quiet_city(new_game), "Rates").do(Wait(minutes=10))


def reports(game):
    return [entry for entry in game.journal if entry.title.startswith("The factions")]


def test_fac1_rolls_of_2_3_and_5_with_one_asset_give_0_1_and_2_steps_and_the_hex_changes_hands(city):
    rates = faction(city, "Rates")
    city.do(goal_edits.SetGoal(faction=rates.id, aim=Aim.TAKE, title="Take the market", steps=3))
    target = now(city, rates).goal.target.hex_key
    city.do(town.GoToTown(), ChooseOwnDice(kinds=(RollKind.FACTIONS,))).dice("Rates Office", 2, 3, 5)
    assert [now(city.do(days.PassDays(days=7)), rates).goal.done for _ in range(2)] == [0, 1]
    hex_ = city.campaign.one(Hex, target)
    assert (hex_.faction, hex_.prepared.faction, len(rates.assets)) == (None, rates.id, 1)
    hex_ = now(city.do(days.PassDays(days=7)), hex_)
    assert (hex_.faction, hex_.prepared) == (rates.id, None)
    assert now(city, rates).goal.title != "Take the market" and "Next: " in reports(city)[-1].text
    assert [one.text.splitlines()[0] for one in reports(city)] == [
        "None of them gets anywhere.",
        "The Rates Office, to take the market, 1 of 3:",
        "The Rates Office, done:",
    ]
    idle, (step,), (last,) = map(faction_reports, reports(city))
    assert (idle, step[:3]) == ([], ("The Rates Office", "1 of 3", "take the market"))
    assert reports(city)[-1].text == f"The Rates Office, done:\n{last.news} {last.goal}."
    assert last.state == "done" and last.goal.startswith("Next: ")
    assert "Rates Office" not in city.player_text


def test_fac2_passing_21_days_at_once_leaves_the_same_city_as_one_at_a_time(new_game):
    def city_after(stays):
        game = quiet_city(new_game, seed=5).do(Wait(minutes=10), town.GoToTown())
        game.do(*(days.PassDays(days=stay) for stay in stays))
        return [dict(game.campaign.keyed(kind)) for kind in (Hex, Structure, Faction, Person, News, Item)]

    at_once = city_after([21])
    assert city_after([1] * 21) == at_once and len(at_once[4]) >= 5


def test_a_stay_that_faction_turns_cut_into_parts_is_reported_once(city):
    city.rule("downtime", upkeep=5).do(town.GoToTown(), days.PassDays(days=16))
    assert [
        (one.title, one.text) for one in city.journal if one.title.endswith("in town") and one.weight != "quiet"
    ] == [("16 days in town", "Upkeep: 320 sp.")]


def kill_two(game, *, of):
    game.do(meetings.StartEncounter(name="Rate collector", number=str(of)))
    slay(game, *game.campaign.encounter.foes[:2]).through(combat.EndEncounter(anyway=True))
    return faction(game, "Rates").attitude


def test_fac3_killing_members_costs_attitude_only_on_their_land_or_if_somebody_gets_away(city):
    assert kill_two(city, of=2) == 0
    assert kill_two(go_to(city, faction(city, "Rates").seat), of=2) == -1
    city.do(meetings.StartEncounter(name="Rate collector"))
    assert city.campaign.encounter.parts[Aspect.REACTION].why == "-1 for The Rates Office"
    go_to(city, to_hex(1, CENTRE))
    assert [kill_two(city, of=3) for _ in range(3)] == [-2, -3, -3]


def test_those_who_lived_through_a_fight_remember_it(city):
    city.do(EditHexes(level=1, places=[CENTRE], changes={"prepared": {"name": "Mill spider", "count": 2}}))
    city.do(meetings.MeetWaiting(), initiative.NextGo()).through(combat.EndEncounter(how="the party surrenders"))
    assert city.do(meetings.MeetWaiting()).campaign.encounter.parts[Aspect.REACTION].why == "-2 for the last fight"


def test_fac4_a_way_blocked_out_of_sight_is_still_offered_and_the_route_stops_at_it(city):
    before, start, side = blocked_while_in_town(city)
    campaign, beyond = city.campaign, start.place.beyond(side)
    assert now(city, start).sides[side] is Side.BLOCKED and player_view(campaign) == before
    city.do(town.GoDown(anyway=True))
    assert [leg.to[1] for leg in pathfinding.route_to(campaign, 1, beyond).legs] == [start.place, beyond]
    city.do(pathfinding.TravelTo(level=1, place=beyond))
    assert (campaign.party.place, campaign.agenda.activity, campaign.agenda.bound_for) == (start.place, None, None)
    assert f"The route to {beyond.label} stops here" in city.titles and "is now blocked" in city.player_text
    assert player_view(campaign).scene.hexes[beyond].sides[side.opposite] is Side.BLOCKED


def test_news_of_a_blocked_way_puts_it_on_the_players_map(city):
    _, start, side = blocked_while_in_town(city)
    latest = news.untold(city.campaign)[0]
    assert latest.is_ending and latest.text not in city.player_text
    city.do(news.TellNews(news=(latest.id,)))
    assert latest.text in city.player_text and latest.id not in [one.id for one in news.untold(city.campaign)]
    assert player_view(city.campaign).scene.hexes[start.place].sides[side] is Side.BLOCKED


@pytest.mark.parametrize("seed", range(3))
def test_fac5_a_year_changes_nothing_locked_or_keyed_by_hand_and_cuts_nothing_off(new_game, seed):
    game = quiet_city(new_game, seed=seed).do(level_generation.RollAhead(level=1), Wait(minutes=10))
    campaign, hexes = game.campaign, sorted(game.campaign.hexes(1), key=lambda one: one.place)
    game.do(EditHexes(level=1, places=[one.place for one in hexes[::4]], changes={"locked": True}))
    for hex_ in (one for one in hexes[1::4] if one.sites):
        game.do(
            structure_edits.EditStructure(
                level=1, place=hex_.place, site=hex_.sites[0].number, changes={"by_hand": True}
            )
        )

    def kept():
        by_hand = [one for one in campaign.keyed(Structure).values() if one.by_hand]
        return [one for one in campaign.hexes(1) if one.locked], by_hand

    def walkable():
        found = [CENTRE]
        for place in found:
            found += [one for side in campaign.hex(1, place).exits if (one := place.beyond(side)) not in found]
        return set(found)

    before, could_reach = kept(), walkable()
    game.do(turns.TakeFactionTurns(turns=52))
    assert kept() == before and walkable() >= could_reach
    assert sum(one.is_ending for one in campaign.all(News)) >= 30
    assert all(len(set(one.past_goals)) == 6 for one in turns.at_work(campaign))


def test_a_turn_waits_for_the_end_of_a_fight_and_any_line_can_be_overruled(new_game):
    game = quiet_city(new_game).do(Wait(minutes=10)).through(Wait(minutes=7 * DAY - 20))
    game.do(meetings.StartEncounter(name="Mill spider"), initiative.NextGo())
    assert reports(game) == [] and turns.FACTION_TURNS.minutes_until_due(game.campaign, None) is None
    end_encounters(game)  # a fight takes a turn, at the end of which the week is up
    (report,) = reports(game)
    roll = max(report.rolls, key=lambda one: one.total)
    mover = faction(game, roll.slot.label)
    assert len(report.rolls) == 4 and report.topic is Topic.FACTION and game.campaign.agenda.activity is None
    game.engine.overrule(report, roll, 1)
    assert len(reports(game)[0].text.splitlines()) == len(report.text.splitlines()) - 2
    assert now(game, mover).goal.done == 0 and all(one.faction != mover.id for one in game.campaign.all(News))


def test_a_faction_that_loses_a_hex_answers_and_one_that_loses_its_leader_finds_another(new_game):
    game = quiet_city(new_game).do(Wait(minutes=10))
    rates, lamps = faction(game, "Rates"), faction(game, "Lamplighters")
    game.do(goal_edits.SetGoal(faction=lamps.id, aim=Aim.TAKE))
    target = now(game, lamps).goal.target
    game.do(
        goal_edits.StepGoal(faction=lamps.id, by=5), goal_edits.SetGoal(faction=rates.id, aim=Aim.TAKE, target=target)
    )
    game.do(goal_edits.StepGoal(faction=rates.id, by=5), goal_edits.RerollGoal(faction=lamps.id))
    answer = now(game, lamps).goal
    assert (answer.aim, answer.target, now(game, lamps).rival) == (Aim.TAKE, target, rates.id)
    assert answer.why.startswith("It is their answer to the Rates Office, who took ")
    game.do(edits.EditPerson(person=rates.leader, changes={"dead": True}), turns.TakeFactionTurns(turns=1))
    heir = game.campaign.one(Person, now(game, rates).leader)
    assert f"{heir.name} took over the Rates Office." in reports(game)[-1].text


def test_a_faction_clears_a_blockage_for_its_price_in_some_days_unless_it_dislikes_the_party(city):
    rates = faction(city, "Rates")
    hire = contracts.HireFaction(faction=rates.id, level=1, place=CENTRE, direction=N)
    city.do(
        sides.SetSide(level=1, place=CENTRE, direction=N, side=Side.BLOCKED), SetSupply(supply="purse", value=2_500)
    )
    city.rule("factions", clearing_days="3").do(hire)
    assert city.campaign.party.purse == 2_500 - rates.price
    assert city.through(Wait(minutes=3 * DAY - 1)).campaign.here.sides[N] is Side.BLOCKED
    assert city.through(Wait(minutes=1)).campaign.here.sides[N] is Side.OPEN
    kill_two(city, of=3)
    city.do(sides.SetSide(level=1, place=CENTRE, direction=N, side=Side.BLOCKED))
    with pytest.raises(Refusal, match="will not work for the party"):
        city.do(hire)


def test_a_cleared_structure_left_for_a_week_may_have_new_occupants(city):
    here = {"level": 1, "place": CENTRE}
    city.rule("factions", reoccupied_in_six=6).rule("structures", stocking=["empty"])
    city.do(structure_edits.AddSite(**here, kind="home"))

    def occupied_after(minutes):
        city.through(Wait(minutes=minutes)).do(rooms.EnterSite(site=1, anyway=True))
        found = any(entry.title.endswith("has new occupants") for entry in city.journal)
        go_to(city, to_hex(1, CENTRE))
        return found

    assert [occupied_after(one) for one in (10, 6 * DAY, 7 * DAY)] == [False, False, True]
    assert day_of(city.campaign.clock.now) == 14


def test_a_side_has_a_detour_only_if_open_ways_lead_round_it(city):
    campaign = city.do(level_generation.RollAhead(level=1)).campaign
    hex_ = campaign.hex(1, Place(0, -1))
    city.do(*(sides.SetSide(level=1, place=hex_.place, direction=side, side=Side.WALL) for side in (0, 1, 2, 4, 5)))
    assert not reach.has_detour(campaign, campaign.here, N)
    city.do(sides.SetSide(level=1, place=hex_.place, direction=2, side=Side.OPEN))
    assert reach.has_detour(campaign, campaign.here, N)
