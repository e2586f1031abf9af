"""Abilities, allies, labels and objectives: what the players are told, and what they are not."""

import random
import re
from dataclasses import replace

import pytest

from pages.ui.players.panels import panels
from rules.core.ability_records import Boosts
from rules.core.codes import Act, Roll, Side, Status
from rules.core.state import Action, is_standing
from rules.muster import muster
from rules.plan.plans import Group, Zone
from rules.plan.references import rename_all
from rules.referee import NotPlayed, begin, play
from rules.referee import commands as do
from rules.referee.naming import aliases
from rules.referee.player_view import UNSEEN, player_view
from rules.referee.state import Phase, party_sees
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.narration import narrate
from tests.rules.core.able import has
from tests.rules.forecast.random_plans import random_ability, rich_scenario
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table

VEIL = {"when": "always", "effect": "modify", "modifiers": {"cover": 2, "shot": 1}}
GLOOM = {"when": "always", "who": "foes", "effect": "modify", "modifiers": {"shot": -1}}
DAZE = {"when": "action", "who": "other", "effect": "modify", "modifiers": {"shot": -1}, "turns": 2}
BLAST = {"when": "action", "who": "foes", "effect": "blast", "evasion_penalty": 2, "uses": 2}


def begun(hidden=(), **given):
    """They act in the order given, and the first is up."""
    table = Table(spot_difficulty=20, **given)
    for place, name in enumerate(name for name in given if name in table.names):
        table.set(name, initiative=50 - place)
    for name in hidden:
        table.do(do.SetHidden(who=table[name].id, hidden=True))
    return table.open()


def view(table):
    return player_view(table.state, table.entries)


def seen(table, name):
    return next(one for one in view(table).order if one.token.name == name)


def bears(table, name):
    return [(borne.name, borne.turns) for borne in seen(table, name).conditions]


def lines(table):
    shown = view(table)
    return [narrate("en", entry, shown.names) for entry in shown.log]


def screen(table, language="en"):
    return "".join(panels(view(table), language))


def test_a_secret_standing_effect_counts_in_a_roll_only_once_it_is_learnt():
    able = begun(hana=doll("Rifle", precision=5), boss=has(enemy(), veil=VEIL, gloom=GLOOM))
    plain = begun(hana=doll("Rifle", precision=5), boss=enemy())
    assert view(able.take(Act.AIMED, "boss")) == view(plain.take(Act.AIMED, "boss"))
    assert (able.prompt.checks[0].lowest, view(able).asked.need.lowest) == (5, 2)

    able = begun(hana=doll("Rifle", precision=5), boss=has(enemy(), veil=VEIL, gloom=GLOOM))
    able.do(do.RevealAbility(who=1, ability=1)).take(Act.AIMED, "boss")
    assert (view(able).asked.need.lowest, bears(able, "hana")) == (3, [("gloom", None)])
    assert "veil" not in screen(able) and "every foe has shooting −1" in screen(able)


def test_a_doll_still_rolls_when_only_a_secret_makes_her_shot_impossible():
    able = begun(hana=doll("Rifle"), boss=has(enemy(), veil=VEIL, gloom=GLOOM)).take(Act.AIMED, "boss")
    plain = begun(hana=doll("Rifle"), boss=enemy()).take(Act.AIMED, "boss")
    assert able.prompt.checks[0].faces == 0 and view(able) == view(plain)
    assert view(able.answer(1)) == view(plain.answer(1))


def test_an_ability_that_a_doll_shares_with_an_enemy_is_known_on_her_alone():
    table = begun(hana=has(doll("Rifle"), veil=VEIL), boss=has(enemy(), veil=VEIL)).take(Act.AIMED, "boss")
    assert (view(table).asked.need.lowest, bears(table, "boss")) == (3, [])


def test_a_condition_is_told_from_start_to_end_and_its_ability_is_then_known():
    table = begun(boss=has(enemy(), daze={**DAZE, "notes": "A hint"}), hana=doll())
    assert "daze" not in repr(view(table))
    table.take(Act.ABILITY, "hana")
    assert (bears(table, "hana"), bears(table.next(), "hana")) == ([("daze", 2)], [("daze", 1)])
    assert "daze (shooting −1): 1 more turn<" in screen(table) and "A hint" not in repr(view(table))
    assert bears(table.next().next().next(), "hana") == []
    assert [line.count("daze") for line in lines(table)] == [1, 1, 1]


