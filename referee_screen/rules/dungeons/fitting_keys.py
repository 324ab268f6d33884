"""Finds the room for each entry of a key. An entry that has none becomes a room with no squares."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from referee_screen.common.formatting import listed
from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.floors.plan import MAX_ROOMS, Chamber
from referee_screen.model.world import Room, Structure
from referee_screen.model.world.imported import FileRole, GivenRoom, ImportedFile
from referee_screen.rules.dungeons.arrival import DungeonArrival, new_numbers
from referee_screen.rules.dungeons.dungeon_file import label_in
from referee_screen.rules.dungeons.merging import says

_SEVERAL = lazy_pattern(r"([a-z]{0,2})(\d{1,4}) ?([-–—/&+,]|and|to) ?\1?(\d{1,4})")
_NUMBERED = lazy_pattern(r"[a-z]{0,2}-?(\d{1,4})[a-z]?")
_DASHED = lazy_pattern(r"(\d{1,4})[-–](\d{1,4})([a-z]?)")


def labels_covered(labels: Iterable[str]) -> dict[str, list[str]]:
    """The rooms that each label of a key is for, in lower case. The other labels tell what "3-5" means."""
    covered = {label: _rooms_in(label) for label in labels}
    dashed = {label: found for label in covered if (found := _DASHED.fullmatch(label.casefold()))}
    levels: dict[str, dict[str, str]] = {}
    for label, found in dashed.items():
        levels.setdefault(found[1], {})[label] = f"{int(found[2])}{found[3]}"
    # No two ranges begin at the same room, and none ends at the first.
    if len(levels) < len(dashed) or any(int(found[2]) == 1 for found in dashed.values()):
        taken = set[str]()
        for rooms in levels.values():
            starts_again = not taken.isdisjoint(rooms.values())  # so it is not the level that the plan shows
            covered |= {label: [label.casefold() if starts_again else room] for label, room in rooms.items()}
            taken.update(rooms.values())
    return covered


def _rooms_in(label: str) -> list[str]:
    """The rooms that one label is for: three for "16-18", and two for "16 & 18"."""
    found = _SEVERAL.fullmatch(label := label.casefold())
    if found is None or not 0 < int(found[4]) - int(found[2]) <= MAX_ROOMS:
        return [label]
    first, last = int(found[2]), int(found[4])
    numbers = range(first, last + 1) if found[3] in ("-", "–", "—", "to") else (first, last)
    return [f"{found[1]}{number}" for number in numbers]


def first_label(entry: Room, covered: Mapping[str, list[str]]) -> str:
    """What a plan would call an entry's room: "16" for "16-17", and "4" for "L4", or for "4a" if there is no "4"."""
    label = covered[entry.label][0]
    plain = _NUMBERED.fullmatch(label)
    return str(entry.number) if plain and int(plain[1]) == entry.number else label


def rooms_by_label(structure: Structure, floor: int, barred: Sequence[int] = ()) -> dict[str, int]:
    """The rooms that a key for this floor could fill. It may run on to other floors, but its own comes first."""
    rooms = sorted(structure.rooms, key=lambda room: not structure.is_off_the_plan(room.number))
    rooms.sort(key=lambda room: structure.floor_of(room.number) == floor)
    return {
        label.casefold(): room.number
        for room in rooms
        if (label := label_in(structure.plan, room)) and room.number not in barred
    }


def fit_key(
    arrival: DungeonArrival, entries: Sequence[Room], last: ImportedFile, *, stays_put: bool = False
) -> ImportedFile:
    """Adds any rooms that the key needs, and returns its record. The rooms' words are only recorded.

    If it `stays_put`, an entry keeps its room on the plan even though that has been given another number.
    """
    structure, files = arrival.structure, arrival.record.files
    others = [one for one in files if one.role is FileRole.KEY and one.floor != last.floor]
    labelled = rooms_by_label(structure, last.floor, [one.room.number for file in others for one in file.rooms])
    found = _rooms_for(structure, entries, last, labelled, stays_put=stays_put)
    # Watabou's Markdown has an entry for every note, even a second one in the same room.
    on_the_plan = "\n".join(one.room.contents for file in files if file.role is FileRole.PLAN for one in file.rooms)
    homeless = [one for one in entries if not found[one.number] and not _is_only_a_note_in(one, on_the_plan)]
    added = new_numbers((one.number for one in homeless), arrival.numbers_taken())
    chambers = (Chamber(number, (), floor=last.floor) for number in added.values())
    arrival.redraw((*structure.plan.chambers, *chambers), structure.plan.doors)
    given: list[GivenRoom] = []
    earlier = {one.room.number: one for one in last.rooms}
    for entry in entries:
        for at, number in enumerate([added[entry.number]] if entry.number in added else found[entry.number]):
            room = structure.room(number)
            if room and not structure.is_off_the_plan(number):
                key = earlier[number].room.key if number in earlier else ""
            else:
                key = "" if entry.label == str(number) else entry.label
            words = _shared(entry, structure.place_name(found[entry.number][0])) if at else entry
            given.append(GivenRoom(room=words.replace(number=number, key=key), label=entry.label, shares=at > 0))
    if any(one.squares for one in structure.plan.chambers):
        _warn(arrival, entries, found, given)
    return last.replace(rooms=given)


