"""The choices of the commands that list them: what can be done at each door, with each item and with each light."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import capitalised
from referee_screen.model.party import Light
from referee_screen.model.reference import to_item
from referee_screen.model.things.item import Item
from referee_screen.rules.choices.offers import offer_of
from referee_screen.rules.items import carrying, stowing
from referee_screen.rules.party import load
from referee_screen.rules.supplies import light
from referee_screen.rules.travel import doorways, rooms
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.choosing import add_choices
from referee_screen.ui.play.panels.door_menu import fill_door_menu
from referee_screen.ui.play.panels.party.lights import fill_light_menu
from referee_screen.ui.play.things.forms import leave_supply
from referee_screen.ui.widgets.basics import item, literal, shortened


def fill_doors(controller: CampaignController, menu: QMenu) -> None:
    """The doors that are held fast come first, then those not yet used, and last the way that they came."""
    structure, party = rooms.inside(controller.campaign), controller.campaign.party
    labels = doorways.door_labels(structure, party.room, party.came_from_room)
    for door in sorted(
        structure.doors_of(party.room),
        key=lambda one: (not rooms.is_locked(structure, one), one.number in structure.doors_used),
    ):
        fill_door_menu(controller, door, submenu := QMenu(literal(capitalised(labels[door.number])), menu))
        if not submenu.isEmpty():
            menu.addMenu(submenu)


def fill_lights(controller: CampaignController, menu: QMenu) -> None:
    for one in controller.campaign.all(Light):
        name = capitalised(shortened(light.light_name(controller.campaign, one), 40))
        fill_light_menu(controller, one.id, menu.addMenu(literal(name)))


def fill_items(controller: CampaignController, window: QWidget, menu: QMenu) -> None:
    """What the party carries, the most valuable first, and then its coin and supplies."""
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
        item(uses, f"{hide} some…", partial(leave_supply, controller, window, supply, hidden=True))


def _fill_takers(controller: CampaignController, thing: Item, menu: QMenu) -> None:
    for who in controller.campaign.living:
        if who.id != thing.bearer:
            item(menu, shortened(who.name, 30), partial(controller.do, carrying.HandOver(items=(thing.id,), to=who.id)))
