"""What can be done with an artifact besides studying it: using, teaching, repairing and copying."""

from enum import StrEnum

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Repair, Skill
from referee_screen.model.things.artifact import Artifact, Grasp
from referee_screen.model.world import Structure
from referee_screen.rules.artifacts import studying
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import treasure
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character


def _check(
    draft: Draft, dice: Dice, artifact: Artifact, who: Character, dc: int, more: int = 0
) -> tuple[int, bool, str]:
    """Rolls an artifact check. Returns the natural roll, whether it makes the DC, and the numbers in words."""
    die, bonus = studying.specialty(draft, artifact, who, draft.rules.artifacts.check_die)
    more += scores.bonus_of(draft, dice, who.id, studying.WITS)
    natural = dice.roll(
        f"artifact-check/{who.id}",
        f"{who.name}’s artifact check",
        die,
        RollKind.CHECKS,
        detail=f"At {more:+}, against DC {dc}.",
    )
    total = natural + more + studying.roll_or_number(dice, "artifact-bonus", "Bonus die", bonus)
    return natural, total >= dc, f"A total of {total}, against DC {dc}."


class UseArtifact(Action):
    artifact: int
    who: int


@rule("use-artifact")
def use_artifact(draft: Draft, action: UseArtifact, dice: Dice) -> None:
    artifact, character = studying.usable(draft, action, action.artifact), living_character(draft, action.who)
    draft.name_act(f"use {artifact.title}")
    at_will, grasp = studying.needs_no_roll(draft, artifact, character), artifact.grasps.get(character.id)
    if artifact.condition is not Repair.SOUND:
        action.refuse_unless_overridden(f"{artifact.title} does not activate: {artifact.condition}.")
    elif not at_will and not (artifact.uses or artifact.sessions):
        action.refuse_unless_overridden(f"{artifact.title} needs a new roll before it will work.")
    elif not at_will and (grasp is None or grasp.die < draft.rules.artifacts.true_at):
        action.refuse_unless_overridden(f"{character.name} has not learnt to work {artifact.title}.")
    left = ""
    if not at_will and artifact.uses:
        artifact = draft.edit(artifact, uses=artifact.uses - 1)
        left = f"{capitalised(studying.state_words(artifact))}." if artifact.uses else "It now needs a new roll."
    draft.log_public_title(Topic.ARTIFACT, f"{character.name} uses {artifact.title}", left)
    if at_will:
        studying.understand(draft, artifact)


class Teach(Action):
    artifact: int
    teacher: int
    pupil: int


@rule("teach")
def teach(draft: Draft, action: Teach, dice: Dice) -> None:
    artifact, teacher, pupil = (
        studying.usable(draft, action, action.artifact),
        living_character(draft, action.teacher),
        living_character(draft, action.pupil),
    )
    draft.name_act(f"teach {pupil.name}")
    sides = studying.die_to_teach(draft, artifact, teacher)
    if sides <= studying.die_for(draft, artifact, pupil.id):
        raise Refusal(f"{teacher.name} knows no more about it than {pupil.name} does.")
    natural, passed, numbers = _check(
        draft, dice, artifact, pupil, draft.rules.artifacts.teaching_dc, pupil.artifact_bonus
    )
    if natural == 1:
        said = studying.destroy(draft, dice, artifact, (teacher.id, pupil.id))[:-1]
        draft.log_public(
            Topic.ARTIFACT,
            f"The lesson destroys {artifact.title}",
            " ".join(("A natural 1.", *said)),
            weight=Weight.ALERT,
        )
    elif passed:
        draft.put(studying.with_die(artifact, pupil.id, sides))
        draft.log_public_title(
            Topic.ARTIFACT,
            f"{pupil.name} learns {artifact.title} from {teacher.name}",
            f"{numbers} Their die is now a d{sides}.",
        )
        if studying.needs_no_roll(draft, artifact, teacher):
            studying.understand(draft, draft.one(Artifact, artifact.id))
    else:
        draft.log_public_title(Topic.ARTIFACT, f"{pupil.name} learns nothing of {artifact.title}", numbers)


class TinkeringJob(StrEnum):
    MEND = "mend"  # whatever is wrong with it
    COPY = "copy"
    PRINCIPLES = "grasp the principles of"
    DESIGN = "make a new design from"


