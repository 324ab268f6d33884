"""The ways in which a lead can end or be put off, worded alike wherever they are offered."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from referee_screen.model.campaign import Campaign
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import LeadSort
from referee_screen.rules.core.action import Action
from referee_screen.rules.dealings import errands
from referee_screen.rules.people.things_owed import coin_owed, things_owed
from referee_screen.ui.widgets.basics import item, shortened

_DELAYS = {"a day": 1, "three days": 3, "a week": 7}


def done_words(campaign: Campaign, lead: Lead) -> str:
    """What finishing it does."""
    if lead.sort is LeadSort.PROMISE:
        thing, coin = things_owed(campaign).get(lead.id), coin_owed(campaign, lead)
        money = campaign.rules.money.words(coin)
        if thing:
            return (
                f"Hand over {shortened(thing.name, 14)} and {money}"
                if coin
                else f"Hand over {shortened(thing.name, 24)}"
            )
        return f"Pay {money}" if coin else "Mark as kept"
    verb = "Hand it in" if lead.sort is LeadSort.JOB and errands.is_ready(campaign, lead) else "Mark as done"
    return f"{verb}: {campaign.rules.money.words(lead.pay)}" if lead.pay else verb


def add_other_ends(do: Callable[[Action], object], campaign: Campaign, lead: Lead, menu: QMenu) -> None:
    from referee_screen.rules.dealings.edits import EditLead

    is_promise = lead.sort is LeadSort.PROMISE
    if is_promise and (lead.id in things_owed(campaign) or coin_owed(campaign, lead)):
        item(
            menu, "Mark as kept, and hand nothing over", partial(do, errands.FinishLead(lead=lead.id, hands_over=False))
        )
    fail, drop = errands.FinishLead(lead=lead.id, how="failed"), errands.FinishLead(lead=lead.id, how="dropped")
    item(menu, "Break the promise" if is_promise else "Mark as failed", partial(do, fail))
    item(menu, "Drop it: nobody minds", partial(do, drop))
    if lead.due:
        menu.addSeparator()
        for words, days in _DELAYS.items():
            later = EditLead(lead=lead.id, changes={"due": lead.due + days})
            item(menu, f"Put it off {words}, to day {lead.due + days:,}", partial(do, later))
