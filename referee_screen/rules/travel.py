"""Travel. The party pays for the hex that it leaves, and so explores it."""

from typing import NamedTuple

from referee_screen.errors import Refusal
from referee_screen.hexes.grid import DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.city import MOST_LEVELS, Hex, Level
from referee_screen.model.clock import Doing, Scale, Span
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.model.ruleset import Ground, Price
from referee_screen.rules import city, spans
from referee_screen.rules.action import Action, rule
from referee_screen.rules.characters import passes_check
from referee_screen.rules.dice import Dice
from referee_screen.rules.exhaustion import exhaust
from referee_screen.rules.light import lumens_a_step, steps_until_dark
from referee_screen.words import HOUR, amount, counted, duration, listed

FREE = Price(points=0, minutes=0)


def speed_of(campaign: Campaign, character: Character) -> int:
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


def ground_of(campaign: Campaign, hex_: Hex) -> Ground:
    rules = campaign.rules.travel
    return next((ground for ground in rules.grounds if (hex_.going, hex_.terrain) in ground.hexes), rules.other_ground)


def price_words(price: Price) -> str:
    parts = [counted(price.points, "point")] if price.points else []
    return ", ".join([*parts, duration(price.minutes)] if price.minutes else parts) or "free"


class Fare(NamedTuple):
    """What going would cost, to be shown before it is paid."""

    price: Price
    lumens: int
    forced: bool
    explores: bool
    turns_back: bool = False
    risks: tuple[str, ...] = ()

    @property
    def brief(self) -> str:
        return "turn back, free" if self.turns_back else price_words(self.price) + ", forced" * self.forced

    @property
    def words(self) -> str:
        if self.turns_back:
            return "free: turning straight back"
        return price_words(self.price) + (f", {counted(self.lumens, 'lumen')}" if self.lumens else "")

    @property
    def in_full(self) -> str:
        return "\n".join((self.words, *self.risks))


def _fare(campaign: Campaign, price: Price, *, explores: bool) -> Fare:
    # Kept in turns, the die decides what burns, and it cannot be foretold.
    by_the_hour = spans.hour_scale(campaign, Scale.MOVING) is Scale.MOVING and price.minutes > 0
    steps = (campaign.clock.hour_carry + price.minutes) // HOUR if by_the_hour else 0
    lumens = min(campaign.party.lumens, steps * lumens_a_step(campaign))
    forced, rules, risks = price.points > points_left(campaign), campaign.rules, []
    if forced:
        score = rules.characters.scheme[rules.travel.forced_march_check]
        risks.append(f"Forced march: a {score} check each, or an exhaustion")
    if 0 < steps_until_dark(campaign) <= steps:
        risks.append("The light will fail on the way")
    return Fare(price, lumens, forced, explores, risks=tuple(risks))


def price_of(campaign: Campaign, hex_: Hex) -> Price:
    ground = ground_of(campaign, hex_)
    return ground.cross if hex_.known is Known.EXPLORED else ground.explore


def _price_of_leaving(campaign: Campaign) -> Price:
    return FREE if campaign.party.paid else price_of(campaign, campaign.here)


def _journey_in_hand(campaign: Campaign, side: Direction | None, level: int | None = None) -> Span | None:
    journeys = (span for span in campaign.agenda.spans if span.doing is Doing.JOURNEY)
    return next((span for span in journeys if (span.side, span.level) == (side, level)), None)


def _rest_of(campaign: Campaign, journey: Span) -> Fare:
    return _fare(campaign, Price(points=journey.points, minutes=journey.left), explores=journey.explores)


def fare(campaign: Campaign, side: Direction | None) -> Fare:
    """For leaving by that side or, with none, for exploring and staying."""
    party = campaign.party
    if span := _journey_in_hand(campaign, side):
        return _rest_of(campaign, span)
    if side is not None and side == party.entered_by and party.entered_at == campaign.clock.now:
        return Fare(FREE, 0, forced=False, explores=False, turns_back=True)
    return _fare(campaign, _price_of_leaving(campaign), explores=True)


