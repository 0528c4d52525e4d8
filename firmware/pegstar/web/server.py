"""Starting and stopping the page, so that nothing about it can hold up the game."""

import logging
import socket
import sys
import threading
from concurrent.futures import Future

from pegstar.config import Config
from pegstar.distant import LinkSwitch
from pegstar.service import Service
from pegstar.store import Store
from pegstar.upkeep import Upkeep

log = logging.getLogger(__name__)

# The longest that the loop waits for the interpreter while a page is served; Python's own is 5 ms.
SWITCH_SECONDS = 0.0005
EVERYWHERE = ("", "0.0.0.0", "::")
USUAL_PORT = 80


def _split(listen: str) -> tuple[str, int]:
    host, _, port = listen.rpartition(":")
    return host.strip("[]"), int(port)


def url_of(listen: str, dedicated: bool = False) -> str:
    """The address to give a phone, for a page that is served at HOST:PORT."""
    host, port = _split(listen)
    name = f"{socket.gethostname().split('.')[0]}.local" if host in EVERYWHERE else host
    name = f"[{name}]" if ":" in name else name
    return f"http://{name}/" if USUAL_PORT in ports(listen, dedicated) else f"http://{name}:{port}/"


def ports(listen: str, dedicated: bool) -> list[int]:
    """On a computer of its own, a page for the whole network also answers without a port number."""
    host, port = _split(listen)
    return [port, *[USUAL_PORT] * (dedicated and host in EVERYWHERE and port != USUAL_PORT)]


def offers_hotspot(config: Config) -> bool:
    """A hotspot is of use only if the page is served on every address."""
    return config.hotspot and config.web is not None and _split(config.web)[0] in EVERYWHERE


class Server:
    """Serves the page at `config.web`, if that is set, from now until `close`."""

    def __init__(
        self,
        service: Service,
        config: Config,
        store: Store | None = None,
        upkeep: Upkeep | None = None,
        link: LinkSwitch | None = None,
    ) -> None:
        """Past games and pairings are in the store's folder; without one, nothing is kept."""
        self.url: str | None = None  # once it listens
        self._stop: Future[None] = Future()
        self._thread = threading.Thread(
            target=self._run,
            args=(service, config, store, upkeep or Upkeep(), link),
            name="web",
            daemon=True,
        )
        if config.web:
            sys.setswitchinterval(SWITCH_SECONDS)
            self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive() and not self._stop.done():
            self._stop.set_result(None)
            self._thread.join(timeout=3)
        self.url = None

    def _run(
        self,
        service: Service,
        config: Config,
        store: Store | None,
        upkeep: Upkeep,
        link: LinkSwitch | None,
    ) -> None:
        import asyncio

        from pegstar.web.site import serve

        host, wanted = _split(config.web or "")[0], ports(config.web or "", bool(upkeep.power))

        def listening(port: int) -> None:
            self.url = url_of(f"{host}:{port}")
            log.info("The phone page is at %s", self.url)

        asyncio.run(
            serve(service, config, store, upkeep, link, host, wanted, self._stop, listening)
        )
