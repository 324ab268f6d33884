"""Reading the numbers of a level table as books and spreadsheets give them."""

import pytest

from referee_screen.common.errors import Problem
from referee_screen.ui.fields.record_forms.levels.numbers import pasted_rows, written


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0\t2,000\t4,000\n", [[0, 2000, 4000]]),
        ("XP\r\n0\r\n2,000\r\n4,000\r\n", [[0, 2000, 4000]]),
        ("0 2,000 4,000", [[0, 2000, 4000]]),
        ("0, 2,000, 4,000", [[0, 2000, 4000]]),
        ("12,12,10", [[12, 12, 10]]),
        ("Open locks 15% 20 % 25%", [[15, 20, 25]]),
        ("| 1st-level spells | — | 1 | 2 |", [[0, 1, 2]]),
        ("+0 +1 −1", [[0, 1, -1]]),
        ("19 [0]\n19 [0]\n17 [+2]", [[0, 0, 2]]),
        ("1–2 1-3 4-in-6 5 in 6", [[2, 3, 4, 5]]),
        ("12\t\t10", [[12, None, 10]]),
        ("D W\n12 13\n12 13\n10 11", [[12, 12, 10], [13, 13, 11]]),
        ("Level\tDeath\n1\t12\n2\t12\n3\t10", [[12, 12, 10]]),
        ("Level\t1\t2\t3\nDeath\t12\t12\t10", [[12, 12, 10]]),
        ("1\t2\t3\n0\t1\t2", [[1, 2, 3], [0, 1, 2]]),
    ],
)
def test_what_is_pasted(text, rows):
    assert pasted_rows(text) == rows


@pytest.mark.parametrize("text", ["", "words", "1 2 x 4", "1O 2 3", "1d8 2d8", "1.5", "2.000 4.000", "3-4", "9" * 30])
def test_what_is_not_plainly_whole_numbers_is_refused(text):
    with pytest.raises(Problem):
        pasted_rows(text)


def test_a_gap_repeats_the_level_before_and_blanks_at_the_end_shorten_the_list():
    assert written([12, 11], 4, [9]) == [12, 11, 11, 11, 9]
    assert written([], 2, [1]) == [0, 0, 1]
    assert written([12, 11, 10], 1, [None, None, None]) == [12]
    assert written([12, 11, 10], 1, [None]) == [12, 12, 10]
