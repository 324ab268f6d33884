"""Updating leads and homes after a change to the city: a lead follows its target, or is withdrawn."""

from collections.abc import Iterator

from referee_screen.hexes.grid import CENTRE, Direction, Place
from referee_screen.hexes.terms import Side
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import Mention, Reference, ReferenceKind, to_hex, to_lead, to_person
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, LeadPlot, LeadSort
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex, Level, Structure
from referee_screen.rules.core.links import link
from referee_screen.rules.core.references import exists, room_of, site_of, without_room
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.people import blanks, plotting, residents, targets
from referee_screen.rules.world import reach, sites

HexKey = tuple[int, Place]
_SHUT = (Side.WALL, Side.ONE_WAY_IN)


def withdraw(draft: Draft, lead: Lead, why: str) -> None:
    """Takes a lead out of play, and tells the referee. One that was never heard is only noted in the journal."""
    targets.take_finding_away(draft, lead)
    draft.edit(lead, state=LeadState.WITHDRAWN)
    weight = Weight.ALERT if lead.is_open else Weight.QUIET
    draft.log(Topic.LEAD, f"Withdrawn: {link(draft, to_lead(lead.id))}", why, weight=weight)


def mend(draft: Draft, dice: Dice) -> None:
    """Looks again at whatever depends on something that this draft has changed."""
    redrawn = set(_redrawn_hexes(draft))
    for key in sorted(redrawn):
        for person in draft.indexed(Person, key):
            _rehouse(draft, dice, person)
    ways_are_lost = _has_lost_ways(draft)
    a_faction_is_lost = any(new is None for _, new in draft.changed(Faction))
    suspects = {lead.id: lead for lead in _dependants(draft, redrawn, everything=ways_are_lost or a_faction_is_lost)}
    for number in sorted(suspects):
        if (lead := draft.get(Lead, number)) and lead.is_live:
            _mend_lead(draft, dice, lead, redrawn)


def mend_all(draft: Draft, dice: Dice) -> None:
    """Looks again at every home and every lead, as if the whole map had been redrawn."""
    for person in draft.all(Person):
        if person.home and person.home.is_on_the_map and not person.dead:
            _rehouse(draft, dice, person)
    for number in [one.id for one in draft.all(Lead)]:
        if (lead := draft.one(Lead, number)).is_live:
            _mend_lead(draft, dice, lead, {lead.target.hex_key} if lead.target and lead.target.is_on_the_map else set())


def _redrawn_hexes(draft: Draft) -> Iterator[HexKey]:
    """The hexes that have been erased or rolled again, or have lost a structure, a room or a blockage."""
    for old, new in draft.changed(Hex):
        if old and (
            new is None
            or (new.peopled, new.lead, new.terrain) != (old.peopled or new.peopled, old.lead or new.lead, old.terrain)
            or len(new.blockages) < len(old.blockages)
            or any(not (now := new.site(site.number)) or (site.name and not now.name) for site in old.sites)
        ):
            yield old.key
    for before, after in draft.changed(Structure):
        if before and (after is None or after.plan != before.plan or _markers(before) - _markers(after)):
            yield before.level, before.place


def _markers(structure: Structure) -> set[int | None]:
    return {room.lead for room in structure.rooms} - {None}


def _has_lost_ways(draft: Draft) -> bool:
    def is_shut(old: Hex, new: Hex) -> bool:
        sides = zip(old.sides, new.sides, strict=True)
        return len(new.stairs) < len(old.stairs) or any(
            was is not now and {now, now.from_beyond} & {*_SHUT} for was, now in sides
        )

    return any(old and (new is None or is_shut(old, new)) for old, new in draft.changed(Hex)) or any(
        old and (new is None or new.extent != old.extent) for old, new in draft.changed(Level)
    )


def _dependants(draft: Draft, redrawn: set[HexKey], *, everything: bool) -> Iterator[Lead]:
    if everything or redrawn:  # edits, and the odd cleared blockage. A move does neither.
        yield from (*draft.indexed(Lead, LeadState.HEARD), *draft.indexed(Lead, LeadState.UNHEARD))
        return
    if any(old is None for old, _ in draft.changed(Hex)):
        yield from draft.indexed(Lead, ("way unsure", True))
    for item, _ in draft.changed(Item):
        yield from draft.indexed(Lead, ("thing", item.id)) if item else ()
    for person, _ in draft.changed(Person):
        if person:
            yield from (
                *draft.indexed(Lead, ("person", person.id)),
                *draft.indexed(Lead, ("from", to_person(person.id))),
            )


def _rehouse(draft: Draft, dice: Dice, person: Person) -> None:
    """Finds a home in the same hex, or else at the borehole, for somebody whose own has gone."""
    if person.home is None:
        return
    hex_ = draft.get(Hex, person.home.hex_key)
    if exists(draft, person.home):
        if hex_ and person.home.is_indoors:
            sites.name_sites(draft, dice, hex_)
    elif hex_ is None and exists(draft, to_hex(*person.home.hex_key)):
        draft.edit(person, home=to_hex(*person.home.hex_key))
    elif hex_ and exists(draft, to_hex(*hex_.key)):
        draft.edit(person, home=residents.home_in(draft, dice, hex_))
    else:
        level = person.home.hex_key[0]
        draft.edit(person, home=to_hex(level if draft.get(Level, level) else draft.levels[0].number, CENTRE))


def _has_lost_its_source(campaign: Campaign, lead: Lead) -> bool:
    giver = plotting.giver_of(campaign, lead.source)
    return lead.source is not None and (not exists(campaign, lead.source) or (giver is not None and giver.dead))


