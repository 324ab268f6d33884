"""What one campaign of the playtest came to, and the watching that fills it in. Nothing here decides anything."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from playtest.stops import Stop, stop_in
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.table import Table
from referee_screen.model.things.item import Item
from referee_screen.rules.core.references import party_place
from referee_screen.rules.people import leads

NEAR = 3  # hexes


@dataclass
class Trip:
    """One expedition."""

    why_home: str = ""
    left_something: bool = False


@dataclass
class Figures:
    """The raw figures of one seed."""

    seed: int
    minutes_below: int = 0
    minutes_near_a_lead: int = 0
    stops: Counter[Stop] = field(default_factory=Counter)
    rooms: list[str] = field(default_factory=list)
    hex_lines: dict[int, list[str]] = field(default_factory=dict)  # by level
    effects: list[str] = field(default_factory=list)
    creatures: Counter[str] = field(default_factory=Counter)
    trips: list[Trip] = field(default_factory=list)
    treasure: int = 0
    costs: Counter[str] = field(default_factory=Counter)
    second_level_after: int | None = None  # expeditions
    enchanted: int = 0
    artifacts: int = 0
    goals: int = 0
    fights: int = 0
    flights: int = 0
    deaths: int = 0
    wipes: int = 0
    leads_done: int = 0
    leads_dropped: int = 0
    snags: Counter[str] = field(default_factory=Counter)  # refusals that it did not expect, and dead ends


def enchanted_names(campaign: Campaign) -> frozenset[str]:
    table = campaign.get(Table, "enchanted-things")
    parts = (part for row in (table.rows if table else ()) for part in row.treasure)
    return frozenset(part.name for part in parts if isinstance(part, ItemOutcome))


def is_near_a_lead(campaign: Campaign) -> bool:
    party = campaign.party
    pins = (lead.told.pin.hex_key for lead in leads.open_leads(campaign) if lead.told and lead.told.pin)
    return any(level == party.level and place.distance(party.place) <= NEAR for level, place in pins)


class Watcher:
    """Is told of every act, and adds what the party has just met to the figures."""

    def __init__(self, campaign: Campaign, figures: Figures) -> None:
        self.enchanted = enchanted_names(campaign)
        self.is_buying = False
        self._campaign, self._figures = campaign, figures
        self._seen: set[Hashable] = set()
        self._then, self._was_below, self._was_near = campaign.clock.now, False, False

    def __call__(self, changes: Sequence[Change]) -> None:
        entries = [change.after for change in changes if isinstance(change.after, Entry)]
        self._count_time()
        self._note_place()
        self._note_creature()
        self._note_effects(entries)
        self._note_enchanted([change.after for change in changes if isinstance(change.after, Item)])
        if stop := stop_in(self._campaign, changes):
            self._figures.stops[stop] += 1

    def _is_new(self, *key: Hashable) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _count_time(self) -> None:
        campaign, minutes = self._campaign, self._campaign.clock.now - self._then
        if self._was_below:
            self._figures.minutes_below += minutes
            self._figures.minutes_near_a_lead += minutes if self._was_near else 0
        self._then, self._was_below = campaign.clock.now, not campaign.party.in_town
        self._was_near = is_near_a_lead(campaign)

    def _note_place(self) -> None:
        campaign, here, structure = self._campaign, self._campaign.here, self._campaign.structure
        if here.read_aloud and self._is_new("hex", here.key):
            self._figures.hex_lines.setdefault(here.level, []).append(here.read_aloud)
        room = structure.room(campaign.party.room) if structure else None
        if room and room.read_aloud and self._is_new("room", party_place(campaign)):
            self._figures.rooms.append(room.read_aloud)

    def _note_creature(self) -> None:
        encounter = self._campaign.encounter
        if encounter is None or not self._is_new("encounter", encounter.entry):
            return
        name, waited = encounter.creatures[0].name, encounter.waited
        # Those who wait in one place, or have run from the party to the next, are one encounter however often met.
        if waited is None or (self._is_new(name, party_place(self._campaign)) and not waited.survivors):
            self._figures.creatures[name] += 1

    def _note_effects(self, entries: list[Entry]) -> None:
        for entry in sorted(entries, key=lambda entry: entry.id):
            heading, _, name = entry.title.partition(": ")
            if entry.topic is Topic.LOCAL and entry.is_prose and self._campaign.rules.hazard.word in heading:
                self._figures.effects.append(entry.text if name == "a local effect" else name)

    def _note_enchanted(self, items: list[Item]) -> None:
        at_hand = (one for one in items if one.bearer or one.place == party_place(self._campaign))
        found = {one.name for one in at_hand if one.name in self.enchanted and self._is_new("item", one.id)}
        self._figures.enchanted += 0 if self.is_buying else len(found)
