"""What the dark does to the party: slower exploring, a worse check, and being surprised."""

from referee_screen.model.activity import Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Light
from referee_screen.rules.party.on_watch import on_watch
from referee_screen.rules.supplies import light


def counts_as_dark(campaign: Campaign) -> bool:
    """True if the party has no light, unless it is in camp with somebody on watch."""
    in_camp = any(activity.scale is Scale.CAMP for activity in campaign.agenda.activities)
    is_watched = in_camp and any(one in campaign.present for one in on_watch(campaign))
    return light.is_dark(campaign) and not is_watched


def always_surprised(campaign: Campaign) -> bool:
    rules = campaign.rules.privation
    return rules.in_use and rules.dark_surprises and counts_as_dark(campaign)


def _would_travel_in_the_dark(campaign: Campaign) -> bool:
    """True if the dark is applied and the party has no light, not even one that it would light on breaking camp."""
    if not (campaign.rules.privation.in_use and light.is_dark(campaign)):
        return False
    doused = (campaign.get(Light, one) for activity in campaign.agenda.activities for one in activity.doused)
    return not any(one and light.can_burn(campaign, one) for one in doused)


def slowing(campaign: Campaign) -> int:
    """How many times as long exploring takes just now."""
    return campaign.rules.privation.dark_hours if _would_travel_in_the_dark(campaign) else 1


def steps_down(campaign: Campaign) -> int:
    """The steps down the dice chain that the exploration check takes just now."""
    return campaign.rules.privation.dark_steps if _would_travel_in_the_dark(campaign) else 0
