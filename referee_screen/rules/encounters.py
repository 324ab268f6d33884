"""Signs, the encounters they foretell, and local effects."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.city import Level
from referee_screen.model.clock import Stalker
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row, Table
from referee_screen.rules.agenda import stop_time
from referee_screen.rules.dice import Dice
from referee_screen.rules.tables import filled_in, roll_on, table_named


def _table(campaign: Campaign) -> Table:
    return table_named(campaign, campaign.one(Level, campaign.party.level).encounters)


def _stalker(campaign: Campaign) -> Stalker | None:
    """A monster does not follow the party out of its table's reach."""
    stalker = campaign.hazard.stalker
    return stalker if stalker and stalker.table == _table(campaign).id else None


def _pair(table: Table, pair: int) -> tuple[Row, Row]:
    """Each odd number is a sign, and the next even number its monster."""
    return table.row_for(2 * pair - 1), table.row_for(2 * pair)


def _roll_pair(table: Table, dice: Dice) -> int:
    return max(0, dice.roll(table.name, table.dice, RollKind.ENCOUNTERS) + 1) // 2


def stalking(campaign: Campaign) -> str:
    """What has left its sign and not yet been met. For the referee only."""
    stalker = _stalker(campaign)
    return _pair(_table(campaign), stalker.pair)[1].name if stalker else ""


def show_sign(draft: Draft, dice: Dice, heading: str) -> None:
    stalker, table = _stalker(draft), _table(draft)
    title = f"{heading}: the same sign again" if stalker else f"{heading}: a sign"
    if stalker is None:
        pair = _roll_pair(table, dice)
        sign = filled_in(draft, dice, _pair(table, pair)[0], RollKind.ENCOUNTERS)
        stalker = Stalker(table=table.id, pair=pair, sign=sign.text)
        draft.edit(draft.hazard, stalker=stalker)
    foretold = stalking(draft)
    draft.log(Topic.SIGN, title, f"The next encounter: {foretold}." if foretold else "", read_aloud=stalker.sign)


def bring_encounter(draft: Draft, dice: Dice, heading: str) -> None:
    stalker, table = _stalker(draft), _table(draft)
    pair = stalker.pair if stalker else _roll_pair(table, dice)
    met = filled_in(draft, dice, _pair(table, pair)[1], RollKind.ENCOUNTERS)
    draft.edit(draft.hazard, stalker=None)
    title = f"{heading}: encounter. {met.name}" if met.name else f"{heading}: encounter"
    draft.log(
        Topic.ENCOUNTER, title, met.text + (" This is what left the sign." if stalker else ""), weight=Weight.ALERT
    )
    stop_time(draft)


def bring_local_effect(draft: Draft, dice: Dice, heading: str) -> None:
    table = draft.here.local_effects or draft.one(Level, draft.party.level).local_effects
    effect = roll_on(draft, dice, table, RollKind.ENCOUNTERS)
    draft.log(Topic.LOCAL, f"{heading}: {effect.name or 'a local effect'}", effect.text)
