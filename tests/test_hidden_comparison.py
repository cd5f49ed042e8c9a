"""Two collections that differ only in hidden files give the same answers to all that is asked.

The lists of methods and routes come from the programs themselves. Only ids of revisions, times and
secrets are left out of the comparison.
"""

import io
import os
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from hidden.questions import HEAD, PATHS, Questions, declared_calls
from hidden.studio import RESTRICTED, Studio
from support.follower import following
from support.programs import BIN
from support.rpc import U32, Connection, RpcException
from support.web import fetch, log_in
from support.world import Server
from test_method_table import documented_needs

VARYING_FIELDS = {"time", "created", "expires", "changed", "uuid", "edition", "token"}
VARYING_TEXTS = re.compile(
    rb"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\dZ?)?|just now|\d+ \w+ ago|in \d+ seconds?"
    rb'|127\.0\.0\.1:\d+|flr_\w{48}|csrf" value="\w+|data-csrf="\w+|"created" value="\d+'
    rb'|edition(=|":)"\w+|"pause":\d+|"after":\d+|\\"number\\":\d+'
)
# These change the collection for all later questions, or end the login, so they come last.
LATE_METHODS = ["putObjects", "commit", "mergeReview", "deleteShelf", "deleteRef", "logout"]


class Examiner:
    """Asks one studio as one user, and keeps each answer under its question."""

    def __init__(self, studio, user, files):
        self.server = studio.server
        self.user = user
        self.questions = Questions(files)
        self.answers = {}
        self.succeeded = {"watch"}

    def keep(self, question, answer):
        self.answers[f"{len(self.answers)} {question}"] = answer

    def ask_methods(self, connection, late):
        declared = declared_calls()
        offered = [name[4:] for name in connection.methods if name.startswith("flr.")]
        # These two are asked in ask_original_methods() and listen().
        offered = [method for method in offered if method not in ("callOriginal", "watch")]
        for method in LATE_METHODS if late else [m for m in offered if m not in LATE_METHODS]:
            for call in self.questions.calls(declared[method]):
                # Which events come after a number depends on those gaps too.
                if method == "listEvents" and call.get("after"):
                    continue
                answer = connection.flr(method, self.user, **call)
                while answer.get("is_pending"):
                    answer = connection.flr(method, self.user, **call)
                # Some of the tokens that the questions have made last only seconds.
                if "tokens" in answer:
                    answer = [
                        t for t in answer["tokens"] if t["expires"] - t["created"] not in range(600)
                    ]
                # Events are numbered across the collection, as the manual says.
                if "events" in answer:
                    answer = [event | {"number": 0} for event in answer["events"]]
                self.keep(f"{method} {call}", answer)
                self.succeeded |= set() if "error" in answer else {method}

    def ask_original_methods(self, connection):
        assert connection.call("authenticate", self.user.name, "secret")
        calls = [("collections",), ("collection", "robot")]
        for path in PATHS:
            calls += [("fileContents", "robot", path, U32(n), n == 2) for n in range(3)]
            calls += [("checkout", "robot", path)] if path.startswith("secret") else []
            calls += [("fileRevisions", "robot", path)]
        for call in calls:
            try:
                answer = connection.call(*call)
                is_timed = call[0] == "fileRevisions"
                self.keep(call, [row[:1] + row[2:] for row in answer] if is_timed else answer)
            except RpcException as error:
                self.keep(call, str(error).encode())

    def ask_routes(self, reading):
        cookie, csrf = log_in(self.server, self.user.name, "secret")
        for pattern, method, address, form in self.questions.requests():
            if (method == "GET") != reading or pattern in ("/logout", "/login"):
                continue
            form = form and form | {"csrf": csrf}
            answer = fetch(self.server, address, method=method, form=form, Cookie=cookie)
            body = answer.bytes
            if answer.headers["Content-Type"] == "application/zip":
                with zipfile.ZipFile(io.BytesIO(body)) as archive:
                    body = [(file.filename.encode(), file.CRC) for file in archive.infolist()]
            headers = [(answer.headers[name] or "").encode() for name in ("Link", "ETag")]
            self.keep(f"{method} {address}", [answer.status, body, headers])

    def listen(self):
        """All events since the start, up to one that is made for the purpose."""
        words = ["watch", self.server.url(), "--json", "--after", "0"]
        self.server.root.flr("report", "last", "passed", "-r", 2, "--url", self.server.url())
        folder = self.server.folder / "events"
        with following(folder, BIN / "flr", *words, env=self.user.env) as watcher:
            watcher.wait_for('"last"')
            events = [event | {"number": 0} for event in watcher.events(1)]
        self.keep("events", repr(events).encode())

    def examine(self):
        self.listen()
        self.keep("export", self.user.flr("export", self.server.url()).bytes.count(b"\n"))
        self.ask_routes(reading=True)
        with Connection(self.server.port) as connection:
            self.ask_original_methods(connection)
            self.ask_methods(connection, late=False)
            self.ask_routes(reading=False)
            self.ask_methods(connection, late=True)
            log = connection.flr("log", self.server.root, all_branches=True)["revisions"]
        self.ids = {revision["id"]: revision["number"] for revision in log}
        return {question: self.comparable(answer) for question, answer in self.answers.items()}

    def comparable(self, value):
        if isinstance(value, dict):
            kept = [
                key for key in value if key not in VARYING_FIELDS or isinstance(value[key], dict)
            ]
            return {key: self.comparable(value[key]) for key in kept}
        if isinstance(value, list | tuple):
            return [self.comparable(item) for item in value]
        if not isinstance(value, bytes):
            return value
        if value in self.ids:
            return f"the id of {self.ids[value]}"
        prefixes = b"|".join(each[1:5].hex().encode() for each in self.ids)
        return re.sub(rb"\b(%s)\w*" % prefixes, b"ID", VARYING_TEXTS.sub(b"", value))


