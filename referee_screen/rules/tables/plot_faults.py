"""Validating the rows that leads, goals and secrets are made from: blanks that stay empty, and missing names."""

import re
from collections.abc import Iterator

from referee_screen.model.campaign import Campaign
from referee_screen.model.story.plots import Aim, GoalPlot, LeadPlot
from referee_screen.model.table import Row, Table
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.plot_names import creatures_in, findings_of
from referee_screen.rules.tables.table_rolls import table_named

_BLANK = re.compile(r"\{(\w+)\}")


def plot_faults(campaign: Campaign, table: Table) -> Iterator[tuple[int, str]]:
    """Each row's index, with a sentence for each thing that is wrong with it as a plot."""
    people, factions = campaign.rules.people, campaign.rules.factions
    of_leads = people.rumours, people.jobs, people.papers, people.ways_to_clear, people.manuals
    for at, row in enumerate(table.rows) if people.in_use or factions.in_use else ():
        if table.id == factions.goals and row.goal is None:
            yield at, "This row has no goal, so it is never dealt."
        elif table.id == people.level_secrets and row.secret is None:
            yield at, f"This row has no secret, so level {at + 1} has none."
        elif row.lead or row.goal or row.secret or row.story or table.id in of_leads:
            yield from ((at, text) for text in _faults_of(campaign, table, row))


def _faults_of(campaign: Campaign, table: Table, row: Row) -> Iterator[str]:
    if row.goal:
        filled = _blanks_of_a_goal(row.goal)
    elif row.secret:
        filled = {"place", "way"}
    elif row.story:
        filled = set()
    else:
        filled = _blanks_of_a_lead(row, row.lead or LeadPlot())
        filled |= {"artifact"} if table.id == campaign.rules.people.manuals else set()
    for blank in dict.fromkeys(_BLANK.findall(row.stored_json(exclude_defaults=True))):
        if blank not in filled:
            yield f"Nothing fills the blank {{{blank}}} in this row, so it is left as written."
    for name in creatures_in(row):
        if bestiary.creature_named(campaign, name) is None:
            yield f"Missing: there is no creature “{name}”, so it will be met with no numbers."
    blockage = row.goal.blockage if row.goal else ""
    if blockage and all(one.name != blockage for one in table_named(campaign, campaign.rules.city.blockages).rows):
        yield f"Missing: there is no blockage “{blockage}”, so one is rolled."


def _blanks_of_a_lead(row: Row, plot: LeadPlot) -> set[str]:
    findings = findings_of(row)
    has = {
        "person": plot.person,
        "gift": plot.gift,
        "thing": any(one.thing for one in findings),
        "foe": any(one.foe for one in findings),
    }
    return {"place", "way", "room", "giver", "faction", "rival", "pay", "days", *filter(has.get, has)}


def _blanks_of_a_goal(plot: GoalPlot) -> set[str]:
    has = {"thing": plot.thing, "foe": plot.foe, "beyond": plot.aim in (Aim.OPEN, Aim.BLOCK)}
    return {"faction", "leader", "rival", "seat", "place", "asset", *filter(has.get, has)}
