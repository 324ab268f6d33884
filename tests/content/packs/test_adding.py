"""Adding a pack, and later versions of it, to a campaign that is being played."""

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content.packs.adding import preview
from referee_screen.content.packs.opening import open_pack
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.invariants import map_faults
from referee_screen.model.packs.contents import Address
from referee_screen.model.reference import to_person, to_room, to_structure
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Level, Note
from referee_screen.rules.dealings.edits import RemovePerson
from referee_screen.rules.factions.goal_edits import StartFactions
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, RemoveSite
from referee_screen.rules.tables.bestiary_edits import PutCreature, RemoveCreature
from referee_screen.rules.tables.library import DeleteTable
from referee_screen.rules.world import reach
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.rules.world.map_edits import PaintTerrain
from referee_screen.rules.world.territories import EditLand
from tests.support.game import state
from tests.support.packs import CHAPEL, MARSH, add, dungeon, edited, named, verdicts, zipped
from tests.support.story import go_to, quiet_city


@pytest.fixture
def city(new_game):
    return quiet_city(new_game)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "marsh.zip"


def test_a_pack_is_linked_up_in_our_money_and_is_one_step_to_undo(city, path):
    campaign, before = city.campaign, state(city.engine)
    assert add(city, path).lines[-1] == "The Sunk Chapel is in 5248 on level 1."
    (hex_, site, chapel), eel = dungeon(campaign, "The Sunk Chapel"), named(campaign, Person, "Mother Eel")
    cutters, bell = named(campaign, Faction, "The Reedcutters"), named(campaign, Artifact, "The Dry Bell")
    assert (hex_.place, site in hex_.known_sites, list(map_faults(campaign))) == (CHAPEL, False, [])
    assert (eel.home, eel.faction, cutters.leader) == (to_room(*chapel.key, 2), cutters.id, eel.id)
    assert (chapel.rooms[1].artifact, bell.placed, chapel.rooms[1].occupants.count) == (bell.id, True, 3)
    assert [one.to for one in campaign.one(Page, 1).mentions] == [to_person(eel.id), to_structure(*chapel.key)]
    table = campaign.one(Table, "marsh-encounters")
    assert (table.dice, table.own, table.row_for(3).text) == ("d3", True, "A purse of 30 sp")
    after = state(city.engine)
    assert city.engine.undo_name == "add the pack The Marsh 1"
    city.engine.undo()
    assert state(city.engine) == before
    city.engine.redo()
    assert state(city.engine) == after
    cutters = named(city.do(StartFactions(level=1)).campaign, Faction, "The Reedcutters")
    assert (cutters.goal.title, cutters.goal.steps) == ("Drain the fen for [[Mother Eel]]", 4)
    assert (cutters.goal.target.is_on_the_map, cutters.planned_goal, cutters.leader) == (True, None, eel.id)
    assert set(verdicts(city, path).values()) == {"SAME"}


def test_undoing_a_pack_never_loses_what_has_been_typed_in_its_pages(city, path):
    add(city, path, MARSH | {"pages/Long.md": "word " * 500})
    add(city, path, MARSH | {"pages/Long.md": "verb " * 500})
    city.engine.write_pages([named(city.campaign, Page, "Long").replace(text="Mine.")])
    city.engine.go_to(city.engine.acts_done - 2)
    assert [(one.name, one.text) for one in city.campaign.all(Page)] == [("Long", "Mine.")]
    city.engine.go_to(city.engine.acts_done + 2)
    assert (named(city.campaign, Page, "Long").text, len(city.campaign.all(Page))) == ("Mine.", 2)
    city.engine.store.check_history()


