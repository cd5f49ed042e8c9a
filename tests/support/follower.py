"""Runs a program that keeps printing, such as `flr watch`, and reads its output so far."""

import contextlib
import json
import signal
import subprocess

from support.programs import SANITIZER_OPTIONS, wait_for


class Follower:
    def __init__(self, folder, process):
        self.folder = folder
        self.process = process

    def text(self, stream="out"):
        return (self.folder / stream).read_text()

    def wait_for(self, text, stream="out"):
        wait_for(lambda: text in self.text(stream))

    def events(self, count):
        """Waits for at least `count` lines, and returns every line parsed as JSON."""
        wait_for(lambda: self.text().count("\n") >= count)
        return [json.loads(line) for line in self.text().splitlines()]


@contextlib.contextmanager
def following(folder, *words, env=None):
    env = None if env is None else SANITIZER_OPTIONS | env
    folder.mkdir(exist_ok=True)
    with (folder / "out").open("w") as out, (folder / "err").open("w") as err:
        process = subprocess.Popen(words, stdout=out, stderr=err, env=env)
    try:
        yield Follower(folder, process)
    finally:
        process.terminate()
        # A test may have failed while it had the program stopped.
        process.send_signal(signal.SIGCONT)
        process.wait()
