from contextlib import closing

import pytest

from referee_screen.content.shipped import subject_of
from referee_screen.engine.engine import Engine
from referee_screen.model.table import Table
from referee_screen.storage.store import create_file
from tests.support.game import unpeopled_records

UNUSED = ("People", "Leads, goals and secrets")


@pytest.fixture
def path(tmp_path):
    """A campaign without people, or the tables for them. Those are half of the file, which many tests read often."""
    path, records = tmp_path / "a #1 100%.delve", unpeopled_records("Test", ["Brakka"], seed=1)
    create_file(path, [one for one in records if not (isinstance(one, Table) and subject_of(one) in UNUSED)])
    return path


@pytest.fixture
def engine(path):
    with closing(Engine.open(path)) as engine:
        yield engine
