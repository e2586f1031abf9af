"""The campaign log as plain text for the group's chat. It holds only what the players may know."""

from collections.abc import Iterable

from rules.campaign.nights import Night
from rules.campaign.progress import next_step
from rules.campaign.record import Attended, Campaign, Closed, Entry, Fought, Joined, PlayedScene, Retired
from scenarios.text.catalogue import Language, say
from scenarios.text.record import Chronicler, States, night_name


def write_chat_log(
    language: Language,
    campaign: Campaign,
    nights: Iterable[Night],
    states: States,
    *,
    titles: bool = False,
) -> str:
    """Empty if nothing of these nights is for the players.

    The players' screen shows no title and no result of a check unasked, so they need `titles` here.
    """
    chronicler = Chronicler(language, campaign, for_players=True, titles=titles)
    reached, paragraphs = _cycles_reached(campaign), []
    for night in nights:
        lines = [night.note.recap.strip()] if night.note.recap.strip() else []
        for entry in _news(night.entries, reached):
            heading, *details = chronicler.lines(entry, states) or [""]
            if heading:
                lines += [f"• {heading}", *(f"   {detail}" for detail in details)]
        if lines:
            paragraphs.append("\n".join([night_name(language, night), *lines]))
    title = campaign.plan.title or say(language, "shell.untitled")
    return "\n\n".join([title, *paragraphs]) + "\n" if paragraphs else ""


def _cycles_reached(campaign: Campaign) -> set[int]:
    """By identity: those that have begun, and the next."""
    played = (entry.cycle for entry in campaign.record if isinstance(entry, Fought | PlayedScene | Closed))
    step = next_step(campaign)
    return {cycle.id for cycle in played if cycle} | (
        {campaign.identities.cycles[step.cycle]} if step else set()
    )


def _news(entries: list[Entry], reached: set[int]) -> list[Entry]:
    """Without who will come or go in cycles still ahead, and without a full attendance."""
    return [
        entry
        for entry in entries
        if not (
            isinstance(entry, Joined | Retired | Attended) and entry.cycle and entry.cycle.id not in reached
        )
        and not (isinstance(entry, Attended) and not entry.absent)
    ]
