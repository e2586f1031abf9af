"""What the tracker draws on the map for whoever is up: its reach, ranges, needed rolls and areas."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pages.ui.words import language, plain
from rules.core.codes import Act
from rules.core.dice import FACES, passing_faces
from rules.core.geometry import Point, is_on_table
from rules.core.movement import allowance
from rules.core.situation import position
from rules.core.state import Arm, Battle, Fighter
from rules.core.weapons import RANGE_BANDS, range_penalty
from rules.maps.board import Catchment, reach
from rules.referee.offers import first_roll
from scenarios.handouts.map_svg import Drawing
from scenarios.handouts.map_tokens import RADIUS, add, ems
from scenarios.text import rolls


def draw_reach(drawing: Drawing, battle: Battle, mover: Fighter, kinds: list[Act]) -> None:
    """`kinds` come longest first, so that each lies on top of the last."""
    drawing.draw_reaches(
        reach(battle, position(mover), allowance(battle.rules, mover, kind)) for kind in kinds
    )


def draw_bands(drawing: Drawing, battle: Battle, shooter: Fighter, gun: Arm) -> None:
    for share in RANGE_BANDS:
        cm = gun.range * share
        add(drawing.guides, "circle", "band", cx=shooter.x, cy=shooter.y, r=cm)
        penalty = range_penalty(gun, cm)
        words = plain("map.play.band", cm=round(cm, 1), penalty=rolls.signed(-penalty) if penalty else "±0")
        if spot := next(_spots_on_circle(battle, position(shooter), cm, 6 * drawing.unit), None):
            add(drawing.guides, "text", "guide", words, x=spot.x, y=spot.y, font_size=1.9 * drawing.unit)


def _spots_on_circle(battle: Battle, centre: Point, radius: float, room: float) -> Iterator[Point]:
    """Where a label has room, nearest the table's top or bottom edge first: the fight is in the middle."""
    angles = (math.radians(degrees) for degrees in range(0, 360, 5))
    spots = [
        Point(centre.x + radius * math.cos(angle), centre.y + radius * math.sin(angle)) for angle in angles
    ]
    for spot in sorted(spots, key=lambda spot: -abs(spot.y - battle.set_up.height / 2)):
        corners = Point(spot.x - room, spot.y - room / 3), Point(spot.x + room, spot.y + room / 3)
        clear = all(math.dist(spot, position(fighter)) > room for fighter in battle.fighters)
        if clear and all(is_on_table(battle, corner) for corner in corners):
            yield spot


def draw_need(drawing: Drawing, battle: Battle, attacker: Fighter, weapon: int, target: Fighter) -> None:
    """As a badge on the target, and in full in its description."""
    token = drawing.tokens[target.id]
    check, refused = first_roll(battle, attacker, weapon, target)
    faces = passing_faces(check)
    if refused:
        short, words = "×", rolls.reason(language(), refused)
    else:
        short = "×" if faces == 0 else "✓" if faces == FACES else rolls.faces(language(), check)
        words = rolls.needs(language(), check)
    badge = add(
        token, "g", "needed refused" if refused else "needed", transform=f"scale({drawing.token_scale:.3f})"
    )
    width = max(ems(short), 0.8) * 1.9 + 0.7
    add(badge, "rect", x=RADIUS - 0.2, y=-RADIUS - 0.4, width=width, height=2.3, rx=0.4)
    add(badge, "text", text=short, x=RADIUS - 0.2 + width / 2, y=-RADIUS + 0.75)
    _describe_further(token, words)


def draw_range(drawing: Drawing, carrier: Fighter, cm: float) -> None:
    """How far off an ability may be aimed."""
    add(drawing.guides, "circle", "band", cx=carrier.x, cy=carrier.y, r=cm)


def draw_catchment(drawing: Drawing, catchment: Catchment | None) -> None:
    """The ground that an ability covers, and a ring round each fighter that it will catch."""
    if catchment is None:
        return
    if catchment.outline:
        points = " ".join(f"{x:.2f} {y:.2f}" for x, y in catchment.outline)
        add(drawing.guides, "path", "catchment", d=f"M{points}z")
    for id in catchment.caught:
        if (token := drawing.tokens.get(id)) is not None:
            # Under the tokens, so that it hides nobody's badge.
            radius = (RADIUS + 1.3) * drawing.token_scale
            add(drawing.guides, "circle", "caught", r=radius, transform=token.get("transform"))
            _describe_further(token, plain("map.play.caught"))


def _describe_further(token: Element, words: str) -> None:
    token[0].text = f"{token.get('aria-label')} · {words}"
    token.set("aria-label", token[0].text)
