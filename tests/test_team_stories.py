"""The steps of team.feature."""

import shlex

from pytest_bdd import given, parsers, scenarios, then, when

scenarios("team.feature")


def run_line(copy, line):
    return copy.flr(*shlex.split(line)[1:])


@given("a collection with firmware, and a board that needs a lock", target_fixture="team")
def collection(server):
    copy = server.writer.checkout()
    copy.commit(
        {
            ".flrattributes": "*.brd lock\n",
            "boards/pcb.brd": "the first layout",
            "firmware/main.c": "int main() {}\n",
        }
    )
    return {"root": server.root.checkout()}


@given(parsers.parse("{first} and {second} may write, and have checked it out"))
def writers(server, team, first, second):
    team.update({name: server.user(name).checkout() for name in (first, second)})


@when(parsers.parse('{name} runs "{line}"'))
def runs(team, name, line):
    run_line(team[name], line)


@when(parsers.parse('{name} writes "{text}" to {path}'))
def writes(team, name, text, path):
    assert team[name].is_writable(path)
    team[name].write({path: text})


@when(parsers.parse('{name} commits "{text}" to {path}'))
def commits(team, name, text, path):
    writes(team, name, text, path)
    team[name].commit()


@then(parsers.parse('{name} is refused "{line}" because of "{reason}"'))
def is_refused(team, name, line, reason):
    assert reason in team[name].refused(*shlex.split(line)[1:])


@then(parsers.parse('"{line}" tells {name} "{text}"'))
def tells(team, line, name, text):
    result = run_line(team[name], line)
    assert text in result.out + result.err


@then(parsers.parse('{name} has "{text}" in {path}'))
def has(team, name, text, path):
    assert team[name].read(path) == text


@then(parsers.parse("{name} has no {path}"))
def lacks(team, name, path):
    assert not (team[name] / path).exists()


@then(parsers.re(r"(?P<path>\S+) is (?P<state>writable|read-only) for (?P<name>\w+)"))
def has_permission(team, path, state, name):
    assert team[name].is_writable(path) == (state == "writable")
