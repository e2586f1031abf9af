"""The GM's last word. Each edit is logged, and the rules then put the rest of the state in step with it."""

from itertools import count

from rules.core.arrivals import arrive
from rules.core.codes import NOBODY, UNSET, Cover, Event, Layout, Refusal, Side, Status
from rules.core.doors import door_refusal, swing
from rules.core.geometry import Point, is_on_table
from rules.core.initiative import initiative_modifiers, move_in_order, share_initiative, take_place
from rules.core.injuries import (
    FATAL_FAILURES,
    become_stable,
    die,
    fall,
    is_dead,
    put_body_back,
    stand_up,
    take_off_table,
)
from rules.core.situation import outdate_measures, position
from rules.core.state import Battle, Fighter, is_doll, is_down, is_standing
from rules.core.stealth import is_hidden_from_all
from rules.core.weapons import is_gun
from rules.maps.ground import find_room
from rules.maps.groups import group_places
from rules.muster import enlist
from rules.plan.limits import MAX_CM, MAX_CONDITIONS, MAX_FIGHTERS, MAX_ROUNDS, MAX_SLOTS, MAX_STAT, MAX_WOUND
from rules.referee.ability_edits import answer_wound
from rules.referee.commands import (
    Add,
    BringIn,
    ChangeSetUp,
    PlaceToken,
    Rename,
    Reorder,
    SetDoor,
    SetHidden,
    SetMeasure,
    SetValue,
)
from rules.referee.corrections import forget_hider
from rules.referee.entries import Note
from rules.referee.knowledge import inherit
from rules.referee.opening import settle
from rules.referee.refusals import BadCommand, require
from rules.referee.sightings import keep_hidden, lift_rulings, looking_again
from rules.referee.state import Phase, copy_fighter
from rules.referee.table import Table
from rules.referee.tape import both_measures, set_distance

FLAGS = (
    "moved",
    "fired_heavy",
    "disengaged",
    "mounted",
    "full_evasion",
    "has_jammer",
    "jamming",
    "out_of_contact",
    "commander",
    "penalty_revealed",
    "falls_like_doll",
    "is_objective",
    "on_call",
)
# Every field of a Fighter that the GM may set, with its least and greatest value.
LIMITS: dict[str, tuple[int, int]] = {
    "wound": (0, MAX_WOUND),
    "max_wound": (1, MAX_WOUND),
    **dict.fromkeys(("cognition", "precision", "toughness", "brute", "grace"), (0, MAX_STAT)),
    **dict.fromkeys(("points", "evasions", "snapshots", "overwatch_shots"), (0, MAX_STAT)),
    **dict.fromkeys(("one_off", "evasion_bonus"), (-MAX_STAT, MAX_STAT)),
    **dict.fromkeys(("evasion_slots", "max_evasion_slots"), (0, MAX_SLOTS)),
    **dict.fromkeys(("medical_slots", "max_medical_slots"), (0, MAX_SLOTS)),
    "move_left": (0, MAX_CM),
    "advance": (-MAX_CM, MAX_CM),
    "initiative": (0, 99),
    "exposure": (0, 99),
    "failures": (0, FATAL_FAILURES),
    "arrives": (1, MAX_ROUNDS),
    "suppressed_by": (NOBODY, MAX_FIGHTERS),
    "status": (0, max(Status)),
    "cover": (0, max(Cover)),
    **dict.fromkeys(FLAGS, (0, 1)),
}
LENGTHS = ("move_left", "advance")
_POOLS = ("wound", "evasion_slots", "medical_slots")


def set_value(table: Table, command: SetValue) -> None:
    fighter, field, value = table.state.fighter(command.who), command.field, command.value
    require(field in LIMITS and LIMITS[field][0] <= value <= LIMITS[field][1], BadCommand.BAD_VALUE)
    require(field in LENGTHS or value == int(value), BadCommand.BAD_VALUE)
    table.log(Note.VALUE, fighter.id, amount=value, text=field)
    taken, stood = fighter.wounds_taken, is_standing(fighter)
    with looking_again(table.battle, fighter, table):
        if field == "status":
            _set_status(table, fighter, Status(int(value)))
        else:
            wound = fighter.wound
            kind = float if field in LENGTHS else bool if field in FLAGS else int
            setattr(fighter, field, Cover(int(value)) if field == "cover" else kind(value))
            _follow_up(table, fighter, field)
            fighter.wounds_taken += max(wound - fighter.wound, 0) if field == "wound" else 0
    if stood and fighter.wounds_taken > taken:
        answer_wound(table, fighter)


