"""Games in a real home: quick hands, bad sensors, lost pegs and a toddler.

Each plays one game, and says whether the board came through. Unlike `Players`, these people do not
stop after every habit to see that the board has kept up.
"""

from pegstar.opponent import choose_move
from pegstar.play.commands import AgreeToEnd, ChangeSettings, Resign
from pegstar.play.game import Line
from pegstar.rules.geometry import HOLES, each
from pegstar.rules.layouts import shortened
from pegstar.rules.position import AGREED
from pegstar.rules.variants import rules_of, with_rules
from pegstar.upkeep import Upkeep
from pegstar.upkeep.report import write_report
from pegstar_sim.board import FAULTS
from pegstar_sim.hands import pegs_of
from tests.sitting import SETTLE
from tests.untidy import Players
from tests.upkeep.replaying import replayed

TODDLER_SECONDS = 120


class Hurried(Players):
    """Players with every habit, who look at the lights only now and then."""

    watchful = False

    def choose(self, position):
        """As a beginner who wants to win, so that games end."""
        army, goal = position.army(position.turn), position.goal(position.turn)
        if goal.bit_count() > 1 and (army & ~goal).bit_count() > 3:
            return super().choose(position)
        earlier = [line.position for line, _ in zip(self.meant.back(), range(8), strict=False)]
        return choose_move(position, 2, seed=self.chance.getrandbits(32), earlier=earlier)

    def calm_down(self):
        """One move in five is a mishap, as in a lively family. The rest are merely untidy."""
        mishaps = sum(habit != self.move for habit in self.habits)
        self.habits += [self.move] * (5 * mishaps - len(self.habits))

    def mend_after_a_bump(self):
        self.rig.do(self.hands.arrange(pegs_of(self.position)))

    def is_true(self):
        """Whether the record has the true result, with the true number of moves."""
        self.rig.wait(20)
        game, meant = self.rig.view.game, self.meant
        return bool(game) and (game.line.length, game.position.places, game.position.turn) == (
            meant.length,
            meant.position.places,
            meant.position.turn,
        )


def at_any_pace(players, moves):
    """A sound board, at 0.5 to 0.9 s for a plain move."""
    players.hands.pace = players.chance.uniform(0.5, 0.9)
    for made in range(10, moves + 10, 10):
        players.play(made)
        players.rig.wait(SETTLE)
        players.agree("quick play")
    return True


