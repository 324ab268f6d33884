"""Helpers for the pages of Prep: doing an action, and listing the tables."""

from collections.abc import Callable

from referee_screen.common.errors import Problem
from referee_screen.model.campaign import Campaign
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action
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
