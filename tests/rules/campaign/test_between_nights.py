"""Closing a cycle, trading, corrections, and the record by nights."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from rules.campaign import trading
from rules.campaign.closing import closing
from rules.campaign.correcting import correction, figures_of, now
from rules.campaign.identity import identify
from rules.campaign.nights import fallen, nights
from rules.campaign.party import party_at
from rules.campaign.progress import Step, known_cycle, next_step
from rules.campaign.record import Attended, Campaign, Corrected, Fought, Known, Noted, Part, Toll, Traded
from rules.plan.abilities import Ability
from rules.plan.plans import Cycle, Scenario
from rules.plan.scenes import Rewards
from rules.plan.sheets import Doll, Gear, Weapon
from rules.plan.underway import Wear

PLAN = Scenario(
    funds=100,
    capacity=5,
    weapons=[
        Weapon(name="Knife", kind="melee", cost=10, load=1),
        Weapon(name="Axe", kind="melee", cost=95, load=5),
    ],
    gear=[Gear(name="Kit", medical_slots=3, cost=20, load=1), Gear(name="Chip", abilities=["9"])],
    abilities=[Ability(name=str(number), when="always", effect="note") for number in range(1, 10)],
    party=[
        Doll(name="Ara", weapons=["Knife"], gear=["Kit"]),
        Doll(name="Bo", weapons=["Knife"] * 10, abilities=list("12345678")),
        Doll(name="Cy"),
    ],
    cycles=[Cycle(absent=["Bo"], rewards=Rewards(funds=30, items=["Axe", "Kit"])), Cycle()],
)
START = Campaign(PLAN, identify(PLAN))
ARA, BO, CY = (member.known for member in party_at(START, None).members)
KNIFE, AXE, KIT, CHIP = trading.on_sale(START)


def after(*entries):
    return START._replace(record=entries)


def purses(campaign):
    return [member.purse for member in party_at(campaign, None).members]


def held(campaign, holder):
    return trading.held_by(campaign, party_at(campaign, None), holder)


def test_closing_pays_the_living_who_were_there_and_fills_the_stash():
    death = Corrected(doll=CY, is_dead=True)
    closed = after(death, closing(after(death), 0))
    assert purses(closed) == [100, 0, 100]
    assert held(closed, "stash") == [AXE, KIT]
    assert now(closed).cycle == 1
    assert purses(after(closing(START, 0, [BO]))) == [70, 30, 100]


def test_only_a_cycle_with_something_to_hand_out_waits_to_be_closed():
    first, second = (Fought(fight=at, cycle=known_cycle(START, at), part=Part.LARGE) for at in (0, 1))
    assert next_step(after(first)) == Step(0, Part.CLOSING)
    assert next_step(after(first, closing(START, 0))) == Step(1, Part.SMALL)
    assert next_step(after(first, closing(START, 0), second)) is None


@pytest.mark.parametrize(
    ("trade", "purse", "kit", "warned"),
    [
        (trading.buying(START, ARA, KNIFE), 60, [KNIFE, KNIFE, KIT], []),
        (trading.buying(START, ARA, AXE), -25, [KNIFE, AXE, KIT], ["purse", "capacity"]),
        (trading.buying(START, ARA, AXE, 0), 70, [KNIFE, AXE, KIT], ["capacity"]),
        (trading.selling(START, ARA, KIT), 90, [KNIFE], []),
        (trading.selling(START, ARA, KIT, 7.5), 77.5, [KNIFE], []),
        (trading.upgrading(START, ARA, KNIFE, AXE), -15, [AXE, KIT], ["purse", "capacity"]),
        (trading.upgrading(START, ARA, KIT, KNIFE), 80, [KNIFE, KNIFE], []),
        (trading.swapping(ARA, KIT, CY), 70, [KNIFE], []),
        (trading.swapping(ARA, KIT, "stash"), 70, [KNIFE], []),
    ],
)
def test_a_trade_moves_kit_and_funds_and_only_warns(trade, purse, kit, warned):
    assert (purses(after(trade))[0], held(after(trade), ARA)) == (purse, kit)
    assert [one.code for one in trading.warnings(START, trade)] == [
        f"campaign.over.{each}" for each in warned
    ]
    assert not trading.refusals(START, trade)


def test_a_sale_from_the_stash_is_split_with_nothing_lost():
    sale = trading.selling(START, "stash", KIT, sharers=[ARA, BO, CY])
    assert [payment.funds for payment in sale.payments] == [6.66, 6.67, 6.67]
    assert held(after(closing(START, 0), sale), "stash") == [AXE]


@pytest.mark.parametrize(
    ("trade", "causes"),
    [
        (trading.buying(START, BO, AXE), ["weapons"]),
        (trading.swapping(ARA, KNIFE, BO), ["weapons"]),
        (trading.buying(START, BO, CHIP), ["abilities"]),
        (trading.swapping("stash", Known(id=99, name="Relic"), ARA), ["gone"]),
        (trading.upgrading(START, BO, KNIFE, AXE), []),
        (trading.swapping(ARA, KNIFE, BO, KNIFE), []),
    ],
)
def test_only_what_a_fight_cannot_hold_is_refused(trade, causes):
    assert [one.code for one in trading.refusals(START, trade)] == [f"campaign.refused.{c}" for c in causes]


@pytest.mark.parametrize(
    "change", [{"wound": 1}, {"wound": 0}, {"medical_slots": 1}, {"purse": -4}, {"is_dead": True}]
)
def test_a_correction_gives_the_figures_asked_for_and_can_be_reversed(change):
    campaign, first = START, figures_of(PLAN, party_at(START, now(START)).members[0])[0]
    for wanted in (first._replace(**change), first):
        entry = correction(campaign, now(campaign), party_at(campaign, now(campaign)).members[0], wanted)
        campaign = after(*campaign.record, entry)
        member = party_at(campaign, now(campaign)).members[0]
        assert figures_of(PLAN, member)[0] == wanted
        assert correction(campaign, now(campaign), member, wanted) is None
    assert member.wear == Wear()


def test_play_past_midnight_is_one_night():
    seoul = timezone(timedelta(hours=9))
    hours = (20, 25, 28, 30.5, 44, 7 * 24 + 1)
    record = [Traded(time=datetime(2031, 1, 18, tzinfo=seoul).timestamp() + hour * 3600) for hour in hours]
    notes = [Noted(night="2031-01-18", text=text, time=2e9 + at) for at, text in enumerate(("old", "new"))]
    found = nights((*record, *notes), seoul)
    assert [(one.date, len(one.entries)) for one in found] == [
        ("2031-01-18", 4),
        ("2031-01-19", 1),
        ("2031-01-24", 1),
    ]
    assert found[0].note.text == "new"


def test_only_nights_of_play_are_numbered_and_each_keeps_its_last_attendance():
    day, cycle = 86400, known_cycle(START, 0)
    ticks = [Attended(cycle=cycle, absent=absent, time=day) for absent in ([ARA], [ARA, BO])]
    fight = Fought(fight=1, time=3 * day)
    found = nights((*ticks, fight, Noted(night="2031-01-18")), UTC)
    assert [(one.number, one.entries) for one in found] == [(0, ticks[1:]), (1, [fight])]


def test_a_doll_falls_once_unless_it_was_brought_back():
    def death(id):
        return Fought(id=id, fight=id, tolls=[Toll(doll=ARA, is_dead=True), Toll(doll=BO)])

    record = death(1), death(2), Corrected(id=3, doll=ARA, is_dead=False), death(4)
    assert fallen(record) == {1: (ARA,), 2: (), 4: (ARA,)}
    assert fallen((death(1), death(2).but(revived=[ARA]))) == {1: (ARA,), 2: (ARA,)}
