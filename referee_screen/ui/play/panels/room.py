"""The selected room of the structure that the party is in: its key, its doors and notes."""

from collections.abc import Callable, Iterator

from referee_screen.common.formatting import capitalised, day_of, listed, time_of
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.floors.plan import OUTSIDE, WITHOUT_A_LEAF, Door, DoorKind
from referee_screen.model.activity import Agenda, Tasks
from referee_screen.model.clock import Timer
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.journal import Entry
from referee_screen.model.party import Character, Light, Party
from referee_screen.model.reference import to_room
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.people import Person
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Room, Structure
from referee_screen.rules.choices import door_offers, offers, traps
from referee_screen.rules.core.references import party_place
from referee_screen.rules.dealings import talk
from referee_screen.rules.indoors import doorways, keys, looting, rooms, split_party, tasks, walks
from referee_screen.rules.supplies import light
from referee_screen.rules.tables import head_counts
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.notes_editor import NotesEditor
from referee_screen.ui.core.links.prose import ProseLabel, ProseQuotation
from referee_screen.ui.core.panel import LazyPanel
from referee_screen.ui.play.panels.action_row import (
    ActionRows,
    RowAction,
    cache_rows,
    people_rows,
    waiting_creature_rows,
)
from referee_screen.ui.play.panels.choice_rows import fight_choice_rows
from referee_screen.ui.play.panels.door_menu import ROOM_TRAP, DoorRows
from referee_screen.ui.widgets.basics import Button, ElidedLabel, column, label, row, say


