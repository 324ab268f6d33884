"""Links in Now and the journal: hovering, following and coming back, in the real window."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from referee_screen.hexes.grid import CENTRE, Direction
from referee_screen.model.reference import to_creature, to_hex, to_room
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.travel.rooms import EnterSite
from referee_screen.rules.world.structure_edits import AddSite, MakeStructure
from referee_screen.ui.core.prose import ProseLabel
from referee_screen.ui.play.centre.stack import CentreView
from referee_screen.ui.play.docks import DockName
from referee_screen.ui.play.panels.journal import GUTTER
from referee_screen.ui.prep import pages


def test_a_link_is_followed_at_the_table_and_back_returns(playing):
    playing.die_off()
    playing.prepare(Move(direction=Direction(playing.campaign.here.exits[0])))
    here, controller = playing.campaign.here.key, playing.table.controller
    playing.prepare(WriteEntry(text="5050 is where [[Nobody]] waits"))
    label = next(one for one in playing.table.now.findChildren(ProseLabel) if "waits" in one.text())
    assert label.text() == "5050 is where Nobody waits"
    assert "<s>Nobody</s>" in QLabel.text(label)
    label.linkHovered.emit("0")
    assert "(5050)</b>" in label.toolTip()
    playing.click(label, QPoint(6, label.height() // 2))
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
