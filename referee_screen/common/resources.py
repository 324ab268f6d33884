"""Finds the shipped rulesets, tables, fonts, icons and manual."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """A wheel or a frozen build carries them inside the package; a checkout keeps them beside it."""
    package = Path(__file__).resolve().parents[1]
    beside = package.parent
    if (package / "_resources").is_dir():
        return package.joinpath("_resources", *parts)
    return beside.joinpath(*parts) if parts[:1] == ("docs",) else beside.joinpath("resources", *parts)
