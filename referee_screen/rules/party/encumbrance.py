"""Encumbrance: a character's load against their carrying capacity, in inventory slots. Only an audit counts it."""

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.resource_modes import tracks_load
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.scores import score_for, score_of


def slots_of(campaign: Campaign, character: Character) -> int | None:
    """A character's carrying capacity in slots, or None while the score that sets it is blank."""
    return character.scores.get(score_for(campaign, campaign.rules.characters.slots))


def is_overloaded(draft: Draft, dice: Dice, who: int) -> bool:
    filled, score = draft.one(Character, who).slots_filled, score_for(draft, draft.rules.characters.slots)
    return tracks_load(draft) and filled > 0 and filled > score_of(draft, dice, who, score)


class AuditEncumbrance(Action):
    """Reports who is carrying more than they have slots for."""


@rule("audit-encumbrance")
def audit_encumbrance(draft: Draft, action: AuditEncumbrance, dice: Dice) -> None:
    draft.name_act("audit")
    if not tracks_load(draft):
        raise Refusal("These rules ignore load.")
    over = [draft.one(Character, one.id) for one in draft.living if is_overloaded(draft, dice, one.id)]
    if over:
        text = " ".join(f"{one.name} fills {one.slots_filled} slots of {slots_of(draft, one)}." for one in over)
        draft.log_public(Topic.PARTY, f"Audit: {len(over)} over the limit", text, weight=Weight.ALERT)
    else:
        draft.log(Topic.PARTY, "Audit: nobody is over the limit")
