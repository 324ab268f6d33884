"""What is kept of each format version: a fingerprint of its schema, and a campaign that was played in it."""

import hashlib
import json
import random
from contextlib import closing, suppress
from pathlib import Path

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.campaign import KINDS
from referee_screen.model.notes import Note
from referee_screen.model.party import Character
from referee_screen.model.rolls import Answer
from referee_screen.model.world import Hex
from referee_screen.rules.core.action import RULES
from referee_screen.storage import schema
from referee_screen.storage.store import Store
from tests.support.random_play import every_action, play_something

KEPT = Path(__file__).parents[1] / "storage" / "kept"
ONE_PIXEL = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"
)


def without_prose(part):
    if isinstance(part, list):
        return [without_prose(one) for one in part]
    if not isinstance(part, dict):
        return part
    # A field that is itself called `title` has a schema, not a string.
    prose = {name for name in ("title", "description") if isinstance(part.get(name), str)}
    return {name: one if name == "default" else without_prose(one) for name, one in part.items() if name not in prose}


def fingerprint():
    types = {
        "answer": Answer,
        **{f"record {name}": kind for name, kind in KINDS.items()},
        **{f"action {action.__name__}": action for action in RULES},
    }
    parts = {"sql": schema.TABLES, **{name: without_prose(kind.model_json_schema()) for name, kind in types.items()}}
    return {name: hashlib.sha256(json.dumps(parts[name], sort_keys=True).encode()).hexdigest()[:16] for name in parts}


def census(engine):
    return {
        **{kind.kind: len(engine.campaign.keyed(kind)) for kind in (Character, Hex, Note)},
        "journal": [entry.title for entry in engine.store.entries(most=3)],
        "entries": len(engine.store.entries()),
        "pictures": engine.store.pictures(),
        "acts": [engine.store.history.done, len(engine.store.history.acts)],
    }


def well_played():
    """Random play with every action tried, a note, a picture, and something left to redo."""
    rng = random.Random(1)
    engine = Engine(Store.in_memory(new_records("Kept", ["Brakka", "Ilse", "Ødo"], seed=1, radius=3)))
    for kind in sorted({type(one) for one in every_action(engine.campaign, rng)}, key=lambda kind: kind.__name__):
        with suppress(Refusal):
            play_something(engine, rng)
        for _ in range(20):
            with suppress(Refusal):
                if engine.campaign.question:
                    play_something(engine, rng)
                    continue
                engine.do(next(one for one in every_action(engine.campaign, rng) if type(one) is kind))
                break
    here = engine.campaign.here
    engine.write_note(Note(level=here.level, place=here.place, text="The mayor lies. “Höhle” 洞窟"))
    engine.add_picture(ONE_PIXEL)
    engine.undo()
    return engine


def freeze():
    path = KEPT / f"format-{schema.FORMAT_VERSION}{schema.SUFFIX}"
    KEPT.mkdir(exist_ok=True)
    with closing(well_played()) as engine:
        path.unlink(missing_ok=True)
        engine.store.copy_to(path)
        about = {"holds": census(engine), "schema": fingerprint()}
    path.with_suffix(".json").write_text(json.dumps(about, indent=1, sort_keys=True) + "\n", "utf-8")
    return path
