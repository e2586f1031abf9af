"""Plays the core with scripted dice, so that a test reads as a few lines of play.

game = Game(hana=doll("Rifle", precision=4), drone=enemy(), distance=20)
game.turn(game.hana).do(Act.AIMED, game.drone, dice=[3, 2])
assert game.drone.status == Status.DEAD
"""

from contextlib import contextmanager

from rules.core.actions import act
from rules.core.codes import NOBODY, UNSET, Layout, Refusal, Status
from rules.core.dice import accepts
from rules.core.injuries import fall
from rules.core.legality import firm_refusal, refusal
from rules.core.opening import open_fight
from rules.core.state import Action, Measure, is_standing
from rules.core.turns import next_turn
from rules.muster import enlist, equip, muster
from rules.plan.plans import Fight, Scenario
from rules.plan.rulings import Rulings
from rules.plan.sheets import Doll, Enemy
from tests.samples import sample

_STOCK = sample("reference")
_GEAR = {item.name for item in _STOCK.gear}


def _kit(items):
    return {"weapons": [i for i in items if i not in _GEAR], "gear": [i for i in items if i in _GEAR]}


def doll(*items, **stats):
    """A doll that carries these items of the reference scenario's armoury."""
    return Doll(name="?", **_kit(items), **stats)


def enemy(*items, **stats):
    return Enemy(name="?", **_kit(items), **stats)


def cast(**given):
    """A scenario of one cycle whose large fight holds every enemy given; its small fight is empty.

    A keyword names a fighter, a ruling or a field of the fight. `groups` adds to a group, by enemy's name.
    `abilities` are the scenario's, and `allies` names the enemies that fight for the party.
    """
    groups, armoury = given.pop("groups", {}), given.pop("armoury", ())
    abilities, allies = given.pop("abilities", ()), given.pop("allies", ())
    sheets = [sheet.but(name=name) for name, sheet in given.items() if isinstance(sheet, Doll | Enemy)]
    rest = {name: value for name, value in given.items() if not isinstance(value, Doll | Enemy)}
    rulings = {name: rest.pop(name) for name in list(rest) if name in Rulings.model_fields}
    enemies = [sheet for sheet in sheets if isinstance(sheet, Enemy)]
    lineup = [{"name": sheet.name, **groups.get(sheet.name, {})} for sheet in enemies]
    sides = {
        "enemies": [group for group in lineup if group["name"] not in allies],
        "allies": [group for group in lineup if group["name"] in allies],
    }
    return Scenario(
        rulings=rulings,
        weapons=(*_STOCK.weapons, *armoury),
        gear=_STOCK.gear,
        abilities=abilities,
        party=[sheet for sheet in sheets if isinstance(sheet, Doll)],
        enemies=enemies,
        cycles=[{"large": Fight(**{**sides, "distance": 10, **rest})}],
    )


class Script:
    """Dice that show the given faces. Choices take the given answers, then the usual ones.

    Asked for a distance, the tape shows the given readings, then whatever is known already.
    """

    def __init__(self, battle):
        self.battle = battle
        self.faces, self.answers, self.readings, self.measured = [], [], [], []
        self.checks, self.events, self.news, self.rolls, self.choices, self.declared = [], [], [], [], [], []

    def roll(self, roll, who):
        self.rolls.append((roll, who))
        assert self.faces, f"no die is left for {roll!r}"
        return self.faces.pop(0)

    def passes(self, check):
        self.checks.append(check)
        return accepts(check, self.roll(check.roll, check.who))

    def choose(self, choice, who, whom, usual):
        self.choices.append((choice, who, whom, usual))
        return self.answers.pop(0) if self.answers else usual

    def measure(self, who, whom, cm):
        if cm == UNSET:
            self.measured.append((who, whom))
            cm = self.readings.pop(0) if self.readings else UNSET
        if cm != UNSET and self.battle.set_up.layout == Layout.TAPE:
            for one, other in ((who, whom), (whom, who)):
                self.battle.fighters[one].measures.insert(0, Measure(other, cm))

    def declare(self, who, action):
        self.declared.append((who, action))

    def tell(self, event, who, whom, amount):
        self.events.append(event)
        self.news.append((event, who, whom, amount))


