"""What the players have learnt of abilities and names."""

from rules.core.non_combat import is_known_copy
from rules.core.state import Battle, Fighter, is_doll
from rules.odds.sums import NAMED
from rules.referee.entries import NamedCheck


def kind_of(fighter: Fighter) -> str:
    """Equal for the enemies that one cognition check tells of."""
    return f"{fighter.sheet}\n{fighter.label}" if fighter.label else fighter.sheet


def is_secret_condition(battle: Battle, index: int) -> bool:
    """Only abilities that the players have yet to learn of give it."""
    givers = [one for fighter in battle.fighters for one in fighter.abilities if one.condition == index]
    return bool(givers) and all(one.secret for one in givers)


def as_expected(battle: Battle, named: NamedCheck) -> NamedCheck:
    """A doll's roll as her player would work it out. To skip a die that she expects would be a hint."""
    if not (battle.conditions and is_doll(battle.fighters[named.who])):
        return named
    secrets = {
        NAMED + condition.name
        for index, condition in enumerate(battle.conditions)
        if NAMED + condition.name in named.modifiers and is_secret_condition(battle, index)
    }
    known = {name: by for name, by in named.modifiers.items() if name not in secrets}
    return named.with_modifiers(battle.rules, known) if secrets else named


def inherit(battle: Battle, newcomer: Fighter) -> None:
    """What is known of its copies is known of it. While they all go by a label, so does it."""
    labels = [
        one.label for one in battle.fighters if (one.side, one.sheet) == (newcomer.side, newcomer.sheet)
    ]
    if labels and all(labels):
        newcomer.label = newcomer.label or labels[0]
    copies = [one for one in battle.fighters if is_known_copy(one, newcomer)]
    newcomer.penalty_revealed |= any(one.penalty_revealed for one in copies)
    known = {ability.name for one in copies for ability in one.abilities if not ability.secret}
    for ability in newcomer.abilities:
        ability.secret &= ability.name not in known
