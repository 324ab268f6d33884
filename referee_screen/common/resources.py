"""Finds the shipped rulesets, tables, fonts, icons and manual."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """The path of a shipped file. It is inside the package in a wheel or frozen build, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    beside = package.parent
    if (package / "_resources").is_dir():
        return package.joinpath("_resources", *parts)
    return beside.joinpath(*parts) if parts[:1] == ("docs",) else beside.joinpath("resources", *parts)
