"""A tiny engine: `engines.py DIARY ACT...` answers each `go` with its next act.

An act is a way to misbehave, or else the text of a move. Like the rating list's own engines, it
names itself unasked and does not know `stop`. Its lines end as on Windows.
"""

import os
import shlex
import sys
import time


def command(diary, *acts):
    return shlex.join([sys.executable, "-S", "-E", __file__, str(diary), *acts])


def say(line):
    os.write(1, line.encode() + b"\r\n")


def act(what, diary):
    if what == "hang":
        time.sleep(600)
    elif what == "breed":
        if child := os.fork():
            print("child", child, file=diary)
            say("bestmove 0000")
        time.sleep(600)
    elif what == "die":
        sys.exit("out of pegs")
    elif what == "garbage":
        os.write(1, b"\xff\x00\n\nbestmove \xfe\x1b[2J\n")
    elif what == "dawdle":
        print(sys.stdin.readline().strip(), file=diary)
        say("bestmove 6-14")
    elif what in ("flood", "one-line", "stderr"):
        while True:
            os.write(2 if what == "stderr" else 1, (b"x" if what == "one-line" else b"x\n") * 999)
    else:
        os.write(2, b"more than a pipe holds " * 5000 + b"\n")
        say(f"info depth 1\r\nbestmove {what}\r\nbestmove stale")


if __name__ == "__main__":
    acts = iter(sys.argv[2:])
    with open(sys.argv[1], "a", buffering=1) as diary:  # noqa: PTH123
        print("started", os.getpid(), file=diary)
        say("id name tiny")
        while (line := sys.stdin.readline().strip()) not in ("", "quit"):
            print(line, file=diary)
            if line == "isready":
                say("readyok")
            elif line.startswith("go"):
                act(next(acts), diary)
