"""Invitations, with which users choose their own passwords."""

import html
import re

from support.programs import wait_for
from support.visitor import Visitor, form_with, words_of
from support.web import fetch, log_in
from support.world import User


def invite(server, *words):
    return server.root.json("invite", *words, "--url", server.url())


def accept(server, code, password="chosen", **options):
    words = ["login", server.url(), "--invitation", code, "--password-stdin"]
    return User(server, "guest", "").flr(*words, stdin=password.encode(), **options)


def test_a_code_works_once_in_a_terminal(server):
    code = re.search(r"--invitation (\w+)", server.admin("user", "invite", "carol").out)[1]
    assert "a password has" in accept(server, code, "", status=1).err
    assert "as carol" in accept(server, code).out
    assert "no such invitation" in accept(server, code, "other", status=1).err
    User(server, "carol", "").login("chosen")
    assert not server.has_on_disk(code.encode())


def test_the_servers_own_command_prints_a_login_that_works_as_it_stands(server):
    words = server.admin("user", "invite", "carol").out.splitlines()[-1].split()
    assert words[:2] == ["flr", "login"]
    guest = User(server, "guest", "")
    assert "as carol" in guest.flr(*words[1:], "--password-stdin", stdin=b"chosen").out

    server.stop()
    assert "Put its address in place of URL" in server.admin("user", "invite", "dan").out


def test_it_ends_with_time_a_newer_one_a_password_or_a_disabled_user(server):
    first = invite(server, "carol")["code"]
    second = invite(server, "carol", "--again")["code"]
    accept(server, first, status=1)
    server.admin("user", "disable", "carol")
    accept(server, second, status=1)
    server.admin("user", "enable", "carol")
    server.admin("user", "password", "carol", "--password-stdin", stdin=b"set")
    accept(server, second, status=1)
    brief = invite(server, "dave", "--expires", "1s")["code"]
    wait_for(lambda: "no such invitation" in accept(server, brief, "", status=1).err)


def test_a_slip_of_the_name_gives_no_account_away(server, admin):
    assert "--again" in server.root.flr("invite", "WENDY", "--url", server.url(), status=1).err
    assert "only an admin of the server" in admin.refused("invite", "carol")


def test_a_new_password_ends_the_old_logins(server):
    carol = User(server, server.user("carol", password="lost").name, "")
    carol.login("lost")
    accept(server, invite(server, "carol", "--again")["code"])
    assert "does not accept your token" in carol.flr("list", server.url(), status=1).err


def test_by_a_link_in_the_browser(web):
    boss = Visitor(web, "boss", "server")
    told = boss.submit(boss.get("/admin"), "Invite by a link", name="carol")
    link = html.unescape(re.search(rf"{web.web_url}(/invitation[^<\s]+)", told.text)[1])
    form = form_with(fetch(web, link), "Save and log in")

    def send(**typed):
        return fetch(web, form.action, method="POST", form=form.fields | typed)

    assert "the two passwords differ" in words_of(send(password="chosen", again="chosem"))
    cookie = send(password="chosen", again="chosen").headers["Set-Cookie"].split(";")[0]
    assert ">carol<" in fetch(web, "/", Cookie=cookie).text
    log_in(web, "carol", "chosen")
    spent = fetch(web, link)
    assert (spent.status, "This link does not work" in spent.text) == (404, True)
    assert (
        "/invitation?code=" in boss.submit(boss.get("/admin/user?name=carol"), "Make a link").text
    )
