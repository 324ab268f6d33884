"""Beginning, resuming and dropping an activity, such as a journey, a wait or a camp."""

from collections.abc import Iterable

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import duration
from referee_screen.model.activity import Activity, ActivityKind, Scale, Tasks
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Light
from referee_screen.model.ruleset import HourScale
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.supplies import hunger
from referee_screen.rules.supplies.light import can_burn, lit_lights

# The activities that are dropped on beginning each kind. A journey outlives a fight or a night's sleep.
DROPPED_BY_BEGINNING = {
    ActivityKind.HALT: {ActivityKind.HALT},
    ActivityKind.TURN: {ActivityKind.TURN, ActivityKind.HALT, ActivityKind.DAY_OF_REST},
    ActivityKind.TURNS: {ActivityKind.TURN, ActivityKind.TURNS, ActivityKind.HALT, ActivityKind.DAY_OF_REST},
    ActivityKind.WAIT: set(ActivityKind) - {ActivityKind.JOURNEY, ActivityKind.CAMP},
    ActivityKind.CAMP: set(ActivityKind) - {ActivityKind.JOURNEY},
    ActivityKind.DAY_OF_REST: set(ActivityKind) - {ActivityKind.JOURNEY},
    ActivityKind.JOURNEY: set(ActivityKind),
}


def scale_for_hours(campaign: Campaign, scale: Scale) -> Scale:
    """The scale for something that takes hours: this one, unless the rules keep all time in turns."""
    return Scale.TURNS if campaign.rules.time.hour_scale is HourScale.TURNS else scale


def make_way_for(draft: Draft, kind: ActivityKind) -> None:
    """Drops the activities that beginning one of this kind would give up."""
    if ActivityKind.JOURNEY in DROPPED_BY_BEGINNING[kind]:
        draft.edit(draft.agenda, bound_for=None)
    for activity in reversed(draft.agenda.activities):
        if activity.kind in DROPPED_BY_BEGINNING[kind]:
            _abandon(draft, activity.kind)


def begin(draft: Draft, activity: Activity, *, sparing: Iterable[ActivityKind] = ()) -> None:
    """Puts an activity on the agenda, and drops those that it gives up, other than the kinds in `sparing`."""
    if draft.party.in_town:
        activity = activity.replace(scale=Scale.TOWN)
    if activity.kind not in (ActivityKind.TURN, ActivityKind.TURNS, ActivityKind.HALT):
        draft.put(Tasks())
        activity = _with_head_start(draft, activity)
    given_up = [
        old.kind
        for old in reversed(draft.agenda.activities)
        if old.kind in DROPPED_BY_BEGINNING[activity.kind] - set(sparing)
    ]
    # On the agenda first, since giving up a day of rest can starve the party and so stop this too.
    draft.edit(draft.agenda, activities=(*draft.agenda.activities, activity))
    if activity.between_rooms:  # unlike other turns, it leaves the camp and any work in hand
        left_behind = (old for old in draft.agenda.activities if old.kind is ActivityKind.CAMP or old.work)
        given_up += [old.kind for old in left_behind if old.kind not in given_up]
    for kind in given_up:
        _abandon(draft, kind)
    _lights_out(draft)


def begin_turn(draft: Draft, name: str) -> None:
    """Begins one turn of something, such as a "chase"."""
    begin(draft, Activity(kind=ActivityKind.TURN, name=name, scale=Scale.TURNS, minutes=draft.rules.time.turn_minutes))


def edit(draft: Draft, activity: Activity, /, **changes: object) -> None:
    """Changes an activity that is on the agenda."""
    changed = [one.replace(**changes) if one is activity else one for one in draft.agenda.activities]
    draft.edit(draft.agenda, activities=changed)


def _with_head_start(draft: Draft, activity: Activity) -> Activity:
    """Takes the time that a choice has saved off a march. Stopping for hours instead loses it."""
    saved = min(draft.agenda.head_start, activity.minutes) if activity.kind is ActivityKind.JOURNEY else 0
    draft.edit(draft.agenda, head_start=0)
    if saved:
        draft.log_bookkeeping(Topic.TIME, f"The {activity.name} is {duration(saved)} shorter")
    return activity.replace(minutes=activity.minutes - saved)


