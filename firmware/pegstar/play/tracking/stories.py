"""The ways in which a guess could have gone on, given the pegs.

Nothing here follows a stream of events. A story takes moves back and plays others, through holes
that have changed or that cannot be seen.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking import costs
from pegstar.play.tracking.guess import Guess, Permitted, astray, is_open, turn_began
from pegstar.rules.geometry import distance, each, mask
from pegstar.rules.position import Move

IN_THE_AIR = 5.0  # seconds for which a peg may be carried
DEPTH = 3  # moves taken back, and moves played, in one story
WORK = 42  # lists of targets and new positions for one guess, since the lights are waiting


class Story(NamedTuple):
    """A guess that has been carried on, with what it took to do so."""

    guess: Guess
    parent: Guess
    relifted: Mapping[int, float]  # by origin: when the peg of an undone move was lifted again
    last_lift: float  # of the peg that made its last move
    in_order: bool = True  # each peg was lifted after that of the move before
    blind: bool = False  # some move had an end that no sensor saw
    unconfirmed: bool = False  # its last peg vanished, and may just as well be in a hand

    def lifted(self, hole: int, pegs: Pegs) -> float:
        return self.relifted.get(hole, pegs.emptied[hole])


class Storyteller:
    """Finds a guess's stories, within a limit on the work."""

    def __init__(self, pegs: Pegs, permitted: Permitted) -> None:
        self._pegs, self._permitted = pegs, permitted
        self.work_left = WORK

    def stories(self, guess: Guess) -> list[Story]:
        """Those that take no further sensor to be bad. The first is the guess as it stands."""
        found: list[Story] = []
        for story in self._takebacks(guess):
            if not self._is_another_peg(story):
                found.append(story)
            self._onward(story, found, DEPTH)
        return found

    def with_a_new_fault(self, story: Story, patient: bool) -> list[Story]:
        """The ways on from a story if one more sensor is bad.

        A peg that has vanished needs a later move to confirm it, unless people have been `patient`.
        """
        pegs, guess, found = self._pegs, story.guess, list[Story]()
        line, position = guess.line, guess.line.position
        hidden = pegs.unknown | guess.ignored
        army, stray = position.army(position.turn), astray(line, pegs, guess.ignored)
        others_move = stray and position.occupied & ~army & (~pegs.holes | guess.changed)
        if stray.bit_count() == 1 and not position.occupied & ~(pegs.holes | hidden):
            hole = stray.bit_length() - 1
            if line is story.parent.line:
                self._landed_twice(story, stray & guess.changed, found)
            elif line.move and story.last_lift - 1 <= pegs.filled[hole]:
                # A false reading came first, and passed for this move's landing.
                found.append(_doubting(story, hole, costs.NEW_FAULT * costs.LIES_THERE))
        for origin in self._vanished(story):
            lifted = story.lifted(origin, pegs)
            targets = self._targets(line, origin, ~hidden if others_move or patient else stray)
            for target in sorted(targets, key=partial(_to_go, line)):  # the work may run out
                if stray >> target & 1 and pegs.filled[target] < lifted:
                    is_old = line.previous and pegs.filled[target] < turn_began(line.previous, pegs)
                    cost = costs.NEW_FAULT * (costs.LONG_THERE if is_old else costs.LIES_THERE)
                elif not stray >> target & 1:
                    cost = costs.NEW_FAULT
                else:
                    continue
                self._play(_doubting(story, target, cost), origin, target, lifted, found, DEPTH - 1)
        for origin in self._refilled(story):
            lifted = story.lifted(origin, pegs)
            for target in self._targets(line, origin, ~(hidden | pegs.holes)):
                doubting = _doubting(story, target, costs.NEW_FAULT)
                self._play(doubting, origin, target, lifted, found, DEPTH - 1)
        began = turn_began(line, pegs, guess.ignored)
        landed = mask(h for h in each(stray) if guess.changed >> h & 1 or pegs.filled[h] > began)
        for origin in each(army & pegs.holes & ~hidden & ~guess.changed if landed else 0):
            for target in self._targets(line, origin, landed):
                doubting = _doubting(story, origin, costs.NEW_FAULT)
                self._play(doubting, origin, target, pegs.filled[target], found, DEPTH - 1)
        return found

    def _landed_twice(self, story: Story, stray: int, found: list[Story]) -> None:
        """The last landing was a sensor that stuck while the peg was in the air."""
        pegs, line = self._pegs, story.guess.line
        if not (stray and line.move and line.previous) or line.move.captured or line.endings:
            return
        origin, false = line.move.origin, line.move.target
        is_at_once = 0 <= pegs.filled[stray.bit_length() - 1] - pegs.filled[false] <= IN_THE_AIR
        if is_at_once and pegs.holes >> false & 1:
            before = story._replace(guess=story.guess._replace(line=_before(line)))
            doubting = _doubting(before, false, costs.NEW_FAULT * costs.LIES_THERE)
            for target in self._targets(line.previous, origin, stray):
                self._play(doubting, origin, target, story.last_lift, found, DEPTH - 1)

    def _targets(self, line: Line, origin: int, among: int) -> Iterator[int]:
        if self.work_left <= 0 or not among & line.position.within_reach(origin):
            return iter(())
        self.work_left -= 1
        return each(self._permitted(line, origin) & among)

    def _is_another_peg(self, story: Story) -> bool:
        """Whether an undone move's origin was filled before its peg was lifted again."""
        pegs, hidden = self._pegs, self._pegs.unknown | story.guess.ignored
        return not story.blind and any(
            (pegs.holes & ~hidden) >> origin & 1 and pegs.filled[origin] < lifted
            for origin, lifted in story.relifted.items()
        )

    def _vanished(self, story: Story) -> list[int]:
        """The mover's pegs that are out, and were not just knocked out long ago."""
        pegs, (line, _, ignored, *_) = self._pegs, story.guess
        out = line.position.army(line.position.turn) & ~(pegs.holes | pegs.unknown | ignored)
        began = turn_began(line.previous or line, pegs, ignored) if out else 0
        return [hole for hole in each(out) if story.lifted(hole, pegs) >= began]

    def _refilled(self, story: Story) -> list[int]:
        """The mover's holes that were empty when another's peg went, which is still gone."""
        pegs, (line, changed, ignored, *_) = self._pegs, story.guess
        army, hidden = line.position.army(line.position.turn), pegs.unknown | ignored
        gone = list(each(line.position.occupied & ~(army | pegs.holes | hidden)))
        return [
            hole
            for hole in each(army & changed & pegs.holes & ~hidden if gone else 0)
            if any(
                story.lifted(hole, pegs) <= pegs.emptied[out] <= pegs.filled[hole] for out in gone
            )
        ]

    def _takebacks(self, guess: Guess) -> list[Story]:
        """The guess with ever more moves undone."""
        pegs, hidden = self._pegs, self._pegs.unknown | guess.ignored
        found = [Story(guess, guess, {}, turn_began(guess.line, pegs, guess.ignored))]
        while len(found) <= DEPTH:
            story = found[-1]
            line, changed = story.guess[:2]
            if any(not (pegs.holes | hidden) >> origin & 1 for origin in story.relifted):
                break  # a move stays closed until the next one's peg is really back
            if not ((move := line.move) and line.previous and is_open(line, pegs, guess.ignored)):
                break
            from_hidden, to_hidden = hidden >> move.target & 1, hidden >> move.origin & 1
            if not (changed & pegs.holes if from_hidden else changed >> move.target & 1):
                break
            if pegs.has_flickered(move.target) and not from_hidden:
                break
            lifted = story.last_lift if from_hidden else story.lifted(move.target, pegs)
            cost = costs.HIDDEN_END * (from_hidden + to_hidden)
            strays = each(astray(line, pegs, guess.ignored))
            if any(story.last_lift < pegs.filled[hole] < lifted for hole in strays):
                cost += costs.PAST_A_STRAY
            earlier = story.guess._replace(
                line=_before(line), changed=changed | 1 << move.origin, cost=story.guess.cost + cost
            )
            began = turn_began(line.previous, pegs, guess.ignored)
            relifted, blind = {**story.relifted, move.origin: lifted}, from_hidden or to_hidden
            found.append(Story(earlier, guess, relifted, began, True, bool(blind), bool(to_hidden)))
        return found

    def _onward(self, story: Story, found: list[Story], depth: int) -> None:
        """Move a lifted peg to a hole that was filled later. Either end may be a hidden one."""
        pegs, (line, changed, ignored, *_) = self._pegs, story.guess
        hidden, position = pegs.unknown | ignored, line.position
        stray = astray(line, pegs, ignored)
        if not depth or not (stray or hidden):
            return
        army = position.army(position.turn)
        vanished = self._vanished(story) if hidden & ~position.occupied else []
        for origin in each(army & ~hidden & (changed | ~pegs.holes)):
            if reach := stray | (hidden if origin in vanished else 0):
                lifted = story.lifted(origin, pegs)
                for target in self._targets(line, origin, reach):
                    if hidden >> target & 1 or pegs.filled[target] >= lifted:
                        self._play(story, origin, target, lifted, found, depth)
        for origin in each(army & hidden if stray & changed else 0):
            for target in self._targets(line, origin, stray & changed | hidden):
                lifted = story.last_lift if hidden >> target & 1 else pegs.filled[target]
                self._play(story, origin, target, lifted, found, depth)

    def _play(
        self, story: Story, origin: int, target: int, lifted: float, found: list[Story], depth: int
    ) -> None:
        if self.work_left <= 0:
            return
        self.work_left -= 1
        pegs = self._pegs
        line, changed, ignored, unseen, twice, doubted_at, cost, *_ = story.guess
        if (
            line.move == Move(target, origin)
            and line.previous
            and line.previous.position.moves_again
        ):
            return  # that takes the move back, and is no second one
        hidden, jumped = pegs.unknown | ignored, lifted < story.last_lift
        longer = line.then(Move(origin, target, line.position))
        if blind := hidden & (1 << origin | 1 << target):
            cost += costs.HIDDEN_END * blind.bit_count() + _implausibility(line, origin, target)
            twice |= blind & unseen * (not story.relifted)
            if first := blind & ignored & ~unseen & (pegs.holes ^ longer.position.occupied):
                unseen, doubted_at = unseen | first, longer.length
        if jumped:
            is_stale = line.previous and lifted < turn_began(line.previous, pegs, ignored)
            cost += costs.OUT_OF_ORDER * (2 if is_stale else 1)
        changed &= ~(1 << target)  # a peg that has just landed stays
        following = Story(
            Guess(longer, changed, ignored, unseen, twice, doubted_at, cost),
            story.parent,
            story.relifted,
            lifted,
            story.in_order and not jumped,
            story.blind or bool(blind),
            bool(hidden >> target & 1),
        )
        found.append(following)
        self._onward(following, found, depth - 1)


def _before(line: Line) -> Line:
    """The line without its last move. Pegs that have since left the game stay away."""
    assert line.previous
    gone = line.removed & line.previous.position.occupied
    return line.previous.without(gone if gone and line.previous.position.removable(gone) else 0)


def _doubting(story: Story, hole: int, cost: float) -> Story:
    guess = story.guess
    ignored, length = guess.ignored | 1 << hole, guess.line.length + 1
    return story._replace(
        guess=guess._replace(ignored=ignored, doubted_at=length, cost=guess.cost + cost)
    )


def _to_go(line: Line, hole: int) -> int:
    """How far a hole is from the mover's goal, if there is one."""
    goal = line.position.goal(line.position.turn)
    return distance(hole, next(each(goal), hole))


def _implausibility(line: Line, origin: int, target: int) -> float:
    """Where an end is not seen, the move that gains most ground is the likeliest."""
    gain = _to_go(line, origin) - _to_go(line, target)
    return costs.BACKWARD * max(0, min(6 - gain, 8))
