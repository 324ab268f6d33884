"""Rulings: setting supplies, movement or the clock by hand; standing orders; real dice; and the dice tray."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import amount, day_of, duration, time_of
from referee_screen.dice.notation import as_shown, parse
from referee_screen.model.activity import WhenWeary
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.model.rolls import RollKind
from referee_screen.model.things.item import Cache, Supply
from referee_screen.model.world import City, Faction
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.expedition_totals import expedition_under_way
from referee_screen.rules.core.resource_modes import is_ignored
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.speeds import minutes_a_day, points_a_day, points_left


class SetSupply(Action):
    supply: Supply
    value: int


@rule("set-supply")
def set_supply(draft: Draft, action: SetSupply, dice: Dice) -> None:
    old = getattr(draft.party, action.supply)
    if is_ignored(draft, action.supply):
        raise Refusal(f"These rules ignore the {action.supply}.")
    if old != action.value:
        draft.name_act(f"change the {action.supply}")
        draft.put(replace_or_refuse(draft.party, **{action.supply: action.value}))
        said = draft.rules.money.in_a_field if action.supply == "purse" else "{:,}".format
        draft.log_bookkeeping(Topic.RULING, f"{action.supply.capitalize()}: {said(old)} → {said(action.value)}")


class SetPointsLeft(Action):
    points: float


@rule("set-points-left")
def set_points_left(draft: Draft, action: SetPointsLeft, dice: Dice) -> None:
    if not 0 <= action.points <= 999:
        raise Refusal("Movement points run from 0 to 999.")
    old = points_left(draft)
    if old != action.points:
        draft.name_act("change the movement left")
        draft.edit(draft.party, points_spent=points_a_day(draft) - action.points)
        draft.log_bookkeeping(Topic.RULING, f"Movement left: {amount(old)} → {amount(action.points)}")


class SetMarchLeft(Action):
    """Sets what is left of the day's march, under rules that count the day in hours."""

    minutes: int


@rule("set-march-left")
def set_march_left(draft: Draft, action: SetMarchLeft, dice: Dice) -> None:
    most = minutes_a_day(draft)
    if not 0 <= action.minutes <= most:
        raise Refusal(f"A day’s march is from 0 to {duration(most)}.")
    draft.name_act("change the march left")
    draft.edit(draft.party, minutes_marched=most - action.minutes)


class SetClock(Action):
    """Corrects the time on the clock. No time passes, so nothing burns and nobody grows hungry."""

    minute: int


@rule("set-clock")
def set_clock(draft: Draft, action: SetClock, dice: Dice) -> None:
    clock = draft.clock
    if not 0 <= action.minute <= 100_000_000:
        raise Refusal("The clock runs from day 1 to day 69,000.")
    if shift := action.minute - clock.now:
        draft.name_act("set the clock")
        recovered = None if clock.recovered is None else max(0, clock.recovered + shift)
        draft.edit(clock, now=action.minute, woke=max(0, clock.woke + shift), recovered=recovered)
        draft.edit(draft.party, entered_at=max(0, draft.party.entered_at + shift))
        _put_off_what_is_due(draft, shift)
        draft.log_bookkeeping(Topic.RULING, f"The clock is set, from day {day_of(clock.now)}, {time_of(clock.now)}")


def _put_off_what_is_due(draft: Draft, minutes: int) -> None:
    """Keeps everything that waits for the clock as far off as it was. A lead's deadline is a date, and stays."""
    if (city := draft.one(City)).next_faction_turn is not None:
        draft.edit(city, next_faction_turn=max(0, city.next_faction_turn + minutes))
    for faction in draft.all(Faction):
        draft.edit(faction, contracts=[one.replace(due=max(0, one.due + minutes)) for one in faction.contracts])
    for cache in draft.all(Cache):
        draft.edit(cache, next_search=max(0, cache.next_search + minutes))
    if draft.rules.downtime.in_use and (expedition := expedition_under_way(draft)):  # wages go by its length
        draft.edit(expedition, began=max(0, expedition.began + minutes))


class GiveOrders(Action):
    when_weary: WhenWeary | None = None
    fresh_torch: bool | None = None
    light_in_camp: bool | None = None
    stop_for_local: bool | None = None


@rule("give-orders")
def give_orders(draft: Draft, action: GiveOrders, dice: Dice) -> None:
    draft.name_act("change the standing orders")
    draft.edit(draft.orders, **action.model_dump(exclude={"anyway"}, exclude_none=True))


class ChooseOwnDice(Action):
    """Chooses the kinds of roll that the referee makes with real dice and types in."""

    kinds: tuple[RollKind, ...]


@rule("choose-own-dice")
def choose_own_dice(draft: Draft, action: ChooseOwnDice, dice: Dice) -> None:
    draft.name_act("change who rolls")
    draft.edit(draft.setup, own_dice=[kind for kind in RollKind if kind in action.kinds])


class SetFavouriteDice(Action):
    dice: tuple[str, ...]


@rule("set-favourite-dice")
def set_favourite_dice(draft: Draft, action: SetFavouriteDice, dice: Dice) -> None:
    draft.name_act("change the favourite dice")
    draft.put(replace_or_refuse(draft.setup, favourite_dice=tuple(dict.fromkeys(action.dice))))


class RenameCampaign(Action):
    name: str


@rule("rename-campaign")
def rename_campaign(draft: Draft, action: RenameCampaign, dice: Dice) -> None:
    draft.name_act("rename the campaign")
    draft.put(replace_or_refuse(draft.setup, name=action.name))


REFEREES_ROLL = "referees-roll"
"""The id of a roll made in the dice tray."""


class RollDice(Action):
    """Rolls any dice that the referee likes. They have a stream of their own, and shift no other roll."""

    notation: str
    in_the_open: bool = False


@rule("roll-dice")
def roll_dice(draft: Draft, action: RollDice, dice: Dice) -> None:
    notation = " ".join(action.notation.split())
    parse(notation)
    draft.name_act(f"roll {notation}")
    total = dice.roll(REFEREES_ROLL, "The referee’s roll", notation, RollKind.LOOSE)
    words = f"{as_shown(notation)} comes to {total:,}"
    draft.log(Topic.DICE, words, player_text=words if action.in_the_open else "")
    if action.in_the_open:
        draft.edit(draft.one(PlayerScreenState), open_roll=f"{as_shown(notation)}: {total:,}")
