import pytest

from tests.domain.dice.throws import highest, marks, refusal, scored
from tirada_domain.dice.limits import MOST_EXPLOSIONS
from tirada_domain.dice.notation import parse
from tirada_domain.dice.scoring import PLAIN
from tirada_domain.phrases import phrase


def test_each_outermost_term_is_one_summand():
    score = scored("2d6+(5)+(-(1d4+1))+((1d4+1)/2)", 3, 4, 2, 4)

    assert score.summands == (7, 5, -3, 2)
    assert score.total == 11


@pytest.mark.parametrize(
    ("text", "total"),
    [("7/2", 3), ("-7/2", -4), ("0-7/2", -3), ("7/2*2", 6), ("2+3*4", 14), ("9-3-2", 4)],
)
def test_arithmetic_runs_left_to_right_and_rounds_down(text, total):
    assert scored(text).total == total


def test_totals_stay_exact():
    assert scored(f"1d6*{10**40 + 1}/3", 3).total == 10**40 + 1


@pytest.mark.parametrize(
    ("option", "total"), [("kh2", 11), ("kl2", 3), ("dh1", 8), ("dl1", 13), ("k", 6)]
)
def test_keeping_and_dropping(option, total):
    assert scored(f"4d6{option}", 5, 1, 6, 2).total == total


def test_only_one_of_two_equal_dice_is_dropped():
    assert marks(scored("3d6dl1", 2, 5, 2)) == ["", "", "dropped"]


def test_a_term_is_finished_before_the_next_begins():
    score = scored("2d6!+1d4", 6, 1, 5, 2)

    assert score.summands == (12, 2)
    assert marks(score) == ["exploded", "", "extra", ""]


def test_a_die_is_rerolled_only_once():
    score = scored("2d6ro<=2", 2, 3, 1)

    assert score.total == 4
    assert marks(score) == ["dropped", "", "extra"]


def test_rerolls_and_explosions_go_left_to_right_and_keeping_comes_last():
    score = scored("2d6ro1!kh2", 1, 6, 6, 1, 4)

    assert score.total == 12
    assert marks(score) == [
        "dropped",
        "exploded",
        "extra exploded",
        "extra dropped",
        "extra dropped",
    ]


def test_loaded_dice_stop_exploding_at_the_limit():
    score = PLAIN.score(parse("2d6!+1d6!"), highest)

    assert score.total == 6 * (3 + MOST_EXPLOSIONS)


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        ((3,), phrase("faces.too_few", given=1, sides=4)),
        ((6, 2), phrase("faces.too_few", given=2, sides=4)),
        ((3, 2, 1), phrase("faces.too_many", given=3, needed=2)),
        ((3, 5), phrase("faces.impossible", place=2, face=5, sides=4)),
        ((0, 1), phrase("faces.impossible", place=1, face=0, sides=6)),
    ],
)
def test_real_dice_must_fit_the_formula(faces, reason):
    assert refusal("1d6!+1d4", *faces) == reason
