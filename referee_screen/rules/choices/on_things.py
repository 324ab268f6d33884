"""The outcomes that touch coin, supplies, items and lights. Most return a sentence that says what they did."""

from referee_screen.common.formatting import HOUR, capitalised, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import CoinOutcome, LoseItemOutcome, SupplyOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character, Light
from referee_screen.model.rolls import RollKind
from referee_screen.model.things.item import CONSUMABLES
from referee_screen.rules.core import payments, resource_modes
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import caches, stowing, treasure
from referee_screen.rules.items.gear_lists import put_item, remove_item, remove_line
from referee_screen.rules.supplies import custom_resources, hunger, light


def change_coin(draft: Draft, dice: Dice, action: Action, coin: int, *, paid: bool) -> str:
    if not resource_modes.tracks_coin(draft):
        return ""
    if not paid:
        return treasure.find(draft, dice, [CoinOutcome(amount=str(min(coin, 999_999_999)))])
    return f"{payments.pay_sum(draft, action, coin)}."


def in_these_rules(campaign: Campaign, supply: str, amount: int) -> tuple[str, int]:
    """A supply and its amount as this campaign counts them: where oil comes in flasks, lumens are made into those."""
    if supply != "lumens" or not light.burns_flasks(campaign):
        return supply, amount
    hours = max(1, campaign.rules.light.flask_turns * campaign.rules.time.turn_minutes // HOUR)
    return "flasks", -(-amount // hours)


def change_supply(draft: Draft, dice: Dice, action: Action, outcome: SupplyOutcome, amount: int) -> str:
    supply, amount = in_these_rules(draft, outcome.supply.casefold(), amount)
    if supply not in CONSUMABLES:
        return _change_stock(draft, outcome, amount)
    if resource_modes.is_ignored(draft, supply):
        return ""
    if supply == "rations" and resource_modes.hunger_has_stages(draft):
        return hunger.change_food(draft, amount, paid=outcome.paid)
    if not outcome.paid:
        return treasure.find_supply(draft, dice, supply, amount)
    held = getattr(draft.party, supply)
    if amount > held:
        action.refuse_unless_overridden(
            f"That takes {stowing.supply_words(draft, supply, amount)}, and the party has {held:,}."
        )
    return f"Spent: {stowing.supply_words(draft, supply, resource_modes.spend_supply(draft, supply, amount))}."


def _change_stock(draft: Draft, outcome: SupplyOutcome, amount: int) -> str:
    for stock in custom_resources.shown_stocks(draft):
        if stock.name.casefold() == outcome.supply.casefold():
            now = max(0, custom_resources.amount_of(draft, stock) + (-amount if outcome.paid else amount))
            custom_resources.set_amount(draft, stock, now)
            return f"{stock.name}: {now:,} left."
    return ""


def lose_items(draft: Draft, dice: Dice, action: Action, who: list[Character], outcome: LoseItemOutcome) -> str:
    """Takes one item from each of the characters or, if it is named, one from whoever in the party has it."""
    words, lost = outcome.name.strip().casefold(), []
    for bearers in [draft.present] if words else [[one] for one in who]:
        lines = [(one, line) for one in bearers for line in one.items if line and words in line.casefold()]
        if lines:
            bearer, line = lines[0] if words else dice.pick("item-lost", "Which item", lines, RollKind.DETAILS)
            _lose(draft, bearer, line, left_here=outcome.left_here)
            lost.append(f"{bearer.name}’s {line}")
    if words and not lost:
        action.refuse_unless_overridden(f"Nobody here has anything called “{outcome.name}”.")
    if not lost:
        return "There is nothing to lose."
    return f"{'Left here' if outcome.left_here else 'Lost'}: {listed(lost, 8)}."


def _lose(draft: Draft, bearer: Character, line: str, *, left_here: bool) -> None:
    item = next((one for one in draft.borne_items if (one.bearer, one.name) == (bearer.id, line)), None)
    if item is None:  # gear is only a list under these rules
        remove_line(draft, bearer, line)
    elif left_here:
        put_item(draft, item.replace(place=party_place(draft)))
        caches.update_cache(draft, party_place(draft), on_offer=True)
    else:
        remove_item(draft, item)


def kindle(draft: Draft) -> str:
    """Lights the first light that is out and can burn, unless one is lit already."""
    if not resource_modes.tracks_light(draft) or light.lights_here(draft):
        return ""
    if (unlit := next((one for one in draft.all(Light) if not one.lit and light.can_burn(draft, one)), None)) is None:
        return "The party has no light that would burn."
    return f"{capitalised(light.light_name(draft, draft.edit(unlit, lit=True)))} is lit."


def put_out_lights(draft: Draft, dice: Dice) -> None:
    burning = light.lights_here(draft)
    for one in burning:
        draft.edit(one, lit=False)
    if burning:
        light.darkness_falls(draft)
