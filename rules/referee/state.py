"""A fight at the table, whole. Saved fights hold it: give each new field a default."""

from copy import copy
from dataclasses import dataclass, field, fields, replace
from enum import IntEnum, StrEnum, auto
from operator import attrgetter
from typing import TypeVar

from rules.core.ability_records import Boosts, HeldAbility
from rules.core.codes import NO_WEAPON, NOBODY, Choice, Outcome, Refusal, Roll, Side, Stat, Status
from rules.core.state import Action, Area, Battle, Fighter, Measure, is_doll
from rules.core.stealth import is_hidden_from_all
from rules.referee.commands import Edit, OwnDie, Play
from rules.referee.entries import NamedCheck
from rules.referee.refusals import BadCommand, require
from rules.referee.runs import Habits, Run
from rules.stream import Stream

Die = tuple[Roll | None, int, int, int, str]


class Phase(IntEnum):
    INITIATIVE = 0
    CONCEALMENT = auto()
    PRE_ACTIONS = auto()
    DETECTION = auto()
    TURNS = auto()
    OVER = auto()


class Ask(StrEnum):
    DIE = auto()
    CHOICE = auto()
    DISTANCE = auto()
    CAUGHT = auto()  # any number of the options, each a fighter; `whom` is at the centre


@dataclass(frozen=True, slots=True)
class Option:
    """An answer to a Choice, with the roll that it leads to."""

    value: int
    check: NamedCheck | None = None
    unmeasured: bool = False  # offered on the GM's word that it is adjacent
    caught: bool = False  # going by the distances that are known


@dataclass(frozen=True, slots=True)
class Prompt:
    """What the referee is waiting for. `roll` is set for a die, and `choice` for a choice."""

    ask: Ask
    who: int
    whom: int = NOBODY
    roll: Roll | None = None
    choice: Choice | None = None
    checks: tuple[NamedCheck, ...] = ()  # none for initiative; for detection, one for each hider
    options: tuple[Option, ...] = ()
    usual: float = 0.0  # the option that a forecast takes, or the best guess at the distance
    weapon: int = NO_WEAPON  # in the hands of whoever is attacking
    shot: int = 0  # from 1 within a burst; 0 outside one
    secret: bool = False  # the `ability`, or a check's evasion penalty, is not yet revealed
    ability: str = ""  # the name of the one whose roll or choice this is
    stat: Stat | None = None  # of a check to operate

    @property
    def die(self) -> Die:
        """What tells this die from the others of its command."""
        return self.roll, self.who, self.whom, self.shot, self.ability

    def next_targets(self) -> frozenset[int]:
        """The answers that a click on a fighter can give: where a burst's next shot goes."""
        return frozenset(one.value for one in self.options if self.choice == Choice.NEXT_TARGET)


@dataclass(frozen=True, slots=True)
class Firing:
    """An ability that a command used or set off."""

    who: int
    ability: int  # its index
    times: int  # how often it had come up before in that command
    asked: int  # how many answers, and how many entries, came before it
    logged: int
    is_trigger: bool
    fired: bool = False  # its die may have failed, or be in the air

    @property
    def key(self) -> tuple[int, int, int]:
        return self.who, self.ability, self.times


@dataclass(frozen=True, slots=True)
class Spare:
    """A die that was rolled after a trigger since skipped. It counts if the same roll comes up again."""

    die: Die
    face: int
    nudge: int = 0


@dataclass(slots=True)
class Pending:
    """A command that stopped at a prompt. It runs again from `before` with every answer so far."""

    command: Play | Edit
    before: "State"
    prompt: Prompt
    answers: list[float]  # the app's own rolls too, so that nothing is rolled twice
    nudges: dict[int, int]  # the GM's modifiers, by the number of the answer that they apply to
    logged: int  # how many of its entries are in the log already
    app_rolls_rest: bool = False
    skipped: tuple[tuple[int, int, int], ...] = ()  # the keys of firings
    spares: tuple[Spare, ...] = ()


@dataclass(slots=True)
class Played:
    """A finished command that set off a trigger, kept until the next so that the GM can still skip that."""

    command: Play | Edit
    before: "State"
    answers: list[float]
    nudges: dict[int, int]
    logged: int
    app_rolls_rest: bool = False
    skipped: tuple[tuple[int, int, int], ...] = ()
    spares: tuple[Spare, ...] = ()


@dataclass(frozen=True, slots=True)
class Entered:
    """A die of this step of the opening, with all that it takes to replace it."""

    face: int
    one_off: int
    finds: tuple[int, ...] = ()  # the hiders that it is good enough to detect
    unaware: tuple[tuple[int, int], ...] = ()  # each that it did detect, with each who had not known of it


