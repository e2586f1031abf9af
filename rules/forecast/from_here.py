"""A fight under way, made ready for the simulator to finish."""

import copy
from collections import defaultdict
from itertools import chain
from statistics import median

from rules.core import situation
from rules.core.codes import UNSET, Layout, Side, Status
from rules.core.objectives import has_place
from rules.core.state import Battle, is_doll, is_standing
from rules.maps.ground import line_up, mark_place, survey


def stage_from(battle: Battle, distance: float) -> list[Battle]:
    """With no map the sides line up `distance` apart. Counts of harm start again from nothing."""
    battle = copy.deepcopy(battle)
    if battle.set_up.layout == Layout.MAP:
        survey(battle)
    else:
        _keep_groups_apart(battle)
        _keep_progress(battle)
        battle.set_up.layout = Layout.LINES
        battle.set_up.distance = distance
        line_up(battle, distance)
        mark_place(battle, None)
    has_hidden = any(fighter.hidden for fighter in battle.fighters)  # concealment has been rolled
    if has_hidden:
        battle.set_up.party_hides = battle.set_up.enemies_hide = False
    for fighter in battle.fighters:
        fighter.measures = []
        fighter.one_off = fighter.wounds_dealt = fighter.wounds_taken = fighter.times_down = 0
        if has_hidden:
            fighter.hides = UNSET
        if fighter.status == Status.DEAD:
            fighter.failures = 0
    return [battle]


def _keep_groups_apart(battle: Battle) -> None:
    """Where groups began at distances of their own, each stays as much nearer or further as it is now."""
    enemies = [fighter for fighter in battle.fighters if fighter.side == Side.ENEMIES]
    dolls = [fighter for fighter in battle.fighters if is_doll(fighter) and is_standing(fighter)]
    if not (dolls and any(enemy.ahead for enemy in enemies)):
        return
    gaps = defaultdict[int, list[float]](list)
    for enemy in filter(is_standing, enemies):
        gaps[enemy.group] += [situation.distance(battle, doll, enemy) for doll in dolls]
    usual = median([*chain(*gaps.values())] or [battle.set_up.distance])
    for enemy in enemies:
        if enemy.group in gaps or enemy.ahead:
            enemy.ahead = usual - median(gaps.get(enemy.group, [battle.set_up.distance - enemy.ahead]))


def _keep_progress(battle: Battle) -> None:
    """Each of the party's side stays as far from the objective's place as it is now."""
    if not has_place(battle.set_up):
        return
    friends = [fighter for fighter in battle.fighters if fighter.side == Side.PARTY]
    line = median([each.advance for each in friends if is_doll(each) and is_standing(each)] or [0.0])
    battle.set_up.goal_cm -= line
    for fighter in friends:
        fighter.ahead = fighter.advance = fighter.advance - line
