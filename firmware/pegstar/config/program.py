"""Another program, as the command line or the config names it."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from pegstar.rules.errors import NotationError


class Program(NamedTuple):
    """A program with its arguments, and the folder that it runs in."""

    words: tuple[str, ...]
    folder: Path = Path()

    def __str__(self) -> str:
        """Without the arguments, which may hold a password: the log goes into fault reports."""
        return self.words[0]

    def find(self) -> str:
        """The file to run, or a `FileNotFoundError` that says what is lacking."""
        from shutil import which  # slow to import, and often not needed

        name = os.path.expanduser(self.words[0])  # noqa: PTH111
        is_path = os.sep in name or "/" in name
        if found := which(str(self.folder.absolute() / name) if is_path else name):
            return str(Path(found).absolute())
        where = "at" if is_path else "on the PATH called"
        raise FileNotFoundError(f"there is no executable program {where} {name!r}")


def parse_program(text: str, folder: Path = Path()) -> Program:
    """Split a command at its spaces, except within quotes. Nothing else of a shell applies."""
    import shlex

    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError:
        raise NotationError("the command has a quote that is not closed, or ends in \\") from None
    if not words or not words[0] or "\0" in text:
        raise NotationError("the command must name a program")
    return Program(tuple(words), folder)
