"""Importing a dungeon into an open campaign."""

from collections.abc import Mapping

from referee_screen.engine.engine import Engine
from referee_screen.model.world import Hex
from referee_screen.rules.dungeons.importing import ImportDungeon


def import_dungeon(engine: Engine, action: ImportDungeon, pictures: Mapping[str, bytes]) -> int:
    """Does the import as one act, and returns the structure's number. A refusal stores no picture."""
    engine.do(action, "Importing the dungeon…", pictures=pictures.values())
    return action.site or engine.campaign.one(Hex, (action.level, action.place)).sites[-1].number
