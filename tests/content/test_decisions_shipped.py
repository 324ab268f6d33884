"""A shipped row that stops the march gives the table something to decide, as the playtest judges it."""

import importlib
from pathlib import Path

import pytest

from referee_screen.content.shipped import shipped_tables
from referee_screen.rules.tables import bestiary
from tests.support.button_words import undone

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    kind_of_card = importlib.import_module("playtest.stops").kind_of_card


def idle(rows):
    return [row.name for row in rows if not row.choices or kind_of_card(row.choices)[1]]


def test_no_local_effect_is_idle():
    rows = [row for table in shipped_tables() if table.id.startswith("local-effects") for row in table.rows]
    assert len(rows) > 300 and idle(rows) == []


def test_every_hazard_among_the_encounters_has_buttons_that_do_what_it_says(game):
    rows = [row for table in shipped_tables() if table.id.startswith("encounters") for row in table.rows]
    hazards = [row for row in rows if not bestiary.read_row(game.campaign, row).is_a_creature]
    assert len(hazards) >= 9 and idle(hazards) == []
    assert {row.name: missing for row in hazards if (missing := undone(row))} == {}
