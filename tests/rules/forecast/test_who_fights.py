"""Absent dolls, allies, groups on call and objectives, in forecasts and in all that is built on them."""

from statistics import stdev

import pytest

from rules.core.codes import Layout
from rules.core.objectives import is_at_place
from rules.forecast.abilities import rank_abilities, without
from rules.forecast.balancer import balance
from rules.forecast.cycle_balancer import balance_cycle
from rules.forecast.engine import forecast_cycle, simulate
from rules.forecast.from_here import stage_from
from rules.forecast.grid import tier_grid
from rules.forecast.guessing import Guesser
from rules.forecast.left_out import LeftOut, left_out
from rules.forecast.line_ups import Space
from rules.forecast.summary import Z_95
from rules.forecast.wider import Wider, other_ground
from rules.muster import muster
from rules.plan.abilities import Ability
from rules.plan.plans import Cycle, Fight, Group, Objective
from rules.plan.sheets import Enemy
from scenarios.forecasts.verdicts import agreed
from scenarios.text.figures import defeat_words, left_out_words
from tests.rules.forecast.random_plans import rich_scenario
from tests.rules.play import cast, doll, enemy
from tests.samples import sample

pytestmark = pytest.mark.usefixtures("compiled")
NOTE = Ability(name="Taunt", when="action", effect="note")
HELP = Ability(name="Help", when="falls", effect="call", enemy="Drone")
COURIER = Enemy(name="Courier", wound=2, weapons=["Pistol"])


def carrying(scenario, **carried):
    """Each keyword is a sheet's name, with the abilities that it is given."""
    lists = {
        key: [e.but(abilities=[a.name for a in carried.get(e.name, ())]) for e in getattr(scenario, key)]
        for key in ("party", "enemies")
    }
    return scenario.but(abilities=list({each: 0 for held in carried.values() for each in held}), **lists)


def with_large(scenario, **changes):
    return scenario.with_fight(0, "large", scenario.cycles[0].large.but(**changes))


def absent_and_gone(scenario, name):
    absent = scenario.with_cycle(0, scenario.cycles[0].but(absent=[name]))
    party = [each for each in scenario.party if each.name != name]
    return absent, scenario.but(party=party, cycles=[scenario.cycles[0].but(absent=())])


def test_an_absent_doll_gives_the_very_figures_of_one_who_is_not_in_the_party():
    parties = [each for each in map(rich_scenario, range(12)) if len(each.party) > 1]
    assert any(each.cycles[0].small.map for each in parties)
    for scenario in parties:
        absent, gone = absent_and_gone(scenario, scenario.party[0].name)
        assert forecast_cycle(absent, 0, 30) == forecast_cycle(gone, 0, 30)


def test_the_grid_and_both_balancers_pass_over_an_absent_doll():
    def answers(scenario):
        return (
            tier_grid(scenario, 0, "large", 0, "count", 10, seed=1),
            balance(scenario, 0, "large", "hard", 1, effort=0.1),
            balance_cycle(scenario, 0, ("easy", "hard"), 1, effort=0.1),
        )

    party = {name: doll("Rifle", precision=4) for name in ("hana", "duri", "seol")}
    absent, gone = absent_and_gone(cast(**party, drone=enemy("Carbine")), "duri")
    _, one, both = found = answers(absent)
    assert found == answers(gone)
    assert one.proposals and both.large


def test_with_every_doll_absent_there_is_no_party_to_balance_for(duel):
    scenario, _ = absent_and_gone(duel, duel.party[0].name)
    assert balance(scenario, 0, "large", "fair", 1).obstacle == "no_party"
    assert balance_cycle(scenario, 0, ("easy", "fair"), 1).obstacle == "no_party"


def escort(**objective):
    """Nobody can hurt the doll, and she can hurt nobody, but the cart is soon shot."""
    scenario = cast(hana=doll(toughness=20), gunner=enemy("Rifle", precision=6), cart=enemy(wound=2))
    allies, enemies = [Group(name="cart")], [Group(name="gunner")]
    return with_large(scenario, enemies=enemies, allies=allies, objective=objective)


def test_what_befalls_an_ally_counts_for_nothing():
    fight = forecast_cycle(escort(kind="hold_out", rounds=8), 0, 200).large
    assert ([each.name for each in fight.party], [each.name for each in fight.allies]) == (["hana"], ["cart"])
    assert fight.allies[0].dies > 0.9
    assert (fight.win, fight.full_wounds, fight.grade) == (1, 3, "trivial")
    assert fight.wounds_taken == fight.any_down == fight.any_death == fight.disaster == 0


