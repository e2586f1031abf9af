"""Edits to one ability: changing its kind, and handing it out."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from rules.plan.abilities import Ability, ruled_out
from rules.plan.plans import Scenario
from rules.plan.references import fights, names
from scenarios.editing.roster import with_ticked

CarrierList = Literal["party", "enemies", "gear"]
Carrier = tuple[CarrierList, str]
CARRIER_LISTS: tuple[CarrierList, ...] = ("party", "enemies", "gear")


def likeliest_called(scenario: Scenario) -> str | None:
    """An enemy that waits for a call in some fight, or else the roster's first."""
    waiting = (group.name for _, fight in fights(scenario) for group in fight.enemies if group.on_call)
    return next(waiting, scenario.enemies[0].name if scenario.enemies else None)


def refitted(
    scenario: Scenario, ability: Ability, field: str, choice: str, earlier: Iterable[Ability] = ()
) -> Ability:
    """The ability with another `when`, `who` or `effect`, less what that rules out.

    `earlier` are its past states, the latest first. What it lost to an earlier choice comes back from them.
    """
    past = list(earlier)
    kind: dict[str, Any] = {"when": ability.when, "who": ability.who, "effect": ability.effect, field: choice}
    if field == "when" and (once := next((state for state in past if state.when == choice), None)):
        forced, switched = once.fitted(when=ability.when), [ability, *past][past.index(once)]
        if switched.modifiers == ability.modifiers:  # or else the GM has built on what was forced
            kind |= {
                name: getattr(once, name)
                for name in ("who", "effect")
                if getattr(forced, name) == getattr(ability, name)
            }
    if (field, choice) == ("effect", "call"):
        kind["who"] = "self"  # a call catches nobody
    elif (field, ability.effect, ability.who) == ("effect", "call", "self"):
        kind["who"] = next((state.who for state in past if state.effect != "call"), "self")
    regained = {
        name: next(
            (getattr(state, name) for state in past if name not in _idle(state)), getattr(ability, name)
        )
        for name in _idle(ability)
    }
    if regained.get("enemy", ability.enemy) not in names(scenario, "enemies"):
        regained["enemy"] = likeliest_called(scenario)
        if regained["enemy"] is None and kind["effect"] == "call":
            kind["effect"] = "note"
    return ability.fitted(**kind, **regained)


def _idle(ability: Ability) -> dict[str, str]:
    return ruled_out(ability.when, ability.who, ability.effect)


def carriers(scenario: Scenario, name: str | None = None) -> list[Carrier]:
    """The dolls, enemies and gear that list this ability; with no name, all of them."""
    return [
        (list_name, entry.name)
        for list_name in CARRIER_LISTS
        for entry in getattr(scenario, list_name)
        if name is None or name in entry.abilities
    ]


def with_carriers(
    scenario: Scenario, name: str, ticked: Sequence[Carrier], shown: Sequence[Carrier]
) -> Scenario:
    """After the carriers `shown` have become those `ticked`. The others are left as they are."""
    for list_name, owner in sorted({*ticked} ^ {*shown}):
        if owner in (listed := names(scenario, list_name)):
            now, was = ([name], []) if (list_name, owner) in ticked else ([], [name])
            scenario = with_ticked(scenario, (list_name, listed.index(owner), "abilities"), now, was)
    return scenario
