"""Applying the opposite of an older act, as a new act that says what it changed."""

from collections.abc import Sequence
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import game_time, listed
from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.draft import Draft
from referee_screen.model.history import Step
from referee_screen.model.journal import Entry, Topic
from referee_screen.rules.core.action import rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.corrections import wording
from referee_screen.rules.corrections.amending import Correction, entry_to_correct
from referee_screen.rules.corrections.differences import Differences, differences_in, without_halving
from referee_screen.rules.corrections.reversal import reverse


class ApplyOpposite(Correction):
    """Applies the opposite of the step that wrote an entry. `opposite_of` builds it from history."""

    differences: Differences
    written_with: tuple[int, ...] = ()  # the other entries of that step
    reinstated: tuple[int, ...] = ()  # the entries that it had reversed, if it was an opposite itself

    @property
    def entries_needed(self) -> tuple[int, ...]:
        return self.entry, *self.written_with, *self.reinstated


def opposite_of(entry: int, step: Step, rest_of_the_act: Sequence[Step] = ()) -> ApplyOpposite:
    """The action that reverses the step which wrote this entry."""
    differences = differences_in([without_halving(change) for change in step.changes])
    others = differences_in([change for other in rest_of_the_act for change in other.changes])
    irreversible = list(dict.fromkeys((*differences.irreversible, *others.irreversible)))
    if others != Differences(irreversible=others.irreversible):
        irreversible.append("what other entries of the same act report")
    entries = [(before, after) for before, after in step.changes if isinstance(after, Entry)]
    return ApplyOpposite(
        entry=entry,
        differences=differences.replace(irreversible=irreversible),
        written_with=tuple(after.id for before, after in entries if before is None and after.id != entry),
        reinstated=tuple(
            after.id
            for before, after in entries
            if isinstance(before, Entry) and after.reversed_by not in (0, before.reversed_by)
        ),
    )


class Effects(NamedTuple):
    """What an opposite does to the campaign as it stands, in sentences."""

    changed: list[str]
    not_changed: list[str]


def effects_of(campaign: Campaign, action: ApplyOpposite) -> Effects:
    """What the action would do. The campaign is left as it is."""
    trial = Draft(campaign)
    return _apply(trial, Dice(trial), action)


def _apply(draft: Draft, dice: Dice, action: ApplyOpposite) -> Effects:
    not_changed = reverse(draft, dice, action.differences)
    if left := action.differences.irreversible:
        not_changed.append(f"Left as it is: {'; '.join(left)}.")
    # The words come from what did change, so that they cannot differ from it.
    return Effects(wording.sentences(draft, differences_in(draft.changes())), not_changed)


@rule("apply-opposite")
def apply_opposite(draft: Draft, action: ApplyOpposite, dice: Dice) -> None:
    entry = entry_to_correct(draft, action)
    if entry.reversed_by:
        action.refuse_unless_overridden("The opposite of this has been applied already.")
    effects = _apply(draft, dice, action)
    if not effects.changed:
        raise Refusal(" ".join(("There is nothing here to change back.", *effects.not_changed)))
    draft.name_act(f"reverse “{entry.title[:60]}”")
    others = [other for one in action.written_with if (other := draft.get(Entry, one))]
    also = f", with {listed(f'“{other.title}”' for other in others)}" if others else ""
    told = " ".join(filter(None, (one.player_text for one in sorted((entry, *others), key=lambda one: one.id))))
    draft.log(
        Topic.RULING,
        f"Reversed: {entry.title}",
        " ".join((f"From {game_time(entry.minute)}{also}.", *effects.changed, *effects.not_changed)),
        player_text=f"Taken back: {told}" if told else "",
    )
    for one in (entry, *others):
        draft.edit(one, reversed_by=draft.one(Counters).last_entry)
    for number in action.reinstated:
        if earlier := draft.get(Entry, number):
            draft.edit(earlier, reversed_by=0)
