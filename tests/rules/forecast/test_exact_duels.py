"""The compiled simulator against duels that are worked out exactly: one for each `when` and each effect."""

import json
from pathlib import Path

import pytest

from rules.forecast.engine import simulate
from rules.forecast.staging import stage_cycle
from rules.forecast.summary import margin
from rules.plan.abilities import EFFECTS, WHENS
from scenarios.file import read_scenario
from tests.rules.forecast.markov import Duel

SAMPLE = json.loads((Path(__file__).parents[2] / "data/abilities.json").read_text(encoding="utf-8"))
RUNS = 30_000
# The margin is of 95%, and dozens of figures are held to it.
SLACK = 1.7


def ability(when, effect, who="self", **fields):
    return {"when": when, "effect": effect, "who": who, **fields}


def duel(doll=(), enemy=(), unarmed=None, reserve=False, **fight):
    """The sample's two with other abilities. With a `reserve` on call, the doll fires single shots."""
    abilities = [{"name": f"Ability {at}", **each} for at, each in enumerate((*doll, *enemy))]
    names = [each["name"] for each in abilities]
    hana = {**SAMPLE["party"][0], "abilities": names[: len(doll)]}
    warden = {**SAMPLE["enemies"][0], "abilities": names[len(doll) :]}
    enemies, groups = [warden], [{"name": "Warden"}]
    if unarmed:
        (hana if unarmed == "doll" else warden)["weapons"] = []
    if reserve:
        hana["weapons"] = ["Carbine"]
        enemies.append({**warden, "name": "Reserve", "wound": 2, "abilities": []})
        groups.append({"name": "Reserve", "on_call": True})
    small = {"enemies": groups, "distance": 12, "hiding": "none", **fight}
    return {
        **SAMPLE,
        "abilities": abilities,
        "party": [hana],
        "enemies": enemies,
        "cycles": [{"small": small}],
    }


DAZE = {"modifiers": {"shot": -2}}
AMBUSH = ability("opening", "wound", "foes")
DUELS = {
    "armour closes between shots": duel(
        enemy=[ability("always", "modify", wound_at_most=2, modifiers={"toughness": 2})]
    ),
    "an aura every other round": duel(
        enemy=[ability("always", "modify", "foes", from_round=2, every=2, **DAZE)]
    ),
    "a beam": duel(
        enemy=[ability("action", "blast", "other", cost=3, range=30, penetration=1, amount=2)],
        unarmed="enemy",
    ),
    "a hack that may fail": duel(
        doll=[ability("action", "wound", "other", cost=3, die_at_least=3, uses=4)], unarmed="doll"
    ),
    "a flash for two turns": duel(enemy=[ability("opening", "modify", "foes", turns=2, **DAZE)]),
    "two openings, one ambushed": duel(doll=[AMBUSH], enemy=[AMBUSH], ambush="enemies"),
    "repair whose failed die is free": duel(enemy=[ability("turn_start", "heal", die_at_least=4, uses=2)]),
    "overheating": duel(enemy=[ability("turn_start", "wound", from_round=2, every=2)]),
    "aim for this turn": duel(
        enemy=[
            ability(
                "turn_start", "modify", die_at_least=4, turns=0, modifiers={"damage": 1, "penetration": 1}
            )
        ]
    ),
    "dazing shots": duel(enemy=[ability("deals_wound", "modify", "other", turns=1, **DAZE)]),
    "draining shots": duel(doll=[ability("deals_wound", "heal")]),
    "thorns against thorns": duel(
        doll=[ability("takes_wound", "wound", "other", die_at_least=5)],
        enemy=[ability("takes_wound", "blast", "other")],
    ),
    "smoke when hit": duel(enemy=[ability("takes_wound", "modify", turns=2, modifiers={"cover": 1})]),
    "both may fall": duel(enemy=[ability("falls", "blast", "foes", radius=25, amount=3, penetration=1)]),
    "a second wind": duel(doll=[ability("falls", "heal", uses=1)]),
    "a dying call": duel(enemy=[ability("falls", "call", enemy="Reserve", die_at_least=3)], reserve=True),
    "a note": duel(enemy=[ability("turn_start", "note", uses=1)]),
}


def holds_to(file, win, wounds):
    scenario = read_scenario(json.dumps(file).encode())
    fight = simulate([stage_cycle(scenario, scenario.cycles[0])[:1]], RUNS, seed=1)[0].small
    assert fight.win == pytest.approx(float(win), abs=SLACK * margin(fight.win, RUNS))
    assert fight.wounds_taken == pytest.approx(
        float(wounds), abs=SLACK * fight.mean_margin(lambda e: e.wounds)
    )


def test_the_sample_has_its_known_figures(compiled):
    win, wounds = Duel(SAMPLE).figures()
    assert (round(float(win), 4), round(float(wounds), 3)) == (0.6462, 2.806)
    holds_to(SAMPLE, win, wounds)


@pytest.mark.parametrize("name", DUELS)
def test_a_duel_is_on_its_exact_figures(compiled, name):
    file = DUELS[name]
    win, wounds = Duel(file).figures()
    holds_to(file, win, wounds)
    # The abilities must matter by far more than the margin, or the duel would prove nothing.
    bare = {
        **file,
        **{key: [{**each, "abilities": []} for each in file[key]] for key in ("party", "enemies")},
    }
    assert (abs(Duel(bare).figures()[0] - win) > 0.03) == (name != "a note")


def test_every_when_and_every_effect_has_a_duel():
    abilities = [each for file in DUELS.values() for each in file["abilities"]]
    assert {each["when"] for each in abilities} == set(WHENS)
    assert {each["effect"] for each in abilities} == set(EFFECTS)
