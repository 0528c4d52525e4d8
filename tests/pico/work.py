"""How many instructions the bridge takes for a frame and a scan: python -m tests.pico.work

It needs valgrind and MicroPython's Unix port. The pins do nothing, so only the bridge is counted.
"""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from random import Random

import click

from pegstar.drivers.lines import line
from tests.pico.pico import SOURCE

ROUNDS = 1000
MICROPYTHON = (
    "micropython",
    "-X",
    "heapsize=400k",
)  # as many blocks as a Pico has, of twice the size
IDLE_PICO = """
import sys
frames, scans = map(int, sys.argv[1:])
def nothing(*_, **__): pass
class Part:
    IN = OUT = PULL_UP = PERIODIC = 0
    __init__ = on = off = deinit = duty_u16 = nothing
    def read(self, count): return whole_chain[:count]
class Timer(Part):
    def __init__(self, period, mode, callback):
        for _ in range(scans): callback(self)
def bitstream(*_):
    global frames
    frames -= 1
    if frames == -2: sys.exit()  # one is the dark at the start, and one warms up
class Modules:
    Pin = SoftSPI = PWM = Part
    Timer, bitstream, mem32 = Timer, bitstream, {0xD0000004: -1}
    sleep_us = bootsel_button = kbd_intr = nothing
whole_chain = bytes([0xF5] + [0xFF, 0xFF, 0xF9] * 6 + [0xFF])
for name in ("machine", "rp2", "time", "micropython"): sys.modules[name] = Modules
import main
"""


def instructions(folder, frames, scans):
    counter = "valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/counts"
    command = *counter, *MICROPYTHON, folder / "idle_pico.py", str(frames), str(scans)
    sent = line(b"L " + Random(1).randbytes(363).hex().encode()) * (frames + 1)
    said = subprocess.run(command, input=sent, capture_output=True, check=True).stderr
    return int(re.search(rb"Collected : (\d+)", said)[1])


@click.command()
@click.argument("source", type=click.Path(exists=True), default=SOURCE)
def main(source):
    for name in ("valgrind", "micropython"):
        if not shutil.which(name):
            raise click.ClickException(f"{name} is not installed")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(source, scratch, dirs_exist_ok=True))
        (folder / "idle_pico.py").write_text(IDLE_PICO)
        for sensors in ("chain", "tiles", "matrix"):
            with (folder / "parts.py").open("a") as parts:
                parts.write(f"SENSORS = {sensors!r}\n")
            start = instructions(folder, 0, 0)
            if sensors == "chain":
                print(f"A frame: {(instructions(folder, ROUNDS, 0) - start) // ROUNDS:,}")
            print(f"A scan, {sensors}: {(instructions(folder, 0, ROUNDS) - start) // ROUNDS:,}")


if __name__ == "__main__":
    main()
