from pages.server import access
from rules.plan.rulings import PRESETS, Rulings
from tests.pages.driver import open_page, saved, text_of


def on_tab(page, label="Rulings"):
    page.session_state["rulebook.tab"] = label
    return page.run()


def setting_keys(page):
    return {
        each.key for each in page.main if str(getattr(each, "key", "")).startswith(("rulings.", "preset."))
    }


def test_every_setting_and_both_presets_can_be_chosen(reference):
    page = on_tab(open_page("rulebook", reference))
    assert setting_keys(page) == {f"rulings.{name}" for name in Rulings.model_fields} | {
        f"preset.{name}" for name in PRESETS
    }
    page.button_group(key="rulings.group_initiative").set_value(True).run()
    page.button(key="preset.smoothed").click().run()
    smoothed = PRESETS["smoothed"].but(group_initiative=True)
    assert saved().rulings == smoothed
    assert "Rules in force: Smoothed" in text_of(page)
    assert "beat 3 − brute" in text_of(on_tab(page, "The rules in short"))
    on_tab(page).button_group(key="rulings.natural_rolls").set_value(False).run()
    on_tab(page).number_input(key="rulings.step_cm").set_value(4.5).run()
    assert saved().rulings == smoothed.but(natural_rolls=False, step_cm=4.5)
    assert "House rules" in text_of(page)
    assert "step 4.5 cm" in text_of(on_tab(page, "The rules in short"))


def test_a_search_keeps_the_rules_that_match(reference):
    page = open_page("rulebook", reference, "ko")
    page.text_input(key="rulebook.search").set_value("데스 세이브").run()
    assert "1-8" in text_of(page)
    assert "1-1" not in text_of(page)


def test_a_player_reads_the_rulings_and_nothing_else(reference, monkeypatch):
    monkeypatch.setattr(access, "is_gm", lambda: False)
    page = open_page("rulebook", reference.but(rulings=PRESETS["smoothed"]))
    assert "Rules in force: Smoothed" in text_of(page)
    assert reference.title not in text_of(page)
    assert setting_keys(on_tab(page)) == set()
    assert not page.button
