"""A pack goes out and comes back the same, and the built-in city is one."""

import random
from contextlib import suppress
from dataclasses import fields
from zipfile import ZipFile

import pytest

from referee_screen.common.errors import Problem
from referee_screen.common.resources import resource
from referee_screen.content.packs.making import only_own, pack_of, write_pack
from referee_screen.content.packs.opening import open_pack
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.engine.packs import import_pack
from referee_screen.floors.plan import Chamber, Door, DoorKind, DoorState, FloorPlan, FloorStyle, Furniture, block
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.invariants import map_faults
from referee_screen.model.packs.added import AddedPack, PackPart
from referee_screen.model.packs.contents import Manifest, Pack, PackedDungeon, packed_name
from referee_screen.model.reference import to_person, to_room, to_town
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim
from referee_screen.model.table import Row, Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Floor, Note, Room, Site, Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.artifacts.tinkering import PutArtifact
from referee_screen.rules.core.links import linked_to
from referee_screen.rules.dealings.edits import EditPerson, NewPerson
from referee_screen.rules.encounters.unknown_foes import GiveNumbers
from referee_screen.rules.factions.goal_edits import SetGoal
from referee_screen.rules.factions.turns import TakeFactionTurns
from referee_screen.rules.packs.unplayed import NOWHERE
from referee_screen.rules.showing.portraits import SetPicture
from referee_screen.rules.structures.door_edits import EditDoor
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, EditSite, EditStructure, MakeStructure
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.tables.library import AddTables, PutTable
from referee_screen.rules.world.levels import NewLevel
from referee_screen.rules.world.map_edits import PaintTerrain
from referee_screen.rules.world.territories import EditLand, NewLand
from referee_screen.storage.pictures import digest_of
from referee_screen.storage.store import Store
from tests.support.packs import dungeon, named, packed, png, zipped
from tests.support.random_actions import Picker, what_comes_next
from tests.support.story import go_to, quiet_city

ROOK = Place(0, 2)


def build(game, level, place, name):
    game.do(PaintTerrain(level=level, places=(place,), terrain=Terrain.CAVERN, anyway=True))
    game.do(AddSite(level=level, place=place, kind="tomb"))
    at = {"level": level, "place": place, "site": game.campaign.hex(level, place).sites[-1].number}
    game.do(EditSite(**at, changes={"name": name}), MakeStructure(**at))
    return at, game.campaign.one(Structure, tuple(at.values()))


@pytest.fixture
def played(new_game):
    game = quiet_city(new_game, game="bx", with_leads=True)
    campaign, engine = game.campaign, game.engine
    rows = [
        Row(low=2, high=6, text="A bell worth 40 gp"),
        Row(low=9, high=12, name="Ω", text='"Frost"\nand [1d4] crows'),
    ]
    game.do(AddTables(tables=(Table(id="omens", name="Omens", dice="2d6", rows=rows),)))
    game.do(PutTable(table=campaign.one(Table, "mutations").replace(notes="Mine now.")))
    game.do(PutCreature(creature=Creature(name="Ash wight", armour_class=0, saves={"Breath": 9}, taint="omens")))
    game.do(
        PutArtifact(artifact=Artifact(id=1, name="The Tuning Fork", like=campaign.all(Artifact)[0].id), is_new=True)
    )
    game.rule("time", starting_hour=5).do(NewLevel(extent={"radius": 4}))
    at, rookery = build(game, 1, ROOK, "The Rookery")
    build(game, 2, Place(3, 0), "The Rookery Below")
    first, door = rookery.rooms[0].number, next(one for one in rookery.plan.doors if one.way is not DoorKind.ARCH)
    keyed = {"contents": "[[Granny Oda]] hides here.", "occupants": {"name": "Ash wight", "count": 2}}
    game.do(
        NewPerson(name="Granny Oda"),
        NewPerson(name="Tam"),
        NewPerson(name="Tam"),
        NewLand(sort="faction", name="The Rooks"),
        EditRoom(**at, room=first, changes={"trap": {"name": "Net", "state": "sprung"}}),
        EditRoom(**at, room=rookery.rooms[-1].number, changes=keyed | {"artifact": campaign.all(Artifact)[-1].id}),
        EditDoor(**at, door=door.number, changes={"trap": {"name": "Needle"}}),
        EditStructure(**at, changes={"picture": engine.add_picture(png()), "story": "They nested."}),
    )
    rooks, (oda, _, tam) = campaign.all(Faction)[-1], [one for one in campaign.all(Person) if one.own]
    home = to_room(*rookery.key, first).stored_fields()
    game.do(
        EditLand(land=rooks.id, changes={"encounters": "omens", "rival": campaign.all(Faction)[1].id}),
        EditPerson(person=oda.id, changes={"home": home, "faction": rooks.id, "notes": "Fears [[The Rooks]]."}),
        EditPerson(person=tam.id, changes={"home": to_town().stored_fields(), "look": "The second."}),
        SetGoal(faction=rooks.id, aim=Aim.TAKE, title="Find [[Granny Oda]] a roost", steps=5),
    )
    engine.write_note(Note(level=1, place=ROOK, site=at["site"], room=first, text="See [[Debts/dues]]."))
    text = f"---\nname: no\n---\n[[The Rookery]], [[{campaign.all(Person)[0].name}]], [[5050]], [[Brakka]], [[Nobody]]"
    engine.write_pages([Page(id=1, name="Debts/dues", text=text), Page(id=2, name="Old", binned=True)])
    go_to(game, to_room(*rookery.key, first))
    rng = random.Random(3)
    for _ in range(25):
        with suppress(Problem):
            action = rng.choice(what_comes_next(Picker(campaign, rng)))
            if not isinstance(action, SetPicture | GiveNumbers):  # which edit the bestiary, and are not play
                game.do(action)
    return game.do(TakeFactionTurns(turns=1))


