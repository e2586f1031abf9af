"""A library and a backup of version 2 must open for ever. Never regenerate the files: add others."""

import shutil
from contextlib import closing

import pytest

from rules.campaign.party import party_at
from rules.referee.commands import EndFight
from scenarios.playing import Slot
from scenarios.storage.backup import restore
from scenarios.storage.database import FILE_NAME, Database
from tests.pictures import colour_at
from tests.samples import DATA
from tests.scenarios.playing.group import LARGE, LAST, Group


@pytest.fixture(params=["library", "backup"])
def group(request, data_dir):
    data_dir.mkdir()
    if request.param == "library":
        shutil.copyfile(DATA / "campaign-version-2.sqlite3", data_dir / FILE_NAME)
    with closing(Database(data_dir)) as database:
        group = Group(database, 1)
        if request.param == "backup":
            Group(database)
            restore(database, DATA / "backup-version-2.zip", replace=False)
            group.id = 2
        yield group


def test_a_portrait_is_still_there(group):
    library = group.fights.library
    assert colour_at(library.pictures.get(group.now.plan.party[0].portrait).data) == (1, 0, 0)


def test_every_kind_of_entry_reads_as_it_did(group):
    assert " ".join(entry.did for entry in group.now.record) == (
        "scene fought fought closed traded traded corrected joined retired attended noted fought"
    )
    members = party_at(group.now, Slot(1, "large").point).members
    assert [(one.known.name, one.presence, one.purse, len(one.sheet.gear)) for one in members] == [
        ("Ara", "here", 85, 1),
        ("Bora", "dead", 85, 0),
        ("Cy", "absent", 7.5, 1),
        ("Dana", "here", 100, 0),
    ]
    assert (group.wounds(LARGE)["Ara"], group.wounds(LAST)) == (1, {"Ara": 3, "Dana": 3})
    assert (len(group.campaigns.taken_back(group.id)), group.campaigns.damaged(group.id)) == (1, ())


def test_its_half_played_fight_goes_on_and_its_second_group_has_its_own_record(group):
    group.fights.play(group.campaigns.fights(group.id)[0].mark, EndFight())
    assert group.wounds(group.fights.due(group.id)) == {"Ara": 2, "Dana": 3}
    sundays, fridays = group.campaigns.groups(group.id)
    group.campaigns.choose_group(group.id, fridays.id)
    assert (sundays.name, fridays.name, group.wounds(LARGE)) == ("Sundays", "금요일", {"Bora": 3, "Cy": 3})