def refit_key(arrival: DungeonArrival, key: ImportedFile, old_plan: ImportedFile | None) -> ImportedFile:
    """Fits a key that was imported earlier to a plan that has come since."""
    were, are = (
        {one.room.number: one.room.contents for one in plan.rooms} if plan else {}
        for plan in (old_plan, arrival.record.file(key.floor, FileRole.PLAN))
    )

    def up_to_date(entry: Room) -> Room:
        """An entry that only repeated the plan's note gives way when that note is changed."""
        was = were.get(entry.number, "")
        is_stale = _is_only_a_note_in(entry, was) and not _is_only_a_note_in(entry, are.get(entry.number, was))
        return entry.replace(name="", contents="") if is_stale else entry

    entries = [up_to_date(one.room).replace(key=one.label) for one in key.rooms if not one.shares]
    return fit_key(arrival, entries, key, stays_put=True)


def _rooms_for(
    structure: Structure, entries: Sequence[Room], last: ImportedFile, labelled: dict[str, int], *, stays_put: bool
) -> dict[int, list[int]]:
    """The rooms of each entry, by its number in the key. No room has two entries."""
    found, used = {one.number: list[int]() for one in entries}, set[int]()
    covered = labels_covered(one.label for one in entries)
    earlier: dict[str, list[int]] = {}
    for given in last.rooms:
        earlier.setdefault(given.label.casefold(), []).append(given.room.number)
    firsts = [one.room for one in last.rooms if not one.shares]
    times = Counter(one.name for one in (*entries, *firsts))
    # With no plan to say which room is which, an entry that has been renumbered is known by its name.
    named = {one.name: one.number for one in firsts if one.name and structure.is_off_the_plan(one.number)}

    def give(entry: Room, numbers: Iterable[int | None], *, only_drawn: bool = False) -> None:
        rooms, most = found[entry.number], len(covered[entry.label]) if only_drawn else 1
        for number in filter(None, numbers):
            is_drawn = structure.room(number) and not structure.is_off_the_plan(number)
            if number not in used and len(rooms) < most and (is_drawn or not only_drawn):
                rooms.append(number)
                used.add(number)

    for entry in entries if stays_put else ():
        give(entry, earlier.get(entry.label.casefold(), ()), only_drawn=True)
    for entry in entries:
        give(entry, map(labelled.get, (entry.label.casefold(), *covered[entry.label])), only_drawn=True)
    for entry in entries:
        give(entry, [labelled.get(first_label(entry, covered))], only_drawn=True)
    for entry in entries:
        give(entry, [named.get(entry.name) if times[entry.name] == 2 else None])
    for entry in entries:
        give(entry, [*earlier.get(entry.label.casefold(), ()), labelled.get(entry.label.casefold())])
    return found


def _is_only_a_note_in(entry: Room, text: str) -> bool:
    words = entry.name or entry.contents
    return len(words) > 10 and not (entry.read_aloud or (entry.name and entry.contents)) and says(text, words)


def _shared(entry: Room, first: str) -> Room:
    """An entry for the second of its rooms. What can be fought or taken must be there only once."""
    has_things = entry.occupants or entry.treasure or entry.trap
    note = f"This is keyed with {first}{', which holds its creatures, treasure and trap' if has_things else ''}."
    contents = f"{note}\n\n{entry.contents}".strip()
    return entry.replace(contents=contents, occupants=None, treasure="", treasure_parts=(), trap=None, keys=())


def _warn(
    arrival: DungeonArrival, entries: Sequence[Room], found: dict[int, list[int]], given: list[GivenRoom]
) -> None:
    if unplaced := [one.label for one in given if arrival.structure.is_off_the_plan(one.room.number)]:
        labels = listed(unplaced, 30)
        arrival.warnings.append(f"These entries have no room on the plan, so they are only in the key: {labels}.")
    covered = labels_covered(one.label for one in entries)
    for entry in entries:
        rooms = [one for one in found[entry.number] if not arrival.structure.is_off_the_plan(one)]
        if 0 < len(rooms) < len(covered[entry.label]):
            filled = listed(map(arrival.structure.place_name, rooms), 10)
            arrival.warnings.append(
                f"Entry {entry.label} fills only {filled}: the plan has no other free room of its numbers."
            )
