"""What keeps the city from repeating itself: decks of description, regions' characters, and structures' stories."""

from collections import Counter

import pytest

from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.choices import Choice, ItemOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.journal import Topic
from referee_screen.model.reference import to_structure
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.plots import StoryPlot
from referee_screen.model.table import Row, Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Prepared, Region, Site, Structure
from referee_screen.model.world.survivor import Survivor
from referee_screen.rules.choices import offers
from referee_screen.rules.core import links
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import local_effects, signs
from referee_screen.rules.encounters.encounter_edits import ChangeEncounterPart
from referee_screen.rules.encounters.meetings import MeetWaiting
from referee_screen.rules.fights.combat import EndEncounter
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.people import targets
from referee_screen.rules.referee.loose_rolls import RollOnTable
from referee_screen.rules.referee.rulings import ChooseOwnDice
from referee_screen.rules.structures import structures
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom
from referee_screen.rules.tables import decks, room_rows
from referee_screen.rules.tables.library import DeleteTable, PutTable
from referee_screen.rules.tables.table_rolls import roll_on
from referee_screen.rules.travel.departure import ExploreHere
from referee_screen.rules.travel.waiting import Wait
from referee_screen.rules.world import hex_generation, regions
from referee_screen.rules.world.map_edits import PaintTerrain
from tests.support.game import N, S
from tests.support.story import quiet_city

NEXT_DOOR = CENTRE.beyond(N)


@pytest.fixture
def city(new_game):
    """Regions, without the people and factions that would roll hexes and rooms of their own."""
    return new_game(full=True, scripted=False).die_off().rule("regions", in_use=True)


def set_rows(game, table_id, *rows):
    numbered = [Row(low=face, high=face, **fields) for face, fields in enumerate(rows, 1)]
    return game.do(PutTable(table=game.campaign.one(Table, table_id).replace(dice=f"d{len(rows)}", rows=numbered)))


def numbered(word, count):
    return [{"name": f"{word} {number}", "text": "It happens."} for number in range(count)]


def structures_of(game, kind, count):
    """So many structures of a kind, in a hex beside the borehole."""
    draft = Draft(game.campaign)
    dice = Dice(draft).unattended()
    hex_ = hex_generation.roll_hex(draft, dice, draft.levels[0], NEXT_DOOR)
    hex_ = draft.edit(hex_, faction=None, sites=[Site(number=1, kind=kind)])
    return draft, [structures.make_structure(draft, dice, hex_, 1, salt=salt) for salt in range(count)]


def test_a_table_with_weights_or_one_rolled_by_hand_is_not_dealt(city):
    set_rows(city, "room-details", *numbered("Detail", 12))
    table = city.campaign.one(Table, "room-details")

    def twelve(draft):
        return {roll_on(draft, Dice(draft), table.id, RollKind.DETAILS, dealt=True).name for _ in range(12)}

    assert len(twelve(Draft(city.campaign))) == 12
    city.do(*[RollOnTable(table=table.id)] * 12)
    assert len({entry.text for entry in city.journal[-12:]}) < 12
    city.do(PutTable(table=table.replace(dice="d40", rows=[*table.rows[:-1], table.rows[-1].replace(high=40)])))
    assert len(twelve(Draft(city.campaign))) < 9


def test_real_dice_take_the_place_of_the_deck(city):
    set_rows(city, "local-effects-1", *numbered("Effect", 9))
    city.rule("time", hour_scale="hourly").do(ChooseOwnDice(kinds=(RollKind.HAZARD, RollKind.ENCOUNTERS)))
    city.hazards(6, 6).dice("Local effects", 4, 4).through(Wait(minutes=120))
    assert [entry.title[-8:] for entry in city.journal if entry.topic is Topic.LOCAL] == ["Effect 3"] * 2


def test_a_districts_few_local_effects_are_mixed_with_the_levels_and_none_comes_twice(city):
    set_rows(city, "local-effects-1", *numbered("Level", 30))
    set_rows(city, "local-effects-lake", *numbered("Lake", 4))
    draft = Draft(city.campaign)
    draft.edit(draft.here, local_effects="local-effects-lake")
    for _ in range(34):
        local_effects.bring_local_effect(draft, Dice(draft), "")
    titles = [change.after.title for change in draft.changes() if getattr(change.after, "topic", "") == Topic.LOCAL]
    assert len(set(titles)) == 34 and sum("Lake" in one for one in titles) == 4


