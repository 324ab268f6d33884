"""Actions for random play with corridors, floors and rooms that are only in the key."""

from referee_screen.rules.dungeons import floor_edits, room_numbers
from referee_screen.rules.indoors import door_actions, rooms
from referee_screen.rules.structures import structure_edits
from tests.support.dungeons import crypt, listed_rooms, warren

PLANS = (crypt(), listed_rooms(4), listed_rooms(2, beside=crypt()), warren(8, floors=2, across=2))


def crawling(pick):
    structure, party = pick.campaign.structure, pick.campaign.party
    site = {"level": party.level, "place": party.place, "site": party.inside} if structure else pick.site()
    here = [door.number for door in structure.doors_of(party.room)] if structure else []
    far = pick.of(structure.plan.doors if structure else (), None)
    return [
        structure_edits.RedrawPlan(**site, plan=pick.of(PLANS), anyway=True),
        door_actions.StopInPassage(door=pick.of(here), who=pick.few() * pick.coin(0.3)),
        (far and rooms.towards_door(pick.campaign, far, ())) or rooms.GoToRoom(room=1, door=pick.of(here)),
        floor_edits.AddFloor(**site),
        floor_edits.NameFloor(**site, floor=pick.of([0, 1]), name="Cellar"),
        floor_edits.RemoveFloor(**site, floor=pick.of([0, 1]), anyway=pick.coin()),
        floor_edits.SetFloorPicture(**site, floor=pick.of([0, 1]), picture="", for_players=pick.coin()),
        floor_edits.FitGrid(**site, corner=(-0.5, 0.25), squares=pick.of([12, 41.5]), feet=pick.of([5, 10])),
        room_numbers.NumberRoom(**site, room=pick.of([1, 2]), label=pick.of(["4a", "40", ""])),
        room_numbers.SwapRooms(**site, room=1, other=pick.of([1, 2, 3])),
    ]
