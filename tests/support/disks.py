"""Disks that are small, and permissions that bind root too."""

import os

from support.programs import preload

# Put this before a command. Root passes over permission bits only by these two capabilities.
OBEYING_PERMISSIONS = (
    ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
)


def small_disk(root, size):
    """The environment of a program for which the folder `root` is a disk of that many bytes."""
    return preload("small_disk", DISK_ROOT=str(root.resolve()), DISK_BYTES=str(size))


def used_bytes(root):
    return sum(file.stat().st_size for file in root.rglob("*") if file.is_file())
