"""Plans with abilities, allies and objectives, for the advice's cases."""

from rules.plan.abilities import Ability
from tests.rules.advice.test_advice import MEDIC, plan, points
from tests.rules.play import doll, enemy

DRONE = enemy("Carbine", wound=2)
HOLDING = {"hana": MEDIC.but(tactic="hold"), "duri": doll("Rifle", tactic="hold")}


def built(carrier="drone", allies=(), absent=(), **changes):
    """The sound plan, with the fields of an ability for the `carrier`, and some enemies turned `allies`."""
    own = {key[2:]: changes.pop(key) for key in list(changes) if key.startswith("a_")}
    scenario = plan(**{"drone": DRONE, **changes})
    if own:
        ability = Ability(**{"name": "Trick", "when": "turn_start", "effect": "note", **own})
        lists = {
            key: [each.but(abilities=["Trick"] * (each.name == carrier)) for each in getattr(scenario, key)]
            for key in ("party", "enemies")
        }
        scenario = scenario.but(abilities=[ability], **lists)
    fight = scenario.cycles[0].large
    friends = [group for group in fight.enemies if group.name in allies]
    fight = fight.but(enemies=[group for group in fight.enemies if group not in friends], allies=friends)
    return scenario.but(cycles=[{"large": fight, "absent": absent}])


def boost(when="always", who="self", **modifiers):
    return {"a_when": when, "a_who": who, "a_effect": "modify", "a_modifiers": modifiers}


def goal(kind="defeat_all", **fields):
    return {"objective": {"kind": kind, **fields}}


ACTION, OPENING = {"a_when": "action"}, {"a_when": "opening"}
CALL = {"a_effect": "call", "a_enemy": "guard", "guard": DRONE}
ON_CALL = {"groups": {"guard": {"on_call": True}}}
LATE = {"guard": DRONE, "groups": {"guard": {"arrives": 4}}}


def check_point(point, place, cause, values, remedies):
    """The point, its place, what raises it, the values that it must give, and remedies that each clear it."""
    raised = points(built(**cause))
    assert list(raised) == [point], raised
    assert raised[point].path == place, raised
    assert {name: raised[point].values[name] for name in values} == values, raised
    for remedy in remedies:
        assert points(built(**{**cause, **remedy})) == {}, remedy
