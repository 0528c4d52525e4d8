"""What the panel remembers from one drawing to the next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pegstar.play.people import MAX_NAME
from pegstar.store import Search
from pegstar_sim.window.coach import Coach


class Typing(NamedTuple):
    """A field that has the keyboard."""

    name: str
    text: str
    take: Callable[[str], object]  # is given the text, once that is finished
    most: int = MAX_NAME

    def then(self, letters: str) -> "Typing":
        return self._replace(text=(self.text + letters)[: self.most])


@dataclass
class PanelState:
    """The choices that concern only this window."""

    coach: Coach = field(default_factory=Coach)
    typing: Typing | None = None
    search: Search = field(default_factory=Search)
    listed: int = 50  # games
    asking: str = ""  # the name of a button that waits for a second click
    learner: str | None = None
    distant_name: str = ""
    analysing: bool = False
    picked: int = 0  # of the ranked moves
    turned: int = 0  # sixths by which the board is

    def finish_typing(self) -> object:
        typing, self.typing = self.typing, None
        return typing.take(typing.text) if typing else None

    def turn_the_board(self) -> None:
        self.turned = (self.turned + 1) % 6
