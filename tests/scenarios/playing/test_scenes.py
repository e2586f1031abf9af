from contextlib import closing

import pytest

from rules.campaign.attempt import app_face
from rules.campaign.party import party_at
from rules.campaign.progress import Step
from rules.campaign.record import Part
from rules.campaign.sitting import Accept, Back, Overrule, Pick, RollDie, RollRest, Show
from rules.core.codes import Outcome, Side
from rules.referee.commands import EndFight
from scenarios.playing import Fights, Slot
from scenarios.storage.database import Database, StaleWrite
from tests.rules.campaign.test_attempt import BY_ALL, DURI, FIRST, HANA, SENA, SNEAK, with_scenes

CLOSING = Step(0, Part.CLOSING)


class Night:
    def __init__(self, database, id):
        self.fights, self.id = Fights(database), id
        self.scenes, self.campaigns = self.fights.scenes, self.fights.campaigns

    def play(self, *commands):
        for command in commands:
            self.scenes.play(self.id, command, self.scenes.at(self.id).mark)
        return self.scenes.at(self.id).scene

    @property
    def record(self):
        return self.campaigns.load(self.id).record

    @property
    def purses(self):
        return [one.purse for one in party_at(self.campaigns.load(self.id), None).members]


@pytest.fixture
def night(tmp_path):
    with closing(Database(tmp_path)) as database:

        def begin(*scenes, step=FIRST, **cycle):
            night = Night(database, Fights(database).library.add(with_scenes(*scenes, **cycle)))
            night.scenes.open(night.id, step)
            return night

        yield begin


def test_the_deciding_die_enters_the_scene_once(night):
    night = night(SNEAK)
    seen = night.scenes.at(night.id).mark
    night.scenes.play(night.id, RollDie(doll=DURI, face=3), seen)
    for command, mark in ((RollDie(doll=DURI, face=3), seen), (RollDie(doll=HANA), None), (Accept(), None)):
        with pytest.raises(StaleWrite):
            night.scenes.play(night.id, command, mark)
    assert [entry.result for entry in night.record] == ["passed"] and night.purses == [20, 20, 20]


def test_players_send_their_dice_in_any_order_and_a_restart_loses_none(night, tmp_path):
    night = night(BY_ALL)
    night.scenes.play(night.id, RollDie(doll=SENA, face=4))
    with pytest.raises(StaleWrite):
        night.scenes.play(night.id, RollDie(doll=SENA, face=6))
    night.play(Show(parts=["title"]))
    with closing(Database(tmp_path)) as database:
        later = Night(database, night.id)
        assert later.record == () and later.scenes.public(later.id).title == "The fence"
        entry = later.play(RollDie(doll=DURI, face=1), RollDie(doll=HANA, face=5)).entry
    assert [(one.doll.id, one.face) for one in entry.rolls] == [(SENA, 4), (DURI, 1), (HANA, 5)]


def test_a_seat_gives_only_its_own_die_and_only_once_the_check_is_shown(night):
    night = night(SNEAK, BY_ALL)
    scenes, id = night.scenes, night.id
    assert scenes.asked(id, DURI) is None
    night.play(Show(parts=["check"]))
    assert [doll for doll in (HANA, DURI, SENA) if scenes.asked(id, doll)] == [DURI]
    old = scenes.asked(id, DURI).token
    scenes.open(id, FIRST._replace(scene=1))
    night.play(Show(parts=["check"]))
    tokens = {doll: scenes.asked(id, doll).token for doll in (HANA, DURI, SENA)}
    night.play(RollDie(doll=HANA, face=2))
    for doll, token in ((HANA, tokens[HANA]), (DURI, old), (DURI, tokens[SENA])):
        with pytest.raises(StaleWrite):
            scenes.roll_from_seat(id, doll, token, 6)
    scenes.roll_from_seat(id, SENA, tokens[SENA], 6)
    scenes.roll_from_seat(id, DURI, tokens[DURI], 6)
    assert [one.from_seat for one in night.play(Overrule(verdict="failed")).entry.rolls] == [
        False,
        True,
        True,
    ]
    entry = night.play(Back(), Back(), RollDie(doll=DURI, face=1)).entry
    assert [one.from_seat for one in entry.rolls] == [False, True, False]
    night.play(Back())
    scenes.roll_from_seat(id, DURI, tokens[DURI])
    assert night.record[0].rolls[-1].face == app_face(scenes.at(id).sitting.seed, DURI)


