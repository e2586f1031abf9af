"""The `Dice` of a real table. It replays the answers given so far, and raises when it needs one more."""

from dataclasses import replace
from typing import Any

from rules.core.abilities import is_aimed
from rules.core.action_table import Rolls, row, uses_weapon
from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Act, Choice, Event, Layout, Roll, Stat, Who
from rules.core.contact import is_jammed
from rules.core.dice import FACES, Check, accepts
from rules.core.non_combat import make_known
from rules.core.situation import distance
from rules.core.state import Action, Fighter
from rules.core.stealth import detection_check, is_hidden_from, notice
from rules.maps.covering import is_door_covered
from rules.odds.sums import by_name
from rules.referee import choices
from rules.referee.chain import Chain
from rules.referee.commands import APP_ROLLS
from rules.referee.entries import TOPICS, Code, Entry, NamedCheck, Note
from rules.referee.knowledge import as_expected, is_secret_condition
from rules.referee.sightings import lift_rulings
from rules.referee.state import Ask, Option, Prompt, Spare, State, note_sighting, party_sees
from rules.referee.strides import carry_guesses
from rules.referee.tape import guess_distance, is_guess, set_distance
from rules.stream import d6

NO_DIE = 0
_OF_ABILITIES = (Event.ABILITY_DUE, Event.ABILITY_FIRED, Event.ABILITY_LEARNT)
_OF_CONDITIONS = (Event.CONDITION_ON, Event.CONDITION_OFF)


class Unanswered(Exception):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt)
        self.prompt = prompt


