"""The fields in the reply of each RPC method, found by making a call that succeeds."""

from released import sample
from released.shapes import labelled, shape_of
from support.programs import wait_for
from support.rpc import Connection, chunk, chunk_id, entry, error_code

CONTENT = b"new content"
KEY = "a key of enough length"
NEW_FILE = {"path": "added.txt", "after": entry(CONTENT)}
NAME = {"name": "drive", "was_defined": True}

# In an order in which each succeeds. A method whose reply is always empty is left out.
CALLS = [
    ("login", {"user": "alice", "password": "secret"}),
    ("whoami", {}),
    ("createToken", {"label": "ci"}),
    ("listTokens", {}),
    ("listUsers", {}),
    ("siteAudit", {"limit": 9}),
    ("listCollections", {}),
    ("listAccess", {}),
    ("audit", {"limit": 9}),
    ("resolve", {"rev": "main"}),
    ("log", {"revision": 2, "limit": 9}),
    ("browse", {"revision": 2, "limit": 9, "with_changes": True}),
    ("browse", {"revision": 2, "path": "new.txt", "with_changes": True}),
    ("compare", {"from": 1, "to": 2, "limit": 9}),
    ("fileVersions", {"revision": 2, "path": "src/motor.c", "limit": 9}),
    ("mergeBases", {"mine": [2], "theirs": [3]}),
    ("findMissing", {"ids": [chunk_id(CONTENT)]}),
    ("checkObjects", {"ids": [chunk_id(CONTENT)]}),
    ("putObjects", {"objects": [chunk(CONTENT)]}),
    ("getObjects", {"ids": [chunk_id(CONTENT)]}),
    ("shelve", {"name": "other", "branch": "main", "revision": 2, "changes": [NEW_FILE]}),
    ("listShelves", {}),
    ("readShelf", {"number": 1}),
    ("commit", {"key": KEY, "branch": "main", "message": "Add", "changes": [NEW_FILE]}),
    ("settleCommit", {"key": KEY}),
    ("listRefs", {"limit": 9}),
    ("deleteRef", {"name": "v1", "is_tag": True}),
    ("listLocks", {}),
    ("unlock", {"paths": ["pcb.brd"], "force": True, "reason": "Away"}),
    ("ruleFiles", {"branch": "main"}),
    ("listNotes", {"revision": 2, "limit": 9}),
    ("listNotes", {"revision": 2, "limit": 9, "closed": True}),
    ("noteStory", {"id": "1.2"}),
    ("listPlans", {"revision": 2, "limit": 9}),
    ("listStale", {"revision": 2, "limit": 9}),
    ("searchComments", {"revision": 2, "text": "motor"}),
    ("lookUpNames", {"revision": 2, "names": [NAME]}),
    ("sumUpNotes", {"revision": 2}),
    ("listDiscussions", {"limit": 9}),
    ("startDiscussion", {"revision": 2, "path": "src/motor.c", "line": 1, "text": "Which?"}),
    ("addPost", {"number": 1, "text": "Because"}),
    ("resolveDiscussion", {"number": 1, "resolved": True}),
    ("statistics", {}),
    ("findFiles", {"revision": 2, "text": "motor"}),
    ("reindex", {}),
    ("compact", {"key": f"{KEY} 1"}),
    ("purge", {"key": f"{KEY} 2", "paths": ["src"]}),
    ("importRevisions", {}),
    ("importRefs", {}),
    ("exportRefs", {}),
    ("exportRevisions", {"from": 1}),
    ("listEvents", {}),
    ("readEdition", {}),
    ("setProfile", {"full_name": "Root"}),
    ("invite", {"user": "carol"}),
    ("checkReady", {}),
    ("readMetrics", {}),
    ("editCollection", {"quota": 1 << 30}),
    ("listCollectionStates", {}),
    ("measureUsage", {}),
    ("createGroup", {"name": "art", "members": ["alice"]}),
    ("editGroup", {"name": "art", "add": ["wendy"]}),
    ("listGroups", {}),
    ("grant", {"user": "wendy", "role": "none", "folder": "src"}),
    ("explainAccess", {"user": "wendy"}),
    ("findHidden", {"paths": ["src"]}),
    ("revoke", {"user": "wendy", "folder": "src"}),
    ("mayWrite", {"path": "src"}),
    ("compareFolders", {"from": 1, "to": 2}),
    ("grep", {"revision": 2, "pattern": "motor", "limit": 9}),
    ("hadVersions", {"revision": 2, "other": 3}),
    ("backouts", {"mine": 2, "theirs": 3}),
    ("findRevisions", {}),
    ("findGone", {"ids": [chunk_id(CONTENT)]}),
    ("allowObjects", {"ids": [chunk_id(CONTENT)], "bytes": 99}),
    ("readChecksums", {"ids": [chunk_id(CONTENT)]}),
    ("chooseRefs", {"limit": 9}),
    ("listBrokenLocks", {}),
    ("lastFetch", {"path": "pcb.brd"}),
    ("protect", {"protection": {"branch": "main", "checks": ["tests"]}}),
    ("listProtections", {}),
    ("openReview", {"source": "side", "target": "main", "title": "Side", "reviewers": ["alice"]}),
    ("editReview", {"number": 1, "title": "The side"}),
    ("startThread", {"review": 1, "revision": 3, "path": "side.txt", "line": 1, "text": "Why?"}),
    ("listThreads", {"review": 1, "limit": 9}),
    ("reportCheck", {"revision": 3, "name": "tests", "state": "passed"}),
    ("listReviews", {"limit": 9}),
    ("getReview", {"number": 1}),
    ("reviewComments", {"number": 1}),
    ("readInbox", {"all": True}),
    ("mergeReview", {"number": 1, "revision": 3, "override_reason": "Late"}),
    ("listWebhooks", {}),
    ("retain", {"key": f"{KEY} 3", "rule": {"pattern": "*.brd", "versions": 9}, "apply": True}),
    ("listRetention", {}),
    ("listConverters", {}),
    ("findThumbnails", {}),
    ("deleteCollection", {}),
    ("restoreCollection", {}),
    # Last, since its callbacks would come between the replies of later calls.
    ("watch", {}),
]


def final_reply(connection, method, user, fields):
    """Repeats a call while the server is still indexing, counting, or running its job."""

    def attempt():
        reply = connection.flr(method, user, **fields)
        is_counting = "counted" in reply and reply["counted"] < reply["revisions"]
        is_running = is_counting or not reply.get("finished", True)
        is_final = error_code(reply) != "indexing" and not is_running
        return [reply] if is_final else None

    (reply,) = wait_for(attempt)
    assert error_code(reply) is None, (method, reply)
    return reply


def survey(server):
    alice = sample.fill(server).user
    found = set()
    with Connection(server.port) as connection:
        found |= labelled("any error", shape_of(connection.flr("resolve", alice, rev="absent")))
        for method, fields in CALLS:
            reply = final_reply(connection, method, server.root, fields)
            found |= labelled(f"flr.{method}", shape_of(reply))

    # Alice's lock was broken above, which this reply tells her.
    with Connection(server.port) as connection:
        found |= labelled("flr.open", shape_of(connection.flr("open", alice, known=1)))
    return found
