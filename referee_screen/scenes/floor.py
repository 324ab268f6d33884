"""Turns a structure into the scene that its floor plan is drawn from."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from referee_screen.common.formatting import capitalised, listed
from referee_screen.floors.plan import Door, DoorKind, DoorState, FloorPlan
from referee_screen.floors.scene import Box, DoorLook, FloorScene, MarkKind, RoomMark, seen_passages
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Room, Structure
from referee_screen.model.world.doors import Key

_LONGEST_WORDS = 160
Pictures = Callable[[str], bytes | None]
"""Finds a picture by its hash."""


def tokens_in(campaign: Campaign, structure: Structure) -> dict[int, tuple[str, ...]]:
    """The names of the characters in each room, if the party is inside this structure."""
    living = campaign.living if structure == campaign.structure else []
    return {room: tuple(one.name for one in living if one.room == room) for room in {one.room for one in living}}


def floor_in_play(campaign: Campaign, structure: Structure) -> int:
    """The floor on which the party last moved, or the first if it is elsewhere."""
    return structure.floor_of(campaign.party.room) if structure == campaign.structure else 0


def no_pictures(digest: str) -> None:
    return None


def passages_seen(structure: Structure, plan: FloorPlan) -> frozenset[Box]:
    """What the picture of this floor of the structure shows between the rooms."""
    rooms = {room.number for room in structure.rooms if room.seen}
    return seen_passages(plan, rooms, structure.doors_seen, structure.doors_used)


def referee_floor(
    campaign: Campaign, structure: Structure, pictures: Pictures = no_pictures, floor: int | None = None
) -> FloorScene:
    """One floor of a structure as the referee sees it, secrets included. By default it is the one in play."""
    shown = structure.floor(floor_in_play(campaign, structure) if floor is None else floor)
    hex_ = campaign.get(Hex, (structure.level, structure.place))  # the preview of an import may have none yet
    site = hex_.site(structure.site) if hex_ else None
    plan = structure.plan.on_floor(shown.number)
    scene = FloorScene(
        title=site.name if site else "",
        plan=plan,
        names={room.number: room.name for room in structure.rooms},
        seen=frozenset(room.number for room in structure.rooms if room.seen),
        tokens=tokens_in(campaign, structure),
        picture=pictures(shown.picture) if shown.picture else None,
        picture_squares=shown.squares or structure.picture_squares,
        picture_corner=shown.corner,
        brushed=shown.brushed,
        floor=shown.number,
        keys={room.number: room.key for room in structure.rooms if room.key},
        floor_name=shown.title if len(structure.floors) > 1 else shown.name,
        stairs_to=_stairs_to(structure, shown.number),
    )
    if scene.picture:
        scene = replace(scene, passages_seen=passages_seen(structure, scene.plan))
    if not campaign.rules.doors.in_use:
        return scene
    things: dict[int, list[str]] = {}
    for item in campaign.indexed(Item, ReferenceKind.ROOM):
        if item.place.structure_key == structure.key:
            things.setdefault(item.place.number, []).append(item.name)
    notes = {
        one.room: one.text for one in campaign.notes_in(structure.level, structure.place) if one.site == structure.site
    }
    marks = {
        room.number: tuple(_marks(room, things.get(room.number, []), notes.get(room.number, "")))
        for room in map(structure.room, (chamber.number for chamber in plan.chambers))
        if room
    }
    return replace(scene, marks=marks, door_looks=_door_looks(structure, plan))


def _stairs_to(structure: Structure, floor: int) -> dict[int, str]:
    """The name of the floor that each way off this one leads to."""
    plan, found = structure.plan, {}
    for stub in plan.on_floor(floor).doors:
        door = plan.door(stub.number) if stub.stub else None
        if door and (other := plan.floor_of(door.beyond(stub.start))) != floor:
            found[door.number] = structure.floor(other).name or f"floor {other + 1}"
    return found


def _marks(room: Room, things: list[str], note: str) -> Iterator[RoomMark]:
    def mark(kind: MarkKind, heading: str, words: str) -> RoomMark:
        words = " ".join(words.split())
        return RoomMark(kind, f"{heading}: {words[:_LONGEST_WORDS]}{'…' if len(words) > _LONGEST_WORDS else ''}")

    if waiting := room.occupants:
        yield mark(MarkKind.OCCUPANTS, "Occupants", Creature(name=waiting.name).so_many(waiting.dice or waiting.count))
    if room.trap:
        yield mark(MarkKind.TRAP if room.trap.is_live else MarkKind.SPENT_TRAP, "Trap", room.trap.words)
    if room.treasure or room.artifact:
        yield mark(MarkKind.TREASURE, "Treasure", f"{room.treasure} {'An artifact.' if room.artifact else ''}")
    if room.keys:
        yield mark(MarkKind.KEY, "Key", "; ".join(map(room.key_words, room.keys)))
    if things:
        yield mark(MarkKind.THINGS, "Lying here", listed(sorted(set(things)), 6))
    if note.strip():
        yield mark(MarkKind.NOTE, "Your note", note)


def _door_looks(structure: Structure, floor: FloorPlan) -> dict[int, DoorLook]:
    """Most doors of a large plan are like many others, so each look is worked out once."""
    keys = {key.door: (room, key) for room in reversed(structure.rooms) for key in room.keys}
    used, opened, held = set(structure.doors_used), set(structure.doors_opened), set(structure.held)
    alike: dict[Hashable, DoorLook] = {}
    looks = {}
    for door in floor.doors:
        number, detail = door.number, structure.detail(door.number)
        is_like_no_other = detail.trap or number in keys or detail.state in (DoorState.BARRED, DoorState.SPIKED)
        facts = (
            door.way,
            detail.state,
            detail.words,
            detail.portcullis,
            number in used,
            number in opened,
            number in held,
        )
        sort = number if is_like_no_other else facts
        if sort not in alike:
            alike[sort] = _door_look(structure, door, keys.get(number))
        looks[number] = alike[sort]
    return looks


def _door_look(structure: Structure, door: Door, lying: tuple[Room, Key] | None) -> DoorLook:
    detail, state, is_secret = structure.detail(door.number), structure.state_of(door), door.way is DoorKind.SECRET
    found = is_secret and door.number in structure.doors_opened
    kind = "portcullis" if detail.portcullis else "door" if door.way is DoorKind.LOCKED else door.way.value
    lines = [f"{capitalised(kind)}: {structure.state_words(door)}{', not found' if is_secret and not found else ''}"]
    if door.way in (DoorKind.OPENING, DoorKind.STAIRS) and not detail.portcullis:
        lines = ["Stairs" if door.way is DoorKind.STAIRS else "The way on"]
    if detail.words:
        lines.append(detail.words)
    if detail.trap:
        lines.append(f"Trap: {detail.trap.words[:_LONGEST_WORDS]}")
    if lying:
        lines.append(f"Its key is in {structure.place_name(lying[0].number)}: {lying[0].key_words(lying[1])}")
    return DoorLook(state, detail.portcullis, bool(detail.trap and detail.trap.is_live), found, "\n".join(lines))


def with_doors_as_seen(campaign: Campaign, structure: Structure, plan: FloorPlan, scene: FloorScene) -> FloorScene:
    """The players' scene of this floor's plan, with each door open or shut as they last saw it, and no more."""
    if not campaign.rules.doors.in_use:
        return scene
    # Their doors are numbered afresh, so each is known by its path, of which they may have only the first step.
    known = set(structure.doors_seen)
    noted = {one.number: one for one in structure.door_details if one.seen_open or one.seen_portcullis}
    details = {
        path: noted.get(door.number)
        for door in plan.doors
        if door.number in known
        for path in (door.path, door.path[::-1], door.path[:2], door.path[::-1][:2])
    }
    looks = {
        door.number: DoorLook(DoorState.OPEN if seen.seen_open else DoorState.SHUT, seen.seen_portcullis, found=True)
        for door in scene.plan.doors
        if (seen := details.get(door.path))
    }
    return replace(scene, door_looks=looks)
