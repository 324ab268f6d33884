import json
import threading

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication, QImage, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QFileDialog

from referee_screen.cli.main import main
from referee_screen.common import platforms
from referee_screen.engine.new import new_records
from referee_screen.export.writers import raster
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.rules.referee.rulings import RenameCampaign
from referee_screen.rules.structures.structure_edits import AddSite, MakeStructure
from referee_screen.storage.store import create_file
from referee_screen.ui.exporting import printing
from referee_screen.ui.exporting.dialog import ExportDialog
from tests.support.exports import pages_of


@pytest.fixture
def path(tmp_path):
    create_file(tmp_path / "a.delve", new_records("Test", ["Ilse"], seed=1, radius=1, levels=2, roll_ahead=True))
    return tmp_path / "a.delve"


class Exporter:
    def __init__(self, playing, folder, monkeypatch):
        self.playing, self.folder, self.name, self.offered = playing, folder, "", ""
        folder.mkdir()
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._choose_file)

    def _choose_file(self, _parent, _title, start, _filter):
        self.offered = start
        return str(self.folder / self.name), ""

    def open(self, **what):
        self.dialog = ExportDialog(self.playing.table.controller, self.playing.window, **what)
        self.dialog.show()
        return self.settle()

    def settle(self):
        self.playing.qtbot.waitUntil(lambda: self.dialog.is_settled, timeout=60_000)
        return self

    def choose(self, kind="", **fields):
        if kind:
            self.playing.push(kind, self.dialog)
        for name, value in fields.items():
            field = getattr(self.dialog.choices, name)
            assert field.isVisible()
            if isinstance(value, int):
                field.setValue(value)
            else:
                field.setCurrentIndex(next(n for n in range(field.count()) if field.itemText(n).startswith(value)))
        return self.settle()

    def save(self, name):
        self.name = name
        self.playing.click(self.dialog.save)
        return self.settle().report

    @property
    def report(self):
        return self.dialog.report.text()

    @property
    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


@pytest.fixture
def exporter(playing, tmp_path, monkeypatch):
    return Exporter(playing, tmp_path / "out", monkeypatch)


def test_the_window_makes_what_the_command_line_makes(exporter, playing, path, tmp_path):
    playing.press("Ctrl+E")
    dialog = exporter.dialog = playing.window.findChild(ExportDialog)
    before = exporter.choose(hex_size=50).dialog.preview.image
    playing.click(dialog.choices.parts["legend"], dialog.choices.parts["legend"].rect().center() / 4)
    size = exporter.choose(map_style="Dark").report
    assert dialog.preview.image != before
    assert exporter.save("map").startswith("Saved as map.png")
    assert exporter.offered.endswith("Test, level 1, players.png")
    options = ["--view", "player", "--hex-size", "50", "--style", "dark", "--no-legend"]
    assert main(["export", str(path), str(tmp_path / "cli.png"), *options]) == 0
    assert (exporter.folder / "map.png").read_bytes() == (tmp_path / "cli.png").read_bytes()
    image = QImage(str(tmp_path / "cli.png"))
    assert size == f"{image.width()} by {image.height()} pixels."
    playing.click(dialog.copy)
    assert exporter.settle().report.startswith("Copied")
    assert QGuiApplication.clipboard().image().convertToFormat(image.format()) == image
    QGuiApplication.clipboard().clear()


def test_it_fits_a_small_monitor_and_keeps_off_the_players(exporter, playing):
    playing.window.move(1100, 500)  # still the laptop's, but hanging over on to the TV
    playing.window.resize(1366, 740)
    dialog = exporter.open(places=[CENTRE]).dialog
    assert QRect(0, 0, 1920, 1080).contains(dialog.frameGeometry())
    assert dialog.minimumSizeHint().width() < 1366
    assert dialog.minimumSizeHint().height() < 700


def test_paper_is_in_ink_until_a_style_is_chosen(exporter):
    choices = exporter.open(places=[CENTRE]).dialog.choices
    assert choices.request.style == "parchment"
    exporter.choose("Pages to print")
    assert choices.request.style == "ink"
    exporter.choose(map_style="Dark").choose("Picture")
    assert choices.request.style == "dark"


def test_what_cannot_be_done_is_said(exporter):
    exporter.open().choose(subject="Level 2")
    assert ("have not been to level 2" in exporter.report, exporter.dialog.save.isEnabled()) == (True, False)
    exporter.choose(view="Referee", hex_size=20)
    assert "there is no folder" in exporter.save("nowhere/map.png")
    assert exporter.dialog.save.isEnabled()


def test_a_selection_a_plan_and_a_gazetteer(exporter, playing):
    exporter.open(places=[CENTRE, Place(0, 1)]).choose(view="Referee", file_format="JSON").save("some")
    hexes = json.loads((exporter.folder / "some.json").read_text())["levels"][0]["hexes"]
    assert [hex_["label"] for hex_ in hexes] == ["5050", "5051"]
    playing.engine.do(AddSite(level=1, place=CENTRE, kind="tomb"))
    playing.engine.do(MakeStructure(level=1, place=CENTRE, site=1))
    exporter.dialog.close()
    assert "seen no room" in exporter.open(structure=(1, CENTRE, 1)).report
    exporter.choose("Pages to print", view="Referee", paper="Letter").save("plan")
    (page,) = PdfReader(exporter.folder / "plan.pdf").pages
    assert sorted(page.mediabox.upper_right) == [612, 792]
    exporter.choose("Virtual tabletop", tabletop_square=12, secret_doors="As walls", arches="Open").save("plan")
    sent = json.loads((exporter.folder / "plan.dd2vtt").read_text())
    assert sent["resolution"]["pixels_per_grid"] == 12 and sent["line_of_sight"]
    assert "settings to type in" in exporter.choose(plan_format="WebP").report
    assert not exporter.dialog.choices.arches.isVisible()
    exporter.dialog.close()
    dialog = exporter.open(gazetteer=True, places=[CENTRE]).dialog
    cover = dialog.preview.image
    dialog.page.setValue(3)
    assert exporter.settle().dialog.preview.image != cover
    promised = exporter.report
    exporter.save("book.pdf")
    assert promised == f"{len(PdfReader(exporter.folder / 'book.pdf').pages)} pages of A4."


