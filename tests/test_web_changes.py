"""What the pages of changes, and downloads, say is true."""

import html
import io
import random
import re
import zipfile

import pytest

from support.content import noise
from support.visitor import Visitor, words_of
from support.web import link

HEADING = re.compile(r'class="badge \w+">(\w+)</span>\s*(?:(\S+) →\s*)?<a href="[^"]*">([^<]*)</a>')


@pytest.fixture
def copy(web):
    return web.writer.checkout()


@pytest.fixture
def kim(web):
    return Visitor(web, "kim")


def pages_from(visitor, address):
    pages = [visitor.get(address)]
    while "Next page" in pages[-1].text:
        pages.append(visitor.follow(pages[-1], "Next page"))
    return pages


def changes_on(page):
    return [
        (state, old or None, html.unescape(new)) for state, old, new in HEADING.findall(page.text)
    ]


def change_at_random(copy, chance, paths):
    """Changes each file in one of all the ways that there are. Returns the paths afterwards."""
    kept = []
    for path in paths:
        other = f"{chance.choice('abmyz')}/{chance.getrandbits(40):x}.txt"
        kind = chance.choice(
            ["keep", "edit", "delete", "move", "move", "edit-move", "run", "link", "add"]
        )
        file = copy / path
        if file.is_symlink() and kind not in ("delete", "move"):
            kind = "keep"
        if kind in ("edit", "edit-move"):
            copy.write({path: copy.read(path) + "more\n"})
        if kind in ("move", "edit-move"):
            (copy / other).parent.mkdir(exist_ok=True)
            file.rename(copy / other)
        elif kind in ("delete", "link"):
            file.unlink()
        if kind == "run":
            file.chmod(file.stat().st_mode ^ 0o111)
        elif kind == "link":
            file.symlink_to(other)
        elif kind == "add":
            copy.write({other: f"{other}\n"})
        kept += [
            name for name in (path, other) if (copy / name).is_symlink() or (copy / name).exists()
        ]
    return kept


@pytest.mark.parametrize("seed", range(2))
def test_the_pages_and_the_command_list_the_same_changes(kim, copy, seed):
    chance = random.Random(seed)
    paths = [f"{chance.choice('abmyz')}/{number}.txt" for number in range(330)]
    copy.commit({path: "".join(f"{path} {line}\n" for line in range(9)) for path in paths})
    for _ in range(2):
        paths = change_at_random(copy, chance, paths)
        copy.commit()

    for address, span in [("rev/2", "1:2"), ("rev/3", "2:3"), ("compare?from=3&to=1", "3:1")]:
        listed = copy.json("diff", "--summary", "-r", span)
        expected = [(change["state"], change.get("from"), change["path"]) for change in listed]
        assert {state for state, _, _ in expected} == {"added", "deleted", "modified", "renamed"}
        pages = [changes_on(page) for page in pages_from(kim, f"/c/robot/{address}")]
        assert sum(pages, []) == expected
        assert {len(page) for page in pages[:-1]} == {100}

    # A file by itself is the same change as in the list.
    for change in chance.sample(expected, 10):
        assert changes_on(kim.get(f"/c/robot/compare?from=3&to=1&file={change[2]}")) == [change]


def test_a_moved_folder_shows_no_file_as_deleted(kim, copy):
    copy.commit({f"a/{number}": str(number) for number in range(250)})
    copy.flr("mv", "a", "z")
    copy.commit()
    pages = [changes_on(page) for page in pages_from(kim, "/c/robot/rev/2")]
    assert [len(page) for page in pages] == [100, 100, 50]
    assert {state for page in pages for state, _, _ in page} == {"renamed"}


