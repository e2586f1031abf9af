"""A fight under way, made ready for the simulator to finish."""

import copy

from rules.core.codes import Layout, Status
from rules.core.state import Battle
from rules.maps.ground import line_up, survey


def stage_from(battle: Battle, distance: float) -> list[Battle]:
    """With no map the sides line up `distance` apart. Counts of harm start again from nothing."""
    battle = copy.deepcopy(battle)
    if battle.set_up.layout == Layout.MAP:
        survey(battle)
    else:
        battle.set_up.layout = Layout.LINES
        battle.set_up.distance = distance
        line_up(battle, distance)
    if any(fighter.hidden for fighter in battle.fighters):  # concealment has been rolled
        battle.set_up.party_hides = battle.set_up.enemies_hide = False
    for fighter in battle.fighters:
        fighter.measures = []
        fighter.one_off = fighter.wounds_dealt = fighter.wounds_taken = fighter.times_down = 0
        if fighter.status == Status.DEAD:
            fighter.failures = 0
    return [battle]
