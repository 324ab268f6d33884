"""The deadlines of promises and jobs."""

from referee_screen.common.formatting import DAY, HOUR, day_of
from referee_screen.model.activity import Activity
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import to_lead
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.plots import LeadSort
from referee_screen.rules.core import links
from referee_screen.rules.core.clock_system import EVERYWHERE, ClockSystem, Tick, minutes_to_first
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import errands
from referee_screen.rules.people import leads


def coming_due(campaign: Campaign) -> list[Lead]:
    """The open leads that are due today or tomorrow."""
    return [one for one in leads.open_leads(campaign) if one.due and one.due <= day_of(campaign.clock.now) + 1]


def _next_moment(campaign: Campaign, lead: Lead) -> int:
    """When a deadline next matters: the morning of its day, and then the midnight that ends it."""
    midnight = (lead.due or 0) * DAY
    return midnight if lead.warned else midnight - DAY + campaign.rules.time.starting_hour * HOUR


def _minutes_to_deadline(campaign: Campaign, activity: Activity) -> int | None:
    moments = (_next_moment(campaign, lead) for lead in leads.open_leads(campaign) if lead.due)
    return minutes_to_first(campaign, moments)


def _keep_deadlines(draft: Draft, dice: Dice, tick: Tick) -> None:
    for lead in leads.open_leads(draft) if tick.is_due else ():
        if not lead.due or _next_moment(draft, lead) > draft.clock.now:
            continue
        if lead.warned:
            errands.fail(draft, lead)
        else:
            draft.edit(lead, warned=True)
            draft.log(Topic.LEAD, f"Due today: {links.link(draft, to_lead(lead.id))}", weight=Weight.QUIET)
            # Whoever chose how long to stay in town had the list of jobs before them.
            if lead.sort is LeadSort.PROMISE or not draft.party.in_town:
                stop_time(draft)


DEADLINES = ClockSystem(scales=EVERYWHERE, minutes_until_due=_minutes_to_deadline, pass_time=_keep_deadlines)
"""Warns on the morning that a lead is due, and fails it at the end of that day."""
