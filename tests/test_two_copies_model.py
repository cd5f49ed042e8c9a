"""Random edits, renames, commits and updates in two working copies, against a simple model.

In the model a file has a lasting identity, a path and one cell for each of a few lines, and a
three-way merge goes cell by cell. Each user renames and deletes only their own files, but edits
any.
"""

import random

import pytest

CELLS = 3


def render(identity, cells):
    # Lines that never change stand between the cells, so that edits never touch each other.
    return "".join(f"{cell}\n" + f"{identity} fixed {n}\n" * 3 for n, cell in enumerate(cells))


def on_disk(files):
    return {path: render(identity, cells).encode() for identity, (path, cells) in files.items()}


def pick(base, mine, theirs):
    """The merged value, and whether the sides clash."""
    return (theirs if mine == base else mine), base != mine != theirs != base


def merge(base, mine, theirs):
    """A clash is settled as `flr resolve --mine` does."""
    merged, clash = pick(base, mine, theirs)
    if not clash or None in (mine, theirs):
        return merged, clash
    path, _ = pick(base[0], mine[0], theirs[0])
    cells = [pick(*versions) for versions in zip(base[1], mine[1], theirs[1], strict=True)]
    if any(clash for _, clash in cells):
        return (path, mine[1]), True
    return (path, tuple(cell for cell, _ in cells)), False


class Person:
    def __init__(self, copy, history, choose):
        self.copy = copy
        self.history = history
        self.choose = choose
        self.base = {}
        self.files = {}
        self.counter = 0

    def fresh(self):
        self.counter += 1
        return f"{self.copy.user.name}{self.counter}"

    def new_path(self):
        return self.choose.choice(["", "x/", "x/y/", "z z/"]) + self.fresh()

    def some_file(self, own=False):
        prefix = self.copy.user.name if own else ""
        identities = [name for name in sorted(self.files) if name.startswith(prefix)]
        return self.choose.choice(identities) if identities else None

    def add(self):
        identity, path = self.fresh(), self.new_path()
        self.files[identity] = (path, ("new",) * CELLS)
        self.copy.write({path: render(identity, self.files[identity][1])})
        self.copy.flr("add", path)

    def edit(self):
        if identity := self.some_file():
            path, cells = self.files[identity]
            at = self.choose.randrange(CELLS)
            self.files[identity] = (path, (*cells[:at], self.fresh(), *cells[at + 1 :]))
            self.copy.write({path: render(identity, self.files[identity][1])})

    def rename(self):
        if identity := self.some_file(own=True):
            old, cells = self.files[identity]
            self.files[identity] = (self.new_path(), cells)
            self.copy.flr("mv", old, self.files[identity][0])

    def delete(self):
        if identity := self.some_file(own=True):
            self.copy.flr("rm", "--force", self.files.pop(identity)[0])

    def commit(self):
        head = self.history[-1]
        changed = {i for i in self.base | self.files if self.base.get(i) != self.files.get(i)}
        lands = changed and all(head.get(i) == self.base.get(i) for i in changed)
        self.copy.flr("commit", "-m", "step", status=0 if lands else 1)
        if lands:
            kept = {i: file for i, file in head.items() if i not in changed}
            self.history.append(kept | {i: self.files[i] for i in changed if i in self.files})
            self.base = dict(self.files)

    def update(self):
        head = self.history[-1]
        merged = {
            i: merge(self.base.get(i), self.files.get(i), head.get(i))
            for i in self.base | self.files | head
        }
        clashes = any(clash for _, clash in merged.values())
        self.copy.flr("update", status=1 if clashes else 0)
        if clashes:
            self.copy.flr("resolve", ".", "--mine")
        self.files = {i: file for i, (file, _) in merged.items() if file}
        self.base = head


@pytest.mark.parametrize("seed", range(8))
def test_two_copies_follow_the_model(a, b, seed):
    choose = random.Random(seed)
    history = [{}]
    people = [Person(copy, history, choose) for copy in (a, b)]
    weights = {"add": 2, "edit": 7, "rename": 2, "delete": 1, "commit": 4, "update": 3}
    for step in range(150):
        person = choose.choice(people)
        [action] = choose.choices(list(weights), list(weights.values()))
        getattr(person, action)()
        assert person.copy.files() == on_disk(person.files), (step, action)
        assert (person.copy.changes() == {}) == (person.files == person.base), (step, action)

    assert len(history) > 5
    traveller = a.user.checkout()
    for revision in choose.sample(range(len(history)), len(history)):
        traveller.flr("update", "-r", revision)
        assert traveller.files() == on_disk(history[revision])
