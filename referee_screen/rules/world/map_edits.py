"""The map editor's actions: painting, rerolling and erasing hexes, and setting walls, stairs and labels.

Each takes all the hexes of one drag, so that it is one step to undo.
"""

from itertools import pairwise

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Going, Known, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.record import FrozenMap
from referee_screen.model.world import MAX_LEVELS, Faction, Hex, Level, Part, Region, Structure
from referee_screen.rules.core.action import Action, only_fields, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import hex_generation, levels, losses, sites
from referee_screen.rules.world.own_work import OwnWork, with_typed_changes
from referee_screen.rules.world.sides import change_side, set_side

# What the referee or the party has put into a hex outlasts its terrain.
_KEPT = ("region", "climate", "prepared", "label", "label_shown", "courses")
_KEPT_UNLESS_ROCK = ("known", "visited", "stairs", "faction", "rolled_from", "ways_in", "drawn_sides", "drawn_stairs")


class OnHexes(Action):
    """The base of the actions that apply to several hexes of one level."""

    level: int
    places: tuple[Place, ...]

    def within(self, campaign: Campaign) -> list[Place]:
        level = campaign.one(Level, self.level)
        return [place for place in dict.fromkeys(self.places) if level.holds(place)]

    def changeable(self, campaign: Campaign) -> list[Place]:
        """The places other than the borehole and locked hexes. Refuses if there are none."""
        places = [place for place in self.within(campaign) if place != CENTRE]
        free = [place for place in places if not ((hex_ := campaign.hex(self.level, place)) and hex_.locked)]
        if not free:
            raise Refusal(
                "Locked hexes stay as they are." if places else "The borehole and the map’s edge stay as they are."
            )
        return free

    @property
    def where(self) -> str:
        return self.places[0].label if len(set(self.places)) == 1 else counted(len(set(self.places)), "hex", "hexes")


class _Reroller:
    """Rolls the hexes of one act again, keeping the referee's own work in each."""

    def __init__(self, draft: Draft, dice: Dice, level: Level) -> None:
        self._draft, self._dice, self._level, self._work = draft, dice, level, OwnWork(draft)
        self.lost: list[losses.Loss] = []  # only ever what was rolled

    def roll(self, place: Place, request: hex_generation.HexRequest) -> Hex:
        draft, old = self._draft, self._draft.hex(self._level.number, place)
        drawn = self._work.sides(old) if old and old.terrain is not Terrain.ROCK else []
        if old:
            kept = tuple(site for site in old.sites if self._work.is_in_site(old, site))
            self.lost += losses.of_sites(self._work, old, (site for site in old.sites if site not in kept))
            hex_generation.unroll(draft, old, for_good=False, sparing=kept)
            # Each is marked now, since a guess at an unmarked one would be different in the new hex.
            request = request._replace(kept_sites=tuple(one.replace(own=self._work.parts(one, old)) for one in kept))
            request = request._replace(last_site=sites.last_number(old, old.sites))
        new = hex_generation.roll_hex(draft, self._dice, self._level, place, request)
        if old:
            new = draft.edit(new, **self._carried_over(old, new))
        for side in DIRECTIONS:
            source = old if old and side in drawn else new
            set_side(draft, new, side, source.sides[side], source.blockage(side))
        new = draft.one(Hex, new.key)
        return new if new.known is Known.ROLLED else sites.name_sites(draft, self._dice, new)

    def clear(self, hex_: Hex) -> Hex:
        """Takes away the structures that were only rolled, and leaves the rest of the hex as it is."""
        rolled = [site for site in hex_.sites if not self._work.is_in_site(hex_, site)]
        self.lost += losses.of_sites(self._work, hex_, rolled)
        for site in rolled:
            hex_generation.remove_structure(self._draft, self._draft.get(Structure, (*hex_.key, site.number)))
        kept = [site for site in hex_.sites if site not in rolled]
        return self._draft.edit(hex_, sites=kept, last_site=sites.last_number(hex_, rolled))

    def _carried_over(self, old: Hex, new: Hex) -> dict[str, object]:
        parts = self._work.parts(old)
        fields = [*_KEPT, *(part.value for part in parts), *(() if old.terrain is Terrain.ROCK else _KEPT_UNLESS_ROCK)]
        values: dict[str, object] = {field: getattr(old, field) for field in fields}
        districts = hex_generation.choices_for(self._draft, Terrain.SPECIAL)
        if old.climate in (None, *(row.climate for row in districts if row.art == old.art)):
            del values["climate"]  # a district's own climate comes and goes with it
        if Part.NAME in parts:
            values |= {"name_shown": old.name_shown, "cover_name": new.name}
        if Part.READ_ALOUD in parts:
            values["heard"] = old.heard
        return {**values, "own": parts}


