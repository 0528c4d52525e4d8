"""The short cut for nearly every landing: one peg, on a sound board, has made a legal move."""

from collections.abc import Sequence

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.guess import Guess, Permitted, turn_began
from pegstar.rules.position import Move


def plain_move(guesses: Sequence[Guess], pegs: Pegs, permitted: Permitted) -> Line | None:
    """The record after that move, or after a change to the last one, if nothing is in doubt.

    A full reading would find the same, in several times as long.
    """
    record, line = guesses[0], guesses[0].line
    lifted, landed = line.position.occupied & ~pegs.holes, pegs.holes & ~line.position.occupied
    if pegs.unknown or lifted.bit_count() != 1 or landed.bit_count() != 1:
        return None
    if record.changed != lifted | landed or record.ignored or line.whole:
        return None
    if any(g.ignored or g.line.length >= line.length or g.cost < record.cost for g in guesses[1:]):
        return None
    origin, target = lifted.bit_length() - 1, landed.bit_length() - 1
    if not turn_began(line, pegs) <= pegs.emptied[origin] <= pegs.filled[target]:
        return None
    if (last := line.move) and line.previous and last.target == origin:
        if last.captured or (line.mover == line.position.turn and not _is_one_chain(line, target)):
            return None
        line, origin = line.previous, last.origin
    if not permitted(line, origin) & landed:
        return None
    longer = line.then(Move(origin, target, line.position))
    return longer if longer.position.occupied == pegs.holes else None


def _is_one_chain(line: Line, target: int) -> bool:
    """Whether one chain leads on through the last landing: then it is no second, free move."""
    assert line.move and line.previous
    before, origin = line.previous.position, line.move.origin
    is_hop = not (before.steps(origin) >> line.move.target | before.steps(origin) >> target) & 1
    return is_hop and bool(before.targets(origin) >> target & 1)