def test_a_region_is_described_once_and_has_the_tables_and_climate_of_its_character(city):
    cold = {"name": "Cold", "degree": 2}
    fields = {"encounters": "encounters-3", "local_effects": "local-effects-3", "climate": cold}
    set_rows(city, "maze-warnings", *({"name": f"Ward {one}", "text": "Frost.", **fields} for one in range(7)))
    city.rule("regions", characters=["maze-warnings"]).go(N, S, N)
    region = city.campaign.one(Region, city.campaign.here.region)
    assert (region.name[:4], region.climate.degree, region.local_effects) == ("Ward", 2, "local-effects-3")
    assert signs.table_at(city.campaign, city.campaign.here.replace(faction=None)).id == "encounters-3"
    assert [entry.title for entry in city.journal if entry.read_aloud == "Frost."] == [f"A new region: {region.name}"]


def test_a_character_that_comes_again_has_another_name(city):
    set_rows(city, "maze-warnings", {"name": "The Only Ward", "text": "Frost."})
    draft = Draft(city.rule("regions", characters=["maze-warnings"]).campaign)
    for place in draft.levels[0].places():
        regions.region_at(draft, Dice(draft), draft.here.replace(place=place))
    names = [one.name for one in draft.all(Region)]
    assert names.count("The Only Ward") == 1 and len(set(names)) == len(names) >= 5


def test_lava_canals_are_hot(city):
    draft = Draft(city.campaign)
    request = hex_generation.HexRequest(terrain=Terrain.SPECIAL, name="Lava canals")
    assert hex_generation.roll_hex(draft, Dice(draft), draft.levels[0], NEXT_DOOR, request).climate.name == "Heat"


def test_occupants_are_the_regions_suit_the_structure_and_are_mostly_of_one_kind(city):
    city.rule("regions", stories="").rule("structures", stocking=["creature"])
    draft, homes = structures_of(city, "home", 12)
    table = signs.table_at(draft, regions.with_region(draft, Dice(draft), draft.hex(1, NEXT_DOOR)))
    at_home = {row.name for row in table.rows[1::2] if "home" in row.goes_with or not row.goes_with}
    assert table.id != "encounters-1" and len(at_home) < len(table.rows) // 2
    met = [[room.occupants.name for room in home.rooms] for home in homes]
    assert {name for names in met for name in names} <= at_home
    assert sum(names.count(names[0]) for names in met) > 0.6 * sum(map(len, met))


def test_a_story_is_told_from_the_entrance_inward_and_only_once_on_a_level(city):
    plot = StoryPlot(
        traces=["A trail of flour.", "An empty sack."],
        ending="The oven is warm.",
        foe="Spoon rat",
        doing="kneading",
        prize_text="A silver tin, on a shelf.",
        prize=ItemOutcome(name="Silver tin"),
    )
    set_rows(city, "maze-warnings", {"name": "The baker", "text": "Rats bake.", "story": plot, "goes_with": ["hall"]})
    city.rule("regions", stories="maze-warnings", story_one_in=1, enchanted_one_in=0)
    assert [one.story for one in structures_of(city, "home", 1)[1]] == [""]
    assert [one.story for one in structures_of(city, "hall", 2)[1]] == ["The baker: Rats bake.", ""]
    city.do(AddSite(level=1, place=CENTRE, kind="hall"), EnterSite(site=1, anyway=True))
    first, *between, last = city.campaign.one(Structure, (1, CENTRE, 1)).rooms
    assert (first.contents, last.contents) == ("A trail of flour.", "The oven is warm.")
    assert [room.contents for room in between].count("An empty sack.") == 1
    assert (last.occupants.name, last.occupants.doing) == ("Spoon rat", "kneading")
    assert last.occupants.reaction > city.campaign.rules.encounters.hostile_to
    (tin,) = last.treasure_parts
    assert (tin.name, last.treasure) == ("Silver tin", f"A silver tin, on a shelf: {int(tin.value):,} sp.")
    assert any("Rats bake." in entry.text for entry in city.journal) and "Rats bake" not in city.player_text


def test_an_enchanted_thing_lies_beside_a_treasure_even_when_both_are_only_words(city):
    set_rows(city, "treasure-1", {"text": "120 sp"})
    set_rows(city, "maze-warnings", {"text": "A singing spoon"})
    city.rule("regions", stories="", enchanted="maze-warnings", enchanted_one_in=1)
    hoard = structures_of(city, "tomb", 1)[1][0].rooms[-1]
    assert (hoard.treasure, hoard.enchanted.item) == ("120 sp", ItemOutcome(name="A singing spoon"))


