"""The referee's edits to a faction, its removal, and the preview of a month."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.journal import Topic
from referee_screen.model.reference import to_faction, to_hex, to_person
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim
from referee_screen.model.world import City, Faction, Hex, Region
from referee_screen.rules.core.links import as_today
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings.edits import EditPerson, NewPerson
from referee_screen.rules.factions import turns
from referee_screen.rules.factions.goal_edits import SetGoal, StartFactions, StepGoal
from referee_screen.rules.running import run_rule
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.world.levels import NewLevel
from referee_screen.rules.world.map_edits import PaintTerrain
from referee_screen.rules.world.territories import EditLand, NewLand, RemoveLand
from tests.support.game import state

CAVERN = Place(0, -1)


def called(game, words):
    return next(one for one in game.campaign.all(Faction) if words in one.name)


def edit(game, words, anyway=False, **changes):
    changes = {name: one.stored_fields() if hasattr(one, "stored_fields") else one for name, one in changes.items()}
    return called(game.do(EditLand(land=called(game, words).id, changes=changes, anyway=anyway)), words)


@pytest.fixture
def city(peopled_game):
    return peopled_game.do(StartFactions(level=1))


def test_a_levels_factions_are_set_going_once(city):
    at_work = turns.at_work(city.campaign)
    assert [one.level for one in at_work] == [1] * 4
    assert all(one.goal and one.leader for one in at_work)
    assert city.campaign.one(City).next_faction_turn == city.start + DAY
    with pytest.raises(Refusal, match="No faction is waiting"):
        city.do(StartFactions(level=1))


def test_an_edit_that_will_not_do_is_refused(city):
    lamps, rates = called(city, "Lamplighters"), called(city, "Rates")
    dead = city.do(NewPerson(name="Marley")).campaign.all(Person)[-1].id
    before = state(city.do(EditPerson(person=dead, changes={"dead": True})).engine)
    for changes, why in (
        ({"rival": lamps.id}, "Nobody is their own rival"),
        ({"rival": 99_999}, "not in the campaign"),
        ({"leader": 99_999}, "not in the campaign"),
        ({"leader": dead}, "Marley is dead"),
        ({"leader": rates.leader}, "already leads the Rates Office"),
        ({"seat": rates.seat}, "is the seat of the Rates Office"),
        ({"seat": to_hex(1, CENTRE)}, "A seat is a hex"),
        ({"seat": to_hex(7, CAVERN)}, "A seat is a hex"),
        ({"seat": to_person(dead)}, "A seat is a hex"),
        ({"level": 0}, "from 1 to 100"),
        ({"level": 2}, "take away their seat"),
        ({"members": ["Boojum"]}, "no creature called “Boojum”"),
        ({"assets": ["a", "b", "c"]}, "at most 2"),
        *(({name: None}, f"no {name} to set") for name in ("goal", "grievance", "contracts", "mentions")),
    ):
        with pytest.raises(Refusal, match=why):
            edit(city, "Lamplighters", **changes)
    assert state(city.engine) == before
    region = city.do(NewLand(sort="region", name="Wards")).campaign.all(Region)[-1]
    with pytest.raises(Refusal, match="no cell to set"):
        city.do(EditLand(land=region.id, changes={"cell": [1, 1]}))


def test_a_faction_of_the_referees_own_takes_turns_once_it_has_a_seat(peopled_game):
    game = peopled_game.do(
        PaintTerrain(level=1, places=(CAVERN,), terrain=Terrain.CAVERN),
        NewLand(sort="faction", name="The Moles"),
        NewPerson(name="Oda"),
    )
    oda = game.campaign.all(Person)[-1].id
    moles = edit(game, "Moles", seat=to_hex(1, CAVERN), leader=oda, members=["snuffers", "Snuffer"], about="[[Oda]]’s")
    assert (moles.level, moles.members) == (1, ("Snuffer",))
    assert game.campaign.hex(1, CAVERN).faction == game.campaign.one(Person, oda).faction == moles.id
    assert turns.at_work(game.campaign) == [moles]
    assert game.campaign.one(City).next_faction_turn == game.start + DAY
    game.do(EditPerson(person=oda, changes={"name": "Ida"}))
    assert as_today(game.campaign, moles.about, moles.mentions) == "Ida’s"
    game.do(SetGoal(faction=moles.id, aim=Aim.TAKE, title="Dig", steps=2), StepGoal(faction=moles.id, by=1))
    target = called(game, "Moles").goal.target.hex_key
    assert game.campaign.one(Hex, target).prepared.name == "Snuffer"
    game.do(NewLevel(extent=game.campaign.levels[0].extent))
    moles = edit(game, "Moles", anyway=True, level=2)
    assert (moles.seat, moles.goal, game.campaign.one(Hex, target).prepared) == (None, None, None)


def test_a_removed_faction_leaves_nothing_pointing_at_it(city):
    campaign, gone, rates = city.campaign, called(city, "Lamplighters").id, called(city, "Rates").id
    edit(city, "Lamplighters", assets=["a ferry"])
    edit(city, "Rates", rival=gone)
    city.do(SetGoal(faction=rates, aim=Aim.RUIN), SetGoal(faction=gone, aim=Aim.TAKE), StepGoal(faction=gone, by=1))

    def pointing_at_it():
        factions, hexes = campaign.all(Faction), campaign.hexes(1)
        found = {
            "rivals": [one for one in factions if one.rival == gone],
            "goals": [one for one in factions if one.goal and one.goal.against == gone],
            "words": [one for one in factions if one.goal and to_faction(gone) in (m.to for m in one.goal.mentions)],
            "people": [one for one in campaign.all(Person) if one.faction == gone],
            "land": [one for one in hexes if one.faction == gone],
            "gangs": [one for one in hexes if one.prepared and one.prepared.faction == gone],
            "news": [one for one in campaign.all(News) if one.faction == gone],
        }
        return {name: len(these) for name, these in found.items()}

    assert all(pointing_at_it().values()), pointing_at_it()
    city.do(RemoveLand(land=gone, anyway=True))
    assert not any(pointing_at_it().values()), pointing_at_it()
    assert called(city.do(turns.TakeFactionTurns(turns=1)), "Rates").goal


def test_a_job_against_a_removed_faction_is_withdrawn(city):
    with_job, gone = Draft(city.campaign), called(city, "Lamplighters").id
    job = with_job.put(Lead(id=with_job.new_id(), title="Cut their main", against=gone))
    draft = Draft(with_job)
    run_rule(draft, RemoveLand(land=gone, anyway=True), Dice(draft))
    assert draft.one(Lead, job.id).state is LeadState.WITHDRAWN


def test_a_grievance_goes_with_the_faction_that_gave_it(city):
    lamps, rates = called(city, "Lamplighters").id, called(city, "Rates").id
    edit(city, "Lamplighters", rival=rates)
    city.do(SetGoal(faction=lamps, aim=Aim.RUIN), StepGoal(faction=lamps, by=5))
    assert called(city, "Rates").grievance.by == lamps
    assert called(city.do(RemoveLand(land=lamps, anyway=True)), "Rates").grievance is None


def test_members_and_people_follow_a_creatures_new_name(city):
    city.do(PutCreature(creature=city.campaign.one(Creature, "Lamplighter").replace(name="Wick"), was="Lamplighter"))
    lamps = called(city, "Lamplighters")
    assert lamps.members == ("Wick", "Snuffer")
    assert city.campaign.one(Person, lamps.leader).creature == "Wick"


@pytest.mark.parametrize(("seed", "own_dice"), [(1, True), (2, False), (3, False)])
def test_what_happens_is_what_was_previewed(new_game, seed, own_dice):
    game = new_game(peopled=True, scripted=own_dice, seed=seed)
    for _ in range(3):  # the first month begins before any faction has a seat
        before, written = state(game.engine), len(game.journal)
        trial, reports = turns.preview(game.campaign)
        foreseen = [dict(trial.keyed(kind)) for kind in (Faction, News, Hex, Person)]
        assert state(game.engine) == before
        game.do(turns.TakeFactionTurns())
        assert [one.text for one in game.journal[written:] if one.topic is Topic.FACTION] == [
            one.text for one in reports
        ]
        assert [game.campaign.keyed(kind) for kind in (Faction, News, Hex, Person)] == foreseen
    assert game.campaign.all(News)
    assert (game.campaign.clock.now, game.asked) == (game.start, [])
