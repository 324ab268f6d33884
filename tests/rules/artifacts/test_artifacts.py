from collections import Counter
from fractions import Fraction

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.ruleset import Repair
from referee_screen.model.things.artifact import Artifact
from referee_screen.rules.artifacts import studying, tinkering
from referee_screen.rules.artifacts.studying import StudyArtifact
from referee_screen.rules.artifacts.tinkering import Teach, Tinker, TinkeringJob, UseArtifact
from referee_screen.rules.referee.sessions import BeginSession, EndSession


@pytest.fixture
def game(new_game):
    game = new_game("A", "B", "C").edit_all(max_hp=30, hp=30, culture=3)
    return game.scores("A", Intelligence=12, Luck=10).scores("B", Intelligence=13, Luck=10).scores("C", Luck=10)


def find(game, **fields):
    fields = {"name": "Sunlance", "vague_name": "A rod", "true": "It burns.", "complexity": 0, "damage": "2d6"} | fields
    return game.do(tinkering.PutArtifact(artifact=Artifact(id=1, **fields), is_new=True))


def it(game):
    return game.campaign.all(Artifact)[-1]


def by(game, kind, name="A", **more):
    return kind(artifact=it(game).id, who=game.id(name), **more)


def study(game, face, bonus=0, **more):
    game.edit("A", artifact_bonus=bonus).dice("Technology die", face).do(by(game, StudyArtifact, **more))
    return it(game)


def test_art1_a_total_of_nought_destroys_it_with_its_maximum_damage(game):
    assert study(find(game, tech_level=4, complexity=6), 4, bonus=2).condition is Repair.DESTROYED
    assert (game.last.text.split(".")[0], game.who("A").hp, game.last.rolls[0].slot.dice) == ("A total of 0", 18, "d10")


def test_art2_what_their_own_people_make_needs_no_roll(game):
    find(game, tech_level=3).do(by(game, StudyArtifact), by(game, UseArtifact))
    assert (game.asked, game.last.title) == ([], "A uses Sunlance")


def test_art3_the_die_never_falls(game):
    assert study(find(game), 10, bonus=10).grasps[game.id("A")].die == 20
    after = study(game, 13)
    assert (game.roll("Technology")[1].slot.dice, after.uses, after.grasps[game.id("A")].die) == ("d20", 1, 20)
    with pytest.raises(Refusal, match="needs a new roll"):
        game.do(by(game, UseArtifact), by(game, UseArtifact))


def test_art4_two_assistants_need_a_sixteen_between_them(game):
    both = (game.id("B"), game.id("C"))
    with pytest.raises(Refusal, match="need one of Intelligence 16"):
        find(game).scores("C", Intelligence=15).do(by(game, StudyArtifact, assistants=both))
    assert study(game.scores("C", Intelligence=16), 5, assistants=both).grasps[game.id("A")].best == 5 + 3


def test_art5_level_lifts_the_limit_that_intelligence_sets(game):
    find(game, tech_level=7).scores("A", Intelligence=18).edit("A", level=6)
    with pytest.raises(Refusal, match="reaches tech level 6, and this is 7"):
        game.do(by(game, StudyArtifact))
    assert study(game.edit("A", level=7), 9).uses == 1


def test_luck_is_spent_and_assistants_share_the_harm(game):
    a, b = game.id("A"), game.id("B")
    after = study(find(game, complexity=3).dice("Harm", 2), 1, assistants=(b,), luck={a: 1, b: 2})
    assert (after.condition, [(one.hp, one.scores["Luck"]) for one in game.characters]) == (
        Repair.MAJOR,
        [(28, 9), (28, 8), (30, 10)],
    )


def test_the_odds_shown_are_those_of_the_die(game):
    _, odds = studying.study_odds(find(game).edit("A", artifact_bonus=4).campaign, by(game, StudyArtifact))
    found = Counter()
    for face in range(1, 11):
        study(game, face, bonus=4)
        found[game.roll("Technology")[0].title.removeprefix("A rod: ").capitalize()] += Fraction(1, 10)
        game.engine.undo()
    assert odds == found


def test_the_true_name_is_told_only_once_it_is_earned(game):
    study(find(game), 10)
    assert ("Sunlance" in game.player_text, "burns" in game.player_text, it(game).condition) == (
        False,
        False,
        Repair.INERT,
    )
    game.dice("artifact check", 11, 12).do(*[by(game, Tinker, job=TinkeringJob.MEND)] * 2)
    assert (it(game).condition, "Sunlance" in game.player_text) == (Repair.SOUND, False)
    assert (study(game, 10, bonus=2).title, "Sunlance. It burns." in game.player_text) == ("Sunlance", True)


