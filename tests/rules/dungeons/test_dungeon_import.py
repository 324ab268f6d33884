"""Putting an imported dungeon in a hex, joining its files together, and importing it again."""

import json
import random
from dataclasses import replace

import pytest

from referee_screen.common.errors import Problem, Refusal
from referee_screen.content.packs.opening import open_pack
from referee_screen.engine.packs import import_pack
from referee_screen.floors import editing
from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Terrain
from referee_screen.importers.dungeons.read import as_one_dungeon, load, read_dungeon
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.invariants import map_faults
from referee_screen.model.table import Table
from referee_screen.model.world import Note, Structure
from referee_screen.model.world.imported import FileRole, ImportedDungeon
from referee_screen.rules.dungeons.destinations import Joining
from referee_screen.rules.dungeons.floor_edits import FitGrid, RemoveFloor
from referee_screen.rules.dungeons.room_numbers import SwapRooms
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.packs.unplayed import unplayed_structure
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, MakeStructure, RedrawPlan, RemoveSite
from referee_screen.rules.world import reach
from referee_screen.rules.world.map_edits import PaintTerrain
from referee_screen.rules.world.sites import players_site_title
from referee_screen.storage.pictures import digest_of
from tests.support.dungeon_imports import KEY, bring, found_in, offers
from tests.support.game import state
from tests.support.generated_dungeons import EAST, SOUTH, cistern, salt_works, watabou_file
from tests.support.packs import dungeon, packed
from tests.support.pictured import plain_picture

HERE = {"level": 1, "place": CENTRE, "site": 1}
FAR = Place(3, -1)


@pytest.fixture
def game(new_game):
    game = new_game(full=True, scripted=False)
    game.die_off()
    return game


def row_of(rooms, notes=(), door=1):
    """Watabou rooms from west to east, with a way into the first."""
    doors = [(0, 0, SOUTH, 3), *((4 * at + 2, 2, EAST, door) for at in range(rooms - 1))]
    marks = [(ref, 4 * at + 0.5, 2.5, text) for ref, at, text in notes]
    return watabou_file([(4 * at - 1, 1, 3, 3) for at in range(rooms)], doors, marks)


def test_a_new_dungeon_is_one_act_and_can_be_walked_at_once(game):
    before = state(game.engine)
    structure, warnings = bring(game, salt_works())
    [site] = game.campaign.here.known_sites
    assert (site.name, site.players_name, warnings, structure.plan.feet) == ("The Salt Works",) * 2 + ((), 10)
    assert game.campaign.one(Table, structure.encounters).name == "The Salt Works: wandering monsters"
    game.do(EnterSite(site=1))
    inside = game.campaign.structure
    assert game.campaign.party.room != OUTSIDE
    shut = [door for door in structure.plan.doors if door.number not in inside.doors_used]
    assert [*map(inside.state_words, shut)] == [*map(structure.state_words, shut)]
    assert [(room.keys, room.lead) for room in inside.rooms] == [((), None)] * len(inside.rooms)
    game.engine.undo()
    assert game.engine.undo_name == "import The Salt Works"
    game.engine.undo()
    assert state(game.engine) == before


@pytest.mark.parametrize("is_rock", [False, True])
def test_a_hex_is_rolled_or_carved_and_history_holds_the_plan_once(new_game, is_rock):
    game, place = new_game(peopled=True, scripted=False), Place(1, 0) if is_rock else Place(-5, 5)
    if is_rock:
        game.do(PaintTerrain(level=1, places=(place,), terrain=Terrain.ROCK, anyway=True))
    structure, _ = bring(game, cistern(), place=place, feet=10, name="Well", name_shown=False)
    hex_ = game.campaign.hex(1, place)
    assert (hex_.sites[-1].name, hex_.sites[-1].players_name, hex_.known_sites) == ("Well", "Unnamed place", [])
    assert (structure.plan.feet, list(map_faults(game.campaign))) == (10, [])
    assert reach.way_to(game.campaign, 1, place) is not reach.Way.NONE
    act = game.engine.latest_act.id
    assert all("chambers" not in step.action for step in game.engine.store.steps(act, act))
    with pytest.raises(Refusal, match="off the map"):
        bring(game, cistern(), place=Place(40, 0))


