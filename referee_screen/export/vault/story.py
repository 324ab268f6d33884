"""The notes on people, factions, leads, creatures and pages in the referee's vault."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from referee_screen.common.formatting import capitalised, counted, day_of
from referee_screen.common.markdown import escaped
from referee_screen.common.progress import Progress
from referee_screen.export.passages import prose
from referee_screen.export.story_index import StoryIndex, found_in, standing
from referee_screen.export.vault.places import choices_words
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.reference import (
    Reference,
    ReferenceKind,
    to_creature,
    to_faction,
    to_lead,
    to_page,
    to_person,
    to_structure,
)
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Hex
from referee_screen.model.world.factions import Goal
from referee_screen.players.book import Passage, Voice
from referee_screen.players.vault.notes import Vault, labelled, paragraphs, section
from referee_screen.rules.choices.wording import outcome_words
from referee_screen.rules.core.links import link_name
from referee_screen.rules.core.references import exists
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.tables import bestiary


class StoryNotes:
    """Writes the notes of things off the map that the vault has already named."""

    def __init__(self, campaign: Campaign, index: StoryIndex, vault: Vault) -> None:
        self._campaign, self._index, self._vault = campaign, index, vault
        self._told_by: defaultdict[Reference | None, list[Lead]] = defaultdict(list)
        self._about: defaultdict[int | None, list[Lead]] = defaultdict(list)
        for lead in index.leads:
            self._told_by[lead.source].append(lead)
            self._about[lead.person].append(lead)

    def write_all(self, progress: Progress) -> None:
        campaign = self._campaign
        for record in (*campaign.all(Person), *campaign.all(Faction), *self._index.leads, *campaign.all(Page)):
            progress.check()
            match record:
                case Person():
                    self._person(record)
                case Faction():
                    self._faction(record)
                case Lead():
                    self._lead(record)
                case Page(binned=False):
                    text = self._text(record, record.text, typed=True)
                    self._vault.write(to_page(record.id), text, headed=False)
        for creature in bestiary.creatures(campaign):
            self._creature(creature)

    def _text(
        self,
        record: Person | Faction | Goal | Lead | News | Page,
        text: str,
        label: str = "",
        *,
        voice: Voice = Voice.PLAIN,
        typed: bool = False,
    ) -> str:
        passage = prose(self._campaign, text, label, mentions=record.mentions, voice=voice, typed=typed)
        return self._vault.passage(passage)

    def _name(self, to: Reference | None) -> str:
        """A link with a thing's name. It is blank if the thing has gone."""
        if to is None or not exists(self._campaign, to):
            return ""
        return self._vault.link(to, link_name(self._campaign, to))

    def _place(self, to: Reference | None) -> str:
        """A link to a place and, if that is less than a hex, to its hex too."""
        if to is None or not to.is_indoors:
            return self._vault.link(to) if to in self._vault else self._name(to)
        room = self._vault.link(to) if to.kind is ReferenceKind.ROOM else ""
        structure = self._vault.link(to_structure(*to.structure_key))
        return ", in ".join(filter(None, (room, structure, self._vault.hex_link(*to.hex_key))))

    def _kind(self, name: str) -> str:
        creature = bestiary.creature_named(self._campaign, name) if name else None
        return self._vault.link(to_creature(creature.name) if creature else None, name)

    def _leads(self, leads: Iterable[Lead]) -> Iterator[str]:
        return (f"{self._vault.link(to_lead(one.id))} ({standing(one)})" for one in leads)

    def _person(self, person: Person) -> None:
        here, faction, own = to_person(person.id), self._campaign.get(Faction, person.faction), person.own
        role = "Leader of" if faction and faction.leader == person.id else "Faction"
        self._vault.write(
            here,
            "**Dead.**" if person.dead else "",
            self._text(person, person.look, voice=Voice.ALOUD, typed=own),
            _facts(
                labelled("Kind", self._kind(person.creature)),
                labelled("Home", self._place(person.home)),
                labelled(role, self._name(to_faction(faction.id)) if faction else ""),
                labelled("Attitude", f"{person.attitude:+}" if person.attitude else ""),
            ),
            self._text(person, person.want, "Wants", typed=own),
            self._text(person, person.secret, "Secret", typed=own),
            self._text(person, person.wares, "Sells"),
            labelled("On offer", choices_words(self._campaign, person.choices)),
            self._text(person, person.notes, voice=Voice.NOTE, typed=True),
            section("Last met", map(escaped, person.last_meeting.splitlines())),
            section("Knows and would ask", self._leads(self._told_by.get(here, ()))),
            section("Leads about them", self._leads(self._about.get(person.id, ()))),
        )

    def _faction(self, faction: Faction) -> None:
        campaign, vault = self._campaign, self._vault
        people = (one for one in campaign.all(Person) if one.faction == faction.id)
        land = sorted(one.key for one in campaign.keyed(Hex).values() if one.faction == faction.id)
        news = sorted((one for one in campaign.all(News) if one.faction == faction.id), key=lambda one: one.minute)
        vault.write(
            to_faction(faction.id),
            self._text(faction, faction.about, typed=True),
            _facts(
                labelled("Seat", self._place(faction.seat)),
                labelled("Leader", self._name(to_person(faction.leader)) if faction.leader else ""),
                labelled("Rival", self._name(to_faction(faction.rival)) if faction.rival else ""),
                labelled("Attitude", f"{faction.attitude:+}" if faction.attitude else "0"),
                labelled("Assets", escaped("; ".join(faction.assets))),
                labelled("Members", ", ".join(map(self._kind, faction.members))),
            ),
            self._text(faction, faction.wants, "Wants"),
            self._goal(faction.goal) if faction.goal else "",
            section("People", (vault.link(to_person(one.id)) + (" (dead)" if one.dead else "") for one in people)),
            section("Land", (vault.hex_link(*key) for key in land)),
            section("Timeline", map(self._news, news)),
        )

    def _goal(self, goal: Goal) -> str:
        return paragraphs(
            "## Goal",
            self._text(goal, goal.title),
            self._text(goal, goal.why, "Why", typed=True),
            _facts(
                labelled("Progress", f"{goal.done} of {counted(goal.steps, 'step')}"),
                labelled("Target", self._place(goal.target)),
            ),
        )

    def _news(self, news: News) -> str:
        heard = "" if news.heard is None else f" *(Heard on day {day_of(news.heard):,}.)*"
        return f"**Day {day_of(news.minute):,}:** {self._text(news, news.text)}{heard}"

    def _lead(self, lead: Lead) -> None:
        campaign, finding, found = self._campaign, lead.finding, found_in(lead)
        pay = [campaign.rules.money.words(lead.pay)] if lead.pay else []
        reward = ", ".join((*pay, *(outcome_words(campaign, one) for one in lead.reward)))
        allowed = f"{counted(lead.days, 'day')} after it is heard" if lead.days else ""
        self._vault.write(
            to_lead(lead.id),
            f"**{capitalised(standing(lead))}**",
            self._text(lead, lead.text, voice=Voice.ALOUD, typed=lead.own),
            _facts(
                labelled("Found in", self._vault.link(found)),
                labelled("From", "" if lead.source == found else self._name(lead.source)),
                labelled("Points to", self._place(lead.target)),
                labelled("To do", lead.errand if lead.target else ""),
                labelled("Person", self._name(to_person(lead.person)) if lead.person else ""),
                labelled("Comes with", escaped(outcome_words(campaign, lead.gift)) if lead.gift else ""),
                labelled("Reward", escaped(reward)),
                labelled("Due", f"day {lead.due:,}" if lead.due else allowed),
                labelled("Against", self._name(to_faction(lead.against)) if lead.against else ""),
                labelled("For", self._name(lead.unlocks)),
            ),
            self._text(lead, finding.text, "What is there", typed=lead.own),
            labelled("Thing", escaped(outcome_words(campaign, finding.thing)) if finding.thing else ""),
            labelled("Foe", finding.foe and f"{self._kind(finding.foe)} ({escaped(finding.number)})"),
            labelled("On offer", choices_words(campaign, finding.choices)),
            self._text(lead, lead.thanks, "When it is done"),
        )

    def _creature(self, creature: Creature) -> None:
        vault = self._vault
        numbers = {
            "Number": creature_words.stated(creature, Stat.NUMBER),
            **{capitalised(name): value for name, value in creature_words.numbers(self._campaign, creature).items()},
            **({} if self._campaign.rules.game.saves else {"Save": str(creature.save)}),
            "Speed": str(creature.speed),
        }
        rows = (numbers, ["---"] * len(numbers), map(escaped, numbers.values()))
        vault.write(
            to_creature(creature.name),
            vault.passage(prose(self._campaign, creature.notes, typed=True)),
            "\n".join(f"| {' | '.join(row)} |" for row in rows),
            vault.passages(
                (
                    Passage(creature.stat_line, "Stat line"),
                    Passage(creature.want),
                    Passage(creature.sign, "Sign"),
                    Passage(creature.treasure and self._campaign.rules.money.words(creature.treasure), "Treasure"),
                )
            ),
            section("What it may be doing", (vault.passage(Passage(one)) for one in creature.doing)),
        )


def _facts(*lines: str) -> str:
    return "\n".join(f"- {' '.join(line.split())}" for line in lines if line)
