"""Giving each faction its seat, its leader and its first goal, when the party reaches its level."""

from itertools import islice

from referee_screen.common.formatting import DAY
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import to_hex
from referee_screen.model.story.people import Person
from referee_screen.model.world import City, Faction, Hex, Part
from referee_screen.rules.core.references import rolled_hex
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import goals
from referee_screen.rules.people import residents
from referee_screen.rules.world import reach

_SEAT_DISTANCE, _LOOKED_AT, _ELBOW_ROOM = 3, 8, 3  # in hexes
_GRAND = (Terrain.NEIGHBORHOOD, Terrain.SPECIAL, Terrain.UNIQUE)


def seat_of(campaign: Campaign, faction: Faction) -> Hex | None:
    """A faction's seat, unless it has none or the hex has been erased or filled in."""
    hex_ = rolled_hex(campaign, faction.seat)
    return hex_ if hex_ and hex_.terrain is not Terrain.ROCK else None


def seat_factions(draft: Draft, dice: Dice, level: int) -> None:
    """Sets going every faction of this level that is not yet at work."""
    waiting = [one for one in draft.all(Faction) if one.level in (None, level) and seat_of(draft, one) is None]
    for faction in waiting:
        take_seat(draft, dice, faction, level)
    for faction in waiting:  # afterwards, since a goal may be against a rival
        if (faction := draft.one(Faction, faction.id)).goal is None and seat_of(draft, faction):
            goals.set_next_goal(draft, dice, faction)
    if waiting and (city := draft.one(City)).next_faction_turn is None:
        draft.edit(city, next_faction_turn=draft.clock.now + draft.rules.factions.first_turn_days * DAY)


def take_seat(draft: Draft, dice: Dice, faction: Faction, level: int) -> None:
    own = residents.dice_for(dice, f"seat on level {level}, shift {draft.one(City).shifts}", faction.id)
    if (seat := _find_seat(draft, own, faction, level)) is None:
        return
    if seat.faction != faction.id:
        seat = draft.edit(seat, faction=faction.id)
    faction = draft.edit(faction, seat=to_hex(*seat.key), level=level)
    if leader := draft.get(Person, faction.leader):
        draft.edit(leader, home=leader.home if leader.own and leader.home else residents.home_in(draft, dice, seat))
    else:
        appoint_leader(draft, dice, faction, seat)


def appoint_leader(draft: Draft, dice: Dice, faction: Faction, seat: Hex) -> Person:
    home = to_hex(*seat.key) if seat.locked else residents.home_in(draft, dice, seat)
    leader = residents.make_person(draft, dice, residents.usual_member(draft, faction), home, faction.id)
    draft.edit(faction, leader=leader.id)
    return leader


def _find_seat(draft: Draft, dice: Dice, faction: Faction, level: int) -> Hex | None:
    others = [one.seat.hex_key for one in draft.all(Faction) if one.seat and one.id != faction.id]
    if faction.level is None:  # one of the referee's own, which may have been given land
        held = [hex_ for hex_ in draft.hexes(level) if hex_.faction == faction.id and hex_.key not in others]
        if held:
            return min(held, key=lambda hex_: (not hex_.sites, hex_.place))

    def rank(hex_: Hex) -> tuple[bool, ...]:
        room = min((hex_.place.distance(place) for number, place in others if number == level), default=_ELBOW_ROOM)
        is_near = hex_.place.distance(CENTRE) < _SEAT_DISTANCE
        return (
            is_near,
            not residents.dwellings(draft, hex_),
            room < _ELBOW_ROOM,
            hex_.faction not in (None, faction.id),
            hex_.terrain not in _GRAND,
        )

    free = []
    for hex_ in islice(reach.hexes_round(draft, dice, draft.one(Hex, (level, CENTRE)), _SEAT_DISTANCE), _LOOKED_AT):
        if not (reach.is_fixed(hex_) or hex_.key in others or Part.FACTION in (hex_.own or ())):
            if not any(rank(hex_)):
                return hex_
            free.append(hex_)
    return min(free, key=rank, default=None)