@pytest.mark.parametrize("order", [1, -1])
def test_a_key_and_a_plan_join_whichever_comes_first(game, order):
    for content, name in ((cistern(), "plan.json"), (KEY, "key.md"))[::order]:
        structure, warnings = bring(game, content, name)
    assert [site.name for site in game.campaign.here.sites] == ["Cistern of the Pale Abbot"]
    rooms = {room.label: room for room in structure.rooms_proper}
    assert {label: (room.name, structure.is_off_the_plan(room.number)) for label, room in rooms.items()} == {
        "1": ("Porch", False),
        "2": ("Twin cells", False),
        "3": ("Twin cells", False),
        "4": ("", False),
        "7": ("Bell loft", True),
    }
    assert (rooms["1"].read_aloud, rooms["1"].occupants.count) == ("Water drips from the lintel.", 3)
    assert "A drowned monk" in rooms["1"].contents
    assert [key.name for key in rooms["1"].keys] == ["Green copper key"]
    assert ("200 sp" in rooms["2"].treasure, rooms["3"].treasure) == (True, "Some gold")
    assert warnings == ("These entries have no room on the plan, so they are only in the key: 7.",)
    acts = game.engine.acts_done
    for content, name in ((cistern(), "plan.json"), (KEY, "key.md")):
        assert bring(game, content, name)[0] == structure
    assert game.engine.acts_done == acts


def test_a_key_replaces_what_was_rolled_but_not_what_was_typed(game):
    game.do(AddSite(level=1, place=CENTRE, kind="tomb"), MakeStructure(**HERE))
    game.do(EditRoom(**HERE, room=1, changes={"name": "Mine", "contents": "My note."}))
    name = game.campaign.here.sites[0].name
    assert offers(game, KEY)[0].joining is Joining.NEW
    structure, warnings = bring(game, KEY, site=1)
    assert (structure.room(1).name, structure.room(2).name) == ("Mine", "Twin cells")
    assert structure.room(1).contents == "My note.\n\nThe floor is slick."
    assert (structure.room(2).read_aloud, game.campaign.here.sites[0].name) == ("Two bare cells.", name)
    assert "The file’s name for room 1 will not be used: what was played or typed there stays." in warnings


def test_importing_again_keeps_what_has_happened(game):
    notes = [("1", 0, "Some gold."), ("2", 1, "A well."), ("3", 2, "A bell.")]
    bring(game, row_of(5, notes))
    game.do(EnterSite(site=1), Loot(room=1), GoToRoom(room=2), EditRoom(**HERE, room=3, changes={"contents": "Mine."}))
    game.engine.write_note(Note(**HERE, room=5, text="Come back here."))
    played = game.campaign.structure
    notes = [("1", 0, "Some gold, and gems."), ("2", 1, "A dry well."), ("3", 2, "A gong."), ("4", 3, "Bats.")]
    structure, warnings = bring(game, row_of(4, notes, door=5), "renamed.json")
    assert [(room.contents, room.treasure, room.seen) for room in structure.rooms] == [
        ("Some gold, and gems.", "", True),
        ("A dry well.", "", True),
        ("Mine.", "", False),
        ("Bats.", "", False),
        ("", "", False),
    ]
    assert (game.campaign.party.room, structure.doors_seen, structure.is_off_the_plan(5)) == (
        2,
        played.doors_seen,
        True,
    )
    assert [structure.state_of(door).value for door in structure.plan.doors] == ["open", "open", "locked", "locked"]
    assert [one.split(":")[0] for one in warnings] == [
        "No longer in the file, but played or edited, so still in the key",
        "The file’s treasure for room 1 will not be used",
        "The file’s text for room 3 will not be used",
    ]
    game.engine.undo()
    assert game.campaign.structure == played


