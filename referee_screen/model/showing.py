"""What the referee has chosen to put on the players' screen."""

from referee_screen.model.record import Record


class Showing(Record):
    kind = "showing"

    open_roll: str = ""
