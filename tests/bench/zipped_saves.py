"""What one save of a real zipped document costs, beside Subversion and Git LFS.

A save is played by writing the archive anew, with new times for all members and an edit in one.
"""

import io
import zipfile
from statistics import median

from report import seconds, size, table, times
from systems import Flr, GitLfs, Subversion
from workloads import DOCUMENTS, workload_files

SAVES = 10
MANY_SAVES = 1000


class Document:
    def __init__(self, root, name, edits_largest=False):
        _, file, self.edited = DOCUMENTS[name]
        with zipfile.ZipFile(workload_files(root, name) / file) as archive:
            self.members = [(info, archive.read(info)) for info in archive.infolist()]
        if edits_largest:
            self.edited = max(self.members, key=lambda member: member[0].compress_size)[0].filename

    def save(self, number):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for info, content in self.members:
                info.date_time = (2026, 1, 1, number // 60, number % 60, 0)
                edit = f"<!-- {number**3} -->".encode() * (info.filename == self.edited)
                archive.writestr(info, content[:200] + edit + content[200:])
        return file.getvalue()


def cost_of_a_save(kind, document, root):
    """The bytes that the server stores, that a commit sends, and that an update fetches."""
    with kind(root / "run") as system:
        file = system.folder / "first/document.zip"
        with system.running():
            system.shell(system.start_copy)
            file.write_bytes(document.save(0))
            system.shell(system.commit, "first")
            system.shell(system.checkout)
        before, sent, fetched = system.stored(), [], []
        with system.running():
            for number in range(1, SAVES + 1):
                file.write_bytes(document.save(number))
                sent.append(system.timed(system.commit_edit, "first").sent)
                fetched.append(system.timed(system.update, "second").sent)
                assert (system.folder / "second/document.zip").read_bytes() == file.read_bytes()
        return (system.stored() - before) / SAVES, median(sent), median(fetched)


def reading_row(root):
    """Only the times of the members are rewritten, since compressing 1,000 saves takes long."""
    content = Document(root, "FreeCAD").save(0)
    stamp = b"\x00\x00\x21\x5c"  # Midnight on 1 January 2026, as a zip archive writes it.
    with Flr(root / "run") as flr, flr.running():
        flr.shell(flr.start_copy)
        for number in range(1, MANY_SAVES + 1):
            saved = content.replace(stamp, number.to_bytes(2, "little") + stamp[2:])
            (flr.folder / "first/document.zip").write_bytes(saved)
            flr.shell(flr.commit, "first")
        rounds = [
            [flr.timed(f"flr cat document.zip -r {n}", "first").seconds for n in (10, MANY_SAVES)]
            for _ in range(15)
        ]
    early, late = map(median, zip(*rounds, strict=True))
    return ["`flr cat`", seconds(early), seconds(late), times(late / early)]


def run(options):
    documents = {name: Document(options.folder, name) for name in DOCUMENTS}
    documents["FreeCAD, edited in its largest member"] = Document(options.folder, "FreeCAD", True)
    rows = []
    for name, document in documents.items():
        own, svn, lfs = (
            cost_of_a_save(kind, document, options.folder) for kind in (Flr, Subversion, GitLfs)
        )
        rows.append([name, *map(size, (len(document.save(0)), *own, *svn[:2], lfs[0]))])
    own = ["FLR stores", "sends", "fetches"]
    table(["One save", "File", *own, "Subversion stores", "sends", "Git LFS stores"], rows)
    table(["Reading", "The 10th save", "The 1,000th", "Ratio"], [reading_row(options.folder)])
