"""What a structure's rooms hold. Its occupants are mostly of one kind, and it may have a story to tell."""

from collections.abc import Sequence

from referee_screen.common.formatting import listed
from referee_screen.model.choices import MAX_CHOICES
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Stocking
from referee_screen.model.story.plots import StoryPlot
from referee_screen.model.table import Row
from referee_screen.model.world import Hex, Prepared, Room
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import occupants
from referee_screen.rules.items.room_treasure import with_prize, with_treasure
from referee_screen.rules.structures import door_rolls
from referee_screen.rules.tables import decks
from referee_screen.rules.tables.table_rolls import is_unwritten, roll_on, table_named

_DETAILS = RollKind.DETAILS
_TO_KEY = "Yours to key:"


def offering(room: Room, row: Row) -> Room:
    """The room, with this row's choices on offer too. They come first, since the card has this row's words."""
    return room.replace(choices=(*row.choices, *room.choices)[:MAX_CHOICES]) if row.choices else room


def left_to_key(room: Room, things: Sequence[str]) -> Room:
    """The room, with a note of what the dice put in it that no table could supply."""
    return room.replace(contents=f"{room.contents} {_TO_KEY} {listed(things)}.".strip()) if things else room


def with_hoard_to_key(room: Room) -> Room:
    """A structure's last room, when there is no table of treasure for its hoard."""
    if _TO_KEY not in room.contents:
        return left_to_key(room, ["treasure"])
    return room if room.contents.endswith("treasure.") else room.replace(contents=f"{room.contents[:-1]} and treasure.")


class RoomStocker:
    """Stocks the rooms of one structure, from the entrance inward."""

    def __init__(self, draft: Draft, dice: Dice, hex_: Hex, kind: str) -> None:
        self._draft, self._dice, self._hex, self._kind = draft, dice, hex_, kind
        self._owners: occupants.Occupier | None = None  # the first occupants to be rolled
        self._story = Row(low=0, high=0, text="")
        self._traces: dict[int, str] = {}  # the story's, by room
        self._ending: int | None = None  # the room in which the story ends
        self._bare: list[int] = []  # the rooms before the owners' that hold only a detail

    def deal_story(self, numbers: Sequence[int]) -> str:
        """Perhaps gives a story to a structure with these rooms, and returns its words. No level has one twice."""
        draft, rules = self._draft, self._draft.rules.regions
        if not (rules.in_use and rules.stories and self._dice.one_in("has-story", "Story", rules.story_one_in)):
            return ""
        if is_unwritten(draft, rules.stories):
            return ""
        table = table_named(draft, rules.stories)
        rows = [row for row in table.rows if self._kind in row.goes_with or not row.goes_with]
        # Every level goes on through the same pile, and a second one counts how many of them this level has had.
        pile, on_this_level = f"{table.id}/{self._kind}", f"{table.id}/{self._kind}/{self._hex.level}"
        if decks.dealt_from(draft, on_this_level) >= len(rows):
            return ""
        story = decks.card(draft, pile, rows, decks.dealt_from(draft, pile))
        traces = story.story.traces if story.story else ()
        if len(traces) >= len(numbers):
            return ""
        decks.deal(draft, on_this_level, rows)
        self._story = decks.deal(draft, pile, rows)
        self._traces = {numbers[at * (len(numbers) - 1) // len(traces)]: one for at, one in enumerate(traces)}
        self._ending = numbers[-1] if story.story else None
        return story.words

    def stocked(self, room: Room) -> Room:
        """The room with its contents rolled. Treasure, keys and a trap that are still there stay."""
        draft, dice, rules = self._draft, self._dice, self._draft.rules.structures
        if room.number in self._traces:
            return room.replace(contents=self._traces[room.number], in_story=True)
        if room.number == self._ending and self._story.story:
            return self._with_ending(room, self._story.story)
        holds = dice.pick("stocking", "Stocking", rules.stocking, _DETAILS)
        has_treasure = dice.one_in("has-treasure", "Treasure", rules.treasure_one_in.get(holds, 0))
        room = room.replace(contents="", choices_made=(), in_story=False)
        if has_treasure and not room.treasure:
            room = with_treasure(draft, dice, self._hex.level, room)
        to_key = ["treasure"] if has_treasure and not room.treasure else []
        if (filled := self._holding(room, holds)) is None and holds is not Stocking.EMPTY:
            to_key.insert(0, f"a {holds}")
        return left_to_key(filled or room, to_key)

    def _holding(self, room: Room, holds: Stocking) -> Room | None:
        """The room with such a thing in it, or None if there is no table to roll it on."""
        draft, dice, rules = self._draft, self._dice, self._draft.rules.structures
        if holds is Stocking.CREATURE:
            return room.replace(occupants=there) if (there := self._occupants()) else None
        table = {Stocking.TRAP: rules.traps, Stocking.SPECIAL: rules.specials}.get(holds, rules.details)
        if is_unwritten(draft, table):
            return None
        row = roll_on(draft, dice, table, _DETAILS, dealt=True)
        if holds is Stocking.EMPTY and not (self._owners or row.choices):
            self._bare.append(room.number)
        if holds is not Stocking.TRAP:
            return offering(room.replace(contents=row.words), row)
        if draft.rules.doors.in_use:
            return room.replace(trap=room.trap or door_rolls.trap_from(row))
        return offering(room.replace(contents=door_rolls.trap_as_contents(row)), row)

    def with_owners_sign(self, rooms: list[Room]) -> list[Room]:
        """The rooms, with the sign of their owners in the last bare one that comes before them."""
        if not (self._draft.rules.regions.in_use and self._owners and self._bare):
            return rooms
        sign = occupants.sign_of(self._draft, self._dice, self._owners)
        return [room.replace(contents=sign) if sign and room.number == self._bare[-1] else room for room in rooms]

    def _occupants(self) -> Prepared | None:
        who = occupants.choose_occupier(self._draft, self._dice, self._hex, self._kind, self._owners)
        self._owners = self._owners or who
        return occupants.roll_occupants(self._draft, self._dice, who) if who else None

    def _with_ending(self, room: Room, plot: StoryPlot) -> Room:
        draft, dice = self._draft, self._dice
        room = offering(room.replace(contents=plot.ending, in_story=True), self._story)
        if plot.foe or plot.doing:
            there = occupants.occupants_named(draft, dice, plot.foe, plot.number) if plot.foe else self._occupants()
            # Those who are a part of the story are not hostile by chance, or it could not be told.
            reaction = draft.rules.encounters.friendly_from - 1 if plot.foe else None
            room = room.replace(occupants=there and there.replace(doing=plot.doing, reaction=reaction))
        return with_prize(draft, dice, self._hex.level, room, plot.prize, plot.prize_text) if plot.prize_text else room
