"""Logging in through LDAP, against a real slapd."""

import signal

import pytest

from support.programs import wait_for
from support.slapd import BASE, Slapd, dn_of
from support.world import User

WRONG = "the user name or the password is wrong"


@pytest.fixture
def slapd(server, tmp_path):
    with Slapd(tmp_path / "slapd").running() as running:
        running.add_person("ana", mail="ana@example.com")
        running.add_person("ben")
        running.add_group("Artists", "ana", "ben")
        server.configure(running.settings())
        yield running


def person(server, name):
    """Someone who has no token but the one that they get by logging in."""
    return User(server, name, "")


def logged_in(server, name):
    user = person(server, name)
    user.login("secret")
    return user


def is_let_in(user):
    return user.flr("token", "list", "--url", user.server.url(), status=None).status == 0


def users(server):
    return {user["name"]: user for user in server.admin("user", "list", "--json").json()}


@pytest.mark.parametrize("tls", ["ldaps", "starttls"])
def test_a_first_login_brings_the_name_and_the_groups(server, slapd, admin, tls):
    if tls == "starttls":
        server.configure(slapd.settings(url=f"ldap://127.0.0.1:{slapd.port}"))
    ana = logged_in(server, "ANA")
    admin.flr("grant", "@artists", "write")
    copy = ana.checkout()
    copy.commit({"f": "1"})
    assert copy.json("log")[0]["author"] == "ana"
    assert "Ana Roth <ana@example.com>" in copy.flr("profile").out
    assert (
        "change the password there"
        in server.admin("user", "password", "ana", "--password-stdin", stdin=b"x", status=1).err
    )


def test_only_the_right_password_for_the_very_name_gets_in(server, slapd):
    for name, password in [
        ("ana", "wrong"),
        ("ana", ""),
        ("a*", "secret"),
        ("ana ", "secret"),
        ("*)(uid=ana", "secret"),
    ]:
        assert WRONG in person(server, "x").login(password, name, status=1).err
    assert "ana" not in users(server)


def test_a_local_account_is_not_taken_over(server, slapd):
    slapd.add_person("root")
    assert WRONG in person(server, "root").login("secret", status=1).err
    slapd.add_person("wendy")
    server.admin("user", "set", "wendy", "--ldap")
    logged_in(server, "wendy").checkout()
    assert (
        "nobody of that name"
        in server.admin("user", "set", server.outsider("zed").name, "--ldap", status=1).err
    )


def test_someone_who_never_logged_in_can_be_granted_a_role(server, slapd, admin):
    admin.flr("grant", "ben", "read")
    assert admin.json("access", "--user", "ben")["groups"] == ["Artists"]
    assert "there is no user" in admin.refused("grant", "nobody", "read")


def test_whoever_is_removed_there_loses_their_tokens_for_good(server, slapd):
    ana, ben = logged_in(server, "ana"), logged_in(server, "ben")
    robot = User(server, "robot", ana.flr("token", "create", "--url", server.url()).out.strip())
    slapd.delete(dn_of("ana"))
    wait_for(lambda: not is_let_in(ana))
    assert not is_let_in(robot)
    assert is_let_in(ben)
    wait_for(lambda: users(server)["ana"]["disabled"])

    slapd.add_person("ana")
    assert users(server)["ana"]["disabled"]
    server.admin("user", "enable", "ana")
    assert is_let_in(logged_in(server, "ana"))
    assert not is_let_in(robot)


def test_groups_and_admins_follow_the_directory(server, slapd, admin):
    slapd.add_group("flr-admins", "ben")
    server.configure(slapd.settings(admin_group="FLR-Admins"))
    ana, _ = logged_in(server, "ana"), logged_in(server, "ben")
    admin.flr("grant", "@artists", "read")
    assert users(server)["ben"]["admin"]
    assert (
        "remove them there"
        in server.root.flr("group", "remove", "artists", "ana", "--url", server.url(), status=1).err
    )
    for group in ("Artists", "flr-admins"):
        slapd.delete(f"cn={group},ou=groups,{BASE}")
    wait_for(lambda: ana.json("list", server.url()) == [])
    wait_for(lambda: not users(server)["ben"]["admin"])


def test_a_filter_shuts_out_those_who_fail_it(server, slapd):
    ana, ben = logged_in(server, "ana"), logged_in(server, "ben")
    server.configure(slapd.settings(filter="mail=*"))
    wait_for(lambda: not is_let_in(ben))
    assert is_let_in(ana)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["down", "hanging"])
def test_while_it_is_away_local_admins_get_in_and_nobody_is_removed(server, slapd, how):
    local = server.server_admin("boss", password="local")
    ana = logged_in(server, "ana")
    slapd.process.send_signal(how)
    try:
        assert (
            "cannot use the LDAP directory" in person(server, "ben").login("secret", status=1).err
        )
        local.login("local")
        assert is_let_in(ana)
    finally:
        slapd.process.kill()


def test_tokens_pause_once_it_has_been_away_for_too_long(server, slapd):
    server.configure(slapd.settings(grace="2s"))
    ana = logged_in(server, "ana")
    server.configure(slapd.settings(grace="2s", base=f"ou=misspelt,{BASE}"))
    wait_for(lambda: not is_let_in(ana))
    server.configure(slapd.settings())
    wait_for(lambda: is_let_in(ana))


def test_a_certificate_that_is_not_trusted_gets_no_password(server, slapd):
    for wrong in ({"ca": None}, {"ca": None, "url": f"ldap://127.0.0.1:{slapd.port}"}):
        server.configure(slapd.settings(**wrong))
        assert (
            "cannot use the LDAP directory" in person(server, "ana").login("secret", status=1).err
        )


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("url = https://x\nbase = b", "ldaps://"),
        ("url = ldaps://x", "base"),
        ("url = ldaps://x\nbase = b\nuser = u", "password"),
        ("url = ldaps://x\nbase = b\ninterval = soon", "line 4"),
    ],
)
def test_bad_settings_name_their_cause(server, lines, cause):
    (server.data / "config.ini").write_text(f"[LDAP]\n{lines}\n")
    assert cause in server.admin("fingerprint", status=1).err
