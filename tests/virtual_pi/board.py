"""The board on the virtual Pi's header: pegs to the chain's levels, and SPI bytes to light."""

from importlib.resources import files
from math import ceil

from pegstar import parse_position
from pegstar.config import load_config
from pegstar.drivers.raw import INPUTS
from pegstar.drivers.tiles import CHAIN_BITS
from pegstar.rules.geometry import HOLES, mask, spell
from pegstar_sim.chips.led_string import LedString
from pegstar_sim.chips.tiles import chain_of
from pegstar_sim.chips.wires import frame_of, inputs_of

PARAMETERS = "/sys/module/virtual_pi/parameters"
START = parse_position("checkers N S")
REST = 0.4  # seconds for which a hand leaves a peg that it has put down


class Board:
    """One of the example builds with a chain on SPI. It can be handled while the Pi is off."""

    def __init__(self, machine, example, spi_clock):
        self.config = load_config(files("pegstar") / f"examples/{example}.toml")
        self.position, self.moves = START, []  # what the hands have played
        self._machine, self._spi_clock = machine, spi_clock
        self._active, self._is_plugged = START.occupied, True

    def lay_out(self, holes):
        """Have just these holes full, and these buttons down."""
        self._active = holes
        if self._machine.is_on:
            self._machine.write(f"{PARAMETERS}/inputs", self.levels())

    def plug(self, is_plugged):
        """Join or part the sensors' cable."""
        self._is_plugged = is_plugged
        self.lay_out(self._active)

    def lift(self, text):
        """Begin a move, and see that the empty holes that light are just where the peg may go."""
        origin = self.position.parse_move(text).origin
        self.lay_out(self._active & ~(1 << origin))
        targets = mask(move.target for move in self.position.legal_moves() if move.origin == origin)
        self._machine.until(
            lambda: self.lit() & ~self._active == targets | 1 << origin,
            f"light in just {spell(targets)}, for {text}",
        )

    def place(self, text):
        move = self.position.parse_move(text)
        self.position = self.position.play(move)
        self.moves.append(str(move))
        self.lay_out(self.position.occupied)

    def play(self, moves):
        for text in moves:
            self.lift(text)
            self.place(text)
            self._machine.sleep(REST)

    def colours(self):
        """Red, green and blue of each hole. A waveform that LEDs might misread is an error."""
        sent, build, wiring = self._sent(), self.config.build, self.config.wiring
        string = LedString(wiring.length, build.order, v5=build.tiles)
        if rate := int.from_bytes(sent[:4]):  # a Pi divides its clock by an even number
            string.receive(sent[4:], self._spi_clock / (2 * ceil(self._spi_clock / rate / 2)))
        frame = frame_of(wiring, string.pixels())
        return [tuple(frame[3 * hole : 3 * hole + 3]) for hole in HOLES]

    def lit(self):
        return mask(hole for hole, colour in enumerate(self.colours()) if any(colour))

    def buzzes(self):
        """How many pulses the buzzer has had since the Pi was switched on."""
        return int(self._machine.text(f"{PARAMETERS}/buzzes"))

    def levels(self):
        """The chain's inputs, as the kernel module takes them."""
        inputs, bits = inputs_of(self.config.wiring, self._active), INPUTS
        if self.config.build.tiles:
            inputs, bits = chain_of(inputs), CHAIN_BITS
        low_when_active = ~inputs & (1 << bits) - 1 if self._is_plugged else 0
        first_bit_first = f"{low_when_active:0{bits}b}"[::-1]
        return int(first_bit_first, 2).to_bytes(bits // 8).hex()

    def _sent(self):
        return self._machine.read("/proc/virtual-pi-leds")
