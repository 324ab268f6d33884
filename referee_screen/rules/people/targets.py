"""Finding a real place for a lead or a goal to point at, and putting there what has been promised."""

import re
from collections.abc import Sequence

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_room
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Layout
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import LeadPlot
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Part, Prepared, Room, Site, Structure
from referee_screen.rules.core.links import as_today
from referee_screen.rules.core.references import is_near, party_place, put_room, room_of
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items.gear_lists import remove_item
from referee_screen.rules.people import residents
from referee_screen.rules.structures import structures
from referee_screen.rules.tables.table_rolls import table_named
from referee_screen.rules.world import reach
from referee_screen.rules.world.own_work import OwnWork

# How many hexes are looked at before a target may be nearer than was wanted, and then somewhere already visited.
_CHOOSY, _FRESH = 9, 24
# Many rooms are named for a thing in them, and "in the porridge pot" would be poor directions.
_A_PLACE = re.compile(
    r"(room|hall|chamber|gallery|store|cave|grotto|cell|cellar|office|shop|house|kitchen|parlour|ward|bay|vault|chapel"
    r"|cabin|lodge|yard|nook|pantry|larder|scullery|library|study|nursery|armoury|crypt|den|corner)$",
    re.IGNORECASE,
)


def find_target(draft: Draft, dice: Dice, start: Hex, plot: LeadPlot) -> Reference | None:
    """A place that suits the plot, can be walked to from this hex, and is usually within the rules' reach of it."""
    most = draft.rules.people.reach
    distance = dice.pick("lead-distance", "How far", [1, *range(2, most + 1), *range(2, most)], RollKind.DETAILS)
    passed_over = []
    for looked, hex_ in enumerate(reach.hexes_round(draft, dice, start, distance)):
        is_suited = plot.outdoors or not plot.sites or any(site.kind in plot.sites for site in hex_.sites)
        is_ideal = is_suited and hex_.place.distance(start.place) >= distance and not draft.indexed(Lead, hex_.key)
        if (is_ideal or looked >= _CHOOSY) and (spot := spot_in(draft, dice, hex_, plot, is_fresh=looked < _FRESH)):
            return spot
        passed_over.append(hex_)
    return next(filter(None, (spot_in(draft, dice, hex_, plot, is_fresh=False) for hex_ in passed_over)), None)


def spot_in(draft: Draft, dice: Dice, hex_: Hex, plot: LeadPlot, *, is_fresh: bool) -> Reference | None:
    """The place in this hex where the plot's finding or person can go, if any. A fresh one has not been visited."""
    hex_ = draft.one(Hex, hex_.key)
    if reach.is_fixed(hex_) or is_near(draft, to_hex(*hex_.key)):
        return None
    if plot.person:
        return residents.home_in(draft, dice, hex_) if residents.dwellings(draft, hex_) else None
    if not plot.outdoors:
        return room_in(draft, dice, hex_, plot.sites, is_fresh=is_fresh)
    is_taken = hex_.prepared or hex_.choices or structures.holds_a_lead(draft, hex_)
    return None if is_taken or (is_fresh and hex_.visited is not None) else to_hex(*hex_.key)


def room_in(draft: Draft, dice: Dice, hex_: Hex, kinds: Sequence[str] = (), *, is_fresh: bool) -> Reference | None:
    """A free room in one of this hex's structures, and in one of these kinds if it can be."""
    work = OwnWork(draft)

    def is_open_to_it(site: Site) -> bool:
        is_maze = draft.rules.structures.kind(site.kind).layout is Layout.MAZE
        return not (site.hidden or is_maze or (is_fresh and site.entered) or work.is_in_site(hex_, site))

    fit = [site for site in hex_.sites if is_open_to_it(site)]
    first = dice.pick("lead-site", "Structure", range(len(fit)), RollKind.DETAILS) if fit else 0
    for site in sorted(fit[first:] + fit[:first], key=lambda site: site.kind not in kinds):
        structure = structures.structure_of(draft, dice, hex_, site.number)
        if not structure.by_hand and structure != draft.structure and (rooms := free_rooms(draft, structure)):
            rooms = [one for one in rooms if _A_PLACE.search(one.name)] or rooms
            room = dice.pick("lead-room", "Room", rooms[len(rooms) // 3 :], RollKind.DETAILS)
            return to_room(*structure.key, room.number)
    return None


def free_rooms(campaign: Campaign, structure: Structure) -> list[Room]:
    """The rooms whose contents a finding can replace. A room whose description has buttons must keep them."""
    site = campaign.one(Hex, structure.key[:2]).site(structure.site)
    table = table_named(campaign, campaign.rules.structures.kind(site.kind if site else "").rooms)
    with_buttons = {row.name for row in table.rows if row.choices}
    return [
        room
        for room in structure.rooms_proper
        if not (room.occupants or room.trap or room.in_story or room.name in with_buttons)
        and not structures.holds_a_lead(campaign, room)
    ]


def put_finding(draft: Draft, dice: Dice, lead: Lead) -> None:
    """Puts a lead's words, choices and foe at its target. Its thing is an item, which has a place of its own."""
    target, finding = lead.target, lead.finding
    if target is None or target.kind not in (ReferenceKind.ROOM, ReferenceKind.HEX):
        return
    waiting = None
    if finding.foe and not lead.accomplished:
        count = max(1, min(999, dice.roll("lead-foes", "How many", finding.number, RollKind.DETAILS)))
        waiting = Prepared(name=finding.foe, count=count, by_rules=True)
    if target.kind is ReferenceKind.HEX:
        hex_ = draft.one(Hex, target.hex_key)
        draft.edit(hex_, lead=lead.id, choices=finding.choices or hex_.choices, prepared=hex_.prepared or waiting)
    elif room := room_of(draft, target):
        contents = as_today(draft, finding.text, lead.mentions)
        room = room.replace(
            lead=lead.id, contents=contents, choices=finding.choices, choices_made=(), occupants=waiting
        )
        put_room(draft, target, room)


def reword_finding(draft: Draft, lead: Lead) -> None:
    """Gives the room that holds a lead's finding the finding's new words."""
    room = room_of(draft, lead.target) if lead.target else None
    if lead.target and room and room.lead == lead.id and not lead.is_of_the_secret:
        put_room(draft, lead.target, room.replace(contents=as_today(draft, lead.finding.text, lead.mentions)))


def holder_of(campaign: Campaign, target: Reference) -> Room | Hex | None:
    """The room or hex that a finding at this target is in."""
    return room_of(campaign, target) if target.kind is ReferenceKind.ROOM else campaign.get(Hex, target.hex_key)


def take_finding_away(draft: Draft, lead: Lead) -> None:
    """Removes what was put at a lead's target, unless the party has been there or the referee has made it their own."""
    target = lead.target
    if lead.reached or target is None or not target.is_on_the_map or target == party_place(draft):
        return
    if lead.plot and (item := draft.get(Item, lead.thing)) and item.place.is_on_the_map:
        remove_item(draft, item)
    place = holder_of(draft, target)
    if place is None or place.lead != lead.id or draft.one(Hex, target.hex_key).locked:
        return
    if isinstance(place, Hex):
        waiting = None if place.prepared and place.prepared.by_rules and not place.prepared.faction else place.prepared
        choices = () if place.choices == lead.finding.choices else place.choices
        draft.edit(place, lead=None, prepared=waiting, choices=choices)
        return
    blank = {Part.CONTENTS: "", Part.CHOICES: (), Part.OCCUPANTS: None}
    room = place.replace(lead=None, **{part.value: one for part, one in blank.items() if part not in (place.own or ())})
    put_room(draft, target, room)
