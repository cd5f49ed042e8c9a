"""The settings that the server accepts, and the environment variables that the client obeys."""

from support.terminal import on_terminal

VALID_VALUES = {
    "NymphRPC": {
        "host": "127.0.0.1",
        "port": "4004",
        "plain": "loopback",
        "timeout": "30000",
        "url": "flrs://127.0.0.1:4004",
        "caches": "127.0.0.1",
    },
    "TLS": {"certificate": "certificate.pem", "key": "key.pem"},
    "Login": {"attempts": "5", "lockout": "300"},
    "Dashboard": {
        "host": "127.0.0.1",
        "https": "no",
        "url": "https://127.0.0.1/flr",
        "proxies": "127.0.0.1",
    },
    "Collections": {"keep_deleted": "30d", "retention_interval": "24h"},
    "Storage": {
        "folder": "packs",
        "bucket": "https://127.0.0.1/flr",
        "region": "us-east-1",
        "access_key": "flr",
        "secret_key": "secret",
        "ca": "certificate.pem",
        "cache": "1G",
        "keep_below": "8K",
        "backlog": "1G",
    },
    "Previews": {"cache": "1G", "time": "30s", "memory": "1G", "folders": "/usr"},
    "Converter boards": {"files": "*.brd", "command": "cp $1 $2", "makes": "svg"},
    "Log": {"format": "text"},
    "LDAP": {
        "url": "ldaps://127.0.0.1",
        "user": "cn=flr",
        "password": "secret",
        "base": "ou=people",
        "name_attribute": "uid",
        "filter": "objectClass=person",
        "group_base": "ou=groups",
        "admin_group": "admins",
        "ca": "certificate.pem",
        "interval": "5m",
        "grace": "1h",
    },
    "Mail": {
        "host": "127.0.0.1",
        "port": "587",
        "from": "flr@example.com",
        "user": "flr",
        "password": "secret",
        "tls": "starttls",
        "ca": "certificate.pem",
    },
    "Webhooks": {"hosts": "127.0.0.1:9000"},
    "MQTT": {
        "host": "127.0.0.1",
        "port": "1883",
        "topic": "flr",
        "user": "flr",
        "password": "secret",
        "tls": "no",
        "ca": "certificate.pem",
        "certificate": "certificate.pem",
        "key": "key.pem",
    },
}


def accepted_settings(server):
    """`flr-server fingerprint` reads config.ini and refuses an unknown key, but opens no socket."""

    def accepts(text):
        (server.data / "config.ini").write_text(text)
        return server.admin("fingerprint", status=None).status == 0

    assert not accepts("[Login]\nunknown = 1\n")
    found = set()
    for section, values in VALID_VALUES.items():
        lines = [f"{key} = {value}\n" for key, value in values.items()]
        if accepts(f"[{section}]\n" + "".join(lines)):
            found |= {f"config.ini: [{section}] {key}" for key in values}
    return found


def obeyed_variables(server):
    copy = server.user("alice", password="secret").checkout()
    user = copy.user
    is_obeyed = {}

    for name in ("FLR_EDITOR", "VISUAL", "EDITOR"):
        copy.write({"f": f"{name}\n"})
        result = copy.flr("commit", "-A", env={name: "sed -i 1s/^/Edited/"}, status=None)
        is_obeyed[name] = result.status == 0
    for name in ("FLR_PAGER", "PAGER"):
        shown = on_terminal(user, copy.root, "show", env={name: "sed s/^/paged:/"})
        is_obeyed[name] = "paged:" in shown
    coloured, plain = (
        on_terminal(user, copy.root, "show", env={"PAGER": "cat"} | extra)
        for extra in ({}, {"NO_COLOR": "1"})
    )
    is_obeyed["NO_COLOR"] = "\x1b[" in coloured and "\x1b[" not in plain

    def fails_with(variable, url):
        user.flr("list", url)
        return user.flr("list", url, env=variable, status=None).status != 0

    tls_url = server.url().replace("flr://", "flrs://")
    is_obeyed["FLR_TOKEN"] = fails_with({"FLR_TOKEN": "wrong"}, server.url())
    is_obeyed["FLR_TIMEOUT"] = fails_with({"FLR_TIMEOUT": "no number"}, server.url())
    is_obeyed["FLR_CA_FILE"] = fails_with({"FLR_CA_FILE": str(copy / "absent.pem")}, tls_url)

    config = server.folder / "other-config"
    user.env["XDG_CONFIG_HOME"] = str(config)
    user.login("secret")
    is_obeyed["XDG_CONFIG_HOME"] = (config / "flr").exists()
    return {f"environment: {name}" for name, obeyed in is_obeyed.items() if obeyed}


def survey(server):
    return obeyed_variables(server) | accepted_settings(server)
