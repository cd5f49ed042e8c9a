"""The dashboard in Debian's Chromium, as people use it."""

import re

import pytest
from playwright.sync_api import expect

from support.chromium import follow, log_in
from support.content import noise
from support.programs import run
from support.world import Server

CODE = (
    "/** @param n size */\nvoid f(int n) {\n  // TODO(kim): ramp gently\n}\n// FIXME: overheats\n"
)
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">{}</svg>'


# The stories that depend on cookies, forms and scripts run over both.
over_http_and_https = pytest.mark.parametrize("scheme", ["http", "https"])


@pytest.fixture
def scheme():
    return "http"


@pytest.fixture
def web(tmp_path, scheme):
    server = Server(tmp_path, web=True)
    if scheme == "https":
        server.configure("[Dashboard]\nhttps = yes\n")
    with server:
        assert server.web_url.startswith(f"{scheme}://")
        yield server


@pytest.fixture
def a(web):
    copy = web.user("alice", password="secret").checkout()
    readme = "# Robot\n[code](src/f.c) ![far](http://other.invalid/x.png)"
    copy.commit({"src/f.c": CODE, "pcb.brd": noise(99), "README.md": readme}, "Start")
    copy.commit({"src/f.c": CODE.replace("int n", "int size")}, "Rename it")
    return copy


@over_http_and_https
def test_logging_in_and_browsing(page, a):
    log_in(page)
    follow(page, "robot")
    expect(page.get_by_role("heading", name="Robot", exact=True)).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.press("t")
    page.keyboard.type("F.C\n")
    follow(page, "src/f.c")
    expect(page.get_by_label("stale: n went in 2")).to_be_attached()
    expect(page.locator("#L2 .k").first).to_have_text("void")
    follow(page, "Blame")
    expect(page.locator("#L2 .origin")).to_contain_text("Rename it")
    follow(page, "2")
    follow(page, "Side by side")
    expect(page.locator("tr:has(.minus) .plus")).to_contain_text("int size")
    follow(page, "Log out", "button")
    expect(page.get_by_role("link", name="robot")).to_have_count(0)


def test_the_board(page, a):
    log_in(page)
    page.goto("/c/robot/notes")
    expect(page.locator(".list li")).to_have_count(2)
    page.get_by_label("Owner").select_option("kim")
    follow(page, "Filter", "button")
    expect(page.locator(".list li")).to_have_text([re.compile("ramp gently")])
    follow(page, "Planned")
    expect(page.get_by_text("0 of the 1 ever planned")).to_be_visible()
    follow(page, "Stale")
    follow(page, "Dismiss", "button")
    expect(page.get_by_text("There are none.")).to_be_visible()
    page.get_by_label("Search in comments").fill("overheat")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="src/f.c:5")).to_be_visible()
    follow(page, "Docs")
    expect(page.get_by_role("heading", name="void f(int size)")).to_be_visible()


