"""What admins do on the dashboard about access, people who leave, and whole collections."""

from support.content import MIB, noise
from support.reviews import propose
from support.visitor import Visitor, buttons, words_of
from support.web import fetch


def test_hiding_folders_and_asking_what_someone_sees(web):
    web.writer.checkout().commit({"art/a": "1", "art/deals/b": "2", "src/c": "3"})
    boss, carol = Visitor(web, "boss", "server"), web.outsider("carol")
    boss.submit(boss.get("/admin"), "Create the group", name="temps")
    boss.submit(boss.get("/admin"), "Put in", add="carol")
    settings = boss.get("/c/robot/settings")
    boss.submit(settings, "Limit what they see", name="@temps", path="art/", role="write")
    settings = boss.submit(
        settings, "Limit what they see", name="carol", path="art/deals", role="none"
    )
    assert "@temps sees only art write" in words_of(settings)
    assert carol.checkout().files().keys() == {"art/a"}
    assert (
        "@temps All that is not listed sees nothing art may read and change art/deals sees nothing"
        in words_of(boss.get("/c/robot/access?name=carol"))
    )
    assert "can hide nothing" in words_of(boss.submit(settings, "Make it public"))

    boss.submit(settings, "Show it again")
    assert carol.checkout().files().keys() == {"art/a", "art/deals/b"}
    boss.submit(boss.get("/admin"), "Take out")
    assert carol.json("list", web.url()) == []
    assert Visitor(web, "bob").get("/c/robot/access?name=carol").status == 403


def test_one_page_has_all_that_a_leaver_holds(web):
    web.root.flr("create", web.url("arm"))
    leaver = web.user("lea").checkout()
    web.root.flr("grant", "lea", "write", "--url", web.url("arm"))
    arm = leaver.user.checkout(url=web.url("arm"))
    for copy in (leaver, arm):
        copy.commit({"a.brd": "1", "b.brd": "2"})
        copy.flr("lock", "a.brd")
    web.writer.checkout().flr("lock", "b.brd")
    leaver.write({"a.brd": "unfinished"})
    leaver.flr("shelve", "half-done")
    propose(leaver, {"c": "1"}, "Last change")

    boss = Visitor(web, "boss", "server")
    page = boss.follow(boss.get("/admin"), "lea")
    for words in ("Locks in arm", "Locks in robot", "half-done", "Last change", "expires never"):
        assert words in words_of(page)
    assert "b.brd" not in page.text
    for button in ("Disable lea", "Revoke them all", "Delete the shelf"):
        page = boss.submit(page, button)
    page = boss.submit(page, "Break them all", reason="Left")
    assert "Broke 2 locks" in words_of(page)
    assert buttons(page) & {"Revoke", "Delete the shelf", "Break them all"} == set()
    assert [lock["user"] for lock in web.writer.checkout().json("locks")] == ["wendy"]
    assert fetch(web, "/admin/user?name=lea", web.writer).status == 403


def test_a_collections_life(web):
    web.writer.checkout().commit({"art/big.bin": noise(2 * MIB), "small": "1"})
    boss = Visitor(web, "boss", "server")
    page = boss.submit(boss.get("/admin"), "Rename it", new_name="rover")
    assert "is not a size" in words_of(boss.submit(page, "Set the quota", quota="lots"))
    page = boss.submit(page, "Set the quota", quota="1G")
    usage = boss.follow(page, r"[\d.]+ MiB of 1.0 GiB")
    assert "art/big.bin 1 version · 2.0 MiB when checked out" in words_of(
        boss.follow(usage, "art/")
    )

    page = boss.submit(page, "Archive")
    files = boss.get("/c/robot/files/small")
    assert "is archived" in files.text
    assert "Lock" not in buttons(files)
    assert boss.get("/c/rover/raw/small").text == "1"
    page = boss.submit(boss.submit(page, "Unarchive"), "Delete rover")
    assert boss.get("/c/rover").status == 404
    page = boss.submit(page, "Restore")
    assert boss.get("/c/rover").status == 200
    assert (
        "There are none yet"
        in boss.submit(boss.submit(page, "Delete rover"), "Erase rover now").text
    )
