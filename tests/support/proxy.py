"""A relay on loopback between a client and its server, which counts bytes and can interfere."""

import contextlib
import socket
import threading


class Proxy:
    def __init__(self, server):
        self.server = server
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.url = f"flr://127.0.0.1:{self.port}/robot"
        self.sent = 0
        self.received = 0
        self.on_send = None  # A function, called with each block of bytes sent to the server.
        self.cut_after = None  # If a call contains these bytes, its answer is dropped.
        self.rewrite = None  # A function that changes each block of bytes sent to the client.
        self.budget = None  # After this many bytes in either direction, connections are cut.
        self.connections_cut = 0

    def __enter__(self):
        threading.Thread(target=self.accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                upstream = socket.create_connection(("127.0.0.1", self.server.port))
                doomed = threading.Event()
                for relay in (self.relay_calls, self.relay_answers):
                    arguments = (client, upstream, doomed)
                    threading.Thread(target=relay, args=arguments, daemon=True).start()

    def is_spent(self, client):
        if self.budget is None or max(self.sent, self.received) < self.budget:
            return False
        self.connections_cut += 1
        client.shutdown(socket.SHUT_RDWR)
        return True

    def relay_calls(self, client, upstream, doomed):
        with contextlib.suppress(OSError):
            while (data := client.recv(1 << 16)) and not self.is_spent(client):
                self.sent += len(data)
                if self.on_send:
                    self.on_send(data)
                if self.cut_after and self.cut_after in data:
                    doomed.set()
                upstream.sendall(data)
            upstream.shutdown(socket.SHUT_WR)

    def relay_answers(self, client, upstream, doomed):
        with client, upstream, contextlib.suppress(OSError):
            while (data := upstream.recv(1 << 16)) and not doomed.is_set():
                if self.is_spent(client):
                    return
                self.received += len(data)
                client.sendall(self.rewrite(data) if self.rewrite else data)
            client.shutdown(socket.SHUT_RDWR)
