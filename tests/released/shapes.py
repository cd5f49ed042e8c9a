"""Describes a JSON value or an RPC result by its keys and their types, without the values."""

TYPE_NAMES = {bool: "boolean", int: "number", float: "number", str: "string", bytes: "string"}


def shape_of(value, path=""):
    """A set of lines such as `.changes[].path string`. A null gives its key without a type."""
    if isinstance(value, dict):
        inner = [shape_of(member, f"{path}.{key}") for key, member in value.items()]
    elif isinstance(value, list):
        inner = [shape_of(item, f"{path}[]") for item in value]
    elif value is None:
        return {path}
    else:
        return {f"{path} {TYPE_NAMES[type(value)]}".strip()}
    return set().union(*inner) or {path} - {""}


def labelled(label, lines):
    return {f"{label}: {line}" for line in lines}


def is_still_offered(line, offered):
    """A key that was recorded without a type, being null or empty, may have any value today."""
    more_exact = (f"{line} ", f"{line}.", f"{line}[]")
    return line in offered or (
        line.rpartition(" ")[2].startswith((".", "[]"))
        and any(other.startswith(more_exact) for other in offered)
    )
