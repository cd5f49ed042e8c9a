"""Builds one of two collections that differ only in what is hidden from carol and dave.

carol sees only `art`, without `art/deals`. dave sees all but `secret` and `art/deals`. Both
collections get the same number of revisions, shelves, discussions and reviews, so that answers can
be compared with their numbers. The "full" one has more hidden files and locks, and hidden parts in
a visible shelf and review. All of its hidden texts and names contain MARK.
"""

from support.content import MIB, lines, noise
from support.reviews import propose

MARK = "zebra"
RESTRICTED = ("carol", "dave")

BRUSH = """// Paints strokes.
// TODO(carol): soften the edge
int soften(int edge) { return edge / 2; }
// Calls soften() twice.
int paint(int edge) { return edge; }
void blend(int a) {
  // Mix both colours.
}
"""


def hidden_source(word, version):
    return (
        f"// All about {word}, edition {version}.\n"
        f"// TODO(carol): {word} task {version}\n"
        f"int {word}_code{version}(int edge) {{ return edge * {version}; }}\n"
        f"// Calls {word}_code1() and strokes.\n"
        f"void {word}_plan(int a) {{\n  // Plan the {word}.\n}}\n"
    )


class Studio:
    def __init__(self, server, is_full):
        self.server = server
        self.is_full = is_full
        self.word = MARK if is_full else "plain"
        self.admin = server.user("ada", "admin").checkout()
        self.insider = server.user(f"{self.word}-insider").checkout()
        self.alice = server.user("alice").checkout()
        self.users = {name: server.user(name, password="secret") for name in RESTRICTED}
        self.big = noise(2 * MIB, seed=is_full)
        self.make_history()
        self.make_visible_teamwork()
        self.make_hidden_branch()
        self.make_hidden_teamwork()
        self.admin.flr("protect", "main", "--direct", "art", "--direct", "secret")
        self.admin.flr("grant", "carol", "write", "--only", "art")
        self.admin.flr("grant", "dave", "none", "--folder", "secret")
        for name in RESTRICTED:
            self.admin.flr("grant", name, "none", "--folder", "art/deals")

    def hidden_files(self, version):
        word = self.word
        files = {
            f"secret/{word}.c": hidden_source(word, version),
            "secret/same-name.c": hidden_source(word, version + 10),
            f"art/deals/{word}.md": f"# {word} {version}",
        }
        extra = {f"secret/{word}/{version}.txt": word, "secret/.flrattributes": f"{word}* binary"}
        return files | (extra if self.is_full else {})

    def commit_hidden(self, files):
        self.insider.flr("update")
        self.insider.commit(files, f"{self.word} work")
        self.alice.flr("update")

    def make_history(self):
        alice = self.alice
        visible = {
            ".flrattributes": "*.psd lock",
            "README.md": "# Robot",
            "src/main.c": "// TODO: start\nint main() {}\n",
            "art/README.md": "# Art",
            "art/brush.c": BRUSH,
            "art/hero.psd": noise(2 * MIB, seed=7),
            "art/gone.txt": lines(30),
        }
        self.commit_hidden({"secret/big.bin": self.big})
        alice.commit(visible | self.hidden_files(1), "Start")
        self.commit_hidden(self.hidden_files(2) | {f"secret/{self.word}.txt": lines(40)})
        alice.flr("tag", "v1")
        alice.commit({"art/brush.c": BRUSH.replace("int soften", "int smooth")}, "Rename it")

        # One file comes out of the hidden folder, and one goes in.
        alice.flr("mv", f"secret/{self.word}.txt", "art/released.txt")
        alice.flr("mv", "art/gone.txt", f"secret/{self.word}-taken.txt")
        alice.commit({"art/released.txt": lines(41)} | self.hidden_files(3), "Release a text")
        alice.flr("switch", "-c", "side")
        alice.commit({"art/side.txt": "1"}, "On the side")
        alice.commit(self.hidden_files(4), f"{self.word} on the side")
        alice.flr("switch", "main")
        alice.merge("side")
        self.commit_hidden(self.hidden_files(5))

    def make_visible_teamwork(self):
        alice = self.alice
        alice.flr("lock", "art/hero.psd", "-m", "Repainting")
        alice.flr("discuss", "add", "art/brush.c:2", "-m", "@carol @dave how soft?")
        alice.write({"art/README.md": "# Draft"} | (self.hidden_files(6) if self.is_full else {}))
        alice.flr("add", ".")
        alice.flr("shelve", "draft", "-m", "A draft")
        # In the full collection, this review also changes hidden files.
        hidden = self.hidden_files(7) if self.is_full else {}
        propose(alice, {"art/new.c": "// TODO: more\n"} | hidden, "Add more")
        alice.flr("review", "edit", 1, "--reviewer", "carol", "--reviewer", "dave")
        alice.flr("review", "comment", 1, "art/new.c:1", "-m", "What?")
        # That its merge is refused over a hidden file is no secret, so it must not get that far.
        self.admin.flr("review", "object", 1)
        alice.flr("switch", "main")
        propose(alice, {"art/mergeable": "1"}, "Add one")

        own = self.users["carol"].checkout()
        own.flr("switch", "-c", "mine")
        own.commit({"art/mine": "1"})

    def make_hidden_branch(self):
        self.insider.flr("update")
        self.insider.flr("switch", "-c", "other")
        self.insider.commit(self.hidden_files(8), f"{self.word} on a branch")

    def make_hidden_teamwork(self):
        insider, word = self.insider, self.word
        path, ping = f"secret/{word}.c", f"@carol @dave {word}?"
        insider.flr("review", "open", "-m", f"{word} review", "--description", ping)
        insider.flr("review", "comment", 3, "-m", ping)
        insider.flr("review", "comment", 1, f"{path}:1", "-m", ping)
        insider.flr("report", word, "failed")
        insider.flr("discuss", "add", f"{path}:1", "-m", ping)
        insider.write({path: word})
        insider.flr("shelve", word, "-m", word)
        if self.is_full:
            insider.flr("lock", "--force", path, "secret/same-name.c", "-m", word)
            self.users["dave"].checkout().flr("lock", "secret/big.bin")
            self.admin.flr("unlock", "--force", "secret/big.bin", "-m", word)
