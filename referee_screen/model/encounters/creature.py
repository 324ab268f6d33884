"""Creatures: the entries of the bestiary."""

from enum import StrEnum

from referee_screen.common import plurals
from referee_screen.model.options import MaybeDice, MaybeTable, Shift, about
from referee_screen.model.record import Count, FrozenMap, Name, Notation, Record


class Bait(StrEnum):
    """What a creature would break off a chase to pick up."""

    NOTHING = "nothing"
    OIL = "oil"
    FOOD = "food"
    COIN = "coin"
    GEAR = "a piece of gear"


class Stat(StrEnum):
    """One of a creature's numbers that a stat block may fail to give. Each value is the name of its field."""

    NUMBER = "number"
    HIT_POINTS = "hit_points"
    ARMOUR_CLASS = "armour_class"
    DAMAGE = "damage"
    MORALE = "morale"


class Creature(Record):
    """One entry of the bestiary: a kind of monster or other being."""

    kind = "creature"

    name: Name = about("Name")
    plural: str = about("Plural", default="", max_length=120)
    number: Notation = about("Number appearing", default="1")
    hit_points: Notation = about("Hit points", default="1d8")
    morale: int = about("Morale", "12 never flees.", default=7, ge=0, le=20)
    want: str = about("What it wants", default="")
    sign: str = about("Its sign", default="")
    doing: tuple[str, ...] = about("What it may be doing", default=(), max_length=100)
    notes: str = about("Notes", default="")
    stat_line: str = about("Stat line", "From any old-school game. It is kept as typed.", default="")
    target_number: int = about("Target number", default=13, ge=0, le=99)
    avoidance: int = about("Avoidance", default=0, ge=-20, le=20)
    armour: MaybeDice = about("Armour die", default="")
    damage: Notation = about("Damage", default="1d6")
    strength: int = about("Strength", default=10, ge=0, le=99)
    dexterity: int = about("Dexterity", default=10, ge=0, le=99)
    save: int = about("Save", "It saves on this or more.", default=15, ge=0, le=99)
    speed: int = about("Speed", "In a chase, against the slowest of the party.", default=30, ge=0, le=999)
    stops_for: Bait = about("In a chase, stops for", default=Bait.NOTHING)
    treasure: MaybeDice = about("Treasure in sp", default="")
    shows_light: bool = about("Shows a light", default=False)
    noisy: bool = about("Is noisy", default=False)
    edible: bool = about("Can be eaten", default=True)
    inedible_because: str = about("If not, because", default="")
    thinking: bool = about("Is a thinking humanoid", "It talks and trades. Eating it brings madness.", default=False)
    taint: MaybeTable = about("Ill effect of eating it", default="")
    # What a stat block of another game says. Where one is empty, `rules/sheets/creatures.py` works it out.
    hit_dice: str = about("Hit dice", "As the book has them, such as 3+1*, or its level.", default="", max_length=40)
    armour_class: int | None = about("Armour class", default=None, ge=-20, le=99)  # always stored as rising
    attack_bonus: int | None = about("Attack bonus", default=None, ge=-20, le=99)
    attacks: str = about("Attacks", "Such as 2 claws (1d4), 1 bite (1d8) or bow (1d6).", default="", max_length=400)
    movement: str = about("Movement", "As the book has it.", default="", max_length=200)
    saves: FrozenMap[Name, Shift] = about("Saves", "By the names that the book gives them.", default={})
    xp: Count | None = about("XP", default=None)
    # The field of a blank number still holds a value, since `dump` promises its type. Nothing may show or use it.
    blank: tuple[Stat, ...] = ()
    picture: str = ""  # by its hash

    @property
    def key(self) -> str:
        return self.name

    def called(self, count: int) -> str:
        """Its name in the singular or the plural, to suit the count."""
        return self.name if count == 1 else self.plural or plurals.plural(self.name)

    def so_many(self, count: int | str) -> str:
        """Names a number of them, which may be dice: "Ghoul", "6 Ghouls", "1d6 Ghouls" or "The Quorum (4)"."""
        if str(count) == "1":
            return self.name
        name = self.called(2)
        is_countable = plurals.looks_plural(name) and not name.casefold().startswith("the ")
        return f"{count} {name}" if is_countable else f"{name} ({count})"
