from itertools import combinations

import pytest

from rules.campaign.attempt import Attempt, app_face, playing
from rules.campaign.identity import identify
from rules.campaign.onward import step_after
from rules.campaign.party import party_at
from rules.campaign.progress import Step, known_cycle
from rules.campaign.public_scene import SHOWINGS, public_scene
from rules.campaign.record import Campaign, Fought, Known, Part, Point, Toll
from rules.campaign.sitting import Sitting, asked_of
from rules.plan.abilities import Ability
from rules.plan.underway import Wear
from tests.rules.play import cast, doll, enemy

HANA, DURI, SENA = 1, 2, 3
FIRST = Step(0, Part.BEFORE, 0)
SNEAK = {
    "title": "The fence",
    "briefing": "Wire and searchlights.",
    "notes": "The guard is asleep.",
    "check": {"stat": "grace", "difficulty": 7},
    "passed": {"ambush": "party", "funds": 20, "items": ["Rifle"]},
    "failed": {"wound": 1, "medical_slots": 1, "ambush": "enemies"},
}
BY_ALL = {**SNEAK, "check": {**SNEAK["check"], "who": "each"}}


def with_scenes(*scenes, **cycle):
    plan = cast(hana=doll("Medical kit", grace=2), duri=doll(grace=4), sena=doll(grace=3), drone=enemy())
    return plan.with_cycle(0, plan.cycles[0].but(scenes=scenes, **cycle))


def campaign_of(*scenes, **cycle):
    plan = with_scenes(*scenes, **cycle)
    return Campaign(plan, identify(plan))


def play(campaign, *faces, step=FIRST, **said):
    return playing(campaign, step, Attempt(faces=faces, **said))


def entered(campaign, *entries):
    return campaign._replace(record=(*campaign.record, *entries))


def hurt(entry):
    return {toll.doll.name: toll.wear.wounds for toll in entry.tolls}


def small_fight(campaign, doll, **wear):
    return Fought(
        fight=1, cycle=known_cycle(campaign, 0), tolls=[Toll(doll=Known(id=doll), wear=Wear(**wear))]
    )


def test_the_likeliest_is_offered_and_a_pass_pays_all_who_are_here():
    campaign = campaign_of(SNEAK, absent=["sena"])
    asked = play(campaign)
    assert asked.entry is None and asked.roller.doll.name == "duri"
    assert [one.check.lowest for one in asked.players] == [5, 3]
    entry = play(campaign, (DURI, 3)).entry
    assert (entry.result, entry.overruled, entry.ambush, entry.tolls) == ("passed", False, "party", ())
    party = party_at(entered(campaign, entry), None)
    assert [one.purse for one in party.members] == [20, 20, 0]
    assert [item.name for item in party.stash] == ["Rifle"]


def test_a_failure_falls_on_the_doll_that_was_picked():
    campaign = campaign_of(SNEAK)
    assert play(campaign, picked=HANA).roller.doll.name == "hana"
    entry = play(campaign, (HANA, 4)).entry
    assert (entry.result, entry.ambush, entry.funds, entry.items) == ("failed", "enemies", 0, ())
    assert [(toll.doll.id, toll.wear) for toll in entry.tolls] == [(HANA, Wear(wounds=1, medical_slots=1))]


def test_with_each_every_doll_is_asked_in_any_order_and_those_who_fail_pay():
    campaign = campaign_of(BY_ALL)
    assert play(campaign, picked=SENA).roller.doll.id == SENA
    assert play(campaign, (SENA, 4)).roller.doll.id == HANA
    assert play(campaign, (SENA, 4), (HANA, 5)).entry is None
    assert play(campaign, (SENA, 4), (HANA, 5), (DURI, 1)).entry.result == "passed"
    entry = play(campaign, (SENA, 4), (HANA, 4), (DURI, 1)).entry
    assert (entry.result, hurt(entry)) == ("failed", {"hana": 1, "duri": 1})


@pytest.mark.parametrize(
    ("scene", "faces", "verdict", "overruled", "wounded"),
    [
        (SNEAK, [], "failed", True, {"duri": 1}),
        (SNEAK, [(HANA, 6)], "failed", True, {"hana": 1}),
        (SNEAK, [(HANA, 1)], "passed", True, {}),
        (SNEAK, [(HANA, 1)], "failed", False, {"hana": 1}),
        (SNEAK, [(HANA, 1)], "skipped", False, {}),
        (BY_ALL, [(HANA, 6)], "failed", True, {"duri": 1, "sena": 1}),
        (BY_ALL, [(HANA, 6), (DURI, 6), (SENA, 6)], "failed", True, {"hana": 1, "duri": 1, "sena": 1}),
    ],
)
def test_the_gm_has_the_last_word(scene, faces, verdict, overruled, wounded):
    entry = play(campaign_of(scene), *faces, verdict=verdict).entry
    assert (entry.result, entry.overruled, hurt(entry)) == (verdict, overruled, wounded)
    assert entry.ambush == {"passed": "party", "failed": "enemies", "skipped": None}[verdict]


@pytest.mark.parametrize(("difficulty", "result"), [(2, "passed"), (20, "failed")])
def test_a_die_that_decides_nothing_is_not_asked_for(difficulty, result):
    scene = {"check": {"stat": "grace", "difficulty": difficulty, "who": "each"}}
    assert play(campaign_of(scene)).entry.result == result


