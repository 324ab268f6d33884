"""The start of an evening: its recap, also for a referee who ends no game session and only closes the program."""

import time
from datetime import date
from functools import partial

from PySide6.QtCore import QObject

from referee_screen.model.campaign import Counters
from referee_screen.model.journal import Entry, Topic
from referee_screen.rules.core.action import Action
from referee_screen.rules.referee import sessions
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import (
    CardBlock,
    CardButton,
    Line,
    Prompt,
    Stack,
    Words,
    prose,
    quotation,
    small_print,
)

LONG_BREAK = 6 * 3600  # seconds


class Evening(QObject):
    """Opening a campaign writes nothing. So after a long break, the last game session is ended when play goes on."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        campaign, self._controller = controller.campaign, controller
        now, session = time.time(), sessions.latest_session(campaign)
        self._last_played = min(now, controller.engine.last_played or now)
        self._was_long_break = now - self._last_played >= LONG_BREAK
        # The game session that was under way when the campaign was opened, until play goes on.
        is_under_way = session and session.ended is None and session.began < campaign.clock.now
        self._left_over = session if is_under_way and controller.engine.path else None
        self._last_entry_at_opening = campaign.one(Counters).last_entry
        controller.about_to_do.connect(self._play_on)

    def _is_left_over(self) -> bool:
        return self._left_over is not None and self._left_over == sessions.latest_session(self._controller.campaign)

    def _end_the_last(self) -> None:
        self._left_over = None
        self._controller.do(sessions.EndSession(date=date.fromtimestamp(self._last_played).isoformat()))

    def _begin(self) -> None:
        if self._is_left_over():
            self._end_the_last()
        self._controller.do(sessions.BeginSession(date=date.today().isoformat()))

    def _play_on(self, action: Action) -> None:
        if action.moves_play_on and not self._controller.campaign.question:
            if self._was_long_break and self._is_left_over():
                self._end_the_last()  # and the action's own act begins the next
            self._left_over = None

    def offer(self) -> CardBlock | None:
        """After a short break, which may have been only a restart, a line that asks whether the evening is over."""
        if self._was_long_break or not self._is_left_over():
            return None
        button = CardButton("Read the recap", self._end_the_last, look="chip", tip="This ends the last game session")
        return CardBlock(Line([small_print("A new evening?"), button], stretch=0))

    def _has_recap(self) -> bool:
        is_between = sessions.is_between_sessions(self._controller.campaign)
        return is_between or (self._was_long_break and self._is_left_over())

    def above_the_recap(self, latest: list[Entry]) -> set[int]:
        """The ids of what has been done since the recap came, which it would otherwise push out of sight."""
        came_at = max([self._last_entry_at_opening, *(one.id for one in latest if one.topic is Topic.SESSION)])
        return {one.id for one in latest if one.id > came_at} if self._has_recap() else set()

    def recap(self) -> Prompt | None:
        """The card to read aloud between game sessions, or after a long break."""
        controller, campaign = self._controller, self._controller.campaign
        if not self._has_recap():
            return None
        from referee_screen.engine.recap_links import with_links
        from referee_screen.players.recap import last_time_in, still_owed

        session = sessions.latest_session(campaign)
        entries = controller.engine.search_entries(most=2_000, session=session.id)[::-1] if session else []
        linked = with_links(campaign, entries, last_time_in(campaign, entries) or ["Nothing to speak of."])
        prompt = Prompt("book-open", "Last time", mood="ask")
        prompt.offer([prompt.choice(f"Begin game session {session.id + 1 if session else 1}", self._begin, first=True)])
        # Below the button, since a recap is often taller than Now. What is owed must not be out of sight either.
        spoken = partial(prose, controller, names_only=True, spoken=True)
        if owed := with_links(campaign, entries, still_owed(campaign)):
            prompt.add(Stack([Words(spoken(*one), 14) for one in owed], gap=4))
        prompt.add(Stack([quotation(spoken(*one)) for one in linked], gap=8))
        return prompt
