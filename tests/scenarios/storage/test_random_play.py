"""Random commands, with undo, redo and reload between them."""

import tempfile
from copy import deepcopy
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import Phase as Search
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rules.core.codes import NOBODY, Act, Refusal, Roll, Side, Status
from rules.core.geometry import Point
from rules.core.state import is_down, is_standing
from rules.muster import equip
from rules.plan.plans import Group
from rules.plan.rulings import PRESETS
from rules.referee import NotPlayed, commands, play
from rules.referee.edits import LIMITS
from rules.referee.offers import Aim, offers
from rules.referee.state import Ask, Phase
from rules.referee.strides import Heading
from scenarios.editing.layouts import lay_out
from scenarios.storage.database import Database
from scenarios.storage.journal import Journal
from scenarios.text import LANGUAGES
from scenarios.text.narration import question, transcript, why_not
from tests.samples import sample
from tests.scenarios.fights import current, start

REFERENCE = sample("reference")
GROUPS = (Group(name="Sentry", count=2), Group(name="Hauler"), Group(name="Warden", arrives=2))
IDS = st.integers(-1, 9)
FLAGS = st.booleans()
CM = st.sampled_from([0, 2, 12.5, 40])
FIELDS = st.sampled_from(["status", "wound"]) | st.sampled_from(list(LIMITS))
CALLED = st.sampled_from([Roll.INITIATIVE, Roll.CONCEALMENT, Roll.DETECTION, Roll.DEATH_SAVE])
ANY_COMMAND = st.one_of(
    st.builds(commands.Proceed, to_turns=FLAGS),
    st.builds(
        commands.Call, roll=CALLED, who=st.tuples(IDS), face=st.none() | st.integers(0, 6), override=FLAGS
    ),
    st.builds(commands.Decline, who=IDS),
    st.builds(commands.Jam, who=IDS, override=FLAGS),
    st.builds(commands.Study, who=IDS, whom=IDS),
    st.builds(commands.Treat, who=IDS, whom=IDS, override=FLAGS),
    st.builds(commands.Answer, value=st.integers(-2, 8)),
    st.builds(commands.Nudge, by=st.integers(-3, 3)),
    st.builds(commands.SetMeasure, who=IDS, whom=IDS, distance=CM, sight=st.none() | st.integers(-1, 1)),
    st.builds(commands.SetHidden, who=IDS, hidden=FLAGS, observer=IDS),
    st.builds(commands.ChangeSetUp, field=st.just("weather"), value=st.integers(-2, 0)),
    st.builds(commands.PlaceToken, who=IDS, x=CM, y=CM),
    st.builds(commands.Reorder, who=IDS, place=st.integers(0, 9)),
    st.builds(commands.Rename, who=IDS, name=st.sampled_from(["Hana", "Hauler 1"])),
    st.builds(commands.Add, fighter=st.just(equip(REFERENCE, REFERENCE.enemies[2])), hidden=FLAGS),
    st.builds(commands.SetDice, typed=st.sets(st.sampled_from(Side)).map(tuple)),
    st.builds(commands.ShowWounds, shown=FLAGS),
)


