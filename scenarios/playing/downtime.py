"""What a GM does to a group's record between nights."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from rules.campaign import trading
from rules.campaign.attending import attendance
from rules.campaign.closing import closing
from rules.campaign.correcting import correction, figures_of, is_superseded, now
from rules.campaign.party import Member, party_at
from rules.campaign.progress import Step, is_done, known_cycle
from rules.campaign.record import Campaign, Joined, Known, Noted, Part, Point, Retired, Traded
from rules.plan.plans import Scenario
from scenarios.playing.campaigns import Campaigns
from scenarios.reading.bad_file import BadFile
from scenarios.storage.database import Database, StaleWrite
from scenarios.storage.library import Library


class Downtime:
    """For the group that is chosen when it is made. Dolls and cycles go by identity.

    Each change is worked out from the newest record, so several may come from one screen. It raises
    `StaleWrite` if another group has been chosen since, or if what it is about has gone.
    """

    def __init__(self, database: Database, library: Library, campaigns: Campaigns, scenario: int) -> None:
        self._database, self._library, self._campaigns = database, library, campaigns
        self.scenario, self.group = scenario, campaigns.mark(scenario).group

    def correct(self, doll: int, cycle: int | None, **figures: Any) -> None:
        """`figures` are fields of `Figures`, and `cycle` is the one that was open on screen."""
        with self._newest() as campaign:
            point = now(campaign)
            if cycle != (campaign.identities.cycles[point.cycle] if point else None):
                raise StaleWrite
            member = _member(campaign, point, doll)
            wanted = figures_of(campaign.plan, member)[0]._replace(**figures)
            if entry := correction(campaign, point, member, wanted):
                self._campaigns.enter(self.scenario, entry)

    def trade(self, trade: Traded) -> None:
        """Raises `BadFile`, with the reasons, for one that cannot be made."""
        with self._newest() as campaign:
            ends = (end for moved in trade.moves for end in (moved.source, moved.to))
            if any(isinstance(end, Known) and end.id not in campaign.identities.party for end in ends):
                raise StaleWrite
            if problems := trading.not_held(campaign, trade) or trading.refusals(campaign, trade):
                raise BadFile(problems)
            self._campaigns.enter(self.scenario, trade)

    def close(self, cycle: int, paid: Collection[int] | None = None) -> None:
        """By default the funds go to the living who were there."""
        with self._newest() as campaign:
            index = _index(campaign.identities.cycles, cycle)
            if is_done(campaign, Step(index, Part.CLOSING)):
                raise StaleWrite
            dolls = None if paid is None else [_member(campaign, None, doll).known for doll in paid]
            self._campaigns.enter(self.scenario, closing(campaign, index, dolls))

    def attend(self, cycle: int, *, came: Collection[int] = (), left: Collection[int] = ()) -> None:
        """The other dolls stay as they were."""
        with self._newest() as campaign:
            if entry := attendance(campaign, _index(campaign.identities.cycles, cycle), came=came, left=left):
                self._campaigns.enter(self.scenario, entry)

    def enrol(self, add: Callable[[Scenario], Scenario], cycle: int | None) -> None:
        """`add` puts a new doll last in the plan's party. It joins from `cycle` on."""
        with self._newest():
            self._library.edit(self.scenario, add)
            self.set_membership(self._campaigns.load(self.scenario).identities.party[-1], cycle, Joined)

    def set_membership(self, doll: int, cycle: int | None, change: type[Joined | Retired]) -> None:
        with self._newest() as campaign:
            cycles = campaign.identities.cycles
            since = None if cycle is None else known_cycle(campaign, _index(cycles, cycle))
            self._campaigns.enter(
                self.scenario, change(doll=_member(campaign, None, doll).known, cycle=since)
            )

    def note(self, night: str, **texts: str) -> None:
        """`texts` are fields of `Noted`. The other stays as it was."""
        with self._newest() as campaign:
            notes = {one.night: one for one in campaign.record if isinstance(one, Noted)}
            self._campaigns.enter(self.scenario, notes.get(night, Noted(night=night)).but(**texts))

    def take_back(self, entry: int) -> None:
        with self._newest():
            self._campaigns.take_back(self.scenario, entry)

    def put_back(self, entry: int) -> None:
        with self._newest() as campaign:
            taken_back = (one for one in self._campaigns.taken_back(self.scenario) if one.id == entry)
            if any(is_superseded(campaign.record, one) for one in taken_back):
                raise StaleWrite
            self._campaigns.put_back(self.scenario, entry)

    @contextmanager
    def _newest(self) -> Iterator[Campaign]:
        with self._database.transaction():
            if self._campaigns.mark(self.scenario).group != self.group:
                raise StaleWrite
            yield self._campaigns.load(self.scenario)


def _index(identities: tuple[int, ...], id: int) -> int:
    if id not in identities:
        raise StaleWrite
    return identities.index(id)


def _member(campaign: Campaign, point: Point | None, doll: int) -> Member:
    return party_at(campaign, point).members[_index(campaign.identities.party, doll)]