def test_game_sessions_count_down_and_repairs_need_knowledge_and_tools(game):
    study(find(game).dice("Game sessions", 2), 7, bonus=10)
    assert it(game.do(EndSession(), BeginSession())).condition is Repair.SOUND
    assert (it(game.do(EndSession())).condition, "then" in game.player_text) == (Repair.MINOR, False)
    with pytest.raises(Refusal, match="does not know enough"):
        game.do(by(game, Tinker, job=TinkeringJob.MEND, has_tools=True))
    assert study(game, 10, bonus=10).condition is Repair.MINOR
    with pytest.raises(Refusal, match="right tools"):
        game.do(by(game, Tinker, job=TinkeringJob.MEND))
    assert (
        it(game.dice("artifact check", 12).do(by(game, Tinker, job=TinkeringJob.MEND, has_tools=True))).condition
        is Repair.SOUND
    )


def test_mastery_ends_the_countdown_and_leads_to_copies_and_designs(game):
    study(find(game).dice("Game sessions", 1), 7, bonus=20)
    study(game, 16, bonus=20)
    assert it(game.do(EndSession())).condition is Repair.SOUND
    with pytest.raises(Refusal, match="does not know enough"):
        game.do(by(game, Tinker, job=TinkeringJob.DESIGN, has_tools=True))
    game.scores("A", Intelligence=20).dice("artifact check", 20, 8).do(by(game, Tinker, job=TinkeringJob.PRINCIPLES))
    game.do(*(by(game, Tinker, job=job, has_tools=True) for job in (TinkeringJob.COPY, TinkeringJob.DESIGN)))
    assert game.campaign.all(Artifact)[-1].name.endswith("(new design)")
    assert "Sunlance (copy)" in [one.name for one in game.campaign.all(Artifact)]


@pytest.mark.parametrize(("face", "die", "hp"), [(9, 14, 30), (8, 10, 30), (1, 10, 18)])
def test_teaching_gives_the_teachers_die_and_a_natural_one_is_a_disaster(game, face, die, hp):
    study(find(game), 10, bonus=4)
    game.dice("artifact check", face).do(Teach(artifact=it(game).id, teacher=game.id("A"), pupil=game.id("B")))
    assert studying.die_for(game.campaign, it(game), game.id("B")) == die
    assert ([one.hp for one in game.characters], it(game).condition is Repair.DESTROYED) == ([hp, hp, 30], face == 1)


@pytest.mark.parametrize(
    ("character_class", "fields", "roll"),
    [
        ("Sentinel", {"sort": "arms"}, "d10+d3+0"),
        ("healer", {"sort": "medical"}, "d12+0"),
        ("rover", {"sort": "doors"}, "d10+2+0"),
        ("rover", {"sort": "arms"}, "d10+0"),
        ("", {"lesser": "starts at a larger die"}, "d20+0"),
    ],
)
def test_specialists_and_lesser_finds_roll_better(game, character_class, fields, roll):
    assert (
        studying.study_odds(
            find(game, **fields).edit("A", character_class=character_class).campaign, by(game, StudyArtifact)
        )[0]
        == roll
    )


def test_one_artifact_can_share_the_die_of_another_until_that_is_removed(game):
    first = study(find(game), 10, bonus=10)
    assert studying.die_for(game.campaign, it(find(game, like=first.id)), game.id("A")) == 20
    assert it(game.do(tinkering.RemoveArtifact(artifact=first.id))).like is None


def test_a_score_rolled_for_an_attempt_that_is_not_allowed_is_kept(game):
    find(game, tech_level=7).dice("Intelligence", 9).do(by(game, StudyArtifact, "C"))
    assert (game.last.title, game.who("C").scores["Intelligence"], it(game).grasps) == ("C cannot study A rod", 9, {})
    with pytest.raises(Refusal, match="at character level 7"):
        game.do(by(game, StudyArtifact, "C"))


def test_setting_an_empty_artifact_right_does_not_reload_it(game):
    assert studying.state_words(study(find(game, condition=Repair.EMPTY), 8)) == "inert, and empty"
    game.dice("artifact check", 20).do(by(game, Tinker, job=TinkeringJob.MEND))
    assert studying.state_words(it(game)) == "empty"


def test_one_whose_people_make_it_can_teach_it(game):
    find(game).edit("B", culture=4).dice("artifact check", 15)
    game.do(Teach(artifact=it(game).id, teacher=game.id("B"), pupil=game.id("A")))
    assert (it(game).grasps[game.id("A")].die, it(game).understood) == (20, True)
