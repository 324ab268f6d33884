"""A glance: the tooltip of a link, for the referee alone."""

from collections.abc import Iterator

from referee_screen.common.formatting import capitalised, day_of, listed
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Known
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.party import Character
from referee_screen.model.reference import Mentions, Reference, ReferenceKind
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex, Note, Structure
from referee_screen.rules.core.links import as_today, in_a_sentence, link_name
from referee_screen.rules.core.references import exists, record_of, room_of, site_of
from referee_screen.rules.sheets import creature_words

BROKEN = "A broken link: this is not in the campaign."
_LONGEST_LINE = 200
_KNOWN = {Known.ROLLED: "unknown to the players", Known.SEEN: "seen", Known.EXPLORED: "explored"}


def glance(campaign: Campaign, reference: Reference) -> str:
    """The thing's name, and under it what the referee most needs to know of it."""
    if not exists(campaign, reference):
        return BROKEN
    lines = (capitalised(link_name(campaign, reference)), *_lines(campaign, reference))
    return "\n".join(_cut(line) for line in lines if line.strip())


def _cut(line: str) -> str:
    line = " ".join(line.split())
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE].rsplit(' ', 1)[0]}…"


def _sentence(*parts: str) -> str:
    words = ", ".join(filter(None, parts))
    return f"{capitalised(words)}." if words else ""


def _captioned(caption: str, words: str) -> str:
    return f"{caption}: {words}" if words else ""


def _named(campaign: Campaign, reference: Reference | None) -> str:
    return in_a_sentence(link_name(campaign, reference)) if reference else ""


def _today(campaign: Campaign, text: str, mentions: Mentions = ()) -> str:
    """The start of a text, with today's names and without the marks of Markdown."""
    lines = as_today(campaign, text[: 5 * _LONGEST_LINE], mentions).splitlines()
    return " ".join(line.lstrip("#>-* ") for line in lines).replace("**", "")


def _lines(campaign: Campaign, reference: Reference) -> Iterator[str]:
    if reference.is_on_the_map:
        yield from _place_lines(campaign, reference)
    match record := record_of(campaign, reference):
        case Person():
            yield from _person_lines(campaign, record)
        case Faction():
            yield from _faction_lines(campaign, record)
        case Lead():
            pay, due = (
                campaign.rules.money.words(record.pay) if record.pay else "",
                f"due on day {record.due}" if record.due else "",
            )
            yield _sentence(record.sort, record.state_words, record.truth, pay, due)
            yield _today(campaign, record.text, record.mentions)
            yield _captioned("From", _named(campaign, record.source))
            yield _captioned("Points to", _named(campaign, record.target))
        case Page():
            yield _today(campaign, record.text, record.mentions).strip() or "An empty page."
        case Character():
            state = "dead" if record.dead else "retired" if record.retired else f"{record.hp} of {record.max_hp} hp"
            yield _sentence(f"level {record.level} {record.character_class or record.ancestry}", state)
            yield _sentence(*record.conditions)
        case Artifact():
            yield _sentence(
                record.condition, f"known to the party as “{record.title}”" if record.found else "not found"
            )
            yield _today(campaign, record.true)
        case Creature():
            yield _sentence(
                f"{creature_words.stated(record, Stat.NUMBER)} appear", creature_words.line(campaign, record)
            )
            yield _captioned("Wants", _today(campaign, record.want))
        case Item():
            yield _captioned("Where", _named(campaign, record.place))


def _person_lines(campaign: Campaign, person: Person) -> Iterator[str]:
    faction = campaign.get(Faction, person.faction)
    yield _sentence(
        "dead" if person.dead else "",
        person.creature,
        f"of {in_a_sentence(faction.name)}" if faction else "",
        f"attitude {person.attitude:+}" if person.attitude else "",
        "not yet met" if person.met is None else f"last met on day {day_of(person.met):,}",
    )
    yield _today(campaign, person.look, person.mentions)
    yield _captioned("Wants", _today(campaign, person.want, person.mentions))
    yield _captioned("Home", _named(campaign, person.home))


def _faction_lines(campaign: Campaign, faction: Faction) -> Iterator[str]:
    leader, rival = campaign.get(Person, faction.leader), campaign.get(Faction, faction.rival)
    yield _sentence(
        f"attitude {faction.attitude:+}" if faction.attitude else "indifferent to the party",
        f"led by {leader.name}" if leader else "",
        f"rivals of {in_a_sentence(rival.name)}" if rival else "",
    )
    yield _today(campaign, faction.about, faction.mentions)
    if goal := faction.goal:
        yield f"Goal, {goal.done} of {goal.steps} steps done: {_today(campaign, goal.title, goal.mentions)}"
    yield _captioned("Seat", _named(campaign, faction.seat))


def _place_lines(campaign: Campaign, place: Reference) -> Iterator[str]:
    hex_, site = campaign.get(Hex, place.hex_key), site_of(campaign, place)
    if hex_ is None:
        yield "Not rolled yet."
    elif place.kind is ReferenceKind.SIDE:
        blockage = hex_.blockage(Direction(place.number))
        yield f"Blocked: {blockage.name}. {blockage.text}" if blockage else _sentence(hex_.sides[place.number].value)
    elif place.kind is ReferenceKind.ROOM and (room := room_of(campaign, place)):
        yield "Not yet entered." if room.visited is None else f"Last entered on day {day_of(room.visited):,}."
        yield _today(campaign, room.contents or room.read_aloud)
        yield _captioned("Here", room.occupants.name if room.occupants else "")
        yield _captioned("Treasure", room.treasure)
        yield _note(campaign, (*place.structure_key, room.number))
    elif site:
        structure = campaign.get(Structure, place.structure_key)
        count = len(structure.rooms_proper) if structure else 0
        rooms = f"{count} rooms" if count > 1 else ""
        yield _sentence(site.kind, rooms, "entered" if site.entered else "not yet entered")
        yield _today(campaign, site.read_aloud)
    else:
        faction = campaign.get(Faction, hex_.faction)
        yield _sentence(hex_.ground, _KNOWN[hex_.known], f"held by {in_a_sentence(faction.name)}" if faction else "")
        yield _today(campaign, hex_.read_aloud)
        yield _captioned("Structures", listed(one.name or one.kind for one in hex_.sites) if hex_.sites else "")
        yield _note(campaign, (*hex_.key, 0, 0))


def _note(campaign: Campaign, key: tuple[object, ...]) -> str:
    note = campaign.get(Note, key)
    return _captioned("Your notes", _today(campaign, note.text, note.mentions)) if note else ""
