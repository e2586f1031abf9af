"""What the GM's sheet says of a cycle's scenes."""

from typing import NamedTuple

from rules.core.scenes import may_roll, scene_check
from rules.forecast.scene_figures import scene_figures
from rules.muster.scenes import staged
from rules.odds.scenes import party_alone, scene_odds
from rules.plan.plans import Cycle, Scenario
from rules.plan.scenes import SceneTime
from scenarios.handouts.print_sheet.against import short
from scenarios.text.catalogue import Language, say
from scenarios.text.rolls import percent
from scenarios.text.scene_figures import title_at
from scenarios.text.scenes import scene_lines


class SceneCard(NamedTuple):
    at: SceneTime
    title: str
    chance: str  # empty with no check
    needs: dict[str, str]  # each doll's die
    lines: list[str]
    briefing: str
    notes: str


def scene_cards(language: Language, scenario: Scenario, index: int, planned: Cycle) -> list[SceneCard]:
    """Those still ahead in `scenario`, in the order of play."""
    cycle = scenario.cycles[index]
    party = party_alone(scenario.attending(cycle))
    cards = []
    for each in scene_figures(scenario, cycle, None, planned):
        scene, chance, needs = each.scene, "", {}
        if scene.check and (rolls := scene_odds(party, scene).rolls):
            key = f"print.scene.{scene.check.who}"
            chance = say(language, key, chance=percent(each.chance), name=rolls[0][0].name)
            needs = {
                doll.name: short(language, scene_check(party, staged(scene), doll))
                for doll in filter(may_roll, party.fighters)
            }
        title, lines = title_at(language, scene, each.place), scene_lines(language, scene)
        cards.append(SceneCard(scene.at, title, chance, needs, lines, scene.briefing, scene.notes))
    return cards
