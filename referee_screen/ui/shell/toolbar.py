"""The strip along the top: undo, the commonest acts, the players' screen, and whether all is saved."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QSizePolicy

from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.players.players_screen import PlayersScreen
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Glyph,
    bold,
    column,
    framed,
    label,
    row,
    set_look,
    shortened,
    tooltip,
)

UNDO_WIDTH = 230
RETRY_MS = 5_000


class Toolbar(QFrame):
    def __init__(self, controller: CampaignController, commands: Commands, players: PlayersScreen) -> None:
        super().__init__()
        self._controller, self._commands, self._players = controller, commands, players
        self.setObjectName("bar")
        self.undo = commands.button("undo", glyph="undo-2", look="row")
        self.undo.setFixedWidth(UNDO_WIDTH)  # so that Redo stays still under the pointer
        self.players = commands.button("players", glyph="monitor", look="flat")
        self._tick, self.saved = Glyph("check"), label(tone="muted")
        redo = commands.button("redo", "", glyph="redo-2", look="flat")
        self._tabs = [commands.button(name, look="tab") for name in ("table", "prep")]
        history = row(*self._tabs, self.undo, redo, STRETCH, gap=0)
        history.insertSpacing(2, theme.MARGIN)
        self._turn = commands.button("turn", "Next turn", glyph="hourglass", look="primary")
        acts = row(
            self._turn,
            commands.button("wait", "Wait", glyph="clock"),
            commands.button("camp", "Camp", glyph="tent"),
            commands.button("noise", "Noise", glyph="volume-2"),
            gap=6,
        )
        search = commands.button("palette", "", glyph="search", look="flat")
        status = framed(row(STRETCH, search, self.players, row(self._tick, self.saved, gap=4), gap=12))
        self._acts = framed(acts)
        left = framed(history)
        line = row(left, self._acts, status)
        for index, side in ((0, left), (2, status)):
            # Equal sides keep "Next turn" still under the pointer as the words beside it change.
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            line.setStretch(index, 1)
        self.cause = label(wrap=True)
        warning = row(Glyph("triangle-alert", "danger"), label("Not saved.", tone="danger", font=bold()))
        warning.addWidget(self.cause, 1)
        warning.addWidget(commands.button("retry-saving", "Try again"))
        warning.addWidget(commands.button("save-as", "Save elsewhere…", look="primary"))
        self.banner = framed(warning, "banner", (theme.MARGIN, 6))
        self.setLayout(column(framed(line, margins=(theme.MARGIN, 5)), self.banner, gap=0))
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._retry.timeout.connect(lambda: controller.engine.retry_saving())
        controller.changed.connect(self._refresh)
        players.moved.connect(self._refresh)
        self._refresh()
        self.show_workspace(in_prep=False)

    def show_workspace(self, *, in_prep: bool) -> None:
        self._acts.setHidden(in_prep)
        for tab, chosen in zip(self._tabs, (not in_prep, in_prep), strict=True):
            set_look(tab, "chosen", "yes" if chosen else "")

    def _refresh(self) -> None:
        engine = self._controller.engine
        self._acts.setDisabled(self._controller.campaign.party.in_town)
        encounter = self._controller.campaign.encounter
        is_fighting = encounter and encounter.round  # and then the fight's own Next is the one to press
        set_look(self._turn, "look", "" if is_fighting else "primary")
        self._turn.show_icon("hourglass", "muted" if is_fighting else "on_accent")
        words = self._commands.all["undo"].words
        self.undo.say(self.undo.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, UNDO_WIDTH - 36))
        self.players.say(f"Players: {shortened(self._players.status, 22)}")
        showing = self._players.window is not None
        self.players.show_icon("monitor" if showing else "monitor-off", "accent" if showing else "muted")
        self.saved.setText("Not saved" if engine.save_failure else "Saved")
        self.saved.setToolTip(tooltip(engine.save_failure or f"Every act is saved as it happens, in\n{engine.path}"))
        set_look(self.saved, "tone", "danger" if engine.save_failure else "muted")
        self._tick.show_icon(*(("triangle-alert", "danger") if engine.save_failure else ("check", "muted")))
        self.cause.setText(f"{engine.save_failure} You can play on: nothing is lost while this window stays open.")
        self.banner.setVisible(bool(engine.save_failure))
        if engine.save_failure and not self._retry.isActive():
            self._retry.start()
