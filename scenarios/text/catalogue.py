"""Reads the catalogues: a folder a language, a TOML file an area.

The key `terms.stat.grace` is `grace` under `[stat]` in `terms.toml`. A text is a format string, with one
addition for English plurals: `{count:wound|wounds}`.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal, get_args

Language = Literal["en", "ko"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        one, plural, many = format_spec.partition("|")
        if plural:
            return one if value == 1 else many
        return format(value, format_spec)


def _entries(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _entries(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value


@cache
def _area(language: Language, area: str) -> dict[str, str]:
    file = Path(__file__).with_name(language) / f"{area}.toml"
    return dict(_entries(area, tomllib.loads(file.read_text(encoding="utf-8"))))


def catalogue(language: Language) -> dict[str, str]:
    """Every text of a language, by key."""
    files = sorted(Path(__file__).with_name(language).glob("*.toml"))
    return {key: text for file in files for key, text in _area(language, file.stem).items()}


def say(language: Language, key: str, /, **values: object) -> str:
    """The text of `key` as plain text. An unknown key is a bug, and raises `KeyError`."""
    text = _area(language, key.partition(".")[0])[key]
    # `format_map` is many times faster, and a click on the tracker words hundreds of texts.
    return _Wording().vformat(text, (), values) if "|" in text else text.format_map(values)
