"""Help, the editor, and what only a terminal gets."""

import re
import time

import pytest

from support.content import noise
from support.programs import SOURCE, run
from support.proxy import Proxy
from support.terminal import on_terminal


def commands_of(program):
    listing = run(program, "--help").out
    return re.findall(r"^  (\S+(?: \S+)?)  ", listing, re.MULTILINE)


@pytest.mark.parametrize(("program", "page"), [("flr", "commands.md"), ("flr-server", "server.md")])
def test_every_command_has_an_example_and_is_in_the_manual(program, page):
    manual = (SOURCE / "docs" / page).read_text()
    assert len(commands_of(program)) >= 4
    for command in commands_of(program):
        text = run(program, *command.split(), "--help").out
        assert f"{program} {command}" in re.split(r"\nexamples?:\n", text)[1]
        assert f"{program} {command}" in manual


@pytest.mark.parametrize("program", ["flr", "flr-server", "flr-fcgi"])
def test_version(program):
    assert re.fullmatch(rf"{program} \d+\.\d+\.\d+\n", run(program, "--version").out)


def test_the_editor_writes_the_message(a):
    a.write({"f": "1"})
    assert "empty" in a.refused("commit", "-A", env={"EDITOR": "true"})
    assert "failed" in a.refused("commit", "-A", env={"EDITOR": "false"})
    a.flr("commit", "-A", env={"EDITOR": "sed -i '1s/^/#1 fixed/'"})
    assert a.json("log")[0]["message"] == "#1 fixed"


def test_colour_and_pager_only_on_a_terminal(a):
    a.commit({"f": "1\n"})
    pager = {"PAGER": "sed s/^/paged:/"}
    assert "\x1b[32m+1" in on_terminal(a.user, a.root, "show")
    assert "\x1b" not in on_terminal(a.user, a.root, "show", env={"NO_COLOR": "1"})
    assert "paged:" in on_terminal(a.user, a.root, "log", env=pager)
    assert not re.search("paged|\x1b", a.flr("show", env=pager).out)


def test_users_text_cannot_steer_a_terminal(a):
    a.commit({"bell\a": "\x1b]0;title\a\n"}, "\x1b[2J")
    for words in (["show"], ["log"], ["ls"], ["cat", "bell\a"]):
        assert not re.search("[\a\x1b]", on_terminal(a.user, a.root, *words, env={"NO_COLOR": "1"}))


def test_progress_only_on_a_terminal(server):
    with Proxy(server) as proxy:
        a = server.writer.checkout(url=proxy.url)
        proxy.on_send = lambda _: time.sleep(0.02)
        a.write({"f": noise(2 << 20)})
        shown = on_terminal(a.user, a.root, "commit", "-A", "-m", "m")
        assert re.search(r"Sending \d+% .* of 2.0 MiB .*B/s .* left", shown)
        a.write({"f": noise(2 << 20, seed=1)})
        assert a.flr("commit", "-m", "m").err == ""


def test_login_prompts_only_on_a_terminal(server):
    carol = server.user("carol", password="unseen")
    answers = [("User: ", "carol"), ("Password: ", "unseen")]
    shown = on_terminal(carol, server.folder, "login", server.url(), answers=answers)
    assert "Logged in" in shown
    assert "unseen" not in shown
    assert "no terminal" in carol.flr("login", server.url(), status=2).err


def test_a_kept_message_goes_with_the_work_that_is_reverted(a):
    a.commit({"f": "1"})
    a.on_branch("side", {"g": "1"})
    a.write({"f": "2"})
    a.refused("commit", env={"EDITOR": "sed -i '1s/^/Given up/' .flr/message.txt; false"})
    a.flr("revert", ".")
    a.flr("merge", "side")
    a.flr("commit", env={"EDITOR": "true"})
    assert a.json("log")[0]["message"] == "Merge side into main"
