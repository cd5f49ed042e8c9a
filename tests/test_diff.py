"""`flr diff` against `patch -p1`."""

from support.content import lines, noise
from support.programs import run
from support.world import share


def test_patch_applies_every_kind_of_change(a, b):
    start = {
        "edited": lines(30),
        "with space.txt": "1\n",
        'quo"te café': "1\n",
        "crlf": "1\r\n2\r\n",
        "no-end": "1",
        "latin": b"caf\xe9\n",
        "deleted": "1\n",
        "deleted-empty": "",
        "emptied": "1\n",
        "script": "1\n",
        "moved": lines(9),
        "becomes-link": "1\n",
    }
    share(start, a, b)
    a.flr("mv", "moved", "new dir/moved")
    a.flr("rm", "deleted", "deleted-empty")
    a.write(
        {
            "edited": lines(30, n2="two", n28="end"),
            "with space.txt": "2\n",
            'quo"te café': "2\n",
            "crlf": "1\r\ntwo\r\n",
            "no-end": "2",
            "latin": b"th\xe9\n",
            "emptied": "",
            "new dir/moved": lines(9, n1="one"),
            "new": "-- 1\n",
            "new-empty": "",
            "becomes-link": None,
        }
    )
    (a / "script").chmod(0o755)
    (a / "becomes-link").symlink_to("edited")
    a.flr("add", ".")
    patch = a.flr("diff").bytes
    run("patch", "-p1", stdin=patch, cwd=b.root)
    assert b.tree() == a.tree()

    a.commit()
    assert a.flr("diff").out == ""
    assert a.flr("diff", "-r", "1:2").bytes == patch
    assert a.flr("diff", "-r", "1").bytes == patch


def test_a_binary_file_shows_its_sizes_and_patch_passes_over_it(a, b):
    share({"fw.bin": noise(100), "text": "1\n"}, a, b)
    a.write({"fw.bin": noise(250), "text": "2\n"})
    assert "100 bytes -> 250 bytes" in a.flr("diff", "fw.bin").out
    run("patch", "-p1", stdin=a.flr("diff").bytes, cwd=b.root)
    assert b.changes() == {"text": "modified"}
