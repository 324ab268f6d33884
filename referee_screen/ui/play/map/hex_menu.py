"""The selected hex's context menu: travel, searching, scouting, and the referee's rulings."""

from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.common.formatting import amount, capitalised
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.reference import to_hex
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.indoors import rooms, tasks
from referee_screen.rules.travel import pathfinding, scouts
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.world import sites
from referee_screen.rules.world.sides import SIDE_WORDS, ClearBlockage, SetSide
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets.basics import item, shortened


def fill_hex_menu(menu: QMenu, controller: CampaignController) -> None:
    campaign, (level, place) = controller.campaign, controller.selection
    hex_, is_here = campaign.hex(level, place), controller.selection == campaign.here.key
    if route := controller.route:
        item(
            menu,
            f"Travel here: {route.words(campaign)}",
            partial(controller.do, pathfinding.TravelTo(level=level, place=place)),
        )
    _add_scouts(menu, controller, hex_)
    if hex_ and is_here:
        walls = menu.addMenu("Search a side")
        for side in DIRECTIONS:
            if not hex_.sides[side].is_opening or side in hex_.unmapped:
                item(
                    walls, capitalised(side.words), partial(controller.do, tasks.WorkOnTask(task=tasks.search_of(side)))
                )
        walls.setEnabled(not walls.isEmpty())
        structures = menu.addMenu("Enter a structure")
        for site in hex_.sites:
            item(
                structures, sites.site_title(campaign, site), partial(controller.do, rooms.EnterSite(site=site.number))
            )
        structures.setEnabled(bool(hex_.sites))
    else:
        item(
            menu,
            f"Put the party in {place.label}, at no cost",
            partial(controller.do, PutParty(level=level, place=place)),
        )
    item(menu, "Point at it for the players", controller.pointer_requested.emit)
    item(menu, "Edit it in Prep", lambda: controller.edit(to_hex(level, place)))
    item(menu, "Import a dungeon here…", controller.dungeon_requested.emit)
    if hex_:
        menu.addSeparator()
        _add_rulings(menu, controller, hex_)


def _add_scouts(menu: QMenu, controller: CampaignController, hex_: Hex | None) -> None:
    campaign, here, (level, place) = controller.campaign, controller.campaign.here, controller.selection
    side = next((side for side in here.exits if here.place.beyond(side) == place), None)
    if level != here.level or (side is None and place != here.place) or (hex_ and hex_.known is Known.EXPLORED):
        return
    who = menu.addMenu("Send a scout" if scouts.scouts(campaign) else "Send a scout: nobody has points to spare")
    for one in scouts.scouts(campaign):
        words = f"{shortened(one.name, 30)}: {amount(scouts.spare_points(campaign, one))} points to spare"
        item(who, words, partial(controller.do, scouts.Scout(who=one.id, direction=side)))
    who.setEnabled(not who.isEmpty())


def _add_rulings(menu: QMenu, controller: CampaignController, hex_: Hex) -> None:
    are_hired = controller.campaign.rules.factions.in_use  # for a price, from the blockage's own menu
    for direction in DIRECTIONS:
        now = hex_.sides[direction]
        sides = menu.addMenu(f"{capitalised(direction.words)}: {SIDE_WORDS[now]}")
        for faction in controller.campaign.all(Faction) if now is Side.BLOCKED and not are_hired else ():
            clear = ClearBlockage(level=hex_.level, place=hex_.place, direction=direction, faction=faction.id)
            item(sides, f"Cleared by {shortened(faction.name, 40)}", partial(controller.do, clear), tip=faction.about)
        sides.setToolTipsVisible(True)
        sides.addSeparator()
        for side in Side:
            if side is not Side.UNKNOWN:
                ruling = SetSide(level=hex_.level, place=hex_.place, direction=direction, side=side)
                item(sides, capitalised(SIDE_WORDS[side]), partial(controller.do, ruling), checked=side is now)
