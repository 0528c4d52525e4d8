import pytest

from tests.soak import CASES, play_one


@pytest.mark.parametrize("seed", [100, pytest.param(101, marks=pytest.mark.long)])
@pytest.mark.parametrize("case", CASES)
def test_a_short_soak_loses_and_invents_nothing(case, seed):
    counts, _, failure = play_one(case, seed, moves=80)
    assert not failure
    assert counts["moves"] > 2


@pytest.mark.long
@pytest.mark.parametrize(
    ("case", "seed", "moves"),
    [
        ("toddler-memory", 50127, 600),
        ("quick", 31025, 90),
        ("quick", 40082, 220),
        ("one-bad-sensor", 30018, 150),
        ("one-bad-sensor", 30529, 140),
        ("one-bad-sensor", 30593, 50),
        ("watchful", 30519, 30),
        ("watchful", 30813, 70),
        ("watchful", 3128, 25),
        ("watchful", 10310, 125),
        ("watchful", 20207, 38),
        ("watchful", 20229, 5),
        ("watchful", 20302, 86),
        ("watchful", 20590, 53),
        ("quick", 20070, 50),
        ("lost-peg", 3044, 30),
        ("lost-peg", 3022, 20),
    ],
)
def test_a_game_that_was_once_misread(case, seed, moves):
    assert not play_one(case, seed, moves)[2]


@pytest.mark.long
@pytest.mark.parametrize(
    ("case", "seed", "moves"),
    [
        ("one-bad-sensor", 51346, 140),
        ("one-bad-sensor", 31332, 200),
        ("three-bad-sensors", 50306, 170),
        ("toddler-memory", 11058, 600),
        ("three-bad-sensors", 11213, 110),
        ("lost-peg", 3029, 100),
    ],
)
def test_no_healthy_hole_is_blamed_after_a_mess_for_a_stand_in_or_by_a_lost_record(
    case, seed, moves
):
    assert not play_one(case, seed, moves)[0]["healthy holes blamed"]
