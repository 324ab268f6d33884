"""Movement rates: the party's speed, the movement points or hours left today, and when a march is forced."""

from referee_screen.common.formatting import HOUR, amount, counted, duration
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Day, Price


def speed_of(campaign: Campaign, character: Character) -> int:
    character = campaign.get(Character, character.mount) or character
    if character.speed is not None:
        return character.speed
    rules = campaign.rules.travel
    base = rules.speeds.get(character.ancestry, rules.speeds[rules.usual_ancestry])
    return max(rules.least_speed, base + rules.armour.get(character.armour, 0) + character.augur)


def points_a_day(campaign: Campaign) -> int:
    rules = campaign.rules.travel
    return min((speed_of(campaign, one) for one in campaign.living), default=rules.speeds[rules.usual_ancestry])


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
