"""The entry point for reading a dungeon: tells which form a file or a paste is in, and puts several together."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import listed
from referee_screen.common.picture_size import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, picture_size
from referee_screen.floors.plan import FloorPlan
from referee_screen.importers.dungeons import donjon, uvtt, watabou
from referee_screen.importers.dungeons.found import FoundDungeon
from referee_screen.importers.dungeons.keys.read import read_key
from referee_screen.importers.parsing import source as sources
from referee_screen.importers.parsing.source import Source, json_of, looks_like_json, quoted
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Floor
from referee_screen.model.world.imported import FileRole
from referee_screen.rules.dungeons.destinations import is_for_players
from referee_screen.rules.dungeons.dungeon_file import DungeonFile

FORMS = "Watabou’s or donjon’s JSON, Universal VTT, a key in Markdown or plain text, or a PNG, JPEG or WebP picture"

_UVTT = (".dd2vtt", ".uvtt", ".df2vtt")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_KEY_OF_A_MAP = re.compile(r'"(?:rects|cell_bit|line_of_sight|pixels_per_grid)"\s*:')
_AS_A_PICTURE = "Save it as a PNG, JPEG or WebP"
_OTHER_MAPS = {
    ".dungeondraft_map": "is Dungeondraft’s own file. Export it from there as Universal VTT",
    ".ds": "is Dungeon Scrawl’s own file. Export it from there as a picture or as Universal VTT",
    ".dam": "is Dungeon Alchemist’s own file. Export it from there as Universal VTT",
    ".rpmap": "is a MapTool map. Export it from there as a picture",
    **dict.fromkeys((".tmx", ".tmj"), "is a Tiled map. Export it from there as a picture"),
    ".svg": f"is an SVG drawing. Use the JSON, if its generator gives one. Otherwise: {_AS_A_PICTURE.lower()}",
    **{f".{one}": f"is a picture in another form ({one.upper()}). {_AS_A_PICTURE}" for one in ("gif", "bmp", "tif")},
    **{f".{one}": f"is a picture in another form ({one.upper()}). {_AS_A_PICTURE}" for one in ("tiff", "avif", "heic")},
}
_OTHER_JSON = (
    ({"walls", "grid"}, "a Foundry scene"),
    ({"layers", "tilewidth"}, "a Tiled map"),
    ({"type", "features"}, "a map of a city or a village"),
    ({"floors", "exit"}, "one of Watabou’s dwellings"),
)


def load(path: Path, encoding: str = "") -> Source:
    """Loads any file for import. Unlike `from_file`, it takes pictures, and maps that hold one, of up to 100 MB."""
    name, suffix = sources.clean(path.stem), path.suffix.lower()
    if suffix in _OTHER_MAPS:
        raise Problem(f"{path.name} {_OTHER_MAPS[suffix]}.")
    data = sources.bytes_of(path, MAX_PICTURE_BYTES)
    if data.startswith(b"%PDF-"):
        raise Problem(f"{path.name} is a PDF. Copy the words out of it and paste them, or save its map as a picture.")
    is_a_large_map = len(data) > sources.MAX_BYTES and any(key in data for key in (b'"pixels_per_grid"', b'"portals"'))
    if not (data and (suffix in (*_UVTT, *_PICTURES) or _PICTURE_START.match(data) or is_a_large_map)):
        return sources.from_bytes(data, path.name, encoding)
    if len(data) > MAX_PICTURE_BYTES:
        raise Problem(f"{path.name} is larger than {MAX_PICTURE_BYTES // 1024**2} MB, which is the most for a map.")
    return Source(name, suffix, map_data=data)


def is_a_map(source: Source) -> bool:
    """True for a picture, or for what is meant as one of the maps that can be read, even a damaged one."""
    is_json = source.text.lstrip()[:1] == "{"
    return bool(source.map_data or source.suffix in _UVTT or (is_json and _KEY_OF_A_MAP.search(source.text)))


def read_dungeon(source: Source, campaign: Campaign | None = None) -> FoundDungeon:
    """The dungeon in a file or a paste, or a Problem. The campaign gives a key its coins and its creatures."""
    if _PICTURE_START.match(source.map_data) or (source.map_data and source.suffix in _PICTURES):
        found = _picture(source)
    elif is_a_map(source) or looks_like_json(source):
        found = _map(source)
    elif source.workbook:
        raise Problem(f"{source.display_name} is an Office file or a zip. Copy the key out of it, and paste that.")
    else:
        found = read_key(source, campaign)
    return replace(found, file_name=source.display_name if source.name else "")


def _picture(source: Source) -> FoundDungeon:
    size = picture_size(source.map_data)
    if size is None:
        raise Problem(f"{source.display_name} is damaged, or is not a PNG, JPEG or WebP picture.")
    if size[0] * size[1] > MAX_PICTURE_PIXELS:
        most = f"the most is {MAX_PICTURE_PIXELS // 10**6} megapixels"
        raise Problem(f"{source.display_name} is {size[0]:,} by {size[1]:,} pixels, and {most}. Save a smaller copy.")
    digest = hashlib.sha256(source.map_data).hexdigest()
    return FoundDungeon(
        "a picture", "", FloorPlan((), ()), (), floor=Floor(picture=digest), pictures={digest: source.map_data}
    )


def _map(source: Source) -> FoundDungeon:
    data = _json(source)
    for reader in (uvtt, donjon, watabou):
        if reader.recognises(data):
            try:
                found: FoundDungeon = reader.read(data)
            except Problem as problem:
                raise Problem(f"{source.display_name}: {problem}") from None
            return found
    keys = [key for key in data if isinstance(key, str)] if isinstance(data, dict) else []
    what = next((name for marks, name in _OTHER_JSON if marks.issubset(keys)), "")
    what = what or (f"JSON with {listed(map(quoted, keys), 4)}" if keys else "JSON")
    raise Problem(f"{source.display_name} is {what}, which is not a dungeon that can be read. Those are {FORMS}.")


def _json(source: Source) -> Any:
    try:
        return json.loads(source.map_data or source.text)
    except (ValueError, RecursionError) as error:
        if not source.map_data:
            return json_of(source)  # which forgives more, and says what is wrong
        why = f"{error.msg.lower()}, on line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Problem(
            f"{source.display_name} is not valid JSON: {why or 'it is not text, or is nested too deeply'}."
        ) from None


def as_one_dungeon(found: Sequence[FoundDungeon]) -> tuple[DungeonFile, ...]:
    """The files as the import rule takes them, each in its role, or a Problem if they are not plainly one dungeon."""
    files = [_as_file(one) for one in found]
    pictured = [one for one in files if one.picture.picture]
    bare = [one for one in pictured if one.role is FileRole.PICTURE]
    if len(pictured) == 2 and bare:
        for_players = bare if len(bare) == 1 else _for_players(bare)
        if len(for_players) != 1:
            raise Problem(
                "Which picture is for the players? Put “player” in its name, or import one and then the other."
            )
        files = [one.replace(role=FileRole.PLAYERS_PICTURE) if one is for_players[0] else one for one in files]
    for role in FileRole:
        if len(same := [one.file_name for one in files if one.role is role]) > 1:
            raise Problem(
                f"{listed(same, 4)} are each a {role}. Import one at a time: a later one can be another floor."
            )
    return tuple(sorted(files, key=lambda one: [*FileRole].index(one.role)))


def _for_players(pictures: Sequence[DungeonFile]) -> list[DungeonFile]:
    """The pictures whose names say that they are the players', or else those not named as the referee's."""
    referees = re.compile(r"(?<![a-z])(?:[dg]m|referee|keyed|numbered|labell?ed)(?![a-z])", re.IGNORECASE)
    said = [one for one in pictures if is_for_players(one.file_name)]
    return said or [one for one in pictures if not referees.search(one.file_name)]


def _as_file(found: FoundDungeon) -> DungeonFile:
    return DungeonFile(
        role=FileRole.KEY if found.is_only_a_key else FileRole.PLAN if found.rooms else FileRole.PICTURE,
        file_name=found.file_name,
        title=found.name,
        plan=found.plan,
        rooms=found.rooms,
        door_details=found.door_details,
        story=found.story,
        read_aloud=found.read_aloud,
        picture=found.floor,
        wandering=found.wandering,
        creatures=found.creatures,
    )
