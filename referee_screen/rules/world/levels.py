"""Making, resizing, editing and deleting levels; the shifting city; and finding unreachable hexes."""

from collections.abc import Iterator

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.activity import ActivityKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.record import FrozenMap
from referee_screen.model.ruleset import Procedure
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.things.item import Item
from referee_screen.model.world import MAX_LEVELS, City, Climate, Extent, Hex, Level
from referee_screen.rules.core.action import Action, only_fields, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables.table_rolls import table_named
from referee_screen.rules.time import activities
from referee_screen.rules.world import hex_generation, losses
from referee_screen.rules.world.own_work import OwnWork, with_typed_changes
from referee_screen.rules.world.sides import set_side

OPENS_ONE_IN = 3  # of the walls at an old edge


def climates(campaign: Campaign) -> list[str]:
    return [kind.name for kind in campaign.rules.complications.kinds if kind.procedure is Procedure.EXPOSURE]


def check_climate_and_tables(campaign: Campaign, climate: Climate | None, *tables: str) -> None:
    """Refuses if the climate, or a table that a level, a land or a hex names, is not in the campaign."""
    for table in filter(None, tables):
        table_named(campaign, table)
    if climate and climate.name not in climates(campaign):
        raise Refusal(f"These rules have no cold, heat or the like called {climate.name}.")


class NewLevel(Action):
    """Makes a level with the first number that is free."""

    extent: Extent
    name: str = ""


@rule("new-level")
def new_level(draft: Draft, action: NewLevel, dice: Dice) -> None:
    number = next(number for number in range(1, MAX_LEVELS + 2) if draft.get(Level, number) is None)
    draft.name_act(f"make level {number}")
    level = hex_generation.make_level(draft, dice, number, action.extent)
    if action.name.strip():
        draft.put(with_typed_changes(level, {"name": action.name}))


class EditLevel(Action):
    level: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-level")
def edit_level(draft: Draft, action: EditLevel, dice: Dice) -> None:
    old = draft.one(Level, action.level)
    draft.name_act(f"change {old.name}")
    changes = only_fields(action.changes, "name", "name_shown", "encounters", "local_effects", "climate")
    level = draft.put(with_typed_changes(old, changes))
    check_climate_and_tables(
        draft, level.climate if level.climate != old.climate else None, level.encounters, level.local_effects
    )


class ResizeLevel(Action):
    level: int
    extent: Extent
    open_ways: bool = True  # through the old edge, or the new ground would all be sealed


@rule("resize-level")
def resize_level(draft: Draft, action: ResizeLevel, dice: Dice) -> None:
    old, hexes = draft.one(Level, action.level), sorted(draft.hexes(action.level), key=lambda one: one.place)
    draft.name_act(f"resize {old.name}")
    for hex_ in hexes:
        leads_to = (hex_.place.beyond(side) for side in DIRECTIONS if hex_.sides[side] is not Side.WALL)
        if lost := next((place for place in (hex_.place, *leads_to) if not action.extent.holds(place)), None):
            raise Refusal(f"That would cut off {lost.label}, which is rolled or has a way into it. Erase it first.")
    outside = (place for place in old.places() if not action.extent.holds(place))
    losses.declare(draft, action, losses.of_noted_places(draft, old.number, outside))
    level = draft.edit(old, extent=action.extent)
    hex_generation.drop_dead_stairs(draft, level)
    edges = [
        (hex_, side)
        for hex_ in hexes
        for side in DIRECTIONS
        if action.open_ways and hex_.terrain is not Terrain.ROCK and not hex_.locked
        if level.holds(hex_.place.beyond(side)) and not old.holds(hex_.place.beyond(side))
    ]
    opened = [
        (hex_, side)
        for hex_, side in edges
        if dice.unattended().at(*hex_.key, f"edge {side}").one_in("edge-opens", "Opens", OPENS_ONE_IN)
    ]
    for hex_, side in opened or edges[:1]:
        set_side(draft, hex_, side, Side.OPEN)


