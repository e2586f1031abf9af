"""Who is in a fight, and the ways in which it is won and lost."""

from itertools import groupby, product

import pytest

from rules.core.codes import Act, Cover, Event, Layout, Outcome, Refusal, Roll, Side, Status
from rules.core.contact import commander_bonus
from rules.core.ending import outcome, rounds_fought, steadiest_hand
from rules.core.initiative import roll_initiative
from rules.core.objectives import is_at_place, operate_check
from rules.core.opening import plans_to_hide
from rules.core.situation import distance
from rules.plan.sheets import STATS
from tests.rules.play import Game, doll, enemy

GATE = {"zones": [{"name": "Gate", "x": 10, "y": 20, "width": 5, "height": 6}]}


def aiming(objective, **more):
    return Game(**{"hana": doll(), "drone": enemy(), "distance": 40, "objective": objective, **more})


def test_allies_fight_for_the_party_but_do_not_save_it_from_a_wipe():
    game = Game(hana=doll(), drone=enemy(), guide=enemy(precision=6), allies=["guide"])
    assert (game.guide.side, steadiest_hand(game.battle, Side.PARTY)) == (Side.PARTY, game.hana.id)
    assert game.turn(game.hana).why_not(Act.MELEE, game.guide) == Refusal.NOT_AN_ENEMY
    assert outcome(game.drop(game.hana).battle) == Outcome.LOSS


def test_a_commander_leads_dolls_alone():
    game = Game(hana=doll(commander=True, cognition=5), mina=doll(), guide=enemy(), allies=["guide"])
    assert [commander_bonus(game.battle, one) for one in (game.mina, game.guide)] == [2, 0]


@pytest.mark.parametrize(
    ("hiding", "hides", "does"), [("both", False, 0), ("none", True, 1), ("both", None, 1)]
)
def test_a_group_may_overrule_who_hides_but_not_an_ambush(hiding, hides, does):
    for ambush, allowed in (("none", 1), ("party", 0)):
        game = Game(
            hana=doll(), drone=enemy(), groups={"drone": {"hides": hides}}, hiding=hiding, ambush=ambush
        )
        assert plans_to_hide(game.battle, game.drone) == does * allowed


@pytest.mark.parametrize("layout", [Layout.TAPE, Layout.LINES])
def test_a_group_may_have_its_own_distance_and_cover(layout):
    groups = {"sniper": {"distance": 70, "cover": "heavy"}, "guide": {"distance": 30}}
    sheets = {name: enemy() for name in ("drone", "sniper", "guide")}
    game = Game(hana=doll(), **sheets, groups=groups, allies=["guide"], distance=40, layout=layout)
    pairs = product((game.hana, game.guide), (game.drone, game.sniper))
    assert [distance(game.battle, *pair) for pair in pairs] == [40, 70, 30, 60]
    assert (game.drone.cover, game.sniper.cover) == (Cover.NONE, Cover.HEAVY)


def test_a_group_that_starts_at_arms_length_can_be_left():
    game = Game(
        hana=doll(), drone=enemy(), groups={"drone": {"distance": 2}}, distance=40, layout=Layout.TAPE
    )
    game.turn(game.hana).do(Act.MOVE, by=0)
    assert game.hana.measures[0].stale


def test_a_group_on_call_never_comes_by_itself_and_the_fight_is_won_without_it():
    game = Game(hana=doll(), drone=enemy(), help=enemy(), groups={"help": {"on_call": True}})
    assert game.turn(game.hana).turn(game.hana).help.status == Status.WAITING
    assert outcome(game.drop(game.drone).battle) == Outcome.WIN


def test_a_target_who_is_still_on_call_is_not_defeated():
    game = aiming(
        {"kind": "defeat_target", "target": "boss"}, boss=enemy(), groups={"boss": {"on_call": True}}
    )
    assert outcome(game.battle) == Outcome.UNFINISHED


def _grouped():
    groups = {"drone": {"count": 3}, "mite": {"count": 2}, "guide": {"count": 2}}
    sheets = {name: enemy() for name in groups}
    return Game(hana=doll(), mina=doll(), **sheets, groups=groups, allies=["guide"], group_initiative=True)


