"""The one place where the computer asks which game it is. A new game adds an entry."""

from typing import Any

from pegstar.opponent.capture_strategy import CaptureStrategy
from pegstar.opponent.checkers_strategy import CheckersStrategy
from pegstar.opponent.rebels_strategy import RebelsStrategy
from pegstar.opponent.search import Budget
from pegstar.opponent.strategy import Strategy
from pegstar.rules.capture import Capture
from pegstar.rules.checkers import Checkers
from pegstar.rules.position import Position
from pegstar.rules.rebels import Rebels

STRATEGIES: dict[type[Position], type[Strategy[Any]]] = {
    Checkers: CheckersStrategy,
    Rebels: RebelsStrategy,
    Capture: CaptureStrategy,
}


def strategy_for(position: Position, budget: Budget) -> Strategy[Position]:
    game = next(game for game in STRATEGIES if isinstance(position, game))
    return STRATEGIES[game](position, budget)
