"""Simulates a small disk, and makes file permissions apply even when the tests run as root."""

import os

from support.programs import preload

# Put this before a command. It drops the two capabilities that let root ignore permissions.
OBEYING_PERMISSIONS = (
    ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
)


def small_disk(root, size):
    """The environment in which a program sees the folder `root` as a disk of `size` bytes."""
    return preload("small_disk", DISK_ROOT=str(root.resolve()), DISK_BYTES=str(size))


def used_bytes(root):
    return sum(file.stat().st_size for file in root.rglob("*") if file.is_file())
