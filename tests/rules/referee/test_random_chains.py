"""Random fights with abilities, in which the GM skips triggers and the fight is stored at every question."""

from random import Random

from rules.core.codes import NOBODY, Side
from rules.muster import muster
from rules.referee import NotPlayed, begin, play
from rules.referee.commands import Answer, Fire, NextTurn, Proceed, SetValue, Skip, Take
from rules.referee.entries import in_force
from rules.referee.offers import ability_offers, offers, usual_aim
from rules.referee.snapshot import read_state, write_state
from rules.referee.state import Phase
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.narration import question, transcript
from tests.rules.forecast.random_plans import rich_scenario


def some_command(random, state):
    battle = state.battle
    triggers = [at for at, firing in enumerate(state.firings) if firing.is_trigger]
    if triggers and random.random() < 0.3:
        return Skip(firing=random.choice(triggers))
    if state.prompt:
        return Answer()
    if state.phase < Phase.TURNS:
        return Proceed()
    anyone, luck = random.choice(battle.fighters), random.random()
    if luck < 0.1:
        return SetValue(who=anyone.id, field="wound", value=max(anyone.wound - 1, 0))
    if luck < 0.3:
        return Fire(who=anyone.id, ability=0, target=random.choice(battle.order))
    if luck < 0.6 or battle.current == NOBODY:
        return NextTurn()
    up = battle.fighters[battle.current]
    aim = usual_aim(state, up)
    offered = [*offers(battle, up, aim).values(), *ability_offers(battle, up, aim).values()]
    allowed = [one.action for one in offered if not one.refusal and (one.rolls or one.action.weapon >= 0)]
    return Take(action=random.choice(allowed)) if allowed else NextTurn()


def test_the_log_in_force_accounts_for_every_wound_and_use():
    skips = 0
    for seed in range(8):
        random, scenario = Random(seed), rich_scenario(seed)
        cycle = scenario.cycles[0]
        state, log = begin(muster(scenario.attending(cycle), cycle.large), seed, [Side.PARTY]), []
        names = [one.name for one in state.battle.fighters]
        for _ in range(60):
            step = play(state, command := some_command(random, state))
            if isinstance(step, NotPlayed):
                assert isinstance(command, Fire | SetValue)
                continue
            state, log, skips = step.state, [*log, *step.entries], skips + isinstance(command, Skip)
            if state.firings:
                state = read_state(write_state(state))
            assert state.prompt is None or question("ko", state.prompt, names)
            assert state.prompt or not state.battle.unsettled
        assert all(transcript(language, log, names) for language in LANGUAGES)
        for fighter in state.battle.fighters:
            own = [entry for entry in in_force(log) if entry.who == fighter.id]
            lost = [entry.amount for entry in own if entry.what.name == "WOUNDED"]
            if not any(entry.what.name == "VALUE" for entry in own):
                assert sum(lost) == fighter.wounds_taken
            fired = {entry.text for entry in own if entry.what.name == "ABILITY_FIRED"}
            assert fired <= {ability.name for ability in fighter.abilities if ability.used}
    assert skips > 5
