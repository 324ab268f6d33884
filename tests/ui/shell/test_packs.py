"""Making a pack, dropping one on the window, and starting from one, in the real window."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.content.packs.opening import open_pack
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.added import PackPart
from referee_screen.model.story.pages import Page
from referee_screen.model.world import Faction
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.ui.prep import pages
from referee_screen.ui.shell.packs.add_dialog import AddPackDialog
from referee_screen.ui.shell.packs.make_dialog import MakePackDialog
from tests.support.dragging import drag_event
from tests.support.packs import MARSH, dungeon, edited, png, zipped

FILES = edited(('kind = "shrine"', 'picture = "plan.png"')) | {"plan.png": png(), "rules.toml": 'name = "Marsh rules"'}


def drop(referee, widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = (QPointF(5, 5), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (drag_event(QDragEnterEvent, *how), QDropEvent(*how)):
        QApplication.sendEvent(widget, event)
    referee.settle()


def test_a_dropped_pack_is_previewed_added_packed_again_and_undone(playing, tmp_path, monkeypatch):
    controller = playing.workspaces.controller
    playing.prepare(PutCreature(creature=Creature(name="Bog hound", morale=2)))
    drop(playing, playing.window, zipped(tmp_path / "bad.zip", {"a.txt": ""}))
    assert controller.notice.text == "bad.zip is not a pack: it has no pack.toml."
    drop(playing, playing.workspaces.show_page(pages.TABLES), zipped(tmp_path / "marsh.zip", FILES))
    dialog = playing.window.findChild(AddPackDialog)

    def headings():
        return {
            (one := dialog.things.topLevelItem(n)).text(0): one.text(1)
            for n in range(dialog.things.topLevelItemCount())
        }

    assert (headings()["Creatures"], headings()["Rules"]) == ("1 new · 1 kept as you have it", "not taken")
    assert dialog.hexes["The Sunk Chapel"].text() == "5248 on level 1"
    dialog.hexes["The Sunk Chapel"].setText("9999")
    playing.tick(dialog.rules)
    playing.push("Add the pack", dialog)
    assert (headings()["Rules"], dialog.problem.text()[:31]) == ("taken", "9999 on level 1 is off the map.")
    dialog.hexes["The Sunk Chapel"].setText("5252 level 2")
    playing.push("Add the pack", dialog)
    hex_, _, chapel = dungeon(playing.campaign, "The Sunk Chapel")
    assert (hex_.level, hex_.place.label, playing.engine.picture(chapel.picture)) == (2, "5252", png())
    assert (playing.campaign.rules.name, controller.notice.news) == ("Marsh rules", "The Marsh is added")

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    playing.window.activateWindow()
    playing.workspaces.commands.run("make-pack")
    making = playing.window.findChild(MakePackDialog)
    playing.tick(making.only_own)
    assert [box.text() for box in making.parts.values() if box.isEnabled()] == ["Creatures (1)"]
    playing.tick(making.only_own)
    playing.tick(making.parts[PackPart.TABLES])
    making.version.setText("0.3")
    playing.push("Save", making)
    made = open_pack(tmp_path / "mine.zip")
    assert (made.pack.title, made.pack.tables, len(made.pack.dungeons), len(made.pictures)) == ("Test 0.3", (), 1, 1)

    notes = playing.workspaces.show_page(pages.NOTES)
    notes.show_thing(next(one for one in notes.index.things if one.kind == "page"))
    playing.workspaces.commands.run("undo")
    playing.settle()
    assert (playing.campaign.all(Page), playing.campaign.rules.name) == ([], "Megadungeon")


def test_a_campaign_is_started_from_a_pack_on_the_welcome_page(referee, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(zipped(tmp_path / "a.zip", MARSH)), ""))
    welcome = referee.start().window.welcome
    referee.push("Start from a pack")
    referee.push("From the pack The Marsh 1")
    drop(referee, referee.window, zipped(tmp_path / "b.zip", FILES))
    assert (welcome.game.currentText(), welcome.ruleset.isEnabled()) == ("As the pack has it", False)
    referee.tick(welcome.blank)
    referee.push("Begin the delve")
    campaign = referee.campaign
    assert (campaign.setup.name, campaign.rules.name) == ("The Marsh", "Marsh rules")
    assert [one.name for one in campaign.all(Faction)] == ["The Reedcutters"]
    assert referee.engine.picture(dungeon(campaign, "The Sunk Chapel")[2].picture) == png()
