"""Turns a level into the scene that the map is drawn from."""

from collections.abc import Callable, Mapping, Sequence

from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.model.campaign import Campaign, Change
from referee_screen.model.city import Hex, Level


def map_hexes(
    campaign: Campaign,
    level: int,
    seen_as: Callable[[Hex], MapHex | None],
    last: Scene | None,
    changes: Sequence[Change],
) -> Mapping[Place, MapHex]:
    """Given the last scene and what has changed since, a move costs the same on a map of any size."""
    if last is None or last.level != level:
        return {hex_.place: seen for hex_ in campaign.hexes(level) if (seen := seen_as(hex_))}
    changed = (change.record for change in changes)
    places = [hex_.place for hex_ in changed if isinstance(hex_, Hex) and hex_.level == level]
    if not places:
        return last.hexes
    hexes = dict(last.hexes)
    for place in places:
        if (hex_ := campaign.hex(level, place)) and (seen := seen_as(hex_)):
            hexes[place] = seen
        else:
            hexes.pop(place, None)
    return hexes


def referee_scene(campaign: Campaign, number: int, last: Scene | None = None, changes: Sequence[Change] = ()) -> Scene:
    level, party = campaign.one(Level, number), campaign.party
    if any(isinstance(change.record, Level) for change in changes):
        last = None
    return Scene(
        level=number,
        title=level.name,
        hexes=map_hexes(campaign, number, _as_it_is, last, changes),
        party=party.place if party.level == number else None,
        extent=last.extent if last and last.level == number else frozenset(level.places()),
    )


def _as_it_is(hex_: Hex) -> MapHex:
    return MapHex(
        place=hex_.place,
        terrain=hex_.terrain,
        sides=hex_.sides,
        known=hex_.known,
        going=hex_.going,
        name=hex_.name,
        art=hex_.art,
        stairs_up=hex_.level - 1 in hex_.stairs,
        stairs_down=hex_.level + 1 in hex_.stairs,
    )
