"""The floor plan of the structure that the party is in. A click on a door goes through it."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu

from referee_screen.drawing.base.style import STYLES
from referee_screen.engine.subjects import Subject
from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.model.party import Character, Party
from referee_screen.model.world import Structure
from referee_screen.rules.travel import rooms
from referee_screen.scenes.floor import referee_floor
from referee_screen.ui.canvas.floor_canvas import FloorCanvas
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, column, empty, framed, item, label, row, shortened
from referee_screen.ui.widgets.flow import Flow


class FloorPage(QFrame):
    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller = controller
        self.view = FloorCanvas()
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.room_clicked.connect(controller.select_room)
        self.view.room_double_clicked.connect(
            lambda room: controller.do(rooms.GoToRoom(room=room, who=controller.walkers))
        )
        self.view.door_clicked.connect(self._door_clicked)
        self.view.menu_wanted.connect(self._show_menu)
        self._walker_buttons = Flow(across=4, down=4)
        self.walkers: dict[int, Button] = {}
        acts = row(
            commands.button("search-room", "Search", glyph="search"),
            commands.button("leave", "Leave", glyph="door-open"),
            gap=6,
        )
        strip = row(label("Who goes", tone="muted"), self._walker_buttons, acts)
        strip.setStretch(1, 1)
        layout = column(self.view, framed(strip, "panel", (theme.MARGIN, 6)), gap=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        controller.changed.connect(self._changed)
        controller.room_selected.connect(self._selected)
        self.refresh()

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Structure, Character, Party):
            self.refresh()

    def refresh(self) -> None:
        campaign, structure = self._controller.campaign, self._controller.campaign.structure
        if structure is None:
            return
        floor = referee_floor(campaign, structure, self._controller.picture(structure.picture))
        self.view.show_floor(floor, STYLES[theme.current().map_style])
        groups = rooms.groups(campaign)
        empty(self._walker_buttons)
        self.walkers = {}
        for one in groups.get(campaign.party.room, []):
            button = self.walkers[one.id] = Button(
                shortened(one.name, 14),
                partial(self._controller.toggle_walker, one.id),
                look="" if len(groups[one.room]) < 6 else "chip",
            )
            button.setCheckable(True)
            button.explain("Untick somebody to leave them here, holding the door.")
            self._walker_buttons.addWidget(button)
        for room in groups.keys() - {campaign.party.room}:
            words = f"{len(groups[room])} {f'in room {room}' if room else 'outside'}"
            self._walker_buttons.addWidget(
                Button(
                    words,
                    partial(self._controller.do, rooms.TurnToRoom(room=room)),
                    glyph="users",
                    look="flat",
                    tip="Turn to them",
                )
            )
        self._selected()

    def _selected(self) -> None:
        self.view.select(self._controller.room or None)
        for who, button in self.walkers.items():
            button.setChecked(who not in self._controller.staying)

    def _door_clicked(self, number: int) -> None:
        structure = rooms.inside(self._controller.campaign)
        if (door := structure.door(number)) and self._controller.campaign.party.room in (door.start, door.end):
            self._controller.do(rooms.GoToRoom(door=number, who=self._controller.walkers))

    def _show_menu(self, room: int, number: int, at: QPoint) -> None:
        controller, structure, menu = self._controller, rooms.inside(self._controller.campaign), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        door = structure.door(number)
        if door and door.way in (DoorKind.LOCKED, DoorKind.SECRET) and number not in structure.doors_opened:
            item(
                menu,
                "They find it" if door.way is DoorKind.SECRET else "They unlock it",
                partial(controller.do, rooms.OpenDoor(door=number)),
            )
        if room:
            item(menu, f"Go to room {room}", partial(controller.do, rooms.GoToRoom(room=room, who=controller.walkers)))
        item(menu, "Go outside", partial(controller.do, rooms.GoToRoom(room=OUTSIDE, who=controller.walkers)))
        item(menu, "Edit this structure in Prep", lambda: controller.go_to(Subject.STRUCTURE, (*structure.key, room)))
        menu.popup(at)
