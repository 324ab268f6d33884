"""Records in tests/storage/kept what this format version stores, so that the tests hold later versions to it."""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

LATEST_RELEASED = 2  # referees have files of this format, and of every one before it


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unreleased", action="store_true", help="replace it all: nobody has files of this version")
    options = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    formats, shapes = import_module("tests.support.formats"), import_module("tests.support.stored_shape")
    if options.unreleased and formats.schema.FORMAT_VERSION <= LATEST_RELEASED:
        parser.error(f"format {formats.schema.FORMAT_VERSION} has been released, so its files must stay as they are")
    if options.unreleased or not formats.kept(formats.schema.FORMAT_VERSION, ".json").exists():
        print(formats.freeze())
    elif faults := shapes.misreadings(json.loads(formats.SHAPE.read_bytes()), shapes.current_shape()):
        parser.error(f"{faults[0]}. Raise FORMAT_VERSION and add a migration, or see --help")
    else:
        print(formats.freeze_shape())  # only additions, which need no new campaign


if __name__ == "__main__":
    main()
