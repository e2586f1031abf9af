"""The real app in a child process, for browser tests and benchmarks.

with Server(folder, "--lan", "--host", "127.0.0.1") as server:
    page.goto(server.url + "/players")
"""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection
from pathlib import Path

import psutil

from scenarios.storage.database import Database
from scenarios.storage.library import Library

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, str(ROOT / "app.py"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """Listens on a free port of 127.0.0.1 and keeps its data in `data_dir`. Other options go to `Popen`."""

    def __init__(self, data_dir, *flags, command=COMMAND, env=None, port=None, **options):
        self.data_dir = Path(data_dir)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._call = [*command, "--port", str(self.port), "--data-dir", str(data_dir), "--no-browser", *flags]
        self._options = {"env": {**os.environ, **(env or {})}, **options}
        self._log = self.data_dir.with_name(f"server-{self.port}.log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self, patience=90):
        """Returns once it answers. No page has been asked for yet."""
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("wb") as log:
            self.process = self._spawn(log)
        deadline = time.monotonic() + patience
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if self.get("/_stcore/health").status == 200:
                    return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def _spawn(self, log):
        return subprocess.Popen(self._call, stdout=log, stderr=log, **self._options)

    def kill(self):
        """Ends it and its children without warning, as a crash would."""
        if self.process and self.process.poll() is None:
            children = psutil.Process(self.process.pid).children(recursive=True)
            for process in (self.process, *children):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def restart(self):
        """The same port and data, in a new process."""
        self.kill()
        return self.start()

    def store(self, scenario):
        """Adds a scenario to the library and opens it. Works before and after `start`."""
        with closing(Database(self.data_dir)) as database:
            library = Library(database)
            library.open(library.add(scenario))

    def edit(self, change):
        """Changes the open scenario, as another tab would."""
        with closing(Database(self.data_dir)) as database:
            library = Library(database)
            library.edit(library.open_id(), change)

    def saved(self):
        """The open scenario as it is stored now."""
        with closing(Database(self.data_dir)) as database:
            library = Library(database)
            return library.load(library.open_id()).scenario

    def get(self, path, method="GET", **headers):
        """One request, with no redirect followed. The response's content is its `body`."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=10)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            response.body = response.read()
            return response

    @property
    def output(self):
        """What it has written to the terminal."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def gm_link(self):
        """When locked: the address that gives a browser the GM's key."""
        return re.search(r"http://\S+key=\S+", self.output)[0]


class ForkedServer(Server):
    """A process of its own too, but on Linux a copy of one that has done the slow imports.

    It takes flags and `env`. Whatever tests or times the start itself needs a plain `Server`.
    """

    def _spawn(self, log):
        if sys.platform != "linux":
            return super()._spawn(log)
        call = {"arguments": self._call[1:], "env": self._options["env"], "log": log.name}
        print(json.dumps(call), file=_template().stdin, flush=True)
        return _Forked(int(_template().stdout.readline()))


class _Forked(psutil.Process):
    def poll(self):
        return None if self.is_running() else 1


@cache
def _template():
    command = [sys.executable, "-m", "tests.browser.template"]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
