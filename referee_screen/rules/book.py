"""Every rule, gathered so that any action can be run, or read back from a campaign's history."""

import json

from referee_screen.common.errors import Problem
from referee_screen.model.campaign import Counters
from referee_screen.model.draft import Draft

# Importing a subject is what registers its rules.
from referee_screen.rules import (  # noqa: F401
    artifacts,
    bestiary,
    camp,
    careers,
    characters,
    city,
    complications,
    drafting,
    encounters,
    exploring,
    fights,
    funnel,
    hazard,
    homeward,
    house_rules,
    hunger,
    initiative,
    keying,
    lands,
    levels,
    library,
    light,
    load,
    meals,
    rolling_ahead,
    rooms,
    routes,
    rulings,
    scores,
    scouts,
    sessions,
    several,
    showing,
    sides,
    signs,
    spans,
    stocks,
    structures,
    tasks,
    time,
    timers,
    tinkering,
    town,
    travel,
    treasure,
)
from referee_screen.rules.action import RULES, Action
from referee_screen.rules.dice import Dice


def run_rule(draft: Draft, action: Action, dice: Dice) -> None:
    if action.moves_play_on and sessions.is_between_sessions(draft):
        sessions.begin_session(draft, sessions.BeginSession(), dice)
    if action.starts_a_scene(draft):
        draft.edit(draft.agenda, scene_from=draft.one(Counters).last_entry + 1)
    if action.moves_play_on:
        draft.edit(draft.agenda, stopped=False)
        showing.move_on(draft)
    if action.walks_away:
        encounters.walk_away(draft, action)
    RULES[type(action)](draft, action, dice)
    if (structure := draft.structure) and structure.held:
        rooms.look_round(draft)  # whoever held a door may have died or gone


def read_action(text: str) -> Action:
    try:
        fields = json.loads(text)
        name = fields.pop("do")
        return {kind.__name__: kind for kind in RULES}[name].model_validate(fields)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Problem("A stored action cannot be read.") from None