def with_bad_sensors(players, moves, count=1, calm=True):
    """Each goes bad in any way, anywhere, at any moment from before the first move."""
    chance = players.chance
    if calm:
        players.calm_down()
    usual_length = 12 if "general" in players.position.seats else 30 * len(players.position.seats)
    moments = sorted(max(0, chance.randint(-usual_length // 4, usual_length)) for _ in range(count))
    for moment, hole in zip(moments, chance.sample(HOLES, count), strict=True):
        players.play(min(moment, moves))
        if moment:  # in mid-move as like as not
            when = players.rig.now + chance.uniform(0, 2)
            players.breaking.append((when, hole, chance.choice(FAULTS)))
        else:
            players.board.break_sensor(hole, chance.choice(FAULTS))
            players.set_out_again()
    players.play(moves)
    return players.is_true()


def with_a_hole_known_to_be_bad(players, moves):
    """The whole record must be exact."""
    hole = players.chance.choice(list(each(players.position.field)))
    players.board.break_sensor(hole, players.chance.choice(FAULTS[:2]))
    players.mark(hole)
    players.calm_down()
    players.play(moves)
    return players.is_true() and players.rig.view.position == players.position


def with_a_lost_peg(players, moves):
    """It is missing from the start, or is never found after a bump. Finished players pack up."""
    chance, board = players.chance, players.board
    players.play(chance.choice([0, chance.randint(2, 40)]))
    pegs = [1 << hole for hole in board.pegs if players.position.removable(1 << hole)]
    if pegs := [peg for peg in pegs if not players.position.without(peg).places]:
        players.meant = players.meant.without(chance.choice(pegs))
        if players.meant.length:
            board.bump(7)
            players.rig.wait(SETTLE)
            players.mend_after_a_bump()
            players.habits.remove(players.take_back)  # or the peg would have to come back
        else:
            players.set_out_again()
    while not players.position.over and players.counts["moves"] < moves:
        players.play(players.counts["moves"] + 1)
        if boxed := sum(map(players.position.army, players.position.done)) * (
            not players.position.over
        ):
            players.rig.do(players.hands.remove(boxed))
            players.meant = players.meant.without(boxed)
            players.habits = [habit for habit in players.habits if habit != players.take_back]
            players.counts["armies boxed"] += 1
    return players.is_true()


def with_head_starts_and_endings(players, moves):
    """Short armies and free moves. Then people resign, by pegs or on a screen, or agree to stop."""
    chance, rig, start = players.chance, players.rig, players.position
    players.calm_down()
    players.habits.remove(players.take_back)  # a move stays closed once someone has resigned
    if rules := rules_of(start):
        rules = rules.with_free_moves({chance.choice(start.seats): chance.randint(0, 3)})
        for seat, count in rules.free:
            rig.send(ChangeSettings.of_player(seat, free_moves=count))
        short = [seat for seat in start.seats if chance.random() < 0.5]
        players.meant = Line(with_rules(shortened(start, short), rules))
        players.board.lay_out(pegs_of(players.position))
        rig.wait(4)
        # By different pegs, or two could be one move.
        while rules_of(players.position).free or players.meant.mover == players.position.turn:
            legal, last = players.position.legal_moves(), players.meant.move
            move = chance.choice([m for m in legal if not last or m.origin != last.target])
            rig.do(players.hands.move(move))
            players.mean(move)
    while not players.position.over and players.counts["moves"] < moves:
        players.play(players.counts["moves"] + chance.randint(3, 40))
        if not players.position.over:
            _end_somehow(players)
    return players.is_true() and rig.view.position == players.position


def _end_somehow(players):
    chance, rig, before = players.chance, players.rig, players.position
    rig.wait(SETTLE)
    ending = AGREED if chance.random() < 0.2 else chance.choice(before.playing)
    players.meant = players.meant.ended(ending)
    leaving = before.occupied & ~players.position.occupied
    if not leaving or chance.random() < 0.5:
        rig.send(AgreeToEnd() if ending == AGREED else Resign(ending))
    rig.do(players.hands.remove(leaving))
    rig.wait(8)
    players.counts["endings"] += 1


def with_a_fault_report(players, moves):
    """The maker's simulator must read from the report just what the board read."""
    rig, path = players.rig, players.store.folder / "report.json"
    players.habits.remove(players.for_a_phone)  # whose choices are not in a report
    with_bad_sensors(players, min(moves, 60))
    path.write_text(write_report(rig.service, rig.config, Upkeep()))
    game = replayed(path).game
    return (game.line.texts() if game else []) == rig.moves


def toddler(board, chance, seconds=TODDLER_SECONDS):
    """Lifts any peg, and puts one that she has taken into any hole."""
    taken, end = [], board.clock() + seconds
    while board.clock() < end:
        if taken and (chance.random() < 0.5 or len(board.pegs) == 1):
            board.place(chance.choice([h for h in HOLES if h not in board.pegs]), taken.pop())
        else:
            taken.append(board.lift(chance.choice(sorted(board.pegs))))
        yield chance.uniform(0.3, 2.5)


def _is_left_alone(players, moves):
    """Play a while, and then leave the board to a toddler. False if the game ended first."""
    players.play(players.chance.randint(2, min(moves, 60)))
    if players.position.over:
        return False
    players.rig.wait(SETTLE)
    players.rig.do(toddler(players.board, players.chance))
    return True


def _goes_on(players, key):
    game = players.rig.view.game
    if not game or game.key != key or players.rig.view.disturbed:
        return False
    players.meant = game.line
    players.board.lay_out(pegs_of(players.position))
    players.habits = [players.move]
    players.play(players.counts["moves"] + 3)
    return players.is_true()


def after_a_toddler_by_the_lights(players, moves):
    """An adult does one thing at a time that the lights ask for, in any order."""
    players.play(2)
    key = players.rig.view.game.key
    if not _is_left_alone(players, moves):
        return None
    for _ in range(400):
        players.rig.wait(SETTLE)
        view = players.rig.view
        if not (asked := [*each(view.correction.take | view.correction.put)]):
            return _goes_on(players, key)
        if (hole := players.chance.choice(asked)) in players.board.pegs:
            players.board.lift(hole)
        else:
            players.board.place(hole, "white")
    return False


def after_a_toddler_from_memory(players, moves):
    """An adult carries the pegs back one by one, in any order."""
    players.play(2)
    key, board = players.rig.view.game.key, players.board
    if not _is_left_alone(players, moves):
        return None
    true = pegs_of(players.position)
    wrong, empty = sorted(board.pegs.keys() - true.keys()), sorted(true.keys() - board.pegs.keys())
    players.chance.shuffle(wrong)
    for hole in players.chance.sample(empty, len(empty)):
        if wrong:
            players.lift(wrong.pop())
        players.place(hole, true[hole])
    return players.is_true() and _goes_on(players, key)
