"""What counts, and that no edit of the plan loses or misplaces what was played."""

import random
from contextlib import closing

import pytest

from rules.campaign import trading
from rules.campaign.party import Presence, party_at
from rules.campaign.progress import as_it_stands, known_cycle
from rules.campaign.record import Attended, Corrected, Joined, Part, Point
from rules.muster import muster
from rules.plan.plans import Cycle
from rules.plan.references import rename
from rules.plan.sheets import Doll, Weapon
from rules.plan.underway import Wear
from rules.referee.commands import EndFight
from scenarios.editing import planning, roster
from scenarios.editing.paths import with_value
from scenarios.exchange.merge import merge
from scenarios.file import read_scenario, write_scenario
from scenarios.playing import Slot
from scenarios.spreadsheets.sheet_import import read_sheet
from scenarios.storage.backup import make_backup, restore
from scenarios.storage.database import Database, StaleWrite
from tests.scenarios.playing.group import LARGE, LAST, NEXT, SMALL, Group, three_cycles, wounds_in

WHOLE = {"hana": 3, "duri": 3, "sera": 3}
WORN, RESTED = {"hana": 1, "sera": 3}, {"hana": 3, "sera": 3}
PIKE = Weapon(name="Pike", kind="melee")


@pytest.fixture
def group(database):
    """Their first small fight has killed Duri and left Hana one wound."""
    group = Group(database)
    group.first = group.play(SMALL, dead=["duri"], hana=1).mark.id
    return group


def known(group, name):
    return next(one.known for one in party_at(group.now, None).members if one.known.name == name)


@pytest.mark.parametrize("is_left", [False, True])
def test_a_replay_starts_as_the_first_play_did_and_counts_only_on_the_gms_word(group, is_left):
    assert (group.wounds(SMALL), group.at(SMALL).is_replay) == (WHOLE, True)
    again = group.play(SMALL, sera=2, is_left=is_left).mark.id
    assert (group.wounds(LARGE), group.campaigns.counts(again)) == (WORN, False)
    group.campaigns.count(again, True)
    assert group.wounds(LARGE) == (WORN if is_left else WHOLE | {"sera": 2})
    assert (group.campaigns.counts(again), group.campaigns.counts(group.first)) == (True, is_left)
    group.campaigns.count(again, False)
    assert group.wounds(LARGE) == WORN


def test_of_two_plays_under_way_the_first_to_end_counts(group):
    one, other = group.play(LARGE, is_left=True), group.play(LARGE, dead=["sera"], is_left=True)
    group.fights.play(one.mark, EndFight())
    assert not group.campaigns.counts(other.mark.id)
    group.fights.play(other.mark, EndFight())
    assert (group.wounds(NEXT), group.campaigns.counts(other.mark.id)) == (RESTED, False)


def test_a_trial_leaves_nothing_and_neither_does_what_goes_on_from_it(group):
    trial = group.play(NEXT, dead=["sera"], hana=2, start={"trial": True}).mark.id
    onward = group.fights.start(group.id, Slot(1, "large"), after=trial)
    assert (wounds_in(onward.state.battle), group.campaigns.counts(onward.mark.id)) == ({"hana": 2}, False)
    assert (group.wounds(Slot(1, "large")), group.fights.due(group.id)) == (RESTED, LARGE)
    untouched = group.fights.start(group.id, LARGE, trial=True)
    assert group.fights.start(group.id, LARGE).mark.id != untouched.mark.id


def test_a_start_at_full_strength_revives_the_dead_only_while_that_fight_counts(group):
    assert wounds_in(group.fights.start(group.id, LARGE, fresh=True).state.battle) == WHOLE
    group.play(None, start={"fresh": True})
    assert group.wounds(NEXT) == RESTED
    large = group.play(LARGE, start={"fresh": True}).mark.id
    assert group.wounds(NEXT) == WHOLE
    group.fights.journal.set_deleted(large, True)
    assert group.wounds(NEXT) == RESTED
    group.fights.journal.set_deleted(large, False)
    assert group.wounds(NEXT) == WHOLE


def test_an_entry_is_taken_back_and_put_back_but_not_from_a_stale_screen(group):
    seen, [entry] = group.campaigns.mark(group.id), group.now.record
    group.campaigns.take_back(group.id, entry.id, seen)
    assert (group.wounds(LARGE), group.campaigns.taken_back(group.id)) == (WHOLE, (entry,))
    with pytest.raises(StaleWrite):
        group.campaigns.put_back(group.id, entry.id, seen)
    group.campaigns.put_back(group.id, entry.id)
    assert group.wounds(LARGE) == WORN


