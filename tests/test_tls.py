"""flrs://, with pinned certificates and with an authority's."""

import shutil

import pytest

from support.content import noise
from support.programs import run
from support.proxy import Proxy
from support.terminal import on_terminal
from support.world import Server


def secure(url):
    return url.replace("flr://", "flrs://")


def restart_with(server, certificate, key):
    server.stop()
    shutil.copy(certificate, server.data / "certificate.pem")
    shutil.copy(key, server.data / "key.pem")
    server.start()


def make_certificate(folder, name, *options):
    files = folder / f"{name}.pem", folder / f"{name}.key"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", files[1]]
    run("openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", files[0], *options)
    return files


@pytest.fixture
def authority(server, tmp_path):
    """Gives the server a certificate for 127.0.0.1, and returns the authority's own."""
    ca, ca_key = make_certificate(tmp_path, "ca")
    signed = ["-CA", ca, "-CAkey", ca_key, "-addext", "subjectAltName=IP:127.0.0.1"]
    restart_with(server, *make_certificate(tmp_path, "server", *signed))
    return str(ca)


def test_nothing_readable_crosses_the_wire(server):
    with Proxy(server) as proxy:
        sent = []
        proxy.on_send = sent.append
        copy = server.writer.checkout(url=secure(proxy.url))
        copy.commit({"big": noise(9 << 20)}, "a secret plan")
        assert server.writer.checkout(url=secure(proxy.url)).tree() == copy.tree()
    assert b"a secret plan" not in b"".join(sent)
    assert server.writer.token.encode() not in b"".join(sent)


def test_the_first_certificate_is_shown_and_pinned(server, tmp_path):
    url = secure(server.url())
    assert server.admin("fingerprint").out.strip() in server.writer.flr("list", url).err
    assert server.writer.flr("list", url).err == ""
    restart_with(server, *make_certificate(tmp_path, "other"))
    assert "it has changed" in server.writer.flr("list", url, status=1).err
    server.writer.flr("trust", url, server.admin("fingerprint").out.upper())
    assert "robot" in server.writer.flr("list", url).out


def test_a_terminal_is_asked_first(server):
    words = (server.writer, server.folder, "list", secure(server.url()))
    assert "you declined" in on_terminal(*words, answers=[("Trust it?", "")])
    assert "robot" in on_terminal(*words, answers=[("Trust it?", "y")])


@pytest.mark.parametrize("command", ["login", "passwd"])
def test_the_fingerprint_comes_before_any_password(server, command):
    carol = server.user("carol", password="secret")
    words = [command, secure(server.url()), *["--user", "carol"] * (command == "login")]
    # Whichever question comes first gets this answer, and declining ends the command.
    shown = on_terminal(carol, server.folder, *words, answers=[(": ", ""), ("Trust it?", "")])
    assert server.admin("fingerprint").out.strip() in shown
    assert "you declined" in shown
    assert "Password" not in shown


def test_no_password_is_asked_for_in_vain(server):
    server.configure("[NymphRPC]\nplain = nobody\n")
    typing = {"answers": [("assword: ", "secret"), ("again: ", "secret")]}
    shown = on_terminal(server.writer, server.folder, "login", server.url(), "-u", "x", **typing)
    assert "Password" not in shown
    assert "flrs://" in shown
    for command in ("add", "password"):
        words = ["user", command, "carol", "--data", "mistyped"]
        shown = on_terminal(server.writer, server.folder, *words, program="flr-server", **typing)
        assert "not a data folder" in shown
        assert "password:" not in shown


def test_an_authority_needs_no_pin_and_cannot_be_downgraded(server, authority, tmp_path):
    url = secure(server.url())
    assert "no known authority" in server.writer.flr("list", url, status=1).err
    assert server.writer.flr("list", url, env={"FLR_CA_FILE": authority}).err == ""
    restart_with(server, *make_certificate(tmp_path, "other"))
    assert "no known authority" in server.writer.flr("list", url, status=1).err


def test_an_authority_vouches_only_for_the_name_in_the_certificate(server, authority):
    url = secure(server.url()).replace("127.0.0.1", "localhost")
    assert (
        "mismatch" in server.writer.flr("list", url, env={"FLR_CA_FILE": authority}, status=1).err
    )


def test_plain_tcp_can_be_refused(server):
    server.configure("[NymphRPC]\nplain = nobody\n")
    assert "flrs://" in server.writer.flr("list", server.url(), status=1).err
    assert "robot" in server.writer.flr("list", secure(server.url())).out
    server.admin("user", "list")


def test_a_login_over_tls_is_never_sent_without_it(server):
    carol = server.user("carol", password="secret")
    saved = {"env": {"FLR_TOKEN": ""}}
    carol.login("secret", url=secure(server.url()))
    assert "robot" in carol.flr("list", secure(server.url()), **saved).out
    assert carol.json("list", server.url(), **saved) == []


def test_a_key_that_does_not_fit_is_named(tmp_path):
    server = Server(tmp_path)
    shutil.copy(make_certificate(tmp_path, "other")[1], server.data / "key.pem")
    assert "key.pem" in server.admin("serve", "--port", "0", status=1).err
