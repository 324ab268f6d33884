"""A campaign's things in the form in which they travel: with names in place of ids, and without the state of play."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.added import PackPart, ThingKey
from referee_screen.model.packs.contents import (
    NO_ID,
    Address,
    Home,
    Packed,
    PackedArtifact,
    PackedDungeon,
    PackedFaction,
    PackedPage,
    PackedPerson,
    labels_for,
    travelling,
)
from referee_screen.model.party import Careers
from referee_screen.model.reference import Mention, Reference, ReferenceKind, to_person, to_structure
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Hex, Site, StockPlan, Structure
from referee_screen.model.world.factions import PlannedGoal
from referee_screen.rules.core import links
from referee_screen.rules.core.references import exists, site_of
from referee_screen.rules.packs.texts import PERSON_TEXTS, with_goal_texts, with_room_texts
from referee_screen.rules.packs.unplayed import unplayed_structure, with_rows_unused
from referee_screen.rules.world.own_work import OwnWork
from referee_screen.rules.world.sites import site_title

# A link to anything else, such as a hex, a lead or a character, would be wrong in another campaign.
_LINKS_THAT_TRAVEL = (
    *(ReferenceKind.PERSON, ReferenceKind.FACTION, ReferenceKind.PAGE, ReferenceKind.ARTIFACT),
    *(ReferenceKind.CREATURE, ReferenceKind.STRUCTURE, ReferenceKind.ROOM),
)


def structure_at(key: Sequence[int]) -> Reference:
    """The structure that a dungeon's `ThingKey` stands for."""
    return to_structure(key[0], Place(key[1], key[2]), key[3])


