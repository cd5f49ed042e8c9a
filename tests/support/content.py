"""Makes content for files, writes it, and reads a folder back."""

import os
import random
from pathlib import Path

MIB = 1 << 20


def noise(size, seed=0):
    """Bytes that are not text and do not compress."""
    return b"\0" + random.Random(seed).randbytes(size - 1)


def lines(count, **edits):
    """Numbered lines of text. `n3="x"` replaces the third."""
    return "".join(edits.get(f"n{n}", f"line {n}") + "\n" for n in range(1, count + 1))


def write_files(root, files):
    """`files` maps each path to its text or bytes, or to None to delete the file."""
    for name, content in files.items():
        path = root / name
        if content is None:
            path.unlink()
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def snapshot(root):
    """Maps each path below `root` to its content, leaving out .flr and .git.

    A file is its bytes, an executable is ("run", bytes), a symlink is ("link", target), and a
    folder is None.
    """
    found = {}
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name not in (".flr", ".git")]
        for path in (Path(folder, name) for name in folders + files):
            key = str(path.relative_to(root))
            if path.is_symlink():
                found[key] = ("link", os.readlink(path))
            elif path.is_dir():
                found[key] = None
            else:
                runs = path.stat().st_mode & 0o100
                found[key] = ("run", path.read_bytes()) if runs else path.read_bytes()
    return found
