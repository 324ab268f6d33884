"""Climate (weather): exposure to the cold or heat of a place, which is faced as a complication as time passes."""

from referee_screen.common.formatting import HOUR, duration, listed
from referee_screen.model.activity import Activity, PendingKind, PendingStep
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Upkeep
from referee_screen.model.ruleset import Procedure
from referee_screen.model.world import Climate, Level, Region
from referee_screen.rules.core.clock_system import UNDERGROUND, ClockSystem, Tick
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import complications


def climate_here(campaign: Campaign) -> Climate | None:
    """The climate where the party is: the hex's, else its region's, else its level's."""
    if campaign.party.in_town:
        return None
    here = campaign.here
    region = campaign.get(Region, here.region)
    climate = here.climate or (region and region.climate) or campaign.one(Level, here.level).climate
    return climate if climate and climate.degree and campaign.rules.complications.named(climate.name) else None


def _minutes_to_exposure(campaign: Campaign, activity: Activity) -> int | None:
    climate = climate_here(campaign)
    return None if climate is None else _minutes_left(campaign, climate)


def _minutes_left(campaign: Campaign, climate: Climate) -> int:
    return max(
        1, campaign.rules.complications.exposure_hours * HOUR - campaign.one(Upkeep).exposure.get(climate.name, 0)
    )


def climate_words(campaign: Campaign) -> str:
    """What the climate here will do to the party as it is equipped, and when. Empty if there is none."""
    if (climate := climate_here(campaign)) is None:
        return ""
    kind, name = complications.complication_named(campaign, climate.name), f"{climate.name} {climate.degree}"
    kit = complications.kit_beforehand(campaign, kind, campaign.people)
    exposed = [one for one in campaign.people if complications.missing(kind, climate.degree, kit, one.id)]
    if not exposed:
        return f"{name}: harmless, with their kit and shelter."
    who = "everyone" if len(exposed) == len(campaign.people) > 1 else listed((one.name for one in exposed), 4)
    lacked = [piece for piece in kind.kit if any(piece not in kit[one.id] for one in exposed)]
    harm = "fatigue and a save" if kind.procedure is Procedure.EXPOSURE else "a roll"
    return f"{name}: {harm} in {duration(_minutes_left(campaign, climate))} for {who}, short of {' or '.join(lacked)}."


def _be_exposed(draft: Draft, dice: Dice, tick: Tick) -> None:
    if climate := climate_here(draft):
        upkeep, bites = draft.one(Upkeep), tick.is_due
        so_far = 0 if bites else upkeep.exposure.get(climate.name, 0) + tick.minutes
        draft.edit(upkeep, exposure={**upkeep.exposure, climate.name: so_far})
        if bites:
            add_pending_step(draft, PendingKind.EXPOSURE, tick.activity.scale)


def _settle_exposure(draft: Draft, dice: Dice, step: PendingStep) -> None:
    if (climate := climate_here(draft)) and draft.people:
        complications.face_as_they_are(draft, dice, climate.name, climate.degree, [one.id for one in draft.people])


EXPOSURE = ClockSystem(
    scales=UNDERGROUND,
    minutes_until_due=_minutes_to_exposure,
    pass_time=_be_exposed,
    pending_steps={PendingKind.EXPOSURE: _settle_exposure},
)
"""Makes the party face cold or heat after every so many hours in it."""
