"""Words what came of a scene. The results are plain text, and hold the names of dolls and items."""

from rules.campaign.public_scene import Follows
from rules.plan.scenes import Ambush, Consequence, Scene
from scenarios.text.catalogue import Language, say
from scenarios.text.scenes import consequence_text


def follows_lines(language: Language, follows: Follows, ambush: Ambush | None = None) -> list[str]:
    """`ambush` is for the GM: `follows` knows only of the party's own."""
    lines = [
        say(
            language,
            "night.scene.change",
            name=change.name,
            pool=say(language, f"narration.field.{pool}"),
            before=before,
            after=f"{after}/{full}",
        )
        for change in follows.changes
        for pool, (before, after, full) in (("wound", change.wound), ("medical_slots", change.medical_slots))
        if before != after
    ]
    rest = Consequence.model_construct(
        ambush="party" if follows.party_ambushes else ambush, funds=follows.funds, items=follows.items
    )
    return [*lines, *filter(None, [consequence_text(language, Scene(passed=rest), True)])]
