"""Scenes, played with scripted dice."""

import pytest

from rules.core.codes import NOBODY, UNSET, Choice, Side, Status
from rules.core.scenes import is_passed_by, likeliest, play_scene
from rules.muster.scenes import staged
from rules.plan.scenes import Scene
from tests.rules.core.able import able, has
from tests.rules.play import Game, doll, enemy
from tests.samples import sample

KIT = next(item.name for item in sample("reference").gear if item.medical_slots)
HURT = {"wound": 1}


def scene(who=None, stat="brute", difficulty=7, **follows):
    return staged(Scene(check=who and {"who": who, "stat": stat, "difficulty": difficulty}, **follows))


def play(game, ready, *faces, choose=()):
    with game.rolling(*faces, choose=choose) as dice:
        return play_scene(game.battle, ready, dice)


def trio(**more):
    """Against 7 on brute, hana needs a 5, duri a 3 and sena a 4."""
    return Game(hana=doll(brute=2, wound=3), duri=doll(brute=4, wound=3), sena=doll(brute=3, wound=3), **more)


def wounds(game):
    return [fighter.wound for fighter in game.battle.fighters]


def put_out(fighter, status):
    fighter.wound, fighter.status = 0, status


@pytest.mark.parametrize("stat", ["wound", "cognition", "precision", "toughness", "brute", "grace"])
def test_a_die_plus_the_named_stat_must_reach_the_difficulty(stat):
    game = Game(hana=doll(**{stat: 5}))
    assert [play(game, scene("best", stat, 9), face) for face in (3, 4)] == [False, True]


def test_a_commander_helps_cognition_alone():
    game = Game(hana=doll(cognition=4, brute=4), chief=doll(cognition=5, brute=1, commander=True))
    assert play(game, scene("best", "cognition"), 1)
    assert not play(game, scene("best", "brute"), 2)


def test_the_likeliest_doll_rolls_and_alone_bears_what_follows():
    game = trio()
    assert not play(game, scene("best", failed=HURT), 2)
    assert game.dice.choices == [(Choice.ROLLER, game.duri.id, NOBODY, game.duri.id)]
    assert wounds(game) == [3, 2, 3]


def test_a_pass_has_its_own_consequence():
    game = trio()
    assert play(game, scene("best", passed={"wound": 2}, failed=HURT), 3)
    assert wounds(game) == [3, 1, 3]


def test_the_table_may_send_another_doll():
    game = trio()
    assert not play(game, scene("best", failed=HURT), 4, choose=[game.hana.id])
    assert wounds(game) == [2, 3, 3]


def test_among_equal_chances_the_least_hurt_rolls_and_then_the_first():
    game = Game(hana=doll(brute=9, wound=2), duri=doll(brute=6, wound=3), sena=doll(brute=7, wound=3))
    assert likeliest(game.battle, scene("best")) == game.duri.id


def test_a_better_chance_outweighs_more_wounds():
    game = Game(hana=doll(brute=2, wound=5), duri=doll(brute=3, wound=1))
    assert likeliest(game.battle, scene("best")) == game.duri.id


def test_a_hopeless_check_is_still_rolled_and_borne():
    game = trio()
    assert not play(game, scene("best", difficulty=30, failed=HURT), 6)
    assert wounds(game) == [2, 3, 3]


@pytest.mark.parametrize("status", [Status.ABSENT, Status.DEAD])
def test_a_doll_who_is_not_standing_never_rolls(status):
    game = trio()
    put_out(game.duri, status)
    assert likeliest(game.battle, scene("best")) == game.sena.id
    assert play(game, scene("each", failed=HURT), 5, 1)
    assert [check.who for check in game.dice.checks] == [game.hana.id, game.sena.id]


def test_enemies_and_allies_have_no_part_in_a_scene():
    game = Game(
        hana=doll(wound=3), foe=enemy(brute=9, wound=3), friend=enemy(brute=9, wound=3), allies=["friend"]
    )
    assert likeliest(game.battle, scene("best")) == game.hana.id
    assert not play(game, scene("each"), 1)
    assert play(game, scene(passed=HURT))
    assert wounds(game) == [2, 3, 3]


@pytest.mark.parametrize("who", ["best", "each"])
def test_with_nobody_to_roll_a_check_fails(who):
    game = Game(hana=doll())
    put_out(game.hana, Status.ABSENT)
    assert not play(game, scene(who, failed={"wound": -1, "ambush": "enemies"}))
    assert (game.hana.wound, game.battle.set_up.ambushed) == (0, Side.PARTY)