def skill_at(campaign: Campaign, artifact: Artifact, character: Character, job: TinkeringJob) -> Skill:
    insight, grasp = studying.insight_of(campaign, artifact, character.id), artifact.grasps.get(character.id)
    familiar = bool(studying.needs_no_roll(campaign, artifact, character))
    if job is TinkeringJob.MEND and artifact.condition in (Repair.SOUND, Repair.DESTROYED):
        return Skill.CANNOT
    if job is TinkeringJob.MEND and artifact.condition is Repair.INERT:
        return Skill.FREELY if familiar else Skill.CHECK
    if job is TinkeringJob.MEND and artifact.condition is Repair.EMPTY:
        return Skill.FREELY if familiar or (insight and insight.reloads) else Skill.CANNOT
    if job is TinkeringJob.MEND:
        repairs = {Repair.MINOR: insight.minor_repair, Repair.MAJOR: insight.major_repair} if insight else {}
        learnt = repairs.get(artifact.condition, Skill.CANNOT)
        return Skill.CHECK if familiar and learnt is Skill.CANNOT else learnt
    if insight is None or grasp is None:
        return Skill.CANNOT
    if job is TinkeringJob.COPY:
        return insight.copying
    return Skill.CHECK if insight.mastered and grasp.principles is (job is TinkeringJob.DESIGN) else Skill.CANNOT


def needs_tools(artifact: Artifact, job: TinkeringJob, skill: Skill) -> bool:
    by_check = job is TinkeringJob.MEND and skill is Skill.CHECK and artifact.condition is not Repair.INERT
    return by_check or job in (TinkeringJob.COPY, TinkeringJob.DESIGN)


class Tinker(Action):
    artifact: int
    who: int
    job: TinkeringJob
    has_tools: bool = False


@rule("tinker")
def tinker(draft: Draft, action: Tinker, dice: Dice) -> None:
    artifact, character, job = (
        studying.usable(draft, action, action.artifact),
        living_character(draft, action.who),
        action.job,
    )
    rules, skill = draft.rules.artifacts, skill_at(draft, artifact, character, job)
    draft.name_act(f"{job} {artifact.title}")
    if job is TinkeringJob.MEND and artifact.condition is Repair.SOUND:
        raise Refusal(f"Nothing is wrong with {artifact.title}.")
    if skill is Skill.CANNOT:
        action.refuse_unless_overridden(f"{character.name} does not know enough to {job} {artifact.title}.")
    if needs_tools(artifact, job, skill) and not action.has_tools:
        action.refuse_unless_overridden("That needs the right tools and materials.")
    dc = rules.principles_dc if job is TinkeringJob.PRINCIPLES else rules.check_dc
    _, passed, numbers = (
        (0, True, "It needs no check.") if skill is Skill.FREELY else _check(draft, dice, artifact, character, dc)
    )
    draft.log_public_title(
        Topic.ARTIFACT, f"{character.name} {'manages' if passed else 'fails'} to {job} {artifact.title}", numbers
    )
    if passed and job is TinkeringJob.MEND:
        draft.edit(artifact, condition=Repair.EMPTY if artifact.empty_too else Repair.SOUND, empty_too=False)
    elif passed and job is TinkeringJob.PRINCIPLES:
        grasp = artifact.grasps.get(character.id, Grasp(die=rules.first_die)).replace(principles=True)
        draft.edit(artifact, grasps={**artifact.grasps, character.id: grasp})
    elif passed:
        name = f"{artifact.name[:100]} ({'copy' if job is TinkeringJob.COPY else 'new design'})"
        fresh = artifact.replace(condition=Repair.SOUND, uses=0, sessions=0, empty_too=False, placed=False, found=True)
        draft.put(fresh.replace(id=draft.new_id(), name=name))


class PutArtifact(Action):
    """Saves an edited artifact or, with `is_new`, adds it under a new id."""

    artifact: Artifact
    is_new: bool = False


@rule("put-artifact")
def put_artifact(draft: Draft, action: PutArtifact, dice: Dice) -> None:
    artifact = action.artifact
    draft.name_act(f"{'add' if action.is_new else 'change'} {artifact.name}")
    if artifact.condition in (Repair.SOUND, Repair.EMPTY):
        artifact = artifact.replace(empty_too=False)
    draft.put(artifact.replace(id=draft.new_id() if action.is_new else draft.one(Artifact, artifact.id).id))


class FindArtifact(Action):
    artifact: int


@rule("find-artifact")
def find_artifact(draft: Draft, action: FindArtifact, dice: Dice) -> None:
    artifact = draft.one(Artifact, action.artifact)
    draft.name_act(f"find {artifact.title}")
    _take_from_its_room(draft, artifact)
    treasure.find_artifact(draft, artifact.id)


class RemoveArtifact(Action):
    artifact: int


@rule("remove-artifact")
def remove_artifact(draft: Draft, action: RemoveArtifact, dice: Dice) -> None:
    artifact = draft.one(Artifact, action.artifact)
    draft.name_act(f"remove {artifact.name}")
    _take_from_its_room(draft, artifact)
    draft.remove(artifact)
    for other in draft.all(Artifact):
        if other.like == artifact.id:
            draft.edit(other, like=None)


def _take_from_its_room(draft: Draft, artifact: Artifact) -> None:
    for structure in list(draft.keyed(Structure).values()):
        if any(room.artifact == artifact.id for room in structure.rooms):
            draft.edit(
                structure,
                rooms=[
                    room.replace(artifact=None) if room.artifact == artifact.id else room for room in structure.rooms
                ],
            )
