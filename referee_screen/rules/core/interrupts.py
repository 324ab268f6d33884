"""The two ways in which any rule can interrupt time."""

from referee_screen.model.activity import Due, Owed, Scale
from referee_screen.model.draft import Draft


def stop_time(draft: Draft) -> None:
    """Something needs the referee. What is left of the wait or the journey can be resumed."""
    agenda = draft.agenda
    draft.edit(agenda, stopped=True, spans=tuple(span.but(paused=True) for span in agenda.spans))


def owe(draft: Draft, owed: Owed, scale: Scale, why: str = "") -> None:
    agenda = draft.agenda
    draft.edit(agenda, due=(*agenda.due, Due(owed=owed, scale=scale, why=why)))
