"""All that the players may know of a fight. Two fights that differ only in secrets give equal views.

Every field is copied in by name, and ids are the view's own: dolls, then enemies in the order first seen.
"""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.codes import NOBODY, Choice, Layout, Outcome, Roll, Status
from rules.core.dice import Check
from rules.core.state import Fighter, is_doll, is_standing
from rules.core.turns import next_turn
from rules.maps.board import Board, Token, pieces_of, token_of
from rules.muster import number_copies
from rules.referee.entries import Entry, NamedCheck
from rules.referee.public_log import public_entries
from rules.referee.state import Ask, Phase, Prompt, State, party_sees
from rules.referee.table import Table, Unanswered

UNSEEN = -2  # stands for any attacker that the party has not detected
LOG_LINES = 30
# What these need rests on cognition, which a hidden rival or jammer changes.
_BLIND_ROLLS = (Roll.DETECTION, Roll.CONCEALMENT, Roll.NON_COMBAT)


@dataclass(frozen=True, slots=True)
class Seen:
    """A fighter in view. Pools are what is left and the full amount, and only a doll's are known."""

    token: Token
    failures: int
    evasion_penalty: int  # of its weapons, once revealed
    points: int | None = None  # while it is up
    evasion_slots: tuple[int, int] = (0, 0)
    medical_slots: tuple[int, int] = (0, 0)


@dataclass(frozen=True, slots=True)
class Asked:
    """A doll's die or choice. `need` leaves out every modifier that the party cannot know of."""

    prompt: Prompt
    need: Check | None


@dataclass(frozen=True, slots=True)
class PlayerView:
    names: tuple[str, ...]  # by id, of everyone seen so far
    order: tuple[Seen, ...]
    round: int  # 0 during the opening
    outcome: Outcome | None  # None until the GM ends the fight
    board: Board | None
    asked: Asked | None
    log: tuple[Entry, ...]  # the newest public lines, oldest first


def public_names(state: State) -> dict[int, str]:
    """What the players call each fighter that they have seen, by its true id.

    Copies are numbered as they come into view, and a lone one has no number: a gap would give away the rest.
    """
    dolls = list(filter(is_doll, state.battle.fighters))
    known = [
        replace(fighter, name=fighter.sheet)
        if re.fullmatch(rf"{re.escape(fighter.sheet)} \d+", fighter.name)
        else replace(fighter)
        for fighter in (*dolls, *map(state.fighter, state.first_seen))
    ]
    number_copies(known)
    return {fighter.id: fighter.name for fighter in known}


def aliases(state: State) -> dict[int, str]:
    """The players' names that are not the GM's."""
    return {id: name for id, name in public_names(state).items() if name != state.fighter(id).name}


def player_view(state: State, log: Iterable[Entry]) -> PlayerView:
    """`log` is the whole fight's, up to `state`."""
    names = public_names(state)
    ids = {id: public for public, id in enumerate(names)}
    shown, next_prompt = _past_hidden_turns(state)
    battle = shown.battle
    order = tuple(
        _seen(shown, battle.fighters[id], ids[id], names[id])
        for id in battle.order
        if id in ids and _is_in_view(shown, battle.fighters[id])
    )
    tokens = tuple(sorted((seen.token for seen in order), key=lambda token: token.id))
    board = Board(battle.set_up.width, battle.set_up.height, pieces_of(battle), tokens)
    return PlayerView(
        names=tuple(names.values()),
        order=order,
        round=battle.round,
        outcome=state.outcome if state.phase == Phase.OVER else None,
        board=board if battle.set_up.layout == Layout.MAP else None,
        asked=_asked(state, state.prompt, ids) or _asked(shown, next_prompt, ids),
        log=tuple(deque(public_entries(battle, log, ids), maxlen=LOG_LINES)),
    )


