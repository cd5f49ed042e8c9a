"""Requests a second: /healthz beside a bare loop and Tomcat, and real pages beside cgit."""

import re
import subprocess
import urllib.request
from statistics import median

import web_peers
from report import against, table
from systems import Flr, Git
from workloads import HOT_FILE, generated_history

REVISIONS = 3000
ROUNDS = 7
# Asks for each address in turn. The counter makes each request one that no cache has seen.
FIRST_TIME = """local targets = {%s}
local count = 0
request = function()
  count = count + 1
  return wrk.format("GET", targets[count %% #targets + 1] .. "&n=" .. os.time() .. "-" .. count)
end
"""


def rate(words):
    output = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in output, output
    return float(re.search(r"Requests(?:/sec| per second):\s*([\d.]+)", output)[1])


def wrk(url, *options, seconds=2):
    return rate(["wrk", "-t1", "-c5", f"-d{seconds}s", *options, url])


LOADS = {
    "`ab -c 1`": lambda url: rate(["ab", "-n", "8000", "-c", "1", url]),
    "`ab -c 5`": lambda url: rate(["ab", "-n", "15000", "-c", "5", url]),
    "`wrk -c 5`": wrk,
}


def in_turns(loads):
    """The median of each. They take turns, so that a slow spell of the machine hits all alike."""
    rounds = [[load() for load in loads] for _ in range(ROUNDS)]
    return [median(rates) for rates in zip(*rounds, strict=True)]


def smallest_page(site, folder):
    rows = []
    with web_peers.bare_loop(folder) as bare, web_peers.tomcat(folder) as tomcat:
        wrk(tomcat, seconds=10)  # Lets its compiler warm up.
        for name, load in LOADS.items():
            urls = (f"{site}/healthz", bare, tomcat)
            own, *peers = in_turns([lambda url=url, load=load: load(url) for url in urls])
            cells = [name, *(f"{value:,.0f}" for value in (own, *peers))]
            cells += against(own / peers[0], 0.8 if "wrk" in name else None)
            rows.append(cells + against(own / peers[1], None if "wrk" in name else 1))
    heading = ["Requests a second", "`/healthz`", "Bare loop", "Tomcat"]
    table([*heading, "Against the loop", "Target", "Against Tomcat", "Target"], rows)


def page_loads(urls, script):
    """For one page at each revision: the newest again and again, and each for the first time."""
    with urllib.request.urlopen(urls[-1]) as page:
        assert re.search(b"Tune the gain|scale_phase99", page.read()), urls[-1]
    targets = ", ".join(f'"/{url.split("/", 3)[3]}"' for url in urls)
    script.write_text(FIRST_TIME % targets)
    return [lambda: wrk(urls[-1]), lambda: wrk(urls[-1], "-s", script)]


def real_pages(site, git):
    ids = git.shell("git rev-list --reverse main", "data/c").decode().split()
    rows = []
    with web_peers.cgit(git.folder, git.folder / "data/c") as cgit:
        for title, own, peer in [
            ("History", "log?rev=", "log/?id="),
            ("A 1,000-line file", f"files/{HOT_FILE}?rev=", f"tree/{HOT_FILE}?id="),
        ]:
            numbers = range(100, REVISIONS)
            own_urls = [f"{site}/c/c/{own}{n + 1}" for n in numbers]
            peer_urls = [f"{cgit}/{peer}{ids[n]}" for n in numbers]
            loads = page_loads(own_urls, git.folder / "own.lua")
            rates = in_turns(loads + page_loads(peer_urls, git.folder / "peer.lua"))
            for n, (how, target) in enumerate([("repeated", 10), ("for the first time", None)]):
                cells = [f"{title}, {how}", f"{rates[n]:,.0f}", f"{rates[n + 2]:,.0f}"]
                rows.append(cells + against(rates[n] / rates[n + 2], target))
    table(["Pages a second", "FLR", "cgit", "Lead", "Target"], rows)


def run(options):
    stream = generated_history(500, REVISIONS, hot_every=1)
    with Git(options.folder / "peer") as git, Flr(options.folder / "run") as flr, flr.running():
        git.shell("git fast-import --quiet; git gc -q", "data/c", stream)
        flr.shell(f"{flr.start_collection}; {flr.import_stream}; {flr.checkout}", stdin=stream)
        flr.shell(flr.catch_up, "second")
        site = f"http://127.0.0.1:{flr.web_port}"
        smallest_page(site, git.folder)
        real_pages(site, git)