def test_the_notes_start_on_the_first_screen_of_a_phone(page, a):
    log_in(page)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/c/robot/notes?path=src")
    expect(page.locator(".list li").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@over_http_and_https
def test_a_discussion_is_shared_with_the_command_line(page, a):
    log_in(page)
    page.goto("/c/robot/rev/2")
    page.get_by_title("Discuss line 2").press("Enter")
    page.get_by_label("Your comment").fill("Why rename it?")
    follow(page, "Start a discussion", "button")
    expect(page.locator("#d1")).to_contain_text("Why rename it?")
    a.flr("discuss", "reply", "1", "-m", "It reads better.")
    page.get_by_label("Your reply").fill("Agreed.")
    follow(page, "Reply", "button")
    expect(page.locator("#d1 .post")).to_have_count(3)
    follow(page, "Resolve", "button")
    expect(page.get_by_text("resolved by alice")).to_be_visible()
    assert a.json("discuss") == []
    assert [(x["path"], x["line"]) for x in a.json("discuss", "--all")] == [("src/f.c", 2)]
    assert "no line 99" in a.refused("discuss", "add", "src/f.c:99", "-m", "m")


def upload(page, content, message):
    file = {"name": "mine.brd", "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_label("Message").fill(message)
    follow(page, "Upload", "button")


@over_http_and_https
def test_lock_download_upload_and_unlock(page, a):
    log_in(page)
    page.goto("/c/robot/files/pcb.brd")
    page.get_by_text("Change this file").press("Enter")
    follow(page, "Lock", "button")
    with page.expect_download() as download:
        page.get_by_text("Locked by alice").wait_for()
        follow(page, "Download")
    assert download.value.path().read_bytes() == noise(99)
    page.get_by_label("Keep my lock").check()
    upload(page, noise(3 << 20), "Reroute")
    expect(page.get_by_role("link", name="Reroute")).to_be_visible()
    follow(page, "Locks")
    page.wait_for_url("**/locks")
    follow(page, "Unlock", "button")
    expect(page.get_by_text("Nothing is locked")).to_be_visible()
    a.flr("update")
    assert (a / "pcb.brd").read_bytes() == noise(3 << 20)


@over_http_and_https
def test_an_upload_never_overwrites_what_came_after_the_download(page, a):
    log_in(page)
    page.goto("/c/robot/files/pcb.brd")
    with page.expect_download():
        follow(page, "Download")
    a.commit({"pcb.brd": noise(99, 1)})
    page.reload()
    page.get_by_text("Change this file").press("Enter")
    upload(page, noise(99, 2), "Late")
    expect(page.get_by_role("alert")).to_contain_text("download the newest version")
    assert a.revisions() == [3, 2, 1]
    follow(page, "Replace that version anyway", "button")
    expect(page.get_by_role("status")).to_contain_text("Uploaded 'pcb.brd' as revision 4")


def test_leaving_during_an_upload_asks_first(page, a):
    log_in(page)
    page.goto("/c/robot")
    page.get_by_text("Add files").press("Enter")
    held = []
    page.context.route("**/commit/**", lambda route: held.append(route))
    with page.expect_request("**/commit/**"):
        upload(page, b"new", "基板" * 480)
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => { location = '/' })")
    assert asked.value.type == "beforeunload"
    page.context.unroute("**/commit/**")
    expect(page.get_by_role("status")).to_contain_text("Uploaded 'mine.brd'")


def test_a_post_that_is_too_long_stays_in_its_field(page, a):
    log_in(page)
    page.goto("/c/robot/rev/2?discuss=src/f.c&line=2")
    field = page.get_by_label("Your comment")
    field.fill("語" * 50_000)
    follow(page, "Start a discussion", "button")
    expect(field).to_have_js_property(
        "validationMessage", "This is 140000 bytes too long. Shorten it."
    )
    expect(field).to_have_value("語" * 50_000)


def test_a_link_lands_on_a_line_of_any_page(page, a):
    log_in(page)
    page.goto("/c/robot/files/src/f.c?offset=3")
    expect(page.locator("#L2")).to_have_count(0)
    page.evaluate("location.hash = 'L2'")
    expect(page.locator("tr:target")).to_have_id("L2")


def test_pictures_are_shown_and_compared_but_never_run(page, a):
    for mark in ("<script>alert(1)</script>", '<circle r="9"/>'):
        a.commit({"p.svg": PICTURE.format(mark), "p.html": "<script>alert(1)</script>"})
    log_in(page)
    page.goto("/c/robot/rev/4")
    expect(page.get_by_alt_text("Before")).to_have_js_property("naturalWidth", 40)
    follow(page, "Differences", "button")
    expect(page.get_by_text("pixels differ")).to_be_visible()
    for name in ("p.svg", "p.html"):
        with page.expect_download():
            page.evaluate("address => { location = address }", f"/c/robot/raw/{name}?rev=3")


@over_http_and_https
def test_an_admin_adds_a_user_who_then_makes_a_token(page, web, a):
    web.server_admin("boss", password="secret")
    log_in(page, "boss")
    follow(page, "Admin")
    page.get_by_label("New user").fill("carol")
    page.get_by_label("Their password").fill("secret")
    follow(page, "Add", "button")
    page.get_by_text("Added carol.").wait_for()
    follow(page, "Roles")
    page.get_by_label("User or @group", exact=True).fill("carol")
    follow(page, "Grant", "button")
    page.get_by_role("listitem").filter(has_text="carol").get_by_role(
        "button", name="Revoke"
    ).wait_for()
    follow(page, "Audit log")
    expect(page.get_by_text("carol write")).to_be_visible()
    log_in(page, "carol")
    follow(page, "carol")
    page.get_by_label("What it is for").fill("ci")
    page.get_by_label("Your password").fill("secret")
    follow(page, "Create a token", "button")
    token = page.locator(".command").inner_text()
    assert "write" in web.writer.flr("list", web.url(), env={"FLR_TOKEN": token}).out


@pytest.fixture
def with_webhooks(web):
    """It must come before `page`, since the restart gives the dashboard another port."""
    web.configure("[Webhooks]\nhosts = 127.0.0.1\n")


def test_markup_stays_text_on_every_page(with_webhooks, page, web):
    evil = "\"'><blink>{{x}}"
    name, copy = f"{evil}.c", web.server_admin(evil, password="secret").checkout()
    code = CODE.replace("kim", evil).replace("overheats", evil).replace("size", f"size {evil}")
    copy.commit({name: code, "README.md": f"{evil} [x](javascript:alert(1))"}, evil)
    copy.commit({name: code.replace("int n", "int m")}, f"{evil}\n\n{evil}")
    for words in (["branch", evil], ["lock", name, "-m", evil], ["grant", evil, "read"]):
        copy.flr(*words)
    copy.flr("discuss", "add", f"{name}:2", "-m", evil)
    copy.flr("token", "create", "--label", evil)
    copy.flr("webhook", "add", f"http://127.0.0.1:{web.web_port}/{evil}", "--event", "import")
    author = web.writer.checkout()
    author.on_branch(evil, {f"new {name}": f"void g() {{\n  // {evil}\n}}\n// TODO: {evil}\n"})
    author.flr(
        "review", "open", "--from", evil, "-m", evil, "--description", evil, "--reviewer", evil
    )
    author.flr("review", "comment", 1, f"new {name}", "-m", evil)
    copy.flr("review", "object", 1, "-m", evil)
    copy.flr("report", evil, "failed", "-r", 3, "--link", f"https://example.invalid/{evil}")
    copy.flr("protect", "main", "--check", evil, "--direct", evil)
    copy.flr("group", "create", "<blink>", evil)
    copy.flr("grant", "@<blink>", "none", "--folder", evil)
    code = copy.json("invite", evil, "--again")["code"]
    log_in(page, evil)
    routes = re.findall(
        r"^GET (/(?!api|static|downloads|healthz|readyz|metrics)\S*)$",
        run("flr-fcgi", "--routes").out,
        re.M,
    )
    parts = {":collection": "robot", ":rev": "2", ":id": "1.1", ":number": "1", "*path": name}
    addresses = [re.sub(r"[:*]\w+", lambda part: parts[part[0]], route) for route in routes]
    for address in [*addresses, "/c/robot/files", f"/c/{evil}"]:
        if not re.search("/raw/|/archive/|/thumb/|/converted/|/edition|/events", address):
            status = page.goto(
                f"{address}?q={evil}&from=1&next={evil}&name={evil}&code={code}"
            ).status
            assert status == (404 if address == f"/c/{evil}" else 200), address
            assert page.locator("blink, [href^=javascript]").count() == 0, address
            assert address == "/login" or evil in page.locator("body").inner_text(), address
