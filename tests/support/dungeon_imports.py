"""Importing dungeons as the command line does, from what a file would hold."""

import json

from referee_screen.engine.dungeons import import_dungeon
from referee_screen.importers.dungeons.read import as_one_dungeon, read_dungeon
from referee_screen.importers.parsing.source import Source, from_bytes
from referee_screen.model.world import Structure
from referee_screen.rules.dungeons.destinations import destinations
from referee_screen.rules.dungeons.drop_target import DropTarget
from referee_screen.rules.dungeons.importing import preview_import
from tests.support.generated_dungeons import cistern, salt_works

KEY = """\
## 1. Porch
> Water drips from the lintel.

Three ghouls wait here. Treasure: 40 sp.

The floor is slick.

## 2-3. Twin cells
> Two bare cells.

A chest holds 200 sp.

## 7. Bell loft
A cracked bell hangs over the stair.
"""


def found_in(content, name, campaign=None):
    """`content` is a picture's bytes, JSON data or text."""
    if isinstance(content, bytes):
        return read_dungeon(Source(name.removesuffix(".png"), ".png", map_data=content))
    text = content if isinstance(content, str) else json.dumps(content)
    return read_dungeon(from_bytes(text.encode(), name), campaign)


def offers(game, content, name="d.txt", place=None, site=None):
    target = DropTarget(1, place or game.campaign.party.place, site, is_chosen=place is not None)
    return destinations(game.campaign, as_one_dungeon([found_in(content, name, game.campaign)]), target)


def bring(game, content, name="d.txt", /, how=None, place=None, site=None, **options):
    """Imports where it is likeliest to go, or as `how` says. Returns the structure and the warnings of its fitting."""
    found = found_in(content, name, game.campaign)
    where = next(one for one in offers(game, content, name, place, site) if how in (None, one.joining))
    action = where.action(as_one_dungeon([found]), **options)
    preview = preview_import(game.campaign, action)
    number = import_dungeon(game.engine, action, found.pictures)
    structure = game.campaign.one(Structure, (where.level, where.place, number))
    assert (structure.plan, structure.rooms) == (preview.structure.plan, preview.structure.rooms)
    return structure, preview.warnings


def dungeon_imports(pick):
    """For random play."""
    files = as_one_dungeon([found_in(pick.of([cistern(), salt_works(), KEY]), "d.txt")])
    place = pick.here.place if pick.coin() else pick.place()
    return [pick.of(destinations(pick.campaign, files, DropTarget(pick.here.level, place))).action(files)]
