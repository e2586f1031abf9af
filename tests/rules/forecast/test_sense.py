"""Forecasts that follow an edit the right way, and no list's order."""

from copy import deepcopy

import pytest

from rules.core.codes import Act
from rules.forecast.engine import simulate
from rules.forecast.play import RandomDice, play_fight
from rules.forecast.replay import record
from rules.forecast.staging import stage_cycle
from rules.forecast.tactics import notes
from rules.forecast.tactics.prices import priority
from rules.forecast.tactics.quarry import choose_quarry
from rules.forecast.tactics.targets import best_attack
from rules.stream import seed_stream
from tests.rules.forecast.directions import forecast, reversals
from tests.rules.forecast.rosters import alone, reordered, roster
from tests.rules.play import Game, doll, enemy
from tests.samples import sample

pytestmark = pytest.mark.usefixtures("compiled")


def pair(name):
    return (forecast(sample(f"forecasts/{name}-{edit}"), 4000) for edit in "ab")


@pytest.mark.parametrize("case", ["tier", "tough"])
def test_a_higher_tier_makes_a_fight_no_easier(case):
    lower, higher = pair(case)
    assert higher.win < lower.win + 0.01
    assert higher.wounds_taken > lower.wounds_taken * 0.98


def test_tougher_sentries_are_beaten_less_often(reference):
    fight = reference.cycles[0].large
    soft, tough = (
        forecast(alone(reference, fight.with_group(0, fight.enemies[0].but(wound=4, toughness=tier))), 500)
        for tier in (2, 4)
    )
    assert tough.win < soft.win


def test_a_medical_kit_loses_no_fights():
    without, with_kit = pair("medkit")
    assert with_kit.win >= without.win > 0.1


def test_a_medic_with_nobody_to_treat_fights_as_it_would_without_the_kit():
    def deeds(edit, run):
        scenario = sample(f"forecasts/medkit-{edit}")
        return record(stage_cycle(scenario, scenario.cycles[0]), 0, 1, run).deeds

    for run in range(3):
        medic = deeds("b", run)
        treats = next((at for at, deed in enumerate(medic) if deed.action.kind == Act.HEAL), len(medic))
        assert medic[:treats] == deeds("a", run)[:treats]


def test_rifles_left_to_themselves_do_no_worse_than_told_to_hold():
    kite = sample("forecasts/kite")
    holding = kite.but(party=[each.but(tactic="hold") for each in kite.party])
    assert forecast(kite, 2000).wounds_taken < forecast(holding, 2000).wounds_taken


def test_the_partys_order_changes_no_figure_and_each_doll_keeps_its_own():
    one, other = pair("order")
    assert one.endings == other.endings
    assert set(one.fighters) == set(other.fighters)
    assert [each.name for each in other.party] == [each.name for each in sample("forecasts/order-b").party]


def test_no_lists_order_changes_a_figure():
    for seed in range(15):
        assert forecast(roster(seed), 30).endings == forecast(reordered(roster(seed), seed), 30).endings


def test_harder_edits_make_no_fight_easier():
    assert [line for seed in (2003, 2004) for line in reversals(roster(seed))[1]] == []


def test_the_target_is_the_one_whose_fall_takes_most_harm_away():
    game = Game(hana=doll("Rifle"), crate=enemy(), gunner=enemy("Machine gun", precision=5, wound=2))
    game.turn(game.hana)
    assert priority(game.battle, game.hana, game.gunner) > priority(game.battle, game.hana, game.crate)
    assert best_attack(game.battle, game.hana).target == game.gunner.id
    assert choose_quarry(game.battle, game.hana) == (game.gunner.id, 0, 23)


def test_forgetting_what_was_worked_out_changes_no_figure(reference, monkeypatch):
    stages = [stage_cycle(reference, reference.cycles[0])]
    usual = simulate(stages, 2, seed=1)
    monkeypatch.setattr(notes, "MOST_ANSWERS", 200)
    assert simulate(stages, 2, seed=1, plain=True) == usual


def test_the_copy_for_plain_fights_plays_as_the_whole_simulator_does(reference, monkeypatch):
    machine = pytest.importorskip("rules.forecast.compiled")
    plans = [reference, *(each for each in map(roster, range(8)) if not each.cycles[0].small.map)]
    stages = [stage_cycle(plan, plan.cycles[0]) for plan in plans]
    assert all(machine.are_plain(machine.pack(stage)) for stage in stages)
    usual = simulate(stages, 200, seed=1)
    monkeypatch.setattr(machine, "are_plain", lambda _: False)
    assert simulate(stages, 200, seed=1) == usual


def test_a_battle_keeps_no_notes_from_being_played(reference):
    battle, dice = deepcopy(stage_cycle(reference, reference.cycles[0])[0]), RandomDice()
    seed_stream(dice.stream, 1, 0, 0)
    play_fight(battle, dice)
    assert battle.round > 0 and battle.notes is None
