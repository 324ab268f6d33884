"""An evening of prep on a small laptop, and then play with real dice and no mouse."""

from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.engine.new import new_records
from referee_screen.hexes.grid import Place
from referee_screen.model.table import Table
from referee_screen.model.world import Level, Structure
from referee_screen.storage.store import create_file
from referee_screen.ui.exporting.dialog import ExportDialog
from referee_screen.ui.importing.dialog import ImportDialog
from referee_screen.ui.play.map.legend import Legend
from referee_screen.ui.prep import pages
from tests.support.forms import go_to, press, retype

BLOG = """d4 Things in the Flooded Galleries
1. 2d6 goblins, bailing out a boat
2-3. A drowned mason who wants his chisel back
4. Żółta pleśń on everything
"""
ROSTER = "Name\tClass\tHP\nÞórunn Ævarsdóttir of the Seventeen Unpaid Invoices\tFighter\t11\n李小龍\tThief\t4\n"
DISTRICT = Place(0, -1)


def import_with_enter(referee):
    dialog = referee.window.findChild(ImportDialog)
    referee.qtbot.waitUntil(lambda: not dialog.is_reading)
    referee.qtbot.keyClick(dialog.focusWidget(), "\r")
    QApplication.clipboard().clear()
    referee.settle()


def paste_an_encounter_table(referee):
    referee.push("Prep")
    referee.push("Tables")
    QApplication.clipboard().setText(BLOG)
    referee.press("Ctrl+V")
    import_with_enter(referee)
    referee.push("Use it for")
    referee.pick("Encounters", "Level 1")
    table = referee.campaign.one(Table, referee.campaign.one(Level, 1).encounters)
    assert (table.name, len(table.rows)) == ("Things in the Flooded Galleries", 3)
    assert "Used by level 1." in referee.reads(referee.window)


def import_a_roster(referee):
    referee.command("import a roster")
    QApplication.clipboard().setText(ROSTER)
    referee.push("Paste", referee.window.findChild(ImportDialog))
    import_with_enter(referee)
    assert [(one.name[:6], one.hp) for one in referee.campaign.living][1:] == [("Þórunn", 11), ("李小龍", 4)]


def change_a_hazard_face(referee):
    referee.push("Rules")
    go_to(referee, referee.workspaces.prep.widget_of(pages.RULES).sections, "The hazard die")
    press(referee, "The hazard die, Faces, 4, What happens, 1", "sign")
    face = referee.campaign.rules.hazard.faces[3]
    assert (face.name, face.effects) == ("sign", ("sign",))


def draw_a_district_and_key_a_vault(referee):
    referee.click(referee.workspaces.prep.rail[pages.MAP])
    page = referee.workspaces.prep.widget_of(pages.MAP)
    middle = page.map.point_of(DISTRICT).toPoint()
    referee.press("T")
    referee.push("District")
    referee.click(page.map, middle)
    referee.press("B")
    referee.push("Vault")
    referee.click(page.map, middle)
    district = referee.campaign.hex(1, DISTRICT)
    vault = district.sites[-1]
    assert (district.ground, vault.kind) == ("district", "vault")
    referee.click(referee.named(f"Key {vault.name}"))
    referee.push("Roll its plan and key")
    retype(referee, "Treasure", "A zinc crown", "Escape")
    assert referee.campaign.one(Structure, (1, DISTRICT, vault.number)).rooms[0].treasure == "A zinc crown"
    referee.push("Back to the map")
    referee.press("G")
    assert referee.named("Legend", Legend).width() > 100


def roll_a_second_level(referee):
    referee.push("Level 1")
    referee.pick("New level")
    referee.type("1")
    referee.press("Tab")
    referee.type("The Sump")
    referee.press("Return")
    referee.push("Roll ahead")
    referee.pick("By the left hand")
    assert (referee.campaign.one(Level, 2).name, len(referee.campaign.hexes(2))) == ("The Sump", 7)


def ask_how_much_oil(referee):
    referee.push("Odds")
    page = referee.workspaces.prep.widget_of(pages.ODDS)
    referee.click(page.bar, page.bar.tabRect(2).center())
    retype(referee, "Runs", "5")
    referee.push("Run the forecast")
    referee.qtbot.waitUntil(lambda: "·  5 runs" in referee.reads(page), timeout=60_000)
    assert "for a 95% chance of finishing with a light" in referee.reads(page)


def search_for_the_crown(referee):
    referee.press("Ctrl+F")
    referee.type("zinc crown")
    referee.press("Return")
    assert referee.named("Treasure").toPlainText() == "A zinc crown"
    referee.push("Back to the map")


def print_the_gazetteer(referee, file):
    referee.press("Ctrl+P")
    dialog = referee.window.findChild(ExportDialog)
    referee.qtbot.waitUntil(lambda: dialog.is_settled, timeout=60_000)
    referee.push("Export", dialog)
    referee.qtbot.waitUntil(lambda: dialog.is_settled, timeout=60_000)
    referee.push("Close", dialog)
    printed = " ".join(" ".join(page.extract_text() for page in PdfReader(file).pages).split())
    assert all(words in printed for words in ("The Sump", "A zinc crown", "drowned mason"))


def play_with_real_dice_and_no_mouse(referee):
    referee.press("F5")
    referee.command("myself hazard")
    referee.command("myself signs")
    referee.press("Space", "Space")
    referee.roll(4, 1)
    assert "Hazard 4" in referee.now and "The next encounter: Goblins." in referee.now
    referee.press("Space", "Space")
    referee.roll(1)
    while referee.campaign.question:
        referee.press("Return")
    assert referee.campaign.encounter
    assert "goblins" in referee.now.lower()


def test_a_week_later(referee, tmp_path, monkeypatch):
    create_file(tmp_path / "a.delve", new_records("Test", ["Brakka"], seed=1, radius=1))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "book.pdf"), ""))
    referee.start(tmp_path / "a.delve")
    paste_an_encounter_table(referee)
    import_a_roster(referee)
    change_a_hazard_face(referee)
    draw_a_district_and_key_a_vault(referee)
    roll_a_second_level(referee)
    ask_how_much_oil(referee)
    search_for_the_crown(referee)
    print_the_gazetteer(referee, tmp_path / "book.pdf")
    play_with_real_dice_and_no_mouse(referee)
    assert (referee.window.width(), referee.window.height()) == (1366, 740)