def test_rewording_a_rolled_treasure_keeps_its_things_and_taking_it_says_what_the_enchanted_one_does(city):
    axe, salve = ItemOutcome(name="Wedding axe", slots=2), ItemOutcome(name="Salve", text="It closes wounds.")
    set_rows(city, "treasure-1", {"text": "An axe, under a slab: 300 sp.", "treasure": [axe]})
    set_rows(city, "enchanted-things", {"text": "A green pot.", "treasure": [salve]})
    city.rule("regions", stories="", enchanted_one_in=1).rule(
        "structures", stocking=["empty"], treasure_one_in={"empty": 1}
    )
    site = {"level": 1, "place": CENTRE, "site": 1}
    city.do(AddSite(level=1, place=CENTRE, kind="lair"), EnterSite(site=1, anyway=True))
    city.do(EditRoom(**site, room=1, changes={"treasure": "A **dusty** axe, under a slab: 450 sp."}), Loot(room=1))
    assert [(one.name, one.slots, one.value) for one in city.campaign.all(Item)] == [
        ("Wedding axe", 2, 450),
        ("Salve", 1, 0),
    ]
    (said,) = (one.text for one in city.journal if one.title == "Enchanted: Salve")
    bearer = next(one.name for one in city.characters if "Salve" in one.items)
    assert said == f"It closes wounds. Taken: Salve. Carried by {bearer}."
    assert "closes wounds" not in city.player_text and city.campaign.structure.room(1).enchanted is None


def test_a_button_of_a_rooms_description_is_not_put_under_the_words_of_its_contents(city):
    set_rows(city, "rooms-lair", {"name": "Den", "text": "Masks.", "choices": [Choice(label="Take a mask")]})
    set_rows(city, "room-details", {"text": "Three stones."})
    city.rule("regions", stories="").rule("structures", stocking=["empty"])
    city.do(AddSite(level=1, place=CENTRE, kind="lair"), EnterSite(site=1, anyway=True))
    assert [(one.title, one.text) for one in offers.offers_here(city.campaign)] == [("Den", "")]
    choices = [Choice(label=one).stored_fields() for one in ("Take a mask", "Topple them")]
    city.do(EditRoom(level=1, place=CENTRE, site=1, room=1, changes={"choices": choices}))
    assert [one.text for one in offers.offers_here(city.campaign)] == ["Three stones."]


def test_every_landmark_has_its_own_rooms_from_entrance_to_heart_and_others_that_suit_its_picture(city):
    draft = Draft(city.campaign)
    table = draft.one(Table, "rooms-landmark")
    for landmark in draft.one(Table, "landmarks").rows:
        site = Site(number=1, kind="landmark", name=landmark.name)
        rows = list(room_rows.rows_for(draft, Dice(draft).unattended(), draft.here.replace(art=landmark.art), site, 14))
        own = [row.low for row in table.rows if landmark.name in row.goes_with]
        assert len(own) >= 3 and [row.low for row in rows if row.low in own] == own, landmark.name
        assert (rows[0].low, rows[-1].low, len({row.name for row in rows})) == (own[0], own[-1], 14), landmark.name
        assert all(landmark.art in row.goes_with for row in rows if row.low not in own)


@pytest.mark.parametrize(("dice", "size", "is_dealt"), [("1d6", 6, True), ("d066", 66, True), ("d66", 66, False)])
def test_only_one_plain_die_is_dealt(dice, size, is_dealt):
    rows = [Row(low=face, high=face, text="") for face in range(1, size + 1)]
    assert decks.can_be_dealt(Table(id="odds", name="Odds", dice=dice, rows=rows)) is is_dealt


def test_a_lead_is_never_put_where_it_would_replace_a_part_of_a_story(city):
    draft, halls = structures_of(city.rule("regions", story_one_in=1), "hall", 6)
    for hall in halls:
        told = {hall.rooms[0].number, hall.rooms[-1].number}
        assert hall.story and told.isdisjoint(room.number for room in targets.free_rooms(draft, hall))


def test_a_faction_shares_its_land_with_the_regions_creatures(city):
    draft = Draft(city.go(N).campaign)
    faction, region = draft.all(Faction)[0], draft.one(Region, draft.here.region)
    held = draft.here.replace(faction=faction.id)
    tables = Counter(signs.table_for_a_roll(draft, Dice(draft), held).id for _ in range(60))
    assert tables.keys() == {faction.encounters, region.encounters} and min(tables.values()) >= 20