@pytest.mark.parametrize(("objective", "defeat"), [({"protect": "cart"}, "ally"), ({"limit": 2}, "time")])
def test_a_failed_objective_is_a_loss_and_no_disaster(objective, defeat):
    fight = forecast_cycle(escort(**objective), 0, 200).large
    assert fight.loss == fight.lost_by[defeat] > 0.9
    assert (fight.disaster, fight.grade, fight.cause) == (0, "deadly", "win")
    assert defeat_words("en", fight).startswith("How it is lost: ")


def test_a_wipe_is_a_disaster_though_an_ally_stands():
    scenario = cast(hana=doll(), gunner=enemy("Rifle", precision=6, toughness=20), wall=enemy(toughness=20))
    scenario = with_large(scenario, enemies=[Group(name="gunner")], allies=[Group(name="wall")])
    fight = forecast_cycle(scenario, 0, 100).large
    assert fight.disaster == fight.lost_by["wipe"] == 1
    assert defeat_words("en", fight) == ""


def test_a_verdict_is_not_lent_to_a_plan_with_other_abilities_or_absences(duel):
    known = forecast_cycle(duel, 0, 2000)
    other, hana = forecast_cycle(duel, 0, 5), duel.party[0]
    pair = carrying(duel.but(party=[hana, hana.but(name="Twin", commander=False)]), Twin=[NOTE])
    cycle = pair.cycles[0]
    agreed(pair, cycle, known)
    assert agreed(pair, cycle, other).small.verdict == known.small.verdict != other.small.verdict
    assert agreed(pair.but(abilities=[NOTE.but(cost=1)]), cycle, other) is other
    assert agreed(pair, cycle.but(absent=["Twin"]), other) is other


def test_what_a_forecast_leaves_out_is_of_those_who_take_part(reference):
    def omissions(scenario):
        return left_out(scenario, scenario.cycles[0], "large")

    groups = [Group(name="Warden"), Group(name="Drone", on_call=True), Group(name="Hauler", on_call=True)]
    waiting = with_large(reference, enemies=groups)
    assert omissions(reference) == []
    assert omissions(carrying(waiting, Drone=[NOTE])) == [LeftOut("on_call", ("Drone", "Hauler"))]
    chain = carrying(waiting, Warden=[HELP], Drone=[NOTE, HELP.but(name="More", enemy="Hauler")])
    assert omissions(chain) == [LeftOut("note", ("Taunt",))]
    own = with_large(carrying(reference, Duri=[NOTE]), objective={"kind": "other"})
    assert omissions(absent_and_gone(own, "Duri")[0]) == [LeftOut("objective")]
    assert left_out_words("en", omissions(own)).endswith("; an ability that is only a note (Taunt).")


@pytest.fixture
def ambush(reference):
    """An escort, a caller, those whom it calls, and a crowd that only the GM can bring in."""
    return with_large(
        carrying(reference.but(enemies=(*reference.enemies, COURIER)), Warden=[HELP]),
        enemies=[
            Group(name="Sentry", count=6, distance=20, cover="light", hides=False, label="Shapes"),
            Group(name="Warden"),
            Group(name="Drone", count=2, on_call=True),
            Group(name="Hauler", count=9, wound=7, on_call=True),
        ],
        allies=[Group(name="Courier", toughness=9)],
        objective=Objective(protect="Courier", rout_at=1),
    )


