"""ngspice on the committed tracks: every clock and load input sees each edge once."""

from collections import defaultdict
from functools import partial
from itertools import count, pairwise
from math import dist

import pytest

from hardware.generators.pcb.sexpr import numbers
from tests.hardware.pcb import GND, V3, need_extra, pieces

need_extra()

import numpy as np  # noqa: E402
from shapely import LineString, Point  # noqa: E402

from tests.hardware import spice, tracing  # noqa: E402
from tests.hardware.test_nets import pi_nets  # noqa: E402

pytestmark = pytest.mark.long

# Henries and farads to the millimetre: a 0.25 mm track 1.6 mm over its plane, and a loose wire.
TRACK, WIRE, CABLE_LENGTH = (0.8e-9, 0.05e-12), (1e-9, 0.03e-12), 150
INPUT = 4e-12
LOW, HIGH = 0.8, 2.31  # the band in which an input at 3.3 V may read either way
# A driver's ohms and its edge's seconds: as strong and quick as it comes, then weak and slow.
CORNERS = {"quick": (25, 1.5e-9), "slow": (120, 10e-9)}
SCHMITT_SLACK = 0.1  # volts: half of the least hysteresis that a 74HC14 has
INPUTS = {kind: {str(gate[0]) for gate in gates} for kind, gates in tracing.GATES.items()}
INPUTS["74HC165"] = {"1", "2"}


class Deck:
    """The SPICE elements of one signal, from its driver to the inputs that hear it."""

    def __init__(self, piece, net, pad, cable_length=CABLE_LENGTH, series=None):
        self.elements, self.inputs = ["Vrail rail 0 3.3"], {}
        self._nodes = defaultdict(lambda numbers=count(1): f"n{next(numbers)}")  # noqa: B008
        points, self._pads = tracing.circuit().wire(piece, net), {}
        for here, name in points:
            self._copper(here, name)
        self.source = self._pads[piece, *pad]
        for (here, part, pin), node in self._pads.items():
            if pin in INPUTS.get(part.value, ()):
                self.inputs[here, part, pin] = node
                self._add("C", node, 0, INPUT)
            elif part.ohms:
                other = "2" if pin == "1" else "1"
                if part[other] in (GND, V3):
                    self._add("R", node, "rail" if part[other] == V3 else 0, part.ohms)
                elif pin == "1":
                    self._add("R", node, self._pads[here, part, other], series or part.ohms)
            elif part in here.board.sockets("OUT") and tracing.circuit().cables[here, part[pin]]:
                ((after, _),) = tracing.circuit().cables[here, part[pin]]
                far = self._pads[after, *after.board.sockets("IN"), pin]
                stops = [node, *(self._nodes[node, i] for i in range(9)), far]
                for start, end in pairwise(stops):
                    self._line(start, end, cable_length / 10, WIRE)

    def _add(self, kind, start, end, value):
        self.elements.append(f"{kind}{len(self.elements)} {start} {end} {value:g}")

    def _line(self, start, end, length, per_millimetre):
        henries, farads = (length * figure for figure in per_millimetre)
        self._add("L", start, end, henries)
        self._add("C", start, 0, farads / 2)
        self._add("C", end, 0, farads / 2)

    def _copper(self, piece, net):
        """Each track is cut wherever another one, or a pad, meets it."""
        ends = [
            (numbers(it, "start"), numbers(it, "end")) for it in piece.board.of_net("segment", net)
        ]
        stops = {(round(x, 2), round(y, 2)) for track in ends for x, y in track}
        for part, pin in piece.board.on[net]:
            stop = min(stops, key=partial(dist, part.pad(pin)))
            assert dist(stop, part.pad(pin)) < 1
            self._pads[piece, part, pin] = self._nodes[piece, net, stop]
        for track in map(LineString, ends):
            on_it = [stop for stop in stops if track.distance(Point(stop)) < 0.02]
            for start, end in pairwise(sorted(on_it, key=lambda it: track.project(Point(it)))):
                nodes = self._nodes[piece, net, start], self._nodes[piece, net, end]
                self._line(*nodes, dist(start, end), TRACK)

    def waves(self, folder, ohms, edge):
        """Each input's volts through one pulse of the 1 MHz clock, cut short to 150 ns."""
        driver = [f"Vin in 0 PULSE(0 3.3 5n {edge} {edge} 150n 1)", f"Rin in {self.source} {ohms}"]
        probes = [f"v({node})" for node in self.inputs.values()]
        found = spice.simulate(folder, self.elements + driver, "tran 0.1n 320n", probes)
        return dict(zip(self.inputs, found, strict=True))


def clean(wave, slack=0.001):
    """It goes through the uncertain band once each way, and inside it never turns back."""
    rising, falling = np.split(wave, [np.argmax(wave)])
    up = (np.maximum.accumulate(rising) - rising)[(rising > LOW) & (rising < HIGH)]
    down = (falling - np.minimum.accumulate(falling))[(falling > LOW) & (falling < HIGH)]
    return wave.max() > HIGH and wave[-1] < LOW and max(*up, *down) <= slack


def stages():
    """Each driver of the clock or the load: either host's pin, and every gate that follows."""
    hub, (clock, _, _, load, *_) = pieces()[0], pi_nets()
    for line in (clock, load):
        for piece, net, _ in tracing.followers(hub, line):
            for part, pin in piece.board.on[net]:
                gates = tracing.GATES.get(part.value, ())
                if part.value in ("Pi Zero", "Pico") or pin in [str(gate[1]) for gate in gates]:
                    yield piece, net, (part, pin)


@pytest.mark.parametrize("corner", CORNERS)
def test_every_clock_and_load_input_sees_single_clean_edges(tmp_path, corner):
    heard, simulated, peak = set(), {}, 0
    for piece, net, pad in stages():
        deck = Deck(piece, net, pad)
        heard |= set(deck.inputs)
        if deck.inputs and (alike := (piece.board, pad)) not in simulated:  # the tiles are alike
            simulated[alike] = deck.waves(tmp_path, *CORNERS[corner])
            for (_, part, pin), wave in simulated[alike].items():
                assert clean(wave, SCHMITT_SLACK) if part.value == "74HC14" else clean(wave), (
                    part,
                    pin,
                )
                peak = max(peak, wave.max() - 3.3, -wave.min())
    registers = tracing.registers(pi_nets()[1])
    assert {(it, chip, pin) for it, chip in registers for pin in "12"} < heard
    assert peak < 0.5  # beyond the rails by more, an input's diodes would conduct


def test_a_metre_of_cable_without_the_resistors_would_ring(tmp_path):
    piece, net, pad = next(stage for stage in stages() if stage[1] == "CLK_NEXT")
    (wave,) = Deck(piece, net, pad, 1000, series=0.1).waves(tmp_path, *CORNERS["quick"]).values()
    assert not clean(wave, SCHMITT_SLACK)