def test_a_doll_who_comes_late_brings_what_she_has_bought(group):
    group.edit(roster.added, "weapons", PIKE)
    sera, pike = known(group, "sera"), trading.on_sale(group.now)[len(group.now.plan.weapons) - 1]
    group.campaigns.enter(group.id, trading.buying(group.now, sera, pike))
    group.campaigns.enter(group.id, Attended(cycle=known_cycle(group.now, 0), absent=[sera]))
    large = group.fights.start(group.id, LARGE)
    assert wounds_in(large.state.battle) == {"hana": 1}
    large = group.fights.enlist(large.mark, group.now.plan.party[2])
    assert large.state.battle.fighters[-1].weapons[0].name == "Pike"


def test_a_fights_start_is_remembered_whatever_changes_afterwards(group):
    large = group.play(LARGE, dead=["sera"]).mark.id
    fresh = group.play(LARGE, start={"fresh": True}).mark.id
    group.edit(rename, "party", "hana", "neo")
    group.edit(planning.without_cycle, 0)
    group.campaigns.count(group.first, False)
    for fight, expected in ((large, WORN), (fresh, WHOLE)):
        then = as_it_stands(group.campaigns.at_start(fight), LARGE.point)
        assert wounds_in(muster(then.attending(then.cycles[0]), then.cycles[0].large)) == expected


def test_a_second_group_has_its_own_record_and_none_of_the_firsts_newcomers(group):
    [first], campaigns = group.campaigns.groups(group.id), group.campaigns
    second = campaigns.add_group(group.id, "Fridays")
    assert (group.wounds(LARGE), group.fights.due(group.id), group.fights.running()) == (WHOLE, SMALL, None)
    campaigns.choose_group(group.id, first.id)
    group.edit(roster.added, "party", Doll(name="nari"))
    campaigns.enter(group.id, Joined(doll=known(group, "nari")))
    assert group.wounds(LARGE) == WORN | {"nari": 3}
    campaigns.choose_group(group.id, second)
    assert (group.wounds(LARGE), len(as_it_stands(group.now, Point(0)).party)) == (WHOLE, 3)
    campaigns.enter(group.id, Joined(doll=known(group, "nari")))
    assert group.wounds(LARGE) == WHOLE | {"nari": 3}


@pytest.mark.parametrize("replace", [False, True])
def test_a_backup_carries_every_groups_record(database, group, tmp_path, replace):
    group.edit(planning.with_cycle_moved, 0, 2)
    group.campaigns.add_group(group.id, "Fridays")
    group.play(SMALL, sera=2, is_left=True)
    with closing(Database(tmp_path / "other")) as other:
        own = Group(other)
        own.play(SMALL, dead=["hana"])
        restore(other, make_backup(database), replace=replace)
        came = Group(other, max(entry.id for entry in own.library.entries()))
        first, fridays = came.campaigns.groups(came.id)
        assert (fridays.name, fridays.is_chosen, came.wounds(LARGE)) == ("Fridays", True, WHOLE | {"sera": 2})
        [running] = came.campaigns.fights(came.id)
        came.fights.play(running.mark, EndFight())
        assert came.fights.due(came.id) == LARGE
        came.campaigns.choose_group(came.id, first.id)
        assert (came.wounds(LAST), came.at(LAST).after) == (WORN, came.campaigns.fights(came.id)[0])
        assert len(own.library.entries()) == 1 if replace else own.wounds(LARGE) == {"duri": 3, "sera": 3}


def test_a_shared_scenario_carries_no_record(database, group):
    file = write_scenario(group.now.plan)
    assert file == write_scenario(three_cycles())
    assert Group(database, group.library.add(read_scenario(file))).wounds(LARGE) == WHOLE


def test_renaming_and_rearming_neither_heals_nor_revives(group):
    group.edit(roster.added, "weapons", PIKE)
    for index, name in enumerate(("hana", "duri")):
        group.edit(rename, "party", name, name.upper())
        group.edit(with_value, ("party", index, "weapons"), ["Pike"])
    group.edit(roster.added, "party", Doll(name="duri"))
    assert group.wounds(LARGE) == {"HANA": 1, "sera": 3, "duri": 3}


def test_a_played_cycle_that_is_moved_or_deleted_carries_nothing_into_another(group):
    small = group.fights.journal.load(group.first)
    group.edit(planning.with_cycle_moved, 0, 2)
    assert (group.wounds(LARGE), group.wounds(LAST)) == (RESTED, WORN)
    assert group.fights.due(group.id) == group.fights.following(small) == LAST
    group.edit(planning.without_cycle, 2)
    group.edit(planning.with_cycle_added, 2, three_cycles().cycles[0])
    assert (group.wounds(LARGE), group.wounds(LAST)) == (RESTED, RESTED)
    assert (group.fights.due(group.id), group.fights.following(small)) == (SMALL, None)
    group.library.revert(group.id, 2)
    assert group.wounds(LAST) == WORN


