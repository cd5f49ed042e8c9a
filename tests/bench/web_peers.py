"""The web servers that the dashboard is measured beside. Each yields its address."""

import contextlib
import os

from support.programs import BUILD, SOURCE, free_port, is_listening, serving

TOMCAT = """<Server port="-1"><Service name="Catalina">
<Connector address="127.0.0.1" port="{port}"/>
<Engine name="Catalina" defaultHost="localhost"><Host name="localhost" appBase="webapps">
<Context path="/examples" docBase="/usr/share/tomcat10-examples/examples"/>
</Host></Engine></Service></Server>"""

CGIT = """server.modules = ("mod_alias", "mod_setenv", "mod_cgi")
server.bind = "127.0.0.1"
server.port = {port}
server.document-root = "{folder}"
alias.url = ("/cgit" => "/usr/lib/cgit/cgit.cgi")
cgi.assign = (".cgi" => "")
setenv.add-environment = ("CGIT_CONFIG" => "{folder}/cgitrc")
"""


def lighttpd(config, port, folder):
    env = os.environ | {"FLR_WEB_HOST": "127.0.0.1", "FLR_WEB_PORT": str(port)}
    words = ["/usr/sbin/lighttpd", "-D", "-f", config]
    return serving(words, lambda: is_listening(port), cwd=folder, env=env)


@contextlib.contextmanager
def bare_loop(folder):
    """Behind lighttpd, with the dashboard's own configuration."""
    port = free_port()
    with (
        serving([BUILD / "test/bare_fcgi"], (folder / "fcgi.sock").exists, cwd=folder),
        lighttpd(SOURCE / "conf/lighttpd.conf", port, folder),
    ):
        yield f"http://127.0.0.1:{port}/healthz"


@contextlib.contextmanager
def tomcat(folder):
    port = free_port()
    (folder / "conf").mkdir()
    (folder / "conf/server.xml").write_text(TOMCAT.format(port=port))
    env = {"PATH": "/usr/bin:/bin", "CATALINA_BASE": str(folder), "CATALINA_TMPDIR": str(folder)}
    words = ["/usr/share/tomcat10/bin/catalina.sh", "run"]
    with serving(words, lambda: is_listening(port), env=env):
        yield f"http://127.0.0.1:{port}/examples/servlets/servlet/HelloWorldExample"


@contextlib.contextmanager
def cgit(folder, repository):
    """With its defaults: no cache, and no syntax colours."""
    port = free_port()
    (folder / "cgitrc").write_text(f"virtual-root=/cgit\nrepo.url=c\nrepo.path={repository}\n")
    (folder / "cgit.conf").write_text(CGIT.format(port=port, folder=folder))
    with lighttpd(folder / "cgit.conf", port, folder):
        yield f"http://127.0.0.1:{port}/cgit/c"