class Game:
    """A fight of `cast(...)`, its fighters as attributes. Unless `at` places them, they are lined up."""

    def __init__(self, at=None, layout=Layout.LINES, **given):
        scenario = cast(**given)
        self.battle = muster(scenario, scenario.cycles[0].large, layout)
        self.dice = Script(self.battle)
        vars(self).update((fighter.name, fighter) for fighter in self.battle.fighters)
        for name, point in (at or {}).items():
            vars(self)[name].x, vars(self)[name].y = point

    @contextmanager
    def rolling(self, *faces, choose=(), readings=()):
        """Every face, answer and reading must be used, and no more."""
        self.dice = Script(self.battle)
        self.dice.faces, self.dice.answers, self.dice.readings = list(faces), list(choose), list(readings)
        yield self.dice
        assert not self.dice.faces, f"unused dice: {self.dice.faces}"
        assert not self.dice.answers, f"unused answers: {self.dice.answers}"
        assert not self.dice.readings, f"unused readings: {self.dice.readings}"

    def run(self, rule, *fighters, dice=()):
        """Calls a rule of the form `rule(battle, *fighters, dice)`."""
        with self.rolling(*dice) as script:
            rule(self.battle, *fighters, script)
        return self

    def open(self, *dice):
        return self.run(open_fight, dice=dice)

    def add(self, **sheets):
        """The GM adds fighters to a fight that has begun. They wait to arrive."""
        for name, sheet in sheets.items():
            vars(self)[name] = fighter = equip(_STOCK, sheet.but(name=name))
            fighter.status = Status.WAITING
            enlist(self.battle, fighter)
        return self

    def drop(self, fighter):
        """Takes a fighter to wound 0."""
        fighter.wound = 0
        return self.run(fall, fighter)

    def next(self, *dice):
        """Ends the turn. Returns who is up, if anyone."""
        self.run(next_turn, dice=dice)
        return None if self.battle.current == NOBODY else self.actor

    def turn(self, fighter, dice=()):
        """Passes turns until that fighter's next one. With no initiative rolled, they go in list order."""
        assert is_standing(fighter)
        with self.rolling(*dice) as script:
            next_turn(self.battle, script)
            while self.battle.current != fighter.id:
                next_turn(self.battle, script)
        return self

    @property
    def actor(self):
        return self.battle.fighters[self.battle.current]

    def action(self, kind, target=None, weapon=0, to=None, by=None, **tape):
        """A move goes `to` a point, or `by` so many cm across the table."""
        x, y = to or (self.actor.x + (by or 0), self.actor.y)
        return Action(kind, NOBODY if target is None else target.id, weapon, x, y, **tape)

    def why_not(self, *what, **how):
        return refusal(self.battle, self.actor, self.action(*what, **how))

    def do(self, *what, dice=(), choose=(), readings=(), overruled=Refusal.ALLOWED, **how):
        """The fighter whose turn it is takes an action that is legal, unless the GM overruled a refusal."""
        action = self.action(*what, **how)
        assert self.why_not(*what, **how) == overruled
        assert firm_refusal(self.battle, self.actor, action) == Refusal.ALLOWED
        with self.rolling(*dice, choose=choose, readings=readings) as script:
            act(self.battle, self.actor, action, script)
        return self

    def needed(self, roll):
        """The lowest passing face of each such roll in the last thing done."""
        return [check.lowest for check in self.dice.checks if check.roll == roll]

    def name_of(self, fighter_id):
        return None if fighter_id == NOBODY else self.battle.fighters[fighter_id].name

    def _by_name(self, records):
        return [(kind, self.name_of(who), self.name_of(whom), rest) for kind, who, whom, rest in records]

    def told(self):
        """Each event of the last thing done, with who, whom and the amount."""
        return self._by_name(self.dice.news)

    def asked(self):
        """Each choice in the last thing done, with who, about whom, and the usual answer."""
        return self._by_name(self.dice.choices)

    def checked(self):
        """Each roll to pass or fail in the last thing done, with who and against whom."""
        return [(one.roll, self.name_of(one.who), self.name_of(one.whom)) for one in self.dice.checks]
