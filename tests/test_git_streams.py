"""What git makes of FLR's export is what it makes of the stream that FLR imported."""

import random

import pytest

from support.content import lines, noise
from support.git import PERSON, Git, commit, data, put, tag

START = commit(1, put(b"a", b"1\n"), put(b"d/b", lines(9).encode()), put(b"d/e/c", b"3\n"))
SUBMODULE = b"M 160000 " + b"ab" * 20 + b" lib\n"
LATIN = b"author Andr\xe9 <a@b> 5 -0000\ncommitter  <> 6 +1437\nencoding ISO-8859-1\n"

STREAMS = {
    "names": commit(
        1,
        put(rb'"say \"caf\303\251\".txt"', b"1"),
        put(b"a b/ c ", b"2"),
        put(rb'"new\nline\377"', b"3"),
    ),
    "two spellings": commit(1, put("caf\u00e9".encode(), b"1"), put("cafe\u0301".encode(), b"2")),
    "modes": START + commit(2, put(b"a", b"1\n", b"100755"), put(b"l", b"d/b", b"120000")),
    "submodules": START
    + commit(2, SUBMODULE)
    + commit(3, put(b"lib/x", b"1"))
    + commit(4, SUBMODULE),
    "renames": START + commit(2, b"R d f\n", b"C a f/a\n") + commit(3, b"R a t\n", b"R f/b a\n"),
    "file and folder": START
    + commit(2, put(b"a/x", b"1"), put(b"d", b"2"))
    + commit(3, b"R d a\n"),
    "empty": commit(1) + commit(2, put(b"a", b""), message=b"") + commit(3, b"deleteall\n"),
    "people": commit(1, put(b"a", b"1"), header=LATIN, message=b"caf\xe9\r\n\n"),
    "roots and an octopus": START
    + commit(2, put(b"x", b"x"), ref=b"other")
    + commit(3, put(b"y", b"y"), ref=b"side", parents=[1])
    + commit(4, put(b"x", b"x"), parents=[1, 3, 2, 3]),
    "tags": START
    + tag(b"v1", 1, 2)
    + tag(
        b"signed", 1, 3, b"x\n-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----\n"
    )
    + tag(b"outer", 2, 4)
    + b"reset refs/tags/light\nfrom :1\n\nreset refs/pull/1/head\nfrom :1\n\n",
    "blobs": b"# remark\nblob\nmark :9\n"
    + data(noise(3 << 20))
    + b"blob\nmark :8\ndata <<END\nx\nEND\n"
    + commit(1, b"M 644 :9 big\n", b"M 755 :8 small\n"),
    "many files": commit(1, *(put(b"d%d/f%d" % (n % 9, n), b"%d" % n) for n in range(5200))),
}


def random_stream(seed):
    chance = random.Random(seed)
    stream = b""
    for mark in range(1, 60):
        paths = [
            b"/".join(chance.choices([b"a", b"b", b"a.c"], k=chance.randint(1, 3)))
            for _ in range(3)
        ]
        commands = [put(path, b"%d\n" % chance.randrange(5)) for path in paths]
        commands.append(
            chance.choice([b"D %s\n" % paths[0], b"R %s z\n" % paths[2], b"C %s b/y\n" % paths[2]])
        )
        parents = chance.sample(range(1, mark), min(mark - 1, chance.choice([1, 1, 2])))
        stream += commit(mark, *commands, ref=b"b%d" % mark, parents=parents)
    return stream


STREAMS |= {f"random {seed}": random_stream(seed) for seed in range(3)}


@pytest.mark.parametrize("name", STREAMS)
def test_ids_survive_the_round_trip(server, tmp_path, name):
    server.root.flr("import", server.url(), stdin=STREAMS[name])
    exported = server.writer.flr("export", server.url()).bytes
    expected = Git(tmp_path / "direct").ids_after(STREAMS[name])
    assert "refs/heads/" in expected
    assert Git(tmp_path / "through").ids_after(exported) == expected


def test_names_and_bytes_match_gits(server, tmp_path):
    server.root.flr("import", server.url(), stdin=STREAMS["names"])
    assert server.writer.checkout().tree()['say "caf\u00e9".txt'] == b"1"


def test_other_encodings_are_shown_as_text(server):
    server.root.flr("import", server.url(), stdin=STREAMS["people"])
    (entry,) = server.writer.checkout().json("log")
    assert (entry["author"], entry["message"].strip()) == ("Andr\u00e9", "caf\u00e9")


def test_history_made_in_flr_goes_to_git(server, a, tmp_path):
    a.commit({"f": lines(9), "big": noise(2 << 20)})
    a.on_branch("odd..name", {"g": "1"})
    a.flr("mv", "f", "moved")
    a.commit()
    a.merge("odd..name")
    a.flr("tag", "v1")
    exported = a.flr("export", server.url())
    git = Git(tmp_path / "git")
    assert "refs/tags/v1" in git.ids_after(exported.bytes)
    assert "odd._name" in exported.err
    git("fsck", "--strict")
    git("checkout", "-f", "main")
    assert {name: (git.root / name).read_bytes() for name in a.tree()} == a.tree()


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        (commit(2, put(b"a", b"long enough"))[:-8], "cut off in the middle of this data"),
        (b"commit refs/heads/main\nmark :2\n", "cut off before 'committer'"),
        (b"commit refs/he", "cut off in the middle of a line"),
        (b"feature done\n", "cut off before its 'done'"),
        (b"frobnicate\n", "'frobnicate' is not a command"),
        (commit(2, parents=[77]), "':77' is not in the stream"),
        (commit(2, put(b"../x", b"1")), "cannot be a path"),
        (commit(2, put(b".flr/x", b"1")), "cannot be a path"),
        (commit(2, b"R absent x\n"), "the commit has no 'absent'"),
        (commit(2, header=b"committer %s x\n" % PERSON), "is not 'NAME <EMAIL> SECONDS ZONE'"),
        (b"blob\ndata 99999999999999999999999\n", "not a number up to"),
    ],
    ids=range(11),
)
def test_a_bad_stream_is_named_with_its_position_and_moves_nothing(server, ending, cause):
    error = server.root.flr("import", server.url(), stdin=START + ending, status=1).err
    assert cause in error
    assert int(error.split("past line ")[1].split()[0]) > START.count(b"\n")
    assert server.writer.checkout().revisions() == []


def test_a_stream_saved_as_text_is_named(server):
    converted = START.replace(b"\n", b"\r\n")
    assert "CRLF" in server.root.flr("import", server.url(), stdin=converted, status=1).err
