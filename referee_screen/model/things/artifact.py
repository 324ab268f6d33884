"""Artifacts: ancient devices, and what each character has learnt of them."""

from enum import StrEnum

from referee_screen.model.options import MaybeDice, Small, about
from referee_screen.model.record import Count, Frozen, FrozenMap, Name, Numbered
from referee_screen.model.ruleset import Repair, Sort


class Lesser(StrEnum):
    """Whether an artifact is a lesser find, which is easier to learn, and in what way."""

    NO = "the whole game"
    AT_ONCE = "works at once"
    BIG_DIE = "starts at a larger die"


class Grasp(Frozen):
    """How well one character understands one artifact."""

    die: int = about("Sides", ge=2, le=100)
    best: int | None = None  # the highest total rolled in studying it
    principles: bool = False


class Artifact(Numbered):
    """An ancient device: what it truly is, what it seems to be, its condition, and who understands it."""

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
    slots: Small = about("Slots", "That it fills when it is carried.", default=1)
    condition: Repair = about("Condition", default=Repair.SOUND)
    lesser: Lesser = about("Learning it", default=Lesser.NO)
    like: int | None = about("Shares the die of", default=None)
    placed: bool = False  # in some room
    found: bool = False
    item: int | None = None  # what it is carried as, if it was found under the rules of load
    understood: bool = False  # its true description is earned
    grasps: FrozenMap[int, Grasp] = {}  # by character id
    uses: Count = 0  # how many more times it will work
    sessions: Count = 0  # how many more game sessions it will work for
    then: Repair = Repair.SOUND  # its condition once those sessions are over
    empty_too: bool = False  # it is empty as well as broken, so mending does not reload it

    @property
    def title(self) -> str:
        """The name by which the party knows it."""
        return self.name if self.understood else self.vague_name
