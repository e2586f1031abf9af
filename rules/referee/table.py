"""The `Dice` of a real table. It replays the answers given so far, and raises when it needs one more."""

from typing import Any

from rules.core.action_table import Rolls, row, uses_weapon
from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Choice, Event, Roll
from rules.core.contact import is_jammed
from rules.core.dice import FACES, Check, accepts
from rules.core.situation import distance
from rules.core.state import Action, Fighter
from rules.core.stealth import detection_check, is_hidden_from, notice
from rules.referee import choices
from rules.referee.commands import APP_ROLLS
from rules.referee.entries import TOPICS, Code, Entry, NamedCheck, Note
from rules.referee.sightings import lift_rulings
from rules.referee.state import Ask, Option, Prompt, State, note_sighting
from rules.referee.tape import is_guess, set_distance
from rules.stream import d6

NO_DIE = 0


class Unanswered(Exception):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt)
        self.prompt = prompt


class Table:
    """Lasts for one run of one command, which changes `state`."""

    def __init__(self, state: State, answers: list[float], nudges: dict[int, int], app_rolls: bool) -> None:
        self.state = state
        self.battle = state.battle
        self.answers = answers
        self.entries: list[Entry] = []
        self.spent_one_offs: set[int] = set()
        self.given_face: int | None = APP_ROLLS if app_rolls else None  # answers every die
        self.spread = False
        self._nudges = nudges
        self._asked = 0
        self._face = NO_DIE
        self._weapon = NO_WEAPON
        self._shot = 0
        self._first = self._target = NOBODY

    def log(self, what: Code, who: int = NOBODY, whom: int = NOBODY, amount: float = 0, **more: Any) -> None:
        seen = [id == NOBODY or note_sighting(self.state, self.battle.fighters[id]) for id in (who, whom)]
        topic = TOPICS[type(what)]
        self.entries.append(
            Entry(topic, int(what), who, whom, float(amount), who_seen=seen[0], whom_seen=seen[1], **more)
        )

    def roll(self, roll: Roll, who: int) -> int:
        if roll == Roll.INITIATIVE:
            self._face = self._die(Prompt(Ask.DIE, who, roll=roll))
            return self._face
        observer = self.battle.fighters[who]
        checks = tuple(
            self._named(detection_check(self.battle, observer, hider))
            for hider in self.battle.fighters
            if is_hidden_from(hider, observer)
        )
        face = self._die(Prompt(Ask.DIE, who, roll=roll, checks=checks))
        passed = any(accepts(named.check, face or 1) for named in checks)
        self.log(roll, who, checks=checks, face=face, passed=passed)
        return face or 1

    def passes(self, check: Check) -> bool:
        named = self._nudged(self._named(check))
        prompt = self._prompt(Ask.DIE, check.who, check.whom, named, roll=check.roll, checks=(named,))
        face = self._die(prompt)
        passed = accepts(named.check, face or 1)
        self.log(
            check.roll, check.who, check.whom, checks=(named,), face=face, passed=passed, secret=prompt.secret
        )
        return passed

    def choose(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        fighter, other = self.battle.fighters[who], self.battle.fighters[whom]
        options = self._options(choice, fighter, other)
        prompt = self._prompt(
            Ask.CHOICE, who, whom, options[0].check, choice=choice, options=tuple(options), usual=usual
        )
        asks = self.state.asks_everything
        answer = int(
            self._answer(prompt, None if asks else choices.foregone_answer(self.battle, choice, options))
        )
        if choice != Choice.NEXT_TARGET:
            self.log(choice, who, whom, answer, secret=prompt.secret)
        else:
            self.log(choice, who, answer, answer != self._target)
            if any(option.value == answer and option.unmeasured for option in options):
                self.put_beside(other, self.battle.fighters[answer])
            self._target = answer
        return answer

    def measure(self, who: int, whom: int, cm: float) -> None:
        fighter, other = self.battle.fighters[who], self.battle.fighters[whom]
        if cm != UNSET:
            set_distance(fighter, other, cm)
        elif is_guess(self.battle, fighter, other):
            weapon = self._weapon if self._shot else fighter.overwatch_weapon
            # A burst shifts to someone beside its first target, so that one's distance is the best guess.
            guess = distance(self.battle, fighter, self.battle.fighters[self._first] if self._shot else other)
            cm = self._answer(Prompt(Ask.DISTANCE, who, whom, usual=guess, weapon=weapon), None)
            set_distance(fighter, other, cm)
            self.log(Note.DISTANCE, who, whom, cm)
            notice(self.battle, other, fighter, self)
            notice(self.battle, fighter, other, self)

    def declare(self, who: int, action: Action) -> None:
        self._weapon, self._first, self._target = action.weapon, action.target, action.target
        self._shot = 1 if row(action.kind).rolls == Rolls.BURST else 0
        weapon = self.battle.fighters[who].weapons[action.weapon].name if uses_weapon(action.kind) else ""
        self.log(action.kind, who, action.target, text=weapon)

    def tell(self, event: Event, who: int, whom: int, amount: float) -> None:
        if event == Event.SPOTTED:
            hider, observer = self.battle.fighters[who], self.battle.fighters[whom]
            lift_rulings(self.state, hider, observer if is_jammed(self.battle, observer) else None)
        if event in (Event.FREE_ATTACK, Event.OVERWATCH_SHOT):
            self._weapon = int(amount)
            self.log(event, who, whom, amount, text=self.battle.fighters[who].weapons[self._weapon].name)
        else:
            self.log(event, who, whom, amount, face=self._face if event == Event.INITIATIVE else NO_DIE)

    def put_beside(self, fighter: Fighter, other: Fighter) -> None:
        """On the GM's word. It holds until one of them moves."""
        set_distance(fighter, other, self.battle.rules.adjacent_cm)
        self.log(Note.BESIDE, other.id, fighter.id)

    def _options(self, choice: Choice, fighter: Fighter, other: Fighter) -> list[Option]:
        if choice == Choice.EVADE:
            return choices.evasion_options(self.battle, fighter, other, other.weapons[self._weapon])
        if choice == Choice.OVERWATCH:
            return choices.overwatch_options(self.battle, fighter, other)
        if choice == Choice.FREE_ATTACK:
            return choices.free_attack_options(self.battle, fighter, other)
        gun, last = fighter.weapons[self._weapon], self.battle.fighters[self._target]
        self._shot += 1
        return choices.burst_options(self.battle, fighter, gun, other, last, self._shot - 1, self.spread)

    def _prompt(self, ask: Ask, who: int, whom: int, check: NamedCheck | None, **more: Any) -> Prompt:
        secret = check is not None and "weapon" in check.modifiers
        secret = secret and not self.battle.fighters[whom].penalty_revealed
        return Prompt(ask, who, whom, weapon=self._weapon, shot=self._shot, secret=secret, **more)

    def _named(self, check: Check) -> NamedCheck:
        named = NamedCheck.of(check)
        if "one_off" in named.modifiers:
            self.spent_one_offs.add(check.who)
        return named

    def _nudged(self, named: NamedCheck) -> NamedCheck:
        by = self._nudges.get(self._asked)
        if not by:
            return named
        modifiers = {**named.modifiers, "one_off": named.modifiers.get("one_off", 0) + by}
        return named.with_modifiers(self.battle.rules, modifiers)

    def _die(self, prompt: Prompt) -> int:
        """The face, or NO_DIE if every face would do the same."""
        is_new = self._asked == len(self.answers)
        return int(self._answer(prompt, self._unasked_face(prompt) if is_new else None))

    def _unasked_face(self, prompt: Prompt) -> int | None:
        """None if the table must be asked."""
        state = self.state
        if self.given_face:
            return self.given_face
        if state.asks_everything:
            return None
        foregone = prompt.roll != Roll.INITIATIVE and all(one.faces in (0, FACES) for one in prompt.checks)
        if foregone and self._asked not in self._nudges:  # a roll that the GM is adjusting stays on screen
            return NO_DIE
        if self.given_face is None and self.battle.fighters[prompt.who].side in state.typed:
            return None
        return d6(state.stream)

    def _answer(self, prompt: Prompt, otherwise: float | None) -> float:
        if self._asked == len(self.answers):
            if otherwise is None:
                raise Unanswered(prompt)
            self.answers.append(otherwise)
        self._asked += 1
        return self.answers[self._asked - 1]
