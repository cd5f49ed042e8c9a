"""A collection that has one of everything, so that no list in an answer is empty."""

from support.content import noise

BEFORE = """\
// Drives the motor.

/** @param speed in percent */
void drive(int speed) {
  // TODO(kim): ramp up slowly
}

// FIXME: brake sooner
"""
# This closes the FIXME, and makes the comment on `speed` stale.
AFTER = BEFORE.replace("int speed", "int power").replace("// FIXME: brake sooner\n", "")


def fill(server):
    """Returns Alice's working copy, which is at revision 2 of main. Revision 3 is on `side`."""
    copy = server.user("alice", password="secret").checkout()
    first = {"src/motor.c": BEFORE, "old.txt": "renamed\n", "pcb.brd": noise(99)}
    copy.commit(first | {".flrattributes": "*.brd lock\n"}, "Start")
    copy.flr("mv", "old.txt", "new.txt")
    copy.commit({"src/motor.c": AFTER}, "Rename")
    copy.on_branch("side", {"side.txt": "1\n"})
    copy.flr("tag", "v1")
    copy.flr("discuss", "add", "src/motor.c:4", "-m", "Why?")
    copy.write({"new.txt": "shelved\n"})
    copy.flr("shelve", "draft", "-m", "A draft")
    copy.flr("lock", "pcb.brd", "-m", "Rerouting")
    server.root.flr("grant", "alice", "write", "--folder", "src", "--url", server.url())
    return copy
