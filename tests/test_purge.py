"""Compacting, and purging old versions and secrets."""

from support.content import MIB, lines, noise
from support.git import Git, commit, put
from support.programs import meanwhile
from support.rpc import Connection, chunk, chunk_id
from support.web import fetch


def abandon(server, *contents):
    with Connection(server.port) as connection:
        assert connection.flr("putObjects", server.writer, objects=list(map(chunk, contents))) == {}


def test_compaction_frees_only_old_uploads_that_nothing_uses(server, a):
    a.commit({"f": noise(3 * MIB)})
    a.write({"f": noise(2 * MIB, seed=1)})
    a.flr("shelve", "work")
    size = server.stored_bytes()
    abandon(server, noise(200_000, seed=2))
    assert "freed 0 objects" in server.admin("compact").out
    assert "freed 1 object," in server.admin("compact", "--older-than", "0").out
    assert server.stored_bytes() <= size
    a.flr("unshelve", "work")
    assert (a / "f").read_bytes() == noise(2 * MIB, seed=1)

    a.flr("shelves", "--delete", "work")
    server.admin("compact", "--older-than", "0")
    assert server.stored_bytes() < size - 1.9 * MIB
    server.admin("verify")


def test_compaction_keeps_the_base_of_a_delta(server, a):
    base, newer = noise(5000), noise(5000) + b"more"
    abandon(server, base)
    with Connection(server.port) as connection:
        connection.flr("putObjects", a.user, objects=[chunk(newer) | {"previous": chunk_id(base)}])
    a.commit({"f": newer})
    server.admin("compact", "--older-than", "0")
    assert server.writer.checkout().tree() == {"f": newer}


def test_clean_ups_beside_commits_lose_nothing(server, a):
    a.commit({"f": "start"})

    def clean_up():
        server.admin("compact", "--older-than", "0")
        server.root.flr("purge", "f", "--apply", "--url", server.url())

    with meanwhile(clean_up):
        # Versions come back after they were purged. A commit that loses the race says so.
        for n in range(12):
            a.write({"f": noise(MIB + 200_000, n % 3), f"kept{n}": noise(200_000, n + 5)})
            while (result := a.flr("commit", "-A", "-m", "m", status=None)).status != 0:
                assert "the server lacks the content" in result.err
            assert a.flr("cat", "f").bytes == (a / "f").read_bytes()
    server.admin("verify")
    assert server.writer.checkout().tree() == a.tree()


def test_a_purge_is_a_dry_run_until_applied_and_keeps_history(server, a, admin):
    versions = [noise(2 * MIB, n) for n in range(4)]
    for version in versions:
        a.commit({"art/f": version, "other": version[:100]})
    a.flr("tag", "v1", "-r", 2)
    log, size = a.json("log"), server.stored_bytes()

    assert "Nothing was changed" in admin.flr("purge", "art").out
    assert a.flr("cat", "art/f", "-r", 1).bytes == versions[0]
    report = admin.json("purge", "art", "--apply")
    assert report["files"] == [{"path": "art/f", "versions": 2, "spared": 2}]
    assert server.stored_bytes() < size - 3.9 * MIB

    assert a.json("log") == log
    for revision in (1, 3):
        assert "was purged on" in a.refused("cat", "art/f", "-r", revision)
        assert "'art/f' is left out" in a.flr("update", "-r", revision).err
    a.flr("update")
    assert [a.flr("cat", "art/f", "-r", n).bytes for n in (2, 4)] == versions[1::2]
    assert a.flr("cat", "other", "-r", 1).bytes == versions[0][:100]
    assert admin.json("audit")[0]["event"] == "purge"
    server.admin("compact", "--older-than", "0")
    server.admin("verify")

    assert "cannot be checked out whole" in admin.flr("purge", "art", "--heads").err
    assert admin.json("purge", "art", "--heads", "--apply")["versions"] == 2
    assert "was purged on" in a.refused("cat", "art/f", "-r", 4)


