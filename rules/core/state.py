"""The records that the rules read and change. Saved fights hold them: give each new field a default."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.core.ability_records import Boosts, Condition, HeldAbility
from rules.core.codes import (
    NO_WEAPON,
    NOBODY,
    UNSET,
    Act,
    Cover,
    Goal,
    Kind,
    Layout,
    Refill,
    Side,
    Stat,
    Status,
    Tactic,
)
from rules.core.ground_records import Ground
from rules.core.scene_records import Prelude


@dataclass(slots=True)
class Rules:
    """A scenario's `Rulings` as numbers and flags."""

    meeting_beats: bool
    natural_rolls: bool
    even_melee: bool
    commander_minimum: int
    commander_aids_initiative_only: bool
    evasion_refill: Refill
    evasion_penalty_ends_with_turn: bool
    three_saves_stabilise: bool
    snapshots_per_turn: int
    moved_penalty: int
    snapshot_penalty: int
    overwatch_penalty: int
    suppression_penalty: int
    full_evasion_bonus: int
    light_cover: int
    heavy_cover: int
    firing_exposure: int
    adjacent_cm: float
    treat_cost: int
    burst_penalty: int
    shooting_cost: int
    main_cost: int
    bonus_cost: int
    move_per_grace: float
    sprint_per_grace: float
    step_cm: float
    group_initiative: bool = False


@dataclass(slots=True)
class SetUp:
    """The set-up of one fight."""

    layout: Layout = Layout.TAPE
    width: float = 0.0
    height: float = 0.0
    distance: float = 40.0
    visibility: int = 0
    weather: int = 0
    hide_difficulty: int = 0
    spot_difficulty: int = 0
    evade_difficulty: int = 0
    ambushed: int = UNSET  # a Side
    party_hides: bool = False
    enemies_hide: bool = False
    party_jams: bool = False
    enemies_jam: bool = False
    goal: Goal = Goal.DEFEAT_ALL
    goal_rounds: int = 0
    focus_fire: bool = False
    finish_downed: bool = False
    # The place to reach or operate: how far ahead it is for a tape measure, and else its edges.
    goal_cm: float = 0.0
    goal_left: float = 0.0
    goal_top: float = 0.0
    goal_right: float = 0.0
    goal_bottom: float = 0.0
    goal_zone: str = ""
    goal_successes: int = 0
    goal_stat: Stat = Stat.PRECISION
    goal_difficulty: int = 0
    goal_text: str = ""
    protects: bool = False
    round_limit: int = 0  # 0 for none
    rout_at: int = 0
    # The plan does not say who hides or jams, so that follows an ambush that a scene lays.
    ambushers_hide: bool = False
    ambushers_jam: bool = False


@dataclass(slots=True)
class Arm:
    """A weapon in someone's hands, with its modifications. `b-3` is damage −3 that adds brute."""

    name: str
    kind: Kind
    range: float = 0.0
    rate: int = 1
    damage: int = 1
    damage_adds_brute: bool = False
    penetration: int = 0
    penetration_adds_brute: bool = False
    accuracy: int = 0
    evasion_penalty: int = 0
    unarmed: bool = False


@dataclass(slots=True)
class Measure:
    """What the GM said of the way from one fighter to `other`. It overrules the map; UNSET says nothing."""

    other: int
    distance: float = UNSET
    cover: int = UNSET  # the Cover that `other` has
    sight: int = UNSET  # 1 or 0
    stale: bool = False  # one of the two has moved since


@dataclass(slots=True)
class Fighter:
    """One miniature. Its `id` is its index in `Battle.fighters`, for good. Stats include gear."""

    id: int
    side: Side
    name: str
    sheet: str  # the roster entry that it is a copy of
    max_wound: int
    wound: int
    cognition: int
    precision: int
    toughness: int
    brute: int
    grace: int
    weapons: list[Arm]  # bare hands come last
    evasion_bonus: int = 0
    max_evasion_slots: int = 0
    evasion_slots: int = 0
    max_medical_slots: int = 0
    medical_slots: int = 0
    has_jammer: bool = False
    commander: bool = False
    falls_like_doll: bool = False
    tactic: Tactic = Tactic.ADVANCE
    group: int = UNSET  # the index of its group among the plan's enemies, or its allies
    arrives: int = 1
    is_objective: bool = False

    status: Status = Status.STANDING
    failures: int = 0
    successes: int = 0

    initiative: int = UNSET
    initiative_cognition: int = 0  # breaks ties
    last_round: int = 0  # the last round in which its turn came up

    x: float = 0.0
    y: float = 0.0
    cover: Cover = Cover.NONE  # used where there is no map
    measures: list[Measure] = field(default_factory=list)

    hidden: bool = False
    spotted_by: list[bool] = field(default_factory=list)  # by observer's id; counts only while hidden
    exposure: int = 0
    jamming: bool = False
    out_of_contact: bool = False
    penalty_revealed: bool = False  # the players know of its weapons' evasion penalty

    # Until the end of its turn.
    points: int = 0
    move_left: float = 0.0
    moved: bool = False
    fired_heavy: bool = False
    disengaged: bool = False
    snapshots: int = 0

    mounted: bool = False
    overwatch_shots: int = 0
    overwatch_weapon: int = NO_WEAPON
    full_evasion: bool = False
    evasions: int = 0
    suppressed_by: int = NOBODY
    one_off: int = 0  # the GM's modifier on its hit, evasion, treatment and senses rolls

    wounds_dealt: int = 0
    wounds_taken: int = 0
    times_down: int = 0
    turns_taken: int = 0

    is_ally: bool = False  # on the party's side, but run by the GM
    is_protected: bool = False
    hides: int = UNSET  # 1 or 0 overrules its side's plan
    ahead: float = 0.0  # how much nearer the other side it starts than its own side's line
    on_call: bool = False
    label: str = ""  # the players' name for it; empty once they know its own
    advance: float = 0.0  # with a tape measure: cm from the party's line towards the objective's place

    sheet_code: int = 0  # stands for `sheet`, since compiled rules have no text
    abilities: list[HeldAbility] = field(default_factory=list)
    # For each of `Battle.conditions`: how many more of its turns begin under it, LASTING or NOT_BORNE.
    bears: list[int] = field(default_factory=list)
    boosts: Boosts = field(default_factory=Boosts)  # the sum of all that it bears
    has_opened: bool = False  # its opening abilities have had their moment
    caught: bool = False  # by the ability now firing, or the scene being played


