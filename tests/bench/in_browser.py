"""The dashboard in Chromium: a grid of textures, a big upload, and many open tabs."""

import asyncio
import contextlib
import json
import shutil
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from report import mebibytes, seconds, size, table, times
from workloads import workload_files

from support.chromium import log_in
from support.slow_link import SlowLink
from support.web import fetch
from support.world import Server

TEXTURES = 200
TABS = 500
# Until every picture is decoded, also those below the screen.
LOAD_TIME = """async () => {
  await Promise.all([...document.images].map((image) => image.decode()));
  await new Promise(requestAnimationFrame);
  return [performance.now() / 1000, document.images.length];
}"""


def verdict(is_met, target):
    return target + ("" if is_met else ", **missed**")


def grid_rows(server, copy, page, options):
    assets = workload_files(options.folder, "assets")
    textures = sorted(assets.glob("*/data/textures/*.png"))[:TEXTURES]
    copy.commit({f"textures/{file.name}": file.read_bytes() for file in textures})
    start = time.perf_counter()
    for file in textures:
        assert fetch(server, f"/c/robot/thumb/textures/{file.name}", copy.user).status == 200
    yield ["Making one thumbnail", seconds((time.perf_counter() - start) / TEXTURES), ""]

    def load(view, round_number):
        # The extra field keeps the page out of the cache of pages.
        page.goto(f"/c/robot/files/textures?view={view}&n={round_number}")
        taken, pictures = page.evaluate(LOAD_TIME)
        assert pictures == (TEXTURES if view == "grid" else 0)
        return taken

    rounds = [[load(view, n) for view in ("list", "grid")] for n in range(15)]
    plain, grid = map(median, zip(*rounds, strict=True))
    measured = f"{seconds(grid)}, {times(grid / plain)} the {seconds(plain)} of its listing"
    yield [f"A grid of {TEXTURES} cached thumbnails", measured, verdict(grid <= 3 * plain, "3x")]


def browser_memory(browser):
    """The private memory of the process that has the page and its worker."""
    processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
    sizes = [0]
    for process in processes:
        with contextlib.suppress(OSError, IndexError):
            status = Path(f"/proc/{process['id']}/status").read_text()
            is_page = process["type"] == "renderer"
            sizes.append(is_page * int(status.split("RssAnon:")[1].split()[0]) << 10)
    return max(sizes)


def upload_rows(server, page, options):
    original = workload_files(options.folder, "bigfile") / "big.tar"
    edited = server.folder / "big.tar"
    content = original.read_bytes()
    edited.write_bytes(content[: len(content) // 2] + bytes(96) + content[len(content) // 2 :])
    browser = page.context.browser.new_browser_cdp_session()
    for name, file in (("Uploading `bigfile`", original), ("Uploading its edit", edited)):
        with contextlib.closing(SlowLink(server.web_port)) as link:
            page.goto(f"http://127.0.0.1:{link.port}/c/robot/files")
            page.get_by_text("Add files").click()
            page.get_by_label("File", exact=True).set_input_files(file)
            page.get_by_label("Message").fill(name)
            start, peak = time.perf_counter(), 0
            page.get_by_role("button", name="Upload").click()
            while not page.get_by_text("Uploaded 'big.tar'").is_visible():
                peak = max(peak, browser_memory(browser))
                page.wait_for_timeout(100)
            taken, share = time.perf_counter() - start, link.sent["up"] / len(content)
            measured = (
                f"{seconds(taken)}; {size(link.sent['up'])} sent ({share:.2%}); {mebibytes(peak)}"
            )
            target = verdict(share < 0.01, "1%") if file == edited else ""
            yield [f"{name}: time; bytes; the tab's peak memory", measured, target]


async def open_tab(server, user, stop, pauses):
    """Asks as the page of locks does: for the edition, and for the page when that has changed."""

    async def get(address):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
        writer.write(
            f"GET {address} HTTP/1.0\r\nAuthorization: Bearer {user.token}\r\n\r\n".encode()
        )
        answer = await reader.read()
        writer.close()
        return answer.partition(b"\r\n\r\n")[2]

    seen = ""
    while not stop.is_set():
        reply = json.loads(await get(f"/c/robot/edition?seen={seen}"))
        if seen != reply["edition"]:
            seen = reply["edition"]
            await get(f"/c/robot/locks?tab={id(asyncio.current_task())}")
        pauses.append(reply["pause"] / 1000)
        await asyncio.sleep(pauses[-1])


def responder_threads(server):
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text()
    for child in children.split():
        if Path(f"/proc/{child}/comm").read_text() == "flr-fcgi\n":
            return len(list(Path(f"/proc/{child}/task").iterdir()))
    raise AssertionError("flr-fcgi is not running")


def tab_rows(server, copy):
    def page_time(duration=10):
        taken, end = [], time.perf_counter() + duration
        while (start := time.perf_counter()) < end:
            assert fetch(server, f"/c/robot/files/textures?n={start}", copy.user).status == 200
            taken.append(time.perf_counter() - start)
            time.sleep(0.02)
        return median(taken)

    async def all_tabs():
        await asyncio.gather(*(open_tab(server, copy.user, stop, pauses) for _ in range(TABS)))

    alone, stop, pauses = page_time(), threading.Event(), []
    tabs = threading.Thread(target=asyncio.run, args=(all_tabs(),))
    tabs.start()
    time.sleep(20)
    pauses.clear()
    beside = page_time()
    pause, threads = median(pauses), responder_threads(server)
    copy.flr("lock", "big.tar")
    after_change = page_time()
    stop.set()
    tabs.join()
    measured = f"{seconds(beside)}; {seconds(after_change)}; {seconds(alone)}"
    yield [f"A page beside {TABS} open tabs; while all of them refresh; alone", measured, ""]
    yield ["The responder's threads then; how often a tab asks", f"{threads}; {seconds(pause)}", ""]


def run(options):
    folder = Path(tempfile.mkdtemp(dir=options.folder))
    with Server(folder, web=True) as server, sync_playwright() as playwright:
        copy = server.user("alice", password="secret").checkout()
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium")
        page = browser.new_context(base_url=server.web_url).new_page()
        log_in(page)
        rows = [*grid_rows(server, copy, page, options), *upload_rows(server, page, options)]
        browser.close()
        copy.flr("update")
        table(["In the browser", "Measured", "Target"], [*rows, *tab_rows(server, copy)])
    shutil.rmtree(folder)
