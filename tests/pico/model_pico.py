"""A Pico for the real bridge source, under MicroPython or CPython, with USB on stdin and stdout.

Its one argument is a folder. There the file `inputs` has the active inputs in hex, the file
`bootsel` is the button, and `events` gets a line for all that the outputs do.
"""

# MicroPython has no pathlib.
# ruff: noqa: PTH123, SIM115

import select
import sys
import time
from binascii import hexlify

import parts
from shift_chain import ShiftChain
from switch_matrix import SwitchMatrix

FOLDER = sys.argv[1]
if parts.SENSORS == "matrix":
    circuit = SwitchMatrix(parts.LINES, parts.POSITIONS)
else:
    pins = (parts.CLOCK, parts.DATA, parts.ENABLE, parts.LOAD)
    circuit = ShiftChain(*pins, parts.ACTIVE_HIGH, 160 if parts.SENSORS == "tiles" else 128)


def read(name):
    with open(FOLDER + "/" + name) as file:
        return file.read()


def record(*words):
    with open(FOLDER + "/events", "a") as file:
        file.write(" ".join(str(word) for word in words) + "\n")


class Module:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1
    made = {}  # noqa: RUF012 - by number

    def __init__(self, number, mode=None, pull=None, value=None):
        assert number in range(23) or number in (26, 27, 28), "not on the Pico's edge"
        self.number, self._mode, self._pull = number, mode, pull
        self.is_input = mode == Pin.IN
        Pin.made[number] = self
        if value is not None:
            self._drive(value)

    def on(self):
        self._drive(1)

    def off(self):
        self._drive(0)

    def value(self):
        level = circuit.level(self.number)
        return int(self._pull == Pin.PULL_UP if level is None else level)

    def _drive(self, level):
        if self._mode == Pin.OUT:
            circuit.drive(self.number, bool(level))


class Registers:
    def __getitem__(self, address):
        assert address == 0xD0000004, "not GPIO_IN"
        inputs = {number: pin for number, pin in Pin.made.items() if pin.is_input}
        # The other pins' bits are no business of the bridge's, so here they never keep still.
        others = time.time_ns() % 2**30 & ~sum(1 << number for number in inputs)
        return others | sum(pin.value() << number for number, pin in inputs.items())


class SoftSPI:
    def __init__(self, baudrate, polarity, phase, sck, mosi, miso):
        self._clock, self._rests, self._miso = sck.number, bool(polarity), miso
        circuit.drive(self._clock, self._rests)

    def read(self, count):
        received = bytearray(count)
        for bit in range(8 * count):  # in either phase MicroPython reads after the first edge
            circuit.drive(self._clock, not self._rests)
            received[bit // 8] |= self._miso.value() << 7 - bit % 8
            circuit.drive(self._clock, self._rests)
        return bytes(received)


class PWM:
    def __init__(self, pin):
        self._pin, self._hertz = pin.number, 0

    def freq(self, hertz):
        self._hertz = hertz

    def duty_u16(self, duty):
        record("pwm", self._pin, self._hertz if duty else 0)


def bitstream(pin, encoding, timing, data):
    record("leds", pin.number, *timing, hexlify(data).decode())


def sleep_us(microseconds):
    if microseconds >= 100:  # not each line of a matrix
        record("rest", microseconds)


class Timer:
    PERIODIC = 1
    running = None

    def __init__(self, period, mode, callback):
        self._period, self._callback, self._due = period * 1_000_000, callback, 0
        Timer.running = self

    def deinit(self):
        Timer.running = None

    def tend(self):
        """Fire if due, and say in how many milliseconds to come back."""
        if time.time_ns() >= self._due:
            self._due = time.time_ns() + self._period
            circuit.inputs = int(read("inputs"), 16)
            self._callback(self)
        return max(1, (self._due - time.time_ns()) // 1_000_000)


class Usb:
    """As on a Pico: a read blocks, timers fire meanwhile, and Ctrl-C raises unless switched off."""

    def __init__(self):
        self.buffer, self.interrupt = self, 3
        self._in = open(0, "rb", 0)
        self._waiting = select.poll()
        self._waiting.register(self._in, select.POLLIN)

    def readline(self, most):
        return self.read(most, b"\n")

    def read(self, most, end=None):
        line = bytearray()
        while len(line) < most and line[-1:] != end:
            if self._waiting.poll(0) or self._waiting.poll(Timer.running.tend()):
                line += self._in.read(1)
                if line[-1] == self.interrupt:
                    raise KeyboardInterrupt
        Timer.running.tend()
        return bytes(line)

    def kbd_intr(self, character):
        self.interrupt = character


usb = Usb()
sys.modules["machine"] = Module(
    Pin=Pin, SoftSPI=SoftSPI, PWM=PWM, Timer=Timer, bitstream=bitstream, mem32=Registers()
)
sys.modules["micropython"] = Module(kbd_intr=usb.kbd_intr, viper=lambda function: function)
sys.modules["rp2"] = Module(bootsel_button=lambda: int(read("bootsel")))
sys.modules["sys"] = Module(stdin=usb, stdout=sys.stdout)
sys.modules["time"] = Module(sleep_us=sleep_us)
__import__("main")
