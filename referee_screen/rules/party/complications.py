"""Complications, such as traps, climbs, cold, heavy gates and disguises. The more kit is missing, the worse it goes."""

from collections.abc import Mapping
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.dice.notation import parse
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import MAX_CHARACTERS, Character, Fatigue
from referee_screen.model.record import FrozenMap
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Complication, Procedure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.encumbrance import is_overloaded
from referee_screen.rules.party.health import afflict, hurt, set_fatigue

CROWD = 3  # this many characters or more are reported by outcome, not one by one
INGENIOUS = "something ingenious"
Kit = Mapping[int, tuple[str, ...]]  # the pieces that each character has, by id


def complication_named(campaign: Campaign, name: str) -> Complication:
    kind = campaign.rules.complications.named(name)
    if kind is None:
        raise Refusal(f"These rules have no complication called {name}.")
    return kind


def is_shared(kind: Complication) -> bool:
    """True if everyone's kit counts for all, as helpers and tools do at a portcullis."""
    return kind.procedure is Procedure.STRENGTH


def missing(kind: Complication, degree: int, kit: Kit, who: int) -> int:
    """How many pieces of kit this character lacks for a complication of this degree."""
    held = {piece for pieces in kit.values() for piece in pieces} if is_shared(kind) else set(kit[who])
    return max(0, degree - len(held & {*kind.kit, INGENIOUS}))


class FaceComplication(Action):
    name: str
    degree: int | None = None
    kit: FrozenMap[int, tuple[str, ...]]  # who faces it, and what each has
    harm: str = ""  # this trap's damage, or the whole fall's


@rule("face-complication")
def face_complication(draft: Draft, action: FaceComplication, dice: Dice) -> None:
    kind = complication_named(draft, action.name)
    degree = kind.degree if action.degree is None else action.degree
    if not action.kit or not 0 <= degree <= 3:
        raise Refusal("A complication needs somebody to face it, and a degree from 0 to 3.")
    if action.harm:
        parse(action.harm)
    draft.name_act(kind.name.lower())
    remember_kit(draft, RememberKit(name=kind.name, kit=action.kit), dice)
    draft.name_act(kind.name.lower())
    resolve(draft, dice, kind, degree, action.kit, action.harm)


class RememberKit(Action):
    """Records who has which kit. Cold and heat, which come unasked, go by what was last recorded."""

    name: str
    kit: FrozenMap[int, tuple[str, ...]]


@rule("remember-kit")
def remember_kit(draft: Draft, action: RememberKit, dice: Dice) -> None:
    kind = complication_named(draft, action.name)
    draft.name_act(f"tick the kit for {kind.name.lower()}")
    for who, pieces in action.kit.items():
        character = living_character(draft, who)
        kept_as = _kept_as(kind)
        others = [name for name in character.kit if name not in kept_as.values()]
        draft.edit(character, kit=(*others, *(name for piece, name in kept_as.items() if piece in pieces)))


def _kept_as(kind: Complication) -> dict[str, str]:
    """The name under which a character keeps each piece of this complication's kit.

    Something ingenious is kept by complication, since what helps against the cold is no help against the heat.
    """
    ingenious = {INGENIOUS: f"ingenious: {kind.name}"[:120]} if kind.procedure is Procedure.EXPOSURE else {}
    return {piece: piece for piece in kind.kit} | ingenious


def last_ticked(character: Character, kind: Complication) -> tuple[str, ...]:
    return tuple(piece for piece, name in _kept_as(kind).items() if name in character.kit)


class _Outcome(NamedTuple):
    harm: int  # for putting the worst first
    heading: str  # in a crowd
    sentence: str