class Packer:
    """Packs what is in a campaign, which must not change meanwhile. `as_stored`, links keep their stored words."""

    def __init__(self, campaign: Campaign, *, as_stored: bool = False) -> None:
        self._campaign, self._as_stored = campaign, as_stored

    def part(self, part: PackPart) -> dict[ThingKey, Packed]:
        """Everything of one kind that would go in a pack, by its key in the campaign."""
        campaign = self._campaign
        match part:
            case PackPart.RULES:
                return {"": rules} if (rules := campaign.get(Ruleset)) else {}
            case PackPart.TABLES:
                tables = sorted(campaign.keyed(Table).values(), key=lambda one: one.id)
                return {one.id: with_rows_unused(one) for one in tables}
            case PackPart.CREATURES:
                return {one.name: one for one in sorted(campaign.keyed(Creature).values(), key=lambda one: one.name)}
            case PackPart.FACTIONS:
                return {one.id: self._faction(one) for one in campaign.all(Faction)}
            case PackPart.PEOPLE:
                return {number: self._person(campaign.one(Person, number)) for number in self._people}
            case PackPart.PAGES:
                return {one.id: self._page(one) for one in self._pages}
            case PackPart.DUNGEONS:
                return {(one.id[0], one.id[1], one.id[2], one.id[3]): self._dungeon(one) for one in self._dungeons}
            case PackPart.ARTIFACTS:
                return {one.id: self._artifact(one) for one in campaign.all(Artifact)}
            case PackPart.PLANS:
                return {one.id: one for one in sorted(campaign.keyed(StockPlan).values(), key=lambda one: one.id)}
            case PackPart.CAREERS:
                careers = campaign.get(Careers)
                return {"": careers} if careers and (careers.cells or careers.gear) else {}

    @property
    def _pages(self) -> list[Page]:
        return [one for one in self._campaign.all(Page) if not one.binned]

    @cached_property
    def _chosen(self) -> list[Reference]:
        """The referee's own people and structures, and the rolled ones that their writing links to."""
        campaign, work = self._campaign, OwnWork(self._campaign)
        found = [to_person(one.id) for one in campaign.all(Person) if one.own]
        for hex_ in campaign.keyed(Hex).values():
            touched = (site for site in hex_.sites if site.name or site.own)
            found += [to_structure(*hex_.key, site.number) for site in touched if work.is_in_site(hex_, site)]
        found += self._linked_from((one.text, one.mentions) for one in self._pages)
        for faction in campaign.all(Faction):
            found += self._linked_from([(faction.about, faction.mentions)])
            if faction.goal and _planned_goal(faction):
                found += [one.to for one in faction.goal.mentions if one.to.kind is ReferenceKind.PERSON]
        chosen: set[Reference] = set()
        for one in found:  # which grows
            if one not in chosen and exists(campaign, one):
                chosen.add(one)
                found += self._needed_by(one)
        return sorted(chosen, key=lambda one: one.id)

    def _needed_by(self, thing: Reference) -> Iterator[Reference]:
        if thing.kind is ReferenceKind.PERSON:
            person = self._campaign.one(Person, thing.number)
            yield from self._linked_from((getattr(person, name), person.mentions) for name in PERSON_TEXTS)
            if person.home and person.home.is_indoors:
                yield to_structure(*person.home.structure_key)
            return
        notes = self._campaign.notes_in(*thing.hex_key)
        yield from self._linked_from((one.text, one.mentions) for one in notes if one.site == thing.number)
        if structure := self._campaign.get(Structure, thing.structure_key):
            yield from self._linked_from((f"{room.read_aloud}\n{room.contents}", ()) for room in structure.rooms)

    def _linked_from(self, texts: Iterable[tuple[str, Sequence[Mention]]]) -> Iterator[Reference]:
        for to in (to for text, mentions in texts for to in links.linked_to(self._campaign, text, mentions)):
            if to.is_indoors:
                yield to_structure(*to.structure_key)
            elif to.kind is ReferenceKind.PERSON:
                yield to

    # What each thing that another can refer to is called in the pack.

    @cached_property
    def _people(self) -> dict[int, str]:
        ids = [one.number for one in self._chosen if one.kind is ReferenceKind.PERSON]
        return dict(zip(ids, labels_for(self._campaign.one(Person, one).name for one in ids), strict=True))

    @cached_property
    def _dungeons(self) -> dict[Reference, str]:
        sites = {one: site for one in self._chosen if (site := site_of(self._campaign, one))}
        return dict(zip(sites, labels_for(site_title(self._campaign, one) for one in sites.values()), strict=True))

    @cached_property
    def _labels(self) -> dict[int | None, str]:
        """Those of factions and artifacts, by id."""
        found: dict[int | None, str] = {}
        for things in (self._campaign.all(Faction), self._campaign.all(Artifact)):
            found |= zip((one.id for one in things), labels_for(one.name for one in things), strict=True)
        return found

    def _text(self, text: str, mentions: Sequence[Mention] = ()) -> str:
        """A text with each link that can travel typed as today's name, and each other as plain words."""
        if self._as_stored:
            return text
        campaign = self._campaign
        text, kept = links.for_editing(campaign, text, mentions)
        plain = {
            one.words: links.as_today(campaign, one.words, [one])
            for one in kept
            if one.to.kind not in _LINKS_THAT_TRAVEL
        }
        return links.TYPED_LINK.sub(lambda typed: plain.get(typed[0], typed[0]), text)

    def _page(self, page: Page) -> PackedPage:
        return PackedPage(name=page.name, text=self._text(page.text, page.mentions).replace("\r", "").strip("\n"))

    def _faction(self, faction: Faction) -> PackedFaction:
        goal, mentions = _planned_goal(faction), faction.goal.mentions if faction.goal else ()
        written = {
            "about": self._text(faction.about, faction.mentions),
            "planned_goal": goal and with_goal_texts(goal, lambda text: self._text(text, mentions)),
        }
        return PackedFaction(
            faction=Faction(id=NO_ID, **travelling(faction, **written)),
            rival=self._labels.get(faction.rival, ""),
            leader=self._people.get(faction.leader or 0, ""),
        )

    def _person(self, person: Person) -> PackedPerson:
        written = {name: self._text(getattr(person, name), person.mentions) for name in PERSON_TEXTS}
        fields = travelling(person, **written, dead=person.dead and person.met is None)
        fields["wares"] = fields["wares"] if len(fields["wares"]) <= 2_000 else person.wares
        return PackedPerson(
            person=Person(id=NO_ID, **fields),
            faction=self._labels.get(person.faction, ""),
            home=self._home(person.home),
        )

    def _home(self, home: Reference | None) -> Home:
        if home is None or not home.is_on_the_map:
            return Home(in_town=home is not None)
        if home.is_indoors and (dungeon := self._dungeons.get(to_structure(*home.structure_key))):
            is_a_room = home.kind is ReferenceKind.ROOM and exists(self._campaign, home)
            return Home(dungeon=dungeon, room=home.number if is_a_room else None)
        return Home(hex=Address(level=home.hex_key[0], place=home.hex_key[1]))

    def _artifact(self, artifact: Artifact) -> PackedArtifact:
        return PackedArtifact(
            artifact=Artifact(id=NO_ID, **travelling(artifact)), like=self._labels.get(artifact.like, "")
        )

    def _dungeon(self, where: Reference) -> PackedDungeon:
        campaign, (level, place, number) = self._campaign, where.structure_key
        site = next(one for one in campaign.one(Hex, (level, place)).sites if one.number == number)
        structure = campaign.get(Structure, where.structure_key)
        rooms = {room.number: room for room in structure.rooms} if structure else {}
        notes = [one for one in campaign.notes_in(level, place) if one.site == number and one.room in (0, *rooms)]
        unplayed = structure and unplayed_structure(structure)
        return PackedDungeon(
            site=Site(number=NO_ID, **travelling(site, name=site_title(campaign, site))),
            address=Address(level=level, place=place),
            structure=unplayed and with_room_texts(unplayed, self._text),
            artifacts={
                one: self._labels[room.artifact] for one, room in rooms.items() if room.artifact in self._labels
            },
            notes={one.room: self._text(one.text, one.mentions) for one in notes},
        )


def _planned_goal(faction: Faction) -> PlannedGoal | None:
    """The goal that the referee wrote for a faction, unless its words name a place on this map."""
    goal = faction.goal
    if goal is None or (goal.step_news and not goal.own) or any(one.to.is_on_the_map for one in goal.mentions):
        return faction.planned_goal
    fields = {name: getattr(goal, name) for name in PlannedGoal.model_fields}
    return PlannedGoal(**fields).replace(asset=goal.asset if goal.aim is Aim.BUILD else "")
