"""The desk during a turn: the target, and every action with what it needs or why it cannot be taken."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pages.ui.tracker.abilities import AbilityButton, ability_buttons, reminders
from pages.ui.tracker.bands import Band, bands
from pages.ui.tracker.buttons import Button, button_of
from pages.ui.tracker.objective import Progress, progress, verdict
from pages.ui.tracker.view import View
from pages.ui.words import language, plain
from rules.core.action_table import ACTIONS, is_hostile, is_movement
from rules.core.codes import NOBODY, Act, Layout, Outcome, Refusal, Status
from rules.core.dice import Check
from rules.core.ending import outcome
from rules.core.non_combat import study_check
from rules.core.objectives import has_place
from rules.core.situation import Situation, is_adjacent, situation
from rules.core.state import Arm, Battle, Fighter, is_active_foe, is_standing
from rules.core.turns import full_points
from rules.core.weapons import damage, is_gun, penetration
from rules.forecast.intent import is_gms_turn
from rules.odds.harm import attacks_with
from rules.referee.edits import waiting_with
from rules.referee.offers import Aim, Offer, area_actions, offers, open_studies, shown_area
from rules.referee.state import State
from rules.referee.strides import Heading
from rules.referee.tape import is_guess, is_overruled
from scenarios.playing.selection import Selection
from scenarios.text import rolls
from scenarios.text.narration import figure

_ATTACKS = tuple(filter(is_hostile, ACTIONS))
_MOVES = tuple(filter(is_movement, ACTIONS))
_OTHERS = tuple(
    kind for kind in ACTIONS if kind not in (*_ATTACKS, *_MOVES, Act.ABILITY, Act.OPERATE, Act.DOOR)
)
# Each enemy with a secret, and each doll who may try for it with the roll that she needs.
Studies = tuple[tuple[Fighter, tuple[tuple[Fighter, Check], ...]], ...]
Neighbour = tuple[Fighter, bool, tuple[int, ...] | None]


class Explained(NamedTuple):
    name: str
    refusal: Refusal
    can_override: bool


class Pair(NamedTuple):
    where: Situation
    bands: tuple[Band, ...]
    is_guess: bool
    is_overruled: bool


@dataclass(frozen=True)
class _Round(View):
    template = "turn"
    outcome: Outcome
    verdict: str
    studies: Studies
    progress: Progress | None
    on_call: tuple[tuple[Fighter, int], ...]  # the first of each group, and how many wait in it
    can_play_itself: bool


@dataclass(frozen=True)
class NobodyUp(_Round):
    fallen: Fighter | None = None  # whose turn it is
    fighter: None = None
    is_spent: bool = True


@dataclass(frozen=True)
class TurnView(_Round):
    fighter: Fighter
    is_spent: bool
    target: Fighter | None
    aim: Aim
    weapons: tuple[tuple[Arm, str], ...]
    pair: Pair | None
    neighbours: tuple[Neighbour, ...]
    can_spread: bool
    full_points: int
    buttons: Mapping[Act, Button]
    abilities: tuple[AbilityButton, ...]
    areas: tuple[int, ...]  # the abilities that the map can show, if there is a choice
    shown_area: int | None
    explained: Explained | None
    reminders: tuple[tuple[Fighter, str, str], ...]  # of whoever is up and its target
    attacks: tuple[Act, ...]
    moves: tuple[Act, ...]
    others: tuple[Act, ...]
    headings: tuple[Heading, ...]


def turn_view(state: State, picked: Selection, aim: Aim) -> TurnView | NobodyUp:
    battle = state.battle
    ending = outcome(battle), verdict(battle)
    standing = *ending, studies(state), progress(battle), _on_call(battle), is_gms_turn(state)
    if battle.current == NOBODY:
        return NobodyUp(*standing)
    fighter = battle.fighters[battle.current]
    if not is_standing(fighter):
        return NobodyUp(*standing, fallen=fighter)
    target = None if aim.target == NOBODY else battle.fighters[aim.target]
    weapon, on_map = fighter.weapons[aim.weapon], battle.set_up.layout == Layout.MAP
    offered, spoken = offers(battle, fighter, aim), language()
    # The attack that the chosen weapon is for comes first, with its figures in full.
    kinds = attacks_with(weapon)
    lead = next((kind for kind in kinds if not offered[kind].refusal), kinds[0])
    buttons: dict[Act, Button] = {
        kind: button_of(spoken, battle, fighter, offer, kind == lead)
        for kind, offer in offered.items()
        if kind != Act.ABILITY and offer.refusal not in (Refusal.NOTHING_TO_OPERATE, Refusal.NO_DOOR)
    }
    abilities = ability_buttons(battle, fighter, aim)
    areas = area_actions(fighter) if on_map else []
    deeds: list[Offer | AbilityButton] = [*(offered[kind] for kind in (*_ATTACKS, Act.OPERATE)), *abilities]
    return TurnView(
        *standing,
        fighter=fighter,
        is_spent=all(one.refusal for one in deeds) and fighter.points < full_points(fighter),
        full_points=full_points(fighter),
        target=target,
        aim=aim,
        weapons=tuple((one, _about(fighter, one)) for one in fighter.weapons),
        pair=_pair(battle, fighter, target, weapon) if target and target is not fighter else None,
        neighbours=tuple(_neighbours(battle, fighter, target, picked)) if target and not on_map else (),
        can_spread=not on_map and weapon.rate > 1,
        buttons=buttons,
        abilities=abilities,
        areas=tuple(areas) if len(areas) > 1 else (),
        shown_area=shown_area(battle, fighter, aim, picked.ability) if areas else None,
        reminders=tuple(
            reminders(battle, [fighter, target] if target and target is not fighter else [fighter])
        ),
        explained=_explained(picked, buttons, abilities),
        attacks=tuple(sorted(_ATTACKS, key=lambda kind: kind != lead)),
        moves=_MOVES,
        others=_OTHERS,
        headings=_headings(battle),
    )


def studies(state: State) -> Studies:
    return tuple(
        (enemy, tuple((doll, study_check(state.battle, doll)) for doll in dolls))
        for enemy, dolls in open_studies(state)
    )


def _on_call(battle: Battle) -> tuple[tuple[Fighter, int], ...]:
    groups = (
        waiting_with(battle, one) for one in battle.fighters if one.on_call and one.status == Status.WAITING
    )
    return tuple({group[0].id: (group[0], len(group)) for group in groups}.values())


def _headings(battle: Battle) -> tuple[Heading, ...]:
    fits = {Heading.BESIDE: battle.set_up.layout != Layout.MAP, Heading.PLACE: has_place(battle.set_up)}
    return tuple(heading for heading in Heading if fits.get(heading, True))


def _explained(
    picked: Selection, buttons: Mapping[Act, Button], abilities: tuple[AbilityButton, ...]
) -> Explained | None:
    if picked.explained == Act.ABILITY:
        found = [
            Explained(one.name, one.refusal, one.can_override)
            for one in abilities
            if one.at == picked.ability
        ]
    else:
        found = [
            Explained(rolls.action_name(language(), kind), one.refusal, one.can_override)
            for kind, one in buttons.items()
            if kind == picked.explained
        ]
    return next((one for one in found if one.refusal), None)


def _about(fighter: Fighter, weapon: Arm) -> str:
    return plain(
        "tracker.turn.gun" if is_gun(weapon) else "tracker.turn.blade",
        range=figure(weapon.range),
        rate=weapon.rate,
        damage=damage(fighter, weapon),
        penetration=penetration(fighter, weapon) + fighter.boosts.penetration,
    )


def _pair(battle: Battle, fighter: Fighter, target: Fighter, weapon: Arm) -> Pair:
    where = situation(battle, fighter, target)
    return Pair(
        where,
        bands(battle, weapon, where.distance),
        is_guess(battle, fighter, target),
        is_overruled(battle, fighter, target),
    )


def _neighbours(battle: Battle, fighter: Fighter, target: Fighter, picked: Selection) -> list[Neighbour]:
    """The target's allies: whether each is beside it, and the picks after a click, or None if on record."""
    return [
        (other, True, None)
        if is_adjacent(battle, target, other)
        else (other, other.id in picked.beside, tuple(sorted({*picked.beside} ^ {other.id})))
        for other in battle.fighters
        if other is not target and is_active_foe(fighter, other)
    ]
