"""Keeps the record of a game in step with the pegs."""

from collections import deque
from collections.abc import Sequence
from math import inf

from pegstar.play.game import Line
from pegstar.play.sensing.debounce import REST
from pegstar.play.sensing.pegs import DROPOUT, Pegs
from pegstar.play.tracking import absent_pegs, blame, costs, way_back
from pegstar.play.tracking.disturbances import (
    BUMP_HOLES,
    Checkpoints,
    DisturbanceWatch,
)
from pegstar.play.tracking.flickers import Flickers
from pegstar.play.tracking.guess import (
    Guess,
    Turns,
    astray,
    played_around,
    turn_began,
    with_an_echo,
)
from pegstar.play.tracking.mix_ups import MixUps
from pegstar.play.tracking.plain_move import plain_move
from pegstar.play.tracking.reading import MOST_GUESSES, PATIENT, STILL, VERY_PATIENT, Reading
from pegstar.play.tracking.unseen import explain, explanations
from pegstar.rules.geometry import NEIGHBOURS, each, mask

GIVE_UP_MOVES = 6  # after so many, the lights stop asking for a hole that play goes on around
LONG_MESS, TIDYING_UP = 20.0, 60.0  # seconds: after one, a peg may still be on its way back
SOON = 0.01  # seconds: in the next turn of the loop
WITHDRAWN = 32  # lines that are remembered after the record has left them


