"""The commands that need no display."""

import json
import secrets
from argparse import Namespace
from contextlib import closing

from referee_screen.dice import rolling
from referee_screen.engine.new import new_records
from referee_screen.errors import Problem
from referee_screen.hexes.map_data import map_data
from referee_screen.hexes.scene import Scene
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.city import Hex
from referee_screen.model.scenes import referee_scene
from referee_screen.players.projection import known_levels, players_scene
from referee_screen.storage import check as checking
from referee_screen.storage import dump as dumping
from referee_screen.storage.store import Store, create_file
from referee_screen.storage.writing import check_target, whole_file
from referee_screen.words import counted, listed


def new(options: Namespace) -> None:
    check_target(options.campaign, replace=options.force)
    records = new_records(
        options.campaign.stem[:120] if options.name is None else options.name,
        options.character,
        seed=options.seed,
        radius=options.radius,
        levels=options.levels,
        roll_ahead=options.roll_ahead,
    )
    create_file(options.campaign, records, replace=options.force)


def export(options: Namespace) -> None:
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


def check(options: Namespace) -> None:
    with closing(Store.open(options.campaign, to_write=False)) as store:
        campaign = checking.check(store)
    parts = (
        counted(len(campaign.levels), "level"),
        counted(len(campaign.keyed(Hex)), "hex", "hexes"),
        counted(campaign.one(Counters).last_entry, "journal entry", "journal entries"),
    )
    print(f"{options.campaign.name} is sound: {listed(parts)}.")


def dump(options: Namespace) -> None:
    with closing(Store.open(options.campaign, to_write=False)) as store:
        # Plain ASCII survives any console's encoding.
        print(json.dumps(dumping.dump(store), indent=1))


def restore(options: Namespace) -> None:
    check_target(options.campaign, replace=options.force)
    create_file(options.campaign, dumping.read_dump(options.json), replace=options.force)


def roll(options: Namespace) -> None:
    notation = " ".join(options.dice)
    total, faces = rolling.roll(
        notation, rolling.seeded(secrets.token_hex() if options.seed is None else str(options.seed))
    )
    print(json.dumps({"dice": notation, "total": total, "faces": faces}) if options.json else total)
