"""Identities, the party at each point, how far play has come, and which play of a fight counts."""

import pytest

from rules.campaign.counting import counted
from rules.campaign.identity import identify
from rules.campaign.party import Presence, newcomers, party_at
from rules.campaign.progress import Step, as_it_stands, known_cycle, next_step, point_to_plan_from
from rules.campaign.record import (
    Attended,
    Campaign,
    Closed,
    Corrected,
    Fought,
    Joined,
    Known,
    Part,
    PlayedScene,
    Point,
    Retired,
    Toll,
)
from rules.campaign.starting import Slot, battle_at, due
from rules.core.codes import UNSET, Side
from rules.plan.plans import Cycle, Scenario
from rules.plan.scenes import Scene
from rules.plan.sheets import Doll
from rules.plan.underway import HalfPlayedCycle, Wear

SCENES = [Scene(title="Gate", at="before"), Scene(title="Well", at="before"), Scene(at="between")]
PLAN = Scenario(
    party=[Doll(name="Ara"), Doll(name="Bo")], cycles=[Cycle(scenes=SCENES), Cycle(absent=["Bo"]), Cycle()]
)
START = Campaign(PLAN, identify(PLAN))
ARA, BO = (member.known for member in party_at(START, None).members)
ONE, TWO, THREE = (known_cycle(START, index) for index in range(3))
HURT, KILLED = Toll(doll=ARA, wear=Wear(wounds=2)), Toll(doll=BO, is_dead=True)
HERE, ABSENT, YET_TO_JOIN, RETIRED, DEAD = Presence


def after(*entries):
    return START._replace(record=entries)


def fought(cycle, part, *tolls, id=0, **more):
    return Fought(id=id, fight=id, cycle=cycle, part=part, tolls=tolls, **more)


def scene(index, part, **more):
    played = Known(id=START.identities.scenes[0][index])
    return PlayedScene(cycle=ONE, part=part, scene=played, result="passed", **more)


def edited(campaign, plan):
    return Campaign(plan, identify(plan, campaign.plan, campaign.identities), campaign.record)


def presence_of_bo(campaign):
    return [party_at(campaign, Point(index, Part.CLOSING)).members[1].presence for index in range(3)]


def wounds_of_ara(campaign, *point):
    return party_at(campaign, Point(*point)).members[0].wear.wounds


def test_equal_entries_are_told_apart_and_no_number_is_given_twice():
    plan = Scenario(cycles=[Cycle(), Cycle(), Cycle()])
    campaign = Campaign(plan, identify(plan))
    campaign = edited(campaign, plan.but(cycles=plan.cycles[1:]))
    assert campaign.identities.cycles == (2, 3)
    campaign = edited(campaign, plan.but(cycles=[Cycle(), *campaign.plan.cycles]))
    assert campaign.identities.cycles == (4, 2, 3)


def test_wounds_last_from_their_fight_to_the_end_of_its_cycle():
    campaign = after(fought(ONE, Part.SMALL, HURT))
    assert [wounds_of_ara(campaign, 0, part) for part in Part] == [0, 0, 2, 2, 2, 2]
    assert wounds_of_ara(campaign, 1, Part.LARGE) == 0


def test_the_dead_stay_dead_until_the_gm_says_otherwise():
    death = fought(ONE, Part.LARGE, KILLED)
    assert presence_of_bo(after(death, fought(THREE, Part.SMALL, Toll(doll=BO)))) == [DEAD] * 3
    assert party_at(after(death), Point(0, Part.LARGE)).members[1].presence == HERE
    for word in (Corrected(doll=BO, is_dead=False), fought(THREE, Part.SMALL, revived=[BO])):
        assert presence_of_bo(after(death, word))[1:] == [ABSENT, HERE]


