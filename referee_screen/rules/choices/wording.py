"""What a choice will do, in a few words, so that its cost is seen before it is paid."""

from collections.abc import Iterable

from referee_screen.common.formatting import capitalised, counted, duration
from referee_screen.model import choices as kinds
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import AnyOutcome, Choice, Trial
from referee_screen.model.clock import Unit
from referee_screen.model.ruleset.money import so_many
from referee_screen.model.table import Table
from referee_screen.rules.core.resource_modes import hunger_has_stages
from referee_screen.rules.party.scores import score_for
from referee_screen.rules.sheets import saves
from referee_screen.rules.supplies.hunger import hours_in_rations

_PERSONAL = (
    kinds.DamageOutcome,
    kinds.HealingOutcome,
    kinds.ExhaustionOutcome,
    kinds.FatigueOutcome,
    kinds.ConditionOutcome,
)


def choice_words(campaign: Campaign, choice: Choice) -> str:
    """Such as "1 turn. Dexterity check. Success: 3d6 sp. Failure: 1d6 damage."."""

    def joined(outcomes: Iterable[AnyOutcome], heading: str = "") -> str:
        words = "; ".join(
            f"{'gain ' if isinstance(one, kinds.ItemOutcome) else ''}{outcome_words(campaign, one)}" for one in outcomes
        )
        return f"{heading}{words}" if words else ""

    trial = {
        Trial.CHECK: f"{score_for(campaign, choice.ability)} check",
        Trial.SAVE: saves.save_title(saves.save_for_choice(campaign, choice)),
        Trial.CHANCE: f"{choice.in_six} in 6",
    }.get(choice.trial)
    if trial is None:
        parts = [joined((*choice.outcomes, *choice.success))]
    elif choice.failure and not choice.success and choice.trial is not Trial.CHANCE:
        parts = [joined(choice.outcomes), joined(choice.failure, f"{trial}, or ")]
    else:
        parts = [
            joined(choice.outcomes),
            trial,
            joined(choice.success, "success: "),
            joined(choice.failure, "failure: "),
        ]
    return " ".join(f"{capitalised(part)}." for part in parts if part)


def offer_words(campaign: Campaign, choice: Choice) -> str:
    """What a choice will do, headed by a warning if it falls on every character without anybody being picked."""
    is_personal = choice.trial in (Trial.CHECK, Trial.SAVE) or any(
        isinstance(one, _PERSONAL) for one in choice.every_outcome
    )
    return f"{'Everybody · ' if is_personal and not choice.needs_a_pick else ''}{choice_words(campaign, choice)}"


def _so_many(notation: str, noun: str, plural: str = "") -> str:
    return counted(int(notation), noun, plural) if notation.isdigit() else f"{notation} {plural or noun + 's'}"


def _lasting(notation: str, unit: Unit) -> str:
    return _so_many(notation, unit.value.removesuffix("s"))


def outcome_words(campaign: Campaign, outcome: AnyOutcome) -> str:
    match outcome:
        case kinds.TimeOutcome():
            time = _so_many(outcome.turns, "turn")
            if outcome.turns.isdigit() and (int(outcome.turns) >= 6 or outcome.saved):
                time = duration(int(outcome.turns) * campaign.rules.time.turn_minutes)
            return f"{time} saved" if outcome.saved else time
        case kinds.DamageOutcome():
            return f"{outcome.amount} damage"
        case kinds.HealingOutcome():
            return f"{outcome.amount} hp back"
        case kinds.ExhaustionOutcome() | kinds.FatigueOutcome():
            return f"{abs(outcome.by)} {outcome.do}{' less' if outcome.by < 0 else ''}"
        case kinds.ConditionOutcome():
            if " " in outcome.name:  # a phrase would run into the words round it
                return f"{'cures' if outcome.cured else 'condition'} “{outcome.name}”"
            return f"no longer {outcome.name}" if outcome.cured else outcome.name
        case kinds.EffectOutcome():
            return f"“{outcome.name}” for {_lasting(outcome.lasts, outcome.unit)}"
        case kinds.TimerOutcome():
            return f"“{outcome.name}” in {_lasting(outcome.lasts, outcome.unit)}"
        case kinds.XpOutcome():
            return f"{outcome.amount} XP"
        case kinds.CoinOutcome():
            coin = campaign.rules.money.words(outcome.amount)
            return f"{'pay' if outcome.paid else 'gain'} {coin}{' each' if outcome.a_head else ''}"
        case kinds.SupplyOutcome():
            singular = {"torches": "torch"}.get(outcome.supply, outcome.supply.removesuffix("s"))
            words = f"{'spend' if outcome.paid else 'gain'} {_so_many(outcome.amount, singular, outcome.supply)}"
            if outcome.supply.casefold() == "rations" and outcome.amount.isdigit() and hunger_has_stages(campaign):
                return f"{words} ({hours_in_rations(campaign, int(outcome.amount))} h of food)"
            return words
        case kinds.MealOutcome():
            return "a meal"
        case kinds.ItemOutcome():
            weight = counted(outcome.slots, "slot") if outcome.slots else "a trifle"
            name = outcome.name if outcome.count == "1" else f"{outcome.name} × {outcome.count}"
            # In one coin, a value is given as it was typed.
            money = campaign.rules.money
            worth = money.words(outcome.value) if money.large_rate > 1 else so_many(outcome.value, money.coin)
            return f"{name} ({weight}{f', {worth}' if outcome.value else ''})"
        case kinds.LoseItemOutcome():
            return f"{'leave' if outcome.left_here else 'lose'} {outcome.name or 'an item'}"
        case kinds.LightOutcome():
            return "a light is lit" if outcome.lit else "lights go out"
        case kinds.BurnOutcome() | kinds.NoiseOutcome() | kinds.SignOutcome() | kinds.DepartureOutcome():
            return outcome.heading.lower()
        case kinds.EncounterOutcome():
            return f"an encounter ({outcome.creature})" if outcome.creature else "an encounter"
        case kinds.MoveOutcome():
            return f"moved {outcome.to}"
        case kinds.WayOutcome():
            return f"a way is {outcome.change}"
        case kinds.RevealOutcome():
            return f"{counted(outcome.hexes, 'hex', 'hexes')} revealed"
        case kinds.AttitudeOutcome():
            return f"{outcome.by:+} with {outcome.faction or 'whoever holds this hex'}"
        case kinds.HolderOutcome():
            return f"this hex goes to {outcome.faction or 'nobody'}"
        case kinds.AssetOutcome():
            whose = outcome.faction or "whoever holds this hex"
            return f"{outcome.name} for {whose}" if outcome.name else f"an asset less for {whose}"
        case kinds.LeadOutcome():
            return "a lead"
        case kinds.RuleOutcome():
            section, _, option = outcome.option.partition(".")
            field = getattr(type(getattr(campaign.rules, section, None)), "model_fields", {}).get(option)
            return f"{field.title if field else outcome.option}: {outcome.by:+}"
        case kinds.TableOutcome():
            table = campaign.get(Table, outcome.table)
            return f"a roll on “{table.name if table else outcome.table}”"
        case kinds.ComplicationOutcome():
            return f"{outcome.name.lower()}, degree {outcome.degree}"
