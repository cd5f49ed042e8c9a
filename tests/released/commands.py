"""The commands and flags that the programs offer, read from their --help."""

import re

from released.shapes import labelled
from support.programs import run

COMMAND = re.compile(r"^  ([a-z-]+(?: [a-z]+)?)  ", re.MULTILINE)
OPTION = re.compile(r"^ {2,6}(?:(-\w), )?(--[\w-]+)( \S+)?  ", re.MULTILINE)


def flags_in(help_text):
    """A short flag is listed with the long one that it stands for."""
    flags = set()
    for short, long, value in OPTION.findall(help_text):
        flag = f"{long} VALUE" if value else long
        flags.add(flag)
        if short:
            flags.add(f"{short} means {flag}")
    return flags


def survey():
    found = labelled("flr-fcgi", flags_in(run("flr-fcgi", "--help").out))
    for program in ("flr", "flr-server"):
        for command in COMMAND.findall(run(program, "--help").out):
            help_text = run(program, *command.split(), "--help").out
            found.add(f"{program} {command}")
            found |= labelled(f"{program} {command}", flags_in(help_text))
    return found
