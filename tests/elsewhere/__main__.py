"""pegstar on other processors, browsers and systems: make elsewhere"""

import sys
import tempfile
import time
import traceback
from functools import partial
from pathlib import Path

import click

from tests.elsewhere import arm, browsers, page, windows
from tests.elsewhere.supplies import PICTURES, MissingToolError

PLACES = {
    "arm32": partial(arm.check, arm.ARM32),
    "arm64": partial(arm.check, arm.ARM64),
    "firefox": partial(page.check, browsers.firefox),
    "webkit": partial(page.check, browsers.webkit),
    "windows": windows.check,
}


def passes(place):
    try:
        with tempfile.TemporaryDirectory(prefix="pegstar-") as folder:
            PLACES[place](Path(folder))
    except MissingToolError as error:
        print(f"  {error}")
    except Exception:  # noqa: BLE001 - the other places still get their turn
        traceback.print_exc(file=sys.stdout)
    else:
        return True
    return False


@click.command()
@click.argument("places", nargs=-1, type=click.Choice(list(PLACES)))
def main(places):
    """Run pegstar in these places, or in all."""
    sys.stdout.reconfigure(line_buffering=True)
    places, failed = places or list(PLACES), []
    for place in places:
        print(place)
        began = time.monotonic()
        if not passes(place):
            failed.append(place)
        print(f"  {'FAILED' if place in failed else 'passed'} in {time.monotonic() - began:.0f} s")
    print(f"Screenshots are kept in {PICTURES}")
    print(f"FAILED: {', '.join(failed)}" if failed else f"Passed: {', '.join(places)}")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
