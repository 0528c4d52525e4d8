"""`pegstar engine`: the computer as an engine for any CCP referee."""

import signal
import sys

import click

from pegstar.ccp.server import serve


@click.command()
def command() -> None:
    """Be a CCP engine, on standard input and output.

    CCP is the protocol of the engines' rating list, CCERL, whose rules it plays by.

    \b
    position startpos
    go movetime 1000
    analyze topk 3
    quit
    """
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    serve(sys.stdin.buffer, sys.stdout.buffer)
