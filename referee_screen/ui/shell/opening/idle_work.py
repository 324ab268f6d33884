"""Work that would otherwise fall in the middle of an act, done in the pauses between acts.

Start-up leaves much to be imported, compiled or built when first used. What play is likely to use is made ready here.
Nothing depends on it: an act that comes sooner does the same work for itself.
"""

import sys
import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from referee_screen.common.gc_pause import collect_while_idle, is_collector_paused, keep_for_good, uncollected
from referee_screen.common.import_steps import import_steps
from referee_screen.common.lazy_pattern import compile_ahead
from referee_screen.model.record import Frozen
from referee_screen.ui.play.workspace import PlayWorkspace
from referee_screen.ui.widgets.slices import SLICE_SECONDS

PAUSE_MS = 500  # after an act, by when both maps have stopped moving

PLAY_MODULES = (
    "rules.stat_blocks.scanning",
    "rules.world.territories",
    "rules.factions.contracts",
    "rules.choices.door_offers",
    "floors.generators.generate",
    "floors.likeness",
    "dice.odds",
    "drawing.floor.art",
    "drawing.floor.buffer",
    "players.projection",
    "players.tokens",
    "players.session_events",
    "players.recap",
    "ui.forms.blockage_menu",
    "ui.players.maps.plan",
    "ui.play.panels.now.encounter_card",
    "ui.play.panels.now.question_card",
    "ui.play.panels.now.talk_card",
    "ui.play.panels.now.trap_card",
    "ui.play.panels.now.worth_card",
    "ui.play.panels.room",
    "ui.play.centre.fight.page",
    "ui.play.centre.floor.page",
    "ui.play.centre.floor.brush_layer",
    "ui.play.centre.town.page",
)


class IdleWork(QObject):
    """Uses each pause to import and build what play will need, and to collect the young garbage."""

    def __init__(self, play: PlayWorkspace) -> None:
        super().__init__(play)
        self._work = _getting_ready(play)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self.do_a_slice)
        play.controller.changed.connect(self._wait_for_a_pause)
        self._wait_for_a_pause()

    def _wait_for_a_pause(self) -> None:
        self.timer.start(PAUSE_MS)

    def do_a_slice(self) -> None:
        if is_collector_paused():  # which is so while a long act is worked out on a thread
            self._wait_for_a_pause()
            return
        deadline = time.perf_counter() + SLICE_SECONDS
        with uncollected():
            for _ in self._work:
                if time.perf_counter() > deadline:
                    self.timer.start(0)
                    break
            collect_while_idle()


def _getting_ready(play: PlayWorkspace) -> Iterator[object]:
    modules = len(sys.modules)
    for name in PLAY_MODULES:
        yield from import_steps(f"referee_screen.{name}")
    yield from compile_ahead()
    yield from (kind.model_rebuild() for kind in _kinds_of(Frozen))
    if len(sys.modules) > modules:
        keep_for_good()
    yield from play.make_ahead()
    if window := play.players.window:
        yield window.floor
    yield from _read_portraits(play)


def _kinds_of(base: type[Frozen]) -> Iterator[type[Frozen]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds_of(kind)


def _read_portraits(play: PlayWorkspace) -> Iterator[object]:
    from referee_screen.drawing.floor.tokens import portrait

    for one in play.controller.campaign.present:
        if picture := play.controller.picture(one.picture):
            yield portrait(picture)
