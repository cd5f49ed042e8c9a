"""Events through a real Mosquitto on loopback."""

import contextlib
import getpass
import signal
import socket

import pytest

from support.follower import following
from support.programs import free_port, run, wait_for


class Broker:
    def __init__(self, server):
        self.server = server
        self.folder = server.folder / "broker"
        self.port = free_port()

    def announce_to_server(self, settings=""):
        self.server.configure(f"[mqtt]\nport = {self.port}\n{settings}")

    @contextlib.contextmanager
    def running(self, settings=""):
        """It keeps its subscribers' sessions from one run to the next."""
        config = self.server.folder / "mosquitto.conf"
        config.write_text(
            f"user {getpass.getuser()}\npersistence true\npersistence_location {self.folder}/\n"
            f"log_type all\nlistener {self.port} 127.0.0.1\nallow_anonymous true\n{settings}"
        )
        with following(self.folder, "/usr/sbin/mosquitto", "-c", config) as self.log:
            self.log.wait_for(" running", "err")
            yield self.log

    @contextlib.contextmanager
    def subscriber(self, *options):
        words = f"mosquitto_sub -h 127.0.0.1 -p {self.port} -t flr/# -q 1 -c -i bot -F %J".split()
        with following(self.server.folder / "subscriber", *words, *options) as listener:
            self.log.wait_for("Sending SUBACK", "err")
            yield listener


@pytest.fixture
def broker(server):
    return Broker(server)


def test_events_are_published_as_json(broker, a):
    broker.announce_to_server()
    with broker.running(), broker.subscriber() as bot:
        a.commit({"m.c": "// TODO: brake\n"}, 'say "hi"')
        a.flr("lock", "m.c")
        commit, note, lock = bot.events(3)
    assert (commit["topic"], commit["qos"]) == ("flr/robot/commit", 1)
    assert (commit["payload"]["revision"], commit["payload"]["text"]) == (1, 'say "hi"')
    assert (note["topic"], lock["payload"]["path"]) == ("flr/robot/note-opened", "m.c")


def test_a_broker_that_was_down_gets_what_it_missed(server, broker, a):
    broker.announce_to_server()
    with broker.running(), broker.subscriber():
        pass
    a.commit({"f": "1"})
    server.stop(signal.SIGKILL)
    server.start()
    a.commit({"f": "2"})
    with broker.running(), broker.subscriber() as bot:
        assert [event["payload"]["revision"] for event in bot.events(2)] == [1, 2]


def test_a_broker_that_hangs_holds_up_no_commit(server, broker, a):
    broker.announce_to_server()
    with broker.running() as mosquitto, broker.subscriber() as bot:
        wait_for(lambda: "mqtt-connected" in server.log())
        mosquitto.process.send_signal(signal.SIGSTOP)
        try:
            assert [a.commit({"f": str(n)}) for n in range(3)] == [1, 2, 3]
        finally:
            mosquitto.process.send_signal(signal.SIGCONT)
        assert [event["payload"]["revision"] for event in bot.events(3)] == [1, 2, 3]


def test_an_event_that_the_broker_denies_is_kept_until_it_is_allowed(server, broker, a):
    server.root.flr("create", server.url("other"))
    rights = server.folder / "rights"
    rights.write_text("topic read flr/#\ntopic write flr/other/#\ntopic write flr/robot/commit\n")
    broker.announce_to_server()
    with broker.running(f"acl_file {rights}\n") as mosquitto, broker.subscriber() as bot:
        a.commit({"m.c": "// TODO: brake\n"})
        wait_for(lambda: "mqtt-refused topic=flr/robot/note-opened" in server.log())
        a.commit({"f": "held back"})
        server.root.checkout(url=server.url("other")).commit({"f": "not held back"})
        bot.events(2)

        rights.write_text("topic readwrite flr/#\n")
        mosquitto.process.send_signal(signal.SIGHUP)
        assert [(event["topic"], event["payload"]["revision"]) for event in bot.events(4)] == [
            ("flr/robot/commit", 1),
            ("flr/other/commit", 1),
            ("flr/robot/note-opened", 1),
            ("flr/robot/commit", 2),
        ]


@pytest.mark.parametrize("limit", ["max_packet_size 400", "message_size_limit 400"])
def test_a_refused_event_outlasts_a_restart(server, broker, a, limit):
    broker.announce_to_server()
    with broker.running(limit), broker.subscriber():
        a.commit({"f": "1"}, "long " * 90)
        wait_for(lambda: "mqtt-refused" in server.log())
    server.stop()
    server.start()
    with broker.running(), broker.subscriber() as bot:
        assert bot.events(1)[0]["payload"]["revision"] == 1


def test_a_broker_without_mqtt_5_is_spoken_to_in_3_1_1(server, broker):
    """Mosquitto cannot be made to refuse version 5, so this answers as an older broker does."""
    with socket.create_server(("127.0.0.1", broker.port)) as listener:
        listener.settimeout(30)
        broker.announce_to_server()
        for version, connack in [(5, b"\x20\x02\x00\x01"), (4, b"\x20\x02\x00\x00")]:
            with listener.accept()[0] as client:
                assert b"MQTT" + bytes([version]) in client.recv(1000)
                client.sendall(connack)
                if version == 4:
                    wait_for(lambda: "mqtt-connected host=127.0.0.1 version=3.1.1" in server.log())


@pytest.mark.parametrize("shows_certificate", [True, False])
def test_tls_with_a_client_certificate(server, broker, a, shows_certificate):
    certificate, key = server.data / "mqtt.pem", server.data / "mqtt-key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=mqtt -addext subjectAltName=IP:127.0.0.1"
    run("openssl", *request.split(), "-out", certificate, "-keyout", key)
    own = "certificate = mqtt.pem\nkey = mqtt-key.pem\n" * shows_certificate
    broker.announce_to_server("ca = mqtt.pem\n" + own)
    demand = (
        f"cafile {certificate}\ncertfile {certificate}\nkeyfile {key}\nrequire_certificate true\n"
    )
    proof = ["--cafile", certificate, "--cert", certificate, "--key", key]
    with broker.running(demand) as mosquitto, broker.subscriber(*proof) as bot:
        a.commit({"f": "1"})
        if shows_certificate:
            assert bot.events(1)[0]["payload"]["revision"] == 1
        else:
            mosquitto.wait_for("peer did not return a certificate", "err")
            wait_for(lambda: "mqtt-failed" in server.log())
            assert bot.text() == ""
