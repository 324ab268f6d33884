"""Following a lead: arriving where it points, doing its errand, and finishing it or being paid."""

from typing import Literal

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised, listed
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Side
from referee_screen.model.activity import ActivityKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Afterwards, Choice, CoinOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_lead, to_person, to_town
from referee_screen.model.ruleset import Repair
from referee_screen.model.story.leads import Lead, LeadState, Truth
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Errand, LeadSort
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.choices.outcomes import carry_out
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.links import as_today, in_a_sentence, link, retold
from referee_screen.rules.core.references import is_near, party_place, record_of, site_of
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import talk
from referee_screen.rules.encounters import survivors
from referee_screen.rules.factions import deeds
from referee_screen.rules.items.gear_lists import remove_item
from referee_screen.rules.people import leads, plotting, targets
from referee_screen.rules.people.things_owed import coin_owed, things_owed
from referee_screen.rules.tables.table_rolls import table_named
from referee_screen.rules.town.spending import spend
from referee_screen.rules.world import sides, sites

_DEEDS = {LeadSort.PROMISE: "kept its promise", LeadSort.JOB: "finished the job"}


def payer_of(campaign: Campaign, lead: Lead) -> Person | None:
    """Who has to be found to finish a lead: whoever gave the job, is to have the gift, or was made the promise."""
    if lead.errand is Errand.DELIVER or lead.sort is LeadSort.PROMISE:
        return campaign.get(Person, lead.person)
    return plotting.giver_of(campaign, lead.source) if lead.sort is LeadSort.JOB else None


def _is_in_hand(campaign: Campaign, lead: Lead) -> bool:
    item = campaign.get(Item, lead.thing)
    is_stored = item is not None and campaign.party.in_town and item.place == to_town()
    return item is not None and (is_stored or item.bearer in {one.id for one in campaign.living})


def is_ready(campaign: Campaign, lead: Lead) -> bool:
    """True if a job has only to be reported, or its thing handed over."""
    if lead.errand in (Errand.FETCH, Errand.DELIVER):
        return lead.is_open and _is_in_hand(campaign, lead)
    return lead.is_open and lead.accomplished


def is_at_hand(campaign: Campaign, person: Person | None) -> bool:
    """True if the party is where this person lives, or is talking to them. With nobody, it is true in town."""
    return is_near(campaign, person.home) or talk.talking_to(campaign) == person if person else campaign.party.in_town


def to_hand_in(campaign: Campaign) -> list[Lead]:
    """The jobs that are ready and whose payer is at hand, and the promises to somebody whom the party is back with."""
    party = campaign.party
    came = campaign.clock.now if party.in_town else party.entered_at

    def is_awaited(lead: Lead) -> bool:
        if lead.sort is LeadSort.JOB:
            return is_ready(campaign, lead) and is_at_hand(campaign, payer_of(campaign, lead))
        if lead.sort is not LeadSort.PROMISE or lead.person is None or lead.told is None:
            return False
        is_there = is_at_hand(campaign, payer_of(campaign, lead))
        return is_there and (lead.told.minute < came or lead.id in things_owed(campaign))

    return list(filter(is_awaited, leads.open_leads(campaign)))


def scene_words(campaign: Campaign, lead: Lead) -> str:
    """For the referee, before a job is handed in: its twist, or how the party finds whoever is to have the gift."""
    person = talk.talking_to(campaign)
    if person and person.id == lead.person and person.notes == lead.finding.text:
        return ""  # the card of the conversation has it
    if lead.truth is not Truth.TRUE:
        return leads.truth_words(campaign, lead)
    return as_today(campaign, lead.finding.text, lead.mentions) if lead.errand is Errand.DELIVER else ""


def stop_to_hand_in(draft: Draft) -> None:
    """Stops a route that would take the party past somebody for whom it has a thing or a report."""
    for lead in to_hand_in(draft) if draft.agenda.bound_for else ():
        if lead.sort is LeadSort.JOB or lead.id in things_owed(draft):
            _stop_the_route(draft)


