"""Choosing a picture for somebody, and showing it to the players."""

import struct

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import to_creature
from referee_screen.players.projection import player_view
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.ui.forms.character.sheet import CharacterSheet
from referee_screen.ui.forms.portrait import Portrait, fill_picture_menu


def photograph(path):
    """A wide JPEG with a comment in it, which its camera says to turn on its side."""
    image = QImage(1600, 400, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.setText("Title", "The murderer")
    image.save(str(path))
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    data = path.read_bytes()
    assert b"murderer" in data
    path.write_bytes(data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[2:])
    return path


def test_a_picture_is_chosen_pasted_or_dropped_and_shown_without_its_words(playing, tmp_path, monkeypatch):
    controller, who = playing.table.controller, playing.campaign.people[0].id
    file = photograph(tmp_path / "murderer.jpg")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    playing.click(CharacterSheet(controller, who, playing.window).portrait)
    playing.pick("Choose a picture")
    playing.qtbot.waitUntil(lambda: bool(playing.campaign.people[0].picture))
    stored = playing.engine.picture(playing.campaign.people[0].picture)
    assert QImage.fromData(stored).size().toTuple() == (300, 1200)
    assert b"murderer" not in stored and b"Exif" not in stored
    assert not playing.popup.portrait.image.isNull()  # the sheet is open again
    playing.press("Esc")

    playing.prepare(StartEncounter(name="Bailiff", number="1"))
    assert not playing.buttons("Show picture")
    portrait = Portrait(controller)
    playing.qtbot.addWidget(portrait)
    portrait.show_for(to_creature("Bailiff"))

    def drop(path):
        held = QMimeData()
        held.setUrls([QUrl.fromLocalFile(path)])
        plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        portrait.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, held, *plain))
        playing.settle()

    (tmp_path / "notes.png").write_text("not a picture")
    drop(tmp_path / "notes.png")
    assert controller.notice.text == "That is not a PNG, JPEG or WebP picture."
    drop(file)
    assert player_view(playing.campaign, pictures=controller.picture).picture is None
    playing.push("Show picture")
    assert player_view(playing.campaign, pictures=controller.picture).picture == stored

    clear = QImage(8, 8, QImage.Format.Format_ARGB32)
    clear.fill(Qt.GlobalColor.transparent)
    QApplication.clipboard().setImage(clear)
    fill_picture_menu(menu := QMenu(playing.window), controller, -1)
    commands = {one.text(): one for one in menu.actions() if one.text()}
    assert list(commands) == ["Put the picture away", "Choose a picture…", "Paste a picture", "Remove the picture"]
    commands["Paste a picture"].trigger()
    QApplication.clipboard().clear()
    pasted = QImage.fromData(playing.engine.picture(playing.campaign.one(Creature, "Bailiff").picture))
    assert (pasted.width(), pasted.pixelColor(0, 0).alpha()) == (8, 0)
    commands["Remove the picture"].trigger()
    assert playing.campaign.one(Creature, "Bailiff").picture == ""
