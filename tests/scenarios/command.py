"""Calls the command in this process: `code, out, err = everwinter("check", path)`."""

import io
from contextlib import redirect_stderr, redirect_stdout

from scenarios import cli


def everwinter(*arguments, serve=None, encoding="utf-8", language="en"):
    """With `language=None`, the system's is used."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, newline="") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        code = cli.call([*(["--lang", language] if language else []), *map(str, arguments)], serve)
    out.flush()
    return code, *(stream.buffer.getvalue().decode(encoding) for stream in (out, err))
