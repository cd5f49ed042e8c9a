"""One history, both in git and in FLR, for the judges that compare the two."""

import argparse
import os
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from support.programs import run
from support.world import Server


class Twins:
    """The current branch of a git repository, imported into the server's empty collection.

    Git works in a bare clone. So the repository is only read, and its settings count for nothing.
    """

    def __init__(self, server, repository):
        self.server = server
        self.clone = server.folder / "judge.git"
        words = ["clone", "--bare", "--shared", "--single-branch", "--no-tags"]
        run("git", *words, repository, self.clone, env=self.git_environment())
        rows = (line.split() for line in self.git("rev-list", "--parents", "HEAD").out.splitlines())
        self.parents = {commit: parents for commit, *parents in rows}
        self.head = self.git("rev-parse", "HEAD").out.strip()

        server.root.flr("import", server.url(), "--git", self.clone, timeout=None)
        self.copy = server.root.checkout()
        self.numbers = self.pair_up()
        self.known_renames = {}

    def git_environment(self):
        home = str(self.server.folder)
        return {"HOME": home, "GIT_CONFIG_NOSYSTEM": "1", "GIT_LITERAL_PATHSPECS": "1"}

    def git(self, *words, **options):
        return run("git", *words, cwd=self.clone, env=self.git_environment(), **options)

    def pair_up(self):
        """The revision number of each commit, from walking down both graphs side by side."""
        log = self.copy.json("log")
        parents = {entry["revision"]: entry["parents"] for entry in log}
        numbers = {}
        waiting = [(self.head, log[0]["revision"])]
        while waiting:
            commit, number = waiting.pop()
            if commit not in numbers:
                numbers[commit] = number
                waiting += zip(self.parents[commit], parents[number], strict=True)
        return numbers

    def tree(self, name):
        """The mode and the id of each file and submodule."""
        entries = {}
        for row in self.git("ls-tree", "-r", "-z", name).out.split("\0")[:-1]:
            facts, path = row.split("\t", 1)
            mode, _, blob = facts.split()
            entries[path] = (mode, blob)
        return entries

    def commits_without(self, path, commits):
        questions = "".join(f"{commit}:{path}\0" for commit in commits)
        answers = self.git("cat-file", "-z", "--batch-check=found", stdin=os.fsencode(questions))
        # Git repeats only the questions that it has no answer to.
        return set(re.findall(r"^([0-9a-f]{40}):", answers.out, re.M))

    def renames(self, old, new):
        """The old name of each file that git finds renamed between two commits, by its new name."""
        if (old, new) not in self.known_renames:
            options = ["-r", "-z", "-M", "-l0", "--diff-filter=R", "--name-status"]
            fields = self.git("diff-tree", *options, old, new).out.split("\0")
            self.known_renames[old, new] = dict(zip(fields[2::3], fields[1::3], strict=True))
        return self.known_renames[old, new]


class Verdict:
    """Counts by their names. A miss is a fault of FLR's; a remark is an accepted difference."""

    def __init__(self):
        self.counts = Counter()
        self.misses = []
        self.remarks = []

    def show(self, title):
        lines = [title]
        lines += [f"  {count:9,}  {name}" for name, count in sorted(self.counts.items())]
        lines += [f"  {remark}" for remark in self.remarks]
        lines += [f"  MISS: {miss}" for miss in self.misses]
        print("\n".join(lines).encode(errors="backslashreplace").decode(), flush=True)


def sample(items, size):
    """At most `size` of the items, in their order. All of them if that is None."""
    if size is None or size >= len(items):
        return items
    return [items[index] for index in sorted(random.Random(0).sample(range(len(items)), size))]


def judge_all(judge, generate, description, things):
    """Runs a judge on what the command line names, and returns the exit status.

    Each history gets a server of its own. All is kept in memory, where syncing costs nothing.
    """
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("repositories", nargs="*", type=Path, metavar="REPOSITORY")
    parser.add_argument("--seeds", type=int, default=0, metavar="N", help="generate N histories")
    parser.add_argument("--sample", type=int, metavar="N", help=f"judge only N {things} of each")
    arguments = parser.parse_args()
    sources = [*arguments.repositories, *range(arguments.seeds)]
    if not sources:
        parser.error("name a repository, or pass --seeds")

    total = Verdict()
    for source in sources:
        with tempfile.TemporaryDirectory(dir="/dev/shm") as name, Server(Path(name)) as server:
            is_seed = isinstance(source, int)
            repository = generate(Path(name, "made"), source) if is_seed else source.resolve()
            verdict = judge(server, repository, arguments.sample)
        title = f"seed {source}" if isinstance(source, int) else str(source)
        if not is_seed:
            verdict.show(title)
        total.counts += verdict.counts
        total.misses += [f"{title}: {miss}" for miss in verdict.misses]
    total.show("In all")
    return 1 if total.misses else 0