def test_a_newer_version_updates_only_what_the_referee_has_left_alone(city, path):
    campaign = city.campaign
    add(city, path)
    cutters = named(campaign, Faction, "The Reedcutters")
    city.do(
        StartFactions(level=1),
        EditLand(land=cutters.id, changes={"attitude": -3}),
        PutCreature(creature=campaign.one(Creature, "Bog hound").replace(morale=11), was="Bog hound"),
        RemoveCreature(name="Fée"),
        RemovePerson(person=named(campaign, Person, "Mother Eel").id),
    )
    seat = named(campaign, Faction, "The Reedcutters").seat
    newer = edited(
        *(('version = "1"', 'version = "2"'), ("2d8", "3d8"), ("30 gp", "50 gp"), ("Led by", "Ruled by")),
        *(("Porch", "Portico"), ("at dusk", "at dawn"), ("Ask", "Never ask")),
    ) | {"creatures/more.toml": '[[creature]]\nname = "Heron"'}
    assert verdicts(city, zipped(path, newer)) == {
        **dict.fromkeys(("Marsh encounters", "The Reedcutters", "Lore", "The Sunk Chapel"), "UPDATED"),
        **{"Bog hound": "KEPT", "Fée": "DELETED", "Mother Eel": "DELETED", "Heron": "NEW", "The Dry Bell": "SAME"},
    }
    add(city, path, newer)
    hound, cutters = campaign.one(Creature, "Bog hound"), campaign.one(Faction, cutters.id)
    chapel = dungeon(campaign, "The Sunk Chapel")[2]
    assert (hound.hit_points, hound.morale, campaign.get(Creature, "Fée")) == ("2d8", 11, None)
    assert (cutters.about[:8], cutters.attitude, cutters.seat, cutters.planned_goal) == ("Ruled by", -3, seat, None)
    assert (chapel.rooms[0].name, campaign.one(Note, (*chapel.key, 2)).text) == ("Portico", "The floor floods at dawn.")
    assert chapel.rooms[1].artifact == named(campaign, Artifact, "The Dry Bell").id
    assert [one.text[:9] for one in campaign.all(Page)] == ["Never ask"]
    assert set(verdicts(city, path).values()) == {"SAME", "KEPT", "DELETED"}
    add(city, path, edited(("Ruled by", "Owned by"), files=newer))
    assert campaign.one(Faction, cutters.id).attitude == -3


@pytest.mark.parametrize("verdict", ["KEPT", "ENTERED", "DELETED"])
def test_a_dungeon_is_not_replaced_once_it_is_edited_entered_or_removed(city, path, verdict):
    add(city, path)
    chapel = dungeon(city.campaign, "The Sunk Chapel")[2]
    at = {"level": 1, "place": CHAPEL, "site": chapel.site}
    if verdict == "ENTERED":
        go_to(city, to_room(*chapel.key, 1))
    else:
        city.do(
            EditRoom(**at, room=1, changes={"contents": "Mine"}) if verdict == "KEPT" else RemoveSite(**at, anyway=True)
        )
    assert verdicts(city, zipped(path, edited(("Nave", "Crypt"))))["The Sunk Chapel"] == verdict


def test_what_came_with_the_program_is_replaced_and_the_referees_own_of_that_name_is_not(city, path):
    city.do(PutCreature(creature=Creature(name="BOG HOUND", morale=2)))
    city.engine.write_pages([Page(id=1, name="Lore", text="Mine.")])
    add(city, path, edited(("Fée", "lamplighter")))
    assert (city.campaign.one(Creature, "BOG HOUND").morale, city.campaign.get(Creature, "Bog hound")) == (2, None)
    assert city.campaign.one(Creature, "Lamplighter") == Creature(name="Lamplighter")
    assert [one.text for one in city.campaign.all(Page)] == ["Mine."]


