"""Takes from a campaign one level or one floor plan, as an export's options ask for it."""

from collections.abc import Collection
from dataclasses import replace

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted
from referee_screen.export.request import ExportRequest, FileFormat, StructureKey
from referee_screen.export.state_of_play import unplayed_floor, unplayed_scene
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.scene import MapRegion, Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Hex, Level, Region, Site, Structure
from referee_screen.players.floor_plan import players_floor
from referee_screen.players.hex_map import players_scene
from referee_screen.scenes.floor import Pictures, floor_in_play, referee_floor
from referee_screen.scenes.level import Overlay, referee_scene


def chosen_places(level: Level, places: Collection[Place]) -> frozenset[Place]:
    """The selected places that are on the level, or all of the level's if none are selected."""
    return frozenset(filter(level.holds, places) if places else level.places())


def grid_around(known: Collection[Place], depth: int) -> frozenset[Place]:
    """A block of whole columns and rows round the known hexes. It ignores the level, whose edge is secret."""
    columns, rows = zip(*((place.column, place.row) for place in known or [CENTRE]), strict=True)
    return frozenset(
        Place.from_label(f"{column}.{row}")
        for column in range(min(columns) - depth, max(columns) + depth + 1)
        for row in range(min(rows) - depth, max(rows) + depth + 1)
    )


def _with_regions_by_stone(campaign: Campaign, scene: Scene) -> Scene:
    """Takes the border and emblems off each region that its stone already tells from its neighbours."""
    hexes = {
        one.place: one for one in campaign.hexes(scene.level) if one.region is not None and one.place in scene.hexes
    }
    regions = {one.id: one for one in campaign.all(Region)}
    plain = {number for number, one in regions.items() if one.stone}
    for place, hex_ in hexes.items():
        for other in filter(None, (hexes.get(place.beyond(way)) for way in DIRECTIONS[:3])):
            if other.region != hex_.region and scene.hexes[other.place].stone is scene.hexes[place].stone:
                plain -= {hex_.region, other.region}
    cells, named = dict(scene.hexes), dict[int | None, MapRegion]()
    for place, hex_ in sorted(hexes.items()):
        if hex_.region in plain and (stone := cells[place].stone):
            named.setdefault(hex_.region, MapRegion(regions[hex_.region].name, stone, place))
            if hex_.faction is None:
                cells[place] = replace(cells[place], land=None)
    return replace(scene, hexes=cells, regions=tuple(named.values()))


def level_scene(campaign: Campaign, request: ExportRequest, number: int) -> Scene:
    if request.for_players:
        scene = players_scene(campaign, number)
    else:
        lands = Overlay.FACTIONS | Overlay.REGIONS if request.territory else Overlay.NONE
        scene = referee_scene(campaign, number, overlays=lands)
    if request.places:
        chosen = chosen_places(campaign.one(Level, number), request.places)
        scene = replace(
            scene,
            hexes={place: cell for place, cell in scene.hexes.items() if place in chosen},
            extent=scene.extent & chosen,
            party=scene.party if scene.party in chosen else None,
        )
        if not chosen:
            raise Problem(f"None of those hexes is on level {number}.")
        if request.for_players and not scene.hexes:
            raise Problem("The players know none of those hexes, so they have no map of them.")
    if request.territory and not request.for_players and request.file_format is not FileFormat.JSON:
        scene = _with_regions_by_stone(campaign, scene)
    if not request.shows_play:
        scene = unplayed_scene(scene)
    if request.empty_grid:
        scene = replace(scene, extent=grid_around(scene.hexes, request.empty_grid))
    # A tabletop has tokens of its own.
    return scene if request.party and not request.tabletop else replace(scene, party=None)


def site_at(campaign: Campaign, key: StructureKey) -> tuple[Hex, Site]:
    """A structure's hex and its site there. Raises a Problem if there is no such structure."""
    level, place, number = key
    hex_ = campaign.get(Hex, (level, place))
    if hex_ is None or (site := hex_.site(number)) is None:
        raise Problem(f"There is no structure {number} in {place.label} on level {level}.")
    return hex_, site


def floor_scene(campaign: Campaign, request: ExportRequest, key: StructureKey, pictures: Pictures) -> FloorScene:
    site_at(campaign, key)
    _, place, number = key
    if (structure := campaign.get(Structure, key)) is None:
        raise Problem(f"Structure {number} in {place.label} has no floor plan yet.")
    floors = structure.floors
    if request.floor is not None and not 1 <= request.floor <= len(floors):
        raise Problem(f"There is no floor {request.floor}. That structure has {counted(len(floors), 'floor')}.")
    shown = structure.floor(floor_in_play(campaign, structure)) if request.floor is None else floors[request.floor - 1]
    drawn = players_floor if request.for_players else referee_floor if request.shows_play else unplayed_floor
    floor = drawn(campaign, structure, pictures, shown.number)
    if request.for_players and not floor.is_anything_seen:
        unseen = "nothing of that floor" if len(floors) > 1 else "no room of that structure"
        raise Problem(f"The players have seen {unseen}, so they have no plan of it.")
    if request.is_for_a_tabletop and shown.players_picture and not request.for_players:
        floor = replace(floor, picture=pictures(shown.players_picture))  # it has no numbers printed on it
    return floor if request.party else replace(floor, tokens={})
