"""What has choices on offer, and taking one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.hexes.grid import Direction
from referee_screen.model.activity import Work
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Afterwards, Choice
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.reference import Reference, ReferenceKind, to_happening, to_hex, to_side
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Hex, Room
from referee_screen.rules.choices import work
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.links import as_today
from referee_screen.rules.core.references import party_place, place_name, put_room, room_of, site_of
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items.gear_lists import use_once
from referee_screen.rules.world.sides import set_side


class Offer(NamedTuple):
    """The choices that one thing has on offer, with the words for its card."""

    source: Reference
    title: str
    text: str
    choices: tuple[Choice, ...]

    @property
    def is_passing(self) -> bool:
        """True if playing on declines it."""
        return self.source.kind is ReferenceKind.HAPPENING


def offer_of(campaign: Campaign, source: Reference) -> Offer | None:
    """What this thing has on offer, if it is still there and has anything."""
    title, text, choices = "", "", tuple[Choice, ...]()
    if source.kind is ReferenceKind.HAPPENING and (happening := campaign.get(Happening, source.number)):
        title, text, choices = happening.title, happening.text, happening.choices
    elif source.kind is ReferenceKind.ITEM and (item := campaign.get(Item, source.number)):
        title, text, choices = item.name, item.text, item.choices
    elif source.kind is ReferenceKind.PERSON and (person := campaign.get(Person, source.number)):
        title, text, choices = person.name, person.wares, person.choices
    elif source.kind is ReferenceKind.ROOM and (room := room_of(campaign, source)):
        title, text, choices = (
            room.name or capitalised(place_name(campaign, source)),
            _caption(campaign, source, room),
            room.choices,
        )
    elif source.kind is ReferenceKind.HEX and (hex_ := campaign.get(Hex, source.hex_key)):
        title, choices = hex_.title, hex_.choices
        if (lead := campaign.get(Lead, hex_.lead)) and lead.finding.choices:
            text = as_today(campaign, lead.finding.text, lead.mentions)
    elif source.kind is ReferenceKind.SIDE and (hex_ := campaign.get(Hex, source.hex_key)):
        for blockage in hex_.blockages:
            if blockage.side == source.number:
                title, text, choices = blockage.name, blockage.text, blockage.choices
    return Offer(source, title, text, choices) if choices and campaign.rules.choices.in_use else None


def _caption(campaign: Campaign, source: Reference, room: Room) -> str:
    """The text for a room's offer: its contents, unless all its buttons came with its description."""
    site = site_of(campaign, source) if room.choices else None
    table = campaign.get(Table, campaign.rules.structures.kind(site.kind).rooms) if site else None
    described = [one for row in (table.rows if table else ()) if row.name == room.name for one in row.choices]
    return "" if all(one in described for one in room.choices) else room.contents


def offers_here(campaign: Campaign) -> list[Offer]:
    """What has just happened, the latest first, and then what the party's room or hex has on offer."""
    sources = [to_happening(one.id) for one in reversed(campaign.all(Happening))]
    return [offer for source in (*sources, party_place(campaign)) if (offer := offer_of(campaign, source))]


def _within_reach(campaign: Campaign) -> Iterator[Reference]:
    yield party_place(campaign)
    if not campaign.party.in_town and campaign.structure is None:
        yield to_hex(*campaign.here.key)
        yield from (to_side(*campaign.here.key, one.side) for one in campaign.here.blockages)


class TakeChoice(Action):
    """Presses one button of an offer. With nobody named, it touches those whom `outcomes.proposed` gives."""

    moves_play_on = True
    declines_choices = False

    source: Reference
    choice: int
    who: tuple[int, ...] = ()

    def clears_now_panel(self, campaign: Campaign) -> bool:
        return False


@rule("take-choice")
def take_choice(draft: Draft, action: TakeChoice, dice: Dice) -> None:
    source, offer = action.source, offer_of(draft, action.source)
    if offer is None or not 0 <= action.choice < len(offer.choices):
        raise Refusal("That is no longer on offer.")
    choice, who = offer.choices[action.choice], action.who
    if source.is_on_the_map and source not in _within_reach(draft):
        action.refuse_unless_overridden("The party is not there.")
    stays = source.is_on_the_map and work.is_work(choice)  # so that work which is given up leaves a place as it was
    if source.kind is ReferenceKind.ITEM:
        _use_up(draft, action, draft.one(Item, source.number))
    elif not stays:
        _take_from(draft, offer, action.choice)
    work.begin_choice(draft, dice, action, choice, who, title=offer.title, source=source, still_on_offer=stays)


def finish_work(draft: Draft, dice: Dice, action: Action, done: Work) -> None:
    """Gives what a choice has earned, unless the place no longer offers it."""
    if done.still_on_offer:
        offer = offer_of(draft, done.source)
        if offer is None or done.choice not in offer.choices or done.source not in _within_reach(draft):
            draft.log(done.topic, f"{done.title}: nothing comes of the work", "It is no longer on offer here.")
            return
        _take_from(draft, offer, offer.choices.index(done.choice))
    work.reward(draft, dice, action.replace(anyway=True), done)


def choices_left(choices: Sequence[Choice], taken: int) -> tuple[Choice, ...]:
    """Those that are still on offer once the one at this index has been taken."""
    match choices[taken].afterwards:
        case Afterwards.EVERYTHING:
            return tuple(choices)
        case Afterwards.THE_OTHERS:
            return *choices[:taken], *choices[taken + 1 :]
        case Afterwards.NOTHING:
            # Those that leave the others on offer are independent of it, so they stay.
            return tuple(one for one in choices if one.afterwards is Afterwards.THE_OTHERS)


def _use_up(draft: Draft, action: Action, item: Item) -> None:
    if item.bearer not in {one.id for one in draft.present}:
        action.refuse_unless_overridden(f"Nobody here is carrying {item.name}.")
    use_once(draft, item)


def _take_from(draft: Draft, offer: Offer, taken: int) -> None:
    source, choices = offer.source, choices_left(offer.choices, taken)
    if source.kind is ReferenceKind.HAPPENING:
        happening = draft.edit(draft.one(Happening, source.number), choices=choices)
        if not choices:
            draft.remove(happening)
    elif source.kind is ReferenceKind.ROOM and (room := room_of(draft, source)):
        made = tuple(dict.fromkeys((*room.choices_made, offer.choices[taken].label)))
        put_room(draft, source, room.replace(choices=choices, choices_made=made))
    elif source.kind is ReferenceKind.PERSON:
        draft.edit(draft.one(Person, source.number), choices=choices)
    elif source.kind is ReferenceKind.HEX:
        draft.edit(draft.one(Hex, source.hex_key), choices=choices)
    elif source.kind is ReferenceKind.SIDE:
        hex_, side = draft.one(Hex, source.hex_key), Direction(source.number)
        if blockage := hex_.blockage(side):
            set_side(draft, hex_, side, hex_.sides[side], blockage.replace(choices=choices))
