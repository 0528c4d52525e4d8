"""Chinese Rebels in the registry of games."""

from functools import reduce

from pegstar.rules import rebels
from pegstar.rules.errors import NotationError
from pegstar.rules.geometry import spell
from pegstar.rules.message import Message
from pegstar.rules.notation import Fields, parse_armies, parse_choice, parse_seats, refuse_unknown
from pegstar.rules.position import AGREED, Position
from pegstar.rules.rebels import Rebels
from pegstar.rules.variants.base import Layout, Seat, Variant

_START = Rebels()
_SEATS = {
    "general": Seat(Message("The general"), "red"),
    "soldiers": Seat(Message("The soldiers"), "blue"),
}
_LAYOUTS = {"rebels": Layout(Message("Chinese Rebels"), Message("Rebels"), _START)}


class RebelsVariant(Variant):
    """A general against twenty soldiers, scored by how quickly they trap him."""

    name = "rebels"
    position_type = Rebels
    title = Message("Rebels")
    aim = Message(
        "In Rebels, each piece steps one point along a row or a column. The general may"
        " instead jump a soldier, who is removed. He wins by reaching the camp, and the"
        " soldiers by trapping him"
    )
    ready = Message("Ready: the general moves first")
    seats = _SEATS
    layouts = _LAYOUTS
    has_roles = on_grid = True
    counted_seat = "soldiers"

    def starts(self) -> list[Position]:
        return [_START]

    def result(self, end: Position, winner: Message | str, counted_moves: int) -> Message:
        if end.out or end.agreed:
            return super().result(end, winner, counted_moves)
        if self.counted_seat in end.places[0]:
            return Message("The general is trapped. Soldiers' moves: {count}", count=counted_moves)
        return Message("The general wins")

    def parse(self, fields: Fields) -> Rebels:
        refuse_unknown(fields, (*Rebels.seats, "turn", "resigned", AGREED))
        general, soldiers = parse_armies(
            fields, {"general": rebels.GENERAL, "soldiers": rebels.SOLDIERS}
        )
        if general.bit_count() != 1:
            raise NotationError(f"there must be one general, not {general.bit_count()}")
        if soldiers.bit_count() > (most := rebels.SOLDIERS.bit_count()):
            raise NotationError(f"there are at most {most} soldiers, not {soldiers.bit_count()}")
        if outside := (general | soldiers) & ~rebels.FIELD:
            raise NotationError(f"Rebels is not played on {spell(outside)}")
        if soldiers & rebels.CAMP:
            raise NotationError(f"a soldier cannot be in the camp, {spell(rebels.CAMP)}")
        turn = parse_choice("turn", fields.get("turn", "general"), Rebels.seats)
        endings = parse_seats(fields, "resigned", Rebels.seats) + (AGREED,) * (AGREED in fields)
        return reduce(Rebels.ended, endings, Rebels((general, soldiers), turn))
