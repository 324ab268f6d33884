"""Checking who carries too much, under rules that add up load only when it matters."""

from referee_screen.common.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.resource_modes import tracks_load
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.load import slots_filled, slots_of
from referee_screen.rules.party.scores import score_for, score_of


def is_overloaded(draft: Draft, dice: Dice, who: int) -> bool:
    """True if the character fills more slots than they have. A blank score is rolled."""
    if not (tracks_load(draft) and slots_filled(draft, draft.one(Character, who))):
        return False
    if slots_of(draft, draft.one(Character, who)) is None:
        score_of(draft, dice, who, score_for(draft, draft.rules.characters.slots))
    character = draft.one(Character, who)
    return slots_filled(draft, character) > (slots_of(draft, character) or 0)


class AuditEncumbrance(Action):
    """Reports who is carrying more than they have slots for."""


@rule("audit-encumbrance")
def audit_encumbrance(draft: Draft, action: AuditEncumbrance, dice: Dice) -> None:
    draft.name_act("audit")
    if not tracks_load(draft):
        raise Refusal("These rules ignore load.")
    over = [draft.one(Character, one.id) for one in draft.living if is_overloaded(draft, dice, one.id)]
    if over:
        text = " ".join(f"{one.name} fills {slots_filled(draft, one)} slots of {slots_of(draft, one)}." for one in over)
        draft.log_public(Topic.PARTY, f"Audit: {len(over)} over the limit", text, weight=Weight.ALERT)
    else:
        draft.log(Topic.PARTY, "Audit: nobody is over the limit")
