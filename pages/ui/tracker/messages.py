"""Carries out what a control on a panel asks for."""

from typing import assert_never

from pydantic import ValidationError

from pages.ui import session
from pages.ui.tracker import counting, onward
from pages.ui.tracker.selection import aim, select, selection
from pages.ui.tracker.start import start
from pages.ui.words import plain, t
from rules.referee.offers import taking
from scenarios.playing import Slot, messages
from scenarios.playing.messages import Message, OutOfRange, Unreadable, read_message
from scenarios.storage.journal import Saved

# What the fields of the panels' forms are called, where their own name tells.
_FIELDS: dict[object, str] = {
    "count": "tracker.add.count",
    "name": "tracker.edit.name",
    "wound": "terms.stat.wound",
    "toughness": "terms.stat.toughness",
    "x": "tracker.edit.position",
    "y": "tracker.edit.position",
}


def receive(sent: object) -> None:
    """`sent` is as the browser gave it. If it is refused, the viewer is told why."""
    with session.failures_shown():
        try:
            seen, message = read_message(sent)
        except Unreadable:
            session.complain(t("tracker.unreadable"))
        except OutOfRange as error:
            name = t(f"narration.field.{error.field}")
            session.complain(t("tracker.out_of_range", field=name, least=error.least, most=error.most))
        except ValidationError as error:
            if (first := error.errors()[0])["input"] is not None:
                raise
            key = _FIELDS.get(first["loc"][-1])
            session.complain(t("runs.blank.named", field=plain(key)) if key else t("runs.blank.other"))
        else:
            _carry_out(session.fights().at(seen), message)


def _carry_out(saved: Saved, message: Message) -> None:
    fights, seen = session.fights(), saved.mark
    match message:
        case messages.Select():
            select(saved, **message.changes())
        case messages.PlayCommand(command=command):
            fights.play(seen, command)
        case messages.TakeOffer(kind=kind, override=override, ability=ability):
            picked = selection(saved)
            command = taking(
                saved.state,
                aim(saved),
                kind,
                override=override,
                spread=picked.spread,
                beside=picked.beside,
                ability=ability,
            )
            fights.play(seen, command)
            select(saved, beside=(), cm=None)
        case messages.Enlist(count=count, hidden=hidden):
            sheet = message.sheet_in(fights.library.load(saved.origin.scenario).scenario)
            fights.enlist(seen, sheet, count, hidden=hidden, as_ally=message.as_ally)
        case messages.Improvise(count=count, hidden=hidden):
            fights.enlist(seen, message.enemy(), count, hidden=hidden, as_ally=message.as_ally)
        case messages.GiveCondition():
            scenario = fights.library.load(saved.origin.scenario).scenario
            fights.play(seen, message.command(saved.state.battle, scenario))
        case messages.MakeUpCondition():
            fights.play(seen, message.command())
        case messages.PlayTurns(to_doll=to_doll):
            fights.play_turns(seen, to_doll=to_doll)
        case messages.Undo(one_step=one_step):
            fights.undo(seen, one_step=one_step)
        case messages.Redo():
            fights.redo(seen)
        case messages.Cancel():
            fights.cancel(seen)
        case messages.GoOn():
            onward.go_on(saved)
        case messages.Count(counts=counts):
            counting.count(seen.id, counts)
        case messages.Start(cycle=cycle, size=size):
            start(Slot(cycle, size), after=seen.id)
        case _:
            assert_never(message)
