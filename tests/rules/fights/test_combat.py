from fractions import Fraction
from itertools import product

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Fate, Spoils
from referee_screen.rules.encounters.encounter_edits import ShowCreature
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights import initiative
from referee_screen.rules.fights.attacks import Attack
from referee_screen.rules.fights.combat import EditFoe, EndEncounter
from referee_screen.rules.fights.initiative import NextGo, SetInitiative
from referee_screen.rules.indoors import tasks
from referee_screen.rules.items import treasure
from referee_screen.rules.items.carrying import AddItem
from referee_screen.rules.party.characters import SetDead
from referee_screen.rules.party.group_actions import ApplyToGroup
from referee_screen.rules.sheets import classes
from referee_screen.rules.supplies import hunger, meals
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.time.camp import RestADay
from referee_screen.rules.travel.waiting import TakeTurns
from tests.support.game import N


@pytest.fixture
def game(new_game):
    return new_game("A", "B").scores("A", Dexterity=9, Strength=12).scores("B", Dexterity=16).edit_all(max_hp=20, hp=20)


def meet(game, number=1, surprise=1, **fields):
    creature = Creature(**{"name": "Grue", "plural": "Grues", "hit_points": "22", "dexterity": 13} | fields)
    game.do(PutCreature(creature=creature, was="Grue")).dice("Surprise", surprise)
    return game.do(StartEncounter(name="Grue", number=str(number)))


def slay(game, *foes):
    return game.do(*(EditFoe(who=-foe, changes={"hp": 0}) for foe in foes))


def order(game):
    encounter = game.campaign.encounter
    return [initiative.go_words(game.campaign, encounter, go) for go in encounter.order]


def test_enc4_a_hit_needs_target_number_plus_avoidance_and_armour_soaks_damage(game):
    meet(game, avoidance=2, armour="d4", target_number=14).edit("A", character_class="fighter").edit(
        "B", armour="chain"
    )
    game.dice("attack", 15, 17, 12).dice("Damage", 6, 2).dice("Armour", 4, 3)
    game.do(Attack(attacker=game.id("A"), target=-1))
    assert (game.campaign.encounter.foe(-1).hp, game.last.text.split(".")[0]) == (20, "Rolled 15, needing 13")
    game.do(Attack(attacker=-1, target=game.id("B")))
    assert (game.who("B").hp, game.last.title, game.last.text.split(".")[0]) == (
        20,
        "Grue hits B for 0",
        "Rolled 17, needing 16",
    )
    assert game.do(Attack(attacker=game.id("A"), target=-1)).last.title == "A misses Grue"


@pytest.mark.parametrize(
    ("ours", "theirs", "title"),
    [
        pytest.param(10, 8, "Grue throws off A", id="enc5"),
        (3, 8, "A grapples Grue"),
        (4, 8, "A and Grue are locked in a stalemate"),
        (13, 20, "Grue throws off A"),
        (12, 17, "A grapples Grue"),
    ],
)
def test_a_grapple_needs_a_hit_and_goes_to_whoever_succeeds_by_more(game, ours, theirs, title):
    meet(game, avoidance=2, strength=16).edit("A", target_number=16).dice("attack", 18).dice("grapple", ours, theirs)
    game.do(Attack(attacker=game.id("A"), target=-1, grapple=True))
    assert (game.last.title, game.last.text.split(".")[0]) == (title, "Rolled 18, needing 18")
    assert game.campaign.encounter.foe(-1).conditions == (("grappled",) if "grapples" in title else ())


def test_enc6_a_d8_against_chain_deals_83_over_48(game):
    meet(game, damage="d8").edit("A", armour="chain", max_hp=999)
    for damage, armour in product(range(1, 9), range(1, 7)):
        game.dice("attack", 20).dice("Damage", damage).dice("Armour", armour).do(
            Attack(attacker=-1, target=game.id("A"))
        )
    assert [game.roll(label)[1].slot.dice for label in ("Damage", "Armour")] == ["d8", "d6"]
    assert Fraction(999 - game.who("A").hp, 48) == Fraction(83, 48)


