"""Setting a scene with items, treasure and choices, through the engine."""

from referee_screen.floors.plan import Chamber, Door, DoorKind, FloorPlan, block
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.choices import Choice, ItemOutcome
from referee_screen.model.table import Row, Table
from referee_screen.model.things.item import Item
from referee_screen.rules.choices import offers
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.items.carrying import AddItem
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, MakeStructure, RedrawPlan
from referee_screen.rules.tables.library import PutTable

VAULT = {"level": 1, "place": CENTRE, "site": 1}
TWO_ROOMS = FloorPlan(
    (Chamber(1, block(0, 0, 4, 4)), Chamber(2, block(4, 0, 4, 4))),
    (Door(1, 0, 1, DoorKind.ARCH, path=((-1, 1), (0, 1))), Door(2, 1, 2, DoorKind.ARCH, path=((3, 1), (4, 1)))),
)


def into_a_vault(**first_room):
    """The actions that key two empty rooms at the borehole, and walk into the first."""
    return (
        AddSite(level=1, place=CENTRE, kind="vault"),
        MakeStructure(**VAULT, blank=True),
        RedrawPlan(**VAULT, plan=TWO_ROOMS),
        EditRoom(**VAULT, room=1, changes={"name": "Strongroom", **first_room}),
        EnterSite(site=1, anyway=True),
    )


def supplies(purse=0, lumens=0, torches=0):
    return [SetSupply(supply=name, value=value) for name, value in locals().items()]


def add(name, slots=1, to=None, **fields):
    return AddItem(item=ItemOutcome(name=name, slots=slots, **fields), to=to)


def named(campaign, name):
    return next(item for item in campaign.all(Item) if item.name == name)


def local_effects(*rows):
    """The action that makes these rows the only local effects of level 1."""
    numbered = [Row(low=face, high=face, **{"text": "Something happens.", **row}) for face, row in enumerate(rows, 1)]
    return PutTable(table=Table(id="local-effects-1", name="Local effects", dice=f"1d{len(rows)}", rows=numbered))


def effect(*outcomes, name="Oil weep", label="Try it", **choice):
    return {"name": name, "choices": [Choice(label=label, outcomes=outcomes, **choice)]}


def press(campaign, choice=0, **fields):
    """The action for a button of the first card on offer."""
    return offers.TakeChoice(source=offers.offers_here(campaign)[0].source, choice=choice, **fields)
