"""FLR beside itself under harder conditions: TLS, a busy server, a huge tree, a long history."""

import shutil
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from report import mebibytes, seconds, table, times
from systems import Flr
from workloads import generated_history, source_path, workload_files

RUNS = 9
PEOPLE = 20
IN_VIEW = 20_000
# Counts of files and of revisions. The others are compared with the first.
SIZES = {
    "usual": (IN_VIEW, 100),
    "a million files, 20,000 in view": (1_000_000, 100),
    "100,000 revisions": (IN_VIEW, 100_000),
}


def row(name, usual, hard, limit):
    verdict = f"{limit:g}x" + ("" if hard <= limit * usual else ", **missed**")
    return [name, seconds(usual), seconds(hard), times(hard / usual), verdict]


def assets_times(options, scheme):
    """The seconds of a first commit, and of a checkout."""
    with Flr(options.folder / "run") as flr, flr.running():
        if scheme == "flrs":
            flr.shell("flr trust flrs://127.0.0.1:$PORT $(flr-server fingerprint --data data)")
        flr.shell(flr.start_copy.replace("flr://", f"{scheme}://"))
        files = workload_files(options.folder, "assets")
        shutil.copytree(files, flr.folder / "first", symlinks=True, dirs_exist_ok=True)
        commit = flr.timed(flr.commit, "first")
        return commit.seconds, flr.timed(flr.checkout.replace("flr://", f"{scheme}://")).seconds


def tls_rows(options):
    rounds = [[*assets_times(options, "flr"), *assets_times(options, "flrs")] for _ in range(3)]
    commit, checkout, secure_commit, secure_checkout = map(median, zip(*rounds, strict=True))
    yield row("`assets` over TLS: first commit", commit, secure_commit, 1.3)
    yield row("`assets` over TLS: fresh checkout", checkout, secure_checkout, 1.3)


def busy_rows(options):
    """The others' clients have the lowest priority, since they would run on other machines."""
    with Flr(options.folder / "run") as flr, flr.running(), ExitStack() as others:
        flr.shell(flr.start_copy)
        files = workload_files(options.folder, "assets")
        shutil.copytree(files, flr.folder / "first", symlinks=True, dirs_exist_ok=True)
        flr.shell(f"echo 0 >note.txt; {flr.commit}; {flr.catch_up}", "first")

        def commit_seconds():
            return flr.timed(
                f"echo edit >>note.txt; {flr.commit_edit}", "first", syncs=False
            ).seconds

        alone = median(commit_seconds() for _ in range(RUNS))
        checkouts = [
            others.enter_context(
                subprocess.Popen(
                    ["nice", "-n19", "sh", "-c", f"exec {flr.checkout}{n}"],
                    cwd=flr.folder,
                    env=flr.env,
                    stdout=subprocess.DEVNULL,
                )
            )
            for n in range(PEOPLE)
        ]
        beside = []
        while all(checkout.poll() is None for checkout in checkouts):
            beside.append(commit_seconds())
        assert [checkout.wait() for checkout in checkouts] == [0] * PEOPLE
    yield row(
        f"A one-edit commit while {PEOPLE} people check `assets` out", alone, median(beside), 5
    )


def fill(flr, files, revisions):
    """Every size gets two working copies of the same files."""
    folders = " ".join(f"--only part{n}" for n in range(IN_VIEW // 1000))
    flr.shell(flr.start_collection)
    flr.shell(flr.import_stream, stdin=generated_history(files, revisions, hot_every=100))
    flr.shell(f"flr-server reindex --data data; {flr.checkout} {folders}")
    flr.shell(f"{flr.checkout.replace('second', 'first')} {folders}")


def daily_rows(options):
    path = source_path(4321)
    commands = {
        "`status`": ("true", "flr status"),
        "`lock`": ("true", f"flr lock {path}"),
        "`commit`": (f"echo '// edit' >>{path}", "flr commit -m edit"),
        "`update`": ("cd ../first", "flr update"),
    }
    taken = {name: defaultdict(list) for name in commands}
    with ExitStack() as stack:
        sites = {}
        for number, what in enumerate(SIZES):
            sites[what] = stack.enter_context(Flr(options.folder / f"run{number}"))
            stack.enter_context(sites[what].running())
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda what: fill(sites[what], *SIZES[what]), SIZES))
        for _ in range(RUNS):
            for name, (before, command) in commands.items():
                for what, flr in sites.items():
                    taken[name][what].append(flr.timed(f"{before}; {command}", "second").seconds)

    usual, *harder = SIZES
    for what in harder:
        for name, runs in taken.items():
            yield row(f"{name} with {what}", median(runs[usual]), median(runs[what]), 2)
        peaks = [sites[size].server_memory for size in (usual, what)]
        verdict = "256 MiB" + ("" if peaks[1] <= 256 << 20 else ", **missed**")
        yield ["The server's peak memory, with the import", *map(mebibytes, peaks), "", verdict]


def run(options):
    rows = [*tls_rows(options), *busy_rows(options), *daily_rows(options)]
    table(["Condition", "Without it", "With it", "Ratio", "Target: at most"], rows)
