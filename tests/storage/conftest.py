from contextlib import closing

import pytest

from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.storage.store import create_file


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a #1 100%.delve"
    create_file(path, new_records("Test", ["Brakka"], seed=1))
    return path


@pytest.fixture
def engine(path):
    with closing(Engine.open(path)) as engine:
        yield engine
