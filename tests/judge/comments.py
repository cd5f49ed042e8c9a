"""Checks that notes and plans follow from a revision, and not from the way that led to it.

From the tests folder: python3 -m judge.comments [REPOSITORY...] [--seeds N]

Each revision is compared with a fresh scan of its tree, with its parents, and with its twin in a
copy of the history in which every merge has its parents reversed. A generated history also brings
the right answers with it. --sample limits only the fresh scans, which take most of the time.
"""

import json
import sys
from functools import lru_cache

from judge.twins import Twins, Verdict, judge_all, sample
from support.git import PERSON, data
from support.planned_history import planned_history
from support.programs import run
from support.rpc import Connection, error_code
from support.world import COLLECTION


def as_text(value):
    return value.decode(errors="replace") if isinstance(value, bytes) else value


class Board:
    """The notes and plans of one collection. `numbers` has the revision of each name."""

    def __init__(self, server, connection, collection, numbers):
        self.numbers = numbers
        self.call = lambda method, **fields: connection.flr(
            method, server.root, collection=collection, **fields
        )
        self.items = lru_cache(500)(self.read_items)
        # Each call waits a little for the index, which a long history keeps busy for minutes.
        while error_code(self.call("listPlans", revision=max(numbers.values()))) == "indexing":
            pass

    def read_items(self, method, name, **fields):
        items = []
        fields["revision"] = self.numbers[name]
        while page := self.call(method, offset=len(items), **fields)["items"]:
            items += [{key: as_text(value) for key, value in item.items()} for item in page]
        return items

    def notes(self, name):
        """For each open note, what a reader sees of it, and its id."""
        keys = ["path", "line", "tag", "owner", "text"]
        return [(tuple(x[key] for key in keys), x["id"]) for x in self.items("listNotes", name)]

    def ids(self, name, closed=False):
        return {note["id"] for note in self.items("listNotes", name, closed=closed)}

    def plans(self, name, written=False):
        items = self.items("listPlans", name, lists_written=written)
        return sorted((plan["path"], plan["line"], plan["full_name"]) for plan in items)

    def was_joined(self, note):
        return any(step["event"] == b"joined" for step in self.call("noteStory", id=note)["steps"])


def commit_of(ref, mark, message, commands, parents=()):
    """A commit for git's fast-import. Its `parents` are marks."""
    text = b"commit refs/heads/%s\nmark :%d\n" % (ref.encode(), mark)
    text += b"committer %s\n%s" % (PERSON, data(message.encode()))
    for place, parent in enumerate(parents):
        text += b"%s :%d\n" % (b"merge" if place else b"from", parent)
    return text + "".join(f"{command}\n" for command in commands).encode() + b"\n"


class Copies:
    """Other histories with the same trees, each imported into a collection of its own."""

    def __init__(self, twins, connection):
        self.twins = twins
        self.connection = connection
        rows = twins.git("log", "--format=%H %T", "HEAD").out.splitlines()
        self.trees = dict(map(str.split, rows))

    def imported(self, collection, commits):
        server = self.twins.server
        clone = server.folder / f"{collection}.git"
        options = {"env": self.twins.git_environment(), "timeout": None}
        run("git", "init", "--bare", "-b", "main", clone, **options)
        (clone / "objects/info/alternates").write_text(f"{self.twins.clone}/objects\n")
        run("git", "fast-import", "--quiet", cwd=clone, stdin=b"".join(commits), **options)
        server.root.flr("create", server.url(collection))
        server.root.flr("import", server.url(collection), "--git", clone, timeout=None)
        copy = server.root.checkout(url=server.url(collection))
        numbers = {entry["message"].strip(): entry["revision"] for entry in copy.json("log")}
        numbers |= {ref["name"]: ref["revision"] for ref in copy.json("branch")}
        return Board(server, self.connection, collection, numbers)

    def whole_tree(self, commit):
        return [f'M 040000 {self.trees[commit]} ""']

    def fresh(self, commits):
        """Each of these commits without a past, on a branch that is named after it."""
        roots = [commit_of(f"at-{c}", 1, c, self.whole_tree(c)) for c in commits]
        return self.imported("fresh", [commit_of("main", 1, "empty", []), *roots])

    def mirrored(self):
        """The history with the parents of each merge reversed, and a detour after its head."""
        marks = self.twins.numbers
        commits = [
            commit_of(
                "main" if parents else f"root-{commit}",
                marks[commit],
                commit,
                self.whole_tree(commit),
                [marks[parent] for parent in reversed(parents)],
            )
            for commit, parents in sorted(self.twins.parents.items(), key=lambda x: marks[x[0]])
        ]
        head = self.twins.head
        into_folder = [f"M 040000 {self.trees[head]} moved"]
        if settings := self.twins.tree(head).get(".flrcomments"):
            into_folder.append(f"M {settings[0]} {settings[1]} .flrcomments")
        detour = {
            "moved": ["deleteall", *into_folder],
            "deleted": ["D moved"],
            "restored": into_folder,
        }
        for last, (name, commands) in enumerate(detour.items(), max(marks.values())):
            commits.append(commit_of("main", last + 1, name, commands, [last]))
        return self.imported("mirrored", commits)


