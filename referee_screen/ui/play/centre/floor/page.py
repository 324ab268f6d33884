"""The floor plan of the structure that the party is in, and the list of any rooms that are not on it.

A click on a door goes through it, or offers how to. A click on a room selects it, and one more goes there.
"""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from referee_screen.common.formatting import counted
from referee_screen.drawing.base.fonts import sans
from referee_screen.drawing.base.style import STYLES
from referee_screen.drawing.floor.tokens import Token
from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.model.party import Character, Party
from referee_screen.model.reference import to_room
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.things.item import Item
from referee_screen.model.world import Note, Structure
from referee_screen.rules.indoors import door_actions, doorways, keys, rooms, split_party
from referee_screen.scenes.floor import referee_floor
from referee_screen.scenes.tokens import with_party_tokens
from referee_screen.ui.canvas.floor_canvas import FloorCanvas
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.centre.floor.room_list import OffPlanList, room_lines
from referee_screen.ui.play.centre.page import CentrePage
from referee_screen.ui.play.panels.door_menu import fill_door_menu
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, column, empty, framed, item, label, row, say, shortened
from referee_screen.ui.widgets.flow import Flow


class FloorPage(CentrePage):
    watches = (Structure, Character, Party, Item, Note, Ruleset)

    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller, self._commands = controller, commands
        self.view = FloorCanvas()
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.room_clicked.connect(self._place_clicked)
        self.view.room_double_clicked.connect(self._place_double_clicked)
        self.room_list = OffPlanList()
        self.room_list.room_clicked.connect(self._place_clicked)
        self.floor = 0  # the one that is shown, which need not be the party's
        self._followed: tuple[object, ...] = ()  # the party's place, and the selected room, when it was last chosen
        self._click_has_moved = False
        self.floor_buttons: dict[int, Button] = {}
        self._floor_names: list[tuple[int, str, bool]] = []
        self._floors = Flow(across=4, down=4)
        self.unfold = Button(pressed=self.refresh, glyph="list", look="chip", tip="The rooms that are only in the key")
        self.unfold.setCheckable(True)
        above = row(self._floors, self.unfold)
        above.setStretch(0, 1)
        self._above = framed(above, "panel", (theme.MARGIN, 6))
        self.view.door_clicked.connect(self._door_clicked)
        self.view.menu_wanted.connect(self._show_menu)
        self.view.token_clicked.connect(self._token_clicked)
        self.view.token_dropped.connect(self._token_dropped)
        self._walker_buttons = Flow(across=4, down=4)
        self.walkers: dict[int, Button] = {}
        self._walker_names: tuple[object, ...] = ()  # what the buttons were made from
        acts = row(
            commands.button("search-room", "Search", glyph="search"),
            commands.button("leave", "Leave", glyph="door-open"),
            gap=6,
        )
        strip = row(label("Who goes", tone="muted"), self._walker_buttons, acts)
        strip.setStretch(1, 1)
        self._keys_hint = label(tone="muted", font=sans(13), wrap=True)
        middle = row(self.view, self.room_list, gap=0)
        middle.setStretch(0, 5)
        middle.setStretch(1, 4)
        foot = framed(column(self._keys_hint, strip, gap=4), "panel", (theme.MARGIN, 6))
        layout = column(self._above, middle, foot, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        controller.room_selected.connect(self._selected)
        self.refresh()

    def refresh(self) -> None:
        campaign, structure = self._controller.campaign, self._controller.campaign.structure
        if structure is None:
            return
        self._follow(structure)
        self._show_floor(structure)
        self.view.tokens_move = campaign.rules.doors.in_use
        self._show_walkers(structure)
        self._selected()

    def make_ahead(self) -> Iterator[None]:
        if not self._walker_names:
            self._make_walkers([(one.id, shortened(one.name, 14)) for one in self._controller.campaign.present], [])
            for button in list(self.walkers.values()):
                button.ensurePolished()
            yield

    def _show_walkers(self, structure: Structure) -> None:
        """A button for each who is with the party, and one for each group that is elsewhere."""
        groups = dict(doorways.groups(self._controller.campaign))
        here = [(one.id, shortened(one.name, 14)) for one in groups.pop(self._controller.campaign.party.room, [])]
        others = [
            (room, f"{len(group)} {f'in {structure.place_name(room)}' if room else 'outside'}")
            for room, group in sorted(groups.items())
        ]
        if (here, others) != self._walker_names:
            self._make_walkers(here, others)

    def _make_walkers(self, here: list[tuple[int, str]], others: list[tuple[int, str]]) -> None:
        empty(self._walker_buttons)
        self.walkers, self._walker_names = {}, (here, others)
        for who, name in here:
            toggle = partial(self._controller.toggle_walker, who)
            button = self.walkers[who] = Button(name, toggle, look="" if len(here) < 6 else "chip")
            button.setCheckable(True)
            button.explain("Untick somebody to leave them here, holding the door.")
            self._walker_buttons.addWidget(button)
        for room, words in others:
            turn = partial(self._controller.do, split_party.TurnToRoom(room=room))
            self._walker_buttons.addWidget(Button(words, turn, glyph="users", look="flat", tip="Turn to them"))

    def _follow(self, structure: Structure) -> None:
        """Turns to the floor of the selected room, if that or the party has moved."""
        room = self._controller.room
        followed = structure.key, self._controller.campaign.party.room, room
        if followed != self._followed or self.floor not in (one.number for one in structure.floors):
            self._followed, self.floor = followed, structure.floor_of(room)
            if structure.is_off_the_plan(room):
                self.unfold.setChecked(True)

    def take_arrow(self, across: int, down: int) -> bool:
        """With no plan to pan, it selects the next room of the list."""
        numbers = [line.number for line in self.room_list.lines]
        if not self.view.isHidden() or not numbers:
            return False
        at = numbers.index(self._controller.room) + down if self._controller.room in numbers else 0
        self._controller.select_room(numbers[max(0, min(at, len(numbers) - 1))])
        return True

    def look_at_floor(self, number: int) -> None:
        self.floor = number
        self.refresh()

    def _show_floor(self, structure: Structure) -> None:
        campaign, style = self._controller.campaign, STYLES[theme.current().map_style]
        lines, floors = room_lines(campaign, structure), structure.floors
        has_a_plan = len(lines) < len(structure.rooms) or bool(structure.pictures) or not lines
        self.room_list.show_lines(lines, restyled=style is not self.view.map_style)
        self.room_list.setVisible(bool(lines) and (self.unfold.isChecked() or not has_a_plan))
        self.view.setVisible(has_a_plan)
        key = self._commands.key("door")
        going = f" {key} goes to one, or listens at or forces its door." if key else ""
        say(self._keys_hint, "" if has_a_plan else f"Up and Down read the rooms.{going}")
        scene = referee_floor(campaign, structure, self._controller.picture, self.floor)
        self.view.show_floor(with_party_tokens(campaign, scene, self._controller.picture), style)
        self.unfold.say(f"{counted(len(lines), 'room')} off the plan")
        self.unfold.setVisible(has_a_plan and bool(lines))
        self._above.setVisible(has_a_plan and bool(lines or floors[1:]))
        occupied = {structure.floor_of(room) for room in doorways.groups(campaign) if room}
        names = [(one.number, one.title, one.number in occupied) for one in floors] if floors[1:] else []
        if names != self._floor_names:
            empty(self._floors)
            self._floor_names, self.floor_buttons = names, {}
            for number, title, is_occupied in names:
                look, glyph = partial(self.look_at_floor, number), "users" if is_occupied else ""
                tip = "The party is on this floor" if is_occupied else "Look at this floor. The players do not see it."
                button = self.floor_buttons[number] = Button(
                    shortened(title, 24), look, glyph=glyph, look="chip", tip=tip
                )
                button.setCheckable(True)
                self._floors.addWidget(button)
        for number, button in self.floor_buttons.items():
            button.setChecked(number == self.floor)

    def _go_to(self, room: int) -> None:
        self._controller.do(rooms.GoToRoom(room=room, who=self._controller.walkers))

    def _place_clicked(self, number: int) -> None:
        """An empty corridor has nothing to read, so the party goes there at the first click."""
        controller, structure = self._controller, doorways.inside(self._controller.campaign)
        room = structure.room(number)
        is_known = room is not None and (room.seen or structure.is_off_the_plan(number))
        is_bare = room is not None and room.is_empty and structure.plan.is_corridor(number)
        here = controller.campaign.party.room
        is_in_sight = any(
            one.way is DoorKind.OPENING and one.beyond(here) == number for one in structure.doors_of(here)
        )
        self._click_has_moved = (is_known or is_in_sight) and number != here and (is_bare or number == controller.room)
        if self._click_has_moved:
            self._go_to(number)
        else:
            controller.select_room(number)

    def _place_double_clicked(self, number: int) -> None:
        if not self._click_has_moved:
            self._go_to(number)

    def _selected(self) -> None:
        if (structure := self._controller.campaign.structure) and (self._controller.room,) != self._followed[-1:]:
            self._follow(structure)
            self._show_floor(structure)
        self.room_list.select(self._controller.room)
        self.view.select(self._controller.room or None)
        for who, button in self.walkers.items():
            button.setChecked(who not in self._controller.staying)

    def _door_clicked(self, number: int) -> None:
        structure = doorways.inside(self._controller.campaign)
        door, room = structure.door(number), self._controller.campaign.party.room
        self._click_has_moved = True
        if door is None:
            return
        if room not in (door.start, door.end):
            if walk := rooms.towards_door(self._controller.campaign, door, self._controller.walkers):
                self._controller.do(walk)
            return
        is_hidden = door.way is DoorKind.SECRET and number not in structure.doors_opened
        is_hindered = doorways.is_locked(structure, door) and door in doorways.doors_from(structure, room)
        has_key = keys.opener(self._controller.campaign, structure, door)
        if structure.doors_in_play and (is_hidden or (is_hindered and not has_key)):
            menu = self._new_menu()
            fill_door_menu(self._controller, door, menu)
            menu.popup(self.view.mapToGlobal(self.view.point_of_door(number).toPoint()))
        else:
            self._controller.do(rooms.GoToRoom(door=number, who=self._controller.walkers))

    def _character_of(self, token: Token) -> Character | None:
        return next(iter(doorways.groups(self._controller.campaign).get(token.room, [])[token.order :]), None)

    def _token_clicked(self, token: Token) -> None:
        if token.room != self._controller.campaign.party.room:
            self._controller.do(split_party.TurnToRoom(room=token.room))
        elif who := self._character_of(token):
            self._controller.select_room(token.room)
            self._controller.choose_scout(who.id)

    def _token_dropped(self, token: Token, room: int, door: int) -> None:
        campaign, who = self._controller.campaign, self._character_of(token)
        if who and campaign.encounter and room == campaign.party.room != token.room and not door:
            self._controller.do(split_party.CallTheOthers(who=(who.id,)))
        elif who and (door or room not in (OUTSIDE, token.room)):
            self._controller.do(rooms.GoToRoom(room=room, door=door or None, who=(who.id,)))

    def _new_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _show_menu(self, room: int, number: int, at: QPoint) -> None:
        controller, structure, menu = self._controller, doorways.inside(self._controller.campaign), self._new_menu()
        door = structure.door(number)
        if door and structure.doors_in_play:
            fill_door_menu(controller, door, menu)
            menu.addSeparator()
        elif door and door.way in (DoorKind.LOCKED, DoorKind.SECRET) and number not in structure.doors_opened:
            item(
                menu,
                "They find it" if door.way is DoorKind.SECRET else "They unlock it",
                partial(controller.do, rooms.OpenDoor(door=number)),
            )
        if (
            door
            and not structure.doors_in_play
            and door_actions.can_stop_beyond(structure, door, controller.campaign.party.room)
        ):
            stopping = door_actions.StopInPassage(door=number, who=controller.walkers)
            item(menu, "Stop in the passage", partial(controller.do, stopping))
        if room:
            item(menu, f"Go to {structure.place_name(room)}", partial(self._go_to, room))
        item(menu, "Go outside", partial(controller.do, rooms.GoToRoom(room=OUTSIDE, who=controller.walkers)))
        item(menu, "Edit this structure in Prep", lambda: controller.edit(to_room(*structure.key, room)))
        menu.popup(at)