@pytest.mark.parametrize(("rollers", "fewest"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_at_least_half_must_pass(rollers, fewest):
    assert [passes for passes in range(rollers + 1) if is_passed_by(passes, rollers)] == [
        *range(fewest, rollers + 1)
    ]


@pytest.mark.parametrize(
    ("faces", "passed", "left"),
    [
        ((5, 3, 4), True, [3, 3, 3]),
        ((4, 3, 4), True, [2, 3, 3]),
        ((5, 2, 3), False, [3, 1, 1]),
        ((4, 2, 3), False, [1, 1, 1]),
    ],
)
def test_when_each_rolls_those_who_failed_bear_the_partys_result(faces, passed, left):
    game = trio()
    assert play(game, scene("each", passed=HURT, failed={"wound": 2}), *faces) == passed
    assert wounds(game) == left


def test_with_no_check_it_is_passed_and_falls_on_all():
    game = trio()
    assert play(game, scene(passed=HURT, failed={"wound": 2}))
    assert wounds(game) == [2, 2, 2]


def test_one_scenes_roller_does_not_bear_the_next():
    game = trio()
    play(game, scene(passed=HURT))
    play(game, scene("best", failed=HURT), 1)
    assert wounds(game) == [2, 1, 2]


def test_a_scene_never_takes_a_last_wound_and_is_in_no_fights_count():
    game = Game(hana=doll(wound=3), duri=doll(wound=1))
    play(game, scene(passed={"wound": 5}))
    assert [(one.wound, one.status, one.wounds_taken) for one in game.battle.fighters] == [
        (1, Status.STANDING, 0)
    ] * 2


def test_healing_stops_at_full_wounds():
    game = trio()
    game.hana.wound, game.duri.wound = 1, 2
    play(game, scene(passed={"wound": -1}))
    assert wounds(game) == [2, 3, 3]


def test_healing_brings_back_one_who_sat_out_but_not_the_dead():
    game = trio()
    put_out(game.hana, Status.ABSENT)
    put_out(game.duri, Status.DEAD)
    play(game, scene(passed={"wound": -1}))
    assert [(one.wound, one.status) for one in (game.hana, game.duri)] == [
        (1, Status.STANDING),
        (0, Status.DEAD),
    ]


@pytest.mark.parametrize("follows", [HURT, {}])
def test_anything_else_leaves_one_who_sits_out_as_it_is(follows):
    game = trio()
    put_out(game.hana, Status.ABSENT)
    play(game, scene(passed=follows))
    assert (game.hana.wound, game.hana.status) == (0, Status.ABSENT)


def test_medical_slots_stay_between_none_and_full():
    game = Game(hana=doll(KIT))
    full, seen = game.hana.medical_slots, []
    for change in (1, full + 1, -1, -full - 1):
        play(game, scene(passed={"medical_slots": change}))
        seen.append(game.hana.medical_slots)
    assert seen == [full - 1, 0, 1, full]


def stealth(game):
    set_up = game.battle.set_up
    return set_up.ambushed, (set_up.party_hides, set_up.enemies_hide), (set_up.party_jams, set_up.enemies_jam)


@pytest.mark.parametrize("planned", ["none", "party", "enemies"])
@pytest.mark.parametrize("ambush", ["none", "party", "enemies"])
@pytest.mark.parametrize("said", [{}, {"hiding": "both"}, {"jamming": "none"}], ids=str)
def test_a_scenes_ambush_is_as_if_the_fight_had_been_planned_so(planned, ambush, said):
    game = Game(hana=doll(), ambush=planned, **said)
    play(game, scene(passed={"ambush": ambush}))
    assert stealth(game) == stealth(Game(hana=doll(), ambush=ambush, **said))


def test_a_scene_that_names_no_ambush_keeps_the_planned_one():
    game = trio(ambush="party")
    play(game, scene("best", failed={"ambush": "none"}), 6)
    assert stealth(game) == (Side.ENEMIES, (True, False), (True, False))
    play(game, scene("best", failed={"ambush": "none"}), 1)
    assert stealth(game) == (UNSET, (False, False), (False, False))


def test_a_scenes_wound_fires_no_ability_but_counts_for_one_that_stands():
    grit = {"when": "always", "effect": "modify", "wound_at_most": 2, "modifiers": {"check": 2}}
    mend = {"when": "takes_wound", "effect": "heal"}
    game = able(hana=has(doll(brute=2, wound=3), grit=grit, mend=mend))
    assert not play(game, scene("best", failed=HURT), 3)
    assert (game.hana.wound, game.dice.events) == (2, [])
    assert play(game, scene("best"), 3)
