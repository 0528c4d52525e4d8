"""A Pi's card while it is out of the Pi. Installing by chroot is far quicker than emulated."""

import subprocess

from tests.virtual_pi.root import CHECKOUT

SOURCES = ("pyproject.toml", "README.md", "LICENSE", "firmware", "sim", "systemd", "docs")
COPY = "/home/maker/pegstar"
INSTALL = f"SUDO_USER=maker {COPY}/systemd/install.sh"
UNPACK_SOURCE = f"rm -rf {COPY} && mkdir {COPY} && tar -C {COPY} -xz"

# In namespaces of its own, so it has no network, and its mounts and processes end with it.
PRIVATE = ["unshare", "--mount", "--net", "--pid", "--kill-child"]
ENTER_AS_A_PI_4 = r"""
set -e
mount -o loop "$0" "$1" && trap 'umount -R "$1"' EXIT
mount -t tmpfs run "$1/run" && mount -t tmpfs proc "$1/proc"
mkdir -p "$1/proc/device-tree/system"
printf 'Raspberry Pi 4 Model B' >"$1/proc/device-tree/model"
printf '\0\300\61\24' >"$1/proc/device-tree/system/linux,revision"
chroot "$1" bash -o pipefail -c "$2"
"""


def source():
    """This checkout as it is now, in a gzipped tar."""
    tar = ["tar", "--create", "--gzip", "--exclude=__pycache__", "--exclude=images", *SOURCES]
    return subprocess.check_output(tar, cwd=CHECKOUT)


class Card:
    """A copy of the blank card, with this checkout in the maker's home."""

    def __init__(self, image, path):
        self.path = path
        subprocess.run(["cp", "--sparse=always", image / "card.img", path], check=True)
        path.with_name("mounted").mkdir(exist_ok=True)
        self.must(UNPACK_SOURCE, stdin=source())

    def must(self, command, code=0, stdin=b""):
        """The output of a line of bash that has to end with this code."""
        enter = ["sh", "-c", ENTER_AS_A_PI_4, self.path, self.path.with_name("mounted"), command]
        pipes = {"input": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        env = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin"}
        done = subprocess.run([*PRIVATE, *enter], env=env, timeout=900, **pipes)
        output = done.stdout.decode(errors="replace")
        assert done.returncode == code, f"`{command}` gave {done.returncode}:\n{output[-2000:]}"
        return output
