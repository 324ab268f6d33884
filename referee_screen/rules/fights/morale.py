"""Wounds and deaths among the foes, and the morale checks that they bring."""

from collections.abc import Sequence

from referee_screen.common.formatting import listed
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Fate, Foe
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings, survivors
from referee_screen.rules.party import scores
from referee_screen.rules.sheets.creatures import is_fearless, morale_target
from referee_screen.rules.sheets.targets import Target

_FIGHTS = RollKind.FIGHTS


def change_foes(draft: Draft, dice: Dice, changed: Sequence[Foe]) -> None:
    """Replaces foes all at once, and checks morale if that makes the first death or leaves half of them dead."""
    encounter = meetings.current_encounter(draft)
    before = {foe.id: foe for foe in encounter.foes}
    after = {foe.id: _with_fate(draft, dice, before[foe.id], foe) for foe in changed}
    encounter = draft.edit(encounter, foes=(before | after).values())

    def newly(fate: Fate) -> list[Foe]:
        return [foe for foe in after.values() if foe.fate is fate and before[foe.id].fate is not fate]

    for foe in after.values():
        if before[foe.id].fate is Fate.FLED and foe.fate is not Fate.FLED:
            survivors.come_back(draft, before[foe.id])
    survivors.take_flight(draft, encounter, newly(Fate.FLED))
    if not (slain := newly(Fate.DEAD)):
        return
    news = f"{listed(encounter.names_of(slain))} {'is' if len(slain) == 1 else 'are'} slain"
    draft.log_bookkeeping(Topic.FIGHT, news)
    dice.so_far = f"{news}."
    dead = sum(foe.fate is Fate.DEAD for foe in encounter.foes)
    checks_due = 2 if dead * 2 >= len(encounter.foes) else 1
    able = survivors.able_to_run(draft, encounter.standing)
    if checks_due > encounter.morale_checks and not all(is_fearless(draft, encounter.creature_of(one)) for one in able):
        draft.edit(encounter, morale_checks=checks_due)
        roll_morale(draft, dice, ", with half down" if checks_due == 2 else ", at the first death")


def _with_fate(draft: Draft, dice: Dice, before: Foe, after: Foe) -> Foe:
    if draft.rules.game.wounds_score and after.hp <= 0 and after.fate is Fate.FIGHTING:
        return _wounded(draft, dice, after) if after.hp < 0 else after
    if after.hp <= 0 < before.hp:
        return after.replace(fate=Fate.DEAD)
    if before.hp <= 0 < after.hp and after.fate is Fate.DEAD:
        return after.replace(fate=Fate.FIGHTING)
    return after


def _wounded(draft: Draft, dice: Dice, foe: Foe) -> Foe:
    """Takes the damage past 0 off a foe's Strength. It dies if none is left, or if it fails a save against the rest."""
    score, encounter = draft.rules.game.wounds_score, meetings.current_encounter(draft)
    foe, creature = foe.replace(hp=0, wounds=foe.wounds - foe.hp), encounter.creature_of(foe)
    left = max(0, creature.strength - foe.wounds)
    target = Target(draft.rules.characters.save_die, left, under=True)
    total = scores.roll_for(dice, f"wound/{foe.id}", f"{foe.name}’s {score} save", target, _FIGHTS) if left else None
    lives = total is not None and target.is_met_by(total)
    said = f"{foe.name} has {left} {score} left"
    said += "." if total is None else f", and {'saves' if lives else 'fails the save'} on {total}."
    draft.edit(encounter, last_blow=f"{encounter.last_blow} {said}".strip())
    draft.log(Topic.FIGHT, said.removesuffix("."))
    return foe if lives else foe.replace(fate=Fate.DEAD)


def roll_morale(draft: Draft, dice: Dice, why: str = "") -> None:
    """Rolls for each kind of creature of which any is able to run."""
    encounter, said = meetings.current_encounter(draft), []
    for which, creature in enumerate(encounter.creatures):
        theirs = survivors.able_to_run(draft, [foe for foe in encounter.standing if foe.creature == which])
        if not theirs:
            continue
        name, ending = creature.called(len(theirs)), "s" if len(theirs) == 1 else ""
        target = morale_target(draft, creature)
        if target is None:
            said.append(f"The morale of {name} is not known: it is for you to say.")
            continue
        limit = f"{'Over' if target.under else 'Under'} {target.needs}"
        detail = f"{limit}, {'it flees' if ending else 'they flee'}."
        total = dice.roll("morale", f"Morale of {name}", target.die, _FIGHTS, detail=detail)
        flees = not (target.is_met_by(total) or is_fearless(draft, creature))
        if flees:
            survivors.take_flight(draft, encounter, theirs)
            encounter = draft.edit(
                encounter, foes=[foe.replace(fate=Fate.FLED) if foe in theirs else foe for foe in encounter.foes]
            )
        said.append(f"{name} {'flee' if flees else 'hold'}{ending}, on {total} against {target.needs}.")
        if flees and (stuck := [foe for foe in encounter.standing if foe.creature == which]):
            said.append(f"{listed(encounter.names_of(stuck))} cannot run.")
    draft.edit(encounter, last_blow=f"{encounter.last_blow} Morale: {' '.join(said)}".strip())
    draft.log(Topic.FIGHT, f"Morale{why}", " ".join(said))
