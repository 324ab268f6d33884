from contextlib import closing

import pytest

from referee_screen.engine.engine import Engine
from referee_screen.storage.store import create_file
from tests.support.game import unpeopled_records


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a #1 100%.delve"
    create_file(path, unpeopled_records("Test", ["Brakka"], seed=1))
    return path


@pytest.fixture
def engine(path):
    with closing(Engine.open(path)) as engine:
        yield engine
