"""Words an ability as one sentence: when, if, who and what. The results are plain text."""

from dataclasses import asdict

from rules.core.ability_records import Condition
from rules.plan.abilities import Ability, Modifiers
from scenarios.text.catalogue import Language, say


def modifiers_text(language: Language, modifiers: Modifiers) -> str:
    """Such as: melee +1, move −5 cm. Empty if nothing changes."""
    return ", ".join(
        say(
            language,
            "abilities.change.cm" if name == "move" else "abilities.change.plain",
            what=say(language, f"terms.modifier.{name}").lower(),
            amount=f"{amount:+g}".replace("-", "−"),
        )
        for name, amount in modifiers
        if amount
    )


def condition_text(language: Language, condition: Condition) -> str:
    """Such as: Rage (melee +1, damage +1)."""
    changes = modifiers_text(language, Modifiers(**asdict(condition.boosts)))
    return (
        say(language, "abilities.named", name=condition.name, changes=changes) if changes else condition.name
    )


def sentence(language: Language, ability: Ability) -> str:
    """Without the ability's name or notes. It holds the name of an enemy that is called."""
    clauses = _rounds(language, ability), _when(language, ability), _if(language, ability)
    opening = ", ".join(filter(None, clauses)) or _clause(language, "when.always")
    text = _clause(
        language,
        "whole" if ability.uses is None else "whole_once" if ability.uses == 1 else "whole_limited",
        opening=opening,
        what=_what(language, ability),
        uses=ability.uses,
    )
    return text[0].upper() + text[1:]


def _clause(language: Language, key: str, **values: object) -> str:
    return say(language, f"abilities.clause.{key}", **values)


def _is_aimed(ability: Ability) -> bool:
    return ability.when == "action" and (ability.range is not None or ability.who == "other")


def _rounds(language: Language, ability: Ability) -> str:
    if ability.every > 1:
        return _clause(language, "rounds.every", first=ability.from_round, every=ability.every)
    return _clause(language, "rounds.from", first=ability.from_round) if ability.from_round > 1 else ""


def _when(language: Language, ability: Ability) -> str:
    if ability.when == "always":
        return "" if ability.who == "self" else _clause(language, "when.stands")
    if ability.when != "action":
        return _clause(language, f"when.{ability.when}")
    action = _clause(language, "when.action" if ability.cost else "when.free_action", cost=ability.cost)
    if not _is_aimed(ability):
        return action
    key = "aimed.in_sight" if ability.range is None else "aimed.within"
    return _clause(language, key, action=action, range=ability.range)


def _if(language: Language, ability: Ability) -> str:
    most, least = ability.wound_at_most, ability.die_at_least
    hurt = "" if most is None else _clause(language, "hurt.some" if most else "hurt.none", most=most)
    die = "" if least is None else _clause(language, "die.some" if least < 6 else "die.six", least=least)
    if hurt and die:
        return _clause(language, "if.both", first=hurt, second=die)
    if not hurt and not die:
        return ""
    is_standing_own = ability.when == "always" and ability.who == "self"
    return _clause(language, "if.while" if is_standing_own else "if.one", only=hurt or die)


def _whom(language: Language, ability: Ability) -> str:
    if ability.who == "self":
        return ""
    if ability.who == "other":
        return _clause(language, f"other.{ability.when}")
    reach = "all" if ability.radius is None else "near_target" if _is_aimed(ability) else "near"
    return _clause(language, f"{ability.who}.{reach}", radius=ability.radius)


def _lasting(language: Language, ability: Ability) -> str:
    if not ability.turns:
        return _clause(language, "lasts.fight" if ability.turns is None else "lasts.now")
    whose = ability.who if ability.who in ("self", "other") else "each"
    return _clause(language, f"lasts.{whose}.{'one' if ability.turns == 1 else 'more'}", turns=ability.turns)


def _blast(language: Language, ability: Ability) -> str:
    figures = {
        "damage": ability.amount,
        "penetration": ability.penetration,
        "evasion_penalty": ability.evasion_penalty,
    }
    return ", ".join(
        f"{say(language, f'terms.weapon.{name}').lower()} {figure}"
        for name, figure in figures.items()
        if figure
    )


def _what(language: Language, ability: Ability) -> str:
    if ability.effect == "call":
        return _clause(language, "call", enemy=ability.enemy)
    effect = "standing" if (ability.when, ability.effect) == ("always", "modify") else ability.effect
    return _clause(
        language,
        f"{effect}.{'self' if ability.who == 'self' else 'others'}",
        whom=_whom(language, ability),
        amount=ability.amount,
        figures=_blast(language, ability),
        modifiers=modifiers_text(language, ability.modifiers) or _clause(language, "no_modifier"),
        lasting=_lasting(language, ability),
    )
