"""Where leads come from (people, town, papers, blockages, artifacts), and the party's hearing of one."""

from functools import partial
from itertools import chain, count

from referee_screen.common.formatting import day_of
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import LeadOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.reference import (
    Reference,
    ReferenceKind,
    to_artifact,
    to_hex,
    to_lead,
    to_person,
    to_room,
    to_side,
    to_structure,
    to_town,
)
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.leads import Lead, LeadState, Told, Truth
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Hex, Structure
from referee_screen.rules.core.links import as_today, link, retold
from referee_screen.rules.core.references import exists, hex_of, party_place, spoken_name, without_room
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import stowing, treasure
from referee_screen.rules.people import blanks, plotting, residents
from referee_screen.rules.tables.table_rolls import table_named

ANY_BLOCKAGE = "Any"
"""The name of the row that clears a blockage which has no row of its own."""
_LEADS_TO_A_JOB = 3
_LAST_NUMBER = 99  # on a pin, after which they begin again


def open_leads(campaign: Campaign) -> list[Lead]:
    """What the party has heard and not finished. Those with a deadline come first, the soonest at the top."""
    heard = campaign.indexed(Lead, LeadState.HEARD) if campaign.rules.people.in_use else []
    return sorted(heard, key=lambda lead: (lead.due is None, lead.due or 0, lead.id))


def unheard_from(campaign: Campaign, source: Reference | None) -> list[Lead]:
    return [lead for lead in campaign.indexed(Lead, ("from", source)) if not lead.is_open]


def title_of(campaign: Campaign, lead: Lead) -> str:
    return as_today(campaign, lead.title, lead.mentions)


def truth_words(campaign: Campaign, lead: Lead) -> str:
    """For the referee: whether a lead is true and, if it is not, what is really there."""
    if lead.sort in (LeadSort.PROMISE, LeadSort.CLUE) and lead.truth is Truth.TRUE:
        return ""
    found = as_today(campaign, lead.finding.text, lead.mentions) if lead.truth is not Truth.TRUE else ""
    return f"It is {lead.truth}. {found}".strip()


def reveal_name(draft: Draft, person: Person) -> Person:
    """Tells the players a person's name, and returns the person."""
    return draft.edit(person, known_as=person.players_name or person.known_as)


def hear(draft: Draft, dice: Dice, lead: Lead) -> Lead:
    """Tells the party a lead, and keeps a copy of it as it reached them."""
    due = day_of(draft.clock.now) + lead.days if lead.days else lead.due
    title, text = (retold(draft, one, lead.mentions, spoken=True) for one in (lead.title, lead.text))
    if place := hidden_place(lead):
        title = f"The way to {blanks.named(draft, place)}"
    giver = plotting.giver_of(draft, lead.source)
    for person in filter(None, (giver, draft.get(Person, lead.person))):
        reveal_name(draft, person)
    by = spoken_name(draft, to_person(giver.id)) if giver else ""
    told = Told(
        minute=draft.clock.now,
        title=title,
        text=text,
        by=by,
        mentions=draft.mentions_in(title, text),
        pin=pin_of(draft, lead),
        due=due,
    )
    lead = draft.edit(lead, state=LeadState.HEARD, due=due, told=told, number=_number_for(draft, lead))
    given = _hand_over_gift(draft, dice, lead)
    teller = f"From {link(draft, to_person(giver.id))}." if giver else ""
    notes = teller, f"Due on day {due}." if due else "", given, clues_words(draft, lead), truth_words(draft, lead)
    is_promise = lead.sort is LeadSort.PROMISE
    draft.log(
        Topic.LEAD,
        f"{lead.sort.capitalize()}: {link(draft, to_lead(lead.id))}",
        " ".join(filter(None, notes)),
        read_aloud=text,
        player_text=f"{'Promised' if is_promise else 'Heard'}: {title}. {text}".strip(),
    )
    return draft.one(Lead, lead.id)


def _number_for(campaign: Campaign, lead: Lead) -> int:
    """The number after the last that was given, so that none soon means something else. A secret's clues share one."""
    if found := next((one for one in clues_like(campaign, lead) if one.is_open), None):
        return found.number
    heard = campaign.keyed(Lead).values()
    _, last = max(((one.told.minute, one.number) for one in heard if one.told), default=(0, 0))
    in_use = {one.number for one in open_leads(campaign)}
    return next(one for one in chain(range(last + 1, _LAST_NUMBER + 1), count(1)) if one not in in_use)


