"""Groups, wherever a user may stand. tests/unit/server_access_test.cpp has how rules combine."""

import pytest

from support.reviews import propose, shown


@pytest.fixture
def group(server):
    return lambda *words, **options: server.root.flr(
        "group", *words, "--url", server.url(), **options
    )


def test_a_role_follows_the_members_at_once(server, a, admin, group):
    a.commit({"f": "1"})
    carol = server.outsider("carol")
    group("create", "Artists")
    admin.flr("grant", "@artists", "write")
    assert carol.json("list", server.url()) == []
    assert group("add", "@artists", "CAROL").out == "@Artists: carol\n"
    copy = carol.checkout()
    copy.commit({"f": "2"})
    assert {"user": "@Artists", "role": "write", "folder": None} in admin.json("access")["roles"]
    group("remove", "artists", "carol")
    assert "there is no collection" in copy.refused("update")


def test_a_folder_for_one_group_alone(server, a, b, admin, group):
    a.commit({"open": "1", "deals/x": "2"})
    group("create", "leads", "alice")
    admin.flr("grant", "*", "none", "--folder", "deals")
    admin.flr("grant", "@leads", "write", "--only", "deals")
    assert a.user.checkout().files().keys() == {"open", "deals/x"}
    assert b.user.checkout().files().keys() == {"open"}


def test_a_group_reviews_is_mentioned_and_owns_notes(server, a, b, admin, group):
    server.outsider("carol")
    group("create", "leads", "alice", "bob", "carol")
    a.commit({"f.c": "// TODO(@leads): decide\n"})
    number = propose(a, {"g": "1"})
    a.flr("review", "edit", number, "--reviewer", "@leads")
    assert shown(a, number)["reviewers"] == ["bob"]
    admin.flr("review", "comment", number, "-m", "Ask @leads.")
    assert "mentioned you" in b.flr("inbox").out


def test_a_user_of_that_very_name_comes_first(server, admin, group):
    server.outsider("@leads")
    group("create", "leads", "wendy")
    admin.flr("grant", "@leads", "admin")
    assert admin.json("access", "--user", "@leads")["role"] == "admin"
    assert admin.json("access", "--user", "wendy")["role"] == "write"


def test_deleting_a_group_takes_its_roles_and_uncovers_nothing(server, admin, group):
    group("create", "temps", "wendy")
    admin.flr("grant", "@temps", "read")
    admin.flr("grant", "@temps", "none", "--folder", "deals")
    assert "hides a folder" in group("delete", "temps", status=1).err
    admin.flr("revoke", "@temps", "--folder", "deals")
    group("delete", "temps")
    group("create", "temps")
    assert [role["user"] for role in admin.json("access")["roles"]] == ["ada", "wendy"]


def test_a_mistake_changes_nothing(server, admin, group):
    assert "there is no user 'nobody'" in group("create", "g", "wendy", "nobody", status=1).err
    assert "there is no group" in admin.refused("grant", "@g", "read")
    group("create", "g", "wendy")
    assert "already" in group("create", "G", status=1).err
    assert "not in that group" in group("remove", "g", "wendy", "ada", status=1).err
    assert "only an admin of the server" in admin.refused("group", "add", "g", "ada")
    members = [{"name": "wendy", "from_directory": False}]
    assert server.root.json("group", "list", "--url", server.url()) == [
        {"name": "g", "members": members}
    ]
