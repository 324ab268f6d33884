"""Camp, and the day of rest that is three camps."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Doing, Scale, Span
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.rules import hunger, spans
from referee_screen.rules.action import Action, rule
from referee_screen.rules.dice import Dice
from referee_screen.rules.light import lit_lights
from referee_screen.words import HOUR, duration, listed


class Camp(Action):
    moves_play_on = True


@rule
def camp(draft: Draft, action: Camp, dice: Dice) -> None:
    _bed_down(draft, Doing.CAMP, camps=1)


class RestADay(Action):
    moves_play_on = True


@rule
def rest_a_day(draft: Draft, action: RestADay, dice: Dice) -> None:
    _bed_down(draft, Doing.DAY_OF_REST, camps=draft.rules.camp.camps_in_day_of_rest)


def _bed_down(draft: Draft, doing: Doing, camps: int) -> None:
    if any(span.doing is doing for span in draft.agenda.spans):
        spans.carry_on(draft, doing)
        return
    draft.call(doing)
    spans.begin(draft, Span(doing=doing, name=doing, scale=Scale.CAMP, minutes=camps * draft.rules.camp.hours * HOUR))
    title = "The party makes camp" if doing is Doing.CAMP else "The party settles in for a day of rest"
    draft.jot(Topic.CAMP, title, "One light is kept burning." if lit_lights(draft) else "Lights are out.")


def why_no_recovery(campaign: Campaign, at: int) -> str:
    """Why a camp that ends then would leave exhaustion as it is; empty if it would not."""
    stage, last = hunger.stage_now(campaign), campaign.clock.recovered
    every = campaign.rules.camp.recovery_every_hours
    if not stage.camp_removes_exhaustion:
        return f"Sleep removes no exhaustion while {stage.name}."
    if last is not None and 0 <= at - last < every * HOUR:
        return f"Sleep removes exhaustion only once in {every} h, and last did {duration(at - last)} before."
    return ""


def wake(draft: Draft, *, last_camp: bool) -> None:
    """The end of one camp's hours."""
    now = draft.clock.now
    draft.edit(draft.party, points_spent=0)
    draft.edit(draft.clock, woke=now)
    said = "The day’s movement is restored." if last_camp else ""
    if worn := [character for character in draft.living if character.exhaustion]:
        if reason := why_no_recovery(draft, now):
            said += f" {reason}" if last_camp else ""
        else:
            draft.edit(draft.clock, recovered=now)
            for character in worn:
                draft.edit(character, exhaustion=character.exhaustion - 1)
            said += f" One exhaustion less for {listed(character.name for character in worn)}."
    if said:
        draft.log(Topic.CAMP, "The party breaks camp" if last_camp else "The party sleeps", said.strip())
