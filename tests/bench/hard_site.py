"""What the hard cases share: a server, measuring on it, and figures with their limits."""

import contextlib
import math
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from support.programs import run
from support.world import Server

# A command that takes longer is ended, and has missed its limit.
CUT_OFF_SECONDS = 20
RUNS = 3


class Figure(NamedTuple):
    title: str
    value: float  # Infinite if the work was cut off.
    limit: float
    form: Callable = str

    @property
    def is_met(self):
        return self.value <= self.limit

    def cells(self):
        shown = self.form(self.value) if math.isfinite(self.value) else f"over {CUT_OFF_SECONDS} s"
        return [self.title, shown, self.form(self.limit) + ("" if self.is_met else ", **missed**")]


class Cost(NamedTuple):
    seconds: float
    memory: int


@contextlib.contextmanager
def fresh_server(folder, web=False):
    """It is killed at the end, since it may still be at work for a command that was cut off."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with Server(folder, web=web) as server:
        try:
            yield server
        finally:
            server.process.kill()
            server.process.wait()
    shutil.rmtree(folder)


def import_commits(server, commits):
    server.root.flr("import", server.url(), stdin=b"".join(commits))


def settle(copy):
    """Waits for the index of comments, and then restarts the server to forget its peak memory."""
    copy.flr("todo")
    copy.user.server.stop()
    copy.user.server.start()


def cost_of(copy, *words):
    """Of one flr command, which must succeed unless it is cut off."""
    timed_out = 124
    usage = copy.root.parent / "usage"
    wrapper = ["time", "-o", usage, "-f", "%M", "timeout", str(CUT_OFF_SECONDS)]
    start = time.perf_counter()
    result = run(*wrapper, "flr", *words, env=copy.user.env, cwd=copy.root, status=None)
    taken = time.perf_counter() - start
    assert result.status in (0, timed_out), result.err
    memory = int(usage.read_text().split()[-1]) << 10
    return Cost(math.inf if result.status == timed_out else taken, memory)


def typical_seconds(copy, words, undo):
    """The median of a few runs of a command, each followed by the one that takes it back."""
    taken = []
    for _ in range(RUNS):
        taken.append(cost_of(copy, *words).seconds)
        if math.isinf(taken[-1]):
            return math.inf
        copy.flr(*undo)
    return median(taken)


def dashboard_memory(server):
    """The highest peak among the server's children: flr-fcgi and lighttpd."""
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    statuses = [Path(f"/proc/{child}/status").read_text() for child in children]
    return max(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) << 10
