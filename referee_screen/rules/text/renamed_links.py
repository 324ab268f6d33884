"""Following a rename into the texts that keep no mentions: those of hexes, rooms and characters."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Hex, Room, Structure
from referee_screen.rules.core import links
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import exists
from referee_screen.rules.core.roller import Dice


def _names_before_and_after(draft: Draft) -> Iterator[tuple[str, str]]:
    for people in (draft.changed(Person), draft.changed(Faction), draft.changed(Character), draft.changed(Artifact)):
        yield from ((old.name, new.name) for old, new in people if old and new)
    for old_hex, hex_ in draft.changed(Hex):
        if old_hex and hex_:
            yield old_hex.name, hex_.name
            yield from ((site.name, now.name) for site in old_hex.sites if (now := hex_.site(site.number)))
    for before, structure in draft.changed(Structure):
        if before and structure:
            changed = (old for old, new in zip_longest(before.rooms, structure.rooms) if old and old is not new)
            yield from ((room.name, same.name) for room in changed if (same := structure.room(room.number)))


def rewrite_links(draft: Draft, action: Action, dice: Dice) -> None:
    """Rewrites each `[[link]]` whose thing this rule has renamed, and the names in a finding that a room holds."""
    if not any(old and old != new for old, new in _names_before_and_after(draft)):
        return

    def renamed(typed: re.Match[str]) -> str:
        to = links.thing_called(draft.base, typed[1])
        if to is None or not exists(draft, to) or links.thing_called(draft, typed[1]) == to:
            return typed[0]
        return f"[[{links.typeable(links.link_name(draft, to))}{f'|{typed[2]}' if typed[2] else ''}]]"

    def follow(text: str) -> str:
        return links.TYPED_LINK.sub(renamed, text)

    def follow_in(room: Room) -> Room:
        lead, contents = draft.base.get(Lead, room.lead), follow(room.contents)
        if lead and contents == links.as_today(draft.base, lead.finding.text, lead.mentions):
            contents = links.as_today(draft, lead.finding.text, lead.mentions)
        return room.replace(contents=contents, read_aloud=follow(room.read_aloud))

    for character in draft.all(Character):
        draft.edit(character, notes=follow(character.notes))
    for hex_ in [one for one in draft.keyed(Hex).values() if "[[" in one.read_aloud]:
        draft.edit(hex_, read_aloud=follow(hex_.read_aloud))
    for structure in list(draft.keyed(Structure).values()):
        if any(room.lead or "[[" in room.contents + room.read_aloud for room in structure.rooms):
            rooms = [follow_in(room) for room in structure.rooms]
            if tuple(rooms) != structure.rooms:
                draft.edit(structure, rooms=rooms)