def level_fare(campaign: Campaign, level: int) -> Fare:
    """Stairs are found by exploring, so their hex is paid for as well as the climb."""
    if span := _journey_in_hand(campaign, None, level):
        return _rest_of(campaign, span)
    leaving, climb = _price_of_leaving(campaign), campaign.rules.travel.change_level
    price = Price(points=leaving.points + climb.points, minutes=leaving.minutes + climb.minutes)
    return _fare(campaign, price, explores=True)


def levels_in_reach(campaign: Campaign, here: Hex) -> list[int]:
    if here.terrain is not Terrain.BOREHOLE:
        return list(here.stairs)
    made = [level.number for level in campaign.levels]
    return [number for number in sorted({*made, here.level + 1}) if number != here.level and number <= MOST_LEVELS]


def exit_words(hex_: Hex) -> str:
    ways = [direction.words for direction in DIRECTIONS if hex_.sides[direction].can_be_walked]
    said = ["Open on all six sides." if len(ways) == 6 else f"Ways lead {listed(ways)}." if ways else "No way is open."]
    for blockage in hex_.blockages:
        said.append(f"Blocked to the {blockage.side.words}: {blockage.name.lower()}.")
    return " ".join(said)


def _set_out(draft: Draft, action: Action, paying: Fare, name: str, side: Direction | None, level: int | None) -> None:
    spans.somebody_must_walk(draft, action)
    if _journey_in_hand(draft, side, level):
        journey = [one.but(anyway=one.anyway or action.anyway) for one in draft.agenda.spans]
        draft.edit(draft.agenda, spans=journey)
        spans.carry_on(draft, Doing.JOURNEY)
        return
    span = Span(
        doing=Doing.JOURNEY,
        name=name,
        scale=spans.hour_scale(draft, Scale.MOVING),
        minutes=paying.price.minutes,
        points=paying.price.points,
        explores=paying.explores,
        side=side,
        level=level,
        anyway=action.anyway,
    )
    spans.begin(draft, span)


class Move(Action):
    moves_play_on = True

    direction: Direction


@rule
def move(draft: Draft, action: Move, dice: Dice) -> None:
    here, direction = draft.here, action.direction
    label = here.place.beyond(direction).label
    city.refuse_if_solid(draft, here.level, here.place.beyond(direction))
    in_hand = _journey_in_hand(draft, direction)
    if not here.sides[direction].can_be_walked and not (in_hand and in_hand.anyway):
        action.object(why_not(here, direction))
        if here.sides[direction] is Side.SECRET:
            city.set_side(draft, here, direction, Side.DOOR)
    paying = fare(draft, direction)
    draft.call(f"turn back to {label}" if paying.turns_back else f"move to {label}")
    _set_out(draft, action, paying, f"journey to {label}", direction, None)


def why_not(hex_: Hex, direction: Direction) -> str:
    way = direction.words
    if blockage := hex_.blockage(direction):
        return f"The way {way} is blocked. {blockage.name}: {blockage.text}"
    return {
        Side.SECRET: f"The party has not found the secret door to the {way}.",
        Side.BLOCKED: f"The way {way} is blocked.",
        Side.ONE_WAY_IN: f"The door to the {way} does not open from this side.",
    }.get(hex_.sides[direction], f"There is only a wall to the {way}.")


class ExploreHere(Action):
    moves_play_on = True


@rule
def explore_here(draft: Draft, action: ExploreHere, dice: Dice) -> None:
    here = draft.here
    if here.known is Known.EXPLORED:
        raise Refusal(f"The party has already explored {here.place.label}.")
    draft.call(f"explore {here.place.label}")
    _set_out(draft, action, fare(draft, None), f"exploration of {here.place.label}", None, None)


class ChangeLevel(Action):
    moves_play_on = True

    level: int


@rule
def change_level(draft: Draft, action: ChangeLevel, dice: Dice) -> None:
    if action.level not in levels_in_reach(draft, draft.here):
        raise Refusal(f"No way leads from here to level {action.level}. The borehole reaches every level.")
    draft.call(f"go to level {action.level}")
    way = "descent" if action.level > draft.party.level else "climb"
    _set_out(draft, action, level_fare(draft, action.level), f"{way} to level {action.level}", None, action.level)


