"""A fault report, played to its end in the simulator."""

from contextlib import closing

from pegstar.config import Config
from pegstar.upkeep.report import read_report
from pegstar_sim.report_replay import ReportReplay
from pegstar_sim.simulator import Simulator


def replayed(path):
    report = read_report(path)
    with closing(Simulator(Config(momentary=report.momentary))) as simulator:
        show = ReportReplay(simulator, report)
        while not show.is_finished(simulator.view):
            simulator.advance(0.5)
        return simulator.view