def test_a_merge_and_a_spreadsheet_change_the_sheets_and_not_who_they_are(group):
    sheet = read_sheet(b"name,wound\nnari,3\nduri,5\nhana,5\n", "party", group.now.plan)
    group.edit(lambda now: merge(now, sheet.as_scenario(), otherwise="theirs", fields=sheet.fields).checked())
    assert group.wounds(LARGE) == {"hana": 3, "sera": 3, "nari": 3}
    group.edit(lambda now: merge(now, three_cycles(), otherwise="theirs").checked())
    assert (group.wounds(LARGE), group.wounds(Slot(3, "large"))) == (WORN | {"nari": 3}, RESTED | {"nari": 3})


class Tracked:
    """Follows dolls and cycles by tags of its own, in step with each edit. Cycles start out alike."""

    def __init__(self, database, seed):
        self.random, self.group = random.Random(seed), Group(database)
        self.group.edit(lambda now: now.but(cycles=[now.cycles[0].but(title="")] * 3))
        self.dolls, self.cycles, self.tags = [0, 1, 2], [3, 4, 5], iter(range(6, 999))
        self.history, self.dead, self.wounds, self.fought = {}, set(), {}, set()

    def step(self):
        group, pick, plan = self.group, self.random.randrange, self.group.now.plan
        stored, tag = group.library.load(group.id), next(self.tags)
        self.history[stored.revision] = self.dolls[:], self.cycles[:]
        doll, cycle, to = pick(len(self.dolls)), pick(len(self.cycles)), pick(len(self.cycles))
        name, place = plan.party[doll].name, (self.cycles[cycle], self.dolls[doll])
        match pick(14):
            case 0:
                group.edit(rename, "party", name, f"doll {tag}")
            case 1:
                group.edit(with_value, ("party", doll), plan.party[doll].but(grace=tag % 9))
            case 2 if len(self.dolls) < 6:
                group.edit(roster.duplicated, "party", name)
                self.dolls.append(tag)
            case 3 if len(self.dolls) > 2:
                group.edit(roster.removed, "party", name)
                del self.dolls[doll]
            case 4 if group.edit(planning.with_cycle_moved, cycle, to):
                self.cycles.insert(to, self.cycles.pop(cycle))
            case 5:
                group.edit(lambda now: planning.with_cycle_added(now, cycle + 1, now.cycles[cycle]))
                self.cycles.insert(cycle + 1, tag)
            case 6 if len(self.cycles) > 2:
                group.edit(planning.without_cycle, cycle)
                del self.cycles[cycle]
            case 7:
                group.edit(with_value, ("cycles", cycle, "title"), self.random.choice(["", "a", "b"]))
            case 8:
                group.edit(lambda now: merge(now, now.but(cycles=[Cycle()]), otherwise="theirs").checked())
                self.cycles.append(tag)
            case 9 if stored.undo_to in self.history:
                group.library.undo(group.id, stored.revision)
                self.dolls, self.cycles = map(list, self.history[stored.undo_to])
            case 10:
                group.library.revert(group.id, revision := self.random.choice(list(self.history)))
                self.dolls, self.cycles = map(list, self.history[revision])
            case 11:
                is_dead = self.dolls[doll] not in self.dead
                group.campaigns.enter(group.id, Corrected(doll=known(group, name), is_dead=is_dead))
                self.dead ^= {self.dolls[doll]}
            case 12:
                within, wear = known_cycle(group.now, cycle), Wear(wounds=1)
                group.campaigns.enter(group.id, Corrected(doll=known(group, name), cycle=within, wear=wear))
                self.wounds[place] = 1
            case 13 if name in (came := group.wounds(Slot(cycle, "small"))):
                group.play(Slot(cycle, "small"), **came | {name: 1})
                self.wounds |= {} if place[0] in self.fought else {place: 2}
                self.fought.add(place[0])

    def check(self, campaign):
        for index, cycle in enumerate(self.cycles):
            members = party_at(campaign, Point(index, Part.LARGE)).members
            found = [(one.presence == Presence.DEAD, one.wear.wounds) for one in members]
            assert found == [(doll in self.dead, self.wounds.get((cycle, doll), 0)) for doll in self.dolls]


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_edits_loses_or_misplaces_what_was_played(database, seed):
    tracked = Tracked(database, seed)
    for _ in range(60):
        tracked.step()
        tracked.check(tracked.group.now)
    assert tracked.wounds and tracked.fought
    tracked.check(Group(database, tracked.group.id).now)


def test_damaged_identities_and_a_fights_entry_are_worked_out_again_and_the_rest_holds(database, group):
    group.edit(rename, "party", "hana", "neo")
    group.edit(planning.with_cycle_moved, 0, 2)
    lost = group.campaigns.enter(group.id, Corrected(doll=known(group, "sera"), is_dead=True))
    with database.transaction() as sql:
        sql.execute("UPDATE entries SET body = '{'")
        sql.execute("UPDATE identities SET numbers = '{'")
    group = Group(database, group.id)
    assert group.wounds(LAST) == {"neo": 1, "sera": 3}
    assert [line.id for line in group.campaigns.damaged(group.id)] == [lost.id]
