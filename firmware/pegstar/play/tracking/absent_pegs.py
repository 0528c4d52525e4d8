"""Pegs that stay away or stay put: boxed, lost, spare, or over a sensor that has failed."""

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking import costs
from pegstar.play.tracking.guess import Guess
from pegstar.rules.geometry import each

BOXED = 3  # a finished player with so many pegs gone is packing up; fewer were knocked out
MOST_WRONG = 2  # other holes; with more, the whole board is being cleared


def with_pegs_boxed(guess: Guess, pegs: Pegs, disturbed: bool) -> Guess:
    """The guess without the pegs that finished players have put away, or with those put back.

    On a `disturbed` board, that holds only for a player who had begun to pack up.
    """
    line = guess.line
    position = (line.whole or line).position
    if not position.done or position.over or not line.previous or _is_stopped(line):
        return guess
    finished, boxed = sum(map(position.army, position.done)), 0
    for seat in position.done:
        army = position.army(seat)
        gone = army & ~pegs.holes
        begun = army.bit_count() < line.start.army(seat).bit_count() - MOST_WRONG
        if disturbed and not (begun or line.removed & army):
            continue
        if (gone & ~pegs.unknown & ~guess.ignored).bit_count() >= (1 if begun else BOXED):
            hidden = army & (pegs.unknown | guess.ignored)
            boxed |= gone & ~hidden if army & pegs.holes & ~hidden else army
    one_is_back = (line.removed & pegs.holes).bit_count() == 1 and not disturbed
    if one_is_back and position.army(position.turn) & guess.wrong(pegs):
        boxed |= line.removed  # that peg is the mover's
    removed = line.removed & ~finished | boxed
    if removed == line.removed or (guess.wrong(pegs) & ~finished).bit_count() > MOST_WRONG:
        return guess
    return guess._replace(line=line.amended(removed, line.endings))


def _is_stopped(line: Line) -> bool:
    return bool(line.endings) and line.position.over


def with_peg_lost(guess: Guess, hole: int, cost: float) -> list[Guess]:
    if not guess.line.position.removable(1 << hole):
        return []
    line = guess.line.without(1 << hole)
    if cost and line.position.done != guess.line.position.done:
        cost += costs.LAST_PEG
    return [guess._replace(line=line, cost=guess.cost + cost)]


def with_any_lost(guess: Guess, holes: int, cost: float = costs.LOST_IN_A_BUMP) -> list[Guess]:
    """The guess without each of these pegs, which have not been found."""
    return [one for hole in each(holes) for one in with_peg_lost(guess, hole, cost)]


def given_up(guess: Guess, holes: int, pegs: Pegs) -> list[Guess]:
    """The guesses that no longer ask for these holes to be put right.

    A missing peg is lost. It may also stand on a dead sensor, or be found: that is kept in mind.
    """
    guesses = [guess]
    for hole in each(holes & guess.wrong(pegs)):
        missing = not pegs.holes >> hole & 1
        price = costs.GIVEN_UP if missing else costs.LEFT_THERE
        guesses = [one._replace(cost=one.cost + price) for one in guesses]
        guesses = [lost for one in guesses if missing for lost in with_peg_lost(one, hole, 0)] + [
            one._replace(
                ignored=one.ignored | 1 << hole, cost=one.cost + costs.HIDDEN_END * missing
            )
            for one in guesses
        ]
    return guesses
