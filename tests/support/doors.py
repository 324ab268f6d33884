"""A small structure for tests of doors and traps."""

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.choices import Afterwards, Choice, DamageOutcome, Trial, Whom, XpOutcome
from referee_screen.model.world.doors import Trap
from referee_screen.rules.structures.door_edits import EditDoor
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom
from tests.support.builders import HERE, row_of_rooms

PIT = Trap(
    name="Pit",
    tell="The floor sags.",
    text="A lid tips.",
    choices=[
        Choice(label="Spring", whom=Whom.SOME, trial=Trial.SAVE, failure=[DamageOutcome(amount="2")]),
        Choice(label="Study the hinge", outcomes=[XpOutcome(amount="5")], afterwards=Afterwards.THE_OTHERS),
    ],
)


def build(game, *ways):
    """A row of rooms in the party's hex. Door 1 is the way in, door 2 joins rooms 1 and 2, and so on."""
    return row_of_rooms(game.do(AddSite(level=1, place=CENTRE, kind="tomb")), *ways)


def set_door(door, **changes):
    return EditDoor(**HERE, door=door, changes=changes)


def set_room(room, **changes):
    return EditRoom(**HERE, room=room, changes=changes)
