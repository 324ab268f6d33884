"""The rows of the town page: what there is to do in town, and what is on each of the shop's shelves."""

from collections.abc import Callable, Iterator
from functools import partial

from referee_screen.common.formatting import counted, listed, time_of
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import as_today, in_a_sentence
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.factions import news
from referee_screen.rules.items import sharing, stowing
from referee_screen.rules.party import arms
from referee_screen.rules.party.characters import sharers
from referee_screen.rules.people.things_owed import things_owed
from referee_screen.rules.town import advancement, days, holdings, inheritance, shop
from referee_screen.rules.travel.waiting import Wait
from referee_screen.ui.play.panels.action_row import RowAction
from referee_screen.ui.widgets.basics import shortened

_MOST_NEWS = 4  # that is told at once
EVERYONE = 0  # in place of a character's id

Shelf = Callable[[Campaign, int | None], Iterator[RowAction]]
"""Gives its rows, for the character whom the referee has chosen, for `EVERYONE`, or for nobody in particular."""


def _priced(campaign: Campaign, price: int, *words: str) -> str:
    return ", ".join(filter(None, (campaign.rules.money.words(price) if tracks_coin(campaign) else "", *words)))


def _with_upkeep(campaign: Campaign, stay: int) -> str:
    upkeep = stay * days.upkeep_a_day(campaign)
    return f"{counted(stay, 'day')}, {campaign.rules.money.words(upkeep)}" if upkeep else counted(stay, "day")


def business(campaign: Campaign, run: Callable[[str], object]) -> Iterator[RowAction]:
    """What there is to do, in the usual order of a visit. `run` runs a command.

    A row with no verb does not apply at present. It is for holding its place, if it did earlier in the visit.
    """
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
    else:
        yield RowAction("News", "they have heard it all", key="news")
    yield from _treasure_rows(campaign, run)
    if rising := advancement.due_a_level(campaign):
        names = listed(one.name for one in rising)
        yield RowAction("A new level", f"for {names}", "Take", advancement.TakeLevel(), key="level")
    else:
        yield RowAction("A new level", "nobody is due one", key="level")
    if stay := days.days_to_recover(campaign):
        rest = days.PassDays(days=min(stay, days.LONGEST_STAY))
        yield RowAction("Recover", _with_upkeep(campaign, stay), "Rest", rest, key="recover")
    else:
        yield RowAction("Recover", "everyone is well", key="recover")
    if is_downtime:
        yield from _downtime_rows(campaign)
    if heirless := inheritance.without_heirs(campaign):
        names = listed(one.name for one in heirless)
        yield RowAction("An heir", f"to {names}", "Take…", partial(run, "heir"), key="heir")
    else:
        yield RowAction("An heir", "nobody needs one", key="heir")
    if is_downtime and not campaign.agenda.activity and (night := days.minutes_to_morning(campaign)):
        yield RowAction(
            "The night", f"until {time_of(campaign.clock.now + night)}", "Sleep", Wait(minutes=night), key="night"
        )
    else:
        yield RowAction("The night", "slept through", key="night")


def _treasure_rows(campaign: Campaign, run: Callable[[str], object]) -> Iterator[RowAction]:
    if not tracks_coin(campaign):
        return
    if goods := shop.treasure_to_sell(campaign):
        about = f"{counted(len(goods), 'thing')}, for {campaign.rules.money.words(sum(item.value for item in goods))}"
        tip, names = "To keep any, see Treasure in the shop.", stowing.things_words(campaign, goods)
        yield RowAction("Sell treasure", about, "Sell", shop.SellTreasure(), tip, key="sell", detail=names)
    else:
        yield RowAction("Sell treasure", "nothing to sell", key="sell")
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
        share = sharing.ShareTreasure(coin=haul, who=tuple(one.id for one in who))
        about = (
            f"{campaign.rules.money.words(haul)} among {len(who)}"
            if len(who) > 1
            else f"{campaign.rules.money.words(haul)} to {who[0].name}"
        )
        gain = "coin and XP" if campaign.rules.town.xp_for_a_coin else "coin"
        tip = f"As {gain}, to {listed((one.name for one in who), 12)}.\nThe Party menu can share it in other ways."
        yield RowAction("Share treasure", about, "Share", share, tip, key="share")
    elif goods:
        yield RowAction("Share treasure", "once it is sold", "Share", key="share")
    else:
        yield RowAction("Share treasure", "nothing to share", key="share")


