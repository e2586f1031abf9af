"""The scenario as its players may have it."""

from rules.plans import Scenario
from rules.references import references


def for_players(scenario: Scenario) -> Scenario:
    """The party, the rulings and the armoury, with no enemies, fights or notes.

    An item that only enemies carry would give them away, so it goes too. Items of the starter armoury
    are no secret, unless they penalise evasion: players must discover that in play.
    """
    carried = {
        side: {(use.list_name, use.name) for use in references(scenario) if use.path[0] == side}
        for side in ("party", "enemies")
    }
    enemies_alone = carried["enemies"] - carried["party"]
    armoury = {
        list_name: tuple(
            item.but(notes="")
            for item in getattr(scenario, list_name)
            if (list_name, item.name) not in enemies_alone
            or (item.ours and not getattr(item, "evasion_penalty", 0))
        )
        for list_name in ("weapons", "gear")
    }
    party = tuple(doll.but(notes="") for doll in scenario.party)
    return scenario.but(notes="", party=party, enemies=(), cycles=(), **armoury)
