"""Words a fight's log, the referee's questions and its refusals. The results are plain text.

`names` gives each fighter's name by id, so that the players' screen can pass its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from rules.core.ability_records import LASTING
from rules.core.action_table import is_movement
from rules.core.codes import NOBODY, UNSET, Act, Choice, Cover, Event, Outcome, Refusal, Roll, Status
from rules.moved import member_now
from rules.referee.edits import FLAGS
from rules.referee.entries import Entry, Hand, Note, in_force
from rules.referee.refusals import BadCommand
from rules.referee.state import Ask, Phase, Prompt
from scenarios.text import rolls
from scenarios.text.catalogue import Language, say

Names = Sequence[str] | Mapping[int, str]


def narrate(language: Language, entry: Entry, names: Names) -> str:
    """One line. A roll whose `checks` have been taken out is told without what it needed."""
    line = _line(language, entry, names)
    if entry.hand == Hand.GM:
        return line
    return say(language, f"seat.hand.{entry.hand.name.lower()}", line=line, who=_name(names, entry.who))


def _line(language: Language, entry: Entry, names: Names) -> str:
    what = entry.what
    values: dict[str, object] = {
        "who": _name(names, entry.who),
        "whom": _name(names, entry.whom),
        "amount": figure(entry.amount),
        "face": entry.face,
        "weapon": weapon_name(language, entry.text),
        "ability": entry.text,
    }
    key = f"narration.{entry.topic}.{what.name.lower()}"
    if isinstance(what, Roll):
        if what is Roll.NON_COMBAT and entry.text:
            key, values["stat"] = "narration.roll.operate", say(language, f"terms.stat.{entry.text}")
        line = say(language, f"{key}.{'passed' if entry.passed else 'failed'}", **values)
        detail = _die_and_need(language, entry, names)
        return f"{line} ({detail})" if detail else line
    if isinstance(what, Choice):
        key += f".{_chosen(entry, what)}"
    elif isinstance(what, Note):
        variant, more = _note(language, entry, what, names)
        key += f".{variant}" if variant else ""
        values |= more
    elif what is Event.DOOR_OPENED or what is Event.DOOR_SHUT:
        key += "_unseen" if entry.who == NOBODY else ""
    elif what is Event.WOUNDED and entry.amount == 0:
        key = "narration.event.unharmed"
    elif isinstance(what, Act) and is_movement(what):
        key += ".alone" if entry.whom == NOBODY else ".relative"
    elif what is Act.ABILITY or what is Event.ABILITY_FIRED or what is Event.ABILITY_LEARNT:
        key += "" if entry.whom == NOBODY else "_with"
    elif what is Event.CONDITION_ON and entry.turns is not None:
        key += "_lasting" if entry.turns == LASTING else "_turns" if entry.turns else "_now"
        values["amount"] = entry.turns
    return say(language, key, **values)


def narrate_all(language: Language, entries: Iterable[Entry], names: Names) -> Iterator[tuple[Entry, str]]:
    """A line for each entry. All that an observer detects at once share one; an empty step gets none."""
    told = [
        entry
        for entry, following in pairwise([*in_force(entries), None])
        if entry and not (following and _is_needless(entry, following))
    ]
    for shared, run in groupby(told, _shared_line):
        if shared is None:
            yield from ((entry, narrate(language, entry, names)) for entry in run)
        else:
            (key, observer), found = shared, list(run)
            hiders = ", ".join(names[entry.who] for entry in found)
            yield found[-1], say(language, key, who=hiders, whom=names[observer], ability=found[-1].text)


def _is_needless(entry: Entry, following: Entry) -> bool:
    """An ability that is used and at once takes effect gets one line."""
    what = entry.what
    return (what is Note.PHASE and is_heading(following)) or (
        what is Act.ABILITY and following.what is Event.ABILITY_FIRED and following.who == entry.who
    )


def _shared_line(entry: Entry) -> tuple[str, int] | None:
    """Its text and its observer."""
    what = entry.what
    if what is Note.CAUGHT and entry.who != NOBODY:
        return "narration.note.caught.some", entry.whom
    is_shared = what is Event.SPOTTED or what is Note.OVERLOOKED
    return (f"narration.{entry.topic}.{what.name.lower()}", entry.whom) if is_shared else None


def transcript(language: Language, entries: Iterable[Entry], names: Names) -> str:
    """A whole log as text: a heading for each round, and each turn's lines indented under it."""
    lines, indent = [], ""
    for entry, line in narrate_all(language, entries, names):
        if is_heading(entry):
            lines += ["", f"== {line} =="]
        else:
            lines.append(line if entry.what is Event.TURN else indent + line)
        if is_heading(entry) or entry.what is Event.TURN:
            indent = "  "
    return "\n".join(lines).strip("\n") + "\n"


def is_heading(entry: Entry) -> bool:
    what = entry.what
    return what is Event.ROUND or what is Note.PHASE or what is Note.ENDED


