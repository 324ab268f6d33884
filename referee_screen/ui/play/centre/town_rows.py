"""The rows of the town page: what there is to do in town, and what is on each of the shop's shelves."""

from collections.abc import Callable, Iterator
from functools import partial

from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.story.news import News
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import as_today, in_a_sentence
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.factions import news
from referee_screen.rules.items import treasure
from referee_screen.rules.party.characters import sharers
from referee_screen.rules.people.things_owed import things_owed
from referee_screen.rules.town import advancement, days, henchmen, holdings, shop, town
from referee_screen.ui.play.panels.action_row import RowAction
from referee_screen.ui.widgets.basics import shortened

_MOST_NEWS = 4  # that is told at once

Shelf = Callable[[Campaign, int | None], Iterator[RowAction]]
"""Gives its rows, for the character whom the referee has chosen, if any."""


def _priced(campaign: Campaign, price: int, *words: str) -> str:
    return ", ".join(filter(None, (campaign.rules.money.words(price) if tracks_coin(campaign) else "", *words)))


def _with_upkeep(campaign: Campaign, stay: int) -> str:
    upkeep = stay * days.upkeep_a_day(campaign)
    return f"{counted(stay, 'day')}, {campaign.rules.money.words(upkeep)}" if upkeep else counted(stay, "day")


def business(campaign: Campaign, run: Callable[[str], object]) -> Iterator[RowAction]:
    """What there is to do, in the usual order of a visit. `run` runs a command."""
    is_downtime = campaign.rules.downtime.in_use
    if untold := news.untold(campaign)[:_MOST_NEWS][::-1]:
        factions = dict.fromkeys(in_a_sentence(campaign.one(Faction, one.faction).name) for one in untold)
        tip = "\n\n".join(as_today(campaign, one.text, one.mentions) for one in untold)
        yield RowAction(
            "News",
            f"of {listed(factions)}",
            "Tell",
            news.TellNews(news=tuple(one.id for one in untold)),
            tip,
            key="news",
        )
    elif campaign.rules.factions.in_use and campaign.keyed(News):  # so that no other row slides under the mouse
        yield RowAction("News", "they have heard it all", key="news")
    yield from _treasure_rows(campaign, run)
    if rising := advancement.due_a_level(campaign):
        names = listed(one.name for one in rising)
        yield RowAction("A new level", f"for {names}", "Take", advancement.TakeLevel(), key="level")
    if stay := days.days_to_recover(campaign):
        rest = days.PassDays(days=min(stay, days.LONGEST_STAY))
        yield RowAction("Recover", _with_upkeep(campaign, stay), "Rest", rest, key="recover")
    elif not is_downtime:
        yield RowAction("Recover", "everyone is well", "Rest", key="recover")
    if is_downtime:
        yield from _downtime_rows(campaign)
    upkeep = days.upkeep_a_day(campaign)
    about = f"{campaign.rules.money.words(upkeep)} a day" if upkeep else "nothing burns or starves"
    yield RowAction("Pass days", about, "Wait…", partial(run, "pass-days"), key="days")
    hired = (f"{one.name}, loyalty {henchmen.loyalty_of(campaign, one)}" for one in henchmen.henchmen(campaign))
    yield RowAction("Hire", "; ".join(hired) or "a henchman or an animal", "Hire…", partial(run, "hire"), key="hire")
    if heirless := town.without_heirs(campaign):
        names = listed(one.name for one in heirless)
        yield RowAction("An heir", f"to {names}", "Take…", partial(run, "heir"), key="heir")
    elif not is_downtime:
        yield RowAction("An heir", "nobody needs one", "Take…", key="heir")


def _treasure_rows(campaign: Campaign, run: Callable[[str], object]) -> Iterator[RowAction]:
    if not tracks_coin(campaign):
        return
    if goods := shop.treasure_to_sell(campaign):
        about = f"{counted(len(goods), 'thing')}, for {campaign.rules.money.words(sum(item.value for item in goods))}"
        tip = f"{listed((item.name for item in goods), 12)}.\nTo keep any, see Treasure in the shop."
        yield RowAction("Sell treasure", about, "Sell", shop.SellTreasure(), tip, key="sell")
    haul, who = campaign.party.haul, sharers(campaign)
    if not campaign.rules.downtime.in_use:
        yield RowAction(
            "Share treasure",
            f"{campaign.rules.money.words(haul)} not yet shared",
            "Share…",
            partial(run, "share"),
            key="share",
        )
    elif haul and who:
        share = treasure.ShareTreasure(coin=haul, who=tuple(one.id for one in who))
        about = (
            f"{campaign.rules.money.words(haul)} among {len(who)}"
            if len(who) > 1
            else f"{campaign.rules.money.words(haul)} to {who[0].name}"
        )
        gain = "coin and XP" if campaign.rules.town.xp_for_a_coin else "coin"
        tip = f"As {gain}, to {listed((one.name for one in who), 12)}.\nThe Party menu can share it in other ways."
        yield RowAction("Share treasure", about, "Share", share, tip, key="share")


