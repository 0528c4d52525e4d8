"""A game on the virtual board, beside the game that its players mean.

Where the same holes could have been filled by other legal moves, no sensor can tell. That is found
here by brute force, without the tracker, and counted apart.
"""

import random
import time
from array import array
from collections import Counter
from dataclasses import replace

from pegstar import parse_position
from pegstar.config import Config
from pegstar.play.commands import MarkHole
from pegstar.play.game import Line
from pegstar.play.settings import Settings
from pegstar.rules.geometry import HOLES, NAMES, OPPOSITE, SEATS, each
from pegstar.rules.options import CHOICES, Rules
from pegstar.rules.variants import rules_of
from pegstar_sim.hands import pegs_of
from pegstar_sim.rig import Rig
from tools.harness.games import forward

SETTLE = 1.1  # long enough for errors to show, and to part one habit from the next


def random_start(chance, seats=None):
    """Any layout under any options, or Rebels."""
    if seats == "rebels" or (seats is None and chance.random() < 0.15):
        return parse_position("rebels")
    playing = chance.sample(SEATS, seats or chance.randint(2, 6))
    options = [f"{key}={chance.choice(list(CHOICES[key]))}" for key in CHOICES if key != "pegs"]
    if len(playing) == 2 and chance.random() < 0.6:
        playing[1] = OPPOSITE[playing[0]]
        options.append(f"pegs={chance.choice([10, 15])}")
    if len(playing) > 2 and chance.random() < 0.4:
        options.append(f"teams={'+'.join(playing[::2])},{'+'.join(playing[1::2])}")
    return parse_position(" ".join(["checkers", *playing, *options]))


def endings(position, holes, depth):
    """Every position with pegs in just these holes that up to `depth` legal moves reach."""
    wrong = position.occupied ^ holes
    found = set() if wrong else {position}
    if depth and wrong.bit_count() <= 3 * depth:
        for move in position.legal_moves():
            if wrong >> move.target & 1 or wrong >> move.origin & 1:
                found |= endings(position.play(move), holes, depth - 1)
    return found


class ReopenedError(Exception):
    """A slip of the hands was a legal move, had undecidable moves been made the other way."""


