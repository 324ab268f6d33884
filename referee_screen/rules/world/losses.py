"""What an act would delete from the map. The referee's own work goes only by "do it anyway", and undo names it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from referee_screen.common.formatting import counted, listed
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.world import Hex, Note, Part, Room, Site, Structure
from referee_screen.rules.core.action import Action
from referee_screen.rules.world.own_work import OwnWork
from referee_screen.rules.world.sites import site_title


class Loss(NamedTuple):
    """One thing that an act would delete."""

    name: str
    size: str = ""  # such as "15 rooms"
    is_own: bool = True

    @property
    def words(self) -> str:
        return f"{self.name} ({self.size})" if self.size else self.name


def refuse_if_own(action: Action, losses: Iterable[Loss]) -> None:
    """Refuses to delete the referee's own work, unless they have chosen "do it anyway"."""
    if own := [loss.words for loss in losses if loss.is_own]:
        action.refuse_unless_overridden(f"That would delete {listed(own)}.")


def declare(draft: Draft, action: Action, losses: Sequence[Loss]) -> None:
    """Refuses as `refuse_if_own` does, or else adds the losses to the name that the act has been given."""
    refuse_if_own(action, losses)
    if losses:
        names = (loss.name for loss in sorted(losses, key=lambda loss: not loss.is_own))
        draft.name_act(f"{draft.act_name}, deleting {listed(names, 3)}")


def of_site(campaign: Campaign, hex_: Hex, site: Site, *, is_own: bool) -> Loss:
    structure = campaign.get(Structure, (*hex_.key, site.number))
    size = counted(len(structure.rooms_proper), "room") if structure and structure.rooms_proper else ""
    return Loss(site_title(campaign, site), size, is_own)


def of_sites(work: OwnWork, hex_: Hex, sites: Iterable[Site]) -> Iterator[Loss]:
    """A `Loss` for each of these sites, except for rolled ones that have no inside yet."""
    for site in sites:
        is_own = work.is_in_site(hex_, site)
        if is_own or work.campaign.get(Structure, (*hex_.key, site.number)):
            yield of_site(work.campaign, hex_, site, is_own=is_own)


def of_room(work: OwnWork, structure: Structure, room: Room) -> Loss:
    return Loss(f"{structure.place_name(room.number)} {room.name}".strip(), is_own=work.is_in_room(structure, room))


def of_hexes(work: OwnWork, hexes: Iterable[Hex]) -> list[Loss]:
    """What goes with these hexes: their structures first, and then what the referee wrote or drew."""
    structures: list[Loss] = []
    rest: list[Loss] = []
    for hex_ in hexes:
        structures += of_sites(work, hex_, hex_.sites)
        rest += _of_hex_itself(work, hex_)
    return structures + rest


def _of_hex_itself(work: OwnWork, hex_: Hex) -> Iterator[Loss]:
    parts = work.parts(hex_)
    if Part.NAME in parts:
        yield Loss(f"your name for {hex_.place.label}")
    if Part.READ_ALOUD in parts:
        yield Loss(f"your description of {hex_.place.label}")
    if Part.CHOICES in parts:
        yield Loss(f"your choices in {hex_.place.label}")
    if hex_.label:
        yield Loss(f"your label on {hex_.place.label}")
    if hex_.drawn_sides:
        yield Loss(f"the sides that you drew round {hex_.place.label}")
    for course in hex_.courses:
        if course.drawn:
            yield Loss(f"the {course.kind.value} that you drew through {hex_.place.label}")
    if hex_.stairs and work.has_stairs(hex_):
        yield Loss(f"your stairs in {hex_.place.label}")
    if hex_.prepared and not hex_.prepared.by_rules:
        yield Loss(f"the encounter with {hex_.prepared.name} in {hex_.place.label}")


def of_noted_places(campaign: Campaign, level: int, places: Iterable[Place]) -> list[Loss]:
    """The loss of those of the places that have notes. The notes themselves stay, as strays."""
    noted = sorted(place for place in places if campaign.get(Note, (level, place, 0, 0)))
    if not noted:
        return []
    where = f"hex {noted[0].label}" if len(noted) == 1 else counted(len(noted), "hex", "hexes")
    return [Loss(f"{where} that you have notes on")]
