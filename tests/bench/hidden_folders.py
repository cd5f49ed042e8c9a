"""What hidden folders cost the user from whom they are hidden."""

import shutil
from statistics import median

from report import seconds, table, times
from systems import Flr
from workloads import check_identical, generated_history, workload_files

RULES = 200
SERVER = "flr://127.0.0.1:$PORT"
AS_GUEST = "FLR_TOKEN=$GUEST flr"


def add_guest(flr):
    flr.shell(f"{flr.start_collection}; flr access --private --url {SERVER}/c")
    flr.shell("flr-server user add guest --data data")
    flr.env["GUEST"] = flr.shell("flr-server token create guest --data data").decode().strip()


def grant(flr, words, collection="c"):
    flr.shell(f"flr grant guest {words} --url {SERVER}/{collection}")


def checkout_seconds(flr, collection):
    shutil.rmtree(flr.folder / collection, ignore_errors=True)
    return flr.timed(f"{AS_GUEST} checkout {SERVER}/{collection}").seconds


def row(title, hidden, plain, target=""):
    return [title, seconds(hidden), seconds(plain), times(hidden / plain), target]


def checkout_rows(flr, files, runs):
    flr.shell(f"flr checkout {SERVER}/c first")
    shutil.copytree(files, flr.folder / "first", symlinks=True, dirs_exist_ok=True)
    flr.shell(f"{flr.commit}; {flr.catch_up}", "first")
    leaves = sorted(
        path.relative_to(files)
        for path in files.rglob("*")
        if path.is_dir() and not any(item.is_dir() for item in path.iterdir())
    )
    grant(flr, "read --only boost")
    for folder in leaves[:: len(leaves) // RULES][: RULES - 1]:
        grant(flr, f"none --folder {folder}")

    # A second collection holds only the files that the guest sees.
    checkout_seconds(flr, "c")
    flr.shell(f"flr create {SERVER}/plain; flr checkout {SERVER}/plain same; cp -a c/boost same")
    flr.shell(f"{flr.commit}; {flr.catch_up}", "same")
    grant(flr, "read", "plain")

    first, later, plain = [], [], []
    for number in range(runs):
        # A new rule makes the server forget all that it had worked out for the guest.
        grant(flr, f"none --folder absent{number}")
        first.append(checkout_seconds(flr, "c"))
        plain.append(checkout_seconds(flr, "plain"))
        later.append(checkout_seconds(flr, "c"))
    check_identical(flr.folder / "plain/boost", flr.folder / "c/boost")
    return [
        row("tree: the first checkout under new rules", median(first), median(plain), "1.2x"),
        row("tree: a later checkout", median(later), median(plain), "1.2x"),
    ]


def history_rows(flr, runs):
    flr.shell(flr.import_stream, stdin=generated_history(14_000, 30_000, hot_every=100))
    flr.shell(f"flr-server reindex --data data; flr checkout {SERVER}/c first")
    grant(flr, "read --only part3/unit4")
    flr.shell(f"{AS_GUEST} checkout {SERVER}/c guest")
    first, later, plain = [], [], []
    for number in range(runs):
        grant(flr, f"none --folder part3/unit4/absent{number}")
        first.append(flr.timed(f"{AS_GUEST} log -n 50", "guest").seconds)
        later.append(flr.timed(f"{AS_GUEST} log -n 50", "guest").seconds)
        plain.append(flr.timed("flr log -n 50 part3/unit4", "first").seconds)
    return [
        row("30,000 revisions: the first `log` under new rules", median(first), median(plain)),
        row("30,000 revisions: a later `log`", median(later), median(plain)),
    ]


def run(options):
    with Flr(options.folder / "run") as flr, flr.running():
        add_guest(flr)
        rows = checkout_rows(flr, workload_files(options.folder, "tree"), options.runs)
    with Flr(options.folder / "run") as flr, flr.running():
        add_guest(flr)
        rows += history_rows(flr, options.runs)
    table(["", "With hidden folders", "Without", "Ratio", "Target: at most"], rows)
