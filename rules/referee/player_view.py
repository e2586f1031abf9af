"""All that the players may know of a fight. Two fights that differ only in secrets give equal views.

Every field is copied in by name, and ids are the view's own: dolls, then the others in the order first seen.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.codes import NOBODY, Choice, Layout, Outcome, Roll, Side, Stat, Status
from rules.core.dice import Check
from rules.core.state import Fighter, is_doll, is_standing
from rules.core.turns import next_turn
from rules.maps.board import Board, Token, public_board, token_of
from rules.maps.covering import as_seen, covers_of
from rules.maps.lettering import tags
from rules.odds.sums import NAMED
from rules.referee.entries import Entry, NamedCheck
from rules.referee.naming import is_in_view, public_names, seen_so_far, unnumbered
from rules.referee.public_abilities import Bearings, Borne, Known, known_abilities
from rules.referee.public_log import public_entries
from rules.referee.public_objective import Mission, mission
from rules.referee.state import Ask, Phase, Prompt, State, party_sees
from rules.referee.table import Table, Unanswered

UNSEEN = -2  # stands for any attacker that the party has not detected
LOG_LINES = 30
# What these need rests on cognition, which a hidden rival or jammer changes.
_BLIND_ROLLS = (Roll.DETECTION, Roll.CONCEALMENT, Roll.NON_COMBAT)
# The others are the GM's, also where the ability is a doll's.
_PLAYERS_CHOICES = (Choice.EVADE, Choice.OVERWATCH, Choice.FREE_ATTACK, Choice.NEXT_TARGET)


@dataclass(frozen=True, slots=True)
class Seen:
    """A fighter in view. Pools are what is left and the full amount, and only the party's are known."""

    token: Token
    failures: int
    evasion_penalty: int  # of its weapons, once revealed
    points: int | None = None  # while it is up
    evasion_slots: tuple[int, int] = (0, 0)
    medical_slots: tuple[int, int] = (0, 0)
    abilities: tuple[Known, ...] = ()
    conditions: tuple[Borne, ...] = ()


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
    mission: Mission | None = None
    briefing: str = ""  # during the opening, if the GM shows it


def enemies_seen(state: State) -> list[str]:
    """What the players call each enemy that they have seen, with no number."""
    return [unnumbered(state, one) for one in seen_so_far(state) if not (is_doll(one) or one.is_ally)]


def player_view(
    state: State,
    log: Iterable[Entry],
    names: dict[int, str] | None = None,
    letters: dict[str, str] | None = None,
) -> PlayerView:
    """`log` is the whole fight's, up to `state`. A seat that knows of fewer gives `names` and `letters`."""
    names = public_names(state) if names is None else names
    ids = {id: public for public, id in enumerate(names)}
    shown, next_prompt = past_hidden_turns(state)
    battle, lines = shown.battle, list(log)
    bearings = Bearings(shown, lines)
    in_view = [one for one in map(shown.fighter, battle.order) if one.id in ids and is_in_view(shown, one)]
    order = tuple(_seen(shown, bearings, one, ids[one.id], names[one.id]) for one in in_view)
    letters = letters or tags(names.values())
    tokens = sorted(
        (replace(one.token, tag=letters[one.token.name]) for one in order), key=lambda one: one.id
    )
    # An unseen fighter's attack is answered in the fight as it is, and not in the turn that is shown.
    asked = _asked(state, state.prompt, ids, lines) or _asked(shown, next_prompt, ids, lines)
    ground = as_seen(battle, state.covers)
    board = public_board(ground, tokens) if battle.set_up.layout == Layout.MAP else None
    return PlayerView(
        names=tuple(names.values()),
        order=order,
        round=battle.round,
        outcome=state.outcome if state.phase == Phase.OVER else None,
        board=board and replace(board, covers=covers_of(battle, state.covers)),
        asked=asked,
        log=tuple(deque(public_entries(battle, lines, ids), maxlen=LOG_LINES)),
        mission=mission(ground, seen_so_far(state), in_view),
        briefing=state.briefing if state.phase < Phase.TURNS else "",
    )


