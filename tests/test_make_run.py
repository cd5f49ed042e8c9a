"""What `make run` does once the build is done."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import urllib.request

from support.programs import BIN, SOURCE, run

SCRIPT = SOURCE / "conf/run-local.sh"


@contextlib.contextmanager
def running(folder):
    """Yields what was printed, then presses Ctrl-C."""
    words = [SCRIPT, BIN, folder, "0", "0"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as script:
        try:
            banner = ""
            while "flr checkout" not in banner:
                assert (line := script.stdout.readline())
                banner += line
            yield banner
        finally:
            os.killpg(script.pid, signal.SIGINT)
    assert script.returncode == 0
    assert " stopping" in (folder / "server.log").read_text()


def test_the_first_run_sets_up_and_the_second_keeps_the_data(tmp_path):
    home = {"HOME": str(tmp_path)}
    with running(tmp_path / "my run") as banner:
        password = re.search(r"Password +(\w+)", banner)[1]
        login, checkout = re.findall(r"^  (flr .*)", banner, re.MULTILINE)
        run("sh", "-c", f"{login} --password-stdin", stdin=password.encode(), env=home)
        run("sh", "-c", checkout, env=home)
        assert (tmp_path / "flr-demo/Makefile").read_text() == (SOURCE / "Makefile").read_text()
        (tmp_path / "flr-demo/hello").write_text("kept")
        run("flr", "commit", "-A", "-m", "hello", env=home, cwd=tmp_path / "flr-demo")

    with running(tmp_path / "my run") as banner:
        assert password in banner
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert (
            opener.open(re.search(r"http://\S+", banner)[0] + "c/flr/raw/hello").read() == b"kept"
        )


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "make run WEB_PORT=" in run(SCRIPT, BIN, tmp_path, "0", port, status=1).err
