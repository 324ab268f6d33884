import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee_screen.cli.main import main
from referee_screen.dice.careers import COMMON, cell_chances, cell_of
from referee_screen.dice.estimate import estimate
from referee_screen.dice.notation import BadDice
from referee_screen.dice.odds import TooHard, chances, exact, odds_of
from referee_screen.dice.percent import percent
from referee_screen.dice.rolling import extremes, roll


class NextDie(Exception):
    pass


def brute_force(notation, most_dice=99):
    """Puts every run of faces through the real roller."""
    found = Counter()
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        left = list(faces)

        def die(sides, left=left):
            if not left:
                raise NextDie(sides)
            return left.pop(0)

        try:
            found[roll(notation, die).total] += chance
        except NextDie as wanted:
            [sides] = wanted.args
            if len(faces) < most_dice:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(found)


SMALL = [
    *("d6", "3D6+1", "d6+d8", "1d8−4", "d%", "d66", "d666", "2d66", "3d6x10", "2d6×1,000", "4d6kh3", "4d6dl1"),
    *("2d20kl1", "5d4dh2", "2-in-6", "0-in-6", "7-in-6", "(d4-2)*(d6-3)", "d20-d30", "d%+d30", "5d1", "3d1k2", "7"),
]


@pytest.mark.parametrize("notation", SMALL)
def test_odds_match_brute_force(notation):
    found = chances(notation)
    assert found == brute_force(notation)
    assert list(found) == sorted(found)


terms = st.builds("{}d{}{}".format, st.integers(2, 3), st.integers(1, 3), st.sampled_from(["", "k1", "kl2", "dl1"]))


@settings(max_examples=15)
@given(terms, st.sampled_from("+-*"), terms | st.sampled_from(["0", "3", "2-in-3"]))
def test_any_small_expression_matches_brute_force(left, mark, right):
    assert chances(f"{left}{mark}({right})") == brute_force(f"{left}{mark}({right})")


def test_100d100_is_exact():
    odds = exact("100d100")
    assert sum(odds.ways.values()) == odds.out_of == 100**100
    assert (odds.ways[100], odds.ways[101], odds.ways[10_000], odds.mean, odds.caveat) == (1, 100, 1, 5050, "")
    assert exact("20d100+10d100").ways == exact("30d100").ways


def test_an_exploding_die_says_where_its_tail_was_cut():
    odds = exact("d6!")
    assert odds.chances() == brute_force("d6!", most_dice=8)
    assert odds.caveat == "The tail is cut after 7 explosions of a d6, which leaves out 1 roll in 1,679,616."


@pytest.mark.parametrize(("notation", "kept"), [("3d3!", slice(3)), ("3d3!kh2", slice(1, 3)), ("3d3!kl1", slice(1))])
def test_exploding_pools_match_brute_force(notation, kept):
    odds = exact(notation)
    [(_, explosions)] = odds.cuts
    each = 3 ** (explosions + 1)
    die = {total: int(chance * each) for total, chance in brute_force("d3!", most_dice=explosions + 1).items()}
    found = Counter()
    for a, b, c in product(die, repeat=3):
        found[sum(sorted((a, b, c))[kept])] += die[a] * die[b] * die[c]
    assert (odds.ways, odds.out_of) == (found, each**3)
    assert 0 < odds.left_out < Fraction(1, 10**6)


@pytest.mark.parametrize("notation", ["4d6kh3", "3d8kl2-d4", "d4!*2", "2d66", "2-in-6"])
def test_an_estimate_is_near_the_truth(notation):
    guess, banded = estimate(notation), Counter()
    for total, chance in chances(notation).items():
        banded[total // guess.band * guess.band] += chance
    assert guess.ways.keys() <= banded.keys()
    assert all(abs(guess.chances().get(total, 0) - chance) < 0.01 for total, chance in banded.items())


@pytest.mark.parametrize(
    ("notation", "mean"), [("1000d10000", 5_000_500), ("100d100kh50", 3_763), ("d10000*d10000*1" + "0" * 30, 25e36)]
)
def test_what_cannot_be_counted_is_labelled_an_estimate(notation, mean):
    with pytest.raises(TooHard, match="too many ways"):
        exact(notation, effort=50_000)
    guess = estimate(notation)
    assert guess.caveat.startswith("An estimate from 20,000 trial rolls")
    assert float(guess.mean) == pytest.approx(mean, rel=0.02)


sizes = st.sampled_from([1, 2, 6, 66, 100, 999, 10_000])
pools = st.builds("{}d{}{}{}".format, sizes, sizes, st.sampled_from(["", "!"]), st.sampled_from(["", "k2", "dh1"]))
expressions = st.recursive(pools, lambda part: st.builds("({}{}{})".format, part, st.sampled_from("+-x"), part))


@settings(max_examples=60)
@given(expressions | st.text("0123456789dD%!khl+-x*(), in", max_size=14) | st.text(max_size=20))
def test_any_text_has_odds_or_is_refused(text):
    try:
        odds = exact(text, effort=20_000)
    except (BadDice, TooHard) as refusal:
        assert str(refusal).endswith(".")
        return
    low, high = extremes(text)
    assert low <= min(odds.ways) <= max(odds.ways) <= high
    assert min(odds.ways.values()) > 0
    assert (odds.left_out > 0) == bool(odds.cuts)
    assert 0 <= odds.left_out < Fraction(1, 10_000)


def test_char4_the_career_matrix():
    cells = cell_chances()
    assert (len(cells), sum(chance > COMMON for chance in cells.values()), sum(cells.values())) == (94, 43, 1)
    assert (max(cells, key=cells.get), cells[13, 8]) == ((13, 8), Fraction(330750, 10077696))
    assert (min(cells, key=cells.get), cells[18, 3]) == ((18, 3), Fraction(1290, 10077696))


def test_scores_beyond_the_matrix_fall_in_its_edge():
    assert [cell_of(scores) for scores in ([5, 8, 3], [14, 13, 17], [20, 1, 9])] == [(9, 3), (17, 12), (18, 3)]


def test_only_the_certain_is_100_percent():
    shown = [percent(chance) for chance in (0, 1e-9, 1 / 216, 0.5, 0.9996, 1 - 1e-9, 1)]
    assert shown == ["0%", "<0.001%", "0.46%", "50%", "99.96%", ">99.99%", "100%"]


def test_the_command_prints_fractions(capsys):
    assert main(["odds", "3d6", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (len(printed), printed["3"], printed["10"]) == (16, "1/216", "1/8")
    assert main(["odds", "d6!", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["7"] == "1/36"
    assert "tail is cut" in err


def test_the_command_prints_a_table(capsys):
    assert main(["odds", "2d6", "+", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[6].split() == ["8", "16.7%", "58.3%", "58.3%", "1/6"]
    assert lines[-1] == "Average 8.00."


def test_the_command_never_passes_an_estimate_off_as_exact(capsys):
    assert odds_of("d10000*d10000").estimate
    assert main(["odds", "d10000*d10000"]) == 0
    assert "An estimate" in capsys.readouterr().out
    assert main(["odds", "d10000*d10000", "--json"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert "Leave out --json for an estimate" in err
