"""What the computer has to say about a position, in terms that the table understands."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from pegstar.rules.message import Message
from pegstar.rules.position import Move, Position

LEVELS = range(1, 6)
EVEN = 6  # the level that keeps pace with its opponent. Outside the program it is "even"
PACED = 96  # earlier positions from which it judges that pace
COACH = 0  # in place of a level: grade every move, for a person
MARGIN = -1  # likewise: say by how many moves the winner won
# What a seat may be, by the name that people and files give it. 0 is a person.
LEVEL_NAMES = {str(level): level for level in (0, *LEVELS)} | {"even": EVEN}


def level_name(level: int) -> int | str:
    return "even" if level == EVEN else level


class Grade(IntEnum):
    """The coach's verdict on a move."""

    BLUNDER = 0  # a much better move exists
    POOR = 1
    FINE = 2
    BEST = 3


class Question(NamedTuple):
    """A request for the computer's move, or for the coach's grades."""

    position: Position
    level: int
    earlier: tuple[Position, ...] = ()  # the last few positions, oldest first, not to repeat them


class Advice(NamedTuple):
    """The answer to a `Question`."""

    question: Question
    best: Move
    grades: Mapping[Move, Grade]  # every legal move for the coach; empty for a level
    remark: Message | None = None  # to be said with the move: why no engine chose it


class Margin(NamedTuple):
    """The answer to a `Question` about the position in which a game was won."""

    question: Question
    moves: int  # that the next side still needed


Answer = Advice | Margin
