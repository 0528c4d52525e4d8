"""An engine that plays the same game each time, and fails in one position of twenty.

`python -m tests.ccp.fickle` is its command.
"""

import sys
from random import Random

from pegstar.ccp import text
from pegstar.opponent import choose_move


def answer(words):
    chance = Random(" ".join(words))
    if chance.random() < 0.05:
        return chance.choice(["0-120", text.NO_MOVE, None]) or sys.exit("out of pegs")
    position, ply = text.read_position(words)
    return text.write_move(choose_move(position, 2, seed=ply))


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", *words]:
                best = answer(words)
            case ["go", *_]:
                print("bestmove", best, flush=True)
            case ["quit"]:
                break
