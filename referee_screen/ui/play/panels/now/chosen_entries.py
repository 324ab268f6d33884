"""Which of the latest journal entries Now shows, and in what order."""

from typing import NamedTuple

from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.party import Expedition
from referee_screen.model.story.people import Conversation
from referee_screen.rules.encounters import encounter_parts
from referee_screen.rules.factions.reports import faction_reports
from referee_screen.rules.supplies import light
from referee_screen.rules.town import town

MAX_CARDS, MAX_LINES = 8, 6
_MOST_ALERTS_ABOVE = 2
_BOOKKEEPING = (Topic.TIME, Topic.HAZARD, Topic.LIGHT, Topic.TRAVEL, Topic.CAMP)
_PLACES = (Topic.TRAVEL, Topic.STRUCTURE)


class ChosenEntries(NamedTuple):
    """In the order in which they stand. What the party's place has on offer comes after the first of these."""

    leading: list[Entry]  # the alerts, where the party has come, and what has happened since
    on_the_way: list[Entry]  # what happened before it got there
    routine: list[Entry]  # what needs nothing of the referee
    on_prompts: set[int]  # the ids of those that are left out because a prompt says the same

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(one.id for one in (*self.leading, *self.on_the_way, *self.routine)) | self.on_prompts


def choose_entries(campaign: Campaign, latest: list[Entry]) -> ChosenEntries:
    """`latest` is newest first."""
    on_prompts = _on_prompts(campaign, latest) | _on_the_town_page(campaign, latest)
    entries = [one for one in latest if one.id not in on_prompts]
    if any(map(light.is_darkness_entry, entries)) and light.lit_lights(campaign) and not light.is_dark(campaign):
        entries = [one for one in entries if not light.is_darkness_entry(one)]
    if (encounter := campaign.encounter) and encounter.entry not in on_prompts:
        scene = encounter_parts.summary(encounter)  # with whatever has been overruled
        entries = [one.replace(text=scene) if one.id == encounter.entry else one for one in entries]
    arrival = next((one for one in entries if one.topic in _PLACES and one.weight is not Weight.QUIET), None)
    routine = [one for one in entries if _is_routine(one, arrival)]
    notable = [one for one in entries if one.weight is not Weight.QUIET and not _is_routine(one, arrival)]
    notable = _most_pressing_first(notable)[:MAX_CARDS]
    since = [number for number, one in enumerate(notable) if arrival is None or one.id >= arrival.id]
    split = max(since, default=len(notable)) + 1
    routine = sorted(routine, key=lambda one: one.weight is Weight.QUIET)[:MAX_LINES]
    return ChosenEntries(notable[:split], notable[split:], routine, on_prompts)


def _is_routine(entry: Entry, arrival: Entry | None) -> bool:
    if entry.weight is Weight.QUIET:
        return entry.topic in _BOOKKEEPING
    if entry.weight is Weight.ALERT or entry.read_aloud or entry.is_prose or entry.unwritten:
        return False
    return entry.topic in (Topic.HAZARD, Topic.LIGHT) or (entry.topic is Topic.TRAVEL and entry is not arrival)


def _on_prompts(campaign: Campaign, latest: list[Entry]) -> set[int]:
    if campaign.question:
        return set()
    encounter, conversation = campaign.encounter, campaign.get(Conversation)
    ids = []
    if conversation:
        greetings = (
            one.id for one in latest if one.topic is Topic.PERSON and one.weight is Weight.QUIET and one.read_aloud
        )
        ids = [conversation.said, next(greetings, 0)]
    if encounter and not encounter.round:
        ids.append(encounter.entry)
    elif not encounter and campaign.rules.choices.in_use:
        ids += (one.entry for one in campaign.all(Happening))
    return {one for one in ids if one}


def _on_the_town_page(campaign: Campaign, latest: list[Entry]) -> set[int]:
    titles = [town.report_title(one) for one in campaign.all(Expedition)[-1:]] if campaign.party.in_town else []
    return {one.id for one in latest if one.title in titles}


def _most_pressing_first(entries: list[Entry]) -> list[Entry]:
    """What needs the referee, and after it the newest."""
    fought = max((one.id for one in entries if one.topic is Topic.FIGHT), default=0)
    ordered = sorted(
        entries, key=lambda one: one.weight is not Weight.ALERT or (one.topic is Topic.ENCOUNTER and one.id < fought)
    )
    if len(ordered) > 1 and _gives_way(*ordered[:2]):
        ordered[:2] = ordered[1], ordered[0]
    return ordered


def _gives_way(first: Entry, second: Entry) -> bool:
    if first.topic is Topic.LEAD and first.is_prose:
        return bool(second.read_aloud)  # a place is described before what a lead says of it
    if first.topic is second.topic is Topic.STRUCTURE:
        return bool(first.read_aloud and second.read_aloud)  # and a building before its first room
    # The upkeep of a stay would push the last faction out of sight.
    return first.topic is Topic.TOWN and first.weight is Weight.PLAIN and bool(faction_reports(second))


def above_the_prompts(campaign: Campaign, leading: list[Entry], newest: Entry) -> list[Entry]:
    """Those that a tall prompt would push out of sight, and that the referee must not miss."""
    if campaign.question:
        return []
    if newest in leading[:1] and leading[0].topic is Topic.DICE:
        return leading[:1]  # dice that were clicked on the prompt itself
    if campaign.encounter is None:
        return [one for one in leading if one.topic is Topic.LEAD and one.read_aloud][:1]  # a secret, before its choice
    if campaign.encounter.round:
        return []
    # Moving on from an encounter clears Now: so what came of the turn that brought it, and any alarm before it.
    results = [one for one in leading if one.topic in (Topic.LOCAL, Topic.DICE) and one.text and not one.is_prose]
    alerts = [one for one in leading if one.weight is Weight.ALERT and one.topic is not Topic.ENCOUNTER]
    return [one for one in leading if one in (*results[:1], *alerts[:_MOST_ALERTS_ABOVE])]


def needs_a_card(entry: Entry, *, is_first: bool) -> bool:
    """False if a line will do for it: it is only a title, and not the roll that has just been made."""
    has_more = entry.text or entry.read_aloud or entry.unwritten
    return bool(has_more or entry.weight is Weight.ALERT or (is_first and entry.rolls))
