"""The roll to escape a chase, whichever side is running, and what the party can drop to better it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import amount
from referee_screen.dice.percent import percent
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Bait, Creature
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.party import Character
from referee_screen.model.record import Frozen
from referee_screen.model.rolls import RollKind
from referee_screen.model.things.item import COIN, Item
from referee_screen.rules.core.resource_modes import is_ignored, spend_supply
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import survivors
from referee_screen.rules.items import stowing
from referee_screen.rules.items.gear_lists import remove_item
from referee_screen.rules.party import load, scores, speeds
from referee_screen.rules.supplies import darkness, light


class EscapeOdds(NamedTuple):
    """What those who flee must roll, and why."""

    die: str
    escapes_from: int
    modifiers: tuple[tuple[int, str], ...]

    @property
    def needs(self) -> int:
        """The least that the die itself must show."""
        return self.escapes_from - sum(shift for shift, _ in self.modifiers)

    @property
    def chance(self) -> Fraction:
        return 1 - scores.chance_of_at_most(self.die, self.needs - 1)

    @property
    def words(self) -> str:
        """As in "5+ on d6 (33.3%)"."""
        return f"{max(1, self.needs)}+ on {self.die} ({percent(self.chance)})"

    @property
    def reasons(self) -> str:
        shifts = [f"{'+' if shift > 0 else '−'}{abs(shift)} {why}" for shift, why in self.modifiers]
        return f"Usually {self.escapes_from}+, with {'; '.join(shifts)}." if shifts else ""

    def roll(self, dice: Dice, roll_id: str, label: str) -> tuple[bool, str]:
        """Whether they escape, and sentences that give the working."""
        detail = f"An escape is {self.needs} or over. {self.reasons}".strip()
        total = dice.roll(roll_id, label, self.die, RollKind.FIGHTS, detail=detail)
        return total >= self.needs, f"Rolled {total}, needing {max(1, self.needs)}. {self.reasons}".strip()


def escape_odds(campaign: Campaign, runners: float, pursuers: float, *, bait: bool = False) -> EscapeOdds:
    """The odds for runners of one speed against pursuers of another."""
    rules, against = campaign.rules.flight, f"{amount(runners)} against {amount(pursuers)}"
    modifiers = (
        (rules.faster if runners > pursuers else 0, f"for being faster, {against}"),
        (rules.slower if runners < pursuers else 0, f"for being slower, {against}"),
        (rules.dark if darkness.counts_as_dark(campaign) else 0, "in the dark"),
        (rules.bait if bait else 0, "for what is dropped"),
    )
    return EscapeOdds(rules.die, rules.escapes_from, tuple(one for one in modifiers if one[0]))


def must_be_dragged(campaign: Campaign) -> list[Character]:
    return [one for one in campaign.present if survivors.is_helpless(campaign, one)]


def party_speed(campaign: Campaign) -> float:
    """The speed of the slowest who is here. Dragging anybody helpless is the least speed that there is."""
    least = campaign.rules.travel.least_speed
    if must_be_dragged(campaign) or (load.counts_load(campaign) and load.load_of(campaign).unlifted):
        return least
    walkers = [one for one in campaign.present if not load.is_carried(campaign, one)]
    return min((speeds.speed_of(campaign, one) for one in walkers), default=least)


def pursuers(campaign: Campaign, encounter: Encounter) -> list[Creature]:
    """The kinds of creature that would give chase: those of the hostile foes who are able to run."""
    able = survivors.able_to_run(campaign, encounter.standing) if encounter.is_hostile else []
    return [encounter.creatures[which] for which in sorted({foe.creature for foe in able})]


class Drop(Frozen):
    """Something to throw to the pursuers. With no supply and no item, the referee rules what it is."""

    supply: str = ""
    item: int | None = None


def _amount_dropped(campaign: Campaign, supply: str) -> int:
    rules = campaign.rules.flight
    return {COIN: rules.coin_dropped, "rations": rules.rations_dropped}.get(supply, rules.oil_dropped)


def wanted_drops(campaign: Campaign, creatures: Iterable[Creature]) -> list[Drop]:
    """All that the party has which one of these creatures would stop for."""
    wants = {one.stops_for for one in creatures}
    supplies = {Bait.OIL: "flasks" if light.burns_flasks(campaign) else "lumens", Bait.FOOD: "rations", Bait.COIN: COIN}
    drops = [
        Drop(supply=supply)
        for bait, supply in supplies.items()
        if bait in wants
        and not is_ignored(campaign, supply)
        and getattr(campaign.party, supply) >= _amount_dropped(campaign, supply)
    ]
    if Bait.GEAR in wants and campaign.rules.load.in_use:
        drops += [Drop(item=item.id) for item in sorted(campaign.items_at_hand, key=lambda item: item.value)]
    return drops


def drop_words(campaign: Campaign, drop: Drop) -> str:
    if drop.item is not None:
        return campaign.one(Item, drop.item).name
    if drop.supply:
        return stowing.supply_words(campaign, drop.supply, _amount_dropped(campaign, drop.supply))
    return "something that they want"


def drop_as_bait(draft: Draft, encounter: Encounter, drop: Drop) -> None:
    """Takes what is dropped from the party, for good."""
    if drop != Drop() and drop not in wanted_drops(draft, pursuers(draft, encounter)):
        raise Refusal("The party does not have that, or they would not stop for it.")
    if drop.item is not None:
        remove_item(draft, draft.one(Item, drop.item))
    elif drop.supply:
        spend_supply(draft, drop.supply, _amount_dropped(draft, drop.supply))
        draft.edit(draft.party, haul=min(draft.party.haul, draft.party.purse))


def party_odds(campaign: Campaign, encounter: Encounter, drop: Drop | None = None) -> EscapeOdds | None:
    """The party's odds of escaping, or None if nothing would give chase. What it drops no longer weighs on it."""
    if not (chasing := pursuers(campaign, encounter)):
        return None
    lightened = Draft(campaign)
    if drop is not None:
        drop_as_bait(lightened, encounter, drop)
    return escape_odds(campaign, party_speed(lightened), max(one.speed for one in chasing), bait=drop is not None)
