"""The tactics need places, and a tape measure gives only distances. This goes from one to the other."""

import math
from collections.abc import Iterable
from dataclasses import replace

from rules.core.codes import NOBODY, UNSET, Layout, Side
from rules.core.geometry import Point, span, to_millimetre
from rules.core.objectives import has_place
from rules.core.situation import distance, position
from rules.core.state import Action, Battle, Fighter, is_in_play
from rules.maps.ground import mark_place
from rules.plan.limits import MAX_CM
from rules.referee.commands import Take
from rules.referee.strides import along
from rules.referee.tape import measure_of


def stand_around(battle: Battle, me: Fighter) -> None:
    """Puts a taped battle in lines, with every foe as far from `me` as the tape says.

    Friends that were never measured against it stand abreast, each at its own distance from the nearest foe.
    """
    set_up, others = battle.set_up, [one for one in battle.fighters if one is not me]
    foes = sorted(
        (one for one in others if one.side != me.side),
        key=lambda one: (not is_in_play(one), distance(battle, me, one)),
    )
    nearest, forward = foes[0], 0.0 if me.side == Side.PARTY else math.pi
    if has_place(set_up):
        me.x = along(battle, me) - set_up.distance / 2
    else:  # the nearest foe holds its side's line, which bounds how far anyone gives ground
        me.x = math.cos(forward) * (set_up.distance / 2 - distance(battle, me, nearest))
    me.y = 0.0

    def towards(foe: Fighter) -> float:
        lead = along(battle, foe) - along(battle, me) if has_place(set_up) else 0.0
        return forward if lead == 0 else 0.0 if lead > 0 else math.pi

    for file, foe in enumerate(foes):
        _put(battle, foe, me, distance(battle, me, foe), towards(foe), file)
    friends = sorted((one for one in others if one.side == me.side), key=lambda one: not is_in_play(one))
    for file, friend in enumerate(friends, 1):
        if _is_measured(me, friend):
            _put(battle, friend, me, distance(battle, me, friend), (file % 2 - 0.5) * math.pi, 0)
        else:
            _put(battle, friend, nearest, distance(battle, friend, nearest), towards(nearest) + math.pi, file)
    for fighter in battle.fighters:
        said = (one for one in fighter.measures if (one.cover, one.sight) != (UNSET, UNSET))
        fighter.measures = [replace(one, distance=UNSET) for one in said]
    set_up.layout = Layout.LINES
    mark_place(battle, None)


def _is_measured(fighter: Fighter, other: Fighter) -> bool:
    measure = measure_of(fighter, other)
    return measure is not None and measure.distance != UNSET


def _put(battle: Battle, fighter: Fighter, centre: Fighter, cm: float, heading: float, file: int) -> None:
    """On an arc round `centre`, to the left and the right in turn, with no two files adjacent."""
    aside = (file + 1) // 2 * (1 if file % 2 else -1) * (battle.rules.adjacent_cm + 1)
    angle = heading + aside / max(cm, battle.rules.adjacent_cm, 1.0)
    fighter.x, fighter.y = centre.x + math.cos(angle) * cm, centre.y + math.sin(angle) * cm


def taped_move(lines: Battle, me: Fighter, start: Point, move: Action, whom: int) -> Take:
    """A move in `lines`, as measured against `whom`. It brings a new guess at every other foe."""
    end = Point(move.x, move.y)
    gap = 0.0 if whom == NOBODY else min(to_millimetre(span(end, position(lines.fighters[whom]))), MAX_CM)
    gain = end.x - start.x if has_place(lines.set_up) else 0.0
    foes = (one for one in lines.fighters if one.side != me.side and one.id != whom and is_in_play(one))
    action = Action(move.kind, whom, x=gain, cm=span(start, end), gap=gap)
    return Take(action=action, guesses=_guesses(lines, end, foes))


def taped_deed(taped: Battle, lines: Battle, me: Fighter, start: Point, action: Action) -> Take:
    """Aimed at a friend who was never measured, it brings a guess at that distance."""
    aimed_at = [] if action.target in (NOBODY, me.id) else [lines.fighters[action.target]]
    friends = (
        one for one in aimed_at if one.side == me.side and not _is_measured(taped.fighters[me.id], one)
    )
    return Take(action=action, guesses=_guesses(lines, start, friends))


def _guesses(lines: Battle, point: Point, others: Iterable[Fighter]) -> tuple[tuple[int, float], ...]:
    """A guess is never adjacent."""
    least = lines.rules.adjacent_cm + 1
    return tuple(
        (one.id, min(max(to_millimetre(span(point, position(one))), least), MAX_CM)) for one in others
    )
