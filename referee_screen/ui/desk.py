"""The open campaign as the widgets meet it: one way to act, and one signal that says what changed."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from referee_screen.engine.engine import Engine
from referee_screen.errors import Problem, Refusal
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign, Change
from referee_screen.model.city import Level
from referee_screen.model.record import Record
from referee_screen.rules.action import Action
from referee_screen.storage.folders import log_folder

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Update:
    changes: Sequence[Change]

    def touches(self, *kinds: type[Record]) -> bool:
        return any(isinstance(change.record, kinds) for change in self.changes)


@dataclass(frozen=True)
class Notice:
    """Why something was not done."""

    text: str
    anyway: Action | None = None


def bug_words(error: BaseException) -> str:
    return f"That went wrong inside Referee Screen ({type(error).__name__}). The details are in {log_folder()}."


class Desk(QObject):
    changed = Signal(Update)
    noticed = Signal()
    selected = Signal()

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self.notice: Notice | None = None
        self._party_at = self.selection = self.campaign.here.key
        engine.on_change = self._announce

    @property
    def campaign(self) -> Campaign:
        return self.engine.campaign

    @property
    def level(self) -> int:
        """The one on the referee's map, which need not be the party's."""
        return self.selection[0]

    def select(self, level: int, place: Place) -> None:
        if self.selection != (level, place):
            self.selection = level, place
            self.selected.emit()

    def do(self, action: Action) -> None:
        self.attempt(lambda: self.engine.do(action), action)

    def typed(self, make: Callable[[str], Action]) -> Callable[[str], None]:
        """For a field whose text becomes an action, or a notice that says why it cannot."""
        return lambda text: self.attempt(lambda: self.engine.do(make(text)))

    def attempt(self, work: Callable[[], object], action: Action | None = None) -> None:
        """Whatever goes wrong ends as a notice in Now, and play goes on."""
        self.notify(None)
        try:
            work()
        except Problem as problem:
            overridable = action and isinstance(problem, Refusal) and problem.only_a_rule
            self.notify(Notice(str(problem), action.but(anyway=True) if action and overridable else None))
        except Exception as error:
            log.exception("An action failed: %r", action)
            self.notify(Notice(f"{bug_words(error)} The campaign is as it was."))

    def notify(self, notice: Notice | None) -> None:
        if notice != self.notice:
            self.notice = notice
            self.noticed.emit()

    def close(self) -> None:
        self.blockSignals(True)
        self.engine.close()

    def _announce(self, changes: Sequence[Change]) -> None:
        party_at, was = self.campaign.here.key, self.selection
        if party_at != self._party_at or self.campaign.get(Level, self.level) is None:
            self._party_at = self.selection = party_at
        self.changed.emit(Update(changes))
        if self.selection != was:
            self.selected.emit()