def resolve(draft: Draft, dice: Dice, kind: Complication, degree: int, kit: Kit, harm: str = "") -> None:
    lacks = {who: lacking for who in kit if (lacking := missing(kind, degree, kit, who))}
    before, said = {who: draft.one(Character, who) for who in kit}, []
    outcomes: dict[int, _Outcome] = {}
    if not lacks:
        said = ["Nothing is missing, so there is no roll and no cost."]
    elif is_shared(kind):
        said, outcomes = _heave(draft, dice, kind, lacks, harm or kind.harm)
    else:
        each = {Procedure.EXPOSURE: _endure, Procedure.TRAP: _trap, Procedure.CLIMB: _climb}.get(kind.procedure, _bluff)
        outcomes = {who: each(draft, dice, kind, before[who], lacking, harm) for who, lacking in lacks.items()}
        spared = [one for one in before.values() if one.id not in lacks]
        outcomes |= {one.id: _Outcome(-1, "Nothing missing", f"Nothing missing for {one.name}.") for one in spared}
    if len(outcomes) >= CROWD:
        text = "\n".join(filter(None, (" ".join(said), *_by_outcome(draft, before, outcomes))))
    else:
        text = " ".join((*said, *(outcome.sentence for outcome in outcomes.values())))
    draft.log_public(Topic.PARTY, f"{kind.name}, degree {degree}", text)


def _by_outcome(campaign: Campaign, before: dict[int, Character], outcomes: dict[int, _Outcome]) -> list[str]:
    """A line of names for each outcome, the worst first, and then a line for those who are down."""
    groups: dict[str, list[str]] = {}
    after = {who: campaign.one(Character, who) for who in outcomes}
    for who in sorted(outcomes, key=lambda one: -outcomes[one].harm):
        left = f" ({after[who].hp} hp)" if after[who].hp != before[who].hp else ""
        groups.setdefault(outcomes[who].heading, []).append(after[who].name + left)
    groups["Down"] = [one.name for one in after.values() if one.hp <= 0 < before[one.id].hp]
    return [f"{heading}: {listed(names, MAX_CHARACTERS)}." for heading, names in groups.items() if names]


def _suffer(draft: Draft, dice: Dice, who: Character, harm: str) -> str:
    return (
        hurt(draft, who.id, dice.roll(f"complication-damage/{who.id}", f"Damage to {who.name}", harm, RollKind.CHECKS))
        if harm
        else ""
    )


