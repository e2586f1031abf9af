"""The GM's guide as the app shows it. It is the manual's own page, which the wheel carries."""

from pathlib import Path

from scenarios.text.catalogue import Language

_FILES: dict[Language, str] = {"en": "guide.md", "ko": "guide.ko.md"}


def sections(language: Language) -> dict[str, str]:
    """Markdown by heading. The head and the last section link to files that only the manual has."""
    text = (Path(__file__).parents[2] / "docs" / _FILES[language]).read_text(encoding="utf-8")
    parts = (section.partition("\n") for section in text.split("\n## ")[1:-1])
    return {heading: body.strip() for heading, _, body in parts}