def _follow_up(table: Table, fighter: Fighter, field: str) -> None:
    battle = table.battle
    for pool in _POOLS:
        left, most = getattr(fighter, pool), getattr(fighter, f"max_{pool}")
        if left > most:
            setattr(fighter, f"max_{pool}" if field == pool else pool, left if field == pool else most)
    if field == "wound":
        require(fighter.wound > 0 or fighter.status != Status.WAITING, BadCommand.BAD_VALUE)
        if fighter.wound == 0 and is_standing(fighter):
            fall(battle, fighter, table)
        elif fighter.wound > 0 and (is_down(fighter) or fighter.status == Status.DEAD):
            _bring_back(table, fighter)
        elif fighter.wound > 0:
            fighter.failures = 0
    elif field == "jamming":
        settle(table.state, fighter, Phase.PRE_ACTIONS)
    elif field == "failures":
        require(is_down(fighter), Refusal.NOT_DOWN)
        if fighter.failures >= FATAL_FAILURES:
            die(fighter, table)
    elif field == "initiative":
        modifiers = initiative_modifiers(battle, fighter)
        fighter.initiative_cognition = modifiers.cognition + modifiers.commander
        take_place(battle, fighter)
        share_initiative(battle, fighter)
    elif field == "suppressed_by" and fighter.suppressed_by != NOBODY:
        table.state.fighter(fighter.suppressed_by)
    elif field == "overwatch_shots" and fighter.overwatch_weapon < 0:
        guns = [index for index, weapon in enumerate(fighter.weapons) if is_gun(weapon)]
        require(guns, Refusal.NEEDS_GUN)
        fighter.overwatch_weapon = guns[0]
    elif field == "commander" and fighter.commander:
        for ally in battle.fighters:
            ally.commander = ally is fighter or (ally.commander and ally.side != fighter.side)


def _set_status(table: Table, fighter: Fighter, status: Status) -> None:
    if status == Status.STANDING:
        _bring_back(table, fighter)
    elif status == Status.ABSENT:
        take_off_table(fighter)
    elif status == Status.WAITING:
        fighter.status, fighter.overwatch_shots = status, 0
        fighter.wound, fighter.failures = max(fighter.wound, 1), 0
        fighter.arrives = max(fighter.arrives, table.battle.round + 1)
    elif status == Status.DEAD and is_dead(fighter):
        put_body_back(fighter)
    else:
        fighter.wounds_taken += fighter.wound
        was_standing, fighter.wound = is_standing(fighter), 0
        fighter.falls_like_doll |= status != Status.DEAD
        if was_standing:
            fall(table.battle, fighter, table)
        if status == Status.DEAD:
            if fighter.status != Status.DEAD:
                die(fighter, table)
            return
        fighter.status, fighter.failures = Status.DOWN, min(fighter.failures, FATAL_FAILURES - 1)
        if status == Status.STABLE:
            become_stable(fighter, table)


def _bring_back(table: Table, fighter: Fighter) -> None:
    """One who was off the table, or never rolled initiative, comes in as a reinforcement does."""
    enters = fighter.status in (Status.WAITING, Status.ABSENT) or fighter.initiative == UNSET
    fighter.wound = max(fighter.wound, 1)
    stand_up(fighter)
    if enters and Phase.INITIATIVE < table.state.phase < Phase.OVER:
        arrive(table.battle, fighter, table)


def bring_in(table: Table, command: BringIn) -> None:
    first = table.state.fighter(command.who)
    require(first.status == Status.WAITING, BadCommand.NOT_WAITING)
    require(table.state.phase != Phase.OVER, BadCommand.WRONG_PHASE)
    for fighter in waiting_with(table.battle, first):
        _bring_back(table, fighter)
        if table.state.phase == Phase.INITIATIVE:
            table.log(Event.ARRIVED, fighter.id)