def test_rooms_are_known_by_their_places_when_the_files_numbers_shift(game):
    bring(game, row_of(3, [("1", 0, "A well.")]))
    game.do(EditRoom(**HERE, room=2, changes={"name": "Middle"}))
    structure, _ = bring(game, row_of(4, [("1", 0, "A well."), ("2", 2, "Bats.")]))
    by_place = sorted(structure.rooms, key=lambda room: structure.plan.chamber(room.number).squares)
    assert [(one.label, one.name, one.contents) for one in by_place] == [
        ("1", "", "A well."),
        ("3", "Middle", ""),
        ("2", "", "Bats."),
        ("4", "", ""),
    ]


def test_the_referees_own_drawing_outlasts_an_update(game):
    structure, _ = bring(game, row_of(3))
    plan = editing.extend_room(editing.remove_door(structure.plan, 3), 1, (-3, 1), (-2, 2))
    game.do(RedrawPlan(**HERE, plan=plan), SwapRooms(**HERE, room=2, other=3))
    drawn = game.campaign.one(Structure, structure.key).plan
    grown, warnings = bring(game, row_of(4))
    assert (grown.plan.chambers[:3], grown.plan.doors[:2], warnings) == (drawn.chambers, drawn.doors, ())
    assert [(door.start, door.end) for door in grown.plan.doors[2:]] == [(2, 4)]
    game.do(RedrawPlan(**HERE, plan=editing.add_room(grown.plan, (15, 1), (16, 2))))
    drawn = game.campaign.one(Structure, structure.key).plan
    clashing, warnings = bring(game, row_of(5))
    assert (clashing.plan, warnings[0][:31]) == (drawn, "The plan stays as you have it, ")


def test_a_renumbered_key_keeps_the_slain_dead_and_updates_its_creatures(game):
    def key(hit_dice, *first):
        rooms = [*first, "Den\nTwo mire elks (AC 7, HD %d, ML 7) sleep here.", "Store room\nSacks line the walls."]
        return "\n".join(f"## {at}. {room}" for at, room in enumerate(rooms, 1)) % hit_dice

    structure, _ = bring(game, key(2))
    elk = next(one for one in game.campaign.keyed(Creature).values() if one.name.lower() == "mire elk")
    assert structure.room(1).occupants.count == 2
    game.do(EditRoom(**HERE, room=1, changes={"occupants": None}))
    structure, _ = bring(game, key(3, "Porch\nA cold hall."))
    assert sorted((one.label, one.name, one.occupants) for one in structure.rooms) == [
        ("1", "Porch", None),
        ("2", "Den", None),
        ("3", "Store room", None),
    ]
    assert game.campaign.one(Creature, elk.name) != elk


def test_another_floor_is_joined_by_stairs_and_keeps_its_numbers(game):
    first, _ = bring(game, cistern(), "a.json")
    structure, warnings = bring(game, salt_works(), "b.json", Joining.FLOOR)
    plan = structure.plan
    [stairs] = [one for one in plan.doors if one.start and plan.floor_of(one.start) < plan.floor_of(one.end)]
    assert (stairs.way, stairs.start, first.door(stairs.number).end) == (DoorKind.STAIRS, 3, OUTSIDE)
    assert [one.label for one in structure.rooms_proper if plan.floor_of(one.number)] == ["1", "2", "3"]
    assert warnings == ("All floors have one scale, so a square is 5 feet and not the file’s 10.",)
    assert bring(game, salt_works(), "b.json")[0] == bring(game, cistern(), "a.json")[0] == structure
    _, warnings = bring(game, row_of(2) | {"title": "Cellar"}, "c.json", Joining.FLOOR)
    assert warnings[0].endswith("to room 1 of the new floor, in place of its entrance.")
    game.do(RemoveFloor(**HERE, floor=1, anyway=True))
    assert offers(game, row_of(2) | {"title": "Cellar"}, "c.json")[0].words.endswith("Floor 2")
    game.do(RemoveSite(**HERE, anyway=True))
    assert game.campaign.keyed(ImportedDungeon) == {}


