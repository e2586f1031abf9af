"""Two fights that differ only in what is hidden are played side by side, from the seats."""

from random import Random

import pytest

from rules.core.codes import Act, Goal, Refusal, Roll, Side
from rules.core.geometry import Point
from rules.core.state import Area
from rules.muster import muster
from rules.referee import begin
from rules.referee import commands as do
from rules.referee.state import Ask
from rules.referee.strides import Heading
from rules.seats.judge import Accepted
from rules.seats.messages import Choose, Declined, Die, Do, EndTurn, Measured, Pick, StayInTheOpen
from scenarios.editing.layouts import lay_out
from tests.rules.core.able import has
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table
from tests.rules.seats.seat import Seat

DOLLS = ("hana", "duri")
GRENADE = {"when": "action", "range": 30, "who": "other", "effect": "blast", "cost": 1, "secret": False}
GLOOM = {"when": "always", "who": "foes", "effect": "modify", "modifiers": {"shot": -2, "evasion": -1}}
PLATING = {"when": "always", "effect": "modify", "modifiers": {"cover": 1, "toughness": 1}}
TRICK = {"when": "action", "effect": "heal", "secret": True}


def fight(seed, *, is_haunted):
    """Only ones and sixes are rolled, and those are natural, so no secret changes what a die does."""
    lots = Random(seed)
    hana, drone = doll("Rifle", "Pistol", "Medical kit", grace=5, wound=2), enemy("Carbine", wound=9)
    cast = {
        "hana": has(hana, **({"trick": TRICK} if is_haunted else {}), grenade=GRENADE),
        "duri": doll("Hammer", "Auto pistol", "Supercharger", grace=4, cognition=6, commander=True),
        **({"ghost": has(enemy("Machine gun", "Jammer"), gloom=GLOOM)} if is_haunted else {}),
        "drone": has(drone, plating=PLATING) if is_haunted else drone,
        "sentry": enemy("Pistol", wound=9),
    }
    table = Table(natural_rolls=True, distance=20, **cast)
    if on_map := seed % 2:
        plan = table.scenario.cycles[0].large
        battle = muster(table.scenario, plan.but(map=lay_out("snowfield", table.scenario, plan)))
        table.state = begin(battle, 1, tuple(Side))
        for at, name in enumerate((*DOLLS, "drone", "sentry")):
            table[name].x, table[name].y = 30 + 12 * (at // 2), 20 + 4 * at
    for name in (*DOLLS, "drone", "sentry", *(["ghost"] if is_haunted else [])):
        table.set(name, initiative=lots.randrange(1, 40))
    if is_haunted:
        table.do(do.SetHidden(who=table["ghost"].id, hidden=True))
        table["ghost"].x, table["ghost"].y, table["ghost"].jamming = 89 * on_map, on_map, seed % 3 == 0
    table.do(do.Proceed(to_turns=True))
    while table.prompt and table.prompt.roll == Roll.DETECTION:
        table.answer(1)
    return table


def hidden_step(table):
    """The GM plays a little of what the party cannot know of. False if there is none."""
    ghost, prompt = table["ghost"], table.prompt
    if prompt and ghost.id in (prompt.who, prompt.whom):
        table.answer(60 if prompt.ask == Ask.DISTANCE else prompt.options[-1].value)
    elif not prompt and table.state.battle.current == ghost.id:
        table.next() if ghost.overwatch_shots else table.take(Act.OVERWATCH, override=True)
    else:
        return False
    return True


def any_message(lots, view, old_tokens):
    live = view.question or view.turn
    token = live.token if live and lots.random() < 0.85 else lots.choice(old_tokens)
    old_tokens.append(token)
    if (lots.random() < 0.9) == bool(view.question):
        answers = (
            Die(token=token, face=lots.choice((1, 6))),
            Choose(token=token, option=lots.randrange(-1, 3)),
        )
        return lots.choice((*answers, *answers, StayInTheOpen(token=token)))
    if lots.random() < 0.1:
        return Measured(token=token, target=lots.randrange(6), cm=15)
    offered = [one.kind for one in view.turn.deeds if not one.refusal] if view.turn else [None]
    kind = lots.choice([lots.choice(list(Act)), lots.choice(offered or [None]), Act.AIMED, None])
    pick = Pick(
        target=lots.choice((-1, 2, lots.randrange(6))),
        weapon=lots.randrange(-1, 4),
        heading=lots.choice([Heading.TOWARDS, Heading.ELSEWHERE, Heading.BESIDE, Heading.PLACE]),
        to=(lots.uniform(0, 60), lots.uniform(10, 70)),
    )
    ability = lots.randrange(2) if kind == Act.ABILITY else -1
    return (
        EndTurn(token=token)
        if kind is None
        else Do(token=token, kind=kind, ability=ability, pick=pick, face=1)
    )


def open_step(lots, tables):
    """The GM's part of the open game, the same in both. False if it is a player's."""
    plain = tables[0]
    who = plain.names[plain.prompt.who] if plain.prompt else plain.up
    if who in DOLLS and not (plain.prompt and plain.prompt.ask == Ask.DISTANCE):
        return False
    face, target = lots.choice((1, 6, 6)), lots.choice(DOLLS)
    for table in tables:
        if table.prompt:
            table.answer(face if table.prompt.ask == Ask.DIE else None)
        elif table[who].exposure < table.state.battle.round and table[target].wound:
            table.take(Act.AIMED, target, override=True)
        else:
            table.next()
    return True


@pytest.mark.parametrize("seed", range(6))
def test_a_seats_view_and_its_refusals_are_the_same_whatever_is_hidden(seed):
    lots, tokens = Random(seed), ["made up"]
    tables = plain, haunted = fight(seed, is_haunted=False), fight(seed, is_haunted=True)
    met = {"hidden": 0, "played": 0, "refused": 0}
    for _ in range(45):
        names = [plain.names[plain.prompt.who] if plain.prompt else plain.up, lots.choice(DOLLS)]
        seats = [Seat(table, next(name for name in names if name in DOLLS)) for table in tables]
        message = any_message(lots, seats[0].view, tokens)
        pick = dict(getattr(message, "pick", Pick()))
        assert seats[0].picking(**pick) == seats[1].picking(**pick)
        verdicts = [seat.verdict(message) for seat in seats]
        is_accepted = isinstance(verdicts[0], Accepted)
        assert isinstance(verdicts[1], Accepted) if is_accepted else verdicts[0] is verdicts[1]
        met["refused"] += not is_accepted
        if hidden_step(haunted):
            assert not is_accepted or verdicts[1].is_early
            met["hidden"] += 1
        elif not open_step(lots, tables) and is_accepted:
            for seat in seats:
                seat.say(message)
            met["played"] += 1
    assert all(met.values()), met


def test_a_move_sent_during_a_hidden_turn_is_good_once_that_turn_is_over():
    table = Table(hana=doll("Rifle"), ghost=enemy(), drone=enemy(), spot_difficulty=9)
    table.do(do.SetHidden(who=table["ghost"].id, hidden=True)).open(2, 6, 1)
    seat = Seat(table, "hana")
    message = Do(token=seat.view.turn.token, kind=Act.OVERWATCH)
    assert table.up == "ghost" and seat.verdict(message).is_early
    table.next()
    assert seat.say(message).view.own.token.marks == ("overwatch",)
    assert seat.verdict(message) == Declined.LATE


def test_a_search_asks_for_its_die_whether_or_not_anyone_hides():
    table = Table(hana=doll("Rifle"), drone=enemy()).open(6, 1)
    seat = Seat(table, "hana")
    assert seat.deed(Act.DETECT).wants_die
    seat.say(Do(token=seat.view.turn.token, kind=Act.DETECT, face=4))
    assert table.prompt is None


def test_a_secret_zone_is_not_found_by_trying_to_operate_or_to_head_for_it():
    table = fight(1, is_haunted=False)
    while table.up != "hana":
        table.next()
    battle, seat = table.state.battle, Seat(table, "hana")
    set_up = battle.set_up
    set_up.goal, set_up.goal_zone, set_up.goal_successes = Goal.OPERATE, "hatch", 2
    set_up.goal_right = set_up.goal_bottom = 50
    battle.zones.append(Area("hatch", 0, 0, 50, 50))
    assert seat.deed(Act.OPERATE).refusal == Refusal.ALLOWED and Heading.PLACE in seat.view.turn.headings
    battle.zones[0].secret = True
    assert seat.verdict(Do(token=seat.view.turn.token, kind=Act.OPERATE)) == Declined.NOT_OFFERED
    assert Heading.PLACE not in seat.view.turn.headings


def test_a_tap_beyond_a_moves_reach_goes_as_far_as_it_can():
    table = fight(1, is_haunted=False)
    while table.up != "hana":
        table.next()
    seat, hana = Seat(table, "hana"), table["hana"]
    table.state.battle.walls.clear()
    step = seat.deed(Act.STEP, heading=Heading.ELSEWHERE, to=(0, hana.y))
    assert step.end == Point(hana.x - table.state.battle.rules.step_cm, hana.y)
    seat.do(Act.STEP, heading=Heading.ELSEWHERE, to=(0, hana.y))
    assert (table["hana"].x, table["hana"].y) == step.end
    assert seat.deed(Act.MOVE, heading=Heading.ELSEWHERE).wants_place
