"""Choosing a faction's next goal: an answer to a wrong, what follows from its last goal, or else any at all."""

from referee_screen.hexes.grid import Direction
from referee_screen.model.draft import Draft
from referee_screen.model.reference import Reference, ReferenceKind, to_faction, to_hex, to_person, to_structure
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim
from referee_screen.model.table import Row
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction, Hex, Prepared
from referee_screen.model.world.factions import Goal
from referee_screen.rules.core import links
from referee_screen.rules.core.references import party_place, rolled_hex
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import aims
from referee_screen.rules.items import caches, treasure
from referee_screen.rules.items.gear_lists import remove_item
from referee_screen.rules.people import blanks, residents
from referee_screen.rules.tables import decks
from referee_screen.rules.tables.table_rolls import filled_in, table_named

_ANSWERS = {Aim.TAKE: Aim.TAKE, Aim.DRIVE_OUT: Aim.TAKE, Aim.BLOCK: Aim.OPEN, Aim.RUIN: Aim.RUIN}
_WRONGS = {Aim.BLOCK: "blocked the way at", Aim.RUIN: "struck at"}
_GOALS_REMEMBERED = 6
# Taking a hex is three times as likely as any other aim.
_BY_CHANCE = (*Aim, Aim.TAKE, Aim.TAKE)


def set_next_goal(
    draft: Draft, dice: Dice, faction: Faction, follows: Aim | None = None, *, after: Aim | None = None
) -> Goal | None:
    """Gives a faction a new goal, if anything can be tried. A rolled aim is never the one that it comes `after`."""
    seat = rolled_hex(draft, faction.seat)
    dice, grievance = residents.dice_for(dice, "goal", draft.new_id()), faction.grievance
    faction = draft.edit(faction, goal=None, grievance=None)
    if seat is None:
        return None
    if (plan := faction.planned_goal) and (goal := _try(draft, dice, faction, seat, plan.aim)):
        texts = [plan.title, plan.why, plan.ending, plan.trace, plan.doing, *plan.step_news]
        words = dict(plan) | {"asset": plan.asset if plan.asset and plan.aim is Aim.BUILD else goal.asset}
        goal = goal.replace(**words, mentions=links.mentions_typed(draft, texts), own=True)
        return draft.edit(faction, goal=goal, planned_goal=None).goal
    if grievance and (wrongdoer := draft.get(Faction, grievance.by)) and (aim := _ANSWERS.get(grievance.aim)):
        faction = draft.edit(faction, rival=wrongdoer.id)
        if goal := _try(draft, dice, faction, seat, aim, None if aim is Aim.RUIN else grievance.target):
            by, where = (
                blanks.named(draft, to_faction(wrongdoer.id)),
                blanks.named(draft, to_hex(*grievance.target.hex_key)),
            )
            why = f"It is their answer to {by}, who {_WRONGS.get(grievance.aim, 'took')} {where}."
            mentions = tuple(dict.fromkeys((*goal.mentions, *draft.mentions_in(why))))
            return draft.edit(faction, goal=goal.replace(why=why, is_an_answer=True, mentions=mentions)).goal
    left = [aim for aim in _BY_CHANCE if aim is not after]
    while follows or left:
        aim, follows = follows or dice.pick("goal-aim", "Aim", left, RollKind.DETAILS), None
        if goal := _try(draft, dice, faction, seat, aim):
            return goal
        left = [one for one in left if one is not aim]
    return None


def _try(
    draft: Draft, dice: Dice, faction: Faction, seat: Hex, aim: Aim, target: Reference | None = None
) -> Goal | None:
    """Sets a goal with this aim, if the faction can try it and there is a target and a row for it."""
    if not aims.could_try(draft, faction, aim):
        return None
    if (target := target or aims.find_target(draft, dice, faction, seat, aim)) is None:
        return None
    trial = Draft(draft)
    goal = deal_goal(trial, dice, faction, aim, target)
    if goal is None or not aims.is_possible(trial, faction, goal):
        return None
    draft.apply(trial.changes())
    return draft.edit(faction, goal=goal).goal


