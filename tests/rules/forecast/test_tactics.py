"""What a simulated fighter does with one turn."""

from rules.core.codes import Act, Cover, Status
from rules.core.situation import cover_from, distance
from rules.forecast.replay import Recording
from rules.forecast.tactics.turn import take_turn
from rules.stream import seed_stream
from tests.rules.play import Game, doll, enemy


def turn(game, fighter):
    """The actions that it takes, as (kind, target's name or None)."""
    game.turn(fighter)
    dice = Recording(start=game.battle, end=game.battle)
    seed_stream(dice.stream, 1, 0, 0)
    take_turn(game.battle, fighter, dice)
    names = {each.id: each.name for each in game.battle.fighters}
    return [(deed.action.kind, names.get(deed.action.target)) for deed in dice.deeds]


def kinds(game, fighter):
    return [kind for kind, _ in turn(game, fighter)]


def test_hold_takes_aimed_fire_even_where_snapshots_are_better():
    game = Game(hana=doll("Pistol", tactic="hold"), boss=enemy(wound=9))
    assert kinds(game, game.hana) == [Act.AIMED]


def test_hold_never_moves():
    game = Game(hana=doll("Pistol", tactic="hold"), drone=enemy(), distance=40)
    assert kinds(game, game.hana) == [Act.OVERWATCH]


def test_three_snapshots_beat_one_aimed_pistol_shot_unless_they_are_limited():
    for limit, expected in ((0, [Act.SNAPSHOT] * 3), (1, [Act.AIMED])):
        game = Game(hana=doll("Pistol"), boss=enemy(wound=9), snapshots_per_turn=limit)
        assert kinds(game, game.hana) == expected


def test_a_gun_fires_and_then_closes_to_the_better_band():
    game = Game(hana=doll("Rifle"), boss=enemy(wound=9), distance=30)
    assert kinds(game, game.hana) == [Act.AIMED, Act.MOVE]
    assert 20 < distance(game.battle, game.hana, game.boss) <= 24


def test_a_gun_in_its_best_band_stays():
    game = Game(hana=doll("Rifle"), boss=enemy(wound=9), distance=23.8)
    assert kinds(game, game.hana) == [Act.AIMED]


def test_out_of_range_it_moves_first():
    game = Game(hana=doll("Rifle", precision=5), boss=enemy(wound=9), distance=52)
    assert kinds(game, game.hana) == [Act.MOVE, Act.AIMED]


def test_a_heavy_weapon_mounts_only_with_a_point_to_spare():
    for grace, expected in ((4, [Act.MOUNT, Act.AIMED]), (3, [Act.AIMED])):
        game = Game(sera=doll("Machine gun", grace=grace), boss=enemy(wound=9))
        assert kinds(game, game.sera) == expected


def test_a_guard_with_no_shot_mounts_and_keeps_overwatch():
    game = Game(sera=doll("Machine gun"), drone=enemy(), distance=100)
    assert kinds(game, game.sera) == [Act.MOUNT, Act.OVERWATCH]


def test_a_rusher_passes_over_an_enemy_that_it_cannot_hit():
    game = Game(duri=doll(grace=6), hana=doll(), hauler=enemy("Claw", brute=5, grace=4), distance=14)
    assert turn(game, game.hauler)[:2] == [(Act.MOVE, None), (Act.MELEE, "hana")]


def test_a_rusher_that_cannot_strike_this_turn_gets_near_enough_for_two_blows():
    game = Game(neo=doll("Hammer", brute=6, grace=4), boss=enemy(wound=9), distance=30)
    assert Act.MELEE not in kinds(game, game.neo)
    assert kinds(game, game.neo)[-2:] == [Act.MELEE, Act.MELEE]


def test_a_party_that_holds_out_keeps_its_ground():
    for cm, expected in ((40, [Act.AIMED]), (70, [Act.OVERWATCH])):
        game = Game(hana=doll("Rifle"), boss=enemy(wound=9), distance=cm, objective={"kind": "hold_out"})
        assert kinds(game, game.hana) == expected


def test_a_doll_never_risks_a_free_attack_that_could_drop_it():
    game = Game(hana=doll("Rifle"), brute=enemy("Hammer", brute=6), distance=2)
    assert kinds(game, game.hana)[:2] == [Act.DISENGAGE, Act.MOVE]


def test_a_rifle_disengages_to_fire():
    game = Game(duri=doll("Rifle", grace=4), hauler=enemy("Claw", brute=6, wound=9), distance=2)
    assert kinds(game, game.duri) == [Act.DISENGAGE, Act.MOVE, Act.AIMED]


def test_a_fighter_that_sees_nobody_searches():
    game = Game(hana=doll("Rifle"), drone=enemy())
    game.drone.hidden = True
    assert kinds(game, game.hana)[0] == Act.DETECT


def test_a_medic_goes_to_the_fallen_and_heals_or_else_stabilises():
    for slots, treatment in ((1, Act.HEAL), (0, Act.STABILISE)):
        game = Game(hana=doll("Rifle", "Medical kit"), duri=doll(), drone=enemy(), at={"duri": (-12, 0)})
        game.duri.status, game.duri.wound, game.hana.medical_slots = Status.DOWN, 0, slots
        assert turn(game, game.hana)[:2] == [(Act.MOVE, None), (treatment, "duri")]


def test_a_suppressor_pins_the_most_dangerous_gun_unless_it_is_alone():
    foes = {"drone": enemy("Carbine"), "gunner": enemy("Machine gun")}
    game = Game(hana=doll("Rifle", tactic="suppress"), duri=doll("Rifle"), **foes)
    assert turn(game, game.hana)[0] == (Act.SUPPRESS, "gunner")
    game = Game(hana=doll("Rifle", tactic="suppress"), **foes)
    assert kinds(game, game.hana)[0] == Act.AIMED


def test_enemies_focus_fire_and_finish_the_downed_only_when_told():
    for habit, wound, target in (({}, 2, "hana"), ({"focus_fire": True}, 2, "duri"), ({}, 0, "hana")):
        game = Game(hana=doll("Rifle"), duri=doll(), drone=enemy("Carbine"), **habit)
        game.duri.wound, game.duri.status = wound, Status.STANDING if wound else Status.STABLE
        assert turn(game, game.drone)[0] == (Act.AIMED, target)
    game = Game(hana=doll(), duri=doll(), drone=enemy("Carbine"), finish_downed=True)
    game.duri.wound, game.duri.status = 0, Status.STABLE
    assert turn(game, game.drone)[0] == (Act.AIMED, "duri")


def on_map(kind, **box):
    places = {"party": [{"name": "hana", "x": 30, "y": 30}], "enemies": [{"name": "boss", "x": 50, "y": 30}]}
    table = {"terrain": [{"kind": kind, **box}], **places}
    return Game(hana=doll("Rifle"), boss=enemy("Rifle", wound=30), map=table)


def test_on_a_map_a_gun_takes_cover():
    game = on_map("heavy", x=30, y=34, width=2, height=6)
    assert kinds(game, game.hana) == [Act.AIMED, Act.MOVE]
    assert cover_from(game.battle, game.boss, game.hana) == Cover.HEAVY


def test_on_a_map_a_gun_goes_round_a_wall():
    game = on_map("wall", x=39, y=15, width=2, height=45)
    assert Act.AIMED not in kinds(game, game.hana)
    assert any(Act.AIMED in kinds(game, game.hana) for _ in range(2))
