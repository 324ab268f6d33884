"""Complications, such as traps, climbs, cold, heavy gates and disguises. The more kit is missing, the worse it goes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted, listed
from referee_screen.dice.notation import parse
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import MAX_CHARACTERS, Character
from referee_screen.model.record import FrozenMap
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Complication, Procedure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.happenings import offer_choices
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.encumbrance import is_overloaded
from referee_screen.rules.party.health import afflict, hurt, shift_fatigue
from referee_screen.rules.party.kit import helpers_at_hand, kit_at_hand
from referee_screen.rules.sheets.saves import save_against, save_target
from referee_screen.rules.sheets.targets import check_target

CROWD = 3  # this many characters or more are reported by result, not one by one
INGENIOUS = "something ingenious"
_IN_TIME = "and acts in time."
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
    _refuse_absent_helpers(draft, action, kind)
    remember_kit(draft, RememberKit(name=kind.name, kit=action.kit), dice)
    draft.name_act(kind.name.lower())
    resolve(draft, dice, kind, degree, action.kit, action.harm)


def _refuse_absent_helpers(campaign: Campaign, action: FaceComplication, kind: Complication) -> None:
    rules, ticked = campaign.rules.load, {piece for pieces in action.kit.values() for piece in pieces}
    claimed, there = (
        len(ticked.intersection(kind.kit, rules.helper_kit)),
        helpers_at_hand(campaign, kind, len(action.kit)),
    )
    if rules.in_use and claimed > there:
        action.refuse_unless_overridden(
            f"That ticks {counted(claimed, 'helper')}, and there are hands and tools for {there}."
        )


def kit_beforehand(campaign: Campaign, kind: Complication, who: Sequence[Character]) -> Kit:
    """The kit that needs no asking: what is at hand and, against cold and heat, what was last ticked."""
    at_hand = kit_at_hand(campaign, kind, who)
    if kind.procedure is not Procedure.EXPOSURE:
        return at_hand
    return {one.id: tuple(dict.fromkeys((*at_hand[one.id], *last_ticked(one, kind)))) for one in who}


def face_as_they_are(draft: Draft, dice: Dice, name: str, degree: int, who: Sequence[int], harm: str = "") -> None:
    """Has these characters face a complication with the kit that needs no asking."""
    kind, facing = complication_named(draft, name), [one for one in draft.living if one.id in who]
    if facing:
        resolve(draft, dice, kind, degree, kit_beforehand(draft, kind, facing), harm)


class RememberKit(Action):
    """Records who has which kit. Cold and heat, which come unasked, go by what was last recorded."""

    name: str
    kit: FrozenMap[int, tuple[str, ...]]


@rule("remember-kit")
def remember_kit(draft: Draft, action: RememberKit, dice: Dice) -> None:
    kind = complication_named(draft, action.name)
    draft.name_act(f"tick the kit for {kind.name.lower()}")
    at_hand = kit_at_hand(draft, kind, [living_character(draft, who) for who in action.kit])
    for who, ticked in action.kit.items():
        character = living_character(draft, who)
        kept_as = _kept_as(kind)
        pieces = tuple(piece for piece in ticked if piece not in at_hand[who])  # or they would outlast the item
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


class _ComplicationResult(NamedTuple):
    harm: int  # for putting the worst first
    heading: str  # in a crowd
    sentence: str
    succeeded: bool = False  # at a trap or a lock


def resolve(draft: Draft, dice: Dice, kind: Complication, degree: int, kit: Kit, harm: str = "") -> bool:
    """Plays a complication. True if nothing was missing, the load stays up, or somebody beats the trap or lock."""
    lacks = {who: lacking for who in kit if (lacking := missing(kind, degree, kit, who))}
    before, said = {who: draft.one(Character, who) for who in kit}, []
    results: dict[int, _ComplicationResult] = {}
    lifted = False
    if not lacks:
        said = ["Nothing is missing, so there is no roll and no cost."]
    elif is_shared(kind):
        said, results, lifted = _lift(draft, dice, kind, lacks, harm or kind.harm)
    else:
        each = {Procedure.EXPOSURE: _endure, Procedure.TRAP: _trap, Procedure.CLIMB: _climb}.get(kind.procedure, _bluff)
        results = {who: each(draft, dice, kind, before[who], lacking, harm) for who, lacking in lacks.items()}
        spared = [one for one in before.values() if one.id not in lacks]
        results |= {
            one.id: _ComplicationResult(-1, "Nothing missing", f"Nothing missing for {one.name}.") for one in spared
        }
    if len(results) >= CROWD:
        text = "\n".join(filter(None, (" ".join(said), *_lines_by_result(draft, before, results))))
    else:
        text = " ".join((*said, *(result.sentence for result in results.values())))
    draft.log_public(Topic.PARTY, f"{kind.name}, degree {degree}", text)
    offer_choices(draft, f"{kind.name}, degree {degree}", text, kind.choices)
    return len(lacks) < len(kit) or lifted or any(result.succeeded for result in results.values())


def _lines_by_result(
    campaign: Campaign, before: dict[int, Character], results: dict[int, _ComplicationResult]
) -> list[str]:
    """A line of names for each result, the worst first, and then a line for those who are down."""
    groups: dict[str, list[str]] = {}
    after = {who: campaign.one(Character, who) for who in results}
    for who in sorted(results, key=lambda one: -results[one].harm):
        left = f" ({after[who].hp} hp)" if after[who].hp != before[who].hp else ""
        groups.setdefault(results[who].heading, []).append(after[who].name + left)
    groups["Down"] = [one.name for one in after.values() if one.hp <= 0 < before[one.id].hp]
    return [f"{heading}: {listed(names, MAX_CHARACTERS)}." for heading, names in groups.items() if names]


def _suffer(draft: Draft, dice: Dice, who: Character, harm: str) -> str:
    return (
        hurt(draft, who.id, dice.roll(f"complication-damage/{who.id}", f"Damage to {who.name}", harm, RollKind.CHECKS))
        if harm
        else ""
    )


def _endure(
    draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str
) -> _ComplicationResult:
    saved, cost = scores.saves(draft, dice, who.id, kind.name), f"{lacking} fatigue"
    after = shift_fatigue(draft, who.id, lacking, kind.name.lower(), halves=not saved)
    if saved:
        return _ComplicationResult(lacking, f"{cost}, but saved", f"{who.name}: {cost}, and saves.")
    failed = f"{who.name}: {cost}, and fails the save: {after.hp}/{after.full_hp} hp."
    return _ComplicationResult(3 + lacking, f"{cost} and half hp", failed)


def try_trap(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int) -> tuple[bool, str]:
    """Whether a character beats a small trap or lock, and a sentence. A failure's is for the caller to finish."""
    passed = lacking < 3 and scores.passes(draft, dice, who.id, kind.check)
    if lacking == 1 and passed:
        return True, f"{who.name} lacks some of the kit, but succeeds."
    clicked = lacking == 1 or passed
    if clicked:
        detail = f"Ask what {who.name} does, at once. Would it work?"
        if (
            dice.choose(
                f"trap-click/{who.id}", f"Click, for {who.name}", ("It works", "It does not: save"), detail=detail
            )
            == 0
        ):
            return True, f"{who.name} hears a click, {_IN_TIME}"
    return False, f"{who.name} hears a click, and" if clicked else f"{who.name} springs it, and"


