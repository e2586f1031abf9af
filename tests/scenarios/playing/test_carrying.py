"""Absent dolls, allies and abilities, from one stored fight to the next."""

import pytest

from rules.core.codes import Act, Status
from rules.core.state import Action, is_doll
from rules.odds.sums import borne
from rules.plan.references import rename
from rules.referee.commands import EndFight, Proceed, SetDice, SetValue, Take
from scenarios.playing import Fights, Slot
from tests.rules.play import cast, doll, enemy

SMALL, LARGE = Slot(0, "small"), Slot(0, "large")
ABILITIES = [
    {"name": "Rage", "when": "always", "wound_at_most": 2, "effect": "modify", "modifiers": {"melee": 1}},
    {"name": "Aura", "when": "always", "who": "allies", "effect": "modify", "modifiers": {"shot": 1}},
    {"name": "Focus", "when": "action", "uses": 1, "effect": "modify", "modifiers": {"check": 1}},
]


class Campaign:
    """Three cycles. Hana always acts first."""

    def __init__(self, database):
        scenario = cast(
            hana=doll(cognition=20, abilities=["Focus", "Rage"]),
            duri=doll(abilities=["Aura"]),
            sera=doll(),
            drone=enemy(),
            guide=enemy(wound=3),
            allies=["guide"],
            abilities=ABILITIES,
        )
        fight = scenario.cycles[0].large
        cycles = [{"title": title, "small": fight, "large": fight} for title in "abc"]
        self.fights = Fights(database)
        self.id = self.fights.library.add(scenario.but(cycles=cycles))

    def edit(self, change):
        self.fights.library.edit(self.id, change)

    def mark_absent(self, cycle, *names):
        self.edit(lambda now: now.with_cycle(cycle, now.cycles[cycle].but(absent=names)))

    def play(self, slot, *commands, dead=(), **wounds):
        fight = self.fights.start(self.id, slot)
        ids = {one.name: one.id for one in fight.state.battle.fighters}
        edits = [SetValue(who=ids[name], field="wound", value=left) for name, left in wounds.items()]
        edits += [SetValue(who=ids[name], field="status", value=Status.DEAD) for name in dead]
        for command in (SetDice(typed=()), Proceed(to_turns=True), *commands, *edits, EndFight()):
            fight = self.fights.play(fight.mark, command)
        return fight.state.battle

    def at(self, slot):
        return self.fights.preview(self.id, slot)

    def wounds(self, slot):
        return {one.name: one.wound for one in self.at(slot).battle.fighters if is_doll(one)}


@pytest.fixture
def campaign(database):
    return Campaign(database)


def test_the_absent_are_left_out_and_the_dead_among_them_stay_dead(campaign):
    campaign.mark_absent(1, "duri", "sera")
    campaign.play(LARGE, dead=["duri"], sera=1)
    assert campaign.wounds(Slot(1, "small")) == {"hana": 3}
    campaign.play(Slot(1, "small")), campaign.play(Slot(1, "large"))
    assert campaign.wounds(Slot(2, "small")) == campaign.wounds(None) == {"hana": 3, "sera": 3}


def test_one_who_comes_late_is_unhurt_and_takes_nothing_from_one_who_leaves(campaign):
    campaign.mark_absent(0, "sera")
    campaign.play(SMALL, hana=2, duri=1)
    campaign.mark_absent(0, "duri")
    assert campaign.wounds(LARGE) == {"hana": 2, "sera": 3}
    campaign.play(LARGE)
    campaign.mark_absent(0)
    assert campaign.wounds(LARGE) == {"hana": 2, "duri": 1, "sera": 3}


def test_a_renamed_doll_keeps_her_wounds_when_another_comes_back(campaign):
    campaign.mark_absent(0, "hana")
    campaign.play(SMALL, sera=1)
    campaign.mark_absent(0)
    campaign.edit(lambda now: rename(now, "party", "sera", "neo"))
    assert campaign.wounds(LARGE) == {"hana": 3, "duri": 3, "neo": 1}


def test_allies_conditions_and_uses_start_afresh_and_standing_effects_follow_the_wounds(campaign):
    def bears(battle):
        return {condition.name for condition, _ in borne(battle, battle.fighters[0])}

    small = campaign.play(SMALL, Take(action=Action(Act.ABILITY, weapon=0)), dead=["duri", "guide"], hana=2)
    assert "Focus" in bears(small) and small.fighters[0].abilities[0].used == 1
    large = campaign.at(LARGE)
    hana, *_, guide = large.battle.fighters
    assert (bears(large.battle), hana.boosts.melee, hana.boosts.shot) == ({"Rage"}, 1, 0)
    assert (hana.abilities[0].used, guide.wound, guide.status) == (0, 3, Status.STANDING)
    assert [worn.name for worn, _ in large.worn] == ["hana", "duri"]
    assert bears(campaign.at(Slot(1, "small")).battle) == set()