def _why_it_cannot_go_on(campaign: Campaign, lead: Lead) -> str:
    needs_its_source = not lead.is_open or (lead.sort is LeadSort.JOB and lead.errand is not Errand.DELIVER)
    if needs_its_source and _has_lost_its_source(campaign, lead):
        return "Whoever or whatever it came from is gone."
    if lead.person is not None and ((person := campaign.get(Person, lead.person)) is None or person.dead):
        return "The person whom it concerns is gone."
    if lead.thing is not None and campaign.get(Item, lead.thing) is None:
        return "The thing that it concerns is gone."
    if lead.against is not None and campaign.get(Faction, lead.against) is None:
        return "The faction that it is against is gone."
    if lead.unlocks and lead.unlocks.kind is ReferenceKind.SIDE:
        hex_ = campaign.get(Hex, lead.unlocks.hex_key)
        if hex_ is None or hex_.believed_sides[Direction(lead.unlocks.number)] is not Side.BLOCKED:
            return "The blockage is gone."
    return ""


def withdraw_dangling(draft: Draft, why: str) -> None:
    """Withdraws every lead whose target, or anything else that it needs, is not there. It looks at them all."""
    for lead in (one for one in draft.all(Lead) if one.is_live):
        has_lost_its_target = lead.target is not None and not exists(draft, lead.target)
        if lead.target and has_lost_its_target and lead.is_of_the_secret:
            _hide_the_secret_afresh(draft, lead.target)
        if has_lost_its_target or _why_it_cannot_go_on(draft, lead):
            withdraw(draft, lead, why)


def _hide_the_secret_afresh(draft: Draft, lost: Reference) -> None:
    if level := draft.get(Level, lost.hex_key[0]):
        draft.edit(level, has_secret=False)  # so it is placed again when play goes on


def _mend_lead(draft: Draft, dice: Dice, lead: Lead, redrawn: set[HexKey]) -> None:
    if lead.own and not lead.is_open and _has_lost_its_source(draft, lead):
        lead = draft.edit(lead, source=None)  # the referee's words are left for somebody else to tell
    if why := _why_it_cannot_go_on(draft, lead):
        withdraw(draft, lead, why)
        return
    if lead.target is None or not lead.target.is_on_the_map or lead.accomplished:
        return
    target = _target_now(draft, residents.dice_for(dice, "moving lead", lead.id), lead, lead.target, redrawn)
    if lead.sort is LeadSort.PROMISE or lead.own:
        draft.edit(lead, target=target)  # it stands by the referee's word, even with nowhere to point
    elif target is None:
        if lead.is_of_the_secret:
            _hide_the_secret_afresh(draft, lead.target)
        withdraw(draft, lead, "The place that it pointed to is gone.")
    elif target.is_on_the_map and (way := reach.way_to(draft, *target.hex_key)) is reach.Way.NONE:
        withdraw(draft, draft.one(Lead, lead.id), f"No way now leads to {link(draft, to_hex(*target.hex_key))}.")
    else:
        draft.edit(lead, way_unsure=target.is_on_the_map and way is reach.Way.UNSURE)
        if target != lead.target:
            _retarget(draft, lead, lead.target, target)


def _target_now(draft: Draft, dice: Dice, lead: Lead, target: Reference, redrawn: set[HexKey]) -> Reference | None:
    """Where the lead should point: to its person's home, to where its thing lies, or to its finding, put back."""
    if person := draft.get(Person, lead.person):
        return person.home
    item = draft.get(Item, lead.thing)
    if target.hex_key not in redrawn:
        is_lying = item and item.place.is_on_the_map and not lead.reached
        return item.place if item and is_lying else target if exists(draft, target) else None
    hex_ = draft.get(Hex, target.hex_key)
    if hex_ is None or not exists(draft, to_hex(*hex_.key)):
        return None
    if lead.is_of_the_secret:
        site, room = site_of(draft, target), room_of(draft, target)
        return target if site and room and room.lead is not None else None
    holder = targets.holder_of(draft, target) if exists(draft, target) else None
    if holder and (not lead.plot or holder.lead == lead.id):
        return target
    if not lead.plot:
        return item.place if item and item.place.is_on_the_map else to_hex(*hex_.key)
    kinds = (old.kind,) if (old := site_of(draft.base, target)) else ()
    spot = targets.spot_in(draft, dice, hex_, LeadPlot(outdoors=not target.is_indoors, sites=kinds), is_fresh=False)
    if spot := spot or (target if target.kind is ReferenceKind.HEX and not hex_.choices else None):
        targets.put_finding(draft, dice, lead.replace(target=spot))
        if item and item.place.is_on_the_map and item.place.hex_key == hex_.key:
            put_item(draft, item.replace(place=spot))
    return spot


def _retarget(draft: Draft, lead: Lead, old: Reference, new: Reference) -> None:
    mentions = [
        Mention(words=one.words, to=without_room(new)) if one.to == without_room(old) else one for one in lead.mentions
    ]
    text = lead.text
    was, room = (
        room_of(city, one) if one.kind is ReferenceKind.ROOM else None
        for city, one in ((draft.base, old), (draft, new))
    )
    if was and room and was.name and room.name:  # which the words may name, without a link
        text = text.replace(f"the {blanks.mid_sentence(was.name)}", f"the {blanks.mid_sentence(room.name)}")
    draft.edit(lead, target=new, text=text, mentions=mentions)
    weight = Weight.PLAIN if lead.is_open else Weight.QUIET
    draft.log(Topic.LEAD, f"Moved: {link(draft, to_lead(lead.id))}", f"It is now in {link(draft, new)}.", weight=weight)
