"""One file of a dungeon as the import rule takes it, and the fingerprints of what it draws."""

from referee_screen.common.formatting import capitalised
from referee_screen.floors.plan import Chamber, Door, FloorPlan
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.record import Frozen
from referee_screen.model.table import Table
from referee_screen.model.world import Floor, Room
from referee_screen.model.world.doors import DoorDetail
from referee_screen.model.world.imported import FileRole, GivenShape
from referee_screen.rules.packs.fingerprints import hashed


class DungeonFile(Frozen):
    """`importers/dungeons/read.py` makes these. Its pictures must be stored separately."""

    role: FileRole
    file_name: str = ""  # none, for a paste
    title: str = ""
    plan: FloorPlan = FloorPlan((), ())
    rooms: tuple[Room, ...] = ()
    door_details: tuple[DoorDetail, ...] = ()
    story: str = ""
    read_aloud: str = ""
    picture: Floor = Floor()
    wandering: Table | None = None
    creatures: tuple[Creature, ...] = ()

    @property
    def has_own_numbers(self) -> bool:
        """False for a plan with no words, whose rooms were numbered only as they were found."""
        return self.role is FileRole.KEY or any(room.contents or room.occupants for room in self.rooms)


def label_in(plan: FloorPlan, room: Room) -> str:
    """What a key would call a room. A corridor's number is only ours, so it has no label unless it is given one."""
    return room.key if plan.is_corridor(room.number) else room.label


def name_from(file_name: str) -> str:
    words = " ".join((file_name.rpartition(".")[0] or file_name).replace("_", " ").replace("-", " ").split())[:120]
    return capitalised(words)


def shape_of(thing: Chamber | Door) -> GivenShape:
    """Its fingerprints, which leave out its number and its floor."""
    if isinstance(thing, Door):
        squares = sorted(thing.path)
        rest = [thing.way, thing.far_side, thing.climbs, thing.path[:1], thing.jambs, thing.flooded]
    else:
        squares = sorted(thing.squares)
        rest = [thing.look, thing.is_corridor, thing.outline, thing.columns, thing.water]
    return GivenShape(number=thing.number, squares=(where := hashed(squares)), whole=hashed([where, rest]))
