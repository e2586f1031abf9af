"""The GM's changes to a stored record between nights."""

import pytest

from rules.campaign import trading
from rules.campaign.correcting import now
from rules.campaign.party import party_at
from rules.campaign.record import Joined, Part, Point, Retired
from rules.plan.sheets import Doll
from scenarios.editing.roster import added, removed
from scenarios.playing import Fights
from scenarios.playing.downtime import Downtime
from scenarios.reading.bad_file import BadFile
from scenarios.storage.database import StaleWrite
from tests.campaign import fight, plan


class Table:
    def __init__(self, database):
        self.fights = Fights(database)
        self.id = self.fights.library.add(plan())
        self.downtime = Downtime(database, self.fights.library, self.fights.campaigns, self.id)
        self.cycles = self.campaign.identities.cycles
        self.ara, self.bo = (one.known for one in self.members())

    @property
    def campaign(self):
        return self.fights.campaigns.load(self.id)

    def members(self, point=None):
        return party_at(self.campaign, point or now(self.campaign)).members

    def presence(self, cycle):
        return [str(one.presence) for one in self.members(Point(cycle, Part.SMALL))]


@pytest.fixture
def table(database):
    return Table(database)


def test_ticks_from_one_screen_add_up_but_never_reach_another_group(table):
    for doll in (table.ara, table.bo):
        table.downtime.attend(table.cycles[0], left=[doll.id])
    table.downtime.attend(table.cycles[0], came=[table.ara.id])
    assert table.presence(0) == ["here", "absent"]
    table.fights.campaigns.add_group(table.id, "Friday")
    with pytest.raises(StaleWrite):
        table.downtime.attend(table.cycles[0], left=[table.ara.id])
    assert table.presence(0) == ["here", "here"]


def test_corrections_from_one_screen_add_up_but_never_reach_another_cycle(table):
    for figure in ({"wound": 1}, {"medical_slots": 0}, {"purse": 5}):
        table.downtime.correct(table.ara.id, table.cycles[0], **figure)
    ara = table.members()[0]
    assert (ara.wear.wounds, ara.wear.medical_slots, ara.purse) == (2, 3, 5)
    table.downtime.close(table.cycles[0])
    with pytest.raises(StaleWrite):
        table.downtime.correct(table.ara.id, table.cycles[0], wound=2)
    assert (table.members()[0].wear.wounds, table.members()[0].purse) == (0, 35)


def test_rewards_are_never_paid_twice(table):
    table.downtime.close(table.cycles[0], [table.bo.id])
    [first] = table.campaign.record
    with pytest.raises(StaleWrite):
        table.downtime.close(table.cycles[0])
    table.downtime.take_back(first.id)
    table.downtime.close(table.cycles[0])
    with pytest.raises(StaleWrite):
        table.downtime.put_back(first.id)
    assert [one.purse for one in table.members()] == [100, 110]
    table.downtime.take_back(table.campaign.record[0].id)
    table.downtime.put_back(first.id)
    assert [one.purse for one in table.members()] == [70, 110]


def test_an_item_is_sold_once_and_never_by_a_deleted_doll(table):
    pistol = trading.on_sale(table.campaign)[0]
    sale, purchase = (deal(table.campaign, table.bo, pistol) for deal in (trading.selling, trading.buying))
    table.downtime.trade(sale)
    with pytest.raises(BadFile, match="not_held"):
        table.downtime.trade(sale)
    assert table.members()[1].purse == 100
    table.fights.library.edit(table.id, lambda now: removed(now, "party", "Bo"))
    with pytest.raises(StaleWrite):
        table.downtime.trade(purchase)


def test_coming_and_going_leaves_earlier_cycles_alone(table):
    fight(table.fights, table.id, 0, "small")
    table.downtime.enrol(lambda now: added(now, "party", Doll(name="Cy")), table.cycles[1])
    table.downtime.set_membership(table.bo.id, table.cycles[1], Retired)
    table.downtime.set_membership(table.bo.id, table.cycles[2], Joined)
    assert list(map(table.presence, range(3))) == [
        ["here", "here", "yet_to_join"],
        ["here", "retired", "here"],
        ["here", "here", "here"],
    ]


def test_a_doll_who_cannot_join_is_not_added(table):
    with pytest.raises(StaleWrite):
        table.downtime.enrol(lambda now: added(now, "party", Doll(name="Cy")), 999)
    assert table.campaign.plan == plan()


def test_a_screen_of_one_group_never_writes_to_another(table):
    table.fights.campaigns.add_group(table.id, "Friday")
    with pytest.raises(StaleWrite):
        table.downtime.note("2031-01-18", text="Late")
    assert table.campaign.record == ()
