"""Times the exact odds and the advice, as the best of 5 in CPU time: `python -m tests.benchmarks.odds`."""

import time
from dataclasses import replace
from timeit import repeat

from rules.advice import advise, advise_cycle
from rules.core.codes import Act
from rules.muster.abilities import hold
from rules.odds import stages, volleys
from rules.odds.matchup import Conditions, Matchup
from rules.plan.abilities import Ability
from rules.plan.rulings import Rulings
from rules.plan.sheets import Weapon
from tests.rules.play import Game, doll, enemy
from tests.samples import sample


def forget():
    stages.wounds_lost.cache_clear()
    stages.fall_chance.cache_clear()
    volleys.wounds_lost.cache_clear()
    volleys.fall_chance.cache_clear()


def main():
    reference = sample("reference")
    large = reference.cycles[0].large
    horde = large.but(enemies=[group.but(count=group.count * 15) for group in large.enemies])
    crowded, campaign = reference.with_fight(0, "large", horde), reference.but(cycles=reference.cycles * 50)
    lone = reference.with_fight(0, "large", large.but(enemies=large.enemies[-1:]))
    gun = Weapon(name="Gun", kind="assault", range=40, rate=10)
    game = Game(hana=doll("Gun", precision=5, grace=6), drone=enemy(wound=99, grace=5), armoury=[gun])
    game.drone.evasion_slots = 99
    burst = (Rulings(burst_penalty=0), game.hana, 0, Act.AIMED, game.drone)
    hardens = Ability(name="H", when="always", wound_at_most=97, effect="modify", modifiers={"toughness": 1})
    hardening = (*burst[:-1], replace(game.drone, abilities=[hold(hardens, is_foe=True)]))
    for name, work in {
        "Rate 10 on 99 slots": Matchup(*burst).odds,
        "The same, twice in a turn": Matchup(*burst, Conditions(whole_turn=True)).odds,
        "The same, hardening midway": Matchup(*hardening, Conditions(whole_turn=True)).odds,
        "Advice on the reference cycle": lambda: advise_cycle(reference, 0),
        "The same with a lone boss": lambda: advise_cycle(lone, 0),
        "The same with 120 enemies": lambda: advise_cycle(crowded, 0),
        "Advice on 50 cycles": lambda: advise(campaign),
    }.items():
        print(f"{name:32}{min(repeat(work, forget, time.process_time, 5, 1)) * 1000:8.1f} ms")


if __name__ == "__main__":
    main()