def test_copies_in_a_group_share_one_roll_and_act_in_a_row():
    game = _grouped().open(3, 6, 3, 4, 1)
    assert [game.name_of(id) for id in game.battle.order] == (
        ["mina", "mite 1", "mite 2", "hana", "drone 1", "drone 2", "drone 3", "guide 1", "guide 2"]
    )


@pytest.mark.parametrize(("roller", "face"), list(product(range(9), (1, 3, 6))))
def test_a_group_stays_in_a_row_whoever_rolls_again(roller, face):
    game = _grouped().open(3, 3, 3, 3, 3)
    fighters = game.battle.fighters
    game.run(roll_initiative, fighters[roller], dice=[face])
    order = [fighters[id] for id in game.battle.order]
    rows = [[one.id for one in row] for _, row in groupby(order, lambda one: one.sheet)]
    assert sorted(rows) == [[0], [1], [2, 3, 4], [5, 6], [7, 8]]
    assert [one.initiative for one in order] == sorted((one.initiative for one in order), reverse=True)


def test_a_group_that_arrives_rolls_once():
    game = Game(
        hana=doll(), drone=enemy(), groups={"drone": {"count": 3, "arrives": 2}}, group_initiative=True
    )
    game.open(3).turn(game.hana)
    assert game.next(6).name == "drone 1"
    assert game.battle.order == [1, 2, 3, 0]


@pytest.mark.parametrize(
    ("point", "is_in"),
    [((10, 20), 1), ((15, 26), 1), ((9.9, 22), 0), ((15.1, 22), 0), ((12, 19.9), 0), ((12, 26.1), 0)],
)
def test_a_zone_holds_those_whose_centre_is_in_it(point, is_in):
    game = aiming({"kind": "reach", "zone": "Gate"}, map=GATE, at={"hana": point})
    assert outcome(game.battle) == (Outcome.WIN if is_in else Outcome.UNFINISHED)


@pytest.mark.parametrize("setting", [{}, {"layout": Layout.TAPE}, {"map": {}}])
@pytest.mark.parametrize(("ahead", "turns"), [(9, 1), (9.5, 2), (None, 5)])
def test_with_no_zone_the_place_lies_ahead_of_the_party(setting, ahead, turns):
    game = aiming({"kind": "reach", "distance": ahead}, **setting)
    for _ in range(turns):
        assert outcome(game.battle) == Outcome.UNFINISHED
        game.turn(game.hana).do(Act.MOVE, by=9)
    assert outcome(game.battle) == Outcome.WIN


def test_on_a_map_ahead_is_towards_the_enemy():
    table = {"party": [{"name": "hana", "x": 40, "y": 50}], "enemies": [{"name": "drone", "x": 45, "y": 5}]}
    game = aiming({"kind": "reach", "distance": 9}, map=table)
    assert is_at_place(game.turn(game.hana).do(Act.MOVE, to=(40, 41)).battle, game.hana)


def test_a_taped_move_gains_no_more_than_its_length():
    game = aiming({"kind": "reach"}, layout=Layout.TAPE)
    assert game.turn(game.hana).do(Act.MOVE, by=50).do(Act.STEP, by=-50).hana.advance == 6


def test_every_standing_doll_and_the_protected_ally_must_arrive_but_no_other():
    sheets = {"mina": doll(), "ward": enemy(), "guide": enemy()}
    objective = {"kind": "reach", "zone": "Gate", "protect": "ward"}
    game = aiming(objective, **sheets, allies=["ward", "guide"], map=GATE, at={"hana": (12, 22)})
    game.ward.x, game.ward.y = 12, 22
    assert outcome(game.battle) == Outcome.UNFINISHED
    assert outcome(game.drop(game.mina).battle) == Outcome.WIN
    game.ward.status = Status.WAITING
    assert outcome(game.battle) == Outcome.UNFINISHED
    game.ward.status, game.ward.x = Status.STANDING, 50
    assert outcome(game.battle) == Outcome.UNFINISHED