class PaintTerrain(OnHexes):
    terrain: Terrain
    going: Going = Going.NORMAL
    name: str = ""  # of a district or a landmark; otherwise it is rolled
    join: bool = True  # opens the way from each hex of the stroke to the next
    structures: bool = True  # without them, a hex keeps only the referee's own


@rule("paint-terrain")
def paint_terrain(draft: Draft, action: PaintTerrain, dice: Dice) -> None:
    level, places, dice = draft.one(Level, action.level), action.changeable(draft), dice.unattended()
    draft.name_act(f"paint {action.where}")
    if action.terrain is Terrain.BOREHOLE:
        raise Refusal("A level has one borehole, in the middle.")
    salt, reroller = str(draft.new_id()), _Reroller(draft, dice, level)
    if action.terrain is Terrain.ROCK:
        _fill_in(draft, action, places)
        return
    for place in draft.progress.through(places):
        old = draft.hex(level.number, place)
        if old and old.terrain is action.terrain and action.name in ("", old.name, old.players_name):
            draft.edit(old if action.structures else reroller.clear(old), going=action.going, drawn=True)
        else:
            sides = dict(zip(DIRECTIONS, old.sides, strict=True)) if old else None
            request = hex_generation.HexRequest(salt, action.terrain, action.name, sides, old.blockages if old else ())
            request = request._replace(structures=action.structures)
            draft.edit(reroller.roll(place, request), going=action.going, drawn=True)
    losses.declare(draft, action, reroller.lost)
    painted = set(places)
    for place, beyond in pairwise(action.places if action.join else ()):
        side = next((side for side in DIRECTIONS if place.beyond(side) == beyond), None)
        if (
            side is not None
            and {place, beyond} <= painted
            and not draft.one(Hex, (level.number, place)).sides[side].is_opening
        ):
            set_side(draft, draft.one(Hex, (level.number, place)), side, Side.OPEN)


def _declare_deleted(draft: Draft, action: OnHexes, hexes: list[Hex]) -> None:
    """Refuses to delete hexes that hold the party or, unless overridden, the referee's own work."""
    if (here := draft.here) in hexes:
        raise Refusal(f"The party is in {here.place.label}. Move it first.")
    losses.declare(draft, action, losses.of_hexes(OwnWork(draft), hexes))


def _fill_in(draft: Draft, action: OnHexes, places: list[Place]) -> None:
    rolled = (hex_ for place in places if (hex_ := draft.hex(action.level, place)))
    _declare_deleted(draft, action, [hex_ for hex_ in rolled if hex_.terrain is not Terrain.ROCK])
    for place in draft.progress.through(places):
        old = draft.hex(action.level, place)
        if old and old.terrain is Terrain.ROCK:
            draft.edit(old, drawn=True)
            continue
        if old:
            hex_generation.unroll(draft, old)
        rock = draft.put(Hex(level=action.level, place=place, terrain=Terrain.ROCK, sides=(Side.WALL,) * 6, drawn=True))
        hex_generation.cut_stairs(draft, rock)
        for side in DIRECTIONS:
            set_side(draft, rock, side, Side.WALL)


class RerollHexes(OnHexes):
    """Rolls hexes again. Each keeps its way towards the borehole, its drawn sides, and those beside locked hexes."""


@rule("reroll-hexes")
def reroll_hexes(draft: Draft, action: RerollHexes, dice: Dice) -> None:
    level, dice, salt = draft.one(Level, action.level), dice.unattended(), str(draft.new_id())
    draft.name_act(f"roll {action.where} again")
    done: set[Place] = set()
    reroller = _Reroller(draft, dice, level)
    for place in draft.progress.through(sorted(action.changeable(draft), key=lambda one: (one.distance(CENTRE), one))):
        old, request = draft.hex(level.number, place), hex_generation.HexRequest(salt)
        if old:
            ways = [side for side in DIRECTIONS if old.sides[side].is_opening]
            inward = min(ways, key=lambda side: place.beyond(side).distance(CENTRE), default=None)
            sides = {
                side: old.sides[side]
                for side in DIRECTIONS
                if side == inward or _is_fixed(draft, level, place.beyond(side), done)
            }
            request = hex_generation.HexRequest(
                salt, sides=sides, blockages=tuple(one for one in old.blockages if one.side in sides)
            )
        reroller.roll(place, request)
        done.add(place)
    losses.declare(draft, action, reroller.lost)


def _is_fixed(campaign: Campaign, level: Level, place: Place, done: set[Place]) -> bool:
    hex_ = campaign.hex(level.number, place)
    if hex_ is None:
        return not level.holds(place)
    return place in done or hex_.locked or hex_.terrain in (Terrain.BOREHOLE, Terrain.ROCK)


class EraseHexes(OnHexes):
    """Makes hexes unrolled again. Their neighbours keep their sides."""


