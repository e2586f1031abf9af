"""Who has detected whom: the GM's rulings hold, a die entered again replaces the first, and nothing leaks."""

from itertools import product

import pytest

from rules.core.codes import Act, Event, Roll, Status
from rules.core.stealth import has_detected
from rules.muster import equip
from rules.referee.commands import Add, Call, PlaceToken, Proceed, SetHidden, SetMeasure
from rules.referee.opening import is_due
from rules.referee.player_view import player_view
from rules.referee.snapshot import read_state, write_state
from rules.referee.state import Phase
from scenarios.text.narration import transcript
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table

HANA, DURI, A, B = range(4)


def four(**given):
    return Table(**{"hana": doll("Rifle"), "duri": doll(), "a": enemy(), "b": enemy(), **given})


def who_sees(table, hider):
    return [name for name in ("hana", "duri") if has_detected(table[name], table[hider])]


def view(table):
    return player_view(table.state, table.entries)


def on_screen(table):
    return [seen.token.name for seen in view(table).order if seen.token.side]


def hide(table, observer=-1, hidden=True):
    return table.do(SetHidden(who=A, hidden=hidden, observer=observer))


@pytest.mark.parametrize("status", [Status.DOWN, Status.DEAD, Status.ABSENT])
def test_players_lose_an_enemy_with_the_only_doll_who_saw_it(status):
    table = hide(four().open(6, 5, 2, 1), DURI)
    assert on_screen(table) == ["a", "b"]
    assert on_screen(table.set("hana", status=status)) == ["b"]


def test_a_dead_doll_who_was_never_asked_gives_nothing_away_even_when_raised():
    table = hide(four().open(6, 5, 2, 1).set("duri", status=Status.DEAD), HANA)
    assert on_screen(table) == on_screen(table.set("duri", wound=1)) == ["b"]


LATER = {
    "a wound": lambda table: table.set("hana", wound=2),
    "the hider's wound": lambda table: table.set("a", wound=2),
    "a distance": lambda table: table.do(SetMeasure(who=DURI, whom=B, distance=2)),
    "a newcomer": lambda table: table.do(Add(fighter=equip(table.scenario, enemy()))).answer(1),
    "a jammer's fall": lambda table: table.set("b", jamming=1).set("b", wound=0),
    "going down and getting up": lambda table: table.set("duri", wound=0).set("duri", wound=1),
    "turns": lambda table: table.next().next(),
}


@pytest.mark.parametrize("later", LATER)
@pytest.mark.parametrize("by_revealing", [False, True])
def test_hidden_from_one_doll_outlasts(later, by_revealing):
    table = four().open(6, 5, 2, 1)
    hide(hide(table), HANA, False) if by_revealing else hide(table, DURI)
    table.state = read_state(write_state(table.state))
    assert who_sees(LATER[later](table), "a") == ["hana"]


def test_it_holds_against_a_neighbour_until_they_meet_anew():
    table = four(map={}).open(6, 5, 2, 1).do(PlaceToken(who=DURI, x=20, y=5)).do(PlaceToken(who=A, x=22, y=5))
    assert who_sees(hide(table, DURI).set("duri", wound=2).set("a", grace=4), "a") == ["hana"]
    table.do(PlaceToken(who=A, x=40, y=5)).do(PlaceToken(who=A, x=21, y=5))
    assert who_sees(table, "a") == ["hana", "duri"]


def test_her_own_detection_roll_ends_it():
    table = hide(four().open(6, 5, 2, 1), DURI).next().take(Act.DETECT)
    assert who_sees(table.set("hana", wound=2), "a") == ["hana", "duri"]


def test_the_opening_does_not_overrule_what_the_gm_said_before_its_step():
    table = four(a=enemy("Jammer"), ambush="enemies", typed=())
    hide(table, hidden=False).set("a", jamming=1).set("a", jamming=0).do(Proceed(to_turns=True))
    assert (table["a"].hidden, table["a"].jamming, table["b"].hidden) == (False, False, True)


def at_detection(**given):
    """Hana finds a on 3 and b on 5; Duri needs one less."""
    sheets = {"duri": doll(cognition=4), "a": enemy(cognition=5), "b": enemy(cognition=7)}
    table = four(**{**sheets, **given}, ambush="enemies").do(Proceed()).answer(6, 5, 1, 1).do(Proceed())
    assert table.state.phase == Phase.DETECTION
    return table


def search(table, *dice):
    for who, face in dice:
        table.do(Call(roll=Roll.DETECTION, who=[who], face=face))
    return table


@pytest.mark.parametrize("jamming", [0, 1])
def test_another_face_for_a_detection_die_is_as_if_the_first_had_not_been(jamming):
    start = at_detection().set("b", jamming=jamming)
    state, entries = start.state, start.entries

    def after(*dice):
        start.state, start.entries = state, list(entries)
        search(start, *dice)
        return who_sees(start, "a"), who_sees(start, "b"), sorted(view(start).names), len(view(start).log)

    for slip, hana, duri in product((1, 3, 6), repeat=3):
        meant = after((HANA, hana), (DURI, duri))
        assert after((HANA, slip), (DURI, duri), (HANA, hana)) == meant
        assert after((HANA, slip), (DURI, 6), (HANA, hana), (DURI, duri)) == meant


def test_a_corrected_die_leaves_no_trace_for_the_players_but_does_in_the_log():
    slipped = search(at_detection(), (HANA, 6), (HANA, 1))
    assert view(slipped) == view(search(at_detection(), (HANA, 1)))
    assert "The GM takes back hana's die." in slipped.log
    assert "hana's earlier detection of a, b no" in transcript("en", slipped.entries, slipped.names)
    assert is_due(slipped.state, slipped["duri"])


def test_a_corrected_die_keeps_its_modifier_and_the_gms_later_word():
    table = search(at_detection().set("hana", one_off=2), (HANA, 6))
    search(hide(table, hidden=True), (HANA, 1))
    assert (who_sees(table, "a"), who_sees(table, "b"), table["hana"].one_off) == (["hana", "duri"], [], 0)
    assert who_sees(search(hide(table, hidden=False), (HANA, 3)), "b") == ["hana", "duri"]


def test_another_face_for_a_concealment_die_replaces_the_first_on_both_screens():
    table = four(hide_difficulty=3).do(Proceed()).answer(6, 5, 2, 1).set("hana", one_off=1)
    for face in (1, 3):
        table.do(Call(roll=Roll.CONCEALMENT, who=[HANA], face=face))
    assert table["hana"].hidden
    assert [(entry.what, entry.face) for entry in view(table).log] == [(Roll.CONCEALMENT, 3)]


def test_the_log_names_the_hider_even_when_there_is_one():
    table = search(at_detection(), (HANA, 3), (DURI, 1))
    assert table.log[-1] == "duri detects nothing. (die 1; b: needs 4+)"
    assert [entry.what for entry in view(table).log] == [Event.SPOTTED]
