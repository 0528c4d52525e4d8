"""Brightness over time, from 0 to 1 as the eye sees it. Nothing flashes faster than 3 Hz."""

from math import cos, tau

BREATH = 3.0  # seconds


def wave(now: float, hertz: float, low: float, high: float = 1.0) -> float:
    return low + (high - low) * (1 + cos(tau * hertz * now)) / 2


def blink(now: float, hertz: float, low: float = 0.0) -> float:
    return 1.0 if now * hertz % 1 < 0.5 else low


def breathe(now: float) -> float:
    return wave(now, 1 / BREATH, 0.62)


def take(now: float) -> float:
    """Take this peg: quick and hard."""
    return blink(now, 2.5)


def put(now: float) -> float:
    """Put it here: slow and soft, and never dark."""
    return wave(now, 1.0, 0.3)
