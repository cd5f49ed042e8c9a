"""Commits, checkouts and edits of real files, in each system."""

import shutil
import time
from collections import defaultdict
from statistics import median

from report import against, chart, mebibytes, seconds, size, table, times
from systems import SYSTEMS, FlrWithPacks
from workloads import check_identical, workload_files

# How many times better than the best peer FLR should be.
TARGETS = {
    "tree: first commit": 7,
    "tree: fresh checkout": 2.5,
    "tree: clean status": 1.5,
    "tree: commit one edit": 3,
    "assets: first commit": 7,
    "assets: fresh checkout": 7,
    "bigfile: first commit": 2.5,
    "bigfile: fresh checkout": 8,
    "bigfile: commit the edit": 15,
    "bigfile: update to the edit": 8,
    "bigfile: server growth for the edit": 12,
    "tree: server size": 0.57,
    "assets: server size": 0.95,
}
QUICK_RUNS = 5
# A system that has spent this long on a workload is not run again.
MOST_SECONDS = 45


def edit_a_source_file(system, note):
    system.shell(system.status, "second")
    for _ in range(QUICK_RUNS):
        note("clean status", system.timed(system.status, "second"))
    for n in range(QUICK_RUNS):
        system.shell(f"echo '#define EDIT_{n} 1' >>boost/asio/ip/tcp.hpp", "first")
        note("commit one edit", system.timed(system.commit_edit, "first"))


def edit_the_big_file(system, note):
    file = system.folder / "first/big.tar"
    content = file.read_bytes()
    file.write_bytes(content[: len(content) // 2] + b"edit" * 24 + content[len(content) // 2 :])
    note("commit the edit", system.timed(system.commit_edit, "first"))
    note("update to the edit", system.timed(system.update, "second"))
    check_identical(system.folder / "first", system.folder / "second")


def first_commit(system, files):
    system.shell(system.start_copy)
    shutil.copytree(files, system.folder / "first", symlinks=True, dirs_exist_ok=True)
    return system.timed(system.commit, "first")


def measure(system, workload, files, note, note_size):
    """The server is restarted between the first commit and the checkout."""
    with system.running():
        note("first commit", first_commit(system, files))
        system.shell(system.catch_up, "first")
    stored = system.stored()
    note_size("server size", stored)
    with system.running():
        note("fresh checkout", system.timed(system.checkout))
        check_identical(files, system.folder / "second")
        if workload == "tree":
            edit_a_source_file(system, note)
        elif workload == "bigfile":
            edit_the_big_file(system, note)
    if workload == "bigfile":
        # The edit may fit into room that a file already has. That counts as one kilobyte.
        note_size("server growth for the edit", max(system.stored() - stored, 1000))


class Figures:
    """Each maps a row's title and a system's name to what was measured."""

    def __init__(self):
        self.usage = defaultdict(lambda: defaultdict(list))
        self.sizes = defaultdict(lambda: defaultdict(list))
        self.server_memory = defaultdict(int)

    def add_run(self, kind, workload, root):
        def noting(rows):
            return lambda title, value: rows[f"{workload}: {title}"][kind.name].append(value)

        with kind(root / "run") as system:
            files = workload_files(root, workload)
            measure(system, workload, files, noting(self.usage), noting(self.sizes))
        if kind.name == "FLR":
            self.server_memory[workload] = max(self.server_memory[workload], system.server_memory)


def summed_up(rows, summary):
    return {
        title: {name: summary(runs) for name, runs in row.items()} for title, row in rows.items()
    }


def comparison(heading, rows, names, show, has_targets=True):
    lines = []
    for title, row in rows.items():
        cells = [title] + [show(row[name]) if name in row else "" for name in names]
        peers = {name: value for name, value in row.items() if name != "FLR"}
        served = [value for name, value in peers.items() if name != "Git LFS"]
        if has_targets and served and "FLR" in row:
            cells += against(min(served) / row["FLR"], TARGETS.get(title))
            cells.append(times(peers["Git LFS"] / row["FLR"]) if "Git LFS" in peers else "")
        lines.append(cells)
    ratios = ["Lead on best server", "Target", "Lead on Git LFS"] if has_targets else []
    table([heading, *names, *ratios], lines)


def commit_into_packs(options, row):
    """`row` has the other systems' seconds for the big file's first commit."""
    runs = []
    for _ in range(options.runs):
        with FlrWithPacks(options.folder / "run") as flr, flr.running():
            runs.append(first_commit(flr, workload_files(options.folder, "bigfile")).seconds)
    own = median(runs)
    peers = [value for name, value in row.items() if name not in ("FLR", "Git LFS")]
    cells = against(min(peers) / own, 4) if peers else ["", ""]
    heading = ["With packs in a folder", "FLR", "Lead on best server", "Target"]
    table(heading, [["bigfile: first commit", seconds(own), *cells]])


def run(options):
    figures = Figures()
    kinds = [SYSTEMS[name] for name in options.systems]
    for workload in options.workloads:
        workload_files(options.folder, workload)
        for kind in kinds:
            if (workload, kind.name) == ("tree", "Git LFS"):
                continue
            start = time.monotonic()
            for _ in range(options.runs):
                if time.monotonic() - start < MOST_SECONDS:
                    figures.add_run(kind, workload, options.folder)

    names = [kind.name for kind in kinds]
    taken = summed_up(figures.usage, lambda runs: median(usage.seconds for usage in runs))
    comparison("Time", taken, names, seconds)
    if "bigfile" in options.workloads:
        commit_into_packs(options, taken["bigfile: first commit"])
    comparison("Stored", summed_up(figures.sizes, median), names, size)
    sent = summed_up(figures.usage, lambda runs: median(usage.sent for usage in runs))
    comparison("Sent", sent, [name for name in names if name != "Git LFS"], size, False)
    peaks = summed_up(figures.usage, lambda runs: max(usage.memory for usage in runs))
    comparison("Client's peak memory", peaks, names, mebibytes, False)
    rows = [[name, mebibytes(peak)] for name, peak in figures.server_memory.items()]
    table(["Workload", "flr-server's peak memory"], rows)
    (options.folder / "performance.svg").write_text(chart(taken))
