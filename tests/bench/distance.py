"""FLR through a relay on loopback that adds 50 ms to each round trip, and to connecting."""

import contextlib
import queue
import shutil
import socket
import threading
import time
from statistics import median

from report import seconds, table
from systems import Flr
from workloads import check_identical, workload_files

ROUND_TRIP = 0.05


def in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def deliver(parcels, target):
    with contextlib.suppress(OSError):
        for due, data in iter(parcels.get, None):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


def relay(source, target, wait):
    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    time.sleep(wait)
    parcels = queue.SimpleQueue()
    in_background(deliver, parcels, target)
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 20):
            parcels.put((time.monotonic() + ROUND_TRIP / 2, data))
    parcels.put(None)


def accept(listener, port):
    while True:
        client = listener.accept()[0]
        server = socket.create_connection(("127.0.0.1", port))
        in_background(relay, client, server, ROUND_TRIP)
        in_background(relay, server, client, 0)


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
    listener = socket.create_server(("127.0.0.1", 0))
    with Flr(options.folder / "run") as flr, flr.running():
        in_background(accept, listener, flr.port)
        flr.shell(flr.start_copy)
        shutil.copytree(files, flr.folder / "first", symlinks=True, dirs_exist_ok=True)
        flr.shell(f"{flr.commit}; {flr.catch_up}", "first")
        near, far = (
            measure(flr, port, files, options.runs)
            for port in (flr.port, listener.getsockname()[1])
        )
    delay, trips = far[0] - near[0], round((far[1] - near[1]) / ROUND_TRIP)
    rows = [
        ["tree: fresh checkout", seconds(near[0]), seconds(far[0]), seconds(delay), "2 s"],
        ["tree: commit one edit", seconds(near[1]), seconds(far[1]), f"{trips} round trips", "6"],
    ]
    table(["", "Directly", "50 ms away", "Added", "Target: at most"], rows)
