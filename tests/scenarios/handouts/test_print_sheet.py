"""The print sheet's content. `tests/browser/test_handouts.py` puts it on paper."""

import re
from html import unescape

import pytest

from rules.forecast import engine
from rules.plan.abilities import Ability
from rules.plan.plans import BattleMap, Scenario
from rules.plan.references import rename
from scenarios.editing.paths import with_value
from scenarios.forecasts import compiling
from scenarios.forecasts.quick_forecasts import quick_forecasts
from scenarios.handouts.print_sheet import write_print_sheet
from scenarios.handouts.print_sheet.cards import doll_card
from scenarios.handouts.print_sheet.fights import fight_page
from scenarios.text import LANGUAGES, rulebook
from tests.rules.play import cast, doll, enemy
from tests.samples import DATA, sample
from tests.scenarios.command import everwinter


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(compiling, "is_cached", lambda: False)
    monkeypatch.setattr("scenarios.forecasts.forecasting.affordable", lambda runs, fighters: 20)


def words(sheet):
    return " ".join(
        unescape(re.sub(r"<style.*?</style>|<[^>]*>", " ", sheet.decode(), flags=re.DOTALL)).split()
    )


def test_an_enemy_card_has_boxes_bands_and_rolls_against_each_doll(reference):
    sentry, hauler, warden = fight_page("en", reference, 0, "large", None).cards
    assert [(tally.name, tally.boxes) for tally in sentry.tallies] == [
        (f"Sentry {n}", {"Wound": 1}) for n in range(1, 7)
    ]
    assert warden.weapons[0].rolls == [
        ["Range", "≤ 40 cm", "≤ 60 cm", "≤ 80 cm"],
        ["Aimed fire", "2+, 3+, 4+", "3+, 4+, 5+", "4+, 5+, 6"],
        ["Mounted", "2+, 2+, 3+", "3+, 3+, 4+", "4+, 4+, 5+"],
    ]
    assert hauler.tables == [
        [
            ["Against", "Hana", "Duri", "Sera", "Neo"],
            ["Claw: hit", "4+", "×", "5+", "5+"],
            ["└ the doll evades", "–", "2+", "–", "4+"],
            ["└ penetrates", "2+", "2+", "2+", "2+"],
            ["The doll penetrates it", "3+ / 4+", "3+", "3+ / 4+", "2+ / 4+"],
            ["The doll detects it", "1+", "4+", "4+", "4+"],
        ]
    ]


def test_a_card_follows_the_fights_tiers_weather_and_rulings():
    scenario = cast(
        hana=doll(), drone=enemy("Carbine"), groups={"drone": {"wound": 3}}, weather=-2, beat="meet"
    )
    page = fight_page("en", scenario, 0, "large", None)
    assert (page.setup["Weather"], page.cards[0].tallies[0].boxes) == ("−2", {"Wound": 3})
    assert page.cards[0].weapons[0].rolls[1] == ["Aimed fire", "5+", "6", "×"]


def test_a_dolls_card_counts_its_gear_and_commander(reference):
    card = doll_card("en", reference, reference.party[3])
    assert card.tallies[0].boxes == {"Wound": 3, "Supercharger slots": 2, "Failed saves": 3}
    assert card.turn == "Initiative d6+6 · 4 action points · move 12 cm · sprint 8 cm"
    assert card.weapons[0].rolls[1] == ["Melee attack", "3+", "4+", "5+", "6", "×"]


def test_a_large_party_takes_several_tables():
    scenario = cast(**{f"d{number}": doll() for number in range(12)}, drone=enemy())
    assert [len(table[0]) - 1 for table in fight_page("en", scenario, 0, "large", None).cards[0].tables] == [
        5,
        5,
        2,
    ]


def test_the_forecast_printed_is_the_simulators(duel):
    forecast = engine.forecast_cycle(duel, 0, 200)
    figures = fight_page("en", duel, 0, "large", forecast).figures
    assert figures["Party wins"] == f"{forecast.large.win:.0%}"
    assert figures["Wounds taken"] == f"{forecast.large.wounds_taken:.1f} / 3"


def test_forecasts_stop_when_time_is_up_but_always_give_one(duel):
    assert list(quick_forecasts(duel.but(cycles=duel.cycles * 3), range(3), seconds=-1)) == [0]


