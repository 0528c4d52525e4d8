"""Asking for the hotspot at the board itself."""

from math import inf

from pegstar.rules.geometry import CENTRE, STAR, TIP, mask

# No set-up has both the centre and a tip, so nobody passes through this on the way to a game.
SIGN = mask([CENTRE, *TIP.values()])
HELD = 3.0  # seconds


class HotspotSign:
    """A peg in the centre and in each tip, and no other; or the centre's button held down."""

    def __init__(self, momentary: bool) -> None:
        self._sign = 1 << CENTRE if momentary else SIGN
        self._since = inf

    def is_given(self, inputs: int | None, bad_holes: int, now: float) -> bool:
        """True once, each time that it has stood for long enough."""
        seen = STAR & ~bad_holes
        if not inputs or not inputs & seen or (inputs ^ self._sign) & seen:
            self._since = inf
        elif self._since == inf:
            self._since = now
        elif now - self._since >= HELD and self._since != -inf:
            self._since = -inf
            return True
        return False
