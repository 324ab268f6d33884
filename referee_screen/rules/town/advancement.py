"""Advancement: levels, which are earned below and taken in town, and training."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Study
from referee_screen.model.ruleset.downtime import Course
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.characters import hit_points_for_level, living_character
from referee_screen.rules.sheets.classes import xp_for_level
from referee_screen.rules.town.spending import pay_into_purse, refuse_unless_in_town, spend

DAYS_A_WEEK = 7


def level_earned(campaign: Campaign, character: Character) -> int:
    """The level that a character's XP is enough for. It is never less than the level that they have."""
    level = character.level
    if campaign.rules.downtime.in_use:
        while (needs := xp_for_level(campaign, character, level + 1)) is not None and character.xp >= needs:
            level += 1
    return level


def due_a_level(campaign: Campaign) -> list[Character]:
    return [one for one in campaign.living if level_earned(campaign, one) > one.level]


def announce_levels(draft: Draft, action: Action, dice: Dice) -> None:
    """Says so when a rule has taken anybody's XP past a threshold."""
    if not (draft.rules.downtime.in_use and draft.has_changed(Character)):
        return
    reached: dict[int, list[str]] = {}
    for one in draft.characters:
        before = draft.before(Character, one.id)
        if before and one.xp > before.xp and not one.is_gone:
            level = level_earned(draft, one)
            if level > level_earned(draft, one.replace(xp=before.xp)):
                reached.setdefault(level, []).append(one.name)
    for level, names in reached.items():
        title = f"{listed(names)} {'has' if len(names) == 1 else 'have'} the XP for level {level}"
        draft.log_public(Topic.PARTY, title, "" if draft.party.in_town else "It is taken in town.")


class TakeLevel(Action):
    """Raises these characters by one level. With none named, it is all who have the XP."""

    who: tuple[int, ...] = ()


@rule("take-level")
def take_level(draft: Draft, action: TakeLevel, dice: Dice) -> None:
    rules = draft.rules.downtime
    rising = [living_character(draft, one) for one in dict.fromkeys(action.who)] or due_a_level(draft)
    if not (rising and rules.in_use):
        raise Refusal("Nobody has the XP for a new level.")
    draft.name_act(f"a level for {listed((one.name for one in rising), 3)}")
    if not draft.party.in_town:
        action.refuse_unless_overridden("A level is taken in town.")
    for one in rising:
        if level_earned(draft, one) == one.level:
            needs = xp_for_level(draft, one, one.level + 1)
            why = "can rise no further" if needs is None else f"has {one.xp:,} XP, and the next level needs {needs:,}"
            action.refuse_unless_overridden(f"{one.name} {why}.")
        label = f"{one.name}’s new hit points"
        more = hit_points_for_level(draft, dice, one, one.level + 1, label, rules.level_hit_points)
        one = draft.one(Character, one.id)  # a blank score may have been rolled
        risen = replace_or_refuse(one, level=one.level + 1, max_hp=one.max_hp + more)
        draft.put(replace_or_refuse(risen, hp=one.hp + risen.full_hp - one.full_hp))
        said = f"{counted(more, 'more hit point')}, making {risen.max_hp:,}."
        draft.log_public(Topic.PARTY, f"{one.name} is level {risen.level}", said)


def courses(campaign: Campaign) -> tuple[Course, ...]:
    return campaign.rules.downtime.courses if campaign.rules.downtime.in_use else ()


def could_take(campaign: Campaign, course: Course) -> list[Character]:
    """Those who are free to begin this course, and have not had its like."""
    return [one for one in campaign.people if one.study is None and course.counts_as not in one.training]


def students(campaign: Campaign) -> list[tuple[Character, Study]]:
    return [(one, one.study) for one in campaign.living if one.study and campaign.rules.downtime.in_use]


class BeginTraining(Action):
    """Pays for a course, from the character's own coin first. It is done after so many of their days in town."""

    course: str
    who: int


@rule("begin-training")
def begin_training(draft: Draft, action: BeginTraining, dice: Dice) -> None:
    course = next((one for one in courses(draft) if one.name == action.course), None)
    if course is None:
        raise Refusal(f"Nobody in town teaches {action.course}.")
    pupil = living_character(draft, action.who)
    if pupil.study:
        raise Refusal(f"{pupil.name} has yet to finish {pupil.study.name.lower()}.")
    if pupil not in could_take(draft, course):
        raise Refusal(f"{pupil.name} has nothing to learn from {course.name.lower()}.")
    draft.name_act(f"train {pupil.name}")
    refuse_unless_in_town(draft, action)
    own = pay_into_purse(draft, pupil, course.price)
    paid = spend(draft, dice, action, course.price, course.name)
    draft.edit(pupil, study=Study(name=course.name, counts_as=course.counts_as, days_left=course.weeks * DAYS_A_WEEK))
    said = f"It takes {counted(course.weeks, 'week')} in town."
    if own:
        said += f" {draft.rules.money.words(own)} of the price is their own coin."
    draft.log_public(Topic.TOWN, f"{pupil.name} begins to train in {course.name.lower()}{paid}", said)


def study_for(draft: Draft, who: list[Character], days: int) -> None:
    """Counts days in town towards whatever these characters are being trained in."""
    for one in who if draft.rules.downtime.in_use else ():
        if one.study and one.study.days_left > days:
            draft.edit(one, study=one.study.replace(days_left=one.study.days_left - days))
        elif one.study:
            draft.edit(one, study=None, training=list(dict.fromkeys((*one.training, one.study.counts_as)))[-99:])
            said = f"From now on it counts as “{one.study.counts_as}”."
            draft.log_public(Topic.TOWN, f"{one.name} has finished {one.study.name.lower()}", said)
