"""Actions for random play between expeditions."""

from referee_screen.model.things.item import Item
from referee_screen.rules.town import advancement, descent, henchmen, holdings, shop


def downtime(pick):
    rules = pick.campaign.rules.downtime

    def name_among(things):
        return pick.of((one.name for one in things), "Moon")

    return [
        descent.SetGoing(who=pick.who(), goes=pick.coin()),
        descent.SetCoinToTake(coin=pick.of([None, 0, 700, 90_000])),
        descent.SetBuysProvisions(buys=pick.coin()),
        shop.BuyArms(name=name_among(rules.arms), who=pick.of([None, pick.who()]), anyway=pick.coin()),
        shop.BuyForEveryone(name=name_among((*rules.arms, *pick.campaign.rules.town.wares)), anyway=pick.coin()),
        shop.TopUpSupplies(anyway=pick.coin()),
        shop.KeepTreasure(item=pick.some(Item), kept=pick.coin()),
        shop.SellTreasure(items=[pick.some(Item)] if pick.coin(0.3) else [], anyway=pick.coin()),
        henchmen.CheckLoyalty(who=pick.of((one.id for one in henchmen.henchmen(pick.campaign)), pick.who())),
        advancement.TakeLevel(who=pick.few(), anyway=pick.coin()),
        advancement.BeginTraining(course=name_among(rules.courses), who=pick.who(), anyway=pick.coin()),
        holdings.BuyHolding(name=name_among(rules.holdings), anyway=pick.coin()),
    ]
