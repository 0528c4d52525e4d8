"""One account of the game so far, and how it compares with the pegs."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple, Protocol

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking import costs
from pegstar.rules.geometry import NEIGHBOURS, each, mask
from pegstar.rules.position import Move

# (line, origin) -> the targets that count. For the computer's seat that is the shown one alone.
Permitted = Callable[[Line, int], int]


class Turns(Protocol):
    """What is known about the moves of the computer and of phones."""

    def needs_a_hand(self, line: Line) -> bool: ...
    def chosen(self, line: Line) -> Move | None: ...
    def permitted(self, line: Line, origin: int) -> int: ...
    def permitted_unseen(self, line: Line, origin: int) -> int: ...


class Guess(NamedTuple):
    """A line that may be the true one. The tracker keeps a few, and play decides between them."""

    line: Line
    changed: int = 0  # the holes that have changed since the pegs last fitted it
    ignored: int = 0  # holes whose sensors it takes to be bad, beyond those known to be
    unseen: int = 0  # those of them that one of its moves has used without being sensed
    twice: int = 0  # and those that a second move has
    doubted_at: int = 0  # its length when it last took a sensor to be bad
    cost: float = 0  # how unlikely it is, from all that has been seen: the least is the record
    landed: bool = False  # a peg has landed since it was last read

    def wrong(self, pegs: Pegs) -> int:
        """The holes in which the pegs differ from it."""
        return (pegs.holes ^ self.line.position.occupied) & ~(pegs.unknown | self.ignored)


def with_an_echo(guesses: Sequence[Guess], changed: int, pegs: Pegs) -> list[Guess]:
    """If two neighbours have filled or emptied at once, either may only have felt the other."""
    holes = list(each(changed)) if changed.bit_count() == 2 else []
    if not holes or not NEIGHBOURS[holes[0]] & changed or changed & pegs.holes not in (0, changed):
        return []
    return [
        g._replace(
            ignored=g.ignored | 1 << hole, doubted_at=g.line.length, cost=g.cost + costs.ECHO
        )
        for g in guesses[:2]
        for hole in holes
        if not g.ignored & changed
    ]


def legal(line: Line, origin: int) -> int:
    return line.position.targets(origin)


def turn_began(line: Line, pegs: Pegs, ignored: int = 0) -> float:
    """A peg that left its hole before this was knocked out, not picked up to be moved."""
    hidden = pegs.unknown | ignored
    if not line.move or not line.previous:
        return -inf
    if not hidden >> line.move.origin & 1:
        # Another peg may have touched down in its origin since it landed.
        landed = inf if hidden >> line.move.target & 1 else pegs.filled[line.move.target]
        return min(pegs.emptied[line.move.origin], landed)
    if not hidden >> line.move.target & 1:
        return pegs.arrived[line.move.target]
    return turn_began(line.previous, pegs, ignored)


def played_around(guess: Guess, pegs: Pegs) -> int:
    """The holes that were wrong already when the last move was made."""
    if not (wrong := guess.wrong(pegs)):
        return 0
    began = turn_began(guess.line, pegs, guess.ignored)
    return mask(hole for hole in each(wrong) if pegs.changed_at(hole) < began)


def astray(line: Line, pegs: Pegs, ignored: int = 0) -> int:
    """The pegs that have no place in the position, less a captured one that is still there."""
    stray = pegs.holes & ~line.position.occupied & ~ignored
    if stray and line.move and (owed := stray & line.move.captured):
        began = turn_began(line, pegs, ignored)
        stray ^= mask(hole for hole in each(owed) if pegs.filled[hole] <= began)
    return stray


def is_open(line: Line, pegs: Pegs, ignored: int = 0) -> bool:
    """Whether the last move's peg was lifted again before any peg of the next player."""
    hidden = pegs.unknown | ignored
    if not line.move or line.endings or hidden >> line.move.target & 1:
        return bool(line.move) and not line.endings
    began, lifted = turn_began(line, pegs, ignored), pegs.emptied[line.move.target]
    out = line.position.army(line.position.turn) & ~pegs.holes & ~hidden
    return not any(began <= pegs.emptied[hole] < lifted for hole in each(out))
