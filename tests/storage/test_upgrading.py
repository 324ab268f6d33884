"""What a referee who has just upgraded is told, and finds."""

import shutil
from contextlib import closing

from referee_screen.cli.main import main
from referee_screen.engine.engine import Engine
from referee_screen.storage.folders import data_folder, demo_file
from referee_screen.storage.versions import CONVERTED
from tests.support.formats import kept


def test_only_the_opening_that_converts_a_file_says_so(tmp_path, capsys):
    path, table = shutil.copyfile(kept(1, ".delve"), tmp_path / "old.delve"), tmp_path / "vermin.txt"
    table.write_text("d2 Vermin\n1. Rats\n2. Bats\n")
    assert (main(["import", str(path), str(table)]), capsys.readouterr().err) == (0, f"Note: {CONVERTED}\n")
    with closing(Engine.open(path)) as engine:
        assert engine.compare_versions().remarks == []


def test_the_demo_of_the_first_release_is_not_taken_for_todays():
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copyfile(kept(1, ".delve"), data_folder() / "Demo.delve")
    assert not demo_file().exists()
