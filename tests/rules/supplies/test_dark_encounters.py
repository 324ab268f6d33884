"""What the dark does to an escape, and to being surprised by foes that a scout has seen."""

import pytest

from referee_screen.model.activity import Task
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.party import Light
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights import escapes
from referee_screen.rules.indoors.tasks import AssignTask
from referee_screen.rules.supplies.light import SetLit
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.travel.flight import Flee
from referee_screen.rules.travel.scouts import Scout
from referee_screen.rules.world.map_edits import EditHexes
from tests.support.game import N
from tests.support.story import end_encounters, quiet_city


@pytest.fixture
def game(new_game):
    """A party that is just as fast as goblins."""
    goblin = Creature(name="Goblin", plural="Goblins", hit_points="6", speed=30)
    return new_game("A", "B", full=True).edit_all(speed=30).do(PutCreature(creature=goblin))


def douse(game):
    return game.do(*(SetLit(light=one.id, lit=False) for one in game.campaign.all(Light)))


def meet_goblins(game):
    return game.dice("Reaction", 2).do(StartEncounter(name="Goblin", number="2"))


@pytest.mark.parametrize(
    ("dark", "roll", "gets_away"), [(False, 3, False), (False, 4, True), (True, 4, False), (True, 5, True)]
)
def test_at_equal_speeds_an_escape_needs_a_4_and_in_the_dark_a_5(game, dark, roll, gets_away):
    meet_goblins(douse(game) if dark else game).die_off().dice("Escape", roll).do(Flee())
    assert (game.campaign.encounter is None) == gets_away


def test_an_unlit_camp_counts_as_dark_once_nobody_is_on_watch(game):
    def needs():
        return escapes.party_odds(game.campaign, game.campaign.encounter).needs

    meet_goblins(game.go(N).hazards(1).do(MakeCamp()))
    game.do(AssignTask(who=game.id("A"), task=Task(name="Dig")))
    assert needs() == 4
    game.do(AssignTask(who=game.id("B"), task=Task(name="Dig")))
    assert needs() == 5


def test_what_a_scout_has_seen_cannot_surprise_the_party_even_in_the_dark(new_game):
    game = quiet_city(new_game).track(light="abstract").rule("exploring", maze_loses_under=0)
    game.do(PutParty(level=1, place=(0, -1)), PutParty(level=1, place=(0, 0)))
    game.do(EditHexes(level=1, places=[(0, -1)], changes={"prepared": {"name": "Mill spider", "count": 2}}))
    douse(game.do(Scout(who=game.id("Odo"), direction=N, anyway=True)))
    seen = game.go(N).campaign.encounter.parts[Aspect.THEY_SURPRISE]
    assert (seen.holds, seen.why) == (False, "a scout has seen them")
    end_encounters(game)
    others = game.do(StartEncounter(name="Mill spider")).campaign.encounter.parts[Aspect.THEY_SURPRISE]
    assert (others.holds, others.why) == (True, "the party is in the dark")
