from functools import cache
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest

import scenarios.examples
from rules.core.attack_rolls import melee_check, penetration_check, shot_check
from rules.core.codes import Layout, Shot, Side
from rules.core.dice import FACES, passing_faces
from rules.core.injuries import treatment_check
from rules.core.objectives import operate_check
from rules.core.situation import is_adjacent, position, situation
from rules.core.state import is_doll
from rules.core.stealth import concealment_check, detection_check
from rules.forecast.abilities import abilities_in, without
from rules.forecast.balancer import WELL_INSIDE, severity
from rules.forecast.engine import forecast_cycle
from rules.forecast.grades import GRADES
from rules.muster import muster
from rules.plan.plans import FIGHT_SIZES, ObjectiveKind
from rules.plan.tiers import bulk, tiers_of
from scenarios.examples import examples
from scenarios.exchange.review import review
from scenarios.file import version_of, write_scenario
from scenarios.starter import new_scenario
from scenarios.text.catalogue import LANGUAGES

FOLDER = Path(scenarios.examples.__file__).parent
# The grades of each cycle's small and large fight, as docs/examples.md gives them.
PLANNED = {
    "1-greenhouse": [("easy", "fair")],
    "2-lost-property": [("easy", "hard")],
    "3-open-road": [("easy", "fair"), ("easy", "hard"), ("fair", "hard")],
}
RUNS = 2_000

each_example = pytest.mark.parametrize("name", PLANNED)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def example(language, name):
    return examples(language)[list(PLANNED).index(name)]


def fights(scenario):
    return [cycle.fight(size) for cycle in scenario.cycles for size in FIGHT_SIZES]


@cache
def forecasts(language, name):
    scenario = example(language, name)
    return {index: forecast_cycle(scenario, index, RUNS) for index in range(len(scenario.cycles))}


def fight_forecasts(language, name):
    return [forecast.fight(size) for forecast in forecasts(language, name).values() for size in FIGHT_SIZES]


@each_language
def test_each_file_is_in_its_clean_form(language):
    files = {file.stem: file.read_text("utf-8") for file in (FOLDER / language).iterdir()}
    assert files == {name: write_scenario(example(language, name)).decode() for name in PLANNED}


@each_language
@each_example
def test_every_fight_has_a_title_a_briefing_and_notes_in_its_language(language, name):
    for fight in fights(example(language, name)):
        for text in (fight.title, fight.briefing, fight.notes):
            assert text and any("가" <= letter <= "힣" for letter in text) == (language == "ko")


@each_language
@each_example
def test_the_starter_armoury_and_enemies_are_there_unchanged_but_for_abilities(language, name):
    scenario, starter = example(language, name), new_scenario(language, "")
    for field in ("rulings", "funds", "capacity", "weapons"):
        assert getattr(scenario, field) == getattr(starter, field)
    assert set(starter.gear) <= set(scenario.gear)
    assert set(starter.enemies) <= {enemy.but(abilities=()) for enemy in scenario.enemies}


@each_example
def test_every_boss_has_abilities_that_the_forecast_plays(name):
    scenario = example("en", name)
    for cycle in scenario.cycles:
        bosses = {group.name for group in cycle.large.enemies if group.locked}
        assert bosses <= {sheet for sheets in abilities_in(scenario, cycle).values() for sheet in sheets}


def test_the_first_example_has_one_ability_and_nothing_else_of_ours():
    scenario = example("en", "1-greenhouse")
    [ability] = scenario.abilities
    assert version_of(without(scenario, ability.name).but(abilities=())) == 1


@each_example
def test_the_languages_give_the_same_forecasts(compiled, name):
    english, korean = ([each.endings for each in fight_forecasts(language, name)] for language in LANGUAGES)
    assert english == korean


@each_example
def test_each_fight_is_well_inside_its_grade_and_comes_to_an_end(compiled, name):
    grades = [grade for cycle in PLANNED[name] for grade in cycle]
    for forecast, grade in zip(fight_forecasts("en", name), grades, strict=True):
        assert forecast.grade == grade
        assert severity(forecast) == pytest.approx(GRADES.index(grade) + 0.5, abs=WELL_INSIDE)
        assert forecast.unfinished < 0.005


