"""The inbox's mails, against a mail server on loopback."""

import signal
import ssl

import pytest

from support.programs import wait_for
from support.receivers import MailHandler, receiving


@pytest.fixture
def smtp(server, a, b):
    with receiving(MailHandler) as receiver:
        settings = f"host = 127.0.0.1\nport = {receiver.port}\ntls = no\nfrom = flr@example.com"
        server.configure(f"[Mail]\n{settings}\n[Dashboard]\nurl = https://flr.example.com/\n")
        a.flr("profile", "--full-name", "Alice Røth")
        b.flr("profile", "--email", "bob@example.com")
        a.commit({"f": "1"})
        a.on_branch("side", {"f": "2"})
        yield receiver


def ask_bob(a):
    a.flr("review", "open", "--from", "side", "-m", "Größer", "--reviewer", "bob")


def test_a_request_and_a_mention_are_mailed(a, smtp):
    ask_bob(a)
    a.flr("review", "comment", 1, "-m", "@bob see\r\n.\r\nBcc: eve@example.com")
    request, mention = smtp.wait_for(2)
    assert (request["To"], request["Subject"]) == (
        "bob@example.com",
        "[robot] alice asked you to look at review 1",
    )
    for words in ("Alice Røth", "Größer", "https://flr.example.com/c/robot/reviews/1"):
        assert words in request.get_body().get_content()
    assert mention["Bcc"] is None
    assert "Bcc: eve@example.com" in mention.get_body().get_content()


def test_nothing_about_a_hidden_file_is_mailed(a, admin, smtp):
    a.commit({"secret/x": "1"})
    admin.flr("grant", "bob", "none", "--folder", "secret")
    a.flr("discuss", "add", "secret/x:1", "-m", "@bob first")
    a.flr("discuss", "add", "f:1", "-m", "@bob second")
    assert "second" in smtp.wait_for(1)[0].get_body().get_content()


def test_a_mail_that_failed_is_sent_after_a_kill(server, a, smtp):
    smtp.refusal = 451
    ask_bob(a)
    wait_for(lambda: "mail-failed" in server.log())
    server.stop(signal.SIGKILL)
    smtp.refusal = None
    server.start()
    assert smtp.wait_for(1)[0]["To"] == "bob@example.com"


def test_a_mail_that_is_refused_for_good_holds_up_no_other(server, a, smtp):
    smtp.refusal = 550
    ask_bob(a)
    wait_for(lambda: "mail-failed" in server.log())
    smtp.refusal = None
    a.flr("review", "comment", 1, "-m", "@bob")
    assert "mentioned you" in smtp.wait_for(1)[0]["Subject"]


def test_the_login_and_the_mail_wait_for_tls(server, a, smtp):
    settings = f"host = 127.0.0.1\nport = {smtp.port}\nfrom = flr@example.com\nuser = flr\n"
    server.configure(f"[Mail]\n{settings}password = secret\nca = certificate.pem\n")
    ask_bob(a)
    wait_for(lambda: "mail-failed" in server.log())
    assert smtp.attempts == 0

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(server.data / "certificate.pem", server.data / "key.pem")
    smtp.tls = tls
    assert smtp.wait_for(1)[0]["To"] == "bob@example.com"
    assert smtp.logins == [b"\0flr\0secret"]
