"""The last lines of the log, for a fault report. The service may not read the system's journal."""

import logging
import os
import traceback
from collections import deque
from contextlib import suppress
from pathlib import Path

LINES = 300


class RecentLog(logging.Handler):
    """Keeps them in memory. systemd's runtime folder carries them over a crash."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._lines: deque[str] = deque(maxlen=LINES)
        folder = os.environ.get("RUNTIME_DIRECTORY")
        self._file = Path(folder, "last-words.log") if folder else None
        with suppress(OSError):
            if self._file:
                self._lines += self._file.read_text("utf-8", "replace").splitlines()

    def emit(self, record: logging.LogRecord) -> None:
        self._lines += self.format(record).splitlines()

    def lines(self) -> list[str]:
        return list(self._lines)

    def __enter__(self) -> "RecentLog":
        logging.getLogger().addHandler(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        logging.getLogger().removeHandler(self)
        last = "".join(traceback.format_exception(error)) if error else ""
        with suppress(OSError):
            if self._file:
                self._file.write_text("\n".join([*self._lines, last]), "utf-8", "replace")
