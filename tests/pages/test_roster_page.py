from itertools import cycle

import pytest

from rules.plan.abilities import EFFECTS, WHENS, WHOS, Ability, ruled_out
from rules.plan.references import LIST_NAMES
from rules.plan.sheets import Enemy, Gear
from scenarios.editing.paths import with_value
from scenarios.starter import new_scenario, with_ready_ability
from scenarios.text.catalogue import LANGUAGES, say
from tests.pages.driver import name_of, open_page, saved, text_of


class Roster:
    """One tab of the page. AppTest forgets what is open at each run, so that is given again."""

    def __init__(self, scenario, tab="party", language="en"):
        self.page = open_page("roster", scenario, language)
        self.kept = {"roster.tab": say(language, f"roster.list.{tab}")}
        self.run()

    def run(self):
        for key, value in self.kept.items():
            self.page.session_state[key] = value
        assert not self.page.run().exception

    def open(self, key):
        self.kept[key] = True
        self.run()

    def set(self, key, value=True):
        [widget] = [each for each in self.page.main if name_of(each) == key]
        widget.set_value(value)
        self.run()

    @property
    def text(self):
        return text_of(self.page)

    @property
    def figures(self):
        return {metric.label: metric.value.replace("\\", "") for metric in self.page.metric}


@pytest.mark.parametrize(("tab", "language"), list(zip(LIST_NAMES, cycle(LANGUAGES))))
def test_each_list_adds_renames_duplicates_and_deletes(tab, language, reference):
    roster, count = Roster(reference, tab, language), len(getattr(reference, tab))
    roster.set(f"roster.new.{tab}")
    roster.set(f"{tab}.{count}.name", "눈_사람")
    roster.set("roster.duplicate")
    assert [entry.name for entry in getattr(saved(), tab)[count:]] == ["눈_사람", "눈_사람 2"]
    roster.set("roster.delete")
    roster.set("roster.delete")
    assert saved() == reference


def test_an_empty_roster_offers_a_ready_party_and_undo_takes_it_back():
    roster = Roster(new_scenario("en", "New"))
    roster.set("roster.ready_party")
    assert len(saved().party) == 4
    roster.set("shell.undo")
    assert saved().party == ()


def test_building_a_doll_shows_points_budgets_and_what_follows():
    roster = Roster(new_scenario("en", "New"))
    roster.set("roster.new.party")
    roster.set("party.0.grace", 5)
    assert "2 points left" in roster.text
    roster.set("party.0.precision", 6)
    roster.set("party.0.weapons", ["Machine gun"])
    roster.set("party.0.gear", ["Supercharger", "Armour"])
    assert "1 point too many" in roster.text
    assert "costs 12, more than the funds of 10" in roster.text
    assert roster.figures.items() >= {"Action points": "5", "Move": "15 cm", "Toughness": "4"}.items()
    assert roster.figures["Evasion"] == "2+, 2 slots"
    assert "**2+** to 60 cm · **3+** to 80 cm | automatic, 2+, 3+ | 2+ | 1 |" in roster.text.replace(
        "\xa0", " "
    )


def test_figures_follow_the_commander_and_the_rulings(reference):
    roster = Roster(with_value(reference, ("rulings", "move_per_grace"), 4))
    roster.set("roster.party", 1)
    assert (roster.figures["Initiative"], roster.figures["Move"]) == ("d6+6", "24 cm")
    roster.set("party.1.commander")
    assert [doll.commander for doll in saved().party] == [False, True, False, False]
    assert roster.figures["Initiative"] == "d6+3"


def test_renaming_reaches_every_reference_and_a_taken_name_is_refused(reference):
    roster = Roster(reference, "enemies")
    roster.set("enemies.0.name", "Sentry")
    assert "already used" in roster.text
    roster.set("enemies.0.name", "Wasp")
    assert saved().cycles[0].small.enemies[0].name == "Wasp"


def test_deleting_something_in_use_says_where(reference):
    assert "Cycle 1 “The relay tower” › Small fight" in Roster(reference, "enemies").text
    assert "Doll 3 “Sera”" in Roster(reference, "weapons").text