class RoomPanel(LazyPanel):
    watches = (
        Cache,
        Structure,
        Party,
        Character,
        Artifact,
        Encounter,
        Light,
        Timer,
        Ruleset,
        Person,
        Entry,
        Agenda,
        Tasks,
    )

    def __init__(self, controller: CampaignController, is_in_now: Callable[[str], bool]) -> None:
        super().__init__(controller)
        self._is_in_now = is_in_now
        self.title = ElidedLabel(font=serif(21))
        self._about = label(tone="muted", font=sans(13), wrap=True)
        self._read_aloud, self._contents, self._treasure = (
            ProseQuotation(controller),
            ProseLabel(controller),
            ProseLabel(controller, names_only=True, tone="accent"),
        )
        self._story = ProseLabel(controller, names_only=True, tone="muted")
        self.unfold_story = Button("The story", self.refresh, glyph="book-open", look="chip", tip="Only you see it")
        self.unfold_story.setCheckable(True)
        self._story_shown_in: object = None
        self._story.setFont(sans(13))
        self.take = Button("Take", lambda: controller.do(looting.Loot(room=controller.room)), look="chip")
        self.ways, self.others = DoorRows(controller), ActionRows(controller)
        self.notes = NotesEditor(controller, in_play=True)
        loot = row(self._treasure, self.take)
        loot.setStretch(0, 1)
        heading = row(self.title, self.unfold_story)
        heading.setStretch(0, 1)
        # What is clicked comes before what grows and shrinks, so that it stays under the pointer.
        layout = column(
            column(heading, self._about, gap=0),
            self.ways,
            loot,
            self.others,
            self._story,
            self._contents,
            self._read_aloud,
            gap=6,
        )
        layout.addWidget(self.notes, 1)
        layout.addStretch()
        controller.room_selected.connect(self.ask_for_refresh)
        self.lay_out(layout)

    def refresh(self) -> None:
        structure = self.campaign.structure
        if structure is None:
            return
        room = structure.room(self.controller.room)
        self.notes.show_note(*structure.key, self.controller.room)
        title = structure.place_title(self.controller.room)
        is_labelled = room and room.name and title == f"{room.label} {room.name}"
        self.title.setText(f"{room.label}  {room.name}" if room and is_labelled else capitalised(title))
        there = doorways.groups(self.campaign).get(self.controller.room, [])
        is_here = self.controller.room == self.campaign.party.room
        if there or room is None:
            dark = ", in the dark" if is_here and structure.doors_in_play and light.is_dark(self.campaign) else ""
            names = listed((one.name for one in there), 8) or "nobody"
            say(self._about, f"Here: {names}{dark}." if dark or len(there) != len(self.campaign.living) else "")
        else:
            when = room.visited
            say(
                self._about,
                "Not yet entered." if when is None else f"Last entered on day {day_of(when)} at {time_of(when)}.",
            )
        aloud, room = structure.read_aloud_in(room) if room else "", room or Room(number=1)
        contents, loot = [], []
        if waiting := room.occupants:
            contents.append(head_counts.waiting_words(self.campaign, waiting))
        # What a card in Now is saying is not said again here.
        offer = offers.offer_of(self.campaign, to_room(*structure.key, room.number)) if is_here else None
        if room.choices_made:
            contents.append(f"Done here: {'; '.join(room.choices_made)}.")
        if room.contents and not (offer and offer.text and self.campaign.encounter is None):
            is_over = room.in_story and room.choices_made and not room.choices
            contents.append(f"{'Before that' if is_over else 'For you'}: {room.contents}")
        if room.trap and not (is_here and None in traps.traps_to_settle(self.campaign)):
            contents.append(f"Trap: {room.trap.words}")
        if room.treasure:
            loot.append(f"Treasure: {looting.treasure_words(self.campaign, room)}")
        if room.enchanted:
            loot.append(f"Enchanted: {room.enchanted.in_full}")
        if artifact := self.campaign.get(Artifact, room.artifact):
            loot.append(f"An artifact: {artifact.name}.")
        say(self._contents, " ".join(contents))
        say(self._treasure, " ".join(loot))
        self.take.setVisible(bool(there and loot))
        say(self._read_aloud, "" if self._is_in_now(aloud) else aloud)
        self._show_story(structure, room)
        self.others.show_offers(
            (*self._keys(structure, room), *self._cache(structure), *(self._company(structure) if is_here else ()))
        )
        rows, with_menus = [*self._doors(structure, self.controller.room)], list[object]()
        if is_here and structure.doors_in_play:
            with_menus += [door.number for door in doorways.doors_from(structure, self.controller.room)]
            is_settled = None not in traps.traps_to_settle(self.campaign)
            if room.trap and is_settled and door_offers.trap_offers(self.campaign, None, room.trap):
                rows.append(RowAction(room.trap.title, room.trap.state, warns=room.trap.is_live, key=ROOM_TRAP))
                with_menus.append(ROOM_TRAP)
        self.ways.show_rows(rows, with_menus)

    def _show_story(self, structure: Structure, room: Room) -> None:
        """It is folded away, unless it is short and this room's key is a part of it. Another room folds it again."""
        if (shown := (structure.key, self.controller.room)) != self._story_shown_in:
            self._story_shown_in = shown
            self.unfold_story.setChecked(False)
        folds = bool(structure.story) and (rooms.has_a_long_story(structure) or not room.in_story)
        self.unfold_story.setVisible(folds)
        if folds:
            say(self._story, structure.story if self.unfold_story.isChecked() else "")
        else:
            is_wanted = structure.story and not self._is_in_now(structure.story)
            say(self._story, f"The story: {structure.story}" if is_wanted else "")

    def _keys(self, structure: Structure, room: Room) -> Iterator[RowAction]:
        for key in room.keys if structure.doors_in_play else ():
            if door := structure.door(key.door):
                carried = "carried, " if keys.is_carried(self.campaign, room, key) else ""
                about = f"{carried}for {keys.door_place(structure, door)}"
                taking = keys.TakeKey(door=key.door) if room.number in doorways.groups(self.campaign) else None
                yield RowAction(key.name, about, "Take", taking, key=("key", key.door))

    def _cache(self, structure: Structure) -> Iterator[RowAction]:
        if self.controller.room != OUTSIDE:
            yield from cache_rows(self.campaign, to_room(*structure.key, self.controller.room))

    def _company(self, structure: Structure) -> Iterator[RowAction]:
        yield from fight_choice_rows(self.controller, self.others)
        yield from waiting_creature_rows(self.campaign)
        near = talk.people_at(self.campaign, party_place(self.campaign))
        at_home = [one for one in near if one.home and one.home.is_indoors and one.home.structure_key == structure.key]
        yield from people_rows(self.campaign, at_home, can_talk=True)

    def _doors(self, structure: Structure, room: int) -> Iterator[RowAction]:
        walkers = self.controller.walkers
        if room != self.campaign.party.room:
            if room in doorways.groups(self.campaign):
                yield RowAction("The others", "are here", "Turn to them", split_party.TurnToRoom(room=room))
            turns = walks.turns_to(self.campaign, structure, self.campaign.party.room, room)
            if turns is None:
                yield RowAction("The way there", "they know of none", "Go", warns=True)
            else:
                yield RowAction("The way there", walks.turns_words(turns), "Go", rooms.GoToRoom(room=room, who=walkers))
            for one in door_offers.unplanned_door_offers(self.campaign, room):
                yield RowAction("Its door", one.about, one.verb, one.action, one.tip)
        party = self.campaign.party
        labels = doorways.door_labels(structure, room, party.came_from_room if room == party.room else None)
        for door in structure.doors_of(room):
            line = self._door(structure, door, room, capitalised(labels[door.number]))
            yield line._replace(key=door.number, detail=structure.detail(door.number).words)

    def _door(self, structure: Structure, door: Door, room: int, name: str) -> RowAction:
        about = doorways.where_it_leads(structure, door, room)
        if door.far_side and room and not doorways.leads_off_the_plan(structure, door):
            about = "out, on the far side"
        is_in_reach = room == self.campaign.party.room and door in doorways.doors_from(structure, room)
        if structure.doors_in_play and (is_in_reach or room != self.campaign.party.room):
            is_plain_arch = door.way in WITHOUT_A_LEAF and structure.state_words(door) == "open"
            opener = keys.opener(self.campaign, structure, door)
            words = [
                "one-way" if door.way is DoorKind.ONE_WAY else "",
                "" if is_plain_arch else structure.state_words(door),
                f"{opener.name} has the key" if opener else "",
                about,
            ]
            is_hindered = doorways.is_locked(structure, door) and not opener
            going = (
                rooms.GoToRoom(door=door.number, who=self.controller.walkers)
                if is_in_reach and not is_hindered
                else None
            )
            return RowAction(name, ", ".join(filter(None, words)), "Go", going, warns=is_hindered)
        if room != self.campaign.party.room:
            return RowAction(name, f"{door.way}, {about}" if door.way in (DoorKind.LOCKED, DoorKind.ONE_WAY) else about)
        if door not in doorways.doors_from(structure, room):
            found = rooms.OpenDoor(door=door.number) if door.way is DoorKind.SECRET else None
            return RowAction(
                name, f"{'not found' if found else 'not there for them'}, {about}", "Found", found, warns=True
            )
        if doorways.is_locked(structure, door):
            force = tasks.WorkOnTask(task=tasks.forcing(structure, door, room))
            return RowAction(
                name,
                f"locked, {about}",
                "Force",
                force,
                "It takes a turn. With a key, right-click the door.",
                warns=True,
            )
        one_way = "one-way, " if door.way is DoorKind.ONE_WAY else ""
        return RowAction(name, one_way + about, "Go", rooms.GoToRoom(door=door.number, who=self.controller.walkers))