def _suits(draft: Draft, row: Row, faction: Faction) -> bool:
    if row.goal is None or row.goal.faction.casefold() not in faction.name.casefold():
        return False
    has_rival = draft.get(Faction, faction.rival) is not None
    return row.goal.asset not in faction.assets and (
        has_rival or "{rival}" not in row.stored_json(exclude_defaults=True)
    )


def deal_goal(draft: Draft, dice: Dice, faction: Faction, aim: Aim, target: Reference) -> Goal | None:
    """A goal with this aim and target, worded from the table. Its thing or its creature is put there."""
    table = table_named(draft, draft.rules.factions.goals)
    rows = [row for row in table.rows if row.goal and row.goal.aim is aim]
    pile = f"{table.id}/{aim.name.lower()}"
    lately = {name for one in draft.all(Faction) if one.level == faction.level for name in one.past_goals}
    row = decks.deal_suitable(draft, pile, rows, lambda row: row.name not in lately and _suits(draft, row, faction))
    row = row or decks.deal_suitable(draft, pile, rows, lambda row: _suits(draft, row, faction))
    if row is None or (plot := row.goal) is None:
        return None
    draft.edit(faction, past_goals=(*faction.past_goals, row.name)[-_GOALS_REMEMBERED:])
    row, rival = filled_in(draft, dice, row, RollKind.DETAILS), draft.get(Faction, faction.rival)
    asset = rival.assets[-1] if aim is Aim.RUIN and rival and rival.assets else plot.asset
    words = blanks_of(draft, faction, target) | {"asset": asset}
    if plot.thing:
        words["thing"] = blanks.mid_sentence(plot.thing.name)
    if plot.foe:
        words["foe"] = blanks.foes_name(draft, plot.foe, plot.number)
        count = max(1, min(999, treasure.roll_amount(dice, "goal-foes", "How many", plot.number)))
        hex_ = draft.one(Hex, target.hex_key)
        draft.edit(hex_, prepared=hex_.prepared or Prepared(name=plot.foe, count=count, by_rules=True))
    plot, title, why = blanks.fill_throughout(plot, words), blanks.fill(row.name, words), blanks.fill(row.text, words)
    things = treasure.make_items(draft, dice, plot.thing, target) if plot.thing else []
    return Goal(
        **{name: getattr(plot, name) for name in ("aim", "ending", "trace", "doing", "then", "foe", "blockage")},
        title=title[:400] or aim.value.capitalize(),
        why=why,
        target=target,
        steps=len(plot.steps) + 1,
        step_news=plot.steps,
        thing=things[0].id if things else None,
        asset=asset,
        against=rival.id if rival and aim is Aim.RUIN else None,
        mentions=draft.mentions_in(title, why, plot.ending, plot.trace, *plot.steps),
    )


def blanks_of(draft: Draft, faction: Faction, target: Reference) -> dict[str, str]:
    level, place = target.hex_key
    is_a_side = target.kind is ReferenceKind.SIDE
    things = {
        "faction": to_faction(faction.id),
        "leader": draft.get(Person, faction.leader) and to_person(faction.leader or 0),
        "rival": draft.get(Faction, faction.rival) and to_faction(faction.rival or 0),
        "seat": faction.seat,
        "place": to_structure(*target.structure_key) if target.is_indoors else to_hex(level, place),
        "beyond": to_hex(level, place.beyond(Direction(target.number))) if is_a_side else None,
    }
    return {"leader": "their leader"} | {
        name: blanks.named(draft, one) for name, one in things.items() if isinstance(one, Reference)
    }


def clear_away(draft: Draft, faction: Faction, goal: Goal, *, as_if_never: bool = False) -> None:
    """Removes the gang that was at work on a goal and, with `as_if_never`, the goal's creature or item too."""
    hex_ = draft.get(Hex, goal.target.hex_key)
    waiting = hex_.prepared if hex_ and not hex_.locked else None
    if (
        hex_
        and waiting
        and waiting.by_rules
        and (waiting.faction == faction.id or (as_if_never and waiting.name == goal.foe))
    ):
        draft.edit(hex_, prepared=None)
    item = draft.get(Item, goal.thing)
    is_known = caches.cache_at(draft, goal.target) or party_place(draft) == goal.target
    if as_if_never and item and item.place == goal.target and not is_known:
        remove_item(draft, item)
