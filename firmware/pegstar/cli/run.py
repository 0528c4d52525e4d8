"""`pegstar run`: play on a real board until stopped."""

import gc
import logging
import signal
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from pegstar.cli.options import (
    board_options,
    broker_option,
    engine_option,
    game_options,
    start_option,
    state_option,
    web_option,
    with_flags,
    with_rule_flags,
)
from pegstar.config import Config, load_config, open_board
from pegstar.config.broker import Broker
from pegstar.config.program import Program
from pegstar.distant import LinkSwitch
from pegstar.drivers.board import BoardError
from pegstar.fault_log import FaultLog
from pegstar.play.commands import StartFrom
from pegstar.rules.position import Position
from pegstar.search_worker import SearchWorker
from pegstar.service import Adviser, Service
from pegstar.store import Store, state_folder
from pegstar.systemd import Notifier
from pegstar.upkeep import Upkeep
from pegstar.upkeep.recent_log import RecentLog
from pegstar.web import Server, offers_hotspot

log = logging.getLogger(__name__)


@click.command()
@board_options
@state_option
@game_options
@engine_option
@start_option
@web_option
@broker_option
@click.option(
    "--dedicated",
    is_flag=True,
    help="This computer is the board's alone: offer a hotspot, port 80, restart and switch-off.",
)
def command(
    config_file: Path | None,
    serial: str | None,
    wiring: str | None,
    state: Path | None,
    web: str | None,
    broker: Broker | None,
    engine: Program | None,
    start: Position | None,
    dedicated: bool,
    **flags: tuple[str, ...],
) -> None:
    """Run a real board. Flags override the config file."""
    stops: list[int] = []
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda number, _: stops.append(number))
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    config = with_flags(load_config(config_file, serial, wiring), **flags)
    config = replace(config, web=web or config.web)

    with ExitStack() as stack:
        recent = stack.enter_context(RecentLog())
        # First, so that a second service is refused before it touches the board.
        store = stack.enter_context(closing(Store(state_folder(state, config.state))))
        try:
            board = stack.enter_context(closing(open_board(config)))
        except BoardError as error:
            raise click.ClickException(str(error)) from None
        worker: Adviser = stack.enter_context(closing(SearchWorker(config.think_seconds)))
        if engine := engine or config.engine:
            from pegstar.ccp.seat import EngineSeat

            seat = EngineSeat(engine, config.think_seconds, worker, lambda: service.view)
            worker = stack.enter_context(closing(seat))
        service: Service = Service(board, config, worker, store)
        service.watchers.append(FaultLog(config))
        notifier = stack.enter_context(closing(Notifier()))
        service.step()  # the first light does not wait for the page
        upkeep = Upkeep(partial(_findings, config), recent.lines)
        if dedicated and config.web:
            upkeep = _with_the_computer(upkeep, service, config, store.folder)
        link = LinkSwitch(service, store.folder, broker, config.broker)
        stack.callback(link.close)
        stack.enter_context(closing(Server(service, config, store, upkeep, link)))
        gc.freeze()  # or a full collection would stall the lights for tens of milliseconds
        start = start and with_rule_flags(start, flags["rules"])
        while not stops:
            service.step()
            if start and service.view.linked:
                if not service.view.is_playing_from(start):  # as after a power cut
                    service.send(StartFrom(start))
                start = None
            notifier.alive(lambda: service.message, store.trouble)


def _findings(config: Config) -> Iterable[tuple[str, str, str]]:
    from pegstar.drivers.pi import find_pi
    from pegstar.workshop.checks import check_pi, this_user

    pi = find_pi()
    return check_pi(pi, config.build, config.wiring.length, this_user()) if pi else ()


def _with_the_computer(upkeep: Upkeep, service: Service, config: Config, folder: Path) -> Upkeep:
    from pegstar.upkeep.dedicated import mind
    from pegstar.upkeep.hotspot import own_hotspot
    from pegstar.upkeep.network_manager import NetworkManager
    from pegstar.upkeep.system_bus import power
    from pegstar.upkeep.wifi import Wifi

    try:
        wifi = Wifi(own_hotspot(folder), NetworkManager) if offers_hotspot(config) else None
    except OSError as error:
        log.warning("No hotspot, as its password cannot be kept: %s", error)
        wifi = None
    if wifi:
        mind(wifi, service, config.momentary)
    return upkeep._replace(wifi=wifi, power=power)
