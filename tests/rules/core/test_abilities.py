"""When abilities fire, whom they catch and what they do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.abilities import settle
from rules.core.codes import Act, Choice, Event, Layout, Outcome, Refusal, Roll, Status
from rules.core.ending import outcome
from rules.core.injuries import wound
from rules.core.non_combat import has_secret, study
from rules.forecast.play import RandomDice
from rules.muster import equip
from rules.muster.abilities import as_written
from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.sheets import Gear
from tests.rules.core.able import able, fired, has, hurt
from tests.rules.play import doll, enemy

REPAIR = {"when": "turn_start", "effect": "heal"}
BURST = {"when": "falls", "who": "foes", "effect": "wound"}
THORNS = {"when": "takes_wound", "who": "other", "effect": "wound"}
GRENADE = {"when": "action", "range": 20, "who": "everyone", "radius": 5, "effect": "wound"}
WALL = {"terrain": [{"kind": "wall", "x": 30, "y": 0, "width": 1, "height": 20}]}


def repairer(**changes):
    game = able(drone=has(enemy(wound=9), repair=REPAIR | changes), hana=doll())
    game.drone.wound = 1
    return game


@pytest.mark.parametrize(
    ("changes", "rounds"),
    [
        ({}, [1, 2, 3, 4, 5, 6]),
        ({"from_round": 4}, [4, 5, 6]),
        ({"every": 3}, [1, 4]),
        ({"from_round": 3, "every": 2}, [3, 5]),
        ({"uses": 2}, [1, 2]),
        ({"wound_at_most": 3}, [1, 2, 3]),
        ({"from_round": 2, "uses": 1}, [2]),
    ],
)
def test_an_ability_fires_while_all_its_conditions_hold(changes, rounds):
    game = repairer(**changes)
    assert [number for number in range(1, 7) if fired(game.turn(game.drone))] == rounds


def test_a_failed_die_spends_no_use_and_none_is_rolled_with_no_use_left():
    game = repairer(die_at_least=5, uses=1)
    assert fired(game.turn(game.drone, dice=[4])) == []
    assert fired(game.turn(game.drone, dice=[5])) == ["drone.repair"]
    assert game.checked() == [(Roll.ABILITY, "drone", None)]
    assert fired(game.turn(game.drone)) == []


def test_a_failed_die_spends_an_actions_use_and_its_points():
    game = repairer(when="action", die_at_least=5, uses=1, cost=1)
    game.turn(game.drone).do(Act.ABILITY, dice=[4])
    assert (game.drone.wound, game.drone.points) == (1, 2)
    assert game.why_not(Act.ABILITY) == Refusal.NO_USE_LEFT


@pytest.mark.parametrize(
    ("changes", "refused"),
    [
        ({"cost": 3}, Refusal.ALLOWED),
        ({"cost": 4}, Refusal.NO_POINTS),
        ({"wound_at_most": 0}, Refusal.NOT_HURT_ENOUGH),
        ({"from_round": 2}, Refusal.WRONG_ROUND),
        ({"when": "falls"}, Refusal.NO_SUCH_ABILITY),
        ({"range": 5}, Refusal.NO_TARGET),
    ],
)
def test_why_an_action_is_refused(changes, refused):
    game = repairer(**{"when": "action", **changes})
    assert game.turn(game.drone).why_not(Act.ABILITY) == refused
    assert {game.why_not(Act.ABILITY, weapon=index) for index in (-1, 1)} == {Refusal.NO_SUCH_ABILITY}


def test_an_action_is_aimed_at_a_detected_fighter_in_range_and_sight():
    zap = {"when": "action", "range": 20, "who": "other", "effect": "wound"}
    others = {name: enemy() for name in ("near", "far", "walled", "hidden", "dead")}
    at = {"hana": (20, 10), "near": (20, 30), "far": (20, 30.1), "walled": (35, 10), "hidden": (10, 10)}
    game = able(hana=has(doll(), zap=zap), **others, map=WALL, at=at)
    game.hidden.hidden = True
    game.drop(game.dead).turn(game.hana)
    assert [game.why_not(Act.ABILITY, one) for one in game.battle.fighters] == [
        Refusal.AIMED_AT_SELF,
        Refusal.ALLOWED,
        Refusal.OUT_OF_RANGE,
        Refusal.NO_SIGHT,
        Refusal.UNDETECTED,
        Refusal.TARGET_GONE,
    ]
    game.do(Act.ABILITY, game.near)
    assert [one.wound for one in game.battle.fighters] == [3, 0, 1, 1, 1, 0]


def test_an_action_for_another_with_no_range_reaches_any_distance():
    game = able(hana=has(doll(), zap={**THORNS, "when": "action"}), drone=enemy(), distance=900)
    assert game.turn(game.hana).do(Act.ABILITY, game.drone).drone.status == Status.DEAD


@pytest.mark.parametrize(
    ("who", "caught"),
    [("self", ["hana"]), ("foes", ["drone"]), ("allies", ["mina"]), ("everyone", ["hana", "mina", "drone"])],
)
def test_whom_it_is_for(who, caught):
    game = able(
        hana=has(doll(), pulse={"when": "action", "who": who, "effect": "wound"}), mina=doll(), drone=enemy()
    )
    game.turn(game.hana).do(Act.ABILITY)
    assert [one.name for one in game.battle.fighters if one.wounds_taken] == caught
    assert game.hana.wounds_dealt == caught.count("drone")


def test_a_radius_is_measured_from_the_one_aimed_at_and_stops_at_walls_but_not_at_the_hidden():
    at = {"hana": (10, 10), "aim": (28, 10), "edge": (28, 15), "past": (28, 4.9), "walled": (32, 10)}
    game = able(
        hana=has(doll(), grenade=GRENADE), **{name: enemy() for name in list(at)[1:]}, map=WALL, at=at
    )
    game.edge.hidden = True
    game.turn(game.hana).do(Act.ABILITY, game.aim)
    assert [one.name for one in game.battle.fighters if one.wounds_taken] == ["aim", "edge"]
    assert game.asked() == []


def test_a_triggers_radius_is_measured_from_its_carrier_and_with_none_no_wall_counts():
    at = {"hana": (35, 10), "mina": (20, 10), "drone": (25, 10)}
    for radius, caught in ((15, [0, 1]), (None, [1, 1])):
        bomb = has(enemy(), burst=BURST | {"radius": radius})
        game = able(hana=doll(), mina=doll(), drone=bomb, map=WALL, at=at)
        hurt(game, game.hana, game.drone)
        assert [game.hana.wounds_taken, game.mina.wounds_taken] == caught


def test_with_a_tape_measure_the_gm_says_who_is_caught_before_anyone_is():
    game = able(hana=has(doll(), grenade=GRENADE), aim=enemy(), other=enemy(), layout=Layout.TAPE, distance=4)
    game.turn(game.hana).do(Act.ABILITY, game.aim, choose=[0, 0])
    assert game.asked() == [(Choice.CAUGHT, "hana", "hana", 1), (Choice.CAUGHT, "hana", "other", 1)]
    assert [one.wound for one in game.battle.fighters] == [3, 0, 1]


def test_healing_stops_at_the_maximum_raises_the_downed_and_never_the_dead():
    mend = {"when": "action", "who": "allies", "effect": "heal", "amount": 2}
    game = able(hana=has(doll(), mend=mend), scratched=doll(), down=doll(), dead=doll(), drone=enemy())
    game.scratched.wound = 2
    game.drop(game.down).drop(game.dead).turn(game.hana)
    game.dead.status, game.down.failures = Status.DEAD, 2
    game.do(Act.ABILITY)
    assert [one.wound for one in game.battle.fighters[1:4]] == [3, 2, 0]
    assert (game.down.status, game.down.failures) == (Status.STANDING, 0)
    assert (Event.HEALED, "down", "hana", 2) in game.told()


@pytest.mark.parametrize("effect", ["wound", "blast"])
def test_on_the_downed_any_amount_is_one_failed_save(effect):
    game = able(hana=doll(), drone=has(enemy(), burst=BURST | {"effect": effect, "amount": 3}))
    hurt(game.drop(game.hana), game.hana, game.drone)
    assert (game.hana.status, game.hana.failures) == (Status.DOWN, 1)


def test_a_blast_may_be_evaded_and_must_penetrate():
    blast = BURST | {"effect": "blast", "amount": 2, "evasion_penalty": 1, "penetration": 2}
    game = able(hana=doll("Supercharger"), mina=doll(), yuna=doll(), drone=has(enemy(), burst=blast))
    hurt(game, game.hana, game.drone, dice=[5, 2, 1])
    assert (game.needed(Roll.EVASION), game.needed(Roll.PENETRATION)) == ([5], [2, 2])
    assert [one.wound for one in game.battle.fighters[:3]] == [3, 1, 3]


def test_a_call_brings_every_waiting_group_of_that_enemy_and_no_other():
    call = {"when": "takes_wound", "effect": "call", "enemy": "help"}
    groups = [{"name": "boss"}, {"name": "help", "on_call": True}, {"name": "help", "arrives": 9}]
    game = able(
        hana=doll(),
        boss=has(enemy(wound=3), call=call),
        help=enemy(),
        late=enemy(),
        enemies=[*groups, {"name": "late", "on_call": True}],
    )
    hurt(game, game.hana, game.boss, dice=[1, 1])
    assert [one.status for one in game.battle.fighters[2:]] == [Status.STANDING] * 2 + [Status.WAITING]


def test_a_note_only_counts_its_uses():
    game = repairer(effect="note")
    assert fired(game.turn(game.drone)) == ["drone.repair"]
    assert (game.drone.wound, game.drone.abilities[0].used) == (1, 1)


def test_a_wound_sets_off_both_sides_in_initiative_order_and_a_fall_only_the_fall():
    note = {"effect": "note"}
    drone = has(enemy(wound=2), ouch=note | {"when": "takes_wound"}, last=note | {"when": "falls"})
    game = able(hana=has(doll(), gloat=note | {"when": "deals_wound"}), drone=drone)
    game.battle.order.reverse()
    assert fired(hurt(game, game.hana, game.drone, 0)) == []
    assert fired(hurt(game, game.hana, game.drone)) == ["drone.ouch", "hana.gloat"]
    assert game.asked() == [(Choice.TRIGGER, "drone", "hana", 1), (Choice.TRIGGER, "hana", "drone", 1)]
    assert fired(hurt(game, game.hana, game.drone)) == ["drone.last", "hana.gloat"]


def test_wounding_oneself_deals_no_wound_and_names_no_other():
    game = able(
        hana=has(doll(), thorns=THORNS, gloat={"when": "deals_wound", "effect": "note"}), drone=enemy()
    )
    assert fired(hurt(game, game.hana, game.hana)) == ["hana.thorns"]
    assert game.hana.wound == 2


def test_one_who_falls_before_its_trigger_is_settled_loses_it():
    hana = has(doll(), again={"when": "deals_wound", "who": "other", "effect": "wound"})
    game = able(hana=hana, drone=has(enemy(wound=2), thorns=THORNS))
    assert fired(hurt(game, game.hana, game.drone)) == ["hana.again"]


def test_in_one_chain_each_ability_fires_once_and_in_the_next_again():
    game = able(hana=has(doll(wound=9), thorns=THORNS), drone=has(enemy(wound=9), thorns=THORNS))
    for chains in (1, 2):
        assert fired(hurt(game, game.hana, game.drone)) == ["drone.thorns", "hana.thorns"]
        assert (game.hana.wounds_taken, game.drone.wounds_taken) == (chains, 2 * chains)


def test_a_skipped_trigger_rolls_no_die_and_spends_no_use():
    game = able(hana=doll(), drone=has(enemy(), burst=BURST | {"die_at_least": 2}))
    hurt(game, game.hana, game.drone, choose=[0])
    assert (game.hana.wound, game.drone.abilities[0].used) == (3, 0)


def test_each_shot_and_blow_is_settled_before_the_next_and_a_fallen_shooter_stops():
    game = able(hana=doll("Rifle", wound=1), drone=has(enemy(wound=3), thorns=THORNS))
    game.turn(game.hana).do(Act.AIMED, game.drone, dice=[6, 6])
    assert (game.hana.status, game.drone.wound) == (Status.DOWN, 2)
    game = able(hana=doll(brute=6), drone=has(enemy(wound=3), thorns=THORNS), distance=2)
    assert fired(game.turn(game.hana).do(Act.MELEE, game.drone, dice=[6, 6])) == ["drone.thorns"]


def test_nobody_shifts_a_burst_to_one_who_answers_back_once_the_fight_is_won():
    game = able(
        hana=doll("Rifle"),
        boss=enemy(),
        drone=has(enemy(), burst=BURST),
        objective={"kind": "defeat_target", "target": "boss"},
        at={"boss": (5, 0), "drone": (5, 1)},
    )
    game.turn(game.hana).do(Act.AIMED, game.boss, dice=[6, 6])
    assert game.drone.status == Status.STANDING


def test_if_both_sides_fall_the_party_has_lost():
    game = able(hana=doll(wound=1), drone=has(enemy(), burst=BURST))
    assert outcome(hurt(game, game.hana, game.drone).battle) == Outcome.LOSS


def test_a_doll_can_get_up_as_it_falls_but_an_enemy_is_dead_by_then():
    again = {"when": "falls", "effect": "heal"}
    game = able(hana=has(doll(wound=1), again=again), drone=has(enemy(), again=again))
    hurt(hurt(game, game.drone, game.hana), game.hana, game.drone)
    assert (game.hana.status, game.hana.times_down, game.drone.status) == (Status.STANDING, 1, Status.DEAD)


def test_one_felled_by_the_start_of_its_turn_gets_no_points_and_the_downed_start_nothing():
    game = able(hana=has(doll(wound=1), leak={"when": "turn_start", "effect": "wound"}), drone=enemy())
    assert game.next() is game.hana
    assert (game.hana.status, game.hana.points) == (Status.DOWN, 0)
    assert fired(game.turn(game.drone).turn(game.drone, dice=[1])) == []


@pytest.mark.parametrize(
    ("ambush", "openers"),
    [("none", ["drone.go", "hana.go"]), ("party", ["hana.go"]), ("enemies", ["drone.go"])],
)
def test_openings_go_by_initiative_and_the_ambushed_have_none(ambush, openers):
    go = {"when": "opening", "effect": "note"}
    sides = {"hana": has(doll(), go=go), "drone": has(enemy(), go=go), "late": has(enemy(), go=go)}
    game = able(**sides, groups={"late": {"arrives": 2}}, ambush=ambush, hiding="none")
    assert fired(game.open(1, 6)) == openers


def test_an_enemys_abilities_are_secret_until_a_doll_studies_one_copy():
    drone = has(enemy(), repair=REPAIR, burst=BURST | {"secret": False})
    sides = {"hana": has(doll(), repair=REPAIR), "drone": drone, "other": has(enemy(), repair=REPAIR)}
    game = able(**sides, groups={"drone": {"count": 2}})
    hana, first, *_ = fighters = game.battle.fighters
    assert [has_secret(one) for one in game.run(study, hana, first, dice=[3]).battle.fighters] == [0, 1, 1, 1]
    game.run(study, hana, first, dice=[4])
    assert [has_secret(one) for one in fighters] == [0, 0, 0, 1]
    assert game.told() == [(Event.ABILITY_LEARNT, "drone 1", "hana", 0)]


def test_what_is_learnt_of_an_enemy_does_not_give_away_a_labelled_copy():
    groups = [{"name": "drone"}, {"name": "drone", "label": "Shadow"}]
    game = able(hana=doll(), drone=has(enemy(), repair=REPAIR), enemies=groups)
    hana, plain, shadow = game.battle.fighters
    game.run(study, hana, plain, dice=[6])
    assert (has_secret(plain), has_secret(shadow)) == (False, True)


def test_an_ability_carried_twice_is_held_once_with_its_uses_added_up():
    grenade = Ability(name="Grenade", uses=2, **GRENADE)
    scenario = Scenario(abilities=[grenade], gear=[Gear(name="Belt", abilities=["Grenade"])])
    (held,) = equip(scenario, doll().but(abilities=["Grenade"], gear=["Belt", "Belt"])).abilities
    assert as_written(held) == grenade.but(uses=6)


_ANSWERS = st.fixed_dictionaries(
    {
        "when": st.sampled_from(["deals_wound", "takes_wound", "falls"]),
        "who": st.sampled_from(["self", "other", "foes", "allies", "everyone"]),
        "effect": st.sampled_from(["heal", "heal", "wound", "blast"]),
        "amount": st.integers(1, 3),
        "die_at_least": st.sampled_from([None, None, 4]),
    }
)


class _Counting(RandomDice):
    def tell(self, event, who, whom, amount):
        if event == Event.ABILITY_FIRED:
            assert (who, amount) not in self.firings
            self.firings.add((who, amount))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(_ANSWERS, min_size=1, max_size=8), st.integers(1, 4))
def test_every_chain_ends_with_nothing_fired_twice_and_nothing_left_due(written, wounds):
    abilities = {f"a{number}": fields for number, fields in enumerate(written)}
    game = able(
        hana=has(doll(wound=wounds), **abilities),
        mina=has(doll(), **abilities),
        drone=has(enemy(wound=wounds, falls_like_doll=True), **abilities),
        groups={"drone": {"count": 3}},
    )
    dice, fighters = _Counting(), game.battle.fighters
    for attacker, target in zip(fighters, reversed(fighters), strict=True):
        if target.status == Status.STANDING:
            dice.firings = set()
            wound(game.battle, attacker, target, 1, dice)
            settle(game.battle, dice)
            assert not any(held.due or held.fired for one in fighters for held in one.abilities)
            assert all(0 <= one.wound <= one.max_wound and not one.caught for one in fighters)
