"""What a structure's files said when they were last imported, so that importing again changes only what they have."""

from enum import StrEnum

from referee_screen.hexes.grid import Place
from referee_screen.model.record import Count, Frozen, FrozenMap, Positive
from referee_screen.model.world.doors import DoorDetail
from referee_screen.model.world.hex_map import AtHex
from referee_screen.model.world.structure import Floor, Room


class FileRole(StrEnum):
    """What a file is to its floor, which has at most one of each. They are applied in this order."""

    PLAN = "plan"
    PICTURE = "picture"
    PLAYERS_PICTURE = "players' picture"
    KEY = "key"


class GivenRoom(Frozen):
    """What a file said of one room."""

    room: Room  # under its number in the structure
    label: str = ""  # in the file; a corridor may have none
    squares: str = ""  # a fingerprint of them, if the file is a plan
    shares: bool = False  # it is a later room of an entry such as "16-17"


class GivenShape(Frozen):
    """Fingerprints of a room or a door as a file drew it."""

    number: Positive  # in the structure
    squares: str
    whole: str


class ImportedFile(Frozen):
    """What one file said. It lists even what the referee has deleted, so that a new import does not restore that."""

    role: FileRole
    floor: Count = 0
    file_name: str = ""
    title: str = ""
    story: str = ""
    read_aloud: str = ""
    rooms: tuple[GivenRoom, ...] = ()
    shapes: tuple[GivenShape, ...] = ()
    doors: tuple[GivenShape, ...] = ()
    door_details: tuple[DoorDetail, ...] = ()
    picture: Floor = Floor()
    table: str = ""  # the id that its wandering monsters were given
    table_given: tuple[str, ...] = ()  # fingerprints of that table in the file, and as it was added
    creatures: FrozenMap[str, str] = {}  # a fingerprint of each that it added, by name


class ImportedDungeon(AtHex):
    """The files of one structure. It is a record of its own, so that a move never has to save it."""

    kind = "imported dungeon"

    site: Positive
    files: tuple[ImportedFile, ...] = ()

    @property
    def key(self) -> tuple[int, Place, int]:
        return self.level, self.place, self.site

    def file(self, floor: int, role: FileRole) -> ImportedFile | None:
        return next((one for one in self.files if (one.floor, one.role) == (floor, role)), None)

    def with_file(self, file: ImportedFile) -> "ImportedDungeon":
        """The record with this file in place of the one of its floor and role, or else after the rest."""
        old = self.file(file.floor, file.role)
        return self.replace(files=[file if one is old else one for one in self.files] if old else (*self.files, file))
