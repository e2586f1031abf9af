"""Abilities, allies, objectives and scenes in the scenario file."""

import json
from itertools import product

import jsonschema
import pytest
from pydantic import ValidationError

from rules.plan.abilities import EFFECTS, WHENS, WHOS, Ability
from rules.plan.model import Model
from rules.plan.plans import Objective, Scenario
from scenarios import file
from scenarios.editing.paths import with_value
from scenarios.exchange.code import read_code, write_code
from scenarios.exchange.schema import PUBLISHED
from scenarios.file import read_scenario, version_of, write_scenario
from scenarios.reading.validation import shapes
from scenarios.text.problems import describe, place
from tests.samples import DATA, sample
from tests.scenarios.refusals import codes, problems_of

FULL = sample("version-2")
GRENADE, AIM, REPAIR, ALARM, BURST = (("abilities", at) for at in (0, 1, 3, 6, 7))
SMALL, LARGE = ("cycles", 0, "small"), ("cycles", 0, "large")
SNEAK, REST, LOCKER = (("cycles", 0, "scenes", at) for at in range(3))
GONE = object()


def changed(path, **values):
    document = holder = json.loads((DATA / "version-2.json").read_bytes())
    for step in path:
        holder = holder[step]
    holder.update(values)
    for key in [key for key, value in values.items() if value is GONE]:
        del holder[key]
    return json.dumps(document).encode()


def zones(count):
    names = ["Gate", *map(str, range(1, count))]
    return [{"name": name, "x": 0, "y": 0, "width": 1, "height": 1} for name in names]


EIGHT = [ability.name for ability in FULL.abilities[1:]]
# The place, what is written there, the problem, and where within that place it is.
MISTAKES = [
    (REPAIR, {"cost": 3}, "ability.misfit", ("cost",)),
    (REPAIR, {"modifiers": {"shot": 1}}, "ability.misfit", ("modifiers",)),
    (REPAIR, {"radius": 5}, "ability.misfit", ("radius",)),
    (REPAIR, {"who": "other", "radius": 5}, "ability.choice", ("who",)),
    (REPAIR, {"die_at_least": 7}, "value.at_most", ("die_at_least",)),
    (REPAIR, {"when": GONE}, "missing", ("when",)),
    (REPAIR, {"when": GONE, "wen": "falls"}, "unknown_key", ()),
    (AIM, {"uses": 1}, "ability.misfit", ("uses",)),
    (AIM, {"effect": "call"}, "ability.choice", ("effect",)),
    (AIM, {"modifiers": {"shoot": 1}}, "unknown_key", ("modifiers",)),
    (AIM, {"modifiers": {"shot": 21}}, "value.at_most", ("modifiers", "shot")),
    (AIM, {"modifiers": "shot +1"}, "value.object", ("modifiers",)),
    (BURST, {"who": "fose"}, "value.choice", ("who",)),
    (BURST, {"who": GONE, "whom": "foes"}, "unknown_key", ()),
    (GRENADE, {"when": "actoin"}, "value.choice", ("when",)),
    (ALARM, {"enemy": GONE}, "ability.enemy", ("enemy",)),
    (ALARM, {"enemy": []}, "value.text", ("enemy",)),
    (ALARM, {"enemy": "Dron"}, "unknown.enemies", ("enemy",)),
    (("gear", 0), {"abilities": ["Grenade"]}, "unknown.abilities", ("abilities", 0)),
    (("party", 0), {"abilities": EIGHT}, "limit.abilities", ("abilities",)),
    (("party", 1), {"abilities": [*EIGHT, "Throw a grenade"]}, "limit.carried", ("abilities",)),
    (("cycles", 0), {"absent": ["Gest"]}, "unknown.party", ("absent", 0)),
    ((*SMALL, "allies", 0), {"name": "Curier"}, "unknown.enemies", ("name",)),
    (SMALL, {"allies": [{"name": "Courier", "count": 197}]}, "limit.fighters", ()),
    ((*SMALL, "objective"), {"protect": "하나"}, "unknown.enemies", ("protect",)),
    ((*LARGE, "objective"), {"zone": "Gait"}, "unknown.zones", ("zone",)),
    ((*LARGE, "map", "zones", 0), {"width": 0}, "value.at_least", ("width",)),
    ((*LARGE, "map", "zones", 1), {"name": "Gate"}, "duplicate_name", ("name",)),
    ((*LARGE, "map"), {"zones": zones(41)}, "limit.zones", ("zones",)),
    (SNEAK, {"at": "during"}, "value.choice", ("at",)),
    ((*SNEAK, "check"), {"stat": GONE}, "missing", ("stat",)),
    ((*SNEAK, "check"), {"who": "some"}, "value.choice", ("who",)),
    ((*SNEAK, "failed"), {"medical_slots": 100}, "value.at_most", ("medical_slots",)),
    ((*SNEAK, "failed"), {"ambush": "both"}, "value.choice", ("ambush",)),
    ((*LOCKER, "passed"), {"items": ["Rifle", "Scoop"]}, "unknown.items", ("items", 1)),
    ((*LOCKER, "passed"), {"items": ["Rifle"] * 51}, "limit.items", ("items",)),
    (("cycles", 0, "rewards"), {"items": ["Drone"]}, "unknown.items", ("items", 0)),
    (("cycles", 0, "rewards"), {"funds": -1}, "value.at_least", ("funds",)),
    (("cycles", 0), {"scenes": [{}] * 31}, "limit.scenes", ("scenes",)),
]