class Sitting:
    watchful = True  # they stop after each habit, to see that the board has kept up

    def __init__(self, start, seed, open_store=None):
        self.chance = random.Random(seed)
        self.open_store = open_store
        self.store = open_store() if open_store else None
        rules = replace(rules_of(start) or Rules(), pegs=10)
        self.rig = Rig(Config(settings=Settings(rules=rules)), self.store, seed, tick=0.25)
        self.board, self.hands = self.rig.board, self.rig.hands
        self.rig.adviser.poll = lambda question: None  # it has a process of its own, untimed
        self.board.bounce = self.chance.random() < 0.7
        self.meant = Line(start)
        self.counts = Counter()
        self.breaking = []  # when, which sensor, and how
        self.other_tellings = {}  # by a length of the game: the positions that it might have had
        self.blamed_wrongly, self.step_seconds = set(), array("f")
        self.watch_the_loop()
        self.rig.lay_out(start)

    def close(self):
        if self.store:
            self.store.close()

    def watch_the_loop(self):
        """Time each of its steps, and note any healthy hole that it blames."""
        service = self.rig.service
        step = service.step

        def timed(wait):
            while self.breaking and self.breaking[0][0] <= self.rig.now:
                self.board.break_sensor(*self.breaking.pop(0)[1:])
            began = time.thread_time()
            step(wait)
            self.step_seconds.append(time.thread_time() - began)
            if bad := service.view.bad_holes:
                self.blamed_wrongly |= {
                    f"{NAMES[h]} {bad[h]}" for h in bad.keys() - self.board.broken
                }

        service.step = timed

    def choose(self, position):
        return forward(position, self.chance)

    def set_out_again(self):
        self.board.lay_out({})
        self.rig.wait(4)
        self.rig.lay_out(self.position)
        self.rig.wait(3)

    def mark(self, hole):
        self.rig.send(MarkHole(hole))

    def agrees(self):
        view = self.rig.view
        return bool(view.game) and view.position == self.position and not view.disturbed

    @property
    def position(self):
        return self.meant.position

    def check(self, habit):
        if not self.watchful:
            return
        self.rig.wait(SETTLE)
        self.agree(habit)
        view = self.rig.view
        assert view.pegs == self.position.occupied, habit
        assert not (view.correction.take or view.correction.put or view.disturbed or view.hand), (
            habit
        )

    def agree(self, habit):
        record, meant = self.rig.view.game and self.rig.view.game.line, self.meant
        assert record, f"after {habit} the game is gone"
        for length, tellings in self.other_tellings.items():
            read, taken = record.cut(length).position, meant.cut(length).position
            is_amended = record.cut(length - 1).position != meant.cut(length - 1).position
            if read != taken and (read in tellings or is_amended):
                raise ReopenedError
        assert (record.length, record.position) == (meant.length, meant.position), (
            f"after {habit}: read {record.moves()[-4:]}, meant {meant.moves()[-4:]}"
        )
        assert record.moves(meant.length - 8) == meant.moves(meant.length - 8)

    def mean(self, *moves):
        for move in moves:
            self.meant = self.meant.then(move)
            self.counts["moves"] += 1

    def two_moves(self):
        """A move and the next player's, with no capture and no end."""
        first = self.choose(self.position)
        middle = self.position.play(first)
        if middle.over or middle.turn == self.position.turn or first.captured:
            return None
        second = self.choose(middle)
        if second.captured or middle.play(second).over or self.looks_like_a_takeback(second):
            return None
        return first, second

    def looks_like_a_takeback(self, move):
        last = self.meant.move
        if undoes := bool(last) and (move.origin, move.target) == (last.target, last.origin):
            self.counts["undecidable, so not played: an early move that undoes the last"] += 1
        return undoes

    def undoes_a_capture(self, hole):
        if undoes := endings(self.meant.previous.position, self.position.occupied | 1 << hole, 2):
            self.counts["undecidable, so not played: a stray peg that undoes a capture"] += 1
        return bool(undoes)

    def settle_doubt(self, before, habit):
        """If other legal moves explain the pegs as well, count that, and follow the lights."""
        holes = self.position.occupied
        stories = endings(before.position, holes, self.meant.length - before.length)
        if len(stories) > 1 and self.rig.view.game:
            self.counts[f"undecidable: {habit}"] += 1
            self.rig.wait(SETTLE)
            record = self.rig.view.game.line
            assert record.position in stories or not self.watchful
            if record.position not in stories or record.start != self.meant.start:
                return
            self.other_tellings = {record.length: stories}
            if record.position != self.position or record.length != self.meant.length:
                self.counts[f"undecidable and misread: {habit}"] += 1
                self.meant = record
                self.board.lay_out(pegs_of(self.position))

    def pause(self):
        self.rig.wait(self.hands.pause())

    def let_go(self):
        """A landing that completes two moves, and is gone in 0.2 s, passes for a flicker."""
        self.rig.wait(0.15)

    def lift(self, hole):
        colour = self.board.lift(hole)
        self.pause()
        return colour

    def place(self, hole, colour):
        self.board.place(hole, colour)
        self.pause()

    def pointless_hole(self, *origins):
        """An empty hole that none of these pegs could touch down in."""
        while True:
            hole = self.chance.choice(HOLES)
            reachable = any(self.position.on_route(origin, hole) for origin in origins)
            ends_the_game = self.rig.service and self.rig.view.end_hole >> hole & 1
            if hole not in self.board.pegs and not reachable and not ends_the_game:
                return hole

    def asks(self, take, put):
        if not self.watchful:
            return
        self.rig.wait(SETTLE)
        self.agree("an error")
        correction = self.rig.view.correction
        assert (correction.take, correction.put) == (take, put)
        assert correction.reason

    def follow_the_lights(self):
        """Mend the board as a child would, by doing only what the lights ask."""
        for _ in range(200):
            self.rig.wait(SETTLE)
            view = self.rig.view
            if not (view.correction.take or view.correction.put):
                return
            self.rig.do(self.hands.remove(view.correction.take))
            for hole in each(view.correction.put):
                self.place(hole, view.settings.players[view.position.owner(hole)].colour)
        raise AssertionError("the lights never stop asking")
