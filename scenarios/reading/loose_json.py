"""JSON as people edit it by hand: with comments and trailing commas."""

import json
import re
from collections import Counter
from typing import Any

from rules.plan.limits import MAX_ENTRIES
from scenarios.reading.bad_file import MAX_NESTING, BadFile

# More than a scenario at every limit needs, and few enough to parse within a second.
_MAX_VALUES = 500_000
# Every pattern consumes what it scans, so the time taken grows only with the length of the file.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENTS = re.compile(rf'((?:{_STRING}|[^"/]++|/(?![/*]))*+)((?:(?://[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))\s*+)*+)')
_LAST_COMMAS = re.compile(rf'((?:{_STRING}|[^",]++|,(?!\s*+[\]}}]))*+),?')
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))


class Repeating(dict[str, Any]):
    """An object that gives some key twice. JSON would keep the last value without a word."""

    repeated: list[str]


def parse(text: str) -> Any:
    if text.count(",") + text.count("/") > _MAX_VALUES:
        raise BadFile.because("problem.limit.values", most=_MAX_VALUES, entries=MAX_ENTRIES)
    try:
        try:
            value = json.loads(text, object_pairs_hook=_object)
        except json.JSONDecodeError:
            text = _strict(text)
            value = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from None
    except RecursionError:
        raise BadFile.because("problem.limit.nesting", most=MAX_NESTING) from None
    except ValueError:
        raise BadFile.because("problem.json.long_number") from None
    if _too_deep(text):
        raise BadFile.because("problem.limit.nesting", most=MAX_NESTING)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    repeating = Repeating(members)
    repeating.repeated = [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]
    return repeating


def _strict(text: str) -> str:
    """Blanks comments and trailing commas out, so that errors keep their line and column."""
    text = _COMMENTS.sub(lambda match: match[1] + _blank(match[2]), text)
    return " ".join(_LAST_COMMAS.findall(text))


def _blank(comment: str) -> str:
    return "\n" * comment.count("\n") + " " * len(comment.rpartition("\n")[2])


def _too_deep(text: str) -> bool:
    """`text` is valid JSON. Each pass takes away the innermost brackets."""
    marks = text.encode("ascii", "ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = marks.translate(bytes.maketrans(b"{}", b"[]"), _ALL_BUT_BRACKETS)
    brackets = b"".join(marks.split(b'"')[::2])
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def _syntax_error(error: json.JSONDecodeError) -> BadFile:
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        cause = "cut_short"
    elif rest[0] in "“”‘’'":
        cause = "quotes"
    elif error.msg.startswith("Invalid control"):
        cause = "open_text"
    elif "escape" in error.msg:
        cause = "backslash"
    elif "','" in error.msg:
        cause = "comma"
    else:
        cause = "syntax"
    place = ("line", error.lineno, "column", error.colno)
    return BadFile.because(f"problem.json.{cause}", place, near=rest.partition("\n")[0][:20])
