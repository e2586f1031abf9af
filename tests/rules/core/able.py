"""Fights whose abilities are written in place.

game = able(hana=doll("Rifle"), drone=has(enemy(), burst={"when": "falls", "who": "foes", "effect": "wound"}))
"""

from typing import NamedTuple

from rules.core.abilities import settle
from rules.core.codes import Event
from rules.core.injuries import wound
from rules.plan.abilities import Ability
from tests.rules.play import Game


class _Carrier(NamedTuple):
    sheet: object
    abilities: list


def has(sheet, **abilities):
    written = [Ability(name=name, **fields) for name, fields in abilities.items()]
    return _Carrier(sheet.but(abilities=list(abilities)), written)


def written_out(given):
    """The keywords of `cast`, with each ability in the scenario's list."""
    carriers = {name: value for name, value in given.items() if isinstance(value, _Carrier)}
    abilities = {ability.name: ability for carrier in carriers.values() for ability in carrier.abilities}
    sheets = {name: carrier.sheet for name, carrier in carriers.items()}
    return {"abilities": list(abilities.values()), **given, **sheets}


def able(**given):
    return Game(**written_out(given))


def hurt(game, attacker, target, amount=1, **script):
    """A wound with no roll, and the chain that it sets off."""
    with game.rolling(*script.pop("dice", ()), **script) as dice:
        wound(game.battle, attacker, target, amount, dice)
        settle(game.battle, dice)
    return game


def fired(game):
    """The abilities that fired in the last thing done, as `carrier.ability`."""
    return [
        f"{game.name_of(who)}.{game.battle.fighters[who].abilities[int(index)].name}"
        for event, who, _, index in game.dice.news
        if event == Event.ABILITY_FIRED
    ]
