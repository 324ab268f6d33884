import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content import ruleset_file
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.choices import Choice, CoinOutcome, ItemOutcome
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Faction
from referee_screen.rules.choices.offers import TakeChoice, offers_here
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.items.treasure_rows import parts_before_rolling, treasure_for_new_words
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.bestiary_edits import PutCreature, RemoveCreature
from referee_screen.rules.tables.library import AddTables, DeleteTable, DuplicateTable, PutTable
from referee_screen.rules.tables.outcome_names import Nameable, names_in
from referee_screen.rules.tables.table_faults import choice_faults
from referee_screen.rules.tables.table_rolls import TableIndex
from referee_screen.rules.world.map_edits import EditHexes, EraseHexes, PaintTerrain, RerollHexes
from referee_screen.rules.world.territories import EditLand, NewLand, RemoveLand
from tests.support.builders import table

NORTH = Place(0, -1)


def offering(*outcomes):
    return [{"label": "Ring it", "outcomes": list(outcomes)}]


def inside_an_item(*outcomes):
    return offering({"do": "item", "name": "Bell", "choices": offering(*outcomes)})


def omens(choices, **more):
    return row_edits.with_row(table("Omens", "a bell", "frost"), 0, choices=choices, **more)


def named(game, what, table_id="omens"):
    return names_in(game.campaign.one(Table, table_id), what)


def faults(game, one):
    return choice_faults(game.campaign, one, TableIndex(game.campaign.keyed(Table).values()))


def test_a_table_that_an_outcome_rolls_on_is_followed_and_cannot_be_deleted(full_game):
    game = full_game.do(AddTables(tables=(table("Birds", "rook"),)))
    game.do(
        AddTables(tables=(omens(inside_an_item({"do": "table", "table": "Birds"}, {"do": "table", "table": "omens"})),))
    )
    game.do(PutTable(table=game.campaign.one(Table, "birds").replace(name="Fowl")))
    assert named(game, Nameable.TABLE) == ["birds", "omens"]
    with pytest.raises(Refusal, match="used by a choice in the table “Omens”"):
        game.do(DeleteTable(table="birds"))
    game.do(DuplicateTable(table="omens"))
    assert named(game, Nameable.TABLE, "omens-copy") == ["birds", "omens"]
    game.do(DeleteTable(table="omens-copy"), DeleteTable(table="omens"), DeleteTable(table="birds"))


def test_a_creature_or_faction_that_an_outcome_names_is_followed_or_kept(full_game):
    game = full_game.do(PutCreature(creature=Creature(name="Snark", plural="Snarks")))
    game.do(NewLand(sort="faction", name="Old Wicks"), NewLand(sort="faction", name="Wicks"))
    wicks = game.campaign.all(Faction)[-1].id
    choices = inside_an_item({"do": "encounter", "creature": "snarks"}, {"do": "attitude", "faction": "Wicks"})
    game.do(AddTables(tables=(omens(choices),)), PaintTerrain(level=1, places=(NORTH,), terrain=Terrain.CAVERN))
    game.do(EditHexes(level=1, places=(NORTH,), changes={"choices": choices}))
    game.do(PutCreature(creature=Creature(name="Boojum"), was="Snark"))
    game.do(*(EditLand(land=wicks, changes={"name": name}) for name in ("O", "Oilers")))
    for holder in (game.campaign.one(Table, "omens"), game.campaign.hex(1, NORTH)):
        assert [names_in(holder, what) for what in (Nameable.CREATURE, Nameable.FACTION)] == [["Boojum"], ["Oilers"]]
    for removal in (RemoveCreature(name="Boojum"), RemoveLand(land=wicks)):
        with pytest.raises(Refusal, match=f"a choice in {NORTH.label} of level 1 and a choice in the table “Omens”"):
            game.do(removal)
        game.do(removal.replace(anyway=True))
    assert [fault.text for fault in faults(game, game.campaign.one(Table, "omens"))] == [
        "Missing: there is no creature “Boojum”, so it will be met with no numbers.",
        "Missing: there is no faction “Oilers”, so no attitude will change.",
    ]


