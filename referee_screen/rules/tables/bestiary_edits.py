"""Adding, changing, renaming and removing the creatures of the bestiary."""

from collections.abc import Iterator

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.model.world import Hex, Part, Prepared, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import plot_names
from referee_screen.rules.tables.bestiary import creatures, named_among, names_of, read_row
from referee_screen.rules.tables.outcome_names import Nameable, choices_naming, follow_rename
from referee_screen.rules.tables.stat_lines import from_stat_line


class PutCreature(Action):
    creature: Creature
    was: str = ""  # its name before this edit


@rule("put-creature")
def put_creature(draft: Draft, action: PutCreature, dice: Dice) -> None:
    creature, old = action.creature, draft.get(Creature, action.was)
    draft.name_act(f"{'change' if old else 'add'} {creature.name}")
    if any(one is not old and one.name.casefold() == creature.name.casefold() for one in creatures(draft)):
        raise Refusal(f"The bestiary already has a creature called {creature.name}.")
    if creature.taint and draft.get(Table, creature.taint) is None:
        raise Refusal(f"The table “{creature.taint}” is not in this campaign.")
    # A copy of another creature keeps whatever has been changed since its line was pasted.
    if creature.stat_line not in {one.stat_line for one in ([old] if old else creatures(draft))} | {""}:
        creature = from_stat_line(creature, creature.stat_line, draft.rules.game)
    if old:
        draft.remove(old)
    draft.put(creature)
    if old and (old.name, old.plural) != (creature.name, creature.plural):
        _follow_rename(draft, old, creature)


def _follow_rename(draft: Draft, old: Creature, new: Creature) -> None:
    """Renames a creature in the built-in tables and wherever it waits. The referee's own rows stay as typed."""
    follow_rename(draft, Nameable.CREATURE, lambda name: named_among([old], name), new.name)
    plot_names.follow_creatures_rename(draft, lambda name: named_among([old], name), new.name)
    names = {old.plural: new.plural or new.name, old.name: new.name}
    built_in = [table for table in draft.keyed(Table).values() if not table.own]
    rows = {row.name for table in built_in for row in table.rows}
    names = {was: now for was, now in names.items() if was and was != now and was in rows}
    for table in built_in:
        if any(row.name in names for row in table.rows):
            draft.edit(table, rows=[row.replace(name=names.get(row.name, row.name)) for row in table.rows])

    def renamed(waiting: Prepared | None) -> Prepared | None:
        if waiting is None:
            return None
        theirs = {"creature": new.name, "plural": new.plural}
        survivors = [one.replace(**theirs) if one.creature == old.name else one for one in waiting.survivors]
        return waiting.replace(
            name=names.get(waiting.name, new.name) if is_renamed(waiting) else waiting.name, survivors=survivors
        )

    def is_renamed(waiting: Prepared | None) -> bool:
        return bool(waiting and (waiting.name in names or (waiting.by_rules and named_among([old], waiting.name))))

    for hex_ in list(draft.keyed(Hex).values()):
        if is_renamed(hex_.prepared):
            draft.edit(hex_, prepared=renamed(hex_.prepared))
    for structure in list(draft.keyed(Structure).values()):
        if any(is_renamed(room.occupants) for room in structure.rooms):
            draft.edit(structure, rooms=[room.replace(occupants=renamed(room.occupants)) for room in structure.rooms])


class RemoveCreature(Action):
    name: str


@rule("remove-creature")
def remove_creature(draft: Draft, action: RemoveCreature, dice: Dice) -> None:
    draft.name_act(f"remove {action.name}")
    creature = draft.one(Creature, action.name)
    if where := list(dict.fromkeys(_own_uses(draft, creature))):
        action.refuse_unless_overridden(f"That would leave {creature.name} with no numbers in {listed(where)}.")
    draft.remove(creature)


def _own_uses(campaign: Campaign, creature: Creature) -> Iterator[str]:
    """Where the referee has put a creature: the hexes and rooms that it waits in, and their own tables."""
    for hex_ in campaign.keyed(Hex).values():
        if hex_.prepared and named_among([creature], hex_.prepared.name):
            yield f"{hex_.place.label} of level {hex_.level}"
    for structure in campaign.keyed(Structure).values():
        for room in structure.rooms:
            may_be_own = room.own is None or Part.OCCUPANTS in room.own
            if room.occupants and may_be_own and named_among([creature], room.occupants.name):
                yield f"{structure.place_name(room.number)} in {structure.place.label} of level {structure.level}"
    names = names_of(creature.name, creature.plural)
    for table in campaign.keyed(Table).values():
        likely = (row for row in table.rows if table.own and any(name in row.words.casefold() for name in names))
        if any(read_row(campaign, row).creature == creature for row in likely):
            yield f"the table “{table.name}”"
    yield from plot_names.uses_of_creature(campaign, lambda name: named_among([creature], name))
    if campaign.rules.choices.in_use:
        yield from choices_naming(campaign, Nameable.CREATURE, lambda name: named_among([creature], name))
