"""Staying where the party is: taking turns, and waiting."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, counted, duration
from referee_screen.model.activity import Doing, Scale, Span
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.time import activities

MOST_TURNS = 1_000


LONGEST_WAIT = 30 * DAY


def turn_of_the_day(campaign: Campaign) -> int:
    """Turns since the party last broke camp."""
    return max(0, campaign.clock.now - campaign.clock.woke) // campaign.rules.time.turn_minutes


class TakeTurns(Action):
    moves_play_on = True

    turns: int = 1

    def starts_a_scene(self, campaign: Campaign) -> bool:
        # With a journey interrupted, the turn is being spent on whatever interrupted it.
        return campaign.agenda.span is None and campaign.encounter is None


@rule
def take_turns(draft: Draft, action: TakeTurns, dice: Dice) -> None:
    if not 1 <= action.turns <= MOST_TURNS:
        raise Refusal(f"Take from 1 to {MOST_TURNS:,} turns at a time.")
    meetings.not_in_mid_fight(draft, action)
    draft.call("next turn" if action.turns == 1 else counted(action.turns, "turn"))
    minutes = action.turns * draft.rules.time.turn_minutes
    doing = Doing.TURN if action.turns == 1 else Doing.TURNS
    activities.begin(draft, Span(doing=doing, name="work in hand", scale=Scale.TURNS, minutes=minutes))


class Wait(Action):
    moves_play_on = walks_away = True

    minutes: int

    def stays_put(self, campaign: Campaign) -> bool:
        return True


@rule
def wait(draft: Draft, action: Wait, dice: Dice) -> None:
    if not 1 <= action.minutes <= LONGEST_WAIT:
        raise Refusal(f"Wait from 1 minute to {LONGEST_WAIT // DAY} days at a time.")
    draft.call(f"wait {duration(action.minutes)}")
    scale = activities.hour_scale(draft, Scale.WAITING)
    activities.begin(draft, Span(doing=Doing.WAIT, name="wait", scale=scale, minutes=action.minutes))
