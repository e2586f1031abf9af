"""One edit of several fighters, made of the edits of each."""

from rules.core.codes import Status
from rules.core.state import Fighter, is_in_play, is_standing
from rules.referee.commands import EditSeveral, SetHidden, SetValue
from rules.referee.edits import set_hidden, set_value
from rules.referee.refusals import BadCommand, require
from rules.referee.table import Table


def edit_several(table: Table, command: EditSeveral) -> None:
    """Each is taken as it is by then: the fall of one may have set off what wounds the next."""
    for fighter in [table.state.fighter(id) for id in sorted(set(command.who))]:
        if command.change in ("hide", "reveal"):
            if fighter.status != Status.DEAD and (command.change == "hide" or fighter.hidden):
                set_hidden(table, SetHidden(who=fighter.id, hidden=command.change == "hide"))
        elif edit := _edit_of(fighter, command):
            set_value(table, edit)
    require(table.entries, BadCommand.NO_CHANGE)


def _edit_of(fighter: Fighter, command: EditSeveral) -> SetValue | None:
    if command.change == "wound" and is_standing(fighter):
        return SetValue(who=fighter.id, field="wound", value=max(fighter.wound - command.by, 0))
    if command.change == "heal" and is_in_play(fighter) and fighter.wound < fighter.max_wound:
        return SetValue(
            who=fighter.id, field="wound", value=min(fighter.wound + command.by, fighter.max_wound)
        )
    if command.change == "remove" and fighter.status != Status.ABSENT:
        return SetValue(who=fighter.id, field="status", value=Status.ABSENT)
    return None
