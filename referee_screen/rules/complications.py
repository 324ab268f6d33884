"""Complications: whatever kit is missing is what it costs."""

from collections.abc import Mapping
from fractions import Fraction
from math import comb, prod

from referee_screen.dice.notation import parse
from referee_screen.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Fatigue
from referee_screen.model.record import FrozenMap
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Complication, Procedure
from referee_screen.rules import scores
from referee_screen.rules.action import Action, rule
from referee_screen.rules.characters import able
from referee_screen.rules.dice import Dice
from referee_screen.rules.exhaustion import afflict, hurt, set_fatigue
from referee_screen.rules.load import is_overloaded
from referee_screen.words import listed

INGENIOUS = "something ingenious"
Kit = Mapping[int, tuple[str, ...]]


def complication_named(campaign: Campaign, name: str) -> Complication:
    kind = campaign.rules.complications.named(name)
    if kind is None:
        raise Refusal(f"These rules have no complication called {name}.")
    return kind


def is_shared(kind: Complication) -> bool:
    """Helpers and tools serve everyone at a portcullis alike."""
    return kind.procedure is Procedure.STRENGTH


def missing(kind: Complication, degree: int, kit: Kit, who: int) -> int:
    held = {piece for pieces in kit.values() for piece in pieces} if is_shared(kind) else set(kit[who])
    return max(0, degree - len(held & {*kind.kit, INGENIOUS}))


class Face(Action):
    name: str
    degree: int | None = None
    kit: FrozenMap[int, tuple[str, ...]]  # who faces it, and what each has
    harm: str = ""  # this trap's damage, or the whole fall's


@rule
def face(draft: Draft, action: Face, dice: Dice) -> None:
    kind = complication_named(draft, action.name)
    degree = kind.degree if action.degree is None else action.degree
    if not action.kit or not 0 <= degree <= 3:
        raise Refusal("A complication needs somebody to face it, and a degree from 0 to 3.")
    if action.harm:
        parse(action.harm)
    draft.call(kind.name.lower())
    remember_kit(draft, RememberKit(name=kind.name, kit=action.kit), dice)
    draft.call(kind.name.lower())
    resolve(draft, dice, kind, degree, action.kit, action.harm)


class RememberKit(Action):
    """Cold and heat go by what was last ticked."""

    name: str
    kit: FrozenMap[int, tuple[str, ...]]


@rule
def remember_kit(draft: Draft, action: RememberKit, dice: Dice) -> None:
    kind = complication_named(draft, action.name)
    draft.call(f"tick the kit for {kind.name.lower()}")
    for who, pieces in action.kit.items():
        character = able(draft, who)
        others = [piece for piece in character.kit if piece not in kind.kit]
        draft.edit(character, kit=(*others, *(piece for piece in kind.kit if piece in pieces)))


def resolve(draft: Draft, dice: Dice, kind: Complication, degree: int, kit: Kit, harm: str = "") -> None:
    lacks = {who: lacking for who in kit if (lacking := missing(kind, degree, kit, who))}
    if not lacks:
        said = ["Nothing is missing, so there is no roll and no cost."]
    elif is_shared(kind):
        said = _heave(draft, dice, kind, lacks, harm or kind.harm)
    else:
        each = {Procedure.EXPOSURE: _endure, Procedure.TRAP: _trap, Procedure.CLIMB: _climb}.get(kind.procedure, _bluff)
        said = [each(draft, dice, kind, draft.one(Character, who), lacking, harm) for who, lacking in lacks.items()]
        if spared := [draft.one(Character, who).name for who in kit if who not in lacks]:
            said.append(f"Nothing missing for {listed(spared)}.")
    draft.tell(Topic.PARTY, f"{kind.name}, degree {degree}", " ".join(said))


def _suffer(draft: Draft, dice: Dice, who: Character, harm: str) -> str:
    return hurt(draft, who.id, dice.roll(f"Damage to {who.name}", harm, RollKind.CHECKS)) if harm else ""


def _endure(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> str:
    saved = scores.saves(draft, dice, who.id)
    fatigue = Fatigue(cause=kind.name.lower(), halves=not saved)
    after = set_fatigue(draft, who.id, (*who.fatigue, *[fatigue] * lacking))
    return (
        f"{who.name}: {lacking} fatigue, and {'saves' if saved else f'fails the save: {after.hp}/{after.full_hp} hp'}."
    )


def _trap(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> str:
    passed = lacking < 3 and scores.passes(draft, dice, who.id, kind.check)
    if lacking == 1 and passed:
        return f"{who.name} succeeds anyway."
    clicked = lacking == 1 or passed
    if clicked:
        detail = f"Ask what {who.name} does, at once. Would it work?"
        if dice.choose(f"Click, for {who.name}", ("It works", "It does not: save"), detail=detail) == 0:
            return f"{who.name} hears a click, and acts in time."
    start = f"{who.name} hears a click, and" if clicked else f"{who.name} springs it, and"
    if scores.saves(draft, dice, who.id):
        return f"{start} saves."
    return f"{start} fails the save. {_suffer(draft, dice, who, harm or kind.harm)}".strip()


def _climb(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> str:
    rules = draft.rules.complications
    failures = sum(not scores.passes(draft, dice, who.id, kind.check) for _ in range(lacking))
    if failures == 0:
        return f"{who.name} gets there."
    if failures == 1:
        fall = hurt(draft, who.id, 2 * who.level) if rules.fall_by_level else _suffer(draft, dice, who, kind.harm)
        return f"{who.name} falls 10 ft. {fall}".strip()
    if failures == 2:
        afflict(draft, who.id, kind.injury)
        return f"{who.name} falls badly{f': {kind.injury}' * bool(kind.injury)}. {hurt(draft, who.id, who.hp // 2)}"
    return f"{who.name} falls the whole way. {_suffer(draft, dice, who, harm or rules.whole_fall)}"


def _bluff(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> str:
    rules = draft.rules.encounters
    total = dice.roll(f"Reaction to {who.name}", rules.reaction_dice, RollKind.ENCOUNTERS) - lacking
    return f"{who.name} {'is seen through' if total <= rules.hostile_to else 'passes'} ({total}, at −{lacking})."


def _heave(draft: Draft, dice: Dice, kind: Complication, lacks: dict[int, int], harm: str) -> list[str]:
    lifted = [who for who in lacks if scores.passes(draft, dice, who, kind.check)]
    for who, lacking in lacks.items():
        fatigue = (*draft.one(Character, who).fatigue, *[Fatigue(cause=kind.name.lower())] * lacking)
        set_fatigue(draft, who, fatigue)
    said = ["It lifts." if lifted else "It does not budge.", f"{max(lacks.values())} fatigue each."]
    over = [draft.one(Character, who).name for who in lacks if is_overloaded(draft, dice, who)]
    if over:
        said[0] = "It lifts, and then it drops." if lifted else "It shifts, and drops."
        said.append(f"That overfills the slots of {listed(over)}.")
        for one in (draft.one(Character, who) for who in lacks):
            saved = scores.saves(draft, dice, one.id)
            said.append(
                f"{one.name} saves." if saved else _suffer(draft, dice, one, harm) or f"{one.name} is under it."
            )
    return said


def odds(campaign: Campaign, kind: Complication, degree: int, kit: Kit, who: int) -> dict[str, Fraction]:
    """The exact chance of each way that it can go, the best first."""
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
            found = {f"{lacking} fatigue": 1 - fails_save, "and half hp": fails_save}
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
