"""Real processes, as users run them: a server, its users, and their working copies."""

import contextlib
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from support.content import snapshot, write_files
from support.programs import BIN, run, wait_for
from support.wine import IS_UNDER_WINE, WINDOWS, WINE, windows_path, wine_environment

COLLECTION = "robot"
# Under Wine, these are the teammates on Linux. All other users have flr.exe.
LINUX_USERS = ("bob", "root")


class Server:
    """A data folder, and the flr-server that serves it inside a `with` block.

    It starts with one private collection and two users. `writer` has the role write: use that user
    wherever it does not matter who acts. `root` is a server admin and passes every check of rights,
    so a test that runs as `root` cannot notice that ordinary users are refused.

    Making all that takes many commands. `like` is a stopped server, whose data is copied instead.
    """

    def __init__(self, folder, web=False, program=BIN / "flr-server", like=None):
        self.program = program
        self.folder = folder
        self.data = folder / "data"
        self.collection_file = self.data / "collections" / f"{COLLECTION}.db"
        self.log_file = folder / "server.log"
        self.options = ["--web-port", "0"] if web else []
        self.port = 0
        self.users = {}
        self.process = None
        self.like = like
        self.storage = ""  # The section that configure() adds to any settings; see packs.py.
        self.places = ()
        if like:
            sockets = [path.name for path in like.data.rglob("*") if path.is_socket()]
            shutil.copytree(like.data, self.data, ignore=shutil.ignore_patterns(*sockets))
            self.users = {name: User(self, name, user.token) for name, user in like.users.items()}
        else:
            self.admin("init")

    def __enter__(self):
        self.start()
        self.root = self.server_admin("root")
        if not self.like:
            self.root.flr("create", self.url())
        self.writer = self.user("wendy")
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def admin(self, *words, **options):
        """Runs a command of flr-server on the data folder."""
        return run(self.program, *words, "--data", self.data, **options)

    def start(self, env=None):
        """Starts the server. A restart keeps the port, so that working copies still reach it."""
        words = [self.program, "serve", "--data", self.data, "--port", str(self.port)]
        with self.log_file.open("wb") as log:
            self.process = subprocess.Popen(
                words + self.options, stderr=log, env=os.environ | (env or {})
            )
        wait_for(lambda: " serving " in self.log() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log()
        self.port = int(re.search(r"serving url=\S+:(\d+)", self.log())[1])
        if "--web-port" in self.options:
            self.web_url = re.search(r"dashboard url=(\S+:\d+)", self.log())[1]
            self.web_port = int(self.web_url.rpartition(":")[2])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        assert self.process.wait(30) == (0 if how == signal.SIGTERM else -how), self.log()

    @contextlib.contextmanager
    def stopped(self):
        """Keeps the server stopped inside the block, and restarts it if it was running."""
        was_running = self.process is not None and self.process.returncode is None
        if was_running:
            self.stop()
        yield
        if was_running:
            self.start()

    def back_up(self):
        folder = Path(tempfile.mkdtemp(prefix="backup-", dir=self.folder))
        self.admin("backup", folder)
        return folder

    def restore(self, backup):
        with self.stopped():
            shutil.rmtree(self.data)
            shutil.copytree(backup, self.data)

    def configure(self, settings):
        """Replaces config.ini with text or bytes. A running server is restarted."""
        with self.stopped():
            if self.storage and isinstance(settings, str):
                settings += "\n" + self.storage
            write_files(self.data, {"config.ini": settings})

    def log(self):
        return self.log_file.read_text()

    def url(self, collection=COLLECTION):
        return f"flr://127.0.0.1:{self.port}/{collection}"

    def stored_bytes(self):
        """The collections' size on disk. Stops the server briefly, so SQLite empties its WAL."""
        with self.stopped():
            files = [*self.data.glob("collections/*"), *self.data.glob("packs/*/*")]
            packs = [pack for place in self.places for pack in place.files().values()]
            return sum(file.stat().st_size for file in files) + sum(map(len, packs))

    def has_on_disk(self, content):
        own = (file.read_bytes() for file in self.data.rglob("*") if file.is_file())
        packs = (pack for place in self.places for pack in place.files().values())
        return any(content in stored for stored in itertools.chain(own, packs))

    def memory(self, kind="VmHWM"):
        """The server's memory in bytes. By default, the peak of its resident set."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{kind}:\s*(\d+)", status)[1]) << 10

    def user(self, name, role="write", password=None):
        """An ordinary user with this role in the collection. Asking again gives the same user."""
        if name not in self.users:
            self.add_account(name, password)
            self.grant(name, role)
        return self.users[name]

    def outsider(self, name, password=None):
        """A user who has an account, but no role in any collection."""
        if name not in self.users:
            self.add_account(name, password)
        return self.users[name]

    def server_admin(self, name, password=None):
        """A user who passes every check of rights. Only for tests that need one."""
        if name not in self.users:
            self.add_account(name, password, "--admin")
        return self.users[name]

    def add_account(self, name, password, *flags):
        if password:
            flags += ("--password-stdin",)
        self.admin("user", "add", name, *flags, stdin=(password or "").encode())
        self.users[name] = User(self, name, self.admin("token", "create", name).out.strip())

    def grant(self, name, role):
        self.root.flr("grant", name, role, "--url", self.url())

    def anonymous(self):
        return User(self, "anonymous", "")


class User:
    """An account with its token and a home folder. `env` is added to each command's environment."""

    def __init__(self, server, name, token):
        self.server = server
        self.name = name
        self.token = token
        self.env = {"FLR_TOKEN": token, "HOME": str(server.folder / f"home-{name}")}
        self.copies = 0
        self.program = ["flr"]
        if IS_UNDER_WINE and name not in LINUX_USERS:
            self.program = [WINE, WINDOWS / "flr-strict.exe"]

    def flr(self, *words, env=None, cwd=None, **options):
        env = self.env | (env or {})
        if self.program[0] == WINE:
            env = wine_environment(env)
        cwd = cwd or self.server.folder
        return run(*self.program, *map(str, words), env=env, cwd=cwd, **options)

    def json(self, *words, **options):
        return json.loads(self.flr(*words, "--json", **options).out)

    def login(self, password, name=None, url=None, **options):
        """Saves a token in the user's home. The token that the user has is not sent along."""
        words = ["login", url or self.server.url(), "-u", name or self.name, "--password-stdin"]
        return self.flr(*words, stdin=password.encode(), env={"FLR_TOKEN": ""}, **options)

    def checkout(self, *options, url=None):
        self.copies += 1
        root = self.server.folder / f"{self.name}-{self.copies}"
        self.flr("checkout", url or self.server.url(), root, *options)
        return Copy(self, root)


class Copy:
    """A working copy, and the user who runs commands in it."""

    def __init__(self, user, root):
        self.user = user
        self.root = root

    def __truediv__(self, path):
        return self.root / path

    def flr(self, *words, cwd="", **options):
        return self.user.flr(*words, cwd=self.root / cwd, **options)

    def refused(self, *words, **options):
        """Runs a command that must fail with a hint and change no file. Returns its error text."""
        before = self.tree()
        result = self.flr(*words, status=1, **options)
        assert result.err.startswith("error: ")
        assert "\nhint: " in result.err
        assert self.tree() == before
        return result.err

    def json(self, *words, **options):
        return json.loads(self.flr(*words, "--json", **options).out)

    def write(self, files):
        write_files(self.root, files)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def commit(self, files=None, message="change"):
        self.write(files or {})
        return self.json("commit", "-A", "-m", message)["revision"]

    def on_branch(self, branch, *commits):
        """Makes these commits on a branch, creating it if needed, and then switches back."""
        own = self.json("status")["branch"]
        exists = any(ref["name"] == branch for ref in self.json("branch"))
        self.flr("switch", branch, *["-c"] * (not exists))
        for files in commits:
            self.commit(files)
        self.flr("switch", own)

    def merge(self, name):
        self.flr("merge", name)
        return self.json("commit", "-m", "merge")["revision"]

    def place(self):
        """The folder as its user's client writes it."""
        return windows_path(self.root) if self.user.program[0] == WINE else str(self.root)

    def is_writable(self, path):
        return bool((self.root / path).stat().st_mode & 0o200)

    def changes(self):
        return {change["path"]: change["state"] for change in self.json("status")["changes"]}

    def revisions(self, *words):
        return [entry["revision"] for entry in self.json("log", *words)]

    def tree(self):
        return snapshot(self.root)

    def files(self):
        """Like tree(), but without the entries for folders."""
        return {path: content for path, content in self.tree().items() if content is not None}


def share(files, first, *others):
    """Commits files in one copy, and updates the others to that."""
    first.commit(files, "start")
    for copy in others:
        copy.flr("update")
