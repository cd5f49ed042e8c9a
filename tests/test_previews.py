"""Thumbnails and converters: their sandbox, their limits, their cache, and who may see them."""

import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import artwork
from support.artwork import BLUE, RED, Pixels, flag
from support.content import noise
from support.rpc import Connection, entry, error_code
from support.web import fetch


@pytest.fixture
def a(web):
    return web.user("alice").checkout()


def thumb(web, path, user):
    return fetch(web, f"/c/robot/thumb/{path}", user)


def convert(web, copy, command, limits="", content="input"):
    """What a converter with this command makes of a file."""
    script = f"[Converter test]\nfiles = *.in\ncommand = {command}\nmakes = csv\n"
    web.configure(f"[Previews]\n{limits}\n{script}")
    if not (copy / "f.IN").exists():
        copy.commit({"f.IN": content})
    return fetch(web, "/c/robot/converted/f.IN", copy.user)


def test_each_format_gets_a_small_picture(web, a):
    kinds = ["tga", "psd", "hdr", "dds", "tiff", "png", "jpg", "gif", "bmp", "webp"]
    halves = '<rect width="9" height="9" fill="blue"/><rect width="9" height="4" fill="red"/>'
    files = {f"p.{kind.upper()}": flag(kind, size=400) for kind in kinds} | {
        "p.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{halves}</svg>',
        "p.FCStd": artwork.zipped({"thumbnails/Thumbnail.png": flag("png", size=400)}),
        "p.docx": artwork.zipped({"docProps/thumbnail.jpeg": flag("jpg", size=400)}),
    }
    a.commit(files)
    with ThreadPoolExecutor(len(files)) as pool:
        answers = pool.map(lambda name: thumb(web, name, a.user), files)
    for name, answer in zip(files, answers, strict=True):
        assert (answer.status, answer.headers["Content-Type"]) == (200, "image/webp"), web.log()
        drawn = Pixels(answer.bytes)
        assert (drawn.width, drawn.height) == (160, 160), name
        assert drawn.has(RED, 0.5, 0.2), name
        assert drawn.has(BLUE, 0.5, 0.8), name


def test_what_has_no_thumbnail_is_refused_plainly(web, a):
    huge = struct.pack("<2xB9x2H2B", 10, 60_000, 60_000, 24, 0) + b"\xff\0\0\0" * 100
    damaged = {"bad.psd": noise(999), "huge.tga": huge, "empty.png": "", "svg.png": "<svg/>"}
    a.commit(damaged | {"f.txt": "text", "none.kra": artwork.zipped({"a": "b"}), "d.png/f": "f"})
    (a / "link.png").symlink_to("bad.psd")
    a.commit()
    for name in [*damaged, "none.kra"]:
        answer = thumb(web, name, a.user)
        assert (answer.status, answer.text[:24]) == (422, "No preview can be made o"), name
    for name in ("f.txt", "link.png", "d.png", "absent.png", ""):
        assert 400 <= thumb(web, name, a.user).status < 500, name


def test_rights_are_checked_even_for_a_cached_thumbnail(web, a):
    picture = flag("tga")
    a.commit({"secret/p.tga": picture})
    bob = web.user("bob")
    answer = thumb(web, "secret/p.tga", bob)
    address, known = "/c/robot/thumb/secret/p.tga", {"If-None-Match": answer.headers["ETag"]}
    assert fetch(web, address, bob, **known).status == 304
    assert answer.headers["Cache-Control"] == "private, no-cache"

    web.root.flr("grant", "bob", "none", "--folder", "secret", "--url", web.url())
    for user in (bob, web.outsider("eve"), None):
        assert fetch(web, address, user, **known).status == 404
    with Connection(web.port) as connection:
        file = {"path": "other.tga", "entry": entry(picture)}
        assert connection.flr("findThumbnails", a.user, files=[file])["thumbnails"][0] != b""
        assert connection.flr("findThumbnails", bob, files=[file])["thumbnails"] == [b""]
        assert error_code(connection.flr("getPreview", bob, file=file)) == "not-found"


