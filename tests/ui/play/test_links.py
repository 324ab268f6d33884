"""Links in Now and the journal: hovering, following and coming back, in the real window."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QTextEdit

from referee_screen.hexes.grid import CENTRE, Direction
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import to_creature, to_hex, to_room
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.fights.initiative import NextGo
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.referee.sessions import EndSession, WriteEntry
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, MakeStructure
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.text.prose import SpanKind
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.world.map_edits import EditHexes
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.play.centre.stack import CentreView
from referee_screen.ui.play.docks import DockName
from referee_screen.ui.play.panels.journal import GUTTER
from referee_screen.ui.prep import pages
from tests.support.cards import tip_at, words_in


def test_a_link_is_followed_at_the_table_and_back_returns(playing):
    playing.die_off()
    playing.prepare(Move(direction=Direction(playing.campaign.here.exits[0])))
    here, controller = playing.campaign.here.key, playing.table.controller
    playing.prepare(WriteEntry(text="5050 is where [[Nobody]] waits"))
    note = next(one for one in words_in(playing.table.now) if "waits" in one.text)
    assert note.text == "5050 is where Nobody waits"
    assert [span.kind for span in note.spans] == [SpanKind.LINK, SpanKind.BROKEN_LINK]
    assert "(5050)</b>" in tip_at(note.card, note.point_of("5050"))
    playing.click(note.card, note.point_of("5050"))
    assert (controller.selection, playing.workspaces.in_prep) == ((1, CENTRE), False)

    controller.open_link(to_creature("Bailiff"))
    assert playing.workspaces.prep.current == pages.BESTIARY
    playing.press("Alt+Left")
    assert (controller.selection, playing.workspaces.in_prep) == ((1, CENTRE), False)
    playing.press("Alt+Left")
    assert controller.selection == here

    playing.table.docks[DockName.JOURNAL].bring_forward()
    playing.settle()
    journal = playing.table.journal
    first = journal.journal.index(0)
    playing.click(journal.viewport(), QPoint(GUTTER + 6, journal.rows.top_of(first, journal.visualRect(first)) + 8))
    assert controller.selection == (1, CENTRE)

    playing.prepare(AddSite(level=1, place=here[1], kind="tomb"))
    site = playing.campaign.here.sites[-1].number
    playing.prepare(MakeStructure(level=1, place=here[1], site=site), EnterSite(site=site, anyway=True))
    last, centre = playing.campaign.structure.rooms[-1].number, playing.table.centre
    controller.open_link(to_room(*here, site, last))
    controller.open_link(to_hex(1, CENTRE))
    assert (centre.shown, controller.selection) == (CentreView.MAP, (1, CENTRE))
    playing.press("Alt+Left")
    assert (centre.shown, controller.room) == (CentreView.FLOOR, last)


def test_names_in_quiet_lines_and_in_the_recap_are_links(playing):
    playing.die_off()
    out = Direction(playing.campaign.here.exits[0])
    playing.prepare(Move(direction=out))
    here, controller = playing.campaign.here, playing.table.controller
    playing.prepare(Move(direction=out.opposite))
    number = here.place.label
    line = next(one for one in words_in(playing.table.now) if one.placed.cell.is_one_line and number in one.text)
    assert f"({number})</b>" in tip_at(line.card, line.point_of(number))
    playing.click(line.card, line.point_of(number))
    assert controller.selection == here.key
    playing.press("Alt+Left")
    assert controller.selection == (1, CENTRE)

    playing.prepare(EndSession(date="2026-01-01"), EditHexes(level=1, places=[here.place], changes={"name": "Xyzzy"}))
    told = next(one for one in words_in(playing.table.now) if one.is_quotation and "You went" in one.text)
    (link,) = told.spans
    assert told.text[link.start : link.end].lower() == here.players_name.removeprefix("The ").lower()
    assert "Xyzzy" not in told.text and number not in told.text
    playing.click(told.card, told.point_of(""))
    assert controller.selection == here.key


def test_the_referees_stress_is_shown_in_treasure_and_in_a_fight(playing):
    def markup(within, words):
        return next(QLabel.text(one) for one in within.findChildren(ProseLabel) if words in one.text())

    playing.die_off()
    playing.prepare(AddSite(level=1, place=CENTRE, kind="tomb"))
    at = {"level": 1, "place": CENTRE, "site": playing.campaign.here.sites[-1].number}
    playing.prepare(MakeStructure(**at), EnterSite(site=at["site"], anyway=True))
    playing.prepare(EditRoom(**at, room=1, changes={"treasure": "a **cursed** <b>boot"}))
    playing.table.controller.open_link(to_room(*at.values(), 1))
    assert "a <b>cursed</b> &lt;b&gt;boot" in markup(playing.table.room, "Treasure:")

    bailiff = playing.campaign.one(Creature, "Bailiff").replace(notes="*Never* runs. Owes 2d6*10 or 1d4*5.")
    playing.prepare(PutCreature(creature=bailiff, was="Bailiff"), StartEncounter(name="Bailiff", number="1"), NextGo())
    assert "<i>Never</i> runs. Owes 2d6*10 or 1d4*5." in markup(playing.table.centre, "Owes")
    playing.table.controller.open_link(to_creature("Bailiff"))
    playing.settle()
    assert playing.named("Notes", QTextEdit).toPlainText() == "Never runs. Owes 2d6*10 or 1d4*5."
