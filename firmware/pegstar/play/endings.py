"""Games that end without a finish: a blocked one, and a player who packs up and leaves."""

from functools import lru_cache
from itertools import islice
from math import inf

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.guess import Guess, Permitted
from pegstar.play.tracking.unseen import explain
from pegstar.rules.geometry import CENTRE, HOLES, distance, each, mask
from pegstar.rules.variants import variant_of
from pegstar.rules.variants.base import ROUNDS_SEEN

AGREEING = 4.0  # seconds for which a peg must stand in the hole that is offered
GONE = 6.0  # and for which a whole army must be off the board
MANY = 5
MOST_WRONG = 2  # holes that play was going on around

_FROM_THE_CENTRE = sorted(HOLES, key=lambda hole: distance(hole, CENTRE))


def end_hole(line: Line, pegs: Pegs, since: float) -> int:
    """If the game is plainly blocked: the hole in which a peg ends it as it stands.

    It is not one that has been full `since` the last move, or whose sensor is bad.
    """
    for hole in _quiet_holes(line):
        if not (
            pegs.unknown >> hole & 1 or (pegs.holes >> hole & 1 and pegs.filled[hole] <= since)
        ):
            return 1 << hole
    return 0


@lru_cache(maxsize=2)
def _quiet_holes(line: Line) -> tuple[int, ...]:
    """None, unless the game is blocked. Then those that no move can reach, from the centre out."""
    position = line.position
    recent = [past.position for past in islice(line.back(), ROUNDS_SEEN * len(position.seats) + 1)]
    if position.over or not variant_of(position).is_blocked(recent):
        return ()
    taken = position.occupied | mask(move.target for move in position.legal_moves())
    return tuple(hole for hole in _FROM_THE_CENTRE if not taken >> hole & 1)


def is_agreed(line: Line, pegs: Pegs, since: float, now: float) -> bool:
    filled = each(end_hole(line, pegs, since) & pegs.holes)
    return any(now >= pegs.filled[hole] + AGREEING for hole in filled)


def after_packing_up(line: Line, pegs: Pegs, permitted: Permitted, now: float) -> Line | None:
    """The game without those who took their pegs off a while ago, if the others can play on."""
    position = line.position
    gone = tuple(seat for seat in position.playing if _is_gone(position.army(seat), pegs))
    lifts = [pegs.emptied[hole] for hole in each(sum(map(position.army, gone)) & ~pegs.holes)]
    if not (lifts and line.length) or now < max(lifts) + GONE:
        return None
    return _played_on(line, gone, pegs, pegs.holes, permitted, min(lifts))


def _is_gone(army: int, pegs: Pegs) -> bool:
    """One peg of many may stay: forgotten, or a sensor that is stuck."""
    return (army & pegs.holes).bit_count() <= (army.bit_count() > MANY)


@lru_cache(maxsize=1)  # `holes` is there for this: it is asked again and again
def _played_on(
    line: Line, gone: tuple[str, ...], pegs: Pegs, holes: int, permitted: Permitted, since: float
) -> Line | None:
    for seat in gone:
        line = line.ended(seat) if seat in line.position.playing else line
    if line.position.over:
        return None
    old = mask(hole for hole in each(Guess(line).wrong(pegs)) if pegs.changed_at(hole) < since)
    is_orderly = old.bit_count() <= MOST_WRONG
    found = explain([Guess(line, ignored=old)], pegs, permitted) if is_orderly else None
    # The lights ask for one colour at a time, so the last is not gone until the others play on.
    mended = [
        hole
        for hole in each(line.position.occupied & holes)
        if -inf < pegs.emptied[hole] and since < pegs.arrived[hole]
    ]
    return found.line if found and (len(mended) < MANY or found.line is not line) else None