@dataclass(slots=True)
class State:
    """While a command is pending, `battle` shows the part of it played so far."""

    battle: Battle
    stream: Stream
    phase: Phase = Phase.INITIATIVE
    outcome: Outcome = Outcome.UNFINISHED  # as the GM ended it
    pending: Pending | None = None

    typed: tuple[Side, ...] = (Side.PARTY,)  # whose dice come from the table
    asks_everything: bool = False  # stop even for a foregone roll or choice
    shows_enemy_wounds: bool = False

    settled: list[int] = field(default_factory=list)  # who is done with this step of the opening
    studied: list[tuple[int, str]] = field(default_factory=list)  # which doll has tried on which sheet
    last_attacks: dict[int, Action] = field(default_factory=dict)  # by attacker
    veiled: list[int] = field(default_factory=list)  # enemies who may yet turn out to be hidden
    first_seen: list[int] = field(default_factory=list)  # enemies, in the order that the party saw them
    entered: dict[int, Entered] = field(default_factory=dict)  # by roller
    settled_ahead: list[tuple[Phase, int]] = field(default_factory=list)  # by the GM, before that step came
    kept_hidden: list[tuple[int, int]] = field(default_factory=list)  # the GM's word: who, and from whom
    firings: tuple[Firing, ...] = ()  # of the latest command, less those skipped
    played: Played | None = None
    named: tuple[int, ...] = ()  # by the GM
    run: Run | None = None
    habits: Habits = field(default_factory=Habits)
    own_dice: tuple[OwnDie, ...] = ()  # each with its face, even if the app rolled it
    covers: tuple[str, ...] = ()  # the zones that are still covered on the players' map
    briefing: str = ""  # that the GM has put on the players' screen

    @property
    def prompt(self) -> Prompt | None:
        return self.pending.prompt if self.pending else None

    def fighter(self, id: int) -> Fighter:
        """Raises `NotPlayed` if there is none."""
        require(0 <= id < len(self.battle.fighters), BadCommand.UNKNOWN_FIGHTER)
        return self.battle.fighters[id]

    def ability(self, who: int, index: int) -> HeldAbility:
        """Raises `NotPlayed` if there is none."""
        abilities = self.fighter(who).abilities
        require(0 <= index < len(abilities), Refusal.NO_SUCH_ABILITY)
        return abilities[index]

    def is_typed(self, fighter: Fighter) -> bool:
        """Whether its dice come from the table. An ally's are the GM's, as the enemies' are."""
        return (Side.PARTY if is_doll(fighter) else Side.ENEMIES) in self.typed

    def copy(self) -> "State":
        """One that a command may change. It shares what no command changes, and has nothing pending."""
        battle = self.battle
        return replace(
            self,
            battle=replace(
                battle,
                set_up=copy(battle.set_up),
                fighters=[copy_fighter(fighter) for fighter in battle.fighters],
                order=list(battle.order),
                shut=list(battle.shut),
            ),
            stream=copy(self.stream),
            pending=None,
            firings=(),
            played=None,
            run=None,
            settled=list(self.settled),
            studied=list(self.studied),
            last_attacks=dict(self.last_attacks),
            veiled=list(self.veiled),
            first_seen=list(self.first_seen),
            entered=dict(self.entered),
            settled_ahead=list(self.settled_ahead),
            kept_hidden=list(self.kept_hidden),
        )


_FIELDS = {
    kind: attrgetter(*(one.name for one in fields(kind))) for kind in (Fighter, Measure, HeldAbility, Boosts)
}
_Record = TypeVar("_Record", Fighter, Measure, HeldAbility, Boosts)


def _copied(record: _Record) -> _Record:
    """Every click copies every fighter, and `copy` and `replace` take several times as long."""
    return type(record)(*_FIELDS[type(record)](record))


def copy_fighter(fighter: Fighter) -> Fighter:
    twin = _copied(fighter)
    twin.measures = [_copied(measure) for measure in fighter.measures]
    twin.abilities = [_copied(ability) for ability in fighter.abilities]
    twin.boosts = _copied(fighter.boosts)
    twin.spotted_by, twin.bears = list(fighter.spotted_by), list(fighter.bears)
    return twin


def is_in_zone(fighter: Fighter, zone: Area) -> bool:
    return zone.left <= fighter.x <= zone.right and zone.top <= fighter.y <= zone.bottom


def _is_covered(state: State, fighter: Fighter) -> bool:
    zones = (zone for zone in state.battle.zones if zone.name in state.covers)
    return not is_doll(fighter) and any(is_in_zone(fighter, zone) for zone in zones)


def party_sees(state: State, fighter: Fighter) -> bool:
    """Whether any standing doll knows that this fighter is on the table, and no zone covers it."""
    if state.covers and _is_covered(state, fighter):
        return False
    if fighter.side == Side.PARTY:
        is_away = fighter.status == Status.ABSENT and fighter.id not in state.first_seen
        return not (fighter.is_ally and (is_away or fighter.status == Status.WAITING))
    if fighter.status in (Status.WAITING, Status.ABSENT) or fighter.id in state.veiled:
        return False
    return not is_hidden_from_all(state.battle, fighter)


def note_sighting(state: State, fighter: Fighter) -> bool:
    """`party_sees`, keeping `first_seen` up to date."""
    seen = party_sees(state, fighter)
    if seen and not is_doll(fighter) and fighter.id not in state.first_seen:
        state.first_seen.append(fighter.id)
    return seen
