"""The certificate that the server makes, as other programs see it, and replacing it."""

import http.client
import signal
import socket
import ssl

import pytest

from support.content import noise
from support.programs import run, wait_for
from support.rpc import Connection
from support.web import fetch
from support.world import Server


def field(server, option):
    return run("openssl", "x509", "-in", server.data / "certificate.pem", "-noout", option).out


def shake_hands(server, port, name):
    """As a client that trusts only the certificate's file, and checks the name."""
    trust = ssl.create_default_context(cafile=server.data / "certificate.pem")
    with socket.create_connection(("127.0.0.1", port), 30) as plain:
        trust.wrap_socket(plain, server_hostname=name).close()


def reload(server, expected):
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: expected in server.log() or server.process.poll() is not None)
    assert server.process.poll() is None


@pytest.fixture
def https(tmp_path):
    server = Server(tmp_path, web=True)
    server.configure("[Dashboard]\nhttps = yes\n")
    with server:
        yield server


def test_no_two_servers_share_an_issuer_or_a_serial_number(tmp_path):
    first, second = Server(tmp_path / "first"), Server(tmp_path / "second")
    for option in ("-issuer", "-serial"):
        assert field(first, option) != field(second, option)
    assert "Version: 3" in field(first, "-text")
    assert "CA:FALSE" in field(first, "-text")


def test_curl_accepts_it(https):
    trust = ["--cacert", https.data / "certificate.pem", "--noproxy", "*"]
    for host in ("127.0.0.1", "localhost"):
        run("curl", "-4", "--fail", *trust, f"https://{host}:{https.web_port}/healthz")
    shake_hands(https, https.port, socket.gethostname())
    with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
        shake_hands(https, https.port, "flr.example.com")


def test_a_new_one_is_made_only_on_request_and_loses_nothing(server):
    old = {name: (server.data / name).read_bytes() for name in ("certificate.pem", "key.pem")}
    assert "--replace" in server.admin("certificate", status=1).err
    for host in ("https://flr.example.com", "a,DNS:b", "flr.example.com:8080", ""):
        assert "neither a host" in server.admin("certificate", host, "--replace", status=2).err
    assert {name: (server.data / name).read_bytes() for name in old} == old

    made = server.admin("certificate", "flr.example.com", "192.0.2.7", "--replace").out
    assert server.admin("fingerprint").out in made
    assert "DNS:flr.example.com, IP Address:192.0.2.7" in field(server, "-text")
    assert next(server.data.glob("certificate.pem.old-*")).read_bytes() == old["certificate.pem"]
    assert (server.data / "key.pem").read_bytes() == old["key.pem"]


def test_a_version_1_certificate_and_its_pin_go_on_working(server, tmp_path):
    key, certificate = server.data / "key.pem", server.data / "certificate.pem"
    request = run("openssl", "req", "-new", "-key", key, "-subj", "/CN=flr-server").bytes
    with server.stopped():
        signing = ["-req", "-key", key, "-set_serial", "1", "-out", certificate]
        run("openssl", "x509", *signing, stdin=request)
    url = server.url().replace("flr://", "flrs://")
    assert "is new here" in server.writer.flr("list", url).err
    reload(server, "certificate-reloaded")
    assert server.writer.flr("list", url).err == ""


def test_sighup_rereads_it_and_cuts_nobody_off(https):
    content = noise(30 << 20)
    https.writer.checkout().commit({"big": content})
    trust = ssl.create_default_context(cafile=https.data / "certificate.pem")
    download = http.client.HTTPSConnection("127.0.0.1", https.web_port, context=trust, timeout=30)
    download.request(
        "GET", "/c/robot/raw/big", headers={"Authorization": f"Bearer {https.writer.token}"}
    )
    response = download.getresponse()

    def dashboard_shows_the_new_one():
        shown = ssl.get_server_certificate(("127.0.0.1", https.web_port), timeout=30)
        return shown == (https.data / "certificate.pem").read_text()

    with Connection(https.port) as connection:
        https.admin("certificate", "flr.example.com", "--replace")
        reload(https, "certificate-reloaded fingerprint=" + https.admin("fingerprint").out)
        assert connection.flr("whoami", https.writer)["user"] == b"wendy"
    shake_hands(https, https.port, "flr.example.com")
    wait_for(dashboard_shows_the_new_one)
    assert response.read() == content
    download.close()
    assert "restarting" not in https.log()


def test_a_broken_one_leaves_the_old_one_in_force(web):
    fingerprint = web.admin("fingerprint").out.strip()
    (web.data / "certificate.pem").write_text("half written")
    web.process.send_signal(signal.SIGUSR1)
    reload(web, "reload-failed")
    assert fingerprint in web.writer.flr("list", web.url().replace("flr://", "flrs://")).err
    assert fetch(web, "/healthz").status == 200
