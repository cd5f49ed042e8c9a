"""The exact words of the common errors. Each transcript goes on to do what the hint says."""

import pytest

from support.programs import SOURCE
from support.transcript import Shell, play

TRANSCRIPTS = sorted((SOURCE / "tests/transcripts/errors").iterdir())


@pytest.mark.parametrize("file", TRANSCRIPTS, ids=lambda file: file.stem)
def test_an_error_and_its_hint(server, file):
    def open_shell(name):
        user = server.root if name == "root" else server.user(name)
        return Shell(user, user.checkout().root)

    play(file, open_shell)
