"""For the soak: the capture game, an evening of lessons and puzzles, and another engine."""

from contextlib import closing
from itertools import pairwise

from pegstar import parse_position
from pegstar.ccp.seat import FAILED
from pegstar.play.commands import ChangeSettings, Practise, SetUp
from pegstar.play.view import Stage
from pegstar.rules.capture import HOPS, Capture, can_hop
from pegstar.rules.geometry import each
from pegstar_sim.hands import pegs_of
from tests.ccp.seated import Seated
from tests.sitting import SETTLE, Sitting


class Plain(Sitting):
    def restart(self):
        self.rig.power_off()
        self.store.close()
        self.store = self.open_store()
        self.rig.power_on(self.store)
        self.watch_the_loop()
        self.rig.wait(0.5)


def capture_start(chance):
    return Capture.start(chance.randint(1, 6))


def _hop(players, move, owed):
    """By any route of hands. Returns the captured pegs that are left standing for later."""
    chance, hands, rig = players.chance, players.hands, players.rig
    rig.do(hands.remove(owed & sum(1 << hole for hole in {*move.route})))
    route = (
        move.route
        if move.origin == move.target or chance.random() < 0.6
        else move.route[:: len(move.route) - 1]
    )
    standing = [*each(move.captured), *(hole for hole in each(owed) if hole in players.board.pegs)]
    for (origin, target), hopped in zip(pairwise(route), _hopped(move), strict=False):
        rig.do(hands.carry(origin, target))
        if route == move.route and chance.random() < 0.4:
            rig.do(hands.remove(1 << hopped))
            standing.remove(hopped)
        for hole in {*standing} & {*route}:  # a chain may land where it has captured
            if (
                hole in players.board.pegs
                and hole != target
                and hole in route[route.index(target) :]
            ):
                rig.do(hands.remove(1 << hole))
                standing.remove(hole)
    chance.shuffle(standing)
    late = standing[:1] if route == move.route and chance.random() < 0.15 else []
    for hole in standing[len(late) :]:
        rig.do(hands.remove(1 << hole))
    return sum(1 << hole for hole in late)


def _hopped(move):
    return [HOPS[origin][target].bit_length() - 1 for origin, target in pairwise(move.route)]


def capturing(players, moves):
    """Chains with and without touching down, captures taken in any order, and mishaps between."""
    chance, rig, board, hands, owed = players.chance, players.rig, players.board, players.hands, 0
    rig.send(SetUp(players.position))
    rig.wait(1)
    while not players.position.over and players.counts["moves"] < moves:
        move, last = chance.choice(players.position.legal_moves()), players.meant.move
        if last and last.target == move.origin and can_hop(move.origin, players.position.occupied):
            rig.wait(6)  # or it would be hopping on
        mishap = chance.random() if not owed and players.meant.length > 1 else 1
        if mishap < 0.04:
            board.bump()
            rig.wait(SETTLE)
            rig.do(hands.arrange(dict.fromkeys(each(players.position.occupied), "white")))
        elif mishap < 0.08:
            players.restart()
        elif mishap < 0.12 and last.origin != last.target and len(last.route) == 2:
            rig.do(hands.carry(last.target, last.origin))
            rig.do(hands.arrange(pegs_of(players.meant.previous.position)))
            players.meant = players.meant.previous
            rig.wait(6)
            continue
        elif mishap < 0.2:
            tried = chance.choice([hole for hole in board.pegs if hole != last.target])
            rig.do(hands.carry(tried, tried))
        owed = _hop(players, move, owed)
        players.mean(move)
    rig.do(hands.remove(owed))
    rig.wait(SETTLE)
    return (
        rig.view.game.line.moves() == players.meant.moves()
        and rig.view.position == players.position
    )


def set_out(rig):
    """Do what the lights ask for, until the exercise can be tried."""
    while rig.view.guided:
        rig.take_out(rig.view.correction.take)
        rig.board.lay_out(pegs_of(rig.view.position, rig.view.settings.players))
        rig.wait(0.5)


def solve(rig):
    """Play the solution, hop by hop. Returns whether the board cheered."""
    set_out(rig)
    exercise = rig.view.task.exercise
    for text in exercise.solution:
        rig.wait(1)
        rig.do(rig.hands.move(rig.view.position.parse_move(text)))
    return rig.view.task.stage is Stage.SOLVED and rig.view.task.exercise == exercise


def practising(players, moves):
    """From any lesson on into the puzzles, with false tries and power cuts."""
    chance, rig = players.chance, players.rig
    rig.send(Practise("lessons", chance.randint(1, 10), "Ida"))
    while players.counts["moves"] < min(moves, 120):
        set_out(rig)
        if chance.random() < 0.1:
            players.restart()
        if chance.random() < 0.2:
            rig.do(rig.hands.move(chance.choice(rig.view.position.legal_moves())))
            if rig.view.task.stage is Stage.TRYING:
                rig.do(rig.hands.press("undo"))
        if rig.view.task.stage is not Stage.SOLVED and not solve(rig):
            return False
        players.counts["moves"] += len(rig.view.task.exercise.solution)
        rig.wait(3)
    return rig.view.progress[0].name == "Ida"


def engine_start(chance):
    return parse_position(f"checkers N S win={chance.choice(['own', 'full'])}")


def against_an_engine(players, moves):
    """It fails now and then. People also misplay its moves, take them back, and cut the power."""
    chance, rig, hands = players.chance, players.rig, players.hands
    with closing(Seated(rig)) as rig.adviser:
        players.restart()
        rig.send(ChangeSettings.of_player("S", level=5))
        while not players.position.over and players.counts["moves"] < moves:
            position, line = players.position, players.meant
            mishap = chance.random() if line.length > 3 else 1
            if mishap < 0.05:
                players.restart()
            elif mishap < 0.1:
                players.board.bump(7)
                rig.wait(SETTLE)
                rig.do(hands.arrange(pegs_of(position)))
            elif mishap < 0.15:
                rig.do(hands.carry(line.move.target, line.move.origin))
                players.meant = line.previous
            else:
                rig.wait(SETTLE)
                move = rig.view.shown if position.turn == "S" else players.choose(position)
                players.counts["turns after the engine has failed"] += str(FAILED) in rig.message
                other = chance.choice(position.legal_moves())
                if mishap < 0.25 and position.turn == "S" and other.origin != move.origin:
                    rig.do(hands.carry(other.origin, other.target))
                    players.asks(1 << other.target, 1 << other.origin)
                    rig.do(hands.carry(other.target, other.origin))
                rig.do(hands.untidy(position, move))
                players.mean(move)
            players.check("a turn with an engine")
    return True
