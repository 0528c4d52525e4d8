"""The record of a game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile

from pegstar.play.match import Match
from pegstar.play.people import Player
from pegstar.rules.geometry import spell
from pegstar.rules.position import AGREED, Move, Position
from pegstar.rules.variants import variant_of


class Line:
    """A position and the moves that led to it. Immutable.

    Lines share their beginnings, so a move or a takeback costs the same however long the game is.
    """

    __slots__ = (
        *("counted_moves", "endings", "length", "move", "position"),
        *("previous", "removed", "start", "whole"),
    )

    def __init__(
        self, position: Position, move: Move | None = None, previous: "Line | None" = None
    ) -> None:
        self.position = position
        self.move = move
        self.previous = previous
        self.removed = 0  # pegs that left after the last move: lost, or boxed by a finished player
        self.endings: tuple[str, ...] = ()  # who resigned after it, and any agreement to stop
        self.whole: Line | None = None  # the same line before either
        self.start: Position = previous.start if previous else position
        self.length: int = previous.length + 1 if previous else 0
        self.counted_moves: int = previous.counted_moves if previous else 0  # what a match scores
        if previous and self.mover == variant_of(position).counted_seat:
            self.counted_moves += 1

    @classmethod
    def of(cls, start: Position, moves: Iterable[str]) -> "Line":
        """Replay moves from their `text`. An illegal one is a `ValueError`."""
        return reduce(cls.then_text, moves, cls(start))

    @property
    def text(self) -> str:
        """The last move and what followed it, as in "m5-n1~a1+b2" or "m5-n1~resign=S"."""
        endings = (ending if ending == AGREED else f"resign={ending}" for ending in self.endings)
        return "~".join(filter(None, [str(self.move), spell(self.removed, "+"), *endings]))

    @property
    def mover(self) -> str | None:
        """Who made the last move."""
        return self.previous.position.turn if self.previous else None

    def then(self, move: Move) -> "Line":
        """This line and one more move, which must be legal."""
        return Line(self.position.made(move), move, self)

    def then_text(self, text: str) -> "Line":
        ends, *aftermath = text.split("~")
        return reduce(Line.with_aftermath, aftermath, self.then(self.position.parse_move(ends)))

    def with_aftermath(self, text: str) -> "Line":
        what = self.position.parse_aftermath(text)
        return self.without(what) if isinstance(what, int) else self.ended(what)

    def without(self, holes: int) -> "Line":
        """This line once some `removable` pegs have left. With no moves, it is another start."""
        return self.amended(self.removed | holes, self.endings) if holes else self

    def ended(self, ending: str) -> "Line":
        """This line once a seat has resigned, or all have agreed to stop."""
        return self.amended(self.removed, (*self.endings, ending))

    def amended(self, removed: int, endings: tuple[str, ...]) -> "Line":
        """This line with just that after its last move."""
        whole = self.whole or self
        if not (removed or endings):
            return whole
        position = whole.position.without(removed) if removed else whole.position
        for ending in endings:
            position = position.ended(ending)
        line = Line(position, self.move, self.previous)
        if self.previous:
            line.whole, line.removed, line.endings = whole, removed, endings
        return line

    def replayed_from(self, start: Position) -> "Line":
        """As many of these moves as are legal from another start."""
        line = Line(start)
        for step in self.steps():
            assert step.move
            if line.position.why_not(step.move.origin, step.move.target):
                break
            line = line.then(Move(step.move.origin, step.move.target, line.position))
            if step.removed and line.position.removable_in_turn(step.removed):
                line = line.without(step.removed)
            line = reduce(Line.ended, step.endings, line)
        return line

    def back(self) -> Iterator["Line"]:
        """This line, then each shorter one, down to the start."""
        line: Line | None = self
        while line:
            yield line
            line = line.previous

    def cut(self, length: int) -> "Line":
        """The line as it was after `length` moves."""
        return next(line for line in self.back() if line.length <= length)

    def steps(self, after: int = 0) -> list["Line"]:
        """The line as it was after each move in order, leaving out the first `after`."""
        return [*takewhile(lambda line: line.length > max(after, 0), self.back())][::-1]

    def moves(self, after: int = 0) -> list[Move]:
        return [line.move for line in self.steps(after) if line.move]

    def texts(self, after: int = 0) -> list[str]:
        """What `of` reads."""
        return [line.text for line in self.steps(after)]

    def distance(self, other: "Line") -> int:
        """How many moves must be taken back and played to get from this line to the other."""
        return self.length + other.length - 2 * self.shared(other)

    def shared(self, other: "Line") -> int:
        """How many moves two lines begin with in common."""
        common = min(self.length, other.length)
        if other.previous is self or self.previous is other:
            return common
        for mine, theirs in zip(self.cut(common).back(), other.cut(common).back(), strict=True):
            if mine is theirs:
                break
            if (mine.move, mine.removed, mine.endings) != (
                theirs.move,
                theirs.removed,
                theirs.endings,
            ):
                common = mine.length - 1
        return common


@dataclass(frozen=True, slots=True)
class Game:
    """A game as it is recorded: its moves, who played it, and the match that it belongs to."""

    key: str  # stays the same while the line changes
    line: Line
    players: Mapping[str, Player]  # for each seat that plays
    match: Match | None = None  # as it stood before this game
    chosen_start: bool = False  # someone asked for its very start, so it counts with no moves

    @property
    def position(self) -> Position:
        return self.line.position

    @property
    def score(self) -> Match | None:
        """The match, with this game's result once it has one."""
        if not self.match or not self.position.over:
            return self.match
        trapped = variant_of(self.position).counted_seat in self.position.places[0]
        return Match(
            self.match.games, (*self.match.counts, self.line.counted_moves if trapped else None)
        )

    @property
    def winners(self) -> tuple[str, ...]:
        """The seats to celebrate at the end: of the match if it is over, and both for a draw."""
        if not (score := self.score) or not score.over:
            return self.position.places[0]
        return self.position.seats if score.leader is None else (self.seat_of(score.leader),)

    def going_on(self, after: int | None, key: str) -> "Game":
        """This game or, from an earlier move or without its ending, a new one with that `key`."""
        line = self.line if after is None else self.line.cut(after)
        if after is not None and line.position.over:
            line = line.amended(line.removed, ())
        return self if line is self.line else Game(key, line, self.players, None, not line.length)

    def seat_of(self, player: int) -> str:
        """Where the first (0) or second (1) player of the match sits in this game."""
        return (self.match or Match(0)).seat_of(player, self.position)