class Table:
    """Lasts for one run of one command, which changes `state`."""

    def __init__(
        self,
        state: State,
        answers: list[float],
        nudges: dict[int, int],
        app_rolls: bool,
        skipped: tuple[tuple[int, int, int], ...] = (),
        spares: tuple[Spare, ...] = (),
    ) -> None:
        self.state = state
        self.battle = state.battle
        self.answers = answers
        self.entries: list[Entry] = []
        self.spent_one_offs: set[int] = set()
        self.given_face: int | None = APP_ROLLS if app_rolls else None  # answers every die
        self.spread = False
        self.guesses: list[tuple[Fighter, float]] | None = None  # see `Take`
        self._closes = False
        self.chain = Chain(self.battle, skipped)
        self.spares = list(spares)
        self.rolled: dict[int, Spare] = {}  # by the number of the answer
        self.nudges = dict(nudges)
        self._asked = 0
        self._face = NO_DIE
        self._weapon = NO_WEAPON
        self._shot = 0
        self._first = self._target = NOBODY
        self._stat: Stat | None = None
        self._action: Action | None = None
        self._caught: dict[int, int] = {}

    def log(self, what: Code, who: int = NOBODY, whom: int = NOBODY, amount: float = 0, **more: Any) -> None:
        seen = [id == NOBODY or note_sighting(self.state, self.battle.fighters[id]) for id in (who, whom)]
        topic = TOPICS[type(what)]
        if self.state.covers and (what is Event.DOOR_OPENED or what is Event.DOOR_SHUT):
            more["secret"] = is_door_covered(self.battle, self.state.covers, int(amount))
        self.entries.append(
            Entry(topic, int(what), who, whom, float(amount), who_seen=seen[0], whom_seen=seen[1], **more)
        )

    def begin_ability(self, who: int, index: int, *, is_trigger: bool = False) -> None:
        self.chain.begin(who, index, self._asked, len(self.entries), is_trigger=is_trigger)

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
        named = self._named(check)
        prompt = self._prompt(Ask.DIE, check.who, check.whom, named, roll=check.roll)
        self._take_spare(prompt)
        named = self._nudged(named)
        face = self._die(replace(prompt, checks=(named,)))
        passed = accepts(named.check, face or 1)
        text = prompt.ability if check.roll == Roll.ABILITY else ""
        more: dict[str, Any] = {
            "secret": prompt.secret,
            "text": text if prompt.stat is None else prompt.stat.name.lower(),
        }
        self.log(check.roll, check.who, check.whom, checks=(named,), face=face, passed=passed, **more)
        return passed

    def choose(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        if choice == Choice.TRIGGER:
            return self._goes_ahead(who, whom)
        if choice == Choice.CAUGHT:
            return self._is_caught(who, whom, usual)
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
            cm = self._answer(
                Prompt(Ask.DISTANCE, who, whom, usual=guess, weapon=weapon, shot=self._shot), None
            )
            set_distance(fighter, other, cm)
            self.log(Note.DISTANCE, who, whom, cm)
            notice(self.battle, other, fighter, self)
            notice(self.battle, fighter, other, self)

    def declare(self, who: int, action: Action) -> None:
        if action.kind == Act.DOOR:  # its event says it all
            return
        if action.kind == Act.ABILITY:
            self.begin_ability(who, action.weapon)
            ability = self.chain.latest
            whom = action.target if is_aimed(ability) else NOBODY
            self.log(action.kind, who, whom, text=ability.name, secret=ability.secret)
            return
        self._action = action
        if self.guesses is not None and action.target != NOBODY:
            pair = self.battle.fighters[who], self.battle.fighters[action.target]
            self._closes = action.gap < distance(self.battle, *pair)
        self._stat = self.battle.set_up.goal_stat if action.kind == Act.OPERATE else None
        self._weapon, self._first, self._target = action.weapon, action.target, action.target
        self._shot = 1 if row(action.kind).rolls == Rolls.BURST else 0
        weapon = self.battle.fighters[who].weapons[action.weapon].name if uses_weapon(action.kind) else ""
        self.log(action.kind, who, action.target, text=weapon)

    def tell(self, event: Event, who: int, whom: int, amount: float) -> None:
        if event == Event.SPOTTED:
            hider, observer = self.battle.fighters[who], self.battle.fighters[whom]
            lift_rulings(self.state, hider, observer if is_jammed(self.battle, observer) else None)
        if (
            event == Event.MOVED
            and self._action
            and self._action.x
            and self.battle.set_up.layout == Layout.TAPE
        ):
            carry_guesses(self.battle, self.battle.fighters[who], self._action)
        if event == Event.MOVED and self._action and self.guesses is not None:
            self.take_guesses(self.battle.fighters[who])
            if self._action.target != NOBODY:
                self.log(Note.ENDS_AT, who, self._action.target, self._action.gap, passed=self._closes)
        if event in (Event.FREE_ATTACK, Event.OVERWATCH_SHOT):
            self._weapon = int(amount)
            self.log(event, who, whom, amount, text=self.battle.fighters[who].weapons[self._weapon].name)
        elif event in _OF_ABILITIES:
            self._tell_of_ability(event, who, whom, int(amount))
        elif event in _OF_CONDITIONS:
            index, giver = int(amount), self.chain.firing
            secret = giver.secret if giver else is_secret_condition(self.battle, index)
            turns = self.battle.fighters[who].bears[index] if event == Event.CONDITION_ON else None
            name = self.battle.conditions[index].name
            self.log(event, who, whom, index, text=name, secret=secret, turns=turns)
        else:
            self.log(event, who, whom, amount, face=self._face if event == Event.INITIATIVE else NO_DIE)

    def take_guesses(self, fighter: Fighter) -> None:
        for other, cm in self.guesses or ():
            guess_distance(fighter, other, cm)

    def put_beside(self, fighter: Fighter, other: Fighter) -> None:
        """On the GM's word. It holds until one of them moves."""
        set_distance(fighter, other, self.battle.rules.adjacent_cm)
        self.log(Note.BESIDE, other.id, fighter.id)

    def _tell_of_ability(self, event: Event, who: int, whom: int, index: int) -> None:
        """One that is merely due gets no entry. To see it fire is to learn of it."""
        carrier = self.battle.fighters[who]
        ability = carrier.abilities[index]
        if event == Event.ABILITY_DUE:
            self.begin_ability(who, index, is_trigger=True)
            return
        if event == Event.ABILITY_FIRED:
            self.chain.fire(whom)
            if party_sees(self.state, carrier):
                make_known(self.battle, carrier, index)
            whom = whom if is_aimed(ability) or ability.who == Who.OTHER else NOBODY
        self.log(event, who, whom, index, text=ability.name, secret=ability.secret)

    def _goes_ahead(self, who: int, whom: int) -> int:
        answer = 0 if self.chain.is_skipped else 1
        if answer and self.state.asks_everything:
            answer = self._yes_or_no(Choice.TRIGGER, who, whom, 1)
        if not answer:
            ability = self.chain.latest
            self.log(Choice.TRIGGER, who, text=ability.name, secret=ability.secret)
        return answer

    def _is_caught(self, who: int, whom: int, usual: int) -> int:
        """The one prompt is answered with a 1 or a 0 for each of its options."""
        if self.state.asks_everything:
            return self._yes_or_no(Choice.CAUGHT, who, whom, usual)
        if not self._caught:
            prompt = self.chain.who_is_caught()
            self._caught = {option.value: int(self._answer(prompt, None)) for option in prompt.options}
            for id in [id for id, is_caught in self._caught.items() if is_caught] or [NOBODY]:
                self.log(Note.CAUGHT, id, prompt.whom, text=prompt.ability, secret=prompt.secret)
        return self._caught.pop(whom)

    def _yes_or_no(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        options = Option(1), Option(0)
        prompt = self._prompt(Ask.CHOICE, who, whom, None, choice=choice, options=options, usual=usual)
        return int(self._answer(prompt, None))

    def _options(self, choice: Choice, fighter: Fighter, other: Fighter) -> list[Option]:
        if choice == Choice.EVADE and (blast := self.chain.firing):
            return choices.evasion_options_against(self.battle, fighter, other, blast.evasion_penalty)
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
        is_its_own = more.get("roll") == Roll.ABILITY or more.get("choice") == Choice.TRIGGER
        if ability := self.chain.latest if is_its_own else self.chain.firing:
            return Prompt(
                ask, who, whom, shot=self._shot, secret=ability.secret, ability=ability.name, **more
            )
        secret = check is not None and "weapon" in check.modifiers
        secret = secret and not self.battle.fighters[whom].penalty_revealed
        return Prompt(
            ask, who, whom, weapon=self._weapon, shot=self._shot, secret=secret, stat=self._stat, **more
        )

    def _named(self, check: Check) -> NamedCheck:
        named = NamedCheck.of(by_name(self.battle, check))
        if "one_off" in named.modifiers:
            self.spent_one_offs.add(check.who)
        return named

    def _nudged(self, named: NamedCheck) -> NamedCheck:
        by = self.nudges.get(self._asked)
        if not by:
            return named
        modifiers = {**named.modifiers, "one_off": named.modifiers.get("one_off", 0) + by}
        return named.with_modifiers(self.battle.rules, modifiers)

    def _die(self, prompt: Prompt) -> int:
        """The face, or NO_DIE if every face would do the same."""
        self._take_spare(prompt)
        at = self._asked
        face = int(self._answer(prompt, self._unasked_face(prompt) if at == len(self.answers) else None))
        self.rolled[at] = Spare(prompt.die, face, self.nudges.get(at, 0))
        return face

    def _take_spare(self, prompt: Prompt) -> None:
        spare = next((one for one in self.spares if one.die == prompt.die), None)
        if spare and self._asked == len(self.answers):
            self.spares.remove(spare)
            self.answers.append(spare.face)
            self.nudges[self._asked] = spare.nudge

    def _unasked_face(self, prompt: Prompt) -> int | None:
        """None if the table must be asked."""
        state = self.state
        if self.given_face:
            return self.given_face
        if state.asks_everything:
            return None
        foregone = prompt.roll != Roll.INITIATIVE and all(
            one.faces in (0, FACES) and as_expected(self.battle, one).faces == one.faces
            for one in prompt.checks
        )
        if foregone and self._asked not in self.nudges:  # a roll that the GM is adjusting stays on screen
            return NO_DIE
        if self.given_face is None and state.is_typed(self.battle.fighters[prompt.who]):
            return None
        return d6(state.stream)

    def _answer(self, prompt: Prompt, otherwise: float | None) -> float:
        if self._asked == len(self.answers):
            if otherwise is None:
                raise Unanswered(prompt)
            self.answers.append(otherwise)
        self._asked += 1
        return self.answers[self._asked - 1]
