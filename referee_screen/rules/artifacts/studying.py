"""Studying an artifact (an ancient device): the technology die, what a roll does to it, and identifying it."""

from collections.abc import Mapping
from fractions import Fraction

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised, counted
from referee_screen.dice.notation import die_of, spelled_out
from referee_screen.dice.rolling import extremes
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.model.record import FrozenMap
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Ability, Insight, Repair
from referee_screen.model.ruleset.party import on_ladder
from referee_screen.model.things.artifact import Artifact, Grasp, Lesser
from referee_screen.rules.artifacts.carried import why_not_at_hand
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.health import hurt
from referee_screen.rules.sheets.targets import known_modifier

WITS = Ability.MENTAL_GRACE_DEFENCE
_BEST_TO_WORST = list(Repair)


def usable(campaign: Campaign, action: Action, artifact: int) -> Artifact:
    found = campaign.one(Artifact, artifact)
    if found.condition is Repair.DESTROYED:
        raise Refusal(f"{found.title} is destroyed.")
    if reason := why_not_at_hand(campaign, found):
        action.refuse_unless_overridden(reason)
    return found


def _is_native(campaign: Campaign, artifact: Artifact, character: Character) -> bool:
    return artifact.tech_level <= (character.culture or campaign.rules.artifacts.culture)


def needs_no_roll(campaign: Campaign, artifact: Artifact, character: Character) -> str:
    """The reason why this character can work the artifact without a roll, or "" if they must roll."""
    if artifact.lesser is Lesser.AT_ONCE:
        return "It works at once."
    if _is_native(campaign, artifact, character):
        return f"{character.name}’s own people make such things."
    insight = insight_of(campaign, artifact, character.id)
    return f"{character.name} has mastered it." if insight and insight.mastered else ""


def insight_of(campaign: Campaign, artifact: Artifact, who: int) -> Insight | None:
    grasp = artifact.grasps.get(who)
    return campaign.rules.artifacts.result(grasp.best) if grasp and grasp.best is not None else None


def first_die(campaign: Campaign, artifact: Artifact) -> int:
    rules = campaign.rules.artifacts
    return rules.lesser_die if artifact.lesser is Lesser.BIG_DIE else rules.first_die


def die_for(campaign: Campaign, artifact: Artifact, who: int) -> int:
    like = campaign.get(Artifact, artifact.like)
    known = [grasp.die for one in (artifact, like) if one and (grasp := one.grasps.get(who))]
    return max((first_die(campaign, artifact), *known))


def die_to_teach(campaign: Campaign, artifact: Artifact, teacher: Character) -> int:
    """The sides of the die that a teacher passes on.

    One whose own people make such things has never needed a die, and teaches at least that of a lesser find.
    """
    sides = die_for(campaign, artifact, teacher.id)
    return max(sides, campaign.rules.artifacts.lesser_die) if _is_native(campaign, artifact, teacher) else sides


def with_die(artifact: Artifact, who: int, sides: int) -> Artifact:
    """The artifact with a character's die set to so many sides, even if that is fewer."""
    grasp = artifact.grasps.get(who, Grasp(die=sides)).replace(die=sides)
    return artifact.replace(grasps={**artifact.grasps, who: grasp})


def specialty(campaign: Campaign, artifact: Artifact, character: Character, sides: int) -> tuple[str, str]:
    """The die that a character rolls for this artifact, and the bonus dice that their class adds, if any."""
    for one in campaign.rules.artifacts.specialists:
        if one.sort is artifact.sort and one.character_class.casefold() == character.character_class.casefold():
            bonus = (character.specialist_bonus or one.bonus) if one.bonus else ""
            return die_of(campaign.rules.exploring.stepped(sides, one.steps)), bonus
    return die_of(sides), ""


def _fixed_bonus(
    campaign: Campaign, artifact: Artifact, who: int, assistants: tuple[int, ...], luck: Mapping[int, int]
) -> int:
    """Everything but dice that is added to a study roll. A score that is still blank counts for nothing."""

    def bonus(one: int, score: str) -> int:
        return known_modifier(campaign, campaign.one(Character, one), score)

    wits, luck_score = scores.score_for(campaign, WITS), campaign.rules.characters.luck
    helped = sum(bonus(one, wits) + bonus(one, luck_score) for one in assistants)
    spent = sum(luck.get(one, 0) for one in (who, *assistants))
    return campaign.one(Character, who).artifact_bonus + bonus(who, wits) + helped + spent - artifact.complexity


class StudyArtifact(Action):
    artifact: int
    who: int
    assistants: tuple[int, ...] = ()
    luck: FrozenMap[int, int] = {}  # spent, by character


