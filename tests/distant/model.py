"""Boards that act at the worst moments, over a post that loses, doubles, delays and reorders.

`python -m tests.distant.model` plays 10,000 games.
"""

import random
from collections import Counter

from pegstar import parse_position
from pegstar.play.distant.party import Party
from pegstar.play.distant.statement import ANY_SEAT, FREE, Act, Deed, Statement, Terms

STARTS = [
    "checkers N=k5,l6,m6 S=g5,f6,e6",
    "checkers N=l6,m6 SE=g3,g4 SW=g8,g9",
    "checkers N=l6 NE=k3 SE=g3 S=f6 SW=g9 NW=k9 hops=long",
    "capture 3 pegs=g3,g4,g6,g8,h4,h5,k3,k4,k6,j5",
    "rebels",
]


def _do_something(party, chance):
    if not (game := party.game()) or not game.mine or game.line.position.over:
        return
    (line, at, act, before), luck = game.point, chance.random()
    if game.asked and luck < 0.6:
        party.act(game.asked if luck < 0.45 else Act(at, Deed.REFUSE))
    elif luck < 0.75 and line.position.turn in game.mine:
        party.act(Act(at, Deed.MOVE, str(chance.choice(line.position.legal_moves()))))
    elif luck < 0.5 and line.mover in game.mine and act.deed is Deed.MOVE:
        others = [m for m in before.position.legal_moves() if m.origin == line.move.origin]
        party.act(act._replace(what=str(chance.choice(others))))
    elif 0.85 < luck < 0.97 and line.length:
        party.act(Act(at, Deed.BACK, str(max(line.length - chance.randint(1, 2), 0))))
    elif luck > 0.985:
        party.act(chance.choice([Act(at, Deed.AGREE), Act(at, Deed.RESIGN, game.mine[0])]))


def _deliver(party, statements):
    for statement in statements:
        assert not party.is_news(statement) or party.hear(statement)


def play(seed):
    """Returns what happened. At the end one message from each board must put all of them right."""
    chance, counts = random.Random(seed), Counter()
    start = parse_position(chance.choice(STARTS))
    away = start.seats[1 : chance.randint(2, len(start.seats))]
    terms = Terms(str(start), {seat: FREE if seat in away else "host" for seat in start.seats})
    guests = [Statement(seat, wants=(ANY_SEAT,)) for seat in away]
    parties = [Party("key", one) for one in (Statement("host", terms=terms), *guests)]
    post = []
    for _ in range(25 * len(parties)):
        _do_something(party := chance.choice(parties), chance)
        post = [*post[-8:], [*party.statements.values()]]
        for listener in chance.choices(parties, k=len(parties) - 1):
            _deliver(listener, chance.choice([post[-1], chance.choice(post)]))
    counts["apart before the last messages"] = (
        len({p.game() and p.game().point.at for p in parties}) > 1
    )
    for party in parties:
        _deliver(parties[0], [*party.statements.values()])
    for party in parties:
        _deliver(party, [*parties[0].statements.values()])
    # A board that reads it all afresh has no memory to agree by.
    _deliver(fresh := Party("key", Statement("fresh")), parties[0].statements.values())
    records = {tuple(party.game().line.texts()) for party in (*parties, fresh)}
    assert len(records) == 1, f"seed {seed}: {records}"
    counts.update(str(act.deed) for party in parties for act in party.own.acts)
    counts["moves in the records"], counts["games"] = len(records.pop()), 1
    return counts


if __name__ == "__main__":
    print(dict(sum(map(play, range(10_000)), Counter())))
