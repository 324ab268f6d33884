"""Putting the choices of a passing result on offer, and declining them by playing on."""

from collections.abc import Sequence

from referee_screen.model.activity import ActivityKind
from referee_screen.model.campaign import Counters
from referee_screen.model.choices import Choice
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.hazard import Happening
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.roller import Dice


def offer_choices(draft: Draft, title: str, text: str, choices: Sequence[Choice]) -> None:
    """Offers the choices of the result that has just been written in the journal, and stops time for them."""
    rules = draft.rules.choices
    if not (choices and rules.in_use):
        return
    entry = draft.one(Counters).last_entry
    draft.put(Happening(id=draft.new_id(), title=title, text=text, choices=tuple(choices), entry=entry))
    # Walkers indoors are already in their new room, so there is nothing for them to decide about the rest of the walk.
    if rules.stop_the_march and not any(one.between_rooms and not one.paused for one in draft.agenda.activities):
        stop_time(draft)
        # A journey's last minute would otherwise take the party into the next hex, away from what is offered.
        held = [
            one.replace(must_be_resumed=True) if one.kind is ActivityKind.JOURNEY else one
            for one in draft.agenda.activities
        ]
        draft.edit(draft.agenda, activities=held)


def decline_by_playing_on(draft: Draft, action: Action, dice: Dice) -> None:
    if action.moves_play_on and action.declines_choices:
        for happening in draft.all(Happening):
            draft.remove(happening)
