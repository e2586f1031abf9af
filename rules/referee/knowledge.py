"""What the players have learnt of abilities and names."""

from rules.core.non_combat import is_known_copy
from rules.core.state import Battle, Fighter


def kind_of(fighter: Fighter) -> str:
    """Equal for the enemies that one cognition check tells of."""
    return f"{fighter.sheet}\n{fighter.label}" if fighter.label else fighter.sheet


def is_secret_condition(battle: Battle, index: int) -> bool:
    """Only abilities that the players have yet to learn of give it."""
    givers = [one for fighter in battle.fighters for one in fighter.abilities if one.condition == index]
    return bool(givers) and all(one.secret for one in givers)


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
