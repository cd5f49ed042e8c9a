"""Seeded git histories that are as odd as git allows.

Objects and refs are written straight to the disk, so no git command tidies them on the way.
"""

import hashlib
import os
import random
import zlib

from support.git import Git

FILE, EXECUTABLE, SYMLINK, SUBMODULE = b"100644", b"100755", b"120000", b"160000"
FOLDER = b"40000"

# Few names, so that paths collide. '-' and '.' sort before '/', and '0' sorts after it.
NAMES = [b"a", b"a-b", b"a.c", b"a0", b"config", b"lib"]
ODD_NAMES = [
    *(name.encode() for name in ("caf\u00e9", "cafe\u0301", "\u65e5\u672c", "A", "-x", "#y", "*")),
    *(b" blank ", b'say "hi"', b"back\\slash", b"new\nline", b"tab\t", b"latin\xe9", b"n" * 255),
]
PEOPLE = [
    b"Ada <ada@example.org>",
    b"Bo  B. <>",
    b" <nameless@example.org>",
    "\u5c71\u7530 <\u5c71@example.org>".encode(),
    b"Andr\xe9 <not an address>",
]
ODD_TIMES = [0, 1, 2**31, 2**32 + 5, 253402300800]
ZONES = [b"+0000", b"-0000", b"+0530", b"-1200", b"+1437", b"+9999"]
MESSAGES = [b"", b"no last newline", b"\n\nblank lines\n\n", b"a\r\nb\r\n", b"done\n# x\ndata 5\n"]
SIGNATURE = b"-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----\n"
EXTRA_HEADERS = [
    b"encoding ISO-8859-1\n",
    b"gpgsig " + SIGNATURE.rstrip().replace(b"\n", b"\n ") + b"\n",
    b"change-id xyz\n",
]
# `git fsck` rejects these, yet old repositories have them.
FLAWED_PEOPLE = [
    b"Ada<ada@example.org> 5 +0000",
    b"<ada@example.org> 5 +0000",
    b"Ada <ada@example.org> 5 +051800",
    b"Ada <ada@example.org> 005 +0000",
    b"Ada <ada@example.org> -5 +0000",
    b"Ada <a@example.org> <b@example.org> 5 +0000",
    b"Ada <ada@example.org>",
]
# Each may be both a branch and a tag.
REF_NAMES = [
    *(b"1.0", b"2", b"007", b"99999", b"-x", b"@", b"HEAD", b"cafe", b"a.b"),
    *(b"deep/er/name", b"x/HEAD", b"refs/heads/1.0", b"tags/1.0", b"origin/main", b"ab" * 20),
    *(b"<b>&'\"#%20+", b"latin\xe9", "\u65e5\u672c".encode(), b"n" * 240),
]


