"""FLR beside itself, with ten times the files, ten times the revisions, and a huge file."""

import time
import urllib.request
from contextlib import ExitStack
from statistics import median

from report import mebibytes, seconds, table, times
from systems import Flr
from workloads import HOT_FILE, check_identical, generated_history, source_path

SIZES = [(14_000, 3000), (140_000, 3000), (14_000, 30_000)]
RUNS = 15
PAGES = {
    "Home": "",
    "Overview": "c/c",
    "A folder": "c/c/files/part3/unit4",
    "A file": f"c/c/files/{HOT_FILE}",
    "Blame": f"c/c/blame/{HOT_FILE}",
    "History": "c/c/log",
    "A file's history": f"c/c/log?path={HOT_FILE}",
    "A revision": "c/c/rev/2001",
    "Branches": "c/c/branches",
    "Go to file": "c/c/find?q=motor",
    "Notes": "c/c/notes",
    "Planned": "c/c/planned",
    "Stale": "c/c/stale",
    "Comment search": "c/c/search?q=phase7",
    "Docs": "c/c/docs",
    "Locks": "c/c/locks",
    "Discussions": "c/c/discussions",
}
# These remember part of their work, so the median would hide what the first request takes.
REMEMBERED = ["Blame", "Go to file", "Notes"]
# These read every file, so ten times the files may take ten times as long.
WHOLE_TREE = ["Import", "Indexing comments", "Checkout", "`status`"]


def page_seconds(flr, page):
    """Each request has an address of its own, so that the page is made anew."""
    url = f"http://127.0.0.1:{flr.web_port}/{page}{'&' if '?' in page else '?'}n={time.time_ns()}"
    start = time.perf_counter()
    with urllib.request.urlopen(url) as response:
        response.read()
    return time.perf_counter() - start


def command_seconds(flr, script, before="true"):
    flr.shell(before, "second")
    return flr.timed(script, "second").seconds


def fill(flr, files, revisions):
    """Returns the seconds of each step, and the checkout's memory."""
    flr.shell(flr.start_collection)
    stream = generated_history(files, revisions, hot_every=100)
    taken = [
        flr.timed(flr.import_stream, stdin=stream),
        flr.timed("flr-server reindex --data data"),
    ]
    taken.append(flr.timed(flr.checkout))
    return [usage.seconds for usage in taken], taken[-1].memory


def measure(sites):
    """The sizes take turns, so that a slow spell of the machine hits all alike."""

    def typical(seconds_at, *arguments):
        rounds = [[seconds_at(flr, *arguments) for flr in sites] for _ in range(RUNS)]
        return [median(column) for column in zip(*rounds, strict=True)], rounds[0]

    path = source_path(4321)
    found = {
        "`status`": typical(command_seconds, "flr status")[0],
        "`commit PATH`": typical(
            command_seconds, f"flr commit -m edit {path}", f"echo ';' >>{path}"
        )[0],
        "`log -n 50`": typical(command_seconds, "flr log -n 50")[0],
    }
    for title, page in PAGES.items():
        found[f"Page: {title}"], first = typical(page_seconds, page)
        if title in REMEMBERED:
            found[f"Page: {title}, the very first time"] = first
    return found


def run(options):
    with ExitStack() as folders:
        sites = [folders.enter_context(Flr(options.folder / f"run{n}")) for n in range(len(SIZES))]
        with ExitStack() as servers:
            for flr in sites:
                servers.enter_context(flr.running())
            steps, peaks = zip(
                *(fill(flr, *size) for flr, size in zip(sites, SIZES, strict=True)), strict=True
            )
            found = dict(zip(WHOLE_TREE, zip(*steps, strict=True), strict=False)) | measure(sites)

    rows = []
    for title, (usual, *larger) in found.items():
        cells = [title, seconds(usual)]
        for ratio in (taken / usual for taken in larger):
            cells.append(
                times(ratio) + (", **missed**" if ratio > 2 and title not in WHOLE_TREE else "")
            )
        rows.append(cells)
    memory = [
        f"{mebibytes(peak)}, {mebibytes(flr.server_memory)}"
        for peak, flr in zip(peaks, sites, strict=True)
    ]
    heading = ["", "14,000 files, 3,000 revisions", "140,000 files", "30,000 revisions"]
    table(heading, [*rows, ["Peak memory: checkout, server", *memory]])


def run_huge_file(options):
    """The content does not compress, and no two chunks are alike."""
    rows = []
    for label, mebibyte_count in [("512 MiB", 512), ("5 GiB", 5120)]:
        with Flr(options.folder / "run") as flr:
            with flr.running():
                flr.shell(flr.start_copy)
                noise = "openssl enc -aes-128-ctr -K 00 -iv 00 </dev/zero"
                flr.shell(f"{noise} | head -c {mebibyte_count}M >huge", "first")
                commit = flr.timed(flr.commit, "first")
            with flr.running():
                checkout = flr.timed(flr.checkout)
            check_identical(flr.folder / "first", flr.folder / "second")
        peaks = (max(commit.memory, checkout.memory), flr.server_memory)
        taken = (commit.seconds, checkout.seconds)
        rows.append([label, *map(seconds, taken), *map(mebibytes, peaks)])
    table(["One file", "Commit", "Checkout", "Client's peak", "Server's peak"], rows)
