"""A real OpenLDAP server on loopback, which takes passwords only over TLS."""

import contextlib

from support.programs import free_port, is_listening, run, serving

BASE = "dc=example,dc=com"
MANAGER = f"cn=manager,{BASE}"
CONFIG = """
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
include /etc/ldap/schema/nis.schema
modulepath /usr/lib/ldap
moduleload back_mdb
pidfile {folder}/pid
TLSCertificateFile {folder}/certificate.pem
TLSCertificateKeyFile {folder}/key.pem
security tls=1
allow bind_anon_dn
database mdb
suffix "{base}"
rootdn "{manager}"
rootpw manager
directory {folder}
dbnosync
access to attrs=userPassword by anonymous auth
access to * by users read
"""
START = f"""
dn: {BASE}
objectClass: domain

dn: ou=people,{BASE}
objectClass: organizationalUnit

dn: ou=groups,{BASE}
objectClass: organizationalUnit
"""


def dn_of(name):
    return f"uid={name},ou=people,{BASE}"


class Slapd:
    def __init__(self, folder):
        self.folder = folder
        self.port, self.tls_port = free_port(), free_port()
        self.url = f"ldaps://127.0.0.1:{self.tls_port}"
        self.certificate = folder / "certificate.pem"
        folder.mkdir()
        key = ["-newkey", "rsa:2048", "-nodes", "-keyout", folder / "key.pem"]
        names = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        run("openssl", "req", "-x509", *key, *names, "-out", self.certificate)
        (folder / "slapd.conf").write_text(CONFIG.format(folder=folder, base=BASE, manager=MANAGER))

    @contextlib.contextmanager
    def running(self):
        listeners = f"{self.url} ldap://127.0.0.1:{self.port}"
        words = ["/usr/sbin/slapd", "-d", "0", "-f", self.folder / "slapd.conf", "-h", listeners]
        with serving(words, lambda: is_listening(self.port)) as self.process:
            self.change(START)
            yield self

    def change(self, ldif):
        login = ["-x", "-H", self.url, "-D", MANAGER, "-w", "manager"]
        env = {"LDAPTLS_CACERT": str(self.certificate)}
        run("ldapmodify", "-a", *login, stdin=ldif.encode(), env=env)

    def add_person(self, name, **more):
        fields = {"cn": f"{name.title()} Roth", "sn": "Roth", "userPassword": "secret"} | more
        lines = [f"{key}: {value}" for key, value in fields.items()]
        self.change("\n".join([f"dn: {dn_of(name)}", "objectClass: inetOrgPerson", *lines]))

    def add_group(self, name, *members):
        lines = [f"member: {dn_of(member)}" for member in members]
        self.change(
            "\n".join([f"dn: cn={name},ou=groups,{BASE}", "objectClass: groupOfNames", *lines])
        )

    def delete(self, dn):
        self.change(f"dn: {dn}\nchangetype: delete")

    def settings(self, **changes):
        """The section for config.ini. A value of None leaves its key out."""
        values = {
            "url": self.url,
            "ca": self.certificate,
            "user": MANAGER,
            "password": "manager",
            "base": f"ou=people,{BASE}",
            "group_base": f"ou=groups,{BASE}",
            "interval": "1s",
        }
        lines = [f"{key} = {value}\n" for key, value in (values | changes).items() if value]
        return "[LDAP]\n" + "".join(lines)
