import pytest

from pages.ui import session
from rules.plan.pictures import picture_names
from rules.plan.references import names
from scenarios.editing.paths import with_value
from scenarios.exchange.code import read_code, write_code
from scenarios.file import write_scenario
from scenarios.storage.backup import make_backup
from scenarios.text.catalogue import LANGUAGES, say
from tests.pages.driver import name_of, open_page, saved, text_of
from tests.samples import DATA, sample
from tests.scenarios.spreadsheets.test_sheets import workbook


class Tab:
    """One tab of the page. AppTest forgets which is open, so each run says it again."""

    def __init__(self, name, scenario, language="en"):
        self.page = open_page("share", scenario, language)
        self._state = "share.tab", say(language, f"share.tab.{name}")
        self.run()

    def run(self, *_changes):
        self.page.session_state[self._state[0]] = self._state[1]
        self.page.run()
        assert not self.page.exception, self.page.exception
        return text_of(self.page)

    def widget(self, kind, ending):
        [found] = [each for each in getattr(self.page, kind) if name_of(each).endswith(ending)]
        return found

    def upload(self, data, name="file.json"):
        return self.run(self.page.file_uploader[0].set_value((name, data, "application/octet-stream")))

    def paste(self, text):
        return self.run(self.page.text_area[0].set_value(text))

    def press(self, ending):
        return self.run(self.widget("button", ending).click())


def titles():
    return sorted(entry.title for entry in session.library().entries())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_codes_on_offer_open(reference, language):
    whole, players = (read_code(code.value) for code in Tab("send", reference, language).page.code)
    assert (whole, players.party, players.enemies) == (reference, reference.party, ())


def test_a_newer_release_is_asked_for_only_beside_what_needs_it(duel):
    def notices(scenario):
        return sum("first release" in each.value for each in Tab("send", scenario).page.caption)

    assert (notices(duel), notices(sample("abilities"))) == (0, 1)  # no doll there has an ability


def test_an_ability_is_taken_alone_and_history_names_it(duel):
    theirs = sample("version-2")
    tab = Tab("receive", duel.but(abilities=[theirs.abilities[1].but(modifiers={"cover": 2})]))
    tab.paste(write_code(theirs))
    text = tab.run(tab.widget("multiselect", ".abilities").set_value([1]))
    assert "Modifiers: mine cover +2, theirs shooting +1" in text
    tab.press(".merge")
    assert names(saved(), "abilities") == ["Steady aim", "Steady aim (2)"]
    assert "Abilities: removes Steady aim (2)" in Tab("history", None).run()


def test_a_file_is_previewed_before_it_is_taken_whole(duel, reference):
    theirs = reference.but(rulings=reference.rulings.but(melee="even"))
    tab = Tab("receive", duel)
    text = tab.upload(write_scenario(theirs))
    assert "Hana, Duri, Sera, Neo" in text
    assert tab.page.table[0].value.to_numpy().tolist() == [
        ["Melee hit roll", "As written", "Even odds for equals"]
    ]
    assert titles() == ["Two duels"]
    tab.press(".take")
    assert (titles(), saved()) == (["The Frozen Relay", "Two duels"], theirs)


def test_a_zip_brings_the_pictures_of_what_is_taken_and_fills_in_what_a_code_left_out(duel):
    theirs, data = sample("version-2"), (DATA / "version-2.zip").read_bytes()
    wanted, pictures = picture_names(theirs), session.library().pictures
    tab = Tab("receive", duel)
    assert "With 3 pictures" in tab.upload(data)
    tab.run(tab.widget("multiselect", ".enemies").set_value([0]))
    tab.press(".merge")
    assert pictures.held(wanted) == {theirs.enemies[0].portrait}
    assert tab.paste(write_code(theirs)).count("did not come with the file") == 2
    tab.press(".take")
    tab.upload(data)
    tab.press(".fill")
    assert (pictures.held(wanted), len(titles())) == (set(wanted), 2)


def test_a_bad_file_is_explained_in_korean(duel, reference):
    text = Tab("receive", duel, "ko").upload(write_scenario(reference).replace(b'"rate": 3', b'"rate": 11'))
    assert "무기 5 › 연사력" in text
    assert saved() == duel


def test_a_cycle_is_taken_with_its_clashes_settled(duel, reference):
    tab = Tab("receive", duel)
    tab.paste(write_code(reference))
    text = tab.run(tab.widget("multiselect", ".cycles").set_value([0]))
    assert "Wound: mine 2, theirs 1" in text
    tab.run(tab.widget("segmented_control", "'Sentry')").set_value("mine"))
    tab.press(".merge")
    assert names(saved(), "enemies") == ["Sentry", "Warden", "Drone", "Hauler", "Warden (2)"]
    assert [cycle.title for cycle in saved().cycles] == ["The bridge", "The relay tower"]