def is_an_errand(campaign: Campaign, place: Reference) -> bool:
    """True if what is on offer here is what a lead has sent the party for, or goes with a level's secret."""
    holder = targets.holder_of(campaign, place) if place.kind in (ReferenceKind.ROOM, ReferenceKind.HEX) else None
    lead = campaign.get(Lead, holder.lead) if holder else None
    return lead is not None and (lead.is_of_the_secret or bool(lead.told and lead.finding.choices))


def pointing_here(campaign: Campaign) -> list[Lead]:
    """The open leads with something still to do in a structure of the party's hex, or with somebody to find there."""
    if campaign.party.in_town or not campaign.rules.people.in_use:
        return []
    heard = (lead for lead in campaign.indexed(Lead, campaign.here.key) if lead.is_open and not lead.accomplished)
    return [
        lead
        for lead in heard
        if lead.sort is not LeadSort.PROMISE and lead.target and (lead.target.is_indoors or lead.person)
    ]


def point_out_targets(draft: Draft) -> None:
    """Stops a route, and shows the party the structure, when it first comes to the hex of an open lead."""
    for lead in pointing_here(draft):
        if lead.target and not lead.arrived:
            draft.edit(lead, arrived=True)
            if site := site_of(draft, lead.target):
                sites.edit_site(draft, draft.here, site.number, pointed_out=True)
            # Now has a card for it, for as long as the party is here.
            draft.log_bookkeeping(
                Topic.LEAD,
                f"A lead points here: {link(draft, to_lead(lead.id))}",
                f"{capitalised(link(draft, lead.target))}.",
            )
            _stop_the_route(draft)


def _stop_the_route(draft: Draft) -> None:
    if draft.agenda.bound_for is not None and draft.structure is None:
        stop_time(draft)


def follow_leads(draft: Draft, dice: Dice) -> None:
    """Moves on each lead whose target the party is at, or whose thing it has picked up."""
    for lead in [] if draft.party.in_town else draft.indexed(Lead, draft.here.key):
        if lead.sort is not LeadSort.PROMISE and not lead.is_hidden and _is_at_target(draft, lead):
            if not draft.one(Lead, lead.id).reached:  # reaching one clue's target reaches the others'
                _reach(draft, lead)
            if (lead := draft.one(Lead, lead.id)).is_live and not lead.accomplished and _is_errand_done(draft, lead):
                _accomplish(draft, dice, lead)
    for _, item in draft.changed(Item):
        for lead in draft.indexed(Lead, ("thing", item.id)) if item and item.bearer else ():
            if lead.errand is Errand.FETCH and not lead.accomplished:
                _accomplish(draft, dice, draft.edit(lead, reached=True))


def _is_at_target(campaign: Campaign, lead: Lead) -> bool:
    if lead.person is not None:
        return (person := talk.talking_to(campaign)) is not None and person.id == lead.person
    place, target = party_place(campaign), lead.target
    if target is None or not campaign.living:
        return False
    if target.kind is ReferenceKind.STRUCTURE:
        return place.is_indoors and place.structure_key == target.structure_key
    return place == target or not target.is_indoors


def _reach(draft: Draft, lead: Lead) -> None:
    draft.edit(lead, reached=True)
    found = retold(draft, lead.finding.text, lead.mentions)
    # A room's own card has its finding, and so has the card of a hex's choices.
    is_on_a_card = (
        lead.finding.choices
        or (lead.plot and lead.person)
        or (lead.plot and lead.target and lead.target.kind is ReferenceKind.ROOM)
    )
    if lead.is_of_the_secret:
        _learn_the_secret(draft, lead, found)
    elif lead.is_open:
        truth = "" if lead.truth is Truth.TRUE else f"It is {lead.truth}."
        text = f"{truth} {'' if is_on_a_card else found}".strip()
        draft.log(Topic.LEAD, f"This is the place: {link(draft, to_lead(lead.id))}", text, is_prose=True)
        _stop_the_route(draft)
    elif found and not is_on_a_card and lead.person is None:
        draft.log(Topic.LEAD, "What is here", found, is_prose=True)


