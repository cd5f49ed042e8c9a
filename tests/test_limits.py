"""Past a limit comes a quick refusal, from a server whose memory is capped."""

import contextlib
import resource
import socket
import struct

import pytest

from support.content import MIB
from support.programs import IS_SANITIZED
from support.rpc import Connection, RpcException, chunk, entry, error_code, frame
from support.web import fetch


@pytest.fixture(autouse=True)
def many_descriptors():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@pytest.fixture
def capped(server):
    """Allocations fail beyond 256 MiB more than it has now. Connections time out after 30 s."""
    if not IS_SANITIZED:
        cap = server.memory("VmData") + 256 * MIB
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))
    yield server
    server.writer.checkout().commit({"still": "working"})


@pytest.fixture
def trusted(capped):
    with Connection(capped.port) as connection:
        connection.flr("whoami", capped.writer)
        yield connection


def refusal(connection, data):
    with pytest.raises(RpcException) as caught:
        connection.exchange(data)
    return caught.value.code, str(caught.value)


def header_of(size):
    return b"NGRD" + struct.pack("<IBIIQ", size, 0, 8, 0, 2)


def nested(depth):
    return (b"\x0e" + struct.pack("<Q", 1)) * depth + b"\x02" + b"\x01" * depth


def flags(count):
    return b"\x0e" + struct.pack("<Q", count) + b"\x02" * count + b"\x01"


@pytest.mark.parametrize(
    ("data", "code", "text"),
    [
        (header_of(256 << 10), 413, "262144 bytes"),
        (frame(8, 2, nested(9)), 400, "8 deep"),
        (frame(8, 2, flags(32_001)), 400, "32000 values"),
    ],
    ids=["size", "depth", "values"],
)
def test_frames_of_a_stranger(capped, data, code, text):
    with Connection(capped.port) as connection:
        found = refusal(connection, data)
    assert found[0] == code
    assert text in found[1]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (header_of(0xFFFF_FFFF), "33554432 bytes"),
        (frame(8, 2, nested(100_000)), "32 deep"),
        (frame(8, 2, flags(20_000_000)), "500000 values"),
        (frame(8, 2, b"\x0e" + struct.pack("<Q", 1 << 60)), "tag"),
    ],
    ids=["size", "depth", "values", "claimed count"],
)
def test_frames_of_a_user(trusted, data, text):
    assert text in refusal(trusted, data)[1]


def zstd_of_zeros(blocks):
    """A frame of run-length blocks, 128 KiB each."""
    block = struct.pack("<I", (128 << 10) << 3 | 2)[:3] + b"\0"
    last = struct.pack("<I", (128 << 10) << 3 | 3)[:3] + b"\0"
    return b"\x28\xb5\x2f\xfd\x00\x58" + block * (blocks - 1) + last


def test_decompressed_size(capped, trusted):
    def put(*objects):
        return error_code(trusted.flr("putObjects", capped.writer, objects=list(objects)))

    honest = chunk(bytes(MIB)) | {"compressed": True, "data": zstd_of_zeros(8)}
    assert put(honest) is None
    assert put(honest | {"data": zstd_of_zeros(80_000)}) == "corrupt"
    assert put(honest | {"data": zstd_of_zeros(80_000), "size": 10_000 * MIB}) == "too-large"
    assert put(*[honest] * 65) == "too-large"


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"message": "m" * (MIB + 1)}, b"longer than 1.0 MiB"),
        ({"path": "n" * 256}, b"255 bytes"),
        ({"path": "/".join(["n" * 200] * 11)}, b"2048 bytes"),
        ({"path": "n/" * 100 + "n"}, b"100 names"),
    ],
    ids=["message", "name", "path", "depth"],
)
def test_a_commit(capped, trusted, fields, text):
    change = {"path": fields.get("path", "f"), "after": entry(b"x")}
    result = trusted.flr("commit", capped.writer, key="k" * 16, changes=[change], **fields)
    assert text in result["error"]["message"] + result["error"]["cause"]


def test_idle_and_slow_strangers_starve_nobody(capped, trusted):
    with contextlib.ExitStack() as stack:
        for n in range(2500):
            stranger = stack.enter_context(socket.create_connection(("127.0.0.1", capped.port)))
            with contextlib.suppress(ConnectionError):
                stranger.sendall(header_of(250_000) + bytes(100) if n % 2 else b"")
        capped.writer.checkout().commit({"f": "1"})
        assert trusted.flr("whoami", capped.writer)["user"] == b"wendy"


def test_strangers_that_never_read_cannot_fill_the_queue(capped):
    with contextlib.ExitStack() as stack:
        for _ in range(100):
            stranger = stack.enter_context(socket.create_connection(("127.0.0.1", capped.port)))
            stranger.sendall(frame(0, 1, b"") * 200)
        assert capped.writer.checkout().commit({"f": "1"}) == 1


def test_users_that_never_read_hold_little_memory(capped):
    content = b"x" * MIB
    with Connection(capped.port) as connection:
        connection.flr("whoami", capped.writer)
        connection.flr("putObjects", capped.writer, objects=[chunk(content)])
        call = connection.frame_of("getObjects", capped.writer, ids=[chunk(content)["id"]] * 4)
        connection.socket.sendall(call * 300)
        assert capped.writer.checkout().commit({"f": "1"}) == 1


def test_http_bodies(web):
    assert fetch(web, "/login", method="POST", body=bytes(200_000)).status == 413
    answer = fetch(web, "/api/v1/collections", web.root, "POST", body=b"{" + bytes(70_000))
    assert (answer.status, answer.json["error"]["code"]) == (413, "too-large")
