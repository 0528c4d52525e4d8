"""Games that end without a finish: a blocked one, and a player who packs up and leaves."""

from functools import lru_cache
from itertools import islice

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.guess import Guess, Permitted
from pegstar.play.tracking.unseen import explain
from pegstar.rules.geometry import CENTRE, HOLES, distance, each
from pegstar.rules.variants import variant_of
from pegstar.rules.variants.base import ROUNDS_SEEN

AGREEING = 4.0  # seconds for which a peg must stand in the hole that is offered
GONE = 6.0  # and for which a whole army must be off the board

_FROM_THE_CENTRE = sorted(HOLES, key=lambda hole: distance(hole, CENTRE))


@lru_cache(maxsize=2)
def end_hole(line: Line) -> int:
    """If the game is plainly blocked: the hole in which a peg ends it as it stands."""
    position = line.position
    recent = [past.position for past in islice(line.back(), ROUNDS_SEEN * len(position.seats) + 1)]
    if position.over or not variant_of(position).is_blocked(recent):
        return 0
    taken = position.occupied | sum({1 << move.target for move in position.legal_moves()})
    return next((1 << hole for hole in _FROM_THE_CENTRE if not taken >> hole & 1), 0)


def is_agreed(line: Line, pegs: Pegs, now: float) -> bool:
    return any(now >= pegs.filled[hole] + AGREEING for hole in each(end_hole(line) & pegs.holes))


def after_packing_up(line: Line, pegs: Pegs, permitted: Permitted, now: float) -> Line | None:
    """The game without a player who has taken all their pegs off, if the others can play on."""
    position = line.position
    for seat in position.playing if line.length else ():
        army = position.army(seat)
        if not army & pegs.holes and now >= max(map(pegs.changed_at, each(army))) + GONE:
            return _played_on(line, seat, pegs, pegs.holes, permitted)
    return None


@lru_cache(maxsize=1)  # `holes` is there for this: it is asked again and again
def _played_on(line: Line, seat: str, pegs: Pegs, holes: int, permitted: Permitted) -> Line | None:
    rest = line.ended(seat)
    found = None if rest.position.over else explain([Guess(rest)], pegs, permitted)
    return found.line if found else None
