"""Runs inside the virtual Pi, and answers each line of JSON from the host with another."""

import json
import os
import subprocess
import tempfile
import time
from base64 import b64decode, b64encode
from pathlib import Path

PORT = Path("/dev/virtio-ports/agent")


def run(command, seconds):
    # A file, as a child left in the background would hold a pipe open; in /run, to spare the card.
    with tempfile.TemporaryFile(dir="/run") as output:
        words = ["timeout", "--kill-after=5", str(seconds), "bash", "-o", "pipefail", "-c", command]
        code = subprocess.call(words, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        output.seek(0)
        return [output.read().decode(errors="replace"), code]


def read(path):
    return b64encode(Path(path).read_bytes()).decode()


def write(path, data):
    Path(path).write_bytes(b64decode(data))


DEEDS = {"run": run, "read": read, "write": write, "sleep": time.sleep}


def main():
    subprocess.run(["udevadm", "wait", PORT], check=True)
    with PORT.open("r+b", buffering=0) as port:
        requests, answers = (os.fdopen(port.fileno(), mode) for mode in ("rb", "wb"))
        answer = {"result": "ready"}
        while True:
            answers.write(json.dumps(answer).encode() + b"\n")
            answers.flush()
            name, *arguments = json.loads(requests.readline())
            try:
                answer = {"result": DEEDS[name](*arguments)}
            except OSError as error:
                answer = {"error": str(error)}


if __name__ == "__main__":
    main()
