"""Beginning, resuming and dropping a stretch of time."""

from collections.abc import Iterable

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import duration
from referee_screen.model.activity import Doing, Scale, Span, Tasks
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Light
from referee_screen.model.ruleset import HourScale
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.supplies import hunger
from referee_screen.rules.supplies.light import can_burn, lit_lights

# What beginning each thing gives up. A journey outlives a fight or a night's sleep on the way.
_GIVES_UP = {
    Doing.HALT: {Doing.HALT},
    Doing.TURN: {Doing.TURN, Doing.HALT, Doing.DAY_OF_REST},
    Doing.TURNS: {Doing.TURN, Doing.TURNS, Doing.HALT, Doing.DAY_OF_REST},
    Doing.WAIT: set(Doing) - {Doing.JOURNEY, Doing.CAMP},
    Doing.CAMP: set(Doing) - {Doing.JOURNEY},
    Doing.DAY_OF_REST: set(Doing) - {Doing.JOURNEY},
    Doing.JOURNEY: set(Doing),
}


WALK = "walk"  # from room to room. The party is already there, so only the turns are left to pass.


def hour_scale(campaign: Campaign, scale: Scale) -> Scale:
    return Scale.TURNS if campaign.rules.time.hour_scale is HourScale.TURNS else scale


def make_way_for(draft: Draft, doing: Doing) -> None:
    if Doing.JOURNEY in _GIVES_UP[doing]:
        draft.edit(draft.agenda, bound_for=None)
    for span in reversed(draft.agenda.spans):
        if span.doing in _GIVES_UP[doing]:
            _abandon(draft, span.doing)


def begin(draft: Draft, span: Span, *, sparing: Iterable[Doing] = ()) -> None:
    if draft.party.in_town:
        span = span.but(scale=Scale.TOWN)
    if span.doing not in (Doing.TURN, Doing.TURNS, Doing.HALT):
        draft.put(Tasks())
    given_up = [old.doing for old in reversed(draft.agenda.spans) if old.doing in _GIVES_UP[span.doing] - set(sparing)]
    # On the agenda first, since giving up a day of rest can starve the party and so stop this too.
    draft.edit(draft.agenda, spans=(*draft.agenda.spans, span))
    if span.name == WALK:  # unlike other turns, it leaves the camp
        given_up += [old.doing for old in draft.agenda.spans if old.doing is Doing.CAMP]
    for doing in given_up:
        _abandon(draft, doing)
    _lights_out(draft)


def _lights_out(draft: Draft) -> None:
    """On making camp, and on going back to sleep."""
    span = _in_hand(draft)
    if span.scale is Scale.CAMP:
        doused = {draft.edit(one, lit=False).id for one in lit_lights(draft)[draft.orders.light_in_camp :]}
        draft.edit(draft.agenda, spans=(*draft.agenda.spans[:-1], span.but(doused=sorted({*span.doused, *doused}))))


def end(draft: Draft, doing: Doing) -> Span:
    """Takes the oldest of that kind off the agenda."""
    spans = draft.agenda.spans
    span = next(one for one in spans if one.doing is doing)
    draft.edit(draft.agenda, spans=tuple(one for one in spans if one is not span))
    for light in (draft.get(Light, doused) for doused in span.doused):
        if light and can_burn(draft, light):
            draft.edit(light, lit=True)
    return span


def _abandon(draft: Draft, doing: Doing) -> None:
    span = end(draft, doing)
    if doing is Doing.DAY_OF_REST:
        hunger.spoil_day_of_rest(draft)
    else:
        draft.jot(Topic.TIME, f"The {span.name} is dropped, with {duration(span.left)} to go")


def _in_hand(campaign: Campaign) -> Span:
    if campaign.agenda.span is None:
        raise Refusal("Nothing is under way.")
    return campaign.agenda.span


def carry_on(draft: Draft, doing: Doing) -> None:
    """Resumes that, giving up whatever has been begun and interrupted since."""
    order = [span.doing for span in draft.agenda.spans]
    draft.edit(
        draft.agenda,
        spans=[
            span.but(paused=span.doing is not doing, held=span.held and span.doing is not doing)
            for span in draft.agenda.spans
        ],
    )
    for later in reversed(order[order.index(doing) + 1 :]):
        _abandon(draft, later)
    draft.call(f"resume the {_in_hand(draft).name}")
    _lights_out(draft)


def finish_walking(draft: Draft) -> None:
    if (span := draft.agenda.span) and span.name == WALK:
        draft.edit(draft.agenda, spans=(*draft.agenda.spans[:-1], span.but(paused=False)))


class Resume(Action):
    moves_play_on = walks_away = True

    def stays_put(self, campaign: Campaign) -> bool:
        return not ((span := campaign.agenda.span) and span.doing is Doing.JOURNEY)


@rule
def resume(draft: Draft, action: Resume, dice: Dice) -> None:
    if _in_hand(draft).doing is Doing.JOURNEY:
        somebody_must_walk(draft, action)
    carry_on(draft, _in_hand(draft).doing)


def somebody_must_walk(campaign: Campaign, action: Action) -> None:
    if campaign.is_wiped_out:
        action.object("Nobody is left alive to walk.")
    if campaign.party.in_town:
        raise Refusal("The party is in town. It must go down again first.")
    if campaign.party.inside is not None:
        raise Refusal("The party is inside a structure. It must come out first.")


class Drop(Action):
    moves_play_on = True


@rule
def drop(draft: Draft, action: Drop, dice: Dice) -> None:
    span = _in_hand(draft)
    draft.call(f"drop the {span.name}")
    _abandon(draft, span.doing)
    if span.doing is Doing.JOURNEY:
        draft.edit(draft.agenda, bound_for=None)
