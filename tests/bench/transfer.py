"""Times a first commit, and a fresh checkout after a restart of the server, on real files."""

import argparse
import filecmp
import shutil
import statistics
import subprocess
from pathlib import Path

from systems import SYSTEMS

WORKLOADS = {
    "tree": "apt-get download -qq libboost1.74-dev; dpkg -x *.deb all; mv all/usr/include files",
    "assets": """apt-get download -qq supertuxkart-data; dpkg -x *.deb all
        mv all/usr/share/games files""",
    "bigfile": """apt-get download -qq supertuxkart-data; dpkg -x *.deb all; mkdir part
        tar c --sort=name -C all/usr/share games | head -c 512M >part/big.tar; mv part files""",
}


def workload_files(root: Path, name: str) -> Path:
    folder = root / name
    if not (folder / "files").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.run(["sh", "-ec", WORKLOADS[name] + "; rm -r all *.deb"], cwd=folder, check=True)
    return folder / "files"


def check_identical(source: Path, copy: Path) -> None:
    for original in source.rglob("*"):
        twin = copy / original.relative_to(source)
        if original.is_symlink():
            assert twin.readlink() == original.readlink(), twin
        elif original.is_file():
            assert filecmp.cmp(original, twin, shallow=False), twin


def measure(name: str, files: Path, folder: Path) -> tuple[float, float, int, int]:
    """Seconds to commit and to check out, and the peak MiB of client and server."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    system = SYSTEMS[name](folder)
    system.shell(system.create)
    system.start()
    try:
        system.shell(system.start_copy)
        shutil.copytree(files, folder / "first", symlinks=True, dirs_exist_ok=True)
        commit, commit_peak = system.timed(system.commit, "first")
        first_server_peak = system.stop()
        system.start()
        checkout, checkout_peak = system.timed(system.checkout)
    finally:
        second_server_peak = system.stop()
    check_identical(files, folder / "second")
    shutil.rmtree(folder)
    return (
        commit,
        checkout,
        max(commit_peak, checkout_peak),
        max(first_server_peak, second_server_peak),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the workloads are kept")
    parser.add_argument("--workloads", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--runs", type=int, default=1, help="the median of this many is shown")
    options = parser.parse_args()
    root = options.folder.resolve()

    print("| Workload | System | First commit | Fresh checkout | Client peak | Server peak |")
    print("|---|---|---|---|---|---|")
    for workload in options.workloads:
        files = workload_files(root, workload)
        for name in options.systems:
            runs = [measure(name, files, root / "run") for _ in range(options.runs)]
            commit, checkout, client, server = map(statistics.median, zip(*runs, strict=True))
            # The peers serve from child processes, whose memory is not seen here.
            served = f"{server:.0f} MiB" if name == "flr" else ""
            times = f"{commit:.2f} s | {checkout:.2f} s"
            print(f"| {workload} | {name} | {times} | {client:.0f} MiB | {served} |", flush=True)


if __name__ == "__main__":
    main()
