"""Changing the game or the way of keeping time, and what follows on the characters' sheets."""

import re
from itertools import permutations

import pytest

from referee_screen.common.errors import Problem
from referee_screen.content.presets import Preset, built_in_game, preset_of, with_game, with_options, with_time
from referee_screen.content.shipped import GAMES, RULESETS, shipped_ruleset
from referee_screen.model.ruleset import Ability, CombatDepth, Ruleset
from referee_screen.model.ruleset.wording import choice_words
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.ui.fields.record_forms.field_spec import spec_of

SIX = {"Strength": 9, "Dexterity": 16, "Constitution": 7, "Intelligence": 11, "Wisdom": 13, "Charisma": 5}


def house_ruled(rules):
    return rules.replace(camp=rules.camp.replace(hours=6), doors=rules.doors.replace(stuck_one_in=2))


def with_scores(game, scores):
    return game.do(*(SetScore(who=game.who("Odo").id, score=score, value=value) for score, value in scores.items()))


def change_game(game, name):
    return game.do(UseRules(rules=with_game(game.campaign.rules, name)))


@pytest.mark.parametrize("time", RULESETS)
def test_any_game_becomes_any_other_and_the_house_rules_stay(time):
    for old, new in permutations(GAMES, 2):
        changed, wanted = with_game(house_ruled(shipped_ruleset(time, old)), new), shipped_ruleset(time, new)
        # The words of the holdings name a coin, and follow when the engine changes the money.
        assert with_options(changed, wanted, [("downtime", "holdings")]) == house_ruled(wanted)
        assert preset_of(changed) == Preset(time, new)


@pytest.mark.parametrize("name", GAMES)
def test_another_way_of_keeping_time_leaves_the_game_and_the_house_rules(name):
    def edited(rules):
        return house_ruled(rules).replace(game=rules.game.replace(difficulty=17))

    for old, new in permutations(RULESETS, 2):
        assert with_time(edited(shipped_ruleset(old, name)), new) == edited(shipped_ruleset(new, name))


def test_under_names_of_your_own_the_rules_go_by_the_preset_that_they_are_most_like():
    rules = shipped_ruleset("classic", "dcc")
    rules = rules.replace(name="Tuesdays", game=rules.game.replace(name="Mutants", most_armour=5))
    assert (preset_of(rules), built_in_game(rules)) == (Preset("classic", "dcc"), None)
    timed = with_time(rules, "event-die")
    assert (timed.name, timed.game, timed.hazard.name) == ("Tuesdays", rules.game, "Event die")
    assert with_game(rules, "ours").game == shipped_ruleset().game


def test_options_that_do_not_go_together_are_refused_in_words():
    with pytest.raises(Problem, match="There is no set of scores called Dungeon Crawl Classics"):
        with_options(shipped_ruleset(), shipped_ruleset(game="dcc"), [("characters", "scheme")])


def test_a_round_of_the_games_leaves_each_as_shipped_and_loses_no_score(peopled_game):
    game = with_scores(peopled_game.do(UseRules(rules=shipped_ruleset())), SIX)
    for name in ("dcc", "cairn", "shadowdark", "bx", "ours"):
        assert change_game(game, name).campaign.rules == shipped_ruleset(game=name)
    assert {score: game.who("Odo").scores[score] for score in SIX} == SIX


def test_scores_follow_where_the_meaning_is_plain_and_come_back(game):
    change_game(with_scores(game, SIX), "dcc")
    scores = game.who("Odo").scores
    assert (scores["Agility"], scores["Stamina"], scores["Personality"]) == (16, 7, 5)
    change_game(with_scores(game, {"Agility": 14}), "bx")
    assert {score: game.who("Odo").scores[score] for score in SIX} == SIX | {"Dexterity": 14}
    assert "Willpower" not in change_game(game, "cairn").who("Odo").scores  # it stands for three of them


def test_an_ability_is_said_with_the_campaigns_score():
    dodging = Ability("physical grace defence")
    assert choice_words(dodging, shipped_ruleset()) == "Dodging and balance (Dexterity)"
    assert choice_words(dodging, shipped_ruleset(game="dcc")) == "Dodging and balance (Agility)"


def test_undo_and_the_journal_use_the_editors_words_and_the_file_does_not(game):
    game.rule("combat", depth="target numbers")
    now = "“against a target number, with armour dice”"
    assert game.engine.undo_name == f"set “Combat: Attacks are resolved” to {now}"
    assert next(iter(game.engine.entries())).title == f"“Combat: Attacks are resolved” is now {now}"
    assert game.campaign.rules.combat.depth is CombatDepth.TARGET_NUMBERS
    assert game.campaign.rules.stored_fields()["combat"]["depth"] == "target numbers"


def test_no_title_tip_or_choice_names_our_coin_or_uses_the_programs_own_terms():
    said = [
        words
        for spec in spec_of(Ruleset).walk()
        for words in (spec.title, spec.tip, spec.noun if not spec.title else "", *map(choice_words, spec.choices))
        if not spec.has_its_own_editor
    ]
    assert [
        words for words in said if re.search(r"\bsp\b|grace|abstract|scheme|rung|\+1d|burn step", words, re.I)
    ] == []
