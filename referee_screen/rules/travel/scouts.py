"""Scouting: a character who is faster than the party spends their spare movement points on the hex ahead."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import amount, counted, listed
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Known
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.reference import to_faction, to_person
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.links import link
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import signs
from referee_screen.rules.party import speeds
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.people import residents
from referee_screen.rules.tables import bestiary, head_counts
from referee_screen.rules.time import activities
from referee_screen.rules.travel import arrival, costs, exploring
from referee_screen.rules.world import sites
from referee_screen.rules.world.sides import refuse_if_solid, why_impassable


def spare_points(campaign: Campaign, character: Character) -> float:
    return max(0.0, speeds.speed_of(campaign, character) - speeds.points_a_day(campaign) - character.scouted)


def scouts(campaign: Campaign) -> list[Character]:
    return [character for character in campaign.people if spare_points(campaign, character)]


class Scout(Action):
    moves_play_on = True

    who: int
    direction: Direction | None = None  # None is the party's own hex


@rule("scout")
def scout(draft: Draft, action: Scout, dice: Dice) -> None:
    who, here, side = living_character(draft, action.who), draft.here, action.direction
    place, spare = here.place if side is None else here.place.beyond(side), spare_points(draft, who)
    draft.name_act(f"scout {place.label}")
    activities.refuse_unless_able_to_travel(draft, action)
    refuse_if_solid(draft, here.level, place)
    if side is not None and side not in costs.ways_out(draft):
        raise Refusal("The party knows no way there." if side in here.exits else why_impassable(here, side))
    if not spare:
        action.refuse_unless_overridden(f"{who.name} has no points to spare: a scout must be faster than the party.")
    hex_ = arrival.reveal_hex(draft, dice, here.level, place, None if side is None else side.opposite)
    if hex_.known is Known.EXPLORED or (who.id in hex_.scouts and not hex_.unmapped):
        raise Refusal(f"{who.name} already knows the way through {place.label}.")
    ground = costs.ground_of(draft, hex_)
    points = ground.explore.points + ground.cross.points
    if points > spare:
        action.refuse_unless_overridden(
            f"Scouting {hex_.ground} takes {counted(points, 'point')}, and {who.name} has {amount(spare)} to spare."
        )
    draft.edit(who, scouted=who.scouted + min(points, spare))
    check = (
        exploring.make_check(draft, dice, hex_, who, explored=False) if hex_.unmapped else exploring.ExplorationCheck()
    )
    if check.lost:
        draft.edit(hex_, times_lost=hex_.times_lost + 1)
        found = f"Lost in the maze, and maps nothing. {check.words}"
    elif hex_.unmapped:
        found = exploring.map_exit(draft, hex_, exploring.roll_new_route(dice, hex_))
    else:
        hex_ = draft.edit(hex_, scouts=(*hex_.scouts, who.id))
        seen = sites.sites_seen(draft, hex_)
        found = f"{arrival.exit_words(hex_)} {seen} Led by {who.name}, the party can simply cross it."
    if draft.rules.people.in_use and not check.lost:
        found += f" {_who_is_there(draft, dice, hex_)}"
    deed = f"{who.name} scouts {place.label}"
    aloud = "" if side is None else hex_.read_aloud
    text = " ".join(f"{hex_.ground.capitalize()}, for {counted(points, 'spare point')}. {found}".split())
    draft.log(Topic.TRAVEL, f"{deed} {hex_.title}", text, read_aloud=aloud, player_text=f"{deed} {hex_.players_title}.")
    if check.meets:
        signs.bring_encounter(draft, dice, f"{who.name}, alone")


def _who_is_there(draft: Draft, dice: Dice, hex_: Hex) -> str:
    """A scout's report of the people and creatures in a hex. Those creatures cannot then surprise the party."""
    hex_, said = residents.populate_hex(draft, dice, hex_), []
    if faction := draft.get(Faction, hex_.faction):
        said.append(f"Held by {link(draft, to_faction(faction.id))}.")
    if living_here := [link(draft, to_person(one.id)) for one in draft.indexed(Person, hex_.key)]:
        said.append(f"Living there: {listed(living_here)}.")
    wanderers = signs.sight_wanderers(draft, dice, hex_)
    seen = [wanderers] if wanderers else []
    if hex_.prepared:
        said.append(f"Waiting there: {head_counts.waiting_title(draft, hex_.prepared)}.")
        seen.append(hex_.prepared.name)
    names = (creature.name if (creature := bestiary.creature_named(draft, name)) else name for name in seen)
    draft.edit(draft.hazard, sighted=sorted({*draft.hazard.sighted, *names}))
    return " ".join((*said, f"On the move: {wanderers}.") if wanderers else said)
