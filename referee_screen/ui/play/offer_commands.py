"""The commands that list what can be done at each door, with each item and with each light."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.model.party import Light
from referee_screen.model.reference import to_item
from referee_screen.model.things.item import Item, Supply
from referee_screen.rules.choices.offers import offer_of
from referee_screen.rules.core.resource_modes import tracks_light
from referee_screen.rules.indoors import doorways
from referee_screen.rules.items import carrying, stowing
from referee_screen.rules.party import load
from referee_screen.rules.supplies import light
from referee_screen.ui.core.command import Command, Only, commands_of
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.commands.group import CommandGroup
from referee_screen.ui.play.commands.party import LIGHT
from referee_screen.ui.play.panels.party.lights import fill_light_menu
from referee_screen.ui.widgets.basics import item, literal, shortened


def _listing(window: QWidget, command_id: str) -> Callable[[], None]:
    """What a command with a `fill` does: it opens the palette on its choices."""

    def show() -> None:
        from referee_screen.ui.core.palette.popover import Palette

        if commands := commands_of(window):
            Palette(window, commands, within=commands.all[command_id])

    return show


class DoorCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        yield Command(
            "doors",
            "Listen at, force or pick a door…",
            "Travel",
            _listing(self._window, "doors"),
            ("Shift+E",),
            "All that can be done at this room’s doors, with who would do it and the chance.",
            enabled=Only("inside a structure", lambda: self._campaign.party.inside is not None),
            shown=lambda: self._campaign.rules.doors.in_use,
            fill=partial(_fill_doors, self._controller),
        )


class GearCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        campaign = self._campaign
        yield Command(
            "lights",
            "Douse, relight or hand on a light…",
            LIGHT,
            _listing(self._window, "lights"),
            enabled=Only("when the party has one", lambda: campaign.keyed(Light)),
            shown=lambda: tracks_light(campaign),
            fill=partial(_fill_lights, self._controller),
        )
        yield Command(
            "items",
            "Use, cache or hand over an item…",
            "Party",
            _listing(self._window, "items"),
            ("Shift+U",),
            enabled=self._anyone,
            starts_group=True,
            shown=lambda: campaign.rules.load.in_use,
            fill=partial(_fill_items, self._controller, self._window),
        )


def _fill_doors(controller: CampaignController, menu: QMenu) -> None:
    """The doors that are held fast come first, then those not yet used, and last the way that they came."""
    from referee_screen.ui.play.panels.door_menu import fill_door_menu, fill_unplanned_door_menus

    structure, party = doorways.inside(controller.campaign), controller.campaign.party
    labels = doorways.door_labels(structure, party.room, party.came_from_room)
    for door in sorted(
        structure.doors_of(party.room),
        key=lambda one: (not doorways.is_locked(structure, one), one.number in structure.doors_used),
    ):
        fill_door_menu(controller, door, submenu := QMenu(literal(capitalised(labels[door.number])), menu))
        if not submenu.isEmpty():
            menu.addMenu(submenu)
    fill_unplanned_door_menus(controller, menu)


def _fill_lights(controller: CampaignController, menu: QMenu) -> None:
    for one in controller.campaign.all(Light):
        name = capitalised(shortened(light.light_name(controller.campaign, one), 40))
        fill_light_menu(controller, one.id, menu.addMenu(literal(name)))


def _fill_items(controller: CampaignController, window: QWidget, menu: QMenu) -> None:
    """What the party carries, the most valuable first, and then its coin and supplies."""
    from referee_screen.ui.forms.choosing import add_choices
    from referee_screen.ui.play.things.forms import leave_supply

    campaign = controller.campaign
    hide = "Store" if campaign.party.in_town else "Cache"
    bearers = {one.id: shortened(one.name, 20) for one in campaign.living}
    for one in sorted(stowing.carried_items(campaign), key=lambda one: -one.worth):
        name = f"{shortened(stowing.item_words(campaign, one), 30)} ({bearers[one.bearer or 0]})"
        uses = menu.addMenu(literal(name))
        if offer := offer_of(campaign, to_item(one.id)):
            add_choices(controller, offer, window, uses)
        item(uses, hide, partial(controller.do, carrying.PutDown(items=(one.id,))))
        if not campaign.party.in_town:
            item(uses, "Drop", partial(controller.do, carrying.PutDown(items=(one.id,), hidden=False)))
        giving = uses.addMenu("Give to")
        giving.aboutToShow.connect(partial(_fill_takers, controller, one, giving))
    for supply in load.supplies_held(campaign):
        uses = menu.addMenu(literal(capitalised(supply)))
        leave = partial(leave_supply, controller, window, cast(Supply, supply), hidden=True)
        item(uses, f"{hide} some…", leave)


def _fill_takers(controller: CampaignController, thing: Item, menu: QMenu) -> None:
    for who in controller.campaign.living:
        if who.id != thing.bearer:
            item(menu, shortened(who.name, 30), partial(controller.do, carrying.HandOver(items=(thing.id,), to=who.id)))
