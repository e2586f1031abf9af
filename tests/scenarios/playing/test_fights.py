"""Stored fights, played with no screen."""

import pytest

from rules.campaign.aftermath import tally
from rules.core.codes import Act, Cover, Outcome, Side, Status
from rules.core.ending import outcome
from rules.core.state import Action
from rules.referee import BadCommand, NotPlayed
from rules.referee.commands import Answer, EndFight, NextTurn, Proceed, SetDice, SetValue, Take
from rules.referee.offers import offers, usual_aim
from rules.referee.state import Phase
from scenarios.playing import Fights, Slot
from scenarios.storage.database import Damaged, StaleWrite
from tests.rules.play import cast, doll, enemy

SMALL, LARGE, NEXT = Slot(0, "small"), Slot(0, "large"), Slot(1, "small")
HANA, DURI, DRONE = range(3)


@pytest.fixture
def fights(database):
    return Fights(database)


@pytest.fixture
def id(fights):
    """Two cycles, each fight against one unarmed drone."""
    scenario = cast(
        hana=doll("Rifle", precision=5, grace=4),
        duri=doll("Rifle"),
        drone=enemy(),
        cover={"enemies": "light"},
    )
    fight = scenario.cycles[0].large
    cycles = [{"title": title, "small": fight, "large": fight} for title in ("Dawn", "Dusk")]
    return fights.library.add(scenario.but(cycles=cycles))


def played(fights, fight, *commands):
    for command in commands:
        fight = fights.play(fight.mark, command)
    return fight


def fought_out(fights, fight):
    """Everyone who can shoots, and the app rolls."""
    fight = played(fights, fight, SetDice(typed=()), Proceed(to_turns=True))
    while outcome(battle := fight.state.battle) == Outcome.UNFINISHED:
        up = battle.fighters[battle.current]
        shot = offers(battle, up, usual_aim(fight.state, up))[Act.AIMED]
        fight = fights.play(fight.mark, NextTurn() if shot.refusal else Take(action=shot.action))
        while fight.state.prompt:
            fight = fights.play(fight.mark, Answer())
    return fights.play(fight.mark, EndFight())


def wounds(fight):
    return [one.wound for one in fight.state.battle.fighters if one.side == Side.PARTY]


def test_a_whole_cycle_carries_wounds_to_its_end_and_deaths_beyond(database, fights, id):
    assert fights.due(id) == SMALL
    small = fights.start(id, fights.due(id), seed=1)
    small = fought_out(fights, played(fights, small, SetValue(who=HANA, field="wound", value=1)))
    assert (small.state.outcome, fights.due(id), fights.following(small)) == (Outcome.WIN, LARGE, LARGE)

    fights = Fights(database)  # another evening
    assert fights.running(id) == small
    [(worn, whole)] = fights.preview(id, LARGE).worn
    assert (worn.name, worn.wound, whole.wound) == ("hana", 1, 3)
    large = fights.start(id, fights.due(id), seed=2)
    assert (wounds(large), large.state.typed) == ([1, 3], ())
    large = fought_out(fights, played(fights, large, SetValue(who=DURI, field="status", value=Status.DEAD)))
    assert (large.state.outcome, tally(large.state.battle).deaths, fights.due(id)) == (Outcome.WIN, 1, NEXT)

    assert wounds(fights.start(id, NEXT)) == wounds(fights.start(id, None)) == [3]
    assert wounds(fights.start(id, NEXT, fresh=True)) == [3, 3]


def test_a_death_is_one_death_wherever_the_body_lies(fights, id):
    remove, put_back = (SetValue(who=DURI, field="status", value=to) for to in (Status.ABSENT, Status.DEAD))
    fight = played(fights, fights.start(id, SMALL), put_back, EndFight())
    for command in (remove, put_back):
        fight = fights.play(fight.mark, command)
        assert tally(fight.state.battle).deaths == 1
        assert wounds(fights.start(id, LARGE)) == [3]


def test_nothing_follows_the_last_fight_or_one_with_no_plan(fights, id):
    assert fights.following(fights.start(id, Slot(1, "large"))) is None
    assert fights.following(fights.start(id, None)) is None
    fights.library.edit(id, lambda scenario: scenario.but(cycles=()))
    assert fights.due(id) is None


@pytest.mark.parametrize("cycle", [-1, 2])
def test_a_fight_that_the_plan_lacks_is_not_started(fights, id, cycle):
    with pytest.raises(StaleWrite):
        fights.start(id, Slot(cycle, "small"))
    assert fights.running() is None


def test_starting_twice_keeps_the_untouched_fight_unless_its_dice_are_to_differ(fights, id):
    first = fights.start(id, SMALL, seed=1)
    assert fights.start(id, SMALL) == fights.start(id, SMALL, seed=1) == first
    assert fights.start(id, SMALL, seed=2).mark.id != first.mark.id


def test_a_stale_or_refused_command_changes_nothing(fights, id):
    stale = fights.start(id, SMALL)
    fight = fights.play(stale.mark, SetDice(typed=()))
    for change in (fights.undo, fights.redo, fights.cancel, lambda seen: fights.play(seen, Proceed())):
        with pytest.raises(StaleWrite):
            change(stale.mark)
    with pytest.raises(NotPlayed) as refused:
        fights.play(fight.mark, Take(action=Action(Act.DISENGAGE)))
    assert (refused.value.reason, fights.running()) == (BadCommand.WRONG_PHASE, fight)


def test_undo_redo_and_cancel_stop_at_their_ends(fights, id):
    start = fights.start(id, SMALL)
    assert fights.undo(start.mark) == fights.redo(start.mark) == start
    hurt = fights.play(start.mark, SetValue(who=HANA, field="wound", value=2))
    assert fights.cancel(hurt.mark) == hurt
    undone = fights.undo(hurt.mark)
    redone = fights.redo(undone.mark)
    assert (wounds(undone), wounds(redone)) == ([3, 3], [2, 3])
    asked = played(fights, redone, Proceed(), Answer(value=3))
    assert asked.state.prompt
    assert fights.cancel(asked.mark).state == hurt.state


def test_a_damaged_fight_is_named_and_undo_mends_it(database, fights, id):
    fight = played(fights, fights.start(id, SMALL), EndFight())
    with database.transaction() as sql:  # before the record has read it
        sql.execute("UPDATE steps SET state = x'00' WHERE number = 1")
    fights = Fights(database)
    with pytest.raises(Damaged):
        fights.running()
    assert fights.preview(id, LARGE).lost.mark == fight.mark
    assert fights.undo(fight.mark).state.phase == Phase.INITIATIVE


def test_newcomers_share_their_sides_cover_and_only_enemies_come_hidden(fights, id):
    fight = fights.start(id, SMALL)
    for sheet in (enemy("Claw"), doll()):
        fight = fights.enlist(fight.mark, sheet, hidden=True)
    came = [(one.side, one.cover, one.hidden) for one in fight.state.battle.fighters[DRONE + 1 :]]
    assert came == [(Side.ENEMIES, Cover.LIGHT, True), (Side.PARTY, Cover.NONE, False)]
    with pytest.raises(StaleWrite):
        fights.enlist(fight.mark, enemy("No such gun"))
