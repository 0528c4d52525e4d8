"""Finding a game again in the pegs, after a bump, a child, or moves made in the dark."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from math import inf
from operator import or_
from typing import NamedTuple

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking import costs
from pegstar.play.tracking.absent_pegs import with_any_lost
from pegstar.play.tracking.disturbances import BUMP_SECONDS, SUDDEN, pegs_at_home
from pegstar.play.tracking.guess import Guess, Permitted, astray, turn_began
from pegstar.play.tracking.stories import Storyteller
from pegstar.play.tracking.unseen import explain
from pegstar.rules.geometry import each

FEW_MOVES = 4
LOST_PEGS = 2  # holes that may stay wrong while people play on
NEAREST = 6  # earlier positions from which later ones are looked for
WITHDRAWN_MOVES = 8  # how far back along a withdrawn line is looked


class Mess(NamedTuple):
    """When sight of a game was lost, and the guesses from before the bump and from within it."""

    at: float
    before: Sequence[Guess]
    interrupted: Sequence[Guess]


def found_in(
    mess: Mess, past: Sequence[Guess], pegs: Pegs, changed: int, permitted: Permitted
) -> list[Guess]:
    """The game as the pegs show it after a change, if they do: one of the `past`, or later."""
    is_put_back = any(changed & pegs.holes & g.line.position.occupied for g in mess.interrupted[:1])
    playing = [] if is_put_back else [*mess.before, *mess.interrupted]
    return (
        [guess for guess in past if not guess.wrong(pegs)][:1]
        or left_lacking(past, pegs, changed, mess.at)
        or (playing and played_on(playing, pegs, permitted, mess.at + BUMP_SECONDS / 2))
        or [*filter(None, [moved_on(past, pegs, permitted)])]
    )


def with_rivals(found: Sequence[Guess], mess: Mess, pegs: Pegs) -> list[Guess]:
    """A guess that doubted a sensor may fit too, and one that lacks a peg may get it back."""
    doubted = reduce(or_, (g.ignored for g in mess.before))
    wrongs = {
        g: g.wrong(pegs) for g in (*mess.before, *mess.interrupted) if not g.ignored & ~doubted
    }
    rivals = [
        g
        for g, wrong in wrongs.items()
        if not wrong & pegs.holes and wrong.bit_count() + bool(g.ignored) == 1
    ]
    waiting = (g.cost for g in rivals if wrongs[g] and g.cost < costs.CERTAIN)
    floor = min(waiting, default=-inf) + costs.HIDDEN_END
    return [*(g._replace(cost=max(g.cost, floor)) for g in found), *rivals]


def worth_keeping(guesses: Sequence[Guess], known: Guess, pegs: Pegs) -> list[Guess]:
    """What seemed to go through a hidden hole in a mess is no evidence against its sensor."""
    wrong = guesses[0].wrong(pegs)
    shortest = guesses[0].line.length  # the times that could reopen an earlier move are lost
    return [
        g._replace(unseen=g.unseen & known.unseen, twice=g.twice & known.twice)
        for g in guesses
        if (
            not g.wrong(pegs) & ~wrong
            if g.ignored
            else g.line.length >= shortest or not g.wrong(pegs) & pegs.holes
        )
    ]


def earlier(record: Guess, withdrawn: Iterable[Guess]) -> Iterator[Line]:
    """Each position that the record has had, the latest first. Its start means a new game."""
    start = record.line.start.occupied
    for last, most in (
        (record.line, 1),
        *((one.line, WITHDRAWN_MOVES) for one in withdrawn),
        (record.line, None),
    ):
        for line in islice(last.back(), most):
            if line.length and line.position.occupied != start:
                yield line
            if line.endings and line.whole:
                yield line.whole


def shown_again(record: Guess, withdrawn: Iterable[Guess], pegs: Pegs) -> Guess | None:
    """An earlier position that the pegs show exactly."""
    seen = ~(pegs.unknown | record.ignored)
    lines = (
        one for one in earlier(record, withdrawn) if not (one.position.occupied ^ pegs.holes) & seen
    )
    return next((record._replace(line=line, changed=0) for line in lines), None)


def near_earlier(record: Guess, withdrawn: Iterable[Guess], pegs: Pegs) -> list[Guess]:
    """The earlier positions that a few moves could lead on from."""
    lines = earlier(record, withdrawn)
    near = (
        one
        for one in lines
        if (one.position.occupied ^ pegs.holes).bit_count() <= 2 * FEW_MOVES + 1
    )
    return [record._replace(line=line, changed=0) for line in dict.fromkeys(near)]


def left_lacking(guesses: Sequence[Guess], pegs: Pegs, changed: int, lost_at: float) -> list[Guess]:
    """If all was back but a peg or two, and someone has picked one up to play: with and without.

    A mover's peg that left before sight was `lost_at` may be in a dead hole: see `played_on`.
    """
    lifted = changed & guesses[0].wrong(pegs) & ~pegs.holes if changed.bit_count() == 1 else 0
    is_later = lifted and pegs.emptied[lifted.bit_length() - 1] > lost_at + BUMP_SECONDS
    for guess in guesses if is_later else ():
        wrong, position = guess.wrong(pegs), guess.line.position
        if wrong & lifted and not wrong & pegs.holes and wrong.bit_count() <= LOST_PEGS + 1:
            movers = each(wrong & position.army(position.turn))
            if all(pegs.emptied[hole] > lost_at - SUDDEN for hole in movers):
                return [guess, *with_any_lost(guess, wrong ^ lifted)]
    return []


def _nearest(guesses: Iterable[Guess], pegs: Pegs) -> list[Guess]:
    """The few that some moves could lead on from: each move leaves a stray peg."""
    near: dict[tuple[Line, int], tuple[int, Guess]] = {}
    for guess in guesses:
        wrong = guess.wrong(pegs)
        strays = (wrong & pegs.holes).bit_count()
        if 0 < strays <= FEW_MOVES and wrong.bit_count() <= 2 * strays + LOST_PEGS + 1:
            near.setdefault((guess.line, guess.ignored), (wrong.bit_count(), guess))
    return [guess for _, guess in sorted(near.values(), key=lambda one: one[0])[:NEAREST]]


def moved_on(guesses: Iterable[Guess], pegs: Pegs, permitted: Permitted) -> Guess | None:
    """A position that the pegs show exactly, a few legal moves after one of these."""
    near = _nearest(guesses, pegs)
    found = explain(near, pegs, permitted)
    # Pegs that are carried home one by one can always be read as moves.
    is_play = found and pegs_at_home(found.line) <= pegs_at_home(near[0].line)
    return found if is_play else None


def played_on(
    guesses: Sequence[Guess], pegs: Pegs, permitted: Permitted, since: float
) -> list[Guess]:
    """The move that a hand has just made, `since` a time, if all else is right but a peg or two.

    A peg that goes into a hole of the first guess is only being put back.
    """
    landed = max(each(pegs.holes), key=pegs.filled.__getitem__, default=0)
    if guesses[0].line.position.occupied >> landed & 1 or not (near := _nearest(guesses, pegs)):
        return []
    # People may hop through the hole of a peg that they have not found.
    missing = near[0].wrong(pegs) & ~pegs.holes
    near += with_any_lost(
        near[0], missing & ~(1 << max(each(missing), key=pegs.changed_at, default=0))
    )
    teller, found = Storyteller(pegs, permitted), []
    for guess in near:
        stories = teller.stories(guess._replace(changed=guess.wrong(pegs)))
        if guess is guesses[0]:  # the move before the bump may have ended in a dead hole
            faulty = teller.with_a_new_fault(stories[0], patient=False)
            stories += [one for one in faulty if one.guess.line.length > guess.line.length + 1]
        for story in stories:
            line, ignored = story.guess.line, story.guess.ignored
            left = story.guess.wrong(pegs) & line.position.occupied | astray(line, pegs, ignored)
            began = turn_began(line, pegs, ignored)
            is_play = line.length > guess.line.length and began > since and not story.relifted
            is_old = all(pegs.changed_at(hole) < began for hole in each(left))
            if is_play and is_old and left.bit_count() <= LOST_PEGS and not story.unconfirmed:
                cost = story.guess.cost + left.bit_count() * costs.MISSING
                found.append(story.guess._replace(changed=0, cost=cost))
    return sorted(found, key=lambda guess: guess.cost)
