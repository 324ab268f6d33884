"""Random encounter tables: signs, and the wandering monsters that they foretell."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.hazard import Stalker
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import to_creature
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Deck, Table
from referee_screen.model.world import Faction, Hex, Level, Region
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.tables import bestiary, unwritten
from referee_screen.rules.tables.table_rolls import filled_in, is_unwritten, table_named

# For a table that has no signs, and a creature that has none of its own.
_SIGN_OF_ONE = "Something has passed this way, not long ago."
_SIGN_OF_SEVERAL = "Fresh tracks: more than one of something has passed this way."


def table_at(campaign: Campaign, hex_: Hex) -> Table:
    """The encounter table of a hex: its faction's, else its region's, else its level's.

    A table that the referee has given the level comes before a built-in region's, or it would hardly ever be rolled.
    """
    level = table_named(campaign, campaign.one(Level, hex_.level).encounters)
    is_chosen = level.own and not is_unwritten(campaign, level.id)
    for land in (campaign.get(Faction, hex_.faction), campaign.get(Region, hex_.region)):
        if land and land.encounters and not is_unwritten(campaign, land.encounters):
            table = table_named(campaign, land.encounters)
            if table.own or isinstance(land, Faction) or not is_chosen:
                return table
    return level


def table_for_a_roll(draft: Draft, dice: Dice, hex_: Hex) -> Table:
    """The table for one roll in a hex. On a faction's land it is the region's half the time, for variety."""
    region = draft.get(Region, hex_.region)
    has_its_own = region and region.encounters and not is_unwritten(draft, region.encounters)
    is_shared = draft.rules.regions.in_use and hex_.faction and has_its_own
    if is_shared and dice.unattended().one_in("regions-own", "The region’s creatures", 2):
        return table_at(draft, hex_.replace(faction=None))
    return table_at(draft, hex_)


def _stalker(campaign: Campaign) -> tuple[Stalker, Table] | None:
    """The stalker and its table, if there is one. It follows the party all over its level, but no farther."""
    stalker = campaign.hazard.stalker
    table = campaign.get(Table, stalker.table) if stalker and stalker.level == campaign.party.level else None
    return (stalker, table) if stalker and table else None


def stalking(campaign: Campaign) -> str:
    """The name of what has left its sign and not yet been met, or "". For the referee only."""
    found = _stalker(campaign)
    return bestiary.read_row(campaign, meetings.monster_row(found[1], found[0].total)).name if found else ""


def roll_total(table: Table, dice: Dice) -> int:
    return dice.roll(f"encounter/{table.id}", table.name, table.dice, RollKind.ENCOUNTERS)


def _start_stalking(draft: Draft, dice: Dice, table: Table, total: int) -> Stalker:
    total = meetings.unused_total(dice, table, total)
    if table.paired:
        sign = filled_in(draft, dice, table.row_for(total - 1 + total % 2), RollKind.ENCOUNTERS).text
    else:
        met = bestiary.read_row(draft, table.row_for(total))
        sign = met.creature.sign or (_SIGN_OF_ONE if met.number == "1" else _SIGN_OF_SEVERAL)
    stalker = Stalker(table=table.id, level=draft.party.level, total=total, sign=sign)
    draft.edit(draft.hazard, stalker=stalker)
    return stalker


def sight_wanderers(draft: Draft, dice: Dice, hex_: Hex) -> str:
    """Names what a scout sees on the move in a hex. It is what the party meets next, if it meets anything."""
    if _stalker(draft) is None and not is_unwritten(draft, table_at(draft, hex_).id):
        table = table_for_a_roll(draft, dice, hex_)
        _start_stalking(draft, dice, table, roll_total(table, dice))
    return stalking(draft)


def _structures_own(campaign: Campaign) -> Table | None:
    """The table of the structure that the party is in, if it has one of its own."""
    table = campaign.get(Table, campaign.structure.encounters) if campaign.structure else None
    return table if table and not is_unwritten(campaign, table.id) else None


def leave_the_stalker_behind(draft: Draft) -> None:
    """Drops a stalker that came from a structure's own table, when the party leaves that structure."""
    stalker, left = draft.hazard.stalker, draft.base.structure
    if not (stalker and left and left.encounters == stalker.table):
        return
    if draft.structure and draft.structure.key == left.key:
        return
    if (_structures_own(draft) or table_at(draft, draft.here)).id != stalker.table:
        draft.log_bookkeeping(Topic.HAZARD, "What was stalking the party stays inside")
        draft.edit(draft.hazard, stalker=None)


