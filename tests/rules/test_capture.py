"""The capture game's rules, text and computer."""

from functools import reduce
from itertools import islice
from operator import or_
from random import Random

import pytest

from pegstar import IllegalMoveError, NotationError, parse_position
from pegstar.opponent import choose_move, match
from pegstar.opponent.review import review
from pegstar.rules.capture import HOPS
from pegstar.rules.geometry import HOLE, LINES, each, spell

START = parse_position("capture 2")
TRIANGLE = parse_position("capture 2 pegs=i4,i5,h5,h6")  # i4 can reach i6 by one hop or by two


def by_brute_force(pegs):
    def chains(origin, here, left, taken):
        for over, landing, *_ in (ray for ray in LINES[here] if ray[1:]):
            if over in left and landing not in left:
                yield origin, landing, taken | {over}
                yield from chains(origin, landing, left - {over}, taken | {over})

    return {one for peg in pegs for one in chains(peg, peg, pegs - {peg}, frozenset())}


@pytest.mark.parametrize("players", [1, 2, 6])
def test_random_games_have_each_move_once_and_texts_that_read_back(players):
    position, chance = parse_position(f"capture {players}"), Random(players)
    assert position.occupied.bit_count() == 60 and str(position) == f"capture {players}"
    while moves := position.legal_moves():
        found = [(move.origin, move.target, frozenset(each(move.captured))) for move in moves]
        assert len(found) == len({*moves}) and {*found} == by_brute_force(
            {*each(position.occupied)}
        )
        move = chance.choice(moves)
        assert position.parse_move(str(move)) == move
        position = position.play(move)
        assert parse_position(str(position)) == position
    assert position.over and sum(position.scores) + position.occupied.bit_count() == 60
    assert position.score(position.places[0][0]) == max(position.scores)


def test_a_move_is_its_ends_and_its_captures():
    assert TRIANGLE.parse_move("i4-i6") != TRIANGLE.parse_move("i4xg6xi6")
    assert TRIANGLE.parse_move("i4xg6xi6xi4") == TRIANGLE.parse_move("i4xi6xg6xi4")
    after = TRIANGLE.play(TRIANGLE.parse_move("i4xi6xg6xi4"))
    assert (str(after), after.places) == ("capture 2 pegs=i4 scores=3,0 turn=S", (("N",), ("S",)))


@pytest.mark.parametrize(
    ("move", "cause"),
    [("i4-i3", "no steps"), ("i4xi6xi4", "not a hop"), ("a1xc1", "no peg"), ("i4xk4", "No chain")],
)
def test_an_illegal_move_names_the_cause(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        TRIANGLE.parse_move(move)


def test_equal_scores_share_a_place_and_a_resigned_seat_is_skipped():
    assert parse_position("capture 3 pegs=a1 scores=4,2,4").places == (("N", "SW"), ("SE",))
    position = parse_position("capture 3 resigned=SE")
    assert position.play(position.legal_moves()[0]).turn == "SW"


REACHED = {HOLE["i4"]}
for _ in range(8):
    REACHED |= {landing for hole in REACHED for landing in HOPS[hole]}
# Every hole that a peg in i4 could ever hop over.
LATTICE = spell(reduce(or_, (over for hole in REACHED for over in HOPS[hole].values())), ",")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("capture", "number of players"),
        ("capture 7", "number of players"),
        ("capture 2 scores=1", "a number for each"),
        ("capture 2 turn=SE", "turn must be"),
        (f"capture 2 pegs=i4,{LATTICE}", "more than 20,000 moves"),
    ],
)
def test_bad_text_names_the_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_position(text)


def test_a_higher_level_wins_and_the_coach_sees_a_missed_chain():
    games = islice(match.schedule(START, ("3", "1"), 0.1, 0, swap=True), 2)
    assert [match.play(game).score for game in games] == [1, 1]
    (remark,) = review(TRIANGLE, ["i4xi6"])
    assert remark.lost > 1 and remark.better.captured.bit_count() == 3
    assert choose_move(START, "even") in START.legal_moves()
