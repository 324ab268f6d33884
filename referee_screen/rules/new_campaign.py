"""Creating a new campaign: its party, its first levels, and every other record that it starts with."""

from collections.abc import Iterable, Iterator, Sequence

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR
from referee_screen.common.progress import Progress
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.activity import Agenda, StandingOrders, Tasks
from referee_screen.model.campaign import EDITION, Campaign, Counters, Setup
from referee_screen.model.clock import Clock
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.hazard import Hazard
from referee_screen.model.packs.contents import Pack
from referee_screen.model.party import MAX_CHARACTERS, Expedition, Hunger, Party, Upkeep
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.model.record import Numbered, Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.money import OUR_MONEY
from referee_screen.model.world import LARGEST_RADIUS, MAX_HEXES, MAX_LEVELS, City, Extent, Faction, Hex, Level
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.relabelling import relabelled
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import consequences, stocking
from referee_screen.rules.packs.starting import StartingPack, levels_needed
from referee_screen.rules.party import characters
from referee_screen.rules.people import leads
from referee_screen.rules.referee import sessions
from referee_screen.rules.supplies import light
from referee_screen.rules.travel import arrival
from referee_screen.rules.world import hex_generation, level_generation
from referee_screen.rules.world.courses.laying import follow_changes, lay_courses


def create_campaign_records(
    name: str,
    names: Sequence[str],
    ruleset: Ruleset,
    content: Iterable[Record],
    *,
    seed: int,
    radius: int | None = None,
    levels: int = 1,
    roll_ahead: bool = False,
    stock: bool = False,
    with_leads: bool = False,
    blank: bool = False,
    pack: Pack | None = None,
    progress: Progress | None = None,
) -> Iterator[Record]:
    """All the records of a new campaign, with characters of these `names` standing at the borehole of level 1.

    It refuses at once, but rolls each level ahead only as its records are asked for, and then lets go of them.
    `with_leads`, the party has heard town's rumours already. Otherwise it hears them as play begins.
    A `blank` campaign may lack the tables that its rules name, and is never given the built-in content.
    A `pack` goes on top of the content, and is given as many levels, as large, as its dungeons had.
    """
    if not name.strip():
        raise Refusal("A campaign needs a name.")
    if not 1 <= levels <= MAX_LEVELS:
        raise Refusal(f"A campaign has from 1 to {MAX_LEVELS} levels, not {levels:,}.")
    if radius is not None and not 1 <= radius <= LARGEST_RADIUS:
        raise Refusal(f"A level’s radius is from 1 to {LARGEST_RADIUS}, since it holds at most {MAX_HEXES:,} hexes.")
    if len(names) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters, not {len(names):,}.")
    if stock:
        stocking.refuse_if_too_large(Extent(radius=radius or ruleset.city.radius).size)
    ruleset = ruleset.replace(money=ruleset.money.settled())
    start, lights = ruleset.time.starting_hour * HOUR, ruleset.light
    draft = Draft(Campaign(), progress)
    for record in (
        replace_or_refuse(Setup(name="?", seed=seed, edition=EDITION, blank=blank), name=name),
        Clock(now=start, woke=start),
        Party(lumens=lights.starting_lumens, flasks=lights.starting_flasks, torches=lights.starting_torches),
        *(
            Counters(),
            Agenda(),
            StandingOrders(),
            Hazard(),
            Tasks(),
            Hunger(),
            Upkeep(),
            City(),
            PlayerScreenState(),
            ruleset,
        ),
        Expedition(id=1, began=start),
    ):
        draft.put(record)
    dice = Dice(draft)
    sessions.begin_session(draft, sessions.BeginSession(), dice)
    if names:
        recruits = tuple(characters.Recruit(name=one) for one in names)
        characters.add_characters(draft, characters.AddCharacters(recruits=recruits), dice)
    light.new_lantern(draft)
    add_content(draft, content)
    starting, levels = (StartingPack(draft, pack), max(levels, levels_needed(pack))) if pack else (None, levels)
    for number in range(1, levels + 1):
        extent = Extent(radius=radius) if radius else starting.extent_of(number) if starting else None
        hex_generation.make_level(draft, dice, number, extent)
    if starting:
        starting.put_on_the_map(dice)
    if stock:
        return _stocked(draft, dice)
    return _rolled_and_entered(draft, dice, range(1, levels + 1) if roll_ahead else (), with_leads=with_leads)


def add_content(draft: Draft, content: Iterable[Record]) -> None:
    """Adds shipped records, in the campaign's money. Those that are numbered get its next ids, and rivals follow."""
    factions: dict[int | None, Faction] = {}
    for one in relabelled(tuple(content), OUR_MONEY, draft.rules.money):
        added = draft.put(one.replace(id=draft.new_id()) if isinstance(one, Numbered) else one)
        if isinstance(one, Faction) and isinstance(added, Faction):
            factions[one.id] = added
    for faction in factions.values():
        draft.edit(faction, rival=rival.id if (rival := factions.get(faction.rival)) else None)


def _stocked(draft: Draft, dice: Dice) -> Iterator[Record]:
    for level in draft.progress.through(draft.levels):
        level_generation.roll_ahead(draft, level_generation.RollAhead(level=level.number), dice)
    for level in draft.progress.through(draft.levels):
        stocking.stock_level(draft, stocking.StockLevel(level=level.number), dice)
    yield from _rolled_and_entered(draft, dice, (), with_leads=True)


def _rolled_and_entered(
    draft: Draft, dice: Dice, to_roll_ahead: Sequence[int], *, with_leads: bool
) -> Iterator[Record]:
    if to_roll_ahead:
        lay_courses(draft, draft.keyed(Hex).values())
    for number in draft.progress.through(to_roll_ahead):
        before = dict(draft.keyed(Hex))
        level_generation.roll_ahead(draft, level_generation.RollAhead(level=number), dice)
        follow_changes(draft, [(before.get(key), hex_) for key, hex_ in draft.keyed(Hex).items()])
        for hex_ in list(draft.keyed(Hex).values()):
            # The next level looks for the stairs of this one, and the party arrives at the borehole and looks round.
            is_needed = (hex_.stairs and hex_.level == number) or (with_leads and hex_.level == 1)
            if not is_needed and hex_.place.distance(CENTRE) > 1:
                draft.forget(hex_)
                yield hex_
    draft.edit(draft.agenda, now_panel_from=draft.one(Counters).last_entry + 1)
    if with_leads and draft.rules.people.in_use:
        consequences.prepare_level(draft, dice.unattended(), draft.one(Level, 1))
        leads.leave_town_with_leads(draft, dice.unattended())
    if not to_roll_ahead:
        lay_courses(draft, draft.keyed(Hex).values())
    arrival.enter(draft, dice, 1, CENTRE, None)
    yield from draft.records()