@pytest.mark.parametrize("obstacle", ["rock", "own work", "seen", "off the map"])
def test_a_dungeon_whose_hex_is_not_free_goes_near_it_and_its_links_follow(city, path, obstacle):
    terrain = Terrain.ROCK if obstacle == "rock" else Terrain.CAVERN
    city.do(RollAhead(level=1), PaintTerrain(level=1, places=(CHAPEL,), terrain=terrain))
    if obstacle == "own work":
        city.do(AddSite(level=1, place=CHAPEL, kind="tomb"))
    elif obstacle == "seen":
        go_to(city, to_structure(1, CHAPEL, 1))
    was = city.campaign.hex(1, CHAPEL)
    added = add(city, path, edited(("5248", "5290")) if obstacle == "off the map" else MARSH)
    hex_, _, chapel = dungeon(city.campaign, "The Sunk Chapel")
    assert (added.addresses["The Sunk Chapel"].key, city.campaign.hex(1, CHAPEL)) == (hex_.key, was)
    assert hex_.place.distance(CHAPEL) == 1 or obstacle == "off the map"
    assert city.campaign.one(Page, 1).mentions[1].to == to_structure(*chapel.key)
    assert set(verdicts(city, path).values()) == {"SAME"}


def test_the_referee_can_choose_the_hex_and_a_missing_level_is_made(city, path):
    found = preview(city.campaign, open_pack(zipped(path)))
    with pytest.raises(Refusal, match="5290 on level 1 is off the map"):
        city.do(
            found._replace(addresses={"The Sunk Chapel": Address(level=1, place=Place.from_label("5290"))}).action()
        )
    city.do(found._replace(addresses={"The Sunk Chapel": Address(level=3, place=Place(7, 0))}).action())
    assert dungeon(city.campaign, "The Sunk Chapel")[0].key == (3, Place(7, 0))
    assert city.campaign.one(Level, 3).extent.radius == 7


def test_a_dungeon_on_ground_not_yet_rolled_can_be_reached(new_game, path):
    for seed in range(8):
        game = new_game(scripted=False, seed=seed, blank=True, peopled=True)
        add(game, path, edited(("5248", "5552")))
        assert reach.way_to(game.campaign, 1, Place.from_label("5552")) is reach.Way.SURE
        assert list(map_faults(game.campaign)) == []


def test_rules_are_taken_unless_the_referee_has_their_own(new_game, path):
    files = MARSH | {"rules.toml": 'name = "Marsh rules"\n[money]\ncoin = "gp"\n[time]\nstarting_hour = 4'}
    fresh, house = new_game(peopled=True, scripted=False), new_game(peopled=True, scripted=False, game="cairn")
    add(fresh, path, files)
    assert (fresh.campaign.rules.time.starting_hour, fresh.campaign.rules.money.coin) == (4, "gp")
    assert fresh.campaign.one(Table, "marsh-encounters").rows[1].text == "A purse of 30 gp"
    add(fresh, path, edited(("hour = 4", "hour = 3"), files=files))
    assert fresh.campaign.rules.time.starting_hour == 3
    assert add(house, path, files).lines[0].startswith("Rules: kept as you have it")
    assert house.campaign.rules.game.name == "Cairn"
    add(house, path, files, takes_rules=True)
    assert house.campaign.rules.name == "Marsh rules"


def test_what_a_pack_names_and_lacks_is_said_and_left_blank(city, path):
    files = {name: MARSH[name] for name in ("pack.toml", "factions.toml")}
    added = add(
        city,
        path,
        files | {"rules.toml": 'name = "R"\n[hunger]\nmadness = "fits"', "faction.toml": ""},
        takes_rules=True,
    )
    assert [one.rpartition(": ")[2] for one in added.warnings] == [
        "faction.toml.",
        "fits.",
        "“marsh-encounters” and “Mother Eel”.",
    ]
    assert (named(city.campaign, Faction, "The Reedcutters").encounters, city.campaign.rules.name) == (
        "",
        "Megadungeon",
    )


def test_a_deleted_table_comes_back_only_for_rules_that_need_it(city, path):
    files = {name: MARSH[name] for name in ("pack.toml", "tables.toml")}
    add(city, path, files)
    city.do(DeleteTable(table="marsh-encounters"))
    files["rules.toml"] = 'name = "R"\n[hunger]\nmadness = "marsh-encounters"'
    add(city, path, files, takes_rules=False)
    assert city.campaign.get(Table, "marsh-encounters") is None
    add(city, path, files, takes_rules=True)
    assert city.campaign.one(Table, city.campaign.rules.hunger.madness).name == "Marsh encounters"
