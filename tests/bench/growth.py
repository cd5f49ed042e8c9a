"""FLR beside itself, with ten times the files, ten times the revisions, and a huge file."""

import time
import urllib.request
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
# These read every file, so ten times the files may take ten times as long.
WHOLE_TREE = ["Import", "Indexing comments", "Checkout", "`status`"]


def page_seconds(url):
    """Each request has an address of its own, so that the page is made anew."""
    taken = []
    for n in range(RUNS):
        start = time.perf_counter()
        with urllib.request.urlopen(f"{url}{'&' if '?' in url else '?'}n={n}") as page:
            page.read()
        taken.append(time.perf_counter() - start)
    return median(taken)


def measure(root, files, revisions):
    stream = generated_history(files, revisions, hot_every=100)
    path = source_path(4321)
    with Flr(root / "run") as flr:

        def typical(script, before="true"):
            runs = (flr.shell(before, "second") or flr.timed(script, "second") for _ in range(RUNS))
            return median(usage.seconds for usage in runs)

        with flr.running():
            flr.shell(flr.start_collection)
            found = {"Import": flr.timed(flr.import_stream, stdin=stream).seconds}
            found["Indexing comments"] = flr.timed("flr-server reindex --data data").seconds
            checkout = flr.timed(flr.checkout)
            found["Checkout"] = checkout.seconds
            found["`status`"] = typical("flr status")
            found["`commit PATH`"] = typical(f"flr commit -m edit {path}", f"echo ';' >>{path}")
            found["`log -n 50`"] = typical("flr log -n 50")
            for title, page in PAGES.items():
                found[f"Page: {title}"] = page_seconds(f"http://127.0.0.1:{flr.web_port}/{page}")
        return found, f"{mebibytes(checkout.memory)}, {mebibytes(flr.server_memory)}"


def run(options):
    results, memory = zip(*(measure(options.folder, *size) for size in SIZES), strict=True)
    rows = []
    for title, usual in results[0].items():
        ratios = [result[title] / usual for result in results[1:]]
        most = None if title in WHOLE_TREE else 2
        marks = [", **missed**" if most and ratio > most else "" for ratio in ratios]
        cells = [times(ratio) + mark for ratio, mark in zip(ratios, marks, strict=True)]
        rows.append([title, seconds(usual), *cells])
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
