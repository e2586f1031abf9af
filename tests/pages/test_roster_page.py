import pytest

from rules.plan.references import LIST_NAMES
from rules.plan.sheets import Enemy, Gear
from scenarios.editing.paths import with_value
from scenarios.starter import new_scenario
from scenarios.text.catalogue import LANGUAGES, say
from tests.pages.driver import name_of, open_page, saved, text_of


class Roster:
    """One tab of the page. AppTest forgets the open tab at each run, so it is given again."""

    def __init__(self, scenario, tab="party", language="en"):
        self.page = open_page("roster", scenario, language)
        self.tab = say(language, f"roster.list.{tab}")
        self.run()

    def run(self):
        self.page.session_state["roster.tab"] = self.tab
        assert not self.page.run().exception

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


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tab", LIST_NAMES)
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
