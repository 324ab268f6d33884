"""Each fighter's different attacks: reading them, and rolling the one that is chosen."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content.packs.built_in import built_in_fingerprints
from referee_screen.content.shipped import shipped_content, shipped_ruleset
from referee_screen.model.encounters.creature import Creature
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.attacks import Attack
from referee_screen.rules.fights.initiative import NextGo, next_to_strike
from referee_screen.rules.fights.strikes import creatures_strikes, next_strike, strike_words, strikes_left, strikes_of
from referee_screen.rules.packs.fingerprints import fingerprints_of
from referee_screen.rules.stat_blocks.attack_lines import attacks_in
from referee_screen.rules.supplies.custom_resources import SetStock
from referee_screen.rules.tables.stat_lines import from_stat_line
from referee_screen.rules.town.shop import BuyArms

PRINTED = {
    "2 claws (1d4), 1 bite (1d8 + poison)": "2 Claw 1d4, 1 Bite 1d8 poison",
    "1 weapon or spear 1d6": "1 Weapon 1d6 or 1 Spear 1d6",
    "gaze or bite (1d6)": "1 Gaze or 1 Bite 1d6",
    "claw +3 melee (1d4) or bow +2 missile fire (1d6)": "1 Claw +3 1d4 or 1 Bow +2 1d6 missile",
    "2 claw +4 (1d6) and 1 bite": "2 Claw +4 1d6, 1 Bite",
    "[2 × claw (1d4), 1 × bite (2d8)] or breath": "2 Claw 1d4, 1 Bite 2d8 or 1 Breath",
    "dart +4 missile fire (range 60', 1d4+2)": "1 Dart +4 1d4+2 missile range 60'",
    "flail + 3 melee (1d6)": "1 Flail +3 1d6",
    "horn d20+2 to hit, 3 (1d6) damage": "1 Horn +2 1d6",
    "bite (1d8 + 1d4 acid)": "1 Bite 1d8 1d4 acid",
    "claw x2 (1-3), bite (2-8)": "2 Claw 1d3, 1 Bite 2d4",
    "1d4 tentacles (1d6)": "1 Tentacle 1d6 1d4 a round",
    "touch (drains 1d4 Strength)": "1 Touch drains 1d4 Strength",
    "bite (d6), groups of d6 (detachment)": "1 Bite 1d6",
    "2 claws/1 bite|1-3/1-3/1-6": "2 Claw 1d3, 1 Bite 1d6",
    "3|1-4/1-4/2-8": "2 Attack 1d4, 1 Attack 2d4",
    "|1d4/1d4": "2 Attack 1d4",
    "2 hooves, 1 weapon|1d6 hoof, 1d8 or by weapon": "2 Hoof 1d6, 1 Weapon 1d8 or by weapon",
    "1 bite, 1 gaze|1d12 + poison bite, petrification gaze": "1 Bite 1d12 poison, 1 Gaze petrification",
    "1 bite + swallow on 19 or 20|1d8 bite + 1d8/round if swallowed": "1 Bite 1d8 swallow on 19 or 20",
    "none": "",
}


def in_words(attacks):
    said = ""
    for at, one in enumerate(attacks):
        bonus = "" if one.bonus is None else f"{one.bonus:+}"
        parts = (str(one.times), one.name, bonus, one.damage, "missile" if one.is_missile else "", one.note)
        said += "" if not at else ", " if one.routine == attacks[at - 1].routine else " or "
        said += " ".join(filter(None, parts))
    return said


def buttons(game, who):
    return [f"{one.name}: {strike_words(game.campaign, who, one)}" for one in strikes_of(game.campaign, who)]


def fight(game, stat_line):
    return game.dice("Surprise", 3).do(StartEncounter(name="Bear", number="2", stat_line=stat_line), NextGo())


def test_attacks_are_read_as_books_print_them():
    assert {line: in_words(attacks_in(*line.split("|"))) for line in PRINTED} == PRINTED


def test_the_first_of_a_creatures_attacks_has_its_damage(game):
    def read(creature):
        return in_words(creatures_strikes(game.campaign, creature))

    ogre = from_stat_line(Creature(name="Ogre"), "AC 5, HD 4, Att 1 gaze, 1 club (1d10)")
    assert read(ogre) == "1 Club 1d10, 1 Gaze"
    assert read(ogre.replace(damage="2d6")) == "1 Club 2d6, 1 Gaze"
    assert read(Creature(name="Imp", attacks="bow (1d8)")) == "1 Attack 1d6 or 1 Bow 1d8 missile"
    troll = from_stat_line(Creature(name="Troll"), "6 HP, 14 STR, 9 DEX, 7 WIL, bite (d8), claws (d6+d6)")
    assert read(troll) == "1 Bite 1d8 or 1 Claws 2d6kh1"
    ours = [one for one in shipped_content() if isinstance(one, Creature) and one.attacks]
    assert ours
    for one in ours:
        assert attacks_in(one.attacks)[0].damage == one.damage, one.name
        assert set(fingerprints_of(one.replace(attacks=""))) <= built_in_fingerprints(shipped_ruleset())


def test_a_character_shoots_with_dexterity_and_spends_counted_ammunition(new_game):
    game = new_game("A", game="bx", full=True).scores("A", Strength=18, Dexterity=13)
    gear = ["Lock picks", "Shortbow", "Map of the sword", "Silver dagger", "Rainbow", "Sword"]
    who = game.edit("A", character_class="Fighter", weapon="1d8", items=gear).id("A")
    assert buttons(game, who) == [
        "Sword: THAC0 16 [+3] · 1d8+3",
        "Silver dagger: THAC0 16 [+3] · 1d4+3",
        "Silver dagger, thrown: THAC0 18 [+1] · 1d4",
        "Shortbow: THAC0 18 [+1] · 1d6",
    ]
    assert strikes_of(game.campaign, who)[3].note == "range 50/100/150"
    assert game.do(BuyArms(name="Sling", who=who, anyway=True)).who("A").weapon == "1d8"
    shot = Attack(attacker=who, target=-1, using=3)
    fight(game, "AC 5 [14], HD 9 (60hp), ML 12").dice("A’s attack", 13).dice("Damage", 4).do(shot)
    assert game.campaign.encounter.last_blow.startswith("A hits Bear 1 for 4 (Shortbow). Rolled 13, needing 13")
    assert game.campaign.party.stocks == {}
    game.rule("resources", others=[{"name": "Ammunition", "setting": "counted"}])
    game.do(SetStock(name="Ammunition", amount=1), shot.replace(using=2))
    assert game.campaign.party.stocks == {"Ammunition": 1}
    assert game.do(shot).campaign.party.stocks == {"Ammunition": 0}
    with pytest.raises(Refusal, match="no ammunition left"):
        game.do(shot)
    with pytest.raises(Refusal, match="no such attack"):
        game.do(shot.replace(using=9))


def test_a_creature_stays_next_until_it_has_made_its_attacks(new_game):
    game = new_game("A", game="dcc").scores("A", Agility=10).edit("A", max_hp=50, hp=50)
    fight(game, "AC 15; HD 4d8; Atk 2 claws +4 (1d4) and 1 bite +2 (1d8 + poison) or breath (3d6)")
    who = game.dice("’s attack", 15, 15, 15).id("A")

    def strike(attacker, using):
        game.dice("Damage", 3).do(Attack(attacker=attacker, target=who, using=using))
        return next_to_strike(game.campaign, game.campaign.encounter, at_foe=False)

    assert buttons(game, -1) == ["Claw: +4 · 1d4", "Bite: +2 · 1d8", "Breath: 3d6"]
    assert (strike(-1, 0), strikes_left(game.campaign, -1)) == (-1, [1, 1, 0])
    assert (strike(-1, 0), next_strike(game.campaign, -1)) == (-1, 1)
    assert (strike(-1, 1), game.who("A").hp) == (-2, 41)
    assert "for 3 (Bite). Rolled 15, needing 8 for AC 10, at +2. Bite: poison." in game.campaign.encounter.last_blow
    strike(-2, 2)
    assert "(Breath). Damage 3, before any save" in game.campaign.encounter.last_blow
    assert (game.who("A").hp, game.campaign.encounter.acted) == (41, (-1, -2))
    assert strikes_left(game.do(NextGo(whole_round=True)).campaign, -1) == [2, 1, 1]
