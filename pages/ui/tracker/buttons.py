"""An action on the desk: its cost and key, and what it needs or does."""

import math
from typing import NamedTuple

from pages.ui.tracker.abilities import price
from pages.ui.words import whole_percent
from rules.core.action_table import cost, is_movement, is_treatment, uses_weapon
from rules.core.attack_rolls import evasion_check
from rules.core.codes import NOBODY, Act, Refusal
from rules.core.hits import may_evade
from rules.core.movement import move_length
from rules.core.objectives import has_place, must_arrive
from rules.core.state import Action, Battle, Fighter
from rules.odds.branching import chance
from rules.odds.harm import wound_odds
from rules.referee.offers import Offer
from rules.referee.strides import way_after
from scenarios.text import rolls
from scenarios.text.catalogue import Language, say
from scenarios.text.narration import figure, weapon_name


class Button(NamedTuple):
    key: str
    cost: str
    refusal: Refusal
    can_override: bool
    weapon: str = ""
    need: str = ""
    chance: str = ""
    then: str = ""
    detail: str = ""


def button_of(spoken: Language, battle: Battle, fighter: Fighter, offer: Offer, in_full: bool) -> Button:
    action = offer.action
    button = Button(
        say(spoken, f"tracker.key.{action.kind.name.lower()}"),
        price(cost(battle.rules, action.kind)),
        offer.refusal,
        offer.can_override,
    )
    if offer.refusal:
        return button
    weapon = weapon_name(spoken, fighter.weapons[action.weapon].name) if uses_weapon(action.kind) else ""
    if not offer.rolls:
        return button._replace(weapon=weapon, detail=_effect(spoken, battle, fighter, action, weapon))
    first = offer.rolls[0]
    button = button._replace(
        weapon=weapon, need=rolls.needs(spoken, first), chance=whole_percent(chance(first))
    )
    if is_treatment(action.kind):
        patient = battle.fighters[action.target].name
        return button._replace(need="", detail=f"{patient} · {button.need}")
    if action.kind == Act.OPERATE:
        stat = say(spoken, f"terms.stat.{battle.set_up.goal_stat.name.lower()}")
        return button._replace(detail=stat)
    if not in_full:
        return button._replace(detail=weapon)
    modifiers = rolls.modifier_list(spoken, first.modifiers)
    return button._replace(then=_then(spoken, battle, fighter, offer), detail=modifiers)


def _then(spoken: Language, battle: Battle, fighter: Fighter, offer: Offer) -> str:
    """The later shots, evasion, penetration and the chance that it all comes to something."""
    parts = []
    if later := offer.rolls[1:]:
        parts.append(
            say(spoken, "tracker.turn.later", shots=", ".join(rolls.faces(spoken, one) for one in later))
        )
    if offer.penetration is None:
        parts.append(say(spoken, "tracker.turn.hit_on_downed"))
    else:
        target = battle.fighters[offer.action.target]
        if may_evade(target):
            evasion = evasion_check(battle, target, fighter, fighter.weapons[offer.action.weapon])
            parts.append(say(spoken, "tracker.turn.evades", faces=rolls.faces(spoken, evasion)))
        parts.append(say(spoken, "tracker.turn.penetration", faces=rolls.faces(spoken, offer.penetration)))
        unhurt = wound_odds(battle, fighter, offer.action)[0]
        parts.append(say(spoken, "tracker.turn.to_wound", chance=whole_percent(1 - unhurt)))
    return "".join(f" · {part}" for part in parts)


def _effect(spoken: Language, battle: Battle, fighter: Fighter, action: Action, weapon: str) -> str:
    if is_movement(action.kind):
        cm = figure(move_length(battle, fighter, action))
        is_free = action.target == NOBODY
        words = say(
            spoken, "terms.unit.cm" if is_free else "tracker.turn.ends_at", cm=cm, gap=figure(action.gap)
        )
        return words + _way_left(spoken, battle, fighter, action)
    if action.kind == Act.DOOR:
        return rolls.door_deed(spoken, battle, action.weapon)
    return say(spoken, f"tracker.effect.{action.kind.name.lower()}", rules=battle.rules, weapon=weapon)


def _way_left(spoken: Language, battle: Battle, fighter: Fighter, move: Action) -> str:
    if not (has_place(battle.set_up) and must_arrive(fighter)):
        return ""
    cm = way_after(battle, fighter, move)
    key = "tracker.turn.way_left" if cm else "tracker.turn.arrives"
    return f" · {say(spoken, key, cm=figure(cm))}" if cm < math.inf else ""