def started_from(opened, **options):
    engine = Engine(Store.in_memory(new_records("Again", pack=opened.pack, blank=True, **options)))
    for picture in opened.pictures.values():
        engine.add_picture(picture)
    return engine


def test_a_played_campaign_goes_out_and_comes_back_the_same(played, new_game, tmp_path):
    first = packed(played.engine, tmp_path / "first.zip")
    opened = open_pack(first)
    assert all(map(opened.pack.part, PackPart))
    engine = started_from(opened, seed=99)
    second = packed(engine, tmp_path / "second.zip")
    with ZipFile(first) as one, ZipFile(second) as other:
        assert one.namelist() == other.namelist()
        for name in one.namelist():
            assert one.read(name) == other.read(name), name
    assert first.read_bytes() == second.read_bytes()

    old, new = played.campaign, engine.campaign
    assert (new.rules, new.keyed(Creature), list(map_faults(new))) == (old.rules, old.keyed(Creature), [])
    assert new.one(Table, "omens") == old.one(Table, "omens")
    (hex_, site, inside), (_, old_site, was) = dungeon(new, "The Rookery"), dungeon(old, "The Rookery")
    assert (hex_.key, inside.plan, engine.picture(inside.picture)) == ((1, ROOK), was.plan, png())
    assert (old_site.entered, site.entered, inside.visited, inside.doors_seen) == (True, False, None, ())
    assert not any(room.seen for room in inside.rooms) and inside.rooms[0].trap.state is TrapState.ARMED
    assert all(inside.state_of(one) is DoorState.LOCKED for one in inside.plan.doors if one.way is DoorKind.LOCKED)
    assert new.one(Artifact, inside.rooms_proper[-1].artifact).name == "The Tuning Fork"
    assert dungeon(new, "The Rookery Below")[0].key == (2, Place(3, 0))
    oda, rooks, [page] = named(new, Person, "Granny Oda"), named(new, Faction, "The Rooks"), new.all(Page)
    assert (oda.home, oda.faction) == (to_room(*inside.key, inside.rooms[0].number), rooks.id)
    assert (rooks.seat, rooks.goal, rooks.planned_goal.title) == (None, None, "Find [[Granny Oda]] a roost")
    assert [one.home for one in new.all(Person) if one.name == "Tam"] == [None, to_town()]
    assert page.text.endswith("The borehole (5050), Brakka, [[Nobody]]")
    rolled = named(new, Person, old.all(Person)[0].name)  # who came because the page links to them
    assert linked_to(new, page.text, page.mentions)[1:] == [to_person(rolled.id)]
    assert new.one(Note, (*inside.key, inside.rooms[0].number)).mentions[0].to.number == page.id

    # It is all there already in the campaign that it came from, and it can be added to a running one.
    assert {one.verdict.name for one in import_pack(played.engine, opened).reviewed} == {"SAME"}
    blank = new_game(peopled=True, scripted=False, blank=True)
    import_pack(blank.engine, opened)
    assert pack_of(blank.campaign) == pack_of(old)


