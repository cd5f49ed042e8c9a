"""Uploads from a page send only what the server lacks."""

import os

import pytest
from playwright.sync_api import expect

from support.artwork import zipped
from support.chromium import follow, log_in
from support.content import MIB, noise, write_files
from support.rpc import Connection


@pytest.fixture
def a(web, page):
    copy = web.user("alice", password="secret").checkout()
    copy.commit({"README": "Robot\n"})
    log_in(page)
    return copy


@pytest.fixture
def sent(page):
    """The size of each body that the page posts."""
    sizes = []
    page.context.on(
        "request",
        lambda asked: asked.method == "POST" and sizes.append(len(asked.post_data_buffer)),
    )
    return sizes


def upload(page, address, chosen, field="File"):
    page.goto(f"/c/robot/files/{address}")
    page.locator("details:has([data-upload]) > summary").click()
    page.get_by_label(field, exact=True).set_input_files(chosen)
    page.get_by_label("Message").fill("Upload")
    page.get_by_role("button", name="Upload").click()


def ids_in(web, folder):
    with Connection(web.port) as connection:
        head = connection.flr("resolve", web.root)["revision"]["number"]
        items = connection.flr("browse", web.root, revision=head, path=folder)["items"]
    return {item["name"]: item["entry"] for item in items}


def test_the_browsers_ids_are_the_native_ones(page, web, a, tmp_path):
    sizes = [1, MIB, MIB + 1, 4 * MIB, 4 * MIB + 1, 9 * MIB + 77]
    files = {f"noise-{size}": noise(size, size) for size in sizes}
    files |= {"empty": b"", "zeros": bytes(5 * MIB), "größe.txt": b"text\r\n" * MIB}
    write_files(tmp_path / "browser", files)
    upload(page, "", tmp_path / "browser", "Or a whole folder")
    expect(page.get_by_role("status")).to_contain_text("Uploaded 9 files as revision 2.")
    a.flr("update")
    a.commit({f"native/{name}": content for name, content in files.items()})
    assert len(ids_in(web, "browser")) == 9
    assert ids_in(web, "browser") == ids_in(web, "native")


def test_a_small_edit_sends_under_one_percent(page, a, sent, tmp_path):
    content = noise(64 * MIB)
    a.commit({"big.bin": content})
    page.goto("/c/robot/files/big.bin")
    page.get_by_text("Change this file").click()
    follow(page, "Lock", "button")
    page.get_by_text("Locked by alice").wait_for()
    edited = content[: 30 * MIB] + b"an edit" + content[30 * MIB :]
    (tmp_path / "big.bin").write_bytes(edited)
    page.get_by_label("File", exact=True).set_input_files(tmp_path / "big.bin")
    page.get_by_label("Message").fill("Edit")
    follow(page, "Upload", "button")
    expect(page.get_by_role("status")).to_contain_text("Uploaded 'big.bin' as revision 3.")
    assert 16 << 10 < sum(sent) < len(edited) / 100
    a.flr("update")
    assert (a / "big.bin").read_bytes() == edited


@pytest.mark.starts_without_packs
def test_an_uploaded_save_is_stored_for_what_it_changed(page, web, a, tmp_path):
    members = {f"part{n}": noise(50_000, n) for n in range(60)}
    a.commit({"p.FCStd": zipped(members)})
    assert page.request.get("/c/robot/raw/p.FCStd").ok
    before = web.root.json("usage", "--url", web.url())["collection"]["stored_size"]
    (tmp_path / "p.FCStd").write_bytes(zipped(members, minute=1))
    upload(page, "", tmp_path / "p.FCStd")
    expect(page.get_by_role("status")).to_contain_text("Uploaded 'p.FCStd'")
    after = web.root.json("usage", "--url", web.url())["collection"]["stored_size"]
    assert after - before < 100_000
    assert a.flr("cat", "p.FCStd", "-r", 3).bytes == zipped(members, minute=1)


def test_a_cut_upload_resumes(page, a, sent, tmp_path):
    (tmp_path / "big.bin").write_bytes(noise(20 * MIB))
    batches = []

    def cut_from_the_third(route):
        batches.append(route)
        return route.continue_() if len(batches) < 3 else route.abort()

    page.context.route("**/chunks", cut_from_the_third)
    upload(page, "", tmp_path / "big.bin")
    expect(page.get_by_text("The connection broke off. Trying again")).to_be_visible()

    # The user gives up, closes the tab, and starts anew in another.
    again = page.context.new_page()
    page.close()
    again.context.unroute("**/chunks")
    sent.clear()
    upload(again, "", tmp_path / "big.bin")
    expect(again.get_by_role("status")).to_contain_text("Uploaded 'big.bin'")
    assert 11 * MIB < sum(sent) < 12.1 * MIB
    a.flr("update")
    assert (a / "big.bin").read_bytes() == noise(20 * MIB)


