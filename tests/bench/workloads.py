"""Real files from Debian's packages, and generated histories."""

import filecmp
import random
import shutil
import subprocess

from support.git import commit, put

RECIPES = {
    "tree": ("libboost1.74-dev", "mv all/usr/include files"),
    "assets": ("supertuxkart-data", "mv all/usr/share/games files"),
    "bigfile": (
        "supertuxkart-data",
        "mkdir part; tar c --sort=name -C all/usr/share games | head -c 512M >part/big.tar"
        "; mv part files",
    ),
}
# Zipped documents: the package, the file in it, and the member that an edit changes.
DOCUMENTS = {
    "FreeCAD": ("freecad-common", "constraint_contact_shell_shell.FCStd", "Document.xml"),
    "OpenDocument": ("libreoffice-common", "Candy.otp", "content.xml"),
    "Krita": ("krita-data", "Anim-Jp-EN.kra", "maindoc.xml"),
}
# The file of a generated history that has a thousand lines, and changes most often.
HOT_FILE = "src/motor.c"
# A larger tree is added over several revisions, since FLR limits the files of one.
FILES_AT_ONCE = 140_000


def document_recipe(name):
    package, file, _ = DOCUMENTS[name]
    return package, f"mkdir part; find all -name {file} -exec mv {{}} part ';'; mv part files"


def workload_files(root, name):
    folder = root / name
    if not (folder / "files").exists():
        package, recipe = RECIPES.get(name) or document_recipe(name)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        if not any(root.glob(f"{package}_*.deb")):
            subprocess.run(["apt-get", "download", "-qq", package], cwd=root, check=True)
        script = f"dpkg -x ../{package}_*.deb all; {recipe}; rm -r all"
        subprocess.run(["sh", "-ec", script], cwd=folder, check=True)
    return folder / "files"


def check_identical(source, copy):
    for original in source.rglob("*"):
        twin = copy / original.relative_to(source)
        if original.relative_to(source).parts[0] in (".flr", ".git", ".svn", ".fslckout"):
            continue
        if original.is_symlink():
            assert twin.readlink() == original.readlink(), twin
        elif original.is_file():
            assert filecmp.cmp(original, twin, shallow=False), twin


def source_path(number):
    """Fifty files to a folder, and twenty folders to the one above."""
    return f"part{number // 1000}/unit{number // 50 % 20}/file{number % 50}.c"


def function(name, gain):
    return (
        f"// Scales one sample for {name}, and keeps it in range.\n"
        f"static int scale_{name}(const struct sample *sample, int limit) {{\n"
        f"  int value = sample->raw * {gain} / 1024;\n"
        "  if (value > limit) {\n"
        f'    log_warning("{name} is out of range: %d", value);\n'
        "    value = limit;\n"
        "  }\n"
        "  return value;\n"
        "}\n\n"
    )


def source_text(number, version):
    """One file in fifty has a note."""
    note = f"// TODO: calibrate channel {number}\n" if number % 50 == 0 else ""
    return (note + function(f"channel{number}", version)).encode()


def generated_history(files, revisions, hot_every):
    """A fast-import stream. Each revision edits one file, and some also the hot file."""
    chance = random.Random(1)
    hot = [function(f"phase{n}", 1) for n in range(100)]
    added = [put(source_path(n).encode(), source_text(n, 1)) for n in range(files)]
    first = added[:FILES_AT_ONCE]
    stream = []
    for mark in range(1, revisions + 1):
        number = chance.randrange(files)
        changes = (
            first if mark == 1 else [put(source_path(number).encode(), source_text(number, mark))]
        )
        if mark > 1 and (more := added[(mark - 1) * FILES_AT_ONCE : mark * FILES_AT_ONCE]):
            changes = more
        if (mark - 1) % hot_every == 0:
            hot[mark % 97] = function(f"phase{mark % 97}", mark)
            changes = [*changes, put(HOT_FILE.encode(), "".join(hot).encode())]
        person = b"committer Dev%d <dev@example.org> %d +0000\n" % (mark % 7, 1.6e9 + mark * 3000)
        message = b"Tune the gain of channel %d\n" % number
        stream.append(commit(mark, *changes, header=person, message=message))
    return b"".join(stream)
