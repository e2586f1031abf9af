"""What the cycle's balancer may try once counts and tiers of the planned groups have failed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from rules.forecast.casting import enemy_uses, recruits
from rules.forecast.guessing import might
from rules.forecast.line_ups import RANK_AND_FILE, LineUp, Space
from rules.plan.creation import USUAL_TOUGHNESS, wound_tier
from rules.plan.plans import Fight, Group
from rules.plan.tiers import Tiers, tiers_of

MOST_TROOPS = 7
MOST_BOSSES = 3
NEWCOMER = 3.0
DISTANCES = (10, 20, 40, 60, 80)


@dataclass(frozen=True)
class Wider(Space):
    """A fight's groups, and after them others from the roster. Any one kind of trooper may take the lead."""

    own: int = 0  # how many of the groups the GM planned
    keeps_cast: bool = False  # every recipe has one of each of those

    @classmethod
    def beyond(cls, space: Space, *, keeps_cast: bool) -> "Wider":
        scenario = space.scenario
        uses, roster = enemy_uses(scenario), recruits(scenario, space.fight)
        present = {group.name for group in space.groups}
        troops = [each for each in roster if each.weapons and wound_tier(each.wound) != "boss"]
        room = max(MOST_TROOPS - sum(each.name in present for each in troops), 2)
        absent = sorted((each.name for each in troops if each.name not in present), key=uses.__getitem__)
        groups = (*space.groups, *(Group(name=name) for name in absent[:room]))
        planned = tuple(tiers_of(scenario, group) for group in groups)
        own = 0 if space.is_fresh else len(space.groups)
        # As for a planned fight, a step may bring in a group that is left out.
        limits = space.bulks, space.most_enemies
        return cls(scenario, space.fight, groups, planned, False, *limits, own, keeps_cast, roles=space.roles)

    def with_bosses(self) -> "Wider":
        """With the roster's other bosses as its last groups."""
        present = {group.name for group in self.groups}
        roster = recruits(self.scenario, self.fight)
        bosses = (each for each in roster if each.weapons and wound_tier(each.wound) == "boss")
        added = [Group(name=each.name) for each in bosses if each.name not in present][:MOST_BOSSES]
        planned = (*self.planned, *(tiers_of(self.scenario, group) for group in added))
        return replace(self, groups=(*self.groups, *added), planned=planned)

    def lone_ladders(self) -> list[list[LineUp]]:
        """For each group, all that it may field alone, beside any that must stay: about weakest first."""
        nobody = tuple(tiers._replace(count=0) for tiers in self.planned)
        ladders = []
        for at in range(len(nobody)):
            sizes = [Tiers(*size) for size in product(*self._choices(at)) if size[0]]
            sizes.sort(key=lambda tiers: tiers.count * float(might(tiers.wound, tiers.toughness)))
            alone = dict.fromkeys(self.fit((*nobody[:at], size, *nobody[at + 1 :])) for size in sizes)
            ladders.append(list(filter(self.allows, alone)))
        return [ladder for ladder in ladders if ladder]

    def upheaval(self, line_up: LineUp) -> float:
        own = replace(self, planned=self.planned[: self.own])
        others = replace(self, planned=self.planned[self.own :], is_fresh=True)
        newcomers = sum(tiers.count > 0 for tiers in line_up[self.own :])
        return (
            Space.upheaval(own, line_up[: self.own])
            + Space.upheaval(others, line_up[self.own :])
            + NEWCOMER * newcomers
        )

    def recipes(self) -> list[LineUp]:
        cast = [
            tiers._replace(count=int(self.keeps_cast and index < self.own))
            for index, tiers in enumerate(self.planned)
        ]
        leaders = self._leaders()
        recipes = (
            (*cast[:lead], Tiers(self.most_enemies, wound, toughness), *cast[lead + 1 :])
            for lead, wound, toughness in product(leaders[-MOST_TROOPS:], RANK_AND_FILE, USUAL_TOUGHNESS)
        )
        return list(dict.fromkeys(map(self.fit, recipes)))


def other_ground(fight: Fight) -> Iterator[Fight]:
    """The fight at another opening distance, or with other cover for one side. A map settles both.

    The distance stays where it is also the way to the objective's place.
    """
    if fight.map is None:
        if fight.objective.kind not in ("reach", "operate") or fight.objective.distance is not None:
            yield from (fight.but(distance=distance) for distance in DISTANCES if distance != fight.distance)
        for (side, planned), level in product(fight.cover, ("none", "light", "heavy")):
            if level != planned:
                yield fight.but(cover=fight.cover.but(**{side: level}))


def far_grounds(fight: Fight) -> Iterator[Fight]:
    """Every blend of the planned distance and covers with their extremes, of those that may change."""
    others = list(other_ground(fight))
    distances = {each.distance for each in others} & {DISTANCES[0], DISTANCES[-1]}
    extremes = ("none", "heavy") if others else ()
    covers = (dict.fromkeys((planned, *extremes)) for planned in (fight.cover.party, fight.cover.enemies))
    for distance, party, enemies in product(sorted({fight.distance, *distances}), *covers):
        yield fight.but(distance=distance, cover=fight.cover.but(party=party, enemies=enemies))


def ground_changes(planned: Fight, fight: Fight) -> int:
    covers = zip(planned.cover, fight.cover, strict=True)
    return (planned.distance != fight.distance) + sum(was != now for was, now in covers)
