"""Allies, absence, objectives and zones, as the Plan edits them."""

from functools import partial
from itertools import permutations
from random import Random
from typing import get_args

import pytest

from rules.core.geometry import Point
from rules.core.objectives import is_at_place
from rules.maps.ground import is_open_ground
from rules.muster import muster
from rules.plan.plans import Cycle, Fight, Group, Objective, ObjectiveKind, Terrain, Zone
from rules.plan.references import rename
from rules.plan.soundness import broken_references, loose_ends
from rules.regrouping import GROUP_LISTS, groups_in, with_groups, without_group
from scenarios.editing import map_edits
from scenarios.editing.layouts import LAYOUTS, lay_out
from scenarios.editing.planning import (
    PLACE_KINDS,
    objective_of_kind,
    protecting,
    with_absent,
    with_group_added,
    with_objective_field,
    with_tier,
)
from scenarios.file import version_of

GATE, VAULT = (Zone(name=name, x=x, y=20, width=10, height=10) for name, x in (("Gate", 40), ("Vault", 78)))
VAULT_JOB = Objective(kind="operate", zone="Vault", successes=3, stat="brute", difficulty=9, text="Open it")


@pytest.fixture
def fight(reference):
    fight = Fight(
        enemies=[Group(name="Sentry", count=2), Group(name="Warden", on_call=True)],
        allies=[Group(name="Sentry", count=2), Group(name="Drone"), Group(name="Sentry")],
        objective=VAULT_JOB,
        map={"zones": [GATE, VAULT]},
    )
    return fight.but(map=lay_out("street", reference, fight))


def is_sound(scenario, fight):
    whole = scenario.with_fight(0, "large", fight)
    return not broken_references(whole) and not loose_ends(whole)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_keeps_zones_and_places_allies_with_the_party(reference, fight, name):
    table = lay_out(name, reference, fight)
    assert table.zones == (GATE, VAULT)
    assert (len(table.party), len(table.enemies), len(table.allies)) == (4, 3, 4)
    assert table.party == lay_out(name, reference, fight.but(allies=())).party
    assert all(place.x < 30 for place in table.allies)
    assert table.enemies[-1].x > 80  # on call


def test_allies_keep_their_places_and_protect_lets_go(reference, fight):
    fight = protecting(fight, "Sentry")
    before = fight.map.allies
    fewer = with_tier(reference, fight, 0, "allies", count=1)
    assert fewer.map == fight.map.but(allies=(before[0], *before[2:]))
    assert without_group(fight, 0).objective.protect == "Sentry"
    one_left = without_group(fight, 0, "allies")
    assert (one_left.map.allies, one_left.objective.protect) == (before[2:], "Sentry")
    assert without_group(one_left, 1, "allies").objective == VAULT_JOB


def test_protecting_a_stranger_makes_it_an_ally(fight):
    assert protecting(fight, "Drone").allies == fight.allies
    assert protecting(fight, "Hauler").allies == (*fight.allies, Group(name="Hauler"))
    assert protecting(protecting(fight, "Drone"), None) == fight


def test_any_change_of_kind_leaves_nothing_behind(reference):
    fight = reference.cycles[0].large
    for kinds in permutations(get_args(ObjectiveKind), 2):
        changed = fight.but(objective=VAULT_JOB.but(distance=12))
        for kind in (*kinds, "defeat_all"):
            changed = changed.but(objective=objective_of_kind(changed, kind))
        assert changed == fight
    held = objective_of_kind(fight.but(objective=VAULT_JOB), "hold_out")
    assert version_of(reference.with_fight(0, "large", fight.but(objective=held))) == 1


def test_a_kind_comes_back_as_it_was_unless_its_zone_has_gone(fight):
    plain = fight.but(objective=Objective(limit=4))
    assert objective_of_kind(plain, "operate", [Objective(), VAULT_JOB]) == VAULT_JOB.but(limit=4)
    assert objective_of_kind(map_edits.without_zone(plain, 1), "operate", [VAULT_JOB]).zone == "Gate"
    assert objective_of_kind(map_edits.without_map(plain), "operate", [VAULT_JOB]).zone is None
    assert objective_of_kind(plain, "reach").zone == "Vault"
    assert objective_of_kind(fight, "reach") == Objective(kind="reach", zone="Vault", text="Open it")


def test_a_late_entry_for_another_kind_or_a_lost_zone_is_refused(fight):
    assert with_objective_field(fight, "zone", "Gate").objective == VAULT_JOB.but(zone="Gate")
    hunt = fight.but(objective=objective_of_kind(fight, "defeat_target"))
    off = map_edits.without_map(fight)
    for late in ((hunt, "successes", 2), (hunt, "target", "Drone"), (off, "zone", "Gate")):
        with pytest.raises(LookupError):
            with_objective_field(*late)


def test_the_objective_follows_its_zone(reference, fight):
    assert map_edits.with_zone_changed(fight, 1, name=" Safe ").objective.zone == "Safe"
    assert map_edits.with_zone_changed(fight, 0, name="Door").objective.zone == "Vault"
    assert map_edits.without_zone(fight, 0).objective == VAULT_JOB
    assert map_edits.without_zone(fight, 1).objective == VAULT_JOB.but(zone=None)
    assert map_edits.with_size(reference, fight, 60, 25).map.zones[1] == VAULT.but(x=50, y=15)


