"""The state of an import while a dungeon's files are being fitted into a structure."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from referee_screen.floors import editing
from referee_screen.floors.plan import HIGHEST_NUMBER, Chamber, Door
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.things.item import Item
from referee_screen.model.world import Room, Structure
from referee_screen.model.world.imported import ImportedDungeon
from referee_screen.rules.world import stray_notes

_DOOR_LISTS = ("doors_seen", "doors_used", "doors_opened", "held")


@dataclass
class DungeonArrival:
    """A structure and the record of its files, as the import has left them so far. The campaign is only read."""

    campaign: Campaign
    structure: Structure
    record: ImportedDungeon
    floor: int
    warnings: list[str] = field(default_factory=list)

    def numbers_taken(self) -> set[int]:
        """The numbers that a new room cannot have, including any that a note or an earlier file still uses."""
        given = (one.room.number for file in self.record.files for one in file.rooms)
        noted = stray_notes.noted_rooms(self.campaign, *self.structure.key)
        return {*(room.number for room in self.structure.rooms), *given, *noted}

    def rooms_in_use(self) -> set[int]:
        """The rooms in which somebody stands or something lies, or on which there is a note."""
        campaign, key = self.campaign, self.structure.key
        found = stray_notes.noted_rooms(campaign, *key)
        lying = campaign.indexed(Item, ReferenceKind.ROOM)
        found |= {item.place.number for item in lying if item.place.structure_key == key}
        found |= {room.number for room in self.structure.rooms if room.artifact or room.lead}
        if campaign.structure and campaign.structure.key == key:
            found |= {campaign.party.room, *(one.room for one in campaign.characters)}
        return found

    def redraw(self, chambers: Iterable[Chamber], doors: Iterable[Door]) -> None:
        """Gives the structure this plan, less what belonged to any room or door that has gone."""
        old = self.structure
        plan = editing.rebuilt(old.plan, chambers, doors)
        if plan == old.plan:
            return
        # Rooms stay in their order, so that history has only the difference to store.
        rooms = [room for room in old.rooms if plan.chamber(room.number)]
        rooms = [
            room.replace(keys=[key for key in room.keys if plan.door(key.door)]) if room.keys else room
            for room in rooms
        ]
        rooms += [Room(number=one.number, own=()) for one in plan.chambers if old.room(one.number) is None]
        self.structure = old.replace(
            plan=plan,
            rooms=rooms,
            door_details=[one for one in old.door_details if plan.door(one.number)],
            alerted=[room for room in old.alerted if plan.chamber(room)],
            **{name: [door for door in getattr(old, name) if plan.door(door)] for name in _DOOR_LISTS},
        )


def new_numbers(wanted: Iterable[int], taken: set[int]) -> dict[int, int]:
    """Each of these numbers if it is free, and otherwise one after all the rest."""
    wanted = list(wanted)
    used = {*taken, *wanted}
    free = (one for one in chain(range(max(used, default=0), HIGHEST_NUMBER + 1), range(1, 10**6)) if one not in used)
    return {one: next(free) if one in taken else one for one in wanted}
