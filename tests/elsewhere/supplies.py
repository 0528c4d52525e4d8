"""Outside tools, and the slow things that are made with them once and then kept."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

CHECKOUT = Path(__file__).parents[2]
CACHE = user_cache_path("pegstar") / "elsewhere"
PICTURES = CACHE / "pictures"
PIP = sys.executable, "-m", "pip", "install", "--quiet"


class MissingToolError(Exception):
    pass


def tool(name, source):
    if path := shutil.which(name):
        return path
    raise MissingToolError(f"{name} is not installed; it comes with {source}")


def run(*command, **options):
    """Return a command's output, which is shown only if it fails."""
    done = subprocess.run(
        command,
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=900,
        **options,
    )
    assert done.returncode == 0, f"{command[0]} ended with {done.returncode}:\n{done.stdout}"
    return done.stdout


def cached(name, make, *recipe):
    """The folder that `make(folder, *recipe)` fills. Another recipe gets another folder."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]}"
    if not (whole := folder / ".whole").exists():
        print(f"  making {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        make(folder, *recipe)
        whole.touch()
    return folder


def from_conda_forge(name, platform, *packages):
    def make(folder, *_):
        micromamba = tool("micromamba", "the conda-forge package of that name")
        channel = "--override-channels", "--channel", "conda-forge", "--platform", platform
        run(micromamba, "create", "--quiet", "--yes", "--prefix", folder, *channel, *packages)

    return cached(name, make, platform, packages)


def libraries(name, python, platforms, *extras):
    """A folder with pegstar's dependencies, from the wheels for another machine."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    # A board with no broker needs no cryptography, whose 32-bit cffi only a Pi's own index has.
    wanted = [one for one in project["dependencies"] if not one.startswith("cryptography")]
    for extra in extras:
        wanted += project["optional-dependencies"].get(extra, [extra])

    def make(folder, *_):
        machine = ["--python-version", python, *(f"--platform={tag}" for tag in platforms)]
        run(*PIP, "--only-binary=:all:", "--target", folder, *machine, *wanted)

    return cached(f"{name}-libraries", make, python, platforms, wanted)


def pegstar_in(folder):
    """Install this checkout's wheel, as a user gets it."""
    run(*PIP, "--no-deps", "--target", folder / "pegstar-wheel", CHECKOUT)
    return folder / "pegstar-wheel"


def picture(name):
    PICTURES.mkdir(parents=True, exist_ok=True)
    return PICTURES / f"{name}.png"


@contextmanager
def screen():
    """A virtual X screen. Yields its name, for DISPLAY."""
    command = tool("Xvfb", "Debian's xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
