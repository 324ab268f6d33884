"""Nothing that the referee wrote or drew goes as a side effect of another act."""

from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.export.referees_key import referees_gazetteer
from referee_screen.floors import editing
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.invariants import map_faults
from referee_screen.model.world import Extent, Faction, Hex, Note, Part, Prepared, Region, Structure
from referee_screen.rules.indoors import rooms
from referee_screen.rules.structures import structures
from referee_screen.rules.structures.structure_edits import (
    AddSite,
    EditRoom,
    EditSite,
    EditStructure,
    MakeStructure,
    RedrawPlan,
    RemoveSite,
)
from referee_screen.rules.tables import bestiary_edits
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.tables.rolled_text import RolledTexts
from referee_screen.rules.town import town
from referee_screen.rules.travel import departure
from referee_screen.rules.world import levels, losses, stray_notes, territories
from referee_screen.rules.world.map_edits import EditHexes, EraseHexes, PaintTerrain, RerollHexes, SetSides, SetStairs
from referee_screen.rules.world.own_work import OwnWork
from referee_screen.scenes.level import referee_scene
from referee_screen.storage.store import Store
from tests.support.builders import row_of_rooms, table
from tests.support.game import state
from tests.support.random_actions import Picker, map_tools

FAR = Place(0, -2)
THERE = {"level": 1, "places": (FAR,)}
KEY = (1, FAR, 1)
SITE = {"level": 1, "place": FAR, "site": 1}


@pytest.fixture
def city(new_game):
    """A level on which FAR is a neighborhood, with rolled structures that nobody has touched."""
    game = new_game(scripted=False, radius=3).die_off()
    return game.do(PaintTerrain(**THERE, terrain=Terrain.NEIGHBORHOOD))


@pytest.fixture
def chapel(city):
    """The same, with 15 rooms drawn in its first structure, and a description."""
    row_of_rooms(city, *[DoorKind.DOOR] * 14, at=SITE)
    return city.do(
        EditSite(**SITE, changes={"name": "The Sunken Chapel"}),
        EditRoom(**SITE, room=15, changes={"name": "Vestry", "contents": "The bishop’s teeth."}),
        EditHexes(**THERE, changes={"read_aloud": "Bells, under water."}),
    )


def refusal_of(game, action):
    """The words of a refusal that can be overridden, and that has changed nothing."""
    before = state(game.engine)
    with pytest.raises(Refusal) as refused:
        game.do(action)
    assert (refused.value.only_a_rule, state(game.engine)) == (True, before)
    return str(refused.value)


@pytest.mark.parametrize(
    "action",
    [
        *(PaintTerrain(**THERE, terrain=one) for one in Terrain if one not in (Terrain.ROCK, Terrain.BOREHOLE)),
        RerollHexes(**THERE),
        EditSite(**SITE, changes={"kind": "mine"}),
    ],
)
def test_a_keyed_structure_and_typed_words_outlast_new_ground(chapel, action):
    words = {
        "name": "Bellwater",
        "label": "Here",
        "prepared": Prepared(name="Ogre", count=1).stored_fields(),
    }
    structure = chapel.do(EditHexes(**THERE, changes=words)).campaign.one(Structure, KEY)
    hex_ = chapel.do(action).campaign.hex(1, FAR)
    assert (chapel.campaign.get(Structure, KEY), hex_.site(1).name) == (structure, "The Sunken Chapel")
    assert (hex_.model_dump(mode="json", include=set(words)), hex_.read_aloud) == (words, "Bells, under water.")
    assert len({site.number for site in hex_.sites}) == len(hex_.sites)


def test_a_kept_structure_is_not_left_standing_at_a_wall(city):
    for side in DIRECTIONS:
        city.do(AddSite(level=1, place=FAR, kind="tomb", side=side, across=True))
    hex_ = city.do(RerollHexes(**THERE)).campaign.hex(1, FAR)
    assert Side.WALL in hex_.sides
    assert [site.side for site in hex_.sites[:6]] == [
        None if hex_.sides[one] is Side.WALL else one for one in DIRECTIONS
    ]


def test_words_on_rock_outlast_painting_it(city):
    city.do(PaintTerrain(**THERE, terrain=Terrain.ROCK), EditHexes(**THERE, changes={"label": "Dig here"}))
    city.do(PaintTerrain(**THERE, terrain=Terrain.ROCK), PaintTerrain(**THERE, terrain=Terrain.CAVERN))
    assert city.campaign.hex(1, FAR).label == "Dig here"


