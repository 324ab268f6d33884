from contextlib import closing
from fractions import Fraction
from itertools import product

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.activity import Task
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.party import Light
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Faction
from referee_screen.rules.encounters import encounter_edits, encounter_parts, signs
from referee_screen.rules.encounters.encounter_edits import ChangeEncounterPart
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.indoors import rooms, tasks
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.supplies import light
from referee_screen.rules.tables import bestiary, bestiary_edits
from referee_screen.rules.tables.library import AddTables, DuplicateTable
from referee_screen.rules.travel.departure import ChangeLevel
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.levels import EditLevel
from referee_screen.rules.world.map_edits import EditHexes
from referee_screen.rules.world.territories import EditLand
from referee_screen.storage.store import Store

OGRE = StartEncounter(name="Ogre")


def use_table(game, table):
    add = UseRules(rules=game.campaign.rules, tables=(table,))
    return game.do(add, EditLevel(level=1, changes={"encounters": table.id}))


@pytest.fixture
def paired(game):
    words = {face: f"sign {face}" if face % 2 else f"2 encounter {face}" for face in range(1, 9)}
    rows = [Row(low=face, high=face, text=text) for face, text in words.items()]
    return use_table(game, Table(id="pairs", name="Pairs", dice="d8", paired=True, rows=rows))


def results(game, action, *rolls):
    game.dice("Pairs", *rolls)
    return [game.do(action).last.read_aloud or game.campaign.encounter.title.lower() for _ in rolls]


def test_enc1_a_sign_comes_first_odd_repeats_it_and_even_brings_its_encounter(paired):
    assert results(paired, signs.RollSigns(), 6, 1, 3, 8, 2) == ["sign 5", "sign 5", "sign 5", "encounter 6", "sign 1"]


def test_harsh_signs_give_no_warning_on_an_even_roll(paired):
    assert results(paired.rule("encounters", harsh=True), signs.RollSigns(), 6, 3) == ["encounter 6", "sign 3"]


def test_the_encounter_face_can_be_made_to_announce_itself(paired):
    paired.rule("encounters", always_announced=True)
    assert results(paired, RollHazard(face=1), 4, 2) == ["sign 3", "encounter 4"]


def test_the_hazard_die_pays_off_its_sign_and_only_the_referee_knows_what_stalks(paired):
    paired.dice("Pairs", 7).do(RollHazard(face=5), RollHazard(face=5))
    assert (signs.stalking(paired.campaign), paired.player_text.count("sign 7")) == ("Encounter 8", 1)
    assert paired.do(RollHazard(face=1)).campaign.encounter.title == "Encounter 8"
    assert (signs.stalking(paired.campaign), "ncounter 8" in paired.player_text) == ("", False)


def test_nothing_stalks_the_party_to_another_level(game):
    assert signs.stalking(game.do(RollHazard(face=5)).campaign)
    assert not signs.stalking(game.hazards(6).do(ChangeLevel(level=2)).campaign)


def test_a_2d6_table_of_other_peoples_rows_sets_the_scene(game):
    rows = [
        Row(low=2, high=7, text="Goblins (2d4) HD 1-1, ML 6"),
        Row(low=8, high=12, text="A gas leak. Save or choke."),
    ]
    use_table(game, Table(id="wilds", name="Wilds", dice="2d6", rows=rows)).dice("Wilds", 9, 7).dice("How many", 5)
    assert game.do(signs.RollEncounter()).campaign.encounter.about == rows[1].text
    met = game.do(signs.RollEncounter()).campaign.encounter
    assert (met.title, len(met.foes), met.creatures[0].morale, set(met.parts)) == ("Goblins", 5, 6, set(Aspect))


def reaction(game, total):
    return (
        game.do(ChangeEncounterPart(aspect=Aspect.REACTION, total=total))
        .campaign.encounter.parts[Aspect.REACTION]
        .words
    )


def test_enc2_a_reaction_at_plus_one_is_hostile_one_time_in_six(game):
    game.do(OGRE, encounter_edits.SetCircumstance(shift=1))
    found = [reaction(game, a + b) for a, b in product(range(1, 7), repeat=2)]
    assert (Fraction(found.count("hostile"), 36), Fraction(found.count("friendly"), 36)) == (
        Fraction(1, 6),
        Fraction(15, 36),
    )


def test_a_faction_has_its_own_encounters_and_shifts_their_reactions(game):
    faction = game.campaign.all(Faction)[0]
    game.do(EditLand(land=faction.id, changes={"attitude": -2}))
    game.do(EditHexes(level=1, places=(game.campaign.here.place,), changes={"faction": faction.id}))
    assert (game.do(signs.RollEncounter()).campaign.encounter.table, reaction(game, 7)) == (
        faction.encounters,
        "hostile",
    )


