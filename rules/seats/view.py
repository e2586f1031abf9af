"""All that one seat is shown. Two fights that differ only in what its doll cannot know give equal views."""

from dataclasses import dataclass, replace

from rules.core.ability_records import Boosts
from rules.core.codes import Layout
from rules.core.geometry import Point
from rules.core.movement import allowance
from rules.core.situation import position
from rules.core.state import Fighter
from rules.core.weapons import damage, is_gun, penetration
from rules.maps.board import reach
from rules.plan.sheets import STATS
from rules.referee.drops import open_moves
from rules.referee.offers import Aim
from rules.referee.player_view import PlayerView, Seen
from rules.referee.public_abilities import Known, known_abilities
from rules.referee.state import Phase
from rules.referee.strides import Heading
from rules.seats.deeds import Deed, Quarry, aim_of, deeds, headings, is_up, quarries
from rules.seats.known import KnownFight
from rules.seats.messages import Pick
from rules.seats.questions import Question, question_for

Outlines = tuple[tuple[Point, ...], ...]


@dataclass(frozen=True, slots=True)
class Held:
    """A weapon, with what its carrier's gear and brute add. One for melee has no `range`."""

    name: str
    range: float | None
    rate: int
    damage: int
    penetration: int
    accuracy: int


@dataclass(frozen=True, slots=True)
class Sheet:
    """Pools are what is left and the full amount."""

    name: str
    stats: tuple[tuple[str, int], ...]
    wounds: tuple[int, int]
    evasion_slots: tuple[int, int]
    medical_slots: tuple[int, int]
    weapons: tuple[Held, ...]
    abilities: tuple[Known, ...]


@dataclass(frozen=True, slots=True)
class Turn:
    token: str
    move_left: float
    deeds: tuple[Deed, ...]
    headings: tuple[Heading, ...]
    reach: tuple[Outlines, ...]  # on a map, of each move that is open, the longest first


@dataclass(frozen=True, slots=True)
class SeatView:
    table: PlayerView  # what it asks of any doll is left out
    own: Seen | None  # None once it is off the table
    sheet: Sheet
    pick: Pick  # as it was understood
    quarries: tuple[Quarry, ...]
    question: Question | None
    turn: Turn | None


def sheet_of(fighter: Fighter) -> Sheet:
    """With nothing that an ability adds: that may be a secret."""
    return Sheet(
        fighter.name,
        stats=tuple((stat, getattr(fighter, stat)) for stat in STATS if stat != "wound"),
        wounds=(fighter.wound, fighter.max_wound),
        evasion_slots=(fighter.evasion_slots, fighter.max_evasion_slots),
        medical_slots=(fighter.medical_slots, fighter.max_medical_slots),
        weapons=tuple(
            Held(
                one.name,
                one.range if is_gun(one) else None,
                one.rate,
                damage(replace(fighter, boosts=Boosts()), one),
                penetration(fighter, one),
                one.accuracy,
            )
            for one in fighter.weapons
        ),
        abilities=known_abilities(fighter),
    )


def seat_view(known: KnownFight, doll: int, pick: Pick) -> SeatView:
    """`doll` is its true id."""
    aim, own = aim_of(known, doll, pick), known.public_id(doll)
    return SeatView(
        table=replace(known.view, asked=None),
        own=next((seen for seen in known.view.order if seen.token.id == own), None),
        sheet=sheet_of(known.shown.fighter(doll)),
        pick=Pick(
            target=known.public_id(aim.target), weapon=aim.weapon, heading=aim.heading, cm=aim.cm, to=aim.to
        ),
        quarries=tuple(quarries(known, doll, aim)) if known.shown.phase != Phase.OVER else (),
        question=question_for(known, doll),
        turn=_turn(known, doll, aim) if is_up(known, doll) else None,
    )


def _turn(known: KnownFight, doll: int, aim: Aim) -> Turn:
    battle = known.supposed.battle
    fighter = battle.fighters[doll]
    moves = open_moves(battle, fighter) if battle.set_up.layout == Layout.MAP else []
    return Turn(
        known.token(doll),
        fighter.move_left,
        tuple(deed for deed, _ in deeds(known, doll, aim)),
        headings(known, doll, aim.target),
        tuple(
            tuple(map(tuple, reach(battle, position(fighter), allowance(battle.rules, fighter, kind))))
            for kind in moves
        ),
    )