@rule("erase-hexes")
def erase_hexes(draft: Draft, action: EraseHexes, dice: Dice) -> None:
    draft.name_act(f"erase {action.where}")
    hexes = [hex_ for place in action.changeable(draft) if (hex_ := draft.hex(action.level, place))]
    _declare_deleted(draft, action, hexes)
    for hex_ in draft.progress.through(hexes):
        hex_generation.unroll(draft, hex_)


class SetSides(Action):
    level: int
    sides: tuple[tuple[Place, Direction], ...]
    side: Side


@rule("set-sides")
def set_sides(draft: Draft, action: SetSides, dice: Dice) -> None:
    """Sets each side but those at the edge, in rock or between unrolled hexes. Refuses if that leaves none."""
    refusals = []
    for place, direction in action.sides:
        side = action.side
        if draft.hex(action.level, place) is None:
            place, direction, side = place.beyond(direction), direction.opposite, side.from_beyond
        try:
            if draft.hex(action.level, place) is None:
                raise Refusal("Neither hex is rolled yet. Paint some terrain there first.")
            hex_ = draft.one(Hex, (action.level, place))
            if hex_.sides[direction] is not side:
                change_side(draft, dice.unattended(), hex_, direction, side)
                mark_as_drawn(draft, action.level, place, direction)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and len(refusals) == len(action.sides):
        raise refusals[0]
    draft.name_act(f"set {counted(len(action.sides), 'side')}")


def mark_as_drawn(draft: Draft, level: int, place: Place, direction: Direction) -> None:
    for where, side in ((place, direction), (place.beyond(direction), direction.opposite)):
        if hex_ := draft.hex(level, where):
            draft.edit(hex_, drawn_sides=sorted({*hex_.drawn_sides, side}))


class SetStairs(Action):
    level: int
    place: Place
    to: int
    present: bool = True


@rule("set-stairs")
def set_stairs(draft: Draft, action: SetStairs, dice: Dice) -> None:
    draft.name_act(f"{'place' if action.present else 'remove'} stairs in {action.place.label}")
    hex_ = draft.hex(action.level, action.place)
    if abs(action.to - action.level) != 1 or not 1 <= action.to <= MAX_LEVELS:
        raise Refusal(f"No stairs can lead from level {action.level} to level {action.to}.")
    if hex_ is None or hex_.terrain in (Terrain.ROCK, Terrain.BOREHOLE):
        raise Refusal("Stairs need a rolled hex that is neither rock nor the borehole.")
    other, far_end = draft.get(Level, action.to), draft.hex(action.to, action.place)
    if action.present and ((other and not other.holds(action.place)) or (far_end and far_end.terrain is Terrain.ROCK)):
        raise Refusal(f"On level {action.to} they would end in solid rock.")
    for end, leads_to in ((hex_, action.to), (far_end, action.level)):
        if end:
            change = set.union if action.present else set.difference
            stairs, drawn = (sorted(change(set(old), {leads_to})) for old in (end.stairs, end.drawn_stairs))
            draft.edit(end, stairs=stairs, drawn_stairs=drawn)


class EditHexes(OnHexes):
    """Changes fields of hexes, such as locks, labels, land, climate, a prepared encounter and the fog of war."""

    changes: FrozenMap[str, JsonValue]
    what: str = "change"


_FIELDS = ("locked", "label", "label_shown", "faction", "region", "climate", "prepared", "known")
_FIELDS_OF_ITS_OWN = ("name", "name_shown", "read_aloud", "local_effects", "going", "choices")


@rule("edit-hexes")
def edit_hexes(draft: Draft, action: EditHexes, dice: Dice) -> None:
    draft.name_act(f"{action.what} {action.where}")
    changes = only_fields(action.changes, *_FIELDS, *_FIELDS_OF_ITS_OWN)
    hexes = [hex_ for place in action.within(draft) if (hex_ := draft.hex(action.level, place))]
    if not hexes:
        raise Refusal("Nothing is rolled there yet. Paint some terrain, or roll it first.")
    work = OwnWork(draft)
    for old in draft.progress.through(hexes):
        new = work.marked(old, with_typed_changes(old, changes))
        if new.known is Known.ROLLED and new.key == draft.here.key:
            if len(hexes) == 1:
                raise Refusal("The players cannot be kept from seeing where they stand.")
            continue
        if new.known is not old.known and new.known is not Known.EXPLORED:
            new = new.replace(scouts=(), mapped=())
        levels.check_climate_and_tables(draft, new.climate if "climate" in changes else None, new.local_effects)
        for kind, land in ((Faction, new.faction), (Region, new.region)):
            if land is not None:
                draft.one(kind, land)
        draft.put(new)
        if new.known is not Known.ROLLED:
            sites.name_sites(draft, dice, new)
