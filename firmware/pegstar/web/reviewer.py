"""The part of a review that runs in the worker process: one move in, and a line of JSON out."""

import json
from collections.abc import Callable

from pegstar.opponent.review import remark_on
from pegstar.rules.geometry import NAMES
from pegstar.rules.position import Position


def remark_as_json(position: Position, step: str, stop: Callable[[], bool]) -> bytes:
    remark = remark_on(position, *position.parse_step(step), stop)
    route = [NAMES[hole] for hole in remark.better.route]
    line = {
        "grade": remark.grade.name.lower(),
        "lost": round(remark.lost, 1),
        "better": {"seat": remark.seat, "text": str(remark.better), "route": route},
        "leads": {seat: round(lead, 2) for seat, lead in remark.leads.items()},
    }
    return json.dumps(line).encode() + b"\n"