def arrive(draft: Draft, dice: Dice, journey: Span) -> None:
    """The hours have passed. Now the points are paid, and the party is where it was going."""
    if draft.is_wiped_out:
        return
    left, party = points_left(draft), draft.party
    if journey.points > left:
        _forced_march(draft, dice, journey.points, left)
    draft.edit(party, points_spent=party.points_spent + min(journey.points, left))
    start = draft.edit(draft.here, known=Known.EXPLORED) if journey.explores else draft.here
    paid = price_words(Price(points=journey.points, minutes=journey.minutes))
    if draft.is_wiped_out:
        return
    if journey.side is not None and (shut := _shut_meanwhile(draft, journey.side, anyway=journey.anyway)):
        draft.edit(party, paid=True)
        draft.log(Topic.TRAVEL, f"The {journey.name} ends where it began", shut, weight=Weight.ALERT)
    elif journey.side is not None:
        way = "goes" if journey.explores else "turns back"
        draft.jot(Topic.TRAVEL, f"The party {way} {journey.side.words} from {start.place.label}: {paid}")
        enter(draft, dice, start.level, start.place.beyond(journey.side), journey.side.opposite)
    elif journey.level is not None:
        draft.jot(Topic.TRAVEL, f"The party leaves level {start.level}: {paid}")
        if draft.get(Level, journey.level) is None:
            city.make_level(draft, dice, journey.level, draft.one(Level, start.level).radius)
        enter(draft, dice, journey.level, start.place, None)
    else:
        draft.edit(party, paid=True)
        stairs = f" Stairs lead to level {listed(map(str, start.stairs))}." if start.stairs else ""
        text = f"It took {paid}. Leaving is now free.{stairs}"
        draft.log(Topic.TRAVEL, f"{start.place.label} {start.title} is explored", text)


def _shut_meanwhile(campaign: Campaign, side: Direction, *, anyway: bool) -> str:
    here = campaign.here
    beyond = campaign.hex(here.level, here.place.beyond(side))
    if beyond and beyond.terrain is Terrain.ROCK:
        return f"{beyond.place.label} is solid rock."
    return "" if anyway or here.sides[side].can_be_walked else why_not(here, side)


def _forced_march(draft: Draft, dice: Dice, points: float, left: float) -> None:
    rules = draft.rules
    score = rules.characters.scheme[rules.travel.forced_march_check]
    failed = [one.id for one in draft.living if not passes_check(draft, dice, one.id, score)[0]]
    title = f"Forced march: {counted(points, 'point')} with {amount(left)} left"
    if failed:
        exhaust(draft, [draft.one(Character, who) for who in failed], 1, Topic.PARTY, title)
    elif draft.living:
        draft.log(Topic.PARTY, title, f"Everyone passes the {score} check.")


def enter(draft: Draft, dice: Dice, level: int, place: Place, by: Direction | None) -> None:
    hex_ = draft.hex(level, place) or city.roll_hex(draft, dice, draft.one(Level, level), place)
    is_new, now = hex_.known is Known.ROLLED, draft.clock.now
    at_first_sight = Known.EXPLORED if hex_.terrain is Terrain.BOREHOLE else Known.SEEN
    hex_ = draft.edit(hex_, known=at_first_sight if is_new else hex_.known, visited=now)
    draft.edit(draft.party, level=level, place=place, entered_by=by, entered_at=now, paid=False)
    ground = "" if hex_.terrain is Terrain.BOREHOLE else f"{hex_.ground.capitalize()}. "
    draft.log(
        Topic.TRAVEL,
        f"{'' if is_new else 'Back in '}{place.label} {hex_.title}",
        ground + exit_words(hex_),
        read_aloud=hex_.read_aloud if is_new else "",
    )


class PutParty(Action):
    """A ruling: the party is there, and nothing is paid."""

    moves_play_on = True

    level: int
    place: Place


@rule
def put_party(draft: Draft, action: PutParty, dice: Dice) -> None:
    draft.call(f"put the party in {action.place.label}")
    city.refuse_if_solid(draft, action.level, action.place)
    spans.make_way_for(draft, Doing.JOURNEY)
    enter(draft, dice, action.level, action.place, None)
