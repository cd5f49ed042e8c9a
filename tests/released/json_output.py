"""The keys that each command prints with --json, found by running it."""

import json
import shlex

from released import sample
from released.shapes import labelled, shape_of
from support.follower import following
from support.programs import BIN, wait_for
from support.receivers import HookHandler, receiving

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
    "log -p",
    "diff -r 1:2 --stat",
    "grep motor",
    "attributes",
    "attributes pcb.brd",
    "profile",
    "report tests passed --link https://example.com/run",
]
FOR_AN_ADMIN = [
    "access",
    "access --user alice",
    "audit",
    "purge src",
    "retain *.c --versions 1",
    "usage",
    "collection list",
    "group list",
    "invite carol",
]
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


def tidy_and_search(recorder, copy):
    copy.write({"stray.txt": "1\n", "new.txt": "edited\n"})
    lines = [
        "clean --apply",
        "revert new.txt",
        "bisect start --good 1 --bad side",
        "bisect bad",
        "bisect reset",
        "revert -r 1 src/motor.c",
        "init-rules kicad",
    ]
    for line in lines:
        recorder.run(copy, line)


def review(recorder, author, reviewer, admin):
    recorder.run(admin, "protect main --approvals 1")
    author.flr("switch", "-c", "brake")
    author.commit({"src/brake.c": "// TODO: brake\n"})
    recorder.run(author, f"review open -m Brake --reviewer {reviewer.user.name}")
    for line in ("review comment 1 src/brake.c:1 -m How?", "review object 1 -m No"):
        recorder.run(reviewer, line)
    for line in ("inbox", "review close 1", "review reopen 1", "review edit 1 -m Brakes"):
        recorder.run(author, line)
    recorder.run(reviewer, "review approve 1")
    for line in ("review list", "review show 1", "review diff 1", "review merge 1"):
        recorder.run(author, line)
    for line in ("protect", "protect main --off"):
        recorder.run(admin, line)


def use_a_webhook(recorder, server, admin):
    with receiving(HookHandler) as hook:
        server.configure(f"[Webhooks]\nhosts = 127.0.0.1:{hook.port}\n")
        # The address has another port on each run, so it stays out of the label.
        recorder.add("flr webhook add", admin.json("webhook", "add", hook.url))
        admin.commit({"hooked.txt": "1\n"})
        wait_for(
            lambda: [item["state"] for item in admin.json("webhook", "log", 1)] == ["delivered"]
        )
        for line in ("webhook list", "webhook log 1", "webhook redeliver 1"):
            recorder.run(admin, line)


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
    admin.flr("group", "create", "art", "alice")
    for line in FOR_AN_ADMIN:
        recorder.run(admin, line)
    for line in OF_THE_SERVER:
        recorder.add(f"flr-server {line}", json.loads(server.admin(*line.split(), "--json").out))

    tidy_and_search(recorder, copy.user.checkout())
    change_files(recorder, copy, server.writer.checkout())
    review(recorder, copy.user.checkout(), server.writer.checkout(), admin)
    use_a_webhook(recorder, server, admin)
    return recorder.found
