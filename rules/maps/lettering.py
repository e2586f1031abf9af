"""The letters that stand for names on a map."""

import re
from collections.abc import Iterable

_NUMBERED = re.compile(r"(.+?)(?: ?(\d{1,3}|(?<= )\?[A-Z]{1,2})(?: \(.+\))?)?", re.DOTALL)


def tags(names: Iterable[str]) -> dict[str, str]:
    """What is written on tokens: `Sentry 3` is S3 and `Hana` is Ha. Look-alikes get other letters."""
    stems: dict[str, str] = {}
    found = {}
    for name in sorted(names, key=lambda name: " ?" in name):  # the unseen take no letter from the seen
        stem, number = match.groups("") if (match := _NUMBERED.fullmatch(name)) else (name, "")
        if stem not in stems:
            initials = [word[0] for word in stem.split()[1:]]
            pairs = [stem[:1] + letter for letter in (*initials, *stem[1:].replace(" ", ""))]
            choices = [stem[:1], *pairs] if number else [*pairs, stem[:1]]
            free = (choice for choice in choices if choice not in stems.values())
            stems[stem] = next(free, f"{stem[:1]}·{len(stems)}·")
        found[name] = stems[stem] + number
    return found
