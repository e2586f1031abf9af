"""Exact odds against icepool, which knows nothing of the core, and against playing whole actions."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction as F
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6

from rules.core.actions import act
from rules.core.codes import Act, Cover, Refusal
from rules.core.opening import open_fight
from rules.core.stealth import concealment_check, detection_check, has_detected
from rules.odds.branching import branches, chance
from rules.odds.matchup import Conditions, Matchup
from rules.odds.opening import before_odds, early_fall_odds, first_odds, found_odds, with_jammers_on
from rules.plan.rulings import Rulings
from rules.plan.sheets import Weapon
from tests.rules.play import Game, doll, enemy

quick = settings(derandomize=True, deadline=None, max_examples=120)
stat, small = st.integers(1, 7), st.integers(0, 3)
readings = st.builds(
    Rulings,
    beat=st.sampled_from(["exceed", "meet"]),
    natural_rolls=st.booleans(),
    melee=st.sampled_from(["written", "even"]),
    **dict.fromkeys(
        ("burst_penalty", "moved_penalty", "snapshot_penalty", "suppression_penalty", "full_evasion_bonus"),
        small,
    ),
    **dict.fromkeys(("light_cover", "heavy_cover", "overwatch_penalty"), small),
)
conditions = st.builds(
    Conditions,
    distance=st.integers(4, 40),
    cover=st.sampled_from(Cover),
    visibility=st.integers(-1, 0),
    weather=st.integers(-1, 0),
    **dict.fromkeys(("moved", "mounted", "suppressed", "full_evasion"), st.booleans()),
    evade_difficulty=small,
)


def matchup(hana, drone, kind=Act.AIMED, rulings=None, armoury=(), slots=0, **given):
    game = Game(hana=hana, drone=drone, armoury=armoury)
    game.drone.evasion_slots = slots
    return Matchup(rulings or Rulings(), game.hana, 0, kind, game.drone, Conditions(**given))


@st.composite
def matchups(draw, most_rate=4):
    kind, weapon = draw(
        st.sampled_from(
            [
                (Act.AIMED, "assault"),
                (Act.AIMED, "heavy"),
                (Act.SNAPSHOT, "pistol"),
                (Act.MELEE, "melee"),
                (Act.OVERWATCH, "assault"),
            ]
        )
    )
    gun = {} if weapon == "melee" else {"range": 40, "rate": draw(st.integers(1, most_rate))}
    numbers = {name: draw(small) for name in ("penetration", "accuracy", "evasion_penalty")}
    arm = Weapon(name="Arm", kind=weapon, damage=draw(st.integers(1, 2)), **gun, **numbers)
    hana = doll("Arm", precision=draw(st.integers(3, 8)), brute=draw(st.integers(3, 8)))
    drone = enemy(wound=draw(st.integers(1, 5)), toughness=draw(stat), grace=draw(stat))
    made = matchup(hana, drone, kind, draw(readings), [arm], draw(small))
    given = draw(conditions)
    return replace(made, conditions=replace(given, moved=given.moved and weapon != "heavy"))


def beats(rulings, modifier, number):
    def passes(face):
        if rulings.natural_rolls and face in (1, 6):
            return face == 6
        return face + modifier > number or (rulings.beat == "meet" and face + modifier == number)

    return d6.map(passes)


def by_icepool(case):
    """The book's attack, written again from its formulas."""
    rulings, attacker, target, given = case.rulings, case.attacker, case.target, case.conditions
    weapon = attacker.weapons[0]

    def hit(shot):
        if case.kind == Act.MELEE:
            base = 3 if rulings.melee == "even" else 6
            return beats(rulings, weapon.accuracy, base - attacker.brute + target.grace)
        burst = max(shot * rulings.burst_penalty - (given.mounted and weapon.kind.name == "HEAVY"), 0)
        penalty = burst + (given.distance > 20) + (given.distance > 30) - given.visibility - given.weather
        penalty += (0, rulings.light_cover, rulings.heavy_cover)[given.cover]
        penalty += given.moved * rulings.moved_penalty + given.suppressed * rulings.suppression_penalty
        penalty += {Act.SNAPSHOT: rulings.snapshot_penalty, Act.OVERWATCH: rulings.overwatch_penalty}.get(
            case.kind, 0
        )
        return beats(rulings, weapon.accuracy - penalty, 6 - attacker.precision)

    def resolve(lost, slots, evaded, shot):
        bonus = given.full_evasion * rulings.full_evasion_bonus - given.evade_difficulty
        evade = beats(rulings, bonus - evaded - weapon.evasion_penalty, 6 - target.grace)
        tries = slots > 0 and evade.probability(True) > 0

        def outcome(hits, evades, pierces):
            if not hits:
                return lost, slots, evaded
            if tries and evades:
                return lost, slots - 1, evaded + 1
            return min(lost + pierces * weapon.damage, target.wound), slots - tries, evaded

        return icepool.map(
            outcome, hit(shot), evade, beats(rulings, 0, target.toughness - weapon.penetration)
        )

    state = icepool.Die([(0, target.evasion_slots, 0)])
    for shot in range(weapon.rate if case.kind == Act.AIMED else 1):
        state = state.map(lambda each, shot=shot: resolve(*each, shot), star=False)
    return tuple(state.marginals[0].probability(lost) for lost in range(target.wound + 1))


