"""The faction turn: every so many days each faction rolls for steps towards its goal, and the referee gets one report.

The roll follows the faction turn of Mausritter, by Isaac Williams.
"""

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, capitalised, counted, day_of, uncapitalised
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.activity import Activity, PendingKind, PendingStep
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.reference import to_faction, to_person
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.world import City, Faction, Hex, Level
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.clock_system import EVERYWHERE, ClockSystem, Tick, minutes_to_first
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.links import link, retold
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import progress, regard, seats
from referee_screen.rules.people import blanks
from referee_screen.rules.world.courses import laying

TURNS_A_MONTH = 4


def at_work(campaign: Campaign) -> list[Faction]:
    """The factions that take turns: those on the levels that the party has reached."""
    return [one for one in campaign.all(Faction) if one.seat] if campaign.rules.factions.in_use else []


def _minutes_to_turn(campaign: Campaign, activity: Activity) -> int | None:
    due = campaign.one(City).next_faction_turn
    if due is None or campaign.encounter or not campaign.rules.factions.in_use:
        return None  # one that falls in a fight waits until it is over
    return minutes_to_first(campaign, [due])


def _call_for_turn(draft: Draft, dice: Dice, tick: Tick) -> None:
    if tick.is_due:
        add_pending_step(draft, PendingKind.FACTION_TURN, tick.activity.scale)


def _take_due_turn(draft: Draft, dice: Dice, step: PendingStep) -> None:
    city, period = draft.one(City), draft.rules.factions.turn_days * DAY
    if draft.encounter is None and city.next_faction_turn is not None:
        missed = max(0, draft.clock.now - city.next_faction_turn) // period  # while factions were switched off
        draft.edit(city, next_faction_turn=city.next_faction_turn + (missed + 1) * period)
        take_turn(draft, dice)


FACTION_TURNS = ClockSystem(
    scales=EVERYWHERE,
    minutes_until_due=_minutes_to_turn,
    pass_time=_call_for_turn,
    pending_steps={PendingKind.FACTION_TURN: _take_due_turn},
)
"""Gives the factions their turn, below or in town. It never stops time."""


def take_turn(draft: Draft, dice: Dice) -> None:
    city = draft.one(City)
    number, lines = draft.edit(city, faction_turns=city.faction_turns + 1).faction_turns, []
    rolled, draft.unreported = draft.unreported, []
    for faction in at_work(draft):
        own = dice.at(1, CENTRE, f"faction {faction.id}, turn {number}")
        faction, since = draft.one(Faction, faction.id), draft.one(Counters).last_id
        line = _turn_of(draft, own, faction)
        with draft.holding_rolls():
            towards_the_party = regard.act_on_attitude(draft, own.unattended(), draft.one(Faction, faction.id))
        if line := f"{towards_the_party} {line}".strip():
            lines += [_heading(draft, faction, since), line]
        # Rolling hexes ahead may write entries of its own, which must not take these dice.
        rolled, draft.unreported = rolled + draft.unreported, []
    draft.unreported = rolled
    if at_work(draft):
        title = f"The factions, day {day_of(draft.clock.now):,}"
        draft.log(
            Topic.FACTION,
            title,
            "\n".join(lines) or "None of them gets anywhere.",
            weight=Weight.PLAIN if lines else Weight.QUIET,
        )


def _heading(draft: Draft, before: Faction, since: int) -> str:
    """The line above a faction's news: who they are, what they have been working at, and how it now stands.

    `since` is the last id given out before their turn. `reports.py` reads this wording back.
    """
    name, old, new = capitalised(link(draft, to_faction(before.id))), before.goal, draft.one(Faction, before.id).goal
    if old is None:
        return f"{name}:"
    if any(one.is_ending and one.id > since for _, one in draft.changed(News) if one):
        return f"{name}, done:"  # the news itself says what
    title = retold(draft, old.title, old.mentions)
    state = f"{new.done} of {new.steps}" if new and new.title == old.title else "given up"
    return f"{name}, to {uncapitalised(title)}, {state}:"


def _turn_of(draft: Draft, dice: Dice, faction: Faction) -> str:
    """One faction's line of the report, or "" if it gets nowhere."""
    rules = draft.rules.factions
    if seats.seat_of(draft, faction) is None and draft.get(Level, faction.level):
        seats.take_seat(draft, dice, faction, faction.level or 1)
    if (seat := seats.seat_of(draft, faction := draft.one(Faction, faction.id))) is None:
        return ""
    if (leader := draft.get(Person, faction.leader)) is None or leader.dead:
        heir = blanks.named(draft, to_person(seats.appoint_leader(draft, dice, faction, seat).id))
        return progress.report(
            draft, faction, f"{capitalised(heir)} took over {blanks.named(draft, to_faction(faction.id))}."
        )
    if (line := progress.reconsider(draft, dice, faction)) or faction.goal is None:
        return line
    detail = (
        f"Plus {len(faction.assets)} for assets: {rules.one_step_from} is one step, and {rules.two_steps_from} is two."
    )
    total = len(faction.assets) + dice.roll(
        "faction-turn",
        link(draft, to_faction(faction.id)).removeprefix("the "),
        rules.die,
        RollKind.FACTIONS,
        detail=detail,
    )
    steps = 2 if total >= rules.two_steps_from else 1 if total >= rules.one_step_from else 0
    with draft.holding_rolls():
        return progress.take_steps(draft, dice.unattended(), faction, steps) if steps else ""


class TakeFactionTurns(Action):
    """Lets the factions take their next turns now, without moving the clock."""

    turns: int = Field(default=TURNS_A_MONTH, ge=1, le=520)


@rule("take-faction-turns")
def take_faction_turns(draft: Draft, action: TakeFactionTurns, dice: Dice) -> None:
    draft.name_act(counted(action.turns, "faction turn"))
    if not draft.rules.factions.in_use:
        raise Refusal("Under these rules factions do not act.")
    seats.seat_factions(draft, dice.unattended(), draft.party.level)
    for _ in range(action.turns):
        take_turn(draft, dice.unattended())


def preview(campaign: Campaign, turns: int = TURNS_A_MONTH) -> tuple[Campaign, list[Entry]]:
    """The campaign as the factions' next turns would leave it, and the report of each. Nothing is changed."""
    trial, first = Draft(campaign), campaign.one(Counters).last_entry + 1
    take_faction_turns(trial, TakeFactionTurns(turns=turns), Dice(trial))
    laying.follow_changes(trial, trial.changed(Hex))
    return trial, [one for one in trial.all(Entry) if one.topic is Topic.FACTION and one.id >= first]
