"""Scenes and the record on the print sheet, on Cocofolia and in the command."""

import json
import re

import pytest

from rules.campaign.progress import as_it_stands
from rules.campaign.record import Part, Point
from rules.plan.plans import Fight
from scenarios.file import write_scenario
from scenarios.handouts.cocofolia import write_cocofolia
from scenarios.handouts.print_sheet import write_print_sheet
from scenarios.handouts.scene_piece import write_scene_piece
from tests.scenarios.command import everwinter
from tests.scenarios.handouts.test_print_sheet import words
from tests.standing import FENCE, RUBBLE, VAULT, played, with_scenes

SECRETS = ("fence", "searchlights", "asleep", "vault", "ambush in the next", "55")


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr("scenarios.forecasts.compiling.is_cached", lambda: False)
    monkeypatch.setattr("scenarios.forecasts.forecasting.affordable", lambda runs, fighters: 2)


def sheet(scenario, cycles=None, **options):
    return write_print_sheet("en", scenario, cycles, rules=False, **options)


def is_in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def test_the_sheet_has_the_scenes_in_the_order_of_play_with_their_chances():
    text = words(sheet(with_scenes(VAULT, RUBBLE, FENCE)))
    assert is_in_order(
        text,
        "The fence Before the small fight · 66.7% to pass, if Duri rolls Wire and searchlights.",
        "If failed: The doll who rolled takes 1 wound. The enemies ambush",
        "The guard is asleep.",
        "Party wins",
        "Scene 2 Between the fights · ",
        "Party wins",
        "The vault After the large fight",
        "Rewards Each doll gets 55 in funds.",
    )


@pytest.mark.parametrize("empty", [["small"], ["large"], ["small", "large"]])
def test_no_scene_is_lost_with_a_fight_that_is_not_printed(empty):
    scenario = with_scenes({**FENCE, "title": "<i>Fence"}, RUBBLE, VAULT)
    for size in empty:
        scenario = scenario.with_fight(0, size, Fight())
    html = sheet(scenario, dolls=False).decode()
    assert is_in_order(html, "&lt;i&gt;Fence", "Scene 2", "The vault", "55 in funds")
    assert html.count('class="scene"') == 3


def test_the_sheet_goes_by_the_record_and_says_so():
    campaign = played()
    html = sheet(campaign.plan, campaign=campaign)
    text = words(html)
    assert is_in_order(
        text, "As things stand", "Dead: Duri.", "It has been played.", "Scene 2", "as it stands"
    )
    assert "The fence" not in text
    assert "Duri" not in text.replace("Dead: Duri", "")
    assert html.count(b"box ticked") == 2


def test_the_ambush_of_a_played_scene_is_still_printed():
    campaign = played(1)
    text = words(sheet(campaign.plan, campaign=campaign, dolls=False))
    assert "Already played Before the small fight The enemies ambush in the next fight." in text
    assert "Ambush Sprung by the enemies" in text.partition("Large fight")[0]


def test_what_goes_to_the_players_holds_no_scene():
    campaign = played(part=Part.LARGE)
    paper = words(sheet(campaign.plan, [], campaign=campaign))
    piece = write_cocofolia("en", campaign.plan, campaign.plan.party[0])
    assert ("Hana" in paper, "Duri" in paper) == (True, False)
    assert [secret for secret in SECRETS if secret in paper + piece] == []


def test_a_dolls_piece_has_its_bars_as_they_stand():
    standing = as_it_stands(played(), Point(0, Part.LARGE))
    wound = json.loads(write_cocofolia("en", standing, standing.party[0]))["data"]["status"][0]
    assert wound["max"] - wound["value"] == 2


def test_the_gms_piece_has_a_line_for_each_roll_and_shows_the_room_nothing():
    scenario = with_scenes({**FENCE, "briefing": "Wire.\n\n:Wound-1 {Grace}"})
    data = json.loads(write_scene_piece("en", scenario, 0))["data"]
    assert data.pop("commands").splitlines() == [
        "【The fence】 Wire.",
        "【The fence】 :Wound-1 (Grace)",
        "【The fence】 One doll rolls grace against 9.",
        *(f"1D6+{{Modifier}}+{doll.grace}>=9 {doll.name}: The fence" for doll in scenario.party),
        "【The fence】 Passed: Nothing follows.",
        "【The fence】 Failed: The doll who rolled takes 1 wound. The enemies ambush in the next fight.",
        "【Rewards】 Each doll gets 55 in funds.",
    ]
    assert [secret for secret in SECRETS if secret in str(data)] == []


def test_the_command_tells_of_scenes(tmp_path):
    file = tmp_path / "scenes.json"
    file.write_bytes(
        write_scenario(with_scenes(VAULT, {**FENCE, "check": {"stat": "grace", "difficulty": 20}}))
    )
    fence, vault = json.loads(everwinter("forecast", file, "--runs", 2, "--json")[1])["scenes"]
    assert fence == {"index": 1, "title": "The fence", "at": "before", "chance": "0", "passed": 0, "runs": 2}
    assert (vault["index"], vault["passed"], vault["runs"]) == (0, None, 0)
    assert (
        "The fence · One doll rolls grace against 20. If failed:"
        in everwinter("forecast", file, "--runs", 2)[1]
    )
    assert "cannot pass the check of the scene “The fence”" in everwinter("check", file)[1]
    piece = ("export", file, "--as", "cocofolia", "--cycle")
    assert ">=20 Hana: The fence" in everwinter(*piece, 1)[1]
    assert [everwinter(*piece, *rest)[0] for rest in ([2], [1, "--name", "Hana"])] == [2, 2]
