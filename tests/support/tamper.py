"""Reaching into FLR's files behind its back."""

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
    """Changes a few of these bytes where they lie in the collection's file."""
    with server.stopped():
        stored = server.collection_file.read_bytes()
        assert content[100:120] in stored
        server.collection_file.write_bytes(stored.replace(content[100:120], bytes(20)))