@pytest.mark.parametrize("distance", [None, 5, 1000])
def test_a_zone_made_for_the_objective_lies_on_the_open_ground_ahead(reference, fight, distance):
    wall = Terrain(kind="wall", x=62, y=22, width=20, height=16)
    fight = fight.but(objective=Objective(kind="reach", distance=distance))
    fight = map_edits.with_piece_added(reference, fight, wall)
    made = map_edits.with_goal_zone(reference, fight, "Exit")
    zone, battle = made.map.zones[-1], muster(reference, made)
    assert (made.objective.zone, zone.name) == ("Exit", "Exit")
    assert is_open_ground(battle, Point(zone.x + zone.width / 2, zone.y + zone.height / 2))
    assert zone.x + zone.width > muster(reference, fight).set_up.goal_left
    assert not any(is_at_place(battle, doll) for doll in battle.fighters[:4])


def test_a_map_comes_back_with_its_zone_whatever_happened_meanwhile(reference, fight):
    off = map_edits.without_map(fight)
    assert off.objective.zone is None
    assert map_edits.with_map(reference, off, [off, fight]) == fight

    alone = map_edits.with_map(reference, with_groups(off, off.allies[1:2], "allies"), [fight])
    assert alone.map == fight.map.but(allies=fight.map.allies[2:3])

    def renamed(fight):
        whole = rename(reference.with_fight(0, "large", fight), "enemies", "Sentry", "Guard")
        return rename(whole, "party", "Hana", "Mio")

    later = renamed(off)
    assert map_edits.with_map(later, later.cycles[0].large, [fight]) == renamed(fight).cycles[0].large


def test_a_first_map_gets_the_zone_that_a_file_named(reference, fight):
    mapped = map_edits.with_map(reference, fight.but(map=None))
    assert ([zone.name for zone in mapped.map.zones], mapped.objective) == (["Vault"], VAULT_JOB)
    assert is_sound(reference, mapped)
    assert is_sound(
        reference, map_edits.with_map(reference, fight.but(map=None, objective={"zone": "Vault"}))
    )


def test_the_absent_keep_their_places(reference, fight):
    cycle, (hana, duri, *rest) = Cycle(absent=["Hana"], large=fight), fight.map.party
    moved = map_edits.among_present(
        reference, cycle, "large", lambda *seen: map_edits.with_fighter_at(*seen, 0, Point(5, 6))
    )
    assert moved.map == fight.map.but(party=(hana, duri.but(x=5, y=6), *rest))
    laid = lay_out("street", map_edits.absent_last(reference, cycle), fight)
    assert (laid.party[0], laid.party[-1].name) == (hana.but(name="Duri"), "Hana")


def test_absence_changes_only_what_was_ticked(reference):
    away = with_absent(reference, 0, ["Neo", "Duri"], [])
    assert away.cycles[0].absent == ("Duri", "Neo")
    assert with_absent(away, 0, ["Hana"], ["Neo"]).cycles[0].absent == ("Hana", "Duri")
    assert with_absent(away, 0, [], ["Duri", "Neo"]) == reference
    with pytest.raises(LookupError):
        with_absent(away, 0, ["Renamed since"], [])


def random_edit(random, scenario, earlier):
    """One act of the Plan screen on the large fight."""
    cycle, pick = scenario.cycles[0], random.choice
    fight, everyone = cycle.large, map_edits.absent_last(scenario, cycle)
    name, side, cm = pick(scenario.enemies).name, pick(GROUP_LISTS), random.randint(20, 99)
    groups, zones = range(len(groups_in(fight, side))), range(len(fight.map.zones) if fight.map else 0)
    kinds = [kind for kind in get_args(ObjectiveKind) if fight.enemies or kind != "defeat_target"]
    on_table = partial(map_edits.among_present, scenario, cycle, "large")
    wall = Terrain(kind="wall", x=cm - 20, y=15, width=9, height=20)
    acts = [
        lambda: with_group_added(fight, name, side),
        lambda: protecting(fight, pick([name, None])),
        lambda: fight.but(objective=objective_of_kind(fight, pick(kinds), (f.objective for f in earlier))),
        lambda: map_edits.without_map(fight) if fight.map else map_edits.with_map(everyone, fight, earlier),
    ]
    if groups:
        acts.append(lambda: without_group(fight, pick(groups), side))
        acts.append(lambda: with_tier(scenario, fight, pick(groups), side, count=random.randint(1, 3)))
    if fight.map:
        acts.append(lambda: fight.but(map=lay_out(pick(LAYOUTS), everyone, fight)))
        acts.append(lambda: on_table(lambda *seen: map_edits.with_size(*seen, cm, 119 - cm)))
        acts.append(lambda: on_table(lambda *seen: map_edits.with_piece_added(*seen, wall)))
    if fight.map and fight.objective.kind in PLACE_KINDS:
        acts.append(lambda: map_edits.with_goal_zone(scenario.attending(cycle), fight, f"New {len(earlier)}"))
    if zones:
        acts.append(lambda: map_edits.with_zone_changed(fight, pick(zones), name=f"Renamed {len(earlier)}"))
        acts.append(lambda: map_edits.without_zone(fight, pick(zones)))
    absent = [doll.name for doll in scenario.party if random.random() < 0.4]
    return with_absent(scenario.with_fight(0, "large", pick(acts)()), 0, absent, cycle.absent)


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_edits_leaves_a_broken_name_or_a_spare_place(reference, fight, seed):
    random, scenario, earlier = Random(seed), reference.with_fight(0, "large", fight), []
    for _ in range(40):
        before, scenario = scenario.cycles[0].large, random_edit(random, scenario, earlier)
        earlier.insert(0, before)
        assert [*broken_references(scenario), *loose_ends(scenario)] == []
