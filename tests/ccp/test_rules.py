from itertools import pairwise
from random import Random

import pytest

from pegstar import IllegalMoveError, NotationError, parse_position
from pegstar.ccp import text
from pegstar.ccp.rules import PLAYERS, RULES, START, Ccerl, as_ccerl, draw, hole_of
from pegstar.opponent.baselines import alpha_beta
from pegstar.opponent.checkers_strategy import CheckersStrategy
from pegstar.opponent.search import Budget, code
from pegstar.rules.checkers import Checkers
from pegstar.rules.geometry import HOLE, NEIGHBOURS, each, mask, named
from pegstar.rules.hops import short_hops

NORTH_BUT_ONE, SOUTH_BUT_ONE = "a1 b1 b2 c1 c2 c3 d2 d3 d4", "n2 n3 n4 o1 o2 o3 p1 p2 q1"


def ccerl(north, south, turn="N"):
    return Ccerl(PLAYERS, (named(north), named(south)), turn, RULES).settled()


def test_the_start_has_the_cells_and_the_move_counts_of_the_lists_own_referee():
    line = f"position cells {'0' * 10}{'.' * 101}{'1' * 10} player 0 ply 0"
    assert text.write_position(START, 0) == line
    assert text.read_position(line.split()[1:]) == text.read_position(["startpos"]) == (START, 0)
    replies = [len(START.play(move).legal_moves()) for move in START.legal_moves()]
    assert (len(replies), sum(replies)) == (14, 196)


def test_a_move_is_its_path_or_its_ends():
    assert {*map(text.read_move, ["4-15-28-41", "4-41", "4,41"])} == {(4, 41)}
    assert text.write_move(START.parse_move("c2-e6")) == "4-15"
    for wrong in ("", "0000", "4-", "4-121", "c2-e6", "4-" + "9" * 5000):
        with pytest.raises(NotationError, match="is not a move"):
            text.read_move(wrong)


def test_a_chain_may_not_pass_through_the_goal():
    assert parse_position("checkers N=l4 S=m5,m6 win=full").parse_move("l4-n1-l6")
    position = ccerl("l4", "m5 m6")
    assert position.parse_move("l4-n1")
    with pytest.raises(IllegalMoveError, match="may not leave its goal"):
        position.parse_move("l4-l6")


def test_moves_routes_and_searches_keep_to_the_lock_in_crowds_round_the_goal():
    def landings(hole, others, goal, path):
        for landing in each(short_hops(hole, others) & (goal if goal >> hole & 1 else -1)):
            if landing not in path:
                yield landing
                yield from landings(landing, others, goal, [*path, landing])

    random, narrowed = Random(1), 0
    for turn in PLAYERS * 20:
        holes = random.sample(range(75, 121) if turn == "N" else range(46), 20)
        armies = mask(holes[:10]), mask(holes[10:])
        if (position := Ccerl(PLAYERS, armies, turn, RULES).settled()).over:
            continue
        goal, moves = position.goal(turn), position.legal_moves()
        for peg in each(position.army(turn)):
            others = position.occupied ^ 1 << peg
            steps = NEIGHBOURS[peg] & ~others & (goal if goal >> peg & 1 else -1)
            assert position.targets(peg) == steps | mask(landings(peg, others, goal, [peg]))
        for move in moves:
            assert all(goal >> a & 1 <= goal >> b & 1 for a, b in pairwise(move.route))
        assert {*CheckersStrategy(position, Budget()).search.static_scores()} == {*map(code, moves)}
        assert alpha_beta(position, random) in moves
        narrowed += len(moves) < len(Checkers(PLAYERS, armies, turn, RULES).legal_moves())
    assert narrowed > 5


@pytest.mark.parametrize(("last", "is_drawn"), [("e5", True), ("i5", False)])
def test_player_1_draws_if_one_more_move_would_bring_it_home_too(last, is_drawn):
    position = ccerl(f"{SOUTH_BUT_ONE} m5", f"{NORTH_BUT_ONE} {last}")
    end = position.play(position.parse_move("m5-n1"))
    assert end.places[0] == ("N",)
    assert bool(draw(end, 61, 1)) == is_drawn


def test_player_0_is_owed_no_move():
    position = ccerl(f"{SOUTH_BUT_ONE} m5", f"{NORTH_BUT_ONE} e5", "S")
    end = position.play(position.parse_move("e5-d1"))
    assert (end.places[0], draw(end, 240, 1)) == (("S",), None)


def test_a_blocker_loses_and_so_does_whoever_cannot_move():
    assert ccerl(f"{SOUTH_BUT_ONE} i5", "n1 e5", "S").places[0] == ("N",)
    assert ccerl("a1", "b1 b2 c1 c3 i5").places[0] == ("S",)


def test_repetition_and_length_draw():
    assert draw(START, 239, 2) is None
    assert "three times" in draw(START, 8, 3)
    assert "240 plies" in draw(START, 240, 1)


@pytest.mark.parametrize("seats", ["N S", "NE SW", "SE NW"])
def test_any_opposite_seats_are_turned_to_north_and_south(seats):
    position = parse_position(f"checkers {seats}")
    assert as_ccerl(position) == START
    position = position.play(position.move(hole_of(HOLE["c2"], position), hole_of(15, position)))
    assert as_ccerl(position) == START.play(START.parse_move("c2-e6"))


@pytest.mark.parametrize(
    "game",
    [
        *(f"checkers N S {o}" for o in ("hops=long", "goal=open", "pegs=15", "free=N:1")),
        *("checkers N SE", "checkers N SE SW", "checkers N=a1 S", "rebels", "capture 2"),
    ],
)
def test_other_games_cannot_be_described(game):
    assert as_ccerl(parse_position(game)) is None