def test_overruling_replaces_the_entry_and_each_step_can_be_taken_back(night):
    night = night(SNEAK)
    night.play(Pick(doll=HANA), RollDie(doll=HANA, face=1), Overrule(verdict="passed"))
    assert [(entry.result, entry.overruled, entry.tolls) for entry in night.record] == [("passed", True, ())]
    night.play(Back())
    assert [(entry.result, entry.overruled) for entry in night.record] == [("failed", False)]
    assert night.play(Back()).roller.doll.id == HANA
    assert night.record == () and night.purses == [0, 0, 0]
    assert night.play(Overrule(verdict="skipped"), Back()).entry is None


def test_the_apps_dice_are_the_same_after_taking_them_back(night):
    night = night(BY_ALL)
    first = night.play(RollRest()).entry.rolls
    assert len(first) == 3 and not night.play(Back(), Back(), Back()).attempt.faces
    assert night.play(RollRest()).entry.rolls == first


def test_a_scene_with_no_die_waits_for_the_gm(night):
    night = night({"passed": {"funds": 5}})
    assert not night.play(Show(parts=["title"])).is_entered
    assert night.play(Accept()).is_entered and night.purses == [5, 5, 5]
    assert not night.play(Back()).is_entered and night.record == ()


def test_a_scene_taken_back_elsewhere_starts_afresh(night):
    night = night(SNEAK)
    night.play(RollDie(doll=DURI, face=6))
    night.campaigns.take_back(night.id, night.record[0].id)
    assert night.play().entry is None


def test_what_follows_reaches_the_fight_after_which_the_scene_can_only_be_taken_back(night):
    night = night(SNEAK)
    night.play(RollDie(doll=HANA, face=1))
    fight = night.fights.start(night.id, Slot(0, "small"))
    assert (fight.state.battle.fighters[0].wound, fight.state.battle.set_up.ambushed) == (2, Side.PARTY)
    assert night.scenes.staged(night.id) is None
    night.fights.play(fight.mark, EndFight(outcome=Outcome.WIN))
    night.scenes.open(night.id, FIRST)
    with pytest.raises(StaleWrite):
        night.play(Overrule(verdict="passed"))
    assert night.play(Back()).entry is None and [entry.did for entry in night.record] == ["fought"]


def test_a_half_played_scene_follows_edits_of_the_plan_and_stays_with_its_group(night):
    night = night(BY_ALL, {"title": "Rest"})
    night.play(RollDie(doll=HANA, face=5))

    def edit(change):
        night.fights.library.edit(night.id, lambda plan: plan.with_cycle(0, change(plan.cycles[0])))

    edit(lambda cycle: cycle.but(scenes=cycle.scenes[::-1]))
    assert (night.play().step.scene, night.play().attempt.faces) == (1, ((HANA, 5),))
    [first] = night.campaigns.groups(night.id)
    night.campaigns.add_group(night.id, "Sundays")
    assert night.scenes.staged(night.id) is None
    night.campaigns.choose_group(night.id, first.id)
    assert night.play().attempt.faces == ((HANA, 5),)
    edit(lambda cycle: cycle.but(scenes=cycle.scenes[:1]))
    assert night.scenes.staged(night.id) is None


def test_closing_pays_those_who_are_ticked_once_and_can_be_taken_back(night):
    night = night(step=CLOSING, rewards={"funds": 30}, absent=["sena"])
    night.scenes.close(night.id, [HANA, SENA])
    with pytest.raises(StaleWrite):
        night.scenes.close(night.id)
    assert night.purses == [30, 0, 30]
    night.scenes.reopen(night.id)
    night.scenes.close(night.id)
    assert night.purses == [30, 30, 0]
