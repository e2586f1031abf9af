"""What every subcommand shares: its files, its two streams and its exit codes."""

import codecs
import errno
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, TextIO

import typer

from rules.plan.pictures import picture_names
from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from scenarios.exchange import bundle
from scenarios.file import write_scenario
from scenarios.reading.bad_file import MAX_BYTES, BadFile
from scenarios.reading.decoding import clean_line, clean_text
from scenarios.reading.pictures import Picture
from scenarios.text.catalogue import Language, say
from scenarios.text.problems import describe

FAILED = 1
BAD_CALL = 2

# Whether a path can be read is found out by reading it: that is a bad file, not a bad call.
File = Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="command.option.file")]
Out = Annotated[
    Path | None, typer.Option("-o", "--out", metavar="OUT", readable=False, help="command.option.out")
]
AsJson = Annotated[bool, typer.Option("--json", help="command.option.json")]

_REASONS = {
    errno.ENOENT: "missing",
    errno.ENOTDIR: "missing",
    errno.EISDIR: "folder",
    errno.EACCES: "denied",
    errno.EROFS: "denied",
    errno.ENOSPC: "full",
}
_IN_ASCII = str.maketrans(
    {"“": '"', "”": '"', "›": ">", "…": "...", "−": "-", "–": "-", "×": "x", "±": "+/-"}
)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_IN_ASCII)
    return text.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("everwinter.nearest", _nearest)


class Stop(Exception):
    """Ends the command with the catalogue's text for `key` on standard error."""

    def __init__(self, exit_code: int, key: str, /, **values: object) -> None:
        self.exit_code, self.key, self.values = exit_code, key, values


@dataclass
class Terminal:
    """Results go to standard output; messages go to standard error."""

    language: Language
    _inputs: list[Path] = field(default_factory=list)
    pictures: dict[str, Picture] = field(default_factory=dict)  # that came with the files read

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, key, **values)

    def show(self, text: str = "") -> None:
        _print(sys.stdout, text)

    def complain(self, text: str) -> None:
        _print(sys.stderr, text)

    def tell(self, key: str, /, **values: object) -> None:
        self.complain(self.say(key, **values))

    def report(self, problems: Iterable[Problem], scenario: Scenario | None = None) -> None:
        """Messages about the file last read."""
        source = f"{self._inputs[-1]}: " if self._inputs else ""
        for problem in problems:
            self.complain(source + describe(self.language, problem, scenario))

    def show_json(self, result: object) -> None:
        """Escaped where the stream is not UTF-8, so that it is valid JSON in any encoding."""
        escape = codecs.lookup(sys.stdout.encoding).name != "utf-8"
        print(json.dumps(result, indent=2, ensure_ascii=escape), flush=True)

    def show_table(self, rows: Sequence[Sequence[str]], *, head: bool = True, left: int = 1) -> None:
        """The first `left` columns are aligned left, and the others, for figures, right."""
        cells = [[clean_line(cell) for cell in row] for row in rows]
        widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
        if head:
            cells.insert(1, ["-" * each for each in widths])
        for row in cells:
            gaps = (" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True))
            padded = (row[at] + gap if at < left else gap + row[at] for at, gap in enumerate(gaps))
            self.show(("" if head else "  ") + "  ".join(padded).rstrip())

    def read(self, path: Path, most: int = MAX_BYTES) -> bytes:
        """No more than it takes to see that the file is too large. `-` is standard input."""
        self._inputs.append(path)
        try:
            with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
                data = file.read(most + 1)
                return (
                    data + file.read(bundle.MAX_BYTES) if len(data) > most and bundle.is_zip(data) else data
                )
        except OSError as error:
            raise BadFile.because("command.cannot_read", reason=self.reason(error)) from error

    def load(self, path: Path) -> Scenario:
        """Also says which of its pictures are missing."""
        opened = self.open(path)
        self.report(opened.missing(), opened.scenario)
        return opened.scenario

    def open(self, path: Path) -> bundle.Bundle:
        opened = bundle.read_bundle(self.read(path))
        self.pictures |= opened.pictures
        return opened

    def save(self, scenario: Scenario, out: Path | None) -> None:
        """With its `pictures`, if `out` is a zip."""
        if out and out.suffix.lower() == ".zip":
            self.write(bundle.write_zip(scenario, self.pictures.get), out)
            return
        self.write(write_scenario(scenario), out)
        if count := len(self.pictures.keys() & picture_names(scenario)):
            self.tell("pictures.left_out", count=count)

    def write(self, data: bytes, out: Path | None) -> None:
        """To `out` or to standard output, but never over a file that this call has read."""
        if out is None or str(out) == "-":
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
            return
        try:
            if out.exists() and any(path.exists() and out.samefile(path) for path in self._inputs):
                raise Stop(BAD_CALL, "command.overwrites_input", path=out)
            _replace(out, data)
        except OSError as error:
            raise Stop(FAILED, "command.cannot_write", path=out, reason=self.reason(error)) from error
        self.tell("command.written", path=out)

    def reason(self, error: OSError) -> str:
        known = _REASONS.get(error.errno or 0)
        return self.say(f"command.reason.{known}") if known else str(error.strerror)


def width(text: str) -> int:
    """Columns on a terminal, where a Hangul syllable takes two."""
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 0 if unicodedata.combining(c) else 1 for c in text
    )


def _print(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    print(clean_text(text).encode(encoding, "everwinter.nearest").decode(encoding), file=stream, flush=True)


def _replace(path: Path, data: bytes) -> None:
    """A write that fails leaves an older file whole."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".everwinter-{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            path.open("ab").close()  # a rename would ignore that the file is read-only
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
