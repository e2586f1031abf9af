"""A scenario as a line of text to paste into a chat: `EW1.` and then its file, deflated, in base 64."""

import base64
import json
import re
import zlib

from rules.plan.plans import Scenario
from scenarios.file import read_scenario, write_scenario
from scenarios.reading.bad_file import MAX_BYTES, BadFile, check_size
from scenarios.reading.decoding import decode

_VERSION = 1
_START = re.compile(r"EW([0-9]{1,3})\.")
# What chats and mail put into a long line: breaks, invisible spaces, soft hyphens and quotation marks.
_PADDING = str.maketrans("", "", ">\xad\u200b\u200c\u200d\u2060\ufeff")


def write_code(scenario: Scenario) -> str:
    """Plain base 64, because chats take the underscores of the URL-safe kind for italics."""
    compact = json.dumps(json.loads(write_scenario(scenario)), ensure_ascii=False, separators=(",", ":"))
    return f"EW{_VERSION}.{base64.b64encode(zlib.compress(compact.encode(), 9)).decode().rstrip('=')}"


def read_code(text: str) -> Scenario:
    """Finds the code in a pasted message. Raises `BadFile`."""
    check_size(len(text))
    text = "".join(text.translate(_PADDING).split())
    start = _START.search(text)
    if start is None:
        raise BadFile.because("problem.code.missing")
    if int(start[1]) > _VERSION:
        raise BadFile.because("problem.newer", version=int(start[1]), known=_VERSION)
    digits = re.split("[^A-Za-z0-9+/]", text[start.end() :], maxsplit=1)[0]
    inflater = zlib.decompressobj()
    try:
        # The stream marks its own end, so words after the code do no harm.
        data = inflater.decompress(base64.b64decode(digits + "A" * (-len(digits) % 4)), MAX_BYTES + 1)
    except zlib.error:
        raise BadFile.because("problem.code.damaged") from None
    check_size(len(data))
    if not inflater.eof:
        raise BadFile.because("problem.code.damaged")
    return read_scenario(data)


def read_shared(data: bytes) -> Scenario:
    """A scenario file or a code, since chats turn a long message into a text file. Raises `BadFile`."""
    text = decode(data)
    is_code = not text.lstrip().startswith(("{", "/")) and _START.search("".join(text[:5_000].split()))
    return read_code(text) if is_code else read_scenario(data)