def waiting_with(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those of its group who wait, itself among them."""
    group = (one for one in battle.fighters if (one.side, one.group) == (fighter.side, fighter.group))
    return [one for one in group if one.status == Status.WAITING and (one.group != UNSET or one is fighter)]


def change_set_up(table: Table, command: ChangeSetUp) -> None:
    setattr(table.battle.set_up, command.field, command.value)
    table.log(Note.SET_UP, amount=command.value, text=command.field)


def set_measure(table: Table, command: SetMeasure) -> None:
    fighter, other = table.state.fighter(command.who), table.state.fighter(command.whom)
    require(fighter is not other, BadCommand.BAD_VALUE)
    require((command.distance, command.cover, command.sight) != (None, None, None), BadCommand.BAD_VALUE)
    there, back = both_measures(fighter, other)
    if command.distance is not None:
        with looking_again(table.battle, fighter, table):
            set_distance(fighter, other, float(command.distance))
            table.log(Note.DISTANCE, fighter.id, other.id, command.distance)
    if command.cover is not None:
        there.cover = command.cover
        table.log(Note.COVER, fighter.id, other.id, command.cover)
    if command.sight is not None:
        there.sight = back.sight = command.sight
        table.log(Note.SIGHT, fighter.id, other.id, command.sight)


def set_hidden(table: Table, command: SetHidden) -> None:
    """Nobody looks again afterwards: that could undo what the GM has just said."""
    state, fighter = table.state, table.state.fighter(command.who)
    if command.observer == NOBODY:
        fighter.hidden = command.hidden
        fighter.spotted_by = [False] * len(fighter.spotted_by)
        lift_rulings(state, fighter)
    else:
        observer = state.fighter(command.observer)
        require(observer.side != fighter.side, Refusal.NOT_AN_ENEMY)
        if not fighter.hidden:
            fighter.hidden = command.hidden
            fighter.spotted_by = [True] * len(fighter.spotted_by)
        fighter.spotted_by[observer.id] = not command.hidden
        if not command.hidden:
            lift_rulings(state, fighter, observer)
        else:
            keep_hidden(state, fighter, observer)
            if is_hidden_from_all(table.battle, fighter):  # so also from the fallen and those yet to come
                fighter.spotted_by = [False] * len(fighter.spotted_by)
    forget_hider(state, fighter)
    settle(state, fighter, Phase.CONCEALMENT)
    table.log(Note.HIDDEN if command.hidden else Note.REVEALED, fighter.id, command.observer)


def place_token(table: Table, command: PlaceToken) -> None:
    fighter = table.state.fighter(command.who)
    require(table.battle.set_up.layout == Layout.MAP, BadCommand.NO_MAP)
    require(is_on_table(table.battle, Point(command.x, command.y)), Refusal.OFF_TABLE)
    to = Point(command.x, command.y)
    places = group_places(table.battle, fighter, to) if command.with_group else {fighter.id: to}
    for id, place in places.items():
        with looking_again(table.battle, one := table.battle.fighters[id], table):
            one.x, one.y = place
            outdate_measures(table.battle, one)
            table.log(Note.PLACED, id)


def set_door(table: Table, command: SetDoor) -> None:
    refused = door_refusal(table.battle, command.door)
    require(refused == Refusal.ALLOWED, refused)
    require(table.battle.shut[command.door] != command.shut, BadCommand.BAD_VALUE)
    swing(table.battle, NOBODY, command.door, table)


def reorder(table: Table, command: Reorder) -> None:
    require(command.place < len(table.battle.order), BadCommand.BAD_VALUE)
    move_in_order(table.battle, table.state.fighter(command.who), command.place)
    table.log(Note.REORDERED, command.who)


def rename(table: Table, command: Rename) -> None:
    fighter = table.state.fighter(command.who)
    require(all(other.name != command.name for other in table.battle.fighters), BadCommand.NAME_TAKEN)
    table.log(Note.RENAMED, fighter.id, text=fighter.name)
    fighter.name = command.name
    table.state.named = tuple(sorted({*table.state.named, fighter.id}))


def add(table: Table, command: Add) -> None:
    state, battle = table.state, table.battle
    require(len(battle.fighters) + command.count <= MAX_FIGHTERS, BadCommand.TOO_MANY_FIGHTERS)
    newcomers = [copy_fighter(command.fighter) for _ in range(command.count)]
    for fighter in newcomers:
        fighter.status, fighter.hidden = Status.ABSENT, command.hidden
        inherit(battle, fighter)
        if battle.set_up.layout == Layout.MAP:
            fighter.x = 0.0 if fighter.side == Side.PARTY else battle.set_up.width
            fighter.y = battle.set_up.height / 2
            own = (one for one in battle.fighters if one.side == fighter.side and is_standing(one))
            if battle.traced and (friend := next(own, None)):  # the table's edge may be solid rock
                fighter.x, fighter.y = position(friend)
            find_room(battle, fighter, [position(other) for other in battle.fighters])
        enlist(battle, fighter)
        if battle.rules.group_initiative and command.count > 1 and not is_doll(fighter):
            fighter.group = MAX_FIGHTERS + newcomers[0].id  # past any group of the plan
        if state.phase <= Phase.CONCEALMENT:
            state.veiled.append(fighter.id)
        if command.hidden:
            settle(state, fighter, Phase.CONCEALMENT)
    require(len(battle.conditions) <= MAX_CONDITIONS, BadCommand.TOO_MANY_CONDITIONS)
    _number(battle, newcomers[0])
    for fighter in newcomers:
        table.log(Note.ADDED, fighter.id)
        _bring_back(table, fighter)


def _number(battle: Battle, newcomer: Fighter) -> None:
    """A name that is now shared, or that numbered copies already go by, takes the next free number."""
    name = newcomer.name
    taken = {fighter.name for fighter in battle.fighters}
    namesakes = [fighter for fighter in battle.fighters if fighter.name == name]
    if len(namesakes) > 1 or f"{name} 1" in taken:
        free = (f"{name} {number}" for number in count(1) if f"{name} {number}" not in taken)
        for fighter in namesakes:
            fighter.name = next(free)
