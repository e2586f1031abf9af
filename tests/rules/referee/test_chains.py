"""Abilities at the table: triggers, skipping them, areas, secrets and openings."""

from rules.core.codes import NO_WEAPON, Act, Choice, Event, Roll, Status
from rules.referee import BadCommand
from rules.referee.commands import (
    Answer,
    Decline,
    Nudge,
    Open,
    Proceed,
    RevealAbility,
    SetDice,
    SetHidden,
    SetMeasure,
    Skip,
    Study,
)
from rules.referee.offers import open_studies
from rules.referee.snapshot import read_state, write_state
from rules.referee.state import Ask, Phase
from tests.rules.core.able import has
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table

BURST = {"when": "falls", "who": "foes", "effect": "blast", "evasion_penalty": 2, "penetration": 1}
HARDEN = {"when": "takes_wound", "effect": "modify", "modifiers": {"toughness": 1}, "turns": 1}
SPIKES = {"when": "takes_wound", "who": "other", "effect": "wound"}
GRENADE = {"when": "action", "range": 20, "who": "everyone", "radius": 5, "effect": "wound", "uses": 1}
FLARE = {"when": "opening", "who": "foes", "effect": "modify", "modifiers": {"shot": -1}}


def duel(*kit, wound=3, **abilities):
    """Hana is up, with a gun that fires a burst."""
    boss = has(enemy(wound=wound, toughness=2), **abilities)
    return Table(hana=doll("Auto pistol", *kit, precision=5), boss=boss).open(6, 1)


def reloaded(table):
    state = read_state(write_state(table.state))
    assert state == table.state
    table.state = state
    return table


def test_a_trigger_goes_ahead_unasked_and_the_burst_goes_on_with_its_gun():
    table = duel(harden=HARDEN).take(Act.AIMED, "boss").answer(6, 6)
    assert table.log[-3:-1] == ["boss's harden takes effect.", "boss is under harden for 1 turn."]
    prompt = table.prompt
    assert (prompt.roll, prompt.weapon, prompt.shot, prompt.ability) == (Roll.SHOT, 0, 2, "")
    assert table.answer(6).prompt.checks[0].modifiers[":harden"] == -1


def test_a_blast_is_evaded_and_penetrates_with_no_weapon():
    table = duel("Supercharger", wound=1, burst=BURST).take(Act.AIMED, "boss").answer(6, 6)
    prompt = reloaded(table).prompt
    assert (prompt.choice, prompt.weapon, prompt.ability) == (Choice.EVADE, NO_WEAPON, "burst")
    assert prompt.options[0].check.modifiers["weapon"] == -2
    prompt = table.answer(1, 1).prompt
    assert (prompt.roll, prompt.who, prompt.checks[0].modifiers["penetration"]) == (Roll.PENETRATION, 1, 1)
    assert table.answer(6)["hana"].wound == 2 and table.prompt is None


def test_a_trigger_is_skipped_at_its_own_die():
    table = duel(spikes={**SPIKES, "die_at_least": 4, "uses": 1}).take(Act.AIMED, "boss").answer(6, 6)
    assert (table.prompt.roll, table.prompt.secret) == (Roll.ABILITY, True)
    assert table.refusal(Nudge(by=1)) == BadCommand.BAD_ANSWER
    reloaded(table).do(Skip(firing=0))
    assert "The GM skips boss's spikes." in table.log
    assert (table.prompt.shot, table["boss"].wound, table["boss"].abilities[0].used) == (2, 2, 0)


def test_a_trigger_is_skipped_after_it_fired_and_every_other_die_stands():
    def play(**abilities):
        table = duel(**abilities).take(Act.AIMED, "boss").answer(6, 6).do(Nudge(by=1)).answer(1)
        while table.prompt:
            table.answer(1)
        return table

    table, plain = play(spikes=SPIKES), play()
    assert table["hana"].wound == 2 and not table["boss"].abilities[0].secret
    reloaded(table).do(SetDice(typed=())).do(Skip(firing=0))
    assert table.prompt is None and table["hana"].wound == 3 and table["boss"].abilities[0].secret
    assert [line for line in table.log if "GM" not in line and "app" not in line] == [
        line for line in plain.log if "GM" not in line
    ]
    assert table.refusal(Skip(firing=0)) == BadCommand.NO_TRIGGER