def test_a_fight_left_unfinished_hides_nothing_that_happened_since():
    campaign = after(fought(THREE, Part.SMALL, HURT, is_over=False), fought(ONE, Part.SMALL, KILLED))
    assert [(doll.name, doll.wound) for doll in battle_at(campaign, Slot(2, "small")).fighters] == [
        ("Ara", 3)
    ]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([], [HERE, ABSENT, HERE]),
        ([Attended(cycle=TWO), Attended(cycle=THREE, absent=[BO])], [HERE, HERE, ABSENT]),
        ([Joined(doll=BO, cycle=THREE)], [YET_TO_JOIN, YET_TO_JOIN, HERE]),
        ([Retired(doll=BO, cycle=TWO), Joined(doll=BO, cycle=THREE)], [HERE, RETIRED, HERE]),
        ([Closed(cycle=ONE), Retired(doll=BO)], [HERE, RETIRED, RETIRED]),
    ],
)
def test_who_is_in_each_cycle(entries, expected):
    assert presence_of_bo(after(*entries)) == expected


def test_a_newcomer_is_one_who_joined_another_group_without_having_left_it():
    others = [(Joined(doll=BO), Retired(doll=ARA), Joined(doll=ARA))]
    assert newcomers(others, ()) == {BO.id}
    assert newcomers(others, (fought(ONE, Part.SMALL, Toll(doll=BO)),)) == set()


def test_play_goes_through_scenes_and_fights_and_closes_only_what_needs_it():
    record = [scene(0, Part.BEFORE), scene(1, Part.BEFORE), fought(ONE, Part.SMALL), scene(2, Part.BETWEEN)]
    record += [fought(ONE, Part.LARGE), Closed(cycle=ONE), fought(TWO, Part.LARGE), fought(THREE, Part.LARGE)]
    ahead = [next_step(after(*record[:count])) for count in range(len(record) + 1)]
    assert ahead == [
        *(Step(0, Part.BEFORE, 0), Step(0, Part.BEFORE, 1), Step(0, Part.SMALL), Step(0, Part.BETWEEN, 2)),
        *(Step(0, Part.LARGE), Step(0, Part.CLOSING), Step(1, Part.SMALL), Step(2, Part.SMALL), None),
    ]
    slots = [due(after(*record[:count])) for count in (0, 3, 5, 8)]
    assert slots == [(0, "small"), (0, "large"), (1, "small"), (2, "large")]


def test_a_played_scene_that_is_moved_later_passes_over_nothing_and_is_not_played_again():
    gate, *others = PLAN.cycles[0].scenes
    for moved in (gate, gate.but(at="after")):
        plan = PLAN.with_cycle(0, Cycle(scenes=[*others, moved]))
        campaign = edited(after(scene(0, Part.BEFORE)), plan)
        assert next_step(campaign) == Step(0, Part.BEFORE, 0)
        assert list(as_it_stands(campaign, Point(0)).cycles[0].scenes) == others


def test_a_half_played_cycle_is_planned_and_fought_on_what_happened():
    campaign = after(fought(ONE, Part.SMALL, HURT, KILLED), scene(2, Part.BETWEEN, ambush="enemies"))
    standing = as_it_stands(campaign, point_to_plan_from(campaign, 0))
    assert [(doll.name, doll.wear.wounds) for doll in standing.party] == [("Ara", 2)]
    assert isinstance(standing.cycles[0], HalfPlayedCycle)
    assert [one.passed.ambush for one in standing.cycles[0].scenes] == ["enemies"]
    slots = Slot(0, "small"), Slot(0, "large"), Slot(1, "large")
    assert [battle_at(campaign, slot).set_up.ambushed for slot in slots] == [UNSET, Side.PARTY, UNSET]


def test_the_first_finished_play_counts_and_the_gms_choice_stands_in_its_place():
    left, first = fought(ONE, Part.SMALL, id=1, is_over=False), fought(ONE, Part.SMALL, id=3)
    large, again = fought(ONE, Part.LARGE, id=4), fought(ONE, Part.SMALL, id=5)
    assert counted([left, first, large, again], {}) == (first, large)
    assert counted([left, first, large, again], {5: 1}) == (again, large)
    assert counted([first, again.but(is_over=False)], {5: 1}) == (first,)
    assert counted([again.but(is_over=False), left], {}) == (left,)
    assert counted([large, first], {}) == (first, large)
