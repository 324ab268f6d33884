from PySide6.QtWidgets import QFileDialog

from referee_screen.model.reference import to_page


def test_notes_are_imported_found_by_search_and_exported_to_the_referee_alone(playing, tmp_path, monkeypatch):
    folder = tmp_path / "notes"
    folder.mkdir()
    (folder / "Plot.md").write_text("The [abbot](Abbot.md) has a xylophone.")
    (folder / "Abbot.md").write_text("A traitor.")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    playing.command("Import a folder of Markdown")
    assert "2 pages added." in playing.now
    playing.command("Export your Obsidian vault")
    assert "Your vault is exported" in playing.now
    playing.command("Obsidian vault players")
    (plot,) = folder.glob("*/Pages/Plot.md")
    assert plot.parent.parent.name.endswith("(referee)")
    assert plot.read_text("utf-8") == "The [[Abbot|abbot]] has a xylophone.\n"
    assert [one.name for one in folder.glob("*(players)/*/*.md")] == ["L1-5050.md"]
    opened = []
    playing.workspaces.controller.edit_requested.connect(opened.append)
    playing.press("Ctrl+F")
    playing.type("xylophone")
    playing.press("Return")
    assert opened == [to_page(2)]
