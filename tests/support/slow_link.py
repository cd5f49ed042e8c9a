"""A relay on loopback that counts bytes, and can be as slow as a long link."""

import contextlib
import queue
import socket
import threading
import time


def in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


class SlowLink:
    """All connections share `rate`, in bytes a second for each direction."""

    def __init__(self, target_port, round_trip=0.0, rate=None):
        self.target_port, self.round_trip, self.rate = target_port, round_trip, rate
        self.sent = {"up": 0, "down": 0}
        self.free_at = {"up": 0, "down": 0}
        self.lock = threading.Lock()
        self.listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self.port = self.listener.getsockname()[1]
        in_background(self.accept)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def total(self):
        return sum(self.sent.values())

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                in_background(self.connect, self.listener.accept()[0])

    def connect(self, client):
        target = ("127.0.0.1", self.target_port)
        with contextlib.suppress(OSError), client, socket.create_connection(target) as server:
            time.sleep(self.round_trip)
            in_background(self.carry, client, server, "up")
            self.carry(server, client, "down")

    def arrival(self, direction, size):
        with self.lock:
            self.sent[direction] += size
            start = max(time.monotonic(), self.free_at[direction])
            self.free_at[direction] = start + (size / self.rate if self.rate else 0)
            return self.free_at[direction] + self.round_trip / 2

    def carry(self, source, target, direction):
        def deliver():
            with contextlib.suppress(OSError):
                for due, data in iter(parcels.get, None):
                    time.sleep(max(0, due - time.monotonic()))
                    target.sendall(data)
                target.shutdown(socket.SHUT_WR)

        parcels = queue.SimpleQueue()
        courier = threading.Thread(target=deliver, daemon=True)
        courier.start()
        with contextlib.suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 17 if self.rate else 1 << 20):
                parcels.put((self.arrival(direction, len(data)), data))
        parcels.put(None)
        courier.join()
