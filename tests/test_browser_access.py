"""Every page works by keyboard, with a screen reader, in both colour schemes, and on a phone."""

import re

import pytest

from support.chromium import axe_faults, log_in
from support.content import noise
from support.programs import run

LONG = "a_rather_long_name_without_any_place_to_break_it" * 2
CODE = f"""#include <stdio.h>
/** Starts. @param n size */
void start(int n) {{
  // TODO(alice): ramp gently
}}
int {LONG}(void) {{ return puts("text") + 1; }} // FIXME: overheats
"""
README = """# Robot
See [the code](src/f.c), or https://example.invalid/a/long/address/that/goes/on/and/on/and/on.
- [x] done

| A wide | table | with | many | columns | that | needs | scrolling | on | phones |
|---|---|---|---|---|---|---|---|---|---|
| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |

![logo](p.svg)
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="40"><circle r="{}"/></svg>\n'
OTHER_STATES = [
    "files",
    "files/pcb.brd",
    "files/p.svg",
    "files/absent",
    "rev/2?view=split",
    "rev/2?discuss=src/f.c&line=3",
    "compare?from=1&merge_base=1",
    "compare?from=absent",
    "reviews/1?discuss=p.svg&x=5&y=5",
    "reviews/1?discuss=src/f.c&line=3",
]


@pytest.fixture
def web(web):
    web.configure("[Webhooks]\nhosts = 127.0.0.1\n")
    return web


def add_review(author, reviewer):
    """Opens a review that has one of everything."""
    author.flr("switch", LONG)
    plan = f"void stop() {{\n  // Brake {LONG}.\n}}\n"
    author.commit({"src/f.c": CODE + plan, "p.svg": SVG.format(30)})
    author.flr("review", "open", "-m", LONG, "--description", README, "--reviewer", "alice")
    reviewer.flr("review", "approve", 1, "--plan", "-m", LONG)
    author.commit({"src/f.c": CODE + plan.replace("Brake", "TODO: Halt")})
    author.flr("report", LONG, "failed", "--link", "https://ci.example.invalid/1")
    for place in ([], ["src/f.c:3"], ["p.svg", "--spot", "50,50"]):
        author.flr("review", "comment", 1, *place, "-m", f"@alice {LONG}")
    reviewer.flr("protect", "main", "--check", LONG)


@pytest.fixture
def addresses(web, page):
    """Fills a collection, logs its admin in, and lists every page."""
    copy = web.server_admin("alice", password="secret").checkout()
    files = {"src/f.c": CODE, "README.md": README, "pcb.brd": noise(999), "p.svg": SVG.format(9)}
    copy.commit(files | {f"{LONG}/{LONG}.txt": "1"}, f"Start {LONG}")
    copy.commit({"src/f.c": CODE.replace("int n) {", "int size) { "), "p.svg": SVG.format(20)})
    for words in (["branch", LONG], ["tag", "v1"], ["lock", "pcb.brd"], ["lock", "p.svg"]):
        copy.flr(*words)
    web.root.checkout().flr("unlock", "--force", "p.svg", "-m", "on holiday")
    web.writer.checkout().flr("lock", "README.md", "-m", LONG)
    copy.flr("discuss", "add", "src/f.c:3", "-m", LONG)
    copy.flr("webhook", "add", f"http://127.0.0.1:{web.web_port}/{LONG}", "--event", "check")
    add_review(web.writer.checkout(), copy)
    copy.flr("group", "create", "leads", "wendy")
    copy.flr("grant", "@leads", "write", "--only", LONG)
    code = copy.json("invite", "carol")["code"]
    log_in(page)

    routes = re.findall(
        r"^GET (/(?!api|static|downloads|healthz|readyz|metrics)\S*)$",
        run("flr-fcgi", "--routes").out,
        re.M,
    )
    parts = {":collection": "robot", ":rev": "2", ":id": "1.1", ":number": "1", "*path": "src/f.c"}
    pages = [re.sub(r"[:*]\w+", lambda part: parts[part[0]], route) for route in routes]
    pages = [
        f"{each}?q=a&name=wendy&code={code}"
        for each in pages
        if not re.search("/raw/|/archive/|/thumb/|/converted/|/edition|/events", each)
    ]
    return pages + [f"/c/robot/{state}" for state in OTHER_STATES]


def open_panels(page):
    page.evaluate("document.querySelectorAll('details.panel').forEach(each => each.open = true)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(page, addresses, scheme):
    page.emulate_media(color_scheme=scheme)
    faults = []
    for address in addresses:
        page.goto(address)
        open_panels(page)
        faults += axe_faults(page)
    assert faults == [], "\n".join(map(str, faults))


def test_no_page_is_wider_than_a_phone(page, addresses):
    page.set_viewport_size({"width": 360, "height": 640})
    too_wide = []
    for address in addresses:
        page.goto(address)
        open_panels(page)
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            too_wide.append(address)
    assert too_wide == []

    page.goto("/c/robot/blame/src/f.c")
    origin = page.locator("#L1 .origin")
    assert re.match(r"1 alice \d{4}-\d\d-\d\d Start", origin.inner_text())
    assert origin.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
