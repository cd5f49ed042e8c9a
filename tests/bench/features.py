"""Each feature beside itself, at a usual size and at ten times that.

A feature's function fills a server to a size, and returns what to time there.
"""

import itertools
import time
from collections.abc import Callable
from contextlib import ExitStack
from statistics import median
from typing import NamedTuple

from hard_site import fresh_server, import_commits
from report import seconds, table, times

from support import packs
from support.content import MIB, noise
from support.git import commit, put
from support.receivers import HookHandler, receiving
from support.web import fetch

RUNS = 7
# How much longer ten times the size may take: for work that reads all of it, and for other work.
GROWS, STAYS = 12, 2
serial = itertools.count(1)


class Work(NamedTuple):
    title: str
    act: Callable
    limit: float


def command(copy, *words, limit=STAYS):
    name = " ".join(word for word in words[:2] if word.isalpha())
    return Work(f"`{name}`", lambda: copy.flr(*words), limit)


def small_commit(copy, path="note.txt"):
    return Work("`commit`", lambda: copy.commit({path: str(next(serial))}), STAYS)


def page(server, title, address, limit=STAYS):
    """Each request has a query of its own, so that none comes from the page cache."""

    def load():
        assert fetch(server, f"/c/robot/{address}?n={next(serial)}", server.writer).status == 200

    return Work(title, load, limit)


def import_files(server, paths):
    import_commits(server, [commit(1, *(put(path.encode(), path.encode()) for path in paths))])


def open_reviews(server, count, _stack):
    sides = [
        commit(n + 2, put(b"f%d.c" % n, b"int f;"), ref=b"side%d" % n, parents=[1])
        for n in range(count)
    ]
    import_commits(server, [commit(1, put(b"main.c", b"")), *sides])
    author, reviewer = server.user("alice").checkout(), server.writer.checkout()
    for n in range(count):
        author.flr("review", "open", "--from", f"side{n}", "-m", "Change", "--reviewer", "wendy")
    return [
        command(reviewer, "review", "list", limit=GROWS),
        command(reviewer, "inbox", limit=GROWS),
        command(reviewer, "review", "show", "1"),
        page(server, "their page", "reviews", GROWS),
        small_commit(author),
    ]


def discussions(server, count, _stack):
    copy = server.writer.checkout()
    copy.commit({"main.c": ""})
    copy.write({"main.c": "".join(f"int line{n};\n" for n in range(1000))})
    copy.flr("commit", "--review", "-m", "Change")
    for n in range(count):
        copy.flr("review", "comment", 1, f"main.c:{n + 1}", "-m", "Why?")
    copy.commit({"main.c": "int first;\n" + copy.read("main.c")})
    return [
        command(copy, "review", "show", "1", limit=GROWS),
        page(server, "its page", "reviews/1", GROWS),
        command(copy, "review", "comment", "1", "-m", "More"),
    ]


def hiding_rules(server, count, _stack):
    import_files(server, [f"open/{n}" for n in range(1000)] + [f"shut{n}/f" for n in range(count)])
    for n in range(count):
        server.root.flr("grant", "wendy", "none", "--folder", f"shut{n}", "--url", server.url())
    copy = server.writer.checkout()
    return [command(copy, "update"), command(copy, "log"), small_commit(copy, "open/1")]


def people(server, count, _stack):
    admin = server.root.checkout()
    for n in range(count):
        server.admin("user", "add", f"user{n}")
        if n % 10 == 9:
            members = [f"user{n - back}" for back in range(10)]
            admin.flr("group", "create", f"team{n}", "wendy", *members)
            admin.flr("grant", f"@team{n}", "write")
    copy = server.writer.checkout()
    return [command(admin, "access", limit=GROWS), small_commit(copy)]


def locks(server, count, _stack):
    paths = [f"art/{n // 100}/{n}.psd" for n in range(count)]
    import_files(server, [*paths, "code/main.c"])
    server.user("alice").checkout().flr("lock", *paths)
    copy = server.writer.checkout("--only", "code")
    return [
        command(copy, "status", limit=GROWS),
        command(copy, "lock", "code/main.c", limit=GROWS),
        small_commit(copy, "code/other.c"),
        page(server, "their page", "locks", GROWS),
    ]