def _downtime_rows(campaign: Campaign) -> Iterator[RowAction]:
    if tracks_coin(campaign) and (owners := treasure.with_coin_to_pool(campaign)):
        own = sum(one.coin for one in owners)
        each = treasure.coin_of_each(campaign, owners)
        tip = f"{each}\nPut it in the purse, to spend it or take it down. They keep the XP."
        yield RowAction(
            "Own coin", f"{campaign.rules.money.words(own)}, safe in town", "Pool", treasure.PoolCoin(), tip, key="pool"
        )
    if short := shop.shortages(campaign):
        price = sum(ware.price * count for ware, count in short)
        about, is_dear = _priced(campaign, price, shop.shortage_words(campaign, short)), price > campaign.party.purse
        yield RowAction("Supplies", about, "Top up", shop.TopUpSupplies(), warns=is_dear, key="supplies")
    if students := advancement.students(campaign):
        stay = min(days.LONGEST_STAY, *(study.days_left for _, study in students))
        tip = "\n".join(f"{one.name}: {study.name}, {counted(study.days_left, 'day')} left" for one, study in students)
        first = listed(one.name for one, study in students if study.days_left == stay)
        about = f"{_with_upkeep(campaign, stay)}, until done for {first}" if first else _with_upkeep(campaign, stay)
        yield RowAction("Training", about, "Wait", days.PassDays(days=stay), tip, key="training")


def _gear(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    for ware in shop.wares(campaign):
        slots = counted(ware.slots, "slot") if campaign.rules.load.in_use and ware.slots and not ware.supply else ""
        about, buy = _priced(campaign, ware.price, slots), shop.Buy(ware=ware.name, who=who)
        is_kit = campaign.rules.load.in_use and ware.counts_as
        tip = f"{about}\nIt counts as {listed(f'“{piece}”' for piece in ware.counts_as)}." if is_kit else ""
        yield RowAction(ware.name, about, "Buy", buy, tip, ware.price > campaign.party.purse, ware.name)


def _for(character: Character | None) -> str:
    return f"for {shortened(character.name, 16)}" if character else ""


def _arms(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    for one in shop.arms_for_sale(campaign):
        wearer = campaign.get(Character, who) or shop.next_to_arm(campaign, one)
        slower = campaign.rules.travel.armour.get(one.armour)
        slots = counted(one.slots, "slot") if campaign.rules.load.in_use else ""
        about = _priced(campaign, one.price, one.weapon, f"speed {slower:+}" if slower else "", slots, _for(wearer))
        buy = shop.BuyArms(name=one.name, who=who)
        yield RowAction(one.name, about, "Buy", buy, warns=one.price > campaign.party.purse, key=one.name)


def _training(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    for course in advancement.courses(campaign):
        pupil = next((one for one in advancement.could_take(campaign, course) if who in (None, one.id)), None)
        about = _priced(campaign, course.price, counted(course.weeks, "week"), _for(pupil))
        tip = f"{about}\nIt counts as “{course.counts_as}” for good. Their own coin pays first."
        begin = advancement.BeginTraining(course=course.name, who=pupil.id) if pupil else None
        is_dear = course.price > campaign.party.purse + (pupil.coin if pupil else 0)
        yield RowAction(course.name, about, "Begin", begin, tip, is_dear, course.name)


def _holdings(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    for one in holdings.holdings(campaign):
        if one.name in campaign.party.holdings:
            yield RowAction(one.name, f"Yours. {one.text}", key=one.name)
        else:
            about = ". ".join(filter(None, (_priced(campaign, one.price), one.text)))
            yield RowAction(one.name, about, "Buy", holdings.BuyHolding(name=one.name), key=one.name)


def _valuables(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    owed = things_owed(campaign).values()
    for item in shop.treasure_at_hand(campaign):
        if item in owed:
            about, sell = _priced(campaign, item.value, "owed to somebody"), shop.SellTreasure(items=(item.id,))
            yield RowAction(item.name, about, "Sell anyway", sell, key=item.id)
            continue
        is_kept = item.id in campaign.party.not_for_sale
        about = _priced(campaign, item.value, counted(item.slots, "slot"), "kept" if is_kept else "to be sold")
        mark = shop.KeepTreasure(item=item.id, kept=not is_kept)
        tip = f"{about}\n{item.text}".strip()
        yield RowAction(item.name, about, "Don’t keep" if is_kept else "Keep", mark, tip, key=item.id)


SHELVES: dict[str, Shelf] = {
    "Gear": _gear,
    "Arms": _arms,
    "Training": _training,
    "Holdings": _holdings,
    "Treasure": _valuables,
}
FOR_SOMEBODY = {
    "Gear": ("Gear goes to", "whoever has room"),
    "Arms": ("For", "whoever needs it"),
    "Training": ("For", "whoever is free"),
}
"""For each shelf whose things go to one character, the label of that choice and the words for making none."""
