"""Where a dungeon's files could go, and which of those places is most likely meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from referee_screen.floors.plan import MAX_FLOORS
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Hex, Room, Site, Structure
from referee_screen.model.world.imported import FileRole, ImportedDungeon, ImportedFile
from referee_screen.rules.dungeons.drop_target import DropTarget
from referee_screen.rules.dungeons.dungeon_file import DungeonFile, label_in, name_from, shape_of
from referee_screen.rules.dungeons.fitting_keys import labels_covered
from referee_screen.rules.dungeons.importing import ImportDungeon
from referee_screen.rules.world.sites import site_title

_WHICH_FLOOR = re.compile(
    r"(?<![a-z])(?:first|second|third|fourth|ground|upper|middle|lower|top|basement|cellars?|roof|ii|iii|iv)(?![a-z])"
    r"|(?<!\d)\d{1,2}(?!\d)"
)
_FILLER = {"the", "level", "levels", "lvl", "l", "floor", "f", "st", "nd", "rd", "th", "room", "key", "map"}


class Joining(Enum):
    """What the files would be to the place that they go to."""

    NEW = auto()
    UPDATE = auto()
    FILLS = auto()  # a key, a plan or a picture for a floor that lacks one
    FOR_PLAYERS = auto()
    FLOOR = auto()


class ImportDestination(NamedTuple):
    joining: Joining
    words: str
    level: int
    place: Place
    site: int | None = None
    floor: int = 0
    is_recognised: bool = False  # an earlier version of these files went there

    def action(self, files: Sequence[DungeonFile], **options: Any) -> ImportDungeon:
        if self.joining is Joining.FOR_PLAYERS:
            files = [one.replace(role=FileRole.PLAYERS_PICTURE) for one in files]
        where = {"level": self.level, "place": self.place, "site": self.site, "floor": self.floor}
        return ImportDungeon.model_validate(where | {"files": tuple(files)} | options)


def destinations(campaign: Campaign, files: Sequence[DungeonFile], target: DropTarget) -> list[ImportDestination]:
    """Every place on offer, the likeliest first: in the target's hex, and wherever the same dungeon already is."""
    new = ImportDestination(Joining.NEW, f"A new structure in {target.place.label}", target.level, target.place)
    here, ranked = campaign.hex(target.level, target.place), [(3.0, new)]
    if here:
        offered = (one for site in reversed(here.sites) for one in _in_site(campaign, files, here, site))
        ranked += ((_rank(campaign, files, target, one), one) for one in offered)
    for record in campaign.keyed(ImportedDungeon).values():
        hex_ = campaign.hex(record.level, record.place)
        if hex_ and hex_ is not here and (found := hex_.site(record.site)):
            level = "" if hex_.level == target.level else f" on level {hex_.level}"
            for one in (one for one in _in_site(campaign, files, hex_, found) if one.is_recognised):
                far = one._replace(words=f"{one.words}, in {hex_.place.label}{level}")
                ranked.append((4 if target.is_chosen and target.site is None else 1, far))
    return [one for _, one in sorted(ranked, key=lambda pair: pair[0])]


def _in_site(campaign: Campaign, files: Sequence[DungeonFile], hex_: Hex, site: Site) -> Iterator[ImportDestination]:
    structure = campaign.get(Structure, (*hex_.key, site.number))
    record = structure and campaign.get(ImportedDungeon, structure.key)
    floors, title, roles = (
        structure.floors if structure else [],
        site_title(campaign, site),
        [one.role for one in files],
    )
    main = min(roles, key=[*FileRole].index)

    def offer(joining: Joining, words: str, floor: int, is_recognised: bool = False) -> ImportDestination:
        return ImportDestination(joining, words, *hex_.key, site.number, floor, is_recognised)

    if structure is None:
        yield offer(Joining.FILLS, f"The {main} for {title}", 0)
    for floor in floors:
        name = f"{title}, {floor.title}" if floors[1:] else title
        earlier = [(one, last) for one in files if record and (last := record.file(floor.number, one.role))]
        is_drawn = structure and any(one.squares for one in structure.plan.chambers if one.floor == floor.number)
        if earlier and (main is not FileRole.PLAN or earlier[0][0].role is main or not is_drawn):
            yield offer(Joining.UPDATE, f"An update of {name}", floor.number, _is_same(*earlier[0]))
        elif main is FileRole.PICTURE and floor.picture:
            yield offer(Joining.UPDATE, f"A new picture for {name}", floor.number)
        elif main is not FileRole.PLAN or not is_drawn:
            yield offer(Joining.FILLS, f"The {main} for {name}", floor.number)
        if roles == [FileRole.PICTURE] and floor.picture:
            last = record.file(floor.number, FileRole.PLAYERS_PICTURE) if record else None
            is_same = bool(last and _is_same(files[0], last))
            yield offer(Joining.FOR_PLAYERS, f"The players’ picture for {name}", floor.number, is_same)
    if structure and (structure.rooms or structure.pictures) and floors[-1].number + 1 < MAX_FLOORS:
        yield offer(Joining.FLOOR, f"Another floor of {title}", floors[-1].number + 1)


