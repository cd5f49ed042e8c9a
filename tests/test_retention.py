"""flr retain."""

import time

from support.content import noise
from support.git import commit, put
from support.programs import wait_for


def save(copy, path, *numbers):
    return [copy.commit({path: noise(5000, f"{path}{number}")}) for number in numbers]


def readable(copy, path, revisions):
    return [n for n in revisions if copy.flr("cat", "-r", n, path, status=None).status == 0]


def test_a_dry_run_says_what_applying_then_does(a, admin):
    versions, others = save(a, "art/hero.psd", *range(5)), save(a, "notes.txt", *range(3))
    rule = ["retain", "*.psd", "--versions", 2]
    dry = admin.json(*rule)
    assert (dry["versions"], dry["size"]) == (3, 15000)
    assert admin.json("retain")["rules"] == []
    assert readable(a, "art/hero.psd", versions) == versions

    assert admin.json(*rule, "--apply") == dry | {"applied": True}
    assert readable(a, "art/hero.psd", versions) == versions[3:]
    assert readable(a, "notes.txt", others) == others
    assert "Of '*.psd', keep the last 2 versions." in admin.flr("retain").out
    assert admin.json("retain", "*.psd", "--off", "--apply")["rules"] == []


def test_days_count_from_when_a_version_was_replaced(server, admin):
    def saved(mark, days_ago):
        header = b"committer A <a@example.org> %d +0000\n" % (time.time() - days_ago * 86400)
        return commit(mark, put(b"f", noise(500, mark)), header=header)

    ages = [400, 300, 200, 10, 1]
    server.root.flr("import", server.url(), stdin=b"".join(map(saved, range(1, 6), ages)))
    admin.flr("retain", "f", "--days", 90, "--apply")
    assert readable(admin, "f", range(1, 6)) == [3, 4, 5]


def test_heads_tags_shelves_and_reviews_are_spared(a, admin):
    [_, tagged] = save(a, "f", 0, 1)
    a.flr("tag", "v1")
    [shelved] = save(a, "f", 2)
    a.write({"f": "work"})
    a.flr("shelve")
    [base] = save(a, "f", 3)
    a.write({"f": "for review"})
    a.flr("commit", "--review", "-m", "review")
    a.flr("switch", "main")
    [_, head] = save(a, "f", 4, 5)
    assert admin.json("retain", "f", "--versions", 1, "--apply")["versions"] == 2
    assert readable(a, "f", range(1, head + 1)) == [tagged, shelved, base, base + 1, head]


def test_a_side_branch_does_not_use_up_the_count_of_main(a, admin):
    on_main = save(a, "f", *range(3))
    a.flr("switch", "-c", "side")
    on_side = save(a, "f", *range(3, 6))
    admin.flr("retain", "f", "--versions", 2, "--apply")
    assert readable(a, "f", on_main + on_side) == on_main[1:] + on_side[1:]


def test_the_rule_that_keeps_more_wins(a, admin):
    finals, drafts = save(a, "art/final/x", *range(3)), save(a, "art/y", *range(3))
    admin.flr("retain", "final/", "--versions", 2, "--apply")
    admin.flr("retain", "art", "--versions", 1, "--apply")
    assert readable(a, "art/final/x", finals) == finals[1:]
    assert readable(a, "art/y", drafts) == drafts[2:]
    assert admin.json("retain", "final/", "--off")["versions"] == 1


def test_the_server_applies_the_rules_on_its_schedule(server, a, admin):
    admin.flr("retain", "f", "--versions", 1, "--apply")
    versions = save(a, "f", 0, 1)
    server.configure("[Collections]\nretention_interval = 1s\n")
    wait_for(lambda: admin.json("audit")[0]["user"] == "(server)")
    assert readable(a, "f", versions) == versions[1:]


def test_mistakes_change_nothing(server, a, admin):
    assert "needs the role 'admin'" in a.refused("retain", "f", "--versions", 1, "--apply")
    assert "no rule has the pattern" in admin.refused("retain", "f", "--off")
    assert "a rule of their own" in admin.refused("retain", "!f", "--days", 1, "--apply")
    for words in (["f"], ["--days", 3], ["f", "--versions", 0], ["f", "--off", "--days", 3]):
        admin.flr("retain", *words, "--apply", status=2)
    server.root.flr("collection", "archive", server.url())
    assert "is archived" in admin.refused("retain", "f", "--versions", 1, "--apply")
    assert admin.json("retain")["rules"] == []
