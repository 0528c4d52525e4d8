"""What people choose: rules, players, brightness and sound."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pegstar.play.people import COACHING, Person, Player
from pegstar.rules.advice import LEVEL_NAMES
from pegstar.rules.errors import NotationError
from pegstar.rules.notation import parse_choice, parse_fields
from pegstar.rules.options import Rules
from pegstar.rules.variants import ALL_SEATS

BRIGHTNESS_STEPS = (6, 12, 25, 50, 100)  # per cent, as the Menu button steps through them
MATCH_GAMES = range(2, 9)


def _usual_players() -> dict[str, Player]:
    seats = enumerate(ALL_SEATS.items(), 1)
    return {name: Player(seat.colour, Person(guest=number)) for number, (name, seat) in seats}


@dataclass(frozen=True, slots=True)
class Settings:
    """The choices that hold at the table now. `players` is the one record of who sits where."""

    rules: Rules = field(default_factory=Rules)
    players: Mapping[str, Player] = field(default_factory=_usual_players)  # for ALL_SEATS
    match: int = 0  # games in a Rebels match, or 0 for single games
    brightness: int = 25  # per cent of full current
    sound: bool = True

    def with_player(self, seat: str, **changes: Any) -> "Settings":
        return replace(self, players={**self.players, seat: replace(self.players[seat], **changes)})

    def with_computers(self, text: str) -> "Settings":
        """Hand seats to the computer, as in "S=3 NE=even". Level 0 is a person."""
        settings = self
        for seat, level in _by_seat(text, "S=3", "level", list(LEVEL_NAMES)):
            settings = settings.with_player(seat, level=LEVEL_NAMES[level])
        return settings

    def with_coaching(self, text: str) -> "Settings":
        """Set the help for seats, as in "N=graded S=none"."""
        settings = self
        for seat, coach in _by_seat(text, "N=graded", "coach", list(COACHING)):
            settings = settings.with_player(seat, coach=coach)
        return settings


def _by_seat(text: str, example: str, what: str, choices: list[str]) -> list[tuple[str, str]]:
    pairs = []
    for key, value in parse_fields(text.replace(",", " ")).items():
        seat = parse_choice("a seat", key, list(ALL_SEATS))
        if value is None:
            raise NotationError(f"{seat} needs a {what}, as in {example}")
        pairs.append((seat, parse_choice(f"{seat}'s {what}", value, choices)))
    return pairs
