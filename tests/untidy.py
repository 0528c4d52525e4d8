"""Players with every habit of real ones.

After each habit the record must be the game meant, and the lights must ask for nothing.
"""

from dataclasses import replace

from pegstar.play.commands import ChooseMove, LeaveSeat, TakeSeat
from pegstar.play.view import Event, Phase
from pegstar.rules.geometry import each, mask
from pegstar.rules.variants import rules_of
from pegstar_sim.hands import pegs_of
from tests.sitting import SETTLE, Sitting


class Players(Sitting):
    def __init__(self, start, seed, open_store=None):
        super().__init__(start, seed, open_store)
        self.habits = [self.move] * 4 + [
            self.rest_on_the_way,
            self.take_back,
            self.overlap,
            self.move_again_early,
            self.hold_two,
            self.swap_two,
            self.drop_out,
            self.knock_out,
            self.wrong_hole,
            self.spare_peg,
            self.step_then_hop,
            self.out_of_turn,
            self.bump,
            self.for_a_phone,
            self.pull_the_cable,
            *([self.cut_the_power] if open_store else []),
        ]

    def play(self, moves):
        """Play until the game ends or `moves` have been made."""
        while self.counts["moves"] < moves and not self.position.over:
            # A first move may be anyone's, and a peg added before the second is a false start.
            habit = self.chance.choice(self.habits) if self.meant.length >= 2 else self.move
            if habit() is not False:
                self.counts[habit.__name__] += 1
                self.check(habit.__name__)

    # The habits. One that does not fit the position returns False.

    def move(self):
        move = self.choose(self.position)
        self.rig.do(self.hands.untidy(self.position, move))
        self.mean(move)

    def rest_on_the_way(self):
        move = max(self.position.legal_moves(), key=lambda move: len(move.route))
        stops = [hole for hole in move.route[1:-1] if self.position.why_not(move.origin, hole)]
        stop = (stops or move.route[1:])[0]
        if stop == move.target or self.position.after(move.origin, stop).over:
            return False
        self.rig.do(self.hands.carry(move.origin, stop))
        self.rig.wait(60 if self.chance.random() < 0.1 else 2)
        assert not (self.watchful and self.rig.view.correction.take)
        self.rig.do(self.hands.carry(stop, move.target))
        return self.mean(move)

    def take_back(self):
        for _ in range(min(self.chance.randint(1, 3), self.meant.length - 2)):
            move, self.meant = self.meant.move, self.meant.previous
            self.rig.do(self.hands.carry(move.target, move.origin))
            for hole in each(move.captured):
                self.asks(0, move.captured)
                self.place(hole, "blue")

    def overlap(self):
        if not (moves := self.two_moves()):
            return False
        before, (first, second) = self.meant, moves
        pegs = self.lift(first.origin), self.lift(second.origin)
        landings = list(zip((first.target, second.target), pegs, strict=True))
        for hole, colour in landings[:: self.chance.choice([1, -1])]:
            self.place(hole, colour)
        self.mean(first, second)
        self.let_go()
        return self.settle_doubt(before, "overlap")

    def move_again_early(self):
        """Lift the peg just moved while the next player's is in the air."""
        if not (moves := self.two_moves()):
            return False
        before, again = self.meant, self.meant.move.target
        first = moves[0]
        middle = self.position.play(first)
        seconds = [m for m in middle.legal_moves() if m.origin == again and not m.captured]
        if not seconds:
            return False
        if self.looks_like_a_takeback(second := self.chance.choice(seconds)):
            return False
        pegs = self.lift(first.origin), self.lift(again)
        if first.target == again or middle.play(second).over:
            self.place(first.origin, pegs[0])
            return self.place(again, pegs[1])
        self.place(first.target, pegs[0])
        self.place(second.target, pegs[1])
        self.mean(first, second)
        return self.settle_doubt(before, "overlap")

    def hold_two(self):
        move = self.choose(self.position)
        others = list(each(self.position.army(self.position.turn) ^ 1 << move.origin))
        if not others or self.position.play(move).over:
            return False
        other = self.chance.choice(others)
        pegs = [self.lift(hole) for hole in self.chance.sample([move.origin, other], 2)]
        for hole in self.chance.sample([move.target, other], 2):
            self.place(hole, pegs.pop())
        return self.mean(move)

    def swap_two(self):
        """No sensor can see this, so both holes must draw the eye."""
        holes = [
            self.chance.choice(list(each(a)))
            for a in self.chance.sample([*filter(None, self.position.armies)], 2)
        ]
        for _ in ("by mistake", "and back"):
            pegs = [self.lift(hole) for hole in holes]
            for hole in holes:
                self.place(hole, pegs.pop())
            notice = self.rig.view.notices.get(Event.MIXED_UP)
            assert not self.watchful or (notice and notice.holes == mask(holes))
        self.counts["undecidable: colours swapped in the air"] += 1

    def drop_out(self):
        move = self.choose(self.position)
        flaky = self.chance.choice(list(each(self.position.occupied ^ 1 << move.origin)))
        steps = self.hands.move(move)
        seen = {self.position}
        self.rig.service.watchers.append(lambda view: seen.add(view.position))
        wait = next(steps)
        early = self.chance.uniform(0, wait)
        self.rig.wait(early)
        self.board.drop_out(flaky, self.chance.uniform(0.005, 0.2))
        self.rig.wait(wait - early)
        self.rig.do(steps)
        self.rig.service.watchers.pop()
        meant_on_the_way = {self.position.after(move.origin, hole) for hole in move.route[1:]}
        assert not self.watchful or seen <= {self.position, *meant_on_the_way}
        self.mean(move)

    def knock_out(self):
        idle = self.position.occupied & ~self.position.army(self.position.turn)
        hole = self.chance.choice(list(each(idle & ~(1 << self.meant.move.target))) or [None])
        if hole is None or self.position.prey() >> hole & 1:
            return False
        colour = self.lift(hole)
        self.asks(0, 1 << hole)
        for _ in range(self.chance.randint(0, 5)):
            move = self.choose(self.position)
            if move.origin == hole or move.captured >> hole & 1 or self.position.play(move).over:
                break
            self.rig.do(self.hands.move(move))
            self.mean(move)
            self.asks(0, 1 << hole)
        return self.place(hole, colour)

    def wrong_hole(self):
        move = self.choose(self.position)
        wrong = self.pointless_hole(move.origin)
        if self.meant.move.captured and self.undoes_a_capture(wrong):
            return False
        self.rig.do(self.hands.carry(move.origin, wrong))
        if self.rig.view.phase is Phase.PLAYING:
            self.asks(1 << wrong, 1 << move.origin)
        if self.chance.random() < 0.5 or move.captured:
            return self.rig.do(self.hands.carry(wrong, move.origin))
        self.rig.do(self.hands.carry(wrong, move.target))
        return self.mean(move)

    def spare_peg(self):
        hole = self.pointless_hole()
        if self.undoes_a_capture(hole):
            return
        self.place(hole, "white")
        self.asks(1 << hole, 0)
        self.lift(hole)

    def step_then_hop(self):
        move, earlier = self.meant.move, self.meant.previous.position
        if self.meant.mover == self.position.turn or not rules_of(self.position):
            return False
        onward = replace(self.position, turn=self.meant.mover).targets(move.target)
        onward &= ~self.rig.view.end_hole  # a peg there is no slip, but ends the game
        wrong = [
            h for h in each(onward & ~(1 << move.origin)) if not earlier.on_route(move.origin, h)
        ]
        if not wrong:
            return False
        hole = self.chance.choice(wrong)
        self.rig.do(self.hands.carry(move.target, hole))
        self.asks(1 << hole, 1 << move.target)
        return self.rig.do(self.hands.carry(hole, move.target))

    def out_of_turn(self):
        if not (moves := self.two_moves()):
            return False
        first, second = moves
        if second.origin == self.meant.move.target or second.target == first.origin:
            return False
        self.rig.do(self.hands.carry(second.origin, second.target))
        self.asks(1 << second.target, 1 << second.origin)
        self.rig.do(self.hands.carry(first.origin, first.target))
        self.let_go()
        return self.mean(first, second)

    def bump(self):
        self.board.bump(self.chance.randint(5, 9))
        self.rig.wait(SETTLE)
        self.mend_after_a_bump()

    def mend_after_a_bump(self):
        assert self.rig.view.disturbed
        self.agree("a bump")
        self.follow_the_lights()
        self.board.lay_out(pegs_of(self.position))

    def for_a_phone(self):
        if not self.agrees():
            return False
        seat, move = self.position.turn, self.choose(self.position)
        other = self.chance.choice(self.position.legal_moves())
        self.rig.send(TakeSeat(seat, "phone"))
        self.rig.send(ChooseMove(move.origin, move.target, "phone"))
        if other.origin != move.origin or other.target not in move.route:
            self.rig.do(self.hands.carry(other.origin, other.target))
            self.asks(1 << other.target, 1 << other.origin)
            self.rig.do(self.hands.carry(other.target, other.origin))
        self.rig.do(self.hands.move(move))
        self.mean(move)
        return self.rig.send(LeaveSeat(seat, "phone"))

    def pull_the_cable(self):
        def plug(plugged):
            self.board.plugged = plugged

        self.unseen(lambda: plug(False), lambda: plug(True))

    def cut_the_power(self):
        def off():
            self.rig.power_off()
            self.store.close()

        def on():
            self.store = self.open_store()
            self.rig.power_on(self.store)
            self.watch_the_loop()

        self.unseen(off, on)

    def unseen(self, go_blind, see_again):
        """Go blind and see again at any two moments of a move or two."""
        before, moves = self.meant, self.two_moves() if self.chance.random() < 0.3 else None
        if moves and moves[1].target == moves[0].origin:  # that hole would seem never to change
            self.counts["undecidable, so not played: a hole refilled unseen"] += 1
            moves = None
        moves = moves or [self.choose(self.position)]
        steps = []
        for move in moves:
            colour = self.board.pegs[move.origin]
            steps += [(self.lift, move.origin), (self.place, move.target, colour)]
            steps += [(self.lift, hole) for hole in each(move.captured)]
        cut, back = sorted(self.chance.choices(range(len(steps) + 1), k=2))
        for step, *arguments in [*steps[:cut], (go_blind,), (self.pause,), *steps[cut:back]]:
            step(*arguments)
        for step, *arguments in [(see_again,), (self.pause,), *steps[back:]]:
            step(*arguments)
        self.mean(*moves)
        self.settle_doubt(before, "unseen moves")
