"""A visit to town: selling, sharing, replacing the dead, resting, shopping, and going down again."""

from collections import Counter

from playtest import dealing, hauling, homing
from playtest.appraisal import mean
from playtest.delve import Delve
from playtest.tally import Trip
from referee_screen.common.formatting import DAY, HOUR
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character, Expedition, Light, LightSource
from referee_screen.model.ruleset.downtime import Armament
from referee_screen.rules.dealings import talk
from referee_screen.rules.items import carrying, sharing, stowing
from referee_screen.rules.party import arms, careers, scores
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.people import leads
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.town import advancement, days, descent, inheritance, shop, town

PARTY = {"Brannoc": "fighter", "Ilse": "cleric", "Pike": "thief", "Ottoline": "magic-user"}
HEIRS = ("Hob", "Maud", "Corin", "Edda", "Wystan", "Nell", "Osric", "Tamsin", "Garrick", "Una", "Piers", "Sabeth")
# In the order in which they are bought. A new party can just afford the first few.
FIRST_ARMS = (
    *(("Leather armour", who) for who in ("fighter", "cleric", "thief")),
    ("Sword", "fighter"),
    *(("Shield", who) for who in ("fighter", "cleric")),
)
ALL_ARMS = (
    *FIRST_ARMS,
    ("Sword", "cleric"),
    ("Sword", "thief"),
    ("Chain armour", "fighter"),
    ("Chain armour", "cleric"),
)
TOOLS = ("Crowbar", "Lock picks")
LUMENS, TORCHES = 48, 6
POCKET_MONEY = 400


def take_up_trade(delve: Delve, who: int, character_class: str) -> None:
    delve.do(EditCharacter(who=who, field="character_class", value=character_class))
    delve.do(scores.RollScores(who=who))
    delve.do(careers.RollCareer(who=who), may_fail=True)


def visit(delve: Delve) -> None:
    """Does all that there is to do in town and, unless the days are up, goes down again."""
    campaign, figures = delve.campaign, delve.figures
    if figures.trips:
        figures.trips[-1].left_something = hauling.has_left_something(delve)
        figures.treasure += campaign.all(Expedition)[-1].brought_up or 0
        _replace_the_dead(delve)
        _cash_in(delve)
        _choose_a_level(delve)
        if not delve.is_over:
            _rest(delve)
    if not delve.is_over:
        _gather_leads(delve)
        _shop(delve)
        delve.do(descent.SetCoinToTake(coin=min(POCKET_MONEY, campaign.party.purse)))
        delve.do(town.GoDown(), "food")
        figures.trips.append(Trip())
        delve.this_trip.clear()
        delve.left_behind.clear()
        delve.minutes_home.clear()


def _replace_the_dead(delve: Delve) -> None:
    campaign = delve.campaign
    for gone in inheritance.without_heirs(campaign):
        delve.do(inheritance.TakeHeir(of=gone.id, name=HEIRS[(len(campaign.characters) - len(PARTY)) % len(HEIRS)]))
        take_up_trade(delve, campaign.all(Character)[-1].id, gone.character_class)


def _cash_in(delve: Delve) -> None:
    campaign = delve.campaign
    dealing.hand_in_jobs(delve)
    if sold := [item.id for item in shop.treasure_at_hand(campaign) if not hauling.is_needed(delve, item)]:
        delve.do(shop.SellTreasure(items=tuple(sold)))
    if haul := min(campaign.party.haul, campaign.party.purse):
        delve.do(sharing.ShareTreasure(coin=haul))
    if sharing.with_coin_to_pool(campaign):
        delve.do(sharing.PoolCoin())
    while advancement.due_a_level(campaign) and delve.do(advancement.TakeLevel()):
        if delve.figures.second_level_after is None and any(one.level >= 2 for one in campaign.living):
            delve.figures.second_level_after = len(delve.figures.trips)


def _choose_a_level(delve: Delve) -> None:
    why_home = delve.figures.trips[-1].why_home
    if why_home == homing.WIPED_OUT:
        delve.depth = 1
    elif why_home == homing.NOTHING_LEFT or all(one.level > delve.depth for one in delve.campaign.living):
        delve.depth += 1


