"""The wording of rolls and refusals."""

from fractions import Fraction

import pytest

from rules.core import attack_rolls, initiative, injuries, non_combat, stealth
from rules.core.codes import Refusal
from scenarios.text import LANGUAGES, rolls
from tests.rules.play import Game, doll, enemy


def piercing(toughness, **rulings):
    game = Game(hana=doll("Rifle"), drone=enemy(toughness=toughness), **rulings)
    return attack_rolls.penetration_check(game.battle, game.hana, game.hana.weapons[0], game.drone)


@pytest.mark.parametrize(
    ("toughness", "text"), [(1, "automatic"), (4, "needs 4+"), (6, "needs 6"), (7, "impossible")]
)
def test_what_a_roll_needs(toughness, text):
    assert rolls.needs("en", piercing(toughness)) == text


def test_a_death_save_needs_low():
    save = injuries.death_save_check(Game(hana=doll()).hana)
    assert (rolls.faces("en", save), rolls.spell_out("en", save, 5)) == ("1 to 3", "die 5, needs 1 to 3")


def test_the_sum_is_spelt_out_and_says_when_a_natural_roll_overrules_it():
    assert rolls.spell_out("en", piercing(3)) == "d6 + penetration 1 − toughness 3, must reach 1"
    check = piercing(9, natural_rolls=True)
    assert rolls.spell_out("en", check, 6).endswith("= −2, must reach 1 (a 6 always passes)")
    assert rolls.spell_out("en", check, 1).endswith("must reach 1")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_modifier_and_refusal_has_words(language):
    kinds = {
        kind
        for module in (attack_rolls, initiative, injuries, non_combat, stealth)
        for name, kind in vars(module).items()
        if name.endswith("Modifiers") and kind is not injuries.SaveModifiers
    }
    for kind in kinds:
        assert rolls.addition(language, kind(*[1] * len(kind._fields))).count("+") == len(kind._fields)
    assert len({rolls.reason(language, refusal) for refusal in Refusal}) == len(Refusal)


def test_only_the_certain_and_the_impossible_are_round():
    chances = (0, Fraction(1, 9999), Fraction(1, 2), Fraction(2, 3), Fraction(9998, 9999), 1)
    assert list(map(rolls.percent, chances)) == ["0%", "<0.1%", "50%", "66.7%", ">99.9%", "100%"]
