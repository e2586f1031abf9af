"""A page for each player: their own doll as it is now. It holds nothing that the players' copy does not."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from rules.campaign.correcting import figures_of, now
from rules.campaign.party import Member, armoury, party_at
from rules.campaign.progress import next_step
from rules.campaign.record import Campaign
from rules.campaign.trading import held_by
from rules.plan.creation import outlay
from scenarios.handouts.emblems import embedding, likeness
from scenarios.handouts.print_sheet import templates
from scenarios.handouts.print_sheet.cards import Card, Table, doll_card
from scenarios.handouts.standing import rested
from scenarios.reading.pictures import Picture
from scenarios.text.catalogue import Language, say
from scenarios.text.record import POOLS, Chronicler
from scenarios.text.scenes import money


class _Page(NamedTuple):
    card: Card
    figures: dict[str, str]
    ticked: dict[str, int]
    kit: Table


def write_doll_sheets(
    language: Language,
    campaign: Campaign,
    dolls: Collection[int] | None = None,
    pictures: Callable[[str], Picture | None] | None = None,
) -> bytes:
    """`dolls` go by identity; by default all who are in the party, absent or not."""
    party, word = party_at(campaign, now(campaign)), partial(say, language)
    members = [one for one in party.members if one.is_in_party]
    stock = armoury(campaign)

    def page(member: Member) -> _Page:
        others = (one.sheet for one in members if one is not member)
        table = rested(campaign.plan.model_copy(update={"party": (member.sheet, *others)}))
        shown, full = figures_of(campaign.plan, member)
        pools = {word(key): (getattr(shown, pool), getattr(full, pool)) for pool, key in POOLS.items()}
        figures = {label: f"{left} / {most}" for label, (left, most) in pools.items() if most}
        load, capacity = money(outlay(table, member.sheet).load), campaign.plan.capacity
        figures[word("campaign.purse")] = money(member.purse)
        figures[word("terms.gear.load")] = load if capacity is None else f"{load} / {money(capacity)}"
        held = Counter(item.id for item in held_by(campaign, party, member.known))
        kit = [
            [
                stock[id].name + (f" ×{count}" if count > 1 else ""),
                money(stock[id].cost),
                money(stock[id].load),
            ]
            for id, count in held.items()
        ]
        head = [word("campaign.trade.item"), word("terms.gear.cost"), word("terms.gear.load")]
        ticked = {label: most - left for label, (left, most) in pools.items()}
        return _Page(doll_card(language, table, table.party[0]), figures, ticked, [head, *kit] if kit else [])

    chronicler, step = Chronicler(language, campaign, for_players=True, titles=False), next_step(campaign)
    chosen = members if dolls is None else [one for one in party.members if one.known.id in dolls]
    html = (
        templates()
        .get_template("doll_sheets.html")
        .render(
            language=language,
            t=word,
            likeness=likeness,
            embedded=embedding(pictures),
            title=campaign.plan.title or word("shell.untitled"),
            cycle=word("plan.cycle.numbered", number=step.cycle + 1) if step else "",
            pages=list(map(page, chosen)),
            stash=chronicler.names(party.stash),
        )
    )
    return html.encode()
