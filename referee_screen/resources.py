"""Finds the shipped rulesets, tables, fonts and icons."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """A wheel or a frozen build carries them inside the package; a checkout keeps them beside it."""
    package = Path(__file__).resolve().parent
    beside = package.parent
    root = beside / "resources" if (beside / "pyproject.toml").is_file() else package / "_resources"
    return root.joinpath(*parts)