@dataclass(slots=True)
class Obstacle:
    left: float
    top: float
    right: float
    bottom: float
    cover: Cover = Cover.NONE


@dataclass(slots=True)
class Area:
    """A zone of the map. No rule reads it."""

    name: str
    left: float
    top: float
    right: float
    bottom: float
    secret: bool = False
    covered: bool = False


@dataclass(slots=True)
class Waypoint:
    """A point just off a wall's corner, for programs that ask. The rules read `Battle.ground`."""

    x: float
    y: float
    walks: list[float]  # the shortest walk to each other waypoint
    to_goal: float = field(default=0.0, compare=False)


# Marks a part of a battle that no rule changes, so that a forecast need not put it back for each run.
FIXED = {"fixed": True}


class Noted:
    """Room for a forecast's notes. These are no fields, so nothing stores or compares them."""

    __slots__ = ("notes", "scratch_for")
    if TYPE_CHECKING:
        notes: Any
        scratch_for: Any


@dataclass(slots=True)
class Battle(Noted):
    rules: Rules = field(metadata=FIXED)
    set_up: SetUp = field(metadata=FIXED)
    fighters: list[Fighter]
    order: list[int]  # every fighter's id, first to act first
    walls: list[Obstacle] = field(default_factory=list, metadata=FIXED)
    shelters: list[Obstacle] = field(default_factory=list, metadata=FIXED)
    waypoints: Sequence[Waypoint] = field(default=(), compare=False, repr=False, metadata=FIXED)
    round: int = 0
    current: int = NOBODY
    conditions: list[Condition] = field(default_factory=list, metadata=FIXED)
    zones: list[Area] = field(default_factory=list, metadata=FIXED)
    unsettled: bool = False  # a chain of abilities has begun
    successes: int = 0  # at operating
    prelude: Prelude = field(default_factory=Prelude, metadata=FIXED)
    gaps: list[Obstacle] = field(default_factory=list, metadata=FIXED)
    traced: str = field(default="", metadata=FIXED)  # the map's walls and doors: `rules.maps.survey.trace`
    shut: list[bool] = field(default_factory=list)  # for each door
    # It follows from the walls, the gaps and what is traced: `rules.maps.ground.survey`.
    ground: Ground = field(default_factory=Ground, compare=False, repr=False, metadata=FIXED)
    # The segment that last blocked a line, and so is likely to block the next. It changes no answer.
    suspect: int = field(default=0, compare=False, repr=False, metadata=FIXED)


class Action(NamedTuple):
    """One thing done on a turn. A move on a map goes to `x`, `y`.

    With a tape measure a move covers `cm` (0 for all of it) and, given a `target`, ends `gap` cm from it.
    There `x` is how much nearer it comes to the objective's place. An ability or a door goes by `weapon`.
    """

    kind: Act
    target: int = NOBODY
    weapon: int = NO_WEAPON
    x: float = 0.0
    y: float = 0.0
    cm: float = 0.0
    gap: float = 0.0


def is_doll(fighter: Fighter) -> bool:
    """A player's own. Ask for `side` where only friend or foe matters."""
    return fighter.side == Side.PARTY and not fighter.is_ally


def is_standing(fighter: Fighter) -> bool:
    return fighter.status == Status.STANDING


def is_down(fighter: Fighter) -> bool:
    """At wound 0 and alive, stable or not."""
    return fighter.status == Status.DOWN or fighter.status == Status.STABLE


def is_in_play(fighter: Fighter) -> bool:
    """On the table and alive, so it can be attacked or treated."""
    return is_standing(fighter) or is_down(fighter)


def is_active_foe(fighter: Fighter, other: Fighter) -> bool:
    return other.side != fighter.side and is_standing(other)


def is_ambushed(battle: Battle, fighter: Fighter) -> bool:
    """§A: an ambushed side can neither hide nor take pre-actions."""
    return fighter.side == battle.set_up.ambushed


def has_supercharger(fighter: Fighter) -> bool:
    return fighter.max_evasion_slots > 0


def has_medical_gear(fighter: Fighter) -> bool:
    return fighter.max_medical_slots > 0


def has_heavy(fighter: Fighter) -> bool:
    for weapon in fighter.weapons:
        if weapon.kind == Kind.HEAVY:
            return True
    return False
