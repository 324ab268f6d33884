"""Procedural generation of one hex: its terrain, exits, secret doors, faction and description; and removing one."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Going, Known, Side, Terrain, terrain_words
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import MAX_LEVELS, Blockage, City, Climate, Extent, Faction, Hex, Level, Site, Structure
from referee_screen.model.world.imported import ImportedDungeon
from referee_screen.rules.core.roller import Dice, key_to_faces
from referee_screen.rules.tables.table_rolls import filled_in, headline, is_unwritten, roll_on, table_named, text_from
from referee_screen.rules.world import sites
from referee_screen.rules.world.sides import roll_blockage, set_side

# For counting exits a secret door is a wall, found or not.
_WALLS = (Side.WALL, Side.SECRET, Side.DOOR)
# In Python 3.11 each look-up of an enum's member is a call, and these are made for every side of every hex.
_MAP, _DETAILS = RollKind.MAP, RollKind.DETAILS
_UNKNOWN, _OPEN, _WALL = Side.UNKNOWN, Side.OPEN, Side.WALL
_NAMES = tuple(direction.name for direction in DIRECTIONS)


def make_level(draft: Draft, dice: Dice, number: int, extent: Extent | None = None) -> Level:
    rules = draft.rules.city
    if not 1 <= number <= MAX_LEVELS:
        raise Refusal(f"A campaign has from 1 to {MAX_LEVELS} levels.")
    tables = rules.depth(number).model_dump(exclude={"treasure"})
    level = draft.put(
        Level(number=number, name=f"Level {number}", extent=extent or Extent(radius=rules.radius), **tables)
    )
    line = _describe(draft, dice.unattended().at(number, CENTRE), Terrain.BOREHOLE).text
    sides = (Side.OPEN,) * 6
    borehole = Hex(level=number, place=CENTRE, terrain=Terrain.BOREHOLE, sides=sides, own=())
    draft.put(borehole.replace(name="The borehole", read_aloud=line))
    drop_dead_stairs(draft, level)
    return level


def around(place: Place) -> tuple[tuple[int, int], ...]:
    """The six neighbours as bare pairs, which are equal to places and far quicker to make."""
    q, r = place
    return (q, r - 1), (q + 1, r - 1), (q + 1, r), (q, r + 1), (q - 1, r + 1), (q - 1, r)


class HexRequest(NamedTuple):
    """What the referee has decided about a hex that is to be rolled."""

    salt: str = ""  # makes it come out differently
    terrain: Terrain | None = None
    name: str = ""
    sides: Mapping[Direction, Side] | None = None  # in place of what its neighbours say
    blockages: tuple[Blockage, ...] = ()
    kept_sites: tuple[Site, ...] = ()  # from the hex that it replaces
    last_site: int = 0  # likewise
    structures: bool = True  # whether any are rolled for it


_NOTHING = HexRequest()


@cache
def _so_far(terrain: Terrain) -> str:
    return f"The new hex: {terrain_words(terrain, Going.NORMAL)}."


@cache
def _key_to_sides(*sides: Direction) -> str:
    return key_to_faces(tuple(_NAMES[side] for side in sides))


def _dice_of(campaign: Campaign, dice: Dice, level: int, place: Place, salt: str = "") -> Dice:
    shifts = campaign.one(City).shifts
    return dice.at(level, place, f"hex{salt}{f', shift {shifts}' if shifts else ''}")


def _terrain_faces(campaign: Campaign) -> tuple[Terrain, ...]:
    """The faces of the terrain die, without districts and landmarks for as long as there is no table of them."""
    rules = campaign.rules.city
    tables = (Terrain.SPECIAL, rules.districts), (Terrain.UNIQUE, rules.landmarks)
    left_out = [terrain for terrain, table in tables if is_unwritten(campaign, table)]
    return (tuple(one for one in rules.terrain if one not in left_out) or rules.terrain) if left_out else rules.terrain


def terrain_to_come(campaign: Campaign, level: int, place: Place) -> Terrain:
    """The terrain that the program will roll for a hex. A landmark becomes a district if none is left by then."""
    return hex_to_come(campaign, level, place)[0]


def hex_to_come(campaign: Campaign, level: int, place: Place) -> tuple[Terrain, int]:
    """The terrain and the number of exits that the program will roll for a hex."""
    dice = _dice_of(campaign, Dice(Draft(campaign)).unattended(), level, place)
    terrain = dice.pick("terrain", "Terrain", _terrain_faces(campaign), _MAP)
    return terrain, dice.roll("exit-count", "Exits", campaign.rules.city.exit_dice, _MAP)


def roll_hex(
    draft: Draft,
    dice: Dice,
    level: Level,
    place: Place,
    request: HexRequest = _NOTHING,
    rolled_from: Direction | None = None,
) -> Hex:
    rules, label = draft.rules.city, place.label
    dice = _dice_of(draft, dice, level.number, place, request.salt)
    dice.so_far = ""
    faces = _terrain_faces(draft)
    terrain = request.terrain or dice.pick("terrain", f"Terrain of {label}", faces, _MAP, detail=key_to_faces(faces))
    if terrain is Terrain.UNIQUE and not _unused_landmarks(draft):
        terrain = Terrain.SPECIAL
    dice.so_far = _so_far(terrain)
    neighbours = [draft.get(Hex, (level.number, beyond)) for beyond in around(place)]
    if request.sides is None:
        sides, blockages = _decided_sides(level, place, neighbours)
    else:
        sides, blockages = [request.sides.get(one, _UNKNOWN) for one in DIRECTIONS], list(request.blockages)
    undecided = [direction for direction in DIRECTIONS if sides[direction] is _UNKNOWN]
    if undecided:
        _roll_sides(draft, dice, label, sides, blockages, undecided)
    going = dice.pick("going", "Going", rules.going.get(terrain, (Going.NORMAL,)), _MAP, detail="A 1 is difficult.")
    what = _describe(draft, dice, terrain, request.name)
    walls = _inner_walls(level, place, sides, neighbours, undecided) if terrain is Terrain.MAZE else []
    first = max(request.last_site + 1, sites.next_number(draft, level.number, place, request.kept_sites))
    structures: tuple[Site, ...] = ()
    if request.structures:
        structures = sites.roll_sites(draft, dice, terrain, sides, walls, what.structures, what.name, first)
    if request.kept_sites:
        structures = sites.together(request.kept_sites, structures, sides)
    hex_ = draft.put(
        Hex(
            level=level.number,
            place=place,
            terrain=terrain,
            going=going,
            sides=tuple(sides),
            blockages=tuple(blockages),
            name=what.name,
            art=what.art,
            choices=what.choices,
            read_aloud=what.text,
            local_effects=what.local_effects,
            climate=what.climate,
            stairs=stairs_to(draft, level.number, place),
            sites=structures,
            faction=_roll_faction(draft, dice, level, terrain, sides, neighbours),
            rolled_from=rolled_from,
            last_site=request.last_site,
            own=(),
        )
    )
    for site in structures:
        if site.secret_exit and site.side is not None and site.number >= first:
            set_side(draft, hex_, site.side, Side.SECRET)
            hex_ = draft.one(Hex, hex_.key)
    return hex_


def _inner_walls(
    level: Level, place: Place, sides: list[Side], neighbours: list[Hex | None], new: list[Direction]
) -> list[Direction]:
    """The walls that could hold a secret exit. Those just rolled come before those that a neighbour settled."""

    def leads_somewhere(direction: Direction) -> bool:
        beyond = neighbours[direction]
        if beyond is None:
            return level.holds(place.beyond(direction))
        return not (beyond.terrain is Terrain.ROCK or beyond.locked or beyond.drawn)

    walls = [one for one in DIRECTIONS if sides[one] in (Side.WALL, Side.SECRET) and leads_somewhere(one)]
    return sorted(walls, key=lambda direction: direction not in new)


def _roll_faction(
    draft: Draft, dice: Dice, level: Level, terrain: Terrain, sides: list[Side], neighbours: list[Hex | None]
) -> int | None:
    rules = draft.rules.city
    near = [one.faction for one, side in zip(neighbours, sides, strict=True) if one and one.faction and side.is_opening]
    if near and dice.one_in("faction-spreads", "Faction spreads", rules.faction_spreads_one_in):
        return near[0]
    if terrain in (Terrain.NEIGHBORHOOD, Terrain.UNIQUE) and dice.one_in(
        "faction-seat", "Faction holds it", rules.faction_seat_one_in
    ):
        factions = draft.all(Faction)
        if draft.rules.factions.in_use:
            factions = [one for one in factions if one.level in (None, level.number)] or factions
        return dice.pick("which-faction", "Faction", factions, _DETAILS).id if factions else None
    return None


def unroll(draft: Draft, hex_: Hex, *, for_good: bool = True, sparing: Collection[Site] = ()) -> None:
    """Takes a hex off the map with its structures. A landmark that nobody has seen can be drawn again."""
    for site in hex_.sites:
        if site not in sparing:
            remove_structure(draft, draft.get(Structure, (*hex_.key, site.number)))
    is_unseen = hex_.visited is None and hex_.known is Known.ROLLED
    if hex_.terrain is Terrain.UNIQUE and is_unseen and not any(site.kind == "landmark" for site in sparing):
        used, names = draft.one(City), (hex_.name, hex_.cover_name)
        draft.edit(used, landmarks_used=[name for name in used.landmarks_used if name not in names])
    if for_good:
        cut_stairs(draft, hex_)
    draft.remove(hex_)


def remove_structure(draft: Draft, structure: Structure | None) -> None:
    """Removes the inside of a structure. An artifact that lay in it can turn up somewhere else."""
    if structure is None:
        return
    if draft.structure == structure:
        raise Refusal("The party is inside that structure.")
    draft.remove(structure)
    if imported := draft.get(ImportedDungeon, structure.key):
        draft.remove(imported)
    for room in structure.rooms:
        if artifact := draft.get(Artifact, room.artifact):
            draft.edit(artifact, placed=False)


def cut_stairs(draft: Draft, hex_: Hex) -> None:
    """Removes the stairs that come out in this hex. A locked hex keeps its own, unless they would end in rock."""
    for other in stairs_to(draft, hex_.level, hex_.place):
        end = draft.one(Hex, (other, hex_.place))
        if hex_.terrain is Terrain.ROCK or not end.locked:
            draft.edit(end, stairs=[level for level in end.stairs if level != hex_.level])


def drop_dead_stairs(draft: Draft, level: Level) -> None:
    """Removes the stairs that would come out beyond this level's edge."""
    for hex_ in (*draft.hexes(level.number - 1), *draft.hexes(level.number + 1)):
        if level.number in hex_.stairs and not level.holds(hex_.place):
            draft.edit(hex_, stairs=[other for other in hex_.stairs if other != level.number])