def test_enc3_a_lit_party_never_surprises_and_one_with_nobody_on_watch_is_always_surprised(new_game):
    game = new_game("A", "B", ruleset="event-die")
    game.do(*(tasks.AssignTask(who=one.id, task=Task(name="Dig")) for one in game.characters), OGRE)
    parts = game.campaign.encounter.parts
    assert (encounter_parts.surprises(game.campaign.encounter), any("Surprise" in one for one in game.asked)) == (
        (True, False),
        False,
    )
    assert (parts[Aspect.THEY_SURPRISE].why, parts[Aspect.WE_SURPRISE].why) == (
        "nobody is on watch",
        "your lantern is lit",
    )
    assert encounter_parts.surprises(game.do(StartEncounter(name="Tallow hog")).campaign.encounter) == (False, False)


def test_in_the_dark_each_side_surprises_on_four_unless_it_is_noisy(game):
    game.do(light.SetLit(light=game.campaign.all(Light)[0].id, lit=False)).dice("by them", 3).dice("by the party", 4)
    assert encounter_parts.surprises(game.do(OGRE).campaign.encounter) == (False, True)
    parts = game.do(RollHazard(face=1, noise=True)).campaign.encounter.parts
    assert (parts[Aspect.WE_SURPRISE].holds, parts[Aspect.WE_SURPRISE].why) == (False, "the party is noisy")


def test_any_part_can_be_overruled(game):
    game.do(
        OGRE,
        ChangeEncounterPart(aspect=Aspect.NUMBER, total=3),
        ChangeEncounterPart(aspect=Aspect.DOING, words="knitting"),
    )
    met = game.do(ChangeEncounterPart(aspect=Aspect.DISTANCE, total=5)).campaign.encounter
    assert (len(met.foes), "Just now knitting, 5 ft away." in encounter_parts.summary(met)) == (3, True)
    with pytest.raises(Refusal, match="was not rolled"):
        game.do(ChangeEncounterPart(aspect=Aspect.WHAT))


@pytest.mark.parametrize(
    ("line", "hit_points", "morale"),
    [
        ("AC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6), THAC0 19 [0], MV 60’ (20’), ML 7 (9 with king)", "1d8-1", 7),
        ("AC 5; MV 9”; HD 4+1; hp 19; #AT 1; D 1-10", "19", 7),
        ("Armor Class: 7 Hit Dice: 3** Move: 120' (40') Morale: 10", "3d8", 10),
        ("Init +1; Atk club +2 melee (1d4); AC 12; HD 2d8+2; MV 30’; Act 1d20", "2d8+2", 7),
        ("AC 11, HP 5, ATK 1 club +0 (1d4), MV near, S +0, D +1, AL C, LV 1", "5", 7),
        ("6 HP, 1 Armor, 12 STR, 14 DEX, 8 WIL, spear (d8)", "6", 7),
        ("HP 6 Morale 9 Ropy skin -d2 Knife d4", "6", 9),
        ("Armour as leather, 2 HD, bite 1d6, Morale 11", "2d8", 11),
        ("HD ½ (2hp), ML 6", "1d4", 6),
        ("Armor Class 15, Hit Points 7 (2d6), Speed 30 ft.", "7", 7),
        ("AC 7, HD 1hp, 20’ move", "1", 7),
        ("Hit Dice: 1 Hit Point Morale: 6", "1", 6),
        ("HD 1-4 hp; ML Steady (11-12)", "1d4", 11),
        ("HD 2-7 hit points", "1d6+1", 7),
        ("HD 1-1 hp 4", "4", 7),
        ("Big and cross.", "1d8", 7),
    ],
)
def test_a_stat_line_is_kept_as_typed_with_its_hit_points_and_morale_picked_out(game, line, hit_points, morale):
    ogre = game.do(bestiary_edits.PutCreature(creature=Creature(name="Ogre", stat_line=line))).campaign.one(
        Creature, "Ogre"
    )
    assert (ogre.stat_line, ogre.hit_points, ogre.morale) == (line, hit_points, morale)


def test_a_copy_of_a_creature_keeps_its_edits_and_needs_a_name_of_its_own(game):
    ogre = Creature(name="Ogre", stat_line="HD 4")
    game.do(
        bestiary_edits.PutCreature(creature=ogre),
        bestiary_edits.PutCreature(creature=ogre.replace(name="Chief", hit_points="40")),
    )
    assert game.campaign.one(Creature, "Chief").hit_points == "40"
    with pytest.raises(Refusal, match="already has"):
        game.do(bestiary_edits.PutCreature(creature=ogre.replace(name="OGRE")))


def test_a_renamed_creature_is_still_met_on_the_built_in_tables_and_where_it_waits(game):
    hog = game.campaign.one(Creature, "Tallow hog")
    game.do(EditHexes(level=1, places=(CENTRE,), changes={"prepared": {"name": "Tallow hogs"}}))
    game.do(bestiary_edits.PutCreature(creature=hog.replace(name="Wax boar", plural="Wax boars"), was=hog.name))
    met = bestiary.read_row(game.campaign, game.campaign.one(Table, "encounters-1").rows[1])
    assert (met.name, met.creature.hit_points, met.creature.want) == ("Wax boars", hog.hit_points, hog.want)
    assert game.campaign.here.prepared.name == "Wax boars"


