"""The tracker's map. Whoever is up moves by the rules; in the opening or an edit, tokens are just placed."""

from functools import partial

from pages.ui.map.component import Gesture, mount, offer
from pages.ui.map.guides import draw_bands, draw_need, draw_reach
from pages.ui.map.view import draw_line_of_fire
from pages.ui.tracker.fight import send
from pages.ui.tracker.selection import select
from pages.ui.words import language, plain
from rules.core.codes import NOBODY, Act, Choice, Refusal
from rules.core.geometry import Point, to_millimetre
from rules.core.legality import refusal
from rules.core.movement import allowance, move_length
from rules.core.state import Action, Battle, Fighter, is_in_play
from rules.core.weapons import is_gun
from rules.maps.board import board_of
from rules.maps.ground import is_open_ground
from rules.referee.commands import Answer, PlaceToken, Take
from rules.referee.offers import Aim
from rules.referee.state import Phase, State
from scenarios.handouts.map_svg import Drawing
from scenarios.storage.journal import Saved
from scenarios.text import rolls
from scenarios.text.narration import figure

# A drop takes the first of these that the rules allow.
_CHEAPEST_FIRST = (Act.MOVE, Act.STEP, Act.SPRINT)


def play_map(saved: Saved, aim: Aim, *, editing: bool, height: str) -> None:
    state, battle = saved.state, saved.state.battle
    board = board_of(battle)
    drawing = Drawing(board, language())
    placing = state.pending is None and (editing or state.phase != Phase.TURNS)
    up = None if placing or state.pending or battle.current == NOBODY else battle.fighters[battle.current]
    for id, token in drawing.tokens.items():
        moves = placing or (up is not None and id == up.id)
        offer(token, "token", id, movable=moves, selected=up is not None and id == aim.target)
    hint = plain("map.play.place") if placing else ""
    if up is not None:
        hint = _draw_guides(drawing, battle, up, aim)
        draw_line_of_fire(drawing, board, aim.target)
    elif state.prompt and state.prompt.who == battle.current:
        draw_line_of_fire(drawing, board, state.prompt.whom)
    handler = partial(answer, saved, placing=placing, editing=editing)
    mount(drawing, board, "tracker.map", height=height, on_gesture=handler, hint=hint)


def _draw_guides(drawing: Drawing, battle: Battle, up: Fighter, aim: Aim) -> str:
    """Returns the line that explains them."""
    open_moves = [
        kind
        for kind in _CHEAPEST_FIRST
        if refusal(battle, up, Action(kind, x=up.x, y=up.y)) == Refusal.ALLOWED
    ]
    open_moves.sort(key=partial(allowance, battle.rules, up), reverse=True)
    draw_reach(drawing, battle, up, open_moves)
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
        for kind in open_moves
    ]
    return plain("map.play.drag", reaches=" · ".join(reaches)) if reaches else plain("map.play.aim")


def answer(saved: Saved, gesture: Gesture, *, placing: bool, editing: bool) -> str | None:
    """Carries out what was done on the map, or gives the reason why not."""
    battle = saved.state.battle
    if gesture.thing != "token" or gesture.id >= len(battle.fighters):
        return None
    if gesture.kind == "pick":
        _pick(saved, gesture.id, editing)
    elif placing:
        if not is_open_ground(battle, Point(gesture.x, gesture.y)):
            return plain("map.edit.no_ground")
        send(saved.mark, PlaceToken(who=gesture.id, x=gesture.x, y=gesture.y))
    elif gesture.id == battle.current:
        return _move(saved, battle.fighters[gesture.id], Point(gesture.x, gesture.y))
    return None


def _pick(saved: Saved, id: int, editing: bool) -> None:
    if _is_next_target(saved.state, id):
        send(saved.mark, Answer(value=id))
    elif editing:
        select(saved, editing=id)
    elif id != saved.state.battle.current:
        select(saved, target=id)


def _is_next_target(state: State, id: int) -> bool:
    prompt = state.prompt
    return (
        prompt is not None
        and prompt.choice == Choice.NEXT_TARGET
        and any(one.value == id for one in prompt.options)
    )


def _move(saved: Saved, mover: Fighter, to: Point) -> str | None:
    battle = saved.state.battle
    actions = [Action(kind, x=to.x, y=to.y) for kind in _CHEAPEST_FIRST]
    refusals = [refusal(battle, mover, action) for action in actions]
    if Refusal.ALLOWED in refusals:
        send(saved.mark, Take(action=actions[refusals.index(Refusal.ALLOWED)]))
        return None
    if Refusal.TOO_FAR in refusals:
        most = max(
            allowance(battle.rules, mover, kind)
            for kind, refused in zip(_CHEAPEST_FIRST, refusals, strict=True)
            if refused == Refusal.TOO_FAR
        )
        return plain(
            "map.play.too_far",
            cm=figure(to_millimetre(move_length(battle, mover, actions[0]))),
            most=figure(most),
        )
    # That the move is spent says least, when a step is refused too.
    return rolls.reason(language(), refusals[1] if refusals[0] == Refusal.ALREADY_MOVED else refusals[0])
