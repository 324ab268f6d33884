"""What comes of the tasks that concern doors and traps: listening, forcing and searching."""

from collections.abc import Sequence

from referee_screen.floors.plan import Door, DoorState
from referee_screen.model.activity import Task
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.things.item import Item
from referee_screen.model.world import Room, Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.indoors import doorways, keys
from referee_screen.rules.party.kit import items_that_count
from referee_screen.rules.sheets import skills
from referee_screen.rules.sheets.targets import Target
from referee_screen.rules.tables.head_counts import waiting_title


def at_door_of(structure: Structure, room: int, *, forcing: bool) -> Task:
    """Forcing or listening at the door of a room, where there is no plan to say which door that is."""
    name = f"{'Force' if forcing else 'Listen at'} the door of {structure.place_name(room)}"[:120]
    return Task(name=name, door=0, beyond=room) if forcing else Task(name=name, listens_at=0, beyond=room)


def aid_for(campaign: Campaign, task: Task) -> Item | None:
    """The item at hand that helps with a task at a door, if there is one."""
    rules = campaign.rules.doors
    if not (rules.in_use and campaign.rules.load.in_use) or (task.door is None and task.listens_at is None):
        return None
    return next(iter(items_that_count(campaign, rules.listening_kit if task.door is None else rules.forcing_kit)), None)


def name_for_skills(task: Task) -> str:
    """The task as a skill would name it."""
    if task.door is not None:
        return skills.FORCE
    return skills.LISTEN if task.listens_at is not None else skills.SEARCH if task.searches else task.name


def targets(campaign: Campaign, task: Task, hands: Sequence[Character]) -> list[Target]:
    """What each of those on a task must roll: a skill if they have one for it. The first has the use of any aid."""
    rules, structure, usual = campaign.rules.doors, campaign.structure, campaign.rules.tasks
    door = structure.door(task.door) if structure and task.door is not None and rules.in_use else None
    is_held = structure and door and structure.state_of(door) in (DoorState.BARRED, DoorState.SPIKED)
    found: list[Target] = []
    for one in hands:
        shift = rules.aid_bonus if not found and aid_for(campaign, task) else 0
        shift -= rules.barred_penalty if is_held else 0
        skill = skills.target_for_task(campaign, one, name_for_skills(task), shift)
        found.append(skill or Target(usual.die, usual.succeeds_from - shift))
    return found


def force(draft: Draft, door: Door, room: int, *, done: bool) -> str:
    """Opens a door or, on a failure, warns whatever is beyond it."""
    if done:
        doorways.break_open(draft, door)
    return force_into(draft, door.beyond(room), done=done)


def force_into(draft: Draft, room: int, *, done: bool) -> str:
    """What forcing a door comes to, for whatever is in the room behind it."""
    if done:
        return "It opens."
    structure = doorways.inside(draft)
    beyond = structure.room(room)
    if not (structure.doors_in_play and beyond and beyond.occupants) or structure.soundproof:
        return ""
    draft.edit(structure, alerted=sorted({*structure.alerted, beyond.number}))
    return f"It is heard by {waiting_title(draft, beyond.occupants)}, who cannot now be surprised."


def listen(campaign: Campaign, door: Door, room: int, *, done: bool) -> tuple[str, str]:
    """What listening at a door comes to, for the referee and for the players, who are not told why it is quiet."""
    structure = doorways.inside(campaign)
    if room not in (door.start, door.end):
        return "They are not at that door.", ""
    return listen_to(campaign, door.beyond(room), doorways.door_words(structure, door, room), done=done)


def listen_to(campaign: Campaign, room: int, where: str, *, done: bool) -> tuple[str, str]:
    """The same, given the room behind the door and the door's name."""
    structure = doorways.inside(campaign)
    beyond = structure.room(room)
    there = [waiting_title(campaign, beyond.occupants)] if beyond and beyond.occupants else []
    if room in doorways.groups(campaign):
        there.append("the rest of the party")
    if there and done and not structure.soundproof:
        return f"They hear {' and '.join(there)}.", f"Something is heard beyond {where}."
    if structure.soundproof:
        truth = "No sound passes these doors."
    else:
        truth = f"They miss {' and '.join(there)}." if there else "There is nothing to hear."
    return f"They hear nothing. {truth}", f"Nothing is heard beyond {where}."


def find_traps_and_keys(draft: Draft, room: Room) -> list[str]:
    """Marks as found the armed traps at a room that has been searched. Returns their names, and those of its keys."""
    structure, found = doorways.inside(draft), []
    if not structure.doors_in_play:
        return [f"Trap. {room.trap.words}"] if room.trap else []
    for door, trap in structure.traps_at(room.number).items():
        if trap.state is TrapState.ARMED:
            structure = draft.put(structure.with_trap(room.number, door, trap.replace(state=TrapState.FOUND)))
            found.append(f"{trap.name}, a trap." if trap.name else "A trap.")
    return [*found, *(f"{key.name}." for key in room.keys if not keys.is_carried(draft, room, key))]
