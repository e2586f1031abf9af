"""The reference scenario with scenes, and a group that has played some of it."""

from rules.campaign.identity import identify
from rules.campaign.progress import known_cycle
from rules.campaign.record import Campaign, Fought, Known, Part, PlayedScene, Toll
from rules.core.codes import Outcome
from rules.plan.underway import Wear
from tests.samples import sample

FENCE = {
    "title": "The fence",
    "briefing": "Wire and searchlights.",
    "notes": "The guard is asleep.",
    "check": {"stat": "grace", "difficulty": 9},
    "failed": {"wound": 1, "ambush": "enemies"},
}
RUBBLE = {
    "at": "between",
    "check": {"stat": "brute", "difficulty": 7, "who": "each"},
    "failed": {"wound": 1},
}
VAULT = {
    "title": "The vault",
    "at": "after",
    "check": {"stat": "precision", "difficulty": 9},
    "passed": {"funds": 30},
}


def with_scenes(*scenes):
    plan = sample("reference")
    cycle = plan.cycles[0].but(scenes=scenes or (FENCE, RUBBLE, VAULT), rewards={"funds": 55})
    return plan.but(cycles=[cycle])


def entries(campaign, part=Part.SMALL):
    """The fence is failed. Then a fight kills Duri, and leaves Hana two wounds short."""
    ids, cycle = campaign.identities, known_cycle(campaign, 0)
    tolls = [
        Toll(doll=Known(id=ids.party[0]), wear=Wear(wounds=2)),
        Toll(doll=Known(id=ids.party[1]), is_dead=True),
    ]
    return (
        PlayedScene(
            cycle=cycle, part=Part.BEFORE, scene=Known(id=ids.scenes[0][0]), result="failed", ambush="enemies"
        ),
        Fought(fight=1, cycle=cycle, part=part, outcome=Outcome.WIN, tolls=tolls),
    )


def played(count=2, part=Part.SMALL):
    campaign = Campaign(with_scenes(), identify(with_scenes()))
    return campaign._replace(record=entries(campaign, part)[:count])
