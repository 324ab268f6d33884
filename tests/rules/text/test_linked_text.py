"""Names found in prose, glances, backlinks, and what is offered while a link is typed."""

import pytest

from referee_screen.engine.engine import Engine
from referee_screen.engine.link_offers import LinkOffers
from referee_screen.engine.new import new_records
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.reference import Mention, ReferenceKind, to_faction, to_hex, to_lead, to_page, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Note
from referee_screen.rules.core.links import link_name
from referee_screen.rules.core.references import hex_of
from referee_screen.rules.dealings.edits import EditLead, EditPerson, NewLead, NewPerson, RemovePerson
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.text.backlinks import backlinks
from referee_screen.rules.text.glances import BROKEN, glance
from referee_screen.rules.text.name_index import NameIndex
from referee_screen.rules.text.prose import SpanKind, linked_text
from referee_screen.storage.store import create_file
from tests.support.vaults import edited


@pytest.fixture
def city(tmp_path):
    create_file(tmp_path / "city.delve", new_records("Test", ["Ilse"], seed=3, radius=2, stock=True))
    engine = Engine.open(tmp_path / "city.delve")
    yield engine
    engine.close()


def add_person(engine, name):
    engine.do(NewPerson(name=name))
    return to_person(engine.campaign.all(Person)[-1].id)


def test_names_are_found_in_prose_and_links_follow_a_rename(city):
    campaign, names = city.campaign, NameIndex(city.campaign)
    city.subscribe(names.follow)
    oda, faction = add_person(city, "Granny Oda"), next(one for one in campaign.all(Faction) if one.name[:4] == "The ")

    def found(text, mentions=(), **how):
        shown = linked_text(campaign, names, text, mentions, **how)
        return [(shown.words[span.start : span.end], span.to or span.kind) for span in shown.spans]

    theirs = f"the {faction.name[4:]}"
    text = f"Granny Oda owes {theirs} 5050 sp and 2d6 more, at 5050. Not Granny Odas, 9999 or 15050."
    links = [("Granny Oda", oda), (theirs, to_faction(faction.id)), ("5050", to_hex(1, CENTRE))]
    assert found(text, names_only=True) == links
    assert found(text) == [*links[:2], ("5050 sp", SpanKind.SUM), ("2d6", SpanKind.DICE), links[2]]
    shown = linked_text(campaign, names, "**Ask [[Granny Oda]]** *now*: 2*3*4")
    assert (shown.words, shown.stresses) == ("Ask Granny Oda now: 2*3*4", ((0, 14, True), (15, 18, False)))
    assert [span[:2] for span in shown.spans] == [(4, 14)]

    city.do(WriteEntry(text="Pay [[Granny Oda]]", for_players=True))
    city.do(NewLead(title="A valve for [[Granny Oda]]"))
    city.do(EditPerson(person=oda.number, changes={"name": "Oda Vane", "want": "a valve"}))
    [entry] = city.entries_linking_to(oda)
    assert (found(entry.title, entry.mentions), entry.player_text) == ([("Oda Vane", oda)], "Pay Granny Oda")
    assert link_name(campaign, to_lead(campaign.all(Lead)[-1].id)) == "A valve for Oda Vane"
    assert found("Granny Oda, or Oda Vane") == [("Oda Vane", oda)]
    assert glance(campaign, oda) == "Oda Vane\nNot yet met.\nWants: a valve"
    add_person(city, "Oda Vane")
    assert found("Oda Vane") == []
    city.do(RemovePerson(person=oda.number))
    assert linked_text(campaign, names, entry.title, entry.mentions).spans[0].kind is SpanKind.BROKEN_LINK
    assert glance(campaign, oda) == BROKEN


def test_backlinks_of_a_hex_include_what_is_in_it(city):
    campaign = city.campaign
    lead = next(one for one in campaign.all(Lead) if one.target and one.target.kind is ReferenceKind.ROOM)
    resident = next(one for one in campaign.all(Person) if one.home and one.home.is_indoors)
    for place in (lead.target, hex_of(lead.target)):
        assert dict(backlinks(campaign, place))[to_lead(lead.id)] == f"{lead.sort} that points here, {lead.state}"
    assert dict(backlinks(campaign, hex_of(resident.home)))[to_person(resident.id)] == "lives here"

    city.write_pages([Page(id=1, name="Debts", text="[[Granny Oda]], typed before she exists")])
    oda = add_person(city, "Granny Oda")
    city.write_note(Note(level=1, place=CENTRE, text="[[granny oda|She]] was here"))
    assert backlinks(campaign, oda) == [(to_page(1), "mentions it"), (to_hex(1, CENTRE), "in your notes")]
    city.write_pages([campaign.one(Page, 1).replace(binned=True)])
    assert [link.source for link in backlinks(campaign, oda)] == [to_hex(1, CENTRE)]


def test_everything_is_offered_by_the_starts_of_its_words_and_has_a_glance(city):
    campaign, first, second = city.campaign, add_person(city, "Zoë Quill"), add_person(city, "Zoë Quill")
    city.write_pages([Page(id=1, name="Of Zoe [draft]")])
    offers = LinkOffers(campaign, (1, CENTRE))
    assert offers.matching("zoe") == [("Zoë Quill", first), ("Zoë Quill", second), ("Of Zoe (draft)", to_page(1))]
    assert (offers.matching("quill z")[0].to, offers.matching("uill")) == (first, [])
    assert offers.matching("5050")[0].to == to_hex(1, CENTRE)
    for kind in set(ReferenceKind) - {ReferenceKind(one) for one in ("town", "side", "item", "happening", "table")}:
        offer = LinkOffers(campaign, (1, CENTRE), [kind]).matching("")[0]
        name, *lines = glance(campaign, offer.to).splitlines()
        assert (offer.to.kind, bool(lines), name[1:6]) == (kind, True, offer.name[1:6])

    lead, picked = campaign.all(Lead)[0].id, Mention(words="[[Zoë Quill]]", to=second)
    city.do(EditLead(lead=lead, changes={"text": "Ask [[Zoë Quill]]"}, picked=[picked]))
    assert (backlinks(campaign, first), backlinks(campaign, second)[0].source) == ([], to_lead(lead))


def test_a_bare_number_offers_the_hex_of_the_open_level_first(city):
    here = city.campaign.here
    campaign = edited(city.campaign, city.campaign.levels[0].replace(number=2), here.replace(level=2))
    for level in (1, 2):
        assert LinkOffers(campaign, (level, Place(1, 1))).matching("5050")[0].to == to_hex(level, CENTRE)
