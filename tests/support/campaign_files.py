"""Playing an evening in a campaign file, and reading back all that a file holds."""

import json
import zipfile
from contextlib import closing

from referee_screen.engine.engine import Engine
from referee_screen.rules.referee.rulings import SetClock, SetSupply
from referee_screen.storage.backups.catalogue import BackupReason
from referee_screen.storage.check import check
from referee_screen.storage.folders import backups_folder_of
from referee_screen.storage.store import Store
from tests.support.game import state

DAY = 24 * 60


def picture(number, size=6_000):
    return b"\xff\xd8\xff" + bytes([number]) * size


def everything(engine):
    """The records, journal, pictures and history of an open campaign."""
    pictures = {digest: engine.picture(digest) for digest in engine.store.pictures()}
    return state(engine), pictures, [act.name for act in engine.acts], engine.acts_done


def on_disk(path):
    """`everything` in a file, which must be sound. It is only read."""
    with closing(Store.open(path, to_write=False)) as store:
        check(store)
        return everything(Engine(store))


def evening(path, *, until_day, back_up=True):
    """Plays on to that day and closes, as the window does. Returns the file's bytes."""
    with closing(Engine.open(path)) as engine:
        engine.do(SetClock(minute=(until_day - 1) * DAY + 600))
        engine.do(SetSupply(supply="purse", value=until_day))
        if back_up:
            engine.store.back_up(BackupReason.CLOSED)
    return path.read_bytes()


def backup_of_format_1(path, source, made, minute, token):
    """Writes a backup as format 1 did: the whole file, and seven details in the zip's comment."""
    folder = backups_folder_of(path)
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{made:%Y-%m-%d %H.%M.%S}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(source, path.name)
        archive.comment = json.dumps([made.isoformat(), "on closing", str(path), "Kept", minute, "", token]).encode()
