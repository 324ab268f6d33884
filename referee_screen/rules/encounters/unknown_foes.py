"""Foes that have no stat block. The referee is asked for their numbers when a fight begins."""

from referee_screen.common.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.encounters.encounter import Encounter, Foe
from referee_screen.model.journal import Topic
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import encounter_parts
from referee_screen.rules.sheets import creature_words
from referee_screen.rules.tables import bestiary, stat_lines

HIT_DICE = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "12", "½")  # so that a digit's key picks that many


def settle_hit_points(draft: Draft, dice: Dice) -> None:
    """Rolls the hit points of any foe that has none yet, first asking for the hit dice of a kind that has none."""
    encounter = draft.encounter
    for which in sorted({foe.creature for foe in encounter.standing if foe.hp_unknown}) if encounter else ():
        creature = draft.one(Encounter).creatures[which]
        if encounter_parts.lacks_hit_points(draft, creature):
            detail = f"{creature_words.missing_words(draft, creature)} Its stat block can be pasted in the fight."
            picked = HIT_DICE[dice.choose(f"hit-dice/{which}", f"Hit dice of {creature.name}", HIT_DICE, detail=detail)]
            creature = creature.replace(
                hit_dice=picked,
                hit_points="1d4" if picked == "½" else f"{picked}d8",
                blank=[one for one in creature.blank if one is not Stat.HIT_POINTS],
            )
        _replace_creature(draft, dice, which, creature)


def _replace_creature(draft: Draft, dice: Dice, which: int, creature: Creature) -> None:
    """Makes a kind of foe this creature. If its hit points differ they are rolled again, less the damage so far."""
    encounter = draft.one(Encounter)
    was = encounter.creatures[which]
    differ = Stat.HIT_POINTS not in was.blank and was.hit_points != creature.hit_points

    def rolled(foe: Foe) -> Foe:
        new = encounter_parts.with_hit_points(draft, dice, foe, creature)
        return new.replace(hp=max(1, new.hp - (foe.max_hp - foe.hp)))

    stale = {foe.id for foe in encounter.standing if foe.creature == which and (foe.hp_unknown or differ)}
    foes = [rolled(foe) if foe.id in stale else foe for foe in encounter.foes]
    creatures = (*encounter.creatures[:which], creature, *encounter.creatures[which + 1 :])
    draft.edit(encounter, creatures=creatures, foes=foes)


class GiveNumbers(Action):
    """Fills in a kind of foe from its stat block, in the encounter and in the bestiary."""

    which: int = 0  # an index into the encounter's creatures
    stat_line: str


@rule("give-numbers")
def give_numbers(draft: Draft, action: GiveNumbers, dice: Dice) -> None:
    encounter = draft.encounter
    if encounter is None or not 0 <= action.which < len(encounter.creatures):
        raise Refusal("That creature is not in this encounter.")
    met = encounter.creatures[action.which]
    draft.name_act(f"give {met.name} its numbers")
    old = bestiary.creature_named(draft, met.name)
    line = "\n".join(filter(None, ((old or met).stat_line, action.stat_line.strip())))
    read = stat_lines.from_stat_line(old or met, action.stat_line.strip(), draft.rules.game)
    if read.replace(stat_line="") == (old or met).replace(stat_line=""):
        raise Refusal("No new number was found in that. Try such as HD 5, AC 5, damage 1d8, ML 9.")
    creature = draft.put(read.replace(stat_line=line))
    _replace_creature(draft, dice, action.which, creature.replace(treasure=met.treasure, doing=met.doing))
    title = f"{creature.name} {'has its numbers' if old else 'joins the bestiary'}"
    draft.log_bookkeeping(Topic.ENCOUNTER, title, f"{creature_words.line(draft, creature)}.")
