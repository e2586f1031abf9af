"""A duel worked out exactly, as a Markov chain over turns. It shares no code with the rules, on purpose.

It reads the plain data of a scenario file. One doll and one enemy stand close and in the open, with equal
cognition and no supercharger. Each turn is one aimed burst or, for the unarmed, their action.
"""

from collections import Counter
from fractions import Fraction
from functools import cache

DOLL, ENEMY = 0, 1
WHOLE_FIGHT = 99
ROUNDS = 30


class Turn:
    """Plays from a state along one path of passes and failures, and notes the paths that branch off it."""

    def __init__(self, duel, state, round, path):
        self.duel, self.round, self.path = duel, round, list(path)
        self.first, wounds, spent, borne, self.waits = state
        self.wounds, self.spent, self.borne = list(wounds), Counter(dict(spent)), dict(borne)
        self.weight, self.asked, self.branches, self.taken, self.due = Fraction(1), 0, [], 0, set()

    @property
    def state(self):
        counts = (frozenset(each.items()) for each in (self.spent, self.borne))
        return self.first, tuple(self.wounds), *counts, self.waits

    def passes(self, faces):
        if not 0 < faces < 6:
            return faces > 0
        if self.asked == len(self.path):
            self.branches.append([*self.path, False])
            self.path.append(True)
        passed, self.asked = self.path[self.asked], self.asked + 1
        self.weight *= Fraction(faces if passed else 6 - faces, 6)
        return passed

    def sheet(self, who):
        was_relieved = who == ENEMY and self.duel.reserve and not self.waits
        return self.duel.reserve if was_relieved else self.duel.sheets[who]

    def abilities(self, who, when):
        held = (self.duel.abilities[name] for name in self.sheet(who).get("abilities", ()))
        return [ability for ability in held if ability["when"] == when]

    def holds(self, who, ability):
        is_hurt = self.wounds[who] <= ability.get("wound_at_most", WHOLE_FIGHT)
        has_use = self.spent[who, ability["name"]] < ability.get("uses", 1)
        return is_hurt and is_its_round(ability, self.round) and has_use

    def bonus(self, who, key):
        names = {name for bearer, name in self.borne if bearer == who}
        for carrier in (DOLL, ENEMY):
            standing = self.abilities(carrier, "always")
            names |= {a["name"] for a in standing if touched(carrier, a) == who and self.holds(carrier, a)}
        return sum(self.duel.abilities[name].get("modifiers", {}).get(key, 0) for name in names)

    def hurt(self, by, whom, amount):
        lost = min(amount, self.wounds[whom])
        self.wounds[whom] -= lost
        self.taken += lost * (whom == DOLL)
        if lost:
            self.due.add((whom, "takes_wound" if self.wounds[whom] else "falls"))
            self.due |= {(by, "deals_wound")} if by != whom else set()

    def hit(self, by, whom, penetration, damage):
        armour = self.sheet(whom)["toughness"] + self.bonus(whom, "toughness")
        if self.passes(6 - armour + penetration + self.bonus(by, "penetration")):
            self.hurt(by, whom, damage + self.bonus(by, "damage"))

    def fire(self, who, ability):
        passed = self.passes(7 - ability.get("die_at_least", 1))
        if "uses" in ability and (passed or ability["when"] == "action"):
            self.spent[who, ability["name"]] += 1
        whom, effect, amount = touched(who, ability), passed and ability["effect"], ability.get("amount", 1)
        if effect == "heal" and (whom == DOLL or self.wounds[whom]):
            self.wounds[whom] = min(self.wounds[whom] + amount, self.sheet(whom)["wound"])
        elif effect == "wound":
            self.hurt(who, whom, amount)
        elif effect == "blast":
            self.hit(who, whom, ability.get("penetration", 0), amount)
        elif effect == "modify":
            self.borne[whom, ability["name"]] = ability.get("turns", WHOLE_FIGHT)
        elif effect == "call" and self.waits:
            # Whatever its initiative, the newcomer's turn comes before the doll's next.
            self.waits, self.wounds[ENEMY] = False, self.duel.reserve["wound"]
        return passed

    def settle(self):
        fired = set()
        while self.due:
            who, when = min(self.due, key=lambda due: due[0] != self.first)
            self.due.remove((who, when))
            for ability in self.abilities(who, when):
                is_able = (self.wounds[who] or when == "falls") and (who, ability["name"]) not in fired
                if is_able and self.holds(who, ability) and self.fire(who, ability):
                    fired.add((who, ability["name"]))

    def open(self, who):
        if not self.duel.is_ambushed[who]:
            self.due.add((who, "opening"))
            self.settle()

    def play(self, who):
        for (bearer, name), turns in self.borne.items():
            self.borne[bearer, name] = turns - (bearer == who and turns != WHOLE_FIGHT)
        self.due.add((who, "turn_start"))
        self.settle()
        foe, gun = 1 - who, self.duel.weapons.get((*self.sheet(who).get("weapons", ()), None)[0])
        for shot in range(gun.get("rate", 1)) if gun else ():
            aim = self.sheet(who)["precision"] - shot + self.bonus(who, "shot") - self.bonus(foe, "cover")
            if all(self.wounds) and self.passes(aim):
                self.hit(who, foe, gun["penetration"], gun.get("damage", 1))
                self.settle()
        if not gun and all(self.wounds):
            self.due.add((who, "action"))
            self.settle()
        self.borne = {key: turns for key, turns in self.borne.items() if turns > 0}


def touched(carrier, ability):
    return carrier if ability.get("who", "self") == "self" else 1 - carrier


def is_its_round(ability, round):
    since = max(round, 1) - ability.get("from_round", 1)
    return since >= 0 and since % ability.get("every", 1) == 0


class Duel:
    def __init__(self, file):
        self.weapons, self.abilities = ({e["name"]: e for e in file[key]} for key in ("weapons", "abilities"))
        self.sheets = file["party"][0], file["enemies"][0]
        self.reserve = (*file["enemies"], None)[1]
        ambusher = file["cycles"][0]["small"].get("ambush")
        self.is_ambushed = ambusher == "enemies", ambusher == "party"

    def figures(self):
        """The chance to win within `ROUNDS`, and the doll's mean wounds."""

        @cache
        def outcomes(state, round, place):
            found, taken, paths = Counter(), 0, [[]]
            while paths:
                turn = Turn(self, state, round, paths.pop())
                (turn.play if round else turn.open)(turn.first ^ place)
                found[turn.state] += turn.weight
                taken, paths = taken + turn.weight * turn.taken, paths + turn.branches
            return found, taken

        def timing(round):
            return round > 0, [is_its_round(ability, round) for ability in self.abilities.values()]

        start = tuple(sheet["wound"] for sheet in self.sheets), frozenset(), frozenset(), bool(self.reserve)
        # A tie on the die goes to the doll.
        states = {(DOLL, *start): Fraction(21, 36), (ENEMY, *start): Fraction(15, 36)}
        win = wounds = Fraction(0)
        for round in range(ROUNDS + 1):
            alike = next(earlier for earlier in range(round + 1) if timing(earlier) == timing(round))
            for place in (0, 1):
                after = Counter()
                for state, weight in states.items():
                    found, taken = outcomes(state, alike, place)
                    wounds += weight * taken
                    for new, share in found.items():
                        after[new] += weight * share
                win += sum(weight for (_, (doll, foe), *_), weight in after.items() if doll and not foe)
                states = {state: weight for state, weight in after.items() if all(state[1])}
        return win, wounds
