"""What a doll can do on its turn, and whom it may attack, for all that it knows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.action_table import ACTIONS, is_movement, points_for, uses_weapon
from rules.core.codes import NOBODY, UNSET, Act, Layout, Refusal
from rules.core.dice import Check
from rules.core.geometry import Point
from rules.core.movement import allowance, move_length
from rules.core.objectives import has_place
from rules.core.routes import walk_towards
from rules.core.situation import position, situation
from rules.core.state import Action, Fighter, is_in_play, is_standing
from rules.referee.entries import NamedCheck
from rules.referee.offers import Aim, Offer, ability_offers, caught_by, first_roll, offer_of, usual_aim
from rules.referee.state import Phase
from rules.referee.strides import Heading
from rules.referee.tape import is_guess
from rules.seats.known import KnownFight
from rules.seats.messages import Pick

# No turn of this doll's would change these, and a door is offered only where there is one.
_NEVER = (
    Refusal.NEEDS_GUN,
    Refusal.NEEDS_PISTOL,
    Refusal.NEEDS_HEAVY,
    Refusal.NEEDS_SUPERCHARGER,
    Refusal.NEEDS_MEDICAL_GEAR,
    Refusal.NOTHING_TO_OPERATE,
    Refusal.NO_DOOR,
)


@dataclass(frozen=True, slots=True)
class Deed:
    kind: Act
    ability: int  # an index into the known ones, or UNSET
    name: str  # of the ability or the weapon
    cost: int
    refusal: Refusal
    target: int = NOBODY
    needs: tuple[Check, ...] = ()  # one for each shot
    cm: float = 0.0  # of a move
    end: Point | None = None  # of a move on a map
    caught: tuple[int, ...] = ()
    wants_die: bool = False
    opens: bool = False  # of a door

    @property
    def is_move(self) -> bool:
        return is_movement(self.kind)

    @property
    def wants_place(self) -> bool:
        """It is a move that, as aimed, would go nowhere."""
        return self.is_move and self.refusal in (Refusal.NO_TARGET, Refusal.NO_ROUTE, Refusal.OFF_TABLE)


@dataclass(frozen=True, slots=True)
class Quarry:
    """An enemy in view, with the picked weapon."""

    id: int
    refusal: Refusal
    need: Check | None
    cm: float
    is_guess: bool
    cover: int


def is_up(known: KnownFight, doll: int) -> bool:
    state = known.shown
    is_its_turn = state.phase == Phase.TURNS and state.battle.current == doll
    return is_its_turn and is_standing(state.fighter(doll)) and not known.is_waiting_openly()


def headings(known: KnownFight, doll: int, target: int) -> tuple[Heading, ...]:
    """To get beside someone is the player's word only where nobody has measured."""
    battle = known.supposed.battle
    has_other = target not in (NOBODY, doll)
    fits = {
        Heading.TOWARDS: has_other,
        Heading.BESIDE: has_other and is_guess(battle, battle.fighters[doll], battle.fighters[target]),
        Heading.AWAY: has_other,
        Heading.PLACE: has_place(battle.set_up),
    }
    return tuple(heading for heading in Heading if fits.get(heading, True))


def aim_of(known: KnownFight, doll: int, pick: Pick) -> Aim:
    state = known.supposed
    fighter, target = state.fighter(doll), known.true_id(pick.target)
    aim = usual_aim(state, fighter)
    if target != NOBODY and is_in_play(state.fighter(target)):
        aim = replace(aim, target=target, is_picked=True)
    offered = headings(known, doll, aim.target)
    return replace(
        aim,
        weapon=pick.weapon if 0 <= pick.weapon < len(fighter.weapons) else aim.weapon,
        heading=pick.heading if pick.heading in offered else offered[0],
        cm=pick.cm,
        to=Point(*pick.to) if pick.to and state.battle.set_up.layout == Layout.MAP else None,
    )


def quarries(known: KnownFight, doll: int, aim: Aim) -> Iterator[Quarry]:
    battle = known.supposed.battle
    fighter = battle.fighters[doll]
    for seen in known.view.order if is_standing(fighter) else ():
        other = battle.fighters[known.ids[seen.token.id]]
        if other.side != fighter.side and is_in_play(other):
            check, refused = first_roll(battle, fighter, aim.weapon, other)
            need = None if refused else known.need(NamedCheck.of(check))
            where = situation(battle, fighter, other)
            yield Quarry(
                seen.token.id, refused, need, where.distance, is_guess(battle, fighter, other), where.cover
            )


def deeds(known: KnownFight, doll: int, aim: Aim) -> Iterator[tuple[Deed, Action]]:
    """Each with the action that it stands for, which is not for the seat to see."""
    battle = known.supposed.battle
    fighter = battle.fighters[doll]
    for kind in ACTIONS:
        if kind != Act.ABILITY and (offer := _offer(known, fighter, kind, aim)).refusal not in _NEVER:
            yield _deed(known, fighter, offer, UNSET), offer.action
    own = [at for at, ability in enumerate(fighter.abilities) if not ability.secret]
    for at, offer in ability_offers(battle, fighter, aim).items():
        if at in own:
            yield _deed(known, fighter, offer, own.index(at)), offer.action


def _offer(known: KnownFight, fighter: Fighter, kind: Act, aim: Aim) -> Offer:
    """A thumb cannot hit the edge of a move, so one to a point beyond it goes as far as it can."""
    battle = known.supposed.battle
    offer = offer_of(battle, fighter, kind, aim)
    if offer.refusal != Refusal.TOO_FAR:
        return offer
    most = allowance(battle.rules, fighter, kind)
    to = aim.to and walk_towards(battle, position(fighter), aim.to, most, 0.0)
    return offer_of(battle, fighter, kind, replace(aim, cm=0.0, to=to))


def _deed(known: KnownFight, fighter: Fighter, offer: Offer, ability: int) -> Deed:
    battle, action = known.supposed.battle, offer.action
    kind = action.kind
    name = fighter.abilities[action.weapon].name if kind == Act.ABILITY else ""
    name = fighter.weapons[action.weapon].name if uses_weapon(kind) else name
    deed = Deed(kind, ability, name, points_for(battle.rules, fighter, action), offer.refusal)
    if offer.refusal:
        return deed
    if is_movement(kind):
        cm = move_length(battle, fighter, action)
        end = Point(action.x, action.y) if battle.set_up.layout == Layout.MAP else None
        return replace(deed, cm=cm, end=end, refusal=Refusal.ALLOWED if cm else Refusal.NO_TARGET)
    caught = caught_by(battle, fighter, action) if kind == Act.ABILITY else []
    return replace(
        deed,
        target=known.public_id(action.target),
        needs=tuple(known.need(NamedCheck.of(check)) for check in offer.rolls),
        caught=tuple(sorted(known.public_id(one.id) for one in caught)),
        wants_die=kind == Act.DETECT and known.state.is_typed(fighter),
        opens=kind == Act.DOOR and battle.shut[action.weapon],
    )
