"""The menu of what can be done at a door or a trap, and the rows of the Room panel that open it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.floors.plan import Door, DoorState
from referee_screen.model.party import Character
from referee_screen.rules.choices import door_offers, traps
from referee_screen.rules.choices.door_offers import DoorOffer
from referee_screen.rules.indoors import door_attempts, doorways, keys, rooms, walks
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.action_row import ActionRow, ActionRows, RowAction
from referee_screen.ui.widgets.basics import Button, item, literal, shortened

ROOM_TRAP = "trap"  # the key of the row for a room's own trap; a door's row has the door's number
_MOST_UNPLANNED = 6
Offers = Callable[[Sequence[Character]], Sequence[DoorOffer]]


def _add_offers(controller: CampaignController, menu: QMenu, offers: Iterable[DoorOffer]) -> None:
    menu.setToolTipsVisible(True)
    for offer in offers:
        entry = item(menu, "", partial(controller.do, offer.action), tip=offer.tip or offer.about)
        # After a tab, the words line up in a column of their own.
        entry.setText(f"{literal(shortened(offer.verb, 40))}\t{literal(shortened(offer.about, 70))}")


def _add_each_character(controller: CampaignController, menu: QMenu, offers: Offers) -> None:
    """Adds a submenu for each character who is able, with what they could do in place of the one proposed."""

    def fill(submenu: QMenu, who: Character) -> None:
        if submenu.isEmpty():
            _add_offers(controller, submenu, (offer for offer in offers([who]) if offer.is_personal))

    for who in door_attempts.able_here(controller.campaign):
        submenu = menu.addMenu(literal(shortened(who.name, 40)))
        submenu.aboutToShow.connect(partial(fill, submenu, who))


def _fill(controller: CampaignController, menu: QMenu, offers: Offers) -> None:
    proposed = offers(())
    _add_offers(controller, menu, proposed)
    if any(offer.is_personal for offer in proposed) and len(door_attempts.able_here(controller.campaign)) > 1:
        menu.addSeparator()
        _add_each_character(controller, menu.addMenu("Somebody else"), offers)


def fill_door_menu(controller: CampaignController, door: Door, menu: QMenu) -> None:
    campaign, structure = controller.campaign, doorways.inside(controller.campaign)
    if structure.state_of(door) is DoorState.LOCKED and not keys.key_holder(campaign, structure, door):
        menu.addAction(literal(f"Locked. {keys.key_whereabouts(structure, door)}")).setEnabled(False)
    _fill(controller, menu, partial(door_offers.door_offers, campaign, door, controller.walkers))
    if ruling := door_offers.door_ruling(campaign, door):
        _add_offers(controller, menu, [ruling])


def fill_unplanned_door_menus(controller: CampaignController, menu: QMenu) -> None:
    """Where there is no plan, adds a submenu for the door of each room that the party is likeliest to try next."""
    campaign, structure = controller.campaign, doorways.inside(controller.campaign)
    for room in walks.rooms_off_the_plan(structure, campaign.party.room, controller.room)[:_MOST_UNPLANNED]:
        submenu = menu.addMenu(literal(f"Door of {shortened(structure.place_title(room.number), 40)}"))
        going = DoorOffer("Go through", "1 turn", rooms.GoToRoom(room=room.number, who=controller.walkers))
        _add_offers(controller, submenu, [going, *door_offers.unplanned_door_offers(campaign, room.number)])


class DoorRows(ActionRows):
    """Rows of which those for the doors and the trap of the party's room each have a button that opens their menu."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self.menu_buttons: dict[ActionRow, Button] = {}

    def show_rows(self, offers: Sequence[RowAction], with_menus: Sequence[object]) -> None:
        """Shows the rows. Those whose key is among `with_menus` have the button."""
        self.show_offers(offers)
        wanted = [self[key] for key in with_menus]
        for line in wanted:
            if line not in self.menu_buttons:
                self.menu_buttons[line] = Button(look="chip").opens(partial(self._fill_menu, line))
                line.first_line.addWidget(self.menu_buttons[line])
        for line, button in self.menu_buttons.items():
            button.setVisible(line in wanted)
            button.say("…" if line.offer.action else "Try…")
            button.explain("What can be done, with who would do it, the chance and the time")
            button.setAccessibleName(f"What can be done: {line.offer.name}")

    def _fill_menu(self, line: ActionRow, menu: QMenu) -> None:
        campaign, key = self._controller.campaign, line.offer.key
        if isinstance(key, int) and (door := doorways.inside(campaign).door(key)):
            fill_door_menu(self._controller, door, menu)
        elif trap := traps.traps_here(campaign).get(None):
            _fill(self._controller, menu, partial(door_offers.trap_offers, campaign, None, trap))
