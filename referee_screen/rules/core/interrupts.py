"""Interrupting time, by pausing it or by adding a pending step; and clearing the Now panel afterwards."""

from referee_screen.model.activity import PendingKind, PendingStep, Scale
from referee_screen.model.campaign import Counters
from referee_screen.model.draft import Draft
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice


def stop_time(draft: Draft) -> None:
    """Pauses every activity, because something needs the referee. What is left of each can be resumed."""
    agenda = draft.agenda
    draft.edit(agenda, stopped=True, activities=tuple(activity.replace(paused=True) for activity in agenda.activities))


def add_pending_step(draft: Draft, kind: PendingKind, scale: Scale, why: str = "") -> None:
    """Adds something that must be settled before any more time passes."""
    agenda = draft.agenda
    draft.edit(agenda, pending=(*agenda.pending, PendingStep(kind=kind, scale=scale, why=why)))


def clear_now_panel(draft: Draft, action: Action, dice: Dice) -> None:
    """Clears the Now panel if the action calls for it, and forgets the last stop when play moves on."""
    if action.clears_now_panel(draft):
        draft.edit(draft.agenda, now_panel_from=draft.one(Counters).last_entry + 1)
    if action.moves_play_on:
        draft.edit(draft.agenda, stopped=False)
