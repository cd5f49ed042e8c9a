"""The dashboard behind a real nginx, which rewrites Host and serves it below a path."""

import contextlib
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from support.content import MIB, noise
from support.programs import free_port, is_listening, run, serving
from support.visitor import words_of
from support.web import fetch

NGINX = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
  access_log off;
  client_max_body_size 0;
  {temporary_paths}
  server {{
    listen 127.0.0.1:{port};
    location /tools/flr/ {{
      proxy_pass http://127.0.0.1:{web_port}{rest};
      proxy_bind 127.0.0.2;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      proxy_http_version 1.1;
      proxy_request_buffering off;
      proxy_buffering off;
    }}
  }}
}}
"""
PREFIX = "/tools/flr"
LOGIN = {"user": "alice", "password": "secret"}


@pytest.fixture
def behind_nginx(web, tmp_path):
    """Gives a function that starts nginx. It returns what fetch() needs to go through it."""
    web.server_admin("alice", password="secret")
    with contextlib.ExitStack() as stack:

        def start(settings="url = {url}\nproxies = 127.0.0.2", strips_prefix=False):
            port = free_port()
            origin = f"http://127.0.0.1:{port}"
            web.configure(f"[Dashboard]\n{settings.format(url=origin + PREFIX)}\n")
            kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            config = tmp_path / "nginx.conf"
            config.write_text(
                NGINX.format(
                    folder=tmp_path,
                    temporary_paths=" ".join(
                        f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds
                    ),
                    port=port,
                    web_port=web.web_port,
                    rest="/" if strips_prefix else "",
                )
            )
            words = ["/usr/sbin/nginx", "-e", "stderr", "-c", config]
            stack.enter_context(serving(words, lambda: is_listening(port)))
            return SimpleNamespace(web_port=port, origin=origin, url=origin + PREFIX)

        yield start


def log_in(site, origin, **headers):
    return fetch(site, f"{PREFIX}/login", method="POST", form=LOGIN, Origin=origin, **headers)


@pytest.mark.parametrize("strips_prefix", [False, True])
def test_a_day_in_the_browser_stays_below_the_prefix(web, browser, behind_nginx, strips_prefix):
    copy = web.writer.checkout()
    copy.commit({"README.md": "[the board](pcb.brd)", "pcb.brd": noise(99)})
    proxy = behind_nginx(strips_prefix=strips_prefix)
    with browser.new_context() as context:
        page, strays = context.new_page(), []
        page.on("request", lambda sent: sent.url.startswith(proxy.url + "/") or strays.append(sent))
        page.goto(proxy.url + "/")
        page.get_by_role("link", name="Log in").first.click()
        page.get_by_label("User").fill("alice")
        page.get_by_label("Password").fill("secret")
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("link", name="robot", exact=True).first.click()
        page.get_by_role("link", name="the board").click()
        page.get_by_text("Change this file").click()
        page.get_by_role("button", name="Lock").click()
        file = {"name": "pcb.brd", "mimeType": "text/plain", "buffer": noise(3 * MIB)}
        page.locator("[type=file]").set_input_files(file)
        page.locator("[data-upload] [name=message]").fill("Reroute")
        page.locator("[data-upload] button.primary").click()
        expect(page.get_by_role("status")).to_contain_text("Uploaded 'pcb.brd' as revision 2")
        assert {cookie["path"] for cookie in context.cookies()} == {PREFIX}
        page.get_by_role("button", name="Log out").click()
        expect(page.get_by_role("link", name="Log in").first).to_be_visible()
        assert strays == []
    assert web.writer.checkout().files()["pcb.brd"] == noise(3 * MIB)


def test_every_page_and_header_has_the_prefix_and_files_are_untouched(web, behind_nginx):
    text = '// TODO: <a href="/x">\n'
    web.writer.checkout().commit({"f.c": text, "g": "1"})
    proxy = behind_nginx()
    for route in re.findall(r"^GET (/(?!api)\S*)$", run("flr-fcgi", "--routes").out, re.M):
        address = re.sub(
            r"[:*]\w+", "1", route.replace(":collection", "robot").replace("*path", "f.c")
        )
        page = fetch(proxy, f"{PREFIX}{address}?name=alice", web.root)
        if "html" in page.headers["Content-Type"]:
            attributes = re.findall(rf'([\w-]+)="(?!{PREFIX}/)/', page.text)
            assert set(attributes) <= {"value", "data-key"}, address
            assert f"&quot;{PREFIX}" not in page.text
    assert fetch(proxy, f"{PREFIX}/c/robot/raw/f.c", web.root).text == text
    listing = fetch(proxy, f"{PREFIX}/api/v1/collections/robot/files?limit=1", web.root)
    assert listing.headers["Link"].startswith(f"<{PREFIX}/api/v1/")
    assert fetch(proxy, f"{PREFIX}/api/v1/openapi.json").json["servers"] == [
        {"url": f"{PREFIX}/api/v1"}
    ]
    assert web.root.json("invite", "carol", "--url", web.url())["link"].startswith(proxy.url)


def test_without_the_setting_the_refusal_names_it(behind_nginx):
    proxy = behind_nginx("", strips_prefix=True)
    refusal = log_in(proxy, proxy.origin)
    assert refusal.status == 403
    assert "set url under [Dashboard]" in words_of(refusal)


def test_only_a_listed_proxy_is_believed(web, behind_nginx):
    proxy = behind_nginx()
    forged = {"X-Forwarded-For": "203.0.113.9"}
    assert log_in(proxy, "http://other.example").status == 403
    assert log_in(proxy, proxy.origin, **forged).status == 303
    assert log_in(web, web.web_url, **forged).status == 303
    logins = [e for e in web.admin("audit", "--json").json() if e["event"] == "login"]
    # Not nginx's own 127.0.0.2, and not what the visitor claimed.
    assert [entry["address"] for entry in logins] == ["127.0.0.1", "127.0.0.1"]


def test_behind_tls_the_cookie_is_secure_and_pages_give_the_public_address(web):
    web.server_admin("alice", password="secret")
    web.configure(
        "[Dashboard]\nurl = HTTPS://Example.com:443/tools/flr/\n[NymphRPC]\nurl = flrs://example.com:5000"
    )
    assert log_in(web, "https://example.com").headers["Set-Cookie"].endswith("; Secure")
    assert "flr checkout flrs://example.com:5000/robot" in fetch(web, "/c/robot", web.root).text


@pytest.mark.parametrize(
    "line", ['url = https://x/a"b', "url = x", "proxies = nginx", "proxies = ::1/200"]
)
def test_bad_settings_name_their_line(server, line):
    (server.data / "config.ini").write_text(f"[Dashboard]\n{line}\n")
    assert "line 2" in server.admin("fingerprint", status=1).err
