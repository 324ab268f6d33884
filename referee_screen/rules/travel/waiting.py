"""Staying where the party is: taking turns, and waiting."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, counted, duration
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.time import activities

MAX_TURNS = 1_000
LONGEST_WAIT = 30 * DAY


def turn_of_the_day(campaign: Campaign) -> int:
    """Turns since the party last broke camp."""
    return max(0, campaign.clock.now - campaign.clock.woke) // campaign.rules.time.turn_minutes


class TakeTurns(Action):
    moves_play_on = True

    turns: int = 1

    def clears_now_panel(self, campaign: Campaign) -> bool:
        # With a journey interrupted, the turn is being spent on whatever interrupted it.
        return campaign.agenda.activity is None and campaign.encounter is None

    @property
    def is_brief(self) -> bool:
        return self.turns == 1


@rule("take-turns")
def take_turns(draft: Draft, action: TakeTurns, dice: Dice) -> None:
    if not 1 <= action.turns <= MAX_TURNS:
        raise Refusal(f"Take from 1 to {MAX_TURNS:,} turns at a time.")
    meetings.refuse_in_mid_fight(draft, action)
    draft.name_act("next turn" if action.turns == 1 else counted(action.turns, "turn"))
    minutes = action.turns * draft.rules.time.turn_minutes
    kind = ActivityKind.TURN if action.turns == 1 else ActivityKind.TURNS
    activities.begin(draft, Activity(kind=kind, name="work in hand", scale=Scale.TURNS, minutes=minutes))


class Wait(Action):
    moves_play_on = ends_encounter = True

    minutes: int

    def keeps_spoils(self, campaign: Campaign) -> bool:
        return True


@rule("wait")
def wait(draft: Draft, action: Wait, dice: Dice) -> None:
    if not 1 <= action.minutes <= LONGEST_WAIT:
        raise Refusal(f"Wait from 1 minute to {LONGEST_WAIT // DAY} days at a time.")
    draft.name_act(f"wait {duration(action.minutes)}")
    scale = activities.scale_for_hours(draft, Scale.WAITING)
    activities.begin(draft, Activity(kind=ActivityKind.WAIT, name="wait", scale=scale, minutes=action.minutes))
