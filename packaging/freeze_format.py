"""Keeps this format version's fingerprint and a played campaign, in tests/storage/kept."""

import argparse
import sys
from importlib import import_module
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unreleased", action="store_true", help="replace them: nobody has files of this version")
    options = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    formats = import_module("tests.support.formats")
    version = formats.schema.FORMAT_VERSION
    if (formats.KEPT / f"format-{version}.json").exists() and not options.unreleased:
        parser.error(f"format {version} is already kept. Raise FORMAT_VERSION and add a migration, or see --help")
    print(formats.freeze())


if __name__ == "__main__":
    main()
