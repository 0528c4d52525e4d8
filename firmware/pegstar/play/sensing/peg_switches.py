"""Pegs as switches: lifted again and again, one steps through the choices for its seat."""

from collections.abc import Iterable

TAPS = 3
WITHIN = 4.0  # seconds from one lift to the next: slow hands take a second up and a second down
STAYS_OPEN = 10.0  # later, one stray lift must not change the choice


class PegSwitches:
    """Counts the lifts of each switch."""

    def __init__(self, choices: Iterable[int]) -> None:
        self._choices = list(choices)
        self._lifts: dict[str, list[float]] = {}
        self._open_until: dict[str, float] = {}

    def tap(self, switch: str, choice: int, lifted: float, now: float) -> int:
        """A switch's peg was lifted and is back. Returns its choice from now on."""
        if now - lifted > WITHIN:
            return choice
        lifts = self._lifts.get(switch, [])
        lifts = [*lifts, lifted] if lifts and lifted - lifts[-1] <= WITHIN else [lifted]
        self._lifts[switch] = lifts
        if len(lifts) < TAPS and not (
            choice and lifted <= self._open_until.get(switch, lifted - 1)
        ):
            return choice
        self._lifts[switch], self._open_until[switch] = [], now + STAYS_OPEN
        return self._choices[(self._choices.index(choice) + 1) % len(self._choices)]
