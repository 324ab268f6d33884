import uuid
from typing import Literal

import pytest
from pydantic import Field, ValidationError

from referee_screen.common.errors import Refusal
from referee_screen.content.shipped import shipped_ruleset
from referee_screen.model.party import Character
from referee_screen.model.record import Frozen, first_fault
from referee_screen.model.world import Room
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.party.funnel import RollUpFunnel
from referee_screen.rules.party.scores import RollSave
from referee_screen.rules.running import UnreadableAction, read_action

ILSE = Character(id=1, name="Ilse", ancestry="human", hp=3, max_hp=3, save=14)
RULES = shipped_ruleset()


class Odd(Frozen):
    serial_number: uuid.UUID | None = None
    salt: Literal["fresh", "brine"] = "fresh"
    slope: float = Field(default=1, gt=0, lt=90)


@pytest.mark.parametrize(
    ("record", "changes", "message"),
    [
        (
            Room(number=1),
            {"occupants": {"name": "Rats", "count": "two"}},
            "How many should be a whole number from 1 to 999, not “two”.",
        ),
        (ILSE, {"max_hp": 0}, "Maximum hit points should be a whole number from 1 to 9,999, not 0."),
        (ILSE, {"level": 2.5}, "Level should be a whole number from 0 to 99, not 2.5."),
        (ILSE, {"level": 10**40}, "Level should be a whole number from 0 to 99, not a number of that size."),
        (ILSE, {"speed": ""}, "Speed should be a whole number from 0 to 999, not blank."),
        (ILSE, {"name": " "}, "Name cannot be blank."),
        (ILSE, {"good_at": "x" * 5_000}, "“Good at” can have at most 200 letters, not 5,000."),
        (ILSE, {"conditions": ["x"] * 100}, "Conditions can have at most 99 entries."),
        (ILSE, {"conditions": ["lame", ""]}, "Each entry in “Conditions” cannot be blank."),
        (ILSE, {"scores": {"Luck": 100}}, "“Luck” in “Scores” should be a whole number from -99 to 99, not 100."),
        (ILSE, {"weapon": "{d}"}, "Weapon die should be dice or a number. Cannot roll “{d}”: “{d}” is not understood."),
        (RULES.travel, {"speeds": {"": 3}}, "Each name in “Speed of each ancestry and animal” cannot be blank."),
        (RULES.travel, {"usual_ancestry": "elk"}, "There is no speed for elk."),
        (RULES.hazard, {"faces": []}, "Faces needs at least 1 entry."),
        (RULES.town, {"henchman_share": "nan"}, "A henchman’s share should be a number from 0 to 1, not “nan”."),
        (RULES.town, {"henchman_share": 1.001}, "A henchman’s share should be a number from 0 to 1, not 1.001."),
        (Odd(), {"salt": "tea"}, "Salt should be “fresh” or “brine”, not “tea”."),
        (Odd(), {"slope": 90}, "Slope should be a number over 0 and under 90, not 90."),
        (Odd(), {"serial_number": "7"}, "Serial number cannot be “7”."),  # a type of error that has no words of its own
    ],
)
def test_a_wrong_value_is_refused_by_its_label_with_what_would_do(record, changes, message):
    with pytest.raises(Refusal) as refusal:
        replace_or_refuse(record, **changes)
    assert str(refusal.value) == message


def test_an_action_refuses_a_wrong_argument_in_the_same_words():
    with pytest.raises(Refusal, match=r"^How many should be a whole number from 1 to 200, not 0\.$"):
        RollUpFunnel(count=0, hit_points="1d4")
    with pytest.raises(Refusal, match=r"^Who cannot be blank\.$"):
        RollSave(who=None)
    with pytest.raises(UnreadableAction):
        read_action('{"do": "roll-up-funnel", "count": 0, "hit_points": "1d4"}')


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"most_hp": 0}, "most_hp: it should be a number of at least 1, not 0"),
        ({"fatigue": [{}, {"halves": 7}]}, "fatigue (number 2).halves: it should be true or false"),
        ({"weapon": "2d"}, "weapon: it should be dice or a number. Cannot roll “2d”"),
        ({"level": "\ud800"}, "level: it cannot be “?”"),
    ],
)
def test_a_fault_in_a_file_is_placed_by_its_stored_keys(fields, fault):
    with pytest.raises(ValidationError) as error:
        Character.model_validate(ILSE.stored_fields() | fields)
    assert first_fault(error.value).startswith(fault)