def test_only_my_own_leaves_out_what_came_with_the_program_or_was_done_by_play(played):
    own = only_own(pack_of(played.campaign), played.campaign)
    names = {part: [*map(packed_name, own.part(part))] for part in PackPart if own.part(part)}
    assert (names["tables"], names["creatures"]) == (["Mutations", "Omens"], ["Ash wight"])
    assert names["artifacts"] == ["The Tuning Fork"]
    # A page links to the leader of one built-in faction, which goes too, to say whom they lead.
    assert [(one.faction.name, bool(one.leader)) for one in own.factions] == [
        ("The Lamplighters", True),
        ("The Rooks", False),
    ]
    assert names.keys() == {*PackPart} - {PackPart.PLANS, PackPart.CAREERS}


def test_our_own_city_zipped_is_a_pack_that_makes_our_city(new_game, tmp_path):
    files = {path.relative_to(resource().parent).as_posix(): path for path in resource().rglob("*.*")}
    opened = open_pack(zipped(tmp_path / "ours.zip", {name: path.read_bytes() for name, path in files.items()}))
    ours = Campaign(new_records("A", seed=4, with_leads=True))
    made = Campaign(new_records("A", seed=4, with_leads=True, blank=True, pack=opened.pack))
    but_its_origin = [one for one in made.records() if not isinstance(one, AddedPack)]
    assert but_its_origin == [one.replace(blank=True) if one is ours.setup else one for one in ours.records()]
    blank = new_game(peopled=True, scripted=False, blank=True)
    import_pack(blank.engine, opened)
    assert pack_of(blank.campaign).replace(manifest=opened.pack.manifest) == pack_of(ours).replace(
        manifest=opened.pack.manifest
    )
    assert not any(map(only_own(pack_of(blank.campaign), blank.campaign).part, PackPart))


def test_every_field_of_a_floor_plan_comes_back(tmp_path):
    outline = (((0.25, 0), (3, 0), (3, 3.1), (0, 3)), ((1.1, 1.1), (1.2, 1.1), (1.2, 1e-05)))
    shape = {"outline": outline, "columns": ((1.5, -0.5),), "water": ((1, 1),), "floor": 1, "is_corridor": True}
    cellar = Chamber(2, ((2, 2), *block(0, 0, 2, 3)), FloorStyle.CAVE, (Furniture.DAIS,), **shape)
    stairs = Door(1, 1, 2, DoorKind.STAIRS, path=((0, 0), (2, 2)), climbs=True, jambs=((0, 0), (0.5, 1)), flooded=True)
    way_out = Door(2, 1, 0, DoorKind.ONE_WAY, far_side=True)
    # A field that is added to either fails here, until packs carry it. A stub is only on the players' plan.
    assert [one.name for one in fields(Chamber) if getattr(cellar, one.name) == one.default] == []
    assert [one.name for one in fields(Door) if getattr(stairs, one.name) == one.default] == ["far_side", "stub"]
    pictures = {digest_of(png(size)): png(size) for size in (1, 2)}
    one, other = pictures
    structure = Structure(
        **NOWHERE,
        plan=FloorPlan((Chamber(1, block(0, 0, 2, 2)), cellar), (stairs, way_out), feet=10),
        rooms=[Room(number=1, key="4a"), Room(number=2)],
        picture=one,
        encounters="doing",
        floor_details=[
            Floor(number=1, name="Cellar", picture=other, players_picture=one, corner=(-1.5, 2), squares=9.5)
        ],
    )
    tower = PackedDungeon(site=Site(number=1, kind="tomb", name="Tower"), structure=structure)
    pack = Pack(manifest=Manifest(name="Tower"), dungeons=[tower])
    write_pack(tmp_path / "a.zip", pack, pictures)
    assert open_pack(tmp_path / "a.zip") == (pack, pictures, ())
