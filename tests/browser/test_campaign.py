"""Three cycles at the table in Chromium, with a death, a rename, an absence and a restart."""

from playwright.sync_api import expect

from tests.browser.chromium import settle, visit
from tests.browser.tracker_screen import TrackerScreen
from tests.rules.campaign.test_attempt import BY_ALL, SNEAK, with_scenes


def three_cycles():
    plan = with_scenes()
    bare = plan.cycles[0].but(small=plan.cycles[0].large)
    river = {**BY_ALL, "title": "The river", "at": "between", "passed": {"funds": 5}}
    cycles = [bare.but(scenes=[SNEAK], rewards={"funds": 30}), bare, bare.but(scenes=[river])]
    return plan.but(cycles=cycles)


class Table(TrackerScreen):
    def __init__(self, page):
        super().__init__(page)
        self.stage = page.locator(".panel.stage")

    def wait(self):
        expect(self.log.or_(self.stage).first).to_be_visible()
        self.page.wait_for_function("window.everwinterTracker.out === null")

    def wounds(self, name):
        return self.row(name).get_by_role("img").first

    def win(self, title, *dolls):
        expect(self.bar).to_contain_text(title)
        expect(self.order.locator("b:has(.face.party)")).to_have_text(list(dolls))
        self.bar.get_by_role("button", name="End the fight").click()
        self.desk.get_by_role("button", name="The party wins").click()
        expect(self.desk.locator("#counts")).to_be_visible()

    def go_on(self, label):
        self.wait()
        self.click(self.page.locator(".panel").get_by_role("button", name=label))

    def close_cycle(self):
        self.go_on("Go to the cycle's close")
        expect(self.stage).to_contain_text("Close the cycle")
        self.press("Enter")
        expect(self.stage).to_contain_text("The cycle is closed")


def test_three_cycles_with_a_death_a_rename_an_absence_and_a_restart(server, page, new_page):
    server.store(three_cycles())
    table = Table(visit(page, server.url + "/tracker"))
    page.get_by_role("button", name="The fence").click()
    table.go_on("hana")
    table.go_on("Briefing")
    players = visit(new_page(), server.url + "/players")
    expect(players.locator(".scene")).to_have_text("Wire and searchlights.")
    table.press("p 1")
    expect(players.locator(".scene")).to_contain_text("hana: Wound 3 → 2/3")
    assert "asleep" not in players.content() and "ambush" not in players.locator(".scene").inner_text()
    players.close()

    table.press("Enter")
    expect(table.wounds("hana")).to_have_accessible_name("Wound 2/3")
    table.click(table.row("sena").get_by_role("button", name="Edit"))
    table.desk.get_by_role("combobox", name="State").select_option(label="Dead")
    expect(table.row("sena")).to_contain_text("Dead")
    table.win("Small fight of cycle 1", "hana", "duri", "sena")
    table.go_on("Start the large fight")
    expect(table.wounds("hana")).to_have_accessible_name("Wound 2/3")
    table.win("Large fight of cycle 1", "hana", "duri")
    table.close_cycle()
    table.stage.get_by_role("button", name="All fights").click()

    page.get_by_role("link", name="Roster").click()
    settle(page)
    name = page.get_by_role("textbox", name="Name", exact=True)
    name.fill("Hanbyeol")
    page.get_by_role("link", name="Tracker").click()
    expect(page.get_by_text("Party: Hanbyeol, duri · Dead: sena")).to_be_visible()
    page.get_by_role("button", name="Who is here").click()
    page.get_by_test_id("stPopoverBody").get_by_text("duri").click()
    expect(page.get_by_text("Absent from this cycle: duri")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Start the small fight").click()
    expect(table.wounds("Hanbyeol")).to_have_accessible_name("Wound 3/3")
    table.win("Small fight of cycle 2", "Hanbyeol")
    table.go_on("Start the large fight")
    table.win("Large fight of cycle 2", "Hanbyeol")
    table.go_on("Start the next cycle")
    table.win("Small fight of cycle 3", "Hanbyeol", "duri")
    table.go_on("Go to the scene: The river")
    expect(table.stage.locator("#asked")).to_contain_text("Hanbyeol rolls")
    table.press("1")
    expect(table.stage.locator("#asked")).to_contain_text("duri rolls")

    server.restart()
    visit(page, server.url + "/tracker")
    expect(table.stage.locator("#asked")).to_contain_text("duri rolls")
    table.press("6")
    expect(table.stage.locator("#result")).to_contain_text("Passed")
    table.press("Enter")
    table.win("Large fight of cycle 3", "Hanbyeol", "duri")
    table.close_cycle()
    expect(table.stage).to_contain_text("That was the last cycle")
    expect(table.stage.locator("tbody tr")).to_have_text(["Hanbyeol 35", "duri 35", "sena Dead 0"])
