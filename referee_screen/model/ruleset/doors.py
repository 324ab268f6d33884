"""Options for doors and traps."""

from referee_screen.model.options import MaybeTable, OneIn, PublicName, Small, about
from referee_screen.model.record import Frozen, Name

_KEYS = (
    "Brass key",
    "Iron key",
    "Bronze key",
    "Copper key",
    "Bone key",
    "Pewter key",
    "Black key",
    "Three-toothed key",
)


class DoorRules(Frozen):
    """How doors and traps are rolled and played."""

    in_use: bool = about(
        "Doors stick, and traps are rolled for",
        "Otherwise a door is only locked or not, and a trap is words in a room’s key.",
        default=False,
    )
    stuck_one_in: OneIn = about("An ordinary door is stuck one time in", "0 is never.", default=6)
    barred_one_in: OneIn = about("One that is not stuck is barred one time in", "0 is never.", default=20)
    portcullis_one_in: OneIn = about("One that is neither is a portcullis one time in", "0 is never.", default=20)
    trapped_one_in: OneIn = about("A stuck, locked or barred door is trapped one time in", "0 is never.", default=6)
    traps: MaybeTable = about("Table of traps on doors", default="")
    key_carried_one_in: OneIn = about(
        "A room’s occupant carries its key one time in", "Otherwise the key lies in the room.", default=2
    )
    key_names: tuple[PublicName, ...] = about("Names of keys", default=_KEYS, min_length=1, max_length=99)
    lock_degree: int = about(
        "Pieces of kit needed to pick a lock safely",
        "From 0 to 3. Complications lists the kit: time, training and tools.",
        ge=0,
        le=3,
        default=3,
    )
    trap_degree: int = about("Pieces of kit needed to disarm a trap safely", ge=0, le=3, default=3)
    portcullis_degree: int = about("Helpers or tools needed to lift a portcullis safely", ge=0, le=3, default=3)
    turn_kit: Name = about("Taking a whole turn counts as this kit", "At a lock or a trap.", default="a careful turn")
    spike_kit: Name = about("An item spikes a door if it counts as", default="spike")
    listening_kit: Name = about("An item helps with listening if it counts as", default="listening")
    forcing_kit: Name = about("An item helps to force a door if it counts as", default="a helper or a tool")
    aid_bonus: Small = about("Such an item adds to one character’s roll", default=1)
    barred_penalty: Small = about("Penalty for forcing a barred or spiked door", default=1)
