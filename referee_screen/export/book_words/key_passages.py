"""What the book's key says of a place, beyond what a vault does: numbers, buttons, doors and cross-references."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from referee_screen.common.formatting import capitalised, counted
from referee_screen.export.book_words.creatures import CreatureWords
from referee_screen.export.book_words.offers import ARTIFACTS, COMPLICATIONS, OfferWords
from referee_screen.export.book_words.tables import TableWords, table_anchor
from referee_screen.export.passages import pointing, prose
from referee_screen.export.place_passages import PlacePassages, climate_words, short_name
from referee_screen.floors.plan import Door, DoorKind, DoorState
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.reference import Reference, ReferenceKind, to_artifact, to_creature
from referee_screen.model.story.leads import Lead
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.model.world import Climate, Faction, Hex, Prepared, Room, Structure
from referee_screen.model.world.doors import Trap, TrapState
from referee_screen.players.book import CrossReference, IndexTerm, Passage, anchor_of, named_anchor, place_anchor, said
from referee_screen.rules.core.links import as_today
from referee_screen.rules.core.references import place_name
from referee_screen.rules.indoors.doorways import direction_of
from referee_screen.rules.tables import bestiary


def lead_anchor(lead: Lead) -> str:
    return named_anchor(ReferenceKind.LEAD, lead.id)


def climate_line(climate: Climate | None) -> Passage:
    words = climate_words(climate)
    return pointing([CrossReference(words, COMPLICATIONS)] if words else [], "Climate")


class KeyPassages(PlacePassages):
    """Writes the passages of places for the book. `leads` are those that it prints, in the order of their numbers."""

    def __init__(self, campaign: Campaign, leads: Collection[Lead], *, shows_play: bool) -> None:
        super().__init__(campaign)
        self.shows_play, self.creatures = shows_play, CreatureWords(campaign)
        self.offers = OfferWords(campaign, self.creatures)
        self.tables = TableWords(campaign, self.creatures, self.offers)
        self.lead_numbers = {one.id: number for number, one in enumerate(leads, 1)}
        self.terms: list[IndexTerm] = []  # the artifacts and enchanted things that it has described
        self._leads_from: defaultdict[str, list[Lead]] = defaultdict(list)
        for lead in leads:
            if lead.source:
                self._leads_from[anchor_of(lead.source)].append(lead)
        placed = {one.thing for one in campaign.all(Lead)} | {
            one.goal.thing for one in campaign.all(Faction) if one.goal
        }
        self._lying: defaultdict[str, list[Item]] = defaultdict(list)
        for item in campaign.all(Item):
            if item.place.is_on_the_map and (shows_play or item.id in placed):
                self._lying[anchor_of(item.place)].append(item)

    def leads_from(self, anchor: str, lead: str) -> Iterator[Passage]:
        """A line for each lead that this place, person or thing gives."""
        for one in self._leads_from.get(anchor, ()):
            title = as_today(self.campaign, one.title, one.mentions).rstrip(".")
            link = CrossReference(f"(lead {self.lead_numbers[one.id]})", lead_anchor(one))
            yield pointing([f"{title} ", link, "."], lead)

    def found_at(self, anchor: str) -> Iterator[Passage]:
        """The things that lie in a hex or a room, and the leads that are found there."""
        for item in self._lying.get(anchor, ()):
            money = self.campaign.rules.money
            weight = counted(item.slots, "slot") if item.slots else "a trifle"
            worth = f", {money.words(item.value)}" if item.value else ""
            words = item.name if item.supply else f"{item.name} ({weight}{worth})"
            yield Passage(f"{words}.", "Lying here")
            yield from self.offers.item(item)
        yield from self.leads_from(anchor, "Found here")

    def table_line(self, table_id: str, lead: str) -> Passage:
        line = super().table_line(table_id if self.tables.written(table_id) else "", lead)
        return replace(line, see=(CrossReference(line.text, table_anchor(table_id)),)) if line.text else line

    def _surroundings(self, hex_: Hex) -> Iterator[Passage]:
        """A hex's blockages, climate and local effects. Its region and holder go in the line under its heading."""
        for blockage in hex_.blockages:
            yield self._blockage(blockage)
            yield from self.offers.choices(blockage.choices)
        if hex_.climate:
            yield climate_line(hex_.climate)
        if hex_.local_effects:
            yield self.table_line(hex_.local_effects, "Local effects")

    def of_hex(self, hex_: Hex) -> tuple[Passage, ...]:
        """What is on offer comes straight after what is there, which it is about."""
        found, offers = self._findings(hex_), self.offers.choices(hex_.choices)
        seen = *self._first_sight(hex_), Passage(hex_.course_words, "Through it")
        return said(*seen, *found, *offers, *self._waiting_in(hex_), *self._surroundings(hex_))

    def _choices(self, room: Room) -> Iterator[Passage]:
        return self.offers.choices(room.choices)

    def _finding(self, lead_id: int | None) -> Passage:
        finding, number = super()._finding(lead_id), self.lead_numbers.get(lead_id or 0)
        return replace(finding, lead=f"Lead {number} ends here") if number else finding

    def _traps(self, structure: Structure, room: Room, *, typed: bool) -> Iterator[Passage]:
        if room.trap:
            yield from self._trap(room.trap, "Trap", typed=typed)
        for door in structure.doors_of(room.number):
            if trap := structure.detail(door.number).trap:
                yield from self._trap(trap, f"Trapped door, {_way(structure, door, room)}", typed=False)

    def _trap(self, trap: Trap, lead: str, *, typed: bool) -> Iterator[Passage]:
        state = f" ({trap.state})" if self.shows_play and trap.state is not TrapState.ARMED else ""
        name = f"{trap.title}{state}. " if trap.name or state or not trap.text else ""
        yield prose(self.campaign, name + trap.text, lead, typed=typed)
        sprung = [one.replace(label="If sprung") if one.label == "Spring" else one for one in trap.choices]
        yield from self.offers.choices(sprung)

    def _keys(self, structure: Structure, room: Room) -> Iterator[Passage]:
        for key in room.keys:
            door = structure.door(key.door)
            ends = [_room_link(structure, end) for end in (door.start, door.end)] if door else []
            opens: list[str | CrossReference] = [", for the door between ", ends[0], " and ", ends[1]] if ends else []
            yield pointing([room.key_words(key), *opens, "."], "Key")

    def _waiting(self, prepared: Prepared | None, *, typed: bool) -> Iterator[Passage]:
        if prepared is None:
            return
        creature = self.creatures.named(prepared.name)
        for passage in super()._waiting(prepared if self.shows_play else prepared.replace(survivors=()), typed=typed):
            yield replace(passage, lead_to=to_creature(creature.name) if creature else None)
        if prepared.doing:
            yield Passage(f"{prepared.doing.rstrip('.')}.", "Doing", is_detail=True)
        if prepared.reaction is not None and (self.shows_play or not prepared.met):
            yield Passage(f"{prepared.reaction}, in place of a roll.", "Reaction", is_detail=True)
        yield self.creatures.numbers(prepared.name)
        if creature is None:
            yield from self.offers.choices(bestiary.choices_of_hazard(self.campaign, prepared.name))

    def _things(self, structure: Structure, room: Room) -> Iterator[Passage]:
        here = place_anchor(*structure.key, room.number)
        for part in room.treasure_parts:
            if isinstance(part, ItemOutcome):
                yield from self.offers.item(part)
        if room.enchanted:
            anchor = named_anchor("enchanted", here)
            self.terms.append(IndexTerm(room.enchanted.item.name, "enchanted", anchor))
            yield Passage(room.enchanted.in_full, "Enchanted", anchor=anchor)
            yield from self.offers.item(room.enchanted.item, with_text=False)
        if artifact := self.campaign.get(Artifact, room.artifact):
            yield from self._artifact(artifact)
        yield from self.found_at(here)

    def _artifact(self, artifact: Artifact) -> Iterator[Passage]:
        anchor = anchor_of(to_artifact(artifact.id))
        self.terms.append(IndexTerm(artifact.name, "artifact", anchor))
        yield Passage(f"{artifact.vague_name}. {artifact.vague}".strip(), "Artifact", anchor=anchor)
        damage = f", damage {artifact.damage}" if artifact.damage else ""
        numbers = f"Tech level {artifact.tech_level}, complexity {artifact.complexity}{damage}; {artifact.condition}."
        see = (CrossReference(f"complexity {artifact.complexity}", ARTIFACTS),)
        yield Passage(f"{artifact.name}. {artifact.true} {numbers}", "In truth", is_detail=True, see=see)
        yield from (replace(one, is_detail=True) for one in self.leads_from(anchor, "On it"))

    def _doors(self, structure: Structure, room: Room) -> Iterator[Passage]:
        """The doors that are more than a push away, which a plan cannot say all about."""
        if not self.shows_play:
            structure = structure.replace(doors_opened=(), doors_used=(), held=())
        parts: list[str | CrossReference] = []
        for door in structure.doors_of(room.number):
            if facts := list(self._door_facts(structure, door, room)):
                way = _way(structure, door, room)
                parts += [" " if parts else "", capitalised(way), f", {', '.join(facts)}"]
                if (key := structure.key_of(door.number)) and structure.state_of(door) is DoorState.LOCKED:
                    parts += [" (key in ", _room_link(structure, key[0].number), ")"]
                parts.append(".")
        yield pointing(parts, "Doors" if parts.count(".") > 1 else "Door")

    def _door_facts(self, structure: Structure, door: Door, room: Room) -> Iterable[str]:
        detail = structure.detail(door.number)
        state = structure.state_words(door).removesuffix(", trapped")
        if door.way is DoorKind.SECRET:
            yield "secret, found" if door.number in structure.doors_opened else "secret"
        if door.way is DoorKind.ONE_WAY and not door.path:  # a plan has an arrow for it
            yield "one-way out" if door.start == room.number else "one-way in"
        if detail.portcullis and "portcullis" not in detail.words.casefold():
            yield f"portcullis {state}"
        elif state not in ("open", "shut", "down", "raised") and state not in detail.words.casefold():
            yield state
        if detail.words:
            yield detail.words.removesuffix(".")


def _way(structure: Structure, door: Door, room: Room) -> str:
    """Which door of a room it is: "north to 3"."""
    beyond = door.beyond(room.number)
    is_passage = beyond and structure.plan.is_corridor(beyond)
    wall = direction_of(structure, door, room.number)
    return wall if wall and is_passage else f"{wall} to {short_name(structure, beyond)}".strip()


def _room_link(structure: Structure, room: int) -> CrossReference:
    return CrossReference(structure.place_name(room), place_anchor(*structure.key, room), gives_page=False)


def place_link(campaign: Campaign, place: Reference, *, with_level: bool) -> CrossReference:
    """A place as the book numbers it: "5149", "5149/2" or "5149/2, room 3"."""
    level, at = place.hex_key
    words = f"{at.label}/{place.structure_key[2]}" if place.is_indoors else at.label
    if place.kind is ReferenceKind.ROOM:
        words += f", {place_name(campaign, place)}"
    return CrossReference(f"{words} on level {level}" if with_level else words, anchor_of(place))