def test_no_line_up_drops_a_call_or_gives_up_at_once(ambush):
    space = Space.of(ambush, 0, "large")
    for each in (space, Wider.beyond(space, keeps_cast=False).with_bosses()):
        rungs = [rung for recipe in each.recipes() for rung in each.ladder(recipe)]
        assert "Courier" not in [group.name for group in each.groups]
        for line_up in {step for rung in rungs[:: len(rungs) // 20] for step in each.neighbours(rung, -1)}:
            groups = {group.name: group for group in each.fight_of(line_up).enemies}
            assert groups.keys() >= {"Warden", "Drone"}
            assert groups["Hauler"] == space.fight.enemies[3]
            assert sum(group.count for group in groups.values() if not group.on_call) > 1


def test_both_balancers_change_only_counts_and_tiers_of_enemies(ambush):
    def bare(fight):
        return fight.but(enemies=[each.but(count=1, wound=None, toughness=None) for each in fight.enemies])

    found = balance_cycle(ambush, 0, ("easy", "fair"), 1, effort=0.3)
    assert not found.obstacle
    for proposal in (found.large, balance(ambush, 0, "large", "fair", 1, effort=0.1).proposals[0]):
        assert bare(proposal.fight) == bare(ambush.cycles[0].large)


def test_a_group_that_never_comes_takes_no_room_and_sways_no_guess(ambush):
    def strength(scenario):
        space = Space.of(scenario, 0, "large")
        return Guesser(scenario, "fair").traits(space, [space.planned])[0, 0]

    large = ambush.cycles[0].large
    fewer = with_large(ambush, enemies=large.enemies[:3])
    assert Space.of(ambush, 0, "small").bulks == Space.of(fewer, 0, "small").bulks
    assert strength(ambush) == pytest.approx(strength(fewer))
    assert strength(with_large(ambush, objective={"rout_at": 5})) < 0.75 * strength(ambush)


def test_an_empty_fight_is_not_filled_with_the_party_s_friends(ambush):
    space = Space.of(ambush.but(cycles=[*ambush.cycles, Cycle()]), 1, "large")
    assert "Courier" not in [group.name for group in space.groups]


def test_other_ground_never_moves_the_objective():
    assert {each.distance for each in other_ground(Fight(objective={"kind": "reach"}))} == {40}
    assert (
        len({each.distance for each in other_ground(Fight(objective={"kind": "reach", "distance": 9}))}) > 1
    )


def test_an_ability_is_worth_the_plan_less_the_plan_without_it():
    scenario = sample("abilities")
    planned, worths, unranked = rank_abilities(scenario, 0, 4000, seed=1)
    assert ({each.name for each in worths}, unranked) == ({"Self-repair", "Bursts apart"}, [])
    assert planned == forecast_cycle(scenario, 0, 4000)
    for worth in worths:
        assert worth.without == forecast_cycle(without(scenario, worth.name), 0, 4000)
        assert worth.win.by == pytest.approx(planned.win - worth.without.win)
        assert worth.small.by == pytest.approx(planned.small.wounds_taken - worth.without.small.wounds_taken)
        assert worth.win.by < -worth.win.margin < 0 < worth.small.margin < worth.small.by
    assert worths[0].name == "Bursts apart"


def test_an_ability_s_margin_is_its_spread_over_seeds():
    scenario = sample("abilities")
    scenario = scenario.with_fight(0, "large", scenario.cycles[0].small)
    rankings = [rank_abilities(scenario, 0, 500, seed).worths for seed in range(30)]
    worths = [each for ranking in rankings for each in ranking if each.name == "Bursts apart"]
    for changes in zip(*((each.win, each.small, each.large) for each in worths), strict=True):
        assert changes[0].margin / Z_95 == pytest.approx(stdev(each.by for each in changes), rel=0.35)


def test_odds_from_here_keep_the_way_gone_and_the_checks_passed():
    objective = {"kind": "operate", "distance": 300, "successes": 9, "difficulty": 1, "limit": 1}
    scenario = cast(hana=doll(), duri=doll(), wall=enemy(toughness=20), objective=objective, distance=400)
    battle = muster(scenario, scenario.cycles[0].large, Layout.TAPE)

    def win():
        return simulate([stage_from(battle, 50)], 20, seed=1)[0].small.win

    battle.fighters[0].advance = 300
    [lined_up] = stage_from(battle, 50)
    assert [is_at_place(lined_up, each) for each in lined_up.fighters[:2]] == [True, False]
    assert win() == 0
    battle.successes = 8
    assert win() == 1


def test_odds_from_here_keep_a_group_s_own_distance_and_roll_no_concealment_again():
    groups = {"near": {"count": 2}, "far": {"distance": 70, "hides": True}}
    scenario = cast(hana=doll(), near=enemy(), far=enemy(), groups=groups, distance=30)
    battle = muster(scenario, scenario.cycles[0].large)
    battle.fighters[3].hidden = True
    hana, *enemies = stage_from(battle, 20)[0].fighters
    assert [each.x - hana.x for each in enemies] == [20, 20, 60]
    assert enemies[2].hides != 1