def webhooks(server, count, stack):
    receiver = stack.enter_context(receiving(HookHandler))
    host = f"127.0.0.1:{receiver.server_address[1]}"
    server.configure(f"[Webhooks]\nhosts = {host}\n")
    for n in range(count):
        server.root.flr("webhook", "add", f"http://{host}/{n}", "--url", server.url())
    return [small_commit(server.writer.checkout())._replace(limit=GROWS)]


def versions(server, count, _stack):
    saves = [commit(n + 1, put(b"art%d.psd" % (n % 20), noise(2000, n))) for n in range(count)]
    import_commits(server, saves)
    copy = server.root.checkout()
    copy.flr("todo")
    backup = server.back_up()

    def bisect():
        copy.flr("bisect", "start", "--good", "1")
        copy.flr("bisect", "reset")

    return [
        command(copy, "retain", "*.psd", "--versions", "3", limit=GROWS),
        Work("`bisect start` and `reset`", bisect, GROWS),
        Work("`backup --update`", lambda: server.admin("backup", backup, "--update"), GROWS),
        page(server, "the page of activity", "activity"),
    ]


def packs_in_a_folder(server, count, _stack):
    packs.use(server, settings="folder = packs\n")
    writer = server.writer.checkout()
    for n in range(count):
        writer.commit({"big": noise(2 * MIB, n)})
    return [
        command(writer, "cat", "big", "-r", "1")._replace(title="`cat`"),
        Work(
            "a commit of 2 MiB",
            lambda: writer.commit({"big": noise(2 * MIB, 10**6 + next(serial))}),
            STAYS,
        ),
        Work("`compact`", lambda: server.admin("compact"), GROWS),
    ]


def empty_folders(server, count, _stack):
    copy = server.writer.checkout()
    names = [f"empty/{n}" for n in range(count)]
    for name in names:
        (copy / name).mkdir(parents=True)
    copy.flr("add", *names)
    copy.commit({"note.txt": ""})
    return [command(copy, "status", limit=GROWS), command(copy, "update", limit=GROWS)]


def attribute_rules(server, count, _stack):
    copy = server.writer.checkout()
    rules = "".join(f"*.kind{n} lock\n" for n in range(count))
    copy.commit({".flrattributes": rules} | {f"src/{n}.c": "" for n in range(2000)})
    return [Work("a checkout", server.writer.checkout, GROWS), small_commit(copy, "src/1.c")]


def searched_files(server, count, _stack):
    import_files(server, [f"src/{n // 100}/{n}.c" for n in range(count)])
    copy = server.writer.checkout()
    on_server = command(copy, "grep", "/77/", "-r", "main", limit=GROWS)
    return [command(copy, "grep", "/77/", limit=GROWS), on_server._replace(title="`grep -r`")]


FEATURES = [
    (open_reviews, 50, "open reviews"),
    (discussions, 50, "discussions in a review"),
    (hiding_rules, 50, "hidden folders"),
    (people, 50, "users, in groups of 10"),
    (locks, 500, "locks"),
    (webhooks, 2, "webhooks"),
    (versions, 1000, "versions"),
    (packs_in_a_folder, 20, "packs"),
    (empty_folders, 200, "empty folders"),
    (attribute_rules, 50, "lines in `.flrattributes`"),
    (searched_files, 8000, "files"),
]


def seconds_of(work):
    start = time.perf_counter()
    work.act()
    return time.perf_counter() - start


def rows_of(folder, fill, count, things):
    with ExitStack() as stack:
        sizes = [
            fill(stack.enter_context(fresh_server(folder / f"run{size}", web=True)), size, stack)
            for size in (count, 10 * count)
        ]
        for pair in zip(*sizes, strict=True):
            rounds = [[seconds_of(work) for work in pair] for _ in range(RUNS)]
            usual, large = map(median, zip(*rounds, strict=True))
            title, _, limit = pair[0]
            verdict = f"{limit}x" + ("" if large <= limit * usual else ", **missed**")
            yield [f"{count:,} {things}: {title}", seconds(usual), times(large / usual), verdict]


def run(options):
    rows = [row for feature in FEATURES for row in rows_of(options.folder, *feature)]
    table(["At the usual size", "Time", "At ten times that", "Target: at most"], rows)
