"""Each level's secret: a hidden place, and clues in different hexes that point to it."""

from itertools import islice

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.choices import MAX_CHOICES
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, to_hex, to_room, to_structure
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import Finding, LeadSort, SecretPlot
from referee_screen.model.table import Row
from referee_screen.model.world import MAX_SITES, Hex, Level, Site, Structure
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.people import blanks
from referee_screen.rules.structures import structures
from referee_screen.rules.tables.table_rolls import table_named
from referee_screen.rules.world import reach, sites

_CLUE_DISTANCES = (1, 2, 3)  # from the borehole, so that a party is sure to pass one


def place_secret(draft: Draft, dice: Dice, level: Level) -> None:
    """Places a level's secret, once. The table's rows are in the order of the levels, and deeper ones have none."""
    draft.edit(level, has_secret=True)
    rows = table_named(draft, draft.rules.people.level_secrets).rows
    if level.number <= len(rows) and (row := rows[level.number - 1]).secret:
        place(draft, dice.unattended().at(level.number, CENTRE, f"secret {draft.new_id()}"), level, row, row.secret)


def _unvisited(draft: Draft, dice: Dice, level: Level, distance: int, taken: set[Reference]) -> Hex | None:
    """A free hex about this far from the borehole: one that the party has yet to enter, if any is near."""
    free = []
    for hex_ in islice(reach.hexes_round(draft, dice, draft.one(Hex, (level.number, CENTRE)), distance), 30):
        if not (reach.is_fixed(hex_) or to_hex(*hex_.key) in taken or len(hex_.sites) >= MAX_SITES):
            if hex_.visited is None and hex_.place.distance(CENTRE) >= min(distance, level.extent.reach):
                return hex_
            free.append(hex_)
    return free[-1] if free else None


def place(draft: Draft, dice: Dice, level: Level, row: Row, plot: SecretPlot) -> None:
    if (home := _unvisited(draft, dice, level, draft.rules.people.reach, set())) is None:
        return
    target, taken = _hidden_room(draft, dice, home, row, plot), {to_hex(*home.key)}
    for number, clue in enumerate(plot.clues):
        if (hex_ := _unvisited(draft, dice, level, _CLUE_DISTANCES[number % len(_CLUE_DISTANCES)], taken)) is None:
            break
        taken.add(source := to_hex(*hex_.key))
        words = {
            "place": blanks.named(draft, to_structure(*target.structure_key)),
            "way": blanks.directions(draft, source, target),
        }
        text = blanks.fill(clue.text, words)
        lead = Lead(
            id=draft.new_id(),
            title=clue.title,
            text=text,
            sort=LeadSort.CLUE,
            source=source,
            found_in=source,
            target=target,
            finding=Finding(text=row.text),
            plot=row.name,
            is_of_the_secret=True,
            mentions=draft.mentions_in(text),
        )
        draft.put(lead)
        structure = draft.one(Structure, target.structure_key)
        draft.edit(structure, rooms=structure.with_room(structure.rooms[-1].replace(lead=lead.id)))


def _hidden_room(draft: Draft, dice: Dice, hex_: Hex, row: Row, plot: SecretPlot) -> Reference:
    """Adds the hidden structure to a hex, and returns its last room, which holds the secret."""
    hex_ = draft.one(Hex, hex_.key)
    site = Site(
        number=sites.next_number(draft, *hex_.key, hex_.sites),
        kind=draft.rules.structures.kind(plot.site).name,
        hidden=True,
        name=row.name[:120],
        read_aloud=plot.outside,
        own=(),
    )
    structure = structures.make_structure(draft, dice, draft.edit(hex_, sites=(*hex_.sites, site)), site.number)
    room = structure.rooms[-1].replace(
        name=plot.room,
        read_aloud=plot.inside,
        contents="",
        occupants=None,
        trap=None,
        treasure=plot.hoard,
        in_story=False,
        treasure_parts=plot.treasure,
        choices=plot.choices[:MAX_CHOICES],
    )
    room = room.replace(keys=[key.replace(carried=False) for key in room.keys])
    # The secret takes the room in which another story would end, and would be mistaken for it.
    others = [one.replace(contents="", in_story=False) if one.in_story else one for one in structure.rooms[:-1]]
    draft.edit(structure, rooms=(*others, room), story="", papered=True)
    return to_room(*structure.key, room.number)