@each_example
def test_the_small_fight_is_the_smaller(name):
    scenario = example("en", name)
    bulks = [bulk(tiers_of(scenario, group) for group in fight.enemies) for fight in fights(scenario)]
    assert all(small < large for small, large in zip(bulks[::2], bulks[1::2], strict=True))


@each_language
@each_example
def test_nothing_is_flagged_and_there_is_no_advice(compiled, language, name):
    assert review(example(language, name), forecasts(language, name)) == []


@each_language
def test_on_the_ambush_maps_everyone_stands_where_placed_and_apart(language):
    scenario = example(language, "2-lost-property")
    assert [fight.ambush for fight in fights(scenario)] == ["party", "enemies"]
    for fight in fights(scenario):
        battle = muster(scenario, fight)
        places = [(place.name, place.x, place.y) for place in (*fight.map.party, *fight.map.enemies)]
        assert [(fighter.sheet, *position(fighter)) for fighter in battle.fighters] == places
        assert not any(is_adjacent(battle, *pair) for pair in combinations(battle.fighters, 2))


def test_the_examples_show_every_objective_that_a_forecast_plays():
    kinds = {fight.objective.kind for scenario in examples("en") for fight in fights(scenario)}
    assert kinds == set(get_args(ObjectiveKind)) - {"other"}


def test_the_campaign_has_reinforcements_in_every_cycle():
    for cycle in example("en", "3-open-road").cycles:
        assert any(group.arrives > 1 or group.on_call for group in cycle.large.enemies)


@pytest.mark.parametrize(
    ("name", "cycle", "size", "defeat"),
    [("2-lost-property", 0, "large", "time"), ("3-open-road", 2, "small", "ally")],
)
def test_the_device_and_the_escort_decide_their_fights(compiled, name, cycle, size, defeat):
    forecast = forecasts("en", name)[cycle].fight(size)
    assert forecast.lost_by[defeat] > 0.02
    due = [each for each in forecast.fighters if each.side == Side.ENEMIES and not each.on_call]
    # No more runs are won by force than the longest-lived enemy falls in.
    assert min(each.falls for each in due) < forecast.win / 2


def lesson(size):
    """A fight of the first example, and the first fighter of each name."""
    scenario = example("en", "1-greenhouse")
    battle = muster(scenario, scenario.cycles[0].fight(size), Layout.TAPE)
    return battle, {fighter.sheet: fighter for fighter in reversed(battle.fighters)}


def needs(check):
    return FACES + 1 - passing_faces(check)


def test_the_rolls_that_the_first_lesson_quotes():
    battle, who = lesson("small")
    hana, neo, drone = who["Hana"], who["Neo"], who["Drone"]
    rifle, hammer, where = hana.weapons[0], neo.weapons[0], situation(battle, hana, drone)
    assert [needs(shot_check(battle, hana, rifle, drone, where, Shot.AIMED, n)) for n in (0, 1)] == [5, 6]
    assert needs(penetration_check(battle, hana, rifle, drone)) == 2
    assert [needs(melee_check(battle, neo, hammer, foe)) for foe in (drone, who["Hound"])] == [4, 6]
    assert needs(treatment_check(hana, neo)) == 2


def test_the_rolls_that_the_second_lesson_quotes():
    battle, who = lesson("large")
    dolls, warden = [who[name] for name in ("Hana", "Duri", "Sera", "Neo")], who["Warden"]
    assert [needs(concealment_check(battle, doll)) for doll in dolls] == [1, 1, 1, 1]
    warden.jamming = True
    assert [needs(detection_check(battle, warden, doll)) for doll in dolls] == [5, 2, 2, 2]


def test_the_rolls_that_the_claims_machine_quotes():
    scenario = example("en", "2-lost-property")
    battle = muster(scenario, scenario.cycles[0].large)
    rolls = {doll.name: needs(operate_check(battle, doll)) for doll in battle.fighters if is_doll(doll)}
    assert rolls == {"Vesper": 3, "Ledger": 4, "Moth": 4, "Tuesday": 6}
