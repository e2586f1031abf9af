"""Hiding that the plan calls for and the dice cannot deliver."""

from rules.advice.findings import Case, Entrant, Plan, listed, remark
from rules.core.dice import FACES, passing_faces
from rules.core.opening import plans_to_hide
from rules.core.state import is_active_foe
from rules.core.stealth import concealment_check, detection_check
from rules.odds.opening import with_jammers_on
from rules.plan.problems import Problem


def _hiders(plan: Plan) -> list[Entrant]:
    return [one for one in plan.entrants if plans_to_hide(one.battle, one.fighter)]


def never_hidden(plan: Plan) -> Problem | None:
    cases, easiest = [], []
    for one in _hiders(plan):
        check = concealment_check(one.battle, one.fighter)
        if not passing_faces(check):
            cases.append(Case(one.fight_path, one.name))
            easiest.append(one.battle.set_up.hide_difficulty - (check.lowest - FACES))
    return remark(plan, "never_hidden", cases, difficulty=min(easiest, default=0))


def always_found(plan: Plan) -> Problem | None:
    """Somebody on the other side cannot fail the opening detection roll."""
    cases, observers, hardest = [], [], []
    hiders = _hiders(plan)
    jammed = {path: with_jammers_on(plan.battles[path]) for path in {one.fight_path for one in hiders}}
    for one in hiders:
        if not passing_faces(concealment_check(one.battle, one.fighter)):
            continue
        for foe in one.weak_foes:
            check = detection_check(jammed[one.fight_path], foe, one.fighter)
            if is_active_foe(one.fighter, foe) and passing_faces(check) == FACES:
                cases.append(Case(one.fight_path, one.name))
                observers.append(foe.sheet)
                hardest.append(one.battle.set_up.spot_difficulty + 2 - check.lowest)  # a 1 then fails
    return remark(
        plan, "always_found", cases, observers=listed(observers), difficulty=max(hardest, default=0)
    )
