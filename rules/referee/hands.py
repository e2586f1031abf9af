"""Marks in the log what a player has entered."""

from dataclasses import replace

from rules.referee.commands import Answer, FromSeat, NextTurn, Take
from rules.referee.entries import Entry, Hand, Note, Topic


def by_hand_of(sent: FromSeat, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """One entry of the step stands for it: the die's, the choice's or the action's."""
    command = sent.command
    if isinstance(command, NextTurn):
        return (Entry(Topic.NOTE, Note.TURN_ENDED.value, sent.who, hand=Hand.PLAYER), *entries)
    face = command.value if isinstance(command, Answer) else getattr(command, "face", None)
    is_search = isinstance(command, Take) and face is not None
    for at, entry in enumerate(entries):
        if entry.who == sent.who and entry.what is not Note.OVERRIDE and (entry.face or not is_search):
            hand = Hand.PLAYERS_APP if entry.face and not face else Hand.PLAYER
            return (*entries[:at], replace(entry, hand=hand), *entries[at + 1 :])
    return entries
