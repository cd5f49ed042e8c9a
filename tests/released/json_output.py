"""The keys that each command prints with --json, found by running it."""

import json
import shlex

from released import sample
from released.shapes import labelled, shape_of
from support.follower import following
from support.programs import BIN

READING = [
    "list",
    "view",
    "log",
    "show 2",
    "show 2 --comments",
    "diff -r 1:2",
    "diff -r 1:2 --code",
    "blame src/motor.c",
    "ls",
    "todo",
    "todo --closed",
    "todo 1.2",
    "planned",
    "planned --count",
    "stale",
    "search motor",
    "discuss",
    "discuss add src/motor.c:1 -m Which?",
    "discuss reply 1 -m Because",
    "discuss resolve 1",
    "locks",
    "branch",
    "tag",
    "shelves",
    "token list",
]
FOR_AN_ADMIN = ["access", "audit", "purge src"]
OF_THE_SERVER = ["audit", "user list", "token list"]


class Recorder:
    def __init__(self):
        self.found = set()

    def add(self, label, value):
        self.found |= labelled(label, shape_of(value))

    def run(self, copy, line, status=0):
        self.add(f"flr {line}", copy.json(*shlex.split(line), status=status))


def change_files(recorder, copy, other):
    """Runs the commands that change a working copy. `other` is another user's."""
    copy.write({"src/motor.c": sample.AFTER.replace("kim", "ana") + "// HACK(ana): wait\n"})
    copy.flr("mv", "new.txt", "newer.txt")
    recorder.run(copy, "status")
    recorder.run(copy, "shelve second --keep")
    recorder.run(copy, "commit -m Edit")

    other.write({"src/motor.c": sample.AFTER.replace("kim", "bob"), "new.txt": "edited\n"})
    recorder.run(other, "update", status=1)
    other.flr("revert", ".")
    recorder.run(other, "undo --list")

    for line in ("cherry-pick 3", "backout 4", "unshelve draft"):
        recorder.run(copy, line)
        copy.flr("commit", "-m", line)
    recorder.run(copy, "switch side")
    recorder.run(copy, "merge main")


def first_event(server, user):
    words = [BIN / "flr", "watch", server.url(), "--after", "0", "--json"]
    with following(server.folder / "watch", *words, env=user.env) as watcher:
        return watcher.events(1)[0]


def survey(server):
    copy = sample.fill(server)
    recorder = Recorder()
    for line in READING:
        recorder.run(copy, line)
    recorder.run(copy, "check -r 1:2", status=1)
    recorder.add("flr watch", first_event(server, copy.user))

    admin = server.root.checkout()
    for line in FOR_AN_ADMIN:
        recorder.run(admin, line)
    for line in OF_THE_SERVER:
        recorder.add(f"flr-server {line}", json.loads(server.admin(*line.split(), "--json").out))

    change_files(recorder, copy, server.writer.checkout())
    return recorder.found
