"""The rules, told whole, for the card and the screens. The engine finds each picture's route."""

from functools import cache
from typing import NamedTuple

from pegstar.rules.capture import Capture
from pegstar.rules.checkers import Checkers
from pegstar.rules.geometry import named
from pegstar.rules.layouts import LAYOUTS, REBELS, shortened
from pegstar.rules.message import Message
from pegstar.rules.options import Rules
from pegstar.rules.position import Move, Position
from pegstar.rules.rebels import CAMP, Rebels


class Rule(NamedTuple):
    """One rule and its picture."""

    title: Message
    text: Message
    position: Position
    ends: str = ""  # of a move to draw
    ringed: int = 0  # holes that the text speaks of

    @property
    def move(self) -> Move | None:
        return self.position.parse_move(self.ends) if self.ends else None


@cache
def chapters() -> dict[str, tuple[Message, list[Rule]]]:
    """By the name of the game."""
    return {
        "checkers": (Message("Chinese Checkers"), _checkers()),
        "rebels": (Message("Chinese Rebels"), _rebels()),
        "capture": (Message("The capture game"), _capture()),
    }


def _few(mine: str, theirs: str, hops: str = "short") -> Position:
    return Checkers(("N", "S"), (named(mine), named(theirs)), "N", Rules(hops=hops))


def _checkers() -> list[Rule]:
    start = LAYOUTS["two"].start
    return [
        Rule(
            Message("The aim"),
            Message(
                "Two to six players each fill a point. The opposite point is your goal: be the"
                " first to move all your pegs into it. Turns go clockwise."
            ),
            start,
        ),
        Rule(
            Message("A step"),
            Message("On your turn, move one peg. It may step to any empty hole beside it."),
            _few("i4", ""),
            "i4-i5",
        ),
        Rule(
            Message("A hop"),
            Message(
                "Or it may hop over a neighbouring peg of any colour, into the empty hole behind."
                " Nothing is captured."
            ),
            _few("i4", "i5"),
            "i4-i6",
        ),
        Rule(
            Message("A chain of hops"),
            Message(
                "Hop on for as long as you like, and turn as you go."
                " Steps and hops never mix in one move."
            ),
            _few("h3 i5", "h4 j7"),
            "h3-j8",
        ),
        Rule(
            Message("In the goal"),
            Message("A peg that has reached its goal may not leave it, but may still move inside."),
            _few("m6 n2 o2", ""),
            "n2-p2",
        ),
        Rule(
            Message("The finish"),
            Message(
                "After the winner, the others may play on for places. Nobody may pass. If your"
                " pegs are in another player's goal, make room."
            ),
            _few("l6 m7 n1 n2 o1 o2 o3 p1 p2 q1", ""),
            "l6-n3",
        ),
        Rule(
            Message("Quick hop"),
            Message(
                "If you agree on it, a peg may also hop over a far peg,"
                " with as many empty holes after it as before."
            ),
            _few("i3", "i5", hops="long"),
            "i3-i7",
        ),
        Rule(
            Message("Head start"),
            Message(
                "Play with six pegs, and no front row. Or, before the game, lift a ringed peg"
                " three times for a free move."
            ),
            shortened(start, ["S"]),
            ringed=start.free_move_switch("S"),
        ),
    ]


def _rebels() -> list[Rule]:
    def few(general: str, soldiers: str, turn: str = "general") -> Position:
        return Rebels((named(general), named(soldiers)), turn)

    return [
        Rule(
            Message("The camp"),
            Message(
                "A general faces twenty soldiers, and moves first. His camp is the ringed point."
                " Soldiers may not enter it."
            ),
            REBELS,
            ringed=CAMP,
        ),
        Rule(
            Message("A step"),
            Message("Each turn, one piece steps along a line to the next empty point."),
            few("i4", "g3 g5 i6 k4", "soldiers"),
            "i6-i5",
        ),
        Rule(
            Message("A jump"),
            Message(
                "The general may instead jump one soldier beside him, if the point behind is"
                " empty. That soldier is removed."
            ),
            few("i4", "g3 g4 i5 k4 k6"),
            "i4xi6",
        ),
        Rule(
            Message("Winning"),
            Message(
                "The soldiers win if he cannot move. He wins by reaching his camp, or by leaving"
                " fewer than four soldiers."
            ),
            few("e3", "e4 e5 g3 i1", "soldiers"),
            "g3-g2",
        ),
    ]


def _capture() -> list[Rule]:
    start = Capture.start(2)
    return [
        Rule(
            Message("Sixty pegs"),
            Message(
                "Fill the middle of the star with any colours, but for the centre. One to six"
                " play: lift a ringed peg three times for one more."
            ),
            start,
            ringed=start.table_switch(),
        ),
        Rule(
            Message("A hop"),
            Message(
                "Hop any peg over a neighbour into the empty hole behind, anywhere on the star."
                " The hopped peg is yours. There are no steps."
            ),
            Capture.start(2, named("i4 i5 h4")),
            "i4xi6",
        ),
        Rule(
            Message("A chain of hops"),
            Message("Hop on with the same peg, or stop. Take each hopped peg off, then or after."),
            Capture.start(2, named("h3 h4 i5 j7")),
            "h3xh5xj6xj8",
        ),
        Rule(
            Message("Winning"),
            Message(
                "When no hop is left, most pegs wins. Your point shows your score: a flash of the"
                " tip for each ten, and a light for each one more."
            ),
            Capture.start(2, named("g5 h7 j4 k7 i5")),
        ),
    ]
