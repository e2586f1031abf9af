"""A process that has loaded what every server loads, and forks a server for each line that it reads.

It holds nothing of `pages`, whose modules register their components with a running Streamlit.
"""

import gc
import json
import os
import runpy
import signal
import sys
from importlib import import_module

from scenarios.forecasts import compiling

SLOW_TO_IMPORT = [
    "streamlit.web.cli",
    "uvicorn",
    "pandas",
    "pyarrow",
    "plotly.graph_objects",
    "scenarios.cli",
    "scenarios.playing",
]


def wait_for_a_call():
    """Returns only in a child. The template itself ends with its input, and so with the tests."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # a killed server then leaves no zombie
    for line in sys.stdin:
        if not (child := os.fork()):
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            return json.loads(line)
        print(child, flush=True)
    os._exit(0)


def serve(arguments, env, log):
    os.environ.update(env)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    output = os.open(log, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(output, stream)
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    for name in SLOW_TO_IMPORT:
        import_module(name)
    if compiling.is_cached():
        compiling.load()
    gc.freeze()  # or each child's first collection would copy all of this
    serve(**wait_for_a_call())
