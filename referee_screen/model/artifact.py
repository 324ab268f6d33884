"""Ancient devices, and what each character has learnt of them."""

from enum import StrEnum

from referee_screen.model.record import Count, Frozen, FrozenMap, Name, Numbered
from referee_screen.model.ruleset import Repair, Sort
from referee_screen.model.ruleset.parts import MaybeDice, about


class Lesser(StrEnum):
    NO = "the whole game"
    AT_ONCE = "works at once"
    BIG_DIE = "starts at a larger die"


class Grasp(Frozen):
    die: int = about("Sides", ge=2, le=100)
    best: int | None = None  # total
    principles: bool = False


class Artifact(Numbered):
    kind = "artifact"

    name: Name = about("True name")
    true: str = about("True description", default="")
    vague_name: Name = about("Vague name", default="A strange device")
    vague: str = about("Vague description", default="")
    tech_level: int = about("Tech level", ge=1, le=7, default=4)
    complexity: int = about("Complexity", ge=0, le=99, default=4)
    sort: Sort = about("Sort", default=Sort.OTHER)
    damage: MaybeDice = about("Damage", default="")
    reach: str = about("Reach when destroyed", default="10 ft")
    condition: Repair = about("Condition", default=Repair.SOUND)
    lesser: Lesser = about("Learning it", default=Lesser.NO)
    like: int | None = about("Shares the die of", default=None)
    placed: bool = False  # in some room
    found: bool = False
    understood: bool = False  # its true description is earned
    grasps: FrozenMap[int, Grasp] = {}  # by character
    uses: Count = 0
    sessions: Count = 0
    then: Repair = Repair.SOUND
    empty_too: bool = False  # besides a worse fault, so that mending does not reload it

    @property
    def title(self) -> str:
        """As the party knows it."""
        return self.name if self.understood else self.vague_name