def entries_of(studio):
    """Hidden files and listings first, and then some visible files."""
    paths = ["secret", "art/deals", "", "art"]
    with Connection(studio.server.port) as connection:
        pages = [connection.flr("browse", studio.server.root, revision=HEAD, path=p) for p in paths]
    return [item["entry"] for page in pages for item in page["items"]]


def examine_both(tmp_path, first_server, name, uncovered=False):
    with (
        Server(tmp_path / "full", web=True, like=first_server) as full,
        Server(tmp_path / "bare", web=True, like=first_server) as bare,
        ThreadPoolExecutor(2) as pool,
    ):
        studios = list(pool.map(Studio, (full, bare), (True, False)))
        files = entries_of(studios[0])
        if uncovered:
            for studio in studios:
                studio.admin.flr("revoke", name, "--folder", "secret")
        examiners = [Examiner(studio, studio.users[name], files) for studio in studios]
        answers = list(pool.map(Examiner.examine, examiners))
    return examiners[0], *answers


def differing(full, bare):
    return [question for question in full if full[question] != bare.get(question)]


def describe(question, full, bare):
    """The question, and both answers from just before where they part."""
    texts = [repr(answers.get(question)) for answers in (full, bare)]
    start = max(len(os.path.commonprefix(texts)) - 60, 0)
    return "\n  ".join([question[:150], *(text[start : start + 200] for text in texts)])


@pytest.mark.parametrize("name", RESTRICTED)
def test_no_answer_differs(tmp_path, first_server, name):
    examiner, full, bare = examine_both(tmp_path, first_server, name)
    differences = [describe(question, full, bare) for question in differing(full, bare)]
    assert not differences, "\n".join([f"{len(differences)} of {len(full)}", *differences[:20]])

    # Equal refusals would prove little.
    needs = documented_needs()
    possible = {method for method in needs if needs[method] in ("read", "write")}
    needs_whole_role = {"reportCheck"} if name == "carol" else set()
    assert possible - examiner.succeeded == needs_whole_role


def test_the_comparison_sees_a_folder_that_is_not_hidden(tmp_path, first_server):
    _, full, bare = examine_both(tmp_path, first_server, "dave", uncovered=True)
    methods = {question.split()[1] for question in differing(full, bare)}
    assert methods >= {"events", "export", "GET", "browse", "getObjects", "listLocks", "readInbox"}
