"""Words the abilities that bear on the odds of an attack. The results are plain text."""

from rules.muster.abilities import as_written
from rules.odds.matchup import Matchup
from scenarios.text.abilities import condition_text, modifiers_text
from scenarios.text.catalogue import Language, say


def influence_lines(language: Language, case: Matchup) -> list[str]:
    """What is counted, what begins between shots, and what is left out. Empty if no ability matters."""
    given = case.conditions
    if not (case.attacker.abilities or case.target.abilities or given.attacker_under or given.target_under):
        return []
    found = case.influences()
    lines = [
        say(
            language,
            "odds.abilities.counted",
            name=bearer.name,
            abilities="; ".join(condition_text(language, each) for each in conditions),
        )
        for bearer, conditions in ((case.attacker, found.on_attacker), (case.target, found.on_target))
        if conditions
    ]
    lines += [
        say(
            language,
            "odds.abilities.later",
            name=case.target.name,
            wound=held.wound_at_most,
            ability=held.name,
            changes=modifiers_text(language, as_written(held).modifiers),
        )
        for held in found.later
    ]
    if found.left_out:
        names = ", ".join(dict.fromkeys(held.name for held in found.left_out))
        lines.append(say(language, "odds.abilities.left_out", names=names))
    return lines