def _rest(delve: Delve) -> None:
    campaign = delve.campaign
    days_left = -(-(delve.ends - campaign.clock.now) // DAY)
    delve.do(days.PassDays(days=min(days_left, max(1, days.days_to_recover(campaign)))), "upkeep")
    while campaign.agenda.activity and delve.do(ResumeActivity(), "upkeep"):
        pass
    for one in campaign.living:
        if one.conditions:
            delve.do(EditCharacter(who=one.id, field="conditions", value=[]))


def _gather_leads(delve: Delve) -> None:
    dealing.hear_news(delve, None)
    for lead in leads.open_leads(delve.campaign):
        if lead.told and lead.told.pin and lead.told.pin.hex_key[0] != delve.depth:
            dealing.drop_lead(delve, lead.id)
    delve.do(talk.HearLead(), may_fail=True)


def is_better(campaign: Campaign, armament: Armament, who: Character) -> bool:
    rules = campaign.rules.combat
    has_better_die = mean(armament.weapon) > mean(who.weapon or rules.usual_weapon)
    stops_more = mean(rules.armour_dice.get(armament.armour, "")) > mean(rules.armour_dice.get(who.armour, ""))
    return has_better_die or stops_more or armament.shield > who.shield


def _shop(delve: Delve) -> None:
    """Provisions come first, unless they would leave no light. Then light, and then arms and tools."""
    campaign = delve.campaign
    delve.do(descent.SetBuysProvisions(buys=campaign.hunger.minutes >= 12 * HOUR))
    provisions = descent.price_of_provisions(campaign) if campaign.party.buys_provisions else 0
    _buy_light(delve, LUMENS // 4, 0)
    kept = provisions if provisions <= campaign.party.purse else 0
    _buy_light(delve, LUMENS, kept)
    kept += campaign.rules.downtime.provisions * len(PARTY)  # for next time, in case this trip brings nothing
    for name, character_class in ALL_ARMS:
        armament = arms.armament_named(campaign, name)
        who = next(one for one in campaign.living if one.character_class == character_class)
        if armament and is_better(campaign, armament, who) and campaign.party.purse - kept >= armament.price:
            delve.do(shop.BuyArms(name=name, who=who.id), "arms")
    for ware in shop.wares(campaign):
        has_one = any(set(ware.counts_as) & set(item.counts_as) for item in stowing.carried_items(campaign))
        if ware.name in TOOLS and not has_one and campaign.party.purse - kept >= ware.price:
            delve.do(shop.Buy(ware=ware.name), "arms")
    _store_what_is_spare(delve)


def _buy_light(delve: Delve, lumens: int, kept: int) -> None:
    campaign = delve.campaign
    lanterns = sum(one.source is LightSource.LANTERN for one in campaign.all(Light))
    lacking = {
        "lanterns": 1 - lanterns,
        "lumens": lumens - campaign.party.lumens,
        "torches": TORCHES - campaign.party.torches,
    }
    for ware in shop.wares(campaign):
        lots = min(-(-lacking.pop(ware.supply, 0) // ware.amount), (campaign.party.purse - kept) // max(1, ware.price))
        if lots > 0:
            delve.do(shop.Buy(ware=ware.name, count=lots), "light")


def _store_what_is_spare(delve: Delve) -> None:
    """Stores what it does not need, a second tool of a kind, and arms beyond one for each who uses them."""
    campaign, spare, seen = delve.campaign, [], Counter[str]()
    for item in stowing.carried_items(campaign):
        seen[item.name] += 1
        most = 1 if item.counts_as and not item.value else len(PARTY)
        if armament := arms.armament_named(campaign, item.name):
            fields = arms.sheet_fields(armament).items()
            most = sum(all(getattr(one, name) == value for name, value in fields) for one in campaign.living)
        if item.slots and (seen[item.name] > most or not hauling.is_needed(delve, item)):
            spare.append(item.id)
    if spare:
        delve.do(carrying.PutDown(items=tuple(spare)))
