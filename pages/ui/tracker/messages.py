"""What a control on a panel can ask for. Each control carries its message as JSON."""

from typing import Any

from pydantic import TypeAdapter

from pages.ui import session
from pages.ui.tracker.fight import journal, send, step_back
from pages.ui.tracker.selection import command_for, select
from pages.ui.tracker.start import newest, start_next
from pages.ui.words import t
from rules.core.codes import Act, Cover, Side
from rules.muster import equip
from rules.plan.sheets import Character, Enemy
from rules.referee.commands import Add, Command
from rules.referee.edits import LIMITS
from scenarios.storage.database import StaleWrite
from scenarios.storage.journal import Mark, Saved

_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


def handle(seen: Mark, ask: str, values: dict[str, Any]) -> None:
    """`seen` is the fight as the browser showed it when the control was used."""
    with session.failures_shown():
        saved = journal().load(seen.id)
        if saved.mark != seen:
            raise StaleWrite
        match ask:
            case "select":
                select(saved, **values)
            case "play":
                _play(saved, values)
            case "take":
                command = command_for(saved, Act(values["kind"]), override=values.get("override", False))
                if send(seen, command):
                    select(saved, beside=(), cm=None)
            case "enlist":
                _enlist(saved, values)
            case "undo":
                step_back(seen)
            case "redo":
                journal().redo(seen)
            case "cancel":
                journal().cancel(seen)
            case "start":
                start_next(values["cycle"], values["size"], after=seen.id)


def _play(saved: Saved, values: dict[str, Any]) -> None:
    if values["do"] == "set_value":
        field, value = values["field"], values["value"]
        least, most = LIMITS[field]
        if value is None or not least <= value <= most:
            name = t(f"narration.field.{field}")
            session.complain(t("tracker.out_of_range", field=name, least=least, most=most))
            return
    send(saved.mark, _COMMAND.validate_python(values))


def _enlist(saved: Saved, values: dict[str, Any]) -> None:
    """From the roster as it is now, or an enemy made up on the spot."""
    scenario = newest().scenario
    sheet: Character | None
    if "sheet" in values:
        side, _, name = values["sheet"].partition(":")
        roster = scenario.party if side == "party" else scenario.enemies
        sheet = next((one for one in roster if one.name == name), None)
    else:
        carried = (values["weapon"],) if values["weapon"] else ()
        sheet = Enemy(
            name=values["name"] or "", wound=values["wound"], toughness=values["toughness"], weapons=carried
        )
    if sheet is None or not {weapon.name for weapon in scenario.weapons}.issuperset(sheet.weapons):
        raise StaleWrite
    fighter = equip(scenario, sheet)
    allies = (one for one in saved.state.battle.fighters if one.side == fighter.side)
    fighter.cover = next((ally.cover for ally in allies), Cover.NONE)
    hidden = values.get("hidden", False) and fighter.side == Side.ENEMIES
    send(saved.mark, Add(fighter=fighter, count=values["count"], hidden=hidden))