class Evening(RuleBasedStateMachine):
    """`states` is every state up to the newest that can be redone, and `at` the one on screen."""

    @initialize(on_map=FLAGS, preset=st.sampled_from(list(PRESETS)), opened=FLAGS, distance=CM)
    def sit_down(self, on_map, preset, opened, distance):
        fight = REFERENCE.cycles[0].large.but(enemies=GROUPS, distance=distance)
        if on_map:
            fight = fight.but(map=lay_out("street", REFERENCE, fight))
        self.folder = tempfile.TemporaryDirectory()
        self.database = Database(Path(self.folder.name))
        self.database.read("PRAGMA synchronous = OFF")
        self.journal = start(
            self.database, REFERENCE.with_fight(0, "large", fight).but(rulings=PRESETS[preset])
        )
        self.states, self.at = [deepcopy(current(self.journal).state)], 0
        if opened:
            self.send(commands.Proceed(to_turns=True))
            self.send(commands.Answer(rest=True))

    def teardown(self):
        if hasattr(self, "database"):
            self.database.close()
            self.folder.cleanup()

    @property
    def state(self):
        return current(self.journal).state

    def send(self, command):
        """Returns the reason if it was refused."""
        saved = current(self.journal)
        step = play(saved.state, command)
        self.is_as_remembered()
        if isinstance(step, NotPlayed):
            assert all(why_not(language, step.reason) for language in LANGUAGES)
            return step.reason
        names = [one.name for one in step.state.battle.fighters]
        for language in LANGUAGES:
            assert transcript(language, step.entries, names)
            assert step.state.prompt is None or question(language, step.state.prompt, names)
        self.journal.record(saved.mark, command, step)
        self.at += 1
        self.states[self.at :] = [deepcopy(step.state)]
        return None

    def is_playing(self):
        return self.state.phase == Phase.TURNS and self.state.pending is None

    @precondition(lambda self: self.is_playing() and self.state.battle.current != NOBODY)
    @rule(picks=st.randoms(use_true_random=True))
    def take_a_turn(self, picks):
        for _ in range(4):
            battle = self.state.battle
            fighter = battle.fighters[battle.current]
            target, weapon = picks.choice(battle.order), picks.randrange(len(fighter.weapons))
            aim = Aim(target, weapon, picks.choice(list(Heading)), to=Point(picks.uniform(-5, 60), 30))
            offer = offers(battle, fighter, aim)[picks.choice([*Act, *[Act.AIMED, Act.MELEE, Act.MOVE] * 3])]
            take = commands.Take(action=offer.action, spread=picks.random() < 0.3)
            assert self.send(take) is (None if offer.refusal == Refusal.ALLOWED else offer.refusal)
            if offer.refusal:
                assert (self.send(take.but(override=True)) is None) == offer.can_override
            while self.state.prompt and picks.random() < 0.9:
                self.answer(picks)
            if self.state.prompt:
                return
        assert self.send(commands.NextTurn()) is None

    @precondition(lambda self: self.state.prompt)
    @rule(picks=st.randoms(use_true_random=True))
    def answer(self, picks):
        prompt = self.state.prompt
        offered = {Ask.DIE: range(1, 7), Ask.DISTANCE: (0, 9.5, 99)}.get(prompt.ask)
        value = picks.choice([None, *(offered or (option.value for option in prompt.options))])
        assert self.send(commands.Answer(value=value)) is None

    @rule(command=ANY_COMMAND)
    def say_anything(self, command):
        self.send(command)

    @rule(who=IDS, field=FIELDS, value=st.integers(-1, 5))
    def set_a_value(self, who, field, value):
        self.send(commands.SetValue(who=who, field=field, value=value))

    @precondition(lambda self: self.at > 40)
    @rule()
    def end(self):
        self.send(commands.EndFight())

    @precondition(lambda self: self.at > 0)
    @rule()
    def undo(self):
        self.journal.undo(self.journal.running())
        self.at -= 1

    @precondition(lambda self: self.at + 1 < len(self.states))
    @rule()
    def redo(self):
        self.journal.redo(self.journal.running())
        self.at += 1

    @rule()
    def reload(self):
        self.journal = Journal(self.database)

    @invariant()
    def is_as_remembered(self):
        assert self.state == self.states[self.at]

    @invariant()
    def is_coherent(self):
        battle = self.state.battle
        assert (
            sorted(battle.order) == [one.id for one in battle.fighters] == list(range(len(battle.fighters)))
        )
        assert len({one.name for one in battle.fighters}) == len(battle.fighters)
        assert len(set(self.state.first_seen)) == len(self.state.first_seen)
        for one in battle.fighters:
            assert 0 <= one.wound <= one.max_wound and one.points >= 0 and one.move_left >= 0
            assert 0 <= one.evasion_slots <= one.max_evasion_slots
            assert 0 <= one.medical_slots <= one.max_medical_slots
            assert len(one.spotted_by) == len(battle.fighters)
            if is_standing(one) or one.status == Status.WAITING:
                assert one.wound > 0 and one.failures == 0
            elif one.status != Status.ABSENT:
                assert one.wound == 0 and (one.failures < 3 or not is_down(one))
            for there in one.measures:
                [back] = [way for way in battle.fighters[there.other].measures if way.other == one.id]
                assert (there.distance, there.sight) == (back.distance, back.sight)


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    derandomize=True,
    max_examples=25,
    stateful_step_count=30,
    deadline=None,
    phases=[Search.generate],  # shrinking a fight takes minutes, and the failing one is printed anyway
    suppress_health_check=list(HealthCheck),
)
