from contextlib import closing

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.demo import demo_path
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.clock import Timer
from referee_screen.model.rolls import RollKind, RollSource
from referee_screen.model.world import Note
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.party.characters import EditCharacter, RemoveCharacter
from referee_screen.rules.party.scores import RollCheck
from referee_screen.rules.referee.house_rules import ChangeRule
from referee_screen.rules.referee.rulings import ChooseOwnDice, RenameCampaign, RollDice, SetClock, SetSupply
from referee_screen.rules.supplies.light import lit_lights
from referee_screen.rules.travel import arrival, departure
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from tests.support.game import CAVERN, HOUR, MAZE, PUSH_ON, REST, N, plain_records, state
from tests.support.prepared import prepared_file

TERRAIN = ["cavern", "neighborhood", "passages", "maze", "special", "unique"]


@pytest.fixture
def path(tmp_path):
    return prepared_file(tmp_path / "a.delve", plain_records, "Test", ["Brakka", "Ilse"], seed=1)


@pytest.fixture
def engine(path):
    """With nobody to answer for it, as in the window."""
    with closing(Engine.open(path)) as engine:
        yield engine


def test_one_undo_takes_back_a_whole_journey_and_redo_brings_it_again(game):
    before = state(game.go(N).engine)
    after = state(game.hazards(2, 6).dice("weary", REST).go(N).engine)
    assert game.engine.undo_name == "move to 5048"
    game.engine.undo()
    assert (state(game.engine), game.engine.redo_name) == (before, "move to 5048")
    game.engine.redo()
    assert state(game.engine) == after


def test_undoing_and_repeating_rolls_the_same(engine):
    engine.do(Wait(minutes=5 * HOUR))
    first = state(engine)
    engine.undo()
    engine.do(Wait(minutes=5 * HOUR))
    assert (state(engine), engine.redo_name) == (first, "")


def test_an_act_that_changes_nothing_is_not_history(engine):
    engine.do(SetSupply(supply="lumens", value=24))
    with pytest.raises(Refusal, match="nothing to undo"):
        engine.undo()


def test_history_survives_a_restart(path):
    with closing(Engine.open(path)) as engine:
        start = state(engine)
        engine.do(departure.Move(direction=N))
        engine.do(TakeTurns())
        end = state(engine)
        engine.undo()
    with closing(Engine.open(path)) as engine:
        assert (engine.undo_name, engine.redo_name) == ("move to 5049", "next turn")
        engine.redo()
        assert state(engine) == end
        engine.undo()
        engine.undo()
        assert state(engine) == start


def test_a_question_survives_a_restart_and_its_answers_undo_with_the_act(path):
    with closing(Engine.open(path)) as engine:
        engine.do(ChooseOwnDice(kinds=(RollKind.MAP,)))
        before = state(engine)
        engine.do(departure.Move(direction=N))
        engine.answer(MAZE)
    with closing(Engine.open(path)) as engine:
        assert (engine.campaign.question.slot.label, engine.campaign.party.place) == ("Exits of 5049", CENTRE)
        engine.answer(2)
        engine.answer(None)
        engine.answer(4)
        here = engine.campaign.here
        assert (here.terrain, sum(side.is_opening for side in here.sides)) == (Terrain.MAZE, 3)
        assert [roll.how for roll in engine.store.entries()[0].rolls if roll.kind is RollKind.MAP] == [
            RollSource.TYPED,
            RollSource.TYPED,
            RollSource.ROLLED,
            RollSource.TYPED,
        ]
        engine.undo()
        assert state(engine) == before


def test_an_edit_made_while_a_question_waits_is_kept(engine):
    brakka = engine.campaign.living[0].id
    engine.do(RollHazard(face=2))
    engine.do(EditCharacter(who=brakka, field="exhaustion", value=3))
    engine.answer(PUSH_ON)
    assert [one.exhaustion for one in engine.campaign.living] == [4, 1]
    engine.undo()
    assert ([one.exhaustion for one in engine.campaign.living], bool(engine.campaign.question)) == ([3, 0], True)


def test_time_waits_for_the_answer_and_a_wrong_one_is_refused(engine):
    engine.do(ChooseOwnDice(kinds=(RollKind.HAZARD, RollKind.CHECKS)))
    engine.do(TakeTurns(turns=2))
    before = state(engine)
    for wrong in (TakeTurns(), RollCheck(who=engine.campaign.living[0].id, score="Luck")):
        with pytest.raises(Refusal, match="waiting in Now"):
            engine.do(wrong)
    with pytest.raises(Refusal, match="d6 cannot come to 9"):
        engine.answer(9)
    assert state(engine) == before


def test_a_question_that_no_longer_makes_sense_is_dropped(engine):
    ilse = engine.campaign.living[1].id
    engine.do(ChooseOwnDice(kinds=(RollKind.CHECKS,)))
    engine.do(RollCheck(who=ilse, score="Luck"))
    engine.do(RemoveCharacter(who=ilse))
    assert (engine.campaign.question, engine.store.entries()[0].title) == (None, "Dropped: Ilse’s Luck check")


def test_overruling_a_roll_plays_the_act_again_from_there(game):
    game.go(N).hazards(1).go(N)
    stopped = state(game.engine)
    game.engine.overrule(*game.roll("Hazard die"), 3)
    assert (game.elapsed, game.campaign.party.place) == (2 * HOUR, Place(0, -2))
    titles = [entry.title for entry in game.journal]
    assert "Hazard die: the 1 is overruled with 3" in titles
    assert not any("encounter" in title for title in titles)
    game.engine.undo()
    assert state(game.engine) == stopped


