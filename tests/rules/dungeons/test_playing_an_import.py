"""What differs in play when the dungeon is somebody else's."""

import pytest

from referee_screen.common.markdown import without_marks
from referee_screen.content.packs.opening import open_pack
from referee_screen.engine.packs import import_pack
from referee_screen.floors.editing import EMPTY
from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, block
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.story.people import Person
from referee_screen.model.world import Room, Structure
from referee_screen.rules.dealings.stocking import StockLevel
from referee_screen.rules.encounters import signs
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.indoors.doorways import door_labels
from referee_screen.rules.indoors.looting import Loot
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.items.typed_treasure import lacks_a_sum, still_unpriced
from referee_screen.rules.people.residents import dwellings
from referee_screen.rules.travel.departure import PutParty
from tests.support.dungeon_imports import bring
from tests.support.generated_dungeons import cistern
from tests.support.packs import packed
from tests.support.things import effect, into_a_vault, local_effects

KEY = """\
## Wandering monsters

| d2 | Monster |
|---|---|
| 1 | 2 ghouls |
| 2 | 3 ghouls |

## 1. Porch
Water drips.

## 2. Cell
It is bare.
"""
GOLD = {"coin": "gp", "coins": {"cp": 0.01, "sp": 0.1, "ep": 0.5, "gp": 1}}


def go_in(game, key=KEY):
    structure, _ = bring(game.die_off(), key)
    return game.through(EnterSite(site=structure.site, anyway=True))


@pytest.mark.parametrize("full", [True, False])
@pytest.mark.parametrize(
    ("words", "coin", "change"),
    [("18 sp", 1, "8 sp"), ("5 sp", 0, "5 sp"), ("18 sp; 150 cp, 7 sp", 4, ""), ("1d1 ep and 16 sp", 2, "1 sp")],
)
def test_small_coin_is_added_up_and_what_is_left_is_told(new_game, full, words, coin, change):
    game = new_game(full=full).die_off()
    game.rule("money", **GOLD).do(*into_a_vault(treasure=words))
    before = game.campaign.party.purse
    assert game.do(Loot(room=1)).campaign.party.purse - before == coin
    assert words in game.last.text
    assert (f"Left as small change: {change}." in game.last.text) if change else "change" not in game.last.text


@pytest.mark.parametrize("full", [True, False])
def test_treasure_with_no_sum_is_said_to_have_no_worth(new_game, full):
    game = new_game(full=full).do(*into_a_vault(treasure="Some gold; a cup worth 5 gp"), Loot(room=1))
    assert "“Some gold” has no worth yet." in game.last.text and game.last.text.count("no worth") == 1
    assert [one.name for one in still_unpriced(game.campaign, [game.last])] == ["Some gold"] * full
    assert lacks_a_sum(game.campaign, [game.last]) is not full


def test_only_the_referees_own_local_effects_reach_into_an_import(full_game):
    game = go_in(full_game).do(RollHazard(face=6))
    assert game.last.title.endswith("6: no local effect in here") and game.last.weight is Weight.QUIET
    assert game.through(GoToRoom(room=OUTSIDE)).do(RollHazard(face=6)).last.topic is Topic.LOCAL
    writing = local_effects(effect())
    game.do(writing.replace(table=writing.table.replace(own=True)))
    game.through(EnterSite(site=game.campaign.here.sites[-1].number, anyway=True))
    assert game.do(RollHazard(face=6)).last.topic is Topic.LOCAL


def test_our_local_effects_stay_out_of_an_import_that_came_in_a_pack(new_game, tmp_path):
    author, game = go_in(new_game(full=True)), new_game(full=True).die_off()
    import_pack(game.engine, open_pack(packed(author.engine, tmp_path / "mine.zip")))
    (structure,) = (one for one in game.campaign.keyed(Structure).values() if one.imported)
    game.do(PutParty(level=structure.level, place=structure.place))
    game.through(EnterSite(site=structure.site, anyway=True)).do(RollHazard(face=6))
    assert game.last.title.endswith("6: no local effect in here")


def test_none_of_our_people_is_housed_in_an_import(peopled_game):
    structure, _ = bring(peopled_game, cistern(), "d.json")
    campaign = peopled_game.campaign
    assert campaign.here.site(structure.site).kind == "hall"  # which would otherwise be a likely home
    assert structure.site not in [site.number for site in dwellings(campaign, campaign.here)]
    peopled_game.do(StockLevel(level=1))
    homes = [one.home for one in peopled_game.campaign.all(Person) if one.home and one.home.is_indoors]
    assert homes and structure.key not in [home.structure_key for home in homes]


def test_a_stalker_from_its_own_table_stays_in_the_dungeon(full_game):
    game = go_in(full_game).do(signs.RollSigns()).through(GoToRoom(room=2))
    assert game.campaign.hazard.stalker.table == game.campaign.structure.encounters
    assert game.through(GoToRoom(room=OUTSIDE)).campaign.hazard.stalker is None
    assert "What was stalking the party stays inside" in game.titles


def test_only_the_beginning_of_a_long_story_is_told_on_entering(full_game):
    game = go_in(full_game, "By [Ann](http://example.com/a_b). " + "The _old_ well ran dry. " * 900 + "\n\n" + KEY)
    (told,) = (one.text for one in game.journal if "well ran dry" in one.text)
    assert told.startswith("By Ann. The old well") and len(told) < 450
    assert told.endswith("dry.\nThe whole story is in the Room panel.")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("_A tale_ of __two__ **_wells_**", "A tale of two wells"),
        ("## Credits\n[_Ann_](http://a.example/x_(y)) and ![a map](m.png)", "Credits\nAnn and a map"),
        ("[https://a.example/b_c_d?e=1](https://a.example/b_c_d?e=1)", "a.example"),
        ("[this/that](x)", "this/that"),
        ("snake_case_name, ____, #3 and [a] (b)", "snake_case_name, ____, #3 and [a] (b)"),
    ],
)
def test_markdown_loses_its_marks(typed, shown):
    assert without_marks(typed) == shown


def test_exits_that_are_alike_are_told_apart():
    chambers = (Chamber(1, block(0, 0, 6, 3)), Chamber(2, block(0, 4, 6, 3)), Chamber(3, block(7, 0, 2, 2)))
    doors = (
        Door(1, 1, 2, DoorKind.DOOR, path=((4, 2), (4, 3), (4, 4))),
        Door(2, 2, 1, DoorKind.DOOR, path=((1, 4), (1, 3), (1, 2))),
        Door(3, 1, 3, DoorKind.STAIRS, path=((5, 1), (6, 1), (7, 1))),
    )
    rooms, plan = [Room(number=one.number) for one in chambers], EMPTY.view_of(chambers, doors)
    structure = Structure(level=1, place=(0, 0), site=1, plan=plan, rooms=rooms, by_hand=True)
    assert door_labels(structure, 1) == {1: "south door (east)", 2: "south door (west)", 3: "east stairs down"}
    assert door_labels(structure.replace(by_hand=False), 1)[1] == "south door"
