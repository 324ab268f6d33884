"""Conditions that last for some rounds of a fight."""

from collections.abc import Iterable

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter, Foe, TimedCondition
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import initiative

MAX_ROUNDS = 999


def set_rounds(draft: Draft, who: Iterable[int], name: str, rounds: int | None) -> None:
    """Says how long a condition lasts for these fighters, or with None that it lasts until it is ended.

    This round counts only for one whose go is still to come, so that a round stunned always costs a go.
    """
    encounter = meetings.current_encounter(draft)
    timed = {(one.who, one.name): one for one in encounter.timed_conditions}
    to_come = {one for go in encounter.order[encounter.up :] for one in initiative.actors(draft, encounter, go)}
    for one in who:
        timed.pop((one, name), None)
        if rounds:
            counts_now = encounter.round > 0 and one in to_come and one not in encounter.acted
            last = encounter.round + rounds - (1 if counts_now else 0)
            timed[one, name] = TimedCondition(who=one, name=name, rounds=rounds, last_round=last)
    draft.edit(encounter, timed_conditions=timed.values())


def rounds_left(encounter: Encounter, who: int, name: str) -> int | None:
    timed = next((one for one in encounter.timed_conditions if (one.who, one.name) == (who, name)), None)
    return min(timed.rounds, timed.last_round - encounter.round + 1) if timed else None


def with_rounds(encounter: Encounter, who: int, name: str) -> str:
    """Such as "prone", or "asleep 3"."""
    left = rounds_left(encounter, who, name)
    return f"{name} {left}" if left else name


def _sufferer(campaign: Campaign, timed: TimedCondition) -> Foe | Character | None:
    """Whoever has this condition, unless it has already been ended."""
    encounter = campaign.encounter
    one = campaign.get(Character, timed.who) if timed.who > 0 else encounter and encounter.foe(timed.who)
    return one if one and timed.name in one.conditions else None


def count_down(draft: Draft, action: Action, dice: Dice) -> None:
    """Ends the conditions whose last round has gone by. The end of the fight, which takes minutes, ends them all."""
    now = draft.encounter
    encounter = now or next((before for before, _ in draft.changed(Encounter) if before), None)
    if encounter is None or not encounter.timed_conditions:
        return
    lasting = [
        one for one in encounter.timed_conditions if now and one.last_round >= now.round and _sufferer(draft, one)
    ]
    said = []
    for timed in encounter.timed_conditions:
        if timed not in lasting and (one := _sufferer(draft, timed)):
            _put(draft, one.replace(conditions=[name for name in one.conditions if name != timed.name]))
            said.append(f"{one.name} is no longer {timed.name}")
    if said:
        draft.log(
            Topic.FIGHT, said[0] if len(said) == 1 else "Conditions wear off", f"{'. '.join(said)}." if said[1:] else ""
        )
    if now and len(lasting) < len(now.timed_conditions):
        draft.edit(meetings.current_encounter(draft), timed_conditions=lasting)


def _put(draft: Draft, fighter: Foe | Character) -> None:
    draft.put(fighter if isinstance(fighter, Character) else meetings.current_encounter(draft).with_foe(fighter))
