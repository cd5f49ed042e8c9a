"""Changes FLR's own files directly, to simulate damage or an older state."""

import sqlite3
from contextlib import closing


def run_sql(file, statement, *values):
    """Commits one statement and returns its rows. An UPDATE or DELETE must match some row."""
    with closing(sqlite3.connect(file)) as database, database:
        cursor = database.execute(statement, values)
        rows = cursor.fetchall()
        assert cursor.rowcount != 0, statement
        return rows


def scratch(server, content):
    """Corrupts `content` in the collection's file and its packs, by zeroing 20 of its bytes."""
    with server.stopped():
        files = [server.collection_file, *server.data.glob("packs/*/*")]
        files = [file for file in files if content[100:120] in file.read_bytes()]
        assert files
        for file in files:
            file.write_bytes(file.read_bytes().replace(content[100:120], bytes(20)))