def test_the_summary_states_the_rulings_in_force(duel):
    text = words(write_print_sheet("en", duel.but(rulings={"melee": "even", "step_cm": 5}), []))
    assert all(part in text for part in ("House rules", "beat 3 − brute", "step 5 cm"))
    assert "beat 6 − brute" not in text


def test_notes_say_what_they_are_about_and_go_from_the_whole_to_the_part(duel):
    cycle = duel.cycles[0]
    cycle = cycle.but(notes="Dusk", small=cycle.small.but(briefing="Snow falls", notes="Thin ice"))
    text = words(write_print_sheet("en", duel.but(notes="A twist", cycles=[cycle])))
    told = re.findall(r"\w+ notes (?:A twist|Dusk|Thin ice)|Snow falls", text)
    assert told == ["Scenario notes A twist", "Cycle notes Dusk", "Snow falls", "Fight notes Thin ice"]


def test_the_sheet_for_players_holds_no_secret(duel):
    text = words(write_print_sheet("en", duel.but(notes="A twist"), []))
    assert "Hana" in text
    assert not any(secret in text for secret in ("Warden", "The bridge", "A twist"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_users_text_stays_text_and_nothing_is_fetched(duel, language):
    odd = '<img src="x">{{ 7*7 }}&'
    scenario = duel.but(title=odd, notes=odd)
    for list_name, name in (
        ("party", "Hana"),
        ("enemies", "Warden"),
        ("weapons", "Rifle"),
        ("gear", "Supercharger"),
    ):
        scenario = rename(scenario, list_name, name, odd + list_name)
    fight = scenario.cycles[0].large.but(title=odd, briefing=odd, notes=odd, map={})
    sheet = write_print_sheet(language, scenario.with_fight(0, "large", fight))
    assert f"{odd}enemies" in words(sheet)
    assert b"<svg" in sheet
    assert not re.search(rb'<(script|link)|<[^>]*(src|href)="(?!data:)|url\((?!data:)|@import', sheet)


@pytest.mark.parametrize("scenario", [Scenario(), cast(drone=enemy()), cast(hana=doll())])
def test_an_unfinished_scenario_prints(scenario):
    assert "Rules in force" in words(write_print_sheet("en", scenario))


def test_the_command_prints_every_cycle_or_one():
    code, out, _ = everwinter("export", DATA / "duel.json", "--as", "html", language="ko")
    assert (code, out.count('class="sheet fight"'), '<html lang="ko">' in out) == (0, 2, True)
    assert everwinter("export", DATA / "duel.json", "--as", "html", "--cycle", 2)[0] == 2
    assert everwinter("export", DATA / "duel.json", "--as", "json", "--cycle", 1)[0] == 2


FULL = sample("version-2")


def with_ability(scenario, side, index, **fields):
    ability = Ability(**{"name": "Knack", "when": "always", "effect": "modify", **fields})
    carried = [*getattr(scenario, side)[index].abilities, ability.name]
    return with_value(
        scenario.but(abilities=[*scenario.abilities, ability]), (side, index, "abilities"), carried
    )


@pytest.fixture
def no_forecast(monkeypatch):
    monkeypatch.setattr("scenarios.handouts.print_sheet.quick_forecasts", lambda *_: {})


def near_shots(card):
    return card.weapons[0].rolls[1][1]


def test_a_fights_page_says_who_is_in_it_and_what_wins_it():
    small, large = (fight_page("en", FULL, 0, size, None) for size in ("small", "large"))
    drone, courier = small.cards
    assert small.setup["Absent"] == "Guest"
    assert all(part in small.setup["Objective"] for part in ("30 cm", "Courier", "round 8"))
    assert all(part in " ".join(drone.facts) for part in ("Shapes in the snow", "hide", "55 cm", "Heavy"))
    assert [table[0] for table in drone.tables] == [["Against", "하나", "Duri"], ["Against", "Courier"]]
    assert drone.tables[0][1] == ["Rifle: first shot", "–", "–"]  # from its own 55 cm
    assert (courier.tags[0], courier.tallies[0].boxes) == ("Ally to protect", {"Wound": 2})
    assert "waits for a call" in large.cards[1].tags
    assert large.device == ("하나 6, Duri 6", {"Successes": 3})


def test_abilities_are_sentences_with_boxes_for_their_uses():
    two_grenades = with_value(FULL, ("party", 0, "gear"), ["Grenade", "Grenade"])
    assert doll_card("en", two_grenades, two_grenades.party[0]).tallies[0].boxes["Throw a grenade: uses"] == 4
    warden = fight_page("en", FULL, 0, "large", None).cards[0]
    assert [(line.name, line.secret) for line in warden.abilities[:2]] == [
        ("Self-repair", False),
        ("분노", True),
    ]
    assert "recovers 1 wound" in warden.abilities[0].sentence
    assert warden.tallies[0].boxes == {"Wound": 4, "Alarm: uses": 1}
    assert ["Throw a grenade penetrates it", "1+", "–"] in warden.tables[0]


@pytest.mark.parametrize(
    ("condition", "shots"),
    [
        ({}, "2+, 3+"),
        ({"wound_at_most": 1}, "4+, 5+"),
        ({"from_round": 2}, "4+, 5+"),
        ({"every": 2}, "4+, 5+"),
    ],
)
def test_the_odds_count_a_modifier_only_if_it_stands_from_the_start(condition, shots):
    scenario = with_ability(FULL, "party", 1, modifiers={"shot": 2}, **condition)
    scenario = with_value(scenario, ("enemies", 1, "abilities"), ["Knack"])
    cards = (
        doll_card("en", scenario, scenario.party[1]),
        fight_page("en", scenario, 0, "large", None).cards[0],
    )
    assert [near_shots(card) for card in cards] == [shots, shots]
    assert all(("Knack (shooting +2)" in " ".join(card.facts)) == (not condition) for card in cards)


def test_a_waiting_group_has_its_own_modifiers_and_lends_none():
    scenario = with_ability(FULL, "enemies", 0, who="everyone", modifiers={"shot": 1})
    scenario = with_value(scenario, ("cycles", 0, "large", "enemies"), FULL.cycles[0].large.enemies[:2])
    warden, drone, _ = fight_page("en", scenario, 0, "large", None).cards
    assert (near_shots(warden), near_shots(drone)) == ("4+, 5+", "3+, 4+")


def test_a_comrades_aura_is_on_a_dolls_card_unless_she_is_absent(no_forecast):
    scenario = with_ability(FULL, "party", 2, who="allies", modifiers={"shot": 1})
    assert near_shots(doll_card("en", scenario, scenario.party[1])) == "3+, 4+"
    assert ["Knack" in words(write_print_sheet("en", scenario, [index])) for index in (0, 1)] == [False, True]


def test_the_dolls_cards_keep_the_secrets_that_the_gm_s_pages_tell(no_forecast):
    scenario = with_ability(FULL, "party", 1, modifiers={"shot": 2}, secret=True)
    scenario = with_value(scenario, ("party", 2, "abilities"), ["Alarm"])
    scenario = with_value(scenario, ("party", 1, "notes"), "A spy")
    fights, cards = map(words, write_print_sheet("en", scenario, rules=False).split(b'"sheet party"'))
    for secret in ("Knack", "Sleeper", "speaks through her", "waiting Drone", "A spy"):
        assert (secret in fights, secret in cards) == (True, False), secret
    assert near_shots(doll_card("en", scenario, scenario.party[1])) == "4+, 5+"
    assert "Steady aim" in cards


def test_with_every_doll_absent_there_is_no_forecast():
    nobody = with_value(FULL, ("cycles", 0, "absent"), [doll.name for doll in FULL.party])
    assert "Every doll is absent" in words(write_print_sheet("en", nobody, [0]))


def test_the_text_of_abilities_labels_and_objectives_stays_text(no_forecast):
    odd = '<img src="x">'
    scenario = with_ability(FULL, "enemies", 0, name=odd, modifiers={"shot": 1}, notes=odd)
    scenario = with_value(scenario, ("cycles", 0, "small", "enemies", 0, "label"), odd)
    sheet = write_print_sheet(
        "en", with_value(scenario, ("cycles", 0, "small", "objective", "text"), odd), [0]
    )
    assert (b"<img src" in sheet, odd in words(sheet)) == (False, True)


def test_the_rules_of_our_additions_are_printed_only_where_they_are_used(no_forecast, duel):
    added = rulebook.additions("en", duel.rulings)
    walled = with_value(FULL, ("cycles", 0, "large", "map"), BattleMap(walls=[{"points": [(1, 1), (9, 1)]}]))
    for scenario, expected in ((duel, []), (sample("abilities"), ["abilities"]), (walled, list(added)[:-1])):
        text = words(write_print_sheet("en", scenario))
        assert [name for name, section in added.items() if section.rules[0].text in text] == expected