class Objects:
    """Writes into a new repository. Ids are hex bytes."""

    def __init__(self, root):
        self.git = Git(root)
        self.folder = root / ".git"

    def add(self, kind, content):
        whole = b"%s %d\0%s" % (kind, len(content), content)
        name = hashlib.sha1(whole).hexdigest()
        file = self.folder / "objects" / name[:2] / name[2:]
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(zlib.compress(whole))
        return name.encode()

    def tree(self, files):
        """`files` maps each path to (mode, content). The mode FOLDER makes an empty folder."""
        entries, folders = {}, {}
        for path, (mode, content) in files.items():
            name, _, rest = path.partition(b"/")
            if rest:
                folders.setdefault(name, {})[rest] = (mode, content)
            elif mode == FOLDER:
                folders[name] = {}
            else:
                entries[name] = (mode, content if mode == SUBMODULE else self.add(b"blob", content))
        entries |= {name + b"/": (FOLDER, self.tree(inner)) for name, inner in folders.items()}
        rows = [
            b"%s %s\0%s" % (mode, key.rstrip(b"/"), bytes.fromhex(target.decode()))
            for key, (mode, target) in sorted(entries.items())
        ]
        return self.add(b"tree", b"".join(rows))

    def commit(self, files, parents=(), author=None, committer=None, extra=b"", message=b"x\n"):
        author = author or PEOPLE[0] + b" 1700000000 +0100"
        text = b"tree %s\n" % self.tree(files)
        text += b"".join(b"parent %s\n" % parent for parent in parents)
        text += b"author %s\ncommitter %s\n" % (author, committer or author)
        return self.add(b"commit", text + extra + b"\n" + message)

    def tag(self, name, target, kind=b"commit", tagger=None, message=b"a release\n"):
        text = b"object %s\ntype %s\ntag %s\n" % (target, kind, name)
        text += b"tagger %s\n" % tagger if tagger else b""
        return self.add(b"tag", text + b"\n" + message)

    def set_ref(self, name, target):
        """`target` is an id, or b"ref: " and another ref."""
        file = self.folder / os.fsdecode(name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(target + b"\n")


def is_within(path, folder):
    return path == folder or path.startswith(folder + b"/")


def place(files, path, entry):
    """Puts a file at this path, removing any file or folder that is in the way."""
    for other in list(files):
        if is_within(other, path) or is_within(path, other):
            del files[other]
    files[path] = entry


def merged_text(base, mine, theirs):
    """A simple merge: drops the lines that they removed, and inserts the lines that they added."""
    base, mine, theirs = (text.splitlines(keepends=True) for text in (base, mine, theirs))
    lines = [line for line in mine if line in theirs or line not in base]
    position = 0
    for line in theirs:
        if line in lines:
            position = lines.index(line) + 1
        elif line not in base:
            lines.insert(position, line)
            position += 1
    return b"".join(lines)


class Generator:
    def __init__(self, root, seed, flawed):
        self.objects = Objects(root)
        self.chance = random.Random(seed)
        self.flawed = flawed
        self.files = {}  # By commit, oldest first.
        self.ancestors = {}  # By commit. Each commit counts as its own ancestor.
        self.lines = 0

    def sometimes(self, share):
        return self.chance.random() < share

    # ---- Files

    def new_line(self):
        self.lines += 1
        return b"line %d %08x\n" % (self.lines, self.chance.getrandbits(32))

    def new_path(self):
        depth = self.chance.choice([1, 1, 2, 2, 3])
        pools = [ODD_NAMES if self.sometimes(0.15) else NAMES for _ in range(depth)]
        return b"/".join(map(self.chance.choice, pools))

    def new_entry(self):
        mode = self.chance.choice([FILE, FILE, FILE, EXECUTABLE, SYMLINK, SUBMODULE])
        if mode == SUBMODULE:
            return mode, self.chance.randbytes(20).hex().encode()
        if mode == SYMLINK:
            return mode, self.new_path()
        if self.sometimes(0.2):
            return mode, self.chance.choice([b"", b"\0" + self.chance.randbytes(99), b"a\r\nb"])
        return mode, b"".join(self.new_line() for _ in range(self.chance.randint(8, 30)))

    def edit_text(self, files):
        texts = [path for path, (_, content) in files.items() if content.startswith(b"line ")]
        if not texts:
            return self.add_file(files)
        path = self.chance.choice(texts)
        mode, content = files[path]
        lines = content.splitlines(keepends=True)
        start = self.chance.randrange(len(lines))
        added = [self.new_line() for _ in range(self.chance.randint(1, 3))]
        lines[start : start + self.chance.randrange(3)] = added
        files[path] = (mode, b"".join(lines))

    def add_file(self, files):
        place(files, self.new_path(), self.new_entry())

    def some_path(self, files):
        """The path of an existing file, or of a folder above one."""
        names = self.chance.choice(list(files)).split(b"/")
        return b"/".join(names[: self.chance.randint(1, len(names))])

    def change_type(self, files):
        path = self.some_path(files)
        inner = b"/" + self.chance.choice(NAMES) if self.sometimes(0.4) else b""
        if inner and path not in files:
            inner = b""
        place(files, path + inner, self.new_entry())

    def flip_run_bit(self, files):
        path = self.chance.choice(list(files))
        mode, content = files[path]
        files[path] = ({FILE: EXECUTABLE, EXECUTABLE: FILE}.get(mode, mode), content)

    def remove(self, files):
        path = self.some_path(files)
        return {old[len(path) :]: files.pop(old) for old in list(files) if is_within(old, path)}

    def move(self, files):
        target = self.new_path()
        for rest, entry in self.remove(files).items():
            if len(target + rest) < 1000:
                place(files, target + rest, entry)

    def change(self, files):
        steps = [self.edit_text] * 6 + [self.add_file, self.change_type] * 2
        steps += [self.flip_run_bit, self.remove, self.move]
        for _ in range(self.chance.choice([0, 1, 1, 2, 3, 5])):
            (self.chance.choice(steps) if files else self.add_file)(files)
        return files

    def merged_files(self, parents):
        files = dict(self.files[parents[0]])
        for other in parents[1:]:
            shared = self.ancestors[parents[0]] & self.ancestors[other]
            base = next((self.files[old] for old in reversed(self.files) if old in shared), {})
            theirs = self.files[other]
            for path in base:
                if path not in theirs and files.get(path) == base[path]:
                    del files[path]
            for path, entry in theirs.items():
                versions = [side.get(path, (FILE, b""))[1] for side in (base, files, theirs)]
                if all(version.startswith(b"line ") for version in versions):
                    files[path] = (files[path][0], merged_text(*versions))
                elif entry != base.get(path):
                    place(files, path, entry)
        return files

    # ---- Commits

    def person(self):
        if self.flawed and self.sometimes(0.1):
            return self.chance.choice(FLAWED_PEOPLE)
        usual = 1_600_000_000 + 3600 * len(self.files)
        time = self.chance.choice(ODD_TIMES) if self.sometimes(0.1) else usual
        return b"%s %d %s" % (self.chance.choice(PEOPLE), time, self.chance.choice(ZONES))

    def commit(self, files, parents):
        stored = dict(files)
        if self.sometimes(0.03):
            stored[b"empty/folder"] = (FOLDER, b"")
        if self.flawed and self.sometimes(0.05):
            stored[b"group-writable"] = (b"100664", b"1")
        message = b"change %d\n" % len(self.files)
        made = self.objects.commit(
            stored,
            parents,
            self.person(),
            self.person(),
            self.chance.choice(EXTRA_HEADERS) if self.sometimes(0.06) else b"",
            self.chance.choice(MESSAGES) if self.sometimes(0.2) else message,
        )
        self.files[made] = files
        self.ancestors[made] = {made}.union(*(self.ancestors[parent] for parent in parents))
        return made

    def root(self):
        files = {}
        for _ in range(self.chance.choice([0, 8, 8, 12])):
            self.add_file(files)
        return self.commit(files, [])

    def merge(self, parents):
        """Makes a merge. Some merges drop the other parents' work, or add changes of their own."""
        files = self.merged_files(parents[:1] if self.sometimes(0.1) else parents)
        return self.commit(self.change(files) if self.sometimes(0.2) else files, parents)

    def grow(self, count):
        """Returns the tips of the lines of work. The first one has merged the second."""
        tips = [self.root()] * 4
        while len(self.files) < count:
            mine, other, third = self.chance.sample(range(len(tips)), 3)
            step = self.chance.random()
            if step < 0.66:
                tips[mine] = self.commit(self.change(dict(self.files[tips[mine]])), [tips[mine]])
            elif step < 0.84:
                tips[mine] = self.merge([tips[mine], tips[other]])
            elif step < 0.92:
                pair = [tips[mine], tips[other]]
                tips[mine], tips[other] = self.merge(pair), self.merge(pair[::-1])
            elif step < 0.98:
                tips[mine] = self.merge([tips[mine], tips[other], tips[third]])
            else:
                tips.append(self.root())
        return [self.merge(tips[:2]), *tips[1:]]

    # ---- Refs

    def some_commit(self):
        return self.chance.choice(list(self.files))

    def tag_target(self, name):
        """A commit, a blob or a tree, inside up to three tag objects."""
        kind = self.chance.choice([b"commit"] * 6 + [b"blob", b"tree"])
        target = self.some_commit()
        if kind != b"commit":
            target = self.objects.add(kind, b"")
        for depth in reversed(range(self.chance.choice([0, 0, 1, 1, 1, 2, 3]))):
            has_own_name = depth == 0 and not self.sometimes(0.15)
            target = self.objects.tag(
                name if has_own_name else self.chance.choice([*REF_NAMES, b"deep", b"2/x"]),
                target,
                kind,
                None if self.sometimes(0.1) else self.person(),
                self.chance.choice([*MESSAGES, b"signed\n" + SIGNATURE]),
            )
            kind = b"tag"
        return target

    def add_refs(self, tips):
        refs = {b"refs/heads/work-%d" % number: tip for number, tip in enumerate(tips[1:])}
        refs[b"refs/heads/main"] = tips[0]
        for name in [*REF_NAMES, b"main"]:
            if self.sometimes(0.4):
                refs.setdefault(b"refs/heads/" + name, self.some_commit())
            if self.sometimes(0.5):
                refs[b"refs/tags/" + name] = self.tag_target(name)
            if self.sometimes(0.15) and name != b"HEAD":
                refs[b"refs/remotes/origin/" + name] = self.some_commit()

        # Each of these has a commit that no other ref leads to.
        others = [b"notes/commits", b"stash", b"pull/1/head", b"remotes/fork/x"]
        for name in [*others, b"remotes/origin/theirs", b"remotes/origin/work-0/below"]:
            if self.sometimes(0.5):
                files = {tips[0]: (FILE, self.new_line())}
                refs[b"refs/" + name] = self.objects.commit(files, [self.some_commit()])
        if self.sometimes(0.5):
            refs[b"refs/remotes/origin/main"] = tips[1]
            refs[b"refs/remotes/origin/HEAD"] = b"ref: refs/remotes/origin/main"
        if self.sometimes(0.3):
            refs[b"refs/heads/alias"] = b"ref: refs/heads/main"
        if self.sometimes(0.3):
            refs[b"refs/replace/" + self.some_commit()] = self.objects.commit({})
        for name, target in refs.items():
            self.objects.set_ref(name, target)


def odd_history(root, seed, commits=60, flawed=False):
    """A new repository at `root`, on the branch main, with no files checked out.

    It has about that many commits. Text files have unique lines, and most merges join both sides'
    edits. With `flawed`, it also has objects that `git fsck` rejects.
    """
    generator = Generator(root, seed, flawed)
    generator.add_refs(generator.grow(commits))
    return generator.objects.git
