"""Maps of some hundreds of segments, such as GMs import."""

import math
import random
from itertools import product

from rules.maps.ground import place_list
from rules.muster import muster
from rules.plan.plans import BattleMap
from rules.plan.walls import Wall


def rooms(columns=5, rows=4, seed=1):
    """Rooms with cut corners and a pillar in some, joined by corridors. Most of the doors are shut."""
    dice, walls, pitch, half, lane = random.Random(seed), [], 18, 7, 1.5
    joined = {
        ((x, y), (x + 1, y))
        for x, y in product(range(columns - 1), range(rows))
        if y == 1 or dice.random() < 0.6
    }
    joined |= {
        ((x, y), (x, y + 1))
        for x, y in product(range(columns), range(rows - 1))
        if x % 2 == 0 or dice.random() < 0.5
    }
    for room, (across, down) in product(
        product(range(columns), range(rows)), ((1, 0), (0, 1), (-1, 0), (0, -1))
    ):

        def at(ahead, aside, room=room, across=across, down=down):
            x, y = ((each + 0.5) * pitch for each in room)
            return x + across * ahead - down * aside, y + down * ahead + across * aside

        def add(*spots, door=None):
            walls.append(Wall(points=[at(*spot) for spot in spots], door=door))

        other, corner = (room[0] + across, room[1] + down), ((half, half - 1), (half - 1, half))
        if (room, other) in joined or (other, room) in joined:
            add((half, 1 - half), (half, -lane))
            add((half, lane), *corner)
        else:
            add((half, 1 - half), *corner)
        if (room, other) in joined:
            add((half, lane), (pitch - half, lane))
            add((half, -lane), (pitch - half, -lane))
            add((half, -lane), (half, lane), door=dice.choice(["closed", "closed", "open"]))
        if across == 1 and dice.random() < 0.3:
            add((3, 3), (4.5, 3), (4.5, 4.5), (3, 4.5), (3, 3))
    return BattleMap(width=columns * pitch, height=rows * pitch, walls=walls)


def cave(segments=300, seed=1):
    """A ragged cavern round a few masses of rock."""
    dice, size = random.Random(seed), math.sqrt(segments / 300)

    def ring(x, y, across, down, count, rough):
        phases = [dice.uniform(0, math.tau) for _ in range(2)]
        spots = []
        for angle in (math.tau * at / count for at in range(count)):
            swell = 1 + 0.08 * math.sin(3 * angle + phases[0]) + 0.05 * math.sin(7 * angle + phases[1])
            swell += dice.uniform(-rough, rough)
            spots.append(
                (round(x + across * swell * math.cos(angle), 2), round(y + down * swell * math.sin(angle), 2))
            )
        return Wall(points=[*spots, spots[0]])

    width, height, rocks = round(90 * size), round(60 * size), segments // 50
    walls = [ring(width / 2, height / 2, width * 0.43, height * 0.43, segments - 24 * rocks, 0.025 / size)]
    for rock in range(rocks):
        cm, angle = math.sqrt((rock + 0.3) / rocks), rock * 2.4
        x, y = width * (0.5 + 0.24 * cm * math.cos(angle)), height * (0.5 + 0.27 * cm * math.sin(angle))
        walls.append(ring(x, y, 3.5, 3.5, 24, 0.1))
    return BattleMap(width=width, height=height, walls=walls)


def fought_on(scenario, table, party, enemies, size="large"):
    """Each side stands round its point."""
    fight = scenario.cycles[0].fight(size)
    places = {"party": [], "enemies": [], "allies": []}
    for fighter in muster(scenario, fight).fighters:
        own, (x, y) = places[place_list(fighter)], enemies if fighter.side else party
        column, row = divmod(len(own), 3)
        own.append({"name": fighter.sheet, "x": x + (column - 1) * 2.6, "y": y + (row - 1) * 2.6})
    return scenario.with_fight(0, size, fight.but(map=table.but(**places)))


def in_rooms(scenario, size="large", **how):
    return fought_on(scenario, rooms(**how), (27, 27), (63, 27), size)


def in_cave(scenario, size="large", **how):
    table = cave(**how)
    return fought_on(
        scenario, table, (table.width * 0.21, table.height / 2), (table.width * 0.79, table.height / 2), size
    )


def scattered(seed):
    """Walls, doors and rectangles at random, which cross and hem each other in."""
    dice, walls = random.Random(seed), []
    for _ in range(10):
        spots = [(dice.uniform(5, 85), dice.uniform(5, 55))]
        for _ in range(dice.randint(1, 3)):
            x, y = (cm + dice.uniform(-18, 18) for cm in spots[-1])
            spots.append((min(max(x, 0), 90), min(max(y, 0), 60)))
        walls.append(Wall(points=spots, door=dice.choice([None, None, "open", "closed"])))
    boxes = [
        {"kind": kind, "x": dice.randrange(80), "y": dice.randrange(50), "width": 8, "height": 6}
        for kind in ("wall", "gap", "light")
    ]
    return BattleMap(walls=walls, terrain=boxes)
