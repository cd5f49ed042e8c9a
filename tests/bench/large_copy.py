"""The two daily commands beside git, in a working copy of 140,000 generated files."""

from contextlib import ExitStack
from statistics import median

from report import against, seconds, table
from systems import Flr, Git
from workloads import generated_history, source_path

FILES = 140_000
RUNS = 9


def run(options):
    stream = generated_history(FILES, 1, hot_every=1)
    with ExitStack() as stack:
        flr, git = (stack.enter_context(kind(options.folder / kind.name)) for kind in (Flr, Git))
        for system in (flr, git):
            stack.enter_context(system.running())
        flr.shell(flr.start_collection)
        flr.shell(f"{flr.import_stream}; flr-server reindex --data data", stdin=stream)
        git.shell("git fast-import --quiet", "data/c", stdin=stream)
        for system in (flr, git):
            system.shell(system.checkout)
            system.shell(f"sleep 1; {system.status}", "second")

        def status(system):
            return system.timed(system.status, "second").seconds

        def commit(system):
            system.shell(f"echo '// edit' >>{source_path(4321)}", "second")
            return system.timed(system.commit_edit, "second").seconds

        rows = []
        for title, act, target in (("Clean status", status, 1.5), ("Commit one edit", commit, 3)):
            rounds = [(act(flr), act(git)) for _ in range(RUNS)]
            own, peer = map(median, zip(*rounds, strict=True))
            rows.append([title, seconds(own), seconds(peer), *against(peer / own, target)])
    table([f"{FILES:,} files", "FLR", "git", "Lead", "Target"], rows)
