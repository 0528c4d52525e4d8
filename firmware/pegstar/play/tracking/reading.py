"""One reading of the pegs: carry every guess on, weigh the stories, and keep the likely ones.

The best story is the one with the least cost, counting the holes that it still leaves wrong. Ties
go to an exact match in turn order, then to the record as it stands, then to the peg lifted last,
then to the fewest changes.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking import costs, stories
from pegstar.play.tracking.guess import Guess, Permitted, Turns, astray, played_around
from pegstar.play.tracking.stories import Story, Storyteller
from pegstar.rules.geometry import each, mask

MOST_GUESSES = 32
MOST_LIKE_BEST, MOST_ALIKE = 8, 3  # of those that doubt the same sensors, so that others have room
WORK = 12  # after so much, the other guesses wait for the loop's next turn
MOST_WRONG = 9.0  # with more than this amiss, it is a mess and no new fault
# Seconds of stillness after which a peg that has vanished is taken to be in a hidden hole: in one
# that is known to be bad; in any that ends the game or a move which the lights asked for; and in
# any at all if the computer or a phone is next, as no move of theirs can come first to show it.
STILL, PATIENT, VERY_PATIENT = 4.0, 10.0, 90.0


class Scored(NamedTuple):
    """A story, and how well it fits the pegs now."""

    total: float
    amiss: float  # the cost of the holes that it leaves wrong
    story: Story
    fits: bool  # all is right, but for holes that play has gone on around

    @property
    def outlook(self) -> float:
        """Its cost if the wrong holes are about to be put right, which decides if it is kept."""
        return self.story.guess.cost + self.amiss


def _total(one: Scored) -> float:
    return one.total


def _finishes(line: Line) -> bool:
    """Whether its last move itself earns a place, and not the loss of a peg."""
    places = (line.whole or line).position.places
    return bool(line.previous and len(places) > len(line.previous.position.places))


def _has_more(guess: Guess, chosen: Guess) -> bool:
    """Whether it still has a peg that the other has only just taken to be lost."""
    lately = (line.removed for line in islice(chosen.line.back(), 3))
    return any(removed & guess.line.position.occupied for removed in lately)


class Reading:
    """The stories of some guesses, of which the first is the record.

    Many guesses take longer than one turn of the loop may, so `advance` reads a few at a time.
    """

    def __init__(
        self,
        guesses: Sequence[Guess],
        pegs: Pegs,
        permitted: Permitted,
        turns: Turns,
        around: int,
        still: float = 0,
    ) -> None:
        """Play has gone on `around` some wrong holes. No peg has moved for `still` seconds."""
        self.guesses, self._record, self._read = guesses, guesses[0], 0
        self._pegs, self._permitted, self._turns = pegs, permitted, turns
        self._around, self._still = around, still
        self._scored: list[Scored] = []
        self._unfit: list[tuple[Story, int]] = []  # the record's, still to try with a new fault
        self.ranked: list[Scored] = []

    def advance(self) -> bool:
        """Read some more guesses. Returns whether all are read, with time left to rank them."""
        work = 0
        while self._unfit and work < WORK:
            teller = Storyteller(self._pegs, self._permitted)
            self._scored += self._with_a_new_fault(*self._unfit.pop(0), teller)
            work += stories.WORK - teller.work_left
        while self._read < len(self.guesses) and work < WORK:
            guess, work = self.guesses[self._read], work + 2
            is_behind = guess.line.length < self._record.line.length and not guess.ignored
            if not (is_behind and self._is_beaten(guess)):
                teller = Storyteller(self._pegs, self._permitted)
                self._scored += self._stories(guess, teller)
                work += stories.WORK - teller.work_left
            self._read += 1
        is_read = self._read == len(self.guesses) and not self._unfit
        return is_read and (work < 2 * WORK or len(self._scored) < WORK)

    def _is_beaten(self, guess: Guess) -> bool:
        least = min(self._scored, key=_total)
        return least.total <= guess.cost and self._settles(least)

    def rank(self) -> Scored:
        """Put the stories in order, and return the best. An unread guess stands as it is."""
        unread = map(self._standing, self.guesses[self._read :])
        ranked = self.ranked = sorted([*self._scored, *unread], key=_total)
        if len(ranked) > 1 and ranked[1].total < (tied := ranked[0].total + 0.001):
            ties = sum(one.total < tied for one in ranked)
            ranked[:ties] = sorted(ranked[:ties], key=self._rank)
        return next(one for one in ranked if self._may_show(one))

    def kept(self, best: Scored) -> list[Guess]:
        """The guesses to go on with, `best` first. A landing counts each wrong hole."""
        rivals = self._rivals(best)
        kept: dict[object, list[Guess]] = {}  # by what they say of the game
        least: dict[int, float] = {}  # by the holes that they ignore
        count: defaultdict[int, int] = defaultdict(int)  # likewise
        for one in (best, *sorted(rivals, key=lambda one: one.outlook)):
            if sum(count.values()) >= MOST_GUESSES or one.outlook > best.outlook + costs.MARGIN:
                break
            story, guess = one.story, self._forgiving(one.story)
            room = MOST_LIKE_BEST if guess.ignored == best.story.guess.ignored else MOST_ALIKE
            behind = one.outlook - least.setdefault(guess.ignored, one.outlook)
            if count[guess.ignored] >= room or behind > costs.SLIPS:
                continue
            position = guess.line.position
            alike = kept.setdefault((position.armies, position.turn, guess.line.length), [])
            # A likelier guess may tell the same with no need for this one's doubts.
            needless = guess.ignored & ~(self._pegs.holes ^ position.occupied)
            if all((other.ignored ^ guess.ignored) & ~needless for other in alike):
                cost = guess.cost + one.amiss * story.parent.landed - best.story.guess.cost
                changed = 0 if one.fits and not story.unconfirmed else guess.changed
                alike.append(guess._replace(changed=changed, cost=cost, landed=False))
                count[guess.ignored] += 1
        first, *others = (guess for alike in kept.values() for guess in alike)
        return [first, *sorted(others, key=lambda guess: guess.cost)]

    def _rivals(self, best: Scored) -> list[Scored]:
        """If every hole is seen and right, only a sensor or which peg went where is in doubt."""
        others = [one for one in self.ranked if one is not best]
        if not self._settles(best):
            return others
        (chosen, parent, *_), record, rivals = best.story, self._record, []
        has_moved, count = chosen.line is not parent.line, chosen.line.position.occupied.bit_count()
        # A slip of the hand may happen to be a move with other colours.
        ousts = has_moved and parent is not record and parent.line.length == record.line.length
        ousts &= chosen.line.length <= record.line.length + 1
        is_onward = chosen.line.length > parent.line.length
        for one in others:
            guess, cost = one.story.guess, one.story.guess.cost
            if guess.ignored:
                # One with more pegs is waiting for a lost peg to come out of a dead hole.
                is_needless = is_onward and guess.line.position.occupied.bit_count() == count
                cost += costs.NEEDLESS * is_needless
            elif not one.amiss and guess.line.length == chosen.line.length:
                is_reordered = guess.line.position.armies == chosen.line.position.armies
                if is_reordered and best.story.in_order and not one.story.in_order:
                    continue  # another seat would have begun, though its peg was lifted later
                cost = max(cost, chosen.cost + costs.OTHER_COLOURS)
            elif not (_has_more(guess, chosen) or (ousts and guess.line is record.line)):
                continue
            rivals.append(one._replace(story=one.story._replace(guess=guess._replace(cost=cost))))
        return rivals

    def _standing(self, guess: Guess) -> Scored:
        return self._score(Story(guess, guess, {}, 0), self._around)

    def _stories(self, guess: Guess, teller: Storyteller) -> list[Scored]:
        own = played_around(guess, self._pegs) * (guess.line.length >= self._record.line.length)
        around = self._around | (own if own.bit_count() == 1 else 0)
        found = [self._if_it_ends(self._score(story, around)) for story in teller.stories(guess)]
        # Only the likeliest guesses are worth a new fault where a known one would do.
        is_far = self._read >= 2
        if not any(
            one.fits and not one.story.unconfirmed and (is_far or not one.story.blind)
            for one in found
        ):
            worst = min(map(_total, self._scored + found)) + costs.MARGIN - costs.NEW_FAULT
            for one in sorted(found, key=_total):
                if one.story.guess.cost <= worst and not one.fits and one.amiss <= MOST_WRONG:
                    found += self._with_a_new_fault(one.story, around, teller)
                    if teller.work_left <= 0 and not self._read:
                        self._unfit.append((one.story, around))
        return found

    def _with_a_new_fault(self, story: Story, around: int, teller: Storyteller) -> list[Scored]:
        faulty = teller.with_a_new_fault(story, self._still >= PATIENT)
        return [one for story in faulty if (one := self._score_fault(story, around))]

    def _settles(self, one: Scored) -> bool:
        """Every hole is seen, and is as the story says."""
        return not (one.amiss or self._pegs.unknown or one.story.guess.ignored)

    def _forgiving(self, story: Story) -> Guess:
        """A hole that has come right was never bad, unless a move has been built on that."""
        guess = story.guess
        if not (changed := guess.ignored & story.parent.changed & ~guess.unseen):
            return guess
        right = changed & ~(self._pegs.holes ^ guess.line.position.occupied)
        return guess._replace(ignored=guess.ignored & ~right)

    def _score(self, story: Story, around: int) -> Scored:
        pegs, guess = self._pegs, story.guess
        missing = guess.line.position.occupied & ~(pegs.holes | pegs.unknown | guess.ignored)
        stray = astray(guess.line, pegs, guess.ignored)
        fits = not (missing | stray) & ~around
        if stray and (shown := self._turns.chosen(guess.line)) and missing >> shown.origin & 1:
            # Each touch-down on the way counts as no more than a peg in the air.
            stray &= ~mask(shown.route[1:-1])
        amiss = (
            costs.MISSING * (missing & ~around).bit_count()
            + costs.STRAY * (stray & ~around).bit_count()
            + costs.PLAYED_AROUND * ((missing | stray) & self._around).bit_count()
            + costs.IF_SO * ((missing | stray) & around & ~self._around).bit_count()
        )
        return Scored(
            guess.cost + (costs.LEFT_SO if self._still >= STILL else costs.NOW) * amiss,
            amiss,
            story,
            fits,
        )

    def _if_it_ends(self, one: Scored) -> Scored:
        """People who have stopped, with the record in doubt, have most likely finished."""
        record, guess = self._record, one.story.guess
        if self._still < PATIENT or not one.fits or not _finishes(guess.line):
            return one
        is_rival = one.story.parent.ignored and one.story.parent.cost < costs.CERTAIN
        in_doubt = is_rival or record.unseen or self._pegs.unknown or record.wrong(self._pegs)
        if _finishes(record.line) or not in_doubt:
            return one
        story = one.story._replace(guess=guess._replace(cost=guess.cost - costs.FINISHED))
        return one._replace(total=one.total - costs.FINISHED, story=story)

    def _score_fault(self, story: Story, around: int) -> Scored | None:
        """No later move can confirm the last of a game, or one that a computer is waiting for."""
        one, line = self._score(story, around), story.guess.line
        if self._still >= PATIENT and one.fits and line.previous and line.move:
            awaited = self._still >= VERY_PATIENT and self._turns.needs_a_hand(line)
            if _finishes(line) or awaited or self._turns.chosen(line.previous) == line.move:
                guess = story.guess._replace(
                    cost=max(
                        story.guess.cost - costs.NEW_FAULT, story.parent.cost + costs.HIDDEN_END
                    )
                )
                return self._score(story._replace(guess=guess), around)
        lies_there = line.move and self._pegs.holes >> line.move.target & 1
        return one if lies_there or not story.unconfirmed else None

    def _rank(self, one: Scored) -> tuple[bool, bool, list[float], int]:
        story, pegs, line = one.story, self._pegs, one.story.guess.line
        # The peg that lands is most often the one that was lifted last.
        out = each(story.guess.wrong(pegs) & line.position.occupied & ~self._around)
        lifts = sorted((story.lifted(hole, pegs) for hole in out), reverse=True)
        tidy = not story.guess.wrong(pegs) and story.in_order
        changes = abs(line.length - self._record.line.length) + 2 * len(story.relifted)
        return not tidy, line is not self._record.line, lifts, changes

    def _may_show(self, one: Scored) -> bool:
        """A peg that has vanished is in a hand, until time passes or the next player lifts one."""
        line, pegs = one.story.guess.line, self._pegs
        if line is self._record.line or self._still >= STILL:
            return True
        hidden = pegs.unknown | one.story.guess.ignored
        is_ahead = line.length > self._record.line.length
        if not (
            one.story.unconfirmed or (is_ahead and line.move and hidden >> line.move.target & 1)
        ):
            return True
        lifted = line.position.army(line.position.turn) & ~pegs.holes & ~hidden
        return bool(lifted & ~self._around)