def test_a_scene_adds_to_a_fights_wounds_but_never_takes_the_last_and_may_raise_the_downed():
    campaign = campaign_of(
        {"at": "between", "passed": {"wound": 2}}, {"at": "between", "passed": {"wound": -1}}
    )
    blast, rest = Step(0, Part.BETWEEN, 0), Step(0, Part.BETWEEN, 1)
    fought = entered(campaign, small_fight(campaign, HANA, wounds=1, evasion_slots=1))
    entry = play(fought, step=blast).entry
    assert hurt(entry) == {"hana": 2, "duri": 2, "sena": 2} and entry.tolls[0].wear.evasion_slots == 1
    downed = entered(campaign, small_fight(campaign, HANA, wounds=3, is_down=True))
    raised = entered(downed, play(downed, step=rest).entry)
    assert party_at(raised, Point(0, Part.LARGE)).members[0].wear == Wear(wounds=2)


def test_a_downed_doll_does_not_roll_and_with_nobody_here_a_check_fails():
    campaign = campaign_of({**SNEAK, "at": "between"})
    downed = entered(campaign, small_fight(campaign, DURI, wounds=3, is_down=True))
    assert play(downed, step=Step(0, Part.BETWEEN, 0), picked=DURI).roller.doll.name == "sena"
    assert play(campaign_of(SNEAK, absent=["hana", "duri", "sena"])).entry.result == "failed"


def test_a_played_scene_reads_as_it_was_played_whatever_the_plan_says_now():
    campaign = campaign_of(SNEAK)
    entry = play(campaign, (HANA, 4)).entry
    easier = with_scenes({"check": {"stat": "grace", "difficulty": 4}})
    again = play(entered(campaign, entry)._replace(plan=easier))
    assert again.is_entered and not again.is_fixed and again.entry == entry
    assert (again.roller.rolled.passed, again.roller.before.wound, again.roller.after.wound) == (False, 3, 2)
    assert play(entered(campaign, entry, small_fight(campaign, HANA))).is_fixed


def test_the_apps_dice_are_fair_and_differ_between_dolls():
    pairs = [(app_face(seed, HANA), app_face(seed, DURI)) for seed in range(600)]
    assert len(set(pairs)) == 36
    assert all(70 < sum(first == face for first, _ in pairs) < 130 for face in range(1, 7))


def test_only_a_cycle_with_scenes_or_rewards_waits_to_be_closed():
    large = Step(0, Part.LARGE)
    assert step_after(campaign_of(), large) is None
    assert step_after(campaign_of(rewards={"funds": 5}), large) == Step(0, Part.CLOSING)
    campaign = campaign_of({"at": "after"}, SNEAK)
    assert step_after(campaign, Step(0, Part.BEFORE, 1)) == Step(0, Part.SMALL)
    assert step_after(campaign, large) == Step(0, Part.AFTER, 0)


def test_an_item_named_like_both_a_weapon_and_gear_is_the_weapon():
    plan = with_scenes({"passed": {"items": ["Rifle"]}})
    plan = plan.but(gear=[*plan.gear, {"name": "Rifle"}])
    campaign = Campaign(plan, identify(plan))
    assert play(campaign).entry.items[0].id in campaign.identities.weapons


def test_secrets_change_nothing_that_the_players_get():
    other = {**SNEAK, "notes": "", "passed": {}, "failed": {"wound": 1, "medical_slots": 1, "ambush": "none"}}
    for faces in ([], [(HANA, 1)]):
        one, two = (public_scene(play(campaign_of(scene), *faces), SHOWINGS) for scene in (SNEAK, other))
        assert one == two and one.briefing == SNEAK["briefing"]


@pytest.mark.parametrize(("secret", "told"), [(True, 5), (False, 6)])
def test_the_roll_that_the_players_are_told_leaves_out_a_secret_ability(secret, told):
    plan = with_scenes(BY_ALL)
    rust = Ability(name="Rust", when="always", effect="modify", modifiers={"check": -1}, secret=secret)
    plan = plan.but(abilities=[rust], party=[plan.party[0].but(abilities=["Rust"]), *plan.party[1:]])
    campaign = Campaign(plan, identify(plan))
    asked = play(campaign)
    hana = asked.players[0]
    public, seat = public_scene(asked, SHOWINGS), asked_of(asked, Sitting(shown=SHOWINGS), hana.doll.id)
    assert (hana.check.lowest, public.rollers[0].need.lowest, seat.need.lowest) == (6, told, told)
    assert not play(campaign, (hana.doll.id, 5)).players[0].rolled.passed


def test_each_part_reaches_the_players_only_when_it_is_shown():
    played = play(campaign_of(SNEAK), (DURI, 6))
    marks = {
        "title": "fence",
        "briefing": "Wire",
        "check": "difficulty=7",
        "result": "face=6",
        "follows": "Rifle",
    }
    for count in range(6):
        for shown in combinations(SHOWINGS, count):
            public = repr(public_scene(played, shown))
            assert {part for part, mark in marks.items() if mark in public} == set(shown)
    assert public_scene(played, ()) is None
    assert public_scene(play(campaign_of(SNEAK), verdict="skipped"), SHOWINGS) is None
