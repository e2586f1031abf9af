from itertools import product

import pytest

from rules.plan.abilities import WHENS, Ability, Modifiers, effects_for, ruled_out, whos_for
from scenarios.text import LANGUAGES
from scenarios.text.abilities import modifiers_text, sentence

CHANGES = {
    "cost": 0,
    "range": 12.5,
    "wound_at_most": 0,
    "from_round": 3,
    "every": 2,
    "die_at_least": 6,
    "uses": 2,
    "radius": 0,
    "amount": 2,
    "evasion_penalty": 1,
    "penetration": 1,
    "modifiers": Modifiers(cover=2),
    "turns": 0,
}


@pytest.mark.parametrize(
    ("fields", "english", "korean"),
    [
        (
            {"when": "turn_start", "wound_at_most": 2, "die_at_least": 4, "uses": 2, "effect": "heal"},
            "At the start of its turn, if it has at most 2 wounds left and a die shows 4 or more, "
            "it recovers 1 wound, up to 2 times a fight.",
            "자기 턴이 시작될 때, 자기 체력이 2 이하이고 주사위가 4 이상이면 "
            "체력을 1 회복합니다(전투마다 2번까지).",
        ),
        (
            {"when": "action", "range": 20, "who": "everyone", "radius": 5, "effect": "blast", "uses": 1},
            "For 2 action points, aiming at a fighter within 20 cm, "
            "it hits everyone within 5 cm of the target with a blast (damage 1), once a fight.",
            "행동치를 2 쓰는 액션으로 20cm 안의 대상을 겨냥해 그 주변 5cm 안의 모든 캐릭터에게 "
            "자동으로 명중하는 공격(피해량 1)을 가합니다(전투마다 한 번).",
        ),
        (
            {"when": "always", "wound_at_most": 1, "effect": "modify", "modifiers": {"melee": 1, "move": -5}},
            "While it has at most 1 wound left, it has melee +1, move −5 cm.",
            "자기 체력이 1 이하인 동안 근접 명중 +1, 이동 거리 −5cm 효과를 받습니다.",
        ),
        (
            {"when": "falls", "effect": "call", "enemy": "{x} *y*"},
            "When it falls, it calls in every waiting {x} *y*.",
            "쓰러질 때 대기 중인 {x} *y* 무리를 모두 불러들입니다.",
        ),
    ],
)
def test_an_ability_reads_as_a_sentence(fields, english, korean):
    ability = Ability(name="A", **fields)
    assert [sentence(language, ability) for language in LANGUAGES] == [english, korean]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_field_that_makes_a_difference_shows(language):
    for when in WHENS:
        for who, effect in product(whos_for(when), effects_for(when)):
            enemy = "Drone" if effect == "call" else None
            plain = Ability(name="A", when=when, who=who, effect=effect, enemy=enemy)
            # A call catches nobody.
            idle = {*ruled_out(when, who, effect), *(["radius"] if enemy else [])}
            changed = [plain.but(**{name: CHANGES[name]}) for name in CHANGES.keys() - idle]
            texts = [sentence(language, each) for each in (plain, *changed)]
            assert len(set(texts)) == len(texts)
            assert not any("None" in text or "  " in text for text in texts)


def test_no_modifiers_are_no_text():
    assert modifiers_text("en", Modifiers()) == ""
