"""The chance that a party passes a scene's check."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.core.codes import NOBODY
from rules.core.dice import Check
from rules.core.scene_records import Rollers
from rules.core.scenes import is_passed_by, likeliest, may_roll, scene_check
from rules.core.state import Battle, Fighter
from rules.muster import muster
from rules.muster.scenes import staged
from rules.odds.branching import chance
from rules.plan.plans import Fight, Scenario
from rules.plan.scenes import Scene


class SceneOdds(NamedTuple):
    chance: Fraction
    rolls: tuple[tuple[Fighter, Check], ...] = ()  # who rolls what; for `best`, the likeliest alone


def party_alone(scenario: Scenario) -> Battle:
    """To leave out the absent, pass `scenario.attending(cycle)`."""
    return muster(scenario, Fight())


def scene_odds(battle: Battle, scene: Scene) -> SceneOdds:
    """For the dolls of `battle` as they are now. A scene with no check is certain."""
    ready = staged(scene)
    if ready.rollers == Rollers.NOBODY:
        return SceneOdds(Fraction(1))
    rollers = [doll for doll in battle.fighters if may_roll(doll)]
    if ready.rollers == Rollers.BEST:
        best = likeliest(battle, ready)
        rollers = [] if best == NOBODY else [battle.fighters[best]]
    rolls = tuple((doll, scene_check(battle, ready, doll)) for doll in rollers)
    return SceneOdds(chance_of_passing([check for _, check in rolls]), rolls)


def chance_of_passing(rolls: Sequence[Check | bool]) -> Fraction:
    """For each who rolls, its check or, once it has rolled, whether it passed."""
    chances = [Fraction(one) if isinstance(one, bool) else chance(one) for one in rolls]
    shares = enumerate(_by_passes(chances))
    return sum((share for passes, share in shares if is_passed_by(passes, len(rolls))), Fraction(0))


def _by_passes(chances: Sequence[Fraction]) -> list[Fraction]:
    """The chance that exactly none, one, two… pass."""
    shares = [Fraction(1)]
    for one in chances:
        pairs = zip([*shares, Fraction(0)], [Fraction(0), *shares], strict=True)
        shares = [same * (1 - one) + fewer * one for same, fewer in pairs]
    return shares
