"""The referee's rulings on the selected hex."""

from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.terms import Side
from referee_screen.rules.city import SIDE_WORDS, SetSide
from referee_screen.rules.travel import PutParty
from referee_screen.ui.desk import Desk
from referee_screen.ui.widgets.basics import item
from referee_screen.words import capitalised


def fill_hex_menu(menu: QMenu, desk: Desk) -> None:
    level, place = desk.selection
    put = item(
        menu, f"Put the party in {place.label}, at no cost", partial(desk.do, PutParty(level=level, place=place))
    )
    put.setEnabled(desk.selection != desk.campaign.here.key)
    hex_ = desk.campaign.hex(level, place)
    if hex_ is None:
        return
    menu.addSeparator()
    for direction in DIRECTIONS:
        now = hex_.sides[direction]
        sides = menu.addMenu(f"{capitalised(direction.words)}: {SIDE_WORDS[now]}")
        for side in Side:
            if side is not Side.UNKNOWN:
                ruling = SetSide(level=level, place=place, direction=direction, side=side)
                item(sides, capitalised(SIDE_WORDS[side]), partial(desk.do, ruling), checked=side is now)