def test_skipping_one_link_drops_what_it_set_off_and_keeps_the_rest():
    hana = has(doll("Pistol", precision=5), rage={**HARDEN, "modifiers": {"shot": 1}})
    table = Table(hana=hana, boss=has(enemy(wound=5), spikes=SPIKES, harden=HARDEN)).open(6, 1)
    table.take(Act.SNAPSHOT, "boss").answer(6, 6)
    assert [(one.who, one.ability) for one in table.state.firings] == [(1, 0), (0, 0), (1, 1)]
    table.do(Skip(firing=0))
    assert (table["hana"].boosts.shot, table["boss"].boosts.toughness) == (0, 1)
    assert table.next().state.played is None and table.refusal(Skip(firing=0)) == BadCommand.NO_TRIGGER


def test_one_prompt_asks_who_is_caught():
    table = Table(hana=has(doll(), grenade=GRENADE), mio=doll(), a=enemy(), b=enemy(), c=enemy(), distance=4)
    table.open(6, 1, 1, 1, 1).take(Act.ABILITY, "a")
    prompt = reloaded(table).prompt
    assert prompt.ask == Ask.CAUGHT and prompt.whom == table["a"].id
    assert [(one.value, one.caught) for one in prompt.options] == [(0, True), (1, True), (3, True), (4, True)]
    assert table.refusal(Answer(caught=[2])) == table.refusal(Answer(value=1)) == BadCommand.BAD_ANSWER
    assert table.refusal(Skip(firing=0)) == BadCommand.NO_TRIGGER
    table.do(Answer(caught=[1, 4]))
    assert [one.wounds_taken for one in table.state.battle.fighters] == [0, 1, 1, 0, 1]


def test_who_is_caught_starts_from_the_known_distances():
    table = Table(hana=has(doll(), grenade=GRENADE), a=enemy(), b=enemy(), c=enemy()).open(6, 1, 1, 1)
    table.do(SetMeasure(who=1, whom=3, distance=5)).take(Act.ABILITY, "a").do(Answer())
    assert [one.wounds_taken for one in table.state.battle.fighters] == [0, 1, 0, 1]


def test_only_seeing_it_fire_makes_it_known_on_every_copy():
    tick = {"when": "turn_start", "effect": "modify", "modifiers": {"shot": 1}, "die_at_least": 4}
    table = Table(hana=doll(), imp=has(enemy(), tick=tick), groups={"imp": {"count": 2}}).open(6, 2, 1)
    table.do(SetHidden(who=1, hidden=True)).next().answer(6).next().answer(1)
    told = [entry for entry in table.entries if entry.text == "tick"]
    assert len(told) == 4 and all(entry.secret for entry in told)
    table.next().next().answer(1).next().answer(6)
    assert not table["imp 1"].abilities[0].secret and not table.entries[-1].secret


def test_a_dolls_shot_that_a_secret_makes_impossible_is_still_rolled():
    table = duel(cloak={"when": "always", "effect": "modify", "modifiers": {"cover": 9}})
    assert table.take(Act.AIMED, "boss").answer(6).prompt.shot == 2
    table.answer(6).do(RevealAbility(who=1, ability=0)).next().next()
    assert table.take(Act.AIMED, "boss").prompt is None


def test_study_finds_abilities():
    table = duel(harden=HARDEN)
    assert len(open_studies(table.state)) == 1
    table.do(Study(who=0, whom=1)).answer(6)
    assert table.log[-1] == "hana makes out boss's ability: harden."
    assert table.refusal(Study(who=0, whom=1)) == BadCommand.NO_SECRET


def test_one_who_falls_as_its_turn_starts_is_up_and_can_do_nothing():
    table = duel(wound=1, burn={"when": "turn_start", "effect": "wound"}).next()
    assert (table.up, table["boss"].status, table["boss"].points) == ("boss", Status.DEAD, 0)
    assert table.do(Skip(firing=0))["boss"].points > 0


def pre_actions(**fight):
    table = Table((), hana=has(doll(), flare=FLARE), imp=has(enemy(), dazzle=FLARE), hiding="none", **fight)
    assert table.do(Proceed()).do(Proceed()).state.phase == Phase.PRE_ACTIONS
    return table


def test_openings_go_by_initiative_and_can_be_declined():
    table = pre_actions().do(Proceed())
    fired = [entry.who for entry in table.entries if entry.what is Event.ABILITY_FIRED]
    assert fired == table.state.battle.order
    table = pre_actions().do(Decline(who=0, only="opening")).do(Proceed())
    assert (table["hana"].boosts.shot, table["imp"].boosts.shot) == (-1, 0)


def test_the_ambushed_open_only_on_the_gms_word():
    table = pre_actions(ambush="enemies")
    assert table.refusal(Open(who=0)) == BadCommand.AMBUSHED
    assert table.do(Open(who=0, override=True))["imp"].boosts.shot == -1
    assert pre_actions(ambush="enemies").do(Proceed())["imp"].boosts.shot == 0