def test_the_same_dungeon_is_updated_where_it_is_unless_another_hex_is_chosen(game):
    bring(game, cistern(), place=FAR)
    assert offers(game, cistern())[0].words == f"An update of Cistern of the Pale Abbot, in {FAR.label}"
    assert [one.joining for one in offers(game, cistern(), place=CENTRE)] == [Joining.NEW, Joining.UPDATE]
    assert offers(game, salt_works(), place=FAR)[0].joining is Joining.NEW


def test_pictures_join_a_key_and_a_new_one_keeps_the_grid(game):
    mine, theirs, newer = (plain_picture(8, 8, (shade, 0, 0)) for shade in (1, 2, 3))
    bring(game, KEY, "old_well.md")
    bring(game, mine, "well.png")
    game.do(FitGrid(**HERE, corner=(1, 2), squares=12.5))
    bring(game, theirs, "well-players.png")
    floor = bring(game, newer, "well.png")[0].floor(0)
    assert (floor.picture, floor.players_picture) == (digest_of(newer), digest_of(theirs))
    assert (floor.corner, floor.squares, game.engine.picture(floor.picture)) == ((1, 2), 12.5, newer)
    assert [(site.name, site.players_name) for site in game.campaign.here.sites] == [("Old well", "Unnamed place")]


def test_files_that_are_dropped_together_get_their_roles():
    one, other, key = found_in(plain_picture(2, 2), "a.png"), found_in(plain_picture(3, 3), "b.png"), found_in(KEY, "k")
    files = as_one_dungeon([key, one, replace(other, file_name="b (GM).png")])
    assert [(file.file_name, file.role) for file in files] == [
        ("b (GM).png", FileRole.PICTURE),
        ("a.png", FileRole.PLAYERS_PICTURE),
        ("k", FileRole.KEY),
    ]
    for unclear, why in (([one, other], "Which picture is for the players"), ([key, key], "each a key")):
        with pytest.raises(Problem, match=why):
            as_one_dungeon(unclear)


def test_an_imported_dungeon_travels_in_a_pack(game, new_game, tmp_path):
    bring(game, cistern(), "a.json")
    bring(game, KEY, "key.md")
    bring(game, salt_works(), "b.json", Joining.FLOOR)
    for shade, name in enumerate(("map.png", "map-players.png")):
        structure, _ = bring(game, plain_picture(4, 4, (shade, 0, 0)), name, site=1)
    other = new_game(full=True, scripted=False)
    import_pack(other.engine, open_pack(packed(game.engine, tmp_path / "a.zip")))
    _, _, back = dungeon(other.campaign, "Cistern of the Pale Abbot")
    assert unplayed_structure(back) == unplayed_structure(structure)
    assert (back.plan, back.door_details, back.floors) == (structure.plan, structure.door_details, structure.floors)
    assert sorted(back.rooms, key=lambda one: one.number) == sorted(structure.rooms, key=lambda one: one.number)
    assert (len(back.pictures), other.campaign.one(Table, back.encounters).dice) == (2, "1d2")


