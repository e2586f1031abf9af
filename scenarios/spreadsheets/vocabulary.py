"""What GMs write in a sheet besides its entries: totals, headings, notes, and the names of its lists."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.plan.abilities import WHENS
from scenarios.reading.spelling import choice_words, fold, number, plain
from scenarios.spreadsheets.columns import SheetList

Way = Literal["sum", "average", "highest", "lowest", "median", "count"]


class Tally(NamedTuple):
    """What a label says that its figures are. Unless it is `sure`, it may as well be a name."""

    way: Way
    sure: bool


_LISTS: dict[SheetList, str] = {
    "enemies": r"enem(y|ies)|monsters?|mobs?|foes?|npcs?|boss(es)?|minions?|bestiary"
    r"|적(군|들|목록|리스트|데이터)?|(몬스터|에너미|보스|잡몹|몹|괴물)(들|목록|리스트|데이터)?",
    "weapons": r"weapons?|guns|armou?ry|arsenal|(무기|총기)(고|들|목록|리스트|데이터)?",
    "party": r"party|dolls?|pcs?|players?|heroes|(파티원?|인형|플레이어|아군)(들|목록|리스트|데이터)?",
    "abilities": r"abilit(y|ies)|skills?|((특수)?능력|스킬|특기)(들|목록|리스트|데이터)?",
}
_NAME_HEADER = re.compile(
    rf"({'|'.join(_LISTS.values())}|characters?|units?|캐릭터|유닛|개체)(names?|이름|명칭?)?"
)
_CORNER = re.compile(r"stats?|attributes?|fields?|items?|항목|능력치|스탯|구분")
_NUMBERING = re.compile(r"#|№|(no|nr|num|id|index)\.?|번호|순번|연번|순서")

# No enemy is called just this, but Max and Average Joe are names.
_TALLIES: dict[Way, str] = {
    "average": r"averages?|avg|\w*평균[값치]?",
    "sum": r"(sub|grand)?totals?|sums?|\w*(합계|소계|총계|총합|누계|합산|총액)|계|합|토탈",
}
_MAYBE_TALLIES: dict[Way, str] = {
    "count": r"count|number|headcount|개수|수|마[리릿]수|인원수?",
    "highest": r"max(imum)?|highest|최[대댓고][값치]?",
    "lowest": r"min(imum)?|lowest|최[소솟저][값치]?",
    "median": r"median|중[앙간]값",
    "average": r"mean",
    "sum": r"all|overall|altogether|combined|summary|전체|전부|모두|총|집계|σ|∑",
}

_NOTE = re.compile(r"[*※#†]|//|(notes?|nb|todo|source|updated|주|주의|참고|비고|메모|출처|작성\w*)\s*[:)]")
_ORNAMENT = r"[-=~_─━■□▶▷►▼◆◇●★☆]"
_HEADING = re.compile(
    rf"{_ORNAMENT}.*{_ORNAMENT}|[■□▶▷►▼◆◇].*|[\[<(【〈《「][^\]>)】〉》」]*[\]>)】〉》」]|.*:"
    r"|(chapter|ch|act|part|scene|session|cycle|stage|episode|ep|wave|tier|챕터|사이클|세션|스테이지)"
    r"\.?\s*(\d+|[ivx]+\b|one\b|two\b|three\b).*|제?\s*\d+\s*(장|막|부|화|회차|단계|사이클|챕터)\b.*"
    r"|(small|large) fight|(작은|큰) ?전투|enemies|monsters|bosses|minions|elites|others|기타|.* (목록|list)"
)
_NOTHING = re.compile(r"[-ㅡᅳ―─]+|none|n/?a|n\.a\.|없음|해당\s*(사항)?\s*없음")

_NO_LIMIT = re.compile(r"∞|unlimited|no limit|무제한|제한\s*없음")


@lru_cache(maxsize=4096)
def figure(cell: str) -> float | None:
    """The number in a cell, if that is all there is."""
    if cell[:1].isalpha():
        return None
    try:
        return number(cell, "range")
    except ValueError:
        return None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|∑", plain(text[:100]))


def list_named(text: str) -> SheetList | None:
    """The list that a tab's name or a title speaks of. "Enemy weapons" are weapons, "enemy dolls" enemies."""
    words = _words(text)
    order: tuple[SheetList, ...] = ("weapons", "abilities", "enemies", "party")
    return next((each for each in order if any(re.fullmatch(_LISTS[each], word) for word in words)), None)


def heads_names(cell: str) -> bool:
    """Such as "Monster" or "캐릭터명", which head the names where no column is called "name"."""
    return bool(_NAME_HEADER.fullmatch(fold(cell[:100])))


def is_corner(cell: str) -> bool:
    """What stands where the names and the headers meet."""
    return not cell or bool(_CORNER.fullmatch(fold(cell[:100]))) or is_heading(cell)


def is_numbering(cell: str) -> bool:
    return bool(_NUMBERING.fullmatch(plain(cell[:100])))


def tally(text: str) -> Tally | None:
    """A label is sure if it ends in a word such as "total", or counts heads as "총 12마리" does."""
    words = _words(re.sub(r"(?<=\S)\s*\(.*", "", text[:100]))
    for way, pattern in _TALLIES.items():
        if words and (re.fullmatch(pattern, words[-1]) or re.fullmatch(pattern, "".join(words))):
            return Tally(way, True)
    if re.match(r"(총|합계|total:?)\s*\d", plain(text[:100])):
        return Tally("sum", True)
    words = _words(text)
    patterns = (*_TALLIES.items(), *_MAYBE_TALLIES.items())
    ways = (way for way, pattern in patterns if any(re.fullmatch(pattern, word) for word in words))
    return next((Tally(way, False) for way in ways), None)


def is_total(text: str) -> bool:
    said = tally(text)
    return said is not None and said.sure


def is_note(text: str) -> bool:
    """It is marked as one, or is a sentence."""
    text = plain(text[:200])
    words = len(text.split())
    ends = text.endswith((".", "!", "니다", "세요", "한다", "된다", "있음", "없음", "기준", "참고", "예정"))
    return bool(_NOTE.match(text)) or words >= 7 or (ends and words >= 3)


def is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(plain(text[:200])))


def is_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(plain(cell[:100])))


def is_no_limit(cell: str) -> bool:
    return bool(_NO_LIMIT.fullmatch(plain(cell[:100])))


def is_when(cell: str) -> bool:
    """Only an ability's row says when it fires."""
    return fold(cell[:100]) in choice_words(WHENS)
