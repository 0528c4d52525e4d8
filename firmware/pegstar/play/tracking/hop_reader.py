"""Reads a game whose pegs are nobody's, and in which every move captures.

Captured pegs come off in any order, so a lifted peg says nothing: a move is read when a peg lands.
The pegs that are taken off then choose among the chains with those ends. Where no landing explains
the board, only a position that the pegs show exactly can change the record.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from math import inf

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.guess import Turns
from pegstar.rules.capture import HOPS, Chain
from pegstar.rules.geometry import each, mask
from pegstar.rules.position import Move

# Seconds for which a peg that could hop on is still its mover's. Later it is the next player's.
GOING_ON = 5.0
OWED_MOVES = 6  # for so many moves, a captured peg may be left standing
MOST_WRONG = 2  # pegs that a move may leave unexplained. More is a bump
REMEMBERED = 12  # readings that the pegs can return to
RIVALS = 3  # other readings of the last move that a landing may follow

Story = tuple[float, Line]  # how far-fetched it is, counted in pegs, and its record
UNSEEN, CHANGED = 0.5, 2.5


class HopReader:
    """Keeps one record in step with the pegs."""

    def __init__(self, line: Line, pegs: Pegs, turns: Turns) -> None:
        self.line, self._pegs, self._turns = line, pegs, turns
        self.read_at = -inf  # when the last move's peg landed
        self._since = max(pegs.filled)  # when a peg last landed and was understood
        self._began_at, self._caught_up_at = self._since, -inf
        self._seen: int | None = None
        self._earlier = deque[Line](maxlen=REMEMBERED)

    @property
    def owed(self) -> int:
        """Captured pegs that are still on the board."""
        return self._owed(self.line)

    @property
    def wrong(self) -> int:
        return self._differences(self.line) & ~self.owed

    def hops_on_until(self) -> float:
        """Until when the last move's peg may be lifted to hop on. Taking pegs off adds time."""
        move, line = self.line.move, self.line
        if not move or not line.previous or line.endings or self._turns.needs_a_hand(line.previous):
            return -inf
        lifted = self._pegs.emptied[move.target]
        taken = (self._pegs.emptied[hole] for hole in each(move.captured))
        before = (at for at in taken if at <= lifted or lifted < self.read_at)
        return max([self.read_at, *before]) + GOING_ON

    def was_out_before(self, hole: int) -> bool:
        """Whether play has gone on since that peg left, so that it is in nobody's hand."""
        return self._pegs.emptied[hole] < self._since and self._since > self._began_at

    def reconsider(self) -> None:
        self._seen = None

    def follow(self, now: float) -> None:
        pegs = self._pegs
        if pegs.holes == self._seen:
            return
        self._seen = pegs.holes
        for hole in sorted(each(self._stray(self.line) & ~self.owed), key=pegs.filled.__getitem__):
            if pegs.filled[hole] >= self._since and self.wrong >> hole & 1:
                self._land(hole)
        if self.wrong:
            self._become(self._shown_again() or self._without_a_landing())

    def catch_up(self, now: float) -> None:
        """After a gap: up to two moves, by anyone. A chain goes on if its captures stand."""
        record, self._caught_up_at = self.line, now
        if self._differences(record) and (found := self._shown_again() or self._found_later()):
            self.line = found
        self._seen, self.read_at = None, now if self.owed else -inf

    def _become(self, line: Line | None, landed_at: float | None = None) -> None:
        if line and line is not self.line:
            self._earlier.append(self.line)
            if landed_at is not None:
                self.read_at = landed_at
            elif line.length != self.line.length or _ends(line) != _ends(self.line):
                self.read_at = -inf
            self.line = line

    # A peg has landed

    def _land(self, hole: int) -> None:
        record, at = self.line, self._pegs.filled[hole]
        going_on = [line for line in self._going_on(hole) if self._is_tidy(line)]
        stories = [(-float(self.owed.bit_count()), line) for line in going_on]
        stories += self._other_stories(hole, bool(going_on))
        tidy = (story for story in stories if self._is_tidy(story[1]))
        _, best = min(tidy, key=self._strangeness, default=(0, None))
        back = self._shown_again() or (record.previous if self._is_taken_back(hole) else None)
        if best and (not back or self._is_one_hop_on(hole)):
            self._become(best, at)
        else:
            self._become(back)
        if self.line is not record:
            self._since = at

    def _is_one_hop_on(self, hole: int) -> bool:
        """A chain that comes round looks like a takeback until its pegs are taken off."""
        last, pegs = self.line.move, self.line.position.occupied
        return bool(last and self._is_out(last.target) and HOPS[last.target].get(hole, 0) & pegs)

    def _strangeness(self, story: Story) -> float:
        """At a landing, captured pegs are expected to stand, and others not to be missing."""
        doubt, line = story
        return doubt + self._cost(line) + 2 * self._missing(line).bit_count()

    def _going_on(self, hole: int) -> Iterator[Line]:
        """The last move, carried on to that hole."""
        record, last = self.line, self.line.move
        if not (last and record.previous and self._is_out(last.target)):
            return
        if self._pegs.emptied[last.target] <= self.hops_on_until():
            for more in _between(record, last.target, hole):
                whole = Chain((*last.route, *more.route[1:]), last.captured | more.captured)
                yield record.previous.then(whole)

    def _is_taken_back(self, hole: int) -> bool:
        last = self.line.move
        if not last or self.line.endings or hole != last.origin:
            return False
        return self._missing(self.line) == 1 << last.target

    def _other_stories(self, hole: int, is_going_on: bool) -> Iterator[Story]:
        """The next move, or the last one's peg on another way."""
        record, last = self.line, self.line.move
        carried = 1 << last.target if last and is_going_on else 0
        before = (line for line in self._earlier if _is_rival(line, record))
        others = (*before, *self._rivals()[:RIVALS], *self._landed_unseen(record))
        bases = [(0.0, record), *((UNSEEN, line) for line in others)]
        lifted = max(self._pegs.emptied)
        for doubt, base in bases:
            for origin in each(base.position.occupied & ~self._pegs.holes & ~carried):
                stale = UNSEEN * (self._pegs.emptied[origin] < lifted)
                for move in _between(base, origin, hole):
                    if self._is_allowed(base, move):
                        yield doubt + stale, base.then(move)
        if last and record.previous and not record.endings and self._is_out(last.target):
            for move in _between(record.previous, last.origin, hole):
                if self._is_allowed(record.previous, move):
                    yield CHANGED, record.previous.then(move)

    def _is_allowed(self, line: Line, move: Move) -> bool:
        """Only the move that was chosen for a seat counts, and not while it passes its own end."""
        if not self._turns.needs_a_hand(line):
            return True
        is_passing = move.route.count(move.target) > 1 and move.captured & self._pegs.holes
        return move == self._turns.chosen(line) and not is_passing

    # No peg has landed

    def _shown_again(self) -> Line | None:
        """A recent reading, or a position of the record, that the pegs show."""
        lines = chain(reversed(self._earlier), self.line.back() if not self.line.endings else ())
        return next((line for line in lines if self._is_shown(line)), None)

    def _is_shown(self, line: Line) -> bool:
        """A whole start is a new game, unless this one had only just begun."""
        return not self._differences(line) and bool(line.length or self.line.length == 1)

    def _without_a_landing(self) -> Line | None:
        """The pegs that are off fit another chain better, or one that ends unseen."""
        record = self.line
        withdrawn = [line for line in islice(reversed(self._earlier), 1) if line.previous is record]
        onward = (line for base in (*withdrawn, record) for line in self._all_taken(base))
        found = filter(self._is_tidy, chain([record], self._rivals(), onward))
        return min(found, key=self._cost, default=None)

    def _all_taken(self, line: Line) -> Iterator[Line]:
        """Moves whose captures are off, and whose peg is back where it was or cannot be seen."""
        pegs = self._pegs
        landed = pegs.unknown | mask(h for h in each(pegs.holes) if pegs.filled[h] >= self._since)
        for origin in each(line.position.occupied & (~pegs.holes | landed)):
            for move in line.position.moves_from(origin):
                left_behind = (move.captured | 1 << origin) & ~(1 << move.target)
                is_made = landed >> move.target & 1 and not left_behind & pegs.holes
                if is_made and self._is_allowed(line, move):
                    yield line.then(move)

    def _rivals(self) -> list[Line]:
        """Other chains with the last move's ends, which take a peg that is missing."""
        record, missing = self.line, self._missing(self.line)
        if not (missing and record.move and record.previous) or record.endings:
            return []
        moves = _between(record.previous, record.move.origin, record.move.target)
        fitting = (
            m for m in moves if m.captured & missing and self._is_allowed(record.previous, m)
        )
        return sorted(map(record.previous.then, fitting), key=self._cost)

    def _landed_unseen(self, line: Line) -> Iterator[Line]:
        """Moves whose peg and captures are all out, as when a sensor is dead."""
        for origin in each(line.position.occupied & ~self._pegs.holes):
            for move in line.position.moves_from(origin):
                if not move.captured & self._pegs.holes and self._is_allowed(line, move):
                    yield line.then(move)

    def _found_later(self) -> Line | None:
        def onward(line: Line) -> list[Line]:
            origins = each(line.position.occupied & ~self._pegs.holes)
            moves = (move for origin in origins for move in line.position.moves_from(origin))
            return sorted(map(line.then, moves), key=self._cost)

        if self._cost(self.line) > 2 * REMEMBERED:
            return None
        firsts = onward(self.line)[:REMEMBERED]
        found = chain([self.line], firsts, *map(onward, firsts[:RIVALS]))
        fitting = (line for line in found if not self._differences(line) & ~self._owed(line))
        return min(fitting, key=self._cost, default=None)

    # How a record differs from the pegs

    def _is_out(self, hole: int) -> bool:
        return not self._pegs.holes >> hole & 1

    def _stray(self, line: Line) -> int:
        return self._pegs.holes & ~line.position.occupied

    def _missing(self, line: Line) -> int:
        return line.position.occupied & ~(self._pegs.holes | self._pegs.unknown)

    def _differences(self, line: Line) -> int:
        return self._stray(line) | self._missing(line)

    def _cost(self, line: Line) -> int:
        return self._differences(line).bit_count()

    def _owed(self, line: Line) -> int:
        """A peg that was put into a captured peg's hole later is not that peg."""
        stray, owed = self._stray(line), 0
        for past in islice(line.back(), OWED_MOVES):
            if past.move and (standing := past.move.captured & stray):
                landed = max(self._caught_up_at, *map(self._pegs.changed_at, _ends(past)))
                owed |= mask(hole for hole in each(standing) if self._pegs.filled[hole] <= landed)
        return owed

    def _is_tidy(self, line: Line) -> bool:
        """Whether it explains all that has changed since the last landing, or nearly."""
        wrong = each(self._differences(line) & ~self._owed(line))
        fresh = mask(hole for hole in wrong if self._pegs.changed_at(hole) > self._since)
        return fresh.bit_count() <= MOST_WRONG


def _between(line: Line, origin: int, target: int) -> list[Move]:
    return [move for move in line.position.moves_from(origin) if move.target == target]


def _ends(line: Line) -> tuple[int, ...]:
    return (line.move.origin, line.move.target) if line.move else ()


def _is_rival(one: Line, other: Line) -> bool:
    return one is not other and one.previous is other.previous and _ends(one) == _ends(other)
