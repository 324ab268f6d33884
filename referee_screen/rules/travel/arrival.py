"""Arriving at the end of a journey: paying its price, forced marches, getting lost, and entering a hex."""

from referee_screen.common.formatting import listed
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.activity import Activity, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Price
from referee_screen.model.table import Table
from referee_screen.model.world import Faction, Hex, Level
from referee_screen.rules.core.happenings import offer_choices
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings, signs
from referee_screen.rules.party import scores, speeds
from referee_screen.rules.party.health import exhaust
from referee_screen.rules.sheets import creatures
from referee_screen.rules.tables import bestiary
from referee_screen.rules.tables.table_rolls import roll_on
from referee_screen.rules.time import weariness
from referee_screen.rules.travel import costs, exploring
from referee_screen.rules.world import hex_generation, level_generation, regions, sites
from referee_screen.rules.world.sides import why_impassable

_MOST_ROWS_READ = 100


def arrive(draft: Draft, dice: Dice, journey: Activity) -> None:
    if draft.is_wiped_out:
        return
    start, price = draft.here, Price(points=journey.points, minutes=journey.minutes)
    has_paid = not journey.explores or costs.leaving_is_free(draft, journey.side)
    explored = exploring.counts_as_explored(draft, start)
    _pay(draft, dice, price)
    if draft.is_wiped_out:
        return
    check = (
        exploring.ExplorationCheck()
        if has_paid
        else exploring.make_check(draft, dice, start, exploring.leader(draft), explored=explored)
    )
    if check.meets:
        signs.bring_encounter(draft, dice, "Wandering monsters")
    if check.lost:
        _be_lost(draft, dice, check.words)
    else:
        _get_there(draft, dice, journey, speeds.price_words(draft, price))
    party = draft.party
    if draft.rules.travel.halt_halfway and not party.halted and price.minutes and speeds.share_left(draft) <= 0.5:
        draft.edit(party, halted=True)
        draft.log(Topic.TRAVEL, "Halfway through the day’s march, the party takes a short halt")
        weariness.halt(draft, Scale.WAITING, paused=draft.agenda.stopped)


def _pay(draft: Draft, dice: Dice, price: Price) -> None:
    if speeds.is_forced(draft, price):
        _forced_march(draft, dice, price)
    party = draft.party
    spent = party.points_spent + min(price.points, speeds.points_left(draft))
    draft.edit(party, points_spent=spent, minutes_marched=party.minutes_marched + price.minutes)


def _forced_march(draft: Draft, dice: Dice, price: Price) -> None:
    ability, title = draft.rules.travel.forced_march_check, f"Forced march: {speeds.shortfall(draft, price)}"
    failed = [one.id for one in draft.living if one.mount is None and not scores.passes(draft, dice, one.id, ability)]
    if failed:
        exhaust(draft, [draft.one(Character, who) for who in failed], 1, Topic.PARTY, title)
    elif draft.living:
        draft.log(Topic.PARTY, title, f"Everyone passes the {scores.score_for(draft, ability)} check.")


