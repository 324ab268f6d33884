"""The funnel: rolling up a crowd of level 0 characters in one action."""

from pydantic import Field

from referee_screen.common.formatting import counted, listed
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import MAX_CHARACTERS
from referee_screen.model.record import Notation
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.careers import begin_career, career_for
from referee_screen.rules.party.characters import Recruit, enlist, numbered_name, share_starting_kit
from referee_screen.rules.party.scores import score_of
from referee_screen.rules.tables.table_rolls import filled_in, headline, table_named


class RollUpFunnel(Action):
    count: int = Field(ge=1, le=MAX_CHARACTERS, title="How many")
    hit_points: Notation


@rule("roll-up-funnel")
def roll_up_funnel(draft: Draft, action: RollUpFunnel, dice: Dice) -> None:
    """Names each from the table of hirelings, rolls every score, and finds a career in the matrix."""
    draft.name_act(f"roll up {counted(action.count, 'character')}")
    dice, rows, names = dice.unattended(), table_named(draft, draft.rules.town.hirelings).rows, []
    coin = 0
    for _ in range(action.count):
        taken = {one.name for one in draft.characters}
        row = dice.pick(
            "funnel-name", "Name", [one for one in rows if headline(one) not in taken] or rows, RollKind.CHARACTERS
        )
        row = filled_in(draft, dice, row, RollKind.CHARACTERS)
        hp = min(9_999, max(1, dice.roll("funnel-hit-points", "Hit points", action.hit_points, RollKind.CHARACTERS)))
        name = headline(row) or numbered_name(draft, "Character")
        recruit = Recruit(name=name, good_at=row.text[:200] if row.name else "", level=0, hp=hp)
        character = enlist(draft, dice, recruit)
        for score in draft.rules.characters.in_use.scores:
            score_of(draft, dice, character.id, score, on_purpose=True)
        career = career_for(draft, dice, character.id).name or ""
        if brought := begin_career(draft, dice, character.id, career, keep_hit_points=True):
            draft.log_bookkeeping(Topic.PARTY, f"{character.name}’s career: {career or 'none'}", brought)
        coin += share_starting_kit(draft, character, 1)
        names.append(character.name)
    gained = f" The purse gains {draft.rules.money.words(coin)}." if coin and tracks_coin(draft) else ""
    draft.log(Topic.PARTY, f"{counted(action.count, 'character')} rolled up", f"{listed(names, 20)}.{gained}")
