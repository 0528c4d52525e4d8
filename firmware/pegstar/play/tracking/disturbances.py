"""Telling a bump or a clearing from play, and knowing how far back to go after one."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from operator import and_
from typing import NamedTuple

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.guess import Guess
from pegstar.rules.geometry import each

# A bump changes five holes within a second. Quick players do that too, but they never leave three
# unexplained that changed in the same instant.
BUMP_HOLES, BUMP_SECONDS = 5, 1.0
LOOSE_PEGS, INSTANT = 3, 0.15
MOST_UNEXPLAINED, UNEXPLAINED_SECONDS = 4, 1.0  # more for longer is a mess, however it came about
SUDDEN = 0.25  # a bump this quick is not the end of carrying pegs home one by one
CARRIED = 0.35  # from lift to rest: longer than a jolted peg is in the air
STANDING = 10.0  # a line that has stood this long was not part of a clearing


class Checkpoints(NamedTuple):
    """What to go back to if the board is disturbed. Of some guesses, the first is the record."""

    latest: Sequence[Guess]
    trusted: Sequence[Guess]  # the last that were surely play
    before_tidying: Line  # that record, less the last moves if they only carried pegs home
    excused: int = 0  # holes that play has been going on around

    @classmethod
    def at(cls, guesses: Sequence[Guess]) -> "Checkpoints":
        return cls(guesses, guesses, guesses[0].line)


class _Moment(NamedTuple):
    """The table just before a change."""

    at: float
    holes: int
    checkpoints: Checkpoints
    is_lift: bool


@lru_cache(maxsize=4)
def pegs_at_home(line: Line) -> int:
    position = line.position
    return sum(map(int.bit_count, map(and_, position.armies, map(position.home, position.seats))))


def _may_be_tidying(trusted: Line, line: Line) -> bool:
    """After a win, the first pegs to be cleared away can look like changes to the last moves."""
    return trusted.position.over and not line.position.over and line.length <= trusted.length + 1


def _is_new_doubt(guess: Guess) -> bool:
    """A child's doings can look like a bad sensor, but not for several moves."""
    return bool(guess.ignored) and guess.line.length < guess.doubted_at + 2


class DisturbanceWatch:
    """Follows the record and the pegs, and says when they have parted."""

    def __init__(self, guesses: Sequence[Guess], holes: int) -> None:
        self.checkpoints = Checkpoints.at(guesses)
        self._holes = holes
        self._recent: deque[_Moment] = deque()
        self._read_at = self._jolted_at = -inf
        self._muddled_at = inf

    def carry_over(self, before: Checkpoints) -> None:
        """Pegs on their way home may pass through an earlier position. That is still tidying."""
        if pegs_at_home(self.checkpoints.before_tidying) > pegs_at_home(before.before_tidying):
            self.checkpoints = self.checkpoints._replace(before_tidying=before.before_tidying)
            self._read_at = inf

    def watch(self, guesses: Sequence[Guess], pegs: Pegs, now: float) -> Checkpoints | None:
        """After a disturbance, returns what to go back to."""
        holes, recent, line = pegs.holes, self._recent, guesses[0].line
        if holes != self._holes:
            recent.append(_Moment(now, self._holes, self.checkpoints, bool(self._holes & ~holes)))
            self._holes = holes
        wrong = guesses[0].wrong(pegs)
        is_news = line is not self.checkpoints.latest[0].line
        if is_news and recent and not wrong & (holes ^ recent[0].holes):
            lifted = max((moment.at for moment in recent if moment.is_lift), default=-inf)
            if now - lifted >= CARRIED or line.position.over:
                recent.clear()  # whatever comes next does not undo a hand's move, or a win
        self._read_at = now if is_news else min(self._read_at, now)
        self._note(guesses, wrong, is_news, now)

        # A bump begins with a peg leaving its hole; a landing before that was someone's move.
        while recent and (now - recent[0].at > BUMP_SECONDS or not recent[0].is_lift):
            recent.popleft()
        if recent and (bump := self._bump(line, pegs, wrong, now)):
            return bump
        muddled = wrong.bit_count() > MOST_UNEXPLAINED and all(
            guess.wrong(pegs).bit_count() > 1 for guess in guesses
        )
        self._muddled_at = min(self._muddled_at, now) if muddled else inf
        if now - self._muddled_at >= UNEXPLAINED_SECONDS:
            return self.checkpoints._replace(latest=self.checkpoints.trusted)
        return None

    def _bump(self, line: Line, pegs: Pegs, wrong: int, now: float) -> Checkpoints | None:
        first = self._recent[0]
        changed = pegs.holes ^ first.holes
        if changed & wrong:  # so a finished player's pegs were not just boxed by the handful
            wrong |= first.checkpoints.latest[0].line.position.occupied & line.removed
        if (changed & wrong).bit_count() >= LOOSE_PEGS:
            times = sorted(map(pegs.changed_at, each(changed & wrong)))
            if any(b - a <= INSTANT for a, b in zip(times, times[LOOSE_PEGS - 1 :], strict=False)):
                self._jolted_at = now
        if changed.bit_count() < BUMP_HOLES or self._jolted_at < first.at:
            return None
        if now - first.at > SUDDEN:
            return first.checkpoints
        return first.checkpoints._replace(before_tidying=first.checkpoints.trusted[0].line)

    def _note(self, guesses: Sequence[Guess], wrong: int, is_news: bool, now: float) -> None:
        _, trusted, before_tidying, excused = self.checkpoints
        line, was = guesses[0].line, trusted[0].line
        orderly = wrong.bit_count() < LOOSE_PEGS and not _is_new_doubt(guesses[0])
        if is_news and orderly:
            excused = wrong
        if orderly and now - self._read_at >= STANDING:
            trusted, before_tidying = guesses, line
        elif orderly and line is not was and not _may_be_tidying(was, line):
            if pegs_at_home(line) <= pegs_at_home(was) or line.position.over:
                trusted, before_tidying = guesses, line
            elif not wrong:
                trusted = guesses
        self.checkpoints = Checkpoints(guesses, trusted, before_tidying, excused if wrong else 0)
