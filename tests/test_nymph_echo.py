"""The example server, through a client that shares no code with it."""

import subprocess

import pytest

from support.programs import BIN
from support.rpc import U32, Connection, RpcException, frame


@pytest.fixture
def echo():
    with subprocess.Popen([BIN / "nymph-echo", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            with Connection(int(process.stdout.readline().split(":")[1])) as connection:
                yield connection
        finally:
            process.terminate()
    assert process.returncode == 0


def test_echoes(echo):
    assert echo.methods == ["nymphsync", "echoUint32", "echoString"]
    assert echo.call("echoUint32", U32(2**32 - 1)) == 2**32 - 1
    for text in (b"", b"\0\xff", b"x" * (1 << 20)):
        assert echo.call("echoString", text) == text


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (frame(1, 5, b"\x03"), 400),
        (frame(1, 5, b""), 400),
        (frame(1, 5, b"\x55"), 400),
        (frame(9, 5, b""), 404),
    ],
)
def test_a_wrong_call_is_refused_and_the_connection_lives(echo, call, code):
    with pytest.raises(RpcException) as refusal:
        echo.exchange(call)
    assert refusal.value.code == code
    assert echo.call("echoUint32", U32(7)) == 7


def test_another_protocol_is_hung_up_on(echo):
    echo.socket.sendall(b"GET / HTTP/1.1\r\n\r\n")
    assert echo.input.read() == b""
