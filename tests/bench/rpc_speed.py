"""nymph-echo beside a bare TCP echo, on one connection."""

import re
from statistics import median

from report import against, table

from support.programs import BIN, BUILD, free_port, is_listening, serving
from support.programs import run as run_program


def rates(*words):
    return [float(rate) for rate in re.findall(r": (\d+)", run_program(*words).out)]


def run(options):
    port = free_port()
    echo = [BIN / "nymph-echo", str(port)]
    with serving(echo, lambda: is_listening(port)):
        runs = [
            rates(*echo, "--bench") + rates(BUILD / "test/bare_echo") for _ in range(options.runs)
        ]
    single, pipelined, large, bare_single, bare_large = map(median, zip(*runs, strict=True))
    rows = [
        [title, f"{own:,.0f}", f"{bare:,.0f}", *against(own / bare, target)]
        for title, own, bare, target in [
            ("Small calls a second, one at a time", single, bare_single, 1),
            ("The same, pipelined; bare TCP one at a time", pipelined, bare_single, 10),
            ("MiB a second, in echoes of 1 MiB", large, bare_large, 0.6),
        ]
    ]
    table(["One connection", "`nymph-echo`", "Bare TCP", "Ratio", "Target"], rows)
