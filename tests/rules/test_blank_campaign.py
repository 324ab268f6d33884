"""A blank campaign plays with nothing supplied, holds nothing of ours, and uses what it is given."""

import json
import random
import re
from contextlib import suppress

import pytest

from referee_screen.common.errors import Refusal
from referee_screen.content import ruleset_file
from referee_screen.content.shipped import shipped_content, shipped_ruleset, shipped_tables
from referee_screen.content.up_to_date import bringing_up_to_date
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.journal import Weight
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.world import Extent, Faction, Hex, Region, Structure
from referee_screen.rules.dealings.stocking import StockLevel
from referee_screen.rules.dealings.talk import HearLead
from referee_screen.rules.encounters import signs
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.party.funnel import RollUpFunnel
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.referee.table_uses import UseTable, writing
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.town.henchmen import Hire
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.up_to_date import is_behind
from referee_screen.rules.world.levels import NewLevel
from referee_screen.rules.world.map_edits import PaintTerrain
from referee_screen.rules.world.territories import NewLand
from referee_screen.storage.dump import dump
from tests.support.game import Game, N
from tests.support.importing import read

ENCOUNTER, SIGN, LOCAL = (RollHazard(face=face) for face in (1, 5, 6))


def blank(**options):
    return Game(["Ann", "Bo"], scripted=False, peopled=True, blank=True, radius=2, **options)


def using(text, **how):
    table = read(text)[0].table
    return UseTable(table=table.id, adding=(table,), **how)


def test_a_played_blank_campaign_holds_none_of_our_words():
    game, rng = blank(stock=True, levels=2), random.Random(1)
    game.rule("weariness", orders_push_up_to=0)
    for _ in range(40):
        with suppress(Refusal):
            game.engine.answer(0) if game.campaign.question else game.do(
                Move(direction=rng.choice(game.campaign.here.exits), anyway=True)
            )
    words = json.dumps(dump(game.engine.store), ensure_ascii=False)
    ours = {one.name for one in shipped_content() if hasattr(one, "name") and not isinstance(one, Table)}
    for row in (row for table in shipped_tables() for row in table.rows):
        ours |= {part.strip() for part in re.split(r"[\[\]{}|]", f"{row.name}|{row.text}") if len(part.split()) > 2}
    said = "\n".join(set(re.findall(r'"([^"]+)"', words)))
    assert game.elapsed > 300
    assert {one for one in ours if one in said} == set()
    assert {one.terrain for one in game.campaign.keyed(Hex).values()}.isdisjoint({Terrain.SPECIAL, Terrain.UNIQUE})
    contents = {room.contents for one in game.campaign.keyed(Structure).values() for room in one.rooms}
    things = ("a creature", "a trap", "a special")
    assert contents == {
        "",
        *(f"Yours to key: {one}." for one in ("treasure", *things, *(f"{one} and treasure" for one in things))),
    }


def test_a_missing_table_is_explained_once_and_an_encounter_is_still_an_alert():
    game = blank().do(LOCAL, LOCAL, SIGN, ENCOUNTER)
    assert [(one.title, one.text, one.weight, one.unwritten) for one in game.journal[-4:]] == [
        (
            "Hazard 6: a local effect",
            "There is no table of local effects yet, so it is yours to choose.",
            Weight.PLAIN,
            "local-effects-1",
        ),
        ("Hazard 6: a local effect", "", Weight.QUIET, ""),
        (
            "Hazard 5: a sign",
            "There is no table of encounters yet, so it is yours to choose.",
            Weight.ALERT,
            "encounters-1",
        ),
        ("Hazard 1: encounter", "Yours to choose.", Weight.ALERT, "encounters-1"),
    ]


def test_a_table_that_is_begun_but_has_no_words_brings_nothing():
    game = blank().do(writing("encounters"), ENCOUNTER)
    assert (game.campaign.encounter, game.last.unwritten) == (None, "new-table")