def _get_there(draft: Draft, dice: Dice, journey: Activity, paid: str) -> None:
    """Carries out a journey on which the party was not lost. `paid` is its price in words."""
    start, side, learnt = draft.here, journey.side, ""
    if journey.new_route and start.unmapped:
        side = exploring.roll_new_route(dice, start)
    elif journey.explores and not start.unmapped and start.known is not Known.EXPLORED:
        start = exploring.explore(draft, start)
        learnt = sites.sites_seen(draft, start)
    label = start.place.label
    took = f"It took {paid}." if journey.minutes or journey.points else ""
    if shut := _shut_meanwhile(draft, journey, side):
        draft.edit(draft.party, exit_is_free=not start.unmapped)
        draft.edit(draft.agenda, bound_for=None)
        draft.log(Topic.TRAVEL, f"The {journey.name} ends where it began", shut, weight=Weight.ALERT)
    elif side is not None and journey.explores and (site := sites.in_the_way(start, side)):
        draft.edit(draft.party, exit_is_free=not start.unmapped, barred_at=side, entered_at=0)
        stands = f"stands across the way {side.words}"
        draft.log(
            Topic.STRUCTURE,
            f"{site.name} {stands}",
            f"{took} {learnt}".strip(),
            read_aloud=site.read_aloud,
            player_text=f"{sites.players_site_title(draft, site)} {stands}.",
        )
        stop_time(draft)
    elif side is not None:
        verb = "goes" if journey.explores else "turns back"
        draft.log_bookkeeping(Topic.TRAVEL, f"The party {verb} {side.words} from {label}: {paid}")
        if journey.explores and side in start.unmapped:
            found, done = exploring.map_exit(draft, start, side), not draft.here.unmapped
            draft.log(Topic.TRAVEL, "A new route", found, player_text=f"The maze of {label} is mapped." if done else "")
        elif learnt:
            draft.log(Topic.STRUCTURE, f"Passed in {label}", f"{learnt} Turn straight back to visit.")
        enter(draft, dice, start.level, start.place.beyond(side), side.opposite)
    elif journey.level is not None:
        draft.log_bookkeeping(Topic.TRAVEL, f"The party leaves level {start.level}: {paid}")
        if draft.get(Level, journey.level) is None:
            hex_generation.make_level(draft, dice, journey.level, draft.one(Level, start.level).extent)
        enter(draft, dice, journey.level, start.place, None)
    else:
        draft.edit(draft.party, exit_is_free=True)
        stairs = f"Stairs lead to level {listed(map(str, start.stairs))}." if start.stairs else ""
        text = " ".join(filter(None, (took, "Leaving is now free.", stairs, learnt)))
        player_text = f"{label} {start.players_title} is explored. {stairs}".strip()
        draft.log(Topic.TRAVEL, f"{label} {start.title} is explored", text, player_text=player_text)


def _shut_meanwhile(campaign: Campaign, journey: Activity, side: Direction | None) -> str:
    """Why the way is shut, or "" if it is open. The map can be redrawn while a journey is interrupted."""
    here = campaign.here
    level, place = journey.level or here.level, here.place if side is None else here.place.beyond(side)
    made, beyond = campaign.get(Level, level), campaign.hex(level, place)
    if (made and not made.holds(place)) or (beyond and beyond.terrain is Terrain.ROCK):
        where = "" if level == here.level else f" on level {level}"
        return f"{place.label} is solid rock{where}."
    return "" if side is None or journey.anyway or here.sides[side].can_be_walked else why_impassable(here, side)


def _be_lost(draft: Draft, dice: Dice, why: str) -> None:
    """Rolls where the lost party ends up. It has paid the price, and maps nothing."""
    here, rules, leader, came_by = draft.here, draft.rules.exploring, exploring.leader(draft), draft.party.entered_by
    draft.edit(here, times_lost=here.times_lost + 1)
    draft.edit(draft.party, barred_at=None, at_wonder=False)
    stop_time(draft)

    def report(title: str, text: str = "", read_aloud: str = "", players_title: str = "") -> None:
        lost = f"Lost in {here.place.label}"
        player_text = f"{lost}: {players_title or title}. {read_aloud}".strip()
        draft.log(
            Topic.TRAVEL,
            f"{lost}: {title}",
            f"{why} {text}".strip(),
            read_aloud=read_aloud,
            weight=Weight.ALERT,
            player_text=player_text,
        )

    if rules.lost_table:
        row = roll_on(draft, dice, rules.lost_table, RollKind.ENCOUNTERS)
        report("still inside", row.words)
        offer_choices(draft, row.name or "Lost", row.text, row.choices)
        return
    luck = scores.luck_bonus(draft, dice, leader.id) if leader else 0
    total = dice.roll("lost", "Lost", rules.lost_die, RollKind.CHECKS, detail=f"At {luck:+} for luck.") + luck
    if rules.still_inside_to < total <= rules.back_to and came_by is not None and came_by in here.exits:
        report("back where they came from")
        enter(draft, dice, here.level, here.place.beyond(came_by), came_by.opposite)
    elif rules.back_to < total <= rules.outside_to and here.exits:
        side = dice.pick("lost-exit", "Which exit", here.exits, RollKind.MAP)
        report(f"out by the {side.words}")
        enter(draft, dice, here.level, here.place.beyond(side), side.opposite)
    elif total > rules.outside_to and (wonder := sites.add_wonder(draft, dice, draft.here)):
        draft.edit(draft.party, at_wonder=True)
        draft.edit(draft.agenda, bound_for=None)
        text = "A lost wonder, which can be found no other way."
        report(wonder.name, text, wonder.read_aloud, sites.players_site_title(draft, wonder))
    else:
        report("still inside")


