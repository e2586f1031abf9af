from fractions import Fraction

import pytest

from rules.core.scenes import roll_scene
from rules.muster.scenes import staged
from rules.odds.branching import branches
from rules.odds.scenes import party_alone, scene_odds
from rules.plan.plans import Scenario
from rules.plan.scenes import Scene, SceneCheck
from rules.plan.sheets import Doll
from rules.plan.underway import Wear, WornDoll

DOLLS = (
    Doll(name="Ada", grace=1, cognition=3, commander=True),
    Doll(name="Bo", grace=4, cognition=0),
    Doll(name="Cy", grace=2, cognition=2),
    Doll(name="Di", grace=3, cognition=1),
    WornDoll(name="Down", grace=9, cognition=9, wear=Wear(wounds=9, is_down=True)),
)


def asking(stat, difficulty, who):
    return Scene(check=SceneCheck(stat=stat, difficulty=difficulty, who=who))


@pytest.mark.parametrize("who", ["best", "each"])
@pytest.mark.parametrize("size", range(len(DOLLS) + 1))
def test_the_chance_is_what_playing_every_roll_gives(size, who):
    battle = party_alone(Scenario(party=DOLLS[:size]))
    for stat in ("grace", "cognition", "wound"):
        for difficulty in (1, 5, 7, 9, 30):
            scene = asking(stat, difficulty, who)
            played = branches(lambda dice, scene=scene: roll_scene(battle, staged(scene), dice))
            assert scene_odds(battle, scene).chance == sum(share for passed, share in played if passed)


def test_the_likeliest_doll_that_stands_rolls_for_the_party():
    odds = scene_odds(party_alone(Scenario(party=DOLLS)), asking("grace", 7, "best"))
    assert (odds.chance, [doll.name for doll, _ in odds.rolls]) == (Fraction(2, 3), ["Bo"])


def test_one_of_two_is_half():
    odds = scene_odds(party_alone(Scenario(party=DOLLS[:2])), asking("grace", 7, "each"))
    assert odds.chance == 1 - Fraction(5, 6) * Fraction(1, 3)


def test_a_scene_with_no_check_is_certain():
    assert scene_odds(party_alone(Scenario()), Scene()) == (1, ())
