import gc
import json
import os
import tempfile
from contextlib import chdir, closing
from itertools import count

import pytest
from hypothesis import settings

from referee_screen.common.resources import resource
from referee_screen.engine.engine import Engine
from referee_screen.rules import registry  # noqa: F401 (so that every action has its id)
from referee_screen.storage.store import Store
from tests.support.game import Game, plain_records
from tests.support.prepared import prepare_demo
from tests.support.shared_content import share_content

_folder_numbers = count()

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    gc.disable()  # until the tests are collected, which makes millions of objects and little garbage
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_QPA_FONTDIR"] = str(resource("fonts"))  # offscreen on Windows, Qt warns if it has no font at all
    os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # the desktop that runs the tests is never asked to stay awake
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "REFEREE_SCREEN_HOME"):
        os.environ[name] = folder.name


def pytest_collection_finish():
    """Spares the garbage collector everything that has been imported, as the program does once it has started."""
    gc.collect()
    gc.freeze()
    gc.enable()
    gc.set_threshold(700_000)  # most tests read a whole campaign, and are over before it is worth looking through


@pytest.fixture(scope="session")
def qapp_cls(tmp_path_factory):
    """An application with two monitors, offscreen. The last one listed is the primary."""
    from PySide6.QtWidgets import QApplication

    screens = [
        {"name": name, "x": x, "y": 0, "width": 1920, "height": 1080, "logicalDpi": 96, "logicalBaseDpi": 96}
        for name, x in (("TV", 1920), ("LAPTOP", 0))
    ]
    folder = tmp_path_factory.mktemp("monitors")
    (folder / "screens.json").write_text(json.dumps({"windowFrameMargins": False, "screens": screens}))

    class TwoMonitors(QApplication):
        def __init__(self, arguments):
            with chdir(folder):  # the colon of a Windows drive would end the option
                super().__init__([*arguments, "-platform", "offscreen:configfile=screens.json"])

    return TwoMonitors


@pytest.fixture(autouse=True, scope="session")
def campaign_left_open():
    """Content that is in memory is not parsed again, so this spares every test most of the cost of opening one."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        share_content(monkeypatch)
        with closing(Engine(Store.in_memory(plain_records("Left open", seed=1)))):
            gc.freeze()
            yield


@pytest.fixture
def tmp_path(tmp_path_factory):
    """To number its folder, pytest's own looks through those of all the tests before."""
    return tmp_path_factory.mktemp(f"test{next(_folder_numbers)}", numbered=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_SCREEN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def demo_made(home):
    """The demo is on this computer already, as it is after it was first opened."""
    prepare_demo()


@pytest.fixture(scope="module")
def made_once():
    """Where a fixture keeps what is slow to make and never changes, for the file's other tests."""
    return {}


@pytest.fixture
def new_game():
    games = []

    def make(*names, **options):
        # A test that makes two games may be checking that they come out the same, so only the first is a copy.
        games.append(Game(names or ("Brakka", "Ilse", "Odo", "Maud"), copied=not games, **options))
        return games[-1]

    yield make
    for game in games:
        game.engine.close()
        assert not any(game.script.values()), f"scripted dice were never rolled: {game.script}"


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def full_game(new_game):
    """A game with choices, doors, load, flight, privation and downtime. Its hexes are rolled only as it walks."""
    return new_game(full=True)


@pytest.fixture
def peopled_game(new_game):
    """A game with every section of the rules switched on, as a new campaign has."""
    return new_game(peopled=True)
