"""What a fight does so that the referee need not remember it: attacks, closing in, showing the foes, and bribes."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content import ruleset_file
from referee_screen.content.shipped import shipped_ruleset
from referee_screen.floors.walking import feet_between
from referee_screen.model.encounters.encounter import Aspect, CombatSide
from referee_screen.model.ruleset import CombatDepth
from referee_screen.rules.dealings import talk
from referee_screen.rules.dealings.bribes import Bribe
from referee_screen.rules.encounters.encounter_edits import ChangeEncounterPart, ShowCreature
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.encounters.unknown_foes import GiveNumbers
from referee_screen.rules.fights import positions, strikes
from referee_screen.rules.fights.attacks import Attack, AttackTogether
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.supplies import timers
from tests.support.fights import start_fight


def feet_apart(game, one, other):
    squares = positions.positions(game.campaign, game.campaign.encounter)
    return feet_between(squares[one], squares[other], 5)


def test_a_side_attacks_at_once_spreads_out_and_closes_in(full_game):
    game = start_fight(full_game.edit_all(max_hp=20), number="3", feet=80).do(
        GiveNumbers(stat_line="damage 1d6"), NextGo()
    )
    maud = game.id("Maud")
    game.dice("attack", 20, 20, 20).dice("Damage", 2, 3, 4).do(AttackTogether(targets=[(-1, maud)]))
    assert (game.who("Maud").hp, sorted(one.hp for one in game.characters)) == (18, [16, 17, 18, 20])
    assert ("Maud takes 2" in game.campaign.encounter.last_blow, feet_apart(game, -1, maud)) == (True, 5)
    with pytest.raises(Refusal, match="Nobody on that side has an attack left"):
        game.do(AttackTogether())


def test_a_side_stops_attacking_when_nobody_is_left(full_game):
    game = start_fight(full_game.edit_all(weapon="100d6"), number="1")
    game.dice("attack", 20).do(AttackTogether(side=CombatSide.PARTY))
    assert (game.campaign.encounter.standing, game.campaign.encounter.acted) == ([], (game.id("Brakka"),))


def test_an_attacks_button_says_what_the_roll_will_need(full_game):
    game = start_fight(full_game.scores("Odo", Dexterity=18).edit("Odo", shield=True))
    odo, strike = game.id("Odo"), strikes.strikes_of(game.campaign, -1)[0]
    needs = strikes.number_to_hit(game.campaign, game.campaign.encounter.creatures[0], strike) + 4
    assert strikes.strike_words(game.campaign, -1, strike, odo) == f"{needs}+"
    assert f"needing {needs}." in game.dice("attack", 1).do(Attack(attacker=-1, target=odo)).last.text


def test_a_fight_shows_the_foes_once_and_an_ambush_a_round_later(full_game):
    game, campaign = full_game.die_off(), full_game.campaign
    game.do(StartEncounter(name="Eel", number="2", stat_line="HD 9, ML 12"))
    game.do(ChangeEncounterPart(aspect=Aspect.THEY_SURPRISE, words="yes"), NextGo())
    assert "Eel" not in game.player_text
    assert "The party meets Eels" in game.do(NextGo()).player_text
    game.do(
        StartEncounter(name="Newt", number="2", stat_line="HD 9, ML 12"), Attack(attacker=-3, target=game.id("Odo"))
    )
    assert [campaign.encounter.shows(who) for who in (-1, -3, -4)] == [True, True, False]
    game.do(ShowCreature(shown=False), NextGo(whole_round=True))
    assert not campaign.encounter.shown


def test_no_token_of_the_party_gives_away_an_unshown_foe(full_game):
    game = start_fight(full_game, feet=80).do(ShowCreature(shown=False))
    before = game.campaign.encounter.positions
    assert game.do(Attack(target=-1)).campaign.encounter.positions == before


def test_an_older_campaign_is_shown_nothing_and_a_file_does_not_roll_its_attacks(game):
    assert not start_fight(game).campaign.encounter.shown
    depths = [
        ruleset_file.from_text('name = "Mine"', "a.toml", current).rules.combat.depth
        for current in (game.campaign.rules, shipped_ruleset())
    ]
    assert depths == [CombatDepth.HIT_POINTS, CombatDepth.TARGET_NUMBERS]


def test_a_typed_creature_can_be_talked_to_and_bribed_a_step_at_a_time(game):
    game.rule("people", in_use=True).do(StartEncounter(name="Bandit", stat_line="HD 4, AC 12, ML 7"))
    campaign, purse = (
        game.do(ChangeEncounterPart(aspect=Aspect.REACTION, words="hostile")).campaign,
        game.campaign.party.purse,
    )
    assert talk.can_talk(campaign)
    reactions = [game.do(Bribe(coin=50)).campaign.encounter.parts[Aspect.REACTION].words for _ in range(2)]
    assert (reactions, campaign.party.purse) == (["unsure", "friendly"], purse - 100)
    assert game.last.player_text == "The party pays a bribe of 50 sp."


def test_bx_surprises_on_one_or_two_and_a_class_brings_its_hit_die(new_game):
    game = new_game(game="bx").do(StartEncounter(name="Ghoul", stat_line="HD 2"))
    surprises = []
    for face in range(1, 7):
        game.do(ChangeEncounterPart(aspect=Aspect.THEY_SURPRISE, total=face))
        surprises.append(game.campaign.encounter.parts[Aspect.THEY_SURPRISE].holds)
    assert surprises == [True, True, False, False, False, False]
    game.scores("Ilse", Constitution=13).dice("Ilse’s hit points", 3).edit("Ilse", character_class="Magic-user")
    game.edit("Ilse", character_class="Thief").edit("Odo", max_hp=11, character_class="Thief")
    assert [(game.who(name).hp, game.who(name).max_hp) for name in ("Ilse", "Odo")] == [(4, 4), (11, 11)]


def test_an_effect_names_its_sufferer_before_what_it_does(game):
    game.do(timers.StartTimer(name="Drunk: checks at a disadvantage", count=3, is_effect=True, on=game.id("Odo")))
    assert game.last.title == "Effect: Drunk (Odo): checks at a disadvantage, 3 turns"
