"""Servers whose content goes into packs."""

import os

from support.content import write_files

# `make packs-test` and `make s3-test` give every test's server a "folder" or a "bucket".
FOR_ALL_TESTS = os.environ.get("FLR_TEST_PACKS")
# Every chunk is packed before its upload is answered.
AT_ONCE = "keep_below = 0\nbacklog = 0\n"


class PackFolder:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.settings = f"folder = {path}\n"

    def close(self):
        pass

    def files(self):
        files = (file for file in self.path.rglob("*") if file.is_file())
        return {str(file.relative_to(self.path)): file.read_bytes() for file in files}

    def write(self, files):
        write_files(self.path, files)


def use(server, *places, settings=AT_ONCE):
    """Gives the server this [Storage], in place of any other."""
    server.storage = "[Storage]\n" + "".join(place.settings for place in places) + settings
    server.places = places
    server.configure("")


def packs_in(place):
    return {name: content for name, content in place.files().items() if name != "owner"}


def holds(place, content):
    return any(content in pack for pack in place.files().values())
