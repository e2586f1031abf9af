import pytest

from rules.campaign.aftermath import Decider, decider, tally
from rules.core.codes import Outcome
from rules.core.ending import outcome
from tests.rules.play import Game, doll, enemy


def game(**objective):
    return Game(
        hana=doll(), boss=enemy(), drone=enemy(), guide=enemy(), allies=["guide"], objective=objective
    )


@pytest.mark.parametrize(
    ("objective", "fallen", "round", "reason"),
    [
        ({"rout_at": 1}, ["boss", "drone"], 1, Decider.BEATEN),
        ({"kind": "operate"}, ["boss", "drone"], 1, Decider.BEATEN),
        ({"kind": "reach", "rout_at": 1}, ["boss"], 1, Decider.ROUT),
        ({"kind": "defeat_target", "target": "boss", "rout_at": 1}, ["boss"], 1, Decider.OBJECTIVE),
        ({"kind": "hold_out", "rounds": 2, "limit": 2}, [], 3, Decider.OBJECTIVE),
        ({"protect": "guide"}, ["guide", "boss", "drone"], 1, Decider.ALLY_FELL),
        ({"protect": "guide"}, ["hana"], 1, Decider.WIPED_OUT),
        ({"limit": 2}, ["guide"], 3, Decider.TIME),
    ],
)
def test_what_decided_the_fight(objective, fallen, round, reason):
    fight = game(**objective)
    fight.battle.round = round
    for name in fallen:
        fight.drop(vars(fight)[name])
    assert decider(fight.battle, outcome(fight.battle)) == reason


def test_the_gm_decides_what_the_rules_have_not():
    assert decider(game(kind="other").battle, Outcome.WIN) == Decider.OBJECTIVE
    assert decider(game(kind="other").battle, Outcome.LOSS) == Decider.GM
    assert decider(game(kind="reach").battle, Outcome.WIN) == Decider.GM


def test_an_ally_costs_nothing():
    fight = game()
    fight.drop(fight.guide).guide.wounds_taken = 1
    assert tally(fight.battle)[1:] == (0, 0, 0, 0)
