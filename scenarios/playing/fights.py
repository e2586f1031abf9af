"""The fights of a library's scenarios: which is due, starting it, and each step of it."""

import secrets
from contextlib import suppress

from rules.campaign.party import Presence
from rules.campaign.progress import Step, is_done
from rules.campaign.record import Campaign
from rules.campaign.starting import Slot, battle_at, due, following, members_at, slot_of, unhurt
from rules.core.state import is_doll
from rules.forecast.autoplay import play_through, play_turns
from rules.forecast.intent import Intent, intent
from rules.plan.sheets import Character, Doll
from rules.referee import begin
from rules.referee.commands import Command
from rules.referee.newcomers import adding
from scenarios.playing.campaigns import Campaigns
from scenarios.playing.likenesses import Gallery
from scenarios.playing.mustered import Mustered, fights_before, worn_dolls
from scenarios.playing.scenes import Scenes
from scenarios.storage.database import Damaged, Database, StaleWrite
from scenarios.storage.journal import Journal, Mark, Origin, Saved
from scenarios.storage.library import Library, Stored


class Fights:
    """Scenarios go by their id in `library`, and a `slot` of None is a fight with no plan.

    A change takes `seen`, the `mark` of the fight as its caller last saw it, and returns the fight as it then
    stands. It raises `StaleWrite` if the fight has moved on since, and another `StorageError` if it cannot be
    read or saved. Whatever raises changes nothing.
    """

    def __init__(self, database: Database) -> None:
        self.library = Library(database)
        self.journal = Journal(database)
        self.campaigns = Campaigns(database, self.library, self.journal)
        self.scenes = Scenes(database, self.campaigns)
        self.gallery = Gallery(self.library)
        self._database = database
        self._intent: tuple[Mark, Intent] | None = None

    def due(self, scenario: int) -> Slot | None:
        """The next that is still to be fought; once all have been, the last. None with no cycles."""
        return due(self.campaigns.load(scenario))

    def slot_of(self, fight: Saved) -> Slot | None:
        """Its place in the plan as it is now. None with no plan, and once its cycle has been deleted."""
        play = self.campaigns.entry_of(fight.mark.id)
        return slot_of(self.campaigns.load(fight.origin.scenario), play) if play else None

    def following(self, fight: Saved) -> Slot | None:
        """The fight after this one in the plan as it is now. None after the last, and with no plan."""
        return following(self.slot_of(fight), len(self.library.load(fight.origin.scenario).scenario.cycles))

    def preview(self, scenario: int, slot: Slot | None, *, after: int | None = None) -> Mustered:
        """What `start` would carry into that fight, and from where. Nothing is stored."""
        campaign = self._campaign(self.library.load(scenario), slot, after)
        battle, earlier = battle_at(campaign, slot), fights_before(campaign, slot)
        listed = {one.mark.id: one for one in self.journal.fights(scenario)} if earlier else {}
        lost = {line.fight for line in self.campaigns.damaged(scenario)}
        return Mustered(
            battle,
            worn_dolls(campaign, slot, battle),
            after=next((listed.get(id) for id in earlier if id not in lost), None),
            lost=next((listed.get(id) for id in earlier if id in lost), None),
            is_replay=_is_replay(campaign, slot),
        )

    def start(
        self,
        scenario: int,
        slot: Slot | None,
        *,
        fresh: bool = False,
        trial: bool = False,
        after: int | None = None,
        seed: int | None = None,
    ) -> Saved:
        """The party is as the record says, or with `fresh` at full strength, the dead included.

        A `trial` does not count until `campaigns.count` says so, and nor does a replay. `after` is the id of
        a fight to go on from as if it counted; unless it does, this one is a trial too.

        Whose dice are typed, and what the players are shown, go on from the running fight. If that is this
        very fight and still untouched, it is returned, so that a second click starts no second fight.
        """
        with self._database.transaction():
            now = self.library.load(scenario)
            campaign = self._campaign(now, slot, after)
            battle = battle_at(unhurt(campaign) if fresh else campaign, slot)
            state = begin(battle, secrets.randbits(60) if seed is None else seed)
            origin = Origin(now.id, now.revision)
            if slot:
                title = now.scenario.cycles[slot.cycle].fight(slot.size).title
                origin = Origin(now.id, now.revision, *slot, title)
            counts = not (trial or _is_replay(campaign, slot) or (after and not self.campaigns.counts(after)))
            self.scenes.leave(scenario)
            with suppress(Damaged):
                if last := self.running():
                    is_same = (last.origin, last.cursor, last.state.battle) == (origin, 0, state.battle)
                    is_same = is_same and (seed is None or last.state.stream == state.stream)
                    if is_same and self.campaigns.counts(last.mark.id) == counts:
                        return last
                    state.typed, state.shows_enemy_wounds = last.state.typed, last.state.shows_enemy_wounds
            id = self.journal.start(origin, state)
            came = {doll.sheet for doll in filter(is_doll, battle.fighters)} if fresh and slot else set()
            dead = (one.known for one in members_at(campaign, slot) if one.presence == Presence.DEAD)
            revived = [doll for doll in dead if doll.name in came]
            self.campaigns.add_play(scenario, id, counts=counts, revived=revived)
        return self.journal.load(id)

    def running(self, scenario: int | None = None) -> Saved | None:
        """The fight last started or opened, if it is of that scenario."""
        mark = self.journal.running(scenario)
        return self.journal.load(mark.id) if mark else None

    def at(self, seen: Mark) -> Saved:
        """The fight, provided that it has not moved on."""
        fight = self.journal.load(seen.id)
        if fight.mark != seen:
            raise StaleWrite
        return fight

    def play(self, seen: Mark, command: Command) -> Saved:
        """Raises `NotPlayed`, with the reason, if the referee refuses the command.

        Whoever answers what a run of `play_turns` had stopped for sets it going again.
        """
        self.journal.record_all(seen, play_through(self.at(seen).state, command))
        return self.journal.load(seen.id)

    def play_turns(self, seen: Mark, *, to_doll: bool) -> Saved:
        """The tactics play this turn of an enemy or ally or, with `to_doll`, all until a doll is up."""
        if played := play_turns(self.at(seen).state, to_doll=to_doll):
            self.journal.record_all(seen, played)
        return self.journal.load(seen.id)

    def intent(self, fight: Saved) -> Intent:
        """What the tactics would do now, if `is_gms_turn`. It is worked out once a step."""
        known = self._intent
        if known is None or known[0] != fight.mark:
            self._intent = known = fight.mark, intent(fight.state)
        return known[1]

    def enlist(
        self, seen: Mark, sheet: Character, count: int = 1, *, hidden: bool = False, as_ally: bool = False
    ) -> Saved:
        """Brings in copies of a sheet, armed from the scenario as it is now. A doll is as the record says."""
        fight = self.at(seen)
        scenario = self.library.load(fight.origin.scenario).scenario
        if isinstance(sheet, Doll) and sheet in scenario.party:
            members = members_at(self.campaigns.load(fight.origin.scenario), self.slot_of(fight))
            member = next((one for one in members if one.known.name == sheet.name), None)
            sheet = member.sheet if member and not member.wear.is_down else sheet
        for kit in ("weapons", "gear", "abilities"):
            if not {item.name for item in getattr(scenario, kit)}.issuperset(getattr(sheet, kit)):
                raise StaleWrite
        return self.play(seen, adding(fight.state.battle, scenario, sheet, count, hidden, as_ally))

    def undo(self, seen: Mark, *, one_step: bool = False) -> Saved:
        """A step back, or a whole run of the tactics. It also mends a fight whose newest step is damaged."""
        steps = 1
        with suppress(Damaged):
            if (fight := self.at(seen)).cursor == 0:
                return fight
            if fight.state.run and not one_step:
                steps = fight.state.run.steps
        self.journal.undo(seen, steps)
        return self.journal.load(seen.id)

    def redo(self, seen: Mark) -> Saved:
        """One step on, if there is one."""
        if self.at(seen).redo:
            self.journal.redo(seen)
        return self.journal.load(seen.id)

    def cancel(self, seen: Mark) -> Saved:
        """Back to before the command that is waiting for an answer, if one is."""
        if self.at(seen).state.pending:
            self.journal.cancel(seen)
        return self.journal.load(seen.id)

    def _campaign(self, now: Stored, slot: Slot | None, after: int | None) -> Campaign:
        if slot and not 0 <= slot.cycle < len(now.scenario.cycles):
            raise StaleWrite
        return self.campaigns.of(now, supposing=after)


def _is_replay(campaign: Campaign, slot: Slot | None) -> bool:
    return slot is not None and is_done(campaign, Step(*slot.point))
