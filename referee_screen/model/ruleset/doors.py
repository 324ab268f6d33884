"""Options for doors and traps."""

from referee_screen.model.options import OneIn, PublicName, Small, about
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

    in_use: bool = about("Doors and traps are played", "Otherwise a door is only locked or not.", default=False)
    stuck_one_in: OneIn = about("An ordinary door is stuck one time in", "0 is never.", default=6)
    barred_one_in: OneIn = about("One that is not stuck is barred one time in", "0 is never.", default=20)
    portcullis_one_in: OneIn = about("One that is neither is a portcullis one time in", "0 is never.", default=20)
    key_carried_one_in: OneIn = about("A key in an occupied room is carried one time in", default=2)
    key_names: tuple[PublicName, ...] = about("Names of keys", default=_KEYS, min_length=1, max_length=99)
    lock_degree: int = about("Degree of picking a lock", ge=0, le=3, default=3)
    trap_degree: int = about("Degree of disarming a trap", ge=0, le=3, default=3)
    portcullis_degree: int = about("Degree of lifting a portcullis", ge=0, le=3, default=3)
    turn_kit: Name = about("Kit that spending the turn gives", "At a lock or a trap.", default="a careful turn")
    spike_kit: Name = about("Kit that spikes a door", default="spike")
    listening_kit: Name = about("Kit that aids listening", default="listening")
    forcing_kit: Name = about("Kit that aids forcing", default="a helper or a tool")
    aid_bonus: Small = about("An aid adds to one character’s roll", default=1)
    barred_penalty: Small = about("A bar or a spike takes from each roll to force", default=1)