def test_a_melee_weapon_takes_a_formula_and_explains_a_wrong_one(reference):
    roster = Roster(reference, "weapons", "ko")
    roster.set("weapons.0.kind", "melee")
    roster.set("weapons.0.damage.formula", "B - 2")
    roster.set("weapons.0.damage.formula", "2d6")
    assert saved().weapons[0].damage == "b-2"
    assert "2d6" in roster.page.toast[0].value


def test_a_second_copy_of_an_item_outlasts_other_choices(reference):
    roster = Roster(with_value(reference, ("party", 0, "gear"), ["Jammer", "Jammer"]))
    roster.set("party.0.gear", ["Jammer", "Supercharger"])
    assert saved().party[0].gear == ("Jammer", "Jammer", "Supercharger")


def test_long_lists_are_searched(reference):
    enemies = [*reference.enemies, *(Enemy(name=f"Unit {number}") for number in range(500))]
    gear = [*reference.gear, *(Gear(name=f"Part {number}") for number in range(500))]
    roster = Roster(reference.but(enemies=enemies, gear=gear), "enemies")
    assert len(roster.page.radio[0].options) == 12
    roster.set("roster.enemies.search", "unit 400")
    roster.set("roster.enemies", 404)
    roster.set("enemies.404.gear", ["Part 7"])
    assert saved().enemies[404] == Enemy(name="Unit 400", gear=["Part 7"])


def test_a_ready_ability_is_copied_in_changed_and_handed_out(reference):
    roster = Roster(reference, "abilities")
    roster.open("roster.ready_abilities")
    roster.set("roster.ready.enemy", "Sentry")
    roster.set("roster.ready.calls_for_help")
    assert "it calls in every waiting Sentry, once a fight." in roster.text
    roster.set("abilities.0.when", "always")
    shown = {name_of(each).rpartition("abilities.0.")[2] for each in roster.page.number_input}
    assert {name for name in shown if "." not in name} == {"wound_at_most", "from_round", "every"}
    roster.set("abilities.0.modifiers.cover", 2)
    roster.set("abilities.0.carriers", ["party:Hana", "gear:Jammer"])
    assert "From round 2 on, it has cover +2." in roster.text
    assert saved().party[0].abilities == ("Calls for help",)
    roster.set("abilities.0.when", "turn_start")
    roster.set("abilities.0.effect", "call")
    assert (saved().abilities[0].enemy, saved().abilities[0].uses) == ("Sentry", 1)


def test_a_sheet_counts_standing_effects_and_holds_eight_abilities(reference):
    boosts = {"toughness": 1, "points": 1, "move": 2}
    names = [f"Part {number}" for number in range(9)]
    scenario = reference.but(
        abilities=[Ability(name=name, when="always", effect="modify", modifiers=boosts) for name in names]
    )
    roster = Roster(scenario)
    roster.open("roster.carried_abilities")
    roster.set("party.0.abilities", names[:8])
    assert roster.figures.items() >= {"Toughness": "11", "Action points": "11", "Move": "25 cm"}.items()
    assert "Part 7 (toughness +1, action points +1, move +2 cm)" in roster.text
    roster.set("party.0.abilities", names)
    assert "“Hana” can have at most 8 abilities" in roster.text
    assert len(saved().party[0].abilities) == 8


@pytest.mark.parametrize("key", ["grenade", "marks_target"])
def test_the_form_has_a_worded_field_for_each_that_applies(reference, key):
    scenario = with_ready_ability(reference, "ko", key)
    page, [ability] = Roster(scenario, "abilities", "ko").page, scenario.abilities
    shown = [each for each in page.main if name_of(each).startswith("abilities.0.")]
    wanted = Ability.model_fields.keys() - ruled_out(ability.when, ability.who, ability.effect) - {"ours"}
    assert {name_of(each).split(".")[2] for each in shown} == {*wanted, "carriers"}
    assert not any(each.label.isascii() for each in shown)


def test_every_choice_of_an_ability_is_explained():
    choices = {"when": WHENS, "who": WHOS, "effect": EFFECTS}
    assert all(say("en", f"roster.ability.{field}.{each}") for field in choices for each in choices[field])
