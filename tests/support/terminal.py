"""Runs flr on a real pseudo-terminal."""

import contextlib
import os
import pty
import select
import termios
import time

from support.programs import BIN, SANITIZER_OPTIONS, wait_for
from support.wine import WINE, wine_environment

CTRL_C = b"\x03"


def is_line_by_line(terminal):
    return termios.tcgetattr(terminal)[3] & termios.ICANON


def on_terminal(user, cwd, *words, env=None, answers=(), program="flr"):
    """Returns all that was shown. `answers` are (prompt, line) pairs, typed in turn."""
    env = {"PATH": "/usr/bin:/bin", "TERM": "xterm", "PAGER": "cat", **user.env, **(env or {})}
    command = [str(BIN / program)]
    if program == "flr" and user.program[0] == WINE:
        command = [str(word) for word in user.program]
        env = wine_environment(env) | {"PAGER": ""}
    # A console sends CR for the Enter key.
    enter = b"\r" if command[0] == WINE else b"\n"
    process, terminal = pty.fork()
    if process == 0:
        os.chdir(cwd)
        os.execve(command[0], [*command, *words], SANITIZER_OPTIONS | env)
    shown = b""
    answers = list(answers)
    # Linux reports the end of a terminal's output as an error.
    with contextlib.suppress(OSError):
        while True:
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 1 << 16)
            if answers and answers[0][0].encode() in shown:
                # Wine takes the terminal over only when its program starts to read.
                wait_for(lambda: command[0] != WINE or not is_line_by_line(terminal))
                typed = answers.pop(0)[1].encode()
                if typed == CTRL_C:
                    # Under Wine, a Ctrl-C in the moment when the read begins can hang the program.
                    time.sleep(0.5)
                os.write(terminal, typed if typed == CTRL_C else typed + enter)
    os.close(terminal)
    os.waitpid(process, 0)
    return shown.decode()
