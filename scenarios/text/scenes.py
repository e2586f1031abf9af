"""Words scenes and rewards. The results are plain text, and hold users' titles and the names of items."""

from collections import Counter
from collections.abc import Iterable

from rules.plan.scenes import Consequence, Rewards, Scene, SceneCheck
from scenarios.text.catalogue import Language, say


def scene_title(language: Language, scene: Scene, index: int) -> str:
    """`index` is its place among the cycle's scenes."""
    return scene.title or say(language, "scenes.untitled", number=index + 1)


def check_text(language: Language, check: SceneCheck) -> str:
    """Such as: One doll rolls grace against 7."""
    stat = say(language, f"terms.stat.{check.stat}").lower()
    return say(language, f"scenes.check.{check.who}", stat=stat, difficulty=check.difficulty)


def money(amount: float) -> str:
    return f"{round(amount, 2) + 0:,.2f}".rstrip("0").rstrip(".").replace("-", "−")


def items_text(items: Iterable[str]) -> str:
    """Such as: Rifle, Medkit ×2."""
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(items).items())


def consequence_text(language: Language, scene: Scene, passed: bool) -> str:
    """What follows, in whole sentences. Empty if nothing does."""
    if not passed and scene.check is None:
        return ""
    follows = scene.passed if passed else scene.failed
    has_next_fight = follows.ambush and scene.at != "after"
    ambush = say(language, f"scenes.ambush.{follows.ambush}") if has_next_fight else ""
    parts = _toll(language, follows, scene.check), ambush, _gains(language, follows)
    return " ".join(filter(None, parts))


def scene_lines(language: Language, scene: Scene) -> list[str]:
    """Its check, and what follows each result. It tells the secrets, so it is for the GM."""
    if scene.check is None:
        return [text] if (text := consequence_text(language, scene, True)) else []
    results = {"passed": True, "failed": False}
    return [
        check_text(language, scene.check),
        *(
            say(language, f"scenes.if.{result}", follows=text)
            for result, passed in results.items()
            if (text := consequence_text(language, scene, passed))
        ),
    ]


def rewards_text(language: Language, rewards: Rewards) -> str:
    """Empty if there are none."""
    return _gains(language, rewards)


def _toll(language: Language, follows: Consequence, check: SceneCheck | None) -> str:
    changes = [
        say(
            language,
            f"scenes.{'loses' if amount > 0 else 'regains'}.{what}",
            count=abs(amount),
        )
        for what, amount in (("wound", follows.wound), ("medical_slots", follows.medical_slots))
        if amount
    ]
    if not changes:
        return ""
    what = say(language, "scenes.both", first=changes[0], second=changes[1]) if changes[1:] else changes[0]
    return say(language, f"scenes.falls_on.{check.who if check else 'all'}", what=what)


def _gains(language: Language, gains: Consequence | Rewards) -> str:
    parts = []
    if gains.funds:
        amount = money(abs(gains.funds))
        parts.append(
            say(language, "scenes.funds.gained" if gains.funds > 0 else "scenes.funds.paid", amount=amount)
        )
    if gains.items:
        parts.append(say(language, "scenes.items", items=items_text(gains.items)))
    return " ".join(parts)