@pytest.mark.parametrize(
    ("action", "verb"), [(EraseHexes(**THERE), "erase"), (PaintTerrain(**THERE, terrain=Terrain.ROCK), "paint")]
)
def test_rock_and_erasing_say_what_would_go_and_undo_names_it(chapel, action, verb):
    words, before = f"your description of {FAR.label}", state(chapel.engine)
    assert refusal_of(chapel, action) == f"That would delete The Sunken Chapel (15 rooms) and {words}."
    assert chapel.do(action.replace(anyway=True)).campaign.get(Structure, KEY) is None
    assert chapel.engine.undo_name == f"{verb} {FAR.label}, deleting The Sunken Chapel and {words}"
    chapel.engine.undo()
    assert state(chapel.engine) == before


def test_the_party_in_the_way_is_said_before_anything_is_offered(chapel):
    with pytest.raises(Refusal, match="The party is in") as refused:
        chapel.do(departure.PutParty(level=1, place=FAR), EraseHexes(**THERE))
    assert not refused.value.only_a_rule


@pytest.mark.parametrize("action", [EraseHexes(**THERE), RerollHexes(**THERE), RemoveSite(**SITE)])
def test_what_was_only_rolled_goes_at_once_and_undo_names_it(city, action):
    name = city.do(MakeStructure(**SITE)).campaign.hex(1, FAR).site(1).name
    assert city.do(action).campaign.get(Structure, KEY) is None
    assert city.engine.undo_name.endswith(name)


def test_removing_or_remaking_a_structure_or_a_room_asks_only_if_work_would_go(chapel):
    plan = chapel.campaign.one(Structure, KEY).plan
    assert refusal_of(chapel, RemoveSite(**SITE)) == "That would delete The Sunken Chapel (15 rooms)."
    for blank in (True, False):
        assert (
            refusal_of(chapel, MakeStructure(**SITE, blank=blank)) == "That would delete your plan and key (15 rooms)."
        )
    assert (
        refusal_of(chapel, RedrawPlan(**SITE, plan=editing.remove_room(plan, 15)))
        == "That would delete room 15 Vestry."
    )
    chapel.do(RedrawPlan(**SITE, plan=editing.remove_room(plan, 14)))
    assert chapel.engine.undo_name == "change a floor plan, deleting room 14"
    placed = chapel.do(AddSite(level=1, place=FAR, kind="tomb")).campaign.hex(1, FAR).sites[-1]
    at = {**SITE, "site": placed.number}
    chapel.do(MakeStructure(**at, blank=True), MakeStructure(**at), MakeStructure(**at), RemoveSite(**at))


def test_a_picture_is_the_referees_own_and_undo_says_when_it_is_replaced(city):
    city.do(EditStructure(**SITE, changes={"picture": "a" * 64}), EditSite(**SITE, changes={"name": "Mill"}))
    assert "your picture and key" in refusal_of(city, MakeStructure(**SITE))
    assert (
        city.do(EditStructure(**SITE, changes={"picture": "b" * 64})).engine.undo_name == "replace the picture of Mill"
    )


def test_deleting_or_shrinking_a_level_says_what_would_go_and_keeps_its_notes_in_sight(city):
    city.do(levels.NewLevel(extent=Extent(radius=3)), levels.DeleteLevel(level=2))
    city.do(levels.NewLevel(extent=Extent(radius=3)))
    city.engine.write_note(note := Note(level=2, place=FAR, text="A dragon, later."))
    noted = f"hex {FAR.label} that you have notes on"
    assert refusal_of(city, levels.ResizeLevel(level=2, extent=Extent(radius=1))) == f"That would delete {noted}."
    city.do(PaintTerrain(level=2, places=(FAR,), terrain=Terrain.CAVERN))
    assert refusal_of(city, levels.DeleteLevel(level=2)) == f"That would delete 1 hex that you drew and {noted}."
    assert stray_notes.strays_off_the_map(city.campaign) == []
    assert stray_notes.strays_off_the_map(city.do(levels.DeleteLevel(level=2, anyway=True)).campaign) == [note]


