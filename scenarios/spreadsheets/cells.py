"""Text and lists of names inside one spreadsheet cell, written so that they read back the same."""

import re
from collections.abc import Container, Iterable

from scenarios.reading.decoding import clean_line

_FORMULA_MARKS = tuple("=+-@＝＋－＠")
_NAME = re.compile(r'\s*+(?:"((?:[^"]|"")*+)"\s*+(?=[,;、，\n]|$)|([^,;、，\n]++))')


def _needs_guard(text: str) -> bool:
    text = text.lstrip("'")
    return text.startswith(_FORMULA_MARKS) or text != text.strip()


def guarded(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text, and keeps its outer spaces."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell.strip()


def join_names(names: Iterable[str]) -> str:
    return "; ".join(
        '"' + name.replace('"', '""') + '"' if re.search('[,;、，"]', name) else name for name in names
    )


def split_names(cell: str, known: Container[str]) -> list[str]:
    """Names between commas, semicolons or line breaks. One that holds such a mark is quoted, or alone."""
    names = [clean_line(quoted.replace('""', '"') or bare) for quoted, bare in _NAME.findall(cell.strip())]
    if clean_line(cell) in known and not all(name in known for name in names):
        return [clean_line(cell)]
    return [name for name in names if name]
