"""Enemies' turns at the table, played by the forecast's tactics."""

import pytest

from rules.core.codes import Act, Choice, Event, Outcome, Roll, Side
from rules.core.ending import outcome
from rules.core.situation import distance
from rules.core.state import is_doll
from rules.forecast.autoplay import play_through, play_turns
from rules.forecast.intent import intent, is_gms_turn
from rules.muster import muster
from rules.referee import BadCommand, NotPlayed, begin, play
from rules.referee import commands as do
from rules.referee.account import account_of, shifts_of
from rules.referee.entries import Note
from rules.referee.snapshot import read_state, write_state
from rules.referee.state import Ask
from rules.referee.tape import is_guess
from scenarios.text import runs
from tests.rules.core.able import has
from tests.rules.forecast.random_plans import rich_scenario
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table


class Auto(Table):
    """The enemies go first, in the order given. Only the party's dice are typed, unless it says otherwise."""

    def __init__(self, typed=(Side.PARTY,), **given):
        super().__init__((), **{"distance": 40, **given})
        for one in self.state.battle.fighters:
            self.do(do.SetValue(who=one.id, field="initiative", value=(20 if is_doll(one) else 50) - one.id))
        self.open().do(do.SetDice(typed=typed))

    def _keep(self, played):
        self.commands = [command for command, _ in played]
        self.entries += [entry for _, step in played for entry in step.entries]
        self.state = played[-1][1].state
        return self

    def run(self, to_doll=True):
        self.entries = []
        return self._keep(play_turns(self.state, to_doll=to_doll))

    def reply(self, **answer):
        return self._keep(play_through(self.state, do.Answer(**answer)))

    @property
    def hint(self):
        return runs.suggestion("en", self.state.battle, intent(self.state).deeds)

    @property
    def aloud(self):
        return runs.aloud("en", account_of(self.state, self.entries))


def sniper(**more):
    return enemy("Carbine", precision=12, tactic="hold", **more)


def test_one_turn_is_played_as_it_was_suggested_and_a_dolls_is_not():
    table = Auto(tuple(Side), hana=doll(toughness=0, wound=6), a=sniper(), b=sniper(), distance=10)
    assert table.hint == "Aimed fire (Carbine) at hana"
    assert (table.run(to_doll=False).up, table.prompt) == ("b", None)
    assert [one.action.kind for one in table.commands if isinstance(one, do.Take)] == [Act.AIMED]
    assert table.run().up == "hana"
    with pytest.raises(NotPlayed) as refused:
        table.run()
    assert refused.value.reason == BadCommand.NOT_GMS_TURN


def test_a_run_waits_for_each_die_and_choice_of_a_players_and_goes_on():
    table = Auto(hana=doll("Supercharger", wound=6), a=sniper(), b=sniper(), distance=10).run()
    assert (table.up, table.prompt.choice) == ("a", Choice.EVADE)
    assert table.reply(value=1).prompt.roll == Roll.EVASION
    assert (table.reply(value=6).up, table.prompt.choice) == ("b", Choice.EVADE)
    assert (table.reply(value=0).up, table.prompt) == ("hana", None)
    assert play_through(table.state, do.NextTurn())[-1][1].state.run is None


def test_a_run_goes_on_through_a_death_save_and_stops_at_the_end_of_the_fight():
    table = Auto(hana=doll(), neo=doll(), a=enemy(tactic="hold")).set("hana", wound=0).run()
    assert (table.prompt.roll, table.reply(value=1).up) == (Roll.DEATH_SAVE, "neo")
    doom = {"when": "action", "who": "foes", "effect": "wound", "amount": 9}
    table = Auto(hana=doll(), a=has(enemy(), doom=doom), b=sniper()).run()
    assert (table.up, outcome(table.state.battle)) == ("a", Outcome.LOSS)


