"""Now: what has just happened, and the one place where the program asks for anything."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit

from referee_screen.model.activity import Agenda
from referee_screen.model.encounters.encounter import Encounter, Spoils
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.journal import Entry, Session, Topic, Weight
from referee_screen.model.party import Character, Light, Party
from referee_screen.model.rolls import Question, RollKind
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Conversation, Person
from referee_screen.model.table import Table
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Faction, Hex, Level, Structure
from referee_screen.rules.encounters import hazard
from referee_screen.rules.fights import combat, initiative
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.panel import Panel
from referee_screen.ui.play.panels.cards.board import CardBoard
from referee_screen.ui.play.panels.cards.parts import CardBlock, CardButton, Prompt, Words
from referee_screen.ui.play.panels.now.chosen_entries import (
    ChosenEntries,
    above_the_prompts,
    choose_entries,
    needs_a_card,
)
from referee_screen.ui.play.panels.now.entry_cards import blow_line, entry_card, entry_line
from referee_screen.ui.play.panels.now.evening import Evening
from referee_screen.ui.play.panels.now.prompts import prompts, standing_offers
from referee_screen.ui.widgets import theme

MAX_ENTRIES = 400
_FIRST_STEPS = (
    "Click an arrow on the map, or press its letter, to set out. {turn} takes a turn, and {undo} takes anything back."
    " {players} puts the players’ map on another monitor."
)
_IDLE = "Nothing needs you. Move on, or press {turn} for a turn."
_NO_GEAR = " Nobody has any gear yet: {town} goes up to town and its shop."
_IDLE_IN_TOWN = "Nothing needs you. {town} goes down."


class NowPanel(Panel):
    watches = (
        Entry,
        Question,
        Agenda,
        Light,
        Party,
        Encounter,
        Spoils,
        Session,
        Happening,
        Cache,
        Structure,
        Hex,
        Character,
        Conversation,
        Person,
        Lead,
        Faction,
        Table,
        Level,
    )
    needs_attention = Signal()  # there is a prompt, an alert or a notice to see
    needs_answer = Signal()  # a new question is waiting

    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__(controller)
        self._commands, self._is_new = commands, False
        self.setMinimumWidth(290)
        self.total: QLineEdit | None = None
        self._checkboxes: list[QCheckBox] = []
        self._last_question = controller.campaign.question
        self._notices: list[Prompt] = []  # one, or none
        self._prompts: list[Prompt] = []
        self._above: list[CardBlock] = []
        self._cards: list[CardBlock] = []
        self._earlier: list[CardBlock] = []
        self._standing: list[Prompt] = []
        self._lines: list[CardBlock] = []
        self._chosen = ChosenEntries([], [], [], set())
        self.is_in_view = True  # its dock is neither closed nor behind another
        self._has_hint = False
        self._evening = Evening(controller)
        self._board = CardBoard(self)
        controller.noticed.connect(self._show_notice)
        self.refresh()

    def _key(self, command_id: str) -> str:
        """What to press for a command: its key or, if it has none, its name in the menus."""
        command = self._commands.all.get(command_id)
        return (command.key or f"“{command.title}”") if command else ""

    def show_keys(self) -> None:
        self._redraw()

    def _hint(self) -> str:
        campaign = self.campaign
        if not self._is_new:
            return _IDLE_IN_TOWN if campaign.party.in_town else _IDLE
        has_no_gear = campaign.people and not any(one.items for one in campaign.people)
        return _FIRST_STEPS + (_NO_GEAR if has_no_gear and campaign.rules.downtime.in_use else "")

    def _redraw(self) -> None:
        hint = []
        if self._has_hint:
            keys = {name: self._key(name) for name in ("turn", "undo", "players", "town")}
            hint.append(CardBlock(Words(self._hint().format(**keys), tone="muted")))
        self._board.show_cards(
            (self._notices, theme.GAP),
            (list(filter(None, [self._evening.offer()])), 0),
            (hint if self._is_new else [], 0),
            (self._above, 6),
            (self._prompts, theme.GAP),
            (self._cards, 6),
            (self._standing, theme.GAP),
            (self._earlier, 6),
            (self._lines, 1),
            ([] if self._is_new else hint, 0),
        )

    def said_entries(self) -> frozenset[int]:
        """The ids of the journal entries that stand here, so that the Journal panel can leave them out."""
        return self._chosen.ids if self.is_in_view else frozenset()

    def is_saying(self, words: str) -> bool:
        """True if these words stand here. A prompt or a fight may push them out of sight."""
        is_there = any(words in one.read_aloud or words in one.text for one in self._chosen.leading)
        return is_there and self.is_in_view and not (self._prompts or self.campaign.encounter)

    def press_first(self) -> None:
        """Presses the button that Enter stands for. With none, in a fight, it goes on to whoever acts next."""
        if pressed := next((prompt.first.pressed for prompt in self._prompts if prompt.first), None):
            pressed()
        elif (encounter := self.campaign.encounter) and encounter.round:
            self.controller.do(initiative.NextGo() if encounter.standing else combat.EndEncounter())

    def press_second(self) -> None:
        """Presses the button that Shift+Enter stands for."""
        if pressed := next((one.second.pressed for one in (*self._notices, *self._prompts) if one.second), None):
            pressed()

    def press_digit(self, digit: int) -> None:
        """Gives a typed digit to the waiting question. With none waiting, it is a roll of the referee's hazard die."""
        question = self.campaign.question
        if self.total is not None:
            self.total.setFocus()
            self.total.insert(str(digit))
        elif 0 < digit <= len(self._checkboxes):
            self._checkboxes[digit - 1].toggle()
        elif question and not question.options:
            self._answer(digit)
        elif (encounter := self.campaign.encounter) and encounter.round:
            how = f"For damage, click a fighter first, or press {self._key('blow')}."
            self.controller.notify(Notice(f"{how} The hazard die waits until the fight is over."))
        else:
            self.controller.do(hazard.RollHazard(face=digit))

    def press_face(self, face: int) -> None:
        """Takes a face of a real hazard die, as the answer to a waiting hazard roll or else as an extra roll."""
        question = self.campaign.question
        if question and question.roll_kind is RollKind.HAZARD:
            self._answer(face)
        else:
            self.controller.do(hazard.RollHazard(face=face))

    def _answer(self, value: int | None) -> None:
        self.controller.attempt(lambda: self.controller.engine.answer(value))

    def refresh(self) -> None:
        campaign = self.campaign
        entries = self.controller.engine.entries(since=campaign.agenda.now_panel_from, most=MAX_ENTRIES)
        is_same_question = campaign.question == self._last_question
        typed = self.total.text() if self.total is not None and self.total.hasFocus() and is_same_question else None
        self._make_prompts(entries)
        chosen = self._chosen = choose_entries(campaign, entries)
        notable = chosen.leading
        newer = self._evening.above_the_recap(entries)
        above = [one for one in notable if one.id in newer]
        if self._prompts and entries and not above:
            above = above_the_prompts(campaign, notable, entries[0])
        self._above = [self._entry_block(one, is_first=one is notable[0]) for one in above]
        self._cards = [self._entry_block(one, is_first=one is notable[0]) for one in notable if one not in above]
        self._earlier = [self._entry_block(one, is_first=False) for one in chosen.on_the_way]
        self._lines = [entry_line(self.controller, entry) for entry in chosen.routine]
        is_new = campaign.hazard.face is None and campaign.party.entered_by is None and not campaign.party.in_town
        # With the hazard die off, every return to the borehole would look like the start, were it not for the evening.
        is_new = self._is_new = is_new and campaign.party.inside is None and campaign.get(Session, 2) is None
        self._has_hint = (is_new or not (notable or self._lines)) and not (
            self._prompts or self._standing or campaign.encounter
        )
        self._board.give_up_keyboard()
        self._redraw()
        if typed is not None and self.total is not None:
            self.total.setText(typed)
            self.total.setFocus()
        self.verticalScrollBar().setValue(0)
        if self._prompts or any(entry.weight is Weight.ALERT for entry in notable[:1]):
            self.needs_attention.emit()
        if campaign.question != self._last_question:
            self._last_question = campaign.question
            if self._last_question:
                self.needs_answer.emit()

    def _entry_block(self, entry: Entry, *, is_first: bool) -> CardBlock:
        if entry.topic is Topic.FIGHT and entry.weight is Weight.PLAIN and self.campaign.encounter:
            return blow_line(self.controller, entry)
        if not needs_a_card(entry, is_first=is_first):
            return entry_line(self.controller, entry)
        card = entry_card(self.controller, entry)
        if entry.unwritten:
            from referee_screen.ui.play.panels.now.unwritten_buttons import unwritten_buttons

            card.offer(unwritten_buttons(self.controller, entry, self))
        return card

    def _make_prompts(self, entries: list[Entry]) -> None:
        ticked, last = [box.isChecked() for box in self._checkboxes], self._last_question
        if question := self.campaign.question:
            from referee_screen.ui.play.panels.now.question_card import QuestionCard

            card = QuestionCard(self.controller, question, self)
            self._prompts, self.total, self._checkboxes = [card], card.total, card.checkboxes
            if last and (question.slot, question.options) == (last.slot, last.options):
                for box, is_ticked in zip(self._checkboxes, ticked, strict=False):
                    box.setChecked(is_ticked)
        else:
            self.total, self._checkboxes = None, []
            self._prompts = [*filter(None, [self._evening.recap()]), *prompts(self.controller, entries, self._redraw)]
        for prompt in [one for one in self._prompts if one.first][1:]:
            prompt.yield_enter()
        self._standing = list(standing_offers(self.controller))

    def _show_notice(self) -> None:
        notice = self.controller.notice
        self._notices = [self._notice_card(notice)] if notice else []
        self._redraw()
        if notice:
            self.verticalScrollBar().setValue(0)
            self.needs_attention.emit()

    def _notice_card(self, notice: Notice) -> Prompt:
        if notice.news:
            prompt = Prompt("file", notice.news, notice.text)
        else:
            prompt = Prompt("triangle-alert", "Not done", notice.text, mood="alert")
        if notice.at_door:
            from referee_screen.ui.play.panels.now.door_card import door_card

            prompt = door_card(self.controller, notice.at_door) or prompt
        controls = [CardButton("Dismiss", partial(self.controller.notify, None), look="flat", tip="Dismiss (Esc)")]
        if notice.anyway:
            controls.insert(0, prompt.choice("Do it anyway", partial(self.controller.do, notice.anyway), first=False))
        prompt.offer(controls)
        return prompt
