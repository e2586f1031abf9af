"""The columns of a sheet of enemies, weapons, dolls or abilities, and the headers that name them."""

import re
from functools import cache, lru_cache
from typing import Literal, get_args

from rules.plan.abilities import Ability
from rules.plan.sheets import Doll, Enemy, Weapon
from scenarios.reading.spelling import fold, plain
from scenarios.text.catalogue import LANGUAGES, Language, say
from scenarios.text.problems import field_label

SheetList = Literal["enemies", "weapons", "party", "abilities"]
SHEET_LISTS: tuple[SheetList, ...] = get_args(SheetList)
Entry = Enemy | Weapon | Doll | Ability

MODELS: dict[SheetList, type[Entry]] = {
    "enemies": Enemy,
    "weapons": Weapon,
    "party": Doll,
    "abilities": Ability,
}
# The fields of a character that list names.
CARRIED = ("weapons", "gear", "abilities")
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
    "abilities": "ability skill skills special_ability special_abilities 스킬 특기 특수_능력",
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
_ABILITY = {
    "when": "trigger timing 발동 시점 타이밍 언제",
    "cost": "points ap 비용 코스트",
    "range": "사거리",
    "wound_at_most": "체력_조건 체력_이하",
    "every": "간격",
    "die_at_least": "die dice 주사위 주사위_조건",
    "uses": "횟수",
    "who": "target 누구",
    "radius": "범위",
    "amount": "damage 피해량",
    "evasion_penalty": "회피_페널티",
    "penetration": "관통",
    "modifiers": "modifier 수정",
    "turns": "duration 지속 지속_시간",
    "enemy": "calls 적",
}
_OTHER_HEADERS = {"enemies": _CHARACTER, "weapons": _WEAPON, "party": _CHARACTER, "abilities": _ABILITY}
_SINGULAR = {
    "enemies": "terms.people.enemy",
    "weapons": "terms.weapon.weapon",
    "party": "terms.people.doll",
    "abilities": "terms.ability.ability",
}


def are_alike(one: SheetList, other: SheetList) -> bool:
    """Dolls and enemies share their columns."""
    return _OTHER_HEADERS[one] is _OTHER_HEADERS[other]


def header(language: Language, key: str, list_name: str = "") -> str:
    """English sheets use the keys of the scenario file."""
    return key if language == "en" else field_label(language, key, list_name)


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
    others = _ANY | _OTHER_HEADERS[list_name]
    words: dict[str, str] = {}
    for key in (key for key in MODELS[list_name].model_fields if key != "portrait"):
        labels = (field_label(language, key, list_name) for language in LANGUAGES)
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
    if (numbered := known.get(whole.rstrip("0123456789"))) in (*CARRIED, "notes"):
        return numbered
    fields = {known.get(part) for part in parts}
    return fields.pop() if len(fields) == 1 else None
