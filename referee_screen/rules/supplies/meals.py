"""Meals: buying, finding or stealing food, butchering and cooking the slain, and passing up a meal."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import Carcass, Spoils
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character, Hunger, Role
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Tracking
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.payments import pay
from referee_screen.rules.core.resource_modes import hunger_has_stages
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.experience import add_xp
from referee_screen.rules.party.health import afflict, exhaust
from referee_screen.rules.supplies import food_sources
from referee_screen.rules.supplies.custom_resources import give_boon
from referee_screen.rules.supplies.hunger import minutes_left, stage_now, stretch_now
from referee_screen.rules.tables import unwritten
from referee_screen.rules.tables.bestiary import creature_named
from referee_screen.rules.tables.table_rolls import headline, is_unwritten, roll_on

EATEN = "eaten"


def meals_matter(campaign: Campaign) -> bool:
    return campaign.rules.resources.food.setting not in (Tracking.IGNORED, Tracking.RESTOCKED)


def is_short_of_food(campaign: Campaign) -> bool:
    """True if the party is already the worse for hunger, or will be within a day."""
    if hunger_has_stages(campaign):
        return bool(stretch_now(campaign).number) or (minutes_left(campaign) or 0) <= DAY
    return campaign.rules.resources.food.is_counted and campaign.party.rations < len(campaign.people)


def meal_price(campaign: Campaign) -> int:
    rations = next((ware for ware in campaign.rules.town.wares if ware.supply == "rations"), None)
    if rations and campaign.rules.resources.food.is_counted:
        return -(-rations.price // rations.amount) * len(campaign.people)
    stage = stage_now(campaign) if hunger_has_stages(campaign) else campaign.rules.hunger.stages[0]
    return stage.price * len(campaign.people)


def cost_of_passing_up(campaign: Campaign) -> int:
    return stage_now(campaign).exhaustion_for_passing_up if hunger_has_stages(campaign) else 0


def chefs(campaign: Campaign) -> list[Character]:
    return [one for one in campaign.people if one.chef]


def uneaten_dead(campaign: Campaign) -> list[Character]:
    return [one for one in campaign.characters if one.dead and EATEN not in one.conditions]


def _meals_must_matter(campaign: Campaign) -> None:
    if not meals_matter(campaign):
        raise Refusal("These rules do not track food below.")


def _eat(draft: Draft, title: str, *more: str, player_text: str = "") -> None:
    food = draft.rules.resources.food
    _meals_must_matter(draft)
    if hunger_has_stages(draft):
        clears = stage_now(draft).eating_clears_exhaustion
        clears = clears and any(one.exhaustion for one in draft.living)
        for character in draft.living if clears else ():
            draft.edit(character, exhaustion=0)
        first = draft.rules.hunger.stages[0]
        said = f"That will do for {first.hours} h."
        if clears:
            said += " All exhaustion is cleared."
    else:
        said = give_boon(draft, food, "Well fed") or f"No ration is needed for {draft.rules.hunger.ration_hours} h."
    draft.put(Hunger())
    draft.log(Topic.HUNGER, title, " ".join((said, *more)), player_text=f"{player_text or title}.")


class BuyMeal(Action):
    pass


@rule("buy-meal")
def buy_meal(draft: Draft, action: BuyMeal, dice: Dice) -> None:
    draft.name_act("buy a meal")
    if meals_matter(draft):
        food_sources.refuse_without_a_source(draft, action, "buy")
    _eat(draft, f"The party buys a meal{pay(draft, action, meal_price(draft), 'The meal')}")


class EatFind(Action):
    stolen: bool = False


@rule("eat-find")
def eat_find(draft: Draft, action: EatFind, dice: Dice) -> None:
    draft.name_act("steal a meal" if action.stolen else "eat a meal")
    if action.stolen and food_sources.needs_a_source(draft):
        _meals_must_matter(draft)
        food_sources.refuse_without_a_source(draft, action, "steal")
        if not food_sources.steals_unseen(draft, dice):
            return
    _eat(draft, "The party steals a meal" if action.stolen else "The party eats what it has found")


def eat_what_is_offered(draft: Draft, dice: Dice) -> None:
    """Eats a meal that a choice has brought, under rules in which that matters."""
    if meals_matter(draft):
        _eat(draft, "The party eats")


def _take_carcass(draft: Draft) -> Carcass | None:
    spoils = draft.get(Spoils)
    if spoils is None:
        return None
    if spoils.coin:
        draft.edit(spoils, carcass=None)
    else:
        draft.remove(spoils)
    return spoils.carcass


class Butcher(Action):
    """Eats the carcass that a fight left on offer, or else a creature or a dead companion that is named."""

    creature: str = ""
    companion: int | None = None
    hp: int | None = None
    chef: int | None = None


@rule("butcher")
def butcher(draft: Draft, action: Butcher, dice: Dice) -> None:
    carcass = _carcass(draft, action, dice)
    creature, eaters = carcass.creature, draft.people
    draft.name_act(f"{'eat' if action.chef is None else 'cook'} {creature.name}")
    if not creature.edible:
        action.refuse_unless_overridden(
            f"{creature.name} cannot be eaten: {creature.inedible_because or 'it is not flesh and blood'}."
        )
    said, deed, taint = [], "The party eats", creature.taint
    if action.chef is not None:
        chef = living_character(draft, action.chef)
        if not chef.chef:
            action.refuse_unless_overridden(f"{chef.name} is not a monster chef.")
        deed = f"{chef.name} cooks"
        if xp := round(carcass.hp * draft.rules.game.our_xp):
            for eater in eaters:
                add_xp(draft, eater.id, xp)
            said.append(f"{xp} XP for each eater.")
        if taint and scores.passes(draft, dice, chef.id, draft.rules.hunger.chef_check):
            taint = ""
            said.append("Its ill effect is cooked out.")
    _eat(draft, f"{deed} {creature.name}", *said, player_text="" if carcass.shown else f"{deed} what was slain")
    madness = draft.rules.hunger.madness if creature.thinking else ""
    for table in filter(None, (taint, madness)):
        if is_unwritten(draft, table):
            unwritten.report(draft, table, Topic.HUNGER, "All who ate: an ill effect")
            continue
        row = roll_on(draft, dice, table, RollKind.ENCOUNTERS)
        for eater in eaters:
            afflict(draft, eater.id, headline(row, 40))
        draft.log_public_title(
            Topic.HUNGER, f"All who ate: {row.name or 'an ill effect'}", row.text, weight=Weight.ALERT
        )


def _carcass(draft: Draft, action: Butcher, dice: Dice) -> Carcass:
    if action.companion is not None:
        dead = draft.one(Character, action.companion)
        if not dead.dead:
            raise Refusal(f"{dead.name} is still alive.")
        if EATEN in dead.conditions:
            action.refuse_unless_overridden(f"{dead.name} has already been eaten.")
        afflict(draft, dead.id, EATEN)
        creature = Creature(name=dead.name, thinking=dead.role is not Role.ANIMAL)
        return Carcass(creature=creature, hp=dead.max_hp, shown=True)
    if name := action.creature.strip():
        creature = creature_named(draft, name) or replace_or_refuse(Creature(name="?"), name=name)
        hp = (
            dice.roll("carcass-hit-points", f"{name}’s hit points", creature.hit_points, RollKind.DETAILS)
            if action.hp is None
            else action.hp
        )
        return Carcass(creature=creature, hp=min(9_999, max(1, hp)))
    carcass = _take_carcass(draft)
    if carcass is None:
        raise Refusal("Nothing slain is on offer.")
    return carcass


class PassUpMeal(Action):
    was_no_chance: bool = False  # the referee rules that the slain were no chance of a meal


@rule("pass-up-meal")
def pass_up_meal(draft: Draft, action: PassUpMeal, dice: Dice) -> None:
    draft.name_act("leave the slain" if action.was_no_chance else "pass up a meal")
    _take_carcass(draft)
    title = "The party passes up a meal"
    if action.was_no_chance:
        return
    _meals_must_matter(draft)
    if cost := cost_of_passing_up(draft):
        exhaust(draft, draft.living, cost, Topic.HUNGER, title)
    else:
        text = f"That costs nothing more while {stage_now(draft).name}." if hunger_has_stages(draft) else ""
        draft.log(Topic.HUNGER, title, text)
