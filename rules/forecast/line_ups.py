"""The line-ups that the balancer may try: counts and tiers within the book's guidance (§1-2, §A)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from rules.forecast.casting import Roles, bulk_of, enemy_uses, recruits, roles_in
from rules.plan.creation import USUAL_TOUGHNESS, WOUND_TIERS, wound_tier
from rules.plan.limits import MAX_FIGHTERS
from rules.plan.plans import Fight, FightSize, Group, Scenario
from rules.plan.tiers import Tiers, bulk, tiers_of, with_tiers
from rules.plan.underway import is_over
from rules.regrouping import with_groups

# One `Tiers` for each group of a `Space`. A count of 0 leaves the group out.
LineUp = tuple[Tiers, ...]

RANK_AND_FILE = range(WOUND_TIERS["normal"].start, WOUND_TIERS["tanky"].stop)
BOSS = WOUND_TIERS["boss"]
# More than this is no fun to run, whatever its grade.
ENEMIES_A_DOLL = 5
# How many of the roster's enemies of each tier an empty fight is filled from.
CHOICES = {"normal": 3, "tanky": 2, "boss": 2}
LEAVING_OUT = 4.0


def _within(value: int, allowed: range) -> int:
    return min(max(value, allowed.start), allowed.stop - 1)


@dataclass(frozen=True)
class Space:
    scenario: Scenario  # with only the dolls who attend
    fight: Fight
    groups: tuple[Group, ...]
    planned: LineUp
    is_fresh: bool  # the fight was empty, and the groups are picked from the roster
    bulks: range  # keeps the small fight smaller than the large
    most_enemies: int
    roles: Roles = field(default=Roles(), kw_only=True)

    @classmethod
    def of(cls, scenario: Scenario, cycle_index: int, size: FightSize) -> "Space":
        cycle = scenario.cycles[cycle_index]
        fight, other = cycle.fight(size), cycle.large if size == "small" else cycle.small
        room = MAX_FIGHTERS - len(scenario.party) - fight.ally_count  # a file's limit counts the absent too
        scenario = scenario.attending(cycle)
        groups, roles = fight.enemies or _from_roster(scenario, fight, size), roles_in(scenario, fight)
        # A small fight that is over cannot shrink, and a battered party may need less than it.
        rival, endless = 0 if is_over(cycle, "small") else bulk_of(scenario, other), 10**6
        bulks = range(1, rival or endless) if size == "small" else range(rival + 1, endless)
        idle = sum(groups[index].count for index in roles.idle)
        usual = ENEMIES_A_DOLL * len(scenario.party) + fight.objective.rout_at
        most = min(max(usual, 2 * (fight.enemy_count - idle)) + idle, room)
        planned = tuple(tiers_of(scenario, group) for group in groups)
        return cls(scenario, fight, groups, planned, not fight.enemies, bulks, most, roles=roles)

    @property
    def is_frozen(self) -> bool:
        """With every group locked, the GM wants the fight left as it is."""
        played = [group for at, group in enumerate(self.fight.enemies) if at not in self.roles.idle]
        return bool(played) and all(group.locked for group in played)

    def bulk(self, line_up: LineUp) -> int:
        return bulk(tiers for index, tiers in enumerate(line_up) if index not in self.roles.idle)

    def fight_of(self, line_up: LineUp) -> Fight:
        groups = [
            group if self._is_fixed(index) else with_tiers(self.scenario, group, tiers)
            for index, (group, tiers) in enumerate(zip(self.groups, line_up, strict=True))
            if tiers.count
        ]
        return with_groups(self.fight, tuple(groups))

    def _is_fixed(self, index: int) -> bool:
        return self.groups[index].locked or index in self.roles.idle

    def _leaders(self) -> list[int]:
        """The groups that may be the bulk of the fight."""
        return [
            index
            for index, group in enumerate(self.groups)
            if not (group.locked or group.on_call or self._is_boss(index))
        ]

    def _is_boss(self, index: int) -> bool:
        return wound_tier(self.planned[index].wound) == "boss"

    def _choices(self, index: int) -> tuple[range, range, range]:
        """The counts, wounds and toughnesses of an unlocked group. A boss stays a boss, and gets no twin."""
        least = int(self.groups[index].name == self.fight.objective.target or index in self.roles.needed)
        if self._is_boss(index):
            return range(least, self.planned[index].count + 1), BOSS, USUAL_TOUGHNESS
        return range(least, self.most_enemies + 1), RANK_AND_FILE, USUAL_TOUGHNESS

    def _fitted(self, index: int, tiers: Tiers) -> Tiers:
        if self._is_fixed(index):
            return self.planned[index]
        fitted = Tiers(*map(_within, tiers, self._choices(index)))
        # One spelling for "left out", so that equal line-ups compare equal.
        return fitted if fitted.count else self.planned[index]._replace(count=0)

    def fit(self, line_up: LineUp) -> LineUp:
        return tuple(self._fitted(index, tiers) for index, tiers in enumerate(line_up))

    def allows(self, line_up: LineUp) -> bool:
        """Enemies so few that they give up at once are no fight."""
        fits = self.bulk(line_up) in self.bulks and sum(t.count for t in line_up) <= self.most_enemies
        due = sum(t.count for group, t in zip(self.groups, line_up, strict=True) if not group.on_call)
        return fits and due > self.fight.objective.rout_at

    def upheaval(self, line_up: LineUp) -> float:
        """How far it is from what the GM planned, or from the roster's sheets and a modest table."""
        total = 0.0
        for planned, tiers in zip(self.planned, line_up, strict=True):
            if tiers.count == 0:
                total += 0 if self.is_fresh else LEAVING_OUT
                continue
            total += abs(tiers.count - planned.count) * (0.25 if self.is_fresh else 0.5)
            total += 1.5 * abs(tiers.wound - planned.wound) + abs(tiers.toughness - planned.toughness)
        return total

    def recipes(self) -> list[LineUp]:
        """Different mixes to scale up and down: as planned, tougher, frailer, and each group in the lead."""
        if self.is_fresh:
            recipes = list(self._mixes())
        else:
            recipes = [
                tuple(Tiers(t.count, t.wound + wound, t.toughness + toughness) for t in self.planned)
                for wound, toughness in ((0, 0), (1, 0), (0, 1), (-1, -1), (2, 1))
            ]
            recipes += [
                tuple(
                    t._replace(count=self.most_enemies if i == lead else 1)
                    for i, t in enumerate(self.planned)
                )
                for lead in self._leaders()[:3]
            ]
        return list(dict.fromkeys(map(self.fit, recipes)))

    def _mixes(self) -> Iterator[LineUp]:
        normal, tanky, boss = (
            [i for i, tiers in enumerate(self.planned) if wound_tier(tiers.wound) == tier] for tier in CHOICES
        )
        troops = normal or tanky
        mixes = [
            [{leader: 1, trooper: 3} for leader in boss for trooper in troops] or [{i: 1} for i in boss],
            [{trooper: 3, heavy: 1} for heavy in tanky for trooper in normal],
            [{trooper: 1} for trooper in troops],
        ]
        for mix in islice((mix for row in zip_longest(*mixes) for mix in row if mix), 8):
            yield tuple(tiers._replace(count=mix.get(i, 0)) for i, tiers in enumerate(self.planned))

    def ladder(self, recipe: LineUp) -> list[LineUp]:
        """The recipe from its fewest enemies to its most, adding one at a time in its proportions."""
        used = [i for i, tiers in enumerate(recipe) if tiers.count and not self._is_fixed(i)]
        counts = [0 if i in used else tiers.count for i, tiers in enumerate(recipe)]
        rungs = []
        while True:
            rungs.append(self.fit(tuple(t._replace(count=n) for t, n in zip(recipe, counts, strict=True))))
            growing = [i for i in used if counts[i] + 1 in self._choices(i)[0]]
            if not growing or sum(counts) >= self.most_enemies:
                return [rung for rung in dict.fromkeys(rungs) if self.allows(rung)]
            # Every group is there, the weakest first, before any has a second member.
            pick = min(growing, key=lambda i: (counts[i] / recipe[i].count, recipe[i].wound))
            counts[pick] += 1

    def ladders_with_no_boss(self) -> list[list[LineUp]]:
        """Of the recipes that have a boss who may be left out."""
        recipes = self.recipes()
        without = dict.fromkeys(
            self.fit(tuple(t._replace(count=0) if self._is_boss(i) else t for i, t in enumerate(recipe)))
            for recipe in recipes
        )
        return [ladder for each in without if each not in recipes and (ladder := self.ladder(each))]

    def neighbours(self, line_up: LineUp, direction: int) -> list[LineUp]:
        """One count or tier higher (`direction` 1) or lower (−1) than a line-up that fits."""
        changed = (
            (*line_up[:i], self._fitted(i, tiers._replace(**{name: value + direction})), *line_up[i + 1 :])
            for i, tiers in enumerate(line_up)
            for name, value in tiers._asdict().items()
            if tiers.count or not self.is_fresh
        )
        return [each for each in dict.fromkeys(changed) if each != line_up and self.allows(each)]


def _from_roster(scenario: Scenario, fight: Fight, size: FightSize) -> tuple[Group, ...]:
    """The least used armed enemies of each tier. A boss waits for the large fight, unless it is alone."""
    uses, roster = enemy_uses(scenario), recruits(scenario, fight)
    roster = [enemy for enemy in roster if enemy.weapons] or roster
    roster.sort(key=lambda enemy: uses[enemy.name])
    if size == "small":
        roster = [enemy for enemy in roster if wound_tier(enemy.wound) != "boss"] or roster
    return tuple(
        Group(name=enemy.name)
        for tier, most in CHOICES.items()
        for enemy in [enemy for enemy in roster if wound_tier(enemy.wound) == tier][:most]
    )