def waiting_in_a_room(game, waiting):
    site = {"level": 1, "place": CENTRE, "site": 1}
    game.rule("structures", stocking=["empty"]).rule("regions", stories="")
    game.do(AddSite(level=1, place=CENTRE, kind="lair"), EnterSite(site=1, anyway=True))
    return game.do(EditRoom(**site, room=game.campaign.party.room, changes={"occupants": waiting.stored_fields()}))


def test_those_who_were_left_in_peace_keep_their_reaction(new_game):
    game = waiting_in_a_room(quiet_city(new_game), Prepared(name="Householder", count=2))
    game.do(MeetWaiting(), ChangeEncounterPart(aspect=Aspect.REACTION, total=11))
    for _ in range(4):
        part = game.do(EndEncounter(), MeetWaiting()).campaign.encounter.parts[Aspect.REACTION]
        assert (part.total, part.words, part.why) == (11, "friendly", "already settled")


def test_a_stranger_who_has_run_into_a_room_does_not_give_its_owners_his_name(city):
    debtor = Survivor(name="Debtor 1", creature="Debtor", hp=1, max_hp=4)
    waiting = Prepared(name="Tuners", count=2, text="In felt slippers.", survivors=[debtor])
    game = waiting_in_a_room(city, waiting).do(MeetWaiting(), EndEncounter())
    left = game.campaign.structure.room(game.campaign.party.room).occupants
    assert (left.name, left.count, left.text, len(left.survivors)) == ("Tuners", 2, "In felt slippers.", 3)


def test_an_enchanted_thing_that_is_rolled_by_hand_can_be_taken(city):
    set_rows(city, "enchanted-things", {"text": "A green pot.", "treasure": [ItemOutcome(name="Salve", uses="2")]})
    (offer,) = offers.offers_here(city.do(RollOnTable(table="enchanted-things")).campaign)
    city.do(offers.TakeChoice(source=offer.source, choice=0))
    assert [(one.name, one.uses) for one in city.campaign.all(Item)] == [("Salve", 2)]


def test_when_a_deck_of_rooms_runs_out_those_that_the_players_have_heard_come_last(city):
    set_rows(city, "rooms-lair", *numbered("Den", 20))
    city.rule("regions", stories="").do(AddSite(level=1, place=CENTRE, kind="lair"), EnterSite(site=1, anyway=True))
    heard, draft = city.campaign.structure.room(1).name, Draft(city.campaign)
    later = [row.name for row in room_rows.rows_for(draft, Dice(draft), draft.here, draft.here.site(1), 60)]
    assert heard not in later and len(set(later)) == 19


def test_the_structures_of_an_explored_hex_and_what_left_a_sign_are_links_in_the_words_that_were_written(city):
    city.do(PaintTerrain(level=1, places=(NEXT_DOOR,), terrain=Terrain.CAVERN)).go(N).through(ExploreHere())
    here, explored = city.campaign.here, next(one for one in city.journal if one.title.endswith("is explored"))
    linked = [one for one in links.pieces(city.campaign, explored.text, explored.mentions) if one.to]
    assert [(one.words, one.to) for one in linked] == [
        (one.name, to_structure(*here.key, one.number)) for one in here.sites
    ]
    set_rows(city, signs.table_at(city.campaign, here).id, {"text": "Grease."}, {"name": "Tallow hogs", "text": "2."})
    sign = city.do(signs.RollSigns()).last
    assert [one.words for one in links.pieces(city.campaign, sign.text, sign.mentions) if one.to] == ["Tallow hogs"]


def test_no_region_has_the_colour_of_another_or_of_a_faction_of_its_level(city):
    draft = Draft(city.campaign)
    for place in draft.levels[0].places():
        regions.region_at(draft, Dice(draft), draft.here.replace(place=place))
    hues = [one.hue for one in (*draft.all(Region), *(one for one in draft.all(Faction) if one.level == 1))]
    assert len(set(hues)) == len(hues) >= 9


def test_a_table_that_has_been_dealt_from_can_be_deleted_once_nothing_uses_it(city):
    city.rule("regions", stories="", enchanted_one_in=1).do(AddSite(level=1, place=CENTRE, kind="lair"))
    city.do(EnterSite(site=1, anyway=True)).rule("regions", enchanted="")
    assert decks.dealt_from(city.campaign, "enchanted-things")
    assert city.do(DeleteTable(table="enchanted-things")).campaign.get(Table, "enchanted-things") is None
