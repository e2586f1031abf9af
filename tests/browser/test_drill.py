"""A version 1 library gains abilities, a record, pictures and a seat, through crashes and a backup."""

import shutil
from contextlib import closing, suppress

from playwright.sync_api import Error, expect

from rules.plan.references import rename
from rules.referee import commands as do
from scenarios.exchange.bundle import read_bundle
from scenarios.storage.backup import make_backup, restore
from scenarios.storage.database import FILE_NAME, Database
from scenarios.storage.links import Links, Seat
from tests.browser.chromium import frames_to, visit
from tests.browser.server import ForkedServer
from tests.browser.tracker_screen import TrackerScreen
from tests.samples import DATA
from tests.scenarios.playing.group import LARGE, SMALL, Group

# An enemy with a label, a secret ability's note, a secret zone, a covered one, and a scene's note.
SECRETS = ("Overseer", "speaks through her", "Mines", "Cellar", "dog is asleep")


def second_night(database):
    """The small fight is in the record, and the large one is under way on its map."""
    bundle = read_bundle((DATA / "version-2.zip").read_bytes())
    scenario = rename(bundle.scenario, "enemies", "Warden", "Overseer")
    large = scenario.cycles[0].large
    scenario = scenario.with_fight(0, "large", large.with_group(0, large.enemies[0].but(label="Tall shape")))
    library = Group(database, 1).library
    library.pictures.add_for(scenario, bundle.pictures)
    library.open(id := library.add(scenario))
    group = Group(database, id)
    group.play(SMALL, Duri=2)
    group.play(LARGE, do.SetValue(who=0, field="wound", value=20), is_left=True)
    return group


def everything(database):
    group = Group(database, 1)
    campaigns, journal = group.campaigns, group.fights.journal
    return [
        (
            campaigns.load(entry.id),
            [(fight.state, journal.log(fight)) for fight in map(journal.load, ids)],
        )
        for entry in group.library.entries()
        for ids in [[listed.mark.id for listed in journal.fights(entry.id)]]
    ], [tuple(row) for row in database.read("SELECT name, data FROM pictures ORDER BY name")]


def listen(page):
    """Every frame, and every answer from a seat's address."""
    heard = frames_to(page)

    def keep(request):
        if "/seat/" in request.url:
            with suppress(Error):  # the page has since been replaced
                heard.append(request.response().body())

    page.on("requestfinished", keep)
    return heard


def test_nothing_is_lost_or_leaked(new_page, simulator, data_dir, tmp_path):
    data_dir.mkdir()
    shutil.copyfile(DATA / "fights-version-1.sqlite3", data_dir / FILE_NAME)
    with closing(Database(data_dir)) as database:
        old = everything(database)[0]
        group = second_night(database)
        seat = Seat(group.id, group.campaigns.mark(group.id).group, group.now.identities.party[1])
        gm, phone, stage = new_page(), new_page(), new_page()
        to_phone, to_stage = listen(phone), listen(stage)

        with ForkedServer(data_dir, "--lan", "--host", "127.0.0.1") as server:
            phone.goto(f"{server.url}/seat/{Links(database).issue(seat)}")
            stage.goto(server.url + "/players")
            for milliseconds in (5, 20, 60):
                gm.request.get(server.gm_link, max_redirects=0)
                screen = TrackerScreen(visit(gm, server.url + "/tracker"))
                screen.press("n")
                before = group.fights.running().cursor
                gm.keyboard.press("n")
                gm.wait_for_timeout(milliseconds)
                server.restart()
                assert group.fights.running().cursor in (before, before + 1)
                assert database.read("PRAGMA integrity_check")[0][0] == "ok"
            group.fights.play(group.fights.running().mark, do.Rename(who=1, name="Duri again"))
            for page in (phone, stage):
                expect(page.get_by_text("Duri again").first).to_be_attached()
            phone.wait_for_timeout(500)  # for `keep` to read the last answer

        for heard in (to_phone, to_stage):
            sent = b"".join(each if isinstance(each, bytes) else each.encode() for each in heard)
            assert b"Tall shape" in sent and b"Duri again" in sent
            assert [secret for secret in SECRETS if secret.encode() in sent] == []

        whole = everything(database)
        assert old and all(each in whole[0] for each in old) and len(whole[1]) == 3
        with closing(Database(tmp_path / "new laptop")) as other:
            restore(other, make_backup(database), replace=True)
            assert everything(other) == whole
