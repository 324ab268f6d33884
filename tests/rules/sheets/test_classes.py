"""Classes, saves, skills, uses a day and XP, by the built-in games."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content.shipped import shipped_ruleset, shipped_tables
from referee_screen.floors.plan import DoorKind
from referee_screen.model.choices import Choice, ConditionOutcome, Trial
from referee_screen.model.ruleset.game import ArmourClassRuns, GameRules
from referee_screen.model.table import Table
from referee_screen.rules.choices.traps import SpringTrap
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.indoors import rooms, tasks
from referee_screen.rules.indoors.door_actions import WorkOnDoor
from referee_screen.rules.items.sharing import ShareTreasure
from referee_screen.rules.items.treasure import GainTreasure
from referee_screen.rules.party import load
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.rules.party.scores import RollCheck, RollSave
from referee_screen.rules.party.sheet_rolls import RollSkill, SetUsesLeft
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.sheets import armour, classes
from referee_screen.rules.time.camp import MakeCamp
from referee_screen.rules.town.advancement import TakeLevel, due_a_level
from referee_screen.rules.town.town import GoToTown
from tests.support.doors import PIT, build, set_door, set_room


@pytest.fixture
def bx(new_game):
    game = new_game("F", "T", "M", game="bx", full=True).die_off()
    for name, kind in (("F", "fighter"), ("T", "Thief"), ("M", "magic user")):
        game.edit(name, character_class=kind).scores(name, Strength=10, Dexterity=10, Constitution=13, Wisdom=13)
    return game


@pytest.mark.parametrize(
    ("runs", "typed", "rising", "shown"),
    [
        ("both, as in 5 [14]", "5", 14, "5 [14]"),
        ("both, as in 5 [14]", "14", 14, "5 [14]"),
        ("both, as in 5 [14]", "−2 [21]", 21, "-2 [21]"),
        ("both, as in 5 [14]", "[8]", 8, "11 [8]"),
        ("falling", "10", 9, "10"),
        ("rising", "8 (6 without)", 8, "8"),
    ],
)
def test_armour_class_is_read_and_shown_as_the_game_writes_it(runs, typed, rising, shown):
    game = GameRules(armour_class=runs)
    assert (armour.read_armour_class(game, typed), armour.class_words(game, rising)) == (rising, shown)


def test_an_attack_is_a_thac0_unless_it_has_a_sign():
    game = GameRules(armour_class=ArmourClassRuns.BOTH)
    assert [armour.read_attack(game, one) for one in ("17", "+2", "17 [+2]", "THAC0 20")] == [2, 2, 2, -1]
    with pytest.raises(Refusal, match="not an armour class"):
        armour.read_armour_class(game, "plate")


def test_a_named_save_goes_by_class_and_level_and_the_referees_number_wins(bx):
    spells = RollSave(who=bx.id("F"), save="Spells")
    assert bx.dice("Spells save", 15).do(spells).last.text == "Rolled 15, needing 15 or over (16, at +1 for Wisdom)."
    assert "needing 13 " in bx.edit("F", level=4).do(spells).last.text
    assert "needing 4 " in bx.edit("F", saves={"Spells": 5}).do(spells).last.text


def test_a_danger_calls_for_the_save_that_its_words_suggest(bx):
    charm = Choice(label="Meet its eye", trial=Trial.SAVE, failure=[ConditionOutcome(name="charmed")])
    assert choice_words(bx.campaign, charm).startswith("Spells save, or")
    assert choice_words(bx.campaign, charm.replace(save="Wands")).startswith("Wands save, or")
    build(bx).do(set_room(1, trap=PIT.replace(name="Jet of flame", text="It is hot.").stored_fields()))
    bx.through(rooms.EnterSite(site=1)).dice("Breath save", 15).do(SpringTrap(who=(bx.id("F"),)))
    assert "F passes the Breath save" in bx.last.text


def test_dcc_rolls_against_a_difficulty(new_game):
    game = new_game("A", game="dcc").edit("A", character_class="Warrior").scores("A", Stamina=16)
    save = RollSave(who=game.id("A"), save="Fortitude", difficulty=15)
    assert game.dice("Fortitude", 12).do(save).last.text == "Rolled 12, needing 12 or over (difficulty 15, at +3)."
    assert game.dice("Stamina", 7).do(RollCheck(who=game.id("A"), score="Stamina")).last.title.startswith("A fails")


def test_the_thief_picks_the_lock_and_listens_by_skill(bx):
    build(bx, DoorKind.DOOR).do(set_door(2, state="locked")).through(rooms.EnterSite(site=1))
    bx.dice("T: Open locks", 16, 15).through(WorkOnDoor(door=2, how="pick"))
    assert any(title.endswith("stays locked") for title in bx.titles)
    listening = tasks.listening(bx.campaign.structure, bx.campaign.structure.door(2), 1)
    assert float(tasks.chance_at(bx.campaign, listening.replace(who=[bx.id("T")]))) == pytest.approx(2 / 6)
    assert float(tasks.chance_at(bx.campaign, listening.replace(who=[bx.id("F")]))) == pytest.approx(1 / 6)
    assert any(title.endswith("is picked, and open") for title in bx.through(WorkOnDoor(door=2, how="pick")).titles)
    assert bx.dice("Climb", 87).do(RollSkill(who=bx.id("T"), skill="Climb walls")).last.title.endswith("T succeeds")
    with pytest.raises(Refusal, match="no chance"):
        bx.do(RollSkill(who=bx.id("F"), skill="Climb walls"))


def test_spells_are_used_up_and_come_back_after_sleep(bx):
    bx.edit("M", level=3, daily={"Wand": 1}).do(SetUsesLeft(who=bx.id("M"), name="1st-level spells", left=0))
    assert classes.uses_left(bx.campaign, bx.who("M")) == {"1st-level spells": 0, "2nd-level spells": 1, "Wand": 1}
    assert classes.uses_left(bx.through(MakeCamp()).campaign, bx.who("M"))["1st-level spells"] == 2


def test_gold_is_xp_and_each_class_rises_at_its_own_threshold_with_its_own_die(bx):
    bx.scores("T", Dexterity=13).through(GoToTown()).do(ShareTreasure(coin=3_600, as_coin=False))
    assert [one.xp for one in bx.characters] == [1_200, 1_260, 1_200]
    assert due_a_level(bx.campaign) == [bx.who("T")]
    before = bx.who("T").max_hp
    assert bx.dice("new hit points", 3).do(TakeLevel()).who("T").max_hp == before + 4
    assert bx.roll("new hit points")[1].slot.dice == "d4"
    before = bx.edit("F", level=9, xp=360_000).who("F").max_hp
    assert bx.do(TakeLevel()).who("F").max_hp == before + 2
    assert not due_a_level(bx.edit("F", character_class="halfling", level=8, xp=999_999).campaign)


def test_a_recruit_keeps_only_the_numbers_that_the_class_would_not_give(bx):
    typed = {"armour": "chain", "armour_class": "5", "thac0": 18, "saves": {"D": 12, "W": 11, "Luck": 3}}
    bx.dice("hit points", 8, 1).do(AddCharacters(recruits=[Recruit(name="N", character_class="F", level=2, **typed)]))
    new = bx.who("N")
    assert (new.armour_class, new.attack_bonus, new.saves, new.notes) == (None, 1, {"Wands": 11}, "Luck save 3")
    assert (new.xp, bx.roll("N’s hit points")[1].slot.dice) == (2_000, "d8")


def test_shadowdark_gives_everybody_xp_for_each_find_by_its_worth(new_game):
    game = new_game("A", "B", game="shadowdark")
    earned = [game.do(GainTreasure(coin=coin)).who("B").xp for coin in (50, 200, 2_000)]
    assert earned == [0, 1, 4]


@pytest.mark.parametrize(("name", "slots"), [("ours", [7, 15]), ("shadowdark", [10, 15]), ("cairn", [10, 10])])
def test_slots_by_game(new_game, name, slots):
    game = new_game("A", "B", game=name).scores("A", Strength=7).scores("B", Strength=15)
    assert [load.slots_of(game.campaign, one) for one in game.characters] == slots


def test_our_tables_give_xp_on_the_games_scale_and_name_its_scores_and_follow_a_change_of_game(new_game):
    def dance(campaign):
        rows = (row for table in campaign.keyed(Table).values() for row in table.rows)
        row = next(row for row in rows if row.text.startswith("Brass footprints"))
        return row.text, [one.amount for choice in row.choices for one in choice.every_outcome if one.do == "xp"]

    game = new_game("A", game="dcc", peopled=True)
    text, xp = dance(game.campaign)
    assert ("An Agility check sees the dance out, for 1 XP" in text, xp) == (True, ["1"])
    text, xp = dance(game.do(UseRules(rules=shipped_ruleset(game="cairn"))).campaign)
    assert ("A Dexterity check sees the dance out, for a tale to tell" in text, xp) == (True, [])
    assert game.do(UseRules(rules=shipped_ruleset())).campaign.keyed(Table) == {one.id: one for one in shipped_tables()}


def test_a_typed_armour_class_follows_the_armour(bx):
    def shown(**fields):
        return armour.defence_words(bx.edit("F", **fields).campaign, bx.who("F"))

    assert shown(armour_class=16) == "AC 3 [16]"
    assert shown(armour="chain") == "AC 5 [14]"
    assert (shown(armour_class=15), shown(armour="plate"), shown(shield=True)) == (
        "AC 4 [15]",
        "AC 2 [17]",
        "AC 1 [18]",
    )


def test_an_elf_with_gold_of_her_own_brings_no_starting_money_and_dies_at_0(bx):
    purse = bx.campaign.party.purse
    bx.do(AddCharacters(recruits=[Recruit(name="N", character_class="Elf", coin=70, hp=4)]))
    assert (bx.campaign.party.purse, bx.who("N").ancestry) == (purse, "elf")
    assert (bx.edit("N", hp=1).who("N").dead, bx.edit("N", hp=0).who("N").dead) == (False, True)
