"""Abilities in exact odds, against figures worked out on paper."""

from copy import deepcopy
from dataclasses import replace
from fractions import Fraction

from rules.core.codes import Act, Roll
from rules.muster import equip, muster
from rules.odds.matchup import Conditions, Matchup
from rules.odds.occasions import Occasion, gather
from rules.odds.opening import before_odds, first_odds
from rules.odds.standing import switchable
from rules.odds.trials import kinds_present
from rules.plan.abilities import Ability
from rules.plan.plans import Fight, Group, Scenario
from rules.plan.rulings import Rulings
from rules.plan.sheets import Doll, Enemy, Weapon
from scenarios.text.influences import influence_lines
from scenarios.text.rolls import addition


def always(name, modifiers, **fields):
    return Ability(name=name, when="always", effect="modify", modifiers=modifiers, **fields)


HARDENS = always("Hardens", {"toughness": 3}, wound_at_most=1)
AIM = always("Aim", {"shot": 1}, from_round=2)
AURA = always("Aura", {"shot": 1, "check": 2}, who="allies")
SMOKE = Ability(name="Smoke", when="action", who="everyone", effect="modify", modifiers={"cover": 2})
THORNS = Ability(name="Thorns", when="takes_wound", who="other", effect="wound", amount=9)
SCENARIO = Scenario(
    rulings=Rulings(burst_penalty=0),
    weapons=[Weapon(name="Gun", kind="assault", range=40, rate=2)],
    abilities=[HARDENS, AIM, AURA, SMOKE, THORNS],
    party=[Doll(name="Hana", weapons=["Gun"], abilities=["Aim"]), Doll(name="Duri", abilities=["Aura"])],
    enemies=[Enemy(name="Boss", wound=2, toughness=0, abilities=["Hardens", "Thorns"]), Enemy(name="Drone")],
)


def burst(**conditions):
    """Each shot hits on 4+, and penetrates for certain until the boss hardens, then on 4+."""
    hana, boss = equip(SCENARIO, SCENARIO.party[0]), equip(SCENARIO, SCENARIO.enemies[0])
    return Matchup(SCENARIO.rulings, hana, 0, Act.AIMED, boss, Conditions(**conditions))


def test_a_standing_effect_begins_between_shots_and_a_trigger_is_named_but_left_out():
    case = burst()
    before = deepcopy(case)
    assert case.odds() == (Fraction(1, 4), Fraction(5, 8), Fraction(1, 8))
    assert influence_lines("en", case) == [
        "Counted for the shots after Boss is down to 1 wound: Hardens (toughness +3).",
        "This attack may set off Thorns, which these odds leave out.",
    ]
    assert case == before


def test_what_is_switched_on_counts_under_its_name_and_never_twice():
    assert burst(target_under=(HARDENS,)).odds()[2] == Fraction(1, 16)
    case = burst(round=2, attacker_under=(AIM, AURA), target_under=(SMOKE,))
    assert addition("en", case.steps().hits[0].modifiers) == "d6 + precision 3 + Aim 1 + Aura 1 − Smoke 2"


def test_only_what_could_change_the_roll_and_does_not_yet_is_offered():
    def offered(case):
        battle = case.stage()[0]
        sides = zip(battle.fighters, case.boosts(), strict=True)
        return [switchable(SCENARIO, battle, [one], boosts) for one, boosts in sides]

    assert offered(burst()) == [[AIM, AURA], [HARDENS, SMOKE]]
    assert offered(burst(round=2).against(1, None)) == [[AURA], [SMOKE]]
    party = gather(SCENARIO, Occasion(Roll.NON_COMBAT), SCENARIO.party, [])
    assert switchable(SCENARIO, party.battle, party.rollers, ["check"]) == []


def test_more_points_pay_for_another_attack():
    assert burst(attacker_under=(always("Haste", {"points": 3}),)).steps().times_a_turn == 2


def test_an_aura_counts_in_a_check_when_its_carrier_rolls_too_or_it_is_switched_on():
    def sum_of(occasion, rollers):
        met = gather(SCENARIO, occasion, rollers, [])
        return addition("en", met.checks(met.rollers[0])[0].modifiers)

    check, alone = Occasion(Roll.NON_COMBAT), SCENARIO.party[:1]
    assert sum_of(check, alone) == "d6 + stat 3"
    assert sum_of(check, SCENARIO.party) == "d6 + stat 3 + Aura 2"
    assert sum_of(replace(check, rollers_under=(AURA,)), alone) == "d6 + stat 3 + Aura 2"


def test_a_group_that_shares_its_initiative_is_one_die():
    scenario = SCENARIO.but(party=SCENARIO.party[:1], rulings=Rulings(group_initiative=True))
    battle = muster(scenario, Fight(enemies=[Group(name="Drone", count=3)]))
    before = deepcopy(battle)
    assert first_odds(battle) == {0: Fraction(21, 36), 1: Fraction(15, 36), 2: 0, 3: 0}
    assert before_odds(battle, *battle.fighters[1:3]) == 1
    assert battle == before


def test_an_ally_stands_with_the_party_beside_an_enemy_of_its_own_sheet():
    battle = muster(SCENARIO, Fight(enemies=[Group(name="Drone")], allies=[Group(name="Drone")]))
    assert [[one.sheet for one in side] for side in kinds_present(battle)] == [
        ["Hana", "Duri", "Drone"],
        ["Drone"],
    ]
