"""`pegstar match`: two programs play each other, to measure their strength."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from math import inf
from multiprocessing import get_context
from statistics import fmean

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from pegstar import parse_position
from pegstar.opponent import match
from pegstar.opponent.match import ANY, BASELINES, PLAYERS, UNEVEN, Outcome, ScheduledGame
from pegstar.opponent.rebels_search import SOLDIERS_SEAT
from pegstar.rules.checkers import Checkers
from pegstar.rules.layouts import LAYOUTS
from pegstar.rules.position import Position
from pegstar.rules.rebels import Rebels

NOBODY = "nobody"
# None is drawn afresh for each pair of games.
STARTS = {name: layout.start for name, layout in LAYOUTS.items()} | {ANY: None, UNEVEN: None}


@click.command()
@click.argument("first", type=click.Choice(PLAYERS, case_sensitive=False), metavar="FIRST")
@click.argument("second", type=click.Choice([*PLAYERS, NOBODY], False), metavar="SECOND")
@click.option("--games", default=100, show_default=True, type=click.IntRange(1, 100_000))
@click.option("--seconds", default=0.5, show_default=True, help="Level 5's time for a move.")
@click.option("--start", default="two", help=f"A position, or: {', '.join(STARTS)}.")
@click.option("--swap/--no-swap", default=True, help="Play each opening from both sides.")
@click.option("--seed", default=0, help="Another number gives other openings.")
@click.option("--jobs", default=1, type=click.IntRange(1, 64), help="Games to play at once.")
def command(
    first: str,
    second: str,
    games: int,
    seconds: float,
    start: str,
    swap: bool,
    seed: int,
    jobs: int,
) -> None:
    """Play two programs against each other.

    Each is a level from 1 to 5 or "even", "greedy" (the longest move), "alphabeta" (a plain
    three-ply search), "child" or "beginner" (models of children), or "any" (a level drawn for each
    seat). Against "nobody", the first crosses an empty board. Ctrl-C ends the match early,
    with the result so far.

    \b
    pegstar match 4 3
    pegstar match 5 alphabeta --seconds 0.1
    pegstar match 3 5 --start rebels --no-swap
    """
    if not 0 < seconds < inf:
        raise click.BadParameter("it must be a number above 0", param_hint="--seconds")
    start = start.strip().lower()
    board = _board(start, {first, second})
    if solo := second == NOBODY:
        assert isinstance(board, Checkers)
        board = match.alone(board)
    swap = swap and not solo
    schedule = match.schedule(board, (first, second), seconds, seed, swap, start == UNEVEN)

    played: list[Outcome] = []
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=Console(stderr=True), refresh_per_second=1)
    with suppress(KeyboardInterrupt), progress:
        task = progress.add_task(f"{first} v {second}", total=games)
        for game in _play(islice(schedule, games), jobs):
            played.append(game)
            progress.advance(task)
    if not played:
        raise click.Abort

    names = [f"level {player}" if player.isdigit() else player for player in (first, second)]
    click.echo(f"{names[0]} against {names[1]}, {board or f'{start} start'}")
    if isinstance(board, Rebels):
        lines = _traps(played, names, swap)
    else:
        lines = _crossings(played) if solo else _races(played, names[0])
    click.echo("\n".join(lines))
    for game in [game for game in played if not game.end.over][:3]:
        click.echo(f"Unfinished: {game.end}")
    click.echo(f"{sum(game.end.over for game in played)} of {len(played)} games finished")


def _play(schedule: Iterable[ScheduledGame], jobs: int) -> Iterator[Outcome]:
    if jobs == 1:
        yield from map(match.play, schedule)
        return
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(match.play, schedule)


def _board(start: str, players: set[str]) -> Position | None:
    board = STARTS[start] if start in STARTS else parse_position(start)
    if board and board.over:
        raise click.UsageError("that game is already over")
    if (plain := players & {*BASELINES, NOBODY}) and not isinstance(board, Checkers):
        raise click.UsageError(f"{min(plain)} needs one start of Chinese Checkers")
    if "alphabeta" in players and board and (len(board.seats) != 2 or NOBODY in players):
        raise click.UsageError("alphabeta plays only games of two seats")
    return board


def _share(scores: list[float]) -> str:
    low, high = match.interval(fmean(scores), len(scores))
    tally = f"{scores.count(1)} won, {scores.count(0)} lost, {scores.count(0.5)} drawn"
    return f"{fmean(scores):.1%} (95% confidence: {low:.1%} to {high:.1%}); {tally}"


def _spread(counts: list[float]) -> str:
    return f"{fmean(counts):.1f} moves on average ({min(counts):.0f} to {max(counts):.0f})"


def _races(played: list[Outcome], name: str) -> Iterator[str]:
    yield f"{name} scores {_share([game.score for game in played])}"
    if wins := [game for game in played if game.end.places]:
        yield f"The winner took {_spread([game.moves[game.end.places[0][0]] for game in wins])}"


def _crossings(played: list[Outcome]) -> Iterator[str]:
    yield f"The crossing took {_spread([game.moves.total() for game in played])}"


def _traps(played: list[Outcome], names: list[str], paired: bool) -> Iterator[str]:
    for name, ours in zip(names, (True, False), strict=True):
        if games := [game.trap for game in played if (SOLDIERS_SEAT in game.ours) == ours]:
            traps = [moves for moves in games if moves < inf]
            took = f", in {_spread(traps)}" if traps else ""
            yield f"{name} as soldiers trapped the general in {len(traps)} of {len(games)}{took}"
    if paired and len(played) > 1:
        pairs = zip(
            played[::2], played[1::2], strict=False
        )  # the first player is the soldiers second
        scores = [0.5 if a.trap == b.trap else float(b.trap < a.trap) for a, b in pairs]
        yield f"In matches of two games, {names[0]} scores {_share(scores)}"
