"""Reads a Universal VTT map (.dd2vtt, .uvtt or .df2vtt): a picture, and the lines of its walls and doors."""

import hashlib
from typing import Any

from referee_screen.common.errors import Problem
from referee_screen.importers.dungeons.found import FoundDungeon
from referee_screen.importers.dungeons.uvtt_file import checked
from referee_screen.model.world import Floor, Room


def recognises(data: Any) -> bool:
    """True if parsed JSON is meant as such a map, even a damaged one."""
    if not isinstance(data, dict):
        return False
    resolution = data.get("resolution")
    has_grid = isinstance(resolution, dict) and ("map_size" in resolution or "pixels_per_grid" in resolution)
    return has_grid or "line_of_sight" in data or ("portals" in data and "resolution" in data)


def read(data: Any) -> FoundDungeon:
    if not recognises(data):
        raise Problem("This is not a Universal VTT map: it has no “resolution” and no “line_of_sight”.")
    file = checked(data)
    from referee_screen.importers.dungeons.walls.planning import plan_from_walls  # shapely is slow to import

    plan, ground, warnings = plan_from_walls(file)
    digest = hashlib.sha256(file.picture).hexdigest() if file.picture else ""
    return FoundDungeon(
        form="a Universal VTT map",
        name="",
        plan=plan,
        rooms=tuple(Room(number=one.number, name="Grounds" if one.number in ground else "") for one in plan.chambers),
        floor=Floor(picture=digest, corner=file.corner, squares=file.size[0]) if digest else Floor(),
        pictures={digest: file.picture} if digest else {},
        warnings=(*file.warnings, *warnings),
    )
