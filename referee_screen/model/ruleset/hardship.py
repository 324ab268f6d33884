"""Options for flight, and for doing without food, light and rest."""

from referee_screen.model.options import Small, about
from referee_screen.model.record import Frozen


class FlightRules(Frozen):
    """How a chase is rolled, whichever side is running."""

    in_use: bool = about("Flight is a chase", "Otherwise whoever flees just gets away.", default=False)


class PrivationRules(Frozen):
    """Where food can be had, and which effects of darkness and exhaustion the program applies."""

    in_use: bool = about("Doing without is applied", "Otherwise all of this is only a reminder.", default=False)
    half_speed_at: Small = about("Exhaustion that halves speed", "0 leaves it as a reminder.", default=2)
    carried_at: Small = about("Exhaustion at which a character is carried", "0 leaves it as a reminder.", default=5)