def test_the_shifting_city_moves_round_the_referees_work(new_game):
    game = new_game(scripted=False, radius=2, roll_ahead=True).rule("town", shifting_city=True)
    keyed, named, painted, *_ = (one.place for one in game.campaign.hexes(1) if one.sites)
    game.do(
        EditRoom(level=1, place=keyed, site=1, room=1, changes={"contents": "A pit."}),
        EditHexes(level=1, places=(named,), changes={"name": "Bellwater"}),
        PaintTerrain(level=1, places=(painted,), terrain=Terrain.CAVERN),
    )
    game.do(town.GoToTown(), town.GoDown())
    assert {one.place for one in game.campaign.hexes(1)} == {CENTRE, keyed, named, painted}
    assert game.campaign.one(Structure, (1, keyed, 1)).room(1).contents == "A pit."


def test_restocking_leaves_typed_contents_and_what_it_rolls_is_not_the_referees(city):
    city.do(EditSite(**SITE, changes={"kind": "tomb"}), departure.PutParty(level=1, place=FAR))
    numbers = [room.number for room in city.do(MakeStructure(**SITE)).campaign.one(Structure, KEY).rooms]
    city.do(*(EditRoom(**SITE, room=one, changes={"occupants": None, "contents": ""}) for one in numbers))
    city.through(rooms.EnterSite(site=1, anyway=True))
    typed = city.campaign.party.room
    other = next(one for one in numbers if one != typed)
    city.through(rooms.GoToRoom(room=other, anyway=True), departure.PutParty(level=1, place=CENTRE))
    before = city.do(EditRoom(**SITE, room=typed, changes={"contents": "A pit."})).campaign.one(Structure, KEY)
    after = city.do(structures.Restock(days=0)).campaign.one(Structure, KEY)
    assert after.room(typed) == before.room(typed)
    assert after.room(other).contents or after.room(other).occupants
    assert OwnWork(city.campaign).parts(after.room(other)) == []


@pytest.mark.parametrize(("sort", "kind"), [("faction", Faction), ("region", Region)])
def test_removing_a_land_that_was_given_hexes_says_so(city, sort, kind):
    land = city.do(territories.NewLand(sort=sort, name="The Wards")).campaign.all(kind)[-1].id
    city.do(EditHexes(**THERE, changes={sort: land}), RerollHexes(**THERE))
    removal = territories.RemoveLand(land=land)
    assert refusal_of(city, removal) == "That would delete the land that you gave to The Wards (1 hex)."
    assert getattr(city.do(removal.replace(anyway=True)).campaign.hex(1, FAR), sort) is None


def test_removing_a_creature_says_where_the_referee_has_put_it(chapel):
    chapel.do(
        bestiary_edits.PutCreature(creature=Creature(name="Ogre")),
        EditHexes(**THERE, changes={"prepared": {"name": "Ogre"}}),
        EditRoom(**SITE, room=2, changes={"occupants": {"name": "ogre"}}),
        AddTables(tables=(table("Hills", "1d4 ogres, asleep"),)),
    )
    where = f"{FAR.label} of level 1"
    assert refusal_of(chapel, bestiary_edits.RemoveCreature(name="Ogre")) == (
        f"That would leave Ogre with no numbers in {where}, room 2 in {where} and the table “Hills”."
    )


def test_a_note_keeps_a_rolled_structure_and_never_passes_to_another_room(city):
    campaign = city.do(MakeStructure(**SITE)).campaign
    city.engine.write_note(note := Note(**SITE, room=1, text="The phylactery"))
    structure = campaign.one(Structure, KEY)
    assert city.do(RerollHexes(**THERE)).campaign.get(Structure, KEY) == structure
    city.do(MakeStructure(**SITE, anyway=True))
    assert (campaign.one(Structure, KEY).room(1), stray_notes.strays_in(campaign, 1, FAR)) == (None, [note])
    assert "The phylactery" in repr(referees_gazetteer(campaign, [referee_scene(campaign, 1)], lambda digest: None))
    city.engine.undo()
    assert (campaign.one(Structure, KEY), stray_notes.strays_in(campaign, 1, FAR)) == (structure, [])
    drawn = editing.add_room(editing.EMPTY, (0, 0), (2, 2))
    city.do(MakeStructure(**SITE, blank=True, anyway=True), RedrawPlan(**SITE, plan=drawn))
    assert [room.number for room in campaign.one(Structure, KEY).rooms] == [2]
    city.do(EraseHexes(**THERE, anyway=True), PaintTerrain(**THERE, terrain=Terrain.NEIGHBORHOOD))
    assert (campaign.hex(1, FAR).sites[0].number, stray_notes.strays_in(campaign, 1, FAR)) == (2, [note])


