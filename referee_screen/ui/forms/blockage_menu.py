"""The menu of ways through a blockage: its own choices, the lead to what clears it, and hiring a faction."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from referee_screen.common.formatting import day_of
from referee_screen.hexes.grid import Direction
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import Reference, to_side
from referee_screen.rules.choices.offers import offer_of
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.core.payments import priced
from referee_screen.rules.dealings import talk
from referee_screen.rules.factions import contracts, turns
from referee_screen.rules.people import leads
from referee_screen.rules.world.sides import ClearBlockage
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.choosing import add_choices
from referee_screen.ui.widgets.basics import item, literal


def has_ways_through(campaign: Campaign, side: Reference) -> bool:
    return bool(offer_of(campaign, side) or leads.way_to_clear(campaign, side) or turns.at_work(campaign))


def show_ways_through(controller: CampaignController, direction: Direction, anchor: QWidget, at: QPoint) -> None:
    """Opens the menu for a blocked side of the party's hex, at a point of the screen."""
    menu, (level, place) = QMenu(anchor), controller.campaign.here.key
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    _fill(controller, ClearBlockage(level=level, place=place, direction=direction), anchor, menu)
    menu.popup(at)


def _fill(controller: CampaignController, clear: ClearBlockage, anchor: QWidget, menu: QMenu) -> None:
    campaign, side = controller.campaign, to_side(clear.level, clear.place, clear.direction)
    if offer := offer_of(campaign, side):
        add_choices(controller, offer, anchor, menu)
    if (lead := leads.way_to_clear(campaign, side)) and not lead.is_open and campaign.rules.people.in_use:
        item(menu, "Examine it: a lead to what would clear it", partial(controller.do, talk.HearLead(lead=lead.id)))
    menu.addSeparator()
    if hired := contracts.contract_for(campaign, side):
        menu.addAction(literal(f"{hired[0].name} will clear it on day {day_of(hired[1].due):,}")).setEnabled(False)
    for faction in () if hired else turns.at_work(campaign):
        if faction.level == clear.level:
            words = priced(campaign, f"Hire {in_a_sentence(faction.name)}", faction.price)
            terms = f"{campaign.rules.factions.clearing_days} days" if faction.attitude >= 0 else "they would refuse"
            hire = contracts.HireFaction(
                faction=faction.id, level=clear.level, place=clear.place, direction=clear.direction
            )
            item(menu, f"{words}, {terms}", partial(controller.do, hire))
    menu.addSeparator()
    item(menu, "It is cleared some other way", partial(controller.do, clear))