def _endure(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> _Outcome:
    saved, cost = scores.saves(draft, dice, who.id), f"{lacking} fatigue"
    fatigue = Fatigue(cause=kind.name.lower(), halves=not saved)
    after = set_fatigue(draft, who.id, (*who.fatigue, *[fatigue] * lacking))
    if saved:
        return _Outcome(lacking, f"{cost}, but saved", f"{who.name}: {cost}, and saves.")
    failed = f"{who.name}: {cost}, and fails the save: {after.hp}/{after.full_hp} hp."
    return _Outcome(3 + lacking, f"{cost} and half hp", failed)


def _trap(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> _Outcome:
    passed = lacking < 3 and scores.passes(draft, dice, who.id, kind.check)
    if lacking == 1 and passed:
        return _Outcome(0, "Succeeded anyway", f"{who.name} succeeds anyway.")
    clicked = lacking == 1 or passed
    if clicked:
        detail = f"Ask what {who.name} does, at once. Would it work?"
        if (
            dice.choose(
                f"trap-click/{who.id}", f"Click, for {who.name}", ("It works", "It does not: save"), detail=detail
            )
            == 0
        ):
            return _Outcome(1, "Acted in time", f"{who.name} hears a click, and acts in time.")
    start = f"{who.name} hears a click, and" if clicked else f"{who.name} springs it, and"
    if scores.saves(draft, dice, who.id):
        return _Outcome(2, "Saved", f"{start} saves.")
    return _Outcome(3, "Caught", f"{start} fails the save. {_suffer(draft, dice, who, harm or kind.harm)}".strip())


def _climb(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> _Outcome:
    rules = draft.rules.complications
    failures = sum(not scores.passes(draft, dice, who.id, kind.check) for _ in range(lacking))
    if failures == 0:
        return _Outcome(0, "Got there", f"{who.name} gets there.")
    if failures == 1:
        fall = hurt(draft, who.id, 2 * who.level) if rules.fall_by_level else _suffer(draft, dice, who, kind.harm)
        return _Outcome(1, "Fell 10 ft", f"{who.name} falls 10 ft. {fall}".strip())
    if failures == 2:
        afflict(draft, who.id, kind.injury)
        injury = f" ({kind.injury})" if kind.injury else ""
        fall = hurt(draft, who.id, who.hp // 2)
        return _Outcome(2, f"Fell badly{injury}", f"{who.name} falls badly{injury}. {fall}")
    fall = _suffer(draft, dice, who, harm or rules.whole_fall)
    return _Outcome(3, "Fell the whole way", f"{who.name} falls the whole way. {fall}")


def _bluff(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> _Outcome:
    rules = draft.rules.encounters
    total = (
        dice.roll(
            f"complication-reaction/{who.id}", f"Reaction to {who.name}", rules.reaction_dice, RollKind.ENCOUNTERS
        )
        - lacking
    )
    if total <= rules.hostile_to:
        return _Outcome(1, "Seen through", f"{who.name} is seen through ({total}, at −{lacking}).")
    return _Outcome(0, "Passed", f"{who.name} passes ({total}, at −{lacking}).")


def _heave(
    draft: Draft, dice: Dice, kind: Complication, lacks: dict[int, int], harm: str
) -> tuple[list[str], dict[int, _Outcome]]:
    """Rolls a shared feat of strength. Returns what happens to the load, and to each lifter if it drops."""
    lifted = [who for who in lacks if scores.passes(draft, dice, who, kind.check)]
    for who, lacking in lacks.items():
        fatigue = (*draft.one(Character, who).fatigue, *[Fatigue(cause=kind.name.lower())] * lacking)
        set_fatigue(draft, who, fatigue)
    cost = f"{max(lacks.values())} fatigue each."
    over = [draft.one(Character, who).name for who in lacks if is_overloaded(draft, dice, who)]
    if not over:
        return ["It lifts." if lifted else "It does not budge.", cost], {}
    outcomes = {}
    for one in (draft.one(Character, who) for who in lacks):
        if scores.saves(draft, dice, one.id):
            outcomes[one.id] = _Outcome(0, "Saved", f"{one.name} saves.")
        else:
            outcomes[one.id] = _Outcome(1, "Under it", _suffer(draft, dice, one, harm) or f"{one.name} is under it.")
    drops = "It lifts, and then it drops." if lifted else "It shifts, and drops."
    return [drops, cost, f"That overfills the slots of {listed(over)}."], outcomes


def odds(campaign: Campaign, kind: Complication, degree: int, kit: Kit, who: int) -> dict[str, Fraction]:
    """The exact chance of each outcome of a complication for one character, the best first."""
    character, lacking, rules = campaign.one(Character, who), missing(kind, degree, kit, who), campaign.rules
    if not lacking:
        return {"no roll": Fraction(1)}

    def failures(one: Character, checks: int, failed: int) -> Fraction:
        ways, total = comb(checks, failed), Fraction()
        for score, chance in scores.score_chances(campaign, one, kind.check).items():
            passing = scores.chance_of_at_most(rules.characters.check_die, score)
            total += chance * ways * (1 - passing) ** failed * passing ** (checks - failed)
        return total

    fails_save = scores.chance_of_at_most(rules.characters.save_die, character.save - 1)
    fails = failures(character, 1, 1)
    match kind.procedure:
        case Procedure.EXPOSURE:
            found = {"saves": 1 - fails_save, "half hp": fails_save}
        case Procedure.TRAP if lacking == 1:
            found = {"succeeds": 1 - fails, "click": fails}
        case Procedure.TRAP:
            sprung = fails if lacking == 2 else Fraction(1)
            found = {"click": 1 - sprung, "saves": sprung * (1 - fails_save), "suffers it": sprung * fails_save}
        case Procedure.CLIMB:
            names = ("gets there", "10 ft", "half hp", "whole fall")[: lacking + 1]
            found = {name: failures(character, lacking, failed) for failed, name in enumerate(names)}
        case Procedure.STRENGTH:
            stuck = Fraction(prod(failures(campaign.one(Character, one), 1, 1) for one in kit))
            found = {f"{lacking} fatigue, lifts": 1 - stuck, "stuck": stuck}
        case Procedure.REACTION:
            seen = scores.chance_of_at_most(rules.encounters.reaction_dice, rules.encounters.hostile_to + lacking)
            found = {"passes": 1 - seen, "seen through": seen}
    return {name: chance for name, chance in found.items() if chance}