def _learn_the_secret(draft: Draft, lead: Lead, secret: str) -> None:
    for clue in draft.indexed(Lead, draft.here.key):
        if clue.is_of_the_secret and clue.target == lead.target:
            draft.edit(clue, reached=True, state=LeadState.DONE if clue.is_open else LeadState.WITHDRAWN)
    title = f"The secret of {in_a_sentence(lead.plot)}"
    level = draft.party.level
    has_more = level < len(table_named(draft, draft.rules.people.level_secrets).rows)
    more = (
        f"The story goes on in the secret of level {level + 1}, whose clues lie near its borehole." if has_more else ""
    )
    draft.log(Topic.LEAD, title, more, read_aloud=secret, is_prose=True, player_text=f"Done: {title}. {secret}")


def _is_errand_done(campaign: Campaign, lead: Lead) -> bool:
    holder = targets.holder_of(campaign, lead.target) if lead.target else None
    if lead.errand is Errand.CLEAR and lead.target:
        waiting = survivors.waiting_at(campaign, lead.target)
        return campaign.encounter is None and waiting is None
    if lead.errand is Errand.WORK:
        needed = {one.label for one in lead.finding.choices if one.afterwards is Afterwards.NOTHING}
        is_at_work = any(one.kind in (ActivityKind.TURN, ActivityKind.TURNS) for one in campaign.agenda.activities)
        return holder is not None and not is_at_work and not any(one.label in needed for one in holder.choices)
    return lead.errand is Errand.VISIT


def _accomplish(draft: Draft, dice: Dice, lead: Lead) -> None:
    """Marks an errand as done. A job has then to be reported, and any other lead is finished."""
    lead = draft.edit(lead, accomplished=True)
    if lead.sort is not LeadSort.JOB:
        _close(draft, lead, LeadState.DONE if lead.is_open else LeadState.WITHDRAWN, _unlock(draft, lead))
    elif lead.told:
        draft.edit(lead, told=lead.told.replace(pin=leads.pin_of(draft, lead)))
        payer = payer_of(draft, lead)
        home = f", in {link(draft, payer.home)}" if payer and payer.home else ""
        text = f"Go back to {link(draft, to_person(payer.id))}{home}." if payer else "It is paid in town."
        draft.log(Topic.LEAD, f"To be reported: {link(draft, to_lead(lead.id))}", text)


def _unlock(draft: Draft, lead: Lead) -> str:
    """Clears the blockage, or explains and mends the artifact, that a lead was the way to."""
    unlocks = lead.unlocks
    if unlocks and isinstance(artifact := record_of(draft, unlocks), Artifact) and artifact.found:
        condition = artifact.condition if artifact.condition is Repair.DESTROYED else Repair.SOUND
        draft.edit(artifact, understood=True, condition=condition, empty_too=False)
        return f"With it the party knows {artifact.name} for what it is, and can put it in order."
    if unlocks and unlocks.kind is ReferenceKind.SIDE and (hex_ := draft.get(Hex, unlocks.hex_key)):
        side = Direction(unlocks.number)
        if hex_.sides[side] is Side.BLOCKED:
            (sides.set_side if lead.is_open else sides.set_side_unseen)(draft, hex_, side, Side.OPEN)
            return f"The way {side.words} from {link(draft, to_hex(*hex_.key), spoken=True)} is clear."
    return ""


def _close(draft: Draft, lead: Lead, state: LeadState, known: str = "", secret: str = "", aloud: str = "") -> None:
    """Ends a lead. The players are told only of one that they had heard, and only what is `known`."""
    ending, text = draft.edit(lead, state=state).state_words, f"{known} {secret}".strip()
    word = f"Promise {ending}" if lead.sort is LeadSort.PROMISE else ending.capitalize()
    if lead.told and state is not LeadState.WITHDRAWN:
        weight = Weight.ALERT if state is LeadState.FAILED else Weight.PLAIN if text else Weight.QUIET
        player_text = f"{word}: {lead.told.title}. {known}".strip()
        draft.log(
            Topic.LEAD,
            f"{word}: {link(draft, to_lead(lead.id))}",
            text,
            read_aloud=aloud,
            weight=weight,
            player_text=player_text,
        )
    elif text:
        draft.log(Topic.LEAD, "Out of the party’s sight", text)


