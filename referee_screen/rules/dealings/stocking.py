"""Stocking a level: making at once every hex, structure, person and lead that play would have made when needed."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.reference import to_room
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Hex, Level, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import consequences
from referee_screen.rules.people import leads, residents
from referee_screen.rules.structures import structures
from referee_screen.rules.world import level_generation

MAX_STOCKED = 3_000  # hexes, which have some 8,000 structures


class StockLevel(Action):
    level: int


@rule("stock-level")
def stock_level(draft: Draft, action: StockLevel, dice: Dice) -> None:
    level, dice = draft.one(Level, action.level), dice.unattended()
    refuse_if_too_large(level.extent.size)
    if any(draft.hex(level.number, place) is None for place in level.places()):
        level_generation.roll_ahead(draft, level_generation.RollAhead(level=level.number), dice)
    draft.name_act(f"stock {level.name}")
    had = len(draft.keyed(Person)), len(draft.keyed(Lead))
    places = sorted(
        (one.place for one in draft.hexes(level.number) if one.terrain is not Terrain.ROCK),
        key=lambda one: (one.distance(CENTRE), one),
    )
    consequences.prepare_level(draft, dice, level)
    for place in places:
        residents.populate_hex(draft, dice, draft.one(Hex, (level.number, place)))
    for place in draft.progress.through(places):
        _stock_hex(draft, dice, draft.one(Hex, (level.number, place)))
    people, made = len(draft.keyed(Person)) - had[0], len(draft.keyed(Lead)) - had[1]
    text = f"{counted(people, 'new person', 'new people')} and {counted(made, 'new lead')}." if people or made else ""
    draft.log_bookkeeping(Topic.MAP, f"{level.name} is stocked", text)


def refuse_if_too_large(hexes: int) -> None:
    if hexes > MAX_STOCKED:
        raise Refusal(
            f"A level of {hexes:,} hexes is too large to stock: the most is {MAX_STOCKED:,}. Play makes it as needed."
        )


def _stock_hex(draft: Draft, dice: Dice, hex_: Hex) -> None:
    insides = [structures.structure_of(draft, dice, hex_, site.number) for site in hex_.sites]
    if not draft.rules.people.in_use:
        return
    leads.locate_ways_to_clear(draft, dice, hex_)
    for structure in insides:
        leads.leave_a_paper(draft, dice, draft.one(Structure, structure.key))
        for room in structure.rooms:
            if artifact := draft.get(Artifact, room.artifact):
                leads.locate_manual(draft, dice, artifact, to_room(*structure.key, room.number))
    for person in draft.indexed(Person, hex_.key):
        if not person.has_leads:
            leads.give_leads(draft, dice, person)
