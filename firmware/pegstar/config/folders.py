"""Where the state folder is, and who has it. This is known before the store is loaded."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

from platformdirs import user_data_path

SERVICE_FOLDER = Path("/var/lib/pegstar")


def state_folder(flag: Path | None, configured: Path | None = None) -> Path:
    """The flag's folder, or the config's, or the installed service's, or the user's own."""
    if chosen := flag or configured:
        return chosen
    return SERVICE_FOLDER if os.path.isdir(SERVICE_FOLDER) else _user_folder()  # noqa: PTH112


def simulator_folder(flag: Path | None = None) -> Path:
    """Trying things in the simulator never touches the games of a real board, unless asked."""
    return flag or _user_folder() / "simulator"


def _user_folder() -> Path:
    return user_data_path("pegstar", appauthor=False)


def hold(folder: Path) -> ExitStack:
    """Have the folder until the result is closed or the process dies, or raise an `OSError`."""
    with ExitStack() as held:
        try:
            if sys.platform == "win32":
                import msvcrt

                file = held.enter_context((folder / "lock").open("ab"))
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                except PermissionError:
                    raise BlockingIOError from None
            else:
                import fcntl

                # The folder itself is locked, which works on a full or read-only disk too.
                held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BlockingIOError(
                f"another pegstar is already using {folder}: stop it, or give this one a --state"
                " folder of its own"
            ) from None
        return held.pop_all()
