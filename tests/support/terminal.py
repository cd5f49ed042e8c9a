"""Runs flr on a real pseudo-terminal."""

import contextlib
import os
import pty
import select

from support.programs import BIN, SANITIZER_OPTIONS


def on_terminal(user, cwd, *words, env=None, answers=(), program="flr"):
    """Returns all that was shown. `answers` are (prompt, line) pairs, typed in turn."""
    env = {"PATH": "/usr/bin:/bin", "TERM": "xterm", "PAGER": "cat", **user.env, **(env or {})}
    process, terminal = pty.fork()
    if process == 0:
        os.chdir(cwd)
        os.execve(BIN / program, [program, *words], SANITIZER_OPTIONS | env)
    shown = b""
    answers = list(answers)
    # Linux reports the end of a terminal's output as an error.
    with contextlib.suppress(OSError):
        while True:
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 1 << 16)
            if answers and answers[0][0].encode() in shown:
                os.write(terminal, answers.pop(0)[1].encode() + b"\n")
    os.close(terminal)
    os.waitpid(process, 0)
    return shown.decode()
