"""Follows the abilities of one run of a command: which is firing, and which the GM has skipped."""

from dataclasses import replace

from rules.core.abilities import catches, centre_of, may_catch
from rules.core.ability_records import HeldAbility
from rules.core.codes import NOBODY, Choice
from rules.core.state import Battle
from rules.referee.state import Ask, Firing, Option, Prompt


class Chain:
    def __init__(self, battle: Battle, skipped: tuple[tuple[int, int, int], ...]) -> None:
        self._battle = battle
        self._skipped = skipped
        self._met: list[Firing] = []
        self._other = NOBODY

    @property
    def firings(self) -> tuple[Firing, ...]:
        return tuple(one for one in self._met if one.key not in self._skipped)

    @property
    def latest(self) -> HeldAbility:
        return self._battle.fighters[self._met[-1].who].abilities[self._met[-1].ability]

    @property
    def firing(self) -> HeldAbility | None:
        """The one whose effect is being played. Once its chain is settled there is none."""
        return self.latest if self._met and self._met[-1].fired and self.latest.fired else None

    @property
    def is_skipped(self) -> bool:
        return self._met[-1].key in self._skipped

    def begin(self, who: int, index: int, asked: int, logged: int, *, is_trigger: bool) -> None:
        times = sum((one.who, one.ability) == (who, index) for one in self._met)
        self._met.append(Firing(who, index, times, asked, logged, is_trigger))

    def fire(self, other: int) -> None:
        self._met[-1], self._other = replace(self._met[-1], fired=True), other

    def who_is_caught(self) -> Prompt:
        """One question in place of all that the rules are about to put, in their order."""
        battle, ability, other = self._battle, self.latest, self._other
        carrier = battle.fighters[self._met[-1].who]
        centre = centre_of(carrier, ability, other)
        options = tuple(
            Option(one.id, caught=catches(battle, carrier, ability, other, one))
            for one in battle.fighters
            if one.id != centre and may_catch(carrier, ability, other, one)
        )
        return Prompt(
            Ask.CAUGHT,
            carrier.id,
            centre,
            choice=Choice.CAUGHT,
            options=options,
            secret=ability.secret,
            ability=ability.name,
        )