def fail(draft: Draft, lead: Lead) -> None:
    """Ends a lead that has not been done. A broken promise lowers the attitude of the person, and of their faction."""
    person, said = payer_of(draft, lead), []
    if person and lead.sort is LeadSort.PROMISE:
        said.append(deeds.shift_attitude(draft, person, -1))
        if (faction := draft.get(Faction, person.faction)) and draft.rules.factions.in_use:
            said.append(deeds.shift_attitude(draft, faction, -1))
    deed = "broke its promise" if lead.sort is LeadSort.PROMISE else "failed them"
    talk.remember(draft, person, f"The party {deed}: “{leads.title_of(draft, lead)}”.")
    _close(draft, lead, LeadState.FAILED, secret=" ".join(said))


class FinishLead(Action):
    """Hands in a job, keeps a promise, or rules that a lead is done, has failed or is dropped."""

    lead: int
    how: Literal["done", "failed", "dropped"] = "done"
    hands_over: bool = True  # the coin that is owed, and the thing if the party has it


@rule("finish-lead")
def finish_lead(draft: Draft, action: FinishLead, dice: Dice) -> None:
    lead = draft.one(Lead, action.lead)
    draft.name_act({"done": "finish", "failed": "fail", "dropped": "drop"}[action.how] + f" a {lead.sort}")
    if not lead.is_open:
        raise Refusal("That lead is not open.")
    if action.how == "failed":
        fail(draft, lead)
    elif action.how == "dropped":
        if lead.errand is Errand.DELIVER and _is_in_hand(draft, lead) and _is_with_its_giver(draft, lead):
            remove_item(draft, draft.one(Item, lead.thing))  # it is handed back
        draft.edit(lead, state=LeadState.WITHDRAWN)
        draft.log_bookkeeping(Topic.LEAD, f"Dropped: {link(draft, to_lead(lead.id))}")
    else:
        _hand_in(draft, dice, action, lead)


def _is_with_its_giver(campaign: Campaign, lead: Lead) -> bool:
    return (person := talk.talking_to(campaign)) is not None and lead.source == to_person(person.id)


def _hand_in(draft: Draft, dice: Dice, action: FinishLead, lead: Lead) -> None:
    payer, name, said = payer_of(draft, lead), draft.act_name, []
    if thing := things_owed(draft).get(lead.id) if action.hands_over else None:
        remove_item(draft, thing)
    handed = [thing.name] if thing else []
    if coin := coin_owed(draft, lead) if action.hands_over else 0:
        handed.append(spend(draft, dice, action, coin, "Keeping it").removeprefix(" for "))
    if payer and lead.errand is Errand.DELIVER and payer.notes and payer.notes == lead.finding.text:
        payer = draft.edit(payer, notes=f"As the party found them: {payer.notes}")
    if payer:
        deed = f"{_DEEDS.get(lead.sort, 'came as it was told')}: “{leads.title_of(draft, lead)}”"
        talk.remember(draft, leads.reveal_name(draft, payer), f"The party {deed}.")
    patron = plotting.giver_of(draft, lead.source) if lead.sort is LeadSort.JOB else payer
    if patron:
        said.append(deeds.shift_attitude(draft, patron, 1))
    if lead.sort is LeadSort.JOB:
        said.append(deeds.favour(draft, dice, draft.get(Faction, patron.faction if patron else None), 1))
        said.append(deeds.favour(draft, dice, draft.get(Faction, lead.against), -1))
    thanks = retold(draft, lead.thanks, lead.mentions, spoken=True)
    known = f"{f'Handed over: {listed(handed)}.' if handed else ''} {_unlock(draft, lead)}".strip()
    _close(draft, lead, LeadState.DONE, known, " ".join(filter(None, said)), thanks)
    if gains := (*([CoinOutcome(amount=str(lead.pay))] if lead.pay else []), *lead.reward):
        source: Reference | None = to_person(payer.id) if payer else None
        carry_out(
            draft,
            dice,
            action,
            Choice(label="The reward", success=gains),
            title=payer.name if payer else "A lead",
            source=source,
            topic=Topic.TREASURE,
        )
    draft.name_act(name)
