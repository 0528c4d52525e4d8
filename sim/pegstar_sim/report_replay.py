"""A fault report played back: the sensors do again what they did, through the real loop."""

from collections import deque

from pegstar.play.game import Game
from pegstar.play.recent_past import Stretch
from pegstar.play.saved_table import SavedTable
from pegstar.play.view import View
from pegstar.rules.geometry import STAR, each, mask
from pegstar.upkeep.report import Report
from pegstar_sim.hands import Action, pegs_of
from pegstar_sim.rig import Rig
from pegstar_sim.shows import Show
from pegstar_sim.simulator import Simulator

WATCHED = 3.0  # seconds of each pause; the rest of it passes at once
AFTERWARDS = 12.0  # in which the board may still make up its mind


class _Restart:
    """A keeper that gives the table of a stretch, and keeps nothing."""

    def __init__(self, table: SavedTable) -> None:
        self._table = table

    def load(self) -> SavedTable:
        return self._table

    def keep(self, saved: SavedTable) -> None:
        pass

    def requested(self) -> Game | None:
        return None


class ReportReplay(Show):
    """No sensor saw a colour, so each peg gets the game's, or else that of the one lifted last."""

    has_hands = False

    def __init__(self, simulator: Simulator, report: Report) -> None:
        self._stretches, self._aloft = deque(report.stretches), list[str]()
        self._changes: deque[tuple[float, int | None]] = deque()
        self._waited, self._is_begun = 0.0, False
        super().__init__(simulator)

    def act(self, view: View) -> Action | None:
        return None

    def play_on(self, view: View) -> Action | None:
        return None

    def is_finished(self, view: View) -> bool:
        return not (self._changes or self._stretches)

    def pass_time(self, rig: Rig, seconds: float) -> None:
        if rig.service and mask(rig.board.pegs) == rig.view.position.occupied:
            rig.board.lay_out(pegs_of(rig.view.position, rig.view.settings.players))
        while not self.paused and (self._changes or self._stretches):
            if not self._changes:
                self._begin(self._stretches.popleft(), rig)
                continue
            pause, _ = self._changes[0]
            if seconds < (left := min(pause, WATCHED) - self._waited):
                self._waited += seconds
                rig.wait(seconds)
                return
            rig.wait(max(pause - self._waited, 0))
            seconds, self._waited = seconds - left, 0.0
            self._sense(self._changes.popleft()[1], rig)
            rig.wait(0 if self._changes or self._stretches else AFTERWARDS)
        rig.wait(0 if self.paused else seconds)

    def _begin(self, stretch: Stretch, rig: Rig) -> None:
        self._changes += stretch.changes
        if self._is_begun and stretch.follows:
            return
        self._is_begun, self._aloft = True, []
        table = stretch.table._replace(defaults=rig.config.settings)
        rig.board.lay_out({})
        self._simulator.power_on(_Restart(table))
        self._sense(stretch.inputs, rig)

    def _sense(self, inputs: int | None, rig: Rig) -> None:
        board, view = rig.board, rig.view
        board.plugged = inputs is not None
        if inputs is None:
            return
        holes = 0 if rig.config.momentary else inputs & STAR
        pegs, board.pressed = dict(board.pegs), set(each(inputs & ~holes))
        self._aloft += [pegs.pop(hole) for hole in board.pegs if not holes >> hole & 1]
        for hole in each(holes):
            if hole not in pegs:
                owner = view.position.owner(hole)
                usual = view.settings.players[owner].colour if owner else None
                if usual in self._aloft:
                    self._aloft.remove(usual)
                pegs[hole] = usual or (self._aloft.pop() if self._aloft else "white")
        board.lay_out(pegs)
