"""The creatures and factions that plots and people name: listing their uses, and following a rename."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.record import Frozen
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Finding
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Faction

F = TypeVar("F", bound=Frozen)
IsMeant = Callable[[str], object]


def findings_of(row: Row) -> list[Finding]:
    return [one for one in (row.lead.truth, row.lead.twist, row.lead.lie) if one] if row.lead else []


def creatures_in(row: Row) -> list[str]:
    """The names of the foes of a row's lead, goal or story, and of the kind of person whom it makes."""
    names = [
        *(one.foe for one in findings_of(row)),
        row.lead.person if row.lead else "",
        *(plot.foe for plot in (row.goal, row.story) if plot),
    ]
    return [name for name in dict.fromkeys(names) if name]


def uses_of_creature(campaign: Campaign, is_meant: IsMeant) -> Iterator[str]:
    """Where the rules for people and factions would use a creature, in a referee's words."""
    rules = campaign.rules
    if not (rules.people.in_use or rules.factions.in_use):
        return
    if is_meant(rules.people.resident):
        yield "the people rules"
    for table in campaign.keyed(Table).values():
        if any(is_meant(name) for row in table.rows if row.lead or row.goal or row.story for name in creatures_in(row)):
            yield f"the table “{table.name}”"
    yield from (f"the faction “{one.name}”" for one in campaign.all(Faction) if any(map(is_meant, one.members)))
    yield from (f"the person “{one.name}”" for one in campaign.all(Person) if not one.dead and is_meant(one.creature))


def follow_creatures_rename(draft: Draft, is_meant: IsMeant, new_name: str) -> None:
    def renamed(holder: F, field: str) -> F:
        return holder.replace(**{field: new_name}) if is_meant(getattr(holder, field)) else holder

    def renamed_row(row: Row) -> Row:
        if not any(map(is_meant, creatures_in(row))):
            return row
        if lead := row.lead:
            findings = {name: renamed(one, "foe") for name, one in lead if isinstance(one, Finding)}
            row = row.replace(lead=renamed(lead, "person").replace(**findings))
        return row.replace(goal=row.goal and renamed(row.goal, "foe"), story=row.story and renamed(row.story, "foe"))

    draft.edit(draft.rules, people=renamed(draft.rules.people, "resident"))
    for table in [
        one for one in draft.keyed(Table).values() if any(row.lead or row.goal or row.story for row in one.rows)
    ]:
        draft.edit(table, rows=[renamed_row(row) for row in table.rows])
    for faction in draft.all(Faction):
        members = [new_name if is_meant(one) else one for one in faction.members]
        draft.edit(faction, members=members, goal=faction.goal and renamed(faction.goal, "foe"))
    for person in draft.all(Person):
        draft.put(renamed(person, "creature"))
    for lead in draft.all(Lead):
        draft.edit(lead, finding=renamed(lead.finding, "foe"))


def follow_factions_rename(draft: Draft, is_meant: IsMeant, new_name: str) -> None:
    """Gives a faction's new name to the rows of goals that are kept for it."""

    def renamed(row: Row) -> Row:
        if row.goal and row.goal.faction and is_meant(row.goal.faction):
            return row.replace(goal=row.goal.replace(faction=new_name))
        return row

    for table in [one for one in draft.keyed(Table).values() if any(row.goal for row in one.rows)]:
        draft.edit(table, rows=[renamed(row) for row in table.rows])
