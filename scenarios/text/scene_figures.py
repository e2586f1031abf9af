"""Words a scene's figures for the GM. Plain text."""

from rules.forecast.scene_figures import SceneFigures
from rules.plan.scenes import Scene
from scenarios.text.catalogue import Language, say
from scenarios.text.figures import share
from scenarios.text.rolls import percent
from scenarios.text.scenes import scene_lines, scene_title


def title_at(language: Language, scene: Scene, place: int | None) -> str:
    """With no `place` in the plan, it is the ambush that a played scene has left."""
    return say(language, "forecast.scenes.played") if place is None else scene_title(language, scene, place)


def scene_row(language: Language, figures: SceneFigures) -> dict[str, str]:
    """By the headings under `forecast.scenes`."""
    scene, passed = figures.scene, figures.passed
    return {
        "at": say(language, f"scenes.at.{scene.at}"),
        "title": title_at(language, scene, figures.place),
        "chance": percent(figures.chance) if scene.check else "–",
        "passed": share(language, passed, figures.runs) if scene.check and passed is not None else "–",
        "follows": "\n".join(scene_lines(language, scene)) or say(language, "scenes.nothing"),
    }
