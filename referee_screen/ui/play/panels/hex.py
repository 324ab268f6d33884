"""The selected hex: what it is, the way there, its exits and structures, its line to read aloud, and notes."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.common.formatting import capitalised, counted, day_of, listed, time_of
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.floors.plan import OUTSIDE
from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.activity import Agenda
from referee_screen.model.clock import Clock
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.journal import Entry
from referee_screen.model.party import Character, Light, Party
from referee_screen.model.reference import ReferenceKind, to_hex, to_side
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Faction, Hex, Level, Region, Site, Structure
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.core.references import name_of, party_place
from referee_screen.rules.dealings import talk
from referee_screen.rules.factions import stakes
from referee_screen.rules.indoors import doorways, rooms, tasks
from referee_screen.rules.items import caches
from referee_screen.rules.party import speeds
from referee_screen.rules.people.exit_clues import clues_at
from referee_screen.rules.tables import head_counts
from referee_screen.rules.time import climate
from referee_screen.rules.travel import costs, departure, exploring, pathfinding
from referee_screen.rules.world import sites
from referee_screen.rules.world.sides import SIDE_WORDS
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.notes_editor import NotesEditor
from referee_screen.ui.core.links.prose import ProseLabel, ProseQuotation
from referee_screen.ui.core.panel import LazyPanel
from referee_screen.ui.play.map.exits import move_command
from referee_screen.ui.play.panels.action_row import (
    ActionRows,
    RowAction,
    cache_rows,
    people_rows,
    waiting_creature_rows,
)
from referee_screen.ui.play.panels.choice_rows import fight_choice_rows
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, row, say, tooltip

_FEW_CLUES = 3  # more would push the hex's own words off a small screen, so those then come first
_KNOWN = {Known.ROLLED: "unknown to the players", Known.SEEN: "seen, not explored", Known.EXPLORED: "explored"}


class HexPanel(LazyPanel):
    watches = (
        Hex,
        Party,
        Clock,
        Light,
        Agenda,
        Character,
        Faction,
        Region,
        Structure,
        Level,
        Cache,
        Person,
        Lead,
        Entry,
        Encounter,
    )

    def __init__(self, controller: CampaignController, commands: Commands, is_in_now: Callable[[str], bool]) -> None:
        super().__init__(controller)
        self._commands, self._is_in_now = commands, is_in_now
        self._shown = controller.selection
        self.title = ElidedLabel(font=serif(21))
        self._about = ProseLabel(controller, names_only=True, tone="muted")
        self._about.setFont(sans(13))
        self._read_aloud = ProseQuotation(controller)
        self.ways, self.sites = ActionRows(controller), ActionRows(controller)
        self.notes = NotesEditor(controller, in_play=True)
        more = self.more = Button(glyph="ellipsis", look="flat", tip="Search a side, send a scout, or make a ruling")
        heading = column(row(self.title, more.opens(self._fill_menu)), self._about, gap=0)
        layout = self._column = column(heading, self.ways, self.sites, self._read_aloud)
        layout.addWidget(self.notes, 1)
        layout.addStretch()
        controller.on_selecting(self.ask_for_refresh)
        commands.keys_changed.connect(self.ask_for_refresh)
        self.lay_out(layout)

    def refresh(self) -> None:
        level, place = self.controller.selection
        hex_ = self.campaign.hex(level, place)
        if (level, place) != self._shown:
            self._shown = level, place
            self.verticalScrollBar().setValue(0)
        self.notes.show_note(level, place)
        self.title.setText(f"{place.label}  {hex_.title if hex_ else 'Not rolled yet'}")
        self._about.setText(self._description(hex_) if hex_ else "It is rolled when the party first walks in.")
        region = self.campaign.get(Region, hex_.region) if hex_ else None
        self._about.setToolTip(tooltip(region.about) if region and region.about else "")
        say(self._read_aloud, hex_.read_aloud if hex_ and not self._is_in_now(hex_.read_aloud) else "")
        if self.campaign.encounter and self.campaign.encounter.round:
            hex_ = None  # nobody goes anywhere in a fight, except by fleeing
        ways = list(self._ways(hex_)) if hex_ else []
        self.ways.show_offers(ways)
        self._place_words(above_ways=sum(bool(way.aloud) for way in ways) > _FEW_CLUES)
        self.sites.show_offers(self._sites(hex_) if hex_ else fight_choice_rows(self.controller, self.sites))

    def _fill_menu(self, menu: QMenu) -> None:
        from referee_screen.ui.play.map.hex_menu import fill_hex_menu

        fill_hex_menu(menu, controller=self.controller)

    def _place_words(self, *, above_ways: bool) -> None:
        if self._column.indexOf(self._read_aloud) != (place := 1 if above_ways else 3):
            self._column.removeWidget(self._read_aloud)
            self._column.insertWidget(place, self._read_aloud)

    def _is_here(self, hex_: Hex) -> bool:
        return hex_.key == self.campaign.here.key and not self.campaign.party.in_town

    def _description(self, hex_: Hex) -> str:
        campaign = self.campaign
        state = "scouted" if hex_.scouts and hex_.known is Known.SEEN else _KNOWN[hex_.known]
        if hex_.unmapped and hex_.known is Known.SEEN:
            state = f"{len(hex_.known_exits)} of {counted(len(hex_.exits), 'exit')} mapped"
        sentences = [f"{capitalised(hex_.ground)}, {state}."]
        if hex_.courses:
            sentences.append(hex_.course_words)
        if faction := campaign.get(Faction, hex_.faction):
            reacting = f", reacting at {faction.attitude:+}" if faction.attitude else ""
            sentences.append(f"Held by {in_a_sentence(faction.name)}{reacting}.")
        sentences += stakes.hex_stakes(campaign, hex_.key)
        if region := campaign.get(Region, hex_.region):
            sentences.append(f"In {in_a_sentence(region.name)}.")
        for cache in caches.pinned_caches(campaign):
            has_a_row = self._is_here(hex_) and cache.place == party_place(campaign) and not campaign.structure
            if cache.place.hex_key == hex_.key and not has_a_row:
                where = f" in {name_of(campaign, cache.place)}" if cache.place.kind is ReferenceKind.ROOM else ""
                sentences.append(
                    f"{cache.label}{where}: {cache.contents}{', and since robbed' if cache.robbed else ''}."
                )
        if hex_.remembered:
            changed = listed(one.direction.words for one in hex_.remembered)
            sentences.append(f"The party does not know of the change to the {changed}.")
        if hex_.prepared and not self._is_here(hex_):
            sentences.append(f"Waiting here: {head_counts.waiting_title(campaign, hex_.prepared)}.")
        if self._is_here(hex_):
            check = "" if campaign.party.exit_is_free else exploring.check_words(campaign, hex_)
            sentences += filter(None, (check, climate.climate_words(campaign)))
        elif hex_.terrain is not Terrain.ROCK:
            if hex_.visited is not None:
                sentences.append(f"Last entered on day {day_of(hex_.visited)} at {time_of(hex_.visited)}.")
            verb = "cross" if exploring.counts_as_explored(campaign, hex_) else "explore"
            sentences.append(f"To {verb}: {speeds.price_words(campaign, costs.price_of(campaign, hex_))}.")
        return re.sub(r"(?<=\d) (?=h|min)", "\N{NO-BREAK SPACE}", " ".join(sentences))

    def _ways(self, hex_: Hex) -> Iterator[RowAction]:
        campaign, here = self.campaign, self._is_here(hex_)
        if here and not campaign.structure:
            yield from waiting_creature_rows(campaign)
            yield from cache_rows(campaign, to_hex(*hex_.key))
        yield from people_rows(campaign, talk.people_at(campaign, to_hex(*hex_.key)), can_talk=here)
        if not here and hex_.known is not Known.ROLLED and not campaign.party.in_town:
            if route := self.controller.route:
                fare = costs.cost_for_price(campaign, route.price)
                go = pathfinding.TravelTo(level=hex_.level, place=hex_.place)
                yield RowAction(
                    "The way there", route.words(campaign), "Travel  J", go, fare.in_full, bool(fare.risks), "route"
                )
            else:
                yield RowAction("The way there", "the party knows of none", warns=True)
        clues = clues_at(campaign, hex_) if here else {}
        for direction in DIRECTIONS:
            if hex_.sides[direction] not in (Side.WALL, Side.UNKNOWN):
                way, beyond = self._side(hex_, direction), to_hex(hex_.level, hex_.place.beyond(direction))
                yield way._replace(key=direction, link=beyond, aloud=clues.get(direction, "") if way.action else "")
        for level in (hex_.level - 1, hex_.level + 1):
            name = f"{'Down' if level > hex_.level else 'Up'} to level {level}"
            if level in costs.levels_in_reach(campaign, hex_) and here:
                fare = costs.travel_cost(campaign, None, level)
                yield RowAction(
                    name, fare.brief, "Go", departure.ChangeLevel(level=level), fare.in_full, bool(fare.risks), name
                )
            elif level in costs.levels_in_reach(campaign, hex_):
                yield RowAction(name, "stairs" if level in hex_.stairs else "by the borehole")

    def _side(self, hex_: Hex, direction: Direction) -> RowAction:
        side, name = hex_.sides[direction], f"{capitalised(direction.words)} {hex_.place.beyond(direction).label}"
        if side is Side.BLOCKED:
            return self._blocked_side(hex_, direction, name)
        if side is Side.SECRET and self._is_here(hex_):
            return RowAction(
                name,
                SIDE_WORDS[side],
                "Search",
                tasks.WorkOnTask(task=tasks.search_of(direction)),
                "It takes a turn.",
                warns=True,
            )
        if self._is_here(hex_) and direction in costs.ways_out(self.campaign):
            fare = costs.travel_cost(self.campaign, direction)
            return RowAction(
                name,
                fare.brief,
                f"Go  {self._commands.key(move_command(direction))}".strip(),
                departure.Move(direction=direction),
                fare.in_full,
                fare.forced,
                detail=self._end_of_turning_back() if fare.turns_back else "",
            )
        return RowAction(name, "not yet mapped" if direction in hex_.unmapped else SIDE_WORDS[side])

    def _end_of_turning_back(self) -> str:
        """What would cost the party its free way back, besides setting out."""
        if not self.campaign.rules.choices.in_use:
            return "It stops being free if time passes."
        return "It stops being free if they enter a structure." if rooms.sites_at_hand(self.campaign) else ""

    def _blocked_side(self, hex_: Hex, direction: Direction, name: str) -> RowAction:
        from referee_screen.rules.factions.contracts import contract_for
        from referee_screen.rules.world import sides
        from referee_screen.ui.forms.blockage_menu import has_ways_through

        blockage = hex_.blockage(direction)
        clear = sides.ClearBlockage(level=hex_.level, place=hex_.place, direction=direction)
        hired = contract_for(self.campaign, to_side(*hex_.key, direction))
        can_try = self._is_here(hex_) and has_ways_through(self.campaign, to_side(*hex_.key, direction))
        return RowAction(
            name,
            f"cleared on day {day_of(hired[1].due):,}"
            if hired
            else f"blocked: {blockage.name.lower()}"
            if blockage
            else "blocked",
            "Try…" if can_try else "Cleared",
            partial(self._show_ways_through, direction) if can_try else clear,
            blockage.text if blockage else "",
            warns=True,
        )

    def _show_ways_through(self, direction: Direction) -> None:
        from referee_screen.ui.forms.blockage_menu import show_ways_through

        anchor = self.ways[direction].button
        show_ways_through(self.controller, direction, anchor, anchor.mapToGlobal(anchor.rect().bottomLeft()))

    def _site_in_brief(self, site: Site, state: str) -> str:
        """What matters most comes first, since the row may be cut. One that has no name has its kind for a title."""
        way = ""
        if site.side is not None and (site.secret_exit or (site.across and not site.passed)):
            way = f"{'hides a way' if site.secret_exit else 'bars the way'} {site.side.name}"
        kind = self.campaign.rules.structures.kind(site.kind).title.lower() if site.name else ""
        return ", ".join(filter(None, (way, kind, state)))

    def _sites(self, hex_: Hex) -> Iterator[RowAction]:
        at_hand = rooms.sites_at_hand(self.campaign) if self._is_here(hex_) else []
        for site in hex_.sites:
            known = site in at_hand or site in hex_.known_sites
            state = "entered" if site.entered else "" if known else "not yet found"
            about, tip = self._site_in_brief(site, state), f"{sites.site_words(self.campaign, site)}\n{site.read_aloud}"
            enter = rooms.EnterSite(site=site.number) if self._is_here(hex_) and known else None
            name = f"{site.number}  {sites.site_title(self.campaign, site)}"
            yield RowAction(name, about, "Enter", enter, tip, key=site.number)
            structure = self.campaign.get(Structure, (*hex_.key, site.number))
            if enter and structure and (door := doorways.side_door(structure)):
                about, by_the_side = (
                    f"to {structure.place_name(door.beyond(OUTSIDE))}",
                    enter.replace(by_side_door=True),
                )
                yield RowAction(
                    f"{site.number}  Its second way in", about, "Enter", by_the_side, key=(site.number, "side")
                )