@pytest.mark.parametrize(
    ("method", "rolls", "first", "second"),
    [
        ("by side, every round", (2, 5, 4, 4), ["Grue", "The party"], ["Both sides at once"]),
        ("by side, once", (6, 5), ["The party", "Grue"], ["The party", "Grue"]),
        ("one by one, every round", (6, 1, 3, 1, 6, 1), ["A", "Grue", "B"], ["B", "Grue", "A"]),
        ("one by one, once", (6, 1, 3), ["A", "Grue", "B"], ["A", "Grue", "B"]),
        ("by falling Dexterity", (), ["B", "Grue", "A"], ["B", "Grue", "A"]),
        ("in phases", (), *[["Declare spells", "Missiles", "Melee", "Spells go off"]] * 2),
        ("none", (), ["Both sides at once"], ["Both sides at once"]),
    ],
)
def test_initiative(game, method, rolls, first, second):
    meet(game).do(SetInitiative(method=method)).dice("Initiative", *rolls)
    assert order(game.do(NextGo())) == first
    assert (order(game.do(*[NextGo()] * len(first))), game.campaign.encounter.round) == (second, 2)
    assert sum("Initiative" in label for label in game.asked) == len(rolls)


def test_surprise_gives_a_free_round_the_method_can_change_and_the_dead_are_passed_over(game):
    assert order(meet(game, 2, surprise=4, morale=12).do(NextGo())) == ["Grues first, by surprise"]
    game.do(NextGo(), SetInitiative(method="by falling Dexterity"))
    assert (order(game), game.campaign.encounter.round) == (["B", "Grue 1", "Grue 2", "A"], 2)
    assert slay(game, 1).do(NextGo()).campaign.encounter.go.who == -2


def test_morale_is_checked_at_the_first_death_and_at_half_down(game):
    slay(meet(game, 6, morale=7).dice("Morale", 7, 8), 1, 2)
    assert len(game.campaign.encounter.standing) == 4
    assert [foe.fate for foe in slay(game, 3).campaign.encounter.foes] == [Fate.DEAD] * 3 + [Fate.FLED] * 3
    assert sum("Morale" in label for label in game.asked) == 2


def test_a_fight_takes_a_turn_and_leaves_a_meal_and_treasure_until_the_party_moves_on(game):
    slay(meet(game, treasure="2d6").dice("Treasure", 9), 1)
    with pytest.raises(Refusal, match="is not over"):
        game.go(N)
    spoils = game.do(EndEncounter()).campaign.one(Spoils)
    assert (game.elapsed, spoils.coin, spoils.carcass.hp) == (10, 9, 22)
    assert game.do(treasure.GainTreasure()).campaign.party.purse == 809
    assert game.go(N).campaign.get(Spoils) is None


def test_fleeing_brings_an_audit_and_no_spoils(game):
    slay(meet(game, 2, morale=12).edit("A", items=["rope"] * 13), 1).do(EndEncounter(how="the party flees"))
    assert (game.campaign.get(Spoils), "Audit: 1 over the limit" in game.titles) == (None, True)


def test_a_fight_does_not_spoil_a_day_of_rest(game):
    game.hazards(1).do(RestADay(), NextGo(), EndEncounter(), ResumeActivity())
    assert (game.campaign.hunger.minutes, game.elapsed) == (0, 24 * 60 + 10)


@pytest.mark.parametrize("shown", [False, True])
def test_the_recap_names_a_creature_only_once_it_is_shown(game, shown):
    slay(meet(game, treasure="5").do(ShowCreature(shown=shown)), 1)
    game.do(EndEncounter(), meals.Butcher(), treasure.GainTreasure())
    assert ("Grue" in game.player_text, "1 dead" in game.player_text, "The party eats" in game.player_text) == (
        shown,
        True,
        True,
    )


def test_hun6_a_chef_gives_each_eater_the_hit_points_as_xp_and_the_inedible_are_refused(game):
    slay(meet(game.edit("B", chef=True).do(hunger.SetHunger(stage=1))), 1)
    game.do(EndEncounter(), meals.Butcher(chef=game.id("B")))
    assert ([one.xp for one in game.characters], game.campaign.hunger.minutes) == ([22, 22], 0)
    game.do(PutCreature(creature=Creature(name="Ooze", edible=False, inedible_because="it is mostly acid")))
    with pytest.raises(Refusal, match="Ooze cannot be eaten: it is mostly acid"):
        game.do(meals.Butcher(creature="Ooze", chef=game.id("B")))