def _roll_here(draft: Draft, dice: Dice) -> tuple[Table, int]:
    table = _structures_own(draft) or table_for_a_roll(draft, dice, draft.here)
    return table, roll_total(table, dice)


def _is_left_to_the_referee(draft: Draft, heading: str, *, is_a_sign: bool = False, asked: bool = True) -> bool:
    """True if there is nothing to roll on here, which it then reports."""
    table = _structures_own(draft) or table_at(draft, draft.here)
    if _stalker(draft) or not is_unwritten(draft, table.id):
        return False
    if is_a_sign:
        unwritten.report(draft, table.id, Topic.SIGN, f"{heading}: a sign", needs_the_referee=asked)
    else:
        title = f"{heading}: encounter" if heading else "Encounter"
        unwritten.report(draft, table.id, Topic.ENCOUNTER, title, needs_the_referee=True)
        stop_time(draft)
    return True


def _note_as_seen(draft: Draft, stalker: Stalker) -> bool:
    """Notes that the players have been read this creature's sign. True if they had been before."""
    if not draft.rules.regions.in_use:
        return False
    deck, name = draft.get(Deck, stalker.table) or Deck(table=stalker.table), stalking(draft)
    draft.put(deck.replace(heard=sorted({*deck.heard, name})))
    return name in deck.heard


def show_sign(
    draft: Draft, dice: Dice, heading: str, rolled: tuple[Table, int] | None = None, *, asked: bool = True
) -> None:
    if _is_left_to_the_referee(draft, heading, is_a_sign=True, asked=asked):
        return
    found = _stalker(draft)
    stalker = found[0] if found else _start_stalking(draft, dice, *(rolled or _roll_here(draft, dice)))
    what = "the same sign again" if found else "a sign that they know" if _note_as_seen(draft, stalker) else "a sign"
    title = f"{heading}: {what}"
    text = f"The next encounter: {stalking(draft)}."
    if creature := bestiary.creature_named(draft, stalking(draft)):
        draft.mentioned[stalking(draft)] = to_creature(creature.name)
    player_text = "" if found else f"A sign. {stalker.sign}"
    weight = Weight.QUIET if found and not asked else Weight.PLAIN
    draft.log(Topic.SIGN, title, text, read_aloud=stalker.sign, weight=weight, player_text=player_text)


def _meet(draft: Draft, dice: Dice, heading: str, rolled: tuple[Table, int] | None = None) -> None:
    if _is_left_to_the_referee(draft, heading):
        return
    found = _stalker(draft)
    table, total = (found[1], found[0].total) if found else rolled or _roll_here(draft, dice)
    draft.edit(draft.hazard, stalker=None)
    meetings.meet_rolled(draft, dice, heading, table, total, foretold=bool(found))


def bring_encounter(draft: Draft, dice: Dice, heading: str) -> None:
    if draft.rules.encounters.always_announced:
        _two_steps(draft, dice, heading)
    else:
        _meet(draft, dice, heading)


def _two_steps(draft: Draft, dice: Dice, heading: str) -> None:
    """Rolls as `RollSigns` does. Under harsh rules an even roll brings an encounter with no sign first."""
    if _is_left_to_the_referee(draft, heading):
        return
    found = _stalker(draft)
    rolled = (found[1], roll_total(found[1], dice)) if found else _roll_here(draft, dice)
    if rolled[1] % 2 == 0 and (found or draft.rules.encounters.harsh):
        _meet(draft, dice, heading, rolled)
    else:
        show_sign(draft, dice, heading, rolled)


class RollSigns(Action):
    """The first roll shows a sign. After that an odd roll repeats it, and an even one brings what left it."""

    moves_play_on = True


@rule("roll-signs")
def roll_signs(draft: Draft, action: RollSigns, dice: Dice) -> None:
    draft.name_act("roll for signs")
    _two_steps(draft, dice, "Signs")


class RollEncounter(Action):
    moves_play_on = True


@rule("roll-encounter")
def roll_encounter(draft: Draft, action: RollEncounter, dice: Dice) -> None:
    draft.name_act("roll an encounter")
    _meet(draft, dice, "")


class ShakeOff(Action):
    """Makes whatever is stalking the party give up."""


@rule("shake-off")
def shake_off(draft: Draft, action: ShakeOff, dice: Dice) -> None:
    draft.name_act("shake off what is stalking")
    draft.edit(draft.hazard, stalker=None)
