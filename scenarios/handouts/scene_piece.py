"""The GM's own Cocofolia piece for a cycle: its scenes as a chat palette.

They are on no doll's piece, since that goes to its player. The room can read a piece's name and memo, so
those tell nothing.
"""

import json
from collections.abc import Iterator

from rules.core.scenes import may_roll, scene_check
from rules.muster.scenes import staged
from rules.odds.scenes import party_alone
from rules.plan.plans import Cycle, Scenario
from rules.plan.scenes import Rewards
from scenarios.handouts.cocofolia import chat_text
from scenarios.text.catalogue import Language, say
from scenarios.text.scenes import check_text, consequence_text, rewards_text, scene_title


def has_scene_piece(cycle: Cycle) -> bool:
    return bool(cycle.scenes) or cycle.rewards != Rewards()


def write_scene_piece(
    language: Language, plan: Scenario, index: int, standing: Scenario | None = None
) -> str:
    """The rolls are those of the party of `standing`, if given."""
    data = {
        "name": say(language, "cocofolia.scenes.name", number=index + 1),
        "memo": "",
        "initiative": 0,
        "status": [],
        "params": [{"label": say(language, "cocofolia.label.modifier"), "value": "0"}],
        "commands": "\n".join(_palette(language, plan.cycles[index], standing or plan, index)),
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)


def _palette(language: Language, cycle: Cycle, scenario: Scenario, index: int) -> Iterator[str]:
    def told(title: str, *texts: str) -> Iterator[str]:
        """The bracket keeps the GM's own words from being taken for a roll or a command."""
        return (chat_text(f"【{title}】 {text}") for text in texts if text.strip())

    party = party_alone(scenario.attending(scenario.cycles[index]))
    die = f"1D6+{{{say(language, 'cocofolia.label.modifier')}}}"
    for at, scene in cycle.scenes_in_order():
        title = scene_title(language, scene, at)
        yield from told(title, *scene.briefing.splitlines())
        if scene.check is None:
            yield from told(title, consequence_text(language, scene, True))
            continue
        yield from told(title, check_text(language, scene.check))
        for doll in filter(may_roll, party.fighters):
            check = scene_check(party, staged(scene), doll)
            yield f"{die}{sum(check.modifiers):+d}>={check.number} {chat_text(f'{doll.name}: {title}')}"
        for result, passed in (("passed", True), ("failed", False)):
            follows = consequence_text(language, scene, passed) or say(language, "scenes.nothing")
            yield from told(title, f"{say(language, f'scenes.result.{result}')}: {follows}")
    yield from told(say(language, "scenes.rewards"), rewards_text(language, cycle.rewards))
