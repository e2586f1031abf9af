"""What a screen sends is read whole, or refused and logged."""

import pytest
from pydantic import ValidationError

from rules.muster import muster
from rules.referee import NotPlayed, begin, play
from rules.referee.commands import Proceed, SetValue
from scenarios.playing.messages import OutOfRange, PlayCommand, Unreadable, read_message
from scenarios.playing.selection import Selection, revised
from scenarios.storage.journal import Mark


def sent(ask, **values):
    return {"id": "1", "seen": [4, 7], "ask": ask, "values": values}


def test_a_message_comes_with_the_fight_as_it_was_seen():
    command = SetValue(who=1, field="wound", value=2)
    assert read_message(sent("play", **dict(command))) == (Mark(4, 7), PlayCommand(command=command))


def test_a_selection_changes_only_what_it_names():
    assert read_message(sent("select", cm=None, target=2))[1].changes() == {"cm": None, "target": 2}


@pytest.mark.parametrize(
    ("message", "refusal"),
    [
        ("undo", Unreadable),
        ({"ask": "undo"}, Unreadable),
        (sent("undo") | {"seen": [2**70, 1]}, Unreadable),
        (sent("explode"), Unreadable),
        (sent("undo", twice=True), Unreadable),
        (sent("play"), Unreadable),
        (sent("play", do="explode"), Unreadable),
        (sent("play", do="set_value", who=0, field="wound"), Unreadable),
        (sent("take", kind=99), Unreadable),
        (sent("select", view="secrets"), Unreadable),
        (sent("start", cycle=0, size="huge"), Unreadable),
        (sent("play", do="set_value", who=0, field="wound", value=None), OutOfRange),
        (sent("play", do="set_value", who=0, field="wound", value=100), OutOfRange),
        (sent("play", do="set_value", who=0, field=[], value="many"), ValidationError),
        (sent("play", do="set_measure", who=0, whom=1, distance=-5), ValidationError),
        (sent("start", cycle=-1, size="small"), ValidationError),
        (sent("enlist", sheet="enemies:drone", count=0), ValidationError),
        (sent("improvise", name=None, wound=1, toughness=2), ValidationError),
    ],
)
def test_anything_else_is_refused_and_logged(caplog, message, refusal):
    with pytest.raises(refusal):
        read_message(message)
    assert [repr(message) in line for line in caplog.messages] == [True]


@pytest.mark.parametrize("pick", [{"target": 2}, {"editing": 2}, {"beside": [2]}, {"weapon": 9}])
def test_what_is_not_in_the_fight_cannot_be_selected(duel, pick):
    state = play(begin(muster(duel, duel.cycles[0].large), 1, typed=()), Proceed(to_turns=True)).state
    with pytest.raises(NotPlayed):
        revised(state, Selection(), **pick)
