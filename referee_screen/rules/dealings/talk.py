"""Talk: naming the leader of an encounter or calling on a resident, and hearing what they know."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, capitalised, day_of
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Encounter, Fate, Foe
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_person, to_town
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.people import Conversation, Person
from referee_screen.model.story.plots import LeadSort
from referee_screen.model.world import Faction
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.links import as_today, link, link_name
from referee_screen.rules.core.references import is_near, party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import encounter_parts, meetings
from referee_screen.rules.factions import deeds
from referee_screen.rules.fights import initiative
from referee_screen.rules.people import leads, residents
from referee_screen.rules.tables import bestiary, unwritten
from referee_screen.rules.tables.table_rolls import is_unwritten

FRESH_NEWS_DAYS = 7  # after which somebody who has told all that they knew has heard something else
_MEETINGS_KEPT = 3


def _may_speak(creature: Creature) -> bool:
    """A stat line or a bare name does not say whether it thinks, so that is left to the referee."""
    return bool(creature.thinking or creature.stat_line or creature.blank)


def _spokesman(encounter: Encounter) -> Foe | None:
    able = [foe for foe in encounter.foes if foe.fate in (Fate.FIGHTING, Fate.SURRENDERED)]
    thinking = [foe for foe in able if foe.person is not None or _may_speak(encounter.creature_of(foe))]
    return min(thinking, key=lambda foe: foe.person is None, default=None)


def can_talk(campaign: Campaign) -> bool:
    """True if the encounter under way has somebody to talk to."""
    return bool(campaign.rules.people.in_use and campaign.encounter and _spokesman(campaign.encounter))


def people_at(campaign: Campaign, place: Reference) -> list[Person]:
    """The living people whose home is in this hex, or in town."""
    return (
        campaign.indexed(Person, place.hex_key if place.is_on_the_map else to_town())
        if campaign.rules.people.in_use
        else []
    )


def talking_to(campaign: Campaign) -> Person | None:
    conversation = campaign.get(Conversation)
    return campaign.get(Person, conversation.person) if conversation and campaign.rules.people.in_use else None


class Talk(Action):
    """Talks to this person or, with none named, to the leader of the encounter. It takes no time."""

    moves_play_on = True
    declines_choices = False

    person: int | None = None

    def clears_now_panel(self, campaign: Campaign) -> bool:
        return False


@rule("talk")
def talk(draft: Draft, action: Talk, dice: Dice) -> None:
    if not draft.rules.people.in_use:
        raise Refusal("Under these rules there are no named people.")
    person = _leader(draft, dice, action) if action.person is None else draft.one(Person, action.person)
    draft.name_act(f"talk to {person.name}")
    if person.dead:
        raise Refusal(f"{person.name} is dead.")
    if action.person is not None and not is_near(draft, person.home):
        action.refuse_unless_overridden(f"{person.name} does not live here.")
    if talking_to(draft) == person:
        return
    now, is_new = draft.clock.now, person.met is None
    draft.put(Conversation(person=person.id, last_time=person.last_meeting))
    if not person.has_leads or (person.met is not None and now - person.met >= FRESH_NEWS_DAYS * DAY):
        with draft.holding_rolls():
            leads.give_leads(draft, dice, person)
    look = as_today(draft, person.look, person.mentions, spoken=True) if is_new else person.look_heard
    # A meeting of which nothing came is one sentence, and gives way to the next.
    notable = [line for line in person.last_meeting.splitlines() if not line.endswith((").", "in town."))][
        1 - _MEETINGS_KEPT :
    ]
    where = link_name(draft, to_town() if draft.party.in_town else to_hex(*draft.here.key))
    person = draft.edit(
        leads.reveal_name(draft, person),
        met=now,
        look_heard=look,
        last_meeting="\n".join((*notable, f"Day {day_of(now):,}, in {where}.")),
    )
    draft.log(
        Topic.PERSON,
        f"The party talks to {link(draft, to_person(person.id))}",
        read_aloud=look if is_new else "",
        weight=Weight.QUIET,  # the card of the conversation says it all
        player_text=f"The party talks to {person.known_as or 'somebody'}. {look if is_new else ''}".strip(),
    )


def remember(draft: Draft, person: Person | None, what: str) -> None:
    """Adds a sentence to what a person's card says of today."""
    if person:
        person, today = draft.one(Person, person.id), f"Day {day_of(draft.clock.now):,}"
        lines = person.last_meeting.splitlines()
        if not (lines and lines[-1].startswith((f"{today}, in ", f"{today}. "))):
            lines.append(f"{today}.")
        if what not in lines[-1]:
            lines[-1] += f" {what}"
            draft.edit(person, last_meeting="\n".join(lines[-_MEETINGS_KEPT:]))