@pytest.mark.parametrize(("path", "values", "code", "within"), MISTAKES)
def test_one_mistake_is_one_problem(path, values, code, within):
    problems = problems_of(read_scenario, changed(path, **values))
    assert (codes(problems), problems[0].path) == ([code], (*path, *within))
    assert not any(letter.isascii() and letter.isalpha() for letter in place("ko", problems[0].path))


@pytest.mark.parametrize(
    ("path", "values"),
    [
        (("party", 1), {"abilities": EIGHT}),
        (SMALL, {"allies": [{"name": "Courier", "count": 196}]}),  # the absent doll leaves room for one
        ((*LARGE, "map"), {"zones": zones(40)}),
    ],
)
def test_a_limit_may_be_reached(path, values):
    assert read_scenario(changed(path, **values)) != FULL


def test_a_fight_holds_only_so_many_conditions():
    def with_kinds(count):
        names = [f"A{number}" for number in range(count)]
        enemies = [{"name": names[at], "abilities": names[at : at + 8]} for at in range(0, count, 8)]
        abilities = [{"name": name, "when": "always", "effect": "modify"} for name in names]
        fight = {"enemies": [{"name": enemy["name"]} for enemy in enemies]}
        return changed((), gear=[], party=[], abilities=abilities, enemies=enemies, cycles=[{"small": fight}])

    assert len(read_scenario(with_kinds(200)).abilities) == 200
    assert codes(problems_of(read_scenario, with_kinds(201))) == ["limit.conditions"]


def test_a_misfit_says_what_it_goes_against():
    [problem] = problems_of(read_scenario, changed(REPAIR, cost=3))
    assert describe("en", problem).startswith(
        "Ability 4 › Action points (“Self-repair”, abilities[3].cost): "
    )
    assert "“When: At the start of its turn”" in describe("en", problem)
    assert "“발동 시점: 자기 턴 시작”" in describe("ko", problem)


