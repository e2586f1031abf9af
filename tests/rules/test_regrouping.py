"""Places on the map follow their group."""

import pytest

from rules.muster import muster
from rules.plan.plans import Fight, Group
from rules.regrouping import with_groups, without_group
from scenarios.editing.layouts import lay_out


@pytest.fixture
def fight(reference):
    fight = Fight(
        enemies=[Group(name="Sentry", count=2), Group(name="Warden"), Group(name="Sentry", count=2)]
    )
    return fight.but(map=lay_out("street", reference, fight))


def places(scenario, fight):
    enemies = muster(scenario, fight).fighters[len(scenario.party) :]
    return [[(f.x, f.y) for f in enemies if f.group == index] for index in range(len(fight.enemies))]


@pytest.mark.parametrize("index", [0, 2])
@pytest.mark.parametrize("count", [1, 5])
def test_a_new_count_moves_nobody(reference, fight, index, count):
    changed = with_groups(fight, fight.with_group(index, Group(name="Sentry", count=count)).enemies)
    before, after = places(reference, fight), places(reference, changed)
    assert len({spot for group in after for spot in group}) == changed.enemy_count
    assert after.pop(index)[:2] == before.pop(index)[:count]
    assert after == before


@pytest.mark.parametrize("index", [0, 1, 2])
def test_a_removed_group_takes_its_own_places_away(reference, fight, index):
    left = places(reference, fight)
    del left[index]
    assert places(reference, without_group(fight, index)) == left