def compare(verdict, subject, where, found, expected):
    verdict.counts[f"{subject}: compared"] += len(expected)
    if sorted(found) != sorted(expected):
        verdict.counts[f"{subject}: revisions that differ"] += 1
        lacks, adds = sorted(set(expected) - set(found)), sorted(set(found) - set(expected))
        verdict.misses.append(f"{subject} in {where}: lacks {lacks[:3]}, adds {adds[:3]}")


def judge_by_fresh_scan(board, fresh, commit, verdict):
    where = f"revision {board.numbers[commit]}"
    verdict.counts["fresh scan: revisions"] += 1
    notes = [note for note, _ in board.notes(commit)]
    scanned = [note for note, _ in fresh.notes(f"at-{commit}")]
    compare(verdict, "fresh scan, notes", where, notes, scanned)
    compare(verdict, "fresh scan, planned", where, board.plans(commit), fresh.plans(f"at-{commit}"))


def judge_ids(board, commit, parents, verdict):
    """No two notes share an id, none is both open and closed, and none just vanishes."""
    where = f"revision {board.numbers[commit]}"
    now, closed = board.ids(commit), board.ids(commit, closed=True)
    if len(now) != len(board.notes(commit)) or now & closed:
        verdict.misses.append(f"ids in {where}: one is listed twice")
    gone = set().union(*map(board.ids, parents)) - now
    verdict.counts["notes that a revision ended"] += len(gone)
    if vanished := sorted(note for note in gone - closed if not board.was_joined(note)):
        verdict.misses.append(f"ids in {where}: {vanished} are neither open nor closed")


def judge_detour(board, head, verdict):
    for step in ["moved", "restored"]:
        where = f"the head, {step}"
        compare(verdict, "detour, ids", where, board.ids(step), board.ids(head))
        for written in [False, True]:
            moved = [(f"moved/{path}", *rest) for path, *rest in board.plans(head, written)]
            compare(verdict, "detour, plans", where, board.plans(step, written), moved)


def judge_by_model(board, twins, verdict):
    """Compares each revision with what its message expects. A note must keep its id."""
    known_ids = {}  # For each commit, each (number in the model, text, id) up to there.
    open_notes = {}  # For each commit, the numbers of its notes.
    rows = twins.git("log", "--reverse", "--topo-order", "--format=%H %b", "HEAD").out.splitlines()
    for commit, marker, text in (row.partition(" Expected: ") for row in rows):
        if not marker or commit not in twins.parents:
            continue
        expected, where = json.loads(text), f"revision {board.numbers[commit]}"
        for kind in ["planned", "written"]:
            found = board.plans(commit, written=kind == "written")
            compare(verdict, f"model, {kind}", where, found, list(map(tuple, expected[kind])))
        ids = dict(board.notes(commit))
        numbers = {tuple(note[:-1]): note[-1] for note in expected["notes"]}
        compare(verdict, "model, notes", where, list(ids), list(numbers))

        # A note that comes back in words that it never had may count as new.
        earlier = set().union(*(known_ids[parent] for parent in twins.parents[commit]))
        still_open = set().union(*(open_notes[parent] for parent in twins.parents[commit]))
        facts = {(numbers[note], note[-1], ids[note]) for note in numbers if note in ids}
        for number, text, note in sorted(facts - earlier):
            own = [(words, old_id) for old, words, old_id in earlier if old == number]
            must_keep_id = number in still_open or text in dict(own)
            is_stolen = any(old != number and old_id == note for old, _, old_id in earlier)
            if is_stolen or (must_keep_id and note not in {old_id for _, old_id in own}):
                verdict.counts["model, ids: wrong"] += 1
                verdict.misses.append(f"model, ids in {where}: note {number} has become {note}")
        known_ids[commit] = earlier | facts
        open_notes[commit] = set(numbers.values())


def judge(server, repository, sample_size=None):
    twins = Twins(server, repository)
    verdict = Verdict()
    commits = sorted(twins.parents, key=twins.numbers.get)
    sampled = sample(commits, sample_size)
    with Connection(server.port) as connection:
        board = Board(server, connection, COLLECTION, twins.numbers)
        copies = Copies(twins, connection)
        fresh, mirrored = copies.fresh(sampled), copies.mirrored()
        for commit in sampled:
            judge_by_fresh_scan(board, fresh, commit, verdict)
        for commit in commits:
            where = f"revision {twins.numbers[commit]}"
            verdict.counts["revisions"] += 1
            verdict.counts["revisions that are merges"] += len(twins.parents[commit]) > 1
            written = mirrored.plans(commit, written=True)
            compare(verdict, "mirrored, written", where, board.plans(commit, written=True), written)
            judge_ids(board, commit, twins.parents[commit], verdict)
        judge_detour(mirrored, twins.head, verdict)
        judge_by_model(board, twins, verdict)
    return verdict


if __name__ == "__main__":
    sys.exit(judge_all(judge, planned_history, __doc__, "revisions"))