def unmarked(campaign):
    """The records as format 1 stored them, with nothing to say whose work they are."""
    for record in campaign.records():
        if isinstance(record, Hex):
            yield record.replace(own=None, sites=[site.replace(own=None) for site in record.sites])
        elif isinstance(record, Structure):
            yield record.replace(own=None, rooms=[room.replace(own=None) for room in record.rooms])
        else:
            yield record


@pytest.mark.parametrize("seed", range(3))
def test_in_an_older_campaign_nothing_rolled_passes_for_the_referees(new_game, seed):
    game = new_game(scripted=False, seed=seed, radius=3, roll_ahead=True).do(structures.KeyStructures(level=1))
    older = Campaign(unmarked(game.campaign))
    lost = losses.of_hexes(OwnWork(older), older.hexes(1))
    assert (len(lost) > 30, [loss for loss in lost if loss.is_own]) == (True, [])


@pytest.mark.parametrize(
    "edit",
    [
        *(EditHexes(**THERE, changes={field: "The Sunken Chapel"}) for field in ("name", "read_aloud")),
        *(EditSite(**SITE, changes={field: "The Sunken Chapel"}) for field in ("name", "read_aloud")),
        *(
            EditRoom(**SITE, room=1, changes={field: "Teeth"})
            for field in ("name", "read_aloud", "contents", "treasure")
        ),
        EditRoom(**SITE, room=1, changes={"occupants": {"name": "The bishop"}}),
        EditStructure(**SITE, changes={"warning": "Go back"}),
    ],
)
def test_in_an_older_campaign_typed_words_are_told_from_rolled_ones(city, edit):
    city.do(RerollHexes(**THERE), structures.KeyStructures(**THERE))
    older = Engine(Store.in_memory(list(unmarked(city.do(edit).campaign))))
    with closing(older):
        older.do(RerollHexes(**THERE))
        with pytest.raises(Refusal, match="That would delete"):
            older.do(EraseHexes(**THERE))


def test_a_text_is_matched_through_dice_choices_and_tables_that_refer_to_themselves():
    texts = RolledTexts(
        [table("Omen", "[2d6] [Bird], [low|high [Bird]]", "[Omen] again"), table("Bird", "owls", "daws")]
    )
    assert all(one in texts for one in ("7 owls, low", "1,200 daws, high owls", "7 owls, low again"))
    assert not any(one in texts for one in ("7 rooks, low", "Seven owls, low", "7 owls, lower"))


class Author:
    """Types unique words and draws plans at random, and remembers them by where they were put."""

    def __init__(self, game, rng):
        self.game, self.rng, self.numbers = game, rng, count()
        self.typed, self.plans, self.notes = {}, {}, {}
        self._json = {}  # by `id`, each with its record, since most records outlast most steps

    def work(self):
        campaign, rng, word = self.game.campaign, self.rng, f"Zq{next(self.numbers)}x"
        hex_ = rng.choice(sorted(campaign.keyed(Hex).values(), key=lambda one: one.key))
        if not hex_.sites or rng.random() < 0.25:
            field = rng.choice(["name", "read_aloud", "label", "prepared"])
            value = {"name": word} if field == "prepared" else word
            self.game.do(EditHexes(level=hex_.level, places=(hex_.place,), changes={field: value}))
            self.typed[hex_.key, field] = word
            return
        key = (*hex_.key, rng.choice(hex_.sites).number)
        at = dict(zip(("level", "place", "site"), key, strict=True))
        if rng.random() < 0.25:
            field = rng.choice(["name", "read_aloud"])
            self.game.do(EditSite(**at, changes={field: word}))
            self.typed[key, field] = word
            return
        structure = campaign.get(Structure, key) or self.game.do(MakeStructure(**at)).campaign.one(Structure, key)
        field = rng.choice(["name", "read_aloud", "contents", "treasure", "plan", "note"])
        if field == "plan" or not structure.rooms:
            corner = (100 + 2 * len(structure.rooms), 100)
            self.game.do(RedrawPlan(**at, plan=editing.add_room(structure.plan, corner, corner)))
            self.plans[key] = campaign.one(Structure, key).plan
        elif field == "note":
            room = rng.choice(structure.rooms)
            self.game.engine.write_note(Note(**at, room=room.number, text=word))
            self.notes[key, room.number] = next(one for one in structure.plan.chambers if one.number == room.number)
        else:
            room = rng.choice(structure.rooms).number
            self.game.do(EditRoom(**at, room=room, changes={field: word}))
            self.typed[key, room, field] = word

    def missing(self):
        campaign = self.game.campaign
        kinds = (Hex, Structure, Encounter)  # a prepared encounter leaves its hex while the party is meeting it
        records = [one for kind in kinds for one in campaign.keyed(kind).values()]
        self._json = {id(one): self._json.get(id(one)) or (one, one.stored_json()) for one in records}
        stored = " ".join(text for _, text in self._json.values())
        plans = {key: structure.plan for key, structure in campaign.keyed(Structure).items()}
        return [
            *(where for where, word in self.typed.items() if word not in stored),
            *(key for key, plan in self.plans.items() if plans.get(key) != plan),
            *(where for where, room in self.notes.items() if room not in plans.get(where[0], editing.EMPTY).chambers),
        ]


