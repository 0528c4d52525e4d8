"""The ways to set the pegs out, and which of them some pegs are nearest to."""

from collections.abc import Collection
from functools import lru_cache

from pegstar.rules.options import Rules
from pegstar.rules.position import Position
from pegstar.rules.variants import VARIANTS, variant_of, with_rules

LAYOUTS = {name: layout for game in VARIANTS.values() for name, layout in game.layouts.items()}
REBELS = LAYOUTS["rebels"].start


@lru_cache(maxsize=4)
def nearest_start(pegs: int) -> Position:
    """The start that the fewest pegs must be added to or taken from."""
    return _nearest(pegs, playable=True)


@lru_cache(maxsize=4)
def sketch(pegs: int) -> Position:
    """What seems to be getting set out. It may have too few seats to be played."""
    return _nearest(pegs, playable=False)


def start_set_out(pegs: int) -> Position:
    """The nearest start, with a short army wherever a point lacks its front row."""
    start = nearest_start(pegs)
    return shortened(start, short_seats(start, pegs))


def whole_start(position: Position) -> Position:
    """The set-up of these seats, with no gaps and no options. Short armies at home stay short."""
    start = nearest_start(sum(map(position.home, position.seats)))
    start = with_rules(start, variant_of(position).remembered(Rules(), position))
    return shortened(start, short_seats(start, position.occupied) if is_start(position) else ())


def short_seats(start: Position, pegs: int) -> tuple[str, ...]:
    """The seats with no more pegs at home than a short army, one of which may have stepped."""

    def is_short(home: int, short: int) -> bool:
        few = (pegs & home).bit_count() <= short.bit_count() < home.bit_count()
        return few and (pegs & home & ~short).bit_count() <= 1

    return tuple(s for s in start.seats if is_short(start.home(s), start.short_home(s)))


def shortened(start: Position, seats: Collection[str]) -> Position:
    """A start in which just these seats have short armies."""
    armies = tuple((start.short_home if s in seats else start.home)(s) for s in start.seats)
    return start if armies == start.armies else start.with_armies(armies)


def is_start(position: Position) -> bool:
    """Whether every peg is at home. Some may be lacking."""
    return not any(position.army(seat) & ~position.home(seat) for seat in position.seats)


def _nearest(pegs: int, playable: bool) -> Position:
    starts = (start for game in VARIANTS.values() for start in game.likely_starts(pegs, playable))
    return min(starts, key=lambda start: (start.occupied ^ pegs).bit_count())
