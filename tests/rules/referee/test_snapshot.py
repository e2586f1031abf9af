"""A fight of the first release, saved while a doll evades an enemy whose evasion penalty is a secret."""

import json

from rules.core.dice import Comparison
from rules.referee import play
from rules.referee.commands import Answer
from rules.referee.player_view import player_view
from rules.referee.snapshot import read_entries, read_state, write_state
from scenarios.text.narration import transcript
from tests.samples import DATA

SAVED = json.loads((DATA / "secret-version-1.json").read_bytes())
STATE, LOG = (json.dumps(SAVED[part]).encode() for part in ("state", "log"))


def as_far_as(then, now):
    """`now` without the fields that were added since."""
    if isinstance(then, dict):
        return {name: as_far_as(value, now[name]) for name, value in then.items()}
    return [as_far_as(*pair) for pair in zip(then, now, strict=True)] if isinstance(then, list) else now


def test_it_keeps_its_secret_and_plays_on():
    state = read_state(STATE)
    [named] = state.prompt.checks
    assert (named.modifiers["weapon"], named.comparison, named.lowest) == (-2, Comparison.BEAT, 4)
    assert player_view(state, read_entries(LOG)).asked.need.lowest == 2
    assert play(state, Answer(value=4)).state.battle.fighters[0].evasions == 1


def test_its_log_is_still_worded():
    lines = transcript("en", read_entries(LOG), ["hana", "drone"])
    assert "Evasion penalty revealed" in lines and "changes the set-up" in lines


def test_a_battle_is_stored_under_the_first_releases_names():
    then = SAVED["state"]["battle"]
    assert as_far_as(then, json.loads(write_state(read_state(STATE)))["battle"]) == then