@pytest.mark.parametrize("secret", [True, False])
def test_what_a_hidden_enemy_puts_on_a_doll_does_not_show(secret):
    sniper = has(enemy(), daze={**DAZE, "secret": secret}, gloom={**GLOOM, "secret": secret})
    haunted = begun(["sniper"], sniper=sniper, hana=doll("Carbine"), drone=enemy())
    plain = begun(hana=doll("Carbine"), drone=enemy())
    assert view(haunted.take(Act.ABILITY, "hana")) == view(plain)
    assert view(haunted.next().take(Act.AIMED, "drone")) == view(plain.take(Act.AIMED, "drone"))
    haunted.answer(1).do(do.SetHidden(who=haunted["sniper"].id, hidden=False))
    assert bears(haunted, "hana") == ([] if secret else [("daze", 1), ("gloom", None)])
    haunted.turns(6)
    assert "daze" not in " ".join(lines(haunted))


def test_a_hidden_enemys_blast_is_felt_but_not_named():
    table = begun(["sniper"], sniper=has(enemy(), mortar=BLAST), hana=doll("Supercharger", grace=5))
    asked = view(table.take(Act.ABILITY)).asked
    assert (asked.prompt.whom, asked.need.lowest, table.prompt.options[0].check.lowest) == (UNSEEN, 2, 4)
    assert "mortar" not in screen(table) + screen(table.answer(1)) + screen(table.answer(1, 6))
    assert lines(table) == ["hana fails to evade. (die 1)", "hana takes 1 wound."]


def test_a_blast_that_is_seen_is_named_with_its_penalty():
    table = begun(boss=has(enemy(), mortar=BLAST), hana=doll("Supercharger", grace=5)).take(Act.ABILITY)
    assert (view(table).asked.prompt.ability, view(table).asked.need.lowest) == ("mortar", 4)
    assert seen(table, "boss").abilities[0].uses_left is None


def test_a_dolls_blast_does_not_find_the_hidden():
    hana = has(doll(), grenade={**BLAST, "radius": 50})
    haunted, plain = (
        begun(["sniper"], hana=hana, drone=enemy(), sniper=enemy()),
        begun(hana=hana, drone=enemy()),
    )
    for table in (haunted, plain):
        assert view(table.take(Act.ABILITY)).asked is None
        assert view(table.do(do.Answer())).asked.prompt.roll == Roll.PENETRATION
        table.answer(1)
    assert haunted.prompt and view(haunted) == view(plain) == view(haunted.answer(6))
    assert haunted["sniper"].status == Status.DEAD and "grenade 1/2" in screen(plain)


def test_a_secret_ability_whose_die_fails_stays_secret():
    chancy = {**BLAST, "die_at_least": 4, "secret": True, "cost": 0}
    for first in ("hana", "boss"):
        sheets = {"hana": doll(), "boss": enemy()}
        sheets = {first: sheets.pop(first), **sheets}
        able, plain = begun(**{**sheets, first: has(sheets[first], mortar=chancy)}), begun(**sheets)
        assert view(able.take(Act.ABILITY)) == view(plain) == view(able.answer(1))


def test_a_skipped_trigger_is_a_secret_again():
    mend = {"when": "turn_start", "who": "foes", "effect": "modify", "modifiers": {"shot": -1}}
    able, plain = begun(hana=doll(), boss=has(enemy(), hum=mend)), begun(hana=doll(), boss=enemy())
    assert bears(able.next(), "hana") == [("hum", None)]
    assert view(able.do(do.Skip(firing=0))) == view(plain.next())


def test_a_condition_of_the_gms_own_is_public():
    table = begun(hana=doll(), boss=enemy()).do(do.PutOn(who=1, name="<i>Wet", turns=1, notes="A hint"))
    assert bears(table, "boss") == [("<i>Wet", 1)]
    assert "<i>" not in screen(table) and "A hint" not in repr(view(table))


