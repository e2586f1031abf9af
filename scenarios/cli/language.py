"""Which language the command speaks."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from scenarios.cli.terminal import BAD_CALL, Stop
from scenarios.text.catalogue import LANGUAGES, Language

_WINDOWS_KOREAN = 0x12


def system_language() -> Language:
    return (
        "ko" if _locale_name().lower().replace("-", "_").startswith(("ko_", "ko.", "ko:", "korean")) else "en"
    )


def _locale_name() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return f"{name}."
    if sys.platform == "win32":
        import ctypes

        return (
            "korean" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_KOREAN else ""
        )
    if sys.platform == "darwin":
        with suppress(OSError):
            return subprocess.run(
                ["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True
            ).stdout
    return ""


def take_language(arguments: Sequence[str], language: Language) -> tuple[Language, list[str]]:
    """Takes `--lang` out before anything is parsed, so that help and usage errors obey it too."""
    rest, words = [], iter(arguments)
    for word in words:
        option, equals, value = word.partition("=")
        if option == "--lang":
            value = (value if equals else next(words, "")).lower()
            if value not in LANGUAGES:
                raise Stop(BAD_CALL, "command.usage.language")
            language = value
        else:
            rest += [word, *words] if word == "--" else [word]
    return language, rest