class _Rehearsal(Table):
    """Stops at a death save that the players roll themselves. Any other passes, which changes nothing.

    No trigger fires: what it does is not known until it has happened.
    """

    def choose(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        return 0

    def passes(self, check: Check) -> bool:
        fighter = self.battle.fighters[check.who]
        if is_doll(fighter) and fighter.side in self.state.typed:
            return super().passes(check)
        fighter.successes = 0
        return True


def past_hidden_turns(state: State) -> tuple[State, Prompt | None]:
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


def _is_suppressed_unseen(state: State, fighter: Fighter) -> bool:
    """Such suppression lifts on the suppressor's turn, and so would show where that falls."""
    return fighter.suppressed_by != NOBODY and not party_sees(state, state.fighter(fighter.suppressed_by))


def _seen(state: State, bearings: Bearings, fighter: Fighter, id: int, name: str) -> Seen:
    token, is_friend = token_of(state.battle, fighter), fighter.side == Side.PARTY
    secret = {"hidden": not is_friend, "suppressed": _is_suppressed_unseen(state, fighter)}
    token = replace(
        token,
        id=id,
        name=name,
        kind=fighter.label or fighter.sheet,
        wounds=token.wounds if is_friend or state.shows_enemy_wounds else None,
        marks=tuple(mark for mark in token.marks if not secret.get(mark)),
    )
    seen = Seen(
        token, fighter.failures, 0, abilities=known_abilities(fighter), conditions=bearings.of(fighter)
    )
    if not is_friend:
        penalty = max(weapon.evasion_penalty for weapon in fighter.weapons) if fighter.penalty_revealed else 0
        return replace(seen, evasion_penalty=penalty)
    return replace(
        seen,
        points=fighter.points if is_doll(fighter) and token.is_up and is_standing(fighter) else None,
        evasion_slots=(fighter.evasion_slots, fighter.max_evasion_slots),
        medical_slots=(fighter.medical_slots, fighter.max_medical_slots),
    )


def _is_for_players(state: State, prompt: Prompt) -> bool:
    """A doll's blast may catch someone unseen, and her ability may be a secret from her."""
    if not is_doll(state.fighter(prompt.who)):
        return False
    if prompt.ask != Ask.DIE:
        return prompt.ask == Ask.CHOICE and prompt.choice in _PLAYERS_CHOICES
    if prompt.roll == Roll.PENETRATION and prompt.ability:
        return party_sees(state, state.fighter(prompt.whom))
    return not (prompt.roll == Roll.ABILITY and prompt.secret)


def _asked(state: State, prompt: Prompt | None, ids: dict[int, int], log: Iterable[Entry]) -> Asked | None:
    if prompt is None or not _is_for_players(state, prompt):
        return None
    if prompt.roll in _BLIND_ROLLS or prompt.whom == NOBODY:
        whom = NOBODY
    else:
        whom = ids[prompt.whom] if party_sees(state, state.fighter(prompt.whom)) else UNSEEN
    is_unexplained = prompt.secret or whom == UNSEEN
    public = Prompt(
        prompt.ask,
        ids[prompt.who],
        whom,
        prompt.roll,
        prompt.choice,
        shot=prompt.shot if prompt.choice == Choice.NEXT_TARGET else 0,
        ability="" if is_unexplained else prompt.ability,
        stat=prompt.stat,
    )
    named = prompt.options[0].check if prompt.choice == Choice.EVADE else next(iter(prompt.checks), None)
    is_blind = prompt.roll in _BLIND_ROLLS and prompt.stat in (None, Stat.COGNITION)
    if named is None or is_blind or (whom == UNSEEN and named.roll != Roll.EVASION):
        return Asked(public, None)
    return Asked(public, known_need(state, named, Bearings(state, log), is_unexplained=is_unexplained))


def known_need(state: State, named: NamedCheck, bearings: Bearings, *, is_unexplained: bool = False) -> Check:
    """Every ability's term is taken out, and those that are known go back in as one."""
    secret = {"weapon": is_unexplained, "suppressed": _is_suppressed_unseen(state, state.fighter(named.who))}
    known = {
        name: amount
        for name, amount in named.modifiers.items()
        if not (secret.get(name) or name.startswith(NAMED) or name.endswith("abilities"))
    }
    known["abilities"] = bearings.added_to(named.roll, named.who, named.whom)
    need = named.with_modifiers(state.battle.rules, known).check
    return need._replace(who=NOBODY, whom=NOBODY, modifiers=())
