"""Abilities and conditions in words: as actions on a turn, as they fire, and on a fighter."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import NamedTuple

from pages.ui.words import language, plain, whole_percent
from rules.core.abilities import is_area
from rules.core.ability_records import LASTING, NOT_BORNE, HeldAbility
from rules.core.codes import NOBODY, UNSET, Effect, Layout, Refusal, Roll, When
from rules.core.conditions import fits_round, is_hurt_enough
from rules.core.state import Battle, Fighter
from rules.muster.abilities import as_written
from rules.odds.branching import chance
from rules.odds.sums import borne
from rules.plan.abilities import Modifiers
from rules.referee.offers import Aim, Offer, ability_offers, caught_by
from rules.referee.state import State
from scenarios.text import rolls
from scenarios.text.abilities import modifiers_text, sentence


class AbilityButton(NamedTuple):
    at: int  # its index in the fighter's abilities
    name: str
    key: str
    cost: str
    refusal: Refusal
    can_override: bool
    facts: str  # whom it is aimed at, its uses and its die
    sentence: str
    notes: str
    foes: str  # those whom it will catch
    friends: str
    catches: str  # what else there is to say of that


class Fired(NamedTuple):
    number: int  # in `State.firings`
    carrier: Fighter
    name: str
    can_skip: bool
    is_secret: bool
    sentence: str  # these two are empty if an earlier line has them
    notes: str


class Borne(NamedTuple):
    at: int  # its index in the battle's conditions
    name: str
    lasts: str  # empty if no turn ends it
    about: str
    is_standing: bool
    is_harmful: bool


def price(points: int) -> str:
    return "▮" * points if points <= 3 else f"▮{points}"


def about(ability: HeldAbility) -> str:
    return sentence(language(), as_written(ability))


def uses_left(ability: HeldAbility) -> int:
    return max(ability.uses - ability.used, 0)


def ability_buttons(battle: Battle, fighter: Fighter, aim: Aim) -> tuple[AbilityButton, ...]:
    offered = ability_offers(battle, fighter, aim).values()
    return tuple(_button(battle, fighter, offer, number) for number, offer in enumerate(offered, 1))


def _button(battle: Battle, fighter: Fighter, offer: Offer, number: int) -> AbilityButton:
    action = offer.action
    ability = fighter.abilities[action.weapon]
    facts = [] if action.target == NOBODY else [f"→ {battle.fighters[action.target].name}"]
    if ability.uses != UNSET:
        facts.append(plain("tracker.ability.uses", left=uses_left(ability), uses=ability.uses))
    facts += [f"{rolls.needs(language(), die)} {whole_percent(chance(die))}" for die in offer.rolls]
    is_told = is_area(ability) and ability.effect not in (Effect.NOTE, Effect.CALL) and not offer.refusal
    caught = caught_by(battle, fighter, action) if is_told else []
    is_ticked = battle.set_up.layout == Layout.TAPE and ability.radius != UNSET
    more = "to_tick" if is_ticked else "" if caught else "nobody"
    return AbilityButton(
        at=action.weapon,
        name=ability.name,
        key=plain("tracker.key.ability", number=number),
        cost=price(ability.cost),
        refusal=offer.refusal,
        can_override=offer.can_override,
        facts=" · ".join(facts),
        sentence=about(ability),
        notes=ability.notes,
        foes=", ".join(one.name for one in caught if one.side != fighter.side),
        friends=", ".join(one.name for one in caught if one.side == fighter.side),
        catches=plain(f"tracker.ability.{more}") if is_told and more else "",
    )


def fired(state: State) -> tuple[Fired, ...]:
    """What the latest command set off, with the trigger whose die is in the air, and its action's notes."""
    lines: list[Fired] = []
    is_rolling = state.prompt is not None and state.prompt.roll == Roll.ABILITY
    for number, firing in enumerate(state.firings):
        ability = state.ability(firing.who, firing.ability)
        is_live = firing.fired or (is_rolling and number == len(state.firings) - 1)
        if is_live and (firing.is_trigger or ability.notes):
            is_new = all(line.name != ability.name for line in lines)
            words = (about(ability), ability.notes) if is_new else ("", "")
            carrier = state.fighter(firing.who)
            lines.append(Fired(number, carrier, ability.name, firing.is_trigger, ability.secret, *words))
    return tuple(lines)


def reminders(battle: Battle, fighters: Iterable[Fighter]) -> Iterator[tuple[Fighter, str, str]]:
    """What never fires and may be forgotten: standing notes that hold, and the notes of what is borne."""
    for fighter in fighters:
        for one in fighter.abilities:
            is_note = (one.when, one.effect) == (When.ALWAYS, Effect.NOTE)
            if is_note and is_hurt_enough(fighter, one) and fits_round(one, battle.round):
                yield fighter, one.name, one.notes
        yield from ((fighter, one.name, one.notes) for one, _ in borne(battle, fighter) if one.notes)


def lasts(turns: int | None) -> str:
    """How long a condition is put on for."""
    if turns is None:
        return plain("tracker.condition.lasting")
    return plain("tracker.condition.turns" if turns else "tracker.condition.now", turns=turns)


def borne_by(battle: Battle, fighter: Fighter) -> list[Borne]:
    found = []
    for at, turns in enumerate(fighter.bears):
        if turns != NOT_BORNE:
            condition = battle.conditions[at]
            boosts = asdict(condition.boosts)
            left = plain("tracker.condition.left" if turns else "tracker.condition.now", turns=turns)
            words = modifiers_text(language(), Modifiers.model_construct(**boosts)), condition.notes
            found.append(
                Borne(
                    at=at,
                    name=condition.name,
                    lasts="" if turns == LASTING else left,
                    about=" · ".join(filter(None, words)),
                    is_standing=condition.standing,
                    is_harmful=min(boosts.values()) < 0 >= max(boosts.values()),
                )
            )
    return found
