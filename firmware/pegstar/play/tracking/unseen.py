"""Moves that were made while the board could not see."""

from collections.abc import Iterable, Iterator

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.guess import Guess, Permitted, legal
from pegstar.rules.geometry import each
from pegstar.rules.options import Rules
from pegstar.rules.position import Move, Position
from pegstar.rules.variants import with_rules

MOST_MOVES = 8
WORK = 60  # lists of targets and new positions, since the lights are waiting


def openings(start: Position, rules: Rules) -> list[Line]:
    """A game with no moves yet, once for each seat that may begin."""
    return list(map(Line, with_rules(start, rules).openings()))


def explain(guesses: Iterable[Guess], pegs: Pegs, permitted: Permitted = legal) -> Guess | None:
    """Moves, each of another peg, after which the pegs stand exactly as they do."""
    return next(explanations(guesses, pegs, permitted), None)


def explanations(guesses: Iterable[Guess], pegs: Pegs, permitted: Permitted) -> Iterator[Guess]:
    """The same, once for each set of sensors that the guesses doubt."""
    near = [g for g in guesses if (g.wrong(pegs) & pegs.holes).bit_count() <= MOST_MOVES]
    seen: set[tuple[Position, int]] = set()
    pending, work = near[::-1], WORK
    while pending:  # depth first: each move uses a stray peg up, so all answers are as long
        guess = pending.pop()
        line, position, wrong = guess.line, guess.line.position, guess.wrong(pegs)
        if not wrong:
            yield guess._replace(changed=0)
            pending = [other for other in pending if other.ignored != guess.ignored]
            continue
        hidden = pegs.unknown | guess.ignored
        origins = each(position.army(position.turn) & (wrong | hidden) if work > 0 else 0)
        for origin in sorted(origins, key=lambda hole: -pegs.emptied[hole]):  # the earliest on top
            reach = wrong & pegs.holes | (hidden if wrong >> origin & 1 else 0)
            reach &= position.within_reach(origin)
            work -= bool(reach)
            for target in each(reach and permitted(line, origin) & reach):
                longer, work = line.then(Move(origin, target, position)), work - 1
                if (longer.position, guess.ignored) not in seen:
                    seen.add((longer.position, guess.ignored))
                    pending.append(guess._replace(line=longer))


def is_another_game(afresh: Line, record: Line, reading: Line) -> bool:
    """Whether pegs that a new game's first moves explain are that, or the old game's `reading`."""
    if reading.position.occupied != afresh.position.occupied:
        return True
    if reading.previous is record or reading is record:
        return False  # where a position is both a legal move and a set-up, it is the move
    return not afresh.length or afresh.length + 1 < record.distance(reading)
