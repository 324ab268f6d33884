"""Moving a faction's goal on or back. Each step is news and leaves a gang to meet, and the last changes the city."""

from referee_screen.common.formatting import capitalised, uncapitalised
from referee_screen.model.draft import Draft
from referee_screen.model.reference import ReferenceKind, to_faction
from referee_screen.model.rolls import RollKind
from referee_screen.model.story.news import News
from referee_screen.model.story.plots import Aim
from referee_screen.model.world import Faction, Hex, Prepared
from referee_screen.model.world.factions import Goal, Grievance
from referee_screen.rules.core.links import link, retold
from referee_screen.rules.core.references import hex_of, is_near
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import aims, goals
from referee_screen.rules.people import blanks, residents
from referee_screen.rules.tables import bestiary

# The news of the steps of a goal that has none of its own.
_AT_WORK = (
    "{faction} were seen taking a close interest in {place}.",
    "{faction} brought people and stores to {place}, and would not say what for.",
    "{faction} began work at {place} in earnest, and turned away those who came to look.",
    "{faction} worked through the night at {place}, and {leader} came to see the end of it.",
)
_SET_BACK = "{faction} met with a setback, and their work at {place} was held up."
_CAUGHT_UP = "{faction} made up lost ground at {place}."


def report(draft: Draft, faction: Faction, text: str, goal: Goal | None = None, *, is_ending: bool = False) -> str:
    """Adds to a faction's timeline, and returns the words with today's names."""
    public = retold(draft, text, goal.mentions if goal else (), spoken=True)
    target = goal.target if goal else None
    place = target if target and target.kind is ReferenceKind.SIDE else hex_of(target)
    trace = retold(draft, goal.trace, goal.mentions, spoken=True) if goal and is_ending else ""
    news = News(
        id=draft.new_id(),
        minute=draft.clock.now,
        faction=faction.id,
        text=public,
        place=place,
        trace=trace,
        is_ending=is_ending,
        mentions=draft.mentions_in(public, trace),
    )
    return retold(draft, draft.put(news).text, news.mentions)


def _next_goal(draft: Draft, dice: Dice, faction: Faction, last: Goal | None, follows: Aim | None = None) -> str:
    goal = goals.set_next_goal(draft, dice, draft.one(Faction, faction.id), follows, after=last.aim if last else None)
    if goal is None:
        return ""
    title = retold(draft, goal.title, goal.mentions)
    return f"{'In answer' if goal.is_an_answer else 'Next'}: {uncapitalised(title)}."


def reconsider(draft: Draft, dice: Dice, faction: Faction) -> str:
    """Finds a goal for a faction that has none, or can no longer finish its own. Returns words for the referee."""
    goal = faction.goal
    if goal and aims.is_possible(draft, faction, goal):
        return ""
    if goal is None:
        planned = _next_goal(draft, dice, faction, None)
        return f"{capitalised(link(draft, to_faction(faction.id)))} have a plan. {planned}" if planned else ""
    goals.clear_away(draft, faction, goal)
    words = goals.blanks_of(draft, faction, goal.target)
    text = (
        "{faction} came to {place}, and found that somebody had been there first."
        if goal.aim is Aim.SEIZE
        else "{faction} gave up their business at {place}."
    )
    return f"{report(draft, faction, blanks.fill(text, words))} {_next_goal(draft, dice, faction, goal)}".strip()


def take_steps(draft: Draft, dice: Dice, faction: Faction, steps: int) -> str:
    """Moves a faction's goal on by so many steps, or back. Returns a line for the referee."""
    goal = faction.goal
    if goal is None or not aims.is_possible(draft, faction, goal):
        return ""
    done = max(0, min(goal.steps, goal.done + steps))
    words, said = goals.blanks_of(draft, faction, goal.target), []
    for step in range(goal.steps_told + 1, min(done, goal.steps - 1) + 1):
        text = goal.step_news[step - 1] if step <= len(goal.step_news) else _AT_WORK[step - 1]
        said.append(report(draft, faction, blanks.fill(text, words), goal))
    if done == goal.steps:
        return " ".join((*said, finish(draft, dice, faction, goal)))
    if not said:
        said.append(report(draft, faction, blanks.fill(_SET_BACK if steps < 0 else _CAUGHT_UP, words), goal))
    draft.edit(faction, goal=goal.replace(done=done, steps_told=max(done, goal.steps_told)))
    if steps > 0 and not ((hex_ := draft.one(Hex, goal.target.hex_key)).prepared or is_near(draft, goal.target)):
        post_gang(draft, dice, faction, hex_, goal.doing)
    return " ".join(said)


def post_gang(draft: Draft, dice: Dice, faction: Faction, hex_: Hex, doing: str) -> None:
    name = residents.usual_member(draft, faction)
    creature = bestiary.creature_named(draft, name)
    number = dice.unattended().roll("gang", "How many", creature.number if creature else "1d4+1", RollKind.DETAILS)
    about = f"A gang of {link(draft, to_faction(faction.id))}."
    gang = Prepared(
        name=name, count=max(2, min(999, number)), text=about, doing=doing, by_rules=True, faction=faction.id
    )
    draft.edit(hex_, prepared=gang)


def finish(draft: Draft, dice: Dice, faction: Faction, goal: Goal) -> str:
    """Changes the city as the goal says, and sets the next. Returns a line for the referee."""
    goals.clear_away(draft, faction, goal)
    wronged = draft.get(Faction, aims.change_the_city(draft, dice.unattended(), faction, goal))
    if wronged and wronged.seat and not goal.is_an_answer:
        draft.edit(wronged, grievance=Grievance(by=faction.id, aim=goal.aim, target=goal.target))
    ending = goal.ending or blanks.fill(
        "{faction} finished their work at {place}.", goals.blanks_of(draft, faction, goal.target)
    )
    said = report(draft, faction, ending, goal, is_ending=True)
    loser = (
        f"It was held by {link(draft, to_faction(wronged.id))}."
        if wronged and goal.aim in (Aim.TAKE, Aim.DRIVE_OUT)
        else ""
    )
    return " ".join(filter(None, (said, loser, _next_goal(draft, dice, faction, goal, goal.then))))
