"""The dashboard's forms: who is offered them, what they confirm, and what a refusal keeps."""

import re
from datetime import datetime, timedelta

import pytest

from support.content import noise
from support.visitor import Visitor, buttons, form_with, words_of
from support.web import fetch

BOARD = "/c/robot/files/hw/pcb.brd"
LOCKS = "/c/robot/locks"
SETTINGS = "/c/robot/settings"


@pytest.fixture
def copy(web):
    copy = web.writer.checkout()
    copy.commit({"hw/pcb.brd": noise(99), "src/f.c": "int a;\n", ".flrattributes": "*.brd lock\n"})
    return copy


@pytest.fixture
def kim(web, copy):
    return Visitor(web, "kim")


@pytest.fixture
def ada(web, copy):
    return Visitor(web, "ada", "admin")


@pytest.fixture
def boss(web):
    return Visitor(web, "boss", "server")


def test_a_broken_lock_shows_until_it_is_dismissed(kim, ada):
    notice = "ada broke your lock on hw/pcb.brd just now: on holiday"
    kim.submit(kim.get(BOARD), "Lock")
    done = ada.submit(ada.get(LOCKS), "Break the lock", reason="on holiday")
    assert "Broke the lock that kim had on 'hw/pcb.brd'" in words_of(done)
    assert "broke your lock" not in ada.get(LOCKS).text

    assert notice in words_of(kim.submit(kim.get(BOARD), "Lock"))
    assert notice in words_of(kim.get(LOCKS))
    assert "broke your lock on robot: hw/pcb.brd" in words_of(kim.get("/"))
    assert "broke your lock" not in kim.get("/c/robot/files/src/f.c").text

    # An older page dismisses only what it showed.
    older = kim.get(LOCKS)
    ada.submit(ada.get(LOCKS), "Break the lock", reason="again")
    assert "just now: again" in words_of(kim.submit(older, "Dismiss"))
    kim.submit(kim.get(BOARD), "Dismiss")
    for address in ("/", BOARD, LOCKS):
        assert "broke your lock" not in kim.get(address).text


def test_an_old_page_breaks_no_lock_that_was_taken_later(kim, ada, copy):
    kim.submit(kim.get(BOARD), "Lock")
    old_page = ada.get(LOCKS)
    kim.submit(kim.get(BOARD), "Unlock")
    assert "had ended already" in words_of(ada.submit(old_page, "Break the lock", reason="x"))
    copy.flr("lock", "hw/pcb.brd")
    refusal = ada.submit(old_page, "Break the lock", reason="x")
    assert refusal.status == 409
    assert "the lock that you saw has ended" in words_of(refusal)
    assert "locked by wendy" in words_of(refusal)
    assert [lock["user"] for lock in copy.json("locks")] == ["wendy"]


def token_named(visitor, label):
    [token] = [
        each
        for each in visitor.user.json("token", "list", "--url", visitor.web.url())
        if each["label"] == label
    ]
    return token


def test_a_token_lasts_as_chosen_and_is_made_once(web, kim):
    page = kim.get("/account")
    made = kim.submit(page, "Create a token", label="year", expires="365d", password="secret")
    secret = re.search(r'class="command">([^<]*)', made.text)[1]
    assert fetch(web, "/api/v1/account", Authorization=f"Bearer {secret}").json["name"] == "kim"
    assert secret not in kim.get("/account").text
    times = {
        key: datetime.fromisoformat(token_named(kim, "year")[key]) for key in ("created", "expires")
    }
    assert times["expires"] - times["created"] == timedelta(days=365)
    kim.submit(page, "Create a token", label="always", expires="", password="secret")
    assert token_named(kim, "always")["expires"] is None


def test_a_token_needs_the_password_to_outlive_its_login(web, kim):
    refusal = kim.submit(
        kim.get("/account"), "Create a token", label="ci", expires="", password="x"
    )
    assert "no token was made" in words_of(refusal)
    kept = form_with(refusal, "Create a token").fields
    assert (kept["label"], kept["expires"], kept["password"]) == ("ci", "", "")

    create = ["token", "create", "--url", web.url()]
    short = kim.user.flr(*create, "--expires", "1h")
    assert short.err == ""
    assert (
        "this token expires on" in kim.user.flr(*create, env={"FLR_TOKEN": short.out.strip()}).err
    )


def test_folder_rules_say_what_they_do(web, kim, ada):
    done = ada.submit(ada.get(SETTINGS), "Add the rule", name="kim ", role="write", path="hw ")
    assert "This rule hides nothing. Their role write lets them change other" in words_of(done)
    done = ada.submit(done, "Add the rule", name="*", role="read", path="src")
    assert "kim may change hw" in words_of(done)
    assert "Everyone with a role may not change src" in words_of(done)
    assert "has no effect" in words_of(ada.submit(done, "Add the rule", name="ada", path="src"))

    web.outsider("eve")
    assert "names no folder" in words_of(ada.submit(done, "Add the rule", name="eve", path=" / "))
    assert 'value="eve"' not in ada.get(SETTINGS).text


