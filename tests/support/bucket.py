"""A bucket on loopback that can be made slow, full or dead.

`make s3-test` names SeaweedFS's program in FLR_TEST_WEED, and every request is then passed on to a
real one. Otherwise a dictionary stands in for it.
"""

import base64
import contextlib
import hashlib
import http.client
import json
import os
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, urlsplit
from xml.sax.saxutils import unescape

from support.programs import free_port, is_listening, serving, wait_for

WEED = os.environ.get("FLR_TEST_WEED")
KEYS = {"accessKey": "flr", "secretKey": "secret"}


def refusal(status, code):
    return status, {}, f"<Error><Code>{code}</Code></Error>".encode()


class Dictionary:
    def __init__(self):
        self.files = {}

    def request(self, method, target, headers=None, body=b""):
        path, query = urlsplit(target).path, parse_qs(urlsplit(target).query)
        if "list-type" in query:
            return self.list(path, query)
        if method == "PUT":
            digest = base64.b64encode(hashlib.md5(body).digest()).decode()
            if headers and headers["Content-MD5"] != digest:
                return refusal(400, "BadDigest")
            self.files[path] = body
        elif path not in self.files:
            return refusal(404, "NoSuchKey")
        elif method == "DELETE":
            del self.files[path]
        elif headers and (wanted := headers["Range"]):
            first, last = map(int, re.findall(r"\d+", wanted))
            part = self.files[path][first : last + 1]
            return (206, {}, part) if part else refusal(416, "InvalidRange")
        return 200, {}, self.files.get(path, b"") * (method == "GET")

    def list(self, bucket, query):
        """Its pages are short, so that every test has to follow them."""
        start, after = query.get("prefix", [""])[0], query.get("continuation-token", [""])[0]
        keys = (path.removeprefix(bucket + "/") for path in sorted(self.files))
        keys = [key for key in keys if key.startswith(start) and key > after]
        items = "".join(f"<Contents><Key>{key}</Key></Contents>" for key in keys[:2])
        token = f"<NextContinuationToken>{keys[1]}</NextContinuationToken>" if keys[2:] else ""
        flag = f"<IsTruncated>{json.dumps(bool(token))}</IsTruncated>"
        return 200, {}, f"<ListBucketResult>{items}{flag}{token}</ListBucketResult>".encode()


class Seaweed:
    def __init__(self, port):
        self.port = port

    def request(self, method, target, headers=None, body=b""):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request(method, target, body or None, dict(headers or {}))
            answer = connection.getresponse()
            versions = {"x-amz-version-id": answer.headers["x-amz-version-id"]}
            return answer.status, {k: v for k, v in versions.items() if v}, answer.read()


@contextlib.contextmanager
def object_store(folder):
    """The store behind all buckets of a test run."""
    if not WEED:
        yield Dictionary()
        return
    # The tests look inside without a signature. A wrong signature is still refused.
    rights = {"actions": ["Admin", "Read", "Write", "List"]}
    users = [{"name": "flr", "credentials": [KEYS]} | rights, {"name": "anonymous"} | rights]
    (folder / "s3.json").write_text(json.dumps({"identities": users}))
    ports = {
        f"-{part}.port{kind}": free_port()
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    }
    words = [WEED, "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", f"-dir={folder}", "-s3"]
    words += [f"-s3.config={folder}/s3.json", "-s3.port.iceberg=0", "-master.telemetry=false"]
    words += ["-master.volumeSizeLimitMB=1024", "-volume.max=100", "-volume.preStopSeconds=0"]
    words += [f"{name}={port}" for name, port in ports.items()]
    store = Seaweed(ports["-s3.port"])
    with serving(words, lambda: is_listening(store.port), cwd=folder):
        wait_for(lambda: store.request("PUT", "/flr")[0] in (200, 409))
        # Soon after its start, one upload takes SeaweedFS 20 seconds.
        for name in ("ready", "warm/up/1", "warm/up/2"):
            wait_for(
                lambda name=name: store.request("PUT", f"/flr/{name}", body=b"1" * 100)[0] == 200
            )
        yield store


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        bucket = self.server.bucket
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        bucket.requests.append((self.command, self.path))
        bucket.is_awake.wait()
        time.sleep(bucket.delay)
        failure = bucket.failure(self.command)
        if not self.headers["Authorization"]:
            failure = refusal(403, "AccessDenied")
        status, headers, content = failure or bucket.store.request(
            self.command, self.path, self.headers, body
        )
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else content)

    do_GET = do_PUT = do_HEAD = do_DELETE = answer  # noqa: N815

    def log_message(self, *_):
        pass


class Relay(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A server that is killed hangs up in the middle of a request."""


class Bucket:
    """One prefix of the store. Its interface is that of PackFolder in packs.py."""

    def __init__(self, store, name="flr"):
        self.store = store
        self.root, self.prefix = f"/{name}", os.urandom(8).hex() + "/"
        self.requests = []
        self.delay = 0
        self.failure = lambda method: None
        self.is_awake = threading.Event()
        self.is_awake.set()
        self.relay = Relay(("127.0.0.1", 0), Handler)
        self.relay.bucket = self
        threading.Thread(target=self.relay.serve_forever, args=[0.01], daemon=True).start()
        self.settings = (
            f"bucket = http://127.0.0.1:{self.relay.server_port}{self.root}/{self.prefix}\n"
            f"access_key = {KEYS['accessKey']}\nsecret_key = {KEYS['secretKey']}\n"
        )

    def close(self):
        self.is_awake.set()
        self.relay.shutdown()
        self.relay.server_close()

    def files(self):
        names, place = [], ""
        while True:
            target = f"{self.root}?{place}list-type=2&prefix={self.prefix}"
            listing = self.store.request("GET", target)[2].decode()
            names += re.findall(f"<Key>{self.prefix}(.*?)</Key>", listing)
            if not (token := re.search("<NextContinuationToken>(.+?)<", listing)):
                return {name: self.store.request("GET", self.path(name))[2] for name in names}
            place = f"continuation-token={quote(unescape(token[1]), safe='')}&"

    def path(self, name):
        return f"{self.root}/{self.prefix}{name}"

    def write(self, files):
        """A value of None removes that file."""
        for name, content in files.items():
            self.store.request("PUT" if content else "DELETE", self.path(name), body=content or b"")
