"""Seeded git histories in which several branches edit the same lines and keep merging each other.

They hold what misleads blame and a file's log: edits that are taken back, the same edit on two
branches, merges that drop one side, merges with edits of their own, and renames.
"""

import random

from support.git import Git

BRANCHES = ["main", "left", "right"]
# Two diff programs are most likely to align texts differently where lines repeat.
COMMON_LINES = ["}\n", "\n", "  return 0;\n"]


class EditedHistory:
    def __init__(self, root, seed):
        self.git = Git(root)
        self.rng = random.Random(seed)
        self.commits = 0

    def grow(self, steps):
        folders = ["", "src/", "src/", "src/hal/", "docs/", "docs/"]
        self.commit({self.new_name(folder): "".join(self.new_lines(30)) for folder in folders})
        for branch in BRANCHES[1:]:
            self.git("branch", branch)
        weights = {
            self.edit: 10,
            self.edit_and_restore: 2,
            self.copy_from_other_branch: 1,
            self.add: 1,
            self.delete: 0.5,
            self.rename: 1,
            self.move_folder: 0.5,
            self.merge: 6,
            self.merge_and_drop: 1,
        }
        for step in self.rng.choices(list(weights), list(weights.values()), k=steps):
            self.git("switch", self.rng.choice(BRANCHES))
            step()
        self.git("switch", "main")
        for branch in BRANCHES[1:]:
            self.merge(branch)

    def commit(self, files):
        # Fixed times make the ids the same in every run.
        self.commits += 1
        time = f"{1_700_000_000 + self.commits * 60} +0000"
        self.git.env |= {"GIT_AUTHOR_DATE": time, "GIT_COMMITTER_DATE": time}
        self.git.commit(files, f"change {self.commits}")

    def new_name(self, folder):
        return f"{folder}f{self.rng.getrandbits(24)}.c"

    def new_lines(self, count):
        return [
            self.rng.choice(COMMON_LINES)
            if self.rng.random() < 0.2
            else f"  x = {self.rng.getrandbits(32)};\n"
            for _ in range(count)
        ]

    def paths(self):
        return self.git("ls-files").out.split()

    def some_folder(self):
        folder, slash, _ = self.rng.choice(self.paths()).rpartition("/")
        return folder + slash

    def read(self, path):
        return (self.git.root / path).read_text()

    def edited(self, path):
        lines = self.read(path).splitlines(keepends=True)
        at = self.rng.randrange(len(lines))
        lines[at : at + self.rng.randrange(3)] = self.new_lines(self.rng.randrange(1, 4))
        return "".join(lines)

    def edit(self):
        self.commit({path: self.edited(path) for path in self.rng.choices(self.paths(), k=2)})

    def edit_and_restore(self):
        path = self.rng.choice(self.paths())
        before = self.read(path)
        self.commit({path: self.edited(path)})
        self.commit({path: before})

    def copy_from_other_branch(self):
        path = self.rng.choice(self.paths())
        self.git("checkout", self.rng.choice(BRANCHES), "--", path, status=None)
        self.commit({})

    def add(self):
        self.commit({self.new_name(self.some_folder()): "".join(self.new_lines(20))})

    def delete(self):
        if len(paths := self.paths()) > 4:
            self.commit({self.rng.choice(paths): None})

    def rename(self):
        path = self.rng.choice(self.paths())
        text = self.rng.choice([self.read, self.edited])(path)
        self.commit({path: None, self.new_name(self.some_folder()): text})

    def move_folder(self):
        if folder := self.some_folder():
            self.git("mv", folder, f"d{self.rng.getrandbits(24)}")
            self.commit({})

    def start_merge(self, branch, *options):
        """Merges, and returns whether there was anything to merge."""
        self.git("merge", "--no-commit", "--no-ff", *options, branch, status=None)
        return (self.git.root / ".git/MERGE_HEAD").exists()

    def merge(self, branch=None):
        """Resolves a conflict by keeping the lines of both sides."""
        if not self.start_merge(branch or self.rng.choice(BRANCHES)):
            return
        self.git("add", "-A")
        settled = {}
        for path in self.paths():
            lines = self.read(path).splitlines(keepends=True)
            settled[path] = "".join(line for line in lines if line[0] not in "<=>")
        self.commit(settled)

    def merge_and_drop(self):
        if self.start_merge(self.rng.choice(BRANCHES), "-s", "ours"):
            self.commit({})


def edited_history(root, seed, steps=60):
    """Makes the repository in `root`. Its branch `main` has every commit."""
    EditedHistory(root, seed).grow(steps)
    return root