def types_over_words(action):
    fields = {"label", "prepared", *Part} - {"faction"}
    return isinstance(action, EditHexes | EditSite | EditRoom) and not fields.isdisjoint(action.changes)


@pytest.mark.parametrize("seed", range(4))
def test_through_any_map_edits_no_typed_word_and_no_drawn_plan_is_lost(new_game, seed):
    game = new_game(scripted=False, seed=seed, radius=2, levels=2, roll_ahead=True).rule("town", shifting_city=True)
    rng, refused = Random(seed), 0
    author = Author(game, rng)
    for step in range(300):
        if step % 8 == 0:
            with suppress(Refusal):
                author.work()
        action = rng.choice(map_tools(Picker(game.campaign, rng))).replace(anyway=False)
        if step % 3 == 0:  # straight at something that holds work
            level, place, *_ = rng.choice([where[0] for where in author.typed] or [(1, FAR)])
            aim = {"level": level, "places": (place,), "place": place}
            is_aimed = not isinstance(action, RedrawPlan)
            action = action.replace(**{name: aim[name] for name in aim if is_aimed and hasattr(action, name)})
        try:
            if step % 100 == 99:
                game.do(town.GoToTown(), town.GoDown())
            elif not types_over_words(action):
                game.do(action)
                if (
                    isinstance(action, RedrawPlan)
                    and (key := (action.level, action.place, action.site)) in author.plans
                ):
                    author.plans[key] = action.plan
        except Refusal as refusal:
            refused += str(refusal).startswith("That would delete")
        assert author.missing() == [], action
    assert (len(author.typed) > 12, refused > 3, list(map_faults(game.campaign))) == (True, True, [])


@pytest.mark.parametrize("side", [Side.ONE_WAY_OUT, Side.BLOCKED])
def test_a_drawn_side_outlasts_rolling_and_painting_on_either_side_of_it(city, side):
    direction = DIRECTIONS[2]
    beyond = {"level": 1, "places": (FAR.beyond(direction),)}
    city.do(SetSides(level=1, sides=((FAR, direction),), side=side))
    blockage = city.campaign.hex(1, FAR).blockage(direction)
    for action in [RerollHexes(**beyond), RerollHexes(**THERE), PaintTerrain(**THERE, terrain=Terrain.MAZE)] * 6:
        hex_ = city.do(action).campaign.hex(1, FAR)
        assert (hex_.sides[direction], hex_.blockage(direction), [*map_faults(city.campaign)]) == (side, blockage, [])


def test_drawn_sides_and_stairs_go_only_anyway_and_undo_names_them(city):
    city.do(
        SetSides(level=1, sides=((FAR, DIRECTIONS[2]),), side=Side.ONE_WAY_OUT), SetStairs(level=1, place=FAR, to=2)
    )
    city.do(levels.NewLevel(extent=Extent(radius=3)), PaintTerrain(level=2, places=(FAR,), terrain=Terrain.CAVERN))
    with pytest.raises(Refusal, match=f"That would delete your stairs in {FAR.label}"):
        city.do(EraseHexes(level=2, places=(FAR,)))
    lost = f"the sides that you drew round {FAR.label} and your stairs in {FAR.label}"
    with pytest.raises(Refusal, match=f"That would delete {lost}"):
        city.do(PaintTerrain(**THERE, terrain=Terrain.ROCK))
    assert city.do(EraseHexes(**THERE, anyway=True)).engine.undo_name == f"erase {FAR.label}, deleting {lost}"
