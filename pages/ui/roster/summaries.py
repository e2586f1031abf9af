"""The line under each name in the roster's lists."""

from pages.ui.words import Markdown, language, md, plain, t
from rules.plan.creation import doll_problems, points_left, wound_tier
from rules.plan.plans import Scenario
from rules.plan.references import ListName
from rules.plan.sheets import Gear, Weapon
from scenarios.text.problems import field_label


def summary(scenario: Scenario, list_name: ListName, index: int) -> Markdown:
    if list_name == "party":
        return _doll(scenario, index)
    if list_name == "enemies":
        enemy = scenario.enemies[index]
        parts = [plain(f"terms.tier.{wound_tier(enemy.wound)}"), *_figures(enemy, "wound", "toughness")]
        parts += enemy.abilities
    elif list_name == "abilities":
        ability = scenario.abilities[index]
        parts = [plain(f"terms.when.{ability.when}"), plain(f"terms.effect.{ability.effect}")]
    else:
        parts = _weapon(scenario.weapons[index]) if list_name == "weapons" else _gear(scenario.gear[index])
    return md(" · ".join(parts))


def _doll(scenario: Scenario, index: int) -> Markdown:
    doll = scenario.party[index]
    parts: list[str] = [t("terms.people.commander")] if doll.commander else []
    parts.append(md(", ".join(doll.weapons)) or t("terms.weapon.unarmed"))
    if any(doll_problems(scenario, index)):
        parts.append(f":red[{t('roster.flagged')}]")
    elif left := points_left(doll):
        parts.append(f":blue[{t('roster.points_left', count=left)}]")
    return Markdown(" · ".join(parts))


def _figures(sheet: object, *names: str) -> list[str]:
    return [f"{field_label(language(), name)} {value}" for name in names if (value := getattr(sheet, name))]


def _weapon(weapon: Weapon) -> list[str]:
    kind = plain(f"terms.kind.{weapon.kind}")
    if weapon.range is None:
        return [kind, *_figures(weapon, "damage")]
    return [kind, plain("roster.figures.cm", cm=weapon.range), *_figures(weapon, "rate")]


def _gear(gear: Gear) -> list[str]:
    changes = [(name, value) for name, value in (*gear.bonus, *gear.modification) if value and name != "fits"]
    return [
        *_figures(gear, "evasion_slots", "medical_slots"),
        *([plain("terms.gear.jammer")] if gear.jammer else []),
        *(f"{field_label(language(), name)} {value:+g}".replace("-", "−") for name, value in changes),
        *gear.abilities,
    ]