def _downtime_rows(campaign: Campaign) -> Iterator[RowAction]:
    if tracks_coin(campaign) and (owners := sharing.with_coin_to_pool(campaign)):
        own = sum(one.coin for one in owners)
        each = sharing.coin_of_each(campaign, owners)
        tip = f"{each}\nPut it in the purse, to spend it or take it down. They keep the XP."
        yield RowAction(
            "Own coin", f"{campaign.rules.money.words(own)}, safe in town", "Pool", sharing.PoolCoin(), tip, key="pool"
        )
    else:
        yield RowAction("Own coin", "none to pool", key="pool")
    if short := shop.shortages(campaign):
        price = sum(ware.price * count for ware, count in short)
        about, is_dear = _priced(campaign, price, shop.shortage_words(campaign, short)), price > campaign.party.purse
        yield RowAction("Supplies", about, "Top up", shop.TopUpSupplies(), warns=is_dear, key="supplies")
    else:
        yield RowAction("Supplies", "they are short of nothing", key="supplies")
    if students := advancement.students(campaign):
        stay = min(days.LONGEST_STAY, *(study.days_left for _, study in students))
        tip = "\n".join(f"{one.name}: {study.name}, {counted(study.days_left, 'day')} left" for one, study in students)
        first = listed(one.name for one, study in students if study.days_left == stay)
        about = f"{_with_upkeep(campaign, stay)}, until done for {first}" if first else _with_upkeep(campaign, stay)
        yield RowAction("Training", about, "Wait", days.PassDays(days=stay), tip, key="training")
    else:
        yield RowAction("Training", "nobody is in training", key="training")


def _for_everyone(campaign: Campaign, name: str, price: int, *words: str) -> RowAction:
    if not (heads := len(shop.without_one(campaign, name))):
        return RowAction(name, "everyone has one", key=name)
    about = _priced(campaign, price * heads, f"for {heads}", *words)
    return RowAction(
        name, about, "Buy", shop.BuyForEveryone(name=name), warns=price * heads > campaign.party.purse, key=name
    )


def _gear(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    for ware in shop.wares(campaign):
        slots = counted(ware.slots, "slot") if campaign.rules.load.in_use and ware.slots and not ware.supply else ""
        if who == EVERYONE and not ware.supply:
            yield _for_everyone(campaign, ware.name, ware.price, slots)
            continue
        about, buy = _priced(campaign, ware.price, slots), shop.Buy(ware=ware.name, who=who or None)
        is_kit = campaign.rules.load.in_use and ware.counts_as
        tip = f"{about}\nIt counts as {listed(f'“{piece}”' for piece in ware.counts_as)}." if is_kit else ""
        yield RowAction(ware.name, about, "Buy", buy, tip, ware.price > campaign.party.purse, ware.name)


def _for(character: Character | None, said: Character | None) -> str:
    """Whom a thing is for, unless that has been `said` by the row above or by the referee's choice."""
    return f"for {shortened(character.name, 16)}" if character and character != said else ""


def _arms(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    said = chosen = campaign.get(Character, who)
    for one in shop.arms_for_sale(campaign):
        slower = campaign.rules.travel.armour.get(one.armour)
        slots = counted(one.slots, "slot") if campaign.rules.load.in_use else ""
        gives = one.weapon, arms.protection_words(campaign, one), f"speed {slower:+}" if slower else "", slots
        if who == EVERYONE:
            yield _for_everyone(campaign, one.name, one.price, *gives)
            continue
        wearer = chosen or shop.next_to_arm(campaign, one)
        about, said = _priced(campaign, one.price, *gives, _for(wearer, said)), wearer
        buy = shop.BuyArms(name=one.name, who=who)
        yield RowAction(one.name, about, "Buy", buy, warns=one.price > campaign.party.purse, key=one.name)


def _training(campaign: Campaign, who: int | None) -> Iterator[RowAction]:
    said = campaign.get(Character, who)
    for course in advancement.courses(campaign):
        pupil = next((one for one in advancement.could_take(campaign, course) if who in (None, one.id)), None)
        about, said = _priced(campaign, course.price, counted(course.weeks, "week"), _for(pupil, said)), pupil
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
FOR_SOMEBODY: dict[str, tuple[str, dict[str, int | None]]] = {
    "Gear": ("Gear goes to", {"whoever has room": None, "everyone": EVERYONE}),
    "Arms": ("For", {"whoever needs it": None, "everyone": EVERYONE}),
    "Training": ("For", {"whoever is free": None}),
}
"""For each shelf whose things go to a character, the label of that choice and what it offers besides their names."""
