"""The registry of games. Code that depends on which game it is asks here."""

from pegstar.rules.options import Rules
from pegstar.rules.position import Position
from pegstar.rules.variants.base import Variant
from pegstar.rules.variants.capture import CaptureVariant
from pegstar.rules.variants.checkers import CheckersVariant
from pegstar.rules.variants.rebels import RebelsVariant

VARIANTS: dict[str, Variant] = {
    game.name: game for game in (CheckersVariant(), RebelsVariant(), CaptureVariant())
}
ALL_SEATS = {name: seat for game in VARIANTS.values() for name, seat in game.seats.items()}

_BY_TYPE = {game.position_type: game for game in VARIANTS.values()}


def variant_of(position: Position) -> Variant:
    return _BY_TYPE[type(position)]


def rules_of(position: Position) -> Rules | None:
    """A position's options, if its game has any."""
    return variant_of(position).rules_of(position)


def with_rules(position: Position, rules: Rules) -> Position:
    """A position under those of the options that fit it."""
    return variant_of(position).with_rules(position, rules)
