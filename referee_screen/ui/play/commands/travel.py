"""The commands of travel and of structures."""

from collections.abc import Iterator

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import DoorKind
from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Known
from referee_screen.rules.core.action import Action
from referee_screen.rules.indoors import doorways, rooms, tasks
from referee_screen.rules.travel import costs, departure, pathfinding
from referee_screen.ui import forms
from referee_screen.ui.core.command import Command, Only, commands_of
from referee_screen.ui.play.commands.group import CommandGroup
from referee_screen.ui.play.map.exits import KEYS, move_command

GO = "Travel/Go"

# Indoors, W, A, S and D are the four walls.
_WALLS = {Direction.N: "north", Direction.SW: "west", Direction.S: "south", Direction.SE: "east"}


class TravelCommands(CommandGroup):
    def _commands(self) -> Iterator[Command]:
        campaign, controller, sends = self._campaign, self._controller, self._sends

        outdoors = Only("outdoors", lambda: campaign.party.inside is None and not campaign.party.in_town)
        indoors = Only("inside a structure", lambda: campaign.party.inside is not None)
        elsewhere = "with another hex selected on the map"

        yield from map(self._go, DIRECTIONS)
        yield self._change_level("down", 1, "Shift+S")
        yield self._change_level("up", -1, "Shift+W")
        yield Command(
            "explore",
            "Explore here",
            "Travel",
            sends(departure.ExploreHere),
            ("X",),
            "Pay for this hex now and stay in it. In a maze, try for an exit that is not yet mapped.",
            lambda: "Take a new route" if campaign.here.unmapped else "Explore here",
            Only(
                "outdoors, in a hex not yet explored", lambda: outdoors() and campaign.here.known is not Known.EXPLORED
            ),
        )
        yield Command(
            "travel",
            "Travel to the selected hex",
            "Travel",
            sends(lambda: pathfinding.TravelTo(level=controller.level, place=controller.selection[1])),
            ("J",),
            "By the cheapest way that the party knows, or as near as it can. It stops for whatever needs you.",
            enabled=Only(f"outdoors, {elsewhere}", lambda: outdoors() and controller.selection != campaign.here.key),
        )
        tip = "Somebody faster than the party explores this hex or the next, in no time, and comes back."
        yield Command(
            "scout", "Send a scout…", "Travel", self._opens(lambda: forms.places.scout), ("O",), tip, enabled=outdoors
        )
        yield Command(
            "search-side",
            "Search a side for secret doors…",
            "Travel",
            self._opens(lambda: forms.places.search),
            ("Shift+X",),
            enabled=outdoors,
        )
        yield Command(
            "enter",
            "Enter a structure…",
            "Travel",
            self._opens(lambda: forms.places.enter),
            ("U",),
            enabled=Only("outdoors, in a hex that has one", lambda: outdoors() and campaign.here.sites),
            starts_group=True,
        )
        search = sends(lambda: tasks.WorkOnTask(task=tasks.SEARCH_THE_ROOM))
        yield Command("search-room", "Search the room", "Travel", search, ("X",), "It takes a turn.", enabled=indoors)
        door, tip = self._opens(lambda: forms.places.door), "Untick whoever stays behind."
        yield Command(
            "door", "Go through a door or to a room, or split up…", "Travel", door, ("O",), tip, enabled=indoors
        )
        leave = sends(lambda: rooms.GoToRoom(who=controller.walkers))
        yield Command(
            "leave", "Leave the structure", "Travel", leave, ("U",), "By the way that they know.", enabled=indoors
        )
        yield Command(
            "put-party",
            "Put the party in the selected hex",
            GO,
            sends(lambda: departure.PutParty(level=controller.level, place=controller.selection[1])),
            tip="No time passes and nothing is paid.",
            enabled=Only(elsewhere, lambda: controller.selection != campaign.here.key),
            starts_group=True,
        )

    def _go(self, direction: Direction) -> Command:
        campaign = self._campaign

        def go() -> Action:
            structure, room = campaign.structure, campaign.party.room
            if structure is None:
                return departure.Move(direction=direction)
            doors = [
                one
                for one in doorways.doors_from(structure, room)
                if doorways.direction_of(structure, one, room) == _WALLS[direction]
            ]
            if structure.is_off_the_plan(room):
                commands = commands_of(self._window)
                how = (commands and commands.key("door")) or "The Travel menu"
                raise Refusal(f"This room is on no plan, so it has no walls to go by. {how} goes to another room.")
            if not doors:
                raise Refusal(f"They see no door to the {_WALLS[direction]}.")
            door = min(doors, key=lambda one: one.number in structure.doors_used)
            return rooms.GoToRoom(door=door.number, who=self._controller.walkers)

        return Command(
            move_command(direction),
            f"Go {direction.words}",
            GO,
            lambda: self._controller.build_and_do(go),
            (KEYS[direction],),
            wording=lambda: f"Go {_WALLS.get(direction, direction.words) if campaign.structure else direction.words}",
            enabled=Only("outdoors", lambda: campaign.structure is None or direction in _WALLS),
            by_position=True,
        )

    def _change_level(self, way: str, step: int, key: str) -> Command:
        campaign, title = self._campaign, f"Go {way} a level"

        def stairs() -> list[int]:
            structure, room = campaign.structure, campaign.party.room
            doors = doorways.doors_from(structure, room) if structure and room else []
            return [
                one.number for one in doors if one.way is DoorKind.STAIRS and doorways.goes_up(one, room) == (step < 0)
            ]

        def in_reach() -> bool:
            return campaign.party.level + step in costs.levels_in_reach(campaign, campaign.here)

        def wording() -> str:
            if stairs():
                return f"Take the stairs {way}"
            return (
                f"{title}: {costs.travel_cost(campaign, None, campaign.party.level + step).words}"
                if in_reach()
                else title
            )

        def climb() -> Action:
            if stairs():
                return rooms.GoToRoom(door=stairs()[0], who=self._controller.walkers)
            return departure.ChangeLevel(level=campaign.party.level + step)

        is_possible = Only(f"where there is a way {way}", lambda: stairs() or in_reach())
        tip = "By the borehole, or by stairs."
        return Command(f"go-{way}", title, GO, self._sends(climb), (key,), tip, wording, is_possible, by_position=True)
