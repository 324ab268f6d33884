"""Starting a new campaign from the shipped rules and content, and choosing a name for its file."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from referee_screen.common.errors import Problem
from referee_screen.content.blank import BLANK_CONTENT, without_our_words
from referee_screen.content.our_money import content_in
from referee_screen.content.shipped import DEFAULT, OUR_GAME, shipped_ruleset
from referee_screen.model.packs.contents import Pack
from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.money import OUR_MONEY
from referee_screen.rules.new_campaign import create_campaign_records
from referee_screen.storage.atomic_write import reason
from referee_screen.storage.file.schema import journal_of
from referee_screen.storage.folders import SUFFIX


def rules_and_content(
    ruleset: str, game: str, *, blank: bool, pack: Pack | None = None
) -> tuple[Ruleset, Sequence[Record]]:
    """What a new campaign copies: a way of keeping time with a game and, unless it is blank, the built-in setting.

    If there is a pack that has rules, those are played by instead.
    """
    if pack and pack.rules:
        rules = pack.rules[0]
    else:
        rules = without_our_words(shipped_ruleset(ruleset, game)) if blank else shipped_ruleset(ruleset, game)
    return rules, BLANK_CONTENT if blank else content_in(rules, OUR_MONEY)


def new_records(
    name: str,
    characters: Sequence[str] = (),
    *,
    ruleset: str = DEFAULT,
    game: str = OUR_GAME,
    blank: bool = False,
    pack: Pack | None = None,
    seed: int | None = None,
    radius: int | None = None,
    levels: int = 1,
    roll_ahead: bool = False,
    stock: bool = False,
    with_leads: bool = False,
) -> list[Record]:
    """The records of a new campaign. With no seed, one is chosen at random."""
    rules, content = rules_and_content(ruleset, game, blank=blank, pack=pack)
    return list(
        create_campaign_records(
            name,
            characters,
            rules,
            content,
            seed=seed_or_random(seed),
            radius=radius,
            levels=levels,
            roll_ahead=roll_ahead,
            stock=stock,
            with_leads=with_leads,
            blank=blank,
            pack=pack,
        )
    )


def stand_in_records() -> list[Record]:
    """What a salvaged campaign is given in place of records that it has lost."""
    return new_records("Salvaged campaign")


def seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def file_stem(name: str) -> str:
    """The name, made safe as a file name on every system."""
    kept = "".join(letter if letter.isalnum() or letter in "-_'’,()" else " " for letter in name)
    stem = " ".join(kept.split())[:50].strip() or "Campaign"
    reserved = {"con", "prn", "aux", "nul", *(f"{port}{digit}" for port in ("com", "lpt") for digit in range(10))}
    return f"{stem} campaign" if stem.lower() in reserved else stem


def unused_path(folder: Path, name: str) -> Path:
    """A path in the folder for a campaign of this name, numbered if the plain one is taken."""
    stem, number = file_stem(name), 1
    path = folder / f"{stem}{SUFFIX}"
    while path.exists() or journal_of(path).exists():
        number += 1
        path = folder / f"{stem} {number}{SUFFIX}"
    return path


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"Cannot make the folder {folder}: {reason(error)}.") from None
