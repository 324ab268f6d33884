"""Rerolling or overruling a part of the encounter, and showing it to the players."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import MAX_FOES, Aspect
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import encounter_parts
from referee_screen.rules.encounters.meetings import current_encounter, meet_rolled, set_shown

_KIND = RollKind.ENCOUNTERS


class ChangeEncounterPart(Action):
    """Rolls one part of the encounter again or, given a total or words, overrules it."""

    aspect: Aspect
    total: int | None = None
    words: str = ""


@rule("change-encounter-part")
def change_encounter_part(draft: Draft, action: ChangeEncounterPart, dice: Dice) -> None:
    encounter, aspect = current_encounter(draft), action.aspect
    draft.name_act(f"change the encounter: {aspect}")
    if aspect is Aspect.WHAT:
        table = draft.get(Table, encounter.table)
        if table is None or encounter.round:
            raise Refusal(
                "It has come to blows." if table else "This encounter was not rolled. Start another in its place."
            )
        draft.remove(encounter)
        meet_rolled(
            draft,
            dice,
            "",
            table,
            dice.roll(f"encounter/{table.id}", table.name, table.dice, _KIND, typed=action.total),
        )
        return
    if aspect is Aspect.NUMBER and action.total is not None and not 1 <= action.total <= MAX_FOES:
        raise Refusal(f"An encounter has from 1 to {MAX_FOES} creatures.")
    if action.words and aspect is not Aspect.NUMBER:
        encounter = encounter_parts.with_ruling(encounter, aspect, action.words, "your ruling")
    else:
        encounter = encounter_parts.with_part(draft, dice, encounter, aspect, action.total)
    draft.log_bookkeeping(Topic.ENCOUNTER, f"{capitalised(aspect)}: {draft.put(encounter).parts[aspect].words}")


class SetCircumstance(Action):
    """Sets the referee's modifier to the reaction roll."""

    shift: int


@rule("set-circumstance")
def set_circumstance(draft: Draft, action: SetCircumstance, dice: Dice) -> None:
    draft.name_act("shift the reaction")
    encounter = replace_or_refuse(current_encounter(draft), circumstance=action.shift)
    draft.put(encounter_parts.with_reaction_updated(draft, encounter))


class ShowCreature(Action):
    """Shows the players what they have met, or hides it again."""

    shown: bool = True


@rule("show-creature")
def show_creature(draft: Draft, action: ShowCreature, dice: Dice) -> None:
    encounter = current_encounter(draft)
    draft.name_act(f"{'show' if action.shown else 'hide'} {encounter.title}")
    set_shown(draft, encounter, shown=action.shown)