def test_their_cycle_is_forecast_against_my_party(duel, reference):
    tab = Tab("receive", duel)
    tab.upload(write_scenario(reference))
    text = tab.run(tab.widget("multiselect", ".cycles").set_value([0]))
    assert "of 3 wounds lost" in text  # Hana alone; their party has 12
    assert saved() == duel


def test_a_clash_that_another_tab_made_meanwhile_is_asked_about_first(duel):
    tab = Tab("sheets", duel)
    tab.paste("name\tw\nHound\t2")
    session.library().edit(
        1, lambda mine: mine.but(enemies=[*mine.enemies, mine.enemies[1].but(name="Hound")])
    )
    assert "another tab" in tab.press(".merge")
    assert names(saved(), "enemies") == ["Sentry", "Warden", "Hound"]


def test_a_sheet_is_previewed_and_can_update_mine(reference):
    tab = Tab("sheets", reference)
    tab.upload((DATA / "enemies.csv").read_bytes(), "enemies.csv")
    assert list(tab.page.dataframe[0].value["Name"]) == ["Drone", "Hauler", "Warden"]
    tab.run(tab.widget("segmented_control", ".clashes").set_value("theirs"))
    tab.press(".merge")
    assert saved().enemies[3] == reference.enemies[3].but(notes="Guards the relay")
    assert len(saved().enemies) == 4


def test_an_unknown_column_stops_a_sheet_until_it_is_left_out(duel):
    tab = Tab("sheets", duel)
    assert "row 1, column B (colour)" in tab.paste("이름\tcolour\n사냥개\tred")
    tab.run(tab.page.checkbox[0].check())
    tab.press(".merge")
    assert names(saved(), "enemies")[-1] == "사냥개"


def test_the_tab_is_asked_for_when_two_could_hold_the_list(duel):
    tab = Tab("sheets", duel)
    data = workbook(One=[["name", "w"], ["Rat", 1]], Two=[["name", "w"], ["Bat", 2]])
    assert "not clear which tab" in tab.upload(data, "lists.xlsx")
    assert not tab.page.dataframe
    tab.run(tab.widget("selectbox", ".tab").set_value("Two"))
    tab.press(".merge")
    assert names(saved(), "enemies") == ["Sentry", "Warden", "Bat"]


def test_what_a_sheet_passes_over_is_named_and_unticked(duel):
    tab = Tab("sheets", duel, "ko")
    assert "4행: 합계나 평균으로 보여" in tab.upload((DATA / "sheets" / "subtotal.csv").read_bytes())
    assert list(tab.page.dataframe[0].value["추가"]) == [True, True, False, True]


@pytest.mark.parametrize("name", ["sheets", "receive"])
def test_a_huge_upload_is_refused_in_our_own_words(duel, name):
    assert "larger than the limit of 5 MB" in Tab(name, duel).upload(b"name\n" * 2_000_000)


def test_parts_chosen_in_one_file_are_not_chosen_in_the_next(duel, reference):
    tab = Tab("receive", duel)
    tab.paste(write_code(reference))
    tab.run(tab.widget("multiselect", ".enemies").set_value([0]))
    tab.paste(write_code(reference.but(enemies=reference.enemies[::-1])))
    assert tab.widget("multiselect", ".enemies").value == []


def test_any_revision_can_be_restored(reference):
    id = session.library().add(reference)
    session.library().edit(id, lambda mine: with_value(mine, ("party", 1, "grace"), 5))
    session.library().edit(id, lambda mine: mine.but(party=mine.party[1:]))
    tab = Tab("history", None)
    assert "Party: brings back Hana; changes Duri" in tab.run(tab.page.selectbox[0].set_value(1))
    tab.press("history.restore")
    assert (saved(), len(session.library().history(id))) == (reference, 4)
    assert tab.widget("button", "history.restore").disabled


def test_a_backup_replaces_the_library_only_when_told(reference, duel):
    session.library().add(reference)
    data = make_backup(session.database())
    tab = Tab("backup", duel)
    assert "damaged" in tab.upload(data[:-50], "backup.zip")
    tab.upload(data, "backup.zip")
    assert tab.page.radio[0].value == "add"
    tab.run(tab.page.radio[0].set_value("replace"))
    assert "before-restore" in tab.press(".restore")
    assert (titles(), saved()) == (["The Frozen Relay"], reference)
