"""Runs one action's rule, between the hooks that go round every rule, and reads a stored action back."""

import json

from referee_screen.common.errors import Problem
from referee_screen.model.draft import Draft
from referee_screen.rules.artifacts import carried
from referee_screen.rules.core import happenings, interrupts
from referee_screen.rules.core.action import ACTION_IDS, RULES, Action, Rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import consequences, talk
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import conditions, positions
from referee_screen.rules.indoors import doorways
from referee_screen.rules.items import bookkeeping
from referee_screen.rules.party import (
    arms,
    experience,
    lost_arms,
    wounds,
)
from referee_screen.rules.referee import sessions
from referee_screen.rules.showing import moments, player_screen
from referee_screen.rules.text import renamed_links
from referee_screen.rules.town import advancement
from referee_screen.rules.travel import departure, pursuit
from referee_screen.rules.world.courses import laying

BEFORE_EVERY_RULE: tuple[Rule[Action], ...] = (
    sessions.begin_session_if_needed,
    interrupts.clear_now_panel,
    happenings.decline_by_playing_on,
    talk.end_by_playing_on,
    player_screen.clear_stale_handouts,
    meetings.end_encounter_if_leaving,
)
AFTER_EVERY_RULE: tuple[Rule[Action], ...] = (
    wounds.take_wounds,
    doorways.release_unheld_doors,
    pursuit.find_refuge,
    departure.adjust_journeys_for_light,
    bookkeeping.update_items,
    consequences.apply_consequences,
    carried.keep_items_in_step,
    lost_arms.take_off_what_has_gone,
    arms.follow_change_of_armour,
    conditions.count_down,
    positions.place_newcomers,
    laying.update_courses,
    renamed_links.rewrite_links,
    experience.earn_for_finds,
    advancement.announce_levels,
    moments.notice_moments,
)


def run_rule(draft: Draft, action: Action, dice: Dice) -> None:
    # An act is named even if its rule stops at a question before naming it, since undo goes by the name.
    draft.name_act(ACTION_IDS[type(action)].replace("-", " "))
    for function in (*BEFORE_EVERY_RULE, RULES[type(action)], *AFTER_EVERY_RULE):
        function(draft, action, dice)


class UnreadableAction(Problem):
    """A stored action has an id or arguments that this version does not know."""


def read_action(text: str) -> Action:
    """The action that `Action.to_json` wrote."""
    try:
        fields = json.loads(text)
        name = fields.pop("do")
        if name not in ACTION_IDS.values():
            from referee_screen.rules import registry  # noqa: F401
        return {action_id: kind for kind, action_id in ACTION_IDS.items()}[name].model_validate(fields)
    except (ValueError, KeyError, TypeError, AttributeError, Problem):
        raise UnreadableAction("A stored action cannot be read.") from None
