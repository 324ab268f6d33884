"""The referee's say: any number set by hand, standing orders, whose dice are rolled, and the options of the rules."""

from typing import Any, Literal

from pydantic import JsonValue

from referee_screen.dice.notation import parse
from referee_screen.errors import Refusal
from referee_screen.model.clock import WhenWeary
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.rules.action import Action, revised, rule
from referee_screen.rules.dice import Dice
from referee_screen.rules.travel import points_a_day, points_left
from referee_screen.words import amount, day_of, time_of


class SetSupply(Action):
    supply: Literal["purse", "lumens", "torches"]
    value: int


@rule
def set_supply(draft: Draft, action: SetSupply, dice: Dice) -> None:
    old = getattr(draft.party, action.supply)
    if old != action.value:
        draft.call(f"change the {action.supply}")
        draft.put(revised(draft.party, **{action.supply: action.value}))
        draft.jot(Topic.RULING, f"{action.supply.capitalize()}: {old:,} → {action.value:,}")


class SetPointsLeft(Action):
    points: float


@rule
def set_points_left(draft: Draft, action: SetPointsLeft, dice: Dice) -> None:
    if not 0 <= action.points <= 999:
        raise Refusal("Movement points run from 0 to 999.")
    old = points_left(draft)
    if old != action.points:
        draft.call("change the movement left")
        draft.edit(draft.party, points_spent=points_a_day(draft) - action.points)
        draft.jot(Topic.RULING, f"Movement left: {amount(old)} → {amount(action.points)}")


class SetClock(Action):
    """Corrects the clock's face. No time passes, so nothing burns and nobody grows hungry."""

    minute: int


@rule
def set_clock(draft: Draft, action: SetClock, dice: Dice) -> None:
    clock = draft.clock
    if not 0 <= action.minute <= 100_000_000:
        raise Refusal("The clock runs from day 1 to day 69,000.")
    if shift := action.minute - clock.now:
        draft.call("set the clock")
        recovered = None if clock.recovered is None else max(0, clock.recovered + shift)
        draft.edit(clock, now=action.minute, woke=max(0, clock.woke + shift), recovered=recovered)
        draft.edit(draft.party, entered_at=max(0, draft.party.entered_at + shift))
        draft.jot(Topic.RULING, f"The clock is set, from day {day_of(clock.now)}, {time_of(clock.now)}")


class GiveOrders(Action):
    when_weary: WhenWeary | None = None
    fresh_torch: bool | None = None
    light_in_camp: bool | None = None


@rule
def give_orders(draft: Draft, action: GiveOrders, dice: Dice) -> None:
    draft.call("change the standing orders")
    draft.edit(draft.orders, **action.model_dump(exclude={"anyway"}, exclude_none=True))


class ChooseOwnDice(Action):
    kinds: tuple[RollKind, ...]


@rule
def choose_own_dice(draft: Draft, action: ChooseOwnDice, dice: Dice) -> None:
    draft.call("change who rolls")
    draft.edit(draft.setup, own_dice=[kind for kind in RollKind if kind in action.kinds])


class RenameCampaign(Action):
    name: str


@rule
def rename_campaign(draft: Draft, action: RenameCampaign, dice: Dice) -> None:
    draft.call("rename the campaign")
    draft.put(revised(draft.setup, name=action.name))


class ChangeRule(Action):
    section: str
    option: str
    value: JsonValue


@rule
def change_rule(draft: Draft, action: ChangeRule, dice: Dice) -> None:
    section: Any = getattr(draft.rules, action.section, None)
    if not hasattr(section, "but"):
        raise Refusal(f"The rules have no section called {action.section}.")
    changed = revised(section, **{action.option: action.value})
    if changed != section:
        what = action.option.replace("_", " ")
        draft.call(f"change the rule for {what}")
        draft.edit(draft.rules, **{action.section: changed})
        value = "; ".join(map(str, action.value)) if isinstance(action.value, list) else action.value
        draft.jot(Topic.RULING, f"House rule for {what}: {value}")


class RollDice(Action):
    """Any dice the referee likes. They have a stream of their own, and shift nothing else."""

    notation: str


@rule
def roll_dice(draft: Draft, action: RollDice, dice: Dice) -> None:
    notation = " ".join(action.notation.split())
    parse(notation)
    draft.call(f"roll {notation}")
    total = dice.roll("The referee’s roll", notation, RollKind.LOOSE)
    draft.log(Topic.DICE, f"{notation} comes to {total:,}")
