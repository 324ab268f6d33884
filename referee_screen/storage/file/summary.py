"""A few facts by which a referee can tell one version of a campaign from another, read without loading it."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any

from referee_screen.storage.file.revisions import Lineage, Revision, lineage_in


@dataclass(frozen=True)
class Summary:
    """Which campaign this is, and how far its play has gone."""

    name: str
    minute: int  # the time in the game
    after: str  # the name of the latest act
    lineage: Lineage
    seed: int | None = None
    played: int = 0  # the real time of the latest act, in seconds since 1970

    @property
    def revision(self) -> Revision:
        return self.lineage[-1] if self.lineage else Revision("")


def summary_in(connection: sqlite3.Connection) -> Summary:
    def fields(kind: str) -> Any:
        return json.loads(connection.execute("SELECT data FROM records WHERE kind = ?", (kind,)).fetchall()[0][0])

    acts = connection.execute("SELECT name, made FROM acts WHERE done ORDER BY id DESC LIMIT 1").fetchall()
    act, played = acts[0] if acts else ("", 0)
    lineage = lineage_in(connection)
    try:
        setup, minute = fields("campaign"), int(fields("clock")["now"])
        return Summary(str(setup["name"])[:120], minute, str(act)[:120], lineage, int(setup["seed"]), int(played))
    except (ValueError, LookupError, TypeError, RecursionError, OverflowError):
        return Summary("", 0, str(act)[:120], lineage)
