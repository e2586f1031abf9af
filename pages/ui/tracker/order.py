"""The initiative order, with all that the GM must know of each fighter at a glance."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from pages.ui import session
from pages.ui.tracker.abilities import Borne, borne_by
from pages.ui.tracker.view import View
from pages.ui.words import language
from rules.core.codes import NOBODY, UNSET, Cover, Layout, Side, Status
from rules.core.contact import is_jammed
from rules.core.initiative import shares_initiative
from rules.core.injuries import is_dead
from rules.core.situation import distance, is_within_reach
from rules.core.state import (
    Battle,
    Fighter,
    has_medical_gear,
    has_supercharger,
    is_doll,
    is_down,
    is_in_play,
    is_standing,
)
from rules.core.stealth import has_detected, is_hidden_from_all
from rules.maps.board import marks_of
from rules.referee.naming import aliases
from rules.referee.opening import ties
from rules.referee.tape import is_guess
from scenarios.handouts.emblems import likeness
from scenarios.storage.journal import Saved
from scenarios.text.catalogue import Language, say
from scenarios.text.narration import figure
from scenarios.text.rolls import signed

_MOST_NAMES = 3
Tag = tuple[str, str]  # its style and its text


class Row(NamedTuple):
    id: int
    name: str
    side: str
    style: str
    initiative: int | str
    tie: str
    wound: int
    max_wound: int
    distance: str
    tags: tuple[Tag, ...]
    borne: list[Borne]
    is_up: bool
    is_picked: bool
    can_aim: bool
    key: str
    likeness: Markup


class Group(NamedTuple):
    name: str
    ids: tuple[int, ...]
    wound: int
    max_wound: int
    tags: list[Tag]


@dataclass(frozen=True)
class OrderView(View):
    template = "order"
    blocks: list[tuple[list[Row], Group | None]]  # a row alone, or those that share an initiative
    several: tuple[int, ...] | None  # while several are being picked
    answers: frozenset[int]  # the fighters on whom a click answers the prompt
    edit: str
    initiative: str


def listed(battle: Battle) -> list[Fighter]:
    """In order, but with those who are not on the table last."""
    placed = (battle.fighters[id] for id in battle.order)
    return sorted(placed, key=lambda one: one.status in (Status.WAITING, Status.ABSENT))


def order_view(
    saved: Saved, picked: int, *, aiming: bool, several: tuple[int, ...] | None = None
) -> OrderView:
    """A click on a row aims at that fighter if `aiming`, and otherwise edits it. In a burst it answers."""
    battle, spoken = saved.state.battle, language()
    fighters, likenesses = listed(battle), session.gallery().of_fight(saved.origin)
    up = None if battle.current == NOBODY else battle.fighters[battle.current]
    keys = _arrow_keys([one for one in fighters if not aiming or _is_foe(up, one)], picked)
    tied = _ties(spoken, battle)
    standing = {side: [one for one in fighters if one.side == side and is_standing(one)] for side in Side}
    jammed = {side: bool(ours) and is_jammed(battle, ours[0]) for side, ours in standing.items()}
    labels = {one.id: one.label for one in fighters if one.label and not one.name.startswith(one.label)}
    known_as = {
        id: [("", say(spoken, "tracker.order.alias", name=name))]
        for id, name in (labels | aliases(saved.state)).items()
    }
    rows = [
        Row(
            id=one.id,
            name=one.name,
            side="ally" if one.is_ally else one.side.name.lower(),
            style="up" if one is up else "" if is_in_play(one) else f"gone {one.status.name.lower()}",
            initiative="–" if one.initiative == UNSET else one.initiative,
            tie=tied.get(one.id, ""),
            wound=one.wound,
            max_wound=one.max_wound,
            distance=_distance(spoken, battle, up, one),
            tags=(
                *([("", say(spoken, "tracker.order.ally"))] if one.is_ally else ()),
                *_condition(spoken, one),
                *_unseen(spoken, battle, one, standing[Side(1 - one.side)]),
                *_states(spoken, battle, one, jammed[one.side]),
                *(known_as.get(one.id, ()) if is_in_play(one) or one.label else ()),
            ),
            borne=borne_by(battle, one) if battle.conditions and is_in_play(one) else [],
            is_up=one is up,
            is_picked=one.id == picked if several is None else one.id in several,
            can_aim=aiming and is_in_play(one),
            key=keys.get(one.id, ""),
            likeness=likeness(is_doll(one), one.sheet, likenesses.portrait(is_doll(one), one.sheet)),
        )
        for one in fighters
    ]
    edit, initiative = say(spoken, "tracker.view.fighter"), say(spoken, "terms.roll.initiative")
    prompt = saved.state.prompt
    answers = prompt.next_targets() if prompt else frozenset()
    return OrderView(_blocks(spoken, battle, rows), several, answers, edit, initiative)


def _blocks(spoken: Language, battle: Battle, rows: list[Row]) -> list[tuple[list[Row], Group | None]]:
    runs: list[list[Row]] = []
    for row in rows:
        if runs and shares_initiative(battle, battle.fighters[runs[-1][0].id], battle.fighters[row.id]):
            runs[-1].append(row)
        else:
            runs.append([row])
    return [(run, _group(spoken, battle, run) if len(run) > 1 else None) for run in runs]


def _group(spoken: Language, battle: Battle, rows: list[Row]) -> Group:
    copies = [battle.fighters[row.id] for row in rows]
    first, standing = copies[0], [one for one in copies if is_standing(one)]
    tags = [("", say(spoken, "runs.several.standing", standing=len(standing), count=len(copies)))]
    if all(one.status == Status.WAITING for one in copies):
        tags = _condition(spoken, first)
    if hidden := sum(one.hidden and is_hidden_from_all(battle, one) for one in standing):
        tags.append(("secret", say(spoken, "runs.several.hidden", count=hidden)))
    name = f"{first.label} ({first.sheet})" if first.label else first.sheet
    return Group(
        say(spoken, "runs.several.group", name=name, count=len(copies)),
        tuple(row.id for row in rows),
        sum(one.wound for one in copies if one.status != Status.ABSENT),
        sum(one.max_wound for one in copies),
        tags,
    )


def _is_foe(up: Fighter | None, other: Fighter) -> bool:
    return up is not None and other.side != up.side and is_in_play(other)


def _arrow_keys(fighters: list[Fighter], picked: int) -> dict[int, str]:
    ids = [one.id for one in fighters]
    if not ids:
        return {}
    at = ids.index(picked) if picked in ids else -1
    before, after = ids[max(at, 0) - 1], ids[(at + 1) % len(ids)]
    return {before: "ArrowUp ArrowDown"} if before == after else {before: "ArrowUp", after: "ArrowDown"}


def _ties(spoken: Language, battle: Battle) -> dict[int, str]:
    told: dict[int, str] = {}
    for first, second, reason in ties(battle):
        line = say(
            spoken, f"narration.note.tie.{reason}", who=first.name, whom=second.name, amount=first.initiative
        )
        for one in (first, second):
            told[one.id] = f"{told.get(one.id, '')}\n{line}".strip()
    return told


def _distance(spoken: Language, battle: Battle, up: Fighter | None, other: Fighter) -> str:
    """From whoever is up. An ally that was never measured gets no figure."""
    if up is None or other is up or not is_in_play(other):
        return ""
    cm, guess = distance(battle, up, other), is_guess(battle, up, other)
    if guess and other.side == up.side:
        return ""
    if is_within_reach(battle, cm):
        return say(spoken, "terms.fight.adjacent")
    return say(spoken, "terms.unit.cm", cm=f"{'≈' if guess else ''}{figure(cm)}")


def _condition(spoken: Language, fighter: Fighter) -> list[Tag]:
    status = say(spoken, f"terms.status.{fighter.status.name.lower()}") if not is_standing(fighter) else ""
    if is_down(fighter):
        return [("bad", say(spoken, "tracker.order.down", status=status, failures=fighter.failures))]
    if fighter.status == Status.WAITING:
        key = "tracker.order.on_call" if fighter.on_call else "tracker.order.arrives"
        return [("secret", say(spoken, key, round=fighter.arrives))]
    if fighter.status == Status.ABSENT and is_dead(fighter):
        return [("", say(spoken, "terms.status.dead")), ("", status)]
    return [("", status)] if status else []


def _unseen(spoken: Language, battle: Battle, fighter: Fighter, foes: list[Fighter]) -> list[Tag]:
    if not (fighter.hidden and is_in_play(fighter)):
        return []
    blind = [foe.name for foe in foes if not has_detected(foe, fighter)]
    from_all = is_hidden_from_all(battle, fighter)
    if not (blind or from_all):
        return []
    form = "all" if from_all else "some" if len(blind) <= _MOST_NAMES else "many"
    names = ", ".join(blind[:_MOST_NAMES])
    return [
        ("secret", say(spoken, f"tracker.order.hidden.{form}", names=names, more=len(blind) - _MOST_NAMES))
    ]


def _states(spoken: Language, battle: Battle, fighter: Fighter, jammed: bool) -> list[Tag]:
    if not is_in_play(fighter):
        return []
    tags = [
        ("bad" if mark == "suppressed" else "ready", say(spoken, f"map.mark.{mark}"))
        for mark in marks_of(fighter)
        if mark != "hidden"
    ]
    states = {
        "commander": fighter.commander,
        "jammed": jammed and fighter.commander,
        "out_of_contact": fighter.out_of_contact,
        "objective": fighter.is_objective,
        "protected": fighter.is_protected and battle.set_up.protects,
        "evasion_slots": has_supercharger(fighter),
        "evasions": fighter.evasions,
        "medical_slots": has_medical_gear(fighter),
        "one_off": fighter.one_off,
        fighter.cover.name.lower(): fighter.cover != Cover.NONE and battle.set_up.layout != Layout.MAP,
    }
    held = [name for name, holds in states.items() if holds]
    return tags + [
        ("", say(spoken, f"tracker.order.{name}", fighter=fighter, by=signed(fighter.one_off)))
        for name in held
    ]
