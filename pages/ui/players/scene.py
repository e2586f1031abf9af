"""Words a `PublicScene` as HTML, shared by the viewers who read one language."""

from functools import lru_cache, partial

from pages.ui.players.panels import TEMPLATES
from rules.campaign.public_scene import PublicScene
from scenarios.text import rolls
from scenarios.text.catalogue import LANGUAGES, Language, say
from scenarios.text.follows import follows_lines
from scenarios.text.scenes import check_text


@lru_cache(maxsize=len(LANGUAGES))
def scene_panel(scene: PublicScene, language: Language) -> str:
    return TEMPLATES.get_template("scene.html").render(
        say=partial(say, language),
        needs=partial(rolls.needs, language),
        scene=scene,
        check=scene.check and check_text(language, scene.check),
        follows=follows_lines(language, scene.follows) if scene.follows else [],
    )
