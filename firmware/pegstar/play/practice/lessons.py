"""The lessons. Each task leaves the pegs close to where the next one needs them."""

from functools import cache
from typing import NamedTuple

from pegstar.play.practice.exercise import Exercise, Kind
from pegstar.rules.checkers import Checkers
from pegstar.rules.geometry import named
from pegstar.rules.message import Message
from pegstar.rules.options import Rules
from pegstar.rules.parse import parse_position
from pegstar.rules.position import Position


class Lesson(NamedTuple):
    """An idea, and a few tasks. Each is the pegs, the solution, and the holes that are wanted."""

    title: Message
    sentence: Message
    tasks: tuple[tuple[str, str, str], ...]  # the learner's pegs, then any rival's after a /


LESSONS = (
    Lesson(
        Message("A step"),
        Message("A peg may step to any empty hole beside it. Step to the white light"),
        (("i5", "i5-h5", "h5"), ("h5", "h5-h6", "h6"), ("h6", "h6-i5", "i5")),
    ),
    Lesson(
        Message("A hop"),
        Message("Hop over the neighbour, into the empty hole behind it"),
        (("i5 h5", "i5-g5", "g5"), ("g5 h5", "h5-f5", "f5"), ("g5 f5", "g5-e5", "e5")),
    ),
    Lesson(
        Message("A chain of hops"),
        Message("After a hop, the same peg may hop again. Reach the white light in one move"),
        (("i5 h5 f5", "i5-e5", "e5"), ("k7 j6 h5 f5", "k7-e5", "e5")),
    ),
    Lesson(
        Message("A chain that turns"),
        Message("A chain may turn after each hop. Reach the white light in one move"),
        (("k7 j6 h5 g6", "k7-g7", "g7"), ("k5 k6 j6 h5 g6 f8", "k5-e9", "e9")),
    ),
    Lesson(
        Message("Hopping a rival"),
        Message("Hop over pegs of any colour. Nothing is captured"),
        (("k5 / j5", "k5-i5", "i5"), ("k5 h5 / j5 f5", "k5-e5", "e5")),
    ),
    Lesson(
        Message("The goal and its lock"),
        Message("Bring every peg into the tinted point. A peg may move inside it, but never leave"),
        (("e5", "e5-d1", ""), ("d1 e5", "e5-c1", ""), ("c2 d1 d2 e6", "c2-b1 e6-c2", "")),
    ),
    Lesson(
        Message("Building a ladder"),
        Message("Step a peg into place, for another to hop. Reach the white light in two moves"),
        (("k7 j6 h6", "h6-h5 k7-g5", "g5"), ("k7 j6 h5 f6", "f6-f5 k7-e5", "e5")),
    ),
    Lesson(
        Message("Leaving nobody behind"),
        Message("Move the hindmost peg while it has others to hop. Bring them all into the goal"),
        (("d1 f5 g5", "g5-c1 f5-e6 e6-d2", ""), ("d4 f8 g7", "g7-c3 f8-e8 e8-d3", "")),
    ),
    Lesson(
        Message("Quick hop"),
        Message("In quick hop, hop a far peg too, with as many empty holes after it as before"),
        (("k7 / i5 long", "k7-g5", "g5"), ("g5 / i5 g7 long", "g5-g9", "g9")),
    ),
    Lesson(
        Message("Chinese Rebels"),
        Message("As the general, jump into the camp. Then, as the soldiers, leave him no move"),
        (
            ("rebels general=i7 soldiers=g7,g8,i6,i8,k7", "i7xi9", ""),
            ("rebels general=e3 soldiers=e4,e5,g3,i1 turn=soldiers", "g3-g2", ""),
        ),
    ),
)


def _position(text: str) -> Position:
    if text.startswith("rebels"):
        return parse_position(text)
    rules = Rules(hops="long" if text.endswith("long") else "short")
    mine, _, theirs = text.removesuffix("long").partition("/")
    if theirs:
        return Checkers(("N", "S"), (named(theirs), named(mine)), "S", rules)
    return Checkers(("S",), (named(mine),), "S", rules)


@cache
def tasks() -> list[tuple[int, Exercise]]:
    """Every task in order, with the number of its lesson."""
    every = [(n, lesson, task) for n, lesson in enumerate(LESSONS, 1) for task in lesson.tasks]
    return [
        (n, Exercise(Kind.LESSON, i, *lesson[:2], _position(pegs), (*moves.split(),), named(holes)))
        for i, (n, lesson, (pegs, moves, holes)) in enumerate(every, 1)
    ]
