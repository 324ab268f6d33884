"""Options for flight, and for doing without food, light and rest."""

from referee_screen.model.options import Ability, AtLeastOne, Shift, Small, about
from referee_screen.model.record import Frozen, Name, Notation

_HELPLESS = ("asleep", "sleeping", "held", "paralysed", "paralyzed", "bound", "stunned", "unconscious", "helpless")


class FlightRules(Frozen):
    """How a chase is rolled, whichever side is running."""

    in_use: bool = about("Flight is a chase", "Otherwise whoever flees just gets away.", default=False)
    die: Notation = about("Die for escaping", default="d6")
    escapes_from: Shift = about("Those who flee escape on this or more", default=4)
    faster: Shift = about("Added if they are faster", default=1)
    slower: Shift = about("Added if they are slower", default=-1)
    dark: Shift = about("Added in the dark", default=-1)
    bait: Shift = about("Added for dropping what the pursuers want", default=2)
    oil_dropped: AtLeastOne = about("Oil that is dropped", "In lumens, or flasks if those are what burns.", default=1)
    rations_dropped: AtLeastOne = about("Rations that are dropped", default=1)
    coin_dropped: AtLeastOne = about("Coin that is dropped, in sp", default=50)
    helpless: tuple[Name, ...] = about("Conditions in which nobody can flee", default=_HELPLESS, max_length=99)


class PrivationRules(Frozen):
    """Where food can be had, and which effects of darkness and exhaustion the program applies."""

    in_use: bool = about("Doing without is applied", "Otherwise all of this is only a reminder.", default=False)
    food_needs_a_source: bool = about(
        "Food needs a source", "Buying or stealing needs thinking folk, a market or a faction’s seat.", default=True
    )
    markets: tuple[Name, ...] = about(
        "Districts that are markets", "By the art that they are drawn with.", default=("market",), max_length=99
    )
    stealing_check: Ability = about("Check to steal a meal", default=Ability.PHYSICAL_GRACE_ATTACK)
    dark_hours: int = about(
        "Times as long to explore in the dark", "1 leaves it as a reminder.", default=2, ge=1, le=10
    )
    dark_steps: Small = about(
        "Steps down the dice chain for exploring in the dark", "0 leaves it as a reminder.", default=1
    )
    dark_surprises: bool = about("In the dark, quiet and unlit foes always surprise", default=True)
    half_speed_at: Small = about("Exhaustion that halves speed", "0 leaves it as a reminder.", default=2)
    carried_at: Small = about("Exhaustion at which a character is carried", "0 leaves it as a reminder.", default=5)
