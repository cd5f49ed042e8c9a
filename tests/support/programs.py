"""Finds the built programs, runs them, and waits for conditions."""

import contextlib
import json
import os
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FLR_BUILD", SOURCE / "build"))
BIN = BUILD / "bin"
SANITIZER_OPTIONS = {name: value for name, value in os.environ.items() if "SAN_OPTIONS" in name}
IS_SANITIZED = bool(SANITIZER_OPTIONS)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return result


@contextlib.contextmanager
def meanwhile(work):
    """Calls `work` repeatedly in another thread until the block ends. Re-raises its exception."""
    done = threading.Event()

    def repeat():
        work()
        while not done.is_set():
            work()

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
            future.result()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def serving(words, is_ready, **options):
    """Runs a server inside the block. `options` go to Popen; by default its output is dropped."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, **quiet | options) as process:
        try:
            wait_for(is_ready, 90)
            yield process
        finally:
            process.terminate()


class Result:
    def __init__(self, process):
        self.status = process.returncode
        self.bytes = process.stdout
        self.out = process.stdout.decode(errors="surrogateescape")
        self.err = process.stderr.decode(errors="surrogateescape")

    def json(self):
        return json.loads(self.out)


def run(*words, status=0, env=None, stdin=b"", cwd=None, timeout=120):
    """Runs a program, and checks its exit status unless `status` is None."""
    env = {"PATH": f"{BIN}:/usr/bin:/bin", "TZ": "UTC", **SANITIZER_OPTIONS, **(env or {})}
    result = Result(
        subprocess.run(words, input=stdin, capture_output=True, env=env, cwd=cwd, timeout=timeout)
    )
    assert status in (None, result.status), f"{words}\n{result.out}{result.err}"
    return result


def preload(name, **settings):
    """The environment that preloads the library `name` from tests/shims into a program."""
    return {"LD_PRELOAD": str(BUILD / "test" / f"{name}.so"), **settings}