def stairs_to(campaign: Campaign, level: int, place: Place) -> tuple[int, ...]:
    """The levels whose stairs already come out here."""
    ends = campaign.get(Hex, (level - 1, place)), campaign.get(Hex, (level + 1, place))
    return tuple([end.level for end in ends if end and level in end.stairs])


def _unused_landmarks(campaign: Campaign) -> list[Row]:
    used, rows = set(campaign.one(City).landmarks_used), table_named(campaign, campaign.rules.city.landmarks).rows
    return [row for row in rows if (row.name or headline(row)) not in used]


def choices_for(campaign: Campaign, terrain: Terrain) -> list[Row]:
    """The districts, or the landmarks not yet used, that can be painted by name."""
    if terrain is Terrain.SPECIAL:
        return list(table_named(campaign, campaign.rules.city.districts).rows)
    return _unused_landmarks(campaign) if terrain is Terrain.UNIQUE else []


class _HexWording(NamedTuple):
    """The fields of a `Row` that ordinary ground needs, without the cost of making one."""

    name: str
    text: str
    art: str = ""
    local_effects: str = ""
    climate: Climate | None = None
    structures: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()


def _named(row: Row) -> Row:
    return row if row.name else row.replace(name=headline(row))


def _describe(draft: Draft, dice: Dice, terrain: Terrain, name: str = "") -> Row | _HexWording:
    rules = draft.rules.city
    if terrain is Terrain.UNIQUE and is_unwritten(draft, rules.landmarks):
        return _HexWording("", "")  # the referee has painted one, and will name it
    chosen = next((row for row in choices_for(draft, terrain) if headline(row) == name), None) if name else None
    if terrain is Terrain.SPECIAL and chosen:
        return _named(filled_in(draft, dice, chosen, _MAP, dealt=True))
    if terrain is Terrain.SPECIAL:
        return _named(roll_on(draft, dice, rules.districts, _MAP, "District", dealt=True))
    if terrain is Terrain.UNIQUE:
        landmark, city = (
            chosen or dice.pick("landmark", "Landmark", _unused_landmarks(draft), _DETAILS),
            draft.one(City),
        )
        draft.edit(city, landmarks_used=(*city.landmarks_used, headline(landmark)))
        return _named(filled_in(draft, dice, landmark, _DETAILS))
    names, lines = rules.names.get(terrain), rules.lines.get(terrain)
    return _HexWording(text_from(draft, dice, names) if names else "", text_from(draft, dice, lines) if lines else "")