def _trap(draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str) -> _ComplicationResult:
    succeeded, start = try_trap(draft, dice, kind, who, lacking)
    if succeeded:
        clicked = start.endswith(_IN_TIME)
        return _ComplicationResult(
            int(clicked), "Acted in time" if clicked else "Succeeded anyway", start, succeeded=True
        )
    if scores.saves(draft, dice, who.id, kind.name):
        return _ComplicationResult(2, "Saved", f"{start} saves.")
    return _ComplicationResult(
        3, "Caught", f"{start} fails the save. {_suffer(draft, dice, who, harm or kind.harm)}".strip()
    )


def _climb(
    draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str
) -> _ComplicationResult:
    rules = draft.rules.complications
    failures = sum(not scores.passes(draft, dice, who.id, kind.check) for _ in range(lacking))
    if failures == 0:
        return _ComplicationResult(0, "Got there", f"{who.name} gets there.")
    if failures == 1:
        fall = hurt(draft, who.id, 2 * who.level) if rules.fall_by_level else _suffer(draft, dice, who, kind.harm)
        return _ComplicationResult(1, "Fell 10 ft", f"{who.name} falls 10 ft. {fall}".strip())
    if failures == 2:
        afflict(draft, who.id, kind.injury)
        injury = f" ({kind.injury})" if kind.injury else ""
        fall = hurt(draft, who.id, who.hp // 2)
        return _ComplicationResult(2, f"Fell badly{injury}", f"{who.name} falls badly{injury}. {fall}")
    fall = _suffer(draft, dice, who, harm or rules.whole_fall)
    return _ComplicationResult(3, "Fell the whole way", f"{who.name} falls the whole way. {fall}")


def _bluff(
    draft: Draft, dice: Dice, kind: Complication, who: Character, lacking: int, harm: str
) -> _ComplicationResult:
    rules = draft.rules.encounters
    total = (
        dice.roll(
            f"complication-reaction/{who.id}", f"Reaction to {who.name}", rules.reaction_dice, RollKind.ENCOUNTERS
        )
        - lacking
    )
    if total <= rules.hostile_to:
        return _ComplicationResult(1, "Seen through", f"{who.name} is seen through ({total}, at −{lacking}).")
    return _ComplicationResult(0, "Passed", f"{who.name} passes ({total}, at −{lacking}).")


def _lift(
    draft: Draft, dice: Dice, kind: Complication, lacks: dict[int, int], harm: str
) -> tuple[list[str], dict[int, _ComplicationResult], bool]:
    """Rolls a shared feat of strength. Returns what happens, how each lifter fares if it drops, and if it stays up."""
    lifted = [who for who in lacks if scores.passes(draft, dice, who, kind.check)]
    for who, lacking in lacks.items():
        shift_fatigue(draft, who, lacking, kind.name.lower())
    cost = f"{max(lacks.values())} fatigue each."
    over = [draft.one(Character, who).name for who in lacks if is_overloaded(draft, dice, who)]
    if not over:
        return ["It lifts." if lifted else "It does not budge.", cost], {}, bool(lifted)
    results = {}
    for one in (draft.one(Character, who) for who in lacks):
        if scores.saves(draft, dice, one.id, kind.name):
            results[one.id] = _ComplicationResult(0, "Saved", f"{one.name} saves.")
        else:
            results[one.id] = _ComplicationResult(
                1, "Under it", _suffer(draft, dice, one, harm) or f"{one.name} is under it."
            )
    drops = "It lifts, and then it drops." if lifted else "It shifts, and drops."
    return [drops, cost, f"That overfills the slots of {listed(over)}."], results, False


def odds(campaign: Campaign, kind: Complication, degree: int, kit: Kit, who: int) -> dict[str, Fraction]:
    """The exact chance of each result of a complication for one character, the best first."""
    character, lacking, rules = campaign.one(Character, who), missing(kind, degree, kit, who), campaign.rules
    if not lacking:
        return {"no roll": Fraction(1)}

    def failures(one: Character, checks: int, failed: int) -> Fraction:
        ways, total = comb(checks, failed), Fraction()
        for score, chance in scores.score_chances(campaign, one, kind.check).items():
            passing = check_target(campaign, score).chance
            total += chance * ways * (1 - passing) ** failed * passing ** (checks - failed)
        return total

    fails_save = 1 - save_target(campaign, character, save_against(campaign, kind.name)).chance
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
