"""The entries of a gazetteer as paragraphs and figures: articles, hexes, structures and rooms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from PySide6.QtCore import QRectF

from referee_screen.common.formatting import listed
from referee_screen.drawing.base.style import MapStyle
from referee_screen.export.gazetteer.blocks import SMALL, TEXT, Block, Figure, Landing, StyledRun, TextBlock
from referee_screen.export.gazetteer.paragraphs import headed, linked, passage_blocks, runs_of, table_blocks
from referee_screen.export.gazetteer.plans import PlanPicture, plan_figures
from referee_screen.export.sheets.typesetting import Typeface
from referee_screen.players.book import (
    Article,
    BookPart,
    Chapter,
    CrossReference,
    HexKey,
    RoomKey,
    SiteKey,
    Voice,
    named_anchor,
    place_anchor,
)

_NUMBER_INDENT = 58
_LONGEST_MARKER = 3
_LETTERS_IN_A_HEADING = 38  # roughly, after its number
_MOST_HEXES_IN_CONTENTS = 130  # of a whole book
_MOST_HEXES_BOOKMARKED = 400  # of a level; a larger one has a bookmark for each column of its map
_LARGE = 10  # rooms, from which a structure is in the contents


def _after_a_title(words: str, ink: str = "muted") -> tuple[StyledRun, ...]:
    return (StyledRun(f"  {words}", ink=ink, size=SMALL),) if words else ()


def part_blocks(part: BookPart) -> Iterator[TextBlock]:
    yield from passage_blocks(part.passages)
    for table in part.tables:
        yield from table_blocks(table, 1)
    for article in part.articles:
        yield from article_blocks(article)


def article_blocks(article: Article) -> Iterator[TextBlock]:
    has_more = bool(article.passages or article.tables)
    title = f"{article.number}. {article.title}" if article.number else article.title
    landing = Landing(article.anchor, title, 1, article.is_major)
    if article.number:
        runs = StyledRun(article.title, Typeface.STRONG), *_after_a_title(article.what, "accent")
        marker, indent = StyledRun(article.number, Typeface.STRONG, "accent"), _NUMBER_INDENT + 12
        yield TextBlock(runs, TEXT, indent, 22, marker, has_more, landing=landing)
        yield from passage_blocks(article.passages, indent, 0)
    else:
        runs = StyledRun(article.title, Typeface.HEADING), *_after_a_title(article.what)
        size, before, rule = (54, 64, 3) if article.is_major else (43, 32, 0)
        yield TextBlock(runs, size, before=before, keep_with_next=has_more, rule=rule, landing=landing)
        yield from passage_blocks(article.passages, before=6 if article.is_major else 2)
    for table in article.tables:
        yield from table_blocks(table, 2)


def _name_of(room: RoomKey) -> str:
    """Blank for one that is only called "Room"."""
    return "" if room.name.strip() == "Room" else room.name.strip()


def room_blocks(room: RoomKey) -> list[TextBlock]:
    """A room's paragraphs. What is read aloud follows its name on the same line, and anything does if it has none."""
    name, blocks = _name_of(room), passage_blocks(room.passages, _NUMBER_INDENT, 3)
    marker, runs = StyledRun(room.label or "•", Typeface.STRONG, "accent"), []
    if len(marker.text) > _LONGEST_MARKER:
        runs, marker = [marker._replace(text=f"{room.label}  ")], marker._replace(text="")
    if blocks and (not name or room.passages[0].voice is Voice.ALOUD) and not blocks[0].landing:
        runs += [StyledRun(f"{name.rstrip('.')}. ", Typeface.STRONG)] if name else []
        first, *rest = headed(runs, blocks, _NUMBER_INDENT, 0)
    else:
        runs.append(StyledRun(name or "Room", Typeface.STRONG))
        first, rest = TextBlock(tuple(runs), indent=_NUMBER_INDENT, keep_with_next=bool(blocks)), blocks
    return [replace(first, before=14, marker=marker, landing=Landing(room.anchor) if room.anchor else None), *rest]