def _lights_out(draft: Draft) -> None:
    """Douses the lights if the party is making camp or going back to sleep."""
    activity = _current_activity(draft)
    if activity.scale is Scale.CAMP:
        kept_burning = 1 if draft.orders.light_in_camp else 0
        doused = {draft.edit(one, lit=False).id for one in lit_lights(draft)[kept_burning:]}
        edit(draft, activity, doused=sorted({*activity.doused, *doused}))


def end(draft: Draft, kind: ActivityKind) -> Activity:
    """Takes the oldest activity of this kind off the agenda, and lights again whatever it doused."""
    activities = draft.agenda.activities
    activity = next(one for one in activities if one.kind is kind)
    draft.edit(draft.agenda, activities=tuple(one for one in activities if one is not activity))
    for light in (draft.get(Light, doused) for doused in activity.doused):
        if light and can_burn(draft, light):
            draft.edit(light, lit=True)
    return activity


def _abandon(draft: Draft, kind: ActivityKind) -> None:
    activity = end(draft, kind)
    if kind is ActivityKind.DAY_OF_REST:
        hunger.spoil_day_of_rest(draft)
    else:
        draft.log_bookkeeping(Topic.TIME, f"The {activity.name} is dropped, with {duration(activity.left)} to go")


def _current_activity(campaign: Campaign) -> Activity:
    if campaign.agenda.activity is None:
        raise Refusal("Nothing is under way.")
    return campaign.agenda.activity


def resume(draft: Draft, kind: ActivityKind) -> None:
    """Resumes the activity of this kind, and drops whatever has been begun and interrupted since."""
    order = [activity.kind for activity in draft.agenda.activities]
    draft.edit(
        draft.agenda,
        activities=[
            activity.replace(
                paused=activity.kind is not kind,
                must_be_resumed=activity.must_be_resumed and activity.kind is not kind,
            )
            for activity in draft.agenda.activities
        ],
    )
    for later in reversed(order[order.index(kind) + 1 :]):
        _abandon(draft, later)
    draft.name_act(f"resume the {_current_activity(draft).name}")
    _lights_out(draft)


def finish_walking(draft: Draft) -> None:
    """Unpauses a walk between rooms, if that is the current activity."""
    if (activity := draft.agenda.activity) and activity.between_rooms:
        edit(draft, activity, paused=False)


class ResumeActivity(Action):
    moves_play_on = ends_encounter = True

    def clears_now_panel(self, campaign: Campaign) -> bool:
        """What the factions did in the first part of a stay in town is still to be read at its end."""
        return not (campaign.party.in_town and campaign.rules.factions.in_use)

    def keeps_spoils(self, campaign: Campaign) -> bool:
        return not ((activity := campaign.agenda.activity) and activity.kind is ActivityKind.JOURNEY)


@rule("resume-activity")
def resume_activity(draft: Draft, action: ResumeActivity, dice: Dice) -> None:
    if _current_activity(draft).kind is ActivityKind.JOURNEY:
        refuse_unless_able_to_travel(draft, action)
    resume(draft, _current_activity(draft).kind)


def refuse_unless_able_to_travel(campaign: Campaign, action: Action) -> None:
    if campaign.is_wiped_out:
        action.refuse_unless_overridden("Nobody is left alive to walk.")
    if campaign.party.in_town:
        raise Refusal("The party is in town. It must go down again first.")
    if campaign.party.inside is not None:
        raise Refusal("The party is inside a structure. It must come out first.")


class DropActivity(Action):
    moves_play_on = True


@rule("drop-activity")
def drop_activity(draft: Draft, action: DropActivity, dice: Dice) -> None:
    activity = _current_activity(draft)
    draft.name_act(f"drop the {activity.name}")
    _abandon(draft, activity.kind)
    if activity.kind is ActivityKind.JOURNEY:
        draft.edit(draft.agenda, bound_for=None)
