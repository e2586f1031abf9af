"""A real nginx with TLS on loopback, set up as the manual says."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

NAME = "table.test"
MANUAL = Path(__file__).parents[2] / "docs" / "online.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def require():
    if not NGINX or not shutil.which("openssl"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx and openssl are not both installed")


@contextmanager
def proxy(folder, port, app_port):
    """Offers the app at `https://NAME:port`, under a certificate that no browser trusts."""
    certify = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={NAME}"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *certify.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    [site] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8501": f"127.0.0.1:{app_port}",
        "table.example.com": NAME,
        "/etc/ssl/table/": "",
    }
    for theirs, here in ours.items():
        assert theirs in site
        site = site.replace(theirs, here)
    buffers = "".join(f"{kind}_temp_path {kind};" for kind in _BUFFERS)
    alone = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ {buffers} {site} }}", "utf-8")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            while not _listens(port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
