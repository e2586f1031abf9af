"""Words what the tactics would do, and what they did. The results are plain text."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.core.action_table import uses_weapon
from rules.core.codes import NOBODY, Act
from rules.core.situation import is_within_reach
from rules.core.state import Action, Battle
from rules.forecast.intent import Deed
from rules.referee.account import Account, Shift, joined
from scenarios.text.catalogue import Language, say
from scenarios.text.narration import figure, narrate_all, weapon_name
from scenarios.text.rolls import door_deed


def suggestion(language: Language, battle: Battle, deeds: Iterable[Deed]) -> str:
    parts: list[str] = []
    for moves, run in groupby(deeds, lambda deed: deed.shift is not None):
        if moves:
            parts += [way(language, battle, one) for one in joined([one.shift for one in run if one.shift])]
            continue
        for action, same in groupby(deed.command.action for deed in run):
            times = len(list(same))
            parts.append(_deed(language, battle, action) + (f" ×{times}" if times > 1 else ""))
    return " → ".join(parts) or say(language, "runs.nothing")


def _deed(language: Language, battle: Battle, action: Action) -> str:
    me, what = battle.fighters[battle.current], say(language, f"terms.action.{Act(action.kind).name.lower()}")
    if action.kind == Act.ABILITY:
        what = me.abilities[action.weapon].name
    elif action.kind == Act.DOOR:
        what = door_deed(language, battle, action.weapon)
    elif uses_weapon(action.kind):
        what += f" ({weapon_name(language, me.weapons[action.weapon].name)})"
    if action.target == NOBODY:
        return what
    return say(language, "runs.at", what=what, whom=battle.fighters[action.target].name)


def way(language: Language, battle: Battle, shift: Shift) -> str:
    """Where a miniature goes."""
    if shift.whom == NOBODY:
        return say(language, "runs.way.place", cm=figure(shift.cm))
    form = "beside" if is_within_reach(battle, shift.gap) else "towards" if shift.closes else "away"
    whom = battle.fighters[shift.whom].name
    return say(language, f"runs.way.{form}", cm=figure(shift.cm), whom=whom, gap=figure(shift.gap))


def aloud(language: Language, told: Account) -> list[str]:
    """Who moved and who was hit, as far as the party knows."""
    return list(dict.fromkeys(_lines(language, told))) or [say(language, "runs.aloud.nothing")]


def roll_call(names: Iterable[str]) -> str:
    """As one would say it: `Drone 1, 2, 4, Warden`."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        stem, _, number = name.rpartition(" ")
        said = kinds.setdefault(f"{stem} " if stem and number.isdecimal() else name, [])
        said.append(number if said else name)
    return ", ".join(part for said in kinds.values() for part in said)


def _lines(language: Language, told: Account) -> Iterator[str]:
    def of(ids: dict[int, None]) -> str:
        return roll_call(told.names[id] for id in ids)

    if told.moved:
        yield say(language, "runs.aloud.moved", names=of(told.moved))
    for id, struck in told.struck.items():
        form = ("hit" if struck.wounds else "missed") + ("" if struck.attackers else "_unseen")
        yield say(
            language,
            f"runs.aloud.{form}",
            whom=told.names[id],
            wounds=struck.wounds,
            names=of(struck.attackers),
        )
    yield from (line for _, line in narrate_all(language, told.news, told.names))
    if told.watching:
        yield say(language, "runs.aloud.watching", names=of(told.watching))
