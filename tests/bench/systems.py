"""FLR and its peers, each with its own server on loopback and its default settings.

The steps are shell commands. A commit ends when the server holds it.
"""

import contextlib
import shutil
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from support.programs import BIN, free_port, is_listening, serving


class Usage(NamedTuple):
    seconds: float
    memory: int  # The peak of the client's largest process.
    sent: int  # Both ways over loopback, with the headers of the packets.


def loopback_bytes():
    return int(Path("/sys/class/net/lo/statistics/tx_bytes").read_text())


class System:
    create = serve = start_copy = commit = checkout = status = commit_edit = update = ""
    catch_up = "true"  # Waits for work that the server does after a commit.

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.web_port = free_port()
        self.server_memory = 0
        self.env = {
            "PATH": f"{BIN}:/usr/bin:/bin",
            "HOME": str(folder),
            "PORT": str(self.port),
            "WEB_PORT": str(self.web_port),
            "USER": "bench",
            "LC_ALL": "C.UTF-8",
        }

    def __enter__(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        self.shell(self.create)
        return self

    def __exit__(self, *_):
        shutil.rmtree(self.folder)

    def shell(self, script, cwd="", stdin=b"", wrapper=()):
        words = [*wrapper, "sh", "-ec", script]
        done = subprocess.run(
            words, cwd=self.folder / cwd, env=self.env, input=stdin, capture_output=True
        )
        assert done.returncode == 0, f"{script}: {done.stderr.decode()}"
        return done.stdout

    def timed(self, script, cwd="", stdin=b"", syncs=True):
        if syncs:
            subprocess.run(["sync"], check=True)
        usage = self.folder / "usage"
        sent, start = loopback_bytes(), time.perf_counter()
        self.shell(script, cwd, stdin, ["/usr/bin/time", "-o", usage, "-f", "%M"])
        taken = time.perf_counter() - start
        return Usage(taken, int(usage.read_text()) << 10, loopback_bytes() - sent)

    @contextlib.contextmanager
    def running(self):
        words = ["sh", "-c", f"exec {self.serve}"]
        with serving(words, self.is_up, cwd=self.folder, env=self.env) as process:
            yield
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(status.split("VmHWM:")[1].split()[0]) << 10
            self.server_memory = max(self.server_memory, peak)

    def is_up(self):
        return is_listening(self.port)

    def stored(self):
        """All bytes of the server's files. It must be stopped."""
        data = self.folder / "data"
        return sum(file.stat().st_size for file in [data, *data.rglob("*")] if file.is_file())


class Flr(System):
    name = "FLR"
    create = """flr-server init --data data
        echo secret | flr-server user add bench --admin --password-stdin --data data"""
    serve = "flr-server serve --data data --port $PORT --web-port $WEB_PORT"
    start_collection = """url=flr://127.0.0.1:$PORT
        echo secret | flr login $url --user bench --password-stdin
        flr create $url/c --public"""
    start_copy = f"{start_collection}; flr checkout $url/c first"
    commit = "flr commit -A -m all"
    catch_up = "flr todo"
    checkout = "flr checkout flr://127.0.0.1:$PORT/c second"
    status = "flr status"
    commit_edit = "flr commit -m edit"
    update = "flr update"
    import_stream = "flr import flr://127.0.0.1:$PORT/c"


class FlrWithPacks(Flr):
    name = "FLR with packs"
    create = f"""{Flr.create}
        printf '[Storage]\\nfolder = packs\\n' >>data/config.ini"""


class Git(System):
    name = "git"
    create = """git config --global user.name bench
        git config --global user.email bench@localhost
        git config --global gc.auto 0
        git init -q --bare -b main data/c"""
    serve = """$(git --exec-path)/git-daemon --listen=127.0.0.1 --port=$PORT --reuseaddr \
        --export-all --enable=receive-pack --base-path=data"""
    start_copy = "git clone -q git://127.0.0.1:$PORT/c first"
    commit = "git add -A; git commit -qm all; git push -q origin HEAD:main"
    checkout = "git clone -q git://127.0.0.1:$PORT/c second"
    status = "git status"
    commit_edit = "git commit -qam edit; git push -q origin HEAD:main"
    update = "git pull -q"


class GitLfs(Git):
    """Every file is in LFS. It has no server here: LFS copies files within one disk."""

    name = "Git LFS"
    create = f"""{Git.create}; git lfs install --skip-repo
        echo '* filter=lfs -text' >attributes
        git config --global core.attributesFile ~/attributes"""
    start_copy = "git clone -q file://$HOME/data/c first; cd first; git lfs install"
    checkout = "git clone -q file://$HOME/data/c second"


class Subversion(System):
    name = "Subversion"
    create = """svnadmin create data
        printf '[general]\\nanon-access = write\\n' >data/conf/svnserve.conf"""
    serve = "svnserve -d --foreground --listen-host 127.0.0.1 --listen-port $PORT -r data"
    start_copy = "svn checkout -q svn://127.0.0.1:$PORT first"
    commit = "svn add -q --force --no-ignore .; svn commit -qm all"
    checkout = "svn checkout -q svn://127.0.0.1:$PORT second"
    status = "svn status"
    commit_edit = "svn commit -qm edit"
    update = "svn update -q"


class Fossil(System):
    name = "Fossil"
    create = "fossil init -A bench data; fossil user password bench secret -R data"
    serve = "fossil server --localhost --port $PORT data"
    start_copy = """url=http://bench:secret@127.0.0.1:$PORT
        fossil clone --save-http-password $url first.fossil
        fossil settings allow-symlinks on --global
        fossil open --workdir first first.fossil"""
    commit = "fossil addremove --dotfiles; fossil commit --no-warnings -m all"
    checkout = """fossil clone http://127.0.0.1:$PORT second.fossil
        fossil open --workdir second second.fossil"""
    status = "fossil status"
    commit_edit = "fossil commit --no-warnings -m edit"
    update = "fossil update"


SYSTEMS = {"flr": Flr, "git": Git, "lfs": GitLfs, "svn": Subversion, "fossil": Fossil}
