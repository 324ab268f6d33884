"""Adds imported creatures to the bestiary in one act, and settles what happens to names that it already has."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice

# The fields that no stat block gives, which a creature keeps when it gets new numbers.
_NOT_IN_STAT_BLOCKS = (
    *("plural", "want", "sign", "doing", "stops_for", "treasure", "shows_light", "noisy"),
    *("edible", "inedible_because", "thinking", "taint", "picture"),
)


class SameName(StrEnum):
    """What to do with an imported creature whose name is already in the bestiary."""

    UPDATE = "update"
    BOTH = "both"
    SKIP = "skip"


class AddCreatures(Action):
    creatures: tuple[Creature, ...] = Field(min_length=1)
    same_name: SameName = SameName.UPDATE


class Arrival(NamedTuple):
    """What becomes of one imported creature."""

    creature: Creature  # as it will be in the bestiary
    replaces: Creature | None = None

    @property
    def changes_nothing(self) -> bool:
        return self.creature == self.replaces


def arrivals(campaign: Campaign, action: AddCreatures) -> Iterator[Arrival]:
    there = {one.name.casefold(): one for one in campaign.keyed(Creature).values()}
    taken: set[str] = set()
    for new in action.creatures:
        if new.taint and campaign.get(Table, new.taint) is None:
            new = new.replace(taint="")
        key = new.name.casefold()
        old = None if key in taken else there.get(key)
        if old and (action.same_name is SameName.SKIP or _updated(old, new) == old):
            yield Arrival(old, old)
        elif old and action.same_name is SameName.UPDATE:
            yield Arrival(_updated(old, new), old)
        elif old or key in taken:
            numbered = (f"{new.name[:110]} {number}" for number in count(2))
            name = next(name for name in numbered if name.casefold() not in taken and name.casefold() not in there)
            taken.add(name.casefold())
            yield Arrival(new.replace(name=name, plural=""))
        else:
            yield Arrival(new)
        taken.add(key)


def _updated(old: Creature, new: Creature) -> Creature:
    """The old creature with the new one's numbers. It keeps its words, and any number that the new one lacks."""
    kept = {
        name: getattr(old, name)
        for name in _NOT_IN_STAT_BLOCKS
        if getattr(new, name) == Creature.model_fields[name].default
    }
    kept |= {stat.value: getattr(old, stat.value) for stat in new.blank}
    more = [part for part in old.notes.split("\n\n") if part not in new.notes]
    notes = old.notes if new.notes in old.notes else "\n\n".join([new.notes, *more])
    return new.replace(**kept, name=old.name, notes=notes, blank=[stat for stat in new.blank if stat in old.blank])


@rule("add-creatures")
def add_creatures(draft: Draft, action: AddCreatures, dice: Dice) -> None:
    changed = [one.creature for one in arrivals(draft, action) if not one.changes_nothing]
    if not changed:
        raise Refusal(f"The bestiary already has {'them all' if action.creatures[1:] else action.creatures[0].name}.")
    draft.name_act(f"import {counted(len(changed), 'creature') if changed[1:] else changed[0].name}")
    for creature in changed:
        draft.put(creature)
