"""The bestiary: a page for each creature."""

import re
from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.reference import to_creature
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.game import SaveStyle
from referee_screen.model.table import Table
from referee_screen.rules.core.action import Action
from referee_screen.rules.sheets import armour, creature_edits, creature_words, creatures
from referee_screen.rules.stat_blocks.block import armour_as_typed
from referee_screen.rules.tables import bestiary, bestiary_edits, stat_lines
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.linked_from import LinkedFrom
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.players_marks import paragraph_seen_by_players
from referee_screen.ui.fields.record_forms.field_spec import Path
from referee_screen.ui.forms.portrait import Portrait
from referee_screen.ui.prep.base.record_list_page import RecordListPage, heading, remark
from referee_screen.ui.prep.bestiary.creature_numbers import STORED, CreatureNumbers
from referee_screen.ui.prep.bestiary.transfer import BestiaryTransfer
from referee_screen.ui.widgets.basics import Button, column, framed, row, say
from referee_screen.ui.widgets.invitation import Invitation


def tables_with(campaign: Campaign, creature: Creature) -> list[str]:
    """The tables that have a row which brings this creature."""
    names, found = bestiary.names_of(creature.name, creature.plural), []
    any_name = re.compile("|".join(map(re.escape, names)))
    for table in campaign.keyed(Table).values():
        # In our own tables a creature has a row to its name. Any other mention is only scenery.
        rows = (row for row in table.rows if row.name or table.own)
        likely = (row for row in rows if any_name.search((row.name or row.text).casefold()))
        if any(bestiary.read_row(campaign, row).creature == creature for row in likely):
            found.append(table.name)
    return sorted(found)


def picked_out(line: str) -> str:
    if not line.strip():
        return ""
    block = stat_lines.block_in(line)
    values = {
        "hit points": block.hit_points,
        "armour class": armour_as_typed(block),
        "damage": block.damage,
        "number appearing": block.number,
        "morale": block.morale,
    }
    found = [f"{name} {value}" for name, value in values.items() if value is not None]
    return f"Picked out: {listed(found)}." if found else "No hit dice, armour class, damage or morale were found in it."


def _worked_out(campaign: Campaign, creature: Creature) -> str:
    """The numbers that the game works out, and that have no place in the stat block above."""
    game, numbers = campaign.rules.game, creature_words.numbers(campaign, creature)
    names = ["hit points", "armour"] if armour.has_fixed_armour(campaign) else []
    names += ["morale", "saves"] if game.morale_save else ["saves"]
    said = ", ".join(f"{name} {numbers[name]}" for name in names if name in numbers)
    return f"In play: {said}." if said else ""


class BestiaryPage(RecordListPage[Creature]):
    watches = (Creature, Table, Ruleset)
    noun = "creature"

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller, Creature)
        self.transfer = BestiaryTransfer(self)

    def show_creature(self, name: str) -> None:
        if creature := self.records.get(name) or bestiary.creature_named(self.controller.campaign, name):
            self.turn_to(creature.key)

    def invitation(self) -> QWidget:
        words = "Paste stat blocks from any old-school game, or drop a file of them here."
        begin = Button("Import creatures…", lambda: self.transfer.open_import(), glyph="file-input", look="primary")
        return Invitation("paw-print", "No creatures yet", words, begin)

    def set_out(self) -> Iterator[QWidget | QLayout]:
        self.picked, self.met, self.in_play = remark("muted"), remark(), remark("muted")
        self.portrait = Portrait(self.controller, 56)
        self.numbers = CreatureNumbers(self.controller, lambda: self.records.get(self.key))
        yield row(self.portrait, self.head("name", ("plural", "plural")))
        yield self.figures(*STORED, "treasure", first=self.numbers.tiles)
        yield self.in_play
        yield self.field("attacks", "Such as 2 claws (1d4), 1 bite (1d8)")
        self._from_the_book = framed(self.field("movement"))
        yield self._from_the_book
        yield self.prose("sign", "What the party finds before it meets one", aloud=True)
        paragraph_seen_by_players(self, self.form.spec.fields["sign"].title)
        yield self.markdown("want", "What would make it go away")
        self._save = framed(self.field("save"))
        yield self._save
        self._chase = framed(column(self.field("speed"), self.field("stops_for"), gap=4))
        yield self._chase
        yield self.markdown("notes", "How it fights, and what it knows")
        yield self.field("doing")
        yield self.prose("stat_line", "Paste one from any old-school game, such as HD 2+1, AC 6, ML 8", self.picked)
        self._saves = framed(self.field("saves"))
        yield self._saves
        yield self.ticks("Mind", "thinking")
        yield self.ticks("On the move", "shows_light", "noisy")
        yield self.noted("Met on", self.met)
        yield heading("In the pot")
        yield self.ticks("As food", "edible")
        self._why_not, self._taint = framed(self.field("inedible_because")), framed(self.field("taint"))
        self.linked_from = LinkedFrom(self.controller, heading)
        yield from (self._why_not, self._taint, self.linked_from)

    def show_more(self, record: Creature) -> None:
        campaign, game = self.controller.campaign, self.controller.campaign.rules.game
        self.portrait.show_for(to_creature(record.name))
        self.numbers.show(record, self.tiles)
        say(self.in_play, _worked_out(campaign, record))
        self._from_the_book.setVisible(bool(record.blank or record.stat_line or record.movement))
        self._save.setVisible(not (game.saves and game.save_style is SaveStyle.NUMBER))
        self._saves.setVisible(bool(game.saves))
        say(self.picked, picked_out(record.stat_line))
        nowhere = "No table yet. Put its name in a row of an encounter table, and it will be met there."
        self.met.setText(listed((f"“{name}”" for name in tables_with(self.controller.campaign, record)), 12) or nowhere)
        self.linked_from.show_for(to_creature(record.name))
        self._why_not.setVisible(not record.edible)
        self._taint.setVisible(record.edible)
        self._chase.setVisible(self.controller.campaign.rules.flight.in_use)

    def line_for(self, record: Creature) -> tuple[str, str]:
        campaign = self.controller.campaign
        if armour.has_armour_class(campaign):
            return record.name, f"HD {creature_edits.text_of(campaign, record, 'hit_dice')[:7] or '?'}"
        return record.name, (creatures.hit_points(campaign, record) or "?")[:10]

    def save(self, record: Creature, path: Path) -> None:
        if path[0] in ("armour", "avoidance"):
            record = record.replace(blank=[stat for stat in record.blank if stat is not Stat.ARMOUR_CLASS])
        do_or_raise(self.controller, bestiary_edits.PutCreature(creature=record, was=str(self.key)))
        self.catch_up()

    def adding(self, like: Creature | None) -> Action:
        if like is None:
            return bestiary_edits.PutCreature(creature=bestiary.made_up(self.unused_name("New creature"), "1"))
        return bestiary_edits.PutCreature(creature=like.replace(name=self.unused_name(like.name), plural=""))

    def removing(self, record: Creature) -> Action:
        return bestiary_edits.RemoveCreature(name=record.name)
