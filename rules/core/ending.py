"""How a fight ends, and what the party takes into the next one (§A)."""

from rules.core.codes import NOBODY, Goal, Outcome, Refill, Refusal, Side, Status
from rules.core.dice import Dice
from rules.core.injuries import become_stable, heal_from, is_dead, treatment_refusal
from rules.core.objectives import has_protected_fallen, has_time_just_run_out, have_all_arrived
from rules.core.state import Battle, Fighter, Rules, is_doll, is_in_play, is_standing


def can_still_fight(fighter: Fighter) -> bool:
    """It stands, or is due. Ours: a fight can be won without those who wait for a call."""
    return is_standing(fighter) or (fighter.status == Status.WAITING and not fighter.on_call)


def is_beaten(battle: Battle, side: Side) -> bool:
    """Nobody of that side stands, and no reinforcement is on its way."""
    for fighter in battle.fighters:
        if fighter.side == side and can_still_fight(fighter):
            return False
    return True


def enemies_left(battle: Battle) -> int:
    left = 0
    for fighter in battle.fighters:
        left += fighter.side == Side.ENEMIES and can_still_fight(fighter)
    return left


def is_routed(battle: Battle) -> bool:
    """The enemies are beaten or, ours, so few are left that they give up."""
    if battle.set_up.rout_at == 0:
        return is_beaten(battle, Side.ENEMIES)
    return enemies_left(battle) <= battle.set_up.rout_at


def is_wiped_out(battle: Battle) -> bool:
    """Every doll is down or dead."""
    for fighter in battle.fighters:
        if is_doll(fighter) and can_still_fight(fighter):
            return False
    return True


def is_objective_met(battle: Battle) -> bool:
    if battle.set_up.goal == Goal.HOLD_OUT:
        return battle.round > battle.set_up.goal_rounds
    if battle.set_up.goal == Goal.REACH:
        return have_all_arrived(battle)
    if battle.set_up.goal == Goal.OPERATE:
        return battle.successes >= battle.set_up.goal_successes
    if battle.set_up.goal != Goal.DEFEAT_TARGET:
        return is_beaten(battle, Side.ENEMIES)
    defeated = False
    for fighter in battle.fighters:
        if fighter.is_objective:
            if can_still_fight(fighter):
                return False
            defeated = defeated or fighter.status != Status.WAITING
    return defeated


def outcome(battle: Battle) -> Outcome:
    """The party wins when resistance is gone or its objective is met, and loses with every doll down.

    Ours: it loses too when the ally that it protects falls, when both sides fall, and when time runs out.
    """
    set_up = battle.set_up
    if is_wiped_out(battle) or (set_up.protects and has_protected_fallen(battle)):
        return Outcome.LOSS
    if is_routed(battle) or (set_up.goal != Goal.DEFEAT_ALL and is_objective_met(battle)):
        return Outcome.WIN
    return Outcome.LOSS if 0 < set_up.round_limit < battle.round else Outcome.UNFINISHED


def rounds_fought(battle: Battle) -> int:
    """The round in which the fight ended. One against time ends with its last round, not in the next."""
    return battle.round - 1 if has_time_just_run_out(battle) else battle.round


def secure_the_fallen(battle: Battle, dice: Dice) -> None:
    """Ours: after a win the downed are stable. The party may then `heal_afterwards`."""
    for fighter in battle.fighters:
        if is_doll(fighter) and fighter.status == Status.DOWN:
            become_stable(fighter, dice)


def steadiest_hand(battle: Battle, side: Side) -> int:
    """Who rolls for treatment after the fight: the one standing with the best precision, or NOBODY."""
    best = NOBODY
    for fighter in battle.fighters:
        if fighter.side == side and is_standing(fighter) and not fighter.is_ally:
            if best == NOBODY or fighter.precision > battle.fighters[best].precision:
                best = fighter.id
    return best


def afterwards_refusal(battle: Battle, carrier: Fighter, patient: Fighter) -> Refusal:
    """Ours: after the fight a downed medic's slots can be spent too, as long as someone stands to do it."""
    if not is_in_play(carrier) or steadiest_hand(battle, carrier.side) == NOBODY:
        return Refusal.NOT_STANDING
    return treatment_refusal(carrier, patient, True)


def heal_afterwards(battle: Battle, carrier: Fighter, patient: Fighter, dice: Dice) -> None:
    """Ours: one of the carrier's slots, at any distance, rolled by the `steadiest_hand`."""
    heal_from(battle, carrier, battle.fighters[steadiest_hand(battle, carrier.side)], patient, dice)


def carry_over(rules: Rules, before: Fighter, after: Fighter) -> None:
    """Ours: wounds, deaths and medical slots go from the small fight into the large; wound 0 sits it out.

    What was lost carries over, not what was left, so gear changed between the fights counts.
    """
    medical = before.max_medical_slots - before.medical_slots
    evasion = before.max_evasion_slots - before.evasion_slots
    wear_down(rules, after, before.max_wound - before.wound, medical, evasion, before.wound == 0)
    start_new_cycle(before, after)


def wear_down(rules: Rules, doll: Fighter, wounds: int, medical: int, evasion: int, is_down: bool) -> None:
    """Take what it has lost in this cycle off a doll at full strength."""
    doll.wound = 0 if is_down else max(doll.max_wound - wounds, 1)
    doll.medical_slots = max(doll.max_medical_slots - medical, 0)
    if rules.evasion_refill == Refill.CYCLE:
        doll.evasion_slots = max(doll.max_evasion_slots - evasion, 0)
    doll.status = Status.ABSENT if is_down else Status.STANDING


def start_new_cycle(before: Fighter, after: Fighter) -> None:
    """Ours: a new cycle restores the living, so only death carries over."""
    if is_dead(before):
        after.status = Status.DEAD
        after.wound = 0
