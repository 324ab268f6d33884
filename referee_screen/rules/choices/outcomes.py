"""Carrying out a choice: its check or save, and the one function that applies each kind of outcome."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, capitalised, counted, duration, listed, uncapitalised
from referee_screen.model import choices as kinds
from referee_screen.model.activity import Activity, ActivityKind, Scale, Work
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import AnyOutcome, Choice, Trial, Whom
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Role
from referee_screen.model.reference import Reference
from referee_screen.model.rolls import RollKind
from referee_screen.rules.choices import on_characters, on_factions, on_the_city, on_things, ways
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.items import treasure
from referee_screen.rules.party import complications, health, scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.people import leads
from referee_screen.rules.sheets import saves
from referee_screen.rules.supplies import light_burning, meals
from referee_screen.rules.time import activities

LONGEST = 1_000  # turns


def fits_in_a_fight(choice: Choice) -> bool:
    """False if it may take time, or move the party."""
    return not any(isinstance(one, kinds.TimeOutcome | kinds.MoveOutcome) for one in choice.every_outcome)


def candidates(campaign: Campaign, choice: Choice) -> list[Character]:
    """Those whom a choice could touch, the best suited first."""
    people = [one for one in campaign.present if one.role is not Role.ANIMAL] or campaign.present
    score, heals = scores.score_for(campaign, choice.ability), kinds.HealingOutcome

    def rank(one: Character) -> tuple[int, ...]:
        if any(isinstance(outcome, heals) for outcome in choice.every_outcome):
            return (one.hp - one.full_hp,)
        if choice.trial is Trial.SAVE:
            target = saves.target_for_choice(campaign, one, choice)
            return campaign.is_down(one), -target.needs if target.under else target.needs
        return campaign.is_down(one), -one.scores.get(score, saves.AVERAGE_SCORE) if choice.trial is Trial.CHECK else 0

    return sorted(people, key=rank) if choice.needs_a_pick else people


def proposed(campaign: Campaign, choice: Choice) -> list[Character]:
    """Whom a choice touches unless the referee says otherwise."""
    able = candidates(campaign, choice)
    return able[:1] if choice.whom is Whom.ONE else able


@dataclass
class _Progress:
    """What the outcomes of one choice have come to so far."""

    action: Action
    source: Reference | None
    said: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)  # those of the sentences that the players' recap has
    turns: int = 0
    moves: list[kinds.Destination] = field(default_factory=list)
    afterwards: list[Callable[[], object]] = field(default_factory=list)  # these write entries of their own


def carry_out(
    draft: Draft,
    dice: Dice,
    action: Action,
    choice: Choice,
    who: Sequence[int] = (),
    *,
    title: str,
    source: Reference | None = None,
    topic: Topic = Topic.LOCAL,
    then: Work | None = None,
    act_name: str = "",
) -> None:
    """Rolls a choice, applies its outcomes, and writes what came of it.

    `title` names what offered it, and `then` is what is left to do when the time that it takes has passed. The act
    is named after the choice, unless there is an `act_name`.
    """
    touched = [living_character(draft, one) for one in dict.fromkeys(who)] or proposed(draft, choice)
    if not touched and (choice.trial in (Trial.CHECK, Trial.SAVE) or choice.needs_a_pick):
        raise Refusal("There is nobody to do it.")
    if not fits_in_a_fight(choice):
        meetings.refuse_in_mid_fight(draft, action)
    progress, act = _Progress(action, source), uncapitalised(choice.label)
    draft.name_act(act_name or act)
    _apply_all(draft, dice, progress, choice.outcomes, touched)
    # A cost that follows from a roll cannot be refused, so it takes what there is.
    progress.action = action if choice.trial is Trial.NONE else action.replace(anyway=True)
    for succeeded, group, words in _roll(draft, dice, choice, touched):
        progress.said += [words, choice.success_text if succeeded else choice.failure_text]
        _apply_all(draft, dice, progress, choice.success if succeeded else choice.failure, group)
    turns, has_news = min(LONGEST, progress.turns), any(progress.said)
    minutes = turns * draft.rules.time.turn_minutes
    if turns:
        progress.said.append(f"It takes {counted(turns, 'turn') if minutes < HOUR else duration(minutes)}.")
    text = " ".join(filter(None, progress.said))
    if choice.every_outcome and not (text or then or progress.moves or progress.afterwards):
        text = "It changes nothing."
    if then and turns and not has_news:
        draft.log_bookkeeping(topic, f"{title}: they begin to {act}")
    else:
        draft.log(topic, f"{title}: {act}", text, player_text=" ".join(progress.told))
    health.kill(draft, [one for one in draft.living if draft.rules.weariness.kills(one.exhaustion)], " of exhaustion")
    for destination in progress.moves:  # before the time is begun, since being moved drops whatever is under way
        ways.move_party(draft, dice, destination)
    if turns or then:
        _spend_time(draft, turns, f"attempt to {act}" if then else "delay", then)
    for step in progress.afterwards:
        step()
    draft.name_act(act_name or act)


def _spend_time(draft: Draft, turns: int, name: str, work: Work | None) -> None:
    """Begins a choice's turns. An hour or more passes as waiting does, so that the die is rolled hourly."""
    minutes = turns * draft.rules.time.turn_minutes
    kind = ActivityKind.TURN if turns == 1 else ActivityKind.TURNS
    scale = Scale.TURNS if minutes < HOUR else activities.scale_for_hours(draft, Scale.WAITING)
    activities.begin(draft, Activity(kind=kind, name=name, scale=scale, minutes=minutes, work=work))