@quick
@given(matchups())
def test_wounds_equal_icepools(case):
    assert case.odds() == by_icepool(case)


@settings(quick, max_examples=25)
@given(matchups(most_rate=3).filter(lambda case: case.kind != Act.OVERWATCH))
def test_merging_after_each_shot_equals_playing_the_whole_action(case):
    def play(dice):
        battle, attacker, action = case.stage()
        act(battle, attacker, action, dice)
        return battle.fighters[action.target].wounds_taken

    played = Counter()
    for lost, share in branches(play):
        played[lost] += share
    assert case.odds() == tuple(played[lost] for lost in range(case.target.wound + 1))


def test_the_largest_burst_on_the_most_slots():
    gun = Weapon(name="Arm", kind="assault", range=40, rate=10)
    case = matchup(
        doll("Arm", precision=5), enemy(wound=99, grace=5), Act.AIMED, Rulings(burst_penalty=0), [gun], 99
    )
    assert case.odds() == by_icepool(case)


def test_the_odds_leave_both_fighters_as_they_were():
    case = matchup(doll("Rifle"), enemy(wound=2), slots=2)
    before = deepcopy(case)
    case.odds()
    assert case == before


@pytest.mark.parametrize(("limit", "shots"), [(0, 3), (1, 1), (5, 3)])
def test_a_whole_turn_repeats_an_attack_while_it_may(limit, shots):
    case = matchup(doll("Pistol"), enemy(), Act.SNAPSHOT, Rulings(snapshots_per_turn=limit), whole_turn=True)
    assert case.odds()[0] == (1 - F(2, 6) * F(4, 6)) ** shots


def test_spent_slots_and_earlier_evasions_count():
    def drops(**given):
        return matchup(doll("Carbine", precision=6), enemy(toughness=0), slots=2, **given).odds()[1]

    assert (drops(), drops(earlier_evasions=1), drops(slots_spent=2)) == (F(1, 2), F(2, 3), 1)


@pytest.mark.parametrize(
    ("hana", "kind", "given", "refused"),
    [
        (doll("Rifle"), Act.AIMED, {"distance": 49}, Refusal.OUT_OF_RANGE),
        (doll("Rifle"), Act.OVERWATCH, {"distance": 49}, Refusal.OUT_OF_RANGE),
        (doll("Rifle"), Act.AIMED, {"distance": 3}, Refusal.ENGAGED),
        (doll("Rifle", grace=2), Act.AIMED, {}, Refusal.NO_POINTS),
        (doll("Machine gun"), Act.AIMED, {"moved": True}, Refusal.HEAVY_MOVED),
    ],
)
def test_a_refused_attack_has_no_odds(hana, kind, given, refused):
    assert matchup(hana, enemy(), kind, **given).odds() is refused


