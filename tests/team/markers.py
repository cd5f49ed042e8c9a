"""The files that the team edits. Every edit adds a marker: a line that no other edit writes.

A file starts with its identity, and each marker names the identity of the file that it was written
in. Files of one family share their other lines, so a merge that mixes them up has no conflict.
"""

import re

PLACES = 4
MARKER = re.compile(rb"^marker \w+ in \w+$", re.M)
IDENTITY = re.compile(rb"^file (\w+)$", re.M)
FAMILY = re.compile(rb"^family (\w+) ", re.M)


def new_file(identity, is_binary, family=None):
    lines = [b"file %s" % identity]
    for place in range(PLACES):
        lines += [
            b"family %s line %d of place %d" % (family or identity, n, place) for n in range(3)
        ]
    return with_marker(b"\n".join(lines) + (b"\n\0\n" if is_binary else b"\n"), identity, 0)


def sibling_of(content, identity):
    """Another file, which is much like this one."""
    return new_file(identity, b"\0" in content, FAMILY.search(content)[1])


def with_marker(content, name, place):
    marker = b"marker %s in %s\n" % (name, IDENTITY.search(content)[1])
    anchor = b"line 1 of place %d\n" % place
    return content.replace(anchor, anchor + marker, 1) if anchor in content else content + marker


def markers_in(*contents):
    return {marker for content in contents for marker in MARKER.findall(content)}


def misplaced_markers(content):
    identities = IDENTITY.findall(content)
    return {marker for marker in markers_in(content) if marker.split()[-1] not in identities}


def with_both_sides(content):
    """Settles the conflicts of lines by keeping all lines."""
    return re.sub(rb"^(<{7} .*|={7}|>{7} .*)\n", b"", content, flags=re.M)
