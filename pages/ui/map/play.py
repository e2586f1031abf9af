"""The tracker's map. Whoever is up moves by the rules; in the opening or an edit, tokens are just placed."""

from functools import partial

from pages.ui import session
from pages.ui.map.component import Gesture, mount, offer
from pages.ui.map.guides import draw_bands, draw_catchment, draw_need, draw_range, draw_reach
from pages.ui.tracker.fight import send
from pages.ui.tracker.selection import select, selection
from pages.ui.words import language, plain
from rules.core.abilities import is_aimed
from rules.core.codes import NOBODY, UNSET, Refusal
from rules.core.geometry import Point
from rules.core.movement import allowance
from rules.core.state import Battle, Fighter, is_in_play, is_standing
from rules.core.weapons import is_gun
from rules.maps.board import catchment_of
from rules.maps.ground import is_open_ground
from rules.maps.groups import group_of
from rules.referee.commands import Answer, PlaceToken, Take, Uncover
from rules.referee.covers import gms_board
from rules.referee.drops import TooFar, door_click, move_to, open_moves
from rules.referee.offers import Aim, ability_offers, shown_area, surrounds
from rules.referee.state import Phase
from scenarios.handouts.map_svg import Drawing
from scenarios.storage.journal import Saved
from scenarios.text import rolls
from scenarios.text.narration import figure


def play_map(saved: Saved, aim: Aim, *, editing: bool, height: str, edited: int = NOBODY) -> None:
    state, battle = saved.state, saved.state.battle
    board = session.gallery().of_fight(saved.origin).board(gms_board(state))
    drawing = Drawing(board, language())
    placing = state.pending is None and (editing or state.phase != Phase.TURNS)
    up = None if placing or state.pending or battle.current == NOBODY else battle.fighters[battle.current]
    up = up if up and is_standing(up) else None
    for id, token in drawing.tokens.items():
        moves = placing or (up is not None and id == up.id)
        offer(token, "token", id, movable=moves, selected=up is not None and id == aim.target)
        if placing:
            token.set("data-group", group_of(battle.fighters[id]))
    hint = plain("map.play.place") if placing else ""
    if up is not None:
        hint = _draw_guides(drawing, battle, up, aim)
        hint += _draw_area(drawing, battle, up, aim, selection(saved).ability)
        drawing.draw_line_of_fire(aim.target)
    elif edited != NOBODY and is_in_play(carrier := battle.fighters[edited]):
        for ability in filter(surrounds, carrier.abilities):
            draw_catchment(drawing, catchment_of(battle, carrier, ability, NOBODY))
    elif state.prompt and state.prompt.who == battle.current:
        drawing.draw_line_of_fire(state.prompt.whom)
    for id, wall in enumerate(board.walls if state.pending is None else ()):
        if wall.door:
            offer(drawing.walls[id], "wall", id)
    if battle.shut and hint:
        hint += " · " + plain("map.door.hint")
    handler = partial(answer, saved, placing=placing, editing=editing)
    offers = [
        (plain("tracing.cover.reveal", zone=zone.name), Gesture(kind="pick", thing="zone", id=id))
        for id, zone in enumerate(battle.zones)
        if zone.name in state.covers and state.pending is None
    ]
    mount(drawing, board, "tracker.map", height=height, on_gesture=handler, hint=hint, offers=offers)


def _draw_guides(drawing: Drawing, battle: Battle, up: Fighter, aim: Aim) -> str:
    """Returns the line that explains them."""
    moves = open_moves(battle, up)
    draw_reach(drawing, battle, up, moves)
    weapon = up.weapons[aim.weapon]
    if is_gun(weapon):
        draw_bands(drawing, battle, up, weapon)
    for other in battle.fighters:
        if other.side != up.side and is_in_play(other):
            draw_need(drawing, battle, up, aim.weapon, other)
    reaches = [
        plain(
            "map.play.reach",
            action=plain(f"terms.action.{kind.name.lower()}"),
            cm=figure(allowance(battle.rules, up, kind)),
        )
        for kind in moves
    ]
    return plain("map.play.drag", reaches=" · ".join(reaches)) if reaches else plain("map.play.aim")


def _draw_area(drawing: Drawing, battle: Battle, up: Fighter, aim: Aim, picked: int | None) -> str:
    """Returns the words that name it."""
    index = shown_area(battle, up, aim, picked)
    if index is None:
        return ""
    ability, offered = up.abilities[index], ability_offers(battle, up, aim)[index]
    if offered.refusal == Refusal.OUT_OF_RANGE and ability.range != UNSET:
        draw_range(drawing, up, ability.range)
    draw_catchment(drawing, catchment_of(battle, up, ability, offered.action.target))
    return " · " + plain("tracker.ability.on_map", name=ability.name)


def answer(saved: Saved, gesture: Gesture, *, placing: bool, editing: bool) -> str | None:
    """Carries out what was done on the map, or gives the reason why not."""
    battle = saved.state.battle
    if gesture.thing == "wall" and gesture.kind == "pick":
        return _swing(saved, gesture.id, placing)
    if gesture.thing == "zone" and gesture.id < len(battle.zones):
        send(saved.mark, Uncover(zone=battle.zones[gesture.id].name))
    if gesture.thing != "token" or gesture.id >= len(battle.fighters):
        return None
    if gesture.kind == "pick":
        _pick(saved, gesture.id, editing)
    elif placing:
        if not is_open_ground(battle, Point(gesture.x, gesture.y)):
            return plain("map.edit.no_ground")
        send(saved.mark, PlaceToken(who=gesture.id, x=gesture.x, y=gesture.y, with_group=gesture.whole))
    elif gesture.id == battle.current:
        return _move(saved, battle.fighters[gesture.id], Point(gesture.x, gesture.y))
    return None


def _swing(saved: Saved, wall: int, placing: bool) -> str | None:
    command = door_click(saved.state.battle, wall, by_the_gm=placing)
    if isinstance(command, Refusal):
        return rolls.reason(language(), command)
    send(saved.mark, command)
    return None


def _pick(saved: Saved, id: int, editing: bool) -> None:
    if saved.state.prompt and id in saved.state.prompt.next_targets():
        send(saved.mark, Answer(value=id))
    elif editing:
        select(saved, editing=id)
    elif id != saved.state.battle.current or any(map(is_aimed, saved.state.fighter(id).abilities)):
        select(saved, target=id)


def _move(saved: Saved, mover: Fighter, to: Point) -> str | None:
    move = move_to(saved.state.battle, mover, to)
    if isinstance(move, TooFar):
        return plain("map.play.too_far", cm=figure(move.cm), most=figure(move.most))
    if isinstance(move, Refusal):
        return rolls.reason(language(), move)
    send(saved.mark, Take(action=move))
    return None
