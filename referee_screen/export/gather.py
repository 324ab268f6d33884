"""Takes from a campaign the data that an export may hold. Drawing and writing see only that, so no secret leaks."""

from dataclasses import dataclass

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import listed
from referee_screen.common.progress import Progress
from referee_screen.export.book_words.one_page import players_page, referees_page
from referee_screen.export.gather_maps import chosen_places, floor_scene, level_scene
from referee_screen.export.referees_key import referees_gazetteer
from referee_screen.export.request import ExportRequest
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Level
from referee_screen.players.book import Gazetteer, OnePage
from referee_screen.players.gazetteer import players_gazetteer
from referee_screen.players.hex_map import known_levels
from referee_screen.scenes.floor import Pictures


@dataclass(frozen=True)
class ExportContent:
    """The maps, floor plan or gazetteer to export, as plain data."""

    campaign: str  # its name
    scenes: tuple[Scene, ...] = ()
    # For a virtual tabletop, every place that each scene's picture must cover.
    covers: tuple[frozenset[Place], ...] = ()
    floor: FloorScene | None = None
    where: str = ""  # the floor plan's level and hex
    gazetteer: Gazetteer | None = None
    one_page: OnePage | None = None


def gather(
    campaign: Campaign, request: ExportRequest, pictures: Pictures, progress: Progress | None = None
) -> ExportContent:
    request.check()
    name = campaign.setup.name
    if request.structure is not None and request.gazetteer:
        make = players_page if request.for_players else referees_page
        return ExportContent(name, one_page=make(campaign, request, request.structure, pictures))
    if request.structure is not None:
        number, place, _ = request.structure
        floor = floor_scene(campaign, request, request.structure, pictures)
        level = campaign.one(Level, number)
        title = level_title(number, level.players_title if request.for_players else level.name)
        return ExportContent(name, floor=floor, where=f"{title}, {place.label}")
    numbers = _levels(campaign, request)
    scenes = tuple(level_scene(campaign, request, number) for number in numbers)
    if request.gazetteer:
        if request.for_players:
            return ExportContent(name, gazetteer=players_gazetteer(campaign, scenes, pictures))
        return ExportContent(name, gazetteer=referees_gazetteer(campaign, scenes, pictures, request, progress))
    covers = tuple(chosen_places(campaign.one(Level, number), request.places) for number in numbers if request.tabletop)
    return ExportContent(name, scenes, covers)


def level_title(number: int, name: str) -> str:
    usual = f"Level {number}"
    return name if name.casefold() == usual.casefold() else f"{usual}: {name}"


def _levels(campaign: Campaign, request: ExportRequest) -> list[int]:
    made, level = [one.number for one in campaign.levels], request.level
    shown = known_levels(campaign) if request.for_players else made
    if level is not None and level not in made:
        raise Problem(f"There is no level {level}. The campaign has level {listed(map(str, made))}.")
    if level is not None and level not in shown:
        raise Problem(f"The players have not been to level {level}, so they have no map of it.")
    return shown if level is None else [level]
