"""`referee-screen export`."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from referee_screen.errors import Problem
from referee_screen.hexes.map_data import map_data
from referee_screen.hexes.scene import Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.scenes import referee_scene
from referee_screen.players.projection import known_levels, players_scene
from referee_screen.storage.store import Store
from referee_screen.storage.writing import check_target, whole_file
from referee_screen.words import listed


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", metavar="CAMPAIGN", type=Path, help="a .delve file")
    add("out", metavar="OUT", type=Path, help="a name ending in .png or .json")
    add("--level", type=int, metavar="N", help="default: the party's level, or every level for .json")
    add("--view", choices=("referee", "player"), default="referee")
    add("--hex-size", type=int, metavar="PX", help="across the flats (default 200, less for a large level)")
    add("--style", choices=("parchment", "dark", "ink"), default="parchment")
    add("--force", action="store_true", help="replace the file if it exists")


def run(options: Namespace) -> None:
    out, form = options.out, options.out.suffix.lower()
    if form not in (".png", ".json"):
        raise Problem(f"The format is taken from the name, and {out.name} does not end in .png or .json.")
    with closing(Store.open(options.campaign, to_write=False)) as store:
        campaign = store.load()
    check_target(out, replace=options.force)
    if out.exists() and out.samefile(options.campaign):
        raise Problem(f"{out} is the campaign itself.")
    level = campaign.party.level if options.level is None and form == ".png" else options.level
    scenes = _scenes(campaign, level, for_players=options.view == "player")
    if form == ".png":
        _export_png(scenes[0], options)
    else:
        with whole_file(out, replace=options.force) as scratch:
            scratch.write_text(json.dumps(map_data(scenes)) + "\n", "utf-8")


def _scenes(campaign: Campaign, level: int | None, *, for_players: bool) -> list[Scene]:
    made = [one.number for one in campaign.levels]
    shown = known_levels(campaign) if for_players else made
    if level is not None and level not in made:
        raise Problem(f"There is no level {level}. The campaign has level {listed(map(str, made))}.")
    if level is not None and level not in shown:
        raise Problem(f"The players have not been to level {level}, so they have no map of it.")
    scene_of = players_scene if for_players else referee_scene
    return [scene_of(campaign, number) for number in (shown if level is None else [level])]


def _export_png(scene: Scene, options: Namespace) -> None:
    try:
        from PySide6.QtGui import QGuiApplication
    except ImportError as error:
        raise Problem(f"Drawing needs a system library that is missing: {error}.") from None
    from referee_screen.drawing.export import export_png, usual_hex_size
    from referee_screen.drawing.style import STYLES

    if QGuiApplication.instance() is None:
        QGuiApplication(["referee-screen", "-platform", "offscreen"])  # text cannot be drawn without one
    hex_px = usual_hex_size(scene) if options.hex_size is None else options.hex_size
    export_png(scene, options.out, STYLES[options.style], hex_px, replace=options.force)
