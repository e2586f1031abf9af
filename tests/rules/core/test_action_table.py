"""Each action's row says what the book says."""

import pytest

from rules.core.action_table import (
    ACTIONS,
    Shown,
    cost,
    fits,
    manner_of,
    rolls_to_hit,
    row,
    shots_of,
    times_within,
)
from rules.core.codes import Act, Kind, Shot
from rules.core.dice import Comparison, at_most, beat, lowest_face, reach
from rules.core.state import Arm
from tests.rules.play import Game, doll

GUNS = {Act.AIMED, Act.SUPPRESS, Act.OVERWATCH}


def test_every_action_has_a_row():
    assert set(ACTIONS) == set(Act)
    assert all(row(kind) is ACTIONS[kind] for kind in Act)


def test_each_action_costs_its_own_setting():
    rules = Game(hana=doll(), shooting_cost=6, main_cost=5, bonus_cost=4, treat_cost=3).battle.rules
    assert {price: {kind for kind in Act if cost(rules, kind) == price} for price in (0, 3, 4, 5, 6)} == {
        0: {Act.MOVE, Act.ABILITY},
        3: {Act.HEAL, Act.STABILISE},
        4: {Act.STEP, Act.SNAPSHOT, Act.DISENGAGE, Act.MOUNT, Act.DETECT, Act.DOOR},
        5: {Act.SPRINT, Act.MELEE, Act.SUPPRESS, Act.FULL_EVASION, Act.OVERWATCH, Act.OPERATE},
        6: {Act.AIMED},
    }


def test_each_kind_of_weapon_fits_its_actions():
    assert {kind: {act for act in Act if fits(act, Arm("", kind))} for kind in Kind} == {
        Kind.PISTOL: {*GUNS, Act.SNAPSHOT},
        Kind.ASSAULT: GUNS,
        Kind.HEAVY: GUNS,
        Kind.MELEE: {Act.MELEE},
    }


def test_only_aimed_fire_is_a_burst_and_each_shot_has_its_manner():
    gun = Arm("", Kind.PISTOL, rate=3)
    rolled = {kind: shots_of(kind, gun) for kind in Act if rolls_to_hit(kind)}
    assert rolled == {Act.AIMED: 3, Act.SNAPSHOT: 1, Act.OVERWATCH: 1, Act.MELEE: 1}
    assert [manner_of(Act[manner.name]) for manner in Shot] == list(Shot)


def test_players_are_told_of_every_action_but_where_a_move_is_aimed():
    assert {kind for kind in Act if row(kind).shown != Shown.ACTION} == {
        Act.MOVE,
        Act.SPRINT,
        Act.STEP,
        Act.DOOR,
    }


@pytest.mark.parametrize(("limit", "taken", "times"), [(0, 9, 5), (3, 0, 3), (3, 2, 1), (1, 2, 0), (9, 0, 5)])
def test_the_snapshot_limit_counts_those_taken_and_binds_nothing_else(limit, taken, times):
    rules = Game(hana=doll(), snapshots_per_turn=limit).battle.rules
    assert times_within(rules, Act.SNAPSHOT, 5, taken) == times
    assert times_within(rules, Act.MELEE, 5, taken) == 2


@pytest.mark.parametrize("ruling", ["exceed", "meet"])
def test_a_check_carries_the_books_comparison_and_number(ruling):
    rules = Game(hana=doll(), beat=ruling).battle.rules
    checks = beat(rules, 0, 0, 1, (2,), 6), reach(0, 0, 1, (2,), 7), at_most(0, 0, (0,), 3)
    assert [(check.comparison, check.number) for check in checks] == list(
        zip(Comparison, (6, 7, 3), strict=True)
    )


def test_natural_rolls_bend_only_what_must_be_beaten():
    rules = Game(hana=doll(), natural_rolls=True).battle.rules
    assert [lowest_face(rules, comparison, 9, (1,)) for comparison in Comparison] == [6, 8, 1]
