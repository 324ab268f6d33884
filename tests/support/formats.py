"""What is kept of each format version: a campaign that was played in it, and that campaign's dump."""

import gzip
import json
import random
from contextlib import closing, suppress
from pathlib import Path

from referee_screen.common.errors import Refusal
from referee_screen.engine.demo import play_demo
from referee_screen.engine.engine import Engine
from referee_screen.model.party import Character
from referee_screen.model.world import Hex, Note
from referee_screen.rules.core.action import ACTION_IDS
from referee_screen.rules.dealings.stocking import StockLevel
from referee_screen.storage.dump import dump
from referee_screen.storage.file import schema
from referee_screen.storage.folders import SUFFIX
from tests.support.random_play import every_action, play_something
from tests.support.stored_shape import current_shape

KEPT = Path(__file__).parents[1] / "storage" / "kept"
SHAPE = KEPT / "shape.json"
ONE_PIXEL = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"
)


def census(engine):
    return {
        **{kind.kind: len(engine.campaign.keyed(kind)) for kind in (Character, Hex, Note)},
        "journal": [entry.title for entry in engine.store.entries(most=3)],
        "entries": len(engine.store.entries()),
        "pictures": engine.store.pictures(),
        "acts": [engine.store.history.done, len(engine.store.history.acts)],
    }


def well_played():
    """The demo, and then random play with every action tried, a note, a picture, and something left to redo."""
    rng = random.Random(1)
    engine = Engine(play_demo().store)
    kinds = {type(one) for one in every_action(engine.campaign, rng)} - {StockLevel}  # which would double the file
    for kind in sorted(kinds, key=ACTION_IDS.get):
        with suppress(Refusal):
            play_something(engine, rng)
        for _ in range(20):
            with suppress(Refusal):
                if engine.campaign.question:
                    play_something(engine, rng)
                    continue
                if action := next((one for one in every_action(engine.campaign, rng) if type(one) is kind), None):
                    engine.do(action)
                    break
    here = engine.campaign.here
    engine.write_note(Note(level=here.level, place=here.place, text="The mayor lies. “Höhle” 洞窟"))
    engine.add_picture(ONE_PIXEL)
    engine.undo()
    return engine


def kept(version, ending):
    return KEPT / f"format-{version}{ending}"


def kept_dump(version):
    """What `dump` gave for the kept campaign, in the version that wrote it."""
    return json.loads(gzip.decompress(kept(version, ".dump.json.gz").read_bytes()))


def freeze():
    """Writes this version's campaign, its dump and its census, and the shape of what is stored."""
    version = schema.FORMAT_VERSION
    path = kept(version, SUFFIX)
    with closing(well_played()) as engine:
        path.unlink(missing_ok=True)
        engine.store.copy_to(path)
        kept(version, ".dump.json.gz").write_bytes(gzip.compress(json.dumps(dump(engine.store)).encode(), mtime=0))
        kept(version, ".json").write_text(
            json.dumps({"holds": census(engine)}, indent=1, sort_keys=True) + "\n", "utf-8"
        )
    freeze_shape()
    return path


def freeze_shape():
    lines = [f"{json.dumps(path)}: {json.dumps(entry)}" for path, entry in sorted(current_shape().items())]
    SHAPE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    return SHAPE