@pytest.mark.parametrize(
    ("path", "values"),
    [
        (
            REPAIR,
            {"when": "턴 시작", "effect": "회복", "who": "자신", "die_at_least": "5+", "secret": "아니요"},
        ),
        (
            BURST,
            {"when": "쓰러질 때", "who": "적", "effect": "피해", "radius": "10cm", "cost": 2, "uses": None},
        ),
        ((*LARGE, "objective"), {"kind": "장치 조작", "stat": "인지 능력", "text": None}),
        ((*SMALL, "enemies", 0), {"cover": "단단한 엄폐", "hides": "예", "distance": "55 cm"}),
        (REST, {"at": "두 전투 사이", "check": None, "title": None}),
        ((*SNEAK, "check"), {"stat": "기동력", "who": "전원", "difficulty": "5"}),
        ((*SNEAK, "failed"), {"ambush": "적", "funds": "−20원"}),
    ],
)
def test_hand_edits_read_the_same(path, values):
    assert read_scenario(changed(path, **values)) == FULL


# Each model of the first release, with its fields and their choices.
FIRST = json.loads((DATA / "fields-version-1.json").read_bytes())


def old_parts(part, path=()):
    """Each model that the first release knew, with its place."""
    if isinstance(part, tuple):
        for index, each in enumerate(part):
            yield from old_parts(each, (*path, index))
    elif isinstance(part, Model):
        yield path, part
        for name in FIRST[type(part).__name__]:
            yield from old_parts(getattr(part, name), (*path, name))


PLAIN = dict(old_parts(sample("version-1")))


def test_every_field_and_choice_belongs_to_a_version():
    """Or a file would call itself version 1, and the first release would take it for a broken one."""
    models = set(map(type, PLAIN.values()))
    assert {model.__name__ for model in models} == FIRST.keys()
    for model in models:
        first = FIRST[model.__name__]
        assert set(model.model_fields) == {*first, *file._SINCE_2.get(model, ())}, "add it to _SINCE_2"
        for name, choices in first.items():
            shape = shapes(model)[name]
            now = (shape.of if shape.kind == "list" else shape).of if choices else ()
            for choice in set(now) - set(choices):
                path = next(path for path, part in PLAIN.items() if type(part) is model)
                assert version_of(with_value(PLAIN[()], (*path, name), choice)) == 2


@pytest.mark.parametrize(
    ("model", "name"), [(one, name) for one, new in file._SINCE_2.items() for name in new]
)
def test_each_new_field_alone_makes_it_version_2(model, name):
    values = (getattr(part, name) for _, part in old_parts(FULL) if type(part) is model)
    value = next(value for value in values if value != model.model_fields[name].default)
    path = next(path for path, part in PLAIN.items() if type(part) is model)
    assert json.loads(write_scenario(with_value(PLAIN[()], (*path, name), value)))["version"] == 2


def test_the_code_begins_the_same_around_either_version():
    for scenario in (FULL, Scenario()):
        code = write_code(scenario)
        assert (code[:4], read_code(code)) == ("EW1.", scenario)


def agrees(model, fields, validator):
    try:
        model.model_validate(fields)
    except ValidationError:
        return not validator.is_valid(fields)
    return validator.is_valid(fields)


def test_the_schema_knows_what_fits_together():
    parts = json.loads(PUBLISHED.read_bytes())["$defs"]
    abilities, objectives = (
        jsonschema.Draft202012Validator({"$defs": parts, **parts[name]}) for name in ("Ability", "Objective")
    )
    numbers = ("cost", "range", "die_at_least", "uses", "radius", "amount", "penetration", "turns")
    extras = [{}, {"enemy": "A"}, {"modifiers": {"shot": 1}}, {"modifiers": {"shot": 0}}, {"cost": 2}]
    extras += [{name: 3} for name in numbers]
    choices = [{"when": when, "effect": effect} for when, effect in product(WHENS, EFFECTS)]
    choices += [{"when": when, "who": who, "effect": "note"} for when, who in product(WHENS, WHOS)]
    for chosen, extra in product(choices, extras):
        assert agrees(Ability, {"name": "A", **chosen, **extra}, abilities), (chosen, extra)
    for fields in ({}, {"kind": "defeat_target"}, {"kind": "defeat_target", "target": "A"}):
        assert agrees(Objective, fields, objectives)