def test_a_purge_by_age_spares_what_other_versions_share(server, admin):
    def at(year):
        return b"committer Ada <a@example.org> %d +0000\n" % ((year - 1970) * 31_557_600)

    big = noise(3 * MIB)
    stream = commit(1, put(b"f", big), put(b"g", b"twin"), put(b"twin", b"twin"), header=at(2020))
    stream += commit(2, put(b"f", big + b"x"), put(b"g", b"2"), put(b"twin", b"2"), header=at(2024))
    stream += commit(3, put(b"f", b"3"), header=at(2025))
    server.root.flr("import", server.url(), stdin=stream)
    a = server.writer.checkout()
    report = admin.json("purge", "f", "g", "--before", "2022-01-01", "--apply")
    assert (report["versions"], report["spared"]) == (1, 1)
    assert report["size"] < MIB
    assert a.flr("cat", "f", "-r", 2).bytes == big + b"x"
    assert a.flr("cat", "twin", "-r", 1).out == "twin"


def test_no_page_of_the_database_that_is_used_again_keeps_a_secret(server, a, admin):
    """At these sizes a file's last page has room left, just where another's had the secret."""
    secret = noise(40, seed=9)
    harmless = {f"keys/{n}": noise(9000, n) for n in range(4)}
    a.commit({path: start + secret for path, start in harmless.items()})
    a.commit(harmless)
    admin.flr("purge", "keys", "--secret", "--apply")
    assert not server.has_on_disk(secret)
    assert server.writer.checkout().files() == harmless


def test_a_secret_leaves_no_trace(server, a, admin):
    secret = "zqxj7hunter2kvw"
    leak = f"# TODO: rotate {secret}\n"
    a.commit({"deploy.py": leak})
    a.commit({"renamed.py": leak})
    a.write({"shelved.py": leak})
    a.flr("add", "shelved.py")
    a.flr("shelve", "work")
    assert secret in a.flr("todo").out
    for form in ([], ["--json"]):
        assert "commit its removal first" in admin.flr("purge", "deploy.py", "--secret", *form).err

    a.commit({"deploy.py": "# TODO: read it from the vault\n", "renamed.py": None})
    assert server.has_on_disk(secret.encode())
    admin.flr("purge", "deploy.py", "--secret", "--apply")
    assert secret not in a.flr("todo", "--closed").out
    assert [note["text"] for note in a.json("todo")] == ["read it from the vault"]
    assert not server.has_on_disk(secret.encode())
    assert "purged" in a.user.checkout().refused("cat", "renamed.py", "-r", 2)


def test_everything_that_reads_purged_content_says_so(web, tmp_path):
    a = web.writer.checkout()
    a.commit({"f.c": lines(300), ".flrattributes": "*.brd lock\n"})
    a.commit({"f.c": lines(300, n1="new"), ".flrattributes": "*.sch lock\n"})
    web.root.flr("purge", ".", "--apply", "--url", web.url())
    fresh = web.writer.checkout()
    assert fresh.tree() == a.tree()
    for words in (["show", "2"], ["show", "2", "--comments"]):
        assert "the content of a version was purged" in fresh.flr(*words).out
    assert {line["revision"] for line in fresh.json("blame", "f.c")} == {2}
    assert fetch(web, "/c/robot/raw/f.c?rev=1", web.writer).status == 410
    assert "was purged" in fetch(web, "/c/robot/files/f.c?rev=1", web.writer).text
    assert "was purged" in fetch(web, "/c/robot/rev/2", web.writer).text
    web.admin("reindex")

    exported = a.flr("export", web.url())
    assert "2 purged versions" in exported.err
    git = Git(tmp_path / "git")
    git.ids_after(exported.bytes)
    assert "was purged" in git("show", "main~:f.c").out
    assert git("show", "main:f.c").out == a.read("f.c")


def test_only_an_admin_purges_and_only_what_exists(a, admin):
    a.commit({"f": "1"})
    assert "has no history" in admin.refused("purge", "*")
    assert "role 'admin'" in a.refused("purge", "f")
