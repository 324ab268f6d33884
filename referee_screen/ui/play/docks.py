"""The list of the docks in play, and how each extra panel is made."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from PySide6.QtWidgets import QWidget

from referee_screen.model.campaign import Campaign
from referee_screen.model.things.artifact import Artifact
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.players.players_screen import PlayersScreen


class DockName(StrEnum):
    """The value is the dock's first title. Saved layouts know the dock by it, so it must not change."""

    CLOCK = "Clock"
    HAZARD = "Hazard die"
    PARTY = "Party"
    NOW = "Now"
    HEX = "Hex"
    JOURNAL = "Journal"
    TASKS = "Tasks"
    ARTIFACTS = "Artifacts"
    DICE = "Dice"
    PLAYERS = "Players"


@dataclass(frozen=True)
class PanelContext:
    """What an extra panel may be built from."""

    controller: CampaignController
    commands: Commands
    players: PlayersScreen


@dataclass(frozen=True)
class ExtraDock:
    """A tab beside Hex that starts closed. Its panel is imported and made when first shown, to keep start-up quick."""

    make: Callable[[PanelContext], QWidget]
    in_use: Callable[[Campaign], bool] | None = None  # opens the dock on becoming true, and closes it on ceasing to be


def _tasks(context: PanelContext) -> QWidget:
    from referee_screen.ui.play.panels.tasks import TasksPanel

    return TasksPanel(context.controller)


def _artifacts(context: PanelContext) -> QWidget:
    from referee_screen.ui.play.panels.artifacts import ArtifactsPanel

    return ArtifactsPanel(context.controller)


def _dice_tray(context: PanelContext) -> QWidget:
    from referee_screen.ui.play.panels.dice_tray import DiceTray

    return DiceTray(context.controller)


def _players(context: PanelContext) -> QWidget:
    from referee_screen.ui.players.controls.preview_panel import PlayersPanel

    return PlayersPanel(context.controller, context.commands, context.players)


def _has_found_an_artifact(campaign: Campaign) -> bool:
    return any(artifact.found for artifact in campaign.keyed(Artifact).values())


EXTRA_DOCKS = {
    DockName.TASKS: ExtraDock(_tasks, in_use=lambda campaign: campaign.rules.tasks.board),
    DockName.ARTIFACTS: ExtraDock(_artifacts, in_use=_has_found_an_artifact),
    DockName.DICE: ExtraDock(_dice_tray),
    DockName.PLAYERS: ExtraDock(_players),
}
MAIN_DOCKS = tuple(name for name in DockName if name not in EXTRA_DOCKS)
