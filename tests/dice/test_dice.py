import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee_screen.dice.notation import BadDice, die_of
from referee_screen.dice.rolling import can_come_to, extremes, roll, seeded


@pytest.mark.parametrize(
    ("notation", "faces", "total", "span"),
    [
        ("d6", [4], 4, (1, 6)),
        ("3D6+1", [1, 2, 6], 10, (4, 19)),
        ("d6 + d8", [6, 8], 14, (2, 14)),
        ("1d8−4", [1], -3, (-3, 4)),
        ("1d8–4", [8], 4, (-3, 4)),
        ("d%", [100], 100, (1, 100)),
        ("d66", [3, 5], 35, (11, 66)),
        ("d666", [6, 1, 2], 612, (111, 666)),
        ("3d6x10", [1, 2, 3], 60, (30, 180)),
        ("2d6×1,000", [2, 5], 7000, (2000, 12000)),
        ("1d6 * 1000", [3], 3000, (1000, 6000)),
        ("4d6kh3", [1, 6, 3, 4], 13, (3, 18)),
        ("4d6k3", [1, 6, 3, 4], 13, (3, 18)),
        ("4d6dl1", [1, 6, 3, 4], 13, (3, 18)),
        ("2d20kl1", [17, 4], 4, (1, 20)),
        ("3d6dh1", [6, 2, 3], 5, (2, 12)),
        ("d6!", [6, 6, 2], 14, (1, 606)),
        ("(d4+1)*2", [3], 8, (4, 10)),
        ("2+d4*2", [3], 8, (4, 10)),
        ("10-d4-d4", [1, 2], 7, (2, 8)),
        ("-d4", [3], -3, (-4, -1)),
        ("2-in-6", [2], 1, (0, 1)),
        ("2 in 6", [3], 0, (0, 1)),
        ("d7", [7], 7, (1, 7)),
        (die_of(66), [7], 7, (1, 66)),
    ],
)
def test_notation(notation, faces, total, span):
    left = list(faces)
    assert roll(notation, lambda sides: left.pop(0)) == (total, tuple(faces))
    assert extremes(notation) == span


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("", "No dice"),
        ("2d", "not understood"),
        ("d6+", "ends too soon"),
        ("(d6", "not closed"),
        ("d6 goblins", "“goblins” is not understood"),
        ("0d6", "no dice"),
        ("d0", "from 1 to 10,000 sides"),
        ("d10001", "from 1 to 10,000 sides"),
        ("600d6+401d6", "more than 1,000 dice"),
        ("d1!", "for ever"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("2d6dl2", "cannot drop 2 of 2"),
        ("(" * 50 + "1" + ")" * 50, "deep"),
        ("1+" * 200 + "1", "at most 200 characters"),
    ],
)
def test_bad_dice_name_the_cause(notation, cause):
    with pytest.raises(BadDice, match=cause):
        roll(notation, seeded("x"))


@given(st.text("0123456789dD%!khl+-x*(), in", max_size=14) | st.text(max_size=20))
def test_any_text_rolls_within_its_extremes_or_is_refused(text):
    try:
        total = roll(text, seeded(ascii(text))).total
    except BadDice:
        return
    assert can_come_to(text, total)


def test_a_typed_total_must_be_possible():
    assert [can_come_to("d66", total) for total in (11, 17, 20, 66)] == [True, False, False, True]
    assert [can_come_to("2d6", total) for total in (1, 2, 12, 13)] == [False, True, True, False]


def test_seeded_dice_are_fair_and_repeatable():
    faces = roll("1000d6", seeded("fair")).faces
    assert faces == roll("1000d6", seeded("fair")).faces
    assert all(130 < faces.count(face) < 205 for face in range(1, 7))
