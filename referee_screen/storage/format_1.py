"""The migration from format 1 to format 2, for records and actions. It works on plain JSON."""

import re
from typing import Any

Fields = dict[str, Any]

# Format 1 stored an action under the name of its class. The id is that name in kebab-case, except for these.
_ACTION_IDS = {
    "Apply": "apply-to-group",
    "Assign": "assign-task",
    "Attend": "turn-to-room",
    "Audit": "audit-encumbrance",
    "Camp": "make-camp",
    "ChangePart": "change-encounter-part",
    "Check": "roll-check",
    "Drop": "drop-activity",
    "Erase": "erase-hexes",
    "Face": "face-complication",
    "PutAway": "put-handout-away",
    "Redraw": "redraw-plan",
    "Refill": "refill-lantern",
    "Resume": "resume-activity",
    "RollAgain": "reroll-hexes",
    "Save": "roll-save",
    "ShowItem": "show-on-screen",
    "Study": "study-artifact",
    "Work": "work-on-task",
}
# Actions that edit a character or a foe name the field as the code does.
_FIELD_NAMES = {"most_hp": "max_hp", "calling": "character_class"}
_HAZARD_RESULTS = {"quiet": "quiet", "free turn": "free turn", "repeat, ignored": "repeat"}


def action_id(class_name: str) -> str:
    return _ACTION_IDS.get(class_name) or re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


def convert_action(fields: Fields) -> Fields:
    action = {**fields, "do": action_id(fields["do"])}
    if action["do"] == "edit-character":
        action["field"] = _FIELD_NAMES.get(action["field"], action["field"])
    if action["do"] == "edit-foe":
        action["changes"] = {_FIELD_NAMES.get(name, name): value for name, value in action["changes"].items()}
    return action


def convert_record(kind: str, fields: Fields) -> Fields:
    """Fills in the fields for what format 1 could tell only from its wording."""
    if kind == "agenda" and "spans" in fields:
        return {**fields, "spans": [{**one, "between_rooms": one["name"] == "walk"} for one in fields["spans"]]}
    if kind == "hazard":
        return {**fields, "result": _HAZARD_RESULTS.get(fields.get("outcome", ""), "applied")}
    if kind == "journal" and "rolls" in fields:
        return {**fields, "rolls": [_mark_tray_roll(roll) for roll in fields["rolls"]]}
    return fields


def _mark_tray_roll(roll: Fields) -> Fields:
    if roll["slot"]["label"] == "The referee’s roll":
        return {**roll, "slot": {**roll["slot"], "id": "referees-roll"}}
    return roll
