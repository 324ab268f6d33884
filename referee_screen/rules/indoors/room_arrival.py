"""What is seen and said when a group comes into a room, or out of a structure."""

from collections import Counter

from referee_screen.common.formatting import capitalised, listed
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind
from referee_screen.hexes.terms import Side
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.model.world import Room, Structure
from referee_screen.rules.indoors.doorways import door_label, door_words, doors_from, groups, inside
from referee_screen.rules.structures import structures
from referee_screen.rules.supplies import light
from referee_screen.rules.tables import head_counts, room_rows
from referee_screen.rules.world import sites
from referee_screen.rules.world.sides import set_side


def _is_whole_party(campaign: Campaign, walkers: list[Character]) -> bool:
    return len(walkers) == len(campaign.living)


def _names(walkers: list[Character]) -> str:
    return listed((one.name for one in walkers), 3)


def _so_many(door: str, count: int) -> str:
    if count == 1:
        return door
    if door.startswith(("on to", "back to")):
        return f"{count} ways {door}"
    if "stairs" in door or door.startswith("way"):
        return f"{count} {door.replace('stairs', 'flights of stairs').replace('way', 'ways')}"
    return f"{count} {door}{'es' if door.endswith(('h', 's')) else 's'}"


def _clues_at_doors(campaign: Campaign, structure: Structure, room: int) -> list[str]:
    """What gives away those who wait next door. Only a light or a din does: for the rest, the party has to listen."""
    if not (structure.doors_in_play and campaign.rules.people.in_use and campaign.rules.people.exit_clues):
        return []
    clues = []
    for door in doors_from(structure, room):
        beyond = structure.room(door.beyond(room))
        if beyond and beyond.occupants and beyond.visited is None:
            creature, way = head_counts.kind_waiting(campaign, beyond.occupants), door_words(structure, door, room)
            if creature.shows_light:
                clues.append(f"A light shows beyond {way}.")
            elif creature.noisy and not structure.soundproof:
                clues.append(f"Something is making a noise beyond {way}.")
    return list(dict.fromkeys(clues))


def come_into(draft: Draft, room: Room, walkers: list[Character], by: Door | None) -> None:
    structure, is_new = inside(draft), room.visited is None
    # Somewhere that they know may have been given a trap since.
    new_tells = " ".join(tell for tell in structure.tells(room.number) if tell not in room.heard)
    aloud = structure.read_aloud_in(room) if is_new else new_tells
    clues = (one for one in _clues_at_doors(draft, structure, room.number) if one not in room.heard)
    aloud = " ".join(filter(None, (aloud, *clues)))
    heard = aloud if is_new else " ".join(filter(None, (room.heard, aloud)))
    structure = draft.edit(
        structure, rooms=structure.with_room(room.replace(seen=True, visited=draft.clock.now, heard=heard))
    )
    if is_new:
        room_rows.note_as_heard(draft, structures.site_at(draft, *structure.key)[1].kind, room.name)
    for door, trap in structure.traps_at(room.number).items():
        structure = draft.put(structure.with_trap(room.number, door, trap.replace(set_aside=not trap.is_live)))
    came_from = by.beyond(room.number) if by else None
    alike = Counter(door_label(structure, door, room.number, came_from) for door in doors_from(structure, room.number))
    said = [f"Ways: {listed((_so_many(door, count) for door, count in alike.items()), 9)}."] if alike else []
    if not (alike or structure.is_off_the_plan(room.number)):
        said.append("No door is to be seen.")
    if alike.total() == 1 and by and structure.plan.is_corridor(room.number):
        said.insert(0, "A dead end.")
    if by and by.way is DoorKind.ONE_WAY and by.end == room.number:
        said.append("The door behind is held." if by.number in structure.held else "The door behind is gone.")
    if structure.soundproof and len(groups(draft)) > 1:
        said.append("They cannot hear the others.")
    is_a_return = not is_new and len(groups(draft)[room.number]) == len(walkers)  # and not a reunion
    place = structure.place_title(room.number)
    title = f"Back in {place}" if is_a_return else capitalised(place) if not room.name else place
    draft.log(
        Topic.STRUCTURE,
        title if _is_whole_party(draft, walkers) else f"{title}: {_names(walkers)}",
        " ".join(said),
        read_aloud=aloud,
        player_text=": ".join(filter(None, (room.players_name, aloud))) if is_new or aloud else "",
    )
    if draft.rules.doors.in_use and light.is_dark(draft) and (elsewhere := light.lit_lights(draft)):
        title = f"{_names(walkers)} {'is' if len(walkers) == 1 else 'are'} in the dark"
        text = f"{capitalised(light.light_name(draft, elsewhere[0]))} is not with them. {draft.rules.light.darkness}"
        draft.log_public_title(Topic.LIGHT, title, text.strip(), weight=Weight.ALERT)


def come_running(draft: Draft, runners: list[Character]) -> None:
    title = f"{_names(runners)} {'comes' if len(runners) == 1 else 'come'} running"
    topic = Topic.FIGHT if draft.encounter and draft.encounter.round else Topic.STRUCTURE
    draft.log(topic, title, player_text=f"{title}.")


def come_out(draft: Draft, walkers: list[Character], *, far_side: bool) -> None:
    hex_, site = structures.site_at(draft, *inside(draft).key)
    text = ""
    if far_side and site.side is not None and site.secret_exit and hex_.sides[site.side] is Side.SECRET:
        set_side(draft, hex_, site.side, Side.DOOR)
        text = f"It hid a secret way {site.side.words}."
        draft.edit(draft.party, barred_at=site.side)
    elif far_side and site.side is not None and site.across and not site.passed:
        sites.edit_site(draft, hex_, site.number, passed=True)
        text = f"The way {site.side.words} is clear."
    still_in = [one.room for one in draft.living if one.room]
    draft.edit(draft.party, inside=site.number if still_in else None, room=still_in[0] if still_in else OUTSIDE)
    if _is_whole_party(draft, walkers):
        who_comes = "The party comes"
    else:
        who_comes = f"{_names(walkers)} {'comes' if len(walkers) == 1 else 'come'}"
    player_text = f"{who_comes} out of {sites.players_site_title(draft, site)}. {text}".strip()
    draft.log(Topic.STRUCTURE, f"{who_comes} out of {site.name}", text, player_text=player_text)
