"""`make install`, `make uninstall` and `make deb`, and what they leave behind."""

import shutil

import pytest

from support.content import snapshot
from support.programs import BIN, BUILD, SOURCE, run
from support.web import fetch
from support.world import Server


@pytest.fixture
def make(tmp_path):
    """Runs make on a build tree of its own, which holds only the finished programs and licences."""
    build = tmp_path / "build"
    shutil.copytree(BIN, build / "bin")
    (build / "modules").mkdir()
    licences = shutil.copy(BUILD / "modules/licences.txt", build / "modules")
    finished = [f"--old-file={file}" for file in (licences, *(build / "bin").iterdir())]
    return lambda *words: run("make", "-C", SOURCE, f"BUILD={build}", *finished, *words)


def test_an_installed_flr_needs_neither_build_tree_nor_source(tmp_path, make):
    make("install", f"PREFIX={tmp_path}/my prefix")
    (tmp_path / "build").rename(tmp_path / "moved")
    installed = tmp_path / "my prefix/bin"
    for program in installed.iterdir():
        assert bytes(BUILD / "bin") not in program.read_bytes()

    path = {"PATH": f"{installed}:/usr/bin:/bin"}
    with Server(tmp_path, web=True, program=installed / "flr-server") as server:
        server.writer.env |= path
        server.writer.checkout().commit({"README.md": "# Installed"})
        assert '<h1 id="installed">Installed</h1>' in fetch(server, "/c/robot", server.writer).text
        assert fetch(server, "/static/flr.css").status == 200


def test_destdir_and_uninstall(tmp_path, make):
    where = [f"DESTDIR={tmp_path}/stage", "PREFIX=/opt/flr"]
    make("install", *where)
    unit = (tmp_path / "stage/opt/flr/lib/systemd/system/flr-server.service").read_text()
    assert "\nUser=flr\n" in unit
    assert "\nWants=network-online.target\nAfter=network-online.target\n" in unit
    assert "\nExecStart=/opt/flr/bin/flr-server serve " in unit
    menu_entry = (tmp_path / "stage/opt/flr/share/applications/flr.desktop").read_text()
    assert '\nExec="/opt/flr/bin/flr" ui\n' in menu_entry
    assert "three" in (tmp_path / "stage/opt/flr/share/doc/flr/viewer-licences.txt").read_text()
    make("uninstall", *where)
    assert set(snapshot(tmp_path / "stage").values()) == {None}


def test_the_client_needs_nothing_of_the_servers(tmp_path):
    plan = run("make", "-n", "-C", SOURCE, f"BUILD={tmp_path}", "install-client").out
    assert "packages/client.txt" in plan
    for part in ("packages/build.txt", "flr-server/", "fcgi/", "sodium"):
        assert part not in plan


def test_debian_packages(tmp_path, make):
    make("deb")
    client, server = (next((tmp_path / "build").glob(f"{n}_*.deb")) for n in ("flr", "flr-server"))
    assert "lighttpd" in run("dpkg-deb", "--field", server, "Depends").out
    assert "lighttpd" not in run("dpkg-deb", "--field", client, "Depends").out
    run("dpkg-deb", "--extract", client, tmp_path / "root")
    assert run(tmp_path / "root/usr/bin/flr", "--version").out.startswith("flr ")


@pytest.mark.parametrize("program", ["flr", "flr-server", "flr-fcgi"])
def test_man_pages(program):
    source = run(program, "--man-page").bytes
    page = run("groff", "-man", "-ww", "-Tascii", "-P-cbu", "-rLL=500n", stdin=source)
    assert page.err == ""
    example = {"flr": "flr update -r 12", "flr-server": "--web-port N", "flr-fcgi": "--server"}
    assert example[program] in page.out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("flr che", ["check", "checkout", "cherry-pick"]),
        ("flr commit -A --k", ["--keep-locks"]),
        ("flr token r", ["revoke"]),
        ("flr add che", []),
        ("flr-server user add bob --a", ["--admin"]),
    ],
)
def test_completion(typed, offered):
    script = """COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        source <("$1" --completion); "_$1"; echo "${COMPREPLY[@]}" """
    assert run("bash", "-c", script, "bash", *typed.split()).out.split() == offered
