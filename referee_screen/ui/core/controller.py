"""The open campaign as the widgets meet it: one way to act, and one signal that says what changed."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from referee_screen.common.errors import Problem, Refusal
from referee_screen.common.gc_pause import unfreeze_objects
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import Place
from referee_screen.model.activity import ActivityKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.clock import Clock
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.record import Record
from referee_screen.model.reference import Reference
from referee_screen.model.world import Hex, Level, Structure
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import RECORD_KINDS
from referee_screen.rules.indoors.doorways import DoorInTheWay
from referee_screen.rules.text.name_index import NameIndex
from referee_screen.rules.travel import pathfinding
from referee_screen.storage.folders import log_folder
from referee_screen.ui.core.waiting.worker import run_job

if TYPE_CHECKING:
    from referee_screen.ui.core.attention import Attention
from referee_screen.ui.widgets.popover import Objection
from referee_screen.ui.widgets.slices import Slices, Work

log = logging.getLogger(__name__)

_PICTURE_BYTES = 24_000_000  # kept in memory: enough for every token in a fight
_MANY_CHANGES = 500


@dataclass(frozen=True)
class ChangeSet:
    """The records that one act, undo or redo has changed."""

    changes: Sequence[Change]

    def touches(self, *kinds: type[Record]) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def concerns(self, thing: Reference) -> bool:
        """True if the thing may have been renamed, made or removed."""
        if thing.is_on_the_map:
            return thing.hex_key in self._hexes or self.touches(Level)
        return thing.kind in RECORD_KINDS and self.touches(RECORD_KINDS[thing.kind])

    @cached_property
    def _hexes(self) -> set[tuple[int, Place]]:
        records = (change.record for change in of_kinds(self.changes, Hex, Structure))
        return {(one.level, one.place) for one in records if isinstance(one, Hex | Structure)}

    @cached_property
    def _kinds(self) -> set[type[Record]]:
        return {type(change.record) for change in self.changes}


@dataclass(frozen=True)
class Notice:
    """A message, which usually says why something was not done. `anyway` is the action that does it regardless."""

    text: str
    anyway: Action | None = None
    news: str = ""  # the heading of one that is not a refusal, and only tells the referee something
    at_door: DoorInTheWay | None = None  # the refusal, if it was a door that stopped a walk


def bug_message(error: BaseException) -> str:
    return f"That went wrong inside Referee Screen ({type(error).__name__}). The details are in {log_folder()}."


class CampaignController(QObject):
    """Passes the widgets' actions to the engine, and tells the widgets what changed."""

    about_to_do = Signal(object)  # an action
    changed = Signal(ChangeSet)
    noticed = Signal()
    selected = Signal()
    room_selected = Signal()
    edit_requested = Signal(object)  # see `edit`
    land_requested = Signal(int)  # to show this faction's on the map in Prep
    link_opened = Signal(object)  # see `open_link`
    pointer_requested = Signal()  # to point at the selected hex on the players' screen
    dungeon_requested = Signal()  # to import one in the selected hex

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self.notice: Notice | None = None
        self._party_at = self.selection = self.campaign.here.key
        self._party_in = self.campaign.party.inside, self.campaign.party.room
        self.room = self.campaign.party.room  # the one selected, in the structure that the party is inside
        self.is_following = False
        self.staying: set[int] = set()  # who will be left behind when the rest go through a door
        self._route: tuple[pathfinding.Route | None] | None = None
        self._pictures: dict[str, bytes | None] = {}
        self._old_changes: list[Change] = []
        self._freeing = Slices(self)
        self.names = NameIndex(self.campaign)
        engine.runner = run_job
        engine.subscribe(self.announce)

    @property
    def campaign(self) -> Campaign:
        return self.engine.campaign

    @property
    def level(self) -> int:
        """The level on the referee's map, which need not be the party's."""
        return self.selection[0]

    def select(self, level: int, place: Place) -> None:
        if self.selection != (level, place):
            self.selection, self._route = (level, place), None
            self.selected.emit()

    @property
    def route(self) -> pathfinding.Route | None:
        """The cheapest route to the selected hex, cached for all the widgets that show it."""
        if self._route is None:
            away = self.selection != self.campaign.here.key and not self.campaign.party.in_town
            self._route = (pathfinding.route_to(self.campaign, *self.selection) if away else None,)
        return self._route[0]

    @cached_property
    def attention(self) -> "Attention":
        """Who strikes at whom in a fight, which its page and its forms share."""
        from referee_screen.ui.core.attention import Attention

        return Attention()

    def select_room(self, room: int) -> None:
        self.room = room
        self.room_selected.emit()

    def toggle_walker(self, who: int) -> None:
        self.staying ^= {who}
        if not self.walkers:
            self.staying.clear()
        self.room_selected.emit()

    def choose_scout(self, who: int) -> None:
        """Has only this character go through the next door or, if that was so already, everybody."""
        self.staying = set() if self.walkers == (who,) else {one.id for one in self.campaign.present} - {who}
        self.room_selected.emit()

    @property
    def walkers(self) -> tuple[int, ...]:
        return tuple(one.id for one in self.campaign.present if one.id not in self.staying)

    def edit(self, thing: Reference) -> None:
        """Asks the window to open the page or sheet on which that thing is edited."""
        self.edit_requested.emit(thing)

    def open_link(self, to: Reference) -> None:
        """Asks the window to show that thing. The command Back returns from it."""
        self.link_opened.emit(to)

    def picture(self, digest: str) -> bytes | None:
        """A stored picture, through a cache. If it cannot be read, gives a notice and returns None."""
        if digest and digest not in self._pictures:
            while len(self._pictures) > 2 and sum(len(one or b"") for one in self._pictures.values()) > _PICTURE_BYTES:
                del self._pictures[next(iter(self._pictures))]
            self._pictures[digest] = None
            try:
                self._pictures[digest] = self.engine.picture(digest)
                if self._pictures[digest] is None:
                    del self._pictures[digest]  # one lost to damage comes back if it is added again
            except Problem as problem:
                self.notify(Notice(str(problem)))
        return self._pictures.get(digest)

    def do(self, action: Action) -> None:
        self.about_to_do.emit(action)
        self.attempt(lambda: self.engine.do(action), action)

    def build_and_do(self, make: Callable[[], Action]) -> None:
        """Builds an action and does it. A problem in building it, such as bad input, becomes a notice."""
        try:
            action = make()
        except Problem as problem:
            self.notify(Notice(str(problem)))
        else:
            self.do(action)

    def text_slot(self, make: Callable[[str], Action]) -> Callable[[str], bool]:
        """A slot for a text field, which builds an action from what was typed, and says whether it was done."""

        def slot(text: str) -> bool:
            self.build_and_do(lambda: make(text))
            return self.notice is None

        return slot

    def submit(self, action: Action) -> None:
        """Does an action for a form, and raises any refusal for the form to show, with its "do it anyway"."""
        self.about_to_do.emit(action)
        try:
            self.engine.do(action)
        except Refusal as refusal:
            if refusal.only_a_rule:
                raise Objection(str(refusal), lambda: self.do(action.replace(anyway=True))) from None
            raise
        self.notify(None)

    def attempt(self, work: Callable[[], object], action: Action | None = None) -> None:
        """Runs `work`, and turns any refusal or exception into a notice, so that play goes on."""
        self.notify(None)
        try:
            work()
        except Problem as problem:
            overridable = action and isinstance(problem, Refusal) and problem.only_a_rule
            anyway = action.replace(anyway=True) if action and overridable else None
            self.notify(Notice(str(problem), anyway, at_door=problem if isinstance(problem, DoorInTheWay) else None))
        except Exception as error:
            log.exception("An action failed: %r", action)
            self.notify(Notice(f"{bug_message(error)} The campaign is as it was."))

    def notify(self, notice: Notice | None) -> None:
        if notice != self.notice:
            self.notice = notice
            self.noticed.emit()

    def close(self) -> None:
        self.blockSignals(True)
        self.engine.close()
        unfreeze_objects()

    def announce(self, changes: Sequence[Change]) -> None:
        """The engine's listener: moves the selection with the party, and emits `changed`."""
        self.names.follow(changes)
        party_at, was = self.campaign.here.key, self.selection
        if party_at != self._party_at or self.campaign.get(Level, self.level) is None or self._is_held_up(changes):
            self._party_at = self.selection = party_at
        party, structure, self._route = self.campaign.party, self.campaign.structure, None
        if (party.inside, party.room) != self._party_in or not (structure and structure.room(self.room)):
            self._party_in, self.room, self.staying = (party.inside, party.room), party.room, set()
        self.changed.emit(ChangeSet(changes))
        if self.selection != was:
            self.is_following = True
            self.selected.emit()
            self.is_following = False
        if len(changes) > _MANY_CHANGES:
            self._old_changes += changes
            self._freeing.run(self._free_old_changes())

    def _is_held_up(self, changes: Sequence[Change]) -> bool:
        """True if an encounter has just begun, or a march has been stopped before the party left its hex."""
        if self.campaign.encounter and any(old is None for old, _ in of_kinds(changes, Encounter)):
            return True
        is_marching = any(one.kind is ActivityKind.JOURNEY for one in self.campaign.agenda.activities)
        return is_marching and any(True for _ in of_kinds(changes, Clock))

    def _free_old_changes(self) -> Work:
        """Lets go of a large act's old records a few at a time, since even freeing them takes a while."""
        while self._old_changes:
            del self._old_changes[-50:]
            yield

    def on_selecting(self, slot: Callable[[], object]) -> None:
        """Connects to `selected`, except when the selection follows the party: `changed` has already said so."""
        self.selected.connect(lambda: None if self.is_following else slot())
