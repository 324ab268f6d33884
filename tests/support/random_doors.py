"""Actions for random play with doors, keys and traps."""

from referee_screen.floors.plan import DoorState
from referee_screen.model.world import Structure
from referee_screen.model.world.doors import Trap
from referee_screen.rules.choices import door_offers, traps
from referee_screen.rules.indoors import door_actions, doorways, keys
from referee_screen.rules.structures import door_edits, structure_edits
from tests.support.random_things import any_choice


def what_is_offered(pick):
    """A few of the things that the window offers in the party's room."""
    campaign, structure = pick.campaign, pick.campaign.structure
    if not (structure and structure.doors_in_play):
        return []
    seen = doorways.doors_from(structure, campaign.party.room)
    offers = [offer for door in seen for offer in door_offers.door_offers(campaign, door)]
    if trap := traps.traps_here(campaign).get(None):
        offers += door_offers.trap_offers(campaign, None, trap) * 3
    return [offer.action for offer in pick.rng.sample(offers, min(4, len(offers)))]


def doors(pick):
    structure = pick.campaign.structure or pick.of(pick.campaign.keyed(Structure).values(), None)
    level, place, site = structure.key if structure else (*pick.here.key, 1)
    at, room = {"level": level, "place": place, "site": site}, pick.campaign.party.room or 1
    door = pick.of(one.number for one in (structure.doors_of(room) if structure else ()))
    trap = Trap(name="Pit", tell="The floor sags.", choices=[any_choice(pick) for _ in range(pick.of([0, 1, 3]))])
    change = pick.of([{"state": pick.of(DoorState)}, {"portcullis": pick.coin()}, {"trap": trap.stored_fields()}])
    trapped = pick.of([None, None, door])
    return [
        door_edits.EditDoor(**at, door=door, changes=change),
        door_edits.PlaceKey(**at, door=door, room=pick.of([room, room, None]), carried=pick.coin()),
        structure_edits.EditRoom(**at, room=room, changes={"trap": trap.stored_fields()}),
        keys.TakeKey(door=door, anyway=pick.coin()),
        door_actions.HandleDoor(door=door, how=pick.of(door_actions.Handling)),
        door_actions.WorkOnDoor(door=door, how=pick.of(door_actions.DoorWork), who=pick.few(), anyway=pick.coin()),
        traps.AvoidTrap(door=trapped),
        traps.DisarmTrap(door=trapped, who=pick.few()),
        traps.SpringTrap(door=trapped, who=pick.few(), anyway=pick.coin()),
        traps.TakeTrapChoice(door=trapped, choice=1),
    ]
