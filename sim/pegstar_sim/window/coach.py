"""The coach's work for the window: a review and a ranking, done in another process."""

from concurrent.futures import Future

from pegstar.opponent.analysis import Candidate
from pegstar.opponent.review import Remark
from pegstar.play.game import Game
from pegstar.rules.position import Position
from pegstar.worker import Worker

RANKED_MOVES = 6
SLOWEST = 60.0  # seconds for one answer


class Coach:
    """Reviews one game at a time, a move with each `work`, and never makes the window wait."""

    def __init__(self) -> None:
        self.game: Game | None = None
        self.remarks: list[Remark] = []
        self.ranked: list[Candidate] | None = None  # for the position last asked about
        self._worker = Worker("coach", SLOWEST)
        self._remark: Future[Remark] | None = None
        self._ranking: Future[list[Candidate]] | None = None
        self._position: Position | None = None

    def review(self, game: Game | None) -> None:
        if game is not self.game:
            if self._remark:
                self._remark.cancel()
            self.game, self.remarks, self._remark = game, [], None

    def rank(self, position: Position | None) -> None:
        if position != self._position:
            if self._ranking:
                self._ranking.cancel()
            self._position, self.ranked, self._ranking = position, None, None

    def work(self) -> bool:
        """Take any answers, and ask again. Returns whether a review has just been completed."""
        if (ranking := self._ranking) and ranking.done():
            self.ranked, self._ranking = None if ranking.exception() else ranking.result(), None
        if self._position and self.ranked is None and not self._ranking:
            job = "pegstar.opponent.analysis:analyse", self._position, RANKED_MOVES
            self._ranking = self._worker.submit(*job)
        if not (game := self.game) or len(self.remarks) == game.line.length:
            return False
        if not (remark := self._remark):
            step = game.line.cut(len(self.remarks) + 1)
            assert step.previous
            played = step.previous.position, step.move, step.position
            self._remark = self._worker.submit("pegstar.opponent.review:remark_on", *played)
        elif remark.done():
            self.remarks += [] if remark.exception() else [remark.result()]
            self._remark = None
        return len(self.remarks) == game.line.length

    def close(self) -> None:
        self._worker.close()
