"""Words how a cycle, as it lies before a group, differs from the plan. Plain text, with dolls' names."""

from collections.abc import Iterable

from rules.campaign.correcting import lasting
from rules.campaign.party import Presence, leading_to, party_at
from rules.campaign.progress import Step, is_done
from rules.campaign.record import Campaign, Closed, Fought, Known, Part, PlayedScene, Point
from rules.plan.underway import Wear
from scenarios.text.catalogue import Language, say


def departures(language: Language, campaign: Campaign, point: Point) -> list[str]:
    """A sentence for each kind of difference. With none, the plan's own forecast holds."""
    plan, cycle = campaign.plan, campaign.plan.cycles[point.cycle]
    party = party_at(campaign, point)
    written = {doll.name: doll for doll in plan.party}
    history = leading_to(campaign, point)
    played = {entry.scene.id for entry in history if isinstance(entry, PlayedScene)}
    scenes = len(played.intersection(campaign.identities.scenes[point.cycle]))

    def with_presence(*kinds: Presence) -> list[str]:
        return [member.known.name for member in party.members if member.presence in kinds]

    here, absent = with_presence(Presence.HERE), with_presence(Presence.ABSENT)
    names = {
        "dead": with_presence(Presence.DEAD),
        "outside": with_presence(Presence.RETIRED, Presence.YET_TO_JOIN),
        "absent": [] if set(absent) <= set(cycle.absent) else absent,
        "come": [name for name in here if name in cycle.absent],
        "worn": [
            say(language, "plan.basis.doll", name=member.known.name, state=wear_text(language, wear))
            for member in party.here
            if (wear := lasting(plan, member.wear)) != Wear()
        ],
        "rearmed": [
            sheet.name
            for sheet in (member.sheet for member in party.here)
            if (sheet.weapons, sheet.gear) != (written[sheet.name].weapons, written[sheet.name].gear)
        ],
    }
    small = "small_played" if is_done(campaign, Step(point.cycle, Part.SMALL)) else "small_missed"
    said = [say(language, f"plan.basis.{small}")] if point.part > Part.SMALL else []
    if scenes and not said:
        said.append(say(language, "plan.basis.scenes_played", count=scenes))
    return said + [
        say(language, f"plan.basis.{kind}", names=", ".join(of)) for kind, of in names.items() if of
    ]


def what_stays(language: Language, campaign: Campaign, index: int) -> str:
    """In the record, if this cycle is moved or deleted. Empty if none of it has been played."""
    cycle = campaign.identities.cycles[index]
    played = (entry for entry in campaign.record if isinstance(entry, Fought | PlayedScene | Closed))
    own = [entry for entry in played if entry.cycle and entry.cycle.id == cycle]
    if not own:
        return ""
    fallen = {
        toll.doll.id for entry in own if isinstance(entry, Fought) for toll in entry.tolls if toll.is_dead
    }
    members = party_at(campaign, None).members
    dead = [one.known.name for one in members if one.known.id in fallen and one.presence == Presence.DEAD]
    said = say(language, "plan.played.stays")
    return f"{said} {say(language, 'plan.basis.dead', names=', '.join(dead))}" if dead else said


def wear_text(language: Language, wear: Wear) -> str:
    """Such as: wound −2, medical slots −1."""
    if wear.is_down:
        return say(language, "plan.basis.lost.is_down")
    lost: Iterable[tuple[str, int]] = dict(wear).items()
    return ", ".join(say(language, f"plan.basis.lost.{what}", count=count) for what, count in lost if count)


def particulars(language: Language, campaign: Campaign, entry: Fought | PlayedScene) -> list[str]:
    """How a fight or a scene went: the dice, and how it left the dolls. They go by their names of today."""
    names = dict(zip(campaign.identities.party, (doll.name for doll in campaign.plan.party), strict=True))

    def doll(known: Known, state: str) -> str:
        return say(language, "plan.basis.doll", name=names.get(known.id, known.name), state=state)

    def result(passed: bool) -> str:
        return say(language, f"scenes.result.{'passed' if passed else 'failed'}").lower()

    rolls = entry.rolls if isinstance(entry, PlayedScene) else ()
    lists = {
        "played.rolled": [doll(roll.doll, result(roll.passed)) for roll in rolls],
        "basis.dead": [names.get(toll.doll.id, toll.doll.name) for toll in entry.tolls if toll.is_dead],
        "played.left": [
            doll(toll.doll, wear_text(language, toll.wear))
            for toll in entry.tolls
            if toll.wear != Wear() and not toll.is_dead
        ],
    }
    said = [say(language, f"plan.{key}", names=", ".join(of)) for key, of in lists.items() if of]
    if isinstance(entry, PlayedScene):
        return [*said, say(language, "plan.played.overruled")] if entry.overruled else said
    return said or ([say(language, "plan.played.unhurt")] if entry.is_over else [])
