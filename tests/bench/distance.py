"""FLR through a relay on loopback that adds 50 ms to each round trip, and to connecting."""

import shutil
from statistics import median

from report import seconds, table
from systems import Flr
from workloads import check_identical, workload_files

from support.slow_link import SlowLink

ROUND_TRIP = 0.05


def measure(flr, port, files, runs):
    flr.env["PORT"] = str(port)
    flr.shell("echo secret | flr login flr://127.0.0.1:$PORT --user bench --password-stdin")
    checkouts, commits = [], []
    for _ in range(runs):
        folder = f"copy-{port}-{len(checkouts)}"
        checkouts.append(flr.timed(f"flr checkout flr://127.0.0.1:$PORT/c {folder} -r 1").seconds)
    check_identical(files, flr.folder / folder)
    flr.shell(flr.update, folder)
    for n in range(runs):
        flr.shell(f"echo '#define EDIT_{n} 1' >>boost/asio/ip/tcp.hpp", folder)
        commits.append(flr.timed(flr.commit_edit, folder).seconds)
    return median(checkouts), median(commits)


def run(options):
    files = workload_files(options.folder, "tree")
    with Flr(options.folder / "run") as flr, flr.running():
        link = SlowLink(flr.port, ROUND_TRIP)
        flr.shell(flr.start_copy)
        shutil.copytree(files, flr.folder / "first", symlinks=True, dirs_exist_ok=True)
        flr.shell(f"{flr.commit}; {flr.catch_up}", "first")
        near, far = (measure(flr, port, files, options.runs) for port in (flr.port, link.port))
    delay, trips = far[0] - near[0], round((far[1] - near[1]) / ROUND_TRIP)
    rows = [
        ["tree: fresh checkout", seconds(near[0]), seconds(far[0]), seconds(delay), "2 s"],
        ["tree: commit one edit", seconds(near[1]), seconds(far[1]), f"{trips} round trips", "6"],
    ]
    table(["", "Directly", "50 ms away", "Added", "Target: at most"], rows)