def plain_table(*texts, name="Mine", **fields):
    rows = [Row(low=face, high=face, text=text, **fields) for face, text in enumerate(texts, 1)]
    return Table(id=name.lower(), name=name, dice=f"d{len(rows)}", rows=rows)


@pytest.mark.parametrize(
    ("text", "title", "count"),
    [
        ("2d6 goblins", "Goblins", 4),
        ("[2d6] goblins, drunk", "Goblins", 4),
        ("Ogre", "Ogre", 1),
        ("[Beasts]", "Bears", 3),
    ],
)
def test_the_referees_own_rows_are_encounters(game, text, title, count):
    game.do(UseRules(rules=game.campaign.rules, tables=(plain_table("3 bears", "3 bears", name="Beasts"),)))
    how_many = [4] if "2d6" in text else []
    use_table(game, plain_table(text, text)).dice("How many", *how_many)
    met = game.do(RollHazard(face=5), RollHazard(face=1)).campaign.encounter
    assert (met.title, len(met.foes), "[" in game.last.text) == (title, count, False)


def test_a_once_only_monster_is_met_once_and_leaves_no_more_signs(game):
    use_table(game, plain_table("Ogre", "Troll", once=True)).dice("Mine", 1, 1)
    assert game.do(RollHazard(face=1)).campaign.encounter.title == "Ogre"
    assert signs.stalking(game.do(RollHazard(face=5)).campaign) == "Troll"
    assert game.do(RollHazard(face=1)).campaign.encounter.title == "Troll"


def test_a_sign_that_the_die_repeats_is_a_small_line(game):
    weights = [one.weight for one in game.do(TakeTurns(turns=4), RollHazard(face=5)).journal if one.topic == "sign"]
    assert weights == ["plain", "quiet", "plain"]


def test_a_referee_with_real_dice_is_told_what_has_been_met_so_far(game):
    with closing(Engine(Store.in_memory(game.campaign.records()))) as engine:
        engine.do(RollHazard(face=1))
        assert engine.campaign.question.detail == "Hazard 1: encounter."
        engine.answer(2)
        assert engine.campaign.question.detail == "Hazard 1: encounter. Tallow hogs."


def test_a_trial_roll_on_a_table_rolls_the_dice_that_a_row_begins_with(game):
    use_table(game, plain_table("2d6 goblins", "2d6 goblins")).dice("How many", 7).do(RollOnTable(table="mine"))
    assert (game.last.text, game.last.weight) == ("7 goblins", "quiet")


ROWS_OF_RATS = [("Giant rat", ""), ("Giant rat", "It is hungry."), ("", "Giant rat, gnawing on an old boot")]


def with_rats(game, name, text):
    table = plain_table(text, text).replace(rows=[Row(low=1, high=2, name=name, text=text)])
    return game.do(AddTables(tables=(table,)), EditLevel(level=1, changes={"encounters": table.id}))


@pytest.mark.parametrize(("name", "text"), ROWS_OF_RATS)
def test_an_imported_row_with_no_number_and_no_bestiary_entry_gets_its_card(game, name, text):
    met = with_rats(game, name, text).do(signs.RollEncounter()).campaign.encounter
    assert (met.title, len(met.foes), set(met.parts)) == ("Giant rat", 1, set(Aspect))


@pytest.mark.parametrize(("name", "text"), ROWS_OF_RATS)
def test_an_imported_row_with_no_number_gets_its_card_when_it_waits_in_a_room(new_game, name, text):
    game = with_rats(new_game(scripted=False), name, text)
    game.do(structure_edits.AddSite(level=1, place=CENTRE, kind="lair"), rooms.EnterSite(site=1))
    for _ in range(20):
        game.engine.undo()
        game.do(structure_edits.MakeStructure(level=1, place=CENTRE, site=1), rooms.EnterSite(site=1))
        if game.campaign.encounter:
            break
    assert game.campaign.encounter.title == "Giant rat"


def test_our_own_hazards_go_without_a_card_even_in_a_copy_of_their_table(game):
    campaign = game.campaign
    table, row = next(
        (table, row)
        for table in (campaign.one(Table, depth.encounters) for depth in campaign.rules.city.depths)
        for row in table.rows[1::2]
        if not bestiary.read_row(campaign, row).is_a_creature
    )
    game.do(DuplicateTable(table=table.id))
    copy = next(one for one in campaign.keyed(Table).values() if one.own)
    game.do(EditLevel(level=1, changes={"encounters": copy.id})).dice(copy.name, row.low).do(signs.RollEncounter())
    assert (campaign.encounter, game.last.title) == (None, f"Encounter. {row.name}")
