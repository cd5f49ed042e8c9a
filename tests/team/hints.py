"""A user who does what each error's hint says, until their work is committed."""

import re
import shlex
from pathlib import PurePosixPath

from team.markers import with_both_sides
from team.model import BrokenRuleError

MAX_HINTS = 40


def first_quoted(error):
    """The first path that an error names, after any branch that it could not commit to."""
    return re.search(r"'([^']+)'", re.sub(r"cannot commit to '\w+'|warning: .*", "", error))[1]


def similar_file(desk, path):
    found = re.search(rf"{re.escape(path)}: .* the similar (\S+);", desk.copy.flr("status").out)
    return found and found[1]


def put_elsewhere(desk, path, name):
    """Keeps a file or folder under a new name, in the view."""
    suffix = PurePosixPath(path.replace(".mine", "").replace(".theirs", "")).suffix
    new = f"src/k{name}x{len(desk.transcript)}{suffix}"
    desk.move(path, new)
    desk.flr("add", new)


def keep_both_sides(desk, name):
    desk.check()
    if conflicts := desk.conflicts():
        for path in conflicts:
            if b"<<<<<<<" in desk.files.get(path, b""):
                desk.write(path, with_both_sides(desk.files[path]))
        for path in desk.besides():
            put_elsewhere(desk, path, name)
        desk.flr("resolve", *conflicts)


def follow(desk, error, name):
    """Does what the hint says. Returns the error that this gives in turn, if any."""
    hint = error.rpartition("\nhint: ")[2].strip()
    if "flr resolve" in hint:
        return keep_both_sides(desk, name)
    if "move it elsewhere" in hint:
        return put_elsewhere(desk, first_quoted(error), name)

    if "flr rejoin" in hint:
        commands = [["rejoin", "--json"]]
    elif "flr view" in hint:
        # A rejoin that stopped halfway has already ended the merge.
        desk.check()
        commands = [["merge", "--abort"]] if desk.status["merging"] else []
        commands.append(shlex.split(hint.rpartition(": flr ")[2]))
    elif "flr revert ." in hint:
        commands = [["revert", "."]]
    elif "flr update" in hint:
        commands = [["update", "--json"]]
    elif " is locked by " in error:
        desk.model.lock_holders = {}
        result = desk.ask_admin("unlock", "--force", first_quoted(error))
        return result.err if result.status != 0 else None
    elif "flr lock --take" in hint:
        commands = [["lock", "--take", "--force", first_quoted(error)]]
    elif "flr lock --force" in hint:
        commands = [["lock", "--force", re.search(r"to '([^']+[./][^']+)'", error)[1]]]
    elif "flr lock" in hint:
        commands = [["lock", "--force", first_quoted(error)]]
    elif command := re.search(r"flr (branch|revert) \S+$", hint):
        commands = [shlex.split(command[0])[1:]]
    else:
        raise BrokenRuleError("a hint shows no way forward", error)

    for words in commands:
        if (result := desk.flr(*words)).status != 0:
            return result.err
        if words[0] == "view":
            desk.view = desk.copy.json("view")["folders"]
        if words[0] in ("lock", "unlock"):
            desk.model.lock_holders = {}
    return None


def find_way_forward(desk, name):
    """Ends with all of the work committed, at the head of the branch."""
    error = None
    for _ in range(MAX_HINTS):
        if error:
            error = follow(desk, error, name)
            continue
        result = desk.commit("-A")
        if result.status == 0 or "nothing to commit" in result.err:
            result = desk.flr("update", "--json")
            desk.check()
            if result.status == 0 and not desk.status["changes"]:
                return
        error = result.err if result.status != 0 else None
    raise BrokenRuleError("the hints lead in a circle", error)
