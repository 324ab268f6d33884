"""The two ways in which any rule can interrupt time."""

from referee_screen.model.activity import PendingKind, PendingStep, Scale
from referee_screen.model.draft import Draft


def stop_time(draft: Draft) -> None:
    """Something needs the referee. What is left of the wait or the journey can be resumed."""
    agenda = draft.agenda
    draft.edit(agenda, stopped=True, activities=tuple(activity.replace(paused=True) for activity in agenda.activities))


def add_pending_step(draft: Draft, kind: PendingKind, scale: Scale, why: str = "") -> None:
    agenda = draft.agenda
    draft.edit(agenda, pending=(*agenda.pending, PendingStep(kind=kind, scale=scale, why=why)))
