"""Stand-ins for lost records that a campaign cannot do without, and the mending of what pointed at the others."""

from collections.abc import Iterable

from referee_screen.common.formatting import DAY
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.campaign import KINDS, ONE_EACH, Campaign, Counters, Setup
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.journal import Entry, Session
from referee_screen.model.party import Careers, Character
from referee_screen.model.record import Numbered, Record
from referee_screen.model.reference import to_town
from referee_screen.model.story.people import Person
from referee_screen.model.table import Row, Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import LARGEST_RADIUS, City, Extent, Faction, Hex, Level, Site, StockPlan, Structure
from referee_screen.rules.core.references import exists, hex_of
from referee_screen.rules.people import mending
from referee_screen.storage.codec import key_text

_LOST_TABLE = "This table was lost when the campaign’s file was damaged."


def stand_in(kind: str, key: str, draft: Draft, fresh: Campaign) -> Record | None:
    """What takes the place of a lost record: what a new campaign has, or else a blank hex, level or table."""
    if kind == Hex.kind:
        level, q, r = map(int, key.split("/"))
        place = Place(q, r)
        terrain = Terrain.BOREHOLE if place == CENTRE else Terrain.CAVERN
        known = Known.SEEN if (draft.party.level, draft.party.place) == (level, place) else Known.ROLLED
        return Hex(level=level, place=place, terrain=terrain, sides=(Side.OPEN,) * 6, known=known)
    if kind == Level.kind:
        reach = max((hex_.place.distance(CENTRE) for hex_ in draft.hexes(int(key))), default=0)
        extent = Extent(radius=min(max(reach + 1, fresh.levels[0].extent.radius), LARGEST_RADIUS))
        return fresh.levels[0].replace(number=int(key), name=f"Level {key}", extent=extent)
    if issubclass(KINDS[kind], Numbered):
        return None  # the same number need not mean the same thing in another campaign
    if draft.get(Setup) and draft.setup.blank and kind in (Table.kind, Creature.kind, StockPlan.kind, Careers.kind):
        fresh = Campaign([Careers(cells={})])  # nothing built in may get into it
    shipped = next((one for one in fresh.keyed(KINDS[kind]).values() if key_text(one.key) == key), None)
    if kind == Table.kind and shipped is None:  # a level or another table may roll on it
        return Table(id=key, name=key, dice="1", rows=(Row(low=1, high=1, text=_LOST_TABLE),), own=True)
    return shipped


def needed_but_absent(draft: Draft) -> list[tuple[str, str]]:
    """The kind and stored key of each record that the rest show to be missing."""
    absent = [(kind.kind, "") for kind in ONE_EACH if draft.get(kind) is None]
    if absent:
        return absent
    hexes = {(draft.party.level, draft.party.place), *(one.key[:2] for one in draft.keyed(Structure).values())}
    levels = {key[0] for key in hexes} | {hex_.level for hex_ in draft.keyed(Hex).values()}
    hexes |= {(level, CENTRE) for level in levels}
    return [
        *((Level.kind, str(level)) for level in sorted(levels) if draft.get(Level, level) is None),
        *((Hex.kind, key_text(key)) for key in sorted(hexes) if draft.get(Hex, key) is None),
        *((Table.kind, table) for table in sorted(draft.tables_needed()) if draft.get(Table, table) is None),
    ]


def fit_in(draft: Draft, replaced: Iterable[Record], last_entry: int) -> None:
    """Makes the records that are not as they were agree with those that are."""
    unsettled = {one.key for one in replaced if isinstance(one, Hex)}
    for key in sorted(unsettled):
        unsettled.remove(key)
        _fit_hex(draft, draft.one(Hex, key), unsettled)
    counters = draft.one(Counters)
    ids = [one.id for one in draft.records() if isinstance(one, Numbered) and not isinstance(one, Entry | Session)]
    draft.edit(counters, last_id=max([counters.last_id, *ids]), last_entry=max(counters.last_entry, last_entry))
    if draft.party.inside is not None and draft.structure is None:
        draft.edit(draft.party, inside=None)
    for item in draft.all(Item):
        if item.bearer is not None and draft.get(Character, item.bearer) is None:
            draft.edit(item, place=to_town())  # where it is safe until somebody takes it
    _fit_story(draft)


def _fit_story(draft: Draft) -> None:
    """Lets people, leads and factions go on without whatever they depended on."""
    for person in draft.all(Person):
        if person.home and not exists(draft, person.home):
            home = hex_of(person.home)
            draft.edit(person, home=home if home and exists(draft, home) else None)
    mending.withdraw_dangling(draft, "What it depended on was lost when the campaign’s file was damaged.")
    city = draft.one(City)
    if city.next_faction_turn is None and any(one.seat for one in draft.all(Faction)):
        draft.edit(city, next_faction_turn=draft.clock.now + draft.rules.factions.turn_days * DAY)


def _fit_hex(draft: Draft, hex_: Hex, unsettled: set[tuple[int, Place]]) -> None:
    """Takes its sides and stairs from the hexes round it, and gives it a site for each structure keyed in it."""
    level, sides = draft.one(Level, hex_.level), list(hex_.sides)
    blockages = {one.side: one for one in hex_.blockages}
    for direction in DIRECTIONS:
        beyond = draft.hex(hex_.level, hex_.place.beyond(direction))
        if not level.holds(hex_.place.beyond(direction)):
            sides[direction] = Side.WALL
        elif beyond and beyond.key not in unsettled:
            sides[direction] = beyond.sides[direction.opposite].from_beyond
            if blockage := beyond.blockage(direction.opposite):
                blockages[direction] = blockage.replace(side=direction)
    ends = filter(None, (draft.hex(hex_.level + step, hex_.place) for step in (-1, 1)))
    keyed = [one.site for one in draft.keyed(Structure).values() if one.key[:2] == hex_.key and not hex_.site(one.site)]
    draft.edit(
        hex_,
        sides=sides,
        blockages=[one for one in blockages.values() if sides[one.side] is Side.BLOCKED],
        stairs=sorted({*hex_.stairs, *(end.level for end in ends if hex_.level in end.stairs)}),
        sites=[*hex_.sites, *(Site(number=one, kind=draft.rules.structures.kinds[0].name) for one in sorted(keyed))],
    )
