"""Picking a lock, disarming a trap and lifting a portcullis as complications: who is best, with what kit and chance."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.dice.percent import percent
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.options import Ability
from referee_screen.model.party import Character, Role
from referee_screen.model.ruleset import Complication, Procedure
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.party import complications, on_watch, scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.sheets import skills
from referee_screen.rules.sheets.saves import AVERAGE_SCORE
from referee_screen.rules.sheets.targets import Target, check_target
from referee_screen.rules.time import activities

# By the pieces of kit that are missing.
_HOW_IT_GOES = {
    1: "If the check fails there is a click: ask what they do at once, and rule whether it works.",
    2: "If the check passes there is a click: ask what they do at once, and rule whether it works. If not, a save.",
}


class Attempt(NamedTuple):
    """A complication as these characters would face it."""

    kind: Complication
    degree: int
    who: list[Character]
    kit: complications.Kit
    skill: Target | None = None  # rolled in place of the complication, by one who has a skill for it

    @property
    def lacking(self) -> int:
        return complications.missing(self.kind, self.degree, self.kit, self.who[0].id)


def able_here(campaign: Campaign) -> list[Character]:
    """The people in the party's room who are on their feet, and not sitting out the turn."""
    people = [one for one in campaign.present if one.role is not Role.ANIMAL and not campaign.is_down(one)]
    return [one for one in people if one.id not in campaign.tasks.sitting_out]


def best_first(campaign: Campaign, who: Sequence[Character], ability: Ability) -> list[Character]:
    score = scores.score_for(campaign, ability)
    return sorted(who, key=lambda one: -one.scores.get(score, AVERAGE_SCORE))


def _kind(campaign: Campaign, procedure: Procedure) -> Complication | None:
    return next((kind for kind in campaign.rules.complications.kinds if kind.procedure is procedure), None)


def _kit(campaign: Campaign, kind: Complication, who: Sequence[Character], given: Sequence[str]) -> complications.Kit:
    """The kit at hand or, where gear is only a list, what was last ticked; and what the attempt itself gives."""
    at_hand = complications.kit_beforehand(campaign, kind, who)
    if not campaign.rules.load.in_use:
        at_hand = {one.id: complications.last_ticked(one, kind) for one in who}
    return {one: (*pieces, *given) for one, pieces in at_hand.items()}


def picking_attempt(campaign: Campaign, among: Sequence[Character]) -> Attempt | None:
    return _careful_attempt(campaign, skills.PICK, campaign.rules.doors.lock_degree, among)


def disarming_attempt(campaign: Campaign, among: Sequence[Character]) -> Attempt | None:
    return _careful_attempt(campaign, skills.DISARM, campaign.rules.doors.trap_degree, among)


def _careful_attempt(campaign: Campaign, task: str, degree: int, among: Sequence[Character]) -> Attempt | None:
    """A turn's work on a lock or a trap, by the best suited of these. None if the rules have no such complication."""
    kind = _kind(campaign, Procedure.TRAP)
    if kind is None:
        return None
    for best in skills.most_skilled_first(campaign, among, task)[:1]:
        if skill := skills.target_for_task(campaign, best, task):
            return Attempt(kind, degree, [best], {best.id: ()}, skill)
    attempts = (
        Attempt(kind, degree, [one], _kit(campaign, kind, [one], [campaign.rules.doors.turn_kit]))
        for one in best_first(campaign, among, kind.check)
    )
    return min(attempts, key=lambda attempt: attempt.lacking, default=None)


def lifting_attempt(campaign: Campaign, among: Sequence[Character]) -> Attempt | None:
    """A heave at a portcullis, by as many of the strongest as can help. None if the rules have no feat of strength."""
    kind = _kind(campaign, Procedure.STRENGTH)
    if kind is None or not among:
        return None
    who = best_first(campaign, among, kind.check)[: len(kind.kit) + 1]
    if campaign.rules.load.in_use:
        kit = complications.kit_beforehand(campaign, kind, who)
    else:
        kit = {one.id: kind.kit[: len(who) - 1] for one in who}
    return Attempt(kind, campaign.rules.doors.portcullis_degree, who, kit)


def _passing(campaign: Campaign, who: Character, ability: Ability) -> Fraction:
    chances = scores.score_chances(campaign, who, ability)
    return sum((chance * check_target(campaign, score).chance for score, chance in chances.items()), Fraction())


def attempt_words(campaign: Campaign, attempt: Attempt) -> str:
    """Who would try, and how it may go: "Ilse · 70% to succeed"."""
    failing = Fraction(prod(1 - _passing(campaign, one, attempt.kind.check) for one in attempt.who))
    chance, lacking = percent(1 - failing), attempt.lacking
    if attempt.skill:
        odds = percent(attempt.skill.chance)
    elif not lacking:
        odds = "certain"
    elif attempt.kind.procedure is Procedure.STRENGTH:
        odds = f"{chance}, {lacking} fatigue{' each' if len(attempt.who) > 1 else ''}"
    else:
        odds = {1: f"{chance} to succeed", 2: f"ill-equipped: {chance} for a try that you judge"}.get(
            lacking, "cannot succeed"
        )
    return f"{listed((one.name for one in attempt.who), 4)} · {odds}"


def kit_words(attempt: Attempt) -> str:
    """Names the complication and the kit that is missing for it, and says how it is played."""
    if attempt.skill:
        return f"It needs {attempt.skill.words}."
    held = {piece for pieces in attempt.kit.values() for piece in pieces}
    absent = listed(piece for piece in attempt.kind.kit if piece not in held) if attempt.lacking else "nothing"
    how = _HOW_IT_GOES.get(attempt.lacking, "") if attempt.kind.procedure is Procedure.TRAP else ""
    return f"{attempt.kind.name}, degree {attempt.degree}. Missing: {absent}. {how}".strip()


def roll_skill(dice: Dice, who: Character, skill: Target) -> tuple[bool, str]:
    """Whether an attempt by skill succeeds, and a sentence on the roll."""
    total = scores.roll_for(dice, f"skill/{who.id}", f"{who.name}: {skill.why}", skill)
    return skill.is_met_by(total), f"{who.name} rolls {total}, needing {skill.words}."


def named_or_able(campaign: Campaign, who: Sequence[int]) -> list[Character]:
    """Those whom an action names, who must be in the party's room, or else all who are able."""
    named = [living_character(campaign, one) for one in dict.fromkeys(who)]
    if absent := [one for one in named if one not in campaign.present]:
        raise Refusal(f"{absent[0].name} is in another room.")
    if not (named or able_here(campaign)):
        raise Refusal("Nobody is free to do it.")
    return named or able_here(campaign)


def spend_a_turn(draft: Draft, action: Action, who: Sequence[Character]) -> None:
    meetings.refuse_in_mid_fight(draft, action)
    on_watch.call_off_tasks(draft, who)
    activities.begin_turn(draft, "work in hand")
