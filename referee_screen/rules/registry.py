"""Every rule, gathered so that any action can be run, or read back from a campaign's history."""

# Importing a subject is what registers its rules.
# ruff: noqa: F401

import json

from referee_screen.common.errors import Problem
from referee_screen.model.campaign import Counters
from referee_screen.model.draft import Draft
from referee_screen.rules import advance
from referee_screen.rules.artifacts import studying, tinkering
from referee_screen.rules.core.action import ACTION_IDS, RULES, Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import combat, hazard, initiative, meetings, signs
from referee_screen.rules.party import (
    careers,
    characters,
    complications,
    encumbrance,
    funnel,
    group_actions,
    scores,
    timers,
    treasure,
)
from referee_screen.rules.referee import house_rules, player_screen, rulings, sessions
from referee_screen.rules.supplies import custom_resources, hunger, light, meals
from referee_screen.rules.tables import bestiary, library
from referee_screen.rules.time import activities, camp
from referee_screen.rules.travel import departure, exploring, pathfinding, rooms, scouts, tasks, town, waiting, way_home
from referee_screen.rules.world import (
    hex_generation,
    level_generation,
    levels,
    map_edits,
    sides,
    structure_edits,
    structures,
    territories,
)


def run_rule(draft: Draft, action: Action, dice: Dice) -> None:
    if action.moves_play_on and sessions.is_between_sessions(draft):
        sessions.begin_session(draft, sessions.BeginSession(), dice)
    if action.starts_a_scene(draft):
        draft.edit(draft.agenda, scene_from=draft.one(Counters).last_entry + 1)
    if action.moves_play_on:
        draft.edit(draft.agenda, stopped=False)
        player_screen.move_on(draft)
    if action.ends_encounter:
        meetings.walk_away(draft, action)
    RULES[type(action)](draft, action, dice)
    if (structure := draft.structure) and structure.held:
        rooms.look_round(draft)  # whoever held a door may have died or gone


class UnreadableAction(Problem):
    """A stored action has an id or arguments that this version does not know."""


def read_action(text: str) -> Action:
    """The action that `Action.to_json` wrote."""
    try:
        fields = json.loads(text)
        name = fields.pop("do")
        return {action_id: kind for kind, action_id in ACTION_IDS.items()}[name].model_validate(fields)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UnreadableAction("A stored action cannot be read.") from None
