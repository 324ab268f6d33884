"""The hazard die, and the weariness it brings."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Doing, Owed, Scale, Span, WhenWeary
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Effect, Face
from referee_screen.rules import encounters, spans
from referee_screen.rules.action import Action, rule
from referee_screen.rules.agenda import owe
from referee_screen.rules.burning import burn_step
from referee_screen.rules.dice import Dice
from referee_screen.rules.exhaustion import exhaust
from referee_screen.rules.tables import roll_on
from referee_screen.words import listed

_WHEN = {Scale.TURNS: "", Scale.MOVING: "on the march", Scale.WAITING: "while waiting", Scale.CAMP: "in camp"}
_WHY_DUE = {
    Scale.TURNS: "The turn is over.",
    Scale.MOVING: "An hour on the march.",
    Scale.WAITING: "An hour of waiting.",
    Scale.CAMP: "The middle of the night.",
}


def turns_to_next_roll(campaign: Campaign) -> int | None:
    every, turn = campaign.rules.hazard.every_turns, campaign.rules.time.turn_minutes
    return max(1, every - campaign.clock.turn_carry // turn) if every else None


def roll_due_hazard(draft: Draft, dice: Dice, scale: Scale) -> None:
    face = dice.roll("Hazard die", draft.rules.hazard.die, RollKind.HAZARD, detail=_WHY_DUE[scale])
    _resolve(draft, dice, face, scale, f"Hazard {face}")


class RollHazard(Action):
    """An extra roll, which does not shift the cadence."""

    moves_play_on = True

    face: int | None = None
    noise: bool = False


@rule
def roll_hazard(draft: Draft, action: RollHazard, dice: Dice) -> None:
    draft.call("noise" if action.noise else "hazard roll")
    detail = "The party has been noisy." if action.noise else ""
    face = dice.roll("Hazard die", draft.rules.hazard.die, RollKind.HAZARD, detail=detail, typed=action.face)
    _resolve(draft, dice, face, Scale.TURNS, f"Noise! Hazard {face}" if action.noise else f"Hazard {face}")


def _effects_that_count(campaign: Campaign, face: Face, scale: Scale) -> list[Effect]:
    quiet = {
        Scale.TURNS: set(),
        Scale.MOVING: {Effect.BURN},
        Scale.WAITING: {Effect.BURN, Effect.WEARINESS},
        Scale.CAMP: set(Effect) - set(campaign.rules.camp.faces_that_count),
    }[scale]
    return [effect for effect in face.effects if effect not in quiet]


def _resolve(draft: Draft, dice: Dice, number: int, scale: Scale, heading: str) -> None:
    rules = draft.rules.hazard
    face = rules.faces[number - 1]
    effects = _effects_that_count(draft, face, scale)
    burns = draft.hazard.burns_in_a_row + 1 if Effect.BURN in effects else 0
    if 0 < rules.most_burns_in_a_row < burns:
        draft.edit(draft.hazard, face=number, outcome="free turn", burns_in_a_row=0)
        draft.log(Topic.HAZARD, f"{heading}: a free turn", f"That makes {burns} burns in a row, so nothing happens.")
        return
    is_quiet = not (effects or face.table or face.note)
    draft.edit(draft.hazard, face=number, outcome="quiet" if is_quiet else face.name, burns_in_a_row=burns)
    if is_quiet and scale is Scale.TURNS:
        draft.log(Topic.HAZARD, f"{heading}: nothing happens")
    elif is_quiet:
        draft.jot(Topic.HAZARD, f"{heading}: quiet {_WHEN[scale]}")
    for effect in effects:
        _take_effect(draft, dice, effect, scale, heading)
    if face.table or face.note:
        rolled = roll_on(draft, dice, face.table, RollKind.ENCOUNTERS).text if face.table else ""
        draft.log(Topic.HAZARD, f"{heading}: {face.name}", f"{face.note} {rolled}".strip())


def _take_effect(draft: Draft, dice: Dice, effect: Effect, scale: Scale, heading: str) -> None:
    match effect:
        case Effect.ENCOUNTER:
            encounters.bring_encounter(draft, dice, heading)
        case Effect.SIGN:
            encounters.show_sign(draft, dice, heading)
        case Effect.LOCAL:
            encounters.bring_local_effect(draft, dice, heading)
        case Effect.BURN:
            burn_step(draft, f"{heading}: lights burn down")
        case Effect.WEARINESS:
            draft.jot(Topic.HAZARD, f"{heading}: weary")
            owe(draft, Owed.WEARINESS, scale)


def is_weary(campaign: Campaign) -> bool:
    return any(due.owed is Owed.WEARINESS for due in campaign.agenda.due[:1])


def settle_weariness(draft: Draft, dice: Dice, scale: Scale) -> None:
    living, rules, order = draft.living, draft.rules.weariness, draft.orders.when_weary
    if not living:
        return
    worst = max(character.exhaustion for character in living) + 1
    too_far = order is WhenWeary.PUSH_ON and worst > rules.orders_push_up_to
    by_order = order is not WhenWeary.ASK and not too_far
    if by_order:
        rests = order is WhenWeary.REST
    else:
        worn = [character.name for character in living if character.exhaustion + 1 == worst]
        who = "everyone" if len(worn) == len(living) > 1 else listed(worn, 3)
        cost = f"{who} would die" if worst >= rules.death_at else f"{who} would reach exhaustion {worst}"
        detail = f"Rest a turn, or push on ({cost})." + (" No standing order goes that far." if too_far else "")
        rests = dice.choose(f"Hazard {draft.hazard.face}: weary", ("Rest a turn", "Push on"), detail=detail) == 0
    why = ", by standing order" if by_order else ""
    if not rests:
        exhaust(draft, living, 1, Topic.HAZARD, f"Weary, the party pushes on{why}")
        return
    draft.log(Topic.HAZARD, f"Weary, the party rests a turn{why}")
    halt_scale = Scale.TURNS if scale is Scale.TURNS else Scale.WAITING
    # An order must not carry the clock past a timer that the referee has not yet seen.
    paused, minutes = by_order and draft.agenda.stopped, draft.rules.time.turn_minutes
    spans.begin(draft, Span(doing=Doing.HALT, name="rest", scale=halt_scale, minutes=minutes, paused=paused))
