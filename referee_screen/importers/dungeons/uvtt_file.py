"""Checks the parts of a Universal VTT file, and moves its geometry so that the map begins in square (0, 0)."""

import base64
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import amount, counted, listed
from referee_screen.common.picture_size import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, picture_size
from referee_screen.floors.plan import FARTHEST, MAX_CORNERS, MAX_DOORS, Point

Line = tuple[Point, ...]

_KNOWN = {"format", "resolution", "line_of_sight", "objects_line_of_sight", "portals", "lights", "environment", "image"}
_CREDITS = {"software", "creator"}  # which Arkenforge and others add, and which are nothing to a referee
_FORMATS = (0.2, 0.3, 1.0)
_WIDEST = FARTHEST - 10  # which leaves room for a way in beyond the edge
_LARGEST_NUMBER = 1_000_000
_LONGEST_PATH = 4_096


@dataclass(frozen=True)
class UvttFile:
    """All that is used of a file. Its lengths are in squares."""

    corner: Point  # of the map; it is not (0, 0) if the map was cropped between two lines of the grid
    size: Point
    walls: list[Line]
    objects: list[Line]  # pillars and furniture
    doors: list[Line]
    windows: list[Line]
    picture: bytes
    warnings: list[str]


def checked(data: dict[str, Any]) -> UvttFile:
    resolution = data.get("resolution")
    if not isinstance(resolution, dict) or not (size := _point(resolution.get("map_size"))):
        raise Problem("This Universal VTT file does not give the size of its map (“map_size” in “resolution”).")
    if not all(1 <= side <= _WIDEST for side in size):
        raise Problem(f"The map is {_by(size)} squares, and each side must be from 1 to {_WIDEST}.")
    if not (origin := _point(resolution.get("map_origin", {"x": 0, "y": 0}))):
        raise Problem("The corner of this Universal VTT map (“map_origin”) is not a point with an x and a y.")
    shift = math.floor(origin[0]), math.floor(origin[1])
    warnings = list(_unused(data))
    walls, objects = (_lines(data, key, shift, warnings) for key in ("line_of_sight", "objects_line_of_sight"))
    doors, windows = _portals(data, shift, warnings)
    if doors and not walls:
        walls, objects = objects, []  # Arkenforge writes each piece of wall as an object
    picture = _picture(data.get("image"), size, warnings)
    corner = round(origin[0] - shift[0], 6), round(origin[1] - shift[1], 6)
    return UvttFile(corner, size, walls, objects, doors, windows, picture, warnings)


def _by(size: Point) -> str:
    return " by ".join(map(amount, size))


def _point(value: Any, shift: Point = (0, 0)) -> Point | None:
    if not isinstance(value, dict):
        return None
    x, y = value.get("x"), value.get("y")
    if isinstance(x, int | float) and isinstance(y, int | float) and abs(x) <= _LARGEST_NUMBER >= abs(y):
        return float(x - shift[0]), float(y - shift[1])
    return None


def _line(value: Any, shift: Point) -> Line:
    """The points of a line, or nothing if any of them is not a point."""
    points = [_point(one, shift) for one in value] if isinstance(value, list) else []
    return tuple(filter(None, points)) if all(points) and len(points) > 1 else ()


def _list(data: dict[str, Any], key: str) -> list[Any]:
    value = data.get(key)
    if not isinstance(value, list | None):
        raise Problem(f"This Universal VTT file is damaged: its “{key}” is not a list.")
    return value or []


def _lines(data: dict[str, Any], key: str, shift: Point, warnings: list[str]) -> list[Line]:
    given = _list(data, key)
    if sum(len(one) if isinstance(one, list) else 1 for one in given) > MAX_CORNERS:
        raise Problem(f"The walls of this map have over {MAX_CORNERS:,} corners, which is the most that a plan holds.")
    lines = [line for one in given if (line := _line(one, shift))]
    if bad := len(given) - len(lines):
        warnings.append(f"Left out, as not being a line of points: {counted(bad, 'entry', 'entries')} of “{key}”.")
    return lines


def _portals(data: dict[str, Any], shift: Point, warnings: list[str]) -> tuple[list[Line], list[Line]]:
    """The doors and the windows, each from jamb to jamb."""
    given = _list(data, "portals")
    if len(given) > MAX_DOORS:
        raise Problem(f"This map has {len(given):,} doors and windows, and a plan holds at most {MAX_DOORS:,}.")
    doors: list[Line] = []
    windows: list[Line] = []
    for portal in given:
        ends = _line(portal.get("bounds"), shift) if isinstance(portal, dict) else ()
        if len(ends) == 2 and math.dist(*ends) > 0.01:
            (windows if portal.get("closed") is False else doors).append(ends)
    if bad := len(given) - len(doors) - len(windows):
        warnings.append(f"Left out, for want of two ends (“bounds”): {counted(bad, 'door')}.")
    return doors, windows


def _picture(value: Any, size: Point, warnings: list[str]) -> bytes:
    if value is None or value == "":
        warnings.append("The file has no picture, so the map is drawn from its walls.")
        return b""
    if not isinstance(value, str):
        raise Problem("This Universal VTT file is damaged: its “image” is not a picture.")
    if len(value) * 3 // 4 > MAX_PICTURE_BYTES:
        raise Problem(f"The map’s picture is over {MAX_PICTURE_BYTES // 1024**2} MB. Export a smaller one.")
    data = b""
    with suppress(ValueError):
        data = base64.b64decode(re.sub(r"^data:[\w/]*;base64,", "", value) + "==")  # some writers leave off the padding
    pixels = picture_size(data)
    if pixels is None and len(value) <= _LONGEST_PATH and re.search(r"[.:\\]|^[/~]", value):
        warnings.append(
            "The file names its picture and does not hold it. A path in a file is never opened, so the map is drawn "
            "from its walls. You can add the picture yourself."
        )
        return b""
    if pixels is None:
        raise Problem("The map’s picture is damaged, or is not a PNG, JPEG or WebP.")
    if pixels[0] * pixels[1] > MAX_PICTURE_PIXELS:
        raise Problem(
            f"The map’s picture is {_by(pixels)} pixels, and the most is {MAX_PICTURE_PIXELS // 10**6} megapixels. "
            "Export it with fewer pixels to a square."
        )
    if abs(size[0] * pixels[1] / pixels[0] - size[1]) > 0.25:
        warnings.append(
            f"The picture, of {_by(pixels)} pixels, is not the shape of the map, of {_by(size)} squares. "
            "It is fitted to the map’s width."
        )
    return data


def _unused(data: dict[str, Any]) -> Iterator[str]:
    if "format" in data and data["format"] not in _FORMATS:
        yield "The file’s “format” is not one that is known. It is read as 0.3."
    if lights := data.get("lights"):
        count = counted(len(lights), "light") if isinstance(lights, list) else "its lights"
        yield f"Not used: {count}. The party sees by its own."
    environment = data.get("environment")
    if isinstance(environment, dict) and environment.get("ambient_light", "ffffffff") != "ffffffff":
        yield "Not used: the colour of the map’s ambient light."
    if unknown := [f"“{str(key)[:40]}”" for key in data if key not in _KNOWN | _CREDITS]:
        yield f"Not understood: {listed(unknown, 10)}."
