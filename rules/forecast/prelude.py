"""Plays the scenes that lead to a fight, in that fight's own battle. Compiled with `rules.core`."""

from rules.core.codes import Status
from rules.core.conditions import update_standing
from rules.core.dice import Dice
from rules.core.scenes import play_scene
from rules.core.state import Battle, SetUp, is_doll

# A run's two fights have the streams 0 and 1, and the scenes ahead of them the next two.
SCENE_STREAMS = 2


def _as_planned(set_up: SetUp, planned: SetUp) -> None:
    """The set-up is not put back between runs, so the last run's ambush may still be in it."""
    set_up.ambushed = planned.ambushed
    set_up.party_hides, set_up.enemies_hide = planned.party_hides, planned.enemies_hide
    set_up.party_jams, set_up.enemies_jam = planned.party_jams, planned.enemies_jam


def play_prelude(battle: Battle, start: Battle, dice: Dice) -> int:
    """A bit for each scene that was passed. The dolls are alone in them, so no other's aura counts."""
    _as_planned(battle.set_up, start.set_up)
    for fighter in battle.fighters:
        if not is_doll(fighter):
            fighter.status = Status.ABSENT
    update_standing(battle)
    passed = 0
    for index, scene in enumerate(start.prelude.scenes):
        if play_scene(battle, scene, dice):
            passed |= 1 << index
    for fighter in battle.fighters:
        if not is_doll(fighter):
            fighter.status = start.fighters[fighter.id].status
    update_standing(battle)
    return passed
