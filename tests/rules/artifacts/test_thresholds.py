"""Both edges of each step in the tables of artifacts: results, limits and assistants."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.artifacts.studying import StudyArtifact, why_cannot_study
from referee_screen.rules.artifacts.tinkering import PutArtifact


@pytest.fixture
def game(new_game):
    game = new_game("A", "B", "C", "D").edit_all(max_hp=30, hp=30)
    for name in "ABCD":
        game.scores(name, Intelligence=12, Luck=10)
    return game


def attempt(game, assistants="", **fields):
    """Finds an artifact, and returns A's attempt to study it."""
    fields = {"name": "Sunlance", "vague_name": "A rod", "tech_level": 4, "complexity": 0} | fields
    game.do(PutArtifact(artifact=Artifact(id=1, **fields), is_new=True))
    return StudyArtifact(
        artifact=game.campaign.all(Artifact)[-1].id, who=game.id("A"), assistants=[game.id(one) for one in assistants]
    )


def test_each_result_begins_and_ends_at_its_totals(game):
    steps = {
        (1, 1): ("destroyed", 10),
        (2, 3): ("needs major repair", 10),
        (4, 6): ("needs minor repair", 10),
        (7, 11): ("unharmed but inert", 10),
        (12, 13): ("works once", 12),
        (14, 16): ("works a few times", 14),
        (17, 19): ("works for a while", 16),
        (20, 26): ("understood", 20),
        (27, 33): ("well understood", 24),
        (34, 35): ("all but mastered", 30),
        (36, 36): ("mastered", 30),
    }

    def result(total):
        study = attempt(game)
        game.edit("A", artifact_bonus=total - 1).dice("Technology die", 1).do(study)
        name = game.roll("Technology")[0].title.removeprefix("A rod: ")
        return name, game.campaign.one(Artifact, study.artifact).grasps[study.who].die

    wanted = {total: step for totals, step in steps.items() for total in totals}
    assert {total: result(total) for total in wanted} == wanted


def test_intelligence_limits_the_tech_level(game):
    study = attempt(game, tech_level=7)
    for limit, edges in enumerate([(3, 7), (8, 9), (10, 11), (12, 14), (15, 17), (18, 23)], 1):
        for score in edges:
            with pytest.raises(Refusal, match=f"Intelligence {score} reaches tech level {limit},"):
                game.scores("A", Intelligence=score).do(study)
    assert why_cannot_study(game.scores("A", Intelligence=24).campaign, study) == ""


def test_three_assistants_each_need_13_and_one_18_and_each_adds_their_luck_modifier(game):
    study = attempt(game, assistants="BCD")
    with pytest.raises(Refusal, match="An assistant needs Intelligence 13"):
        game.scores("B", Intelligence=18).scores("C", Intelligence=13).do(study)
    with pytest.raises(Refusal, match="3 assistants need one of Intelligence 18"):
        game.scores("B", Intelligence=17).scores("D", Intelligence=13).do(study)
    game.scores("B", Intelligence=18).scores("C", Luck=16).scores("D", Luck=8).dice("Technology die", 5).do(study)
    assert game.campaign.one(Artifact, study.artifact).grasps[study.who].best == 5 + (3 + 1 + 1) + (2 - 1)
