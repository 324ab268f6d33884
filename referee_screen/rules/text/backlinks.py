"""Backlinks: what points at a thing. They are worked out when asked for, and never stored."""

from collections.abc import Iterator
from typing import NamedTuple

from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.reference import (
    Mentions,
    Reference,
    ReferenceKind,
    to_character,
    to_faction,
    to_hex,
    to_lead,
    to_page,
    to_person,
    to_room,
)
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Note
from referee_screen.rules.core.links import TYPED_LINK, comparable, link_name, thing_called
from referee_screen.rules.core.references import exists

MENTIONS_IT = "mentions it"


class Backlink(NamedTuple):
    """Something that points at a thing, and how: "Granny Oda", "lives here"."""

    source: Reference
    how: str


def backlinks(campaign: Campaign, reference: Reference) -> list[Backlink]:
    """Everything but the journal that points at this thing, each once. A place includes whatever is in it."""
    target, found = _Target(campaign, reference), dict[Reference, Backlink]()
    for search in (_from_writing, _from_people, _from_leads, _from_factions):
        for link in search(campaign, target):
            if link.source != reference and exists(campaign, link.source):
                found.setdefault(link.source, link)
    return list(found.values())


class _Target:
    """The thing whose backlinks are wanted, with the tests of whether a field points at it."""

    def __init__(self, campaign: Campaign, reference: Reference) -> None:
        self._campaign, self._to = campaign, reference
        self._name = comparable(link_name(campaign, reference))
        self._looked_up: dict[str, bool] = {}

    def is_(self, other: Reference | None) -> bool:
        to = self._to
        if other is None or other.id[: len(to.id)] != to.id:
            return False
        holds_it = other.is_on_the_map if to.kind is ReferenceKind.HEX else other.is_indoors and to.is_indoors
        return holds_it or other == to

    def is_numbered(self, kind: ReferenceKind, number: int | None) -> bool:
        return self._to.kind is kind and self._to.number == number

    def is_in(self, mentions: Mentions, *texts: str) -> bool:
        if any(self.is_(one.to) for one in mentions):
            return True
        # A link that was typed before its thing existed has no mention.
        typed = [link for text in texts if "[[" in text for link in TYPED_LINK.finditer(text)]
        known = {one.words for one in mentions} if typed else ()
        return any(self._is_called(link[1]) for link in typed if link[0] not in known)

    def _is_called(self, name: str) -> bool:
        if name not in self._looked_up:
            is_likely = comparable(name) in self._name or (self._to.is_on_the_map and self._to.hex_key[1].label in name)
            self._looked_up[name] = is_likely and self.is_(thing_called(self._campaign, name))
        return self._looked_up[name]


def _from_writing(campaign: Campaign, target: _Target) -> Iterator[Backlink]:
    for page in campaign.keyed(Page).values():
        if target.is_in(page.mentions, page.text):
            yield Backlink(to_page(page.id), MENTIONS_IT)
    for note in campaign.keyed(Note).values():
        if target.is_in(note.mentions, note.text):
            yield Backlink(to_room(*note.key) if note.room else to_hex(note.level, note.place), "in your notes")
    for character in campaign.keyed(Character).values():
        if target.is_in((), character.notes):
            yield Backlink(to_character(character.id), "in your notes")


def _from_people(campaign: Campaign, target: _Target) -> Iterator[Backlink]:
    for person in campaign.keyed(Person).values():
        if target.is_(person.home):
            yield Backlink(to_person(person.id), "lived here" if person.dead else "lives here")
        elif target.is_numbered(ReferenceKind.FACTION, person.faction):
            yield Backlink(to_person(person.id), "a member")
        elif target.is_in(person.mentions, person.look, person.want, person.secret, person.notes):
            yield Backlink(to_person(person.id), MENTIONS_IT)


def _from_leads(campaign: Campaign, target: _Target) -> Iterator[Backlink]:
    for lead in campaign.keyed(Lead).values():
        if lead.state is not LeadState.WITHDRAWN and (how := _how_a_lead_points(lead, target)):
            yield Backlink(to_lead(lead.id), f"{lead.sort} {how}, {lead.state}")


def _how_a_lead_points(lead: Lead, target: _Target) -> str:
    if target.is_(lead.target):
        return "that points here"
    if lead.source and target.is_(lead.source):
        return "from them" if lead.source.kind is ReferenceKind.PERSON else "found here"
    if target.is_numbered(ReferenceKind.PERSON, lead.person):
        return "about them"
    if target.is_numbered(ReferenceKind.FACTION, lead.against):
        return "against them"
    if target.is_(lead.unlocks) or target.is_in(lead.mentions, lead.title, lead.text, lead.finding.text):
        return "that mentions it"
    return ""


def _from_factions(campaign: Campaign, target: _Target) -> Iterator[Backlink]:
    for faction in campaign.keyed(Faction).values():
        goal = faction.goal
        ways = {
            "their seat": target.is_(faction.seat),
            "leads them": target.is_numbered(ReferenceKind.PERSON, faction.leader),
            "rivals": target.is_numbered(ReferenceKind.FACTION, faction.rival),
            "their goal": goal and (target.is_(goal.target) or target.is_in(goal.mentions, goal.title, goal.why)),
            MENTIONS_IT: target.is_in(faction.mentions, faction.about),
        }
        if how := ", ".join(words for words, holds in ways.items() if holds):
            yield Backlink(to_faction(faction.id), how)
