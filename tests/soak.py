"""`make soak`: untidy hands and every hardship, over every layout and option, on the real loop."""

import gc
import logging
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import click

from pegstar.play.commands import CommandError
from pegstar.store import Archive, Store
from tests import hardships, pastimes
from tests.sitting import ReopenedError, random_start
from tests.untidy import Players

BATCH = 24  # games
SLOWEST_STEP = 0.005  # seconds of processor time


def watching_the_lights(players, moves):
    """Pack the game away, and check that the store holds just that game."""
    players.play(min(moves, 300))
    players.board.lay_out({})
    players.rig.wait(4)
    players.close()
    (record,) = Archive(players.store.folder).records()
    assert list(record.moves) == players.meant.texts()
    return True


class Case(NamedTuple):
    play: Callable
    target: float  # the share of games that must come through
    share: float  # of the soak's moves
    players: type = hardships.Hurried
    start: Callable = random_start


CASES = {
    "watchful": Case(watching_the_lights, 1, 0.2, Players),
    "quick": Case(hardships.at_any_pace, 1, 0.2),
    "known-bad-hole": Case(hardships.with_a_hole_known_to_be_bad, 0.99, 0.1),
    "one-bad-sensor": Case(hardships.with_bad_sensors, 0.99, 0.2),
    "three-bad-sensors": Case(partial(hardships.with_bad_sensors, count=3), 0.9, 0.08),
    "bad-sensor-in-chaos": Case(partial(hardships.with_bad_sensors, calm=False), 0.9, 0.05),
    "lost-peg": Case(hardships.with_a_lost_peg, 0.99, 0.1),
    "head-starts-and-endings": Case(hardships.with_head_starts_and_endings, 0.99, 0.02),
    "capture": Case(pastimes.capturing, 0.99, 0.01, pastimes.Plain, pastimes.capture_start),
    "practice": Case(pastimes.practising, 1, 0.01, pastimes.Plain),
    "engine": Case(pastimes.against_an_engine, 1, 0.01, pastimes.Plain, pastimes.engine_start),
    "fault-report": Case(hardships.with_a_fault_report, 0.99, 0.01),
    "toddler-lights": Case(hardships.after_a_toddler_by_the_lights, 0.99, 0.01),
    "toddler-memory": Case(hardships.after_a_toddler_from_memory, 1, 0.01),
}


def play_one(name, seed, moves=600):
    """One game of a case. Returns its counts, the time of each step, and what went wrong."""
    case, failure = CASES[name], ""
    with tempfile.TemporaryDirectory() as folder:
        start = case.start(random.Random(seed))
        players = case.players(start, seed, partial(Store, Path(folder)))
        try:
            came_through = case.play(players, moves)
        except ReopenedError:
            came_through = None
            players.counts["undecidable, and read the other way after a later slip"] += 1
        except (AssertionError, CommandError) as error:
            came_through, failure = (
                False,
                f"{traceback.extract_tb(error.__traceback__)[-1].line} {error}"[:300],
            )
        finally:
            players.close()
    counts = players.counts + Counter(games=came_through is not None, passed=bool(came_through))
    counts["games finished"] = players.position.over
    counts["healthy holes blamed"] = len(players.blamed_wrongly)
    counts["bad holes found"] = len(players.rig.view.bad_holes.keys() & players.board.broken)
    counts["steps"] = len(players.step_seconds)
    if players.blamed_wrongly:
        failure += f" blamed {players.blamed_wrongly}"
    return counts, players.step_seconds, failure or ("failed" if came_through is False else "")


def in_a_worker(name, seed):
    """A game with a slow step is played again, since a busy machine slows any step now and then."""
    logging.disable(logging.WARNING)
    seconds = None
    for _ in range(3):
        gc.collect()
        gc.freeze()  # as `pegstar run` does once all is loaded, or the players' litter is timed
        counts, again, failure = play_one(name, seed)
        seconds = [min(pair) for pair in zip(seconds or again, again, strict=True)]
        if max(seconds) <= SLOWEST_STEP:
            break
    counts["slow steps"] = sum(step > SLOWEST_STEP for step in seconds)
    if counts["slow steps"]:
        failure += f" step {seconds.index(max(seconds))} took {1000 * max(seconds):.1f} ms"
    return counts, max(seconds), failure


def soak(pool, name, moves, first_seed):
    counts, slowest = Counter(), 0
    for first in count(first_seed, BATCH):
        seeds = range(first, first + BATCH)
        games = pool.map(partial(in_a_worker, name), seeds)
        for seed, (of_game, step, failure) in zip(seeds, games, strict=True):
            counts, slowest = counts + of_game, max(slowest, step)
            if failure:
                click.echo(f"{name}, seed {seed}: {failure}")
        if counts["moves"] >= moves:
            break
    return counts, slowest


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--moves", default=1_000_000, show_default=True, help="In all, shared by the cases.")
@click.option("--seed", default=0, show_default=True, help="Of each case's first game.")
@click.option("--counts", "verbose", is_flag=True, help="Also count each habit.")
def main(names, moves, seed, verbose):
    names, missed, began = names or list(CASES), False, time.monotonic()
    with ProcessPoolExecutor() as pool:
        for name in names:
            share = CASES[name].share / sum(CASES[other].share for other in names)
            counts, slowest = soak(pool, name, moves * share, seed)
            click.echo(
                f"{name}: {counts['passed']} of {counts['games']} games"
                f" ({counts['games finished']} finished), {counts['moves']} moves;"
                f" {counts['bad holes found']} bad holes found,"
                f" {counts['healthy holes blamed']} healthy ones blamed;"
                f" slowest step {1000 * slowest:.1f} ms, {counts['slow steps']} of"
                f" {counts['steps']} too slow"
            )
            for what, number in sorted(counts.items()):
                if verbose or what.startswith("undecidable"):
                    click.echo(f"  {number:7} {what}")
            missed |= counts["passed"] < CASES[name].target * counts["games"]
            missed |= bool(counts["healthy holes blamed"] or counts["slow steps"])
    click.echo(f"{time.monotonic() - began:.0f} s")
    sys.exit(missed)


if __name__ == "__main__":
    main()
