"""What the pegs that differ from the record are doing: in a hand, on a route, or wrong."""

from math import inf
from typing import NamedTuple

from pegstar.play.advice import PendingAdvice
from pegstar.play.game import Line
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.guess import astray, is_open, turn_began
from pegstar.play.tracking.way_back import LOST_PEGS
from pegstar.play.view import Correction, Hand
from pegstar.rules.geometry import NAMES, each, mask, spell
from pegstar.rules.layouts import nearest_start
from pegstar.rules.message import Message
from pegstar.rules.position import Position

GRACE = 0.7  # outlasts a dropout, and a peg that is on its way
SECOND_THOUGHTS = 15.0  # seconds, after which the peg just moved is not held but knocked out
STALLED = 8.0  # seconds for which nobody has moved a peg that the lights ask for


class _Loose(NamedTuple):
    """A peg that is out of its hole."""

    hole: int
    line: Line  # the turn that its move would belong to: the last one, if it is an amendment
    origin: int
    lying_in: int | None  # the stray hole that it seems to have gone to


def classify_pegs(
    line: Line, pegs: Pegs, advice: PendingAdvice, read_at: float, now: float
) -> tuple[Hand | None, Correction]:
    position = line.position
    stray = pegs.holes & ~position.occupied
    if pegs.holes == position.occupied:
        return None, Correction()

    hand, take, put = None, 0, 0
    seat: str | None = None
    reason: Message | None = None
    if line.previous and (owed := stray ^ astray(line, pegs)):
        stray, take, seat = stray ^ owed, owed, line.previous.position.owner(next(each(owed)))
        reason = Message("Take the captured peg out of {hole}", hole=spell(owed))

    for peg in _loose_pegs(
        line, pegs, stray, read_at
    ):  # the latest lifted is last, and has the say
        is_forgotten = peg.line is not line and now - pegs.emptied[peg.hole] >= SECOND_THOUGHTS
        movable = _is_movable(peg, pegs, advice) and not (is_forgotten and peg.lying_in is None)
        hand = _hand(peg, advice) if movable else hand
        if peg.lying_in is None:
            hunted = pegs.emptied[peg.hole] > read_at and position.prey() >> peg.hole & 1
            if not movable and not hunted and now - pegs.emptied[peg.hole] >= GRACE:
                put |= 1 << peg.hole
                reason = reason or _put_back(peg)
            continue
        stray ^= 1 << peg.lying_in
        if now - pegs.filled[peg.lying_in] < GRACE:
            continue
        if movable and _on_route(peg, peg.lying_in, advice):
            reason = reason or Message("Carry on: this move cannot end here")
            continue
        take, put = take | 1 << peg.lying_in, put | 1 << peg.hole
        seat, reason = position.owner(peg.hole), _why_not(peg, peg.lying_in, advice)

    if spare := mask(hole for hole in each(stray) if now - pegs.filled[hole] >= GRACE):
        take |= spare
        reason = reason or Message("The peg in {hole} is not part of the game", hole=spell(spare))
    return hand, Correction(take, put, seat, reason)


def guide(
    position: Position, pegs: Pegs, now: float, wrong_colour: int = 0, since: float = -inf
) -> Correction:
    """The way to a position from far off, one colour at a time, since none can be sensed.

    A colour's last peg or two may be lost, so the next colour joins them when people stop.
    """
    holes, lacking = pegs.seen_as(position.occupied), 0
    latest = max(each(pegs.holes), key=pegs.filled.__getitem__, default=0)
    stalled = now > max(since, *pegs.filled, *pegs.emptied) + STALLED
    for number, army in enumerate(position.armies, 1):
        if gaps := army & ~holes:
            lacking |= gaps
            gone_on = sum(position.armies[number:]) >> latest & 1
            gone_on &= all(pegs.emptied[hole] < pegs.filled[latest] for hole in each(gaps))
            if lacking.bit_count() > LOST_PEGS or not (stalled or gone_on):
                break
    return Correction(take=holes & ~position.occupied | wrong_colour, put=lacking)


def guide_back(position: Position, pegs: Pegs, now: float) -> tuple[Correction, bool]:
    """The way back to a disturbed game, and whether people seem to be setting up afresh instead.

    They are not fought: while there are holes to fill, the pegs that they set out do not blink.
    """
    correction, start = guide(position, pegs, now), nearest_start(pegs.holes).occupied
    latest = max(each(pegs.holes), key=pegs.filled.__getitem__, default=0)
    is_nearer = (pegs.holes ^ start).bit_count() < (pegs.holes ^ position.occupied).bit_count()
    if is_nearer and correction.put and (start & correction.take) >> latest & 1:
        return correction._replace(take=correction.take & ~start), True
    return correction, False


def _loose_pegs(line: Line, pegs: Pegs, stray: int, read_at: float) -> list[_Loose]:
    out = sorted(each(line.position.occupied & ~pegs.holes), key=pegs.emptied.__getitem__)
    lying: dict[int, int] = {}
    for found in sorted(each(stray), key=pegs.filled.__getitem__):
        if before := [h for h in out if h not in lying and pegs.emptied[h] <= pegs.filled[found]]:
            lying[before[-1]] = found

    def loose(hole: int) -> _Loose:
        just_moved = line.move and hole == line.move.target and line.mover != line.position.turn
        # Picked up, that is, rather than captured by a move that has been taken back.
        picked_up = pegs.emptied[hole] > read_at or not line.position.prey() >> hole & 1
        if line.move and line.previous and just_moved and picked_up and is_open(line, pegs):
            return _Loose(hole, line.previous, line.move.origin, lying.get(hole))
        return _Loose(hole, line, hole, lying.get(hole))

    return [loose(hole) for hole in out]


def _is_movable(peg: _Loose, pegs: Pegs, advice: PendingAdvice) -> bool:
    position = peg.line.position
    if position.over or position.owner(peg.origin) != position.turn:
        return False
    if advice.needs_a_hand(peg.line):
        return bool(advice.permitted(peg.line, peg.origin))
    return pegs.emptied[peg.hole] >= turn_began(peg.line, pegs)


def _hand(peg: _Loose, advice: PendingAdvice) -> Hand:
    position, coach = peg.line.position, advice.player(peg.line).coach
    helped = coach != "none" or advice.needs_a_hand(peg.line)
    targets = advice.permitted(peg.line, peg.origin) if helped else 0
    answer = advice.answer_for(peg.line) if coach in ("graded", "nudge") else None
    graded = answer.grades.items() if answer else ()
    grades = {move.target: grade for move, grade in graded if move.origin == peg.origin}
    return Hand(position.turn, peg.origin, targets, targets & position.steps(peg.origin), grades)


def _on_route(peg: _Loose, hole: int, advice: PendingAdvice) -> bool:
    if advice.needs_a_hand(peg.line) and (move := advice.chosen(peg.line)):
        return hole in move.route
    return peg.line.position.on_route(peg.origin, hole)


def _why_not(peg: _Loose, hole: int, advice: PendingAdvice) -> Message:
    position = peg.line.position
    if not position.over and position.owner(peg.origin) != position.turn:
        return Message("{who} moves next: wait your turn", who=advice.player(peg.line).title)
    if advice.needs_a_hand(peg.line) and position.owner(peg.origin) == position.turn:
        return Message("Only the move that the lights show counts")
    reason = None if position.over else position.why_not(peg.origin, hole)
    return reason or _put_back(peg)


def _put_back(peg: _Loose) -> Message:
    return Message("Put the peg back in {hole}", hole=NAMES[peg.hole])