def test_with_a_tape_it_goes_for_the_one_measured_near_and_says_where_to_move():
    table = Auto(hana=doll(), neo=doll(), wolf=enemy("Claw", brute=9, tactic="rush"))
    table.do(do.SetMeasure(who=2, whom=1, distance=10))
    assert "next to neo → Melee attack (Claw) at neo" in table.hint
    [shift] = shifts_of(table.run().entries)
    battle = table.state.battle
    assert (shift.whom, shift.closes, shift.cm + shift.gap) == (1, True, pytest.approx(10, abs=0.15))
    assert distance(battle, table["wolf"], table["neo"]) == shift.gap <= 3
    assert 30 < distance(battle, table["wolf"], table["hana"]) < 35
    assert is_guess(battle, table["wolf"], table["hana"])


@pytest.mark.parametrize(("off", "asked"), [(-20, Ask.CHOICE), (0, Ask.DISTANCE), (30, None)])
def test_overwatch_asks_the_distance_only_at_the_edge_of_its_range(off, asked):
    table = Auto(hana=doll("Rifle"), neo=doll(), wolf=enemy("Claw", tactic="rush"))
    table.set("hana", overwatch_shots=1).do(do.SetMeasure(who=2, whom=1, distance=10))
    table.do(do.SetMeasure(who=2, whom=0, distance=table["hana"].weapons[0].range + 7 + off))
    assert (table.run().prompt and table.prompt.ask) == asked


def test_a_blast_asks_who_is_caught_only_if_nobody_has_measured():
    bomb = {"when": "action", "range": 60, "who": "foes", "radius": 5, "effect": "wound", "uses": 1}
    cast = {"hana": doll(), "neo": doll(), "imp": has(enemy(tactic="hold"), bomb=bomb)}
    assert Auto(**cast).run().prompt.ask == Ask.CAUGHT
    table = Auto(**cast).do(do.SetMeasure(who=0, whom=1, distance=4)).run()
    assert table.prompt is None and table["hana"].wounds_taken == table["neo"].wounds_taken == 1


def test_an_ability_of_no_cost_is_taken_once_though_the_turn_is_thought_out_again():
    zap = {"when": "action", "cost": 0, "who": "other", "effect": "wound"}
    table = Auto(hana=doll(wound=1), neo=doll(wound=1), imp=has(enemy(tactic="hold"), zap=zap)).run()
    assert sum(entry.what is Event.ABILITY_FIRED for entry in table.entries) == 1


def test_the_lines_to_read_aloud_leave_the_unseen_out():
    zap = {"when": "action", "who": "other", "effect": "wound", "uses": 1}
    table = Auto(hana=doll(wound=6), a=has(enemy(tactic="hold"), zap=zap), wolf=enemy("Claw", tactic="rush"))
    for id in (1, 2):
        table.do(do.SetHidden(who=id, hidden=True))
    assert table.run().aloud == ["hana takes 1 wound."]
    assert [shift.who for shift in shifts_of(table.entries)] == [2]
    table = Auto(hana=doll(wound=6, toughness=0), a=sniper(), wolf=enemy("Claw", tactic="rush"))
    table.do(do.SetMeasure(who=1, whom=0, distance=10))
    assert table.run().aloud == ["On the move: wolf.", "hana is attacked by a, and takes 1 wound."]
    assert runs.roll_call(["Drone 2", "Warden", "Drone 1", "7"]) == "Drone 2, 1, Warden, 7"


@pytest.mark.parametrize("seed", range(6))
def test_any_plan_plays_itself_by_the_rules_and_its_steps_can_be_stored(seed):
    """The dolls only pass. The same commands, sent by hand, give the same fight."""
    scenario = rich_scenario(seed)
    start = play(begin(muster(scenario, scenario.cycles[0].large), seed, ()), do.Proceed(to_turns=True)).state
    state, commands = start, []
    while state.battle.round < 3 and outcome(state.battle) == Outcome.UNFINISHED:
        if is_gms_turn(state):
            assert runs.suggestion("ko", state.battle, intent(state).deeds)
            played = play_turns(state, to_doll=True)
        else:
            played = play_through(state, do.Answer() if state.prompt else do.NextTurn())
        state = played[-1][1].state
        assert state.prompt or not is_gms_turn(state) or state.run is None
        assert not any(entry.what is Note.OVERRIDE for _, step in played for entry in step.entries)
        assert read_state(write_state(state)).run == state.run
        commands += [command for command, _ in played]
    for command in commands:
        start = play(start, command).state
    assert start.battle == state.battle