def test_a_call_does_not_say_whom_it_calls():
    howl = {"when": "action", "effect": "call", "enemy": "wolf", "secret": False}
    groups = {"wolf": {"on_call": True, "label": "shape"}}
    table = begun(boss=has(enemy(), howl=howl), hana=doll(), wolf=enemy(), groups=groups)
    assert "every waiting reinforcement" in screen(table) and "shape" not in screen(table)
    assert lines(table.take(Act.ABILITY))[-1] == "shape joins the fight."
    assert "wolf" not in repr(view(table)) + screen(table, "ko")


def test_a_label_stands_for_the_name_until_it_is_revealed():
    groups, objective = {"boss": {"count": 2, "label": "shape"}}, {"kind": "defeat_target", "target": "boss"}
    table = Table(
        typed=(), hana=doll("Rifle", cognition=9), boss=enemy(wound=9), groups=groups, objective=objective
    )
    assert "Defeat a certain enemy." in screen(table)
    table.open().take(Act.SUPPRESS, "boss 2").do(do.Rename(who=1, name="boss the elder"))
    assert aliases(table.state) == {1: "shape 1"} and table.names[2] == "shape 2 (boss)"
    assert "Defeat shape." in screen(table) and "boss" not in repr(view(table))
    assert "Defeat boss." in screen(table.do(do.RevealName(who=2)))
    assert lines(table)[-1] == "The one known as shape turns out to be boss 2."


def test_an_ally_is_unknown_until_it_comes_and_then_on_the_partys_side():
    given = {"hana": doll(), "drone": enemy()}
    groups, objective = {"guide": {"on_call": True}}, {"protect": "guide"}
    guide = has(enemy("Rifle", wound=2), mortar=BLAST)
    awaited = begun(**given, guide=guide, allies=["guide"], groups=groups, objective=objective)
    assert view(awaited) == view(begun(**given))
    ally = seen(awaited.do(do.BringIn(who=2)).next().next(), "guide")
    assert (ally.token.is_ally, ally.token.wounds, ally.abilities[0].uses_left) == (True, (2, 2), 2)
    assert "lost if guide falls" in screen(awaited) and "run by the GM" in screen(awaited)
    awaited.turns(4)
    assert awaited.take(Act.AIMED, "drone").prompt.who == 2 and view(awaited).asked is None


def test_progress_counts_only_what_is_seen():
    given = {
        "hana": doll(),
        "drone": enemy(),
        "objective": {"kind": "operate", "distance": 0, "successes": 2, "limit": 4, "rout_at": 1},
    }
    more = begun(["sniper"], **given, sniper=enemy(), late=enemy(), groups={"late": {"arrives": 3}})
    assert view(more.take(Act.OPERATE)) == view(begun(**given).take(Act.OPERATE))
    assert view(more).asked.need.lowest == 4
    mission = view(more.answer(4)).mission
    assert (mission.successes, mission.rounds, mission.enemies) == ((1, 2), (1, 4), 1)


def test_a_secret_zone_is_neither_drawn_nor_named_nor_found_by_standing_in_it():
    def reaching(name, x, secret):
        zones = [{"name": name, "x": x, "y": 0, "width": 20, "height": 60, "secret": secret}]
        battle_map = {"zones": zones, "party": [{"name": "hana", "x": 5, "y": 5}]}
        return view(
            begun(hana=doll(), drone=enemy(), map=battle_map, objective={"kind": "reach", "zone": name})
        )

    assert reaching("Vault", 0, True) == reaching("Cellar", 70, True)
    public = reaching("Vault", 0, False)
    assert (public.mission.zone, public.mission.arrived, len(public.board.regions)) == ("Vault", (1, 1), 1)


@pytest.mark.parametrize(
    ("text", "is_told"), [("Stop the BOSSES", False), ("boss를 막는다", False), ("Emboss the shape", True)]
)
def test_the_gms_words_for_the_objective_wait_while_they_name_a_secret(text, is_told):
    objective = {"kind": "other", "text": text}
    table = begun(hana=doll(), boss=enemy(), groups={"boss": {"label": "shape"}}, objective=objective)
    assert (text in screen(table)) == is_told
    assert text in screen(table.do(do.RevealName(who=1)))


def test_a_plain_fight_has_none_of_it():
    shown = screen(begun(hana=doll("Rifle"), drone=enemy()))
    assert not any(part in shown for part in ("mission", "chip", "abilities"))


