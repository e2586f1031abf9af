"""A group that plays three cycles, for tests."""

from rules.core.codes import Status
from rules.core.state import is_doll
from rules.referee.commands import EndFight, Proceed, SetDice, SetValue
from scenarios.playing import Fights, Slot
from tests.rules.play import cast, doll, enemy

SMALL, LARGE, NEXT, LAST = Slot(0, "small"), Slot(0, "large"), Slot(1, "small"), Slot(2, "large")
ABILITIES = [
    {"name": "Rage", "when": "always", "wound_at_most": 2, "effect": "modify", "modifiers": {"melee": 1}},
    {"name": "Aura", "when": "always", "who": "allies", "effect": "modify", "modifiers": {"shot": 1}},
    {"name": "Focus", "when": "action", "uses": 1, "effect": "modify", "modifiers": {"check": 1}},
]


def three_cycles():
    """Hana always acts first."""
    scenario = cast(
        hana=doll(cognition=20, abilities=["Focus", "Rage"]),
        duri=doll(abilities=["Aura"]),
        sera=doll(),
        drone=enemy(),
        guide=enemy(wound=3),
        allies=["guide"],
        abilities=ABILITIES,
    )
    fight = scenario.cycles[0].large
    return scenario.but(cycles=[{"title": title, "small": fight, "large": fight} for title in "abc"])


class Group:
    """With an `id`, of a scenario that the library already has."""

    def __init__(self, database, id=None):
        self.fights = Fights(database)
        self.library, self.campaigns = self.fights.library, self.fights.campaigns
        self.id = id or self.library.add(three_cycles())

    @property
    def now(self):
        return self.campaigns.load(self.id)

    def edit(self, change, *values):
        return self.library.edit(self.id, lambda now: change(now, *values))

    def mark_absent(self, cycle, *names):
        self.edit(lambda now: now.with_cycle(cycle, now.cycles[cycle].but(absent=names)))

    def play(self, slot, *commands, dead=(), start=None, is_left=False, **wounds):
        """`start` are the options of `Fights.start`. A fight that `is_left` is not ended."""
        fight = self.fights.start(self.id, slot, **start or {})
        ids = {one.name: one.id for one in fight.state.battle.fighters}
        edits = [SetValue(who=ids[name], field="wound", value=left) for name, left in wounds.items()]
        edits += [SetValue(who=ids[name], field="status", value=Status.DEAD) for name in dead]
        for command in (SetDice(typed=()), Proceed(to_turns=True), *commands, *edits):
            fight = self.fights.play(fight.mark, command)
        return fight if is_left else self.fights.play(fight.mark, EndFight())

    def at(self, slot):
        return self.fights.preview(self.id, slot)

    def wounds(self, slot):
        return wounds_in(self.at(slot).battle)


def wounds_in(battle):
    return {one.name: one.wound for one in battle.fighters if is_doll(one)}
