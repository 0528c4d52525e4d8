"""Taking back whatever was read into a landing that turns out to be a sensor's flicker."""

from collections.abc import Sequence

from pegstar.play.sensing.pegs import DROPOUT, Pegs
from pegstar.play.tracking import costs
from pegstar.play.tracking.guess import Guess
from pegstar.rules.geometry import each

LANDINGS = 3  # that are remembered


class Flickers:
    """Remembers the record from before each of the last few landings."""

    def __init__(self) -> None:
        self._landings: dict[int, Guess] = {}  # by hole, oldest first
        self._since: dict[int, int] = {}  # the holes that have changed after each

    def follow(self, guesses: Sequence[Guess], changed: int, pegs: Pegs) -> list[Guess]:
        """The record from before a landing that is gone already, if moves were built on it."""
        record, found = guesses[0], []
        for hole in self._since:
            self._since[hole] |= changed
        for hole in each(changed & ~pegs.holes):
            before, since = self._landings.pop(hole, None), self._since.pop(hole, 0)
            is_brief = pegs.emptied[hole] - pegs.filled[hole] <= DROPOUT
            if before and is_brief and record.line.length > before.line.length + 1:
                found.append(before._replace(changed=since, cost=record.cost - costs.FALLBACK))
        if (changed & pegs.holes).bit_count() == 1:
            hole = (changed & pegs.holes).bit_length() - 1
            self._landings[hole], self._since[hole] = record, record.changed
            if len(self._landings) > LANDINGS:
                oldest = next(iter(self._landings))
                del self._landings[oldest], self._since[oldest]
        return found
