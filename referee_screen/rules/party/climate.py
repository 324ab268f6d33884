"""Climate (weather): exposure to the cold or heat of a place, which is faced as a complication as time passes."""

from referee_screen.common.formatting import HOUR
from referee_screen.model.activity import Activity, PendingKind, PendingStep
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Upkeep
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
    if climate is None:
        return None
    return max(
        1, campaign.rules.complications.exposure_hours * HOUR - campaign.one(Upkeep).exposure.get(climate.name, 0)
    )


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