def test_a_renamed_complication_or_resource_is_followed_even_in_the_rules(full_game):
    game = full_game.rule("resources", others=[{"name": "Arrows", "setting": "counted"}])
    kinds = game.campaign.rules.complications.kinds
    choices = offering({"do": "supply", "supply": "arrows"}, {"do": "complication", "name": kinds[0].name})
    game.do(AddTables(tables=(omens(choices),))).rule("hazard", faces=[{"name": "omen", "choices": choices}] * 6)
    game.rule("resources", others=[{"name": "Bolts", "setting": "counted"}])
    game.rule("complications", kinds=[one.stored_fields() for one in (kinds[0].replace(name="Snare"), *kinds[1:])])
    for holder in (game.campaign.one(Table, "omens"), game.campaign.rules.hazard.faces[5]):
        assert names_in(holder, Nameable.SUPPLY) + names_in(holder, Nameable.COMPLICATION) == ["Bolts", "Snare"]


def test_each_kind_of_missing_name_is_a_fault_only_while_choices_are_in_use(game):
    fields = {"table": "table", "complication": "name", "supply": "supply", "rule": "option"}
    lost = omens(offering(*({"do": kind, field: "Nonesuch"} for kind, field in fields.items())))
    assert faults(game, lost) == []
    game.rule("choices", in_use=True)
    assert [(fault.row, "“Nonesuch”" in fault.text) for fault in faults(game, lost)] == [(0, True)] * 4
    assert faults(game, omens(offering(*({"do": kind} for kind in fields)))) == []


def test_a_row_keeps_its_choices_through_every_edit_and_a_ruleset_file(full_game, new_game, tmp_path):
    extras = {"tell": "Rust", "suits": "indoors", "treasure": [{"do": "coin"}]}
    edited = original = omens(inside_an_item({"do": "table", "table": "birds"}), **extras)
    edited = row_edits.with_row(row_edits.with_row(edited, 0, text="a gong", once=True), 0, low=3, high=3)
    edited = row_edits.with_weight(row_edits.as_weights(row_edits.with_row_added(edited, 0)[0]), 0, 4)
    faces = [{"name": "omen", "choices": offering({"do": "table", "table": "omens"})}] * 6
    full_game.do(AddTables(tables=(row_edits.without_rows(edited, {0}), table("Birds", "rook")))).rule(
        "hazard", faces=faces
    )
    assert ruleset_file.write(tmp_path / "rules.toml", full_game.campaign) == 2

    other = new_game().do(AddTables(tables=(table("Birds", "wren"),)))
    rules, tables = ruleset_file.fitted(*ruleset_file.read(tmp_path / "rules.toml")[:2], other.campaign)
    other.do(UseRules(rules=rules, tables=tables))
    [omens_id] = set(names_in(other.campaign.rules.hazard, Nameable.TABLE))
    [row] = (row for row in other.campaign.one(Table, omens_id).rows if row.choices)
    assert [getattr(row, name) for name in extras] == [getattr(original.rows[0], name) for name in extras]
    assert other.campaign.one(Table, *names_in(row, Nameable.TABLE)).rows[0].text == "rook"


def test_rolling_on_a_table_offers_the_choices_of_its_row(game):
    game.do(AddTables(tables=(omens(offering({"do": "xp", "amount": "7"})),)))
    game.dice("Omens", 1).do(RollOnTable(table="omens"))
    assert game.campaign.all(Happening) == []
    game.rule("choices", in_use=True).dice("Omens", 1).do(RollOnTable(table="omens"))
    [offer] = offers_here(game.campaign)
    assert (offer.title, offer.text) == ("Omens", "a bell")
    assert game.do(TakeChoice(source=offer.source, choice=0)).who("Ilse").xp == 7