def _leader(draft: Draft, dice: Dice, action: Action) -> Person:
    """The leader of the encounter: one already named, somebody known in the region, or somebody new."""
    encounter = meetings.current_encounter(draft)
    if (foe := _spokesman(encounter)) is None:
        action.refuse_unless_overridden(f"There is no talking to {encounter.title}.")
        foe = next(iter(encounter.standing or encounter.foes))
    if person := draft.get(Person, foe.person):
        return person
    creature, here = encounter.creature_of(foe).name, residents.populate_hex(draft, dice, draft.here)
    known = [
        one
        for one in draft.indexed(Person, ("region", here.region))
        if one.creature.casefold() == creature.casefold() and (one.known_as or one.own) and one.home != to_town()
        if one.home is None or one.home.hex_key[0] == here.level
    ]
    odds = draft.rules.people.again_in_six
    detail = f"On {odds} or less, it is somebody whom they know."
    if known and dice.roll("met-again", "Met before", "d6", RollKind.ENCOUNTERS, detail=detail) <= odds:
        person = dice.unattended().pick("who-again", "Who", known, RollKind.DETAILS)
    else:
        home = to_town() if draft.party.in_town else residents.home_in(draft, dice, here)
        person = residents.make_person(draft, dice, creature, home, encounter.faction)
    _make_leader(draft, foe, person)
    return person


def _make_leader(draft: Draft, foe: Foe, person: Person) -> None:
    """Makes this foe the person, whose attitude then counts towards the reaction."""
    encounter = meetings.current_encounter(draft)
    named = foe.replace(person=person.id, name=person.players_name or foe.name)
    encounter = encounter.with_foe(named).replace(faction=person.faction or encounter.faction)
    draft.put(encounter_parts.with_reaction_updated(draft, encounter))


class EndTalk(Action):
    pass


@rule("end-talk")
def end_talk(draft: Draft, action: EndTalk, dice: Dice) -> None:
    draft.name_act("stop talking")
    if conversation := draft.get(Conversation):
        draft.remove(conversation)


def end_by_playing_on(draft: Draft, action: Action, dice: Dice) -> None:
    if action.moves_play_on and action.declines_choices and (conversation := draft.get(Conversation)):
        draft.remove(conversation)


class FightPerson(Action):
    """Comes to blows with somebody whom the party has called on."""

    moves_play_on = True

    person: int


@rule("fight-person")
def fight_person(draft: Draft, action: FightPerson, dice: Dice) -> None:
    person = draft.one(Person, action.person)
    if person.dead or draft.encounter:
        raise Refusal(f"{person.name} is dead." if person.dead else "End the encounter first.")
    creature = bestiary.creature_named(draft, person.creature or draft.rules.people.resident)
    meetings.meet_one(draft, dice, creature or bestiary.made_up(person.creature or person.name, "1"), person.faction)
    _make_leader(draft, meetings.current_encounter(draft).foes[0], person)
    initiative.come_to_blows(draft, dice)
    draft.name_act(f"fight {person.name}")


def record_fates(draft: Draft, encounter: Encounter) -> None:
    """Notes what became of each named person in an encounter that has ended."""
    for foe in encounter.foes:
        person = draft.get(Person, foe.person)
        if person and foe.fate is Fate.DEAD:
            draft.edit(person, dead=True, known_dead=True)
            remember(draft, person, "The party killed them.")
            leads_whom = [one.name for one in draft.all(Faction) if one.leader == person.id]
            title = f"{capitalised(link(draft, to_person(person.id)))} is dead"
            text = f"{leads_whom[0]} will need a new leader." if leads_whom else ""
            draft.log(Topic.PERSON, title, text, player_text=f"{person.known_as or 'Somebody'} is dead.")
        elif person and encounter.round:
            remember(draft, person, "It came to blows.")
            draft.log_bookkeeping(Topic.PERSON, deeds.shift_attitude(draft, person, -1).rstrip("."))


def within_hearing(campaign: Campaign) -> list[Lead]:
    """The unheard leads that are written where the party is: in its room, or in the open in its hex."""
    place = party_place(campaign)
    is_written = campaign.rules.people.in_use and place.kind is not ReferenceKind.TOWN
    return leads.unheard_from(campaign, place) if is_written else []


class HearLead(Action):
    """Tells the party a lead. With none named, it is whatever town has next."""

    lead: int | None = None


@rule("hear-lead")
def hear_lead(draft: Draft, action: HearLead, dice: Dice) -> None:
    if not draft.rules.people.in_use:
        raise Refusal("Under these rules there are no leads.")
    if action.lead is None:
        draft.name_act("ask around town")
        if leads.hear_in_town(draft, dice) is None:
            if is_unwritten(draft, draft.rules.people.rumours):
                unwritten.report(draft, draft.rules.people.rumours, Topic.LEAD, "A rumour", needs_the_referee=True)
                return
            raise Refusal("Town knows of nothing more within reach of the borehole.")
        return
    lead = draft.one(Lead, action.lead)
    draft.name_act("hear a lead")
    if lead.state is not LeadState.UNHEARD:
        raise Refusal("The party has heard that already." if lead.told else "That lead has been withdrawn.")
    lead = leads.hear(draft, dice, lead)
    if (person := talking_to(draft)) and lead.source == to_person(person.id):
        remember(
            draft,
            person,
            "They gave the party a job." if lead.sort is LeadSort.JOB else f"They passed on a {lead.sort}.",
        )
        draft.edit(draft.one(Conversation), said=draft.one(Counters).last_entry)