class _Rehearsal(Table):
    """Stops at a death save that the players roll themselves. Any other passes, which changes nothing."""

    def passes(self, check: Check) -> bool:
        fighter = self.battle.fighters[check.who]
        if is_doll(fighter) and fighter.side in self.state.typed:
            return super().passes(check)
        fighter.successes = 0
        return True


def _past_hidden_turns(state: State) -> tuple[State, Prompt | None]:
    """On an unseen fighter's turn, the fight as it would stand had that fighter never been there."""
    acting = state.battle.current
    if acting == NOBODY and state.prompt:
        acting = state.prompt.who
    if state.phase != Phase.TURNS or acting == NOBODY or party_sees(state, state.fighter(acting)):
        return state, None
    ahead = state.copy()
    for fighter in ahead.battle.fighters:
        if fighter.status == Status.WAITING or not party_sees(state, fighter):
            fighter.status = Status.ABSENT
    try:
        next_turn(ahead.battle, _Rehearsal(ahead, [], {}, app_rolls=False))
    except Unanswered as stop:
        return ahead, stop.prompt
    return ahead, None


def _is_in_view(state: State, fighter: Fighter) -> bool:
    return fighter.status not in (Status.WAITING, Status.ABSENT) and party_sees(state, fighter)


def _is_suppressed_unseen(state: State, fighter: Fighter) -> bool:
    """Such suppression lifts on the suppressor's turn, and so would show where that falls."""
    return fighter.suppressed_by != NOBODY and not party_sees(state, state.fighter(fighter.suppressed_by))


def _seen(state: State, fighter: Fighter, id: int, name: str) -> Seen:
    token = token_of(state.battle, fighter)
    secret = {"hidden": not is_doll(fighter), "suppressed": _is_suppressed_unseen(state, fighter)}
    token = replace(
        token,
        id=id,
        name=name,
        wounds=token.wounds if is_doll(fighter) or state.shows_enemy_wounds else None,
        marks=tuple(mark for mark in token.marks if not secret.get(mark)),
    )
    if not is_doll(fighter):
        penalty = max(weapon.evasion_penalty for weapon in fighter.weapons) if fighter.penalty_revealed else 0
        return Seen(token, fighter.failures, penalty)
    return Seen(
        token,
        fighter.failures,
        evasion_penalty=0,
        points=fighter.points if token.is_up and is_standing(fighter) else None,
        evasion_slots=(fighter.evasion_slots, fighter.max_evasion_slots),
        medical_slots=(fighter.medical_slots, fighter.max_medical_slots),
    )


def _asked(state: State, prompt: Prompt | None, ids: dict[int, int]) -> Asked | None:
    if prompt is None or prompt.ask == Ask.DISTANCE or not is_doll(state.fighter(prompt.who)):
        return None
    if prompt.roll in _BLIND_ROLLS or prompt.whom == NOBODY:
        whom = NOBODY
    else:
        whom = ids[prompt.whom] if party_sees(state, state.fighter(prompt.whom)) else UNSEEN
    shot = prompt.shot if prompt.choice == Choice.NEXT_TARGET else 0
    public = Prompt(prompt.ask, ids[prompt.who], whom, prompt.roll, prompt.choice, shot=shot)
    named = prompt.options[0].check if prompt.choice == Choice.EVADE else next(iter(prompt.checks), None)
    if named is None or named.roll in _BLIND_ROLLS or (whom == UNSEEN and named.roll != Roll.EVASION):
        return Asked(public, None)
    secret = {
        "weapon": prompt.secret or whom == UNSEEN,
        "suppressed": _is_suppressed_unseen(state, state.fighter(prompt.who)),
    }
    return Asked(public, _known_need(state, named, secret))


def _known_need(state: State, named: NamedCheck, secret: dict[str, bool]) -> Check:
    known = {name: amount for name, amount in named.modifiers.items() if not secret.get(name)}
    need = named.with_modifiers(state.battle.rules, known).check
    return need._replace(who=NOBODY, whom=NOBODY, modifiers=())
