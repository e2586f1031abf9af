"""An ability's modifiers inside one cell, such as "shot +1; move -2.5"."""

import re
from functools import cache

from rules.plan.abilities import Modifiers
from rules.plan.problems import Problem
from rules.plan.references import Spelling
from scenarios.reading.spelling import fold, plain
from scenarios.reading.validation import shown
from scenarios.text.catalogue import LANGUAGES, Language
from scenarios.text.problems import field_label

_OTHER_WORDS = {
    "shot": "shots shooting 사격",
    "melee": "근접",
    "penetration": "관통",
    "damage": "피해 데미지 대미지",
    "toughness": "방어",
    "check": "checks 판정",
    "treatment": "치료",
    "points": "ap",
    "move": "movement 이동 무브",
}
# A comma between two digits is a decimal mark.
_BETWEEN = re.compile(r"[;、/\n]|(?<![0-9]),|,(?![0-9])")
_AMOUNT = r"(?P<amount>[+-]? ?[0-9]+([.,][0-9]+)?( ?cm)?)"
_FORMS = (
    re.compile(rf"(?P<word>[^0-9+]*?[^\W0-9])[ :=]*{_AMOUNT}"),
    re.compile(rf"{_AMOUNT} ?(to )?(?P<word>[^\W0-9][^0-9+]*)"),
)


def join_modifiers(language: Language, modifiers: Modifiers) -> str:
    """English sheets use the keys of the scenario file."""
    return "; ".join(
        f"{key if language == 'en' else field_label(language, key, 'modifiers')} {amount:+.15g}"
        for key, amount in modifiers
        if amount
    )


@cache
def _words() -> dict[str, str]:
    return {
        word: key
        for key in Modifiers.model_fields
        for word in (
            key,
            *(field_label(language, key, "modifiers") for language in LANGUAGES),
            *_OTHER_WORDS.get(key, "").split(),
        )
    }


def split_modifiers(cell: str) -> tuple[dict[str, str], list[Problem]]:
    """Each modifier's amount as it was typed, and what could not be read. The problems have no place yet."""
    keys = {fold(word): key for word, key in _words().items()}
    amounts: dict[str, str] = {}
    problems = []
    for part in filter(None, (" ".join(each.split()) for each in _BETWEEN.split(plain(cell[:1000])))):
        found = next(filter(None, (form.fullmatch(part) for form in _FORMS)), None)
        if found is None:
            problems.append(Problem("sheet.modifier.form", (), {"value": shown(part)}))
        elif (key := keys.get(fold(found["word"]))) is None:
            values = {"value": shown(found["word"]), **Spelling(_words()).hint(found["word"])}
            problems.append(Problem("sheet.modifier.unknown", (), values))
        elif key in amounts:
            problems.append(Problem("sheet.modifier.repeated", (), {"value": shown(found["word"])}))
        else:
            amounts[key] = found["amount"].replace(" ", "")
    return amounts, problems