def test_the_choices_that_the_referee_gave_a_hex_outlast_rolling_it_again(full_game):
    north, choices = {"level": 1, "places": (NORTH,)}, offering({"do": "noise"})
    game = full_game.do(PaintTerrain(**north, terrain=Terrain.CAVERN), EditHexes(**north, changes={"choices": choices}))
    game.do(RerollHexes(**north), PaintTerrain(**north, terrain=Terrain.UNIQUE))
    assert game.campaign.hex(1, NORTH).choices == (Choice(**choices[0]),)
    with pytest.raises(Refusal, match=f"your choices in {NORTH.label}"):
        game.do(EraseHexes(**north))


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        ({"do": "damage", "amount": "2d"}, "Hit points lost should be dice or a number."),
        ({"do": "item", "slots": -1}, "“Slots that each fills” should be a whole number from 0 to 999, not -1."),
        ({"do": "harm"}, "There is no outcome called “harm”."),
        ({}, "An outcome has to say what it does"),
    ],
)
def test_a_wrong_outcome_is_refused_in_plain_words(outcome, message):
    with pytest.raises(Refusal) as refusal:
        replace_or_refuse(Row(low=1, high=1, text=""), choices=offering(outcome))
    assert str(refusal.value).startswith(message)


DRUM = ItemOutcome(name="Drum of copper wire", slots=3, choices=offering({"do": "noise"}))
HOARD = Row(low=1, high=1, text="A drum, three slots: [2d4x100] sp; 30 sp in coin", treasure=(DRUM, CoinOutcome()))
KEPT = ("Drum of copper wire", 3, "2d4x100")


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("A dented drum, three slots: [2d4x100] sp; 35 sp in coin", [KEPT, "35"]),
        ("A drum, five slots: 90 gp; 30 sp in coin", [("Drum of copper wire", 5, "900"), "30"]),
        ("30 sp in coin; a drum, three slots: [2d4x100] sp", ["30", KEPT]),
        ("A drum, three slots: [2d4x100] sp", [KEPT]),
        ("A drum, three slots; 30 sp in coin", ["30", ("Drum of copper wire", 3, "")]),
        ("A ring worth 5 gp; a drum, three slots: [2d4x100] sp; 30 sp in coin", [("A ring", 1, "50"), KEPT, "30"]),
        ("A drum, three slots: [2d4x100] sp; 30 sp in coin; a rope", [KEPT, "30", ("A rope", 1, "")]),
        ("A harp worth [2d4x100] sp; 30 sp in coin", [("A harp", 1, "2d4x100"), "30"]),
        ("An old map", [("An old map", 1, "")]),
        ("", []),
    ],
)
def test_a_treasure_follows_its_words(full_game, words, parts):
    row = HOARD.replace(text=words, treasure=treasure_for_new_words(full_game.campaign, HOARD, words))
    found = parts_before_rolling(full_game.campaign, row)
    assert [(one.name, one.slots, one.value) if one.do == "item" else one.amount for one in found] == parts
    assert all(one.choices == DRUM.choices for one in found if getattr(one, "name", "") == DRUM.name)


def test_a_word_added_to_a_shipped_treasure_changes_none_of_its_parts(full_game):
    campaign = full_game.campaign
    for row in (HOARD, *(row for one in campaign.keyed(Table).values() for row in one.rows if row.treasure)):
        edited = row.replace(treasure=treasure_for_new_words(campaign, row, f"{row.words} Dusty."))
        assert set(parts_before_rolling(campaign, edited)) == set(parts_before_rolling(campaign, row)), row.words


def test_no_shipped_choice_names_something_missing(full_game):
    tables = full_game.campaign.keyed(Table).values()
    assert any(row.choices for one in tables for row in one.rows)
    assert [(one.id, fault) for one in tables for fault in faults(full_game, one)] == []
