"""The format test's own judgement: it objects to what would be misread, and to nothing else."""

from enum import StrEnum
from typing import Annotated

import pytest
from pydantic import Field, create_model

from referee_screen.model.record import Frozen, stored_as
from tests.support.stored_shape import differences, misreadings, shape_of

Fuel = StrEnum("Fuel", {"OIL": "oil", "FAT": "fat"})
FIELDS = {
    "name": (str, ...),
    "hours": (int, Field(4, ge=0, le=9)),
    "fuel": (Fuel, Fuel.OIL),
    "owner": (int | None, ...),
}


def model(class_name="Lamp", **changes):
    fields = {name: field for name, field in (FIELDS | changes).items() if field}
    return create_model(class_name, __base__=Frozen, **fields)


def faults(**changes):
    return misreadings(shape_of({"lamp": model()}), shape_of({"lamp": model(**changes)}))


@pytest.mark.parametrize(
    "changes",
    [
        {"class_name": "Lantern"},
        {"name": (str, Field(title="Called", description="Other words."))},
        {"name": None, "title": (Annotated[str, stored_as("name")], ...)},
        {"name": (str, "")},
        {"hooded": (bool, False)},
        {"hood": (model("Hood") | None, None)},
        {"hours": (int, Field(4, ge=0, le=99))},
        {"fuel": (StrEnum("Fuels", {"LAMP_OIL": "oil", "FAT": "fat", "WAX": "wax"}), "oil")},
    ],
)
def test_a_harmless_change_passes(changes):
    assert faults(**changes) == []


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"name": None, "title": (str, "")}, "lamp.name is stored but no longer read"),
        ({"hooded": (bool, ...)}, "lamp.hooded is new and has no default"),
        ({"name": (int, ...)}, "lamp.name no longer takes text"),
        ({"owner": (int, ...)}, "lamp.owner no longer takes null"),
        ({"hours": (int, Field(5, ge=0, le=9))}, "lamp.hours no longer defaults to 4"),
        ({"hours": (int, Field(ge=0, le=9))}, "lamp.hours no longer defaults to 4"),
        ({"hours": (int, Field(4, ge=1, le=9))}, "lamp.hours has a tighter limit, ge=1"),
        ({"name": (str, Field(max_length=20))}, "lamp.name has a tighter limit, max_length=20"),
        ({"fuel": (StrEnum("Fuel", {"OIL": "oil", "FAT": "tallow"}), "oil")}, "lamp.fuel no longer takes 'fat'"),
    ],
)
def test_a_change_that_would_misread_a_file_is_named(changes, fault):
    [found] = faults(**changes)
    assert found.startswith(fault)


def test_an_action_may_come_or_go_but_a_kind_of_record_may_only_come():
    lamp, both = shape_of({"lamp": model()}), shape_of({"lamp": model(), "action trim": model(), "wick": model()})
    assert misreadings(lamp, both) == []
    assert [fault.split()[0] for fault in misreadings(both, lamp)] == ["wick"]
    [fault] = misreadings(lamp, shape_of({"lamp": model(), "wick": model()}, required={"wick"}))
    assert fault.startswith("wick is new and has no default")


def test_a_dump_may_gain_fields_but_not_lose_or_change_one():
    old = {"party": {"purse": 1, "stocks": {}}, "hex": [{"name": "A"}]}
    assert list(differences(old, {**old, "hex": [{"name": "A", "clue": ""}], "lead": []})) == []
    new = {"party": {"purse": 1.0, "stocks": {"air": 1}}, "hex": [{"title": "A"}]}
    assert list(differences(old, new)) == [".party.purse", ".party.stocks", ".hex[0].name"]
