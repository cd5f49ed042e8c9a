"""flr.exe imports a clone, with a git.exe that hands each command to Linux's git."""

import shutil
import subprocess
import threading

import pytest

from support.content import noise
from support.git import Git
from support.wine import WINDOWS, windows_path


def answer(request):
    words = request.read_bytes().decode().split("\0")[:-1]
    words = [word[2:].replace("\\", "/") if word.startswith("Z:") else word for word in words]
    request.unlink()
    folder = request.parent
    result = subprocess.run(
        ["git", *words], input=(folder / "input").read_bytes(), stdout=subprocess.PIPE, check=False
    )
    # git for Windows starts the folders that it prints with their drive.
    is_folder = "--git-common-dir" in words
    (folder / "output").write_bytes(b"Z:" * is_folder + result.stdout)
    (folder / "done").write_text(str(result.returncode))
    (folder / "done").rename(folder / "status")


@pytest.fixture
def with_git(tmp_path):
    """The environment in which flr.exe finds git.exe."""
    folder, stop = tmp_path / "git relay", threading.Event()
    folder.mkdir()
    shutil.copy(WINDOWS / "git-relay.exe", folder / "git.exe")

    def serve():
        while not stop.wait(0.005):
            for call in folder.iterdir():
                if (call / "request").exists():
                    answer(call / "request")

    thread = threading.Thread(target=serve)
    thread.start()
    yield {"WINEPATH": windows_path(folder), "GIT_RELAY": windows_path(folder)}
    stop.set()
    thread.join()


def test_a_clone_is_imported_with_its_exact_bytes(server, tmp_path, with_git):
    git = Git(tmp_path / "my clone é")
    files = {"crlf.txt": b"a\r\nb\r\n\x1a\n", "größe.bin": noise(3 << 20)}
    git.commit({"crlf.txt": b"first\n"})
    git.commit(files)
    boss = server.server_admin("boss")
    boss.flr("import", server.url(), "--git", windows_path(git.root), env=with_git)
    copy = server.user("bob").checkout()
    assert {name: (copy / name).read_bytes() for name in files} == files
    assert copy.revisions() == [2, 1]


def test_a_missing_git_is_named(server, tmp_path):
    boss = server.server_admin("boss")
    refusal = boss.flr("import", server.url(), "--git", windows_path(tmp_path), status=1)
    assert "cannot run git" in refusal.err
