"""Taking back whatever was read into a landing that turns out to be a sensor's flicker."""

from collections import deque
from collections.abc import Sequence

from pegstar.play.sensing.pegs import DROPOUT, Pegs
from pegstar.play.tracking import costs
from pegstar.play.tracking.guess import Guess


class Flickers:
    """Remembers the record from before each of the last few landings."""

    def __init__(self) -> None:
        self._landings: deque[tuple[int, Guess]] = deque(maxlen=3)

    def follow(self, guesses: Sequence[Guess], changed: int, pegs: Pegs) -> list[Guess]:
        """The record from before a landing that is gone already, if moves were built on it."""
        record, found = guesses[0], []
        for index, (hole, before) in enumerate(self._landings):
            self._landings[index] = hole, before._replace(changed=before.changed | changed)
        for hole, before in self._landings:
            is_gone = (changed & ~pegs.holes) >> hole & 1
            is_brief = pegs.emptied[hole] - pegs.filled[hole] <= DROPOUT
            if is_gone and is_brief and record.line.length > before.line.length + 1:
                found.append(before._replace(cost=record.cost - costs.FALLBACK))
        if (changed & pegs.holes).bit_count() == 1:
            self._landings.append(((changed & pegs.holes).bit_length() - 1, record))
        return found
