"""FLR and its peers, each with its own server on loopback and its default settings.

`commit` and `checkout` are shell commands. A commit ends when the server holds it.
"""

import socket
import subprocess
from pathlib import Path

from support.world import BIN, free_port, wait_for


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class System:
    create = serve = start_copy = commit = checkout = ""

    def __init__(self, folder: Path):
        self.folder = folder
        self.port = free_port()
        self.env = {
            "PATH": f"{BIN}:/usr/bin:/bin",
            "HOME": str(folder),
            "PORT": str(self.port),
            "USER": "bench",
            "LC_ALL": "C.UTF-8",
        }

    def shell(self, script: str, cwd: str = "") -> None:
        words = ["sh", "-ec", script]
        subprocess.run(
            words, cwd=self.folder / cwd, env=self.env, stdout=subprocess.DEVNULL, check=True
        )

    def timed(self, script: str, cwd: str = "") -> tuple[float, int]:
        """Seconds, and the client's peak memory in MiB."""
        self.env["SCRIPT"] = script
        self.shell('sync; /usr/bin/time -o ~/usage -f "%e %M" sh -ec "$SCRIPT"', cwd)
        seconds, kibibytes = (self.folder / "usage").read_text().split()
        return float(seconds), int(kibibytes) // 1024

    def start(self) -> None:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        words = ["sh", "-c", f"exec {self.serve}"]
        self.server = subprocess.Popen(words, cwd=self.folder, env=self.env, **quiet)
        wait_for(lambda: is_listening(self.port))

    def stop(self) -> int:
        """The peak memory of the server's first process, in MiB."""
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        self.server.terminate()
        self.server.wait()
        return int(status.split("VmHWM:")[1].split()[0]) // 1024


class Flr(System):
    create = """flr-server init --data data
        echo secret | flr-server user add bench --admin --password-stdin --data data"""
    serve = "flr-server serve --data data --port $PORT"
    start_copy = """echo secret | flr login flr://127.0.0.1:$PORT --user bench --password-stdin
        flr create flr://127.0.0.1:$PORT/c
        flr checkout flr://127.0.0.1:$PORT/c first"""
    commit = "flr commit -A -m all"
    checkout = "flr checkout flr://127.0.0.1:$PORT/c second"


class Git(System):
    create = """git config --global user.name bench
        git config --global user.email bench@localhost
        git config --global gc.autoDetach false
        git init -q --bare -b main data/c"""
    serve = """$(git --exec-path)/git-daemon --listen=127.0.0.1 --port=$PORT --reuseaddr \
        --export-all --enable=receive-pack --base-path=data"""
    start_copy = "git init -q -b main first"
    commit = "git add -A; git -c gc.auto=0 commit -qm all; git push -q git://127.0.0.1:$PORT/c main"
    checkout = "git clone -q git://127.0.0.1:$PORT/c second"


class Subversion(System):
    create = """svnadmin create data
        printf '[general]\\nanon-access = write\\n' >data/conf/svnserve.conf"""
    serve = "svnserve -d --foreground --listen-host 127.0.0.1 --listen-port $PORT -r data"
    start_copy = "svn checkout -q svn://127.0.0.1:$PORT first"
    commit = "svn add -q --force --no-ignore .; svn commit -qm all"
    checkout = "svn checkout -q svn://127.0.0.1:$PORT second"


class Fossil(System):
    create = "fossil init -A bench data; fossil user password bench secret -R data"
    serve = "fossil server --localhost --port $PORT data"
    start_copy = """url=http://bench:secret@127.0.0.1:$PORT
        fossil clone --save-http-password $url first.fossil
        fossil settings allow-symlinks on --global
        fossil open --workdir first first.fossil"""
    commit = "fossil addremove --dotfiles; fossil commit --no-warnings -m all"
    checkout = """fossil clone http://127.0.0.1:$PORT second.fossil
        fossil open --workdir second second.fossil"""


SYSTEMS = {"flr": Flr, "git": Git, "svn": Subversion, "fossil": Fossil}
