"""The party's part in the factions' affairs: doing or spoiling a goal, and taking a side."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Side
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.journal import Topic
from referee_screen.model.reference import to_faction, to_hex
from referee_screen.model.story.plots import Aim
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex
from referee_screen.model.world.factions import Goal
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.links import link
from referee_screen.rules.core.references import is_near
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import aims, deeds, goals, progress, stakes
from referee_screen.rules.people import blanks


def reckon_goals(draft: Draft, dice: Dice, encounter: Encounter, where: Hex) -> None:
    """Finishes the goal whose quarry an encounter has ended by ridding the hex of, and sets back a beaten gang's."""
    waited = encounter.waited
    is_still_there = draft.one(Hex, where.key).prepared or draft.encounter
    if waited is None or is_still_there or not (encounter.round or waited.by_rules) or not draft.living:
        return
    for faction, goal in stakes.goals_at(draft, where.key):
        if not aims.is_possible(draft, faction, goal):
            continue
        if stakes.is_the_quarry(encounter, goal):
            foes = blanks.mid_sentence(encounter.title)
            ending = f"A party from the surface rid {{place}} of the {foes}, and {{faction}} moved in."
            _do_for_them(draft, dice, faction, goal, ending)
        elif stakes.is_the_gang(encounter, faction):
            title = f"The party has set back {link(draft, to_faction(faction.id))}"
            draft.log(Topic.FACTION, title, progress.take_steps(draft, dice, faction, -1))


def _do_for_them(draft: Draft, dice: Dice, faction: Faction, goal: Goal, ending: str) -> None:
    """The goal's own news would say that the faction did the work, so `ending` takes its place."""
    thanks = deeds.shift_attitude(draft, faction, 1)
    ending = blanks.fill(ending, goals.blanks_of(draft, faction, goal.target))
    goal = goal.replace(ending=ending, trace="", mentions=draft.mentions_in(ending))
    said = progress.finish(draft, dice, draft.one(Faction, faction.id), goal)
    draft.log(Topic.FACTION, f"This is what {link(draft, to_faction(faction.id))} wanted", f"{thanks} {said}")


def notice_changes(draft: Draft, dice: Dice) -> None:
    """Notices that the party has cleared a way that a faction wanted open, or taken a thing that one was after."""
    if not (draft.rules.factions.in_use and draft.has_changed(Hex, Item)):
        return
    for faction in draft.all(Faction):
        if (goal := faction.goal) and goal.aim is Aim.OPEN and _has_been_cleared_here(draft, goal):
            _do_for_them(draft, dice, faction, goal, "A party from the surface cleared a way for {faction} at {place}.")
        elif goal and goal.aim is Aim.SEIZE and (item := draft.get(Item, goal.thing)) and item.bearer is not None:
            # Until their first step, they have nobody there to see who took it.
            grudge = deeds.shift_attitude(draft, faction, -1) if goal.done else ""
            news = progress.reconsider(draft, dice, draft.one(Faction, faction.id))
            title = f"{capitalised(link(draft, to_faction(faction.id)))} were after “{item.name}”"
            draft.log(Topic.FACTION, title, f"{grudge} {news}".strip())


def _has_been_cleared_here(draft: Draft, goal: Goal) -> bool:
    (level, place), side = goal.target.hex_key, Direction(goal.target.number)
    was, now = draft.base.hex(level, place), draft.hex(level, place)
    is_cleared = was and now and was.sides[side] in (Side.BLOCKED, Side.WALL) and now.sides[side] is Side.OPEN
    return bool(is_cleared) and any(is_near(draft, to_hex(level, end)) for end in (place, place.beyond(side)))


class SideWith(Action):
    """The party openly takes a faction's side, which its rival holds against it."""

    faction: int


@rule("side-with")
def side_with(draft: Draft, action: SideWith, dice: Dice) -> None:
    faction = draft.one(Faction, action.faction)
    draft.name_act(f"side with {faction.name}")
    if not draft.rules.factions.in_use:
        raise Refusal("Under these rules factions do not act.")
    rival = draft.get(Faction, faction.rival)
    said = [deeds.shift_attitude(draft, one, by) for one, by in ((faction, 1), (rival, -1)) if one]
    names = " against ".join(blanks.named(draft, to_faction(one.id)) for one in (faction, rival) if one)
    progress.report(draft, faction, f"A party from the surface sided with {names}.")
    draft.log(Topic.FACTION, f"The party sides with {names}", " ".join(said), player_text=f"You sided with {names}.")
