"""Clients do mixed work while the server is killed again and again.

Afterwards every acknowledged commit is compared byte for byte. `make soak` runs it at full size.
"""

import os
import random
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from support.content import noise

CLIENTS, SECONDS, KILLS = (50, 300, 100) if os.environ.get("FLR_THOROUGH") else (6, 6, 6)
# What a client may be told while the server comes and goes.
EXCUSES = re.compile(
    "cannot reach the server|nothing to commit|is locked by|after your last update"
    "|out of date|is not locked|indexing comments"
)


class Client:
    def __init__(self, copy, number):
        self.copy = copy
        self.folder = f"own/{number}"
        self.chance = random.Random(number)
        self.recipes = {}  # Path to (size, seed, suffix), from which its bytes can be made again.
        self.acknowledged = {}  # Revision to the recipes of that moment.

    def attempt(self, *words):
        result = self.copy.flr(*words, status=None)
        assert result.status == 0 or (result.status == 1 and EXCUSES.search(result.err)), result.err
        return result if result.status == 0 else None

    def edit(self):
        path = f"{self.folder}/f{self.chance.randrange(4)}"
        size = self.chance.choice([50, 2000, 2000, 200_000, 1_200_000])
        size, seed, _ = self.recipes.get(path, (size, self.chance.random(), 0))
        self.recipes[path] = (size, seed, self.chance.random())
        self.copy.write({path: content_of(self.recipes[path])})

    def commit(self):
        self.edit()
        if result := self.attempt("commit", "-A", "-m", "work", self.folder):
            revision = int(re.search(r"revision (\d+)", result.out)[1])
            self.acknowledged[revision] = dict(self.recipes)

    def lock(self):
        if self.attempt("lock", "shared"):
            self.attempt("unlock", "shared")

    def work(self, done):
        others = [["update"], ["status"], ["log", "-n", "5"], ["todo"]]
        while not done.is_set():
            action = self.chance.random()
            if action < 0.55:
                self.commit()
            elif action < 0.6:
                self.lock()
            else:
                self.attempt(*self.chance.choice(others))

    def check(self):
        """Each acknowledged revision has all of this client's files as they were then."""
        for revision, recipes in self.acknowledged.items():
            self.copy.flr("update", "-r", revision)
            for path, recipe in recipes.items():
                assert (self.copy / path).read_bytes() == content_of(recipe), (revision, path)


def content_of(recipe):
    size, seed, suffix = recipe
    return noise(size, seed) + str(suffix).encode()


def test_no_acknowledged_commit_is_lost(server, a, record_property):
    a.commit({"shared": "1"} | {f"own/{n}/start": "1" for n in range(CLIENTS)})
    clients = [Client(server.user(f"user{n}").checkout(), n) for n in range(CLIENTS)]
    done = threading.Event()
    chance = random.Random(0)
    with ThreadPoolExecutor(CLIENTS) as pool:
        work = [pool.submit(client.work, done) for client in clients]
        try:
            for _ in range(KILLS):
                time.sleep(chance.uniform(0.5, 1.5) * SECONDS / KILLS)
                server.stop(signal.SIGKILL)
                server.start()
        finally:
            done.set()
        for future in work:
            future.result()

    # In a bucket, it has to read a pack for nearly every commit.
    server.admin("verify", timeout=900)
    acknowledged = [revision for client in clients for revision in client.acknowledged]
    assert len(acknowledged) == len(set(acknowledged)) > 0
    a.flr("update")
    assert set(acknowledged) <= set(a.revisions())

    # No client has lost its uncommitted work either. Fresh copies then read what the server has.
    for client in clients:
        client.attempt("commit", "-A", "-m", "rest", client.folder)
        assert client.copy.changes() == {}
        for path, recipe in client.recipes.items():
            assert (client.copy / path).read_bytes() == content_of(recipe)
        client.copy = a.user.checkout("-r", 1, "--only", client.folder)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Client.check, clients))
    record_property("server kills", KILLS)
    record_property("acknowledged commits compared", len(acknowledged))