SVG = '<svg xmlns="http://www.w3.org/2000/svg"><title>{}</title></svg>\n'
UNSEEN = {
    "endings.c": ("int a;\n", "int a;\r\n", "int a;LF 1int a;CRLF"),
    "last.c": ("int a;\n", "int a;", "int a;no newline at the end"),
    "blank.c": ("int a;\n", "int a; \n", "blank at the end"),
    "mark.c": ("int a;\n", "\ufeffint a;\n", "It now starts with a byte order mark."),
    "wide.c": ("int a;\n", "int a;\n".encode("utf-16"), "Its encoding is no longer UTF-8."),
    "logo.svg": (SVG.format("Old"), SVG.format("New"), "<title>New</title>"),
    "run.sh": ("ls\n", "ls\n", "It was an ordinary file, and is now an executable file."),
    "link.png": ("a\n", "a\n", "It was an ordinary file, and is now a symbolic link."),
}


def test_a_change_that_the_lines_hide_is_spelt_out(kim, copy):
    copy.commit({name: before for name, (before, _, _) in UNSEEN.items()})
    copy.write({name: after for name, (_, after, _) in UNSEEN.items()})
    (copy / "run.sh").chmod(0o755)
    (copy / "link.png").unlink()
    (copy / "link.png").symlink_to("logo.svg")
    copy.commit()
    for name, (_, _, words) in UNSEEN.items():
        assert words in words_of(kim.get(f"/c/robot/rev/2?file={name}")), name


def test_comments_only_goes_on_to_the_files_that_have_some(kim, copy):
    copy.commit({f"{number:03}.c": "int a;\n" for number in range(230)} | {"z.c": "// A plan\n"})
    page = kim.get("/c/robot/rev/1?view=comments")
    assert changes_on(page) == [("added", None, "z.c")]
    assert "Next page" not in page.text


def test_a_branch_is_compared_from_the_merge_base(kim, copy):
    copy.commit({"start": "1"})
    copy.on_branch("side", *({"side": str(number)} for number in range(21)))
    copy.commit({"later": "1"})
    page = kim.follow(kim.get("/c/robot/branches"), "Compare")
    assert changes_on(page) == [("added", None, "side")]
    assert re.findall(r"#(\d+) ·", page.text) == [str(n) for n in range(22, 2, -1)]
    everything = kim.follow(page, "Show all of them")
    assert re.findall(r"#(\d+) ·", everything.text) == [str(n) for n in range(22, 1, -1)]

    direct = kim.get("/c/robot/compare?from=main&to=side")
    assert changes_on(direct) == [("deleted", None, "later"), ("added", None, "side")]
    api = "/api/v1/collections/robot/compare?from=main&to=side&merge_base=1"
    assert [change["path"] for change in kim.get(api).json] == ["side"]


def test_purged_files_give_a_whole_archive_or_an_error(web, kim, copy):
    copy.commit({"a/big": noise(3 << 20), "a/small": "secret", "z": "kept", "a/README": "gone"})
    copy.commit({"a/big": "new", "a/small": "newer", "a/README": "here"})
    web.root.flr("purge", "a", "--apply", "--url", web.url())
    archive = zipfile.ZipFile(io.BytesIO(kim.get("/c/robot/archive?rev=1").bytes))
    assert archive.namelist() == ["robot-1/z", "PURGED-FILES.txt"]
    assert archive.read("PURGED-FILES.txt").endswith(b"robot-1/a/big\nrobot-1/a/small\n")
    for name in ("big", "small"):
        answer = kim.get(f"/c/robot/raw/a/{name}?rev=1")
        assert (answer.status, "purged" in answer.text) == (410, True)
    assert "Its content was purged" in kim.get("/c/robot/files/a?rev=1").text


def test_an_older_picture_and_a_tag_can_be_downloaded(kim, copy):
    copy.commit({"p.png": noise(99)})
    copy.flr("tag", "release/1.0")
    copy.commit({"p.png": noise(99, 1)})
    assert kim.follow(kim.get("/c/robot/rev/2"), "Download").bytes == noise(99)
    archive = kim.get(link(kim.get("/c/robot/files?rev=release/1.0"), "Download"))
    assert archive.headers["Content-Disposition"].endswith("robot-release-1.0.zip")
