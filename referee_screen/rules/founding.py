"""The records of a new campaign."""

from collections.abc import Iterable, Sequence

from referee_screen.errors import Refusal
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.campaign import Campaign, Counters, Setup
from referee_screen.model.city import MOST_LEVELS, City
from referee_screen.model.clock import Agenda, Clock, Hazard, Orders
from referee_screen.model.draft import Draft
from referee_screen.model.party import MOST_CHARACTERS, Hunger, Party
from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.table import Table
from referee_screen.rules import characters, city, light, rolling_ahead, travel
from referee_screen.rules.action import revised
from referee_screen.rules.dice import Dice
from referee_screen.words import HOUR


def found_campaign(
    name: str,
    names: Sequence[str],
    ruleset: Ruleset,
    tables: Iterable[Table],
    *,
    seed: int,
    radius: int | None = None,
    levels: int = 1,
    roll_ahead: bool = False,
) -> list[Record]:
    if not name.strip():
        raise Refusal("A campaign needs a name.")
    if not 1 <= levels <= MOST_LEVELS:
        raise Refusal(f"A campaign has from 1 to {MOST_LEVELS} levels, not {levels:,}.")
    if len(names) > MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS} characters, not {len(names):,}.")
    start = ruleset.time.starting_hour * HOUR
    draft = Draft(Campaign())
    for record in (
        revised(Setup(name="?", seed=seed), name=name),
        Clock(now=start, woke=start),
        Party(lumens=ruleset.light.starting_lumens, torches=ruleset.light.starting_torches),
        *(Counters(), Agenda(), Orders(), Hazard(), Hunger(), City(), ruleset, *tables),
    ):
        draft.put(record)
    dice = Dice(draft)
    for number in range(1, levels + 1):
        city.make_level(draft, dice, number, radius)
    for character in names:
        characters.add_character(draft, characters.AddCharacter(name=character), dice)
    light.add_lantern(draft, light.AddLantern(), dice)
    for number in range(1, levels + 1) if roll_ahead else ():
        rolling_ahead.roll_ahead(draft, rolling_ahead.RollAhead(level=number), dice)
    draft.edit(draft.agenda, scene_from=draft.one(Counters).last_entry + 1)
    travel.enter(draft, dice, 1, CENTRE, None)
    return [change.record for change in draft.changes()]