class Tracker:
    """Keeps a few guesses at the game, reads the pegs into each, and records the likeliest.

    On a sound board with tidy hands there is only one. A bad sensor leaves several, which differ
    in which hole it is, until play decides.
    """

    def __init__(
        self, guesses: Sequence[Guess], pegs: Pegs, turns: Turns, seen: int | None = None
    ) -> None:
        """`seen` has the pegs as they last were, if `catch_up` is to explain the difference."""
        self._pegs, self._turns = pegs, turns
        self._openings = [guess for guess in guesses if not guess.line.length]
        self._withdrawn: deque[Guess] = deque(maxlen=WITHDRAWN)
        self._wrong_since: dict[int, int] = {}  # the record's length when play first went round it
        self._mix_ups, self._flickers = MixUps(), Flickers()
        self._reading: Reading | None = None  # one that is under way
        self._last_changed, self._changed_at = 0, -inf
        self._rereads: list[float] = []  # seconds of stillness after which to read again
        self.disturbance: Checkpoints | None = None  # no move is read until the pegs are back
        self._mending: Checkpoints | None = None  # the last one, while pegs are only put in
        self._tidying_until = -inf
        self._lost_at, self._interrupted = -inf, list[Guess]()  # when, and the guesses until then
        self.guesses: list[Guess]  # the record first
        self._watch: DisturbanceWatch
        self._start_from(guesses, seen)

    @property
    def best(self) -> Guess:
        return self.guesses[0]

    @property
    def line(self) -> Line:
        """The record."""
        return self.guesses[0].line

    @property
    def busy(self) -> bool:
        """Whether `follow` has more to do, even if nothing changes."""
        return self._reading is not None

    @property
    def stray(self) -> int:
        return self.best.wrong(self._pegs) & self._pegs.holes

    @property
    def missing(self) -> int:
        return self.best.wrong(self._pegs) & ~self._pegs.holes

    @property
    def checkpoints(self) -> Checkpoints:
        return self.disturbance or self._watch.checkpoints

    @property
    def bad_holes(self) -> int:
        """The sensors that play has shown to be bad."""
        if not self.best.unseen or self.disturbance or self.best.wrong(self._pegs):
            return 0
        return blame.bad_holes(self.guesses, self._pegs)

    @property
    def doubt(self) -> int:
        """The holes among which the credible guesses put a peg that no sensor has seen."""
        best, pegs, somewhere, everywhere = self.best, self._pegs, 0, -1
        for guess in self._credible() if best.unseen or pegs.unknown else ():
            if guess.line.length == best.line.length and guess.wrong(pegs) == best.wrong(pegs):
                held = (guess.unseen | pegs.unknown) & guess.line.position.occupied
                somewhere, everywhere = somewhere | held, everywhere & held
        holes = somewhere & ~everywhere
        return holes if holes.bit_count() > 1 else 0

    @property
    def lasting_guesses(self) -> tuple[Guess, ...]:
        """What must outlast a power cut: nothing, unless a sensor or a colour is in question."""
        ties = [
            g
            for g in self.guesses[1:]
            if g.line.length == self.line.length and g.cost < costs.CERTAIN
        ]
        if not (ties or any(guess.ignored for guess in self.guesses)):
            return ()
        return tuple(
            Guess(g.line, 0, g.ignored, g.unseen, g.twice, g.doubted_at, round(g.cost, 1))
            for g in self.guesses
            if g.ignored or g.line.length >= self.line.length - 1
        )

    @property
    def lasting_misfits(self) -> int:
        """The holes that have long differed from the record, so that a restart is no surprise."""
        doubted = played_around(self.best, self._pegs)
        for guess in self.guesses:
            doubted |= guess.ignored
        return doubted & (self._pegs.holes ^ self.line.position.occupied) & ~self._pegs.unknown

    def follow(self, now: float) -> int:
        """Read the pegs. Returns the holes whose colours may just have been mixed up."""
        was_busy, changed = self.busy, self._note_changes(now)
        if self.disturbance:
            if changed:
                self._find_the_way_back(self.disturbance, changed)
        else:
            if changed and self._mending:
                self._finish_mending(self._mending, changed)
            if self._rereads and now >= self._changed_at + self._rereads[0]:
                del self._rereads[0]
                if len(self.guesses) > 2 or self.best.wrong(self._pegs):
                    self.reconsider()
            if self._unread:
                self._read(now)
            if disturbance := self._watch.watch(self.guesses, self._pegs, now):
                self.lose_sight(disturbance, now)
        if self.busy or not (changed or was_busy):
            return 0
        return self._mix_ups.follow(self.line.position, self.missing, self.stray)

    def reconsider(self) -> None:
        """Read again, because other moves are permitted now."""
        self._unread, self._may_change, self._reading = True, True, None

    def with_record(self, line: Line) -> "Tracker":
        """A tracker for the same moves under other rules. A disturbed board stays so."""
        tracker = Tracker([self.best._replace(line=line)], self._pegs, self._turns)
        if self.disturbance:
            tracker.lose_sight(Checkpoints.at(tracker.guesses), self._lost_at)
        return tracker

    def lose_sight(self, checkpoints: Checkpoints, now: float) -> None:
        """Go back to a checkpoint, and read no move until the pegs show the game again."""
        # Pegs that seemed to be boxed just now were knocked out.
        kept = checkpoints.latest[0].line.position.occupied
        self._interrupted = [
            g._replace(line=g.line.amended(0, g.line.endings)) if g.line.removed & kept else g
            for g in self.guesses
        ]
        self._withdrawn.appendleft(self._interrupted[0])
        self._reading = self._mending = None
        self.guesses, self.disturbance, self._lost_at = list(checkpoints.latest), checkpoints, now

    def catch_up(self, now: float) -> None:
        """After a restart or a lost link: whatever differs was changed at once, and unseen."""
        pegs, permitted = self._pegs, self._turns.permitted_unseen
        if self.disturbance or not (changed := self._note_changes(now, seen=False)):
            return
        before = self.guesses
        reading = Reading(before, pegs, permitted, self._turns, self._around())
        is_read = reading.advance()
        guesses = reading.kept(likeliest := reading.rank())
        credible = self._credible()
        credible += [g for g in before if g.unseen and self.stray and g not in credible]
        if not likeliest.fits and (told := [*explanations(credible, pegs, permitted)]):
            guesses = [*told, *guesses]
        elif astray(guesses[0].line, pegs) and self.missing.bit_count() <= way_back.LOST_PEGS + 1:
            short = absent_pegs.with_any_lost(self.best, self.missing)
            guesses += filter(None, [explain(short, pegs, permitted)])
        best = guesses[0]
        wrong = astray(best.line, pegs, best.ignored) | best.wrong(pegs) & ~pegs.holes
        if changed.bit_count() >= BUMP_HOLES and wrong.bit_count() > 1:
            if not (found := way_back.shown_again(self.best, self._withdrawn, pegs)):
                self.lose_sight(Checkpoints.at(before), now)
                return
            guesses = [found]
        self._start_from(self._with_fallback(guesses, before[0]), changes_known=True)
        # Nobody saw which peg left first, so play may have gone on around any of them.
        out = self.missing.bit_count()
        if (out > 1 or self.line is not before[0].line) and out <= way_back.LOST_PEGS + 1:
            self.guesses += absent_pegs.with_any_lost(self.best, self.missing, costs.GIVEN_UP)
        if not is_read:
            self._rereads.insert(0, SOON)

    def give_up_on(self, holes: int, before: float = -inf) -> None:
        """Stop asking for these holes to be put right.

        A guess that misses another peg in their place, gone `before` a time, stops asking too.
        """
        pegs, guesses = self._pegs, list[Guess]()
        for guess in self.guesses:
            missing = guess.wrong(pegs) & ~pegs.holes
            own = mask(hole for hole in each(missing) if pegs.emptied[hole] < before)
            own *= own.bit_count() == 1 and bool(holes & self.missing & ~missing)
            guesses += absent_pegs.given_up(guess, holes | own, pegs)
        self.guesses = guesses[:MOST_GUESSES]

    def give_up_on_peg(self, hole: int) -> None:
        """Nobody makes the move that is asked for: perhaps its peg is lost."""
        self.give_up_on(played_around(self.best, self._pegs) & 1 << hole)
        if self.best.ignored >> hole & 1:  # it may never have got there
            self.guesses = absent_pegs.with_peg_lost(self.best, hole, 0) + self.guesses

    def peg_is_in(self, hole: int) -> None:
        """Someone has said where a peg is that no sensor saw."""
        if self.doubt >> hole & 1:
            self.guesses = [g for g in self.guesses if g.line.position.occupied >> hole & 1]

    def _around(self) -> int:
        """The holes that play has gone on around, under this record or the one before."""
        return played_around(self.best, self._pegs) | mask(self._wrong_since)

    def _credible(self) -> list[Guess]:
        return [guess for guess in self.guesses if guess.cost < self.best.cost + costs.CERTAIN]

    def _start_from(
        self, guesses: Sequence[Guess], seen: int | None = None, changes_known: bool = False
    ) -> None:
        pegs = self._pegs
        self._seen = pegs.holes if seen is None else seen & ~pegs.unknown
        self.guesses = [
            g
            if changes_known
            else g._replace(changed=g.line.position.occupied & ~self._seen, landed=False)
            for g in guesses
        ]
        self._watch = DisturbanceWatch(self.guesses, self._seen)
        self._unread, self._may_change, self._reading = False, False, None

    def _note_changes(self, now: float, seen: bool = True) -> int:
        pegs = self._pegs
        changed, self._seen = pegs.holes ^ self._seen, pegs.holes
        if changed:
            # A peg that is just put back says nothing about the game.
            landed = seen and bool(changed & pegs.holes & ~self._last_changed)
            before = self._flickers.follow(self.guesses, changed, pegs) if seen else []
            self.guesses = [self._after(g, changed, landed) for g in (*self.guesses, *before)]
            if seen and not self.disturbance:
                self.guesses += with_an_echo(self.guesses, changed, pegs)
            self._unread, self._may_change = True, self._may_change or bool(changed & pegs.holes)
            for hole in each(changed) if self._wrong_since else ():
                self._wrong_since.pop(hole, None)
            self._last_changed, self._changed_at, self._rereads = (
                changed,
                now,
                [STILL, PATIENT, VERY_PATIENT],
            )
        return changed

    def _after(self, guess: Guess, changed: int, landed: bool) -> Guess:
        line, since, ignored, unseen, twice, doubted_at, cost, *_ = guess
        if ignored:
            ignored &= ~self._pegs.unknown
            # A dead or stuck sensor never changes, and an echoing one only with a neighbour.
            works = mask(hole for hole in each(changed & ignored) if not NEIGHBOURS[hole] & changed)
            is_stale = line.length < self.line.length - 1
            cost += costs.IT_WORKS * (works if is_stale else works & unseen).bit_count()
            ignored &= ~works
            twice *= not works  # it has made one fault up, so the others must be shown again
        guess = Guess(
            line,
            since | changed,
            ignored,
            unseen & ignored,
            twice & ignored,
            doubted_at,
            cost,
            landed or guess.landed,
        )
        return absent_pegs.with_pegs_boxed(guess, self._pegs, bool(self.disturbance))

    def _read(self, now: float) -> None:
        pegs, record = self._pegs, self.best
        hidden = pegs.unknown or any(guess.ignored for guess in self.guesses)
        if self.missing and not (self.stray or self._may_change or hidden):
            self._unread, self._reading = (
                False,
                None,
            )  # a plain lift, which must be answered at once
            return
        turns, still = self._turns, now - self._changed_at
        if self._may_change and (line := plain_move(self.guesses, pegs, turns.permitted)):
            self._unread, self._may_change, self._reading = False, False, None
            self._adopt(self._with_fallback([Guess(line)], record))
            return
        if not (reading := self._reading) or reading.guesses is not self.guesses:
            reading = Reading(self.guesses, pegs, turns.permitted, turns, self._around(), still)
        self._reading = None if reading.advance() else reading
        if self._reading:
            return
        best = reading.rank()
        if not (best.fits and self._may_change and self.missing.bit_count() < 2):
            # Only the landing of the one peg that is out may lean on what could be a dropout.
            emptied = each(self.missing & ~best.story.guess.line.position.occupied)
            if any(now - pegs.emptied[hole] <= DROPOUT + REST for hole in emptied):
                return
        # A lift alone is no reason to prefer another guess, until people leave it at that.
        is_own = best.story.parent.line is record.line
        is_due = self._may_change and (is_own or record.landed or still >= STILL)
        if not (is_due or (best.fits and is_own) or pegs.unknown | best.story.guess.ignored):
            best = next(one for one in reading.ranked if one.story.guess.line is record.line)
        guesses = reading.kept(best)
        is_mess = (
            record.wrong(pegs).bit_count() > 2 and best.story.guess.wrong(pegs).bit_count() > 1
        )
        if not best.fits and self._may_change and (is_mess or now < self._tidying_until):
            if found := way_back.shown_again(record, self._withdrawn, pegs):
                guesses = [found._replace(cost=0, landed=False), *guesses]
        elif best.fits and best.story.guess.line is not record.line:
            self._mix_ups.note_ties(best.story.guess, reading)
        self._unread = self._may_change = False
        self._adopt(self._with_fallback(guesses, record))

    def _with_fallback(self, guesses: list[Guess], record: Guess) -> list[Guess]:
        """Keep the line before a new move: its landing may be a false reading, or another's."""
        line = guesses[0].line
        if not line.length and not guesses[0].wrong(self._pegs):
            known = {(g.line.position, g.ignored) for g in guesses}
            return guesses + [
                g for g in self._openings if (g.line.position, g.ignored) not in known
            ]
        # After two moves at once, the line before both would open the first to changes again.
        is_onward = line.length == record.line.length + 1 or (line.move and line.move.captured)
        if not is_onward or any(g.line is record.line for g in guesses):
            return guesses
        cost = guesses[0].cost + costs.FALLBACK
        if not record.wrong(self._pegs) & ~self._pegs.holes:  # it would take a spare peg
            cost += costs.STRAY
        return [*guesses, record._replace(changed=0, cost=cost, landed=False)]

    def _adopt(self, guesses: list[Guess]) -> None:
        before, self.guesses = self.best, guesses
        if self.line is before.line:
            return
        if self.line.previous is not before.line:
            self._withdrawn.appendleft(before)
        around, length = played_around(self.best, self._pegs), self.line.length
        if not (around or self._wrong_since):
            return
        since = self._wrong_since = {h: self._wrong_since.get(h, length) for h in each(around)}
        if around.bit_count() > way_back.LOST_PEGS + 1:
            return
        if overdue := mask(hole for hole in since if length - since[hole] >= GIVE_UP_MOVES):
            self.give_up_on(overdue, turn_began(self.line.cut(length - 3), self._pegs))
        for hole in each(around & self.missing):  # in case people move through its hole
            self.guesses += absent_pegs.given_up(self.best, 1 << hole, self._pegs)

    def _find_the_way_back(self, checkpoints: Checkpoints, changed: int) -> None:
        pegs, permitted = self._pegs, self._turns.permitted_unseen
        self._mix_ups.note_loose(self.missing)
        guesses = self.guesses
        if self.best.wrong(pegs) & ~checkpoints.excused:
            past = [*self._credible(), *way_back.near_earlier(self.best, self._withdrawn, pegs)]
            mess = way_back.Mess(self._lost_at, guesses, self._interrupted)
            if not (found := way_back.found_in(mess, past, pegs, changed, permitted)):
                return
            self._withdrawn.appendleft(self.best)
            guesses = way_back.with_rivals(found, mess, pegs)
            self._mending = checkpoints if changed & pegs.holes else None
        self._resume(guesses, checkpoints)

    def _finish_mending(self, checkpoints: Checkpoints, changed: int) -> None:
        """With a peg or two still to go back, the board may have passed for another position."""
        if changed & ~self._pegs.holes:
            self._mending = None
        elif not checkpoints.latest[0].wrong(self._pegs):
            self._mending = None
            self._resume(checkpoints.latest, checkpoints)
        elif self.best.ignored:  # a child's doings may have passed for moves over a bad sensor
            found = way_back.shown_again(Guess(self.line), self._withdrawn, self._pegs)
            if found and found.line is not self.line:
                self._mending = None
                self._resume([found], checkpoints)

    def _resume(self, guesses: Sequence[Guess], checkpoints: Checkpoints) -> None:
        self.disturbance = None
        if self._changed_at > self._lost_at + LONG_MESS:
            self._tidying_until = self._changed_at + TIDYING_UP
        self._start_from(way_back.worth_keeping(guesses, checkpoints.trusted[0], self._pegs))
        self._watch.carry_over(checkpoints)
