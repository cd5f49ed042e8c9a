"""What packs, backups and an office cache cost, on the workload `assets`."""

import contextlib
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from report import mebibytes, seconds, size, table, times
from systems import Flr
from workloads import check_identical, workload_files

from support.bucket import KEYS, WEED, object_store
from support.programs import free_port, is_listening, serving
from support.slow_link import SlowLink

RATE = 100e6 / 8
MAIN = "flr://127.0.0.1:$PORT"


def commit_all(flr, files, url=MAIN):
    flr.shell(f"flr checkout {url}/c first")
    shutil.copytree(files, flr.folder / "first", symlinks=True, dirs_exist_ok=True)
    return flr.timed(flr.commit, "first").seconds


def checkout_seconds(flr, url=MAIN, name="second"):
    shutil.rmtree(flr.folder / name, ignore_errors=True)
    return flr.timed(f"flr checkout {url}/c {name}").seconds


def log_in_at(flr, port):
    url = f"flr://127.0.0.1:{port}"
    flr.shell(f"echo secret | flr login {url} --user bench --password-stdin")
    return url


def backup_rows(flr, title):
    """The bytes are those that the process has given to write()."""
    rows = []
    for step in ("the first backup", "an update after one edit"):
        script = "flr-server backup backup --update --data data && cat /proc/$$/io >io"
        use = flr.timed(script)
        written = int((flr.folder / "io").read_text().split("wchar:")[1].split()[0])
        rows.append(
            [f"{title}: {step}", seconds(use.seconds), size(written), mebibytes(use.memory)]
        )
        flr.shell(f"head -c 1000000 /dev/urandom >edit; {flr.commit}", "first")
    shutil.rmtree(flr.folder / "backup")
    flr.shell(f"rm edit; {flr.commit}", "first")
    return rows


def measure_packs(options, files, store):
    link = SlowLink(store.port, round_trip=0.02)
    bucket = f"bucket = http://127.0.0.1:{link.port}/flr\naccess_key = {KEYS['accessKey']}\n"
    settings = f"[Storage]\nfolder = packs\n{bucket}secret_key = {KEYS['secretKey']}\n"
    with Flr(options.folder / "run") as flr, contextlib.closing(link):

        def checkouts():
            return median(checkout_seconds(flr) for _ in range(options.runs))

        with flr.running():
            flr.shell(flr.start_collection)
            commit_all(flr, files)
            flr.shell(flr.catch_up, "first")
            taken = {"the database": checkouts()}
            backups = backup_rows(flr, "Without packs")
        (flr.folder / "data/config.ini").write_text(settings)
        with flr.running():
            moves = [flr.timed("flr-server move --to folder --data data").seconds]
            taken["a folder"] = checkouts()
            backups += backup_rows(flr, "With packs")
            database = (flr.folder / "data/collections/c.db").stat().st_size
            moves.append(flr.timed("flr-server move --to bucket --data data").seconds)
        cold, warm = [], []
        for _ in range(options.runs):
            shutil.rmtree(flr.folder / "data/cached-content", ignore_errors=True)
            with flr.running():
                cold.append(checkout_seconds(flr))
                warm.append(checkout_seconds(flr))
        taken |= {"a bucket, 20 ms away": median(cold), "the same, again": median(warm)}
        check_identical(files, flr.folder / "second")
    rows = [[name, seconds(t), times(t / taken["a folder"])] for name, t in taken.items()]
    table(["A checkout from", "Time", "Against a folder"], rows)
    table(["", "Time", "Written", "Peak memory"], backups)
    print(f"Moving into the folder: {seconds(moves[0])}; on into the bucket: {seconds(moves[1])}.")
    print(
        f"The database then: {size(database)}. The server's peak: {mebibytes(flr.server_memory)}.\n"
    )


def measure_office(options, files):
    rows = []
    with Flr(options.folder / "run") as flr, flr.running():
        flr.shell(flr.start_collection)
        link = SlowLink(flr.port, round_trip=0.08, rate=RATE)

        def add_row(title, work, direction="down"):
            before = dict(link.sent)
            taken = work()
            moved = {way: link.sent[way] - before[way] for way in before}
            share = moved[direction] / taken / RATE
            rows.append([title, seconds(taken), size(sum(moved.values())), f"{share:.0%}"])

        far = log_in_at(flr, link.port)
        add_row("A commit, directly", lambda: commit_all(flr, files, far), "up")
        add_row("A checkout, directly", lambda: checkout_seconds(flr, far))
        port = free_port()
        words = ["flr-server", "cache", "--upstream", far, "--size", "2G", "--port", str(port)]
        started = {"cwd": flr.folder, "env": flr.env, "is_ready": lambda: is_listening(port)}
        with serving([*words, "--data", "office"], **started) as cache:
            near = log_in_at(flr, port)

            def together(scripts):
                start = time.perf_counter()
                with ThreadPoolExecutor(20) as pool:
                    list(pool.map(flr.shell, scripts))
                return time.perf_counter() - start

            checkouts = [f"flr checkout {near}/c crowd{n}" for n in range(20)]
            add_row("20 checkouts together, through an empty cache", lambda: together(checkouts))
            add_row("One more checkout", lambda: checkout_seconds(flr, near))
            check_identical(files, flr.folder / "second")
            edit = "head -c 20M /dev/urandom >new$$; flr commit -A -m new new$$"
            commits = [f"cd crowd{n}; {edit}" for n in range(20)]
            add_row("20 commits of 20 MiB together", lambda: together(commits), "up")
            status = Path(f"/proc/{cache.pid}/status").read_text()
    table(["80 ms and 100 Mbit/s away", "Time", "Across the link", "Of its rate"], rows)
    print(f"The cache's peak: {mebibytes(int(status.split('VmHWM:')[1].split()[0]) << 10)}.\n")


def run_packs(options):
    assert WEED, "run this through `make s3-bench`"
    folder = options.folder / "seaweed"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with object_store(folder) as store:
        measure_packs(options, workload_files(options.folder, "assets"), store)
    shutil.rmtree(folder)


def run_office(options):
    measure_office(options, workload_files(options.folder, "assets"))
