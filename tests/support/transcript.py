"""Plays a transcript: a file of shell commands, each followed by exactly what it must print.

    # A comment.
    bob$ flr commit -m Retry     A command, run by `sh` as the user before the `$`.
    Committed revision 2         A line of standard output.
    ! error: cannot commit       A line of standard error. These follow the standard output.
    [exit 1]                     The exit status, unless it is 0.

A user's first command checks out a working copy; `cd` moves them from there. `$URL` is the
collection's address, and `$SERVER` the server's. Whatever differs from run to run, such as an id
or a time, is replaced in the output by a placeholder.

With FLR_REWRITE_TRANSCRIPTS=1, each file is rewritten with what was printed. Read the diff.
"""

import os
import re
import socket

from support.programs import run

PROMPT = re.compile(r"(\w+)\$ (.*)")
PLACEHOLDERS = {
    r"\b\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?(Z| UTC| ?[+-]\d\d:?\d\d)?": "<time>",
    r"\b\d{4}-\d\d-\d\d\b": "<date>",
    r"\b(just now|\d+ (second|minute)s? ago)": "<a moment ago>",
    r"\b[0-9a-f]{10,}\b": "<id>",
}


class Shell:
    """One user's terminal."""

    def __init__(self, user, folder):
        self.user = user
        self.folder = folder

    def run(self, command):
        """The lines that a transcript shows below this command."""
        if command.startswith("cd "):
            self.folder = (self.folder / command.removeprefix("cd ")).resolve(strict=True)
            return []

        server = self.user.server
        env = self.user.env | {"URL": server.url(), "SERVER": server.url("").rstrip("/")}
        result = run("sh", "-c", command, env=env, cwd=self.folder, status=None)
        lines = self.with_placeholders(result.out).splitlines()
        lines += [f"! {line}" for line in self.with_placeholders(result.err).splitlines()]
        if result.status != 0:
            lines.append(f"[exit {result.status}]")
        return [line.rstrip() or "<blank>" for line in lines]

    def with_placeholders(self, text):
        server = self.user.server
        text = text.replace(f"{socket.gethostname()}:{server.folder}", f"<host>:{server.folder}")
        text = text.replace(str(server.folder), "<tmp>")
        text = text.replace(f"127.0.0.1:{server.port}", "<server>")
        for pattern, placeholder in PLACEHOLDERS.items():
            text = re.sub(pattern, placeholder, text)
        return text


def play(file, open_shell):
    """Fails unless the commands print what `file` says. `open_shell(name)` makes a user's Shell."""
    expected = file.read_text()
    shells = {}
    lines = []
    for line in expected.splitlines():
        if prompt := PROMPT.fullmatch(line):
            name, command = prompt.groups()
            if name not in shells:
                shells[name] = open_shell(name)
            lines += [line, *shells[name].run(command)]
        elif not line or line.startswith("# "):
            lines.append(line)
    assert shells, f"{file} has no commands"

    printed = "\n".join(lines) + "\n"
    if os.environ.get("FLR_REWRITE_TRANSCRIPTS"):
        file.write_text(printed)
    assert printed == expected
