"""Pagination: flows paragraphs and figures into columns, and columns into pages."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF

from referee_screen.common.progress import Progress
from referee_screen.export.sheets.typesetting import LEADING, Block, PageFigure, Typesetter

_FEWEST_LINES = 2  # of a paragraph that is split, at the foot or the head of a column
_SMALLEST = 0.78  # the share of its height to which a figure may shrink


class Placed(NamedTuple):
    """Some lines of a block, and where they go on the page."""

    block: Block
    box: QRectF
    lines: range


class _Measured(NamedTuple):
    block: Block
    lines: int
    leading: float


def flow_into_columns(
    blocks: Iterable[Block], columns: list[QRectF], setter: Typesetter, progress: Progress, *, first_top: float = 0
) -> list[list[Placed]]:
    """Returns what goes on each page. The first page's columns start lower by `first_top`."""
    pages: list[list[Placed]] = [[]]
    number, y, is_empty = 0, columns[0].top() + first_top, True
    waiting: list[PageFigure] = []

    def next_column() -> None:
        nonlocal number, y, is_empty
        number = (number + 1) % len(columns)
        if not number:
            pages.append([])
        y, is_empty = columns[number].top() + (first_top if len(pages) == 1 else 0), True
        while waiting:
            place(figure := waiting.pop(), figure.height, range(1))
            y += figure.before

    def place(block: Block, height: float, lines: range) -> None:
        nonlocal y, is_empty
        pages[-1].append(Placed(block, QRectF(columns[number].left(), y, columns[number].width(), height), lines))
        y, is_empty = y + height, False

    for group in _groups(blocks, columns[0].width(), setter):
        progress.check()
        *kept, last = group
        if waiting and (kept or isinstance(last.block, PageFigure) or last.block.topic):
            next_column()
        if not kept and isinstance(last.block, PageFigure) and last.block.floats and not is_empty:
            room = columns[number].bottom() - y - last.block.before
            if room < _SMALLEST * last.leading:
                waiting.append(last.block)
                continue
            group = [last := last._replace(leading=min(room, last.leading))]
        needed = sum(one.block.before + one.lines * one.leading for one in kept)
        needed += last.block.before + last.leading * (last.lines if last.lines < 2 * _FEWEST_LINES else _FEWEST_LINES)
        if not is_empty and y + needed > columns[number].bottom() + 1e-6:
            next_column()
        for block, lines, leading in group:
            done = 0
            y += 0 if is_empty else block.before
            while done < lines:
                room, left = int((columns[number].bottom() - y) / leading + 1e-6), lines - done
                taken = left if room >= left else min(room, left - _FEWEST_LINES)
                if taken <= 0 and not is_empty:
                    next_column()
                    continue
                taken = max(1, taken)
                place(block, taken * leading, range(done, done + taken))
                done += taken
                if done < lines:
                    next_column()
    if waiting:
        next_column()
    return pages


def _groups(blocks: Iterable[Block], width: float, setter: Typesetter) -> Iterator[list[_Measured]]:
    """Splits the blocks into groups that must start in one column, such as a heading and its first paragraph."""
    group = []
    for block in blocks:
        if isinstance(block, PageFigure):
            group.append(_Measured(block, 1, block.height))
        else:
            group.append(_Measured(block, setter.lay_out(block, width).lineCount(), block.size * LEADING))
        if not block.keep_with_next:
            yield group
            group = []
    if group:
        yield group
