"""Scenes (ours): a non-combat check (§1-7) outside any fight, and what follows from it."""

from rules.core.codes import NOBODY, Choice, Side, Status
from rules.core.conditions import update_standing
from rules.core.dice import Check, Dice, passing_faces
from rules.core.injuries import is_dead
from rules.core.non_combat import check_on
from rules.core.scene_records import NO_CHANGE, Rollers, Sequel, StagedScene
from rules.core.state import Battle, Fighter, SetUp, is_doll, is_standing


def may_roll(fighter: Fighter) -> bool:
    return is_doll(fighter) and is_standing(fighter)


def scene_check(battle: Battle, scene: StagedScene, doll: Fighter) -> Check:
    return check_on(battle, doll, scene.stat, scene.difficulty)


def likeliest(battle: Battle, scene: StagedScene) -> int:
    """Among equals, the one with most wounds left to lose. NOBODY if no doll stands."""
    best, most = NOBODY, (-1, 0)
    for doll in battle.fighters:
        if may_roll(doll):
            merit = passing_faces(scene_check(battle, scene, doll)), doll.wound
            if merit > most:
                best, most = doll.id, merit
    return best


def is_passed_by(passes: int, rollers: int) -> bool:
    """At least half of them. With nobody to roll it fails."""
    return rollers > 0 and 2 * passes >= rollers


def roll_scene(battle: Battle, scene: StagedScene, dice: Dice) -> bool:
    """Whether it is passed. Those on whom its wounds and slots fall are left marked as `caught`."""
    if scene.rollers == Rollers.NOBODY:
        for doll in battle.fighters:
            doll.caught = is_doll(doll) and not is_dead(doll)
        return True
    if scene.rollers == Rollers.BEST:
        usual = likeliest(battle, scene)
        if usual == NOBODY:
            return False
        roller = battle.fighters[dice.choose(Choice.ROLLER, usual, NOBODY, usual)]
        roller.caught = True
        return dice.passes(scene_check(battle, scene, roller))
    rollers = passes = 0
    for doll in battle.fighters:
        if may_roll(doll):
            doll.caught = not dice.passes(scene_check(battle, scene, doll))
            rollers, passes = rollers + 1, passes + (0 if doll.caught else 1)
    return is_passed_by(passes, rollers)


def bear(doll: Fighter, sequel: Sequel) -> None:
    """A scene never takes a last wound. One that gives some back brings in a doll who was to sit out."""
    doll.wound = min(max(doll.wound - sequel.wounds, min(doll.wound, 1)), doll.max_wound)
    doll.medical_slots = min(max(doll.medical_slots - sequel.medical_slots, 0), doll.max_medical_slots)
    if doll.wound > 0:
        doll.status = Status.STANDING


def set_ambush(set_up: SetUp, ambushed: int) -> None:
    """`ambushed` is a Side, or UNSET. Unless the plan says who hides and jams, those who spring it do."""
    set_up.ambushed = ambushed
    by_party, by_enemies = ambushed == Side.ENEMIES, ambushed == Side.PARTY
    if set_up.ambushers_hide:
        set_up.party_hides, set_up.enemies_hide = by_party, by_enemies
    if set_up.ambushers_jam:
        set_up.party_jams, set_up.enemies_jam = by_party, by_enemies


def follow(battle: Battle, sequel: Sequel) -> None:
    """After `roll_scene`. Its wounds are in no fight's count, and set off no ability."""
    for doll in battle.fighters:
        if doll.caught:
            doll.caught = False
            bear(doll, sequel)
    if sequel.ambushed != NO_CHANGE:
        set_ambush(battle.set_up, sequel.ambushed)
    update_standing(battle)


def play_scene(battle: Battle, scene: StagedScene, dice: Dice) -> bool:
    passed = roll_scene(battle, scene, dice)
    follow(battle, scene.passed if passed else scene.failed)
    return passed
