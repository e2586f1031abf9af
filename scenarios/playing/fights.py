"""The fights of a library's scenarios: which is due, starting it, and each step of it."""

import secrets
from contextlib import suppress

from rules.campaign.sequel import Slot, due, following
from rules.plan.sheets import Character
from rules.referee import NotPlayed, begin, play
from rules.referee.commands import Command
from rules.referee.newcomers import adding
from scenarios.playing.campaigns import Campaigns
from scenarios.playing.scenes import Scenes
from scenarios.playing.story import Mustered, Story
from scenarios.storage.database import Damaged, Database, StaleWrite
from scenarios.storage.journal import Journal, Mark, Origin, Saved
from scenarios.storage.library import Library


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
        self._database = database
        self._story = Story(self.library, self.journal)

    def due(self, scenario: int) -> Slot | None:
        """The fight after the one last finished; at the end of the plan, its last. None with no cycles."""
        now = self.library.load(scenario)
        return due(self._story.played(now), len(now.scenario.cycles)) if now.scenario.cycles else None

    def following(self, fight: Saved) -> Slot | None:
        """The fight after this one in the plan as it is now. None after the last, and with no plan."""
        now = self.library.load(fight.origin.scenario)
        return following(self._story.slot_of(fight.origin, now), len(now.scenario.cycles))

    def preview(self, scenario: int, slot: Slot | None, *, after: int | None = None) -> Mustered:
        """What `start` would carry into that fight, and from where. Nothing is stored."""
        return self._story.mustered(self.library.load(scenario), slot, False, after)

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
        """Unless `fresh`, the party is as earlier fights left it. `after` is the id of one that must count.

        Whose dice are typed, and what the players are shown, go on from the running fight. If that is this
        very fight and still untouched, it is returned, so that a second click starts no second fight.
        """
        now = self.library.load(scenario)
        battle = self._story.mustered(now, slot, fresh, after).battle
        state = begin(battle, secrets.randbits(60) if seed is None else seed)
        origin = Origin(now.id, now.revision)
        if slot:
            origin = Origin(
                now.id, now.revision, *slot, now.scenario.cycles[slot.cycle].fight(slot.size).title
            )
        self.scenes.leave(scenario)
        if running := self.journal.running():
            with suppress(Damaged):
                last = self.journal.load(running.id)
                is_untouched = (
                    last.origin == origin and last.cursor == 0 and last.state.battle == state.battle
                )
                if is_untouched and (seed is None or last.state.stream == state.stream):
                    return last
                state.typed, state.shows_enemy_wounds = last.state.typed, last.state.shows_enemy_wounds
        self.campaigns.mark(scenario)
        with self._database.transaction():
            id = self.journal.start(origin, state)
            self.campaigns.add_play(scenario, id, counts=not trial)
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
        """Raises `NotPlayed`, with the reason, if the referee refuses the command."""
        step = play(self.at(seen).state, command)
        if isinstance(step, NotPlayed):
            raise step
        self.journal.record(seen, command, step)
        return self.journal.load(seen.id)

    def enlist(
        self, seen: Mark, sheet: Character, count: int = 1, *, hidden: bool = False, as_ally: bool = False
    ) -> Saved:
        """Brings in copies of a sheet, armed from the scenario as it is now."""
        fight = self.at(seen)
        scenario = self.library.load(fight.origin.scenario).scenario
        for kit in ("weapons", "gear", "abilities"):
            if not {item.name for item in getattr(scenario, kit)}.issuperset(getattr(sheet, kit)):
                raise StaleWrite
        return self.play(seen, adding(fight.state.battle, scenario, sheet, count, hidden, as_ally))

    def undo(self, seen: Mark) -> Saved:
        """One step back, if there is one. This also mends a fight whose newest step is damaged."""
        with suppress(Damaged):
            if (fight := self.at(seen)).cursor == 0:
                return fight
        self.journal.undo(seen)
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