def question(language: Language, prompt: Prompt, names: Names) -> str:
    """What the referee is waiting for."""
    asked = prompt.roll if prompt.ask == Ask.DIE else prompt.choice
    key = "distance" if asked is None else f"{prompt.ask}.{asked.name.lower()}"
    if prompt.ask == Ask.CAUGHT:
        key = "caught"
    elif prompt.stat is not None:
        key = "die.operate"
    elif prompt.ability and prompt.choice == Choice.EVADE:
        key = "choice.evade_blast"
    return say(
        language,
        f"narration.question.{key}",
        who=_name(names, prompt.who),
        whom=_name(names, prompt.whom),
        shot=prompt.shot,
        ability=prompt.ability,
        stat="" if prompt.stat is None else say(language, f"terms.stat.{prompt.stat.name.lower()}"),
    )


def why_not(language: Language, reason: Refusal | BadCommand) -> str:
    if isinstance(reason, BadCommand):
        return say(language, f"narration.objection.{reason}")
    return rolls.reason(language, reason)


def weapon_name(language: Language, name: str) -> str:
    return name or say(language, "terms.weapon.unarmed")


def phase_name(language: Language, phase: Phase) -> str:
    return say(language, f"narration.note.phase.{phase.name.lower()}")


def figure(number: float) -> int | float:
    """12 for 12.0, and otherwise to the millimetre."""
    rounded = round(number, 1)
    return int(rounded) if rounded == int(rounded) else rounded


def _name(names: Names, id: int) -> str:
    return "" if id == NOBODY else names[id]


def _die_and_need(language: Language, entry: Entry, names: Names) -> str:
    die = say(language, "rolls.die", face=entry.face) if entry.face else ""
    hiders = defaultdict(list)
    for named in sorted(entry.checks, key=lambda named: -named.faces):
        hiders[rolls.needs(language, named.check)].append(named.whom)
    if entry.what is Roll.DETECTION:  # one die against every hider: whom each need is for, the easiest first
        parts = (
            say(language, "narration.need_for", needs=needs, whom=", ".join(names[id] for id in ids))
            for needs, ids in hiders.items()
        )
        return "; ".join(filter(None, (die, *parts)))
    needs = next(iter(hiders), "")
    return say(language, "narration.die_and_need", die=die, needs=needs) if die and needs else die or needs


def _chosen(entry: Entry, choice: Choice) -> str:
    if choice == Choice.NEXT_TARGET:
        return "stop" if entry.whom == NOBODY else "shift" if entry.amount else "same"
    return "yes" if entry.amount >= (0 if choice == Choice.FREE_ATTACK else 1) else "no"


def _note(language: Language, entry: Entry, note: Note, names: Names) -> tuple[str, dict[str, object]]:
    """Which of the note's texts applies, and what else it needs."""
    code = int(entry.amount)
    match note:
        case Note.PHASE:
            return Phase(code).name.lower(), {}
        case Note.ENDED:
            return Outcome(code).name.lower(), {}
        case Note.TIE | Note.DICE:
            return entry.text, {}
        case Note.DECLINED:
            return entry.text or "step", {}
        case Note.OWN_DIE:
            return "given" if entry.face else "open", {"roll": rolls.roll_name(language, Roll(code))}
        case Note.UNCOVERED:
            return "told" if entry.who == NOBODY else "entered", {"zone": entry.text}
        case Note.CAUGHT:
            return "nobody" if entry.who == NOBODY else "some", {}
        case Note.OVERRIDE:
            return "", {"reason": rolls.reason(language, Refusal(code))}
        case Note.NUDGED:
            return "", {"amount": rolls.signed(code)}
        case Note.VALUE | Note.SET_UP:
            field = say(language, f"narration.field.{member_now(entry.text)}")
            return "", {"field": field, "value": _value(language, entry, names)}
        case Note.DISTANCE | Note.COVER | Note.SIGHT if entry.amount == UNSET:
            return "unset", {}
        case Note.DISTANCE:
            return "set", {}
        case Note.COVER:
            return "set", {"cover": say(language, f"terms.cover.{Cover(code).name.lower()}")}
        case Note.SIGHT | Note.WOUNDS_SHOWN | Note.BRIEFING_SHOWN:
            return "yes" if code else "no", {}
        case Note.HIDDEN | Note.REVEALED:
            return "all" if entry.whom == NOBODY else "one", {}
    return "", {"old": entry.text}


def _value(language: Language, entry: Entry, names: Names) -> object:
    field, code = member_now(entry.text), int(entry.amount)
    if field in FLAGS:
        return say(language, "narration.on" if code else "narration.off")
    if field == "status":
        return say(language, f"terms.status.{Status(code).name.lower()}")
    if field == "cover":
        return say(language, f"terms.cover.{Cover(code).name.lower()}")
    if field == "suppressed_by":
        return _name(names, code) or say(language, "terms.side.none")
    return str(figure(entry.amount)).replace("-", "−")
