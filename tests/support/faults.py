"""Repeats one operation many times, each time with a disk fault injected at a later step.

A step is a write, sync, truncation or rename. tests/shims/faults.cpp injects the faults.
"""

import itertools
import os
import random
import shutil
import signal

from support.packs import packs_in
from support.programs import preload

KINDS = ["error", "full", "kill", "power", "torn"]
# `make faults` tries every step. Other runs try the first, and then about one in this many.
STRIDE = 1 if os.environ.get("FLR_THOROUGH") else 16


class Fault:
    def __init__(self, folder, kind, step):
        self.kind = kind
        self.step = step
        self.plan = folder / "plan"
        self.plan.with_suffix(".hit").unlink(missing_ok=True)
        self.boot = folder / "earlier-boot"
        self.boot.write_text("an earlier boot")

    def environment(self, root):
        """The environment in which a program meets this fault in its files below `root`."""
        boot = {"FAULT_BOOT": str(self.boot)} if self.kind in ("power", "torn") else {}
        return preload("faults", FAULT_ROOT=str(root), FAULT_PLAN=str(self.plan), **boot)

    def __enter__(self):
        self.plan.write_text(f"{self.kind} {self.step}")
        return self

    def __exit__(self, *_):
        self.plan.unlink()

    @property
    def has_struck(self):
        return self.plan.with_suffix(".hit").exists()

    def check_report(self, result):
        """Checks that a command which failed, and was not killed, printed an error and a hint."""
        assert result.status in (0, 1, -signal.SIGKILL), result.err
        if result.status == 1:
            assert "error: " in result.err
            assert "\nhint: " in result.err
            assert self.kind != "full" or "no space" in result.err.lower(), result.err


def faults(server, kind, *roots, stride=STRIDE):
    """Yields a fault for each step, until one is past the operation's last step.

    Before each, the server is stopped, and its data and the folders in `roots` are put back as they
    were at the start.
    """
    server.stop()
    saved = {root: root.with_name(root.name + ".saved") for root in (server.data, *roots)}
    for root, copy in saved.items():
        sockets = shutil.ignore_patterns("run") if root == server.data else None
        shutil.copytree(root, copy, symlinks=True, ignore=sockets)
    saved_packs = {place: packs_in(place) for place in server.places}
    gaps = random.Random(kind)
    strides = (gaps.randrange(1, 2 * stride) for _ in itertools.count())
    # Every operation has a first step, so a fault there shows whether the shim works at all.
    for step in itertools.accumulate(strides, initial=1):
        for root, copy in saved.items():
            shutil.rmtree(root)
            shutil.copytree(copy, root, symlinks=True)
        for place, files in saved_packs.items():
            place.write(dict.fromkeys(place.files()) | files)
            server.admin("claim")
        fault = Fault(server.folder, kind, step)
        print(f"{kind} at step {step}")
        yield fault
        server.stop()
        if not fault.has_struck:
            assert step > 1, "no fault struck: the shim is not loaded, or watches the wrong folder"
            return


def on_server(server, fault, act):
    """Calls `act` while the server meets the fault. Leaves a working server running."""
    server.start(fault.environment(server.data))
    with fault:
        result = act()
        # An acknowledged commit must also outlast a fault in the server's last steps.
        if not fault.has_struck:
            server.process.terminate()
            server.process.wait(30)
    fault.check_report(result)

    # After an I/O error or a full disk, the same server process must keep working. At every second
    # step we kill it instead: the restart would reveal a transaction that it reported as failed but
    # left on the disk.
    if fault.kind not in ("error", "full") or fault.step % 2 == 0:
        server.process.kill()
        server.process.wait()
    if server.process.poll() is not None:
        server.start()
    return result


def on_client(server, fault, root, act):
    """Calls `act(env)`. A client run with `env` meets the fault in its files below `root`."""
    server.start()
    with fault:
        result = act(fault.environment(root))
    fault.check_report(result)
    return result
