"""Options for light, food and the other resources, and for the town that sells them."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import model_validator

from referee_screen.model.options import (
    Ability,
    AtLeastOne,
    PublicName,
    PublicText,
    Small,
    TableId,
    about,
    each_name_once,
)
from referee_screen.model.record import Count, Frozen, Name


class LightMethod(StrEnum):
    """How light runs out."""

    LUMENS = "lumens"
    DIMS = "dims, then dies"
    FORESHADOWED = "foreshadowed"
    CLOCK = "by the clock"


class LightRules(Frozen):
    """How long lights last, and what a new party carries."""

    method: LightMethod = about("How light runs out", "When light is counted or vital, it goes by the clock.")
    starting_lumens: Count = about("Lumens for a new party")
    starting_flasks: Count = about("Flasks for a new party")
    starting_torches: Count = about("Torches for a new party")
    lantern_rate: int = about("Lumens that a new lantern burns an hour", ge=1, le=99)
    torch_steps: AtLeastOne = about("Burn steps in a torch", "When light is in lumens.")
    torch_turns: AtLeastOne = about("Turns in a torch", "By the clock.")
    flask_turns: AtLeastOne = about("Turns in a flask", "By the clock.")
    ends_one_in: AtLeastOne = about("After its warning, a light ends one time in", "When foreshadowed.")
    effects_foreshadowed: bool = about("Effects are foreshadowed too", "In place of counting their burn steps.")
    low_hours: Small = about("Warn with this many hours left")
    darkness: str = about("What darkness does", "Shown, and not applied.")


class HungerStage(Frozen):
    """One stage of going without food, and its effects."""

    name: PublicName = about("Name")
    hours: Count = about("Hours it lasts", "The last stage has no end.")
    price: Count = about("Price of a meal for each member")
    rest_holds_it_back: bool = about("A day of rest does not count", default=False)
    exhaustion_for_passing_up: Small = about("Exhaustion for passing up a meal", default=0)
    exhaustion_for_day_of_rest: Small = about("Exhaustion for a day of rest", default=0)
    exhaustion_every_hours: Small = about("One exhaustion every so many hours", "0 is never.", default=0)
    eating_clears_exhaustion: bool = about("Eating clears all exhaustion", default=False)
    camp_removes_exhaustion: bool = about("Sleep removes exhaustion", default=False)
    reminder: str = about("Reminder", default="")


class HungerRules(Frozen):
    """How hunger grows, and what rations and meals do about it."""

    stages: tuple[HungerStage, ...] = about("Stages of hunger", "When food is abstract.", min_length=1, max_length=20)
    ration_hours: AtLeastOne = about("Hours that a ration lasts", "When food is counted or vital.")
    starting_rations: Small = about("Rations a head for a new party")
    chef_check: Ability = about("The chef’s check", "To cook out an ill effect.")
    madness: TableId = about("Table for eating a thinking humanoid")


class Tracking(StrEnum):
    """How closely a resource is tracked."""

    COUNTED = "counted"
    ABSTRACT = "abstract"
    VITAL = "vital"
    BOON = "a boon"
    RESTOCKED = "restocked"
    IGNORED = "ignored"


class Resource(Frozen):
    """How one resource, such as light or food, is tracked."""

    setting: Tracking = about("It is")
    boon: PublicText = about("Effect of spending it", "When it is a boon.", default="", max_length=120)
    boon_hours: AtLeastOne = about("Hours that the effect lasts", default=8)
    fee: Count = about("Fee for each expedition", "When it is restocked.", default=0)

    @property
    def is_counted(self) -> bool:
        return self.setting in (Tracking.COUNTED, Tracking.VITAL)

    @property
    def is_shown(self) -> bool:
        return self.setting is not Tracking.IGNORED


class Stock(Resource):
    """A resource that is only a number, such as ammunition or air."""

    name: PublicName = about("Name")
    starting: Count = about("A new party has", default=20)
    every_hours: Small = about("One is spent every so many hours", "When counted. 0 is only by hand.", default=0)
    warn_at: Count = about("Warn when down to", default=3)
    consequence: PublicText = about("What running out does", default="")
    exhaustion: Small = about("Exhaustion each time one is lacking", default=0)


class ResourceRules(Frozen):
    """Which resources the campaign tracks, and how."""

    light: Resource = about("Light")
    food: Resource = about("Food")
    load: Literal["counted", "abstract", "ignored"] = about(
        "Load", "Counted shows everybody’s slots all the time. Abstract waits for an audit."
    )
    coin: Literal["counted", "ignored"] = about("Coin")
    others: tuple[Stock, ...] = about("Ammunition, and your own", max_length=20)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        each_name_once([stock.name for stock in self.others], "resources")
        return self


class Ware(Frozen):
    """One line of the town's price list."""

    name: PublicName = about("Name")
    price: Count = about("Price in sp", default=0)
    supply: str = about(
        "Adds to",
        "lumens, flasks, torches, rations, lanterns, or a resource of your own. Blank is an item for someone’s slots.",
        default="",
    )
    amount: AtLeastOne = about("How many", default=1)
    slots: Small = about("Slots that an item fills", default=1)
    counts_as: tuple[Name, ...] = about("Counts as this kit", default=(), max_length=12)
    for_one: bool = about("As kit, it serves only one person", default=False)


class TownRules(Frozen):
    """Prices, recovery and experience in town, and what changes between expeditions."""

    wares: tuple[Ware, ...] = about("Price list", max_length=200)
    hiring: Count = about("Price of hiring a henchman", "In sp.")
    animal_prices: tuple[Ware, ...] = about("Animals", "Each name needs a speed under Travel.", max_length=50)
    hirelings: TableId = about("Table of people for hire")
    hit_points_a_day: Small = about("Hit points regained a day")
    xp_for_a_coin: Small = about("XP for each sp shared out")
    henchman_share: float = about("A henchman’s share", "Where a player character’s is 1.", ge=0, le=1)
    toll: bool = about("The toll", "All unspent coin is lost on going down again.")
    shifting_city: bool = about(
        "The shifting city", "Hexes are rolled anew for each expedition, unless locked or your own work."
    )
