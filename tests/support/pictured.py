"""Structures that have pictures, as an import leaves them, with the party at the door."""

import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from referee_screen.floors.editing import EMPTY
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.change import Change
from referee_screen.model.world import Room, Structure
from referee_screen.rules.structures.structure_edits import AddSite, MakeStructure


def png(pixels):
    """A picture of an array of rows of red, green and blue."""
    high, wide, _ = pixels.shape
    data, buffer = np.ascontiguousarray(pixels, np.uint8).tobytes(), QBuffer()
    QImage(data, wide, high, 3 * wide, QImage.Format.Format_RGB888).save(buffer, "PNG", 90)
    return buffer.data().data()


def plain_picture(wide, high, colour=(0, 200, 0)):
    return png(np.full((high, wide, 3), colour))


def with_dungeon(game, plan=EMPTY, floors=(), pictures=(), rooms=None, **fields):
    """Gives the party's hex a structure with this plan and these floors, and returns its site's number."""
    game.die_off().do(AddSite(level=1, place=CENTRE, kind="vault"))
    site = game.campaign.here.sites[-1].number
    game.do(MakeStructure(level=1, place=CENTRE, site=site, blank=True))
    blank = game.campaign.one(Structure, (1, CENTRE, site))
    rooms = rooms or [Room(number=one.number, name=f"Vault {chr(64 + one.number)}") for one in plan.chambers]
    structure = blank.replace(plan=plan, rooms=rooms, doors_rolled=True, **fields)
    for floor in floors:
        structure = structure.with_floor(floor)
    game.engine.store.write([Change(blank, structure)])
    game.campaign.apply([Change(blank, structure)])
    for picture in pictures:
        game.engine.add_picture(picture)
    return site
