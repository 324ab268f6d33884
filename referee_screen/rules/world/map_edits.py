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
from referee_screen.model.world import MAX_LEVELS, Faction, Hex, Level, Region
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import hex_generation, levels, sites
from referee_screen.rules.world.sides import change_side, set_side

# What the referee or the party has put into a hex outlasts its terrain.
_KEPT = (
    "known",
    "visited",
    "stairs",
    "region",
    "climate",
    "prepared",
    "label",
    "label_shown",
    "rolled_from",
    "ways_in",
)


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


def _roll_again(draft: Draft, dice: Dice, level: Level, place: Place, request: hex_generation.HexRequest) -> Hex:
    old = draft.hex(level.number, place)
    if old:
        hex_generation.unroll(draft, old, for_good=False)
    new = hex_generation.roll_hex(draft, dice, level, place, request)
    if old and old.terrain is not Terrain.ROCK:
        new = draft.edit(new, faction=old.faction, **{field: getattr(old, field) for field in _KEPT})
    for side in DIRECTIONS:
        set_side(draft, new, side, new.sides[side], new.blockage(side))
    return sites.name_sites(draft, dice, draft.one(Hex, new.key)) if new.known is not Known.ROLLED else new


class PaintTerrain(OnHexes):
    terrain: Terrain
    going: Going = Going.NORMAL
    name: str = ""  # of a district or a landmark; otherwise it is rolled
    join: bool = True  # opens the way from each hex of the stroke to the next


@rule("paint-terrain")
def paint_terrain(draft: Draft, action: PaintTerrain, dice: Dice) -> None:
    level, places, dice = draft.one(Level, action.level), action.changeable(draft), dice.unattended()
    draft.name_act(f"paint {action.where}")
    if action.terrain is Terrain.BOREHOLE:
        raise Refusal("A level has one borehole, in the middle.")
    salt = str(draft.new_id())
    for place in draft.progress.through(places):
        old = draft.hex(level.number, place)
        if action.terrain is Terrain.ROCK:
            _fill_in(draft, level, place)
        elif old and old.terrain is action.terrain and action.name in ("", old.name):
            draft.edit(old, going=action.going, drawn=True)
        else:
            sides = dict(zip(DIRECTIONS, old.sides, strict=True)) if old else None
            request = hex_generation.HexRequest(salt, action.terrain, action.name, sides, old.blockages if old else ())
            draft.edit(_roll_again(draft, dice, level, place, request), going=action.going, drawn=True)
    painted = set(places)
    for place, beyond in pairwise(action.places if action.join and action.terrain is not Terrain.ROCK else ()):
        side = next((side for side in DIRECTIONS if place.beyond(side) == beyond), None)
        if (
            side is not None
            and {place, beyond} <= painted
            and not draft.one(Hex, (level.number, place)).sides[side].is_opening
        ):
            set_side(draft, draft.one(Hex, (level.number, place)), side, Side.OPEN)


def _must_be_empty(campaign: Campaign, level: int, place: Place) -> None:
    if campaign.here.key == (level, place):
        raise Refusal(f"The party is in {place.label}. Move it first.")


def _fill_in(draft: Draft, level: Level, place: Place) -> None:
    _must_be_empty(draft, level.number, place)
    if old := draft.hex(level.number, place):
        hex_generation.unroll(draft, old)
    rock = draft.put(Hex(level=level.number, place=place, terrain=Terrain.ROCK, sides=(Side.WALL,) * 6, drawn=True))
    hex_generation.cut_stairs(draft, rock)
    for side in DIRECTIONS:
        set_side(draft, rock, side, Side.WALL)


class RerollHexes(OnHexes):
    """Rolls hexes again. Each keeps its way towards the borehole, and the sides that it shares with locked hexes."""


@rule("reroll-hexes")
def reroll_hexes(draft: Draft, action: RerollHexes, dice: Dice) -> None:
    level, dice, salt = draft.one(Level, action.level), dice.unattended(), str(draft.new_id())
    draft.name_act(f"roll {action.where} again")
    done: set[Place] = set()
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
        _roll_again(draft, dice, level, place, request)
        done.add(place)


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
    for place in draft.progress.through(action.changeable(draft)):
        _must_be_empty(draft, action.level, place)
        if hex_ := draft.hex(action.level, place):
            hex_generation.unroll(draft, hex_)


class SetSides(Action):
    level: int
    sides: tuple[tuple[Place, Direction], ...]
    side: Side


@rule("set-sides")
def set_sides(draft: Draft, action: SetSides, dice: Dice) -> None:
    """Skips sides at the edge, in rock or between unrolled hexes, and refuses only if that skips them all."""
    refusals = []
    for place, direction in action.sides:
        side = action.side
        if draft.hex(action.level, place) is None:
            place, direction, side = place.beyond(direction), direction.opposite, side.from_beyond
        try:
            if draft.hex(action.level, place) is None:
                raise Refusal("Neither hex is rolled yet. Paint some terrain there first.")
            change_side(draft, dice.unattended(), draft.one(Hex, (action.level, place)), direction, side)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and len(refusals) == len(action.sides):
        raise refusals[0]
    draft.name_act(f"set {counted(len(action.sides), 'side')}")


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
            draft.edit(end, stairs=sorted({*end.stairs, leads_to} if action.present else set(end.stairs) - {leads_to}))


class EditHexes(OnHexes):
    """Changes fields of hexes, such as locks, labels, land, climate, a prepared encounter and the fog of war."""

    changes: FrozenMap[str, JsonValue]
    what: str = "change"


_FIELDS = ("locked", "label", "label_shown", "faction", "region", "climate", "prepared", "known")
_FIELDS_OF_ITS_OWN = ("name", "read_aloud", "local_effects", "going")


@rule("edit-hexes")
def edit_hexes(draft: Draft, action: EditHexes, dice: Dice) -> None:
    draft.name_act(f"{action.what} {action.where}")
    changes = only_fields(action.changes, *_FIELDS, *_FIELDS_OF_ITS_OWN)
    hexes = [hex_ for place in action.within(draft) if (hex_ := draft.hex(action.level, place))]
    if not hexes:
        raise Refusal("Nothing is rolled there yet. Paint some terrain, or roll it first.")
    for old in draft.progress.through(hexes):
        new = replace_or_refuse(old, **changes)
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
