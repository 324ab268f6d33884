"""The lists of monitors and of pictures, which both the Players menu and the Players panel offer."""

from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.players.monitors import described, name_of
from referee_screen.ui.players.players_screen import PLAIN_WINDOW, PlayersScreen
from referee_screen.ui.widgets.basics import item, shortened


def fill_monitor_menu(players: PlayersScreen, menu: QMenu) -> None:
    for screen in players.other_monitors():
        name = name_of(screen)
        item(menu, f"On {described(screen)}", partial(players.show_on, name), checked=name == players.monitor)
    if menu.isEmpty():
        menu.addAction("No other monitor is plugged in").setEnabled(False)
    plain = players.is_on and not players.monitor
    item(menu, "In a plain window, for screen sharing", partial(players.show_on, PLAIN_WINDOW), checked=plain)
    item(menu, "Off", players.turn_off, checked=not players.is_on)


def fill_picture_menu(controller: CampaignController, menu: QMenu) -> None:
    from referee_screen.rules.showing.player_screen import ForgetPicture, ShowPicture

    state, do = controller.campaign.one(PlayerScreenState), controller.do
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    for one in state.pictures:
        item(menu, shortened(one.name, 50), partial(do, ShowPicture(picture=one)), checked=one.digest == state.picture)
    if state.pictures:
        menu.addSeparator()
        forget = menu.addMenu("Take off the list")
        for one in state.pictures:
            item(forget, shortened(one.name, 50), partial(do, ForgetPicture(digest=one.digest)))
