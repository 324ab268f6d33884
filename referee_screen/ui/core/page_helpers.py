"""Helpers for the pages of Prep: doing an action, listing the tables, and asking where to save a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from referee_screen.common.errors import Problem
from referee_screen.model.campaign import Campaign
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action
from referee_screen.storage.folders import campaigns_folder
from referee_screen.storage.text_folding import folded
from referee_screen.ui.core.controller import CampaignController


def do_or_raise(controller: CampaignController, action: Action) -> None:
    """Does an action, and raises any refusal for the page to show beside the field."""
    controller.do(action)
    if notice := controller.notice:
        controller.notify(None)
        raise Problem(notice.text)


def tables_in_order(campaign: Campaign, likely: Callable[[Table], bool] = lambda table: False) -> list[Table]:
    """Every table: the referee's own first, then the `likely` ones, then the rest."""
    tables = campaign.keyed(Table).values()
    return sorted(tables, key=lambda table: (not table.own, not likely(table), folded(table.name)))


def ruleset_to_open(parent: QWidget, title: str) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(campaigns_folder()), "Rulesets (*.toml);;All files (*)")
    return Path(chosen) if chosen else None


def where_to_save(parent: QWidget, title: str, stem: str, kind: str, suffix: str) -> Path | None:
    """Asks for a path to save to. Returns None if the referee cancels."""
    offered = campaigns_folder() / f"{stem}{suffix}"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(offered), f"{kind} (*{suffix})")
    if not chosen:
        return None
    path = Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)
    # The dialog has asked about replacing only the name that was typed.
    if path != Path(chosen) and path.exists():
        raise Problem(f"{path.name} already exists. Choose it by its whole name to replace it.")
    return path