def hidden_place(lead: Lead) -> Reference | None:
    """The structure that a clue to a level's secret points to."""
    is_a_clue = lead.is_of_the_secret and lead.target is not None and lead.target.is_indoors
    return to_structure(*lead.target.structure_key) if is_a_clue and lead.target else None


def clues_like(campaign: Campaign, lead: Lead) -> list[Lead]:
    """All the live clues to the same secret as this lead, found or not."""
    there = campaign.indexed(Lead, place.hex_key) if (place := hidden_place(lead)) else []
    return [one for one in there if one.is_of_the_secret and one.target == lead.target]


def clues_words(draft: Draft, lead: Lead) -> str:
    """For the referee: how many of a secret's clues have been found, and where the others lie."""
    if not (clues := clues_like(draft, lead)):
        return ""
    left = [link(draft, one.source) for one in clues if one.source and not one.is_open]
    others = f" Still to find: in {' and in '.join(left)}." if left else ""
    return f"They have {sum(one.is_open for one in clues)} of {len(clues)} clues to this level’s secret.{others}"


def pin_of(campaign: Campaign, lead: Lead) -> Reference | None:
    """The hex that a lead sends the party to. Once a job is done, that is the home of whoever pays for it."""
    if lead.accomplished and (giver := plotting.giver_of(campaign, lead.source)):
        return hex_of(giver.home)
    return hex_of(lead.target)


def _hand_over_gift(draft: Draft, dice: Dice, lead: Lead) -> str:
    if lead.gift is None:
        return ""
    gifts = treasure.make_items(draft, dice.unattended(), lead.gift, party_place(draft))
    stowing.pick_up(draft, gifts, overload=True)
    draft.edit(lead, gift=None, thing=gifts[0].id if gifts and lead.errand is Errand.DELIVER else lead.thing)
    return f"Given: {stowing.things_words(draft, gifts)}."


def _town_start(campaign: Campaign) -> Hex:
    """The borehole from which town's leads point: that of the deepest level that the party has been to."""
    boreholes = [campaign.one(Hex, (level.number, CENTRE)) for level in campaign.levels]
    return next((one for one in reversed(boreholes) if one.visited is not None), boreholes[0])


def start_for(campaign: Campaign, source: Reference | None) -> Hex:
    """The hex from which a lead with this source gives its directions."""
    giver = plotting.giver_of(campaign, source)
    place = giver.home if giver else source
    if place and place.is_on_the_map and exists(campaign, place) and (hex_ := campaign.get(Hex, place.hex_key)):
        return hex_
    is_from_town = campaign.party.in_town or (place and place.kind is ReferenceKind.TOWN)
    return _town_start(campaign) if is_from_town else campaign.here


def give_leads(draft: Draft, dice: Dice, person: Person, *, may_add_people: bool = True) -> None:
    """Rolls what a person knows and would ask, where they do not have it already. The referee's rumours come first."""
    rules, source = draft.rules.people, to_person(person.id)
    theirs, start = draft.indexed(Lead, ("from", source)), start_for(draft, source)
    draft.edit(person, has_leads=True)
    if all(lead.sort is LeadSort.JOB for lead in theirs):
        if loose := _loose_lead(draft, start.level):
            draft.edit(loose, source=source, found_in=to_hex(*start.key))
        else:
            plotting.deal_lead(draft, dice, rules.rumours, source, start, may_add_people=may_add_people)
    own = residents.dice_for(dice, f"job at {draft.clock.now}", person.id)
    if not any(lead.sort is LeadSort.JOB for lead in theirs) and own.one_in("has-job", "Job", rules.job_one_in):
        plotting.deal_lead(draft, dice, rules.jobs, source, start, may_add_people=may_add_people)


def _loose_lead(campaign: Campaign, level: int) -> Lead | None:
    """An unheard lead that anybody on this level may tell."""
    loose = unheard_from(campaign, None)
    return next((one for one in loose if not (place := hex_of(one.target)) or place.hex_key[0] <= level), None)


def hear_in_town(draft: Draft, dice: Dice) -> Lead | None:
    """Has the party hear one more lead from town: one that is waiting, a job if it has few, or else a rumour."""
    rules, start = draft.rules.people, _town_start(draft)
    lead = next(iter(unheard_from(draft, to_town())), None) or _loose_lead(draft, start.level)
    sorts = [one.sort for one in open_leads(draft)]
    if lead is None and len(sorts) > _LEADS_TO_A_JOB * sorts.count(LeadSort.JOB):
        patron = residents.make_person(draft, dice, rules.resident, to_town())
        if (lead := plotting.deal_lead(draft, dice, rules.jobs, to_person(patron.id), start)) is None:
            draft.remove(patron)
    lead = lead or plotting.deal_lead(draft, dice, rules.rumours, to_town(), start)
    if lead and lead.source is None:
        lead = draft.edit(lead, source=to_town(), found_in=to_hex(*start.key))
    return hear(draft, dice, lead) if lead else None


