"""The records of abilities and conditions. Saved fights hold them: give each new field a default."""

from dataclasses import dataclass, field

from rules.core.codes import NOBODY, UNSET, Effect, When, Who

# In `Fighter.bears`, in place of a number of turns.
LASTING, NOT_BORNE = -1, -2


@dataclass(slots=True)
class Boosts:
    """What is added to a fighter's rolls and figures. Plus is better for it."""

    shot: int = 0
    melee: int = 0
    evasion: int = 0
    penetration: int = 0
    damage: int = 0
    toughness: int = 0
    cover: int = 0
    detection: int = 0
    concealment: int = 0
    initiative: int = 0
    check: int = 0
    treatment: int = 0
    points: int = 0
    move: float = 0.0


@dataclass(slots=True)
class Condition:
    """Something that fighters can bear. One stands for every ability of that name, so it never stacks."""

    name: str
    boosts: Boosts = field(default_factory=Boosts)
    standing: bool = False  # borne for as long as an `always` ability holds
    notes: str = ""


@dataclass(slots=True)
class HeldAbility:
    """An ability as one fighter has it. A limit that is UNSET is no limit."""

    name: str
    when: When
    effect: Effect
    cost: int = 2
    range: float = UNSET
    wound_at_most: int = UNSET
    from_round: int = 1
    every: int = 1
    die_at_least: int = UNSET
    uses: int = UNSET
    who: Who = Who.SELF
    radius: float = UNSET
    amount: int = 1
    evasion_penalty: int = 0
    penetration: int = 0
    boosts: Boosts = field(default_factory=Boosts)
    turns: int = LASTING
    condition: int = UNSET  # the one in `Battle.conditions` that it gives
    enemy: str = ""
    calls: int = 0  # that enemy's `sheet_code`
    notes: str = ""

    secret: bool = False  # the players have yet to learn of it
    used: int = 0
    holds: bool = False  # for `always`

    # While a chain is being settled.
    due: bool = False
    other: int = NOBODY
    fired: bool = False
