"""The frames of a view that stands still, drawn ahead.

Drawing one costs far more on a processor that has just woken, so they are drawn several at a time.
Those of a view that only breathes are drawn once.
"""

from math import ceil

from pegstar.lights.rhythms import BREATH
from pegstar.lights.scene import frame, only_breathes
from pegstar.play.view import View

PER_BREATH = 66
FRAME = BREATH / PER_BREATH  # seconds from one to the next


class Reel:
    """Draws one view's frames, at whole multiples of `FRAME`."""

    def __init__(self, view: View, milliamps: int) -> None:
        self.view, self._milliamps, self._repeats = view, milliamps, only_breathes(view)
        self._drawn: dict[int, bytes] = {}  # by their place in the breath

    def frames(self, start: float, end: float) -> list[tuple[float, bytes]]:
        """The frames between two times, and when each is due.

        One that only repeats the last is left out, but never two: commands wait for a frame.
        """
        if not self._repeats:
            self._drawn.clear()
        frames: list[tuple[float, bytes]] = []
        for tick in range(round(start / FRAME), ceil(end / FRAME)):
            if not (drawn := self._drawn.get(place := tick % PER_BREATH)):
                drawn = self._drawn[place] = frame(self.view, tick * FRAME, self._milliamps)
            if not frames or frames[-1] != ((tick - 1) * FRAME, drawn):
                frames.append((tick * FRAME, drawn))
        return frames