def leave_town_with_leads(draft: Draft, dice: Dice) -> None:
    wanted = draft.rules.people.leads_from_town
    for _ in range(wanted - sum(lead.sort is not LeadSort.PROMISE for lead in open_leads(draft))):
        hear_in_town(draft, dice)


def give_lead_from_choice(draft: Draft, dice: Dice, outcome: LeadOutcome, source: Reference | None) -> None:
    """Makes the lead that a choice gives, and has the party hear it."""
    if not draft.rules.people.in_use:
        return
    source = source if source and source.kind is ReferenceKind.PERSON else party_place(draft)
    if lead := plotting.deal_lead(draft, dice, outcome.table, source, start_for(draft, source), row_name=outcome.row):
        hear(draft, dice, lead)
    else:
        draft.log(Topic.LEAD, "It leads nowhere", "There is no place within reach that it could point to.")


def leave_a_paper(draft: Draft, dice: Dice, structure: Structure) -> None:
    """Gives a structure its one chance of a paper or an inscription that points somewhere else."""
    hex_, rules = draft.one(Hex, structure.key[:2]), draft.rules.people
    if structure.papered or structure.by_hand or hex_.locked or not structure.rooms_proper:
        return
    draft.edit(structure, papered=True)
    own = dice.unattended().at(*hex_.key, f"paper in {structure.site} of {hex_.name}")
    if not own.one_in("has-paper", "Paper", rules.paper_one_in):
        return
    source = to_room(*structure.key, own.pick("paper-room", "Room", structure.rooms_proper, RollKind.DETAILS).number)
    # A row always promises the same thing, so no level has one twice. A whole level needs more than there are.
    had = {one.plot for one in draft.indexed(Lead, ("written on", hex_.level)) if one.plot}
    deal = partial(plotting.deal_lead, draft, dice, source=source, start=hex_, may_add_people=False, but=had)
    if deal(rules.papers) is None and had and (rumour := deal(rules.rumours)):
        draft.edit(rumour, text=f"Somebody has chalked on the wall: “{rumour.text}”")


def way_to_clear(campaign: Campaign, side: Reference) -> Lead | None:
    """The lead to whatever clears this blockage, as it is told on this side of it."""
    return next(iter(campaign.indexed(Lead, ("unlocks", side))), None)


def locate_ways_to_clear(draft: Draft, dice: Dice, hex_: Hex) -> None:
    """Puts the means of clearing each of a hex's blockages somewhere that can be walked to from it."""
    table = table_named(draft, draft.rules.people.ways_to_clear)
    for blockage in hex_.blockages:
        side = to_side(*hex_.key, blockage.side)
        if way_to_clear(draft, side) is None:
            name = blockage.name if any(row.name == blockage.name for row in table.rows) else ANY_BLOCKAGE
            plotting.deal_lead(draft, dice, table.id, side, hex_, row_name=name, unlocks=side)


def locate_manual(draft: Draft, dice: Dice, artifact: Artifact, found_at: Reference) -> Lead | None:
    """The lead to an artifact's manual and spares, made if it has none."""
    unlocks = to_artifact(artifact.id)
    made = next(iter(draft.indexed(Lead, ("unlocks", unlocks))), None)
    return made or plotting.deal_lead(
        draft, dice, draft.rules.people.manuals, unlocks, start_for(draft, found_at), unlocks=unlocks
    )


def track_robbers(draft: Draft, dice: Dice, cache: Cache) -> None:
    """Gives the party, which has just found its cache robbed, the tracks that lead to its things."""
    lair = cache.taken_to
    if lair is None or not exists(draft, lair) or not (things := stowing.items_at(draft, lair)):
        return
    place = blanks.named(draft, without_room(lair))
    title = f"What was stolen, in {place}"
    text = (
        f"The thieves were heavily laden. Their tracks lead to {place}, {blanks.directions(draft, cache.place, lair)}."
    )
    lead = Lead(
        id=draft.new_id(),
        title=title,
        text=text,
        sort=LeadSort.CLUE,
        source=cache.place,
        found_in=hex_of(cache.place),
        target=lair,
        thing=things[0].id,
        mentions=draft.mentions_in(title, text),
    )
    hear(draft, dice, draft.put(lead))