def _is_same(file: DungeonFile, last: ImportedFile) -> bool:
    """True if the file is a version of the one that was imported. Generators give one name to many dungeons."""
    has_its_title = file.title.casefold() == last.title.casefold()
    if (file.file_name and file.file_name == last.file_name and has_its_title) or (
        file.picture.picture and file.picture.picture == last.picture.picture
    ):
        return True
    if file.role is FileRole.KEY:
        new, old = {*map(_words, file.rooms)}, {_words(one.room) for one in last.rooms}
        new, old = new - {""}, old - {""}
        is_titled_alike = bool(file.title) and has_its_title and file.title.casefold() not in ("key", "room key")
        return is_titled_alike or 2 * len(new & old) >= max(len(new), 1)
    shapes = {shape_of(one).squares for one in file.plan.chambers}
    shared = len(shapes & {one.squares for one in last.shapes})
    if file.title and has_its_title:
        return 4 * shared > len(shapes)
    # Every map of one size that has no walls is the same single room.
    return 2 * shared > len(shapes) and (shared > 1 or not file.picture.picture)


def _words(room: Room) -> str:
    return room.contents or room.read_aloud or room.name


def _rank(campaign: Campaign, files: Sequence[DungeonFile], target: DropTarget, one: ImportDestination) -> float:
    """Ranks a destination, with the likeliest lowest. A new structure is 3, so only one under that is proposed."""
    structure = campaign.get(Structure, (one.level, one.place, one.site))
    is_open = one.site == target.site
    if one.is_recognised:
        return 0 if is_open else 0.5
    if one.joining is Joining.FOR_PLAYERS and is_for_players(files[0].file_name):
        return 1.5 if is_open and one.floor == target.floor else 2.5
    if one.joining is Joining.FLOOR and structure and _is_a_further_level(files, _names_of(campaign, structure)):
        return 1.8 if is_open else 2.55
    if one.joining is not Joining.FILLS:
        return 5
    belongs = structure is not None and _belong_together(campaign, files, structure, one.floor)
    # That the party is in a structure is no reason to give it another dungeon's key or plan.
    if is_open and (belongs or target.is_chosen or (structure and _could_be_for(campaign, files, structure))):
        return 2 if one.floor == target.floor else 2.1
    return 2.6 if belongs else 5


def _names_of(campaign: Campaign, structure: Structure) -> list[str]:
    record = campaign.get(ImportedDungeon, structure.key)
    site = campaign.one(Hex, structure.key[:2]).site(structure.site)
    return [site.name if site else "", *map(_called, record.files if record else ())]


def _called(file: DungeonFile | ImportedFile) -> str:
    return file.title or name_from(file.file_name)


def _place_and_floor(name: str) -> tuple[tuple[str, ...], set[str]]:
    """The words of a name that say which dungeon it is, and those that say which floor. The first floor has none."""
    floor = {word.lstrip("0") for word in _WHICH_FLOOR.findall(name.casefold())} - {"1", "first", "ground"}
    words = re.findall(r"[^\W_]+", _WHICH_FLOOR.sub(" ", name.casefold()))
    return tuple(word for word in words if word not in _FILLER), floor


def _is_a_further_level(files: Sequence[DungeonFile], names: Sequence[str]) -> bool:
    """True for “Salt Works, level 2” if “The Salt Works” is among the names, and its second level is not."""
    for place, floor in map(_place_and_floor, map(_called, files)):
        known = [its_floor for its_place, its_floor in map(_place_and_floor, names) if its_place == place]
        if place and known and floor not in known:
            return True
    return False


def _could_be_for(campaign: Campaign, files: Sequence[DungeonFile], structure: Structure) -> bool:
    """True for a picture or a key that names no dungeon, and for any file that names this one."""
    if not any(one.role is FileRole.PLAN or _place_and_floor(one.title)[0] for one in files):
        return True
    known = [set(_place_and_floor(name)[0]) for name in _names_of(campaign, structure)]
    coming = [set(_place_and_floor(_called(one))[0]) for one in files]
    return any(old and new and (old <= new or new <= old) for old in known for new in coming)


def is_for_players(file_name: str) -> bool:
    return any(word in file_name.casefold() for word in ("player", "unlabel", "unnumbered", "no numbers", "no-numbers"))


def _rooms_covered(labels: Iterable[str]) -> set[str]:
    return {room for rooms in labels_covered(labels).values() for room in rooms}


def _belong_together(campaign: Campaign, files: Sequence[DungeonFile], structure: Structure, floor: int) -> bool:
    """True if the files are plainly the other half of what is on that floor: its key, or its key's plan or picture."""
    record = campaign.get(ImportedDungeon, structure.key)
    earlier = [one for one in record.files if one.floor == floor] if record else []
    is_a_key = all(one.role is FileRole.KEY for one in files)
    is_drawn = structure.floor(floor).picture or any(one.squares for one in structure.plan.chambers)
    if not structure.by_hand or (is_drawn and not is_a_key) or not (is_drawn or earlier):
        return False
    site = campaign.one(Hex, structure.key[:2]).site(structure.site)
    titles, known = ({one.title.casefold() for one in some} - {""} for some in (files, earlier))
    if titles & {*known, site.name.casefold() if site else ""}:
        return True
    if titles and known:
        return False
    rooms = [room for room in structure.rooms if structure.floor_of(room.number) == floor]
    there = _rooms_covered(label_in(structure.plan, room) for room in rooms) - {""}
    coming = _rooms_covered(label_in(file.plan, room) for file in files for room in file.rooms)
    entries, drawn = (coming, there) if is_a_key else (there, coming - {""})
    return not drawn or 3 * len(entries & drawn) >= 2 * len(entries)
