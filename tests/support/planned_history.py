"""Seeded git histories of notes and planned functions, made from a model that knows the truth.

Branches plan, write, rename, move and delete functions, open, reword and close notes, and merge,
cherry-pick and back out each other's work. Each commit's message ends with what FLR must report
there, as JSON after "Expected: ".
"""

import json
import random
import string

from support.git import Git, commit, put

BRANCHES = ["main", "left", "right"]


def applied(state, before, after):
    """The state with the change from `before` to `after` made to it, one fact at a time."""
    changed = {key for key in before | after if before.get(key) != after.get(key)}
    result = state | {key: after.get(key) for key in changed}
    return {key: value for key, value in result.items() if value is not None}


class PlannedHistory:
    """A state maps (thing, fact) to a value. Things are numbers: files and functions.

    A file has a "path". A function has "exists", "file", "owner", "name", "code" (0 while it is
    planned) and "note". A deleted function keeps its other facts, so a backout restores it whole.
    """

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.suffix = [".py", ".cpp"][seed % 2]
        self.things = 0
        self.notes = {}  # The tag, owner and words of each note, by its number.
        self.states, self.parents, self.ancestors, self.ever_planned = [], [], [], []
        self.stream = []
        start = {(self.new_thing(), "path"): self.new_path(f) for f in ["", "a/", "a/", "b/"]}
        start["settings", "tags"] = "PERF"
        for _ in range(4):
            start |= self.plan(start)
        self.heads = dict.fromkeys(BRANCHES, self.commit("main", start, [], "start"))

    def grow(self, steps):
        edits = {
            self.plan: 3,
            self.add_written: 1,
            self.write: 4,
            self.plan_again: 0.5,
            self.delete: 1,
            self.rename: 2,
            self.rename_and_write: 1,
            self.move: 2,
            self.move_and_reword: 1,
            self.rename_file: 1,
            self.move_folder: 1,
            self.open_note: 3,
            self.close_note: 3,
            self.switch_tag: 0.5,
        }
        for _ in range(steps):
            branch = self.rng.choice(BRANCHES)
            if (kind := self.rng.random()) < 0.2:
                self.merge(branch, self.rng.choice(BRANCHES), drops=kind < 0.02)
            elif kind < 0.4:
                self.replay(branch, backs_out=kind < 0.3)
            else:
                (edit,) = self.rng.choices(list(edits), list(edits.values()))
                state = self.states[self.heads[branch]]
                edit = edit if self.functions(state) else self.plan
                self.advance(branch, state | edit(state), edit.__name__)
        for branch in BRANCHES[1:]:
            self.merge("main", branch)

    # ---- Edits. Each returns the facts that it changes.

    def new_thing(self):
        self.things += 1
        return self.things

    def new_path(self, folder):
        return f"{folder}file{self.new_thing()}{self.suffix}"

    def files(self, state):
        return sorted(thing for thing, fact in state if fact == "path")

    def functions(self, state):
        return sorted(key[0] for key, value in state.items() if key[1] == "exists" and value)

    def some_function(self, state):
        return self.rng.choice(self.functions(state))

    def plan(self, state, code=0):
        function = self.new_thing()
        is_method = self.rng.random() < 0.4
        facts = {
            "exists": True,
            "file": self.rng.choice(self.files(state)),
            "owner": f"Part{function}" if is_method else "",
            "name": "run" if is_method else f"step{function}",
            "code": code,
            "note": self.new_note(),
        }
        return {(function, fact): value for fact, value in facts.items()}

    def add_written(self, state):
        return self.plan(state, code=self.new_thing())

    def write(self, state):
        return {(self.some_function(state), "code"): self.new_thing()}

    def plan_again(self, state):
        return {(self.some_function(state), "code"): 0}

    def delete(self, state):
        return {(self.some_function(state), "exists"): False}

    def rename(self, state):
        return {(self.some_function(state), "name"): f"step{self.new_thing()}"}

    def rename_and_write(self, state):
        function = self.some_function(state)
        return {(function, "name"): f"step{self.new_thing()}", (function, "code"): self.new_thing()}

    def move(self, state):
        return {(self.some_function(state), "file"): self.rng.choice(self.files(state))}

    def move_and_reword(self, state):
        function = self.some_function(state)
        number = state[function, "note"][0]
        return {
            (function, "file"): self.rng.choice(self.files(state)),
            (function, "note"): (number, self.rng.choice(["soon", "now"])),
        }

    def rename_file(self, state):
        return {(self.rng.choice(self.files(state)), "path"): self.new_path("b/")}

    def move_folder(self, state):
        paths = {file: state[file, "path"] for file in self.files(state)}
        folder = self.rng.choice(list(paths.values())).rpartition("/")[0]
        target = f"folder{self.new_thing()}"
        return {
            (file, "path"): f"{target}/{path.rpartition('/')[2]}"
            for file, path in paths.items()
            if path.rpartition("/")[0] == folder
        }

    def new_note(self):
        """A note is its number, and a last word that rewording changes. Number 0 is no note."""
        number = self.new_thing()
        tag, owner = self.rng.choice([("TODO", ""), ("FIXME", "@ana, bob"), ("PERF", "")])
        words = ["".join(self.rng.choices(string.ascii_lowercase, k=6)) for _ in range(6)]
        self.notes[number] = (tag, owner, words)
        return number, "later"

    def open_note(self, state):
        return {(self.some_function(state), "note"): self.new_note()}

    def close_note(self, state):
        return {(self.some_function(state), "note"): (0, "")}

    def switch_tag(self, state):
        return {("settings", "tags"): "" if state["settings", "tags"] else "PERF"}

    # ---- History

    def advance(self, branch, state, message, merged=()):
        self.heads[branch] = self.commit(branch, state, [self.heads[branch], *merged], message)

    def merge(self, branch, other, drops=False):
        mine, theirs = self.heads[branch], self.heads[other]
        if theirs not in self.ancestors[mine]:
            base = self.states[max(self.ancestors[mine] & self.ancestors[theirs])]
            winner, loser = self.rng.sample([self.states[mine], self.states[theirs]], 2)
            state = self.states[mine] if drops else self.completed(applied(loser, base, winner))
            self.advance(branch, state, "merge", [theirs])

    def replay(self, branch, backs_out):
        """Backs out a recent commit of the branch, or cherry-picks one of another."""
        head = self.heads[branch]
        choices = [
            n
            for n, parents in enumerate(self.parents)
            if len(parents) == 1 and (n in self.ancestors[head]) == backs_out
        ]
        if choices:
            chosen = self.rng.choice(choices[-6:])
            states = [self.states[self.parents[chosen][0]], self.states[chosen]]
            state = applied(self.states[head], *(states[::-1] if backs_out else states))
            self.advance(branch, self.completed(state), "backout" if backs_out else "cherry-pick")

    def completed(self, state):
        """Drops the functions that lack a fact, as after picking an edit without the function."""
        facts = ["file", "owner", "name", "code", "note"]
        broken = [f for f in self.functions(state) if any((f, x) not in state for x in facts)]
        return state | {(function, "exists"): False for function in broken}

    def commit(self, branch, state, parents, message):
        number = len(self.states)
        planned = {f for f in self.functions(state) if not state[f, "code"]}
        self.states.append(state)
        self.parents.append(parents)
        self.ancestors.append({number}.union(*(self.ancestors[p] for p in parents)))
        self.ever_planned.append(planned.union(*(self.ever_planned[p] for p in parents)))

        expected = {"notes": [], "planned": [], "written": []}
        files = {".flrcomments": f"tags = {state['settings', 'tags']}\n"}
        for file in self.files(state):
            files[state[file, "path"]] = self.text_of(file, state, expected)
        self.stream.append(
            commit(
                number + 1,
                b"deleteall\n",
                *(put(path.encode(), text.encode()) for path, text in files.items()),
                ref=branch.encode(),
                parents=[parent + 1 for parent in parents],
                message=f"{message} {number}\n\nExpected: {json.dumps(expected)}\n".encode(),
            )
        )
        return number

    # ---- Source text

    def text_of(self, file, state, expected):
        """The file's text. Adds its notes and plans to `expected`."""
        path = state[file, "path"]
        is_python = self.suffix == ".py"
        marker, kind, end = ("#", "", "") if is_python else ("//", "int ", ";")
        # These lines make the file recognizable when it is renamed.
        lines = [f"{kind}constant_{file}_{n} = {file * 7919 + n}{end}" for n in range(40)]
        for function in self.functions(state):
            if state[function, "file"] != file:
                continue
            owner, name, code = (state[function, fact] for fact in ["owner", "name", "code"])
            full_name = ("." if is_python else "::").join(filter(None, [owner, name]))
            indent = "    " * (is_python and bool(owner))
            lines += ["", f"class {owner}:"] if indent else [""]
            lines.append(f"{indent}def {name}():" if is_python else f"void {full_name}() {{")
            if not code or function in self.ever_planned[-1]:
                expected["written" if code else "planned"].append([path, len(lines), full_name])

            body = [f"{marker} Does job {function}.", f"{marker} Then reports on job {function}."]
            number, last_word = state[function, "note"]
            if number:
                tag, who, words = self.notes[number]
                first, second = " ".join(words[:3]), " ".join([*words[3:], last_word])
                if tag != "PERF" or state["settings", "tags"]:
                    line = len(lines) + len(body) + 1
                    expected["notes"].append([path, line, tag, who, f"{first} {second}", number])
                body += [f"{marker} {tag}{who and f'({who})'}: {first}", f"{marker}   {second}"]
            body += [f"work({function}, {code}){end}"] if code else ["pass"] * is_python
            lines += [f"{indent}    {line}" for line in body] + ["}"] * (not is_python)
        return "".join(line + "\n" for line in lines)


def planned_history(root, seed, steps=60):
    """Makes the repository in `root`. Its branch `main` has every commit."""
    history = PlannedHistory(seed)
    history.grow(steps)
    Git(root).ids_after(b"".join(history.stream))
    return root
