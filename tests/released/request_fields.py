"""The RPC methods that a server offers, and the fields that each reads from its request.

A server ignores a field that it does not know, but refuses a known one that has the wrong type. No
field takes a float, so sending one tells whether the field exists.
"""

from support.rpc import Connection

WRONG = 0.5
SAMPLES = {"boolean": False, "number": 0, "string": "", "list": [], "struct": {}}


class Prober:
    """Finds which of `names` one method reads, at any depth."""

    def __init__(self, connection, user, method, names):
        self.call = lambda fields: connection.flr(method, user, **fields)
        self.names = names
        self.type_error = self.call({"token": WRONG})["error"]["message"]

    def is_refused(self, request):
        return self.call(request).get("error", {}).get("message") == self.type_error

    def fields(self, path, request_with):
        """`request_with(value)` is a request that has `value` at `path`."""
        found = set()
        for name in self.names:

            def with_member(value, name=name):
                return request_with({name: value})

            if self.is_refused(with_member(WRONG)):
                found |= self.describe(f"{path}.{name}", with_member)
        return found

    def describe(self, path, request_with):
        kind = next(k for k, sample in SAMPLES.items() if not self.is_refused(request_with(sample)))
        if kind == "list":
            return self.describe(f"{path}[]", lambda item: request_with([item]))
        if kind == "struct":
            return self.fields(path, request_with)
        return {f"{path} {kind}"}


def survey(server, names_to_try):
    """`names_to_try(method)` gives the field names to look for in that method."""
    with Connection(server.port) as connection:
        found = set(connection.methods)
        methods = [name for name in connection.methods if name.startswith("flr.")]
        # A logout ends the token that the other calls need, so it goes last.
        for method in sorted(methods, key=lambda name: name == "flr.logout"):
            names = set(names_to_try(method)) - {"token"}
            prober = Prober(connection, server.root, method.removeprefix("flr."), names)
            fields = prober.fields("", lambda request: request)
            found |= {f"{method}: {field}" for field in fields}
    return found
