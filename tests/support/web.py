"""Plain HTTP requests to the dashboard."""

import html
import http.client
import json
import re
from urllib.parse import urlencode


def fetch(web, path, user=None, method="GET", form=None, body=None, **headers):
    """Makes one request. A `body` of bytes is sent as it is, and a dict as JSON."""
    if user:
        headers["Authorization"] = f"Bearer {user.token}"
    if isinstance(body, dict):
        body = json.dumps(body)
    connection = http.client.HTTPConnection("127.0.0.1", web.web_port, timeout=30)
    connection.request(method, path, urlencode(form) if form else body, headers)
    response = connection.getresponse()
    response.bytes = response.read()
    response.text = response.bytes.decode(errors="replace")
    if response.headers["Content-Type"] == "application/json":
        response.json = json.loads(response.text)
    connection.close()
    return response


def link(page, pattern):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>(?:<b>)?{pattern}<', page.text)[1])


def log_in(web, name, password):
    """Logs in, and returns the session's Cookie header and its CSRF token."""
    answer = fetch(web, "/login", method="POST", form={"user": name, "password": password})
    cookie = answer.headers["Set-Cookie"].split(";")[0]
    return cookie, re.search(r'name="csrf" value="(\w+)"', fetch(web, "/", Cookie=cookie).text)[1]
