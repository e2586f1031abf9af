"""The columns of a sheet of enemies, weapons or dolls, and the headers that name them."""

import re
from functools import cache, lru_cache
from typing import Literal, get_args

from rules.plan.sheets import Doll, Enemy, Weapon
from scenarios.reading.spelling import fold, plain
from scenarios.text.catalogue import LANGUAGES, Language, say
from scenarios.text.problems import field_label

SheetList = Literal["enemies", "weapons", "party"]
SHEET_LISTS: tuple[SheetList, ...] = get_args(SheetList)
Entry = Enemy | Weapon | Doll

MODELS: dict[SheetList, type[Entry]] = {"enemies": Enemy, "weapons": Weapon, "party": Doll}
# The fields of an entry whose choices are worded in a table of `terms.toml` by that name.
WORDED_CHOICES = ("kind", "tactic", "when", "who", "effect")

# Besides a field's key and its label in each language. The book's p differs between the two.
_ANY = {
    "name": "명칭",
    "notes": "note 비고 설명 노트 memo remark remarks comment comments description 특이_사항",
}
_CHARACTER = {
    "wound": "w wounds hp",
    "cognition": "c 인지",
    "precision": "p",
    "toughness": "t 방어",
    "brute": "b",
    "grace": "g",
    "weapons": "weapon 무장 주무기 보조무기 부무기 main_weapon primary_weapon secondary_weapon sidearm",
    "gear": "equipment",
}
_WEAPON = {
    "kind": "type 분류 유형",
    "range": "r 사거리",
    "damage": "d 피해 데미지 대미지",
    "rate": "f firing_rate fire_rate rate_of_fire 연사",
    "penetration": "p 관통",
    "accuracy": "명중",
    "evasion_penalty": "회피_페널티",
    "cost": "price 금액 비용",
    "load": "weight 용량",
}
_SINGULAR = {"enemies": "terms.people.enemy", "weapons": "terms.weapon.weapon", "party": "terms.people.doll"}


def header(language: Language, key: str) -> str:
    """English sheets use the keys of the scenario file."""
    return key if language == "en" else field_label(language, key)


@cache
def titles(list_name: SheetList) -> frozenset[str]:
    """What the list, or one of its entries, is called. Folded."""
    words = [
        word for lang in LANGUAGES for word in (field_label(lang, list_name), say(lang, _SINGULAR[list_name]))
    ]
    return frozenset(map(fold, words))


@cache
def headers(list_name: SheetList) -> dict[str, str]:
    """Every header of a list, with the field that it names."""
    others = _ANY | (_WEAPON if list_name == "weapons" else _CHARACTER)
    words: dict[str, str] = {}
    for key in MODELS[list_name].model_fields:
        labels = (field_label(language, key) for language in LANGUAGES)
        words |= dict.fromkeys((key, *labels, *others.get(key, "").split()), key)
    return words


@cache
def _folded(list_name: SheetList) -> dict[str, str]:
    names = (title + fold(header(lang, "name")) for title in titles(list_name) for lang in LANGUAGES)
    return dict.fromkeys(names, "name") | {fold(word): key for word, key in headers(list_name).items()}


@lru_cache(maxsize=4096)
def _pieces(cell: str) -> tuple[str, frozenset[str]]:
    """The whole of a header and its parts, folded."""
    cell = plain(cell)
    parts = re.split(r"[-()\[\]/:\n]", re.sub(r"[\s_]cm$", "", cell))
    whole = fold(cell)
    return whole, frozenset({whole} if parts == [cell] else map(fold, parts)) - {"", "cm"}


def field_of(list_name: SheetList, cell: str) -> str | None:
    """The field that a header names. It may say so twice, as in `체력 (W)`, and a range may add cm."""
    known, (whole, parts) = _folded(list_name), _pieces(cell[:100])
    if whole in known:
        return known[whole]
    if (numbered := known.get(whole.rstrip("0123456789"))) in ("weapons", "gear", "notes"):
        return numbered
    fields = {known.get(part) for part in parts}
    return fields.pop() if len(fields) == 1 else None
