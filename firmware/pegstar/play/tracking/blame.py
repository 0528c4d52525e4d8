"""When the evidence is enough to stop believing a sensor."""

from collections.abc import Sequence
from functools import lru_cache

from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking import costs
from pegstar.play.tracking.guess import Guess
from pegstar.rules.geometry import each, mask

CONFIRMING_MOVES = 2  # that must follow, before a sensor is blamed
SOON = 4  # moves
MOST_SUSPECTS = 2  # a record that has lost the game patches itself with one after another


def bad_holes(guesses: Sequence[Guess], pegs: Pegs) -> int:
    """Holes that moves have used unseen, by every credible guess, and where no other would do.

    One such move could be two pegs of mixed-up colours. Two are not, nor one in a whole game.
    """
    record, line = guesses[0], guesses[0].line
    bad = record.unseen if line.position.over else record.twice
    is_patched = record.ignored.bit_count() > MOST_SUSPECTS and record.ignored & ~record.twice
    if is_patched or line.length < record.doubted_at + CONFIRMING_MOVES:
        return 0
    for guess in guesses:
        if guess.cost < record.cost + costs.CERTAIN:
            bad &= guess.ignored
    # A peg too many in one place and one too few in another may be a single move that was missed.
    if bad & pegs.holes and any(step.removed.bit_count() == 1 for step in line.back()):
        bad &= ~pegs.holes
    return mask(
        hole
        for hole in each(bad & ~pegs.unknown)
        if not _has_a_stand_in(line, hole, 1 + (record.twice >> hole & 1), record.ignored)
        and not (pegs.holes >> hole & 1 and _was_soon_refilled(line, hole))
    )


def _was_soon_refilled(line: Line, hole: int) -> bool:
    """A peg that leaves unseen and another that comes at once may be one that went past."""
    uses = (s for s in line.back() if s.move and hole in (s.move.origin, s.move.target))
    last, before = next(uses, None), next(uses, None)
    if not (last and last.move and before):
        return False
    return last.move.target == hole and last.length - before.length <= SOON


@lru_cache(maxsize=4)
def _has_a_stand_in(line: Line, hole: int, uses: int, ignored: int) -> bool:
    """Whether another hole, unused meanwhile, fits the last moves that used this one."""
    others, departures = line.position.field ^ 1 << hole, []
    for step in line.back():
        if not (uses and step.move and step.previous):
            break
        origin, target, before = step.move.origin, step.move.target, step.previous.position
        if hole == target:
            others &= before.targets(origin)
        elif hole == origin:
            departures.append((before, target))
        else:
            others &= ~(1 << origin | 1 << target) | ignored
        uses -= hole in (origin, target)
    for before, target in departures:
        others = mask(
            other
            for other in each(others & before.within_reach(target))
            if before.shifted(hole, other).targets(other) >> target & 1
        )
    return bool(others)
