"""Movement rates: the party's speed, the movement points or hours left today, and when a march is forced."""

from referee_screen.common.formatting import HOUR, amount, counted, duration
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Day, Price
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.party import load


def speed_of(campaign: Campaign, character: Character) -> float:
    """A character's speed, or their mount's, less what load and exhaustion take from it."""
    return _speed_under(campaign, character, load.load_of(campaign) if load.counts_load(campaign) else None)


def _speed_under(campaign: Campaign, character: Character, carried: load.Load | None) -> float:
    walker, rules = campaign.get(Character, character.mount) or character, campaign.rules
    unladen = load.unladen_speed(campaign, walker)
    speed: float = unladen
    if carried:
        bearers = carried.bearers
        speed -= rules.load.speed_a_slot * sum(bearers[one].over for one in {character.id, walker.id} if one in bearers)
    if rules.privation.in_use and 0 < rules.privation.half_speed_at <= walker.exhaustion:
        speed /= 2
    return max(speed, min(unladen, rules.travel.least_speed))


@remembered(1)
def points_a_day(campaign: Campaign) -> float:
    """The speed of the slowest who is not being carried."""
    rules, living = campaign.rules.travel, campaign.living
    walkers = [one for one in living if not load.is_carried(campaign, one)]
    carried = load.load_of(campaign) if load.counts_load(campaign) else None
    if living and (not walkers or (carried and carried.unlifted)):
        return rules.least_speed
    return min((_speed_under(campaign, one, carried) for one in walkers), default=rules.speeds[rules.usual_ancestry])


def points_left(campaign: Campaign) -> float:
    return max(0.0, points_a_day(campaign) - campaign.party.points_spent)


def counts_hours(campaign: Campaign) -> bool:
    return campaign.rules.travel.day is Day.HOURS


def minutes_a_day(campaign: Campaign) -> int:
    rules = campaign.rules.travel
    return HOUR * (rules.slow_march_hours if points_a_day(campaign) < rules.slow_under else rules.march_hours)


def minutes_left(campaign: Campaign) -> int:
    return max(0, minutes_a_day(campaign) - campaign.party.minutes_marched)


def share_left(campaign: Campaign) -> float:
    """The fraction of the day's march that is left."""
    if counts_hours(campaign):
        return minutes_left(campaign) / minutes_a_day(campaign)
    return points_left(campaign) / (points_a_day(campaign) or 1)


def is_forced(campaign: Campaign, price: Price) -> bool:
    return price.minutes > minutes_left(campaign) if counts_hours(campaign) else price.points > points_left(campaign)


def shortfall(campaign: Campaign, price: Price) -> str:
    if counts_hours(campaign):
        return f"{duration(price.minutes)} with {duration(minutes_left(campaign))} left"
    return f"{counted(price.points, 'point')} with {amount(points_left(campaign))} left"


def price_words(campaign: Campaign, price: Price) -> str:
    parts = [counted(price.points, "point")] if price.points and not counts_hours(campaign) else []
    return ", ".join([*parts, duration(price.minutes)] if price.minutes else parts) or "free"