def test_odds_by_distance_split_only_where_they_change():
    rifle = matchup(doll("Carbine"), enemy(toughness=0)).by_distance()
    assert [band[:2] for band in rifle] == [(0, 3), (3, 20), (20, 30), (30, 40)]
    assert [rifle[0].odds, *(band.odds[1] for band in rifle[1:])] == [
        Refusal.ENGAGED,
        F(1, 2),
        F(1, 3),
        F(1, 6),
    ]
    assert [band[:2] for band in matchup(doll("Pistol"), enemy()).by_distance()] == [
        (0, 12),
        (12, 18),
        (18, 24),
    ]
    assert matchup(doll("Claw"), enemy(), Act.MELEE).by_distance() == []


def test_odds_by_tier():
    grid = matchup(doll("Rifle", precision=4), enemy()).by_tier([1, 2], [2, 3])
    assert [[odds[-1] for odds in row] for row in grid] == [[F(20, 27), F(17, 27)], [F(25, 108), F(4, 27)]]


@settings(quick, max_examples=20)
@given(st.tuples(stat, stat, stat), st.booleans())
def test_who_acts_first_equals_icepools(cognitions, commander):
    one, two, three = cognitions
    game = Game(
        hana=doll(cognition=one, commander=commander), duri=doll(cognition=two), drone=enemy(cognition=three)
    )
    sums = (one, two + (one - 3 if commander and one > 4 else 0), three)
    first = icepool.map(
        lambda *faces: max(range(3), key=lambda at: (faces[at] + sums[at], sums[at], -at)), d6, d6, d6
    )
    assert first_odds(game.battle) == {at: first.probability(at) for at in range(3)}
    ahead = (d6 + one >= d6 + three) if one >= three else (d6 + one > d6 + three)
    assert before_odds(game.battle, game.hana, game.drone) == ahead.probability(True)


@pytest.mark.parametrize(("beat", "natural"), list(product(["exceed", "meet"], [False, True])))
def test_hiding_and_detection_equal_icepools(beat, natural):
    rulings = Rulings(beat=beat, natural_rolls=natural)
    for own, rival, hard in product((1, 3, 6), (3, 5, 8), (-1, 0, 3)):
        setting = {"beat": beat, "natural_rolls": natural, "spot_difficulty": hard, "hide_difficulty": hard}
        game = Game(hana=doll(cognition=own), drone=enemy(cognition=rival), **setting)
        expected = beats(rulings, 0, rival - own + hard).probability(True)
        assert chance(detection_check(game.battle, game.hana, game.drone)) == expected
        assert chance(concealment_check(game.battle, game.hana)) == expected


def test_being_found_equals_playing_the_opening():
    leader = doll(cognition=5, commander=True)
    game = Game(
        hana=leader, duri=doll(), drone=enemy("Jammer", cognition=9), ambush="enemies", spot_difficulty=-1
    )
    for fighter in game.battle.fighters:
        fighter.initiative = 1

    def play(dice):
        battle = deepcopy(game.battle)
        open_fight(battle, dice)
        return any(has_detected(observer, battle.fighters[2]) for observer in battle.fighters[:2])

    found = sum(share for seen, share in branches(play) if seen)
    assert found == found_odds(with_jammers_on(game.battle), game.drone) == 1 - F(3, 6) * F(5, 6)


def test_a_boss_falls_early_only_to_those_who_act_before_it():
    sure = doll("Carbine", precision=6)
    game = Game(hana=sure, duri=sure, drone=enemy(wound=2, toughness=0))
    both_early = sum(F(7 - face, 6) ** 2 for face in range(1, 7)) / 6
    assert early_fall_odds(game.battle, game.drone, [game.hana, game.duri]) == both_early
