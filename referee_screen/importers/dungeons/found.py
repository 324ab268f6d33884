"""What every reader of a dungeon gives: the parts of a structure, and what came with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee_screen.floors.plan import FloorPlan
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.model.world import Floor, Room
from referee_screen.model.world.doors import DoorDetail


@dataclass(frozen=True)
class FoundDungeon:
    """A dungeon of one floor. A key alone has a plan whose rooms have no squares, and no doors."""

    form: str  # what the file is, in the referee's words: "a Watabou dungeon"
    name: str  # empty if the file gives none
    plan: FloorPlan
    rooms: tuple[Room, ...]  # one for each chamber of the plan, corridors included
    door_details: tuple[DoorDetail, ...] = ()
    story: str = ""  # whatever is said of the whole, for the referee
    read_aloud: str = ""  # at its entrance
    floor: Floor = field(default_factory=Floor)
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)  # those of `floor`, by their SHA-256
    wandering: Table | None = None  # its own wandering monsters
    creatures: tuple[Creature, ...] = ()  # those whose stat blocks it has
    warnings: tuple[str, ...] = ()  # whatever was not understood, or was decided
    file_name: str = ""  # none, for a paste

    @property
    def is_only_a_key(self) -> bool:
        return not self.floor.picture and not any(one.squares for one in self.plan.chambers)
