"""The hazard die's panel: its last result, when it is next rolled, and a button for each face of a real die."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QGridLayout

from referee_screen.common.formatting import capitalised, counted
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.activity import StandingOrders
from referee_screen.model.campaign import Setup
from referee_screen.model.clock import Clock
from referee_screen.model.encounters.hazard import Hazard, HazardResult
from referee_screen.model.party import Party
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Effect, HazardFace, HourScale
from referee_screen.rules.encounters import hazard, signs
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.panel import LazyPanel
from referee_screen.ui.play.commands.time import ORDERS, OWN_DICE
from referee_screen.ui.widgets.basics import STRETCH, Button, ElidedLabel, column, empty, label, row, say, tooltip
from referee_screen.ui.widgets.gauges import Die
from referee_screen.ui.widgets.theme import ColourToken

_AT_HOUR_SCALE = {
    HourScale.HOURLY: "In travel and waiting it is rolled once for each full hour instead.",
    HourScale.TURNS: "It keeps this pace in travel and waiting too.",
    HourScale.NEVER: "It is not rolled in travel or waiting.",
}


def _legend(faces: tuple[HazardFace, ...]) -> str:
    """What each face means, as in "2 weary, 3-4 burn". No part is broken across lines."""
    parts = []
    for name, run in groupby(enumerate(faces, 1), key=lambda face: face[1].name):
        first, *rest = (number for number, _ in run)
        part = f"{first}–{rest[-1]} {name}" if rest else f"{first} {name}"
        parts.append(part.replace(" ", "\N{NO-BREAK SPACE}").replace("–", "\N{NON-BREAKING HYPHEN}"))
    return ",  ".join(parts)


def _die_colour(face: HazardFace | None, result: HazardResult) -> ColourToken:
    if face and Effect.ENCOUNTER in face.effects:
        return "danger"
    return "muted" if face and result is not HazardResult.APPLIED else "accent"


class HazardPanel(LazyPanel):
    watches = (Hazard, Clock, Party, StandingOrders, Setup)

    def __init__(self, controller: CampaignController, commands: Commands, pressed: Callable[[int], None]) -> None:
        super().__init__(controller)
        self._pressed = pressed
        self._die = Die(48)
        self.outcome = ElidedLabel(font=serif(21))
        self._next = ElidedLabel(tone="muted", font=sans(13))
        self._faces: tuple[HazardFace, ...] = ()
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self.faces: list[Button] = []
        self._legend_label = label(tone="muted", font=sans(13), wrap=True)
        self._stalker = label(tone="accent", wrap=True)
        self._own_dice = Button(glyph="dices", look="row", tip="Choose which rolls you make with real dice")
        self._orders = Button(glyph="gavel", look="row", tip="Standing orders answer routine questions")
        self._own_dice.opens(commands.filler(OWN_DICE))
        self._orders.opens(commands.filler(ORDERS))
        shown = row(self._die, column(self.outcome, self._next, gap=0), gap=10)
        shown.setStretch(1, 1)
        self.lay_out(
            column(
                shown,
                self._grid,
                self._legend_label,
                self._stalker,
                column(self._own_dice, self._orders, gap=0),
                STRETCH,
                gap=5,
            )
        )

    def refresh(self) -> None:
        campaign = self.campaign
        state, faces = campaign.hazard, campaign.rules.hazard.faces
        if faces != self._faces:
            self._show_faces(faces)
        face = faces[state.face - 1] if state.face and state.face <= len(faces) else None
        is_rolled = not campaign.party.in_town
        self._die.show_face(state.face, len(faces), _die_colour(face, state.result))
        is_quiet = state.result is HazardResult.QUIET
        outcome = "No effect" if face and face.effects and is_quiet else state.outcome
        self.outcome.setText("In town" if campaign.party.in_town else capitalised(outcome) or "Not yet rolled")
        self.outcome.setToolTip(
            tooltip("On the march, in waiting and in camp, some faces do nothing: light burns by the hour.")
        )
        turns = hazard.turns_to_next_roll(campaign)
        hourly = ", or 1 h" if campaign.rules.time.hour_scale is HourScale.HOURLY else ""
        due = f"next in {counted(turns, 'turn')}{hourly}" if turns else "only when you roll it"
        self._next.setText("not rolled in town" if campaign.party.in_town else due)
        self._next.setToolTip(tooltip(_AT_HOUR_SCALE[campaign.rules.time.hour_scale]))
        stalking = signs.stalking(campaign)
        say(self._stalker, f"Stalking them: {stalking}" if stalking else "")
        self._own_dice.say("You roll it" if RollKind.HAZARD in campaign.setup.own_dice else "Rolled for you")
        self._orders.say(f"Weary: {campaign.orders.when_weary}")
        for widget in (self._die, *self.faces, self._legend_label, self._own_dice, self._orders):
            widget.setVisible(is_rolled)

    def _show_faces(self, faces: tuple[HazardFace, ...]) -> None:
        self._faces, self.faces = faces, []
        empty(self._grid)
        self._legend_label.setText(_legend(faces))
        for index, face in enumerate(faces):
            tip = f"{index + 1}: {face.name}. Press it, or its key, for what your own die shows."
            self.faces.append(Button(str(index + 1), partial(self._pressed, index + 1), look="face", tip=tip))
            self.faces[-1].setMinimumWidth(20)
            self._grid.addWidget(self.faces[-1], *divmod(index, 6))
