"""Henchmen and animals: hiring them, and a henchman's wages and loyalty."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, capitalised, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character, Expedition, Role
from referee_screen.model.reference import to_character, to_town
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset.downtime import HIGHEST_LOYALTY
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import stowing
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.party.characters import Recruit, enlist, living_character, numbered_name
from referee_screen.rules.party.health import update_after_party_change
from referee_screen.rules.tables.table_rolls import headline, roll_on
from referee_screen.rules.town.spending import refuse_unless_in_town, spend


class Hire(Action):
    """Hires a henchman, or buys an animal of the kind given. A henchman with no name is rolled from a table."""

    name: str = ""
    animal: str = ""


@rule("hire")
def hire(draft: Draft, action: Hire, dice: Dice) -> None:
    rules = draft.rules.town
    draft.name_act(f"buy a {action.animal}" if action.animal else "hire a henchman")
    refuse_unless_in_town(draft, action)
    prices = {"": rules.hiring, **{one.name: one.price for one in rules.animal_prices}}
    price = prices.get(action.animal)
    if price is None:
        raise Refusal(f"No {action.animal} is for sale.")
    paid = spend(draft, dice, action, price, f"A {action.animal or 'henchman'}")
    if action.animal:
        recruit = Recruit(
            name=action.name.strip() or capitalised(action.animal), role=Role.ANIMAL, ancestry=action.animal
        )
    elif action.name.strip():
        recruit = Recruit(name=action.name, role=Role.HENCHMAN)
    else:
        row = roll_on(draft, dice, rules.hirelings, RollKind.DETAILS, dealt=True)
        name = headline(row) or numbered_name(draft, "Henchman")
        recruit = Recruit(name=name, role=Role.HENCHMAN, good_at=row.text[:200] if row.name else "")
    hired = enlist(draft, dice, recruit)
    draft.log_public(
        Topic.TOWN, f"{hired.name} joins the party{paid}", f"Good at: {hired.good_at}." if hired.good_at else ""
    )


def henchmen(campaign: Campaign) -> list[Character]:
    """The party's henchmen, under rules that give them wages and loyalty."""
    return [one for one in campaign.living if one.role is Role.HENCHMAN and campaign.rules.downtime.in_use]


def wage_of(campaign: Campaign, henchman: Character) -> int:
    return campaign.rules.downtime.wage if henchman.wage is None else henchman.wage


def loyalty_of(campaign: Campaign, henchman: Character) -> int:
    return campaign.rules.downtime.loyalty if henchman.loyalty is None else henchman.loyalty


def _shift_loyalty(draft: Draft, henchman: Character, by: int) -> int:
    loyalty = max(0, min(HIGHEST_LOYALTY, loyalty_of(draft, henchman) + by))
    draft.edit(henchman, loyalty=loyalty)
    return loyalty


def _stays_loyal(draft: Draft, dice: Dice, henchman: Character) -> tuple[bool, str]:
    """Rolls for loyalty, and returns whether it holds, with a sentence on the roll."""
    loyalty, notation = loyalty_of(draft, henchman), draft.rules.downtime.loyalty_dice
    label, detail = f"{henchman.name}’s loyalty", f"It holds on {loyalty} or under."
    total = dice.roll(f"loyalty/{henchman.id}", label, notation, RollKind.CHECKS, detail=detail)
    return total <= loyalty, f"{total} against a loyalty of {loyalty}."


class CheckLoyalty(Action):
    """Finds out whether a henchman will do something dangerous."""

    who: int


@rule("check-loyalty")
def check_loyalty(draft: Draft, action: CheckLoyalty, dice: Dice) -> None:
    henchman = living_character(draft, action.who)
    if henchman not in henchmen(draft):
        raise Refusal(f"{henchman.name} has no loyalty to check.")
    draft.name_act(f"check {henchman.name}’s loyalty")
    holds, words = _stays_loyal(draft, dice, henchman)
    draft.log(Topic.PARTY, f"{henchman.name} {'will do it' if holds else 'refuses'}", words)


def update_wages_and_loyalty(draft: Draft, dice: Dice, expedition: Expedition) -> None:
    """Each henchman who has come back is owed wages. A death tests their loyalty, and a safe haul raises it."""
    days = max(1, -(-(draft.clock.now - expedition.began) // DAY))
    somebody_died = any(one.name in expedition.dead and one.role is not Role.ANIMAL for one in draft.characters)
    has_haul = expedition.treasure if expedition.brought_up is None else expedition.brought_up
    for henchman in (one for one in henchmen(draft) if one.id in expedition.came_back):
        earned = days * wage_of(draft, henchman) if resource_modes.tracks_coin(draft) else 0
        henchman = draft.put(replace_or_refuse(henchman, wages_owed=henchman.wages_owed + earned))
        if somebody_died:
            holds, words = _stays_loyal(draft, dice, henchman)
            if holds:
                draft.log(Topic.PARTY, f"{henchman.name} stays on", words)
            else:
                _leave(draft, dice, henchman, words)
        elif has_haul:
            loyalty = _shift_loyalty(draft, henchman, 1)
            draft.log_bookkeeping(Topic.PARTY, f"{henchman.name}’s loyalty is {loyalty}, after a safe and paying trip")


def _leave(draft: Draft, dice: Dice, henchman: Character, why: str) -> None:
    """A henchman quits, with such wages as the purse can pay. What they carried goes to the store."""
    draft.edit(henchman, retired="one who has seen enough", wages_owed=0)
    update_after_party_change(draft)
    things = stowing.items_at(draft, to_character(henchman.id)) if draft.rules.load.in_use else []
    for item in things:
        put_item(draft, item.replace(place=to_town()))
    wages = min(henchman.wages_owed, draft.party.purse) if resource_modes.tracks_coin(draft) else 0
    said = (
        why,
        f"Paid off with {draft.rules.money.words(wages)}." if wages else "",
        f"In the store: {stowing.things_words(draft, things)}." if things else "",
    )
    title = f"{henchman.name} has seen enough, and leaves"
    draft.log_public_title(Topic.PARTY, title, " ".join(filter(None, said)), weight=Weight.ALERT)
    spend(draft, dice, Action(), wages, "Paying off")


def pay_wages(draft: Draft, dice: Dice, action: Action) -> tuple[int, list[Character]]:
    """Pays each henchman whom the purse can pay in full. Returns the sum, and those who are left unpaid.

    Anybody unpaid who was to go down stays in town, and loses loyalty.
    """
    paid, unpaid = 0, []
    for henchman in henchmen(draft) if resource_modes.tracks_coin(draft) else ():
        if henchman.wages_owed <= draft.party.purse:
            spend(draft, dice, action, henchman.wages_owed, "Wages")
            draft.edit(henchman, wages_owed=0)
            paid += henchman.wages_owed
        elif not henchman.stays_in_town:
            _shift_loyalty(draft, henchman, -1)
            unpaid.append(draft.edit(henchman, stays_in_town=True))
    if paid:
        draft.log_bookkeeping(Topic.TOWN, f"Wages of {draft.rules.money.words(paid)} are paid")
    if unpaid:
        title = f"{listed(one.name for one in unpaid)} will not go down unpaid"
        draft.log_public_title(Topic.TOWN, title, "Loyalty falls by 1.", weight=Weight.ALERT)
    return paid, unpaid


def could_take_over(campaign: Campaign) -> list[Character]:
    """The henchmen at hand, any of whom a player who has lost a character could play instead."""
    return [one for one in campaign.living if one.role is Role.HENCHMAN]
