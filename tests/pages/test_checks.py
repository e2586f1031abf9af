from rules.core.codes import Difficulty, Roll
from rules.plan.plans import Scenario
from tests.pages.driver import open_page, text_of
from tests.pages.metrics import figures


def choose(page, **choices):
    for name, value in choices.items():
        page.segmented_control(key=f"checks.{name}").set_value(value).run()
    return page


def dice(page):
    return [control for control in page.segmented_control if control.key.startswith("checks.die.")]


def test_the_chance_comes_before_the_dice_and_typed_dice_are_judged(reference):
    page = choose(open_page("checks", reference), stat="brute", difficulty=Difficulty.HARD)
    assert figures(page) == ["100%", "12.5%"]
    dice(page)[0].set_value(3).run()
    dice(page)[1].set_value(4).run()
    assert figures(page)[2] == "1 / 2"
    assert "Failed] :gray[:small[die 3 + stat 3 = 6, must reach 7" in text_of(page)
    assert figures(choose(page, difficulty=Difficulty.NORMAL))[2] == "2 / 2"


def test_rolling_keeps_typed_dice_and_a_rerun_rolls_nothing(reference):
    page = open_page("checks", reference)
    dice(page)[2].set_value(1).run()
    faces = [die.value for die in dice(page.button(key="checks.roll_all").click().run())]
    assert (faces[2], set(faces) <= set(range(1, 7))) == (1, True)
    assert [die.value for die in dice(page.run())] == faces
    assert [die.value for die in dice(page.button(key="checks.clear").click().run())] == [None] * 4


def test_one_doll_has_the_commanders_help_until_contact_is_lost(reference):
    page = choose(open_page("checks", reference), difficulty=Difficulty.EXPERT)
    assert figures(page.selectbox(key="checks.who").set_value("doll:Duri").run()) == ["66.7%"]
    assert figures(page.toggle(key="checks.jammed").set_value(True).run()) == ["16.7%"]


def test_one_detection_die_is_read_against_each_hider(duel):
    page = choose(
        open_page("checks", duel.but(enemies=[duel.enemies[0], duel.enemies[1].but(cognition=8)])),
        roll=Roll.DETECTION,
    )
    page.multiselect(key="checks.rivals").set_value(["enemy:Sentry", "enemy:Warden"]).run()
    assert figures(page.number_input(key="checks.environment").set_value(2).run()) == ["33.3%"]
    assert figures(page.number_input(key="checks.fired").set_value(1).run()) == ["50%"]
    text = text_of(dice(page)[0].set_value(3).run())
    assert all(part in text for part in ("Passed] :gray[:small[Sentry", "Failed] :gray[:small[Warden"))


def test_an_enemy_hides_from_a_bare_cognition(reference):
    page = choose(open_page("checks", reference), roll=Roll.CONCEALMENT)
    page.selectbox(key="checks.who").set_value("enemy:Drone").run()
    assert figures(page.number_input(key="checks.rival_cognition").set_value(4).run()) == ["83.3%"]
    assert figures(page.multiselect(key="checks.rivals").set_value(["doll:Duri"]).run()) == ["50%"]
    assert figures(page.toggle(key="checks.jammed").set_value(True).run()) == ["100%"]


def test_initiative_gives_the_order(duel):
    page = choose(open_page("checks", duel), roll=Roll.INITIATIVE)
    assert figures(page.multiselect(key="checks.rivals").set_value(["enemy:Warden"]).run()) == ["91.7%"]
    dice(page)[0].set_value(1).run()
    assert "Warden (8) → Hana (7)" in text_of(dice(page)[1].set_value(5).run())


def test_an_empty_scenario_says_what_to_do():
    assert "Add a doll" in text_of(open_page("checks", Scenario()))