@pytest.mark.parametrize("is_blank", [True, False])
def test_one_act_imports_a_table_for_every_level_and_its_sign_foretells_its_creature(is_blank):
    game = Game(["Ann"], scripted=False, peopled=True, blank=is_blank).die_off().go(N)
    assert bool(game.campaign.here.region) is not is_blank
    game.do(using("d2 Mine\n1 2d4 goblins\n2 3d4 goblins"), NewLevel(extent=Extent(radius=1)), SIGN)
    assert [level.encounters for level in game.campaign.levels] == ["mine", "mine"]
    assert game.last.text == "The next encounter: Goblins."
    assert game.last.read_aloud == "Fresh tracks: more than one of something has passed this way."
    encounter = game.do(ENCOUNTER).campaign.encounter
    assert (encounter.creatures[0].name, encounter.count > 1) == ("Goblin", True)
    assert " ," not in game.last.text


def test_a_table_for_one_level_leaves_the_others():
    game = blank(levels=2).do(using("d2 Deep\n1 an ogre\n2 a troll", level=2))
    assert [level.encounters for level in game.campaign.levels] == ["encounters-1", "deep"]
    game.engine.undo()
    assert not game.campaign.keyed(Table)


def test_a_table_takes_the_place_of_a_missing_one_and_of_nothing_else():
    game = blank().do(using("d2 Air\n1 A draught.\n2 A draught.", purpose="local effects"), LOCAL)
    assert game.last.text == "A draught."
    game.do(using("d2 Talk\n1 Gold lies there.\n2 Gold lies there.", purpose="rumours"), HearLead())
    assert game.last.read_aloud.startswith("Gold lies there. That is in ")
    game.do(using("d2 Halls\n1 Grotto\n2 Grotto", purpose="hex names: cavern"))
    assert game.campaign.rules.city.names[Terrain.CAVERN] == "halls"
    with pytest.raises(Refusal, match="a table of rumours already"):
        game.do(UseTable(table="air", purpose="rumours"))


def test_town_and_the_funnel_number_those_who_have_no_names():
    game = blank().do(GoToTown(), Hire(), Hire(), RollUpFunnel(count=2, hit_points="1d4"), HearLead())
    assert [one.name for one in game.characters[2:]] == ["Henchman 1", "Henchman 2", "Character 1", "Character 2"]
    assert game.last.text == "There is no table of rumours yet, so it is yours to choose."


def test_regions_people_and_factions_begin_to_work_when_they_are_supplied():
    game = blank().die_off().go(N)
    assert not (game.campaign.all(Region) or game.campaign.all(Person) or game.campaign.all(Lead))
    game.do(NewLand(sort="faction", name="The Guild"), AddTables(tables=shipped_tables()), StockLevel(level=1))
    assert game.campaign.all(Faction)[0].seat
    assert signs.table_at(game.campaign, game.campaign.here).rows[0].text
    assert len(game.campaign.all(Region)) > 3
    assert len(game.campaign.all(Person)) > 3
    assert any(lead.is_of_the_secret for lead in game.campaign.all(Lead))


def test_neither_bringing_up_to_date_nor_another_ruleset_adds_our_city():
    game = blank().rule("people", in_use=False)
    assert not is_behind(game.campaign)
    with pytest.raises(Refusal, match="nothing to bring up to date"):
        game.do(bringing_up_to_date(game.campaign))
    rules, tables = ruleset_file.fitted(shipped_ruleset("classic"), (), game.campaign)
    game.do(UseRules(rules=rules, tables=tables))
    assert (tables, game.campaign.rules.name, game.campaign.rules.people.resident) == ((), "Classic", "Local")


def test_painting_can_leave_out_structures_but_keeps_the_referees_own():
    game, fresh, rolled = blank(), Place(0, -1), Place(1, -1)
    game.do(
        PaintTerrain(level=1, places=(rolled,), terrain=Terrain.CAVERN), AddSite(level=1, place=rolled, kind="maze")
    )
    assert len(game.campaign.hex(1, rolled).sites) > 1
    for terrain in (Terrain.CAVERN, Terrain.UNIQUE, Terrain.SPECIAL):
        game.do(PaintTerrain(level=1, places=(fresh, rolled), terrain=terrain, structures=False))
        hexes = [game.campaign.hex(1, place) for place in (fresh, rolled)]
        assert [(one.terrain, [site.kind for site in one.sites]) for one in hexes] == [
            (terrain, []),
            (terrain, ["maze"]),
        ]