class DeleteLevel(Action):
    """Deletes a level and its hexes. Its notes stay, as strays."""

    level: int


@rule("delete-level")
def delete_level(draft: Draft, action: DeleteLevel, dice: Dice) -> None:
    level = draft.one(Level, action.level)
    draft.name_act(f"delete {level.name}")
    if draft.party.level == level.number:
        raise Refusal(f"The party is on {level.name}. Move it to another level first.")
    hexes = draft.hexes(level.number)
    lost = losses.of_hexes(OwnWork(draft), draft.progress.through(hexes))
    if painted := sum(hex_.drawn for hex_ in hexes):
        lost.append(losses.Loss(f"{counted(painted, 'hex', 'hexes')} that you drew"))
    losses.declare(draft, action, lost + losses.of_noted_places(draft, level.number, level.places()))
    if any(activity.level == level.number for activity in draft.agenda.activities):
        activities.make_way_for(draft, ActivityKind.JOURNEY)
    for hex_ in hexes:
        hex_generation.unroll(draft, hex_)
    for hex_ in list(draft.keyed(Hex).values()):
        if level.number in hex_.stairs:
            draft.edit(hex_, stairs=[other for other in hex_.stairs if other != level.number])
    draft.remove(level)
    draft.log_bookkeeping(Topic.MAP, f"{level.name} is deleted")


def shift_the_city(draft: Draft) -> None:
    """Takes every hex off the map, but boreholes and those that are locked or hold own work, a cache or a lead."""
    work = OwnWork(draft)
    places = [*(item.place for item in draft.all(Item)), *(one.target for one in draft.indexed(Lead, LeadState.HEARD))]
    with_things = {place.hex_key for place in places if place and place.is_on_the_map}
    for hex_ in list(draft.keyed(Hex).values()):
        stays = hex_.locked or hex_.drawn or hex_.place == CENTRE or hex_.key in with_things
        if not (stays or any(loss.is_own for loss in losses.of_hexes(work, [hex_]))):
            hex_generation.unroll(draft, draft.one(Hex, hex_.key))
    draft.edit(draft.one(City), shifts=draft.one(City).shifts + 1)
    draft.log_public(Topic.MAP, "The city has shifted", "The old map is no more use.")


def cut_off(campaign: Campaign, level: int) -> list[Place]:
    """The hexes that no way could ever lead to, counting secret doors, blockages, stairs and ground not yet rolled."""
    found: list[Place] = []
    for _ in find_cut_off(campaign, level, found):
        pass
    return found


def find_cut_off(campaign: Campaign, level: int, found: list[Place]) -> Iterator[None]:
    """Adds the hexes that are `cut_off` to `found`. It pauses after each hex, for a caller who cannot wait."""
    size, hexes, reached = campaign.one(Level, level).extent.size, dict[tuple[int, int], Hex](), []
    for rolled in campaign.rolled_places(level):
        if hex_ := campaign.hex(level, rolled):
            hexes[rolled] = hex_
            if rolled == CENTRE or hex_.stairs:
                reached.append(hex_)
        yield
    wall, shut, rock = Side.WALL, (Side.WALL, Side.ONE_WAY_IN), Terrain.ROCK
    if len(hexes) < size:
        for hex_ in hexes.values():
            ways = zip(hex_.sides, hex_generation.around(hex_.place), strict=True)
            if any(side is not wall and one not in hexes for side, one in ways):
                reached.append(hex_)
            yield
    for hex_ in reached:
        hexes.pop(hex_.place, None)
    for hex_ in reached:
        for side, place in zip(hex_.sides, hex_generation.around(hex_.place), strict=True):
            if place in hexes and side not in shut:
                reached.append(hexes.pop(place))
        yield
    found += [hex_.place for hex_ in hexes.values() if hex_.terrain is not rock]