def _decided_sides(level: Level, place: Place, neighbours: list[Hex | None]) -> tuple[list[Side], list[Blockage]]:
    """What the map's edge and rolled neighbours have already settled about a hex."""
    sides, blockages = [], []
    inland = place.distance(CENTRE) < level.extent.radius
    for direction, neighbour in zip(DIRECTIONS, neighbours, strict=True):
        if neighbour:
            sides.append(neighbour.sides[direction - 3].from_beyond)
            if neighbour.blockages and (blockage := neighbour.blockage(direction.opposite)):
                blockages.append(blockage.replace(side=direction))
        else:
            sides.append(_UNKNOWN if inland or level.holds(place.beyond(direction)) else _WALL)
    return sides, blockages


def _roll_sides(
    draft: Draft, dice: Dice, label: str, sides: list[Side], blockages: list[Blockage], undecided: list[Direction]
) -> None:
    rules, walls = draft.rules.city, sum(map(sides.count, _WALLS))
    wanted = dice.roll("exit-count", f"Exits of {label}", rules.exit_dice, _MAP) + (0 if walls else 1)
    to_open = max(0, wanted - (6 - walls - len(undecided)))
    walled = list(undecided) if to_open < len(undecided) else []
    for _ in range(to_open if walled else 0):
        key = _key_to_sides(*walled)
        walled.remove(dice.pick("side-opens", "Which side opens", walled, _DETAILS, detail=key))
    for direction in undecided:
        if direction in walled:
            secret = dice.one_in(
                f"secret-door/{direction.value}", f"Secret door {_NAMES[direction]}", rules.secret_door_one_in
            )
            sides[direction] = Side.SECRET if secret else _WALL
        elif dice.one_in(f"blockage/{direction.value}", f"Blockage {_NAMES[direction]}", rules.blockage_one_in):
            sides[direction] = Side.BLOCKED
            blockages.append(roll_blockage(draft, dice, direction))
        else:
            sides[direction] = _OPEN