def test_any_run_of_versions_imports_and_then_settles(game):
    rng = random.Random(19)
    for _ in range(25):
        rooms = rng.randint(1, 6)
        notes = [
            (str(ref), at, f"Note {rng.random()}") for ref, at in enumerate(rng.sample(range(rooms), rooms // 2), 1)
        ]
        content, name = rng.choice(
            [(row_of(rooms, notes, rng.randint(0, 7)), "a.json"), (cistern(), "a.json"), (KEY, "k")]
        )
        structure, _ = bring(game, content, name, site=1)
        assert bring(game, content, name, site=1)[0] == structure
        labels = [room.label for room in structure.rooms_proper if not structure.is_off_the_plan(room.number)]
        assert len(set(labels)) == len(labels)
    assert len(game.campaign.here.sites) == 1


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("a.json", json.dumps({"walls": [], "grid": 1}).encode(), "a.json is a Foundry scene"),
        ("a.json", json.dumps(cistern()).encode()[:200], "a.json is not valid JSON"),
        ("a.json", b'{"rects": 3, "doors": []}', "a.json: This Watabou dungeon cannot be read, at “rects”"),
        ("a.dd2vtt", b'{"resolution": \xff', "a.dd2vtt is not valid JSON"),
        ("a.ds", b"PK\x03\x04", "Dungeon Scrawl"),
        ("a.pdf", b"%PDF-1.4", "is a PDF"),
        ("a.png", plain_picture(4, 4)[:30], "a.png is damaged"),
        ("a.png", b"", "a.png is empty"),
        ("a.txt", b"Rain and fog.", "no numbered rooms"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_by_name(tmp_path, name, data, why):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Problem, match=why):
        read_dungeon(load(tmp_path / name))


def test_a_note_that_the_key_repeats_is_no_name_and_follows_the_plan(game):
    def plan(who):
        return row_of(2, [("1", 0, f"Remains of a {who}."), ("2", 1, "A burnt painting.")]) | {"title": "Chapel"}

    bring(game, plan("halfling"), "a.json")
    bring(game, "# Chapel\n\n1. Remains of a halfling.\n2. A burnt painting.", "a.md", Joining.FILLS)
    for who in ("gnome", "dwarf"):
        structure, _ = bring(game, plan(who), "a.json")
        rooms = [(room.name, room.contents) for room in structure.rooms_proper]
        assert rooms == [("", f"Remains of a {who}."), ("", "A burnt painting.")]


def test_the_players_are_not_told_a_kind_that_was_guessed(game):
    bring(game, row_of(2) | {"title": ""}, "red-tower.json")
    site = game.campaign.here.sites[-1]
    assert (site.name, players_site_title(game.campaign, site)) == ("Red tower", "Unnamed place")


def test_inside_a_structure_only_what_is_plainly_its_own_joins_it(game):
    site = bring(game, row_of(3) | {"title": "The Salt Chapel"}, "a.json")[0].site
    likeliest = [
        (cistern(), "b.json", Joining.NEW),
        (f"# The Blind Spire\n\n{KEY}", "b.md", Joining.NEW),
        (KEY, "b.md", Joining.FILLS),
        (f"# Key to the Salt Chapel\n\n{KEY}", "b.md", Joining.FILLS),
        (f"# The Salt Chapel, level 1\n\n{KEY}", "b.md", Joining.FILLS),
        (cistern() | {"title": "Salt Chapel 02"}, "b.json", Joining.FLOOR),
        (cistern() | {"title": ""}, "salt_chapel_lower_level.json", Joining.FLOOR),
    ]
    assert [offers(game, *one[:2], site=site)[0].joining for one in likeliest] == [one[2] for one in likeliest]


@pytest.mark.parametrize("order", [1, -1])
def test_a_label_of_a_level_and_a_room_fills_one_room(game, order):
    key = "## 2-3. Buttery\nMud.\n## 2-4. Dairy\nAsh.\n## 2-5. Loft\nIce.\n## 3-1. Sump\nFog.\n## 3-3. Drain\nTar."
    plan = row_of(5, [(str(at + 1), at, "Bare.") for at in range(5)])
    for content, name in ((plan, "plan.json"), (key, "key.md"))[::order]:
        structure, _ = bring(game, content, name, Joining.FILLS if game.campaign.here.sites else None)
    drawn = [structure.room(one.number) for one in structure.plan.chambers if one.squares and not one.is_corridor]
    from_the_west = sorted(drawn, key=lambda room: min(structure.plan.chamber(room.number).squares))
    assert [room.name for room in from_the_west] == ["", "", "Buttery", "Dairy", "Loft"]
    assert [room.label for room in structure.rooms if structure.is_off_the_plan(room.number)] == ["3-1", "3-3"]