def test_hidden_content_is_sent_like_any_other(page, web, a, sent, tmp_path):
    a.commit({"secret/plan.bin": noise(3 * MIB)})
    web.root.flr("grant", "alice", "none", "--folder", "secret", "--url", web.url())
    (tmp_path / "guess.bin").write_bytes(noise(3 * MIB))
    upload(page, "", tmp_path / "guess.bin")
    expect(page.get_by_role("status")).to_contain_text("Uploaded 'guess.bin'")
    assert sum(sent) > 3 * MIB


def drop(page, *paths):
    """As the desktop does it, which alone can hand a folder to a page."""
    expect(page.locator("[data-upload] .primary")).to_be_enabled()
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})


def test_a_dropped_folder_is_one_commit_that_names_what_it_leaves_out(page, a, tmp_path):
    a.commit({".flrignore": "*.tmp\nbuild/\n"})
    wanted = {f"art/t/{n}.txt": str(n) for n in range(150)} | {"loose.tmp": "picked"}
    write_files(tmp_path, wanted | {"art/x.tmp": "", "art/build/o": "", "art/.git/HEAD": ""})
    (tmp_path / "art/none").mkdir()
    page.goto("/c/robot/files")
    drop(page, tmp_path / "art", tmp_path / "loose.tmp")
    expect(page.get_by_text("Chosen: 155 files")).to_be_visible()
    page.keyboard.type("Add art\n")
    status = page.get_by_role("status")
    expect(status).to_contain_text("Uploaded 151 files as revision 3.")
    for name in ("art/x.tmp", "art/build/o", "art/.git", "art/none/"):
        expect(status).to_contain_text(f"'{name}'")
    a.flr("update")
    assert a.files().keys() == wanted.keys() | {"README", ".flrignore"}


def test_an_old_copy_of_a_folder_undoes_nobodys_work(page, a, tmp_path):
    files = {f"art/{name}": "1" for name in ("mine", "theirs", "both", "gone")}
    a.commit(files)
    assert page.request.get("/c/robot/archive/art").ok
    a.commit({"art/theirs": "2", "art/both": "2", "art/gone": None})
    write_files(tmp_path, files | {"art/mine": "3", "art/both": "3"})
    upload(page, "", tmp_path / "art", "Or a whole folder")
    expect(page.get_by_role("alert")).to_contain_text("'art/both' has been changed since")
    follow(page, "Replace those versions anyway", "button")
    expect(page.get_by_role("status")).to_contain_text("You had not changed 2 other files.")
    a.flr("update")
    assert {name: a.read(f"art/{name}") for name in os.listdir(a / "art")} == {
        "mine": "3",
        "theirs": "2",
        "both": "3",
    }


def test_every_file_that_would_undo_work_is_named_before_it_is_replaced(page, a, tmp_path):
    files = {f"art/{name}": "1" for name in ("longer", "same-size", "renamed", "seen", "late")}
    a.commit(files)
    assert page.request.get("/c/robot/archive/art").ok
    a.commit({"art/longer": "2", "art/same-size": "2", "art/renamed": None, "art/seen": "2"})
    assert page.request.get("/c/robot/raw/art/seen").ok
    mine = {"art/longer": "333", "art/same-size": "3", "art/renamed": "3", "art/late": "3"}
    write_files(tmp_path, files | mine)
    upload(page, "", tmp_path / "art", "Or a whole folder")
    for name in ("longer", "same-size", "renamed", "seen"):
        expect(page.get_by_role("alert")).to_contain_text(f"'art/{name}'")

    a.commit({"art/late": "2"})
    follow(page, "Replace those versions anyway", "button")
    expect(page.get_by_role("alert")).to_contain_text("'art/late'")
    assert a.revisions() == [4, 3, 2, 1]


def test_a_lock_refuses_the_upload_before_any_content_is_sent(page, web, a, sent, tmp_path):
    a.commit({"art/hero.psd": "1"})
    assert page.request.get("/c/robot/raw/art/hero.psd").ok
    web.user("bob").checkout().flr("lock", "art/hero.psd")
    write_files(tmp_path, {"hero.psd": noise(MIB), "new.psd": noise(MIB, 1)})
    upload(page, "art", [tmp_path / "hero.psd", tmp_path / "new.psd"])
    expect(page.get_by_role("alert")).to_contain_text("bob")
    assert sum(sent) < 1000
    assert a.revisions() == [2, 1]


def test_a_text_file_is_edited_with_its_endings_kept(page, a):
    a.commit({"notes.txt": "\ufeff\r\n\tfirst </textarea> é\r\nlast"})
    page.goto("/c/robot/files/notes.txt")
    follow(page, "Edit")
    field = page.get_by_label("Text")
    expect(field).to_have_value("\n\tfirst </textarea> é\nlast")
    field.press("Control+End")
    field.press_sequentially("\nmore")
    follow(page, "Commit to main", "button")
    expect(page.get_by_role("status")).to_contain_text("Saved 'notes.txt' as revision 3.")
    a.flr("update")
    assert a.read("notes.txt") == "\ufeff\r\n\tfirst </textarea> é\r\nlast\r\nmore"
