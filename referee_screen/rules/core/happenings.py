"""Putting the choices of a passing result on offer, and declining them by playing on."""

from collections.abc import Sequence

from referee_screen.model.campaign import Counters
from referee_screen.model.choices import Choice
from referee_screen.model.draft import Draft
from referee_screen.model.hazard import Happening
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
    if rules.stop_the_march:
        stop_time(draft)


def decline_by_playing_on(draft: Draft, action: Action, dice: Dice) -> None:
    if action.moves_play_on and action.declines_choices:
        for happening in draft.all(Happening):
            draft.remove(happening)