def playing(scenario, fight, seed, steps=40):
    """The states of a fight in which whoever is up does anything at all. Dice and answers follow `seed`."""
    dice, state, log = random.Random(seed), begin(muster(scenario, fight), seed, tuple(Side)), []
    for _ in range(steps):
        battle, command = state.battle, do.NextTurn()
        if state.prompt:
            command = do.Answer(rest=state.phase < Phase.TURNS)
        elif state.phase < Phase.TURNS:
            command = do.Proceed(to_turns=True)
        elif battle.current >= 0 and dice.random() < 0.65:
            usable = [at for at, one in enumerate(battle.fighters[battle.current].abilities) if one.when == 1]
            kind = dice.choice([Act.AIMED, Act.MELEE, *[Act.ABILITY] * 2 * bool(usable)])
            target = dice.choice([one.id for one in battle.fighters if is_standing(one)] or [0])
            action = Action(kind, target, dice.choice(usable) if kind == Act.ABILITY else 0)
            command = do.Take(action=action, override=True)
        if not isinstance(step := play(state, command), NotPlayed):
            state, log = step.state, [*log, *step.entries]
            yield state, log


def with_other_secrets(scenario, fight, last, log, seed):
    """All that was still unrevealed at `last` gets another name or other figures, and more of it is added."""
    dice, fighters = random.Random(seed), last.battle.fighters
    met = [one for one in fighters if one.id in last.first_seen or party_sees(last, one)]
    named = {one.sheet for one in met if not one.label}
    named |= {held.name for one in met for held in one.abilities if not held.secret}
    named |= {entry.text for entry in log if entry.who_seen and entry.whom_seen and not entry.secret}
    aura = {
        "when": "always",
        "who": "everyone",
        "effect": "modify",
        "modifiers": {"cover": 3},
        "secret": False,
    }
    extra = [random_ability(dice, "Zz one", ["Zz extra"]), {**aura, "name": "Zz two"}]
    scenario = scenario.but(
        abilities=[*(one.but(notes="Zz") for one in scenario.abilities), *extra],
        enemies=[*scenario.enemies, {"name": "Zz extra", "abilities": ["Zz one", "Zz two"]}],
    )
    waiting = Group(name="Zz extra", count=dice.randint(1, 3), on_call=True, label="Zz label")
    zone = Zone(name="Zz zone", x=1, y=1, width=9, height=9, secret=True)
    fight = fight.but(
        allies=[*fight.allies, waiting], map=fight.map and fight.map.but(zones=[zone, *fight.map.zones])
    )
    new_names = {
        (kind, one.name): f"Zz {one.name}"
        for kind in ("enemies", "abilities")
        for one in getattr(scenario, kind)
        if one.name not in named
    }
    scenario = rename_all(scenario.with_fight(0, "large", fight), new_names)
    return scenario, scenario.cycles[0].large


def with_other_figures(state):
    """Played out, other figures would give other wounds. So they are changed in a fight as it stands."""
    other = replace(state.copy(), pending=state.pending)
    battle = other.battle
    for fighter in battle.fighters:
        is_met = fighter.id in state.first_seen or party_sees(state, fighter)
        for held in fighter.abilities:
            if held.secret or not is_met:
                held.amount, held.uses, held.used, held.boosts = 7, 7, 1, Boosts(shot=7)
        if not is_met:
            fighter.wound, fighter.x, fighter.advance, fighter.label = 7, 7, 7, "Zz"
    known = {held.condition for one in battle.fighters for held in one.abilities if held.uses != 7}
    battle.conditions = [
        one if at in known else replace(one, boosts=Boosts(shot=7, cover=7, evasion=7, toughness=7))
        for at, one in enumerate(battle.conditions)
    ]
    return other


@pytest.mark.parametrize("seed", range(8))
def test_the_view_is_the_same_whatever_the_secrets_are(seed):
    scenario = rich_scenario(seed)
    fight = scenario.cycles[0].large
    states = list(playing(scenario, fight, seed))
    others = playing(*with_other_secrets(scenario, fight, *states[-1], seed), seed)
    for (state, log), other in zip(states, others, strict=True):
        shown = player_view(*other)
        assert shown == player_view(state, log) == player_view(with_other_figures(state), log)
    screens = "".join(panel for language in LANGUAGES for panel in panels(shown, language))
    assert "Zz" not in re.sub(r'base64,[^"]+', "", screens)
