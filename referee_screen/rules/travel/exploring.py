"""Navigation: who leads, the exploration check against getting lost, and mapping a maze."""

from fractions import Fraction
from typing import NamedTuple

from referee_screen.common.formatting import counted
from referee_screen.dice.notation import die_of
from referee_screen.dice.percent import percent
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Hex
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.expedition_totals import add_to_expedition
from referee_screen.rules.core.roller import Dice, key_to_faces
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.supplies import darkness
from referee_screen.rules.world import sites

_CONFUSING = (Terrain.PASSAGES, Terrain.MAZE)


def is_trained(campaign: Campaign, character: Character) -> bool:
    return character.trained or character.ancestry in campaign.rules.exploring.always_trained


def leader(campaign: Campaign) -> Character | None:
    """Who leads the way: the referee's choice, else the first in the march who is trained, else the first."""
    chosen = campaign.party.leader
    return min(campaign.people, key=lambda one: (one.id != chosen, not is_trained(campaign, one)), default=None)


class SetLeader(Action):
    who: int


@rule("set-leader")
def set_leader(draft: Draft, action: SetLeader, dice: Dice) -> None:
    character = living_character(draft, action.who)
    if draft.party.leader != character.id:
        draft.name_act(f"have {character.name} lead")
        draft.edit(draft.party, leader=character.id)
        draft.log_bookkeeping(Topic.PARTY, f"{character.name} leads the way")


def counts_as_explored(campaign: Campaign, hex_: Hex) -> bool:
    """True if the hex is explored or, unless it is a maze, if the leader has scouted it."""
    if hex_.known is Known.EXPLORED or not hex_.scouts:
        return hex_.known is Known.EXPLORED
    return hex_.terrain is not Terrain.MAZE and (who := leader(campaign)) is not None and who.id in hex_.scouts


def check_die(campaign: Campaign, hex_: Hex, who: Character | None, *, explored: bool) -> str:
    """The die for the exploration check in this hex, or "" if no check is needed."""
    rules = campaign.rules.exploring
    could_matter = hex_.terrain in _CONFUSING or (rules.wandering and hex_.terrain is not Terrain.BOREHOLE)
    if not could_matter or (explored and not rules.check_explored):
        return ""
    sides = rules.trained_die if who and is_trained(campaign, who) else rules.untrained_die
    lessons = hex_.times_lost if rules.lost_teaches and hex_.terrain is Terrain.MAZE else 0
    steps = (lessons + 1 if explored else lessons) - darkness.steps_down(campaign)
    for _ in range(min(-steps, len(rules.chain))):
        sides = max((fewer for fewer in rules.chain if fewer < sides), default=sides)
    return die_of(rules.stepped(sides, steps))


def check_words(campaign: Campaign, hex_: Hex) -> str:
    """What the leader will roll on leaving this hex, the chance of being lost, and why the die is not the usual one."""
    rules, who = campaign.rules.exploring, leader(campaign)
    die = check_die(campaign, hex_, who, explored=counts_as_explored(campaign, hex_))
    if not (die and who):
        return ""
    if hex_.terrain not in _CONFUSING:
        return f"{who.name} leads, rolling a {die} for wandering monsters."
    if hex_.is_unmapped_maze:
        chances = scores.score_chances(campaign, who, rules.check).items()
        lost = sum(
            (
                chance * scores.chance_of_at_most(die, rules.maze_loses_under - 1 - scores.modifier(campaign, score))
                for score, chance in chances
            ),
            Fraction(),
        )
        when = f"under {rules.maze_loses_under}"
    else:
        lost, when = scores.chance_of_at_most(die, rules.passages_lose_on), f"on {rules.passages_lose_on} or less"
    is_wiser = rules.lost_teaches and hex_.terrain is Terrain.MAZE and hex_.times_lost
    reasons = (
        "" if is_trained(campaign, who) else "untrained",
        f"larger for {counted(hex_.times_lost, 'time')} lost here" if is_wiser else "",
        "smaller in the dark" if darkness.steps_down(campaign) else "",
    )
    why = f" ({', '.join(filter(None, reasons))})" if any(reasons) else ""
    return f"{who.name} leads on a {die}{why}, and is lost {when}: {percent(lost)}."


class ExplorationCheck(NamedTuple):
    lost: bool = False
    meets: bool = False  # wandering monsters
    words: str = ""


def make_check(draft: Draft, dice: Dice, hex_: Hex, who: Character | None, *, explored: bool) -> ExplorationCheck:
    rules, die = draft.rules.exploring, check_die(draft, hex_, who, explored=explored)
    if not die:
        return ExplorationCheck()
    label, name = "Exploration check", who.name if who else "The leader"
    if hex_.is_unmapped_maze:
        bonus, needs = scores.bonus_of(draft, dice, who.id, rules.check) if who else 0, rules.maze_loses_under
        natural = dice.roll(
            "exploration-check", label, die, RollKind.CHECKS, detail=f"{name}, at {bonus:+}. Under {needs} is lost."
        )
        total, score = natural + bonus, scores.score_for(draft, rules.check)
        working = f"{natural} {'−' if bonus < 0 else '+'} {abs(bonus)} for {score} = " if bonus else ""
        lost = total < needs
        words = f"{name}’s check is {working}{total}, needing {needs}."
    else:
        natural = dice.roll("exploration-check", label, die, RollKind.CHECKS, detail=f"{name} leads the way.")
        lost = hex_.terrain in _CONFUSING and natural <= rules.passages_lose_on
        words = f"{name}’s check is a natural {natural}."
    return ExplorationCheck(lost, rules.wandering and natural <= rules.wandering_on, words)


def roll_new_route(dice: Dice, hex_: Hex) -> Direction:
    key = key_to_faces(tuple(direction.name for direction in hex_.unmapped))
    return dice.pick("new-route", "New route", hex_.unmapped, RollKind.MAP, detail=key)


def explore(draft: Draft, hex_: Hex) -> Hex:
    if hex_.known is not Known.EXPLORED:
        add_to_expedition(draft, hexes=1)
    return draft.edit(hex_, known=Known.EXPLORED)


def map_exit(draft: Draft, hex_: Hex, side: Direction) -> str:
    """Maps one exit of a maze, and returns words that say how much of the maze is mapped."""
    hex_ = draft.edit(hex_, mapped=sorted({*hex_.mapped, side}))
    if hex_.unmapped:
        return f"The way {side.words} through {hex_.place.label} is mapped."
    blocked = "".join(f" A way {one.side.words} is blocked: {one.name.lower()}." for one in hex_.blockages)
    hex_ = explore(draft, hex_)
    seen = sites.sites_seen(draft, hex_)
    return f"The maze of {hex_.place.label} is now fully mapped.{blocked} {seen}".strip()