def study_odds(campaign: Campaign, action: StudyArtifact) -> tuple[str, dict[str, Fraction]]:
    """The roll in words, and the chance of each result, the worst first."""
    from referee_screen.dice.odds import chances

    artifact, rules = campaign.one(Artifact, action.artifact), campaign.rules.artifacts
    die, bonus = specialty(
        campaign, artifact, campaign.one(Character, action.who), die_for(campaign, artifact, action.who)
    )
    fixed = _fixed_bonus(campaign, artifact, action.who, action.assistants, action.luck)
    notation = f"{die}+{spelled_out(bonus)}{fixed:+}" if bonus else f"{die}{fixed:+}"
    found: dict[str, Fraction] = {}
    for total, chance in sorted(chances(notation).items()):
        found[rules.result(total).name] = found.get(rules.result(total).name, Fraction()) + chance
    return notation, found


@rule("study-artifact")
def study_artifact(draft: Draft, action: StudyArtifact, dice: Dice) -> None:
    artifact, character = usable(draft, action, action.artifact), living_character(draft, action.who)
    draft.name_act(f"study {artifact.title}")
    if reason := needs_no_roll(draft, artifact, character):
        draft.log(Topic.ARTIFACT, f"{artifact.title} needs no roll", reason)
        understand(draft, artifact)
        return
    _roll_blank_scores(draft, action, dice)
    if reason := why_cannot_study(draft, action):
        if draft.unreported and not action.anyway:  # a refusal would throw away the scores just rolled
            draft.log(Topic.ARTIFACT, f"{character.name} cannot study {artifact.title}", reason)
            return
        action.refuse_unless_overridden(reason)
    sides = die_for(draft, artifact, character.id)
    die, bonus = specialty(draft, artifact, character, sides)
    fixed = _fixed_bonus(draft, artifact, character.id, action.assistants, action.luck)
    for who, points in action.luck.items():
        if points > 0 and who in (character.id, *action.assistants):
            scores.shift_score(draft, scores.ShiftScore(who=who, score=draft.rules.characters.luck, by=-points), dice)
    draft.name_act(f"study {artifact.title}")
    total = (
        dice.roll("technology-die", "Technology die", die, RollKind.CHECKS, detail=f"At {fixed:+}.")
        + roll_or_number(dice, "artifact-bonus", "Bonus die", bonus)
        + fixed
    )
    insight, old = draft.rules.artifacts.result(total), artifact.grasps.get(character.id, Grasp(die=sides))
    grasp = old.replace(die=max(sides, insight.die), best=total if old.best is None else max(total, old.best))
    artifact = draft.edit(artifact, found=True, grasps={**artifact.grasps, character.id: grasp})
    said = _result(draft, dice, artifact, insight, (character.id, *action.assistants))
    if grasp.die > sides:
        said.append(f"{character.name}’s die becomes a d{grasp.die}.")
    weight = Weight.ALERT if insight.leaves_it is Repair.DESTROYED else Weight.PLAIN
    title = f"{artifact.title}: {insight.name.lower()}"
    draft.log_public_title(Topic.ARTIFACT, title, " ".join((f"A total of {total}.", *said)), weight=weight)
    if insight.die and grasp.die >= draft.rules.artifacts.true_at:
        understand(draft, artifact)


def _roll_blank_scores(draft: Draft, action: StudyArtifact, dice: Dice) -> None:
    score, luck = scores.score_for(draft, WITS), draft.rules.characters.luck
    if (
        action.who in action.assistants
        or len(set(action.assistants)) < len(action.assistants)
        or min(action.luck.values(), default=0) < 0
    ):
        raise Refusal("Nobody can help twice, or spend less than no luck.")
    for who in (action.who, *action.assistants):
        scores.score_of(draft, dice, living_character(draft, who).id, score)
    for who in action.assistants if luck in draft.rules.characters.scores else ():
        scores.score_of(draft, dice, who, luck)