@pytest.mark.parametrize(("check", "conditions"), [(10, 0), (11, 1)])
def test_a_chef_can_cook_out_an_ill_effect(game, check, conditions):
    slay(meet(game, taint="madness").edit("B", chef=True).scores("B", Intelligence=10), 1)
    game.dice("Intelligence check", check).do(EndEncounter(), meals.Butcher(chef=game.id("B")))
    assert len(game.who("A").conditions) == conditions


def test_eating_a_companion_brings_madness_and_is_done_once(game):
    meal = meals.Butcher(companion=game.id("B"))
    assert len(game.do(SetDead(who=game.id("B"), dead=True), meal).who("A").conditions) == 1
    with pytest.raises(Refusal, match="already been eaten"):
        game.do(meal)


def test_the_target_number_falls_with_level(game):
    assert classes.target_number(game.campaign, game.edit("A", character_class="Fighter", level=4).who("A")) == 8


def test_turns_wait_for_the_end_of_a_fight(game):
    meet(game).do(NextGo())
    for action in (TakeTurns(), tasks.WorkOnTask(task=tasks.REST)):
        with pytest.raises(Refusal, match="is not over"):
            game.do(action)


def test_nobody_does_a_task_in_the_turn_of_a_fight_or_while_down(game):
    assigned = [tasks.AssignTask(who=one.id, task=tasks.SEARCH_THE_ROOM) for one in game.characters]
    game.do(*assigned, StartEncounter(name="Eel", stat_line="HD 1"), NextGo(), EndEncounter(), *assigned).edit(
        "A", hp=0
    ).do(TakeTurns())
    assert [label for label in game.asked if "task" in label] == ["B’s task"]


def test_an_order_that_is_rolled_once_follows_the_rules_editor_and_newcomers_roll_for_their_place(game):
    meet(game).rule("combat", initiative="by side, once").dice("Initiative", 6, 5, 6, 1, 3, 4).do(NextGo())
    game.rule("combat", initiative="one by one, once").do(NextGo(whole_round=True))
    assert order(game) == ["A", "Grue", "B"]
    assert order(game.do(StartEncounter(name="Grue"), NextGo(whole_round=True))) == ["A", "Grue 2", "Grue", "B"]


def test_more_of_a_pasted_creature_have_its_numbers_and_names_of_their_own(game):
    game.do(StartEncounter(name="Eel", number="2", stat_line="hp 17"), NextGo(), StartEncounter(name="eel"))
    foes = game.do(StartEncounter(name="Eel", stat_line="hp 30")).campaign.encounter.foes
    assert [(foe.name, foe.hp) for foe in foes] == [("Eel 1", 17), ("Eel 2", 17), ("Eel 3", 17), ("Eel 4", 30)]


def test_the_recap_counts_no_foes_that_were_never_shown_and_names_no_condition(game):
    slay(meet(game, 7, morale=12), 1).do(EndEncounter(how="they flee"))
    game.do(ApplyToGroup(who=(game.id("A"),), deed="condition", words="charmed"))
    assert [entry.player_text for entry in game.journal if entry.player_text][
        -1
    ] == "A fight: they flee. 1 round, 1 dead."


def test_whoever_bears_enchanted_arms_fights_with_the_best_of_them(new_game):
    game = (
        new_game("A", full=True)
        .scores("A", Dexterity=9, Strength=12)
        .edit("A", character_class="fighter", max_hp=20, hp=20)
    )
    borne = [
        ItemOutcome(name="Singing pick", weapon="1d8+1", to_hit=2),
        ItemOutcome(name="Keen spoon", weapon="1d2", to_hit=1),
        *(ItemOutcome(name=f"Charm {shift}", avoidance=shift, slots=0) for shift in (1, 3, -1)),
    ]
    meet(game.do(*(AddItem(item=one, to=game.id("A")) for one in borne)), target_number=14)
    game.dice("attack", 9, 15).dice("Damage", 9).do(Attack(attacker=game.id("A"), target=-1))
    assert (game.campaign.encounter.foe(-1).hp, game.last.text) == (13, "Rolled 9, needing 9.")
    assert game.do(Attack(attacker=-1, target=game.id("A"))).last.text == "Rolled 15, needing 16."
