"""The keyboard is never stranded: on a button, in a popover or in a sheet."""

from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.ui.forms.character.sheet import CharacterSheet
from tests.support.hands import Hands


def test_the_keys_come_back_from_a_button_a_form_and_a_file_dialog(playing, monkeypatch):
    hands, table, before = Hands(playing), playing.table, playing.campaign.clock.now
    hands.press("F8")
    assert table.hex.isAncestorOf(QApplication.focusWidget())  # since Now has nothing to press
    hands.press("Esc", "Space")
    assert playing.campaign.clock.now > before

    hands.press("Shift+N")
    hands.type("Half a note")
    hands.press("Ctrl+K")
    hands.type("open a character sheet")
    hands.press("Return", "Return", "PgUp")
    assert playing.field("Name").text() == "Maud"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    first = playing.popup
    playing.click(first.portrait)
    playing.pick("Choose a picture")
    playing.qtbot.waitUntil(lambda: isinstance(playing.popup, CharacterSheet) and playing.popup is not first)
    assert playing.field("Name").text() == "Maud"
    hands.press("Esc", "Shift+N")
    assert QApplication.focusWidget().text() == "Half a note"
    hands.press("Esc")
