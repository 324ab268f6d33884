"""Actions, rolls and acts are known by ids. Their wording, and the names in the code, are free to change."""

import json
import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

from referee_screen import rules
from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.model.encounters.hazard import HazardResult
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import ACTION_IDS, Action, rule
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.party.group_actions import ApplyToGroup, Deed
from referee_screen.rules.referee.rulings import ChooseOwnDice, RollDice
from referee_screen.rules.time.camp import MakeCamp
from tests.support.game import state


def with_real_dice(game, *kinds):
    """An engine that leaves each of these rolls waiting, as the window's does."""
    engine = Engine(game.engine.store)
    engine.do(ChooseOwnDice(kinds=kinds))
    return engine


def test_an_action_is_stored_under_its_id_and_no_two_share_one():
    assert json.loads(MakeCamp().to_json()) == {"do": "make-camp"}

    class Nap(Action):
        pass

    def nap(draft, action: Nap, dice):
        pass

    with pytest.raises(ValueError, match="already has a rule"):
        rule("make-camp")(nap)


def test_the_registry_alone_brings_in_every_rule():
    for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        import_module(module.name)
    code = "import referee_screen.rules.registry, referee_screen.rules.core.action as a; print(*a.ACTION_IDS.values())"
    registered = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(registered.split()) == set(ACTION_IDS.values())


def test_an_action_that_cannot_be_read_only_stops_its_rolls_from_being_overruled(new_game, monkeypatch):
    game = new_game(scripted=False)
    engine, before = game.engine, state(game.engine)
    entry, after = game.do(RollDice(notation="d6")).last, state(engine)
    assert engine.can_overrule(entry)
    monkeypatch.delitem(ACTION_IDS, RollDice)
    assert not engine.can_overrule(entry)
    with pytest.raises(Refusal, match="cannot be played again"):
        engine.overrule(entry, entry.rolls[0], 1)
    engine.undo()
    assert state(engine) == before
    engine.redo()
    assert state(engine) == after


@pytest.mark.parametrize("new_name", ["Brakka the Bold", "Ilse"])
def test_a_typed_roll_stays_with_its_character_through_a_change_of_name(new_game, new_name):
    game = new_game("Brakka", "Ilse", scripted=False)
    engine, brakka, ilse = with_real_dice(game, RollKind.CHECKS), game.id("Brakka"), game.id("Ilse")
    engine.do(ApplyToGroup(who=(brakka, ilse), deed=Deed.SAVE))
    engine.answer(20)
    engine.do(EditCharacter(who=brakka, field="name", value=new_name))
    engine.answer(1)
    rolls = [(roll.slot.id, roll.total) for entry in engine.entries()[::-1] for roll in entry.rolls]
    assert (engine.campaign.question, rolls[-2:]) == (None, [(f"save/{brakka}", 20), (f"save/{ilse}", 1)])


def test_an_answer_does_not_join_a_later_act_of_the_same_name(new_game):
    game = new_game("Brakka", scripted=False)
    engine, brakka = with_real_dice(game, RollKind.LOOSE), game.id("Brakka")
    engine.do(ApplyToGroup(who=(brakka,), deed=Deed.XP, amount="d6"))
    engine.do(ApplyToGroup(who=(brakka,), deed=Deed.XP, amount=50))
    assert engine.acts[-1].name == engine.acts[-2].name
    engine.answer(4)
    engine.undo()
    assert [one.xp for one in engine.campaign.living] == [50]


def test_a_face_may_have_any_name(game):
    faces = [{"name": "repeat, ignored", "note": "Drums."}, {"name": "quiet", "note": "Hush."}]
    game.rule("hazard", ignore_repeats=True, faces=faces)
    results = [game.do(RollHazard(face=face)).campaign.hazard.result for face in (1, 1, 1, 2)]
    assert results == [HazardResult.APPLIED, HazardResult.REPEAT, HazardResult.APPLIED, HazardResult.APPLIED]