def why_cannot_study(campaign: Campaign, action: StudyArtifact) -> str:
    """What forbids the roll, or "" if nothing does. Scores that are still blank forbid nothing."""
    artifact, character = campaign.one(Artifact, action.artifact), campaign.one(Character, action.who)
    rules, score = campaign.rules.artifacts, scores.score_for(campaign, WITS)
    wits, *theirs = (campaign.one(Character, who).scores.get(score) for who in (action.who, *action.assistants))
    helpers = [one for one in theirs if one is not None]
    if wits is not None and max(limit := on_ladder(rules.limits, wits), character.level) < artifact.tech_level:
        return (
            f"{score} {wits} reaches tech level {limit}, and this is {artifact.tech_level}."
            f" {character.name} can try at character level {artifact.tech_level}."
        )
    if len(helpers) > len(rules.assistants):
        return f"There is room for only {counted(len(rules.assistants), 'assistant')}."
    if helpers and min(helpers) < rules.assistants[0]:
        return f"An assistant needs {score} {rules.assistants[0]} or more."
    if helpers and None not in theirs and max(helpers) < (needed := rules.assistants[len(helpers) - 1]):
        return f"{len(helpers)} assistants need one of {score} {needed} or more among them."
    return ""


def _result(draft: Draft, dice: Dice, artifact: Artifact, insight: Insight, hands: tuple[int, ...]) -> list[str]:
    if insight.leaves_it is Repair.DESTROYED:
        return destroy(draft, dice, artifact, hands)
    condition = max(artifact.condition, insight.leaves_it, key=_BEST_TO_WORST.index)
    harm = dice.roll("artifact-harm", "Harm", insight.harm, RollKind.CHECKS) if insight.harm else 0
    said = [hurt(draft, who, harm) for who in hands if harm]
    if condition is not Repair.SOUND:
        empty_too = artifact.empty_too or (artifact.condition is Repair.EMPTY and condition is not Repair.EMPTY)
        draft.edit(artifact, condition=condition, uses=0, sessions=0, empty_too=empty_too)
        if insight.leaves_it is Repair.SOUND:
            said.append(f"It does not activate: {condition}.")
        return said
    uses, sessions = (
        max(0, roll_or_number(dice, "artifact-uses", "Uses", insight.uses)),
        max(0, roll_or_number(dice, "artifact-sessions", "Game sessions", insight.sessions)),
    )
    # Mastery, which has neither, stops the count that an earlier result began.
    artifact = draft.edit(artifact, uses=uses, sessions=sessions, then=insight.then)
    if uses or sessions:
        said.append(f"{capitalised(state_words(artifact))}.")
    return said


def roll_or_number(dice: Dice, roll_id: str, label: str, notation: str) -> int:
    """Rolls the notation if it is dice. A plain number is returned as it is, and "" is 0."""
    if not notation:
        return 0
    return int(notation) if notation.isdigit() else dice.roll(roll_id, label, notation, RollKind.CHECKS)


def destroy(draft: Draft, dice: Dice, artifact: Artifact, hands: tuple[int, ...]) -> list[str]:
    draft.edit(artifact, condition=Repair.DESTROYED, uses=0, sessions=0)
    damage = (
        extremes(artifact.damage)[1]
        if artifact.damage
        else dice.roll("artifact-damage", "Damage", draft.rules.artifacts.usual_damage, RollKind.CHECKS)
    )
    return [*(hurt(draft, who, damage) for who in hands), f"So does anybody else within {artifact.reach}."]


def understand(draft: Draft, artifact: Artifact) -> None:
    """Tells the players the artifact's true name and description, if they do not yet know them."""
    if not artifact.understood:
        draft.edit(artifact, understood=True, found=True)
        title = f"{artifact.vague_name} is understood: {artifact.name}"
        draft.log(Topic.ARTIFACT, title, read_aloud=artifact.true, player_text=f"{title}. {artifact.true}".strip())


def state_words(artifact: Artifact) -> str:
    if artifact.condition is not Repair.SOUND:
        also_empty = artifact.empty_too and artifact.condition is not Repair.DESTROYED
        return f"{artifact.condition}, and empty" if also_empty else artifact.condition.value
    if artifact.sessions:
        verb = "is " if artifact.then in (Repair.DESTROYED, Repair.EMPTY, Repair.INERT) else ""
        then = "" if artifact.then is Repair.SOUND else f", then {verb}{artifact.then}"
        return f"works for {counted(artifact.sessions, 'more game session')}{then}"
    return f"works {counted(artifact.uses, 'more time')}" if artifact.uses else artifact.condition.value


def count_session(draft: Draft) -> None:
    """Counts a finished game session against each artifact that works for only so many."""
    for artifact in draft.all(Artifact):
        if artifact.sessions > 1:
            draft.edit(artifact, sessions=artifact.sessions - 1)
        elif artifact.sessions:
            worn = draft.edit(
                artifact, sessions=0, condition=max(artifact.condition, artifact.then, key=_BEST_TO_WORST.index)
            )
            draft.log_public(Topic.ARTIFACT, f"{artifact.title} has had its day", f"{capitalised(state_words(worn))}.")