def _roll(draft: Draft, dice: Dice, choice: Choice, who: list[Character]) -> list[tuple[bool, list[Character], str]]:
    """Those who succeed and those who fail, each with a sentence that says so. An empty group is left out."""
    if choice.trial is Trial.NONE:
        return [(True, who, "")]
    if choice.trial is Trial.CHANCE:
        face = dice.roll(
            "choice-chance", choice.label, "d6", RollKind.CHECKS, detail=f"Needs {choice.in_six} or under."
        )
        return [(face <= choice.in_six, who, f"A {face}, on a chance of {choice.in_six} in 6.")]
    if choice.trial is Trial.SAVE:
        save = saves.save_for_choice(draft, choice)
        results = [scores.saves(draft, dice, one.id, save.name if save else "") for one in who]
        what = f"the {saves.save_title(save)}"
    else:
        results = [scores.passes(draft, dice, one.id, choice.ability) for one in who]
        what = f"the {scores.score_for(draft, choice.ability)} check"
    groups = []
    for succeeded, singular, plural in ((True, "passes", "pass"), (False, "fails", "fail")):
        if group := [one for one, result in zip(who, results, strict=True) if result is succeeded]:
            verb = singular if len(group) == 1 else plural
            groups.append((succeeded, group, f"{listed((one.name for one in group), 8)} {verb} {what}."))
    return groups


def _apply_all(
    draft: Draft, dice: Dice, progress: _Progress, outcomes: Iterable[AnyOutcome], who: list[Character]
) -> None:
    for outcome in outcomes:
        words = _apply(draft, dice, progress, outcome, [draft.one(Character, one.id) for one in who])
        progress.said.append(capitalised(words))


def _apply(draft: Draft, dice: Dice, progress: _Progress, outcome: AnyOutcome, who: list[Character]) -> str:
    """Applies one outcome to these characters, or once for the party, and returns a sentence that says what it did."""

    def roll(label: str, notation: str) -> int:
        # Whoever rolls a blow's damage on real dice rolls a trap's too.
        kind = RollKind.FIGHTS if isinstance(outcome, kinds.DamageOutcome) else RollKind.DETAILS
        return treasure.roll_amount(dice, f"outcome/{outcome.do}", label, notation, kind)

    def afterwards(work: Callable[..., object], *arguments: object) -> str:
        progress.afterwards.append(partial(work, draft, dice, *arguments))
        return ""

    def in_the_open(words: str) -> str:
        progress.told.append(words)
        return words

    match outcome:
        case kinds.TimeOutcome(saved=True):
            return on_the_city.shorten_the_march(draft, roll("Turns saved", outcome.turns))
        case kinds.TimeOutcome():
            progress.turns += roll("Turns", outcome.turns)
            return ""
        case kinds.DamageOutcome():
            damage = roll("Damage", outcome.amount)
            return " ".join(health.hurt(draft, one.id, damage) for one in who)
        case kinds.HealingOutcome():
            return on_characters.heal(draft, who, roll("Healing", outcome.amount))
        case kinds.ExhaustionOutcome():
            return on_characters.change_exhaustion(draft, who, outcome.by)
        case kinds.FatigueOutcome():
            return on_characters.change_fatigue(draft, who, outcome.by)
        case kinds.ConditionOutcome():
            return on_characters.change_condition(draft, who, outcome)
        case kinds.EffectOutcome() | kinds.TimerOutcome():
            return on_characters.start_countdown(draft, who, outcome, roll("How long", outcome.lasts))
        case kinds.XpOutcome():
            return on_characters.give_xp(draft, who, roll("XP", outcome.amount))
        case kinds.CoinOutcome():
            coin = roll("Coin", outcome.amount) * (len(who) if outcome.a_head else 1)
            return in_the_open(on_things.change_coin(draft, dice, progress.action, coin, paid=outcome.paid))
        case kinds.SupplyOutcome():
            amount = roll(capitalised(outcome.supply), outcome.amount)
            return in_the_open(on_things.change_supply(draft, dice, progress.action, outcome, amount))
        case kinds.MealOutcome():
            return afterwards(meals.eat_what_is_offered)
        case kinds.ItemOutcome():
            return in_the_open(treasure.find(draft, dice, [outcome], by=who[0].id if len(who) == 1 else None))
        case kinds.LoseItemOutcome():
            return in_the_open(on_things.lose_items(draft, dice, progress.action, who, outcome))
        case kinds.LightOutcome(lit=True):
            return on_things.kindle(draft)
        case kinds.LightOutcome():
            return afterwards(on_things.put_out_lights)
        case kinds.BurnOutcome():
            return afterwards(light_burning.burn_step, "A burn step")
        case kinds.NoiseOutcome() | kinds.SignOutcome() | kinds.EncounterOutcome():
            return afterwards(on_the_city.stir, outcome)
        case kinds.DepartureOutcome():
            return on_the_city.send_away(draft)
        case kinds.MoveOutcome():
            progress.moves.append(outcome.to)
            return ""
        case kinds.WayOutcome():
            return ways.change_way(draft, dice, outcome.change, progress.source)
        case kinds.RevealOutcome():
            return on_the_city.reveal_hexes(draft, dice, outcome.hexes)
        case kinds.AttitudeOutcome():
            return on_factions.change_attitude(draft, outcome)
        case kinds.HolderOutcome():
            return on_factions.change_holder(draft, outcome)
        case kinds.AssetOutcome():
            return on_factions.change_asset(draft, outcome)
        case kinds.LeadOutcome():
            return afterwards(leads.give_lead_from_choice, outcome, progress.source)
        case kinds.RuleOutcome():
            return on_the_city.change_number(draft, outcome)
        case kinds.TableOutcome():
            return afterwards(on_the_city.roll_on_table, outcome.table)
        case kinds.ComplicationOutcome():
            faced = [one.id for one in who]
            return afterwards(complications.face_as_they_are, outcome.name, outcome.degree, faced, outcome.harm)
