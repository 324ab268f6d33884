"""Clicking dice, sums and creatures in Now and in notes, in the real window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.world import Note
from referee_screen.rules.encounters.hazard import RollHazard
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, MakeStructure
from referee_screen.ui.core.links.notes_editor import NotesEditor
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.play.panels.room import RoomPanel
from tests.support.cards import words_in
from tests.support.referee import LEFT


def linked(referee):
    return [one for one in words_in(referee.table.now) if any(not span.to for span in one.spans)]


def click_first_word(referee, words):
    paragraph = next(one for one in linked(referee) if one.text.startswith(words))
    referee.click(paragraph.card, paragraph.point_of(words))


def test_prose_in_now_is_clicked_and_stays_text(playing_in_full):
    playing, words = playing_in_full, '2d6 <b>deep</b> & <a href="0">wide</a>\n<img src="x">'
    playing.prepare(WriteEntry(text=f"Nothing to click\n{words}"))
    [paragraph] = linked(playing)
    assert paragraph.text == words
    assert paragraph.card.textFormat() is Qt.TextFormat.PlainText
    click_first_word(playing, "2d6")
    assert "2d6 comes to" in playing.now

    playing.rule("hazard", faces=[{"name": "toll", "note": "2 gp is asked."}, {"name": "quiet"}])
    playing.prepare(RollHazard(face=1))
    purse = playing.campaign.party.purse
    for option, change in (("Gain 20 sp", 20), ("Pay 20 sp", 0)):
        click_first_word(playing, "2 gp")
        playing.pick(option)
        assert playing.campaign.party.purse == purse + change
    assert "Paid: 20 sp" in playing.now
    assert "Taken: 20 sp" in playing.now
    assert not [one for one in linked(playing) if "20 sp" in one.text]

    playing.prepare(WriteEntry(text="3 spoon rats"))
    playing.rule("choices", in_use=False)
    assert linked(playing) == []
    playing.rule("choices", in_use=True)
    click_first_word(playing, "3 spoon rats")
    assert (playing.campaign.encounter.title, len(playing.campaign.encounter.foes)) == ("Spoon rats", 3)


def test_the_room_panel_starts_the_encounter_that_its_key_names(playing_in_full):
    playing, site = playing_in_full, {"level": 1, "place": CENTRE, "site": 1}
    playing.die_off()
    playing.prepare(AddSite(level=1, place=CENTRE, kind="lair"), MakeStructure(**site), EnterSite(site=1))
    assert playing.campaign.encounter is None
    changes = {"contents": "2 bailiffs, asleep.", "choices": []}  # or their card in Now would have these words
    playing.prepare(EditRoom(**site, room=playing.campaign.party.room, changes=changes))
    label = next(one for one in playing.window.findChild(RoomPanel).findChildren(ProseLabel) if one.spans)
    before = label.fontMetrics().horizontalAdvance(label.text().partition("bailiffs")[0])
    playing.click(label, QPoint(before + 8, label.height() // 2))
    assert (playing.campaign.encounter.title, len(playing.campaign.encounter.foes)) == ("Bailiffs", 2)


def test_ctrl_click_in_notes_acts_and_a_plain_click_edits(playing_in_full):
    playing, text = playing_in_full, "🕯🕯 **Pit**: 3d8"
    level, place = playing.campaign.here.key
    playing.engine.write_note(Note(level=level, place=place, text=text))
    notes = next(one for one in playing.table.findChildren(NotesEditor) if one.isVisible())
    playing.settle()

    def click(editor, modifier, beyond=0):
        cursor = editor.document().find("d8")
        cursor.setPosition(cursor.selectionStart())
        QTest.mouseClick(editor.viewport(), LEFT, modifier, editor.cursorRect(cursor).center() + QPoint(beyond, 0))
        playing.settle()
        return len(playing.engine.search_entries("3d8 comes to"))

    ctrl, plain = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier
    assert [one.cursor.selectedText() for one in notes.page.extraSelections()] == ["3d8"]
    assert (click(notes.page, ctrl), notes.page.isVisible()) == (1, True)
    assert (click(notes.page, plain), notes.text.hasFocus()) == (1, True)
    assert (click(notes.text, plain), click(notes.text, ctrl, beyond=90), click(notes.text, ctrl)) == (1, 1, 2)
    assert notes.text.toPlainText() == text