def test_dolls_at_the_place_operate_it_a_main_action_at_a_time():
    objective = {"kind": "operate", "distance": 5, "successes": 2, "difficulty": 8}
    game = aiming(objective, hana=doll(precision=4, grace=6), guide=enemy(), allies=["guide"])
    assert game.turn(game.guide).why_not(Act.OPERATE) == Refusal.NOTHING_TO_OPERATE
    assert game.turn(game.hana).why_not(Act.OPERATE) == Refusal.NOT_AT_PLACE
    game.do(Act.MOVE, by=5).do(Act.OPERATE, dice=[3]).do(Act.OPERATE, dice=[4])
    assert (game.needed(Roll.NON_COMBAT), game.told()) == ([4], [(Event.OPERATED, "hana", None, 1)])
    assert outcome(game.battle) == Outcome.UNFINISHED
    assert outcome(game.do(Act.OPERATE, dice=[6]).battle) == Outcome.WIN


def test_nothing_is_operated_under_another_objective():
    game = aiming({"kind": "reach", "distance": 0})
    assert game.turn(game.hana).why_not(Act.OPERATE) == Refusal.NOTHING_TO_OPERATE


@pytest.mark.parametrize(("stat", "total"), list(zip(STATS, (1, 4, 3, 4, 5, 6), strict=True)))
def test_the_check_takes_the_objectives_stat_and_a_commander_helps_cognition(stat, total):
    hana = doll(**dict(zip(STATS, range(1, 7), strict=True)))
    game = aiming({"kind": "operate", "stat": stat}, hana=hana, mina=doll(commander=True, cognition=5))
    assert sum(operate_check(game.battle, game.hana).modifiers) == total


@pytest.mark.parametrize("kind", ["reach", "operate", "other"])
def test_with_no_enemy_left_any_objective_is_won(kind):
    game = aiming({"kind": kind})
    assert outcome(game.battle) == Outcome.UNFINISHED
    assert outcome(game.drop(game.drone).battle) == Outcome.WIN


@pytest.mark.parametrize("lingers", [False, True])
def test_the_fight_is_lost_when_the_protected_ally_falls_even_with_the_last_enemy(lingers):
    sheets = {"ward": enemy(falls_like_doll=lingers), "guide": enemy()}
    game = aiming({"protect": "ward"}, **sheets, allies=["ward", "guide"])
    assert outcome(game.drop(game.guide).battle) == Outcome.UNFINISHED
    assert outcome(game.drop(game.ward).drop(game.drone).battle) == Outcome.LOSS


def test_an_enemy_of_the_protected_name_is_no_ward_and_an_ally_no_target():
    fight = {"enemies": [{"name": "drone"}], "allies": ["drone"]}
    game = aiming({"kind": "defeat_target", "target": "drone", "protect": "drone"}, **fight)
    assert [(one.is_objective, one.is_protected) for one in game.battle.fighters[1:]] == [(1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("objective", "ending", "last"),
    [
        ({"limit": 2}, Outcome.LOSS, 2),
        ({"kind": "hold_out", "rounds": 2, "limit": 2}, Outcome.WIN, 2),
        ({"kind": "hold_out", "rounds": 2, "limit": 3}, Outcome.WIN, 2),
        ({"kind": "hold_out", "rounds": 3, "limit": 1}, Outcome.LOSS, 1),
    ],
)
def test_a_fight_against_time_ends_with_its_last_round(objective, ending, last):
    game = aiming(objective)
    for _ in range(2 * last):
        assert game.next()
        assert outcome(game.battle) == Outcome.UNFINISHED
    assert game.next() is None
    assert (outcome(game.battle), rounds_fought(game.battle)) == (ending, last)


def test_the_enemies_give_up_when_few_enough_stand_or_are_due():
    groups = {"late": {"arrives": 5}, "help": {"on_call": True}}
    game = aiming({"rout_at": 2}, mite=enemy(), late=enemy(), help=enemy(), groups=groups)
    assert outcome(game.battle) == Outcome.UNFINISHED
    assert outcome(game.drop(game.mite).battle) == Outcome.WIN
