"""A new action needs its row, its effect and its wording. These tests ask for the last two."""

import pytest

from rules.core.action_table import is_hostile, is_movement, is_treatment
from rules.core.actions import act
from rules.core.codes import Act, Refusal, Status
from rules.core.turns import ready
from rules.forecast.play import RandomDice
from rules.muster import muster
from rules.referee.offers import Aim, offers
from rules.referee.state import copy_fighter
from scenarios.text.catalogue import LANGUAGES, catalogue
from tests.rules.play import cast, doll, enemy


class Sixes(RandomDice):
    def roll(self, roll, who):
        return 6

    def passes(self, check):
        return True


@pytest.mark.parametrize("kind", [kind for kind in Act if kind != Act.DOOR])  # test_doors.py has it, on a map
def test_every_action_is_offered_and_has_an_effect(kind):
    kit = ("Pistol", "Machine gun", "Hammer", "Supercharger", "Medical kit")
    scenario = cast(
        hana=doll(*kit, brute=5, abilities=["Jab"]),
        mio=doll(),
        drone=enemy(wound=9),
        lurker=enemy(),
        adjacent_cm=20,
        abilities=[{"name": "Jab", "when": "action", "who": "other", "effect": "wound"}],
        objective={"kind": "operate", "distance": 0},
    )
    battle = muster(scenario, scenario.cycles[0].large)
    hana, mio, drone, lurker = battle.fighters
    mio.wound, mio.status, lurker.hidden = 0, Status.DOWN, True
    ready(battle, hana)
    offer = offers(battle, hana, Aim(drone.id, 0))[kind]
    assert offer.refusal in (Refusal.ALLOWED, Refusal.NOT_ADJACENT)
    hana.points = 0
    before = list(map(copy_fighter, battle.fighters))
    act(battle, hana, offer.action, Sixes())
    assert battle.fighters != before or battle.successes


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_action_is_worded_and_has_a_key_of_its_own(language):
    texts = catalogue(language)
    names = {kind: kind.name.lower() for kind in Act}
    wanted = [f"{table}.{name}" for name in names.values() for table in ("terms.action", "tracker.key")]
    told = [name for kind, name in names.items() if not is_movement(kind) and kind != Act.DOOR]
    wanted += [f"narration.action.{name}" for name in told]
    rolled = {kind for kind in Act if is_treatment(kind) or is_movement(kind) or is_hostile(kind)}
    wanted += [
        f"tracker.effect.{names[kind]}" for kind in set(Act) - rolled - {Act.ABILITY, Act.OPERATE, Act.DOOR}
    ]
    assert [key for key in wanted if key not in texts] == []
    assert len({texts[f"tracker.key.{name}"] for name in names.values()}) == len(Act)