@dataclass(frozen=True)
class KeySetter:
    """Sets the key of a level. With no `style`, it has no plans."""

    body: QRectF
    column: float  # its width
    style: MapStyle | None
    hexes_in_book: int = 0

    def hexes(self, chapter: Chapter) -> Iterator[Block]:
        level, column = chapter.scene.level, None
        for key in chapter.hexes:
            landing = Landing(place_anchor(level, key.place), f"{key.place.label} {key.name}", 1)
            if self.hexes_in_book <= _MOST_HEXES_IN_CONTENTS:
                landing = landing._replace(in_contents=True)
            elif len(chapter.hexes) > _MOST_HEXES_BOOKMARKED:
                title = "" if key.place.column == column else f"Column {key.place.column}, from {key.place.label}"
                landing, column = landing._replace(title=title), key.place.column
            yield from self._hex(key, landing)

    def _hex(self, key: HexKey, landing: Landing) -> Iterator[Block]:
        has_more, label = bool(key.passages or key.sites), key.place.label
        heading = StyledRun(f"{label}  ", Typeface.STRONG, "accent"), StyledRun(key.name, Typeface.HEADING)
        size, before = (54, 64) if key.sites else (46, 44)
        is_kept = has_more or bool(key.summary.text)
        yield TextBlock(heading, size, before=before, keep_with_next=is_kept, rule=3, landing=landing, topic=label)
        if key.summary.text:
            yield TextBlock(runs_of(key.summary, "muted"), SMALL, before=0, keep_with_next=has_more)
        yield from passage_blocks(key.passages, before=5)
        for site in key.sites:
            yield from self._site(site, f"{label}/{site.number}", f"{landing.anchor}/{site.number}")

    def _site(self, site: SiteKey, label: str, anchor: str) -> Iterator[Block]:
        title = f"{label} {site.name}"
        figures = list(self.plans(site, title, anchor))
        heading = [StyledRun(f"{label}  ", Typeface.STRONG, "accent", TEXT), StyledRun(site.name, Typeface.HEADING)]
        about = [StyledRun(site.what, ink="muted", size=SMALL)]
        if figures and figures[0].landing and figures[0].is_wide:
            to_its_plan = [CrossReference("plan", figures[0].landing.anchor)]
            about += linked([StyledRun("; plan", ink="muted", size=SMALL)], to_its_plan)
        is_listed = len(site.rooms) >= _LARGE and self.hexes_in_book <= _MOST_HEXES_IN_CONTENTS
        landing = Landing(anchor, title, 2, is_listed)
        has_more = bool(site.passages or site.rooms)
        if not (site.rooms or site.floors):
            runs = StyledRun(f"{label}  ", Typeface.STRONG, "accent"), StyledRun(site.name, Typeface.STRONG)
            yield TextBlock((*runs, StyledRun("  "), *about), before=16, keep_with_next=has_more, landing=landing)
        elif len(site.name) + sum(len(one.text) for one in about) * 0.7 < _LETTERS_IN_A_HEADING:
            yield TextBlock(
                (*heading, StyledRun("  "), *about), 43, before=34, keep_with_next=has_more, landing=landing
            )
        else:
            yield TextBlock(tuple(heading), 43, before=34, keep_with_next=True, landing=landing)
            yield TextBlock(tuple(about), SMALL, before=0, keep_with_next=has_more)
        yield from site_blocks(site, figures)

    def plans(self, site: SiteKey, title: str, anchor: str) -> Iterator[Figure]:
        if self.style:
            for number, floor in enumerate(site.floors):
                landing = Landing(named_anchor("plan", f"{anchor} {number}"))
                yield from plan_figures(PlanPicture.of(floor, title, self.style), self.body, self.column, landing)


def site_blocks(site: SiteKey, plans: Iterable[Figure] = ()) -> Iterator[Block]:
    """All that comes under a structure's heading."""
    yield from passage_blocks(site.passages, before=2)
    yield from plans
    for are_bare, group in groupby(site.rooms, key=lambda one: bool(one.label and not (one.passages or _name_of(one)))):
        if are_bare:
            first, *others = (StyledRun(one.label or "", Typeface.STRONG, "accent") for one in group)
            also = f", nor in {listed((one.text for one in others), len(others))}" if others else ""
            words = StyledRun(f"Nothing keyed here{also}.", ink="muted")
            yield TextBlock((words,), indent=_NUMBER_INDENT, before=14, marker=first)
        else:
            yield from (block for room in group for block in room_blocks(room))
    for table in site.tables:
        yield from table_blocks(table)
