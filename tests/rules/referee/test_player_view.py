"""Each test plays two fights that differ only in a secret, and compares all that the players are given."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.codes import Act, Event, Outcome, Roll, Side
from rules.core.state import Action
from rules.muster import muster
from rules.plan.plans import Group
from rules.referee import NotPlayed, begin, play
from rules.referee import commands as do
from rules.referee.edits import LIMITS
from rules.referee.naming import aliases
from rules.referee.player_view import LOG_LINES, UNSEEN, player_view
from rules.referee.state import Phase
from scenarios.editing.layouts import lay_out
from tests.samples import sample

DOLLS = ["Hana", "Duri", "Sera", "Neo"]


class Fight:
    """The reference party on a map. Every die is typed; `order` names everyone, first to act first."""

    def __init__(self, *groups, order=(), hidden=(), typed=tuple(Side), scenario=None):
        scenario = scenario or sample("reference")
        plan = scenario.cycles[0].small.but(enemies=groups, distance=20)
        battle = muster(scenario, plan.but(map=lay_out("snowfield", scenario, plan)))
        self.state, self.log = begin(battle, 1, typed), []
        self.planned = {fighter.name: fighter.id for fighter in battle.fighters}
        for fighter in self.state.battle.fighters:
            if fighter.side == Side.ENEMIES:
                fighter.x, fighter.y = 45, 30
        for place, name in enumerate(order):
            self.set(name, "initiative", 50 - place)
        for name in hidden:
            self.send(do.SetHidden(who=self.id(name), hidden=True))
        self.state.battle.set_up.spot_difficulty = 20
        if order:
            self.send(do.Proceed(to_turns=True))

    def id(self, name):
        return ({fighter.name: fighter.id for fighter in self.state.battle.fighters} | self.planned)[name]

    def send(self, command, *answers):
        for one in (command, *(do.Answer(value=answer) for answer in answers)):
            step = play(self.state, one)
            assert not isinstance(step, NotPlayed), step
            self.state = step.state
            self.log += step.entries
        return self

    def set(self, name, field, value):
        return self.send(do.SetValue(who=self.id(name), field=field, value=value))

    def take(self, kind, target=None, *answers):
        action = Action(kind, -1 if target is None else self.id(target), 0)
        return self.send(do.Take(action=action, override=True), *answers)

    def next(self, *answers):
        return self.send(do.NextTurn(), *answers)

    @property
    def view(self):
        return player_view(self.state, self.log)

    @property
    def up(self):
        return next((seen.token.name for seen in self.view.order if seen.token.is_up), None)


def drones(count=1, **more):
    return Group(name="Drone", count=count, **more)


def with_and_without_a_hider(place, name="Warden", **options):
    order = [*DOLLS, "Drone"]
    haunted = Fight(
        Group(name=name), drones(), order=[*order[:place], name, *order[place:]], hidden=[name], **options
    )
    return haunted, Fight(drones(), order=order, **options)


def test_the_players_see_the_order_the_party_and_the_map():
    view = Fight(drones(), order=["Drone", *DOLLS]).next().view
    assert [seen.token.name for seen in view.order] == ["Drone", *DOLLS]
    hana = view.order[1]
    assert (hana.token.is_up, hana.token.wounds, hana.points, hana.medical_slots) == (True, (3, 3), 3, (3, 3))
    assert (view.round, len(view.board.tokens), len(view.board.pieces)) == (1, 5, 7)


@pytest.mark.parametrize("place", range(6))
def test_a_hidden_enemy_and_its_turns_leave_no_trace(place):
    haunted, plain = with_and_without_a_hider(place)
    for _ in range(12):
        if haunted.state.battle.current == haunted.id("Warden"):
            assert haunted.view == plain.view
            haunted.send(do.Take(action=Action(Act.MOVE, x=50, y=30)))
            assert haunted.take(Act.OVERWATCH).view == plain.view
            haunted.next()
        assert haunted.view == plain.view
        haunted.next(), plain.next()
    assert plain.view.round == 3


def test_the_next_dolls_turn_has_begun_in_full_during_a_hidden_turn():
    fights = with_and_without_a_hider(5)
    for fight in fights:
        fight.take(Act.OVERWATCH).next().next().next().next().next()
    assert fights[0].view == fights[1].view
    assert (fights[0].state.battle.round, fights[0].view.round, fights[0].view.order[0].token.marks) == (
        1,
        2,
        (),
    )


def test_a_death_save_is_asked_for_at_once_though_a_hidden_turn_comes_first():
    fights = with_and_without_a_hider(1)
    for fight in fights:
        fight.set("Duri", "wound", 0).next()
    assert fights[0].view == fights[1].view
    assert fights[0].view.asked.prompt.roll == Roll.DEATH_SAVE


def test_the_marker_never_rests_on_a_doll_whose_save_the_app_rolls():
    haunted, _ = with_and_without_a_hider(1, typed=())
    assert haunted.set("Duri", "wound", 0).next().up == "Sera"


def test_hidden_attacks_that_miss_do_not_push_lines_out_of_the_log():
    fights = with_and_without_a_hider(1)
    for fight in fights:
        for _ in range(LOG_LINES + 5):
            fight.take(Act.DISENGAGE)
        fight.next()
    haunted, plain = fights
    haunted.set("Warden", "precision", 3).take(Act.AIMED, "Hana", 1)
    assert haunted.state.prompt.who == haunted.id("Warden")
    assert haunted.view == plain.view
    assert len(plain.view.log) == LOG_LINES


def test_a_hidden_attacker_is_felt_but_not_named():
    haunted, _ = with_and_without_a_hider(0, "Sentry")
    haunted.set("Duri", "grace", 4).take(Act.AIMED, "Duri", 6)
    assert haunted.view.asked.prompt.whom == UNSEEN
    view = haunted.send(do.Answer(value=1), 1, 6).view
    assert [entry.what for entry in view.log] == [Roll.EVASION, Event.WOUNDED]
    assert {entry.whom for entry in view.log} == {-1}
    assert "Sentry" not in repr(view) and "Carbine" not in repr(view)


def test_a_hidden_suppressor_shows_in_no_mark_and_no_roll():
    haunted, plain = with_and_without_a_hider(0)
    haunted.take(Act.SUPPRESS, "Hana").next()
    assert haunted.take(Act.AIMED, "Drone").view == plain.take(Act.AIMED, "Drone").view
    assert haunted.state.prompt.checks[0].lowest == plain.view.asked.need.lowest + 2


def test_a_hidden_jammer_shows_in_no_roll():
    views = []
    for jamming in (0, 1):
        fight = Fight(
            Group(name="Warden"), Group(name="Hauler"), order=[*DOLLS, "Warden", "Hauler"], hidden=["Warden"]
        )
        fight.set("Warden", "jamming", jamming).set("Duri", "cognition", 2)
        fight.send(do.Study(who=fight.id("Duri"), whom=fight.id("Hauler")))
        views.append((fight.view, fight.send(do.Answer(value=1)).view))
    assert views[0] == views[1]


def test_jammed_dolls_who_each_spot_an_enemy_give_one_line():
    views = []
    for jamming in (0, 1):
        fight = Fight(
            Group(name="Warden"), drones(), order=[*DOLLS, "Warden", "Drone"], hidden=["Warden", "Drone"]
        )
        fight.set("Warden", "jamming", jamming).set("Warden", "cognition", 20).set("Drone", "exposure", 9)
        fight.send(do.ChangeSetUp(field="spot_difficulty", value=0))
        views.append(fight.send(do.Call(roll=Roll.DETECTION, who=(0, 1, 2, 3), face=6)).view)
    assert views[0] == views[1]
    assert [entry.what for entry in views[0].log] == [Event.SPOTTED]


@pytest.mark.parametrize("roll", [Roll.DETECTION, Roll.CONCEALMENT])
def test_a_roll_against_a_hider_does_not_give_its_cognition(roll):
    views = []
    for cognition in (8, 9):
        fight, _ = with_and_without_a_hider(5)
        fight.set("Warden", "cognition", cognition).send(do.ChangeSetUp(field="spot_difficulty", value=0))
        views.append((fight.send(do.Call(roll=roll, who=(0,))).view, fight.send(do.Answer(value=1)).view))
    assert views[0] == views[1]
    assert views[0][0].asked.prompt.roll == roll


def test_an_ability_counts_only_once_it_is_revealed():
    def needs(penalty, revealed):
        scenario = sample("reference")
        weapons = [w.but(evasion_penalty=penalty) if w.name == "Claw" else w for w in scenario.weapons]
        fight = Fight(Group(name="Hauler"), order=["Hauler", *DOLLS], scenario=scenario.but(weapons=weapons))
        fight.set("Hauler", "penalty_revealed", revealed).take(Act.MELEE, "Neo", 6)
        return fight.view, fight.send(do.Answer(value=1)).view, fight.send(do.Answer(value=6)).view

    assert needs(0, revealed=0) == needs(2, revealed=0)
    assert needs(2, revealed=0)[1].asked.need.lowest == 3
    known = needs(2, revealed=1)[1]
    assert (known.asked.need.lowest, known.order[0].evasion_penalty) == (5, 2)


def test_copies_are_numbered_as_they_are_seen():
    names = [f"Drone {number}" for number in (1, 2, 3)]
    fight = Fight(drones(3), order=[*DOLLS, *names], hidden=names[:2])
    assert fight.view == Fight(drones(), order=[*DOLLS, "Drone"]).view
    fight.send(do.SetHidden(who=fight.id("Drone 2"), hidden=False))
    assert [one.name for one in fight.state.battle.fighters[4:]] == ["Drone ?A", "Drone 2", "Drone 1"]
    assert (aliases(fight.state), fight.view.names[4:]) == ({}, ("Drone 1", "Drone 2"))
    assert [seen.token.id for seen in fight.view.order] == [0, 1, 2, 3, 5, 4]


def test_an_enemy_that_hides_again_leaves_the_map_and_keeps_its_lines():
    fight = Fight(drones(), order=["Drone", *DOLLS]).take(Act.OVERWATCH)
    view = fight.send(do.SetHidden(who=fight.id("Drone"), hidden=True)).view
    assert [token.name for token in view.board.tokens] == DOLLS
    assert view.names[view.log[0].who] == "Drone"


def test_reinforcements_are_unknown_until_they_arrive():
    order = [*DOLLS, "Drone 1"]
    awaited, plain = (
        Fight(drones(), drones(2, arrives=2), order=order),
        Fight(drones(), order=[*DOLLS, "Drone"]),
    )
    for _ in range(4):
        assert awaited.next().view == plain.next().view
    assert awaited.next(1, 1).view.names[4:] == ("Drone 1", "Drone 2", "Drone 3")


def test_no_enemy_shows_before_concealment_is_settled():
    few, many = Fight(drones()), Fight(Group(name="Warden"), drones(5))
    assert few.state.phase == Phase.INITIATIVE
    assert few.view == many.view
    assert few.view.names == tuple(DOLLS)


def test_the_gm_chooses_whether_enemy_wounds_show():
    weak, tough = (Fight(drones(wound=wound), order=["Drone", *DOLLS]) for wound in (2, 5))
    assert weak.view == tough.view
    assert tough.send(do.ShowWounds(shown=True)).view.order[0].token.wounds == (5, 5)


def test_the_end_is_public():
    assert (
        Fight(drones(), order=["Drone", *DOLLS]).send(do.EndFight(outcome=Outcome.WIN)).view.outcome
        == Outcome.WIN
    )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    place=st.integers(0, 5),
    edits=st.lists(st.tuples(st.sampled_from(sorted(LIMITS)), st.integers(0, 6)), max_size=6),
)
def test_no_edit_of_a_hidden_enemy_changes_the_view(place, edits):
    haunted, plain = with_and_without_a_hider(place, typed=(Side.PARTY,))
    for field, value in edits:
        step = play(haunted.state, do.SetValue(who=haunted.id("Warden"), field=field, value=value))
        if not isinstance(step, NotPlayed):
            haunted.state, haunted.log = step.state, [*haunted.log, *step.entries]
        assert haunted.view == plain.view
    haunted.send(do.Rename(who=haunted.id("Warden"), name="Drone 7"))
    assert haunted.view == plain.view