def test_a_purge_takes_previews_off_the_disk_and_a_backup_has_none(web, a):
    a.commit({"p.tga": flag("tga")})
    a.commit({"p.tga": flag("tga", "lime")})
    made = thumb(web, "p.tga?rev=1", a.user).bytes
    assert web.has_on_disk(made)
    assert not (web.back_up() / "cached-previews").exists()
    web.root.flr("purge", "p.tga", "--apply", "--url", web.url())
    assert not web.has_on_disk(made)
    assert thumb(web, "p.tga?rev=1", a.user).status == 410
    assert thumb(web, "p.tga", a.user).status == 200


def test_a_preview_is_made_once_until_its_converter_changes(web, a):
    command = 'cat "$1" /proc/sys/kernel/random/uuid >"$2"'
    first = convert(web, a, command).text
    assert first.startswith("input")
    assert convert(web, a, command).text == first
    assert convert(web, a, command + " && true").text != first


def test_the_cache_stays_within_its_size(web, a):
    a.commit({f"{n}.in": str(n) for n in range(12)})
    convert(web, a, 'head -c 9000000 /dev/urandom >"$2"', "cache = 64M")
    for n in range(12):
        assert len(fetch(web, f"/c/robot/converted/{n}.in", a.user).bytes) == 9_000_000
    assert sum(f.stat().st_size for f in (web.data / "cached-previews").iterdir()) <= 64 << 20


def test_a_converter_reaches_neither_the_data_nor_the_network(web, a):
    (web.folder / "tool.txt").write_text("a tool\n")
    command = (
        f"(cat {web.folder}/tool.txt {web.data}/config.ini /etc/passwd;"
        f" ls {web.data} /proc/self/fd; touch {web.folder}/new /new;"
        ' cat /proc/net/dev /proc/1/environ) >"$2" 2>&1 || true'
    )
    seen = convert(web, a, command, f"folders = {web.folder}").text
    assert "a tool" in seen
    assert seen.count("No such file") == 2
    assert seen.count("Read-only file system") == 2
    assert "accounts.db" not in seen
    assert "/proc/self/fd:\n0\n1\n2\n3\n" in seen
    assert "\n4\n" not in seen
    assert [line.split()[0] for line in seen.splitlines() if " 0  " in line] == ["lo:"]
    assert "PYTEST" not in seen


@pytest.mark.parametrize(
    ("command", "words", "reason"),
    [
        ("sleep 100", "takes too long", "too-slow"),
        ('python3 -c "bytearray(200 << 20)" && cp "$1" "$2"', "No preview can be made", "failed"),
        ('head -c 20000000 /dev/zero >"$2"', "too large to show", "too-large"),
        ("no-such-program", "Its log tells the admin", "not-installed"),
        ("true", "No preview can be made", "failed"),
    ],
)
def test_a_converter_that_fails_gives_a_note_and_a_line_in_the_log(web, a, command, words, reason):
    answer = convert(web, a, command, f"time = {1 if 'sleep' in command else 20}s\nmemory = 100M")
    assert answer.status == 422
    assert words in answer.text
    assert f"preview-failed format=in reason={reason}" in web.log()


def test_a_converted_file_gets_a_viewer_and_a_thumbnail(web, a):
    web.configure(
        '[Converter Boards]\nfiles = *.brd, *.pcb\ncommand = "cp" "$1" "$2"\nmakes = .PNG\n'
    )
    a.commit({"b.pcb": flag("png")})
    assert 'src="/c/robot/converted/b.pcb?rev=1"' in fetch(web, "/c/robot/rev/1", a.user).text
    converted = fetch(web, "/c/robot/converted/b.pcb", a.user)
    assert converted.headers["Content-Security-Policy"].endswith("; sandbox")
    assert Pixels(thumb(web, "b.pcb", a.user).bytes).has(RED, 0.5, 0.2)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[Converter]\nfiles = *.a", "a section with a name"),
        ("[Converter a]\nfiles = *.a *.b", "not a list of patterns"),
        ("[Converter a]\nfiles = *.a\nmakes = svg", "needs files, command and makes"),
        ("[Converter a]\nmakes = exe", "not a format that has a viewer"),
        ("[Previews]\ncache = 1M", "at least 64M"),
        ("[Previews]\ntime = 1h", "from 1s to 2m"),
        ("[Previews]\nfolders = tools", "not the full path of a folder"),
    ],
)
def test_a_wrong_setting_is_named(server, settings, words):
    server.stop()
    server.configure(settings)
    assert words in server.admin("serve", status=1).err
