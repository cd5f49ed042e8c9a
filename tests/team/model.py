"""Says where each marker must be. It knows nothing of how FLR merges."""

import os
import re
import shutil
from dataclasses import dataclass

from support.content import snapshot
from team.markers import FAMILY, markers_in, misplaced_markers


class BrokenRuleError(AssertionError):
    def __init__(self, rule, details):
        super().__init__(f"{rule}: {details}")
        self.rule = rule


def require_none(things, rule):
    if things:
        raise BrokenRuleError(rule, sorted(things))


def read_files(root, skipped=".flr"):
    files = {}
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name != skipped]
        for name in names:
            with open(path := f"{folder}/{name}", "rb") as file:
                files[path[len(str(root)) + 1 :]] = file.read()
    return files


@dataclass
class Revision:
    files: dict  # As a fresh checkout has them.
    markers: set
    parents: list
    ancestors: set  # With itself.


class Model:
    def __init__(self, server):
        self.server = server
        self.admin = server.root.checkout()  # For purging, and for breaking locks.
        self.revisions = [Revision({}, set(), [], {0})]
        self.shelves = {}  # The markers that only each shelf has, by its name.
        self.given_up = set()  # Markers whose removal somebody has asked for.
        self.purged = set()  # Markers of which some versions are gone.
        self.whole_versions = set()  # Of files that need a lock: all that people have saved.
        self.confused = set()  # Families whose renames were lost with an index or a restore.
        self.lock_holders = {}
        self.newest_folders = set()  # As a fresh checkout of the newest revision has them.

    def committed(self):
        return set().union(*(revision.markers for revision in self.revisions))

    def kept_on_server(self):
        return self.committed().union(*self.shelves.values())

    def added_by(self, number):
        revision = self.revisions[number]
        return revision.markers - self.revisions[(revision.parents or [0])[0]].markers

    def learn(self, number, committers_files):
        """Checks a new revision out, and checks it."""
        assert number == len(self.revisions)
        root = self.server.folder / "fresh"
        warnings = self.server.writer.flr("checkout", self.server.url(), root, "-r", number).err
        files = read_files(root)
        parents = self.server.writer.json("log", "-n", 1, "-r", number, cwd=root)[0]["parents"]
        self.newest_folders = {path for path, content in snapshot(root).items() if content is None}
        shutil.rmtree(root)
        # A branch that starts at an old revision may have purged files.
        for path in re.findall(r"'fresh/(.*)' is left out", warnings):
            self.given_up |= self.purged
            files |= {path: committers_files[path]} if path in committers_files else {}
        earlier = [self.revisions[parent] for parent in parents]
        ancestors = {0, number}.union(*(parent.ancestors for parent in earlier))
        revision = Revision(files, markers_in(*files.values()), parents, ancestors)
        self.revisions.append(revision)

        inherited = set().union(*(parent.markers for parent in earlier))
        require_none(
            inherited - revision.markers - self.given_up, "a committed marker left a branch unasked"
        )
        self.check_files(files)
        return revision

    def check_files(self, files):
        for path, content in files.items():
            # A file has several families once a user has kept both sides of a conflict.
            families = set(FAMILY.findall(content))
            if families and not families & self.confused and b"<<<<<<<" not in content:
                require_none(misplaced_markers(content), "a marker is in another file than its own")
            if path.endswith(".scene") and content not in self.whole_versions:
                raise BrokenRuleError("a file that needs a lock was blended", path)

    def confuse(self, files):
        self.confused |= {
            family for content in files.values() for family in FAMILY.findall(content)
        }