def test_one_overruling_keeps_another(new_game):
    game = new_game(scripted=False).rule("city", terrain=["cavern"]).go(N).rule("city", terrain=TERRAIN)
    game.rule("hazard", faces=[{"name": "nothing"}] * 6)
    game.do(departure.Move(direction=N, anyway=True))
    game.engine.overrule(*game.roll("Terrain"), CAVERN)
    game.engine.overrule(*game.roll("Terrain"), MAZE)
    entry, roll = game.roll("Hazard die")
    game.engine.overrule(entry, roll, roll.total % 6 + 1)
    assert (game.campaign.here.terrain, game.campaign.hazard.face) == (Terrain.MAZE, roll.total % 6 + 1)


def test_a_roll_behind_a_waiting_question_can_be_overruled(engine):
    engine.do(ChooseOwnDice(kinds=(RollKind.HAZARD,)))
    engine.do(TakeTurns(turns=2))
    engine.answer(2)
    entry = engine.store.entries()[0]
    engine.overrule(entry, entry.rolls[0], 3)
    assert (engine.campaign.question, engine.campaign.party.lumens, engine.campaign.agenda.activity) == (None, 23, None)


def test_rolling_again_differs_each_time_but_not_when_undone_and_repeated(new_game):
    game = new_game(scripted=False).do(RollDice(notation="d10000"))
    totals = []
    for _ in range(3):
        game.engine.overrule(*game.roll("referee"), None)
        totals.append(game.roll("referee")[1].total)
    assert len(set(totals)) == 3
    game.engine.undo()
    game.engine.overrule(*game.roll("referee"), None)
    assert (game.roll("referee")[1].total, game.roll("referee")[1].how) == (totals[-1], RollSource.AGAIN)


def test_only_the_latest_act_can_be_overruled(game):
    game.do(RollHazard(face=3), SetSupply(supply="purse", value=1))
    with pytest.raises(Refusal, match="Undo back"):
        game.engine.overrule(*game.roll("Hazard die"), 5)
    game.engine.undo()
    game.engine.overrule(*game.roll("Hazard die"), 5)
    assert game.lumens == 24


def test_a_bug_late_in_an_act_leaves_the_campaign_as_it_was(game, monkeypatch):
    before = state(game.go(N).engine)
    monkeypatch.setattr(arrival, "enter", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.go(N)
    assert (state(game.engine), game.engine.undo_name) == (before, "move to 5049")


def test_undo_never_takes_back_a_note(game):
    game.go(N).engine.write_note(Note(level=1, place=Place(0, -1), text="The mayor lies."))
    game.engine.undo()
    assert game.engine.store.load().one(Note, (1, Place(0, -1), 0, 0)).text == "The mayor lies."
    assert game.engine.redo_name == "move to 5049"


def test_the_demo_is_real_play_that_shows_a_bit_of_everything_and_keeps_changes():
    with closing(Engine.open(demo_path())) as engine:
        campaign, here, hexes = engine.campaign, engine.campaign.here, engine.campaign.hexes(1)
        titles = " ".join(entry.title for entry in engine.store.entries(most=999))
        assert [one.hp > 0 for one in campaign.living] == [True] * 4
        assert 12 <= sum(hex_.known is not Known.ROLLED for hex_ in hexes) < 30
        assert any(hex_.terrain is Terrain.MAZE and hex_.known is Known.EXPLORED for hex_ in hexes)
        assert any(site.entered for hex_ in hexes for site in hex_.sites)
        assert ("The fight with" in titles, "Odo cooks" in titles, len(campaign.all(Timer))) == (True, True, 2)
        assert (len(here.known_exits) >= 3, bool(lit_lights(campaign))) == (True, True)
        assert (campaign.question, campaign.encounter, campaign.agenda.activity) == (None, None, None)
        assert engine.undo_name == "end game session 2"
        engine.do(SetSupply(supply="purse", value=7))
    with closing(Engine.open(demo_path())) as engine:
        assert engine.campaign.party.purse == 7


def test_overruling_keeps_the_dice_typed_for_a_step_that_is_waiting(engine):
    engine.do(departure.Move(direction=N))
    engine.do(ChangeRule(section="hazard", option="faces", value=[{"name": "nothing"}] * 6))
    engine.do(ChooseOwnDice(kinds=(RollKind.MAP,)))
    engine.do(departure.Move(direction=N, anyway=True))
    engine.answer(MAZE)
    entry = engine.store.entries()[0]
    engine.overrule(entry, entry.rolls[0], entry.rolls[0].total % 6 + 1)
    assert engine.campaign.question.slot.label == "Exits of 5048"


def test_an_answer_is_not_used_again_when_the_clock_is_set_back(engine):
    engine.do(ChooseOwnDice(kinds=(RollKind.HAZARD,)))
    engine.do(TakeTurns(turns=8))
    for _ in range(2):
        minute = engine.campaign.clock.now
        engine.answer(3)
        engine.do(SetClock(minute=minute))
    assert (engine.campaign.party.lumens, bool(engine.campaign.question)) == (22, True)
    engine.answer(5)
    assert engine.undo_name == "go on with 8 turns"


def test_overruling_a_roll_keeps_what_was_added_to_its_act(new_game):
    game = new_game(scripted=False).do(RollDice(notation="1d6"))
    engine = game.engine
    with engine.joining(engine.latest_act):
        game.do(RenameCampaign(name="The Lender"))
    entry = next(entry for entry in game.journal if entry.rolls and entry.rolls[0].slot.dice in ("d6", "1d6"))
    engine.overrule(entry, entry.rolls[0], total := entry.rolls[0].total % 6 + 1)
    assert (game.campaign.setup.name, game.roll(entry.rolls[0].slot.label)[1].total) == ("The Lender", total)
