"""Camp: sleeping, recovering from exhaustion and fatigue, and the day of rest that is several camps in a row."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, duration, listed
from referee_screen.model.activity import Activity, ActivityKind, PendingKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.clock_system import ClockSystem, Tick, minutes_to_full_hour
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.resource_modes import hunger_has_stages, tracks_light
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.health import heal_by_resting, shift_fatigue
from referee_screen.rules.supplies import hunger
from referee_screen.rules.supplies.light import lit_lights
from referee_screen.rules.time import activities


class _Sleep(Action):
    moves_play_on = ends_encounter = True

    def keeps_spoils(self, campaign: Campaign) -> bool:
        return True


class MakeCamp(_Sleep):
    pass


@rule("make-camp")
def make_camp(draft: Draft, action: MakeCamp, dice: Dice) -> None:
    _bed_down(draft, ActivityKind.CAMP, camps=1)


class RestADay(_Sleep):
    pass


@rule("rest-a-day")
def rest_a_day(draft: Draft, action: RestADay, dice: Dice) -> None:
    _bed_down(draft, ActivityKind.DAY_OF_REST, camps=draft.rules.camp.camps_in_day_of_rest)


def _bed_down(draft: Draft, kind: ActivityKind, camps: int) -> None:
    if draft.party.in_town:
        raise Refusal("In town the party has beds. Let days pass instead.")
    if any(activity.kind is kind for activity in draft.agenda.activities):
        activities.resume(draft, kind)
        return
    draft.name_act(kind)
    activities.begin(
        draft, Activity(kind=kind, name=kind, scale=Scale.CAMP, minutes=camps * draft.rules.camp.hours * HOUR)
    )
    title = "The party makes camp" if kind is ActivityKind.CAMP else "The party settles in for a day of rest"
    lights = "One light is kept burning." if lit_lights(draft) else "Lights are out."
    draft.log_bookkeeping(Topic.CAMP, title, lights if tracks_light(draft) else "")


def wake(draft: Draft, *, last_camp: bool) -> None:
    """Ends one camp's hours: a new day begins, and the party recovers."""
    spent = [one.name for one in draft.living if one.used_today]
    new_day(draft)
    said = _recover(draft, explain=last_camp)
    if healed := heal_by_resting(draft, draft.living, draft.rules.game.sleep_heals):
        said.append(healed)
    if spent:
        said.append(f"The day’s uses come back for {listed(spent)}.")
    if last_camp:
        draft.log(Topic.CAMP, "The party breaks camp", " ".join(("The day’s movement is restored.", *said)))
    elif said:
        draft.log(Topic.CAMP, "The party sleeps", " ".join(said))


def new_day(draft: Draft) -> None:
    """Restores the day's movement, for the party and its scouts, and whatever else is used up by the day."""
    draft.edit(draft.party, points_spent=0, minutes_marched=0, halted=False)
    draft.edit(draft.clock, woke=draft.clock.now, unrested=0)
    for character in draft.living:
        if character.scouted or character.used_today:
            draft.edit(character, scouted=0, used_today={})


def _recover(draft: Draft, *, explain: bool) -> list[str]:
    """Removes one exhaustion and one fatigue from those who may lose them, and returns sentences for the journal.

    With `explain`, the sentences also say why somebody did not recover.
    """
    now, last, every = draft.clock.now, draft.clock.recovered, draft.rules.camp.recovery_every_hours
    worn = [character for character in draft.living if character.exhaustion]
    tired = [character for character in draft.living if character.fatigue]
    said, stage = [], hunger.stage_now(draft)
    if worn and hunger_has_stages(draft) and not stage.camp_removes_exhaustion:
        worn = []
        if explain:
            said.append(f"Sleep removes no exhaustion while {stage.name}.")
    if unfed := [one for one in worn if one.id in draft.hunger.unfed and draft.rules.resources.food.is_counted]:
        worn = [one for one in worn if one not in unfed]
        if explain:
            said.append(f"Sleep removes no exhaustion from {listed(one.name for one in unfed)}, who went hungry.")
    if not worn and not tired:
        return said
    if last is not None and 0 <= now - last < every * HOUR:
        if explain:
            what = "exhaustion" if worn else "fatigue"
            said.append(f"Sleep removes {what} only once in {every} h, and last did {duration(now - last)} before.")
        return said
    draft.edit(draft.clock, recovered=now)
    for character in worn:
        draft.edit(character, exhaustion=character.exhaustion - 1)
    for character in tired:
        shift_fatigue(draft, character.id, -1)
    step = "step fresher" if draft.rules.weariness.states else "exhaustion less"
    groups = ((step, worn), ("fatigue less", tired))
    return said + [f"One {what} for {listed(one.name for one in who)}." for what, who in groups if who]


def _sleep_an_hour(draft: Draft, dice: Dice, tick: Tick) -> None:
    if not tick.is_due:
        return
    rules = draft.rules.camp
    hour = (tick.activity.passed // HOUR - 1) % rules.hours + 1
    if hour == min(rules.roll_after_hours, rules.hours):
        add_pending_step(draft, PendingKind.HAZARD_ROLL, Scale.CAMP)
    if hour == rules.hours:
        wake(draft, last_camp=tick.activity.left == 0)


SLEEP = ClockSystem(scales={Scale.CAMP}, minutes_until_due=minutes_to_full_hour, pass_time=_sleep_an_hour)
"""Calls for the night's hazard roll, and wakes the party at the end of each camp."""
