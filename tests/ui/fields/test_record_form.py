from enum import StrEnum
from typing import Literal

import pytest
from pydantic import BaseModel, model_validator
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from referee_screen.model.choices import Choice
from referee_screen.model.options import MaybeTable, Small, about
from referee_screen.model.record import Frozen, FrozenMap, Name, Notation
from referee_screen.model.ruleset import Ruleset
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.record_forms.field_spec import Kind, held, plain, spec_of
from referee_screen.ui.fields.record_forms.form_editors import OptionGroup
from referee_screen.ui.fields.record_forms.form_focus import finish_typing, order_tabs
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from tests.support.forms import choose, control, press, retype


class Mood(StrEnum):
    CALM = "calm"
    WILD = "wild"


class Tide(Frozen):
    name: Name = about("Name")
    rises: Notation = about("Rises")


class Boat(Frozen):
    oars: Small = about("Oars")
    leaks: bool = about("Leaks", default=False)


class Sea(Frozen):
    """No widget has heard of this."""

    depth: float = about("Depth", "In fathoms.", ge=0, le=5_000, default=1)
    mood: Mood = about("Mood", default=Mood.CALM)
    salt: Literal["fresh", "brine"] = about("Salt", default="fresh")
    flotsam: MaybeTable = about("Flotsam", default="")
    ports: tuple[Name, ...] = about("Ports", default=(), max_length=2)
    tides: tuple[Tide, ...] = about("Tides", default=())
    tolls: FrozenMap[Name, Small] = about("Tolls", default={})
    boat: Boat = about("Boat", default=Boat(oars=2))
    unseen: int = 7

    @model_validator(mode="after")
    def _ports_need_water(self):
        if self.ports and not self.depth:
            raise ValueError("a port needs some water")
        return self


@pytest.fixture
def seas(open_page):
    saved = [Sea(unseen=8)]

    def make(controller):
        def save(sea, path):
            saved.append(sea)
            form.load(sea)

        form = RecordForm(controller, Sea, save)
        page = OptionGroup(form, ())
        form.finish_typing = lambda: finish_typing(page)
        form.changed.connect(lambda: (page.refresh(), order_tabs(page)))
        form.setParent(page)
        form.load(saved[0])
        return page

    open_page(make)
    return saved


def test_a_made_up_model_gets_a_whole_form(referee, seas):
    assert "In fathoms." in referee.reads(referee.window)
    retype(referee, "Depth", "1,200.5")
    choose(referee, "Mood", "wild")
    choose(referee, "Salt", "brine")
    choose(referee, "Flotsam", "Madness")
    retype(referee, "Ports, add", "Hythe", "Return")
    retype(referee, "Ports, add", "Rye", "Return")
    press(referee, "Ports, 2, menu", "Move earlier")
    for name in ("Neap", "Spring", "Bore"):
        press(referee, "Tides, add")
        referee.type(name)
    referee.press("Tab")
    referee.type("2d4")
    press(referee, "Tides, 3, move up")
    press(referee, "Tides, 1, remove")
    press(referee, "Tolls, add")
    referee.type("barge")
    retype(referee, "Tolls, 1, Value", "12")
    press(referee, "Boat, Leaks")
    assert seas[-1] == Sea(
        depth=1200.5,
        mood="wild",
        salt="brine",
        flotsam="madness",
        ports=("Rye", "Hythe"),
        tides=(Tide(name="Bore", rises="2d4"), Tide(name="Spring", rises="1d6")),
        tolls={"barge": 12},
        boat=Boat(oars=2, leaks=True),
        unseen=8,
    )


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("Depth", "9000", "Depth should be a number from 0 to 5,000, not 9,000."),
        ("Depth", "deep", "Depth should be a number from 0 to 5,000, not “deep”."),
        ("Boat, Oars", "1.000", "could mark thousands or a fraction. Type the number without it."),
        ("Boat, Oars", "", "Oars should be a whole number from 0 to 999, not blank."),
    ],
)
def test_a_wrong_value_is_explained_and_kept_while_others_are_saved(referee, seas, name, typed, reason):
    field = retype(referee, name, typed)
    press(referee, "Boat, Leaks")
    assert seas[1:] == [Sea(unseen=8, boat=Boat(oars=2, leaks=True))]
    assert field.text() == typed
    assert f"{reason} Not saved." in referee.reads(field.parentWidget())
    field.setFocus()
    referee.press("Escape")
    assert field.text() in ("1", "2") and reason not in referee.reads(referee.window)


def test_a_wrong_value_moves_with_its_row(referee, seas):
    press(referee, "Tides, add")
    press(referee, "Tides, add")
    retype(referee, "Tides, 2, Rises", "2d")
    press(referee, "Tides, 2, move up")
    assert [control(referee, f"Tides, {n}, Rises").text() for n in (1, 2)] == ["2d", "1d6"]
    assert "Not saved" in referee.reads(control(referee, "Tides, 1, Rises").parentWidget())


def test_a_value_that_waits_on_another_is_saved_with_it(referee, seas):
    retype(referee, "Ports, add", "Hythe", "Return")
    retype(referee, "Depth", "0")
    assert "A port needs some water." in referee.reads(referee.window)
    press(referee, "Ports, 1, menu", "Remove")
    assert (seas[-1].depth, seas[-1].ports, len(seas)) == (0, (), 3)
    assert retype(referee, "Ports, add", "Rye", "Return").text() == "Rye"
    assert len(seas) == 3


def test_a_map_takes_no_name_twice(referee, seas):
    for number in (1, 2):
        press(referee, "Tolls, add")
        retype(referee, f"Tolls, {number}, Key", "barge")
    assert len(seas[-1].tolls) == 2
    assert "“barge” is in the list already." in referee.reads(referee.window)


def test_the_wheel_changes_nothing(referee, seas):
    for name in ("Depth", "Mood", "Flotsam"):
        field, at = control(referee, name), QPointF(5, 5)
        field.setFocus()
        held_down = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        wheel = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *held_down, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(field, wheel)
    referee.press("Tab")
    assert len(seas) == 1


def test_every_list_of_records_in_the_ruleset_can_be_added_to(qapp, game):
    form = RecordForm(CampaignController(game.engine), Ruleset, lambda rules, path: form.load(rules))
    form.load(game.campaign.rules)
    for section, part in form.spec.fields.items():
        for option, spec in part.fields.items():
            had = len(form.value(path := (section, option))) if spec.items else 0
            if spec.items and not spec.item.is_leaf and had != spec.high:
                assert form.append(path, *form.fresh(path)), form.faults
                assert len(form.value(path)) == had + 1


def test_every_field_of_the_ruleset_has_a_title_and_a_place(game):
    def check(value, spec):
        if spec.kind is Kind.CHOICE:
            assert value is None or isinstance(value, Choice)
        elif spec.has_its_own_editor:
            assert all(isinstance(one, spec.choices or Choice) for one in value)
        elif isinstance(value, BaseModel):
            assert list(spec.fields) == list(type(value).model_fields)
            for name, part in spec.fields.items():
                assert part.title
                check(getattr(value, name), part)
        elif isinstance(value, tuple):
            for one in value:
                check(one, spec.item)
        elif isinstance(value, dict):
            for one in value.values():
                check(one, spec.item.fields["value"])
        else:
            assert spec.is_leaf

    spec, data = spec_of(Ruleset), game.campaign.rules.model_dump(mode="json")
    check(game.campaign.rules, spec)
    assert plain(spec, held(spec, data)) == data
