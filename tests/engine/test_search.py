import pytest

from referee_screen.engine.engine import Engine
from referee_screen.engine.search import search
from referee_screen.model.reference import (
    Mention,
    to_artifact,
    to_character,
    to_creature,
    to_faction,
    to_hex,
    to_lead,
    to_page,
    to_person,
    to_room,
    to_table,
)
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Note
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom
from referee_screen.storage.store import Store
from tests.support.game import N
from tests.support.vaults import GUILD, ODA, VALVE, edited, with_a_story


def found(game, query, **options):
    return {group.title: [hit.to for hit in group.hits] for group in search(game.engine, query, **options)}


def test_one_search_finds_every_kind_whatever_the_case_or_accents(game):
    here = game.go(N).campaign.here
    site = game.do(AddSite(level=1, place=here.place, kind="tomb")).campaign.here.sites[-1].number
    game.do(EditRoom(level=1, place=here.place, site=site, room=1, changes={"contents": "Élodie’s bones"}))
    game.edit("Odo", notes="In love with ELODIE").do(WriteEntry(text="Élodie is dead"))
    entry = game.last
    game.engine.write_note(Note(level=1, place=here.place, text="élodie was here"))
    game.engine.write_note(Note(level=1, place=here.place, site=site, room=1, text="and Elodie here"))
    results = found(game, "éLODIE")
    assert results.pop("Journal")[0] == entry
    assert results == {
        "Characters": [to_character(game.who("Odo").id)],
        "Your notes": [to_hex(*here.key), to_room(*here.key, site, 1)],
        "Structures and rooms": [to_room(*here.key, site, 1)],
    }
    assert list(found(game, "bones elodie's")) == ["Structures and rooms"]
    assert found(game, "5049")["Hexes"] == found(game, here.name)["Hexes"] == [to_hex(*here.key)]
    artifact, faction = game.campaign.all(Artifact)[0], game.campaign.all(Faction)[0]
    assert found(game, artifact.vague_name)["Artifacts"][0] == to_artifact(artifact.id)
    assert "Factions and regions" in found(game, faction.name)
    hogs = found(game, "tallow hogs")
    assert hogs["Creatures"][0] == to_creature("Tallow hog") and to_table("encounters-1") in hogs["Tables"]


def test_a_group_is_cut_short_until_it_is_asked_for(game):
    creatures = next(group for group in search(game.engine, "e") if group.title == "Creatures")
    assert (len(creatures.hits), creatures.has_more) == (8, True)
    (whole,) = search(game.engine, "e", most=500, only="Creatures")
    assert whole.hits[:8] == creatures.hits and len(whole.hits) >= 30 and not whole.has_more


def test_an_excerpt_shows_the_words_even_far_into_a_text(game):
    game.edit("Odo", notes=f"{'la ' * 500}xyzzy{' la' * 500}")
    excerpt = search(game.engine, "xyzzy")[0].hits[0].excerpt
    assert "xyzzy" in excerpt and len(excerpt) < 200


@pytest.mark.parametrize("query", ["", "  ", "\u0301", "%_'\"\\", "((("])
def test_odd_queries_find_nothing(game, query):
    assert search(game.engine, query) == []


def test_people_leads_pages_and_news_are_found_by_todays_names(game):
    story = with_a_story(game)
    pages = Page(id=1, name="Plans", text="Ask [[Oda]]"), Page(id=2, name="Oda", binned=True)
    names = [Mention(words="[[Oda]]", to=to_person(ODA))]
    renamed = story.one(Person, ODA).replace(name="Zelda")
    campaign = edited(story, renamed, *(one.replace(mentions=names) for one in pages))
    game.engine.close()
    game.engine = Engine(Store.in_memory(campaign.records()))
    assert found(game, "zelda") == {
        "People": [to_person(ODA)],
        "Your pages": [to_page(1)],
        "Leads": [to_lead(VALVE)],
    }
    assert found(game, "guild hiring")["News"] == [to_faction(GUILD)]
    assert search(game.engine, "zelda valve")[0].hits[0][1:] == (
        "A valve for Zelda",
        "rumour, heard",
        "Zelda lost it to the Guild.",
    )
