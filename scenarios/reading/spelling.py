"""Numbers, switches and choices as people type them, in either language."""

import re
import unicodedata
from functools import cache

from scenarios.text.catalogue import LANGUAGES, say

_MINUS = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,3})?")
_THOUSANDS = re.compile(
    r"[+-]?[1-9][0-9]{0,2}(?P<mark>[,.' ])[0-9]{3}((?P=mark)[0-9]{3})*(?P<cents>[.,][0-9]+)?"
)
_CENTIMETRES = re.compile(r"\s*(cm|센티미터|센티|센치)$")
# Where these are used, a comma can only mark thousands. Korean Windows saves ₩ as a backslash.
_MONEY = re.compile(r"[$₩\\£¥]\s*(?P<after>.+)|(?P<before>.+?)\s*원")
_LENGTHS = ("range", "radius", "move", "distance", "x", "y", "width", "height", "adjacent_cm", "step_cm")
_UNITS: dict[str | int, str] = {
    "die_at_least": r"\+|이상",
    "wound_at_most": "이하",
    "uses": "회|번",
    "turns": "턴|turns?",
    "from_round": "라운드",
    "every": "라운드|rounds?",
}
# Only these run to thousands, so only here can 3.000 be anything but three.
_PRICES = ("cost", "load", "funds", "capacity")

_YES = ("true", "yes", "y", "o", "1", "1.0", "on", "✓", "✔", "○", "참", "예", "네", "있음")
_NO = ("false", "no", "n", "0", "0.0", "off", "-", "거짓", "아니오", "아니요", "없음")
SWITCHES = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)

# The tables of `terms.toml` that word a field's choices.
_CHOICE_TERMS = (
    "kind",
    "tactic",
    "cover",
    "side",
    "objective",
    "stat",
    "when",
    "who",
    "effect",
    "at",
    "rollers",
)
_OTHER_WORDS = {
    "kind": {"melee": "근접 melee_weapon", "assault": "돌격 assault_weapon", "heavy": "heavy_weapon"},
    "when": {
        "always": "항상 상시 패시브 passive",
        "action": "액션 행동",
        "opening": "pre-action",
        "turn_start": "턴_시작 턴_시작_시 start_of_turn",
        "falls": "쓰러졌을_때",
    },
    "who": {"self": "자신 자기 본인", "foes": "적 enemies", "allies": "아군", "everyone": "전원 전체 all"},
    "at": {"before": "전 이전 전투_전", "between": "사이 중간 전투_사이", "after": "후 이후 전투_후"},
    "rollers": {"best": "one 대표 한_명", "each": "all everyone 전원 모두 각자"},
    "effect": {"heal": "회복 치료", "wound": "피해", "modify": "상태 condition"},
}


class Ambiguous(ValueError):
    """A number such as 1,500, which is one and a half in some countries."""


def plain(text: str) -> str:
    """Without full-width forms, typographic minus signs, capitals or surrounding space."""
    return unicodedata.normalize("NFKC", text).translate(_MINUS).casefold().strip()


def fold(word: str) -> str:
    """What is left of a header or a choice when case, spacing and punctuation do not count."""
    return re.sub(r"[\W_]+", "", plain(word))


def number(text: str, field: str | int = "") -> int | float:
    """Raises `ValueError` for anything else. A number may name only its own field's unit or currency."""
    text = plain(text[:100]).removeprefix("'")
    if field in _LENGTHS:
        text = _CENTIMETRES.sub("", text)
    if field in _UNITS:
        text = re.sub(rf"\s*({_UNITS[field]})$", "", text)
    money = _MONEY.fullmatch(text) if field in ("cost", "funds") else None
    if money:
        text = re.sub(r",(?=[0-9]{3}\b)", "", money["after"] or money["before"])
    if (grouped := _THOUSANDS.fullmatch(text)) and not (grouped["cents"] or "").startswith(grouped["mark"]):
        lone = text.count(grouped["mark"]) == 1 and not grouped["cents"]
        padded_price = field in _PRICES and grouped["mark"] == "." and text.endswith("0")
        if lone and (grouped["mark"] == "," or padded_price):
            raise Ambiguous(text)
        if not (lone and grouped["mark"] == "."):
            text = text.replace(grouped["mark"], "")
    text = text.replace(",", ".")
    if not _NUMBER.fullmatch(text):
        raise ValueError(text)
    value = float(text)
    return int(value) if value.is_integer() else value


@cache
def choice_words(choices: tuple[str, ...]) -> dict[str, str]:
    """Each way of writing one of `choices`, folded, with the choice that it means."""
    words = {fold(choice): choice for choice in choices}
    for table in _CHOICE_TERMS:
        try:
            terms = {say(lang, f"terms.{table}.{choice}"): choice for lang in LANGUAGES for choice in choices}
        except KeyError:
            continue
        words |= {fold(term): choice for term, choice in terms.items()}
        others = _OTHER_WORDS.get(table, {})
        words |= {fold(word): choice for choice in choices for word in others.get(choice, "").split()}
    return words
