"""Words a group's record. The results are plain text, and hold users' names and titles."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rules.campaign.aftermath import tally
from rules.campaign.nights import Night, fallen, scene_costs
from rules.campaign.party import armoury
from rules.campaign.progress import Step, known_cycle
from rules.campaign.record import (
    Attended,
    Campaign,
    Closed,
    Corrected,
    Entry,
    Fought,
    Joined,
    Known,
    Part,
    PlayedScene,
    Retired,
    Traded,
)
from rules.core.codes import Side, Status
from rules.referee.player_view import enemies_seen
from rules.referee.state import State
from scenarios.text.catalogue import Language, say
from scenarios.text.scenes import items_text, money

# The state of a fight by its id in the journal; None if it cannot be read.
States = Callable[[int], State | None]
# What a doll spends within a cycle, and the key of its name.
POOLS = {
    "wound": "terms.stat.wound",
    "medical_slots": "terms.gear.medical_slots",
    "evasion_slots": "terms.gear.evasion_slots",
}


def night_name(language: Language, night: Night) -> str:
    key = "campaign.log.night" if night.number else "campaign.log.between"
    return say(language, key, number=night.number, date=night.date)


class Chronicler:
    """Calls each thing by its name in the plan as it is now or, once it is deleted, by the name it had.

    Without `titles` it also keeps to itself whether a check was passed.
    """

    def __init__(
        self, language: Language, campaign: Campaign, *, for_players: bool = False, titles: bool = True
    ) -> None:
        self._say = partial(say, language)
        self._campaign, self._for_players, self._titles = campaign, for_players, titles
        plan, ids = campaign.plan, campaign.identities
        self._names = {id: item.name for id, item in armoury(campaign).items()}
        self._names |= {id: doll.name for id, doll in zip(ids.party, plan.party, strict=True)}
        self._fallen, self._costs = fallen(campaign.record), scene_costs(campaign.record)

    def name(self, known: Known) -> str:
        return self._names.get(known.id, known.name)

    def names(self, some: Iterable[Known]) -> str:
        return items_text(map(self.name, some))

    def fallen(self, entries: Iterable[Entry]) -> str:
        """Empty if nobody died."""
        dead = {doll.id: doll for entry in entries for doll in self._fallen.get(entry.id, ())}
        return self._say("campaign.entry.fallen", names=self.names(dead.values())) if dead else ""

    def cycle(self, known: Known) -> str:
        cycles = self._campaign.identities.cycles
        if known.id not in cycles:
            key = "campaign.step.deleted_titled" if known.name and self._titles else "campaign.step.deleted"
            return self._say(key, title=known.name)
        index = cycles.index(known.id)
        title = self._campaign.plan.cycles[index].title if self._titles else ""
        return self._say(
            "plan.cycle.titled" if title else "plan.cycle.numbered", number=index + 1, title=title
        )

    def step(self, step: Step) -> str:
        cycle, title = self._campaign.plan.cycles[step.cycle], ""
        if step.scene is not None:
            title = cycle.scenes[step.scene].title
        elif step.part != Part.CLOSING:
            title = cycle.fight("small" if step.part == Part.SMALL else "large").title
        return self._place(known_cycle(self._campaign, step.cycle), step.part, title)

    def lines(self, entry: Entry, states: States = lambda _: None) -> list[str]:
        """A heading, then any details. There are none of what is not for the players, if it is for them."""
        told: Iterable[str] = ()
        if isinstance(entry, Fought):
            told = self._fought(entry, states)
        elif isinstance(entry, PlayedScene):
            told = self._scene(entry)
        elif isinstance(entry, Closed):
            told = self._say("campaign.entry.closed", cycle=self.cycle(entry.cycle)), *self._gains(entry)
        elif isinstance(entry, Traded):
            told = [self._traded(entry)]
        elif isinstance(entry, Corrected):
            told = self._corrected(entry)
        elif isinstance(entry, Joined | Retired):
            since = self._say("campaign.entry.from", cycle=self.cycle(entry.cycle)) if entry.cycle else ""
            told = self._say(f"campaign.entry.{entry.did}", name=self.name(entry.doll)), since
        elif isinstance(entry, Attended):
            key = "campaign.entry.absent" if entry.absent else "campaign.entry.all_here"
            told = [self._say(key, cycle=self.cycle(entry.cycle), names=self.names(entry.absent))]
        return list(filter(None, told))

    def _place(self, cycle: Known, part: Part, title: str) -> str:
        keys = {
            Part.SMALL: "terms.fight.small",
            Part.LARGE: "terms.fight.large",
            Part.CLOSING: "campaign.step.closing",
        }
        what = self._say(keys.get(part, "scenes.scene"))
        if title and self._titles:
            what = self._say("campaign.step.titled", part=what, title=title)
        return self._say("campaign.step.in", cycle=self.cycle(cycle), part=what)

    def _fought(self, entry: Fought, states: States) -> Iterator[str]:
        if self._for_players and not entry.is_over:
            return
        yield (
            self._place(entry.cycle, entry.part, entry.title)
            if entry.cycle
            else self._say("tracker.unplanned")
        )
        state, outcome = states(entry.fight), self._say(f"tracker.outcome.{entry.outcome.name.lower()}")
        if not entry.is_over:
            yield self._say("campaign.entry.under_way")
        elif state and (cost := tally(state.battle)).rounds:
            yield self._say("campaign.entry.result", outcome=outcome, rounds=cost.rounds, wounds=cost.wounds)
        else:
            yield outcome
        if state and (enemies := enemies_seen(state) if self._for_players else _enemies(state)):
            yield self._say("campaign.entry.against", enemies=items_text(enemies))
        if entry.revived:
            yield self._say("campaign.entry.revived", name=self.names(entry.revived))
        yield self.fallen([entry])

    def _scene(self, entry: PlayedScene) -> Iterator[str]:
        result = self._say(f"scenes.result.{entry.result}")
        details = []
        if entry.overruled and not self._for_players:
            details.append(self._say("campaign.entry.overruled", result=result))
        elif (entry.rolls or entry.overruled or entry.result != "passed") and self._titles:
            details.append(result)
        if not self._for_players:
            # The GM may have rolled them behind the screen, or overruled them.
            if dice := ", ".join(f"{self.name(one.doll)} {one.face}" for one in entry.rolls if one.face):
                details.append(self._say("campaign.entry.rolls", rolls=dice))
            if entry.ambush:
                details.append(self._say(f"scenes.ambush.{entry.ambush}"))
        for doll, pool, lost in self._costs.get(entry.id, ()):
            what = self._say(f"scenes.{'loses' if lost > 0 else 'regains'}.{pool}", count=abs(lost))
            details.append(self._say("campaign.pair", name=self.name(doll), what=what))
        details += self._gains(entry)
        says_nothing = not details and not (self._titles and entry.scene.name)
        if not (self._for_players and (entry.result == "skipped" or says_nothing)):
            yield self._place(entry.cycle, entry.part, entry.scene.name)
            yield from details

    def _gains(self, entry: PlayedScene | Closed) -> Iterator[str]:
        if entry.funds and entry.paid:
            amount = ("+" if entry.funds > 0 else "") + money(entry.funds)
            yield self._say("campaign.entry.funds", amount=amount, names=self.names(entry.paid))
        if entry.items:
            yield self._say("campaign.entry.loot", items=self.names(entry.items))

    def _traded(self, entry: Traded) -> str:
        gain = sum(payment.funds for payment in entry.payments)
        given = next((one for one in entry.moves if one.to == "outside"), None)
        got = next((one for one in entry.moves if one.source == "outside"), None)
        price = money(abs(gain))
        if given and got:
            return self._say(
                "campaign.entry.downgraded" if gain > 0 else "campaign.entry.upgraded",
                name=self._holder(got.to),
                old=self.name(given.item),
                new=self.name(got.item),
                price=price,
            )
        if got:
            name, item = self._holder(got.to), self.name(got.item)
            return self._say("campaign.entry.bought", name=name, item=item, price=price)
        if given:
            key = "campaign.entry.sold_stash" if given.source == "stash" else "campaign.entry.sold"
            return self._say(key, name=self._holder(given.source), item=self.name(given.item), price=price)
        return " · ".join(
            self._say(
                "campaign.entry.moved",
                item=self.name(one.item),
                source=self._holder(one.source),
                to=self._holder(one.to),
            )
            for one in entry.moves
        )

    def _holder(self, end: Known | str) -> str:
        return self.name(end) if isinstance(end, Known) else self._say("campaign.stash")

    def _corrected(self, entry: Corrected) -> Iterator[str]:
        """The players are told only of life and death."""
        if not self._for_players:
            yield self._say("campaign.entry.corrected", name=self.name(entry.doll))
            if entry.wear is not None:
                yield self._say("campaign.entry.wear", **dict(entry.wear))
            if entry.purse is not None:
                yield self._say("campaign.entry.purse", amount=money(entry.purse))
        if entry.is_dead:
            yield self._say("campaign.entry.fallen", names=self.name(entry.doll))
        elif entry.is_dead is not None:
            yield self._say("campaign.entry.revived", name=self.name(entry.doll))


def _enemies(state: State) -> list[str]:
    """All who took part, seen or not."""
    fighters = state.battle.fighters
    return [
        one.sheet or one.name for one in fighters if one.side != Side.PARTY and one.status != Status.WAITING
    ]
