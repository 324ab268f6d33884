"""Creating a new campaign: its party, its first levels, and every other record that it starts with."""

from collections.abc import Iterable, Iterator, Sequence

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR
from referee_screen.common.progress import Progress
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.activity import Agenda, StandingOrders, Tasks
from referee_screen.model.campaign import Campaign, Counters, Setup
from referee_screen.model.clock import Clock
from referee_screen.model.draft import Draft
from referee_screen.model.hazard import Hazard
from referee_screen.model.party import MAX_CHARACTERS, Expedition, Hunger, Party, Upkeep
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.model.record import Numbered, Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.world import LARGEST_RADIUS, MAX_HEXES, MAX_LEVELS, City, Extent, Hex
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import characters
from referee_screen.rules.referee import sessions
from referee_screen.rules.supplies import light
from referee_screen.rules.travel import arrival
from referee_screen.rules.world import hex_generation, level_generation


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
    progress: Progress | None = None,
) -> Iterator[Record]:
    """All the records of a new campaign, with characters of these `names` standing at the borehole of level 1.

    It refuses at once, but rolls each level ahead only as its records are asked for, and then lets go of them.
    """
    if not name.strip():
        raise Refusal("A campaign needs a name.")
    if not 1 <= levels <= MAX_LEVELS:
        raise Refusal(f"A campaign has from 1 to {MAX_LEVELS} levels, not {levels:,}.")
    if radius is not None and not 1 <= radius <= LARGEST_RADIUS:
        raise Refusal(f"A level’s radius is from 1 to {LARGEST_RADIUS}, since it holds at most {MAX_HEXES:,} hexes.")
    if len(names) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters, not {len(names):,}.")
    start, lights = ruleset.time.starting_hour * HOUR, ruleset.light
    draft = Draft(Campaign(), progress)
    for record in (
        replace_or_refuse(Setup(name="?", seed=seed), name=name),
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
    for one in content:
        draft.put(one.replace(id=draft.new_id()) if isinstance(one, Numbered) else one)
    for number in range(1, levels + 1):
        hex_generation.make_level(draft, dice, number, Extent(radius=radius) if radius else None)
    return _rolled_and_entered(draft, dice, range(1, levels + 1) if roll_ahead else ())


def _rolled_and_entered(draft: Draft, dice: Dice, to_roll_ahead: Sequence[int]) -> Iterator[Record]:
    for number in draft.progress.through(to_roll_ahead):
        level_generation.roll_ahead(draft, level_generation.RollAhead(level=number), dice)
        for hex_ in list(draft.keyed(Hex).values()):
            # The next level looks for the stairs of this one, and the party arrives at the borehole and looks round.
            if not (hex_.stairs and hex_.level == number) and hex_.place.distance(CENTRE) > 1:
                draft.forget(hex_)
                yield hex_
    draft.edit(draft.agenda, now_panel_from=draft.one(Counters).last_entry + 1)
    arrival.enter(draft, dice, 1, CENTRE, None)
    yield from draft.records()
