"""What is shown of the pegs that differ from a `HopReader`'s record."""

from pegstar.play.advice import PendingAdvice
from pegstar.play.sensing.pegs import Pegs
from pegstar.play.tracking.hop_reader import HopReader
from pegstar.play.tracking.loose_pegs import GRACE
from pegstar.play.view import Correction, Hand
from pegstar.rules.geometry import NAMES, each, mask, spell
from pegstar.rules.message import Message

PATIENT = 4.0  # seconds for which a peg that is out may be one that is about to be hopped
HELD = 20.0  # and one that could move, which may also have been taken off by mistake


def classify_hops(
    reader: HopReader, pegs: Pegs, advice: PendingAdvice, now: float
) -> tuple[Hand | None, Correction]:
    line, position = reader.line, reader.line.position
    chosen = advice.chosen(line) if advice.needs_a_hand(line) else None
    out = sorted(each(reader.wrong & position.occupied), key=pegs.emptied.__getitem__)
    stray = reader.wrong & ~position.occupied & ~mask(chosen.route if chosen else ())
    stray = mask(hole for hole in each(stray) if now - pegs.filled[hole] >= GRACE)
    held = [hole for hole in out if not reader.was_out_before(hole)]
    hand = _going_on(reader, pegs, advice, now) or _in_hand(reader, held, advice)
    carried = 1 << hand.origin if hand else 0
    hopped = (
        mask(hole for m in position.moves_from(hand.origin) for hole in each(m.captured))
        if hand
        else 0
    )
    put = mask(
        hole
        for hole in out
        if now - pegs.emptied[hole]
        >= (GRACE if stray else HELD if (carried | hopped) >> hole & 1 else PATIENT)
    )
    reason = None
    if stray and out and not chosen:
        reason = position.why_not(out[-1], stray.bit_length() - 1)
    elif stray and out:
        reason = Message("Only the move that the lights show counts")
    elif stray:
        reason = Message("The peg in {hole} is not part of the game", hole=spell(stray))
    elif put:
        reason = Message("Put the peg back in {hole}", hole=NAMES[put.bit_length() - 1])
    return hand, Correction(stray | reader.owed, put, line.mover if reader.owed else None, reason)


def _going_on(reader: HopReader, pegs: Pegs, advice: PendingAdvice, now: float) -> Hand | None:
    """The last move's peg, while it may hop on: in its hole or lifted from it."""
    line, move = reader.line, reader.line.move
    if not (move and line.previous and line.mover):
        return None
    at = now if pegs.holes >> move.target & 1 else pegs.emptied[move.target]
    if at > reader.hops_on_until() or not (targets := line.position.targets(move.target)):
        return None
    targets *= advice.player(line.previous).coach != "none"
    return Hand(line.mover, move.target, targets, targets & line.position.steps(move.target), {})


def _in_hand(reader: HopReader, out: list[int], advice: PendingAdvice) -> Hand | None:
    line, position = reader.line, reader.line.position
    movable = [hole for hole in out if advice.permitted(line, hole)]
    if not movable:
        return None
    origin, coach = movable[-1], advice.player(line).coach
    targets = advice.permitted(line, origin) * (coach != "none" or advice.needs_a_hand(line))
    answer = advice.answer_for(line) if coach in ("graded", "nudge") else None
    graded = sorted(answer.grades.items(), key=lambda one: one[1]) if answer else []
    grades = {move.target: grade for move, grade in graded if move.origin == origin}
    return Hand(position.turn, origin, targets, targets & position.steps(origin), grades)