def exit_words(hex_: Hex) -> str:
    if hex_.is_unmapped_maze:
        mapped = listed(side.words for side in hex_.known_exits)
        return f"Mapped routes lead {mapped}." if mapped else "No exit can be seen: a new route finds one."
    ways = [direction.words for direction in hex_.exits]
    special = {0: "No way is open.", 1: f"The only way leads {listed(ways)}.", 6: "Open on all six sides."}
    said = special.get(len(ways), f"Ways lead {listed(ways)}.")
    return " ".join((said, *(f"Blocked to the {one.side.words}: {one.name.lower()}." for one in hex_.blockages)))


def reveal_hex(draft: Draft, dice: Dice, level: int, place: Place, by: Direction | None) -> Hex:
    """Rolls the hex if it is new, and lifts its fog of war. `by` is the side that it is entered by."""
    hex_ = sites.name_sites(draft, dice, level_generation.hex_or_roll(draft, dice, level, place))
    # Whoever comes in by a side has already got past what stands across it.
    passed = [site.replace(passed=True) if site.across and site.side == by else site for site in hex_.sites]
    known = (
        Known.EXPLORED if hex_.terrain is Terrain.BOREHOLE else Known.SEEN if hex_.known is Known.ROLLED else hex_.known
    )
    ways_in = sorted({*hex_.ways_in, by}) if by is not None and hex_.terrain is Terrain.MAZE else hex_.ways_in
    return draft.edit(hex_, known=known, sites=passed, ways_in=ways_in)


def _hit_dice_words(campaign: Campaign, level: int) -> str:
    """The range of hit dice on a level's own encounter table, or "" if it gives none."""
    table = campaign.get(Table, campaign.one(Level, level).encounters)
    rows = (meetings.monster_row(table, row.low) for row in table.rows[:_MOST_ROWS_READ]) if table else ()
    met = (bestiary.read_row(campaign, row) for row in rows)
    dice = sorted(found.number for one in met if one.is_a_creature and (found := creatures.hit_dice(one.creature)))
    return " to ".join(dict.fromkeys(map(str, (*dice[:1], *dice[-1:])))).replace("1/2", "½")


def _danger_words(campaign: Campaign, level: int, other: int) -> str:
    here, there = _hit_dice_words(campaign, level), _hit_dice_words(campaign, other)
    against = f", against {there} on level {other}" if there not in ("", here) else ""
    return f" What wanders this level has {here} hit dice{against}." if here else ""


def enter(draft: Draft, dice: Dice, level: int, place: Place, by: Direction | None) -> None:
    """Puts the party in a hex, describes it in the journal, and meets whatever waits there."""
    old, now = draft.hex(level, place), draft.clock.now
    is_new, level_before = old is None or old.visited is None, draft.party.level
    hex_ = reveal_hex(draft, dice, level, place, by)
    heard = hex_.read_aloud if hex_.visited is None else hex_.heard
    hex_ = draft.edit(hex_, visited=now, heard=heard, prepared=hex_.prepared and hex_.prepared.replace(met=False))
    draft.edit(
        draft.party,
        level=level,
        place=place,
        entered_by=by,
        entered_at=now,
        exit_is_free=False,
        barred_at=None,
        at_wonder=False,
    )
    hex_ = regions.come_into_region(draft, dice, hex_)
    # A hex with no name has its ground for a title.
    ground = "" if hex_.terrain is Terrain.BOREHOLE or not hex_.name else f"{hex_.ground.capitalize()}. "
    held = f" Held by {in_a_sentence(faction.name)}." if (faction := draft.get(Faction, hex_.faction)) else ""
    title = f"{'' if is_new else 'Back in '}{place.label} {hex_.title}"
    danger = ""
    if level != level_before:
        title = f"{draft.one(Level, level).name}: {title}"
        danger = _danger_words(draft, level, level_before) if is_new else ""
    aloud = hex_.read_aloud if is_new else ""
    passing = not is_new and draft.agenda.bound_for not in (None, hex_.key)
    draft.log(
        Topic.TRAVEL,
        title,
        ground + exit_words(hex_) + held + danger,
        read_aloud=aloud,
        weight=Weight.QUIET if passing else Weight.PLAIN,
        player_text=f"{place.label} {hex_.players_title}. {aloud}".strip() if is_new else "",
    )
    meetings.meet_what_waits(draft, dice)