def test_files_that_the_file_dialog_did_not_ask_about_are_not_replaced_unasked(exporter, playing):
    exporter.open().choose("Virtual tabletop", subject="Every level", view="Referee", tabletop_size="70")
    (exporter.folder / "map-level-2.png").write_text("precious")
    assert exporter.save("map.png") == "That would replace map-level-2.png."
    assert exporter.files == ["map-level-2.png"]
    playing.click(exporter.dialog.replace)
    assert exporter.settle().report.startswith("Saved 4 files")
    assert QImage(str(exporter.folder / "map-level-2.png")).height() == 245


@pytest.mark.parametrize("ending", ["cancel", "play on", "quit"])
def test_in_the_middle_of_an_export(exporter, playing, monkeypatch, ending):
    exporter.open().choose(hex_size=20).name = "map.png"
    reached, released, paint = threading.Event(), threading.Event(), raster.piece_of

    def held(sheet, piece, progress, *zoom):
        reached.set()
        while not released.wait(0.005):
            progress.check()
        return paint(sheet, piece, progress, *zoom)

    monkeypatch.setattr(raster, "piece_of", held)
    playing.click(exporter.dialog.save)
    assert reached.wait(30)
    assert (exporter.dialog.progress.isVisible(), exporter.dialog.save.isEnabled()) == (True, False)
    if ending == "quit":
        playing.quit()
        assert exporter.files == []
    elif ending == "cancel":
        playing.push("Cancel", exporter.dialog)
        released.set()
        assert (exporter.settle().report, exporter.files) == ("Cancelled. Nothing was written.", [])
    else:
        playing.engine.do(RenameCampaign(name="Renamed"))
        released.set()
        assert exporter.settle().report.startswith("Saved as map.png")
        exporter.save("again.png")
        assert "Renamed" in exporter.offered
        assert (exporter.folder / "again.png").read_bytes() != (exporter.folder / "map.png").read_bytes()


def test_where_the_print_dialog_needs_a_printer_and_there_is_none_it_says_so(exporter, playing, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    playing.command("print")
    dialog = exporter.dialog = playing.window.findChild(ExportDialog)
    exporter.settle()
    monkeypatch.setattr(platforms, "HERE", platforms.Platform.WINDOWS)
    playing.click(dialog.print)
    assert exporter.settle().report.startswith("This computer has no printer set up.")


def test_print_is_in_the_palette_and_prints_what_is_chosen(exporter, playing, monkeypatch):
    if printing.lacks_a_printer():
        pytest.skip("this system's print dialog will not open until a printer is installed")
    file, threads, answers, print_sheets = exporter.folder / "printed.pdf", [], [0, 1], printing.print_sheets

    def choose_a_file_on_letter(system_dialog):
        system_dialog.printer().setOutputFileName(str(file))
        system_dialog.printer().setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
        return answers.pop(0)

    def watched(*args):
        threads.append(threading.current_thread())
        return print_sheets(*args)

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_file_on_letter)
    monkeypatch.setattr(printing, "print_sheets", watched)
    playing.engine.do(AddSite(level=1, place=CENTRE, kind="tomb"))
    playing.engine.do(MakeStructure(level=1, place=CENTRE, site=1))
    playing.command("print")
    dialog = exporter.dialog = playing.window.findChild(ExportDialog)
    choices = dialog.choices
    assert (choices.request.style, choices.parts["state_of_play"].isVisible()) == ("ink", False)
    playing.click(choices.empty_grid, choices.empty_grid.rect().center() / 4)
    exporter.settle()
    playing.click(dialog.print)
    assert (exporter.settle().report, exporter.files) == ("Nothing was printed.", [])
    exporter.choose("Picture", hex_size=20)
    playing.click(dialog.print)
    assert exporter.settle().report == "Printed 1 page to printed.pdf."
    assert threads != [] and threading.main_thread() not in threads
    assert sorted(PdfReader(file).pages[0].mediabox.upper_right) == [612, 792]
    assert "4747" in pages_of(file)[0]

    choices.view.setCurrentIndex(1)
    assert (choices.request.state_of_play, choices.request.empty_grid) == (False, None)
    assert [box.isVisible() for box in (choices.empty_grid, choices.parts["party"])] == [False, False]
    choices.parts["state_of_play"].setChecked(True)
    assert (choices.request.state_of_play, choices.parts["party"].isVisible()) == (True, True)
    choices.subject.setCurrentIndex(choices.subject.count() - 1)
    playing.push("Plan and key", dialog)
    assert (choices.request.structure, choices.request.gazetteer) == ((1, CENTRE, 1), True)
    assert not exporter.choose("Virtual tabletop", tabletop_square=8).dialog.print.isEnabled()