def test_a_refused_form_comes_back_as_it_was_typed(ada, boss):
    refusal = ada.submit(ada.get(SETTINGS), "Grant", name="<nobody>", role="admin")
    assert refusal.status == 404
    assert refusal.text.count('role="alert"') == 1
    assert 'aria-current="page">Settings' in refusal.text
    kept = form_with(refusal, "Grant").fields
    assert (kept["name"], kept["role"], kept["next"]) == ("<nobody>", "admin", SETTINGS)
    assert form_with(refusal, "Add the rule").fields["name"] == ""
    assert "nobody" not in ada.get(SETTINGS).text

    refusal = boss.submit(boss.get("/admin"), "Add", name="ada", password="a secret")
    assert form_with(refusal, "Add").fields["name"] == "ada"
    assert "a secret" not in refusal.text


def test_an_admin_cannot_shut_themselves_out(web, boss):
    page = boss.get("/admin")
    assert {"Disable root", "Disable wendy"} <= buttons(page)
    assert "Disable boss" not in buttons(page)
    assert "New password for boss" not in page.text
    assert "Disabled root." in words_of(boss.submit(page, "Disable root"))
    refusal = fetch(web, "/api/v1/users/boss", boss.user, "PATCH", body={"disabled": True})
    assert "only admin" in refusal.json["error"]["cause"]
    assert boss.get("/admin").status == 200


def test_a_password_change_says_how_it_went(kim):
    page = kim.get("/account")
    refusal = words_of(kim.submit(page, "Change it", old_password="x", password="n", again="n"))
    assert "your password was not changed" in refusal
    assert "log in" not in refusal.lower()
    done = kim.submit(page, "Change it", old_password="secret", password="n", again="n")
    assert "Your password is changed" in done.text
    assert "Your password is changed" not in kim.get("/account").text


def test_no_post_is_lost_or_doubled(kim, copy):
    def posts():
        return [post["text"] for each in copy.json("discuss", "--all") for post in each["posts"]]

    start = kim.get("/c/robot/rev/1?discuss=src/f.c&line=1")
    long_text = "<wordy> " * 2000
    refusal = kim.submit(start, "Start a discussion", text=long_text)
    assert form_with(refusal, "Start a discussion").fields["text"] == long_text
    for _ in range(2):
        page = kim.submit(start, "Start a discussion", text="Why?")
    refusal = kim.submit(page, "Resolve", text=long_text)
    assert form_with(refusal, "Resolve").fields["text"] == long_text
    for _ in range(2):
        kim.submit(page, "Reply", text="Two\r\nlines")
    done = kim.submit(page, "Resolve", text="Settled.")
    assert "Your reply is posted. The discussion is resolved." in words_of(done)
    assert posts() == ["Why?", "Two\nlines", "Settled."]

    # Even if the login has ended meanwhile.
    kim.post("/logout")
    assert "My long thought" in kim.submit(page, "Reply", text="My long thought").text


def test_an_error_page_keeps_the_tabs_and_the_spelling(kim):
    page = kim.get("/c/robot/files/absent.c")
    assert page.status == 404
    assert 'href="/c/robot/locks"' in page.text
    assert "Problem: revision 1 has no 'absent.c'." in words_of(page)
    assert "uppercase" not in kim.get("/static/flr.css").text


def test_only_what_the_visitor_may_do_is_offered(web, kim, ada, copy):
    changing = {"Lock", "Upload", "Resolve", "Break the lock", "Take it over here"}

    def offered(visitor, address):
        return buttons(visitor.get(address)) & changing

    copy.flr("discuss", "add", "src/f.c:1", "-m", "Why?")
    reader = Visitor(web, "rex", "read")
    for address in (BOARD, "/c/robot", "/c/robot/files/hw", "/c/robot/discussions"):
        assert offered(reader, address) == set()
    assert offered(kim, "/c/robot/discussions") == {"Resolve"}
    reader.submit(
        reader.get("/c/robot/rev/1?discuss=src/f.c&line=1"), "Start a discussion", text="?"
    )
    assert offered(reader, "/c/robot/discussions") == {"Resolve"}

    ada.submit(ada.get(SETTINGS), "Add the rule", name="kim", role="read", path="src")
    assert offered(kim, "/c/robot/files/src/f.c") == offered(kim, "/c/robot/files/src") == set()
    assert offered(kim, "/c/robot/files/hw") == {"Upload"}
    assert offered(kim, BOARD) == {"Lock"}
    kim.submit(kim.get(BOARD), "Lock")
    assert offered(kim, BOARD) == {"Upload"}
    assert offered(ada, BOARD) == {"Break the lock"}


def test_the_audit_log_has_the_browsers_address_and_logins_differ(web, ada):
    ada.submit(ada.get(SETTINGS), "Make it public")
    assert ada.user.json("audit", "--url", web.url())[0]["address"] == "127.0.0.1"
    agent = {"User-Agent": "Mozilla/5.0 (Windows NT 10.0; rv:140.0) Gecko/20100101 Firefox/140.0"}
    fetch(web, "/login", method="POST", form={"user": "ada", "password": "secret"}, **agent)
    assert "dashboard in Firefox on Windows, from 127.0.0.1" in ada.get("/account").text
