"""A NymphRPC client that shares no code with FLR's, written from docs/protocol.md."""

import hashlib
import socket
import struct

NUMBERS = dict(zip(range(0x04, 0x0E), "BbHhIiQqfd", strict=True))


class U32(int):
    """An int that is encoded as a u32. Any other int is encoded as a u64."""


class RpcException(Exception):
    def __init__(self, code, text):
        super().__init__(text)
        self.code = code


def encode(value):
    match value:
        case bool():
            return b"\x03" if value else b"\x02"
        case U32():
            return struct.pack("<BI", 0x08, value)
        case int():
            return struct.pack("<BQ", 0x0A, value)
        case float():
            return struct.pack("<Bd", 0x0D, value)
        case str():
            return encode(value.encode())
        case bytes():
            return b"\x10" + encode(U32(len(value))) + value
        case list():
            return struct.pack("<BQ", 0x0E, len(value)) + b"".join(map(encode, value)) + b"\x01"
        case dict():
            return b"\x11" + b"".join(encode(k) + encode(v) for k, v in value.items()) + b"\x01"


class Reader:
    def __init__(self, data):
        self.data = data
        self.at = 0

    def take(self, count):
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self, form):
        return struct.unpack("<" + form, self.take(struct.calcsize(form)))[0]

    def until_end(self):
        values = []
        while self.data[self.at] != 0x01:
            values.append(self.value())
        self.at += 1
        return values

    def value(self):
        tag = self.number("B")
        if tag in NUMBERS:
            return self.number(NUMBERS[tag])
        if tag == 0x10:
            return self.take(self.value())
        if tag == 0x0E:
            self.number("Q")
            return self.until_end()
        if tag == 0x11:
            items = self.until_end()
            return {key.decode(): value for key, value in zip(items[::2], items[1::2], strict=True)}
        return {0x02: False, 0x03: True, 0x0F: b""}[tag]


def frame(method_id, message_id, body):
    rest = struct.pack("<BIIQ", 0, method_id, 0, message_id) + body + b"\x01"
    return b"NGRD" + struct.pack("<I", len(rest)) + rest


class Connection:
    def __init__(self, port, source="127.0.0.1"):
        self.socket = socket.create_connection(("127.0.0.1", port), 30, (source, 0))
        self.input = self.socket.makefile("rb")
        self.methods = []
        table = Reader(self.exchange(frame(0, 1, b"")))
        table.take(len("METHODS"))
        for _ in range(table.number("I")):
            table.take(len("METHOD") + 4)
            self.methods.append(table.take(table.number("B")).decode())
            table.take(table.number("B") + 1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.input.close()
        self.socket.close()

    def exchange(self, data):
        self.socket.sendall(data)
        reply = Reader(self.input.read(struct.unpack("<4sI", self.input.read(8))[1]))
        _, _, flags, _, _ = (reply.number(form) for form in "BIIQQ")
        if flags == 2:
            raise RpcException(reply.value(), reply.value().decode())
        return reply.value()

    def call(self, method, *arguments):
        return self.exchange(frame(self.methods.index(method), 2, b"".join(map(encode, arguments))))

    def frame_of(self, method, /, caller, collection="robot", **fields):
        envelope = {"token": caller.token, "collection": collection}
        return frame(self.methods.index(f"flr.{method}"), 2, encode(envelope | fields))

    def flr(self, *arguments, **fields):
        return self.exchange(self.frame_of(*arguments, **fields))


def error_code(result):
    return result["error"]["code"].decode() if "error" in result else None


def chunk_id(content):
    return b"\x01" + hashlib.sha256(content).digest()


def chunk(content):
    return {"id": chunk_id(content), "size": len(content), "data": content}


def entry(content):
    return {"id": chunk_id(content), "size": len(content), "mode": 1}
