"""One working copy of the team. Each command that runs in it is checked against the model."""

import json

from team.markers import FAMILY, markers_in
from team.model import BrokenRuleError, read_files, require_none

# These may take uncommitted work off the disk, as long as an undo can bring it back.
OVERWRITING = {"revert", "rm", "resolve", "undo", "shelve", "--abort", "clean"}
MOVING = {"update", "switch", "rejoin"}


class Desk:
    def __init__(self, name, user, branch, view, model, transcript):
        self.name = name
        self.copy = user.checkout("-r", branch, *(f"--only={folder}" for folder in view))
        self.model = model
        self.transcript = transcript
        self.files = read_files(self.copy.root)
        self.undoable = set()
        self.destroyed = set()  # Markers that the user has deleted without FLR.
        self.believes_committed = set()  # Markers that a restore has lost, until the next rejoin.
        self.status = {"branch": branch, "revision": 1, "merging": None, "changes": []}
        self.is_checked = True
        self.view = view or [""]
        # The revision of the last update, and the own commits since. Empty if that is not known.
        self.stands_on = [self.status["revision"]]

    # ---- Looking

    def paths(self):
        """The files that have markers, which those of rules do not."""
        return sorted(path for path in self.files if not path.startswith(".flr"))

    def markers(self):
        return markers_in(*self.files.values())

    def states(self):
        return {change["path"]: change["state"] for change in self.status["changes"]}

    def conflicts(self):
        return [path for path, state in self.states().items() if state == "conflict"]

    def sees(self, path):
        return any(not folder or f"{path}/".startswith(f"{folder}/") for folder in self.view)

    def kept_for_undo(self):
        control = self.copy / ".flr"
        folders = [control / "undo", *control.glob("rescued-*/undo")]
        return markers_in(
            *(content for folder in folders for content in read_files(folder).values())
        )

    # ---- Doing

    def note(self, text):
        self.transcript.append(f"{self.name}: {text}")
        self.is_checked = False

    def write(self, path, content):
        self.note(f"write {path}")
        if path in self.files:
            (self.copy / path).chmod(0o644)
        self.copy.write({path: content})
        self.files[path] = content
        self.model.whole_versions.add(content)

    def delete(self, path):
        self.note(f"delete {path}")
        self.give_up(path)
        self.destroyed |= markers_in(self.files[path])
        (self.copy / path).unlink()
        del self.files[path]

    def move(self, old, new):
        self.note(f"move {old} {new}")
        # To FLR this deletes a renamed file, so a new file under its first name counts as an edit.
        for change in self.status["changes"]:
            if change["path"] == old and change.get("from") in self.files:
                self.model.confuse({old: self.files[old]})
        (self.copy / new).parent.mkdir(parents=True, exist_ok=True)
        (self.copy / old).rename(self.copy / new)
        self.files = read_files(self.copy.root)

    def give_up(self, path):
        self.model.given_up |= markers_in(self.files.get(path, b""))
        # A new file that has its old name counts as an edit of it from now on.
        family = FAMILY.search(self.files.get(path, b""))
        if family and sum(family[0] in content for content in self.files.values()) > 1:
            self.model.confused.add(family[1])

    def ask_admin(self, *words):
        """Has an admin run a command that this user may not, in the admin's own working copy."""
        result = self.model.admin.flr(*words, status=None)
        self.note(f"has an admin run flr {' '.join(words)}")
        self.transcript += [f"    {line}" for line in result.err.splitlines()]
        if result.status != 0 and "\nhint: " not in result.err:
            raise BrokenRuleError("a command failed without a hint", result.err)
        return result

    def flr(self, *words, shelf=None):
        """Returns the result, with `report` if it printed JSON, and `vanished` markers."""
        before, markers, undoable = self.files, self.markers(), self.undoable
        result = self.copy.flr(*words, status=None)
        self.note(f"flr {' '.join(map(str, words))}")
        self.transcript += [f"    {line}" for line in result.err.splitlines()]
        result.report = json.loads(result.out) if "--json" in words and result.out else None
        self.files = read_files(self.copy.root)
        self.undoable = self.kept_for_undo()
        result.vanished = markers - self.markers()

        if result.status != 0 and not result.out:
            if result.status != 1 or "\nhint: " not in result.err or "unexpected" in result.err:
                raise BrokenRuleError("a command failed without a hint", result.err)
            if self.files != before:
                raise BrokenRuleError("a refused command changed files", words)
        if words[0] in MOVING and result.report:
            self.stands_on = [result.report["revision"]]
        if words[0] == "rejoin" and result.status != 0:
            self.stands_on = []
        if shelf and result.status == 0:
            self.model.shelves[shelf] = result.vanished - self.model.committed()

        at_risk = (
            (markers | (undoable - self.destroyed)) - self.markers() - self.model.kept_on_server()
        )
        if words[0] == "rejoin":
            self.believes_committed = set()
        require_none(
            at_risk - self.undoable - self.believes_committed,
            "an uncommitted marker is gone for good",
        )
        if not OVERWRITING.intersection(words):
            require_none(
                (at_risk & markers) - self.model.given_up,
                "an uncommitted marker left the disk unasked",
            )
        return result

    def notice_restore(self, lost_markers):
        self.model.confuse(self.files)
        self.believes_committed |= lost_markers
        if self.stands_on and self.stands_on[-1] >= len(self.model.revisions):
            self.stands_on = []
        # A lost commit may have moved a file out of the view. Here it is then only deleted.
        if not self.stands_on and self.view != [""]:
            revisions = self.model.revisions
            seen = [
                text for old in revisions for path, text in old.files.items() if self.sees(path)
            ]
            self.model.given_up |= markers_in(*seen) - self.markers()

    def commit(self, *options):
        self.check()
        result = self.flr("commit", "-m", f"line-{len(self.transcript)}", "--json", *options)
        if result.status == 0:
            number = result.report["revision"]
            revision = self.model.learn(number, self.files)
            require_none(
                set(self.stands_on) - revision.ancestors, "a commit landed on another history"
            )
            self.stands_on += [number] if self.stands_on else []
            self.model.lock_holders = {
                path: holder
                for path, holder in self.model.lock_holders.items()
                if holder is not self
            }
        return result

    # ---- Checking

    def check(self):
        if self.is_checked:
            return
        self.is_checked = True
        self.status = self.copy.json("status")
        self.model.check_files(self.files)
        if self.stands_on and self.stands_on[-1] < len(self.model.revisions):
            self.check_clean_files()

        # Whoever has a committed file under a name that FLR does not connect with it can commit the
        # removal alone.
        loose = [path for path, state in self.states().items() if state in ("untracked", "added")]
        own = self.model.committed()
        if self.status["merging"] and self.stands_on:
            own = set().union(*(self.model.revisions[n].markers for n in self.stands_on))
        self.model.given_up |= own & markers_in(*(self.files.get(path, b"") for path in loose))

    def check_on(self, revision):
        """For after a command that moves the working copy without reporting where to."""
        self.stands_on = [revision]
        self.check()

    def check_clean_files(self):
        revisions = self.model.revisions
        updated = revisions[self.stands_on[0]].files
        allowed = {path: {updated.get(path)} for path in updated.keys() | self.files.keys()}
        for number in self.stands_on[1:]:
            own, parent = revisions[number], revisions[revisions[number].parents[0]]
            for path, _ in own.files.items() ^ parent.files.items():
                allowed.setdefault(path, {None}).add(own.files.get(path))

        named = {change.get(key) for change in self.status["changes"] for key in ("path", "from")}
        named.update(self.status["left_out"])
        wrong = {
            path
            for path, versions in allowed.items()
            if path not in named and self.sees(path) and self.files.get(path) not in versions
        }
        # Status does not list what a conflict has put beside a file.
        require_none(
            wrong - set(self.besides() if self.conflicts() else []),
            "a file that status calls clean differs from a checkout",
        )

    def besides(self):
        return [path for path in self.paths() if ".theirs" in path or ".mine" in path]
