"""The JSON export, and the check of an export's path. Neither needs Qt, so JSON works where nothing can be drawn."""

import json
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.export.gather import ExportContent
from referee_screen.hexes.map_data import map_data
from referee_screen.storage.atomic_write import check_target


def map_json(content: ExportContent) -> bytes:
    return f"{json.dumps(map_data(content.scenes))}\n".encode()


def check_export_target(path: Path, campaign: Path | None, *, replace: bool) -> None:
    check_target(path, replace=replace)
    if campaign and campaign.exists() and path.exists() and path.samefile(campaign):
        raise Problem(f"{path} is the campaign itself.")
