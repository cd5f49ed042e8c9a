"""Git repositories, and streams in git's fast-import format."""

from support.content import write_files
from support.programs import run

PERSON = b"Ada <ada@example.org> 1700000000 +0100"


class Git:
    def __init__(self, root):
        self.root = root
        self.env = {"HOME": str(root.parent), "GIT_CONFIG_NOSYSTEM": "1"}
        run("git", "init", "-q", "-b", "main", root, env=self.env)
        self("config", "user.name", "Ada")
        self("config", "user.email", "ada@example.org")

    def __call__(self, *words, **options):
        return run("git", *words, cwd=self.root, env=self.env, **options)

    def commit(self, files, message="change"):
        write_files(self.root, files)
        self("add", "-A")
        self("commit", "--allow-empty", "-qm", message)

    def ids_after(self, stream):
        """Imports the stream, and returns the list of refs with their ids."""
        self("fast-import", "--quiet", "--date-format=raw-permissive", stdin=stream)
        return self("for-each-ref").out


def data(content):
    return b"data %d\n%s\n" % (len(content), content)


def put(path, content, mode=b"100644"):
    return b"M %s inline %s\n%s" % (mode, path, data(content))


def commit(mark, *commands, ref=b"main", parents=(), header=None, message=b"change\n"):
    text = b"commit refs/heads/%s\nmark :%d\n" % (ref, mark)
    text += (header or b"committer %s\n" % PERSON) + data(message)
    for place, parent in enumerate(parents):
        text += b"%s :%d\n" % (b"merge" if place else b"from", parent)
    return text + b"".join(commands) + b"\n"


def tag(name, target, mark, message=b"a release\n"):
    return b"tag %s\nmark :%d\nfrom :%d\ntagger %s\n%s" % (
        name,
        mark,
        target,
        PERSON,
        data(message),
    )
